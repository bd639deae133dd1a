"""The parts that charts are made of. A chart is a plain Plotly dictionary, which costs nothing to build."""

from itertools import cycle
from typing import Any, TypedDict

import numpy as np

Chart = dict[str, Any]
Trace = dict[str, Any]

SEAT_COLOURS = {
    "a": "#2b7fd0",
    "b": "#dd7a00",
    "c": "#cc79a7",
    "d": "#1f9e7d",
    "e": "#7f6fe0",
    "f": "#b59b00",
}
"""The same as in `static/page.css`."""
A_COLOUR, GREEN, GREY = SEAT_COLOURS["a"], "#1f9e7d", "#8a9490"
INK = "$ink"  # The browser puts the theme's text colour here.
# For variants and habits: colour-blind-safe, neither A's colour nor B's, and told apart by their dashes too.
SERIES = (
    (GREEN, "solid"),
    ("#cc79a7", "solid"),
    (INK, "dot"),
    ("#b59b00", "dash"),
    ("#7f6fe0", "dashdot"),
    (GREY, "longdash"),
)
COLOURWAY = [colour for colour, _ in SERIES]  # For traces that name no colour.
MEASURE_TITLES = {
    "weight": "Strength of A's hand (deck weight)",
    "advantage": "A's early lead (initial advantage)",
}
HEIGHT = 280
MARGINS = {"l": 52, "r": 12, "t": 8, "b": 42}
DASHES = {"solid": (9, 0), "dot": (3, 3), "dash": (8, 5), "dashdot": (6, 2), "longdash": (13, 4)}
_SIGNS = {"diamond": "◆", "triangle-up": "▲"}


class KeyEntry(TypedDict):
    name: str
    colour: str
    dashes: tuple[int, int]
    sign: str  # In place of a stroke, for a trace of points.


def key_of(drawn: Chart) -> list[KeyEntry]:
    """The key names each trace and shape that has `showlegend` set."""
    entries = []
    for mark, usual in zip((*drawn["data"], *drawn["layout"].get("shapes", ())), cycle(COLOURWAY)):
        if mark.get("showlegend"):
            stroke = {**mark.get("marker", {}), **mark.get("line", {})}
            given = (stroke.get("color"), mark.get("fillcolor"), usual)
            colour = next(colour for colour in given if isinstance(colour, str))
            dashes = DASHES.get(stroke.get("dash", "solid"), DASHES["dash"])
            sign = _SIGNS.get(str(stroke.get("symbol")), "●") if mark.get("mode") == "markers" else ""
            entries.append(KeyEntry(name=mark.get("name", ""), colour=colour, dashes=dashes, sign=sign))
    return entries


def chart(
    traces: list[Trace], x: dict[str, Any], y: dict[str, Any], height: int = HEIGHT, **layout: Any
) -> Chart:
    return {"data": traces, "layout": {"xaxis": x, "yaxis": y, "height": height, "margin": MARGINS} | layout}


def axis(title: str, **details: Any) -> dict[str, Any]:
    return {"title": {"text": title, "standoff": 6}, **details}


def percent_axis(title: str, **details: Any) -> dict[str, Any]:
    return axis(title, ticksuffix="%", **details)


def win_axis(**details: Any) -> dict[str, Any]:
    return percent_axis("A wins", range=[-3, 103], dtick=25, **details)


def line(x: Any, y: Any, name: str, colour: str, dash: str = "solid", **details: Any) -> Trace:
    stroke = {"color": colour, "dash": dash, "width": 2}
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "name": name, "line": stroke, **details}


def bars(x: Any, y: Any, name: str, colour: str, **details: Any) -> Trace:
    return {"type": "bar", "x": x, "y": y, "name": name, "marker": {"color": colour}, **details}


def band(x: Any, low: Any, high: Any, colour: str, **details: Any) -> Trace:
    """The intervals along a line, as one shaded shape."""
    x, low, high = np.asarray(x), np.asarray(low, float), np.asarray(high, float)
    shade = {"mode": "none", "fill": "toself", "fillcolor": colour, "opacity": 0.18, "hoverinfo": "skip"}
    return {
        "type": "scatter",
        "x": np.append(x, x[::-1]),
        "y": np.append(high, low[::-1]),
        **shade,
        **details,
    }


def points(x: Any, y: Any, low: Any, high: Any, name: str, colour: str, about: str, **details: Any) -> Trace:
    """Estimates with their intervals as error bars. `about` names what is across, for the tooltip."""
    value, low, high = (np.asarray(values, float) for values in (y, low, high))
    error = {"array": high - value, "arrayminus": value - low, "color": colour, "thickness": 1, "width": 0}
    return {
        "type": "scatter",
        "mode": "markers",
        "x": x,
        "y": value.round(3),
        "name": name,
        "marker": {"color": colour, "size": 6},
        "error_y": error,
        "customdata": np.column_stack([low, high]).round(2),
        "hovertemplate": f"{about} %{{x}}: %{{y:.1f}}%<br>"
        f"%{{customdata[0]:.1f}} to %{{customdata[1]:.1f}}<extra>{name}</extra>",
        **details,
    }


def upright(at: float, name: str, colour: str = INK, dash: str = "solid", **details: Any) -> dict[str, Any]:
    """A line from the foot of a chart to its top, for `shapes`."""
    ends = {"type": "line", "x0": at, "x1": at, "y0": 0, "y1": 1, "yref": "paper"}
    return {
        **ends,
        "name": name,
        "showlegend": True,
        "line": {"color": colour, "dash": dash, "width": 1.5},
        **details,
    }


def level(at: float, name: str, colour: str = GREY, **details: Any) -> dict[str, Any]:
    """A line right across a chart, for `shapes`."""
    across = {"x0": 0, "x1": 1, "xref": "paper", "y0": at, "y1": at, "yref": "y"}
    return upright(0, name, colour, "dot", **across | details)
