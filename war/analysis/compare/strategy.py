"""War's one strategy: the order in which a player picks up won cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from war.analysis import claims, stats, tables, words
from war.analysis.claims import Claim
from war.analysis.compare.grid import USUAL_VALUES
from war.analysis.findings import Findings
from war.analysis.stats import Estimate, Share
from war.game.describe import capital, listed, phrase
from war.game.rules import OPTIONS, Rules, idle_options, seats_are_alike
from war.game.variants import write_variant
from war.runs.run import Run
from war.runs.summary import Summary
from war.runs.sweeps import Sample

# When A wins a trick, "A's card first" is "winner's card first", so one of them stands for both.
HABITS = {
    "same": "No habit",
    "high-first": "High cards first",
    "low-first": "Low cards first",
    "winner-first": "Own card first",
    "loser-first": "Own card last",
}
WINS = "A wins (% of all games)"
FEW_UNWON = 0.001
"""So small a share of games with no winner does not show in a fair share, which has one decimal place."""


def habit_variants(rules: Rules) -> list[Rules]:
    """Each habit, for up to five cards face down and for the rules' own count."""
    counts = {rules.face_down, *(() if "face_down" in idle_options(rules) else range(6))}
    return [
        replace(rules, face_down=face_down, a_pickup=habit)
        for face_down in sorted(counts, key=USUAL_VALUES["face_down"].index)
        for habit in HABITS
    ]


class Habit(NamedTuple):
    """How a habit fares, in shares of all games. Leaving out those that nobody wins would favour some."""

    rules: Rules
    chance: Estimate | None  # None if nobody won a game.
    not_ended: Share
    drawn: Share
    slow: bool = False

    @property
    def always_won(self) -> bool:
        """Whether as good as every game had a winner."""
        return self.not_ended.value + self.drawn.value < FEW_UNWON

    @property
    def name(self) -> str:
        return HABITS[self.rules.a_pickup]


def keep_wins(run: Run, summary: Summary) -> Habit:
    """A sweep's digest. Where no seat differs from another, A has an equal part of the games that are won."""
    findings = Findings(run, summary)
    won = findings.share(sum(summary.wins))
    chance: Estimate = findings.outcomes["a"]
    if seats_are_alike(run.played_rules):
        chance = (stats.exactly(1) if 1 - won.value < FEW_UNWON else won).times(1 / run.players)
    return Habit(run.rules, chance if won.count else None, findings.not_ended, findings.outcomes["draw"])


@dataclass(frozen=True)
class Strategy:
    rules: Rules
    habits: Sequence[Habit]

    @classmethod
    def of(cls, rules: Rules, samples: Sequence[Sample[Habit] | None]) -> "Strategy":
        """From those of `habit_variants` that have been played. Equal games share a sample."""
        played = zip(habit_variants(rules), samples, strict=True)
        return cls(
            rules,
            [sample.digest._replace(rules=variant, slow=sample.slow) for variant, sample in played if sample],
        )

    @property
    def at_this_table(self) -> list[Habit]:
        """The habits under the rules' own face-down count, starting with none."""
        return [habit for habit in self.habits if habit.rules.face_down == self.rules.face_down]

    @property
    def always_won(self) -> bool:
        return all(habit.always_won for habit in self.at_this_table)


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
    tried = [(habit, habit.chance) for habit in habits if habit.chance]
    if not none.chance or not tried:
        return capital(f"{opening}too few games have a winner to say which habit is best."), ""
    (best, top), *rest = sorted(tried, key=lambda pair: -pair[1].value)
    baseline = f"With no habit, A wins {chance_text(none.chance)}"
    baseline += ", since every seat is alike." if none.chance.exact else "."
    base = "" if strategy.always_won else " A game that nobody wins counts as not won."
    if claims.compared(top, none.chance, looks=len(tried)) is not Claim.HIGHER:
        return capital(f"{opening}no habit does clearly better than having none."), baseline + base
    after = [baseline]
    if level := [f"“{habit.name}”" for habit, chance in rest if not claims.compared(top, chance).differs]:
        after.append(
            f"{listed(level)} {'are' if level[1:] else 'is'} {Claim.WITHIN_NOISE.value} of the best."
        )
    wins = f"it wins {words.chance(top)} of {'games' if strategy.always_won else 'all games'}"
    return capital(f"{opening}the best habit is “{best.name}”: {wins}."), " ".join(after) + base


def table(strategy: Strategy, seed: int) -> tables.Frame:
    return tables.frame(
        {
            "Face down": OPTIONS["face_down"].show(habit.rules.face_down),
            "Habit": habit.name,
            **tables.estimate_columns(WINS, habit.chance, 100),
            "Do not end (%)": 100 * habit.not_ended.value,
            "Draws (%)": 100 * habit.drawn.value,
            "Games": habit.not_ended.total,
            "Rules": write_variant(habit.rules),
            "Seed": seed,
        }
        for habit in strategy.habits
    )
