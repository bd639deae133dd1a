"""An axis of a chart's stand-in: its range and its ticks, chosen much as plotly.js chooses them."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from war.ui.charts import Trace

Numbers = NDArray[np.float64]

LETTER_WIDTH, NARROWEST = 7, 300  # Pixels.
_KNOWN = (
    "title type range autorange rangemode domain anchor overlaying visible fixedrange automargin "
    "categoryarray tickvals ticktext dtick nticks tickformat ticksuffix tickangle showgrid showline zeroline"
)


def require(drawable: bool) -> None:
    if not drawable:
        raise ValueError("Only Plotly can draw this figure.")


def error_ends(values: Numbers, error: dict[str, Any]) -> list[Numbers]:
    above, below = (np.array(error.get(side, error["array"]), float) for side in ("array", "arrayminus"))
    return [values - below, values + above]


class Scale:
    """The axis of this `name`, such as "x" or "y2". Categories count from 0, and a log range is in powers."""

    def __init__(self, name: str, layout: dict[str, Any], traces: list[Trace]) -> None:
        self.letter, self._gap = name[0], layout.get("bargap", 0.2)
        self.axis = axis = layout.get(f"{self.letter}axis{name[1:]}", {})
        require(axis.keys() <= set(_KNOWN.split()) and axis.get("tickformat", "").strip(",~") in ("", *"dfr"))
        own = [trace for trace in traces if trace.get(f"{self.letter}axis", self.letter) == name]
        given = [value for trace in own for value in trace[self.letter]]
        words = any(isinstance(value, str) and value[:1].isalpha() for value in given)
        kind = axis.get("type", "category" if words else "linear")
        require(kind in ("linear", "category") or (kind == "log" and "range" in axis))
        self._log = kind == "log"
        named = [*axis.get("categoryarray", ()), *given] if kind == "category" else []
        self._categories = list(dict.fromkeys(map(str, named)))
        ends: list[float] = list(axis["range"] if "range" in axis else self._fitted(own))
        self._low, self._high = reversed(ends) if axis.get("autorange") == "reversed" else ends
        require(self._low != self._high)
        self.ends = (
            np.power(10.0, [self._low, self._high]) if self._log else np.array([self._low, self._high])
        )

    def values(self, trace: Trace) -> Numbers:
        given = trace[self.letter]
        return np.array(
            [self._categories.index(str(one)) for one in given] if self._categories else given, float
        )

    def bars(self, trace: Trace) -> Numbers:
        """Where the bars begin, and where they end."""
        values = self.values(trace)
        if self._is_length_of(trace):
            return np.array([np.full_like(values, self.ends[0] if self._log else 0), values])
        spacing = min(np.diff(np.sort(values)), default=1)
        require(spacing > 0)  # Plotly piles up the bars that share a place.
        half = np.divide(trace.get("width", spacing * (1 - self._gap)), 2)
        return np.array([values - half, values + half])

    def place(self, values: Any) -> Numbers:
        """As percentages from the left, or from the top. A value that has no place gets NaN."""
        if isinstance(values, list):
            values = [self._categories.index(one) if isinstance(one, str) else one for one in values]
        numbers = np.array(values, float)
        if self._log:
            numbers = np.log10(np.where(numbers > 0, numbers, np.nan))
        start, end = self.axis.get("domain", (0, 1))
        return self.along(start + (end - start) * (numbers - self._low) / (self._high - self._low))

    def along(self, shares: Numbers) -> Numbers:
        return 100 * (shares if self.letter == "x" else 1 - shares)

    def ticks(self) -> list[tuple[float, str]]:
        """Each place with its label, and no more of them than fit across a phone."""
        values = list(self.axis.get("tickvals", self._categories or self._round_values()))
        numbers = [one if isinstance(one, str) else f"{one + 0:,.10g}" for one in values]
        labels = self.axis.get("ticktext", [number + self.axis.get("ticksuffix", "") for number in numbers])
        places = self.place([*map(str, values)] if self._categories else values)
        first, last = sorted(self.place(self.ends).round(2))
        ticks = [
            tick for tick in zip(places, map(str, labels), strict=True) if first <= round(tick[0], 2) <= last
        ]
        letters = sum(1 + max(map(len, label.split("<br>"))) for _, label in ticks) * (self.letter == "x")
        return ticks[:: 1 + letters * LETTER_WIDTH // NARROWEST]

    def _round_values(self) -> list[float]:
        low, high = sorted((self._low, self._high))
        rough = (high - low) / self.axis.get("nticks", 5)
        power = 10 ** math.floor(math.log10(rough))
        usual = 1 if self._log else next(power * times for times in (1, 2, 5, 10) if power * times >= rough)
        step = self.axis.get("dtick", usual)
        values = [step * count for count in range(math.ceil(low / step), math.floor(high / step) + 1)]
        return [10**value for value in values] if self._log else values

    def _is_length_of(self, trace: Trace) -> bool:
        return trace["type"] == "bar" and (self.letter == "x") == (trace.get("orientation") == "h")

    def _fitted(self, traces: list[Trace]) -> tuple[float, float]:
        """All that is drawn, and a twentieth of the axis to spare unless it is filled from side to side."""
        from_zero = self.axis.get("rangemode") == "tozero" or any(map(self._is_length_of, traces))
        reach = [np.zeros(int(from_zero))]
        for trace in traces:
            reach.append(self.bars(trace).ravel() if trace["type"] == "bar" else self.values(trace))
            if error := trace.get(f"error_{self.letter}"):
                reach += error_ends(self.values(trace), error)
        known = np.concatenate(reach)
        low, high = (end(known[np.isfinite(known)]) for end in (np.min, np.max))
        points = any("markers" in trace.get("mode", "") or self._is_length_of(trace) for trace in traces)
        spare = (high - low) / 19 * (points or self.letter == "y") if high > low else 1
        return low if from_zero and low == 0 else low - spare, high + spare
