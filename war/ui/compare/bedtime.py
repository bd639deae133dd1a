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
from war.analysis.compare.bedtime import HOW_SURE, Bedtime, Plan, Timing
from war.analysis.compare.changes import Change, single_changes, turn_limits
from war.analysis.compare.figures import Keep
from war.analysis.compare.mid_game import EarlyStops, MidGame
from war.analysis.lengths import cards_within
from war.analysis.stats import Estimate
from war.game.describe import count_of, paragraph
from war.game.errors import InputError
from war.game.fast.dealing import possible_aces, possible_cards, under_way
from war.game.options import as_text
from war.game.reproduce import Recipe, reproduce
from war.game.rules import pack_of
from war.runs.run import Run
from war.runs.scheduler import Progress
from war.runs.sweeps import Sweep
from war.ui import controls, live, parts, provenance, rule_controls
from war.ui.charts import GREEN, GREY
from war.ui.compare.ranking import Bar, Ranking, faded
from war.ui.compare.section import Section, games_each, slow_ones, sweep_answer
from war.ui.exhibits import Source
from war.ui.screen import Answer
from war.ui.settings import Settings

TITLE = "Will it end before bedtime?"
ABOUT_LIMITS = "A turn limit can be cut to fit any time, so it is offered apart."
ABOUT_MID_GAME = (
    "Each game here starts from your count, with the cards in an unknown order. Wars and turns are counted "
    "from now."
)
AXIS_END = 2
"""The axis runs to this many times the minutes until bedtime."""


def section(settings: Settings) -> Section:
    half = len(pack_of(settings.rules).cards) // 2
    cards = settings["cards"] or (None if settings["aces"] is None else half)
    two = settings.rules.players == 2
    try:
        answer = _answer(settings, cards)
    except InputError as error:
        live.rest(settings)
        answer = Answer([parts.notice(str(error)), not two and rule_controls.two_players(settings)])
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


def _answer(settings: Settings, cards: int | None) -> Answer:
    """From so many `cards` in a game under way, or else from a new deal."""
    games, minutes, sure, pace = (settings[name] for name in ("games", "minutes", "sure", "pace"))
    known = under_way(settings.rules, cards, settings["aces"]) if cards else None
    run = Run(settings.rules, settings["seed"], 0, known)
    changes, in_time = single_changes(run.rules, mid_game=bool(cards)), cards_within(minutes, pace)
    limits, fewer_games = turn_limits(run.rules, in_time), min(games, bedtime.LIMIT_GAMES)

    def sweep(tried: list[Change], each: int, own: Sequence[int] = ()) -> Sweep[Timing]:
        runs = [replace(run, rules=change.rules) for change in tried]
        return Sweep.of(runs, each, Keep(bedtime.timing_of, pace), own)

    stops = EarlyStops.of(run, changes, in_time, fewer_games) if cards else sweep(limits, fewer_games)

    def draw(progress: Progress) -> Answer:
        changed, stopped = progress.results
        found = (
            MidGame(minutes, sure, changes, changed.samples, stops, stopped)
            if isinstance(stops, EarlyStops)
            else Bedtime(minutes, sure, changes + limits, changed.samples + stopped.samples)
        )
        return BedtimeView(settings, found, progress.running).whole() if changed.begun else Answer()

    return sweep_answer(settings, sweep(changes, games, own=[0]), draw, stops)


@dataclass(frozen=True)
class BedtimeView:
    """The section's figures, in the order of the screen."""

    settings: Settings
    found: Bedtime
    running: bool = False

    def whole(self) -> Answer:
        found, settings, here = self.found, self.settings, self._here
        said = mid_game.advice(here) if here else bedtime.advice(found)
        how_sure = controls.choice(
            "sure", settings.options["sure"], labelled=True, kind="war-small war-inline"
        )
        return Answer(
            lead=[parts.answer(*said), rule_controls.yours(settings), self._chart(), parts.asks(how_sure)],
            rest=[
                None if here else self._turn_limit(),
                parts.note(
                    f"Rules fit if {found.sure} games in 100 finish in time, and a game that does not end "
                    "counts as late. The gentlest change leaves the longest typical game. "
                    f"{ABOUT_MID_GAME if here else ABOUT_LIMITS} Choose a line to see more of it. ",
                    slow_ones((f"“{plan.name}”", plan.timing.games) for plan in found.plans if plan.slow),
                ),
                parts.fold(settings, "changes", "More changes", self._ranking(found.listed).shown),
                parts.rules_now(self._rules),
                parts.reproduce(TITLE, self._recipe, "the figures for your rules now"),
            ],
        )

    def _chart(self) -> h.Node:
        found, settings, seed = self.found, self.settings, self.settings["seed"]
        start = [f"{value}-{name}" for name, value in self._known.items() if value is not None]
        sure = [f"{found.sure}-sure"] * (found.sure != settings.options["sure"].default)
        topic = ["bedtime", *start, f"{found.minutes}-minutes-at-{as_text(settings['pace'])}s", *sure]
        games = games_each((plan.timing.games for plan in found.choices), seed)
        stem = provenance.stem(settings.rules, seed, settings["games"])
        return self._ranking(found.choices).exhibit(
            Source(settings, self._rules, games, stem, self.running, self._recipe.command),
            "bedtime",
            f"Which games are over within {count_of(found.minutes, 'minute')}",
            lambda: bedtime.table(found, seed, settings["pace"]),
            topic="-".join(topic),
        )

    def _turn_limit(self) -> h.Node:
        advice, limit = bedtime.limit_advice(self.found), self.found.limit
        link = limit and parts.link("Explore that turn limit", self._address(limit))
        return advice and h.p(data_key="limit")[advice, " ", link]

    @property
    def _here(self) -> MidGame | None:
        return self.found if isinstance(self.found, MidGame) else None

    @property
    def _known(self) -> dict[str, Any]:
        return self._here.known if self._here else {}

    @cached_property
    def _rules(self) -> str:
        rules, pace = self.found.now.rules, words.pace(self.settings["pace"])
        if not self._here:
            return f"{paragraph(rules)} {pace}"
        dealing, aces = self._here.stops.run.dealing, self.settings["aces"]
        among = "" if aces is None else f", with {aces} of the {dealing.pack.top_cards}"
        held = f"You hold {count_of(dealing.a_size, 'card')}{among}."
        return f"{held} {paragraph(rules, sizes=dealing.sizes)} {pace}"

    @cached_property
    def _recipe(self) -> Recipe:
        """For the rules as they are. Each other line leads to a page with its own."""
        now, given = self.found.now, {name: self.settings[name] for name in ("minutes", "pace", "seed")}
        name = "odds" if self._here else "simulate"
        return reproduce(name, now.rules, **self._known, **given, games=now.timing.games)

    def _address(self, plan: Plan) -> str:
        if not self._here:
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
        return Bar(
            plan.name,
            self._address(plan),
            Estimate(timing.typical),
            f"{self._how_many(plan)} in time",
            re.sub("(min|sec)(ute|ond)s?", r"\1", "· " + " · ".join(notes)),
            GREEN if plan.fits else GREY,
            timing.within[found.sure],
            chosen=plan is (found.gentlest or found.now),
            detail=self._here.effect(plan) if self._here and plan is not found.now else "",
        )

    def _how_many(self, plan: Plan) -> str:
        """As a count where a percentage would claim too much."""
        share = plan.in_time
        if share.count == share.total > 1 or share.exact:
            return "Always" if share.exact else f"all {share.total:,}"
        few = share.total < 100 or not share.count
        return f"{share.count:,} of {share.total:,}" if few else self.found.percent(share)
