"""The figures of "Comebacks", in the order of the screen."""

import htpy as h

from war.analysis import comebacks
from war.analysis.comebacks import Comebacks, Course
from war.analysis.odds import comeback_tables as tables
from war.analysis.odds.curves import Shares
from war.game.describe import count_of, paragraph
from war.game.reproduce import reproduce
from war.ui import charts, parts, provenance, rule_controls
from war.ui.charts import GREEN, GREY, axis, line, percent_axis
from war.ui.exhibits import Source
from war.ui.odds.traces import HEIGHT, chance_line, tooltips
from war.ui.screen import Answer
from war.ui.settings import Settings

TITLE = "Does anyone come back?"
METHOD = (
    "All of this is of the games that someone won, and goes by the cards held as each turn begins. Both "
    "players count, so one game can count twice. The leader holds more cards, and level games are left out. "
    "Shading or a line through a dot shows where the true chance may be."
)
STILL_GOING = 1 / 50
"""The leader is drawn for as long as this share of the games goes on. Later points are mostly noise."""


def figures(settings: Settings, found: Comebacks, running: bool) -> Answer:
    run, games = found.findings.run, found.findings.games
    rules = paragraph(run.rules)
    recipe = reproduce("comebacks", run.rules, games=run.games, seed=run.seed, pace=found.pace)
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
            parts.asks(rule_controls.pace("war-small war-inline")) if found.greatest else None,
            _courses(source, found),
            parts.rules_now(rules),
            parts.note(METHOD),
            parts.reproduce(TITLE, recipe),
        ],
    )


def _from_cards(source: Source, found: Comebacks) -> h.Node:
    if not found.from_cards:
        return None
    shares: Shares = dict(found.from_cards.items())
    about = tooltips(shares, [f"Down to {cards} or fewer" for cards in shares], "players")
    x = axis("Down to this many cards, or fewer", showgrid=False, rangemode="tozero")
    x |= {"dtick": 1} if len(shares) < 10 else {}
    y = percent_axis("Still wins", rangemode="tozero")
    chart = charts.chart(chance_line(shares, about, GREEN), x, y, HEIGHT)
    title = "The chance of winning after falling behind"
    return source.chart("comebacks", title, chart, lambda: tables.from_cards(found))


def _leader(source: Source, found: Comebacks) -> h.Node:
    if not found.leader:
        return None
    fewest = STILL_GOING * max(share.total for share in found.leader.values())
    turns = [turn for turn, share in found.leader.items() if share.total >= fewest]
    shares = {found.minutes_at(turn): found.leader[turn] for turn in turns}
    traces = chance_line(shares, tooltips(shares, [f"After turn {turn:,}" for turn in turns]), GREEN)
    x = axis("Minutes played, roughly", showgrid=False, rangemode="tozero")
    y = percent_axis("The leader wins", range=[-3, 103], dtick=25)
    chart = charts.chart(traces, x, y, HEIGHT, shapes=[charts.level(50, "An even chance")])
    title, said = "How safe a lead is, as the game goes on", h.p[comebacks.changes(found)]
    return source.chart("leader", title, chart, lambda: tables.leader(found), below=said)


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
    chart = _courses_chart(found, shown, greatest)
    return source.chart("courses", title, chart, lambda: tables.courses(every), below=below)


def _courses_chart(found: Comebacks, others: list[Course], greatest: Course | None) -> charts.Chart:
    """Each game from its winner's side. The `others` are one trace, with a gap between games."""
    minutes = [time for course in others for time in (*course.minutes.round(2).tolist(), None)]
    cards = [held for course in others for held in (*course.held.tolist(), None)]
    faint = {"line": {"color": GREY, "width": 1}, "opacity": 0.5, "hoverinfo": "skip"}
    traces = [line(minutes, cards, "Other games", GREY, showlegend=bool(others and greatest)) | faint]
    if greatest:
        name = f"The greatest comeback, game {greatest.game:,}"
        trace = line(greatest.minutes.round(2), greatest.held, name, GREEN, showlegend=True)
        traces.append(trace | {"hovertemplate": "%{y} cards after %{x:.1f} minutes<extra></extra>"})
    y = axis("The winner's cards", range=[0, sum(found.task.run.dealing.sizes) * 1.02])
    return charts.chart(traces, axis("Minutes played", showgrid=False, rangemode="tozero"), y, 300)
