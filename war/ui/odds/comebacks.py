"""The figures of "Comebacks", in the order of the screen."""

import htpy as h

from war.analysis import comebacks
from war.analysis.comebacks import Comebacks
from war.analysis.odds import comeback_tables as tables
from war.game.describe import count_of, paragraph
from war.game.reproduce import reproduce
from war.ui import parts, provenance, rule_controls
from war.ui.exhibits import Source
from war.ui.odds import comeback_plots as plots
from war.ui.screen import Answer
from war.ui.settings import Settings

TITLE = "Does anyone come back?"
METHOD = (
    "All of this is of the games that someone won, and goes by the cards held as each turn begins. Both "
    "players count, so one game can count twice. The leader holds more cards, and level games are left out. "
    "Shading or a line through a dot shows where the true chance may be."
)


def figures(settings: Settings, found: Comebacks, running: bool) -> Answer:
    run, games = found.findings.run, found.findings.games
    rules, recipe = (
        paragraph(run.rules),
        reproduce("comebacks", run.rules, games=run.games, seed=run.seed, pace=found.pace),
    )
    played, stem = f"{count_of(games, 'game')}, seed {run.seed}", provenance.stem(run.rules, run.seed, games)
    source = Source(settings, rules, played, stem, running, recipe.command)
    return Answer(
        lead=[
            parts.answer(comebacks.answer(found), comebacks.lead(found)),
            rule_controls.yours(settings),
            _from_cards(source, found),
        ],
        rest=[
            _leader(source, found),
            parts.asks(rule_controls.pace("war-small")) if found.greatest else None,
            _courses(source, found),
            parts.rules_now(rules),
            parts.note(METHOD),
            parts.reproduce(TITLE, recipe),
        ],
    )


def _from_cards(source: Source, found: Comebacks) -> h.Node:
    if not found.from_cards:
        return None
    title = "The chance of winning after falling behind"
    return source.chart("comebacks", title, plots.from_cards(found), lambda: tables.from_cards(found))


def _leader(source: Source, found: Comebacks) -> h.Node:
    if not found.leader:
        return None
    said = h.p[comebacks.changes(found)]
    title = "How safe a lead is, as the game goes on"
    return source.chart("leader", title, plots.leader(found), lambda: tables.leader(found), below=said)


def _courses(source: Source, found: Comebacks) -> h.Node:
    if not found.greatest:
        return None
    shown, below, greatest = found.examples, None, None
    if said := comebacks.greatest(found):
        greatest = found.course(found.greatest.game)
        shown = [course for course in shown if course.game != greatest.game]
        replay = source.settings.href("replay", game=greatest.game)
        below = [h.p[said], parts.row(parts.link("Watch the comeback", replay, kind="war-button"))]
    every = [*shown, greatest] if greatest else shown
    title = f"How {count_of(len(every), 'game')} went, from the winner's side"
    chart = plots.courses(found, shown, greatest)
    return source.chart("courses", title, chart, lambda: tables.courses(found, every), below=below)
