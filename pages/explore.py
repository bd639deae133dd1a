"""Explore: how long a game takes, and how far the deal decides it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from war.analysis.explore import length_sentences
from war.analysis.findings import Findings
from war.runs.summary import Summary
from war.ui import controls, downloads, live, parts, rule_controls, screen
from war.ui.explore import lead, own_games, runs, sections
from war.ui.explore.explored import Explored
from war.ui.settings import Settings


def figures(settings: Settings, summaries: Sequence[Summary], running: bool) -> screen.Answer:
    """The `summaries` are of the visitor's run, and then of those beside it."""
    played = zip([settings.run, *runs.beside(settings)], summaries, strict=True)
    found, *beside = (Findings(run, summary, settings["pace"]) for run, summary in played)
    if not found.is_fair_sample:
        return screen.Answer(parts.answer(length_sentences.answer(found), length_sentences.follow_up(found)))
    page = Explored(settings, found, {other.run: other for other in beside}, running)
    return screen.Answer(
        lead=[lead.answer(page), lead.ways_in(page), lead.lengths(page)],
        rest=[
            lead.rules_now(page),
            sections.wins(page),
            sections.our_own(page),
            sections.outcomes(page),
            sections.games_to_watch(page),
            sections.for_those_who_look(page),
        ],
    )


def laid_out(settings: Settings, answer: screen.Answer) -> screen.Drawing:
    deals, rules = runs.deals_on_offer(settings), rule_controls.RuleControls(settings.rules)
    seed = {"seed": runs.next_seed(settings)}
    again = controls.button("Deal again", seed, waits=True, disabled=settings.run.exact)
    return screen.laid_out(
        settings,
        sections.TITLE,
        answer,
        rules=rule_controls.panel(settings, deals=deals, beside_games=again),
        played=settings.run.played_rules,
        rules_when_alone=[
            *map(rules.one, ("face_down", "shuffle")),
            rule_controls.games_slider(settings, deals),
        ],
    )


def drawn_ahead(settings: Settings, queries: list[str]) -> Iterator[screen.Drawing]:
    steps = [Settings(replace(settings.request, query=query), settings.visitor) for query in queries]
    needs = [[runs.beginning(step.run), *runs.beside(step)] for step in steps]
    tasks = list(dict.fromkeys(run for needed in needs for run in needed))
    played = dict(zip(tasks, live.played_ahead(settings, tasks), strict=True))
    for step, needed in zip(steps, needs, strict=True):
        if all(summaries := [played[run] for run in needed]):
            games = summaries[0].games
            yield laid_out(step, live.so_far(step, figures(step, summaries, games < step.run.games), games))


def draw(settings: Settings) -> screen.Drawing:
    run = settings.run
    downloads.check_rows(settings, run.games, downloads.MOST_ROWS)
    if settings.request.draft is None and (fault := own_games.read(settings).fault):
        settings.notices.append(fault)
    if not run.features.weight_varies and (settings["only"] or settings.request.file or "").startswith(
        "weight"
    ):
        settings.notices.append("With equal shares (split=equal), deck weight is always 0.")
    answer = live.answer(
        settings,
        lambda games: [replace(run, games=games)],
        lambda progress: figures(settings, progress.results, progress.running),
        beside=runs.beside(settings),
        played=(lambda _: f"All {run.games:,} deals: exact") if run.exact else None,
    )
    if typed := own_games.for_the_link(settings):
        answer = replace(answer, amend={**typed, **(answer.amend or {})})
    neighbours = runs.neighbours(settings) if live.is_idle() else []
    wanted = [query for query in neighbours if query in settings.request.ahead]
    return laid_out(settings, answer).with_ahead(
        neighbours, list(drawn_ahead(settings, wanted)) if wanted else []
    )
