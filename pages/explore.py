"""Explore: how long a game takes, and how far the deal decides it."""

from war.ui import router

router.guard()

from collections.abc import Iterator
from dataclasses import replace

from war.analysis import sentences
from war.analysis.findings import Findings
from war.runs.summary import Summary
from war.ui import live, parts, rule_controls, screen
from war.ui.explore import runs
from war.ui.explore.sections import Sections
from war.ui.settings import Request, Settings


def draw(settings: Settings, summary: Summary, usual: Summary, running: bool = False) -> screen.Answer:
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
        files=page.files,
    )


def laid_out(settings: Settings, answer: screen.Answer) -> screen.Drawn:
    rules = rule_controls.panel(settings, deals=runs.deals_on_offer(settings))
    return screen.laid_out(settings, "How long is a game of War?", answer, rules=rules)


def drawn_ahead(queries: list[str]) -> Iterator[screen.Drawn]:
    steps = [Settings(Request("explore", query)) for query in queries]
    usual, *summaries = live.played_ahead([standard, *(runs.beginning(step.run) for step in steps)])
    for step, summary in zip(steps, summaries, strict=True):
        if summary and usual:
            answer = draw(step, summary, usual, summary.games < step.run.games)
            yield laid_out(step, live.so_far(step, answer, summary.games))


settings = screen.begin("explore")
run, standard = settings.run, runs.standard(settings)
answer = live.answer(
    settings,
    lambda games: [replace(run, games=games)],
    lambda progress: draw(settings, progress.results[0], progress.results[1], progress.running),
    beside=[standard],
    played=(lambda _: f"All {run.games:,} deals: exact") if run.exact else None,
    stop_at=(lambda _: None) if run.exact else None,
)
neighbours = runs.neighbours(settings) if live.is_idle() else []
wanted = [query for query in neighbours if query in settings.request.ahead]
screen.send(laid_out(settings, answer), neighbours, list(drawn_ahead(wanted)) if wanted else [])
