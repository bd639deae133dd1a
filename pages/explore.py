"""Explore: how long a game takes, and how far the deal decides it."""

from war.ui import router

router.guard()

from dataclasses import replace

from war.analysis import sentences
from war.analysis.findings import Findings
from war.runs.scheduler import Progress
from war.ui import live, parts, rule_controls, screen
from war.ui.explore import runs
from war.ui.explore.sections import Sections

settings = screen.begin("explore")
run, standard, deals = settings.run, runs.standard(settings), runs.deals_on_offer(settings)


def draw(progress: Progress) -> screen.Answer:
    found = Findings(run, progress.results[0], settings["pace"])
    if not found.is_fair_sample:
        return screen.Answer(parts.answer(sentences.answer(found), sentences.follow_up(found)))
    page = Sections(settings, found, Findings(standard, progress.results[1], found.pace), progress.running)
    return screen.Answer(
        lead=[page.answer(), page.asides(deals), page.lengths()],
        rest=[
            page.rules_now(),
            page.wins(),
            page.outcomes(),
            page.length_figures(),
            page.games_to_watch(),
            page.fitted_lines(),
            page.wars(),
            page.how_to_play(),
            page.data(),
        ],
        files=page.files,
    )


answer = live.answer(
    settings,
    lambda games: [replace(run, games=games)],
    draw,
    beside=[standard],
    played=(lambda _: f"All {run.games:,} deals: exact") if run.exact else None,
    stop_at=(lambda _: None) if run.exact else None,
)
screen.show(settings, "How long is a game of War?", answer, rules=rule_controls.panel(settings, deals=deals))
if not answer.running:
    live.play_ahead(runs.neighbours(run, settings.most_games))
