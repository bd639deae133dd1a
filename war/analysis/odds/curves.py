"""A's chance across the range of something that is known."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from war.analysis import stats
from war.analysis.odds.logistic import Floats
from war.analysis.odds.sweeps import Across, Counts, Sweep, WeightSweep
from war.analysis.stats import Share
from war.runs.tally import Integers

SMOOTH = 0.03
"""Points with margins wider than this zigzag when they are joined, as if the chance rose and fell."""


class Point(NamedTuple):
    value: float
    chance: Share


class Threshold(NamedTuple):
    """The value from which on a chance is reached, and its interval. `most` is None if it is open-ended."""

    value: float
    least: float
    most: float | None


@dataclass(frozen=True, eq=False)
class Curve:
    """At each of `values`, lowest first, A won `a_wins` of `games`. Every value has a game."""

    across: Across
    values: Floats
    a_wins: Integers
    games: Integers

    @classmethod
    def of(
        cls, sweeps: Sequence[Sweep | WeightSweep], results: Sequence[Counts | None], decided: bool = False
    ) -> Self:
        """From what has been played so far. The games are all games, or only the `decided` ones."""
        rows = [
            row
            for sweep, counts in zip(sweeps, results, strict=True)
            if counts
            for row in zip(
                sweep.values, counts.a_wins, counts.decided if decided else counts.played, strict=True
            )
        ]
        return cls._from_rows(sweeps[0].across, rows)

    @classmethod
    def _from_rows(cls, across: Across, rows: Sequence[tuple[float, int, int]]) -> Self:
        values, a_wins, games = np.array(sorted(row for row in rows if row[2]), np.float64).reshape(-1, 3).T
        return cls(across, values, a_wins.astype(np.int64), games.astype(np.int64))

    def through(self, point: Point) -> Self:
        """The same curve with this point in place of its own at that value."""
        rows = [
            row for row in zip(self.values, self.a_wins, self.games, strict=True) if row[0] != point.value
        ]
        return self._from_rows(self.across, [*rows, (point.value, point.chance.count, point.chance.total)])

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def chances(self) -> Floats:
        return self.a_wins / self.games

    @cached_property
    def intervals(self) -> tuple[Floats, Floats]:
        """The low and the high end of each chance."""
        return stats.share_intervals(self.a_wins, self.games)

    @property
    def is_rough(self) -> bool:
        """Whether a typical point has so few games that its margin, at an even chance, is over `SMOOTH`."""
        return bool(len(self) and np.median(self.games) < 1 / SMOOTH**2)

    def point(self, place: int) -> Point:
        chance = stats.share(int(self.a_wins[place]), int(self.games[place]))
        assert chance, "Every value has a game."
        return Point(float(self.values[place]), chance)

    def reaching(self, chance: float) -> Threshold | None:
        """Where the curve rises through `chance`, or None if it does not.

        That is where the games below fall furthest short of it in all, so no one noisy point decides.
        The interval runs from where the points' high ends stay above it to where their low ends do.
        """
        most, least = (self._stays_from(ends >= chance) for ends in self.intervals)
        place = int(np.append(0, (self.a_wins - chance * self.games).cumsum()).argmin())
        if least is None or place == len(self):
            return None
        return Threshold(float(np.clip(self.values[place], least, most)), least, most)

    def _stays_from(self, reached: NDArray[np.bool_]) -> float | None:
        start = np.flatnonzero(~reached).max(initial=-1) + 1
        return float(self.values[start]) if start < len(self) else None
