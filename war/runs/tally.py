"""Histograms of whole numbers that add exactly, in any order."""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from war.runs import counters

Integers = NDArray[np.int64]


def copied(numbers: Integers) -> Integers:
    """A copy that owns no more memory than it needs. Unlike NumPy's own, it keeps hold of the GIL."""
    copy = np.empty(len(numbers), np.int64)
    copy.data[:] = numbers.data
    return copy


@dataclass(frozen=True, eq=False)
class Tally:
    """The distinct values seen, lowest first, and how often each was seen."""

    values: Integers
    counts: Integers

    @classmethod
    def of(cls, numbers: NDArray[Any]) -> Self:
        values, counts = np.unique(numbers, return_counts=True)
        return cls(values.astype(np.int64), counts.astype(np.int64))

    def __add__(self, other: Self) -> Self:
        return self.merged(other, least=False)

    def merged(self, other: Self, least: bool) -> Self:
        """A value that is in both gets the sum of its counts, or else the `least` of them."""
        if not len(self.values) or not len(other.values):
            return self if len(self.values) else other
        found = np.empty((2, len(self.values) + len(other.values)), np.int64)
        size = counters.merge(self.values, self.counts, other.values, other.counts, least, found)
        return type(self)(copied(found[0, :size]), copied(found[1, :size]))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Tally)
            and np.array_equal(self.values, other.values)
            and np.array_equal(self.counts, other.counts)
        )

    @property
    def nbytes(self) -> int:
        return self.values.nbytes + self.counts.nbytes + 400

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    @property
    def mean(self) -> float:
        return int(self.values @ self.counts) / self.total

    def moment(self, power: int) -> float:
        """The mean of a power of the distance from the mean."""
        return float(((self.values - self.mean) ** power * self.counts).sum()) / self.total

    @property
    def sd(self) -> float | None:
        n = self.total
        return math.sqrt(self.moment(2) * n / (n - 1)) if n > 1 else None

    def nth(self, place: int) -> int:
        """The value in this place when all are lined up from the lowest, counting from 1."""
        return int(self.values[np.searchsorted(self.counts.cumsum(), min(max(place, 1), self.total))])

    def percentile(self, percent: int) -> int:
        """The smallest value that at least this share of the counts stay within."""
        return self.nth(-(-percent * self.total // 100))

    def within(self, limits: Any) -> Any:
        """How many are at most each limit."""
        return np.concatenate([[0], self.counts.cumsum()])[np.searchsorted(self.values, limits, side="right")]
