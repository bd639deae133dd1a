"""Single games and samples' averages, marked on the length chart."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from war.analysis import words
from war.ui import charts
from war.ui.charts import GREEN, GREY, INK, Chart, Trace

OURS = charts.SEAT_COLOURS["c"]
COLUMNS = 36
"""Dots that fall in one of so many columns are stacked."""
ROWS = 9
"""The chart is so many dots high. A taller stack is squeezed."""


def _marks(x: Any, y: Any, name: str, hover: str, **marker: Any) -> Trace:
    return {
        "type": "scatter",
        "mode": "markers",
        "x": np.round(x, 3),
        "y": y,
        "yaxis": "y2",
        "name": name,
        "marker": marker,
        "cliponaxis": False,
        "showlegend": True,
        "hovertemplate": f"{hover}<extra></extra>",
    }


def _stacked(lengths: Sequence[float], reach: float) -> Any:
    """Each dot's height, from 0 to 1."""
    seen: Counter[int] = Counter()
    rows = []
    for column in (int(COLUMNS * min(length / reach, 1)) for length in lengths):
        rows.append(seen[column] + 0.6)
        seen[column] += 1
    return (np.array(rows) / max(ROWS, 1.2 * max(seen.values(), default=0))).round(3)


def games(
    simulated: Mapping[int, float], links: Sequence[str], own: Sequence[float], unit: str, reach: float
) -> list[Trace]:
    """A dot for each simulated game, by its number, and for each real one. Those past `reach` stand there."""
    lengths, split = [*simulated.values(), *own], len(simulated)
    x, y = np.minimum(lengths, reach), _stacked(lengths, reach)
    size, hover = 10 if len(lengths) <= 100 else 5, f"%{{customdata:,.4~r}} {unit}"
    played = _marks(x[:split], y[:split], "A game (tap to watch)", f"Game %{{text}}: {hover}", color=GREEN)
    real = _marks(x[split:], y[split:], "Your games", hover, color=OURS, symbol="diamond")
    played |= {"customdata": lengths[:split], "text": list(simulated), "meta": {"links": links}}
    real |= {"customdata": lengths[split:]}
    for trace in (played, real):
        trace["marker"] |= {"size": size, "opacity": 1}
    return [trace for trace in (played, real) if len(trace["x"])]


def averages(means: Sequence[float], unit: str) -> list[Trace]:
    """Along the top: the averages of the earlier samples, and last this one's."""
    *earlier, latest = means
    hover, look = f"Average: %{{x:,.4~r}} {unit}", {"symbol": "triangle-up", "size": 11}
    before = _marks(earlier, [0.92] * len(earlier), "Earlier averages", hover, color=GREY, **look)
    now = _marks([latest], [0.92], f"Average: {words.length(latest, unit)}", hover, color=INK, **look)
    return [before, now] if earlier else [now]


def drawn_on(chart: Chart, marks: list[Trace]) -> Chart:
    """The marks have an unseen axis of their own, so they suit every view."""
    unseen = {"overlaying": "y", "range": [0, 1], "visible": False, "fixedrange": True}
    marked = {"data": [*chart["data"], *marks], "layout": chart["layout"] | {"yaxis2": unseen}}
    return marked if marks else chart
