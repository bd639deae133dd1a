"""Games across the whole range of what is known. Only counts are kept: a few kilobytes at most."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from war.analysis.odds.question import Question, WeightRun
from war.game.fast import batch, counting, kernel
from war.game.fast.dealing import Dealing, Scored, Seen, possible_aces, possible_cards
from war.game.fast.kernel import Integers, Records
from war.runs.run import Run

Across = Literal["aces", "cards", "first card", "cards seen", "weight"]

GAMES_PER_STEP = 20_000
"""For each earlier moment, when cards are seen one by one."""
GAMES_PER_SWEEP = 2_000_000
WEIGHTS = 170
LAPS = (0, 10, 100, *range(500, GAMES_PER_SWEEP + 1, 500))
"""Cases take turns to play up to each of these numbers of games, so that a partial result covers them all."""


@dataclass(frozen=True, eq=False)
class Counts:
    """For each case of a sweep: the games played, those that someone won, and those that A won."""

    played: Integers
    decided: Integers
    a_wins: Integers

    @classmethod
    def of(cls, rows: Records, case_of_row: Integers, cases: int) -> Self:
        chosen = slice(None), rows["outcome"] < kernel.DRAW, rows["outcome"] == kernel.A
        return cls(*(np.bincount(case_of_row[games], minlength=cases) for games in chosen))

    def __add__(self, other: Self) -> Self:
        return type(self)(
            self.played + other.played, self.decided + other.decided, self.a_wins + other.a_wins
        )

    @property
    def games(self) -> int:
        return int(self.played.sum())

    @property
    def nbytes(self) -> int:
        return 3 * self.played.nbytes + 5_000  # The task that it is cached under counts too.


@dataclass(frozen=True)
class Sweep:
    """For each of `values`, the first of the very games that asking about that value would play."""

    run: Run
    across: Across
    values: tuple[int, ...]
    games: int

    @classmethod
    def of(cls, run: Run, dealing: Dealing, across: Across, values: range | list[int], each: int) -> Self:
        return cls(replace(run, games=0, known=dealing), across, tuple(values), each * len(values))

    def dealing_at(self, value: int) -> Dealing:
        dealing = self.run.dealing
        match self.across:
            case "aces":
                return Scored(dealing.pack, dealing.sizes, "aces", (value,))
            case "cards":
                return replace(dealing, sizes=(value, len(dealing.pack.cards) - value))
            case "first card":
                return Seen(dealing.pack, dealing.sizes, (value,))
            case _:  # Each moment of the cards seen is a sweep of its own, so that a new card reuses them.
                return dealing

    def play(self, first: int, count: int) -> Counts:
        played, cases, done, work = [], [], 0, 0
        while done < count and work < batch.CARD_BUDGET:
            case, game, in_a_row = self._place(first + done)
            dealing, seed = self.dealing_at(self.values[case]), self.run.seed
            deals = dealing.deals(seed, game, min(in_a_row, count - done))
            rows = batch.play(self.run.played_rules, dealing.pack, deals, dealing.sizes, seed, game)
            played.append(rows)
            cases.append(np.full(len(rows), case))
            done, work = done + len(rows), work + int(rows["cards_laid"].sum())
            if len(rows) < len(deals):
                break
        return Counts.of(np.concatenate(played), np.concatenate(cases), len(self.values))

    def _place(self, number: int) -> tuple[int, int, int]:
        """The case and the game that the sweep's game `number` is, and how many are left in that turn."""
        lap = bisect_right(LAPS, (number - 1) // len(self.values))
        done, length = LAPS[lap - 1], LAPS[lap] - LAPS[lap - 1]
        case, place = divmod(number - 1 - done * len(self.values), length)
        return case, done + place + 1, length - place


@dataclass(frozen=True)
class WeightSweep:
    """Games that take every possible deck weight in turn, or evenly spaced ones if there are many."""

    run: WeightRun
    values: tuple[float, ...]
    games: int
    across: Across = "weight"

    @classmethod
    def of(cls, run: Run, most_games: int) -> Self:
        pack, sizes = run.dealing.pack, run.dealing.sizes
        sums = counting.hands_by_score(pack, "sum", sizes[0])[0]
        sums = sums[np.unique(np.linspace(0, len(sums) - 1, WEIGHTS).round().astype(int))]
        dealt = WeightRun(run.rules, run.seed, 0, Scored(pack, sizes, "sum", tuple(sums.tolist())))
        return cls(dealt, tuple((sums - sum(pack.cards) / 2).tolist()), min(3 * run.games, most_games))

    @property
    def working_bytes(self) -> int:
        return self.run.working_bytes

    def play(self, first: int, count: int) -> Counts:
        rows, cases = self.run.rows(first, count), len(self.values)
        return Counts.of(rows, (first - 1 + np.arange(len(rows))) % cases, cases)


def sweeps_for(question: Question, most_games: int) -> list[Sweep | WeightSweep]:
    """The games behind a question's chart. Apart from cards seen, they do not depend on the own case."""
    run, pack, sizes = question.run, question.dealing.pack, question.dealing.sizes

    def shared_out(dealing: Dealing, across: Across, values: range | list[int]) -> list[Sweep | WeightSweep]:
        share = max(min(2 * run.games, GAMES_PER_SWEEP, most_games) // len(values), 100)
        each = LAPS[max(bisect_right(LAPS, min(share, run.games)) - 1, 1)]
        return [Sweep.of(run, dealing, across, values, each)]

    match question.mode:
        case "weight":
            return [WeightSweep.of(run, most_games)]
        case "seen" if question.seen:
            each = min(run.games, GAMES_PER_STEP)
            moments = (Seen(pack, sizes, question.seen[:n]) for n in range(len(question.seen)))
            return [Sweep.of(run, seen, "cards seen", [len(seen.cards)], each) for seen in moments]
        case "seen":
            return shared_out(Dealing(pack, sizes), "first card", sorted(set(pack.cards)))
        case "cards":
            counts = possible_cards(pack, question.aces)
            return shared_out(replace(question.dealing, sizes=(1, len(pack.cards) - 1)), "cards", counts)
        case _:
            return shared_out(Dealing(pack, sizes), "aces", possible_aces(pack, sizes[0]))
