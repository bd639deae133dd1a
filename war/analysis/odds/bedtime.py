"""Which change of rules, or which turn limit, gets a game over in time."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from war.analysis import claims, tables, words
from war.analysis.findings import Findings
from war.analysis.lengths import cards_within
from war.analysis.odds.changes import Change
from war.analysis.stats import Share
from war.analysis.time_left import TimeLeft
from war.game.describe import count_of, what_changes
from war.game.rules import Rules
from war.game.variants import write_variant
from war.runs.run import Run
from war.runs.summary import Summary
from war.runs.sweeps import Sample
from war.runs.tally import Integers

MOST_MINUTES = 600
HOW_SURE = {99: "99 in 100", 90: "9 in 10", 50: "Evens"}
"""Rules fit if so many games in 100 finish in time,"""
LEEWAY = 4
"""and enough were played to rule out this many fewer."""
LIMIT_GAMES = 10_000
MOST_CHOICES = 5


class Timing(NamedTuple):
    """How many more minutes a variant's games take, and who wins them."""

    games: int
    ended: int
    by_minute: Integers  # The games that are over within 1, 2, 3... minutes, until no more end.
    typical: float  # Of those that end, as on Explore. Infinite if none does.
    within: Mapping[int, float]  # What each `HOW_SURE` share of all games stays within, if so many end.
    minutes_a_turn: float
    wins: tuple[int, ...]


@lru_cache(maxsize=16)
def _cards_by_minute(played: float, pace: float) -> list[int]:
    return [cards_within(played + minutes, pace) for minutes in range(1, MOST_MINUTES + 1)]


