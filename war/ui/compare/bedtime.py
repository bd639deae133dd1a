"""Bedtime: the gentlest change that gets a game over in time, from a new deal or from a game under way."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import htpy as h

from war.analysis import words
from war.analysis.compare import bedtime, mid_game
from war.analysis.compare.bedtime import HOW_SURE, Bedtime, KeepTiming, Plan
from war.analysis.compare.changes import single_changes, turn_limits
from war.analysis.compare.mid_game import EarlyStops, MidGame
from war.analysis.lengths import cards_within
from war.analysis.stats import Estimate
from war.game.describe import count_of, paragraph
from war.game.errors import InputError
from war.game.fast.dealing import possible_aces, possible_cards, under_way
from war.game.options import as_text
from war.game.reproduce import Recipe, reproduce
from war.game.rules import pack_of
from war.runs.scheduler import Progress
from war.runs.sweeps import Sweep
from war.ui import controls, live, parts, provenance, rule_controls
from war.ui.charts import GREEN, GREY
from war.ui.compare.ranking import Bar, Ranking, faded
from war.ui.compare.section import Section, games_each, slow_ones, sweep_answer
from war.ui.exhibits import Source, Table
from war.ui.screen import Answer
from war.ui.settings import Settings

TITLE = "Will it end before bedtime?"
ROWS_SHOWN = 8
AXIS_END = 2
"""The axis runs to this many times the minutes until bedtime."""


def section(settings: Settings) -> Section:
    half = len(pack_of(settings.rules).cards) // 2
    cards = settings["cards"] or (None if settings["aces"] is None else half)
    try:
        answer = _from_here(settings, cards) if cards else _from_a_new_deal(settings)
    except InputError as error:
        live.rest(settings)
        answer = Answer(parts.notice(str(error)))
    two = settings.rules.players == 2
    start = two and controls.button("We are already playing", {"cards": half})
    boxes = [
        controls.number("minutes", settings.options["minutes"]),
        controls.button("Plan a new deal", {"cards": None, "aces": None}) if cards else start,
    ]
    ask = [
        _count(settings, cards) if cards and two else None,
        h.div(class_="war-boxes", data_key="boxes")[boxes],
        rule_controls.pace("war-small war-inline"),
    ]
    return Section(TITLE, answer, rule_controls.panel(settings), ask)


def _count(settings: Settings, cards: int) -> h.Node:
    """Neither control offers a value that the other's rules out."""
    pack, options, copies = pack_of(settings.rules), settings.options, range(settings.rules.suits + 1)
    size, aces = len(pack.cards), settings["aces"]
    counts = {n: f"{n} to {size - n}" for n in possible_cards(pack, aces if aces in copies else None)}
    choices = {"": "Not sure"} | {n: str(n) for n in copies}
    refused = set(copies).difference(possible_aces(pack, min(cards, size - 1)))
    return h.div(class_="war-count", data_key="count")[
        controls.slider(
            "cards", replace(options["cards"], choices=counts), [*counts], data_fallback=str(cards)
        ),
        controls.menu(
            "aces", replace(options["aces"], label=f"Your {pack.top_cards}", choices=choices), refused
        ),
    ]


def _from_a_new_deal(settings: Settings) -> Answer:
    run, keep = settings.run, KeepTiming(settings["pace"])
    changes = single_changes(run.rules)
    limits = turn_limits(run.rules, cards_within(settings["minutes"], settings["pace"]))

    def draw(progress: Progress) -> Answer:
        changed, limited = progress.results
        found = Bedtime(
            settings["minutes"], settings["sure"], changes + limits, changed.samples + limited.samples
        )
        return BedtimeView(settings, found, progress.running).new_deal() if changed.begun else Answer()

    sweep = Sweep.of([replace(run, rules=change.rules) for change in changes], run.games, keep, own=[0])
    ladder = [replace(run, rules=limit.rules) for limit in limits]
    return sweep_answer(settings, sweep, draw, Sweep.of(ladder, min(run.games, bedtime.LIMIT_GAMES), keep))


def _from_here(settings: Settings, cards: int) -> Answer:
    games, minutes, pace = settings["games"], settings["minutes"], settings["pace"]
    run = replace(settings.run, games=0, known=under_way(settings.rules, cards, settings["aces"]))
    changes = single_changes(run.rules, mid_game=True)
    stops = EarlyStops.of(run, changes, cards_within(minutes, pace), min(games, bedtime.LIMIT_GAMES))

    def draw(progress: Progress) -> Answer:
        changed, stopped = progress.results
        found = Bedtime(minutes, settings["sure"], changes, changed.samples)
        view = BedtimeView(settings, found, progress.running, MidGame(found, stops, stopped))
        return view.under_way() if changed.begun else Answer()

    runs = [replace(run, rules=change.rules) for change in changes]
    return sweep_answer(settings, Sweep.of(runs, games, KeepTiming(pace), own=[0]), draw, stops)


