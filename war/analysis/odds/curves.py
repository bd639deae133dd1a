"""A's chance across the range of something that is known, and where a question's own case stands in it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from war.analysis import stats
from war.analysis.findings import Findings
from war.analysis.lengths import Floats
from war.analysis.odds.cases import Across, Cases
from war.analysis.odds.question import Question
from war.analysis.stats import Share
from war.runs.summary import Summary
from war.runs.sweeps import SweepResult
from war.runs.tally import Integers

HEAD_START = 3 / 4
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

    question: Question
    across: Across
    values: Floats
    a_wins: Integers
    games: Integers
    slow: tuple[float, ...] = ()  # The values that got fewer games than the rest, for taking so long.
    own: Point | None = None  # The question's case, once something is known.
    three_in_four: Threshold | None = None  # Found without the own case, so that it stays put as that moves.

    @classmethod
    def of(cls, question: Question, across: Across, rows: Iterable[tuple[float, int, int]]) -> Self:
        """From rows of a value, A's wins and the games."""
        values, a_wins, games = np.array(sorted(row for row in rows if row[2]), np.float64).reshape(-1, 3).T
        return cls(question, across, values, a_wins.astype(np.int64), games.astype(np.int64))

    def __len__(self) -> int:
        return len(self.values)

    @property
    def numbers(self) -> list[float]:
        """The values for a table: integers, unless one is not whole."""
        return list((self.values if (self.values % 1).any() else self.values.astype(int)).tolist())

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


def curve_for(
    question: Question, findings: Findings, cases: Cases, results: Sequence[SweepResult[int] | Summary]
) -> Curve:
    """Of all games, as the answer is. The `results` are what the cases' tasks have come to so far."""
    rows: dict[float, tuple[float, int, int]] = {}
    slow = []
    for place, result in enumerate(results):
        if isinstance(result, Summary):
            rows |= {
                value: (value, won, games) for value, games, won, _ in zip(*result.by("weight"), strict=True)
            }
        else:
            for value, sample in zip(cases.values[place], result.samples, strict=True):
                rows[value] = (value, sample.digest, sample.games) if sample else (value, 0, 0)
                slow += [value] if sample and sample.slow else []
    needed = Curve.of(question, cases.across, rows.values()).reaching(HEAD_START)
    own = None if question.value is None else Point(question.value, findings.outcomes["a"])
    if own and not question.hands:  # A whole hand is one of many with its aces, so it stands beside them.
        rows[own.value] = own.value, own.chance.count, own.chance.total
        slow = [value for value in slow if value != own.value]
    curve = Curve.of(question, cases.across, rows.values())
    return replace(curve, slow=tuple(slow), own=own, three_in_four=needed)


def among_won(question: Question, across: Across, summary: Summary) -> Curve:
    """A run's games by A's `aces` or `weight`, of those that someone won."""
    games = summary.by(across)
    return Curve.of(question, across, zip(games.values, games.a_wins, games.decided, strict=True))
