"""Head start: the deals that come nearest to letting a child win as often as is wanted."""

from dataclasses import replace

import htpy as h

from war.analysis import words
from war.analysis.odds import bedtime, head_start
from war.analysis.odds.chances import aces_held
from war.analysis.odds.head_start import HeadStart, Way
from war.game.describe import capital, count_of, paragraph
from war.game.reproduce import reproduce
from war.runs.scheduler import Progress
from war.runs.sweeps import Sweep
from war.ui import charts, controls, live, parts, provenance, rule_controls
from war.ui.charts import A_COLOUR, INK, SERIES, axis, percent_axis
from war.ui.exhibits import Source
from war.ui.odds.traces import HEIGHT, chance_line, percents, tooltips
from war.ui.odds.wording import seated
from war.ui.ranking import games_each
from war.ui.screen import Answer
from war.ui.settings import Settings

TITLE = "How do I let my child win?"
MOST_GAMES = 100_000
"""For each deal. There are about a hundred, so each gets a tenth of the visitor's games."""
COLOURS = (A_COLOUR, SERIES[0][0], SERIES[1][0])
METHOD = (
    "Where a deal names the top cards, give your child just so many. Deal all others at random, and "
    "shuffle each hand. Chances are shares of all games."
)


def ask(settings: Settings) -> h.Node:
    chances = {chance: f"{chance} games in 100" for chance in range(51, 100)}
    option = replace(settings.options["chance"], choices=chances)
    return h.div(class_="war-wanted", data_key="wanted")[controls.slider("chance", option, [*chances])]


def answer(settings: Settings) -> Answer:
    tried, games = head_start.deals_to_try(settings.run), settings["games"]
    each = min(games, max(games // 10, 1_000), MOST_GAMES)
    sweep = Sweep.of([deal.run for deal in tried], each, bedtime.Timed(settings["pace"]), own=[0])

    def draw(progress: Progress) -> Answer:
        (played,) = progress.results
        found = HeadStart(settings["chance"], tried, played.samples)
        return figures(settings, found, progress.running) if played.begun else Answer()

    size = f"{count_of(each, 'game')} each{live.if_rough(each)}"
    return live.answer(settings, lambda _: [sweep], draw, played=lambda _: size, own_first=True)


def figures(settings: Settings, found: HeadStart, running: bool) -> Answer:
    rules, seed, best = settings.rules, settings["seed"], found.nearest[0]
    told = f"{seated(paragraph(rules), 'Your child is')} {words.pace(settings['pace'])}"
    games = games_each((way.timing.games for way in found.ways), seed)
    source = Source(settings, told, games, provenance.stem(rules, seed, settings["games"]), running)
    known = {"cards": None if best.deal.kind == "aces" else best.deal.cards, "aces": best.deal.aces}
    recipe = reproduce("odds", rules, **known, games=best.timing.games, seed=seed, pace=settings["pace"])
    can_be_asked = best.deal.kind == "aces" or (rules.players == 2 and not rules.loses_cards)
    ways = parts.grid(
        ("Deal your child", "They win", "Typical game"), map(_row, [*found.nearest, found.usual])
    )
    return Answer(
        lead=[
            parts.answer(*head_start.answer(found)),
            rule_controls.yours(settings),
            h.div(class_="war-wanted", data_key="ways")[ways],
            source.chart(
                "head-start", "Their chance with each deal", _chart(found), lambda: head_start.table(found)
            ),
        ],
        rest=[
            parts.asks(rule_controls.pace("war-small war-inline")),
            parts.rules_now(told),
            parts.note(METHOD),
            parts.reproduce(TITLE, recipe if can_be_asked else None, "the figures of the first deal"),
        ],
    )


def _row(way: Way) -> tuple[str, str, str]:
    length = bedtime.typical(way.timing) if way.timing.ended else "none ended"
    return capital(way.deal.name), words.chance_with_margin(way.chance), length


def _chart(found: HeadStart) -> charts.Chart:
    pack, traces = found.usual.deal.run.dealing.pack, []
    lines = [*found.of_kind("cards"), *found.of_kind("both")]
    for aces, colour in zip(dict.fromkeys(way.deal.aces for way in lines), COLOURS, strict=False):
        ways = [way for way in lines if way.deal.aces == aces]
        shares = {float(way.deal.cards): way.chance for way in ways}
        traces += chance_line(shares, tooltips(shares, [capital(way.deal.name) for way in ways]), colour)
        name = "Dealt at random" if aces is None else f"With {aces_held(pack, aces)}"
        traces[-1] |= {"name": name, "showlegend": True}
    cards = [way.deal.cards for way in found.nearest]
    chances, low, high = percents(way.chance for way in found.nearest)
    picked = charts.points(cards, chances, low, high, "The nearest deals", INK, "Cards", showlegend=True)
    picked["marker"] |= {"size": 10, "symbol": "diamond"}
    x = axis("Cards dealt to your child", showgrid=False)
    y = percent_axis("They win", range=[-4, 106], tickvals=[0, 25, 50, 75, 100])
    return charts.chart([*traces, picked], x, y, HEIGHT, shapes=[charts.level(found.wanted, "Wanted")])