def timing_of(left: TimeLeft) -> Timing:
    """Of the games still going, but for the `wins` and the minutes a turn. It serves every bedtime."""
    summary, laid, games, step = left.findings.summary, left.ending.tally, left.ending.games, left.ending.step
    by_minute = laid.within(_cards_by_minute(left.played, left.findings.pace))
    places = {sure: -(-sure * games // 100) for sure in HOW_SURE}
    return Timing(
        games,
        laid.total,
        by_minute[: by_minute.argmax() + 1].copy(),
        left.median.value if left.median else math.inf,
        {
            sure: laid.nth(n) * step - left.played if n <= laid.total else math.inf
            for sure, n in places.items()
        },
        step * summary.cards_laid.mean / summary.turns.mean if summary.ended else step,
        summary.wins,
    )


@dataclass(frozen=True)
class Timed:
    """A sweep's digest: a variant's timing, at so many seconds a card."""

    pace: float

    def __call__(self, run: Run, summary: Summary) -> Timing:
        return timing_of(TimeLeft(Findings(run, summary, self.pace), 0))


class Plan(NamedTuple):
    """A change, and how it fares against the deadline."""

    name: str
    rules: Rules
    kind: str
    timing: Timing
    in_time: Share  # Of all games.
    fits: bool
    slow: bool = False

    def share(self, count: int) -> Share:
        return Share.of(count, self.timing.games)


@dataclass(frozen=True)
class Bedtime:
    """From a new deal."""

    minutes: int
    sure: int
    tried: Sequence[Change]  # The rules as they are, other changes, and any turn limits from the highest.
    samples: Sequence[Sample[Timing] | None]  # The first is not None.

    def _fits(self, in_time: Share) -> bool:
        return 100 * in_time.count >= self.sure * in_time.total and 100 * in_time.low >= self.sure - LEEWAY

    @cached_property
    def plans(self) -> list[Plan]:
        plans = []
        for change, sample in zip(self.tried, self.samples, strict=True):
            if sample:
                in_time = Share.of(int(sample.digest.by_minute[: self.minutes][-1]), sample.games)
                plans.append(Plan(*change, sample.digest, in_time, self._fits(in_time), sample.slow))
        return plans

    @property
    def now(self) -> Plan:
        return self.plans[0]

    @cached_property
    def ranked(self) -> list[Plan]:
        """The changes that fit, gentlest first, then the rest, nearest to fitting first.

        The gentlest change leaves the most of the game: its typical game is the longest.
        """
        changes = [plan for plan in self.plans[1:] if plan.kind != "turn_limit"]
        fitting = sorted((plan for plan in changes if plan.fits), key=lambda plan: -plan.timing.typical)
        others = (plan for plan in changes if not plan.fits)
        return fitting + sorted(others, key=lambda plan: (-plan.in_time.value, plan.timing.within[50]))

    @property
    def gentlest(self) -> Plan | None:
        """The change to recommend, if one is needed and one fits."""
        return next((plan for plan in self.ranked if plan.fits and not self.now.fits), None)

    @property
    def limit(self) -> Plan | None:
        """The highest turn limit that fits, if one is needed."""
        limits = (plan for plan in self.plans if plan.kind == "turn_limit")
        return next((plan for plan in limits if plan.fits and not self.now.fits), None)

    @property
    def listed(self) -> list[Plan]:
        """The rules now, the changes in order, and the turn limit after those that fit."""
        fitting = sum(plan.fits for plan in self.ranked)
        return [self.now, *self.ranked[:fitting], *filter(None, [self.limit]), *self.ranked[fitting:]]

    @property
    def choices(self) -> list[Plan]:
        """The rules now, and the first of each kind that fits or at least does not lengthen the game."""
        return first_of_each_kind(p for p in self.listed if p.fits or not self.lengthens(p))[:MOST_CHOICES]

    def lengthens(self, plan: Plan) -> bool:
        """Whether fewer games end in time than now, or no more do and half of them take longer."""
        now = self.now
        return (plan.in_time.value, -plan.timing.within[50]) < (now.in_time.value, -now.timing.within[50])

    @property
    def enough_games(self) -> bool:
        """Whether rules under which every game finished in time would count as fitting."""
        return self._fits(self.now.share(self.now.timing.games))

    def percent(self, share: Share) -> str:
        """To one decimal place at most, so that neighbours read alike, and never rounded up into fitting."""
        places = words.decimals(100 * share.margin, 1)
        most = (self.sure - 10**-places) / 100 if 100 * share.count < self.sure * share.total else 1
        return words.percent(min(share.value, most), places)

    def finish(self, plan: Plan) -> str:
        """How many games finish in time, never as a certainty."""
        share = plan.in_time
        if share.count in (0, share.total) or share.total < 100:
            return f"{words.how_often(share)} finished"
        return f"{words.chance(share) if share.margin > 0.1 else self.percent(share)} of games finish"

    def standing(self) -> str:
        return f"Under your rules now, {self.finish(self.now)} within {count_of(self.minutes, 'minute')}."

    def advice(self) -> str:
        """What to change, if anything."""
        if not self.enough_games:
            return "That is too few games to say whether a change is needed."
        return "There is no need to change anything." if self.now.fits else self._remedy()

    def _remedy(self) -> str:
        if best := self.gentlest:
            how = what_changes(self.now.rules, best.rules)
            return f"The gentlest change that gets it over in time is “{best.name}”. {how}".rstrip()
        none = f"No single change ends {self.sure} games in 100 in time"
        if self.ranked and claims.compared(self.ranked[0].in_time, self.now.in_time) is claims.Claim.HIGHER:
            return f"{none}. “{self.ranked[0].name}” comes nearest."
        return f"{none}, or does clearly better."

    def effect(self, plan: Plan) -> str:
        """How a change is played, where its name leaves that out."""
        by_rank = plan.kind == "face_down" and plan.rules.face_down == "rank"
        return what_changes(self.now.rules, plan.rules) if by_rank else ""

    def row(self, plan: Plan, seed: int, pace: float) -> dict[str, Any]:
        """A plan's figures, with what is needed to play it again."""
        timing = plan.timing
        lengths = {
            "Typical game (minutes)": timing.typical,
            f"{self.sure} in 100 within (minutes)": timing.within[self.sure],
        }
        return {
            "Change": plan.name,
            **tables.estimate_columns("Finish in time (%)", plan.in_time, 100),
            **{name: minutes if minutes < math.inf else None for name, minutes in lengths.items()},
            "Do not end (%)": 100 * (timing.games - timing.ended) / timing.games,
            "Games": timing.games,
            "Minutes until bedtime": self.minutes,
            "Rules": write_variant(plan.rules),
            "Seed": seed,
            "Seconds per card": pace,
        }


def first_of_each_kind(plans: Iterable[Plan]) -> list[Plan]:
    first: dict[str, Plan] = {}
    for plan in plans:
        first.setdefault(plan.kind, plan)
    return [*first.values()]


def typical(timing: Timing) -> str:
    """A typical game's length, in the words of Explore."""
    return words.minutes(timing.typical) + ", if it ends" * (timing.ended < timing.games)


def limit_advice(bedtime: Bedtime) -> str | None:
    if bedtime.now.fits or not bedtime.enough_games:
        return None
    if not (limit := bedtime.limit):
        return "No turn limit fits reliably into so short a time."
    turns, timing = limit.rules.turn_limit, limit.timing
    usual, full = words.minutes(timing.typical), turns * timing.minutes_a_turn
    if full > timing.typical and words.minutes(full) != usual:
        usual += f" (one that lasts until the limit, about {words.minutes(full)})"
    return (
        f"{'Or keep' if bedtime.gentlest else 'Keep'} your rules and stop after {count_of(turns, 'turn')}, "
        f"when whoever holds the most cards wins. A typical game then takes {usual}, and "
        f"{bedtime.finish(limit)} in time."
    )


def table(bedtime: Bedtime, seed: int, pace: float) -> tables.Frame:
    return tables.frame(bedtime.row(plan, seed, pace) for plan in bedtime.listed)
