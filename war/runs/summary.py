"""What is kept of many games. Summaries add exactly, so any split into blocks gives the same one."""

from dataclasses import dataclass, fields
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from war.game.fast import kernel
from war.game.fast.kernel import Records
from war.game.rules import OUTCOMES, outcomes_for
from war.runs import counters
from war.runs.counters import OUTCOME_BITS
from war.runs.tally import Integers, Tally, copied

_NOTHING = Tally.of(np.arange(0))


class Record(NamedTuple):
    """A record holder. The lowest `score` holds the record, and then the lowest game number."""

    score: int
    game: int


class Breakdown(NamedTuple):
    """Games by the value of a measure: how many there are, how many A won, and how many anyone won."""

    values: NDArray[np.float64]
    games: Integers
    a_wins: Integers
    decided: Integers


@dataclass(frozen=True)
class Summary:
    players: int
    all_deals: int | None  # How many there are, if the games are every deal in order and not a sample.
    games: int
    # Of the games that ended:
    turns: Tally
    first_of_length: Tally  # For each length in turns, the first game that took so long.
    cards_laid: Tally
    first_out: Tally  # Cards laid until someone was out. Empty with two players.
    wars: Tally
    wars_by_depth: tuple[int, ...]  # Single, double, triple and deeper.
    cut_short: int  # Games that ended in a war, for want of cards.
    # Of all games:
    work: int  # Cards laid, as a measure of what the games cost to play.
    # These three count each value together with the outcome.
    scaled_weight: Tally  # Deck weight times the number of players, which is whole.
    advantage: Tally
    aces: Tally
    deepest_war: Tally
    records: dict[str, Record]

    @classmethod
    def of(cls, rows: Records, first: int, players: int, all_deals: int | None = None) -> Self:
        """Count the kernel's rows for games `first` onwards."""
        counted, sums = _count(rows, first)
        tallies = [Tally(copied(values), copied(counts)) for values, counts, _ in counted]
        lengths = tallies[counters.TURNS]
        return cls(
            players=players,
            all_deals=all_deals,
            games=len(rows),
            turns=lengths,
            first_of_length=Tally(lengths.values, copied(counted[counters.TURNS].firsts)),
            cards_laid=tallies[counters.CARDS_LAID],
            first_out=tallies[counters.FIRST_OUT] if players > 2 else _NOTHING,
            wars=tallies[counters.WARS],
            wars_by_depth=tuple(sums[counters.BY_DEPTH :]),
            cut_short=sums[counters.CUT_SHORT],
            work=sums[counters.WORK],
            scaled_weight=tallies[counters.WEIGHT],
            advantage=tallies[counters.ADVANTAGE],
            aces=tallies[counters.ACES],
            deepest_war=tallies[counters.DEEPEST_WAR],
            records=_records(counted),
        )

    def __add__(self, other: Self) -> Self:
        special: dict[str, Any] = {
            "players": self.players,
            "all_deals": self.all_deals,
            "first_of_length": self.first_of_length.merged(other.first_of_length, least=True),
            "wars_by_depth": tuple(map(sum, zip(self.wars_by_depth, other.wars_by_depth, strict=True))),
            "records": self.records | {n: min(r, self.records.get(n, r)) for n, r in other.records.items()},
        }
        names = [field.name for field in fields(self) if field.name not in special]
        return type(self)(**{name: getattr(self, name) + getattr(other, name) for name in names} | special)

    @property
    def nbytes(self) -> int:
        return 2_000 + sum(getattr(part, "nbytes", 0) for part in vars(self).values())

    @property
    def outcomes(self) -> dict[str, int]:
        counts = np.bincount(self.aces.values % 2**OUTCOME_BITS, self.aces.counts, len(OUTCOMES))
        return {name: int(counts[OUTCOMES.index(name)]) for name in outcomes_for(self.players)}

    @property
    def wins(self) -> tuple[int, ...]:
        """Games won, by seat."""
        return tuple(self.outcomes.values())[: self.players]

    @property
    def every_deal(self) -> bool:
        """Whether the games are deals in dictionary order. Short of all of them, they are no fair sample."""
        return self.all_deals is not None

    @property
    def exact(self) -> bool:
        return self.games == self.all_deals

    @property
    def ended(self) -> int:
        return self.turns.total

    def by(self, measure: str) -> Breakdown:
        """Games by `weight`, `advantage` or `aces`."""
        tally: Tally = self.scaled_weight if measure == "weight" else getattr(self, measure)
        codes, outcome = np.divmod(tally.values, 2**OUTCOME_BITS)
        values, place = np.unique(codes, return_inverse=True)
        games, a_wins, decided = (
            np.bincount(place, tally.counts * chosen).astype(np.int64)
            for chosen in (True, outcome == kernel.A, outcome < kernel.DRAW)
        )
        return Breakdown(values / (self.players if measure == "weight" else 1), games, a_wins, decided)

    def notable_games(self) -> dict[str, int]:
        """The typical, shortest, longest, deepest, upset and endless game's numbers, where there is one."""
        found = {name: record.game for name, record in self.records.items()}
        if "upset" in found and self.records["upset"].score >= 0:
            del found["upset"]
        if self.ended:
            lengths, firsts = self.first_of_length.values, self.first_of_length.counts
            typical = firsts[np.searchsorted(lengths, self.turns.percentile(50))]
            found |= {"typical": int(typical), "shortest": int(firsts[0]), "longest": int(firsts[-1])}
        return found


class _Counted(NamedTuple):
    """A measure's distinct values, how many games had each, and the first game that did."""

    values: Integers
    counts: Integers
    firsts: Integers


def _count(rows: Records, first: int) -> tuple[list[_Counted], list[int]]:
    values = np.empty((counters.MEASURES, len(rows)), np.int32)
    scratch, ends = np.empty(2 * counters.WINDOW, np.int64), np.empty(counters.MEASURES, np.int64)
    found = np.empty((3, values.size), np.int64)
    sums = np.array([0] * (counters.BY_DEPTH + kernel.DEPTHS), np.int64)
    counters.count(np.ascontiguousarray(rows), first, values, scratch, found, ends, sums)
    return [_Counted(*found[:, start:stop]) for start, stop in pairwise([0, *ends.tolist()])], sums.tolist()


def _records(counted: list[_Counted]) -> dict[str, Record]:
    depths, weights, outcomes = (
        counted[measure] for measure in (counters.DEEPEST_WAR, counters.WINNER_WEIGHT, counters.OUTCOME)
    )
    records = {}
    if depths.values.any():
        records["deepest"] = Record(-int(depths.values[-1]), int(depths.firsts[-1]))
    if len(weights.values):
        records["upset"] = Record(int(weights.values[0]), int(weights.firsts[0]))
    for game in outcomes.firsts[outcomes.values == kernel.ENDLESS].tolist():
        records["endless"] = Record(0, game)
    return records
