"""The top of Explore: the answer, the length chart and the rules that they rest on."""

import math

import htpy as h

from war.analysis import tables
from war.analysis.explore import how_to_play, length_sentences, samples, seat_sentences, tiles
from war.game.cards import SEATS
from war.game.describe import MAIN_RULES
from war.game.presets import CATALOGUE, preset_name
from war.ui import controls, links, parts, rule_controls
from war.ui.explore import marks, plots, runs
from war.ui.explore.explored import Explored

PLAYED = 25
"""The minutes that "How much longer?" opens on, where one game in ten or more lasts so long."""
_HAND = dict.fromkeys(("section", "cards", "aces", "holds", "seen", *SEATS, "in_order", "weight"))
"""Whatever Odds was last told of a hand, which is no part of a new question."""


def answer(page: Explored) -> h.Node:
    """On a phone the tiles make way for more sentences. Their figures stand again below."""
    found, asides = page.findings, _asides(page)
    change, out = length_sentences.against_standard(found, page.standard), seat_sentences.first_out(found)
    beneath = [change and h.b(class_="war-change")[change], " ", length_sentences.follow_up(found)]
    said = parts.answer(length_sentences.answer(found), beneath, length_sentences.sums(found), out)
    return [
        h.div(class_=["war-headline", {"war-crowded": bool(asides or out)}], data_key="headline")[
            said, parts.tiles(tiles.first(found))
        ],
        asides,
    ]


def _asides(page: Explored) -> h.Node:
    """What the main controls do not show, each with the one tap that acts on it."""
    found, settings = page.findings, page.settings
    uneven, deals = seat_sentences.worst_seat(found), runs.deals_on_offer(settings)
    unlocks = not deals and runs.deals_on_offer(settings, shuffle="never")
    here = links.href("explore", settings.query())
    return parts.asides(
        page.placing is not None and h.p[parts.link(page.placing.title, here, key="why", figure="ours")],
        rule_controls.changed(found.run.played_rules, "Also changed", MAIN_RULES),
        uneven and h.p[uneven, " ", controls.button("Even it", {"leftovers": "aside"})],
        unlocks and h.p[controls.button("Never shuffle", {"shuffle": "never"}), " to unlock exact answers."],
        deals
        and not found.exact
        and h.p[controls.button(f"Play all {deals:,} deals", {"games": links.EVERY_DEAL})],
    )


def ways_in(page: Explored) -> h.Node:
    """For those who came with another question."""
    typical, slow = page.findings.minutes.median, page.findings.minutes.nine_in_ten
    played = math.ceil(typical.value / 2) if typical and slow and slow.value < PLAYED else PLAYED
    under_way = _HAND | {"played": played, "minutes": None}
    return [
        h.div(class_="war-ways war-screen", data_key="ways")[
            parts.fold_button("how-to-play", "New to War?"),
            parts.jump(page.settings, "How much longer?", "odds", under_way),
        ],
        parts.fold_body("how-to-play", page.settings.is_open("how-to-play") and _how_to_play(page)),
    ]


def _how_to_play(page: Explored) -> h.Node:
    preset = CATALOGUE.get(preset_name(page.findings.run.rules) or "")
    return [
        h.ol[[h.li[step] for step in how_to_play.steps(page.findings.run.played_rules)]],
        h.p["Families differ on the details, and the details change how long a game lasts."],
        preset is not None
        and h.p[h.b[preset.title, ". "], f"Its source states: {preset.stated} We assumed: {preset.assumed}"],
    ]


def lengths(page: Explored) -> h.Node:
    settings, unit, view = page.settings, page.unit, page.settings["view"]
    lengths = page.findings.lengths(unit)
    if not lengths.median:
        return parts.note("No game ended, so there are no lengths to draw.")
    own = page.own.lengths if page.own else ()
    each = {game: size * lengths.step for game, size in samples.each_game(page.findings.run, unit).items()}
    # A sample belongs among many games by its own rules, and real games among the bars.
    behind = page.population or (page.standard if page.is_near_standard and not (own or each) else None)
    bins = plots.shared_bins(lengths, behind.lengths(unit) if behind else None, max([*page.means, *own]))
    look = "dots" if each and view == "bars" else view
    name = f"{page.population.played} by these rules" if page.population else plots.STANDARD
    chart, found = plots.lengths(bins, lengths.median.value, look, name), page.findings
    if unit == "turns":
        chart = plots.with_times(chart, found.minutes.step * found.cards_laid.tally.mean / lengths.tally.mean)
    dots = marks.games(each, list(map(page.replay, each)), own, unit, chart["layout"]["xaxis"]["range"][1])
    if each or len(page.means) > 1:
        dots += marks.averages(page.means, unit)
    # The unit says what the visitor's own numbers mean, so with those it is chosen beside them.
    tools = ["view"] if page.own else ["unit", "view"]
    return page.source.chart(
        "lengths",
        (view == "log" and length_sentences.halving(lengths)) or length_sentences.length_title(lengths),
        marks.drawn_on(chart, dots),
        lambda: tables.lengths(bins.ours),
        topic=f"length-in-{unit}" + (f"-at-{page.findings.pace:g}s" if unit == "minutes" else ""),
        tools=[controls.choice(name, settings.options[name], kind="war-small") for name in tools],
    )


def rules_now(page: Explored) -> h.Node:
    shorter = parts.jump(page.settings, "Need it shorter?", "odds", _HAND | {"played": 0, "minutes": 15})
    dealt = samples.so_far(page.means, page.findings.games, page.unit)
    return [
        dealt and h.p(data_key="samples")[dealt],
        h.div(class_="war-grounds-now", data_key="grounds")[
            parts.rules_now(page.source.rules, " ", h.b(class_="war-screen")[shorter]),
            rule_controls.pace("war-small war-inline"),
        ],
    ]
