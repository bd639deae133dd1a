"""Explore's charts. An outline sets the axes too, so that a change of rules moves what is drawn."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from war.analysis import words
from war.analysis.lengths import Histogram, Lengths, bin_edges
from war.analysis.wins import WELL_SAMPLED, WinCurve
from war.runs.tally import Tally
from war.ui import charts
from war.ui.charts import A_COLOUR, GREEN, GREY, INK, Chart, Trace, axis, line, percent_axis

STANDARD = "Standard rules"
FEW_LENGTHS = 60
"""Exact lengths up to this have a bar each."""
WIDEST = 4
"""An axis stretches for an outline to at most so many times what the visitor's own games need."""
_SHORT_UNITS = {"second": "s", "minute": "min", "hour": "h", "day": "d"}


class Bins(NamedTuple):
    """The visitor's games and any in outline, on the same bins, and the length up to which they are drawn."""

    ours: Histogram
    outline: Histogram | None
    reach: float


def shared_bins(ours: Lengths, outline: Lengths | None, marked: float = 0) -> Bins:
    """The longest 1 in 100 games are left off the axis, since their bars are too low to see.

    It stretches towards the longest game that is `marked` on it. An outline out of its reach is dropped.
    """
    reach = ours.tally.percentile(99)
    if outline and outline.median and outline.tally.percentile(50) <= WIDEST * reach:
        reach = max(reach, min(outline.tally.percentile(99), WIDEST * reach))
    else:
        outline = None
    reach = max(reach, min(math.ceil(marked / ours.step), WIDEST * reach))
    width = int(max(bin_edges([ours])[1], bin_edges([replace(ours, tally=Tally.of(np.array([reach])))])[1]))
    if ours.exact and ours.unit == "turns" and ours.tally.values[-1] <= FEW_LENGTHS:
        width, reach = 1, max(reach, int(ours.tally.values[-1]))
    edges = np.arange(0, max(int(ours.tally.values[-1]), reach) + width, width)
    drawn_to = -(-reach // width) * width * ours.step
    return Bins(ours.histogram(edges), outline.histogram(edges) if outline else None, drawn_to)


def _outline(x: Any, y: Any, name: str, **stroke: Any) -> Trace:
    stroke = {"color": GREY, "width": 2} | stroke
    return line(x, np.round(y, 3), name, GREY, line=stroke, showlegend=True, hoverinfo="skip")


def lengths(bins: Bins, median: float, view: str, outline_name: str = STANDARD) -> Chart:
    """The `view` is "bars", "log", "within", or "dots" for an empty chart to mark single games on."""
    ours, behind, unit = bins.ours, bins.outline, bins.ours.unit
    count = len(ours.games) if view == "log" else int(np.searchsorted(ours.edges, bins.reach * 0.999999))
    edges, title = ours.edges[: count + 1], f"Length in {unit}"
    if view == "within":
        hover = f"%{{y:.1f}}% are over within %{{x:,.4~r}} {unit}<extra></extra>"
        traces = [line(edges, np.append(0, 100 * ours.finished[:count]), "", GREEN, hovertemplate=hover)]
        y = percent_axis("Games finished", range=[0, 102], dtick=25)
        if behind:
            traces.append(_outline(edges, np.append(0, 100 * behind.finished[:count]), outline_name))
    else:
        traces = [] if view == "dots" else [_bars(ours, count)]
        y = percent_axis("Share of games", rangemode="tozero", nticks=5, visible=bool(traces or behind))
        if _a_bar_each(ours):
            edges = edges + 0.5
        elif traces:
            title += f" ({words.plain(edges[1])} to a bar)"
        if behind:
            shares = 100 * behind.shares[:count]
            traces.append(_outline(edges, np.append(shares, shares[-1]), outline_name, shape="hv"))
    if view == "log":  # From just below one game to just above the tallest bar.
        tallest = max(ours.shares.max(), behind.shares.max() if behind else 0)
        reach = np.log10([50 * ours.shares[ours.games > 0].min(), 150 * tallest])
        y |= {"type": "log", "range": reach, "dtick": 1, "tickformat": "~r"}
    return charts.chart(
        traces,
        axis(title, range=[0, edges[-1]], tickformat=",~f", showgrid=False, showline=True),
        y,
        230,
        shapes=[charts.upright(median, f"Typical game: {words.length(median, unit)}", layer="below")],
    )


def with_times(chart: Chart, minutes_a_turn: float) -> Chart:
    """A chart of lengths in turns, with the time that they take under each of its ticks."""
    layout = chart["layout"]
    reach = layout["xaxis"]["range"][1]
    steps = (digit * 10**power for power in range(8) for digit in (1, 2, 5, 25))
    ticks = range(0, int(reach) + 1, min(step for step in steps if reach / step < 6))

    def label(turns: int) -> str:
        figure, unit = words.minutes(turns * minutes_a_turn).split()
        return f"{turns:,}<br>{figure} {_SHORT_UNITS[unit.removesuffix('s')]}" if turns else "0"

    across = layout["xaxis"] | {"tickvals": list(ticks), "ticktext": list(map(label, ticks)), "tickangle": 0}
    return chart | {"layout": layout | {"xaxis": across, "margin": layout["margin"] | {"b": 56}}}


def _a_bar_each(games: Histogram) -> bool:
    return games.unit == "turns" and bool(games.edges[1] == 1)


def _bars(games: Histogram, count: int) -> Trace:
    start, stop, each = games.edges[:count], games.edges[1 : count + 1], _a_bar_each(games)
    span = f"Over %{{customdata[0]:,.4~r}}, up to %{{customdata[1]:,.4~r}} {games.unit}"
    return charts.bars(
        stop if each else ((start + stop) / 2).round(4),
        (100 * games.shares[:count]).round(6),
        "",
        GREEN,
        opacity=0.75,
        width=0.9 * stop[0],
        customdata=np.column_stack([start, stop, games.games[:count]]).round(4),
        hovertemplate=("Length in turns: %{x}" if each else span)
        + "<br>%{customdata[2]:,} games<extra></extra>",
    )


def _usual_range(curve: WinCurve) -> tuple[float, float]:
    """The values that all but 1 in 500 games lie between."""
    below = curve.games.cumsum() / curve.games.sum()
    low, high = curve.values[np.searchsorted(below, [0.001, 0.999])]
    return float(low), float(high)


def _possible(values: Any, fitted: Any) -> tuple[Any, Any]:
    """The ends of the part of a straight line that gives a chance, from 0 to 100%."""
    inside = np.flatnonzero(np.isfinite(fitted))
    ends = inside[[0, -1]] if len(inside) else inside
    return values[ends], 100 * fitted[ends]


def wins(curve: WinCurve, standard: WinCurve | None, fair_share: tuple[float, str], title: str) -> Chart:
    """A's chance at each value, in a band of its intervals. Values with few games are faint."""
    (low, high), (least, most) = _usual_range(curve), _usual_range(standard or curve)
    spare = WIDEST * (high - low + 1) / 2
    low, high = min(low, max(least, low - spare)), max(high, min(most, high + spare))
    shown = (curve.decided > 0) & (curve.values >= low) & (curve.values <= high)
    x, chances, games = curve.values[shown].round(2), 100 * curve.chances[shown], curve.decided[shown]
    ends = [(100 * end[shown]).round(2) for end in curve.intervals]
    sure = (games >= WELL_SAMPLED) | curve.exact
    dots = {
        **line(x, chances.round(3), "", A_COLOUR, mode="markers"),
        "marker": {"color": A_COLOUR, "size": 5, "opacity": np.where(sure, 1, 0.35)},
        "customdata": np.column_stack([*ends, games]),
        "hovertemplate": f"{curve.name} %{{x}}: A wins %{{y:.1f}}% of %{{customdata[2]:,}} games"
        + ("" if curve.exact else "<br>%{customdata[0]:.1f}% to %{customdata[1]:.1f}%")
        + "<extra></extra>",
    }
    traces = [charts.band(x[sure], ends[0][sure], ends[1][sure], A_COLOUR), dots]
    if curve.line and curve.line.slope_estimate.has_interval and curve.fitted is not None:
        trend = line(*_possible(x, curve.fitted[shown]), "Trend", A_COLOUR, hoverinfo="skip", showlegend=True)
        traces.append(trend | {"line": {"color": A_COLOUR, "width": 1.5}})
    if standard and standard.fitted is not None:
        traces.append(_outline(*_possible(standard.values, standard.fitted), STANDARD, width=1.5))
    across = axis(title, range=[low - 1, high + 1], showgrid=False)
    even = charts.level(
        100 * fair_share[0], fair_share[1], INK, line={"color": INK, "dash": "dot", "width": 1}
    )
    return charts.chart(traces, across, charts.win_axis(), 215, shapes=[even])


def spread(curve: WinCurve) -> Chart:
    """How many games have each value, beside the normal curve."""
    hover = "%{y:,} games at %{x}<extra></extra>"
    traces = [charts.bars(curve.values.round(2), curve.games, "Games", GREY, hovertemplate=hover)]
    if curve.normal_games is not None:
        normal = curve.normal_games.round(2)
        traces.append(line(curve.values, normal, "Normal curve", GREEN, hoverinfo="skip", showlegend=True))
    return charts.chart(traces, axis(curve.name), axis("Games", tickformat="~s"), 200, bargap=0.1)
