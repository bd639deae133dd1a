"""The top of Explore: the answer, the length chart and the rules that they rest on."""

import htpy as h

from war.analysis import tables
from war.analysis.explore import length_sentences, samples, seat_sentences, tiles
from war.game.describe import MAIN_RULES
from war.game.presets import CATALOGUE, preset_name
from war.ui import controls, links, parts, rule_controls
from war.ui.explore import marks, plots, runs
from war.ui.explore.explored import Explored

HOW_TO_PLAY = (
    "Shuffle the pack and deal it all out. The players are A, B and so on. Nobody looks at their cards.",
    "Everyone turns up their top card. The highest wins them all, and they go under the winner's hand. Aces "
    "are high, and suits do not matter. That is one turn.",
    "A tie for the highest means war: those players each lay some cards face down and one face up, and the "
    "higher face-up card takes everything. Another tie makes it a double war.",
    "Whoever runs out of cards is out, and the last player left wins.",
)


def answer(page: Explored) -> h.Node:
    """On a phone the tiles make way for more sentences. Their figures stand again below."""
    found, asides = page.findings, _asides(page)
    change, out = length_sentences.against_standard(found, page.standard), seat_sentences.first_out(found)
    beneath = [change and h.b(class_="war-change")[change], " ", length_sentences.follow_up(found)]
    return [
        h.div(class_=["war-headline", {"war-crowded": bool(asides or out)}], data_key="headline")[
            parts.answer(length_sentences.answer(found), beneath, out), parts.tiles(tiles.first(found))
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
    under_way = {"section": "bedtime", "cards": page.findings.run.dealing.sizes[0]}
    return [
        h.div(class_="war-ways war-screen", data_key="ways")[
            parts.fold_button("how-to-play", "New to War?"),
            page.findings.players == 2
            and parts.jump(page.settings, "In the middle of a game?", "compare", under_way),
        ],
        parts.fold_body("how-to-play", page.settings.is_open("how-to-play") and _how_to_play(page)),
    ]


def _how_to_play(page: Explored) -> h.Node:
    preset = CATALOGUE.get(preset_name(page.findings.run.rules) or "")
    return [
        h.ol[[h.li[step] for step in HOW_TO_PLAY]],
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
    bins = plots.shared_bins(lengths, page.standard.lengths(unit), max([*page.means, *own]))
    each = {game: size * lengths.step for game, size in samples.each_game(page.findings.run, unit).items()}
    look = "dots" if each and view == "bars" else view
    chart = plots.lengths(bins, lengths.median.value, look, page.outlined)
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
    shorter = parts.jump(page.settings, "Need it shorter?", "compare", {"section": "bedtime"})
    dealt = samples.so_far(page.means, page.findings.games, page.unit)
    return [
        dealt and h.p(data_key="samples")[dealt],
        h.div(class_="war-grounds-now", data_key="grounds")[
            parts.rules_now(page.source.rules, " ", h.b(class_="war-screen")[shorter]),
            rule_controls.pace("war-small war-inline"),
        ],
    ]
