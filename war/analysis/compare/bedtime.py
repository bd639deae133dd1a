"""Which change of rules, or which turn limit, gets a game over in time."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from war.analysis import stats, tables, words
from war.analysis.stats import Share
from war.game.describe import capital, count_of, phrase, what_changes
from war.game.errors import InputError
from war.game.rules import MAX_TURNS, OPTIONS, PICKUPS, Rules, effective, pack_of
from war.game.variants import write_variant
from war.runs.run import Run
from war.runs.summary import Summary
from war.runs.tally import Integers

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_MINUTES = 600
NEARLY_ALWAYS = 99
"""Rules fit if this many games in 100 finish in time,"""
SURELY = 0.95
"""and enough were played to rule out that under this share do."""
LIMIT_GAMES = 10_000
AS_THEY_ARE = "Your rules now"


def single_changes(rules: Rules) -> dict[str, Rules]:
    """The rules as they are, then each different game that one change makes, by its name.

    The number of players is never among the changes, nor is a pack too small for them.
    """
    found = {effective(rules): (AS_THEY_ARE, rules)}
    for values in _candidates(rules):
        with suppress(InputError):
            changed = replace(rules, **values)
            found.setdefault(effective(changed), (capital(_name(changed, values)), changed))
    return dict(found.values())


def _candidates(rules: Rules) -> Iterator[dict[str, Any]]:
    laid = rules.face_down if isinstance(rules.face_down, int) else 2 if rules.face_down == "random" else 10
    tried: dict[str, Sequence[Any]] = {
        "face_down": [*(n for n in sorted({laid + 1, laid + 2, 5, 7, 10}) if laid < n <= 10), "rank"],
        "ranks": [n for n in (13, 10, 9, 8, 7, 6, 5, 4) if n < rules.ranks],
        "suits": sorted({max(rules.suits - 1, 1), rules.suits // 2 or 1}, reverse=True),
        "jokers": [0],
        "ending": [ending for ending in OPTIONS["ending"].choices if ending != "all-cards"],
        "war_limit": [n for n in (10, 7, 5, 4, 3, 2, 1) if n < (rules.war_limit or math.inf)],
        "war_among": list(OPTIONS["war_among"].choices),
        "shuffle": ["trick", "pile"],
        "short": list(OPTIONS["short"].choices),
        "low_beats_high": [True],
    }
    yield from ({name: value} for name, values in tried.items() for value in values)
    yield from ({"shuffle": "never", "pickup": way} for way in PICKUPS)


def _name(rules: Rules, values: Mapping[str, Any]) -> str:
    pack = pack_of(rules)
    if "ranks" in values:
        return f"{len(pack.cards)} cards: {pack.name(pack.lowest)} to ace"
    if "suits" in values:
        return f"{len(pack.cards)} cards: {phrase('suits', rules.suits)}"
    if "pickup" in values:
        return f"unshuffled, {phrase('pickup', rules.pickup)}"
    return ", ".join(phrase(name, value) for name, value in values.items())


def cards_in(minutes: Any, pace: float) -> Any:
    return np.floor(minutes * 60 / pace + 1e-9).astype(np.int64)


def turn_limits(rules: Rules, minutes: int, pace: float) -> list[Rules]:
    """The rules under a ladder of turn limits, about 5% apart, from one turn a card downwards."""
    cards = min(int(cards_in(minutes, pace)), MAX_TURNS)
    limits = {int(float(f"{cards * 0.95**step:.2g}")) for step in range(30)} | {1}
    return [replace(rules, turn_limit=limit) for limit in sorted(limits - {0}, reverse=True)]


class Timing(NamedTuple):
    """How long a variant's games take. Those that do not end count as the longest of all."""

    games: int
    ended: int
    by_minute: Integers  # The games that are over within 1, 2, 3... minutes, until no more end.
    typical: float  # Minutes that half of all games stay within,
    nearly_all: float  # and that `NEARLY_ALWAYS` in 100 do. Infinite if too few end.
    minutes_a_turn: float


