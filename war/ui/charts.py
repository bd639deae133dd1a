"""The parts that charts are made of. Figures are plain Plotly dictionaries, which cost nothing to build."""

import json
from typing import Any

import numpy as np
import pandas as pd

from war.analysis.tables import HIGH, LOW
from war.ui import components

Figure = dict[str, Any]
Trace = dict[str, Any]

A_COLOUR, B_COLOUR, GREEN, GREY = "#2b7fd0", "#dd7a00", "#1f9e7d", "#8a9490"
INK = "$ink"  # The browser puts the theme's text colour here.
# For variants and habits: colour-blind-safe, neither player's colour, and each with its own dash.
SERIES = (
    (GREEN, "solid"),
    ("#cc79a7", "solid"),
    (INK, "dot"),
    ("#b59b00", "dash"),
    ("#7f6fe0", "dashdot"),
    (GREY, "longdash"),
)
MARGINS = {"l": 52, "r": 12, "t": 36, "b": 44}


def _listed(values: Any) -> Any:
    """Arrays as JSON lists, where a missing value is null."""
    array = np.asarray(values)
    if array.dtype.kind == "f":
        return np.where(np.isfinite(array), array, None).tolist()  # type: ignore[call-overload]
    return array.tolist()


def as_json(figure: Figure) -> str:
    return json.dumps(figure, default=_listed, allow_nan=False, separators=(",", ":"))


def show(key: str, figure: Figure, label: str) -> None:
    """Draw a figure in place of the one last drawn under `key`. `label` describes it to a screen reader."""
    components.mount(
        "chart",
        key,
        {"name": key, "figure": as_json(figure), "height": figure["layout"]["height"], "label": label},
    )


def figure(
    traces: list[Trace], x: dict[str, Any], y: dict[str, Any], height: int = 340, **layout: Any
) -> Figure:
    legend = {
        "orientation": "h",
        "x": 0,
        "y": 1.02,
        "yanchor": "bottom",
        "itemclick": False,
        "itemdoubleclick": False,
    }
    basics = {
        "xaxis": x,
        "yaxis": y,
        "height": height,
        "margin": MARGINS,
        "legend": legend,
        "showlegend": True,
    }
    return {"data": traces, "layout": basics | layout}


def axis(title: str, **details: Any) -> dict[str, Any]:
    return {"title": {"text": title, "standoff": 6}, **details}


def percent_axis(title: str, **details: Any) -> dict[str, Any]:
    return axis(title, ticksuffix="%", automargin=True, **details)


def win_axis(**details: Any) -> dict[str, Any]:
    return percent_axis("A wins", range=[-3, 103], dtick=25, **details)


def line(x: Any, y: Any, name: str, colour: str, dash: str = "solid", **details: Any) -> Trace:
    stroke = {"color": colour, "dash": dash, "width": 2}
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "name": name, "line": stroke, **details}


def bars(x: Any, y: Any, name: str, colour: str, **details: Any) -> Trace:
    return {"type": "bar", "x": x, "y": y, "name": name, "marker": {"color": colour}, **details}


def points(
    table: pd.DataFrame, x: str, y: str, name: str, colour: str, unit: str = "%", **details: Any
) -> Trace:
    """A table's estimates, with their intervals as error bars."""
    value, low, high = (table[column].to_numpy(float) for column in (y, LOW, HIGH))
    error = {"array": high - value, "arrayminus": value - low, "color": colour, "thickness": 1, "width": 0}
    return {
        "type": "scatter",
        "mode": "markers",
        "x": table[x],
        "y": value.round(3),
        "name": name,
        "marker": {"color": colour, "size": 6},
        "error_y": error,
        "customdata": np.column_stack([low, high]).round(2),
        "hovertemplate": f"{x} %{{x}}: %{{y:.1f}}{unit}<br>"
        f"%{{customdata[0]:.1f}} to %{{customdata[1]:.1f}}<extra>{name}</extra>",
        **details,
    }
