"""A plain SVG of a chart, for the time until plotly.js has come, and for a browser without scripts.

It knows bars, lines, shaded areas, points and labels. A figure with anything else is not drawn at all, since
leaving that out might change its meaning. Places are percentages of the plotting area, so any size fits.
"""

from collections.abc import Iterator
from itertools import cycle
from typing import Any

import htpy as h
import numpy as np
from markupsafe import Markup

from war.ui import charts
from war.ui.charts import Chart, Trace
from war.ui.scales import LETTER_WIDTH, Scale, error_ends, require

MOST_POINTS = 5_000
_KNOWN = {
    "layout": "xaxis yaxis yaxis2 height margin shapes annotations bargap barmode colorway legend meta",
    "trace": "type x y xaxis yaxis mode line marker opacity width orientation error_x error_y fill fillcolor "
    "stackgroup text textposition textfont cliponaxis name showlegend legendgroup customdata meta",
    "marker": "color symbol size opacity line",
}
_SYMBOLS = {  # One pixel wide, as Plotly measures them.
    "circle": "M-.5 0a.5.5 0 1 0 1 0a.5.5 0 1 0-1 0",
    "diamond": "M.65 0L0 .65-.65 0 0-.65Z",
    "triangle-up": "M-.58 .25H.58L0-.5Z",
}
_ANCHORS = {"left": "start", "right": "end"}


def stand_in(chart: Chart) -> h.Node:
    """The picture, or None where it could not be true to the figure."""
    try:
        return _picture(chart["data"], chart["layout"])
    except (LookupError, TypeError, ValueError):
        return None


def _picture(traces: list[Trace], layout: dict[str, Any]) -> h.Node:
    for kind, parts in {
        "layout": [layout],
        "trace": traces,
        "marker": [one.get("marker", {}) for one in traces],
    }.items():
        require(all(key in _KNOWN[kind].split() or key.startswith("hover") for part in parts for key in part))
    require(0 < sum(len(trace["x"]) for trace in traces) <= MOST_POINTS)
    require(sum(trace["type"] == "bar" for trace in traces) < 2 or layout["barmode"] == "overlay")
    traces = list(_stacked(traces))
    scales = {
        name: Scale(name, layout, traces) for name in ("x", "y", "y2") if name != "y2" or "yaxis2" in layout
    }
    stretched = [_shape(shape, scales) for shape in layout.get("shapes", ())]
    placed = [_annotation(note, scales) for note in layout.get("annotations", ())]
    for trace, usual in zip(traces, cycle(charts.COLOURWAY)):
        across, up = scales[trace.get("xaxis", "x")], scales[trace.get("yaxis", "y")]
        if trace["type"] == "bar":
            stretched += _bars(trace, across, up, usual)
        else:
            require(trace["type"] == "scatter")
            stretched += _lines(trace, across, up, usual)
            placed += _points(trace, across, up, usual)
        stretched += _error_bars(trace, across, up, usual)
    top, right, bottom, left = (layout["margin"][side] for side in "trbl")
    if scales["y"].axis.get("automargin"):
        left = max(left, 8 + LETTER_WIDTH * max(len(label) for _, label in scales["y"].ticks()))
    size = f"width: calc(100% - {left + right}px); height: calc(100% - {top + bottom}px)"
    return h.svg(class_="war-stand-in", style=f"top: {top}px; left: {left}px; {size}", aria_hidden="true")[
        [list(_axis(scale, left, bottom)) for scale in scales.values() if scale.axis.get("visible", True)],
        h.svg(viewBox="0 0 100 100", preserveAspectRatio="none")[stretched],
        placed,
    ]


def _stacked(traces: list[Trace]) -> Iterator[Trace]:
    """Each trace of a stack is raised by those before it, which become its `floor`."""
    tops: dict[str, Trace] = {}
    for trace in traces:
        if group := trace.get("stackgroup"):
            below = tops.get(group, trace | {"y": 0})
            require(np.array_equal(below["x"], trace["x"]))
            tops[group] = trace | {
                "y": np.add(below["y"], trace["y"]),
                "floor": below["y"],
                "fill": "tozeroy",
            }
        yield tops[group] if group else trace


def _ink(colour: object) -> str:
    require(isinstance(colour, str))  # A number would need a colour scale.
    return str(colour).replace(charts.INK, "currentColor")


def _each(part: dict[str, Any], count: int, **defaults: object) -> Iterator[tuple[Any, ...]]:
    """Plotly takes one value for all points, or one for each."""
    given = [np.array(part.get(name, default), object) for name, default in defaults.items()]
    return zip(*(np.broadcast_to(values, count) for values in given), strict=True)


def _path(x: Any, y: Any, **paint: Any) -> h.Node:
    """Through these places, with a gap wherever one is missing."""
    steps, pen = [], "M"
    for across, up, known in zip(x, y, np.isfinite(np.add(x, y)), strict=True):
        steps.append(f"{pen}{across:.2f} {up:.2f}" if known else "")
        pen = "L" if known else "M"
    return h.path({name.replace("_", "-"): str(value) for name, value in paint.items()}, d="".join(steps))


def _stroke(line: dict[str, Any], usual: str) -> dict[str, object]:
    on, off = charts.DASHES[line.get("dash", "solid")]
    colour, width = _ink(line.get("color", usual)), line.get("width", 2)
    return {"fill": "none", "stroke": colour, "stroke_width": width, "stroke_dasharray": f"{on} {off}"}


def _bars(trace: Trace, across: Scale, up: Scale, usual: str) -> Iterator[h.Node]:
    corners = zip(across.place(across.bars(trace)).T, up.place(up.bars(trace)).T, strict=True)
    paints = _each(trace.get("marker", {}), len(trace["x"]), color=usual, opacity=1)
    for (x, y), (colour, opacity) in zip(corners, paints, strict=True):
        if np.isfinite([x, y]).all():
            yield _path(
                x[[0, 0, 1, 1]], y[[0, 1, 1, 0]], fill=_ink(colour), opacity=opacity * trace.get("opacity", 1)
            )


