"""Our own games: the box that they are typed in, and where they stand among the simulated ones."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import htpy as h

from war.analysis import words
from war.analysis.explore import own_games
from war.analysis.explore.own_games import Placing
from war.analysis.explore.typed_lengths import OwnGames, read_lengths, stated_units
from war.game.errors import InputError
from war.ui import charts, controls, parts
from war.ui.charts import GREEN, GREY, Chart
from war.ui.exhibits import Source
from war.ui.explore import marks
from war.ui.settings import Settings

TOO_FEW = "Too few simulated games have ended to place yours among them."


class Reading(NamedTuple):
    """What stands in the box: the games, or why they cannot be read."""

    text: str
    own: OwnGames | None = None
    fault: str | None = None


def read(settings: Settings) -> Reading:
    """Games that are new to the page are taken for minutes, as the answer is. A link's are in its `unit`."""
    draft, linked = settings.request.draft, settings["ours"]
    return _read(linked if draft is None else draft, settings["unit"] if linked else "minutes")


@lru_cache(maxsize=8)  # One drawing asks several times.
def _read(text: str, unit: str) -> Reading:
    try:
        return Reading(text, read_lengths(text, unit) if text.strip() else None)
    except InputError as error:
        return Reading(text, fault=str(error))


def for_the_link(settings: Settings) -> controls.Changes | None:
    """The edit that leaves the box's lengths in the address, and none of its other text."""
    own = read(settings).own
    wanted = {"ours": own.written, "unit": own.unit} if own else {"ours": ""}
    return wanted if any(settings[name] != value for name, value in wanted.items()) else None


def box(settings: Settings) -> h.Node:
    (text, own, fault), unit = read(settings), replace(settings.options["unit"], label="These are in")
    return parts.asks(
        h.h2["Our own games"],
        controls.typing("ours", settings.options["ours"], "12 31 8:30 minutes", private=True),
        own
        and not stated_units(text)
        and controls.choice("unit", unit, labelled=True, kind="war-small war-inline"),
        fault and fault not in settings.notices and parts.notice(fault),
        own and parts.note(own_games.as_read(own), " Only the lengths go into the page's link."),
    )


def placed(source: Source, placing: Placing) -> h.Node:
    pace = placing.fitting_pace
    refit = pace is not None and controls.button(
        f"Use the pace that fits: {words.plain(pace)} s a card", {"pace": pace}, waits=True, data_key="refit"
    )
    topic = f"averages-of-{placing.size}-in-{placing.own.unit}"
    chart = source.chart(
        "averages", placing.averages_title, many_averages(placing), placing.table, topic=topic
    )
    return h.div(class_="war-columns", data_key="placed", data_figure="ours")[
        h.div(class_="war-below")[
            h.p[placing.sentence], placing.causes and h.p[placing.causes], refit and parts.row(refit)
        ],
        h.div[chart],
    ]


def many_averages(placing: Placing) -> Chart:
    """The averages of many samples, with the middle 95% shaded and the visitor's own marked."""
    edges, shares = placing.averages.histogram()
    (low, mean, high), unit = placing.stated, placing.own.unit
    hover = f"%{{y:.1f}}% average about %{{x:,.3~r}} {unit}<extra></extra>"
    bars = charts.bars(
        ((edges[:-1] + edges[1:]) / 2).round(4), (100 * shares).round(4), "", GREEN, hovertemplate=hover
    )
    usual = charts.upright(low, "95 in 100", GREY, type="rect", x1=high, fillcolor=GREY, opacity=0.25)
    yours = charts.upright(mean, f"Yours: {words.plain(mean)}", line={"color": marks.OURS, "width": 3})
    first, last = min(edges[0], mean), max(edges[-1], mean)
    spare = (last - first) / 30
    across, counted = ("Length", "games") if placing.size == 1 else ("Average length", "samples")
    ends = [max(first - spare, 0), last + spare]
    return charts.chart(
        [bars],
        charts.axis(f"{across} in {unit}", range=ends, tickformat=",~f", showgrid=False),
        charts.percent_axis(f"Share of {counted}", nticks=5),
        190,
        shapes=[usual | {"layer": "below"}, yours],
        bargap=0.1,
    )
