"""The map drawn: as lines when the option across is a number, and otherwise as shaded cells."""

from collections.abc import Sequence
from statistics import median
from typing import Any

import htpy as h
import numpy as np
from plotly.colors import sample_colorscale

from war.analysis import words
from war.analysis.compare.grid import Axis
from war.analysis.compare.rule_map import MapCell, RuleMap
from war.analysis.stats import as_arrays
from war.game.describe import capital
from war.game.rules import OPTIONS
from war.ui import charts, parts
from war.ui.charts import SERIES, Chart, Trace

LIGHTEST, DARKEST = 0.05, 0.75
NOISE_SHADES = 16
"""The range of colour covers at least this many margins, so that noise is not painted as a pattern."""
MOST_LINES = 13
MOST_TICKS = 13
DIGIT_WIDTH = 0.035  # As a share of the axis.
_RAMP = [
    "rgb(127, 111, 224)",
    "rgb(43, 150, 190)",
    "rgb(31, 158, 125)",
    "rgb(181, 155, 0)",
    "rgb(214, 90, 90)",
]


def _labels(found: RuleMap, axis: Axis) -> list[str]:
    option = OPTIONS[axis.name]
    return [
        "None" if not value and axis.name.endswith("_limit") else option.show(found.count(axis.name, value))
        for value in axis.values
    ]


def _shades(found: RuleMap) -> list[float | None]:
    """From 0 for the lowest figure to 1 for the highest. None where there is no figure to compare."""
    figures = list(found.ranked.values())
    margins = [figure.margin for figure in figures if figure.has_interval]
    span = max(figures[-1].value - figures[0].value, NOISE_SHADES * median(margins or [0])) if figures else 0
    shades = {
        rules: (figure.value - figures[0].value) / (span or 1) for rules, figure in found.ranked.items()
    }
    return [shades.get(cell.rules) for cell in found.cells]


def _colour(shade: float) -> str:
    return f"rgba(31, 158, 125, {LIGHTEST + (DARKEST - LIGHTEST) * shade:.2f})"


def _caveats(found: RuleMap, cell: MapCell) -> list[str]:
    stuck = cell.not_ended.value if cell.not_ended and found.figure != "endless" else 0
    slow = [f"only {cell.sample.games:,} games"] if cell.sample and cell.sample.slow else []
    return [f"{words.percent(stuck, 0)} do not end"] * bool(stuck) + slow


def table(found: RuleMap, addresses: Sequence[str], turned: bool = False) -> h.Node:
    """A link for each cell. If `turned`, the option across runs down the page, which suits many values."""
    statistic, links = found.statistic, []
    for cell, shade, address in zip(found.cells, _shades(found), addresses, strict=True):
        name = capital(found.name_of(cell.rules))
        shown = (statistic.briefly if found.down else statistic.with_margin)(cell.figure)
        text: h.Node = [shown, [h.small[caveat] for caveat in _caveats(found, cell)]]
        about = f"{name}: {statistic.with_margin(cell.figure)}"
        style = None if shade is None else f"background: {_colour(shade)}"
        links.append(parts.link(text, address, key=name, title=about, style=style))
    rows = found.in_rows(links)
    across, down = (
        (found.label(axis.name), _labels(found, axis)) if axis else ("", [statistic.heading])
        for axis in (found.across, found.down)
    )
    if turned:
        across, down, rows = down, across, list(zip(*rows, strict=True))
    body = [[label, *row] for label, row in zip(down[1], rows, strict=True)]
    kind = "war-map" + {1: " war-few war-single", 2: " war-few", 3: " war-few"}.get(len(across[1]), "")
    return h.div(class_="war-slides")[
        across[0] and h.p(class_="war-across")[across[0]], parts.grid([down[0], *across[1]], body, kind)
    ]


