"""Many variants, of which only a few figures each are kept.

A summary of long games can run to megabytes, too much to hold for 200 variants. So a sweep plays its
variants one after another, and boils each summary down to a digest as soon as it is whole. Rough passes
with fewer games come first, so that there is a whole picture to show at once.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, Self, TypeVar

from war.game.fast.batch import CARD_BUDGET
from war.game.rules import Rules
from war.runs.run import Run
from war.runs.summary import Summary

D = TypeVar("D")
SHARPENING = 10
"""Each pass plays this many times the games of the one before, so the rough ones add a ninth to the work."""
ROUGHEST = 100
LEGS_PER_BLOCK = 16
DIGEST_BYTES = 3_500


class Leg(NamedTuple):
    """One variant's part in one pass."""

    games: int
    place: int  # Among the sweep's runs.


def passes(each: int) -> list[int]:
    """The games that a variant plays in each pass.

    >>> passes(50_000)
    [500, 5000, 50000]
    """
    rougher = each // SHARPENING
    return [*passes(rougher), each] if rougher >= ROUGHEST else [each]


@dataclass(frozen=True)
class Sweep(Generic[D]):
    """Games 1 to `each` of every run, whose own `games` is not used. `games` counts those of all passes."""

    runs: tuple[Run, ...]
    each: int
    digest: Callable[[Run, Summary], D]  # Part of the cache key, so no closure.
    games: int

    @classmethod
    def of(cls, variants: Iterable[Rules], seed: int, each: int, digest: Callable[[Run, Summary], D]) -> Self:
        """Variants that are the same game are played once."""
        runs = tuple(dict.fromkeys(Run(rules, seed, 0) for rules in variants))
        return cls(runs, each, digest, len(runs) * sum(passes(each)))

    def play(self, first: int, count: int) -> "Swept[D]":
        summaries: dict[Leg, Summary] = {}
        played = work = 0
        while played < count and work < CARD_BUDGET and len(summaries) < LEGS_PER_BLOCK:
            leg, behind = self._find(first - 1 + played)
            asked = min(count - played, leg.games - behind)
            summaries[leg] = summary = self.runs[leg.place].play(behind + 1, asked)
            played, work = played + summary.games, work + summary.work
            if summary.games < asked:
                break
        return Swept.of(self, played, {}, summaries)

    def _find(self, played: int) -> tuple[Leg, int]:
        """The leg that is under way after so many games in all, and how many of them were its own."""
        for games in passes(self.each):
            if played < games * len(self.runs):
                return Leg(games, played // games), played % games
            played -= games * len(self.runs)
        raise IndexError("The sweep has no more games.")


@dataclass(frozen=True)
class Swept(Generic[D]):
    sweep: Sweep[D]
    games: int
    digests: Mapping[Leg, D]
    under_way: Mapping[Leg, Summary]

    @classmethod
    def of(
        cls, sweep: Sweep[D], games: int, digests: Mapping[Leg, D], summaries: Mapping[Leg, Summary]
    ) -> Self:
        """Digest the summaries that are whole, and forget the passes that a whole one has outdated."""
        whole = {
            leg: sweep.digest(sweep.runs[leg.place], found)
            for leg, found in summaries.items()
            if found.games == leg.games
        }
        digests = {**digests, **whole}
        best = _best_pass(digests, len(sweep.runs))
        kept = {leg: digest for leg, digest in digests.items() if leg.games >= best}
        return cls(sweep, games, kept, {leg: found for leg, found in summaries.items() if leg not in whole})

    def __add__(self, other: Self) -> Self:
        summaries = dict(self.under_way)
        for leg, summary in other.under_way.items():
            summaries[leg] = summaries[leg] + summary if leg in summaries else summary
        return self.of(self.sweep, self.games + other.games, {**self.digests, **other.digests}, summaries)

    @property
    def nbytes(self) -> int:
        fixed = DIGEST_BYTES * (len(self.digests) + len(self.sweep.runs))
        return fixed + sum(summary.nbytes for summary in self.under_way.values())

    @property
    def each(self) -> int:
        """The games behind each of `digests_of`: those of the best whole pass, or else of the first."""
        return _best_pass(self.digests, len(self.sweep.runs)) or passes(self.sweep.each)[0]

    def settled(self) -> Self | None:
        """The finished sweep of fewer games that the best whole pass amounts to, if there is one."""
        sweep, each = self.sweep, _best_pass(self.digests, len(self.sweep.runs))
        smaller = replace(sweep, each=each, games=len(sweep.runs) * sum(passes(each)))
        digests = {leg: digest for leg, digest in self.digests.items() if leg.games == each}
        return type(self)(smaller, smaller.games, digests, {}) if each else None

    def digests_of(self, variants: Iterable[Rules]) -> list[D | None]:
        """A digest for each variant, or None where the first pass has yet to reach it."""
        places = {run: place for place, run in enumerate(self.sweep.runs)}
        seed, each = self.sweep.runs[0].seed, self.each
        return [self.digests.get(Leg(each, places[Run(rules, seed, 0)])) for rules in variants]


def _best_pass(legs: Iterable[Leg], variants: int) -> int:
    """The games per variant of the last pass that is whole, or 0."""
    played = Counter(leg.games for leg in legs)
    return max((games for games, count in played.items() if count == variants), default=0)