def _lines(trace: Trace, across: Scale, up: Scale, usual: str) -> Iterator[h.Node]:
    line, opacity = trace.get("line", {}), trace.get("opacity", 1)
    x, y = across.place(across.values(trace)), up.place(up.values(trace))
    floor = up.place(np.broadcast_to(trace.get("floor", 0), len(x)))
    if {"linear": False, "hv": True}[line.get("shape", "linear")]:
        x, y, floor = x.repeat(2)[1:], y.repeat(2)[:-1], floor.repeat(2)[:-1]
    if "fill" in trace:
        outline = {"toself": (x, y), "tozeroy": (np.append(x, x[::-1]), np.append(y, floor[::-1]))}
        yield _path(*outline[trace["fill"]], fill=_ink(trace["fillcolor"]), opacity=opacity)
    if "lines" in trace["mode"]:
        yield _path(x, y, **_stroke(line, usual), opacity=opacity)


def _points(trace: Trace, across: Scale, up: Scale, usual: str) -> Iterator[h.Node]:
    places = zip(across.place(across.values(trace)), up.place(up.values(trace)), strict=True)
    colour, count = trace.get("line", {}).get("color", usual), len(trace["x"])
    markers = _each(trace.get("marker", {}), count, color=colour, symbol="circle", size=6, opacity=1)
    for (x, y), (colour, symbol, size, opacity), (text,) in zip(
        places, markers, _each(trace, count, text=""), strict=True
    ):
        if "markers" in trace["mode"]:
            paint = {"fill": "none", "stroke": _ink(colour)} if "-open" in symbol else {"fill": _ink(colour)}
            shape = _SYMBOLS[symbol.removesuffix("-open")]
            yield _at(x, y, h.path(paint, d=shape, transform=f"scale({size})", opacity=str(opacity)))
        if "text" in trace["mode"]:
            yield _at(x, y, _text(text, 0, {"top center": -9}[trace["textposition"]]))


def _error_bars(trace: Trace, across: Scale, up: Scale, usual: str) -> Iterator[h.Node]:
    for letter in "xy":
        if (error := trace.get(f"error_{letter}")) and error.get("visible", True):
            ends = {"x": [across.values(trace)] * 2, "y": [up.values(trace)] * 2}
            ends[letter] = error_ends(ends[letter][0], error)
            gaps = np.full(len(trace["x"]), np.nan)
            x, y = (np.ravel([*ends[side], gaps], "F") for side in "xy")
            yield _path(across.place(x), up.place(y), **_stroke(error | {"width": 1}, usual))


def _places(part: dict[str, Any], scales: dict[str, Scale], *ends: str) -> list[Any]:
    """Of a shape's ends or an annotation, across and then up."""
    given = {
        letter: (part.get(f"{letter}ref", letter), [part[letter + end] for end in ends]) for letter in "xy"
    }
    return [
        scales[letter].along(np.array(values)) if on == "paper" else scales[on].place(values)
        for letter, (on, values) in given.items()
    ]


def _shape(shape: dict[str, Any], scales: dict[str, Scale]) -> h.Node:
    (x, y), opacity = _places(shape, scales, "0", "1"), shape.get("opacity", 1)
    if shape["type"] == "rect":
        return _path(x[[0, 0, 1, 1]], y[[0, 1, 1, 0]], fill=_ink(shape["fillcolor"]), opacity=opacity)
    require(shape["type"] == "line")
    return _path(x, y, **_stroke(shape["line"], charts.INK), opacity=opacity)


def _annotation(note: dict[str, Any], scales: dict[str, Scale]) -> h.Node:
    require(not note["showarrow"])
    ((x,), (y,)), anchor = _places(note, scales, ""), _ANCHORS.get(note.get("xanchor", ""), "middle")
    down = {"bottom": -9, "top": 9}.get(note.get("yanchor", ""), 0) - note.get("yshift", 0)
    return _at(x, y, _text(note["text"], note.get("xshift", 0), down, anchor))


def _axis(scale: Scale, left: int, bottom: int) -> Iterator[h.Node]:
    title, middle = scale.axis.get("title", {}).get("text", ""), float(np.mean(scale.place(scale.ends)))
    for place, label in scale.ticks():
        if scale.letter == "y":
            yield _at(0, place, _text(label, -4, 0, "end"))
            yield scale.axis.get("showgrid", True) and h.line(
                x2="100%", y1=f"{place:.2f}%", y2=f"{place:.2f}%"
            )
        else:
            yield _at(place, 100, _text(label, 0, 9))
    if scale.letter == "y":
        yield _at(0, middle, h.g(transform="rotate(-90)")[_text(title, 0, 9 - left)])
    else:
        yield _at(middle, 100, _text(title, 0, bottom - 12))


def _at(x: float, y: float, mark: h.Node) -> h.Node:
    """A mark that keeps its size in pixels. One that lies off the chart is left out."""
    inside = 0 <= round(x, 2) <= 100 and 0 <= round(y, 2) <= 100
    return h.svg(x=f"{x:.2f}%", y=f"{y:.2f}%", overflow="visible")[mark] if inside else None


def _text(text: str, right: float, down: float, anchor: str = "middle") -> h.Node:
    """Plotly's text may hold a little HTML. Only its line breaks are kept."""
    return [
        h.text(x=str(right), y=str(down + 4 + 16 * row), text_anchor=anchor)[Markup(line).striptags()]
        for row, line in enumerate(text.split("<br>"))
    ]
