"""Many variants, of which only a few figures each are kept.

A summary of long games can run to megabytes, too much to hold for 200 variants. So a sweep plays its
variants one after another, and boils each summary down to a digest as soon as it is whole.

A rough pass comes first, so that there is a whole picture to show at once. Then the visitor's own variants
are finished, however slow, then the others, and the slow ones among those last. Speed is judged by cards laid
and never by the clock, so a sweep gives the same figures on any machine.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Generic, NamedTuple, Self, TypeVar

from war.game.fast.batch import CARD_BUDGET
from war.runs.run import Run
from war.runs.summary import Summary

D = TypeVar("D")
SHARPENING = 10
"""Each pass plays this many times the games of the one before, so the rough ones add a ninth to the work."""
STEPS_PER_BLOCK = 16
DIGEST_BYTES = 3_500
ROUGH, OWN, OTHERS, SLOW = range(4)
"""The stages of a sweep."""

# The figures that links give depend on these five.
ROUGHEST = 100
TRIAL_CARDS = 16_000_000
"""A variant's speed is judged on its first games, and on no more than it takes to lay so many."""
SLOW_GAME = 20_000
"""A variant is slow if its games average more cards. Those of the largest pack take under half as many."""
TOO_MUCH = 20_000_000_000
"""Slow variants get smaller samples if together they would lay more cards: about a minute of one core.
The visitor's own do only if they would by themselves."""
SMALL_SAMPLE = 100_000_000
"""The cards that each may then lay, though it always gets `ROUGHEST` games."""


class Step(NamedTuple):
    """One variant's first so many games. Steps sort in the order of play."""

    stage: int
    games: int
    place: int  # Among the sweep's distinct runs.
    slow: bool


class Sample(NamedTuple, Generic[D]):
    """What is kept of a variant's games."""

    digest: D
    games: int
    slow: bool = False  # It gets fewer games than were asked for, since they take so long.


def passes(each: int) -> list[int]:
    """The games that a variant plays in each pass.

    >>> passes(50_000)
    [500, 5000, 50000]
    """
    rougher = each // SHARPENING
    return [*passes(rougher), each] if rougher >= ROUGHEST else [each]


@lru_cache(maxsize=512)
def _cards_a_game(run: Run, games: int) -> float:
    laid: list[int] = []
    while len(laid) < games and sum(laid) < TRIAL_CARDS:
        laid += run.rows(len(laid) + 1, games - len(laid))["cards_laid"].tolist()
    counted = laid[: bisect_left([*accumulate(laid)], TRIAL_CARDS) + 1]  # Wherever the kernel stopped.
    return sum(counted) / len(counted)


@dataclass(frozen=True)
class Sweep(Generic[D]):
    """Games 1 to `each` of every run.

    As a task, its `games` are slots: one for each run's trial of speed, and then one for each game of each
    pass. Those that slow variants do not use are left empty, at the end.
    """

    runs: tuple[Run, ...]  # Distinct.
    places: tuple[int, ...]  # Of each variant that was given, among the runs,
    own: frozenset[int]  # and of those that the visitor asked about.
    each: int
    digest: Callable[[Run, Summary], D]  # Part of the cache key, so no closure.
    games: int

    @classmethod
    def of(
        cls, runs: Iterable[Run], each: int, digest: Callable[[Run, Summary], D], own: Collection[int] = ()
    ) -> Self:
        """The runs' own `games` are not used, and those that are the same game are played once.

        `own` are the indices of those that the visitor asked about.
        """
        distinct: dict[Run, int] = {}
        places = tuple(distinct.setdefault(replace(run, games=0), len(distinct)) for run in runs)
        slots = len(distinct) * (1 + sum(passes(each)))
        return cls(tuple(distinct), places, frozenset(places[index] for index in own), each, digest, slots)

    @property
    def working_bytes(self) -> int:
        return max(getattr(run, "working_bytes", 0) for run in self.runs)

    @property
    def _trial(self) -> int:
        """One game in 100 at the turn cap makes a variant slow, so a large sweep takes a longer look."""
        return max(min(self.each // 100, 1_000), min(self.each, ROUGHEST))

    def _cost(self, place: int) -> float:
        return _cards_a_game(self.runs[place], self._trial)

    @cached_property
    def steps(self) -> list[Step]:
        costs = list(map(self._cost, range(len(self.runs))))
        slow = {place for place, cost in enumerate(costs) if cost > SLOW_GAME}
        steps = []
        for place, cost in enumerate(costs):
            own, size = place in self.own, self.each
            together = slow & self.own if own else slow
            if place in slow and size * sum(costs[other] for other in together) > TOO_MUCH:
                size = min(size, max(10 ** int(math.log10(SMALL_SAMPLE / cost)), ROUGHEST))
            stage = OWN if own else SLOW if place in slow else OTHERS
            for number, games in enumerate(passes(size)):
                rough = not number and stage != SLOW
                steps.append(Step(ROUGH if rough else stage, games, place, size < self.each))
        return sorted(steps)

    def _find(self, slots: int) -> tuple[Step, int] | None:
        """The step that is under way so many slots after the trials, and how many of them were its own."""
        for step in self.steps:
            if slots < step.games:
                return step, slots
            slots -= step.games
        return None

    def play(self, first: int, count: int) -> "SweepResult[D]":
        summaries: dict[Step, Summary] = {}
        done, stop, work = first - 1, first - 1 + count, 0.0
        while done < stop and work < CARD_BUDGET and len(summaries) < STEPS_PER_BLOCK:
            if done < len(self.runs):
                done, work = done + 1, work + self._trial * self._cost(done)
            elif found := self._find(done - len(self.runs)):
                step, behind = found
                asked = min(stop - done, step.games - behind)
                summaries[step] = summary = self.runs[step.place].play(behind + 1, asked)
                done, work = done + summary.games, work + summary.work
                if summary.games < asked:
                    break
            else:
                done = stop
        return SweepResult(self, done - first + 1, {}, summaries).digested()


@dataclass(frozen=True)
class SweepResult(Generic[D]):
    sweep: Sweep[D]
    games: int
    best: Mapping[int, Sample[D]]  # By place.
    under_way: Mapping[Step, Summary]

    def digested(self) -> Self:
        """The same, with a digest in place of each summary that is whole."""
        best, under_way = dict(self.best), {}
        for step, summary in sorted(self.under_way.items()):
            if summary.games < step.games:
                under_way[step] = summary
            elif step.place not in best or best[step.place].games < step.games:
                digest = self.sweep.digest(self.sweep.runs[step.place], summary)
                best[step.place] = Sample(digest, step.games, step.slow)
        return replace(self, best=best, under_way=under_way)

    def __add__(self, other: Self) -> Self:
        summaries = dict(self.under_way)
        for step, summary in other.under_way.items():
            summaries[step] = summaries[step] + summary if step in summaries else summary
        best = {**self.best, **other.best}
        return replace(other, games=self.games + other.games, best=best, under_way=summaries).digested()

    @property
    def nbytes(self) -> int:
        fixed = DIGEST_BYTES * (len(self.best) + len(self.sweep.runs))
        return fixed + sum(summary.nbytes for summary in self.under_way.values())

    @property
    def begun(self) -> bool:
        """Whether the rough pass is whole: only slow variants that nobody asked about lack a sample."""
        return bool(self.best) and all(s.place in self.best for s in self.sweep.steps if s.stage == ROUGH)

    @property
    def samples(self) -> list[Sample[D] | None]:
        """For each variant, in the order given, its largest whole sample so far."""
        return [self.best.get(place) for place in self.sweep.places]
