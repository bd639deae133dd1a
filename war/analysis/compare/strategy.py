"""War's one strategy: the order in which a player picks up won cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from war.analysis import stats, tables, words
from war.analysis.compare.axes import USUAL_VALUES
from war.analysis.findings import Findings
from war.analysis.stats import Estimate, Share
from war.game.rules import OPTIONS, Rules, idle_options, seats_are_alike
from war.game.text.describe import capital, phrase
from war.game.text.variants import write_variant
from war.runs.run import Run
from war.runs.summary import Summary

if TYPE_CHECKING:
    from pandas import DataFrame

# When A wins a trick, "A's card first" is "winner's card first", so one of them stands for both.
HABITS = {
    "same": "No habit",
    "high-first": "High cards first",
    "low-first": "Low cards first",
    "winner-first": "Own card first",
    "loser-first": "Own card last",
}
BEST_OF_FOUR = 1.3
"""The best of four habits gets four chances to be lucky, so its lead must be this many times its margin."""


def habit_variants(rules: Rules) -> list[Rules]:
    """Each habit, for up to five cards face down and for the rules' own count."""
    counts = {rules.face_down, *(() if "face_down" in idle_options(rules) else range(6))}
    return [
        replace(rules, face_down=face_down, a_pickup=habit)
        for face_down in sorted(counts, key=USUAL_VALUES["face_down"].index)
        for habit in HABITS
    ]


class Wins(NamedTuple):
    chance: Estimate | None  # A's share of the games that someone won.
    not_ended: Share


def keep_wins(run: Run, summary: Summary) -> Wins:
    """A sweep's digest. Where no seat differs from another, the chance is known without playing."""
    findings = Findings(run, summary)
    chance: Estimate | None = findings.seats.get("a")
    if chance and seats_are_alike(run.played_rules):
        chance = stats.exactly(1 / run.players)
    return Wins(chance, findings.not_ended)


class Trial(NamedTuple):
    rules: Rules
    chance: Estimate | None
    not_ended: Share

    @property
    def habit(self) -> str:
        return HABITS[self.rules.a_pickup]


@dataclass(frozen=True)
class Strategy:
    rules: Rules
    trials: Sequence[Trial]

    @classmethod
    def of(cls, rules: Rules, played: Sequence[Wins | None]) -> "Strategy | None":
        """From the digests of `habit_variants`. None until they have all been played."""
        variants = habit_variants(rules)
        trials = [Trial(variant, *wins) for variant, wins in zip(variants, played, strict=True) if wins]
        return cls(rules, trials) if len(trials) == len(variants) else None

    @property
    def at_this_table(self) -> list[Trial]:
        """The habits under the rules' own face-down count, starting with none."""
        return [trial for trial in self.trials if trial.rules.face_down == self.rules.face_down]


def chance_text(chance: Estimate) -> str:
    """A chance with its margin, or a fair share, which has none."""
    return words.chance_with_margin(chance) if not chance.exact else f"{words.plain(100 * chance.value, 1)}%"


def advice(strategy: Strategy) -> tuple[str, str]:
    """The best habit, and what follows it."""
    rules, idle = strategy.rules, idle_options(strategy.rules)
    if "a_pickup" in idle and rules.shuffle == "pile":
        return "With a shuffled side pile, the order in which you pick up your cards makes no difference.", ""
    opening = "" if "face_down" in idle else f"with {phrase('face_down', rules.face_down)}, "
    none, *habits = strategy.at_this_table
    tried = [(trial, trial.chance) for trial in habits if trial.chance]
    if not none.chance or not tried:
        return capital(f"{opening}too few games have a winner to say which habit is best."), ""
    (best, top), *rest = sorted(tried, key=lambda pair: -pair[1].value)
    baseline = f"With no habit, A wins {chance_text(none.chance)}"
    baseline += ", since every seat is alike." if none.chance.exact else "."
    if not _beats(top, none.chance, BEST_OF_FOUR):
        return capital(f"{opening}no habit does clearly better than having none."), baseline
    after = [baseline]
    if rest and not _beats(top, rest[0][1], 1):
        after.append(f"“{rest[0][0].habit}” is within the noise of the best.")
    if best.not_ended.count:
        after.append(
            f"Chances leave out games that do not end: {words.how_often(best.not_ended)} with the best habit."
        )
    return capital(
        f"{opening}the best habit is “{best.habit}”: it wins {words.chance(top)} of games."
    ), " ".join(after)


def _beats(chance: Estimate, other: Estimate, margins: float) -> bool:
    lead = stats.difference(chance, other)
    return lead.value > margins * (lead.value - lead.low)


def table(strategy: Strategy, seed: int) -> "DataFrame":
    return tables.frame(
        {
            "Face down": OPTIONS["face_down"].show(trial.rules.face_down),
            "Habit": trial.habit,
            **tables.estimate_columns(tables.WIN, trial.chance, 100),
            "Do not end (%)": 100 * trial.not_ended.value,
            "Games": trial.not_ended.total,
            "Rules": write_variant(trial.rules),
            "Seed": seed,
        }
        for trial in strategy.trials
    )
