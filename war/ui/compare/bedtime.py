"""Bedtime: the gentlest change that gets a game over in time."""

import math
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import htpy as h

from war.analysis import words
from war.analysis.compare import bedtime
from war.analysis.compare.bedtime import Bedtime, Change, KeepTiming
from war.analysis.stats import Estimate, Share, exactly
from war.game.describe import count_of, paragraph
from war.game.options import PACE, as_text
from war.game.rules import values_of
from war.runs.sweep import Sweep, Swept
from war.ui import controls, parts, provenance, rule_controls
from war.ui.charts import GREEN, GREY
from war.ui.compare.ranking import Bar, Ranking, faded
from war.ui.compare.section import Section, games_each, swept
from war.ui.exhibits import Source
from war.ui.screen import Answer
from war.ui.settings import Settings

METHOD = (
    f"Rules fit if {bedtime.NEARLY_ALWAYS} games in 100 finish in time. Of the changes that fit, the "
    "gentlest leaves the longest typical game. A turn limit can be cut to fit any time, so it is offered "
    "apart. Choose a line to explore its rules."
)
ROWS_SHOWN = 8
AXIS_END = 2
"""The axis runs to this many times the minutes until bedtime."""


def section(settings: Settings) -> Section:
    rules, minutes, seed, games = settings.rules, settings["minutes"], settings["seed"], settings["games"]
    changes, limits = bedtime.single_changes(rules), bedtime.turn_limits(rules, minutes, settings["pace"])
    keep = KeepTiming(settings["pace"])
    sweeps = [
        Sweep.of(changes.values(), seed, games, keep),
        Sweep.of(limits, seed, min(games, bedtime.LIMIT_GAMES), keep),
    ]

    def draw(results: list[Swept[Any]], running: bool) -> Answer:
        changed, limited = results
        found = Bedtime.of(
            minutes, changes, changed.digests_of(changes.values()), limits, limited.digests_of(limits)
        )
        return Drawing(settings, found, running).whole() if found else Answer()

    boxes = h.div(class_="war-boxes", data_key="boxes")[
        controls.number("minutes", settings.options["minutes"]), controls.number("pace", PACE)
    ]
    panel = rule_controls.panel(settings, without=["pace"])
    return Section("Will it end before bedtime?", swept(settings, sweeps, draw), panel, boxes)


@dataclass(frozen=True)
class Drawing:
    """The section's figures, in the order of the screen."""

    settings: Settings
    found: Bedtime
    running: bool = False

    @cached_property
    def source(self) -> Source:
        now, seed = self.found.now, self.settings["seed"]
        pace = f"Minutes allow {words.amount(exactly(self.settings['pace']), 'second')} for each card laid."
        games, limit = now.timing.games, self.found.limit
        fewer = (
            f" ({limit.timing.games:,} for the turn limit)" if limit and limit.timing.games != games else ""
        )
        stem = provenance.stem(now.rules, seed, games)
        return Source(
            self.settings,
            f"{paragraph(now.rules)} {pace}",
            games_each(games, seed) + fewer,
            stem,
            self.running,
        )

    def whole(self) -> Answer:
        found, settings = self.found, self.settings
        chart = self.ranking(self.few()).exhibit(
            self.source,
            "bedtime",
            f"Which games are over within {count_of(found.minutes, 'minute')}",
            lambda: bedtime.table(found, settings["seed"], settings["pace"]),
            topic=f"bedtime-{found.minutes}-minutes-at-{as_text(settings['pace'])}s",
        )
        everything = bedtime.listed(found)
        return Answer(
            lead=[parts.answer(*bedtime.advice(found)), rule_controls.yours(settings), chart],
            rest=[
                self.limit(),
                parts.note(METHOD),
                parts.fold(
                    settings, "changes", "Every change that was tried", self.ranking(everything).shown
                ),
                parts.rules_now(self.source.rules),
            ],
        )

    def limit(self) -> h.Node:
        limit, advice = self.found.limit, bedtime.limit_advice(self.found)
        link = limit and parts.link(
            "Explore that turn limit", self.settings.href("explore", rules=limit.rules)
        )
        return advice and h.p(data_key="limit")[advice, " ", link]

    def few(self) -> list[Change]:
        """The rules now, and the first change of each kind in the list."""
        now = values_of(self.found.now.rules)
        kinds: dict[tuple[str, ...], Change] = {}
        for change in bedtime.listed(self.found):
            kinds.setdefault(tuple(name for name in now if getattr(change.rules, name) != now[name]), change)
        return list(kinds.values())[:ROWS_SHOWN]

    def ranking(self, changes: list[Change]) -> Ranking:
        minutes = self.found.minutes
        key = [("A typical game", GREEN), (f"{bedtime.NEARLY_ALWAYS} in 100 games", faded(GREEN))]
        if not all(change.fits for change in changes):
            key.append(("Rules that may run late", GREY))
        end = AXIS_END * minutes
        ticks = [(at, f"{at:,} min") for at in (0, minutes, end)]
        return Ranking(list(map(self._bar, changes)), "Minutes", (minutes, "Bedtime"), end, key, ticks)

    def _bar(self, change: Change) -> Bar:
        timing = change.timing
        typical = (
            f"typically {words.minutes(timing.typical)}" if timing.typical < math.inf else "most do not end"
        )
        return Bar(
            change.name,
            self.settings.href("explore", rules=change.rules),
            Estimate(timing.typical),
            f"{_how_many(change.in_time)} in time",
            re.sub("(min|sec)(ute|ond)s?", r"\1", f"· {typical}"),
            GREEN if change.fits else GREY,
            timing.nearly_all,
            chosen=change is (self.found.gentlest or self.found.now),
        )


def _how_many(share: Share) -> str:
    """As a count where a percentage would claim too much."""
    if share.count == share.total > 1:
        return f"all {share.total:,}"
    return (
        f"{share.count:,} of {share.total:,}"
        if share.total < 100 or not share.count
        else bedtime.percent_in_time(share)
    )
