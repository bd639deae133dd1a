"""Explore: how long a game takes, and how far the deal decides it."""

from collections.abc import Iterator
from dataclasses import replace

from war.analysis import sentences
from war.analysis.findings import Findings
from war.runs.summary import Summary
from war.ui import downloads, live, parts, rule_controls, screen
from war.ui.explore import runs
from war.ui.explore.sections import Sections
from war.ui.protocol import Request
from war.ui.settings import Settings


def figures(settings: Settings, summary: Summary, usual: Summary, running: bool = False) -> screen.Answer:
    found, deals = Findings(settings.run, summary, settings["pace"]), runs.deals_on_offer(settings)
    if not found.is_fair_sample:
        return screen.Answer(parts.answer(sentences.answer(found), sentences.follow_up(found)))
    page = Sections(settings, found, Findings(runs.standard(settings), usual, found.pace), running)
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
    )


def laid_out(settings: Settings, answer: screen.Answer) -> screen.Drawing:
    deals = runs.deals_on_offer(settings)
    controls = rule_controls.RuleControls(settings.rules)
    return screen.laid_out(
        settings,
        "How long is a game of War?",
        answer,
        rules=rule_controls.panel(settings, deals=deals),
        played=settings.run.played_rules,
        rules_when_alone=[
            *map(controls.one, ("face_down", "shuffle")),
            rule_controls.games_slider(settings, deals),
        ],
    )


def drawn_ahead(settings: Settings, queries: list[str]) -> Iterator[screen.Drawing]:
    steps = [Settings(Request("explore", query), settings.visitor) for query in queries]
    tasks = [runs.standard(settings), *(runs.beginning(step.run) for step in steps)]
    usual, *summaries = live.played_ahead(settings, tasks)
    for step, summary in zip(steps, summaries, strict=True):
        if summary and usual:
            answer = figures(step, summary, usual, summary.games < step.run.games)
            yield laid_out(step, live.so_far(step, answer, summary.games))


def draw(settings: Settings) -> screen.Drawing:
    run = settings.run
    downloads.check_rows(settings, run.games, downloads.MOST_ROWS)
    answer = live.answer(
        settings,
        lambda games: [replace(run, games=games)],
        lambda progress: figures(settings, progress.results[0], progress.results[1], progress.running),
        beside=[runs.standard(settings)],
        played=(lambda _: f"All {run.games:,} deals: exact") if run.exact else None,
    )
    neighbours = runs.neighbours(settings) if live.is_idle() else []
    wanted = [query for query in neighbours if query in settings.request.ahead]
    return laid_out(settings, answer).with_ahead(
        neighbours, list(drawn_ahead(settings, wanted)) if wanted else []
    )


if __name__ == "__main__":  # On a host that runs `app.py` as a plain script, a link may start Streamlit here.
    from war.host import line

    line.serve()
