"""Bedtime from a game under way: what can still be changed, and what that does to the result."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Self

from war.analysis import claims, stats, words
from war.analysis.odds.bedtime import Bedtime, Plan, first_of_each_kind
from war.analysis.odds.changes import Change
from war.analysis.stats import Share
from war.game.describe import count_of
from war.game.fast.dealing import Scored
from war.game.rules import MAX_TURNS, Rules
from war.runs.paired import Paired, PairedRuns
from war.runs.run import Run

BY_THE_CLOCK = "Count the cards at bedtime"
TRIAL_GAMES, TRIAL_TURNS = 500, 1_000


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
class UnderWay(Bedtime):
    """Only what can be taken up in mid-game is tried, and the cards can always be counted at bedtime."""

    @cached_property
    def clock(self) -> Plan:
        """It ends every game in time, and leaves those that end sooner as they are."""
        now = self.now.timing
        within = {sure: min(time, self.minutes) for sure, time in now.within.items()}
        timing = now._replace(ended=now.games, typical=within[50], within=within)
        return Plan(BY_THE_CLOCK, self.now.rules, "clock", timing, Share.of(1, 1, exact=True), fits=True)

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

    def standing(self) -> str:
        return f"From here, {self.finish(self.now)} within {count_of(self.minutes, 'minute')}."

    def _remedy(self) -> str:
        return "To be sure of finishing, play on until bedtime, when whoever holds the most cards wins."


@dataclass(frozen=True)
class Counted(UnderWay):
    """From a count of the cards, so that the winners are known too. A is "you"."""

    stops: EarlyStops
    stopped: Paired

    @cached_property
    def crowns(self) -> dict[Rules, Share | None]:
        """Of the games that someone wins when played out, those in which a stop crowns that same player."""
        won = sum(self.stopped.summaries[0].wins)
        same = (stats.share(pairs.both_won - pairs.winner_changed, won) for pairs in self.stopped.pairs)
        return dict(zip(self.stops.variants, same, strict=True))

    @cached_property
    def clock(self) -> Plan:
        """The turn limit that stands in for it says who is crowned."""
        plan, counted = super().clock, self.stopped.summaries[1]
        timing = plan.timing._replace(games=counted.games, ended=counted.games, wins=counted.wins)
        return plan._replace(rules=self.stops.variants[0], timing=timing)

    def effect(self, plan: Plan) -> str:
        """With what the change does to the result."""
        before, after = (each.share(each.timing.wins[0]) for each in (self.now, plan))
        moves = f"goes from {_about(before)} to {_about(after)}"
        if not claims.compared(after, before).differs or _about(before) == _about(after):
            moves = "shows no clear change" if before.margin > 0.02 else f"stays near {_about(before)}"
        same = self.crowns.get(plan.rules)
        crowns = f"Crowns whoever would have won anyway in {_about(same)} of games. " if same else ""
        return f"{super().effect(plan)} {crowns}Your chance {moves}.".lstrip()

    def row(self, plan: Plan, seed: int, pace: float) -> dict[str, Any]:
        dealing = self.stops.run.dealing
        top = "aces" if plan.rules.cards_up == 1 else dealing.pack.top_cards  # A heading in released files.
        return {
            **super().row(plan, seed, pace),
            "Your cards": dealing.a_size,
            f"Your {top}": dealing.targets[0] if isinstance(dealing, Scored) else None,
            "You win (%)": 100 * plan.timing.wins[0] / plan.timing.games,
            "They win (%)": 100 * plan.timing.wins[1] / plan.timing.games,
            "Same winner (%)": 100 * same.value if (same := self.crowns.get(plan.rules)) else None,
        }


def _about(share: Share) -> str:
    return words.chance(share) if share.margin > 0.1 else words.whole_percent(share)
