"""The games that predictors are fitted and scored on, kept in two bytes each."""

import threading
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from war.analysis.odds.logistic import GAMES_AT_ONCE
from war.analysis.odds.predictors import Predictions, WonGames, predict
from war.game.fast import kernel
from war.runs.run import Run

MOST_GAMES = 200_000
MOST_COUNTS = 2_600_000
"""A fit holds A's count of each card value in each game, so a large pack gets fewer games."""

_fitting = threading.Lock()  # A fit takes some 15 MB for a moment, so fits queue.


@dataclass(frozen=True, eq=False)
class StudyResult:
    """How each of a run's first games went. Their deals are not kept, since the seed gives them again."""

    run: Run
    outcome: NDArray[np.int8]
    advantage: NDArray[np.int8]

    def __add__(self, other: Self) -> Self:
        outcome = np.append(self.outcome, other.outcome)
        return type(self)(self.run, outcome, np.append(self.advantage, other.advantage))

    @property
    def games(self) -> int:
        return len(self.outcome)

    @property
    def nbytes(self) -> int:
        return 2 * self.games + 30_000

    @cached_property
    def predictions(self) -> Predictions | None:
        """Fitted on the odd-numbered games, and scored on the even-numbered ones."""
        with _fitting:
            held, someone_won = self._held(), self.outcome < kernel.DRAW
            odd = np.arange(1, self.games + 1) % 2 == 1
            fitting, testing = (
                WonGames(held[chosen], self.advantage[chosen], self.outcome[chosen] == kernel.A)
                for chosen in (someone_won & odd, someone_won & ~odd)
            )
            return predict(self.run.dealing.pack, fitting, testing)

    def _held(self) -> NDArray[np.uint8]:
        """A's count of each card value, a row for each game."""
        dealing, parts = self.run.dealing, []
        lowest, width = dealing.pack.cards[0], len(set(dealing.pack.cards))
        for start in range(0, self.games, GAMES_AT_ONCE):
            deals = dealing.deals(self.run.seed, start + 1, min(GAMES_AT_ONCE, self.games - start))
            cells = deals[:, : dealing.a_size] - lowest + width * np.arange(len(deals))[:, None]
            parts.append(np.bincount(cells.ravel(), minlength=width * len(deals)).astype(np.uint8))
        return np.concatenate(parts).reshape(-1, width)


@dataclass(frozen=True)
class Study:
    """The first `games` of a two-player run, as a task."""

    run: Run
    games: int

    @classmethod
    def of(cls, run: Run) -> Self:
        most = min(MOST_GAMES, MOST_COUNTS // len(set(run.dealing.pack.cards)))
        return cls(replace(run, games=0), min(run.games, most))

    def play(self, first: int, count: int) -> StudyResult:
        rows = self.run.rows(first, count)
        return StudyResult(self.run, rows["outcome"].astype(np.int8), rows["advantage"].astype(np.int8))

    def conclude(self, result: StudyResult) -> None:
        """Fit while still on a worker's thread, so that no page has to."""
        _ = result.predictions
