"""A run of two players in which it is also noted who was ahead, turn by turn."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from war.game.errors import InputError
from war.game.fast import batch, kernel
from war.game.fast.kernel import Integers, Records
from war.game.fast.leads import Notes
from war.runs.run import Run
from war.runs.summary import Summary
from war.runs.tally import Tally

EXAMPLE_GAMES = 36


class Comeback(NamedTuple):
    """A game, and the fewest cards that its winner began a turn with. The lesser is the greater feat."""

    cards: int
    game: int


@dataclass(frozen=True, eq=False)
class Leads:
    """The `summary` is of all the games, and the rest of those that someone won. See `leads.Notes`."""

    summary: Summary
    lows: Integers
    leaders: Integers
    changes: Tally
    greatest: Comeback | None
    examples: tuple[int, ...]  # The first few games' numbers.

    def __add__(self, other: Self) -> Self:
        return type(self)(
            self.summary + other.summary,
            self.lows + other.lows,
            self.leaders + other.leaders,
            self.changes + other.changes,
            min(filter(None, [self.greatest, other.greatest]), default=None),
            (self.examples + other.examples)[:EXAMPLE_GAMES],
        )

    @property
    def games(self) -> int:
        return self.summary.games

    @property
    def nbytes(self) -> int:
        return 2_000 + sum(part.nbytes for part in (self.summary, self.lows, self.leaders, self.changes))


@dataclass(frozen=True)
class ComebackRun:
    """Games 1 to `games` of `run`, whose own `games` is not used."""

    run: Run
    games: int

    @classmethod
    def of(cls, run: Run) -> Self:
        if run.players > 2:
            raise InputError(f"Comebacks are counted for two players, not {run.players}.")
        return cls(replace(run, games=0), run.games)

    def play(self, first: int, count: int) -> Leads:
        rows, notes = self._follow(first, count)
        won = np.flatnonzero(rows["outcome"] < kernel.DRAW)
        lowest = int(notes.winner_lows[: len(rows)].argmin())
        return Leads(
            self.run.summary(rows, first),
            notes.lows,
            notes.leaders,
            Tally.of(notes.changes[won]),
            Comeback(int(notes.winner_lows[lowest]), first + lowest) if len(won) else None,
            tuple((first + won[:EXAMPLE_GAMES]).tolist()),
        )

    def holdings(self, game: int) -> tuple[Integers, kernel.GameRow]:
        """Each seat's cards after 0, 1, 2... turns of a game that someone won, and the game's row."""
        (row,), notes = self._follow(game, 1)
        held = notes.trail[:, : row["turns"] + 1].astype(np.int64)
        if row["cut_short"]:
            held[:, -1] = 0
            held[row["outcome"], -1] = sum(self.run.dealing.sizes)
        return held, row

    def _follow(self, first: int, count: int) -> tuple[Records, Notes]:
        run, dealing = self.run, self.run.dealing
        deals = dealing.deals(run.seed, first, count)
        return batch.follow(run.played_rules, dealing.pack, deals, dealing.sizes, run.seed, first)
