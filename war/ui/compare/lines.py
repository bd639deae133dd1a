"""The map as lines, when the option across is a number."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from war.analysis.compare import contrasts, growth
from war.analysis.compare.growth import PowerLaw
from war.analysis.compare.rule_map import RuleMap, Spot
from war.analysis.stats import Estimate
from war.game.describe import capital
from war.ui import charts
from war.ui.charts import GREY, SERIES, Chart, Trace
from war.ui.compare.ranking import faded

MOST_LINES = 13
MOST_TICKS = 13
DIGIT_WIDTH = 0.035  # As a share of the axis.
_RAMP = ((127, 111, 224), (43, 150, 190), (31, 158, 125), (181, 155, 0), (214, 90, 90))


def can_draw(found: RuleMap) -> bool:
    return found.across.numeric and len(found.across.values) > 1 and len(found.series) <= MOST_LINES


def _styles(count: int) -> Sequence[tuple[str, str]]:
    """More lines than there are colours to tell apart take a ramp, in their order."""
    if count <= len(SERIES):
        return SERIES[:count]
    places = np.linspace(0, len(_RAMP) - 1, count)
    channels = [np.interp(places, range(len(_RAMP)), channel) for channel in zip(*_RAMP, strict=True)]
    return [
        (f"rgb({red:.0f}, {green:.0f}, {blue:.0f})", "solid")
        for red, green, blue in zip(*channels, strict=True)
    ]


def chart(found: RuleMap, addresses: Sequence[str], log: bool, laws: Sequence[PowerLaw | None]) -> Chart:
    links = dict(zip(found.grid.variants, addresses, strict=True))
    traces, straight = [], []
    for series, law, (colour, dash) in zip(found.series, laws, _styles(len(found.series)), strict=True):
        spots = sorted(series.spots, key=lambda spot: getattr(spot.rules, found.across.name))
        name = capital(series.name) + (f" (exponent {growth.exponent(law)})" if law and found.down else "")
        trace = _line(found, spots, name, colour, log)
        trace |= {"line": {"color": colour, "dash": dash, "width": 2}, "showlegend": bool(found.down)}
        traces.append(trace | {"meta": {"links": [links[spot.rules] for spot in spots]}})
        if law and not found.down:
            straight.append(_power_law(found, law))
    y = charts.axis(found.yardstick.heading, automargin=True, **_scale(traces, log))
    notes = [] if log else _leap(found)
    if notes:  # One label lies under zero, where it must keep clear of the other axis.
        y |= {"range": [-20, 115], "tickvals": list(range(0, 101, 25))}
    return charts.chart(
        [*straight, *traces], _across(found, log), y, 280, hovermode="closest", annotations=notes
    )


def _leap(found: RuleMap) -> list[dict[str, Any]]:
    """Labels for the two points that the answer sets against each other."""
    return [
        {
            "x": value,
            "y": 100 * share.value,
            "text": f"<b>{found.phrase('ranks', value)}: {found.yardstick.briefly(share)}</b>",
            "font": {"color": charts.INK},
            "arrowcolor": charts.INK,
            "xanchor": "right",
            **{"ax": -12, "ay": -18 if share.count else 18, "arrowwidth": 1, "arrowhead": 0, "standoff": 4},
        }
        for value, share in contrasts.leap(found) or ()
    ]


def _line(found: RuleMap, spots: Sequence[Spot], name: str, colour: str, log: bool) -> Trace:
    """Points with their intervals. One is hollow if it covers only the games that end, and many do not."""
    yardstick, points = found.yardstick, []
    for spot in spots:
        figure = spot.figure and yardstick.plotted(spot.figure)
        if not figure or (log and figure.value <= 0):
            points.append((np.nan,) * 3)
        else:
            points.append(
                (figure.value, *((figure.low, figure.high) if figure.has_interval else (np.nan,) * 2))
            )
    x = [getattr(spot.rules, found.across.name) for spot in spots]
    values, lows, highs = np.array(points, float).T
    trace = charts.points(x, values, lows, highs, name, colour, "", mode="lines+markers", cliponaxis=False)
    del trace["customdata"]
    return trace | {
        "y": values,
        "marker": {
            "color": colour,
            "size": 7,
            "symbol": ["circle-open" if spot.flattered else "circle" for spot in spots],
        },
        "text": [
            f"{capital(found.name_of(spot.rules))}<br><b>{yardstick.with_doubt(spot.figure)}</b>"
            for spot in spots
        ],
        "hovertemplate": "%{text}<extra></extra>",
    }


def _power_law(found: RuleMap, law: PowerLaw) -> Trace:
    x = np.array([law.first, law.last], float)
    y = [found.yardstick.plotted(Estimate(law.factor * value**law.exponent)).value for value in x]
    name = f"A straight line with exponent {growth.exponent(law)}"
    stroke = {"color": faded(GREY), "width": 12}  # Broad, since the points' own line would hide a thin one.
    return charts.line(x, y, name, GREY, line=stroke, showlegend=True, hoverinfo="skip")


def _scale(traces: Sequence[Trace], log: bool) -> dict[str, Any]:
    if not log:
        return {"rangemode": "tozero", "tickformat": ",~r"}
    values = [value for trace in traces for value in trace["y"] if value > 0] or [1]
    spread = max(values) / min(values)
    ticks = {"dtick": 1} if spread > 1_000 else {"dtick": "D2"} if spread > 5 else {}
    return {"type": "log", "tickformat": ",~r", "minorloglabels": "complete", **ticks}


def _across(found: RuleMap, log: bool) -> dict[str, Any]:
    values = sorted(value for value in found.across.values if value > 0 or not log)
    ticks = {"tickvals": _spaced(values, log)} if len(values) <= MOST_TICKS else {}
    scale = {"type": "log", "minorloglabels": "complete"} if log else {}
    plain = {"showgrid": False, "zeroline": False, "tickformat": ",~f", "tickangle": 0}
    return charts.axis(found.label(found.across.name), **plain, **ticks, **scale)


def _spaced(values: list[int], log: bool) -> list[int]:
    """Those of the values that lie far enough apart to be labelled on a phone."""
    places = np.log(values) if log else np.array(values)
    kept = [0]
    for index, place in enumerate(places):
        if place - places[kept[-1]] > np.ptp(places) * len(f"{values[index]:,}") * DIGIT_WIDTH:
            kept.append(index)
    return [values[index] for index in kept]
