"""How long games last, in turns or minutes."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from war.analysis import stats
from war.analysis.stats import Estimate
from war.runs.tally import Integers, Tally

Floats = NDArray[np.float64]


class Histogram(NamedTuple):
    """Games by length. Bin i holds those longer than `edges[i]`, up to `edges[i + 1]`.

    Shares run from 0 to 1 and are of all games, so they fall short of 1 if some games never end.
    """

    unit: str
    edges: Floats
    games: Integers
    shares: Floats
    finished: Floats  # The share that ended by each bin's upper edge, and its interval:
    low: Floats
    high: Floats


@dataclass(frozen=True)
class Lengths:
    """The lengths of the games that ended. Each figure is in `unit`, and is None if no game ended."""

    tally: Tally
    games: int  # Those that did not end included.
    unit: str = "turns"
    step: float = 1  # What one of the tally's steps is worth.
    exact: bool = False

    def _scaled(self, estimate: Estimate | None) -> Estimate | None:
        return estimate.times(self.step) if estimate else None

    def percentile(self, percent: int) -> Estimate | None:
        return self._scaled(stats.percentile(self.tally, percent, self.exact))

    @cached_property
    def median(self) -> Estimate | None:
        return self.percentile(50)

    @cached_property
    def nine_in_ten(self) -> Estimate | None:
        return self.percentile(90)

    @cached_property
    def mean(self) -> Estimate | None:
        return self._scaled(stats.mean(self.tally, self.exact))

    @cached_property
    def deviation(self) -> Estimate | None:
        return self._scaled(stats.deviation(self.tally, self.exact))

    @property
    def shortest(self) -> float | None:
        return int(self.tally.values[0]) * self.step if self.tally.total else None

    @property
    def longest(self) -> float | None:
        return int(self.tally.values[-1]) * self.step if self.tally.total else None

    def histogram(self, edges: Integers | None = None) -> Histogram:
        """Pass the `bin_edges` of several runs to draw them on the same bins."""
        edges = bin_edges([self]) if edges is None else edges
        within = self.tally.within(edges)
        games, finished = np.diff(within), within[1:] / self.games
        low, high = (finished, finished) if self.exact else stats.share_intervals(within[1:], self.games)
        return Histogram(
            self.unit, edges.astype(np.float64) * self.step, games, games / self.games, finished, low, high
        )


def bin_edges(runs: Sequence[Lengths]) -> Integers:
    """At most 100 bins up to the 99th percentile, in the tallies' own steps.

    Widths are even, because under some rules most lengths are, and odd widths would draw a false comb.
    """
    filled = [lengths.tally for lengths in runs if lengths.tally.total]
    if not filled:
        return np.zeros(1, np.int64)
    longest = max(int(tally.values[-1]) for tally in filled)
    wanted = max(max(tally.percentile(99) for tally in filled) / 100, longest / 600)
    width = min(w for power in range(8) for step in (2, 4, 6, 10) if (w := step * 10**power) >= wanted)
    return np.arange(0, longest + width, width)


def cards_within(minutes: float, pace: float) -> int:
    """The most cards that can be laid in so many minutes, at `pace` seconds each.

    Both are taken as the fractions that they stand for. In floating point, 60 // 0.1 is 599.

    >>> cards_within(1, 0.1), cards_within(1 / 3, 1), cards_within(1, 7)
    (600, 20, 8)
    """
    time, each = (Fraction(value).limit_denominator(10**9) for value in (minutes, pace))
    return 60 * time // each
