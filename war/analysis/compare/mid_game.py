"""Bedtime from a game under way: whether it ends in time, who wins, and what can still be changed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Self

from war.analysis import stats, words
from war.analysis.compare.bedtime import Bedtime, Plan, first_of_each_kind
from war.analysis.compare.changes import Change
from war.analysis.compare.figures import RARELY
from war.analysis.stats import Share
from war.game.describe import count_of, what_changes
from war.game.fast.dealing import Scored
from war.game.rules import MAX_TURNS, Rules
from war.runs.paired import Paired, PairedRuns
from war.runs.run import Run

BY_THE_CLOCK = "Count the cards at bedtime"
TRIAL_GAMES, TRIAL_TURNS = 500, 1_000
CLEAR_LEAD = 0.005
"""A player is the favourite if their share of the wins is surely this far above a half."""


@lru_cache(maxsize=64)
def _turns_in(run: Run, cards: int) -> int:
    """The turns that lay so many cards, on average. The engines can stop at a turn, but not at a time."""
    most = run.rules.turn_limit or MAX_TURNS
    trial = replace(run, rules=replace(run.rules, turn_limit=min(cards, TRIAL_TURNS, most)))
    rows = trial.rows(1, TRIAL_GAMES)
    return min(max(round(cards * int(rows["turns"].sum()) / int(rows["cards_laid"].sum())), 1), most)


@dataclass(frozen=True)
class EarlyStops:
    """The same games played out, stopped by the clock after so many `cards`, and by other `limits`."""

    run: Run
    cards: int
    limits: tuple[Rules, ...]
    games: int

    @classmethod
    def of(cls, run: Run, tried: Iterable[Change], cards: int, games: int) -> Self:
        return cls(run, cards, tuple(change.rules for change in tried if change.kind == "war_limit"), games)

    @property
    def variants(self) -> list[Rules]:
        return [replace(self.run.rules, turn_limit=_turns_in(self.run, self.cards)), *self.limits]

    def play(self, first: int, count: int) -> Paired:
        stopped = (replace(self.run, rules=rules) for rules in self.variants)
        return PairedRuns((self.run, *stopped), self.games).play(first, count)


@dataclass(frozen=True)
class MidGame(Bedtime):
    """A is "you"."""

    stops: EarlyStops
    stopped: Paired

    @property
    def known(self) -> dict[str, int | None]:
        """A's `cards` and `aces`."""
        dealing = self.stops.run.dealing
        return {"cards": dealing.a_size, "aces": dealing.targets[0] if isinstance(dealing, Scored) else None}

    @cached_property
    def crowns(self) -> dict[Rules, Share | None]:
        """Of the games that someone wins when played out, those in which a stop crowns that same player."""
        won = sum(self.stopped.summaries[0].wins)
        same = (stats.share(pairs.both_won - pairs.winner_changed, won) for pairs in self.stopped.pairs)
        return dict(zip(self.stops.variants, same, strict=True))

    @cached_property
    def clock(self) -> Plan:
        """It ends every game in time, and leaves those that end sooner as they are."""
        now, minutes, counted = self.now.timing, self.minutes, self.stopped.summaries[1]
        games, within = counted.games, {sure: min(time, minutes) for sure, time in now.within.items()}
        timing = now._replace(games=games, ended=games, typical=within[50], within=within, wins=counted.wins)
        always = Share(1, 1, 1, exact=True, count=games, total=games)
        return Plan(BY_THE_CLOCK, self.stops.variants[0], "clock", timing, always, fits=True)

    @property
    def listed(self) -> list[Plan]:
        """The game as it is, then the changes, gentlest first, without those that lengthen it."""
        return [self.now, self.clock, *(plan for plan in self.ranked if not self.lengthens(plan))]

    @property
    def gentlest(self) -> Plan | None:
        return None if self.now.fits else self.clock

    @property
    def choices(self) -> list[Plan]:
        """The game as it is and, if a change is needed, the gentlest of each kind that works."""
        needed = (plan for plan in self.listed if plan.fits and not self.now.fits)
        return first_of_each_kind([self.now, *needed])

    def effect(self, plan: Plan) -> str:
        """What a change does to the result, and how it is played where its name leaves that out."""
        before, after = (each.share(each.timing.wins[0]) for each in (self.now, plan))
        moves = f"goes from {_about(before)} to {_about(after)}"
        if stats.difference(after, before).holds(0) or _about(before) == _about(after):
            moves = "shows no clear change" if before.margin > 0.02 else f"stays near {_about(before)}"
        same = self.crowns.get(plan.rules)
        crowns = f"Crowns whoever would have won anyway in {_about(same)} of games. " if same else ""
        by_rank = plan.kind == "face_down" and plan.rules.face_down == "rank"
        how = f"{what_changes(self.now.rules, plan.rules)} " if by_rank else ""
        return f"{how}{crowns}Your chance {moves}."

    def row(self, plan: Plan, seed: int, pace: float) -> dict[str, Any]:
        return {
            **super().row(plan, seed, pace),
            "Your cards": self.known["cards"],
            "Your aces": self.known["aces"],
            "You win (%)": 100 * plan.timing.wins[0] / plan.timing.games,
            "They win (%)": 100 * plan.timing.wins[1] / plan.timing.games,
            "Same winner (%)": 100 * same.value if (same := self.crowns.get(plan.rules)) else None,
        }


def _about(share: Share) -> str:
    return words.chance(share) if share.margin > 0.1 else words.whole_percent(share)


def advice(found: MidGame) -> tuple[str, str]:
    """The chance that it ends in time as it is, and then who is likely to win and what to do."""
    mine, theirs = found.stops.run.dealing.sizes
    time = count_of(found.minutes, "minute")
    if found.now.fits:
        action = "There is no need to change anything."
    elif found.enough_games:
        action = "The gentlest change is to play on until bedtime, when whoever holds more cards wins."
    else:
        action = "That is too few games to say whether a change is needed."
    return (
        f"At {count_of(mine, 'card')} to {theirs}, {found.finish(found.now)} within {time}.",
        f"{_favourite(found)} {action}",
    )


def _favourite(found: MidGame) -> str:
    now, (mine, theirs) = found.now, found.now.timing.wins
    if not (lead := stats.share(mine, mine + theirs)):
        return "None of these games had a winner."
    if found.stops.run.is_even:
        return "Neither of you is ahead: your chances are exactly even."
    chances = f"you win {_about(now.share(mine))} of games, and they win {_about(now.share(theirs))}"
    if mine + theirs < (1 - RARELY) * now.timing.games:
        chances += ". The rest have no winner"
    if lead.low - CLEAR_LEAD <= 0.5 <= lead.high + CLEAR_LEAD:
        return f"Neither of you is clearly ahead: {chances}."
    return f"{'You are' if mine > theirs else 'The other player is'} more likely to win: {chances}."