@dataclass(frozen=True)
class KeepTiming:
    """A sweep's digest, at so many seconds a card. It serves every bedtime."""

    pace: float

    def __call__(self, run: Run, summary: Summary) -> Timing:
        laid, step = summary.cards_laid, self.pace / 60
        by_minute = laid.within(cards_in(np.arange(1, MOST_MINUTES + 1), self.pace))
        places = (-(-percent * summary.games // 100) for percent in (50, NEARLY_ALWAYS))
        typical, nearly_all = (
            laid.nth(place) * step if place <= summary.ended else math.inf for place in places
        )
        a_turn = step * laid.mean / summary.turns.mean if summary.ended else step
        return Timing(
            summary.games,
            summary.ended,
            by_minute[: by_minute.argmax() + 1].copy(),
            typical,
            nearly_all,
            a_turn,
        )


class Change(NamedTuple):
    name: str
    rules: Rules
    timing: Timing
    in_time: Share  # Of all games.

    @classmethod
    def of(cls, name: str, rules: Rules, timing: Timing, minutes: int) -> "Change":
        in_time = stats.share(int(timing.by_minute[:minutes][-1]), timing.games)
        assert in_time, "A summary holds at least one game."
        return cls(name, rules, timing, in_time)

    @property
    def fits(self) -> bool:
        return 100 * self.in_time.count >= NEARLY_ALWAYS * self.in_time.total and self.in_time.low >= SURELY


@dataclass(frozen=True)
class Bedtime:
    minutes: int
    now: Change
    changes: Sequence[Change]
    limits: Sequence[Change]  # Highest first.

    @classmethod
    def of(
        cls,
        minutes: int,
        changes: Mapping[str, Rules],
        timings: Sequence[Timing | None],
        limits: Sequence[Rules],
        limit_timings: Sequence[Timing | None],
    ) -> "Bedtime | None":
        """From the timings of `single_changes` and `turn_limits`. None until every change has one."""
        played = [
            Change.of(name, rules, timing, minutes)
            for (name, rules), timing in zip(changes.items(), timings, strict=True)
            if timing
        ]
        limited = [
            Change.of(f"Stop after {count_of(rules.turn_limit, 'turn')}", rules, timing, minutes)
            for rules, timing in zip(limits, limit_timings, strict=True)
            if timing
        ]
        whole = len(played) == len(changes) and len(limited) == len(limits)
        return cls(minutes, played[0], played[1:], limited) if whole else None

    @cached_property
    def ranked(self) -> list[Change]:
        """Those that fit, gentlest first, then the rest, nearest to fitting first.

        The gentlest change leaves the most of the game: its typical game is the longest.
        """
        fitting = [change for change in self.changes if change.fits]
        others = [change for change in self.changes if not change.fits]
        fitting.sort(key=lambda change: -change.timing.typical)
        others.sort(key=lambda change: (-change.in_time.value, change.timing.typical))
        return fitting + others

    @property
    def gentlest(self) -> Change | None:
        """The change to recommend, if one is needed and one fits."""
        return next((change for change in self.ranked if change.fits and not self.now.fits), None)

    @property
    def limit(self) -> Change | None:
        """The highest turn limit that fits, if one is needed."""
        return next((limit for limit in self.limits if limit.fits and not self.now.fits), None)

    @property
    def enough_games(self) -> bool:
        """Whether rules under which every game finished in time would count as fitting."""
        every = stats.share(self.now.timing.games, self.now.timing.games)
        return every is not None and every.low >= SURELY


def percent_in_time(share: Share) -> str:
    """To one decimal place at most, so that neighbours read alike, and never rounded up into fitting."""
    places = words.decimals(100 * share.margin, 1)
    short = 100 * share.count < NEARLY_ALWAYS * share.total
    return words.percent(
        min(share.value, (NEARLY_ALWAYS - 10**-places) / 100) if short else share.value, places
    )


def _finish(share: Share) -> str:
    """How many games finish in time, never as a certainty."""
    if share.count in (0, share.total) or share.total < 100:
        return f"{words.how_often(share)} finished"
    return f"{words.chance(share) if share.margin > 0.1 else percent_in_time(share)} of games finish"


def advice(bedtime: Bedtime) -> tuple[str, str]:
    """The answer, and what follows it."""
    time = count_of(bedtime.minutes, "minute")
    standing = f"Under your rules now, {_finish(bedtime.now.in_time)} within {time}."
    if not bedtime.enough_games:
        return standing, "That is too few games to recommend a change."
    if bedtime.now.fits:
        return standing, "There is no need to change anything."
    if best := bedtime.gentlest:
        return (
            f"To finish within {time}, the gentlest change is “{best.name}”.",
            f"{what_changes(bedtime.now.rules, best.rules)} A typical game then takes "
            f"{words.minutes(best.timing.typical)}, and {_finish(best.in_time)} in time. {standing}".lstrip(),
        )
    nearest = bedtime.ranked[0]
    if nearest.in_time.low <= bedtime.now.in_time.high:
        return standing, "No single change does clearly better."
    return (
        f"No single change is sure to end the game within {time}.",
        f"“{nearest.name}” comes nearest: {_finish(nearest.in_time)} in time. {standing}",
    )


def limit_advice(bedtime: Bedtime) -> str | None:
    if bedtime.now.fits or not bedtime.enough_games:
        return None
    if not (limit := bedtime.limit):
        return "No turn limit fits reliably into so short a time."
    turns, timing = limit.rules.turn_limit, limit.timing
    typical, full = words.minutes(timing.typical), turns * timing.minutes_a_turn
    if full > timing.typical and words.minutes(full) != typical:
        typical += f" (one that lasts until the limit, about {words.minutes(full)})"
    return (
        f"{'Or keep' if bedtime.gentlest else 'Keep'} your rules and stop after {count_of(turns, 'turn')}, "
        f"when whoever holds the most cards wins. A typical game then takes {typical}, and "
        f"{_finish(limit.in_time)} in time."
    )


def listed(bedtime: Bedtime) -> list[Change]:
    """The rules now, the changes in order, and the turn limit after those that fit."""
    fitting = sum(change.fits for change in bedtime.ranked)
    limit = [bedtime.limit] if bedtime.limit else []
    return [bedtime.now, *bedtime.ranked[:fitting], *limit, *bedtime.ranked[fitting:]]


def table(bedtime: Bedtime, seed: int, pace: float) -> "DataFrame":
    return tables.frame(
        {
            "Change": name,
            **tables.estimate_columns("Finish in time (%)", in_time, 100),
            "Typical game (minutes)": timing.typical if timing.typical < math.inf else None,
            f"{NEARLY_ALWAYS} in 100 within (minutes)": timing.nearly_all
            if timing.nearly_all < math.inf
            else None,
            "Do not end (%)": 100 * (timing.games - timing.ended) / timing.games,
            "Games": timing.games,
            "Minutes until bedtime": bedtime.minutes,
            "Rules": write_variant(rules),
            "Seed": seed,
            "Seconds per card": pace,
        }
        for name, rules, timing, in_time in listed(bedtime)
    )
