"""A's chance across the range of something that is known, and where a question's own case stands in it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from war.analysis import stats
from war.analysis.lengths import Floats
from war.analysis.odds.cases import Across, Cases
from war.analysis.odds.question import Question
from war.analysis.stats import Share
from war.runs.summary import Summary
from war.runs.sweeps import SweepResult

Shares = Mapping[float, Share]
"""A chance at each of some values, lowest first."""


@dataclass(frozen=True)
class Curve:
    question: Question
    across: Across
    shares: Shares
    slow: Sequence[float] = ()  # The values that got fewer games than the rest, for taking so long.
    own: Share | None = None  # The chance at the question's own value, once something is known.

    @cached_property
    def values(self) -> Floats:
        return np.array([*self.shares], np.float64)


def curve_for(
    question: Question, own: Share, cases: Cases, results: Sequence[SweepResult[int] | Summary]
) -> Curve:
    """Of all games, as the answer is. The `results` are what the cases' tasks have come to so far."""
    counts, slow = list[tuple[float, int, int]](), []
    for place, result in enumerate(results):
        if isinstance(result, Summary):
            games = result.by("weight")
            counts += zip(games.values.tolist(), games.a_wins.tolist(), games.games.tolist(), strict=True)
        else:
            samples = list(zip(cases.values[place], result.samples, strict=True))
            counts += [(value, sample.digest, sample.games) for value, sample in samples if sample]
            slow += [value for value, sample in samples if sample and sample.slow]
    shares, value = shares_of(counts), question.value
    # A whole hand is one of many with its aces, so it stands apart.
    if value is not None and not question.hands:
        shares = dict(sorted({**shares, value: own}.items()))
        slow = [other for other in slow if other != value]
    return Curve(question, cases.across, shares, slow, None if value is None else own)


def among_won(question: Question, across: Across, summary: Summary) -> Curve:
    """A run's games by A's `aces` or `weight`, of those that someone won."""
    values, _, a_wins, decided = (column.tolist() for column in summary.by(across))
    return Curve(question, across, shares_of(zip(values, a_wins, decided, strict=True)))


def shares_of(counts: Iterable[tuple[float, int, int]]) -> Shares:
    """From rows of a value, A's wins and the games. A value with no games is left out."""
    rows = [row for row in counts if row[2]]
    ends = stats.share_intervals([wins for _, wins, _ in rows], [games for *_, games in rows])
    return {
        value: Share(wins / games, float(low), float(high), count=wins, total=games)
        for (value, wins, games), low, high in zip(rows, *ends, strict=True)
    }
