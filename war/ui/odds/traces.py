"""How Odds draws a row of chances with their intervals."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from war.analysis.odds.curves import Shares
from war.analysis.stats import Estimate, as_arrays
from war.ui import charts
from war.ui.charts import A_COLOUR, INK, Trace

HEIGHT = 250
SMOOTH = 0.03
"""Points with margins wider than this zigzag when they are joined, as if the chance rose and fell."""
ABOUT_DOTS = (
    "Each dot rests on few games, so it jumps about by luck. Its line shows where the true chance may be."
)


def percents(estimates: Iterable[Estimate]) -> Any:
    """The figures, their low ends and their high ends."""
    return (100 * as_arrays(estimates)).round(3)


def error_bars(estimates: Iterable[Estimate]) -> dict[str, Any]:
    """Bars that are all too short to read are left to the tooltip and the table."""
    value, low, high = percents(estimates)
    above, below = (high - value).round(3), (value - low).round(3)
    stroke = {"color": INK, "thickness": 1.2, "width": 0}
    return {"array": above, "arrayminus": below, "visible": bool(max([0, *above, *below]) >= 1), **stroke}


def tooltips(shares: Shares, names: Sequence[str], cases: str = "games") -> dict[str, Any]:
    _, low, high = percents(shares.values()).round(2).tolist()
    return {
        "customdata": list(zip(names, low, high, (share.total for share in shares.values()), strict=True)),
        "hovertemplate": f"%{{customdata[0]}}<br>%{{y:.1f}}% of %{{customdata[3]:,}} {cases}<br>"
        "%{customdata[1]:.1f}% to %{customdata[2]:.1f}%<extra></extra>",
    }


def is_rough(shares: Shares) -> bool:
    """Whether a typical point has so few games that its margin, at an even chance, is over `SMOOTH`."""
    return bool(shares and np.median([share.total for share in shares.values()]) < 1 / SMOOTH**2)


def chance_line(shares: Shares, about: dict[str, Any], colour: str = A_COLOUR) -> list[Trace]:
    """A line in its band, or dots with their intervals if a line would only trace the noise."""
    x, (y, low, high) = [*shares], percents(shares.values())
    marker = {"color": colour, "size": 6 if len(x) < 30 else 4 if len(x) < 100 else 3}
    trace = charts.line(x, y, "", colour, marker=marker, **about)
    if is_rough(shares):
        faint = error_bars(shares.values()) | {"color": f"{colour}59", "thickness": 1.5}
        return [trace | {"mode": "markers", "error_y": faint}]
    return [charts.band(x, low, high, colour), trace | {"mode": "lines+markers" if len(x) < 30 else "lines"}]
