"""The part of "How much longer?" that a bedtime adds: whether the game ends by then, and what to change."""

import math
import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import htpy as h

from war.analysis import words
from war.analysis.lengths import cards_within
from war.analysis.odds import bedtime
from war.analysis.odds.bedtime import HOW_SURE, Bedtime, Plan, Timed, Timing
from war.analysis.odds.changes import Change, single_changes, turn_limits
from war.analysis.odds.mid_game import Counted, EarlyStops, UnderWay
from war.analysis.stats import Estimate
from war.analysis.time_left import TimeLeft, as_said
from war.game.describe import count_of, paragraph
from war.game.options import as_text
from war.runs.run import Run
from war.runs.sweeps import Sample, Sweep
from war.ui import parts, provenance
from war.ui.charts import GREEN, GREY
from war.ui.exhibits import Source
from war.ui.ranking import Bar, Ranking, faded, games_each, slow_ones
from war.ui.settings import Settings

AXIS_END = 2
"""The axis runs to this many times the minutes until bedtime."""
NOT_COUNTED = "With no count of the cards, each change is tried on a freshly dealt game."


class Part(NamedTuple):
    """What one thing that the visitor gave adds to the page."""

    says: h.Node = None
    chart: h.Node = None
    rest: h.Node = None


@dataclass(frozen=True)
class Deadline:
    """For the games of `run`, from the count that was `told`, or after so many minutes `played`."""

    settings: Settings
    run: Run
    told: dict[str, Any]
    played: float

    @property
    def under_way(self) -> bool:
        return bool(self.told or self.played)

    @cached_property
    def changes(self) -> list[Change]:
        return single_changes(self.run.rules, mid_game=self.under_way)

    @cached_property
    def tasks(self) -> list[Any]:
        """The changes, and then the ways to stop early, where something can be said of them."""
        changed = self._sweep(self.changes, self.run.games)
        fewer_games = min(self.run.games, bedtime.LIMIT_GAMES)
        if self.told:
            return [changed, EarlyStops.of(self.run, self.changes, self._cards, fewer_games)]
        return [changed] if self.played else [changed, self._sweep(self._limits, fewer_games)]

    @property
    def _cards(self) -> int:
        return cards_within(self.settings["minutes"], self.settings["pace"])

    @property
    def _limits(self) -> list[Change]:
        return turn_limits(self.run.rules, self._cards)

    def _sweep(self, tried: list[Change], each: int) -> Sweep[Timing]:
        runs = [replace(self.run, rules=change.rules) for change in tried]
        return Sweep.of(runs, each, Timed(self.settings["pace"]))

    def found(self, left: TimeLeft, results: list[Any]) -> Bedtime:
        """From the `results` of its tasks. The rules as they are go by the games of the headline."""
        (changed, *stopped), asked = results, (self.settings["minutes"], self.settings["sure"])
        samples = [Sample(bedtime.timing_of(left), left.share.count), *changed.samples[1:]]
        if self.told:
            return Counted(*asked, self.changes, samples, self.tasks[1], stopped[0])
        if self.played:
            return UnderWay(*asked, self.changes, samples)
        return Bedtime(*asked, self.changes + self._limits, samples + stopped[0].samples)

    def figures(self, left: TimeLeft, results: list[Any], running: bool) -> Part:
        found, settings = self.found(left, results), self.settings
        if not results[0].begun:
            return Part(found.standing())
        rest = [
            None if self.under_way else self._turn_limit(found),
            parts.fold(settings, "changes", "More changes", lambda: self._every_change(found)),
        ]
        return Part([found.standing(), " ", h.b[found.advice()]], self._chart(found, running), rest)

    def _every_change(self, found: Bedtime) -> h.Node:
        method = (
            f"Rules fit if {found.sure} games in 100 finish in time, and a game that does not end counts as "
            "late. The gentlest change leaves the longest typical game. "
        )
        slow = slow_ones((f"“{plan.name}”", plan.timing.games) for plan in found.plans if plan.slow)
        return [parts.note(method, slow), self._ranking(found, found.listed).shown()]

    def _chart(self, found: Bedtime, running: bool) -> h.Node:
        settings, seed, pace = self.settings, self.run.seed, self.settings["pace"]
        known = self.told or {"played": self.played or None}
        start = [f"{as_text(value)}-{name}" for name, value in known.items() if value is not None]
        sure = [f"{found.sure}-sure"] * (found.sure != settings.options["sure"].default)
        games = games_each((plan.timing.games for plan in found.choices), seed)
        stem = provenance.stem(settings.rules, seed, settings["games"])
        return self._ranking(found, found.choices).exhibit(
            Source(settings, self._rules, games, stem, running),
            "bedtime",
            f"Which games are over within {count_of(found.minutes, 'minute')}",
            lambda: bedtime.table(found, seed, pace),
            topic="-".join(["bedtime", *start, f"{found.minutes}-minutes-at-{as_text(pace)}s", *sure]),
            below=parts.note(NOT_COUNTED) if self.played and len(found.choices) > 2 else None,
        )

    @property
    def _rules(self) -> str:
        """A picture stands alone, so it says what was known."""
        dealing, aces = self.run.dealing, self.told.get("aces")
        among = "" if aces is None else f", with {aces} of the {dealing.pack.top_cards}"
        said = [
            f"You hold {count_of(dealing.a_size, 'card')}{among}." if self.told else "",
            f"The game has lasted {as_said(self.played)}. {NOT_COUNTED}" if self.played else "",
            paragraph(self.run.rules, sizes=dealing.sizes),
            words.pace(self.settings["pace"]),
        ]
        return " ".join(filter(None, said))

    def _turn_limit(self, found: Bedtime) -> h.Node:
        advice = bedtime.limit_advice(found)
        link = found.limit and parts.link("Explore that turn limit", self._address(found.limit))
        return advice and h.p(data_key="limit")[advice, " ", link]

    def _address(self, plan: Plan) -> str:
        """The very games that its figures come from."""
        return self.settings.href("explore", rules=plan.rules, games=plan.timing.games)

    def _ranking(self, found: Bedtime, plans: list[Plan]) -> Ranking:
        most = "Half of all games" if found.sure == 50 else f"{HOW_SURE[found.sure]} games"
        key = [("A typical game", GREEN), (most, faded(GREEN))]
        if not all(plan.fits for plan in plans):
            key.append(("May run late", GREY))
        bars, end = [self._bar(found, plan) for plan in plans], AXIS_END * found.minutes
        ticks = [(at, f"{at:,} min") for at in (0, found.minutes, end)]
        return Ranking(bars, "Minutes", (found.minutes, "Bedtime"), end, key, ticks)

    def _bar(self, found: Bedtime, plan: Plan) -> Bar:
        """A change in mid-game is for this game alone, and no rule that another page could show."""
        timing = plan.timing
        notes = [f"typically {bedtime.typical(timing)}"] if timing.typical < math.inf else []
        if timing.ended < timing.games:
            notes.append(f"{words.rounded(plan.share(timing.games - timing.ended))} do not end")
        if plan.slow:
            notes.append(f"only {timing.games:,} games")
        return Bar(
            plan.name,
            None if self.under_way else self._address(plan),
            Estimate(timing.typical),
            f"{_how_many(found, plan)} in time",
            re.sub("(min|sec)(ute|ond)s?", r"\1", "· " + " · ".join(notes)),
            GREEN if plan.fits else GREY,
            timing.within[found.sure],
            chosen=plan is (found.gentlest or found.now),
            detail="" if plan is found.now else found.effect(plan),
        )


def _how_many(found: Bedtime, plan: Plan) -> str:
    """As a count where a percentage would claim too much."""
    share = plan.in_time
    if share.count == share.total > 1 or share.exact:
        return "Always" if share.exact else f"all {share.total:,}"
    few = share.total < 100 or not share.count
    return f"{share.count:,} of {share.total:,}" if few else found.percent(share)
