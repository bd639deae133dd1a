"""Published: other people's results about War, rerun."""

from war.analysis.published import claims, disagreements
from war.analysis.published.experiments import Rerun, runs_for
from war.game.describe import count_of
from war.game.rules import OPTIONS
from war.runs.run import Run
from war.runs.scheduler import Progress
from war.ui import controls, live, parts, rule_controls, screen
from war.ui.published import sections
from war.ui.settings import Settings


def draw(settings: Settings) -> screen.Drawing:
    full_size, is_full = min(claims.FULL_SIZE, settings.most_games), settings["size"] == "full"
    seed, games = settings["seed"], live.games_to_play(settings, full_size) if is_full else settings["games"]

    def runs(games: int) -> list[Run]:
        return runs_for([*claims.EXPERIMENTS, *disagreements.EXPERIMENTS], seed, games)

    def figures(progress: Progress) -> screen.Answer:
        rerun = Rerun(seed, games, dict(zip(runs(games), progress.results, strict=True)))
        return sections.figures(settings, rerun, progress.running)

    note = "Each claim is rerun under its own source's rules."
    panel = rule_controls.panel(settings, without=[*OPTIONS, "pace", *["games"] * is_full], note=note)
    # This stands between the progress, which is beside the title, and "Go on", which heads the figures.
    size = parts.row(
        is_full and controls.button("Back to the quick sample", {"size": None}),
        not is_full and games < full_size and controls.button("Rerun at full size", {"size": "full"}),
    )
    answer = live.answer(
        settings,
        runs,
        figures,
        wanted=full_size if is_full else None,
        played=lambda _: f"Up to {count_of(games, 'game')} each",
    )
    return screen.laid_out(settings, sections.TITLE, answer, rules=panel, ask=size)