@dataclass(frozen=True)
class BedtimeView:
    """The section's figures, in the order of the screen."""

    settings: Settings
    found: Bedtime
    running: bool = False
    here: MidGame | None = None

    def new_deal(self) -> Answer:
        found, settings = self.found, self.settings
        advice, first = bedtime.limit_advice(found), dict[str, Plan]()
        for plan in found.listed:
            if plan.fits or not found.lengthens(plan):
                first.setdefault(plan.kind, plan)
        link = found.limit and parts.link("Explore that turn limit", self._address(found.limit))
        return self._whole(
            bedtime.advice(found),
            [*first.values()][:ROWS_SHOWN],
            found.listed,
            lambda: bedtime.table(found, settings["seed"], settings["pace"]),
            advice and h.p(data_key="limit")[advice, " ", link],
            "A turn limit can be cut to fit any time, so it is offered apart.",
        )

    def under_way(self) -> Answer:
        here, settings = self.here, self.settings
        assert here
        return self._whole(
            mid_game.advice(here),
            [self.found.now, *here.choices],
            here.listed,
            lambda: mid_game.table(here, settings["pace"], settings["aces"]),
            None,
            "Each game here starts from your count, with the cards in an unknown order. Wars and turns are "
            "counted from now.",
        )

    def _whole(
        self, said: Sequence[str], few: list[Plan], every: list[Plan], table: Table, more: h.Node, method: str
    ) -> Answer:
        found, settings = self.found, self.settings
        start = [f"{value}-{name}" for name, value in self._known.items() if value is not None]
        sure = [f"{found.sure}-sure"] * (found.sure != settings.options["sure"].default)
        topic = ["bedtime", *start, f"{found.minutes}-minutes-at-{as_text(settings['pace'])}s", *sure]
        chart = self._ranking(few).exhibit(
            self._source(few),
            "bedtime",
            f"Which games are over within {count_of(found.minutes, 'minute')}",
            table,
            topic="-".join(topic),
        )
        names = (f"“{change.name}”" for change in found.tried)
        how_sure = controls.choice(
            "sure", settings.options["sure"], labelled=True, kind="war-small war-inline"
        )
        return Answer(
            lead=[parts.answer(*said), rule_controls.yours(settings), chart, parts.asks(how_sure)],
            rest=[
                more,
                parts.note(
                    f"Rules fit if {found.sure} games in 100 finish in time, and a game that does not end "
                    "counts as late. The gentlest change leaves the longest typical game. "
                    f"{method} Choose a line to see more of it. ",
                    slow_ones(zip(names, found.samples, strict=True)),
                ),
                parts.fold(settings, "changes", "More changes", self._ranking(every).shown),
                parts.rules_now(self._rules),
                parts.reproduce(TITLE, self._recipe, "the figures for your rules now"),
            ],
        )

    @cached_property
    def _known(self) -> dict[str, Any]:
        return (
            {"cards": self.here.stops.run.dealing.a_size, "aces": self.settings["aces"]} if self.here else {}
        )

    @cached_property
    def _rules(self) -> str:
        rules, pace = self.found.now.rules, words.pace(self.settings["pace"])
        if not self.here:
            return f"{paragraph(rules)} {pace}"
        dealing, aces = self.here.stops.run.dealing, self.settings["aces"]
        among = "" if aces is None else f", with {aces} of the {dealing.pack.top_cards}"
        held = f"You hold {count_of(dealing.a_size, 'card')}{among}."
        return f"{held} {paragraph(rules, sizes=dealing.sizes)} {pace}"

    @cached_property
    def _recipe(self) -> Recipe:
        """For the rules as they are. Each other line leads to a page with its own."""
        now, given = self.found.now, {name: self.settings[name] for name in ("minutes", "pace", "seed")}
        name = "odds" if self.here else "simulate"
        return reproduce(name, now.rules, **self._known, **given, games=now.timing.games)

    def _source(self, plans: list[Plan]) -> Source:
        settings = self.settings
        games = games_each((plan.timing.games for plan in plans), settings["seed"])
        stem = provenance.stem(settings.rules, settings["seed"], settings["games"])
        return Source(settings, self._rules, games, stem, self.running, self._recipe.command)

    def _address(self, plan: Plan) -> str:
        if not self.here:
            return self.settings.href("explore", rules=plan.rules)
        deadline = {} if plan.kind == "clock" else {"minutes": self.found.minutes}
        return self.settings.href("odds", rules=plan.rules, mode="cards", **self._known, **deadline)

    def _ranking(self, plans: list[Plan]) -> Ranking:
        minutes, sure = self.found.minutes, self.found.sure
        most = "Half of all games" if sure == 50 else f"{HOW_SURE[sure]} games"
        key = [("A typical game", GREEN), (most, faded(GREEN))]
        if not all(plan.fits for plan in plans):
            key.append(("May run late", GREY))
        end = AXIS_END * minutes
        ticks = [(at, f"{at:,} min") for at in (0, minutes, end)]
        return Ranking(list(map(self._bar, plans)), "Minutes", (minutes, "Bedtime"), end, key, ticks)

    def _bar(self, plan: Plan) -> Bar:
        found, timing = self.found, plan.timing
        notes = [f"typically {bedtime.typical(timing)}"] if timing.typical < math.inf else []
        if timing.ended < timing.games:
            notes.append(f"{words.rounded(plan.share(timing.games - timing.ended))} do not end")
        if plan.slow:
            notes.append(f"only {timing.games:,} games")
        best = next(iter(self.here.choices), None) if self.here else found.gentlest
        return Bar(
            plan.name,
            self._address(plan),
            Estimate(timing.typical),
            f"{self._how_many(plan)} in time",
            re.sub("(min|sec)(ute|ond)s?", r"\1", "· " + " · ".join(notes)),
            GREEN if plan.fits else GREY,
            timing.within[found.sure],
            chosen=plan is (best or found.now),
            detail=self.here.effect(plan) if self.here and plan is not found.now else "",
        )

    def _how_many(self, plan: Plan) -> str:
        """As a count where a percentage would claim too much."""
        share = plan.in_time
        if share.count == share.total > 1 or share.exact:
            return "Always" if share.exact else f"all {share.total:,}"
        few = share.total < 100 or not share.count
        return f"{share.count:,} of {share.total:,}" if few else self.found.percent(share)