def shaded(found: RuleMap) -> Chart:
    """The `table`, for its picture."""
    across, names = found.across, _labels(found, found.down) if found.down else [""]
    texts = [
        "<br>".join([found.statistic.briefly(cell.figure), *_caveats(found, cell)]) for cell in found.cells
    ]
    cells = {
        "type": "heatmap",
        "z": found.in_rows([shade or 0 for shade in _shades(found)]),
        "text": found.in_rows(texts),
        "texttemplate": "%{text}",
        "textfont": {"color": charts.INK},
        "colorscale": [[0, "#f4faf8"], [1, "#57b69d"]],  # The page's shades, as they look on white.
        **{"zmin": 0, "zmax": 1, "showscale": False, "xgap": 2, "ygap": 2},
    }

    def axis(name: str | None, ticks: list[str], **details: object) -> dict[str, object]:
        plain = {"tickvals": list(range(len(ticks))), "ticktext": ticks, "showgrid": False, "zeroline": False}
        return charts.axis(found.label(name) if name else "", **plain, **details)

    down = axis(found.down and found.down.name, names, autorange="reversed")
    return charts.chart(
        [cells], axis(across.name, _labels(found, across), side="top"), down, 80 + 42 * len(names)
    )


def is_lines(found: RuleMap) -> bool:
    return found.across.numeric and len(found.across.values) > 1 and len(found.row_names) <= MOST_LINES


def _styles(count: int) -> Sequence[tuple[str, str]]:
    """More lines than there are colours to tell apart take a ramp, in their order."""
    if count <= len(SERIES):
        return SERIES[:count]
    return [(colour, "solid") for colour in sample_colorscale(_RAMP, count)]


def lines(found: RuleMap, addresses: Sequence[str], log: bool) -> Chart:
    links, traces = dict(zip(found.grid.variants, addresses, strict=True)), []
    rows = found.in_rows(found.cells)
    for name, row, (colour, dash) in zip(found.row_names, rows, _styles(len(rows)), strict=True):
        cells = sorted(row, key=found.value_across)
        trace = _line(found, cells, capital(name), colour, log)
        trace |= {"line": {"color": colour, "dash": dash, "width": 2}, "showlegend": bool(found.down)}
        traces.append(trace | {"meta": {"links": [links[cell.rules] for cell in cells]}})
    y = charts.axis(found.statistic.heading, automargin=True, **_scale(traces, log))
    return charts.chart(traces, _across(found, log), y, 280, hovermode="closest")


def _line(found: RuleMap, cells: Sequence[MapCell], name: str, colour: str, log: bool) -> Trace:
    """Points with their intervals. One is hollow if it covers only the games that end, and many do not."""
    statistic = found.statistic
    shown = [cell.figure if cell.figure and (cell.figure.value > 0 or not log) else None for cell in cells]
    values, lows, highs = as_arrays(figure and statistic.plotted(figure) for figure in shown)
    x = [found.count(found.across.name, found.value_across(cell)) for cell in cells]
    trace = charts.points(x, values, lows, highs, name, colour, "", mode="lines+markers", cliponaxis=False)
    del trace["customdata"]
    trace["marker"] |= {"size": 7, "symbol": ["circle-open" if c.one_sided else "circle" for c in cells]}
    tooltips = [_tooltip(found, cell) for cell in cells]
    return trace | {"y": values, "text": tooltips, "hovertemplate": "%{text}<extra></extra>"}


def _tooltip(found: RuleMap, cell: MapCell) -> str:
    figure = f"<b>{found.statistic.with_margin(cell.figure)}</b>"
    return "<br>".join([capital(found.name_of(cell.rules)), figure, *_caveats(found, cell)])


def _scale(traces: Sequence[Trace], log: bool) -> dict[str, Any]:
    if not log:
        return {"rangemode": "tozero", "tickformat": ",~r"}
    values = [value for trace in traces for value in trace["y"] if value > 0] or [1]
    spread = max(values) / min(values)
    ticks = {"dtick": 1} if spread > 1_000 else {"dtick": "D2"} if spread > 5 else {}
    return {"type": "log", "tickformat": ",~r", "minorloglabels": "complete", **ticks}


def _across(found: RuleMap, log: bool) -> dict[str, Any]:
    values = sorted(
        found.count(found.across.name, value) for value in found.across.values if value > 0 or not log
    )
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
