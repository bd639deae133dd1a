"""Tables for opening and downloading. Nothing reads a figure back out of them."""

from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from war.analysis.lengths import Histogram
from war.analysis.stats import Estimate
from war.analysis.wins import WinCurve

if TYPE_CHECKING:
    from pandas import DataFrame

Frame: TypeAlias = "DataFrame"
"""For annotations, which must not import pandas: see `frame`."""

WIN = "A wins (%)"
LOW, HIGH = "95% low", "95% high"


def frame(data: Any, columns: list[str] | None = None) -> Frame:
    """A DataFrame. Pandas is slow to import and a first screen needs none of it, so it is imported here."""
    import pandas as pd

    return pd.DataFrame(data, columns=columns)


def estimate_columns(name: str, estimate: Estimate | None, scale: float = 1) -> dict[str, float | None]:
    """An estimate as three cells of a row. With too few games, the interval's two are blank."""
    if not estimate:
        return {name: None, LOW: None, HIGH: None}
    scaled = estimate.times(scale)
    low, high = (scaled.low, scaled.high) if scaled.has_interval else (None, None)
    return {name: scaled.value, LOW: low, HIGH: high}


def _whole_if_so(values: Any) -> Any:
    return values if (values % 1).any() else values.astype(np.int64)


def lengths(histogram: Histogram) -> Frame:
    edges = _whole_if_so(histogram.edges)
    return frame(
        {
            f"More than ({histogram.unit})": edges[:-1],
            f"Up to ({histogram.unit})": edges[1:],
            "Games": histogram.games,
            "Share of games (%)": 100 * histogram.shares,
            "Finished by then (%)": 100 * histogram.finished,
            LOW: 100 * histogram.low,
            HIGH: 100 * histogram.high,
        }
    )


def wins(curve: WinCurve) -> Frame:
    """A's win chance at each value of a measure. It is blank where nobody won a game."""
    low, high = curve.intervals
    return frame(
        {
            curve.name: _whole_if_so(curve.values),
            "Games": curve.games,
            "Games someone won": curve.decided,
            WIN: 100 * curve.chances,
            LOW: 100 * low,
            HIGH: 100 * high,
        }
    )


def wins_and_fit(curve: WinCurve) -> Frame:
    """`wins`, with the fitted line and the normal curve of the same mean and deviation."""
    table = wins(curve)
    if curve.fitted is not None:
        table["Fitted line (%)"] = 100 * curve.fitted
    if curve.normal_games is not None:
        table["Games on the normal curve"] = curve.normal_games
    return table
