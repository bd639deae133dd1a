"""The same game numbers under several variants. Those with one pack meet the same deals, in pairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from war.game.fast import kernel
from war.game.fast.kernel import Records
from war.game.rules import Rules
from war.runs.run import Run
from war.runs.summary import Summary


class Sums(NamedTuple):
    """Sums over the deals that ended under both variants: of each one's lengths, and of their products."""

    deals: int
    first: int
    other: int
    products: int

    @classmethod
    def of(cls, first: NDArray[Any], other: NDArray[Any]) -> Self:
        x, y = first.astype(np.int64), other.astype(np.int64)
        return cls(len(x), int(x.sum()), int(y.sum()), int(x @ y))

    def plus(self, other: Self) -> Self:
        return type(self)(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))


@dataclass(frozen=True)
class Pairs:
    """What a later variant's games have in common with the first's."""

    turns: Sums
    cards_laid: Sums
    both_won: int  # Deals that had a winner under both.
    winner_changed: int

    @classmethod
    def of(cls, first: Records, other: Records) -> Self:
        worse = np.maximum(first["outcome"], other["outcome"])
        ended, won = worse <= kernel.DRAW, worse < kernel.DRAW
        turns, laid = (Sums.of(first[name][ended], other[name][ended]) for name in ("turns", "cards_laid"))
        return cls(turns, laid, int(won.sum()), int((won & (first["outcome"] != other["outcome"])).sum()))

    def __add__(self, other: Self) -> Self:
        return type(self)(
            self.turns.plus(other.turns),
            self.cards_laid.plus(other.cards_laid),
            self.both_won + other.both_won,
            self.winner_changed + other.winner_changed,
        )


@dataclass(frozen=True)
class Paired:
    summaries: tuple[Summary, ...]
    pairs: tuple[Pairs, ...]  # For each variant after the first.

    def __add__(self, other: Self) -> Self:
        return type(self)(
            tuple(map(Summary.__add__, self.summaries, other.summaries)),
            tuple(map(Pairs.__add__, self.pairs, other.pairs)),
        )

    @property
    def games(self) -> int:
        return self.summaries[0].games

    @property
    def nbytes(self) -> int:
        return sum(summary.nbytes for summary in self.summaries)


@dataclass(frozen=True)
class PairedRuns:
    """Games 1 to `games` of each of `runs`, whose own `games` is not used."""

    runs: tuple[Run, ...]
    games: int

    @classmethod
    def of(cls, variants: Sequence[Rules], seed: int, games: int) -> Self:
        return cls(tuple(Run(rules, seed, 0) for rules in variants), games)

    def play(self, first: int, count: int) -> Paired:
        played = []
        for run in self.runs:
            played.append(run.rows(first, count))
            count = len(played[-1])
        base, *others = played = [rows[:count] for rows in played]
        summaries = tuple(run.summary(rows, first) for run, rows in zip(self.runs, played, strict=True))
        return Paired(summaries, tuple(Pairs.of(base, rows) for rows in others))
