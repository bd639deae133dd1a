"""The map: one figure for every variant of a grid."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from war.analysis import stats, tables
from war.analysis.compare.figures import (
    RARELY,
    STATISTICS,
    Figures,
    Statistic,
    limits_in_minutes,
    often_endless,
)
from war.analysis.compare.grid import AS_AXIS, Axis, Grid
from war.analysis.compare.variants import options_in_words, unvaried_options
from war.analysis.stats import Estimate, Share
from war.game.describe import count_of, phrase, spelled
from war.game.rules import OPTIONS, Rules, effective, idle_options
from war.game.variants import write_variant
from war.runs.sweeps import Sample

if TYPE_CHECKING:
    from pandas import DataFrame

Item = TypeVar("Item")
STRAY = 1.5
"""The lowest and highest of many figures lie further apart by luck than any two do, by about this factor."""
STEADY = 100
"""With this many games, a length lacks an interval only because it hardly varies."""
MOST_NAMED = 2
"""More variants than this that are level with the lowest or the highest are counted instead."""


class MapCell(NamedTuple):
    """A variant, as one statistic shows it."""

    rules: Rules
    sample: Sample[Figures] | None  # None until it has been played.
    figure: Estimate | None = None
    not_ended: Estimate | None = None
    one_sided: bool = False  # The figure covers only the games that ended, and many did not.


@dataclass(frozen=True)
class RuleMap:
    grid: Grid
    samples: Sequence[Sample[Figures] | None]
    figure: str

    @property
    def statistic(self) -> Statistic:
        return STATISTICS[self.figure]

    @property
    def across(self) -> Axis:
        return self.grid.axes[-1]

    @property
    def down(self) -> Axis | None:
        return self.grid.axes[0] if len(self.grid.axes) == 2 else None

    @cached_property
    def cells(self) -> list[MapCell]:
        def cell(rules: Rules, sample: Sample[Figures] | None) -> MapCell:
            if not sample:
                return MapCell(rules, None)
            one_sided = self.statistic.of_ended and often_endless(sample.digest)
            return MapCell(rules, sample, sample.digest[self.figure], sample.digest["endless"], one_sided)

        return list(map(cell, self.grid.variants, self.samples))

    def in_rows(self, items: Sequence[Item]) -> list[Sequence[Item]]:
        """An item for each cell, as a row for each value of the option down."""
        width = len(self.across.values)
        return [items[start : start + width] for start in range(0, len(items), width)]

    @property
    def row_names(self) -> list[str]:
        return [self.phrase(self.down.name, value) for value in self.down.values] if self.down else [""]

    @cached_property
    def fair(self) -> list[tuple[Rules, Estimate]]:
        """The figures that can be compared, lowest first."""
        found = [(cell.rules, cell.figure) for cell in self.cells if cell.figure and not cell.one_sided]
        return sorted(found, key=lambda pair: pair[1].value)

    @property
    def title(self) -> str:
        subject, unit = self.statistic.subject, self.statistic.unit
        labels = [self.label(axis.name) for axis in reversed(self.grid.axes)]
        by = " and ".join(label if label.startswith("A's") else label.lower() for label in labels)
        return f"{subject}{f' ({unit}s)' if unit in ('turn', 'minute') else ''}, by {by}"

    def name_of(self, rules: Rules) -> str:
        return " and ".join(self.phrase(name, value) for name, value in self.grid.values_in(rules).items())

    def in_a_sentence(self, rules: Rules) -> str:
        """A variant's name, to follow the word "with"."""
        phrases = {name: self.phrase(name, value) for name, value in self.grid.values_in(rules).items()}
        return " and ".join(
            text if AS_AXIS[name].follows_with else f"“{text}”" for name, text in phrases.items()
        )

    @cached_property
    def _by_cards(self) -> bool:
        """Ranks are better known as cards where there is one suit, and on a single line of lengths."""
        a_line = self.statistic.of_ended and not self.down
        return all((a_line or rules.suits == 1) and not rules.jokers for rules in self.grid.variants)

    def noun(self, name: str) -> str:
        """What an option counts."""
        return "card" if name == "ranks" and self._by_cards else name.removesuffix("s")

    def count(self, name: str, value: int) -> int:
        """How many of its `noun` an option's value stands for."""
        return value * self.grid.variants[0].suits if self.noun(name) == "card" else value

    def label(self, name: str) -> str:
        return (
            "Cards in the pack" if self.noun(name) == "card" else AS_AXIS[name].label or OPTIONS[name].label
        )

    def phrase(self, name: str, value: Any) -> str:
        return spelled(self.count(name, value), "card") if self.noun(name) == "card" else phrase(name, value)

    def either(self, values: Sequence[int]) -> str:
        """Some values of the option across, as in "0 or 1 joker"."""
        *most, last = (self.count(self.across.name, value) for value in sorted(values))
        listed = [", ".join(map(str, most)), count_of(last, self.noun(self.across.name))]
        return " or ".join(filter(None, listed))


def answer(found: RuleMap) -> tuple[str, str]:
    """The lowest figure and the highest, if they differ by more than luck, and then where they are."""
    if len(found.cells) > 1 and len({effective(rules) for rules in found.grid.variants}) == 1:
        why = " ".join(f"{OPTIONS[axis.name].label}: {OPTIONS[axis.name].help}" for axis in found.grid.axes)
        return "Under your other rules, these variants are all the same game.", why
    if not found.fair:
        return _nothing_to_map(found), ""
    statistic, (low_rules, low), (high_rules, high) = found.statistic, found.fair[0], found.fair[-1]
    if len(found.fair) == 1:
        return f"{statistic.subject} is {statistic.with_unit(low)} with {found.in_a_sentence(low_rules)}.", ""
    if level := _level(found, low, high):
        return level, ""
    none = _met_none(found)
    lowest = none or f"lowest with {found.in_a_sentence(low_rules)}"
    where = f"It is {lowest}, and highest with {found.in_a_sentence(high_rules)}."
    ties = [None if none else _ties(found, 0, "low"), _ties(found, -1, "high")]
    return (
        f"{statistic.subject} runs from {statistic.briefly(low)} to {statistic.with_unit(high)}.",
        " ".join(filter(None, [where, *ties])),
    )


def _ties(found: RuleMap, place: int, end: str) -> str | None:
    """The variants that the games do not tell from the one at this place in `fair`."""
    named, extreme = found.fair[place]

    def level(figure: Estimate) -> bool:
        gap = stats.difference(figure, extreme)
        return gap.holds(0) if gap.has_interval else not gap.value

    tied = [found.in_a_sentence(rules) for rules, figure in found.fair if rules != named and level(figure)]
    if not tied:
        return None
    which = f"in {len(tied)} other variants" if len(tied) > MOST_NAMED else f"with {', or with '.join(tied)}"
    return f"It {'is' if extreme.exact else 'may be'} just as {end} {which}."


def _level(found: RuleMap, low: Estimate, high: Estimate) -> str | None:
    """What to say if the games do not tell the lowest figure from the highest."""
    statistic = found.statistic
    steady = statistic.of_ended and min(sample.games for sample in found.samples if sample) >= STEADY
    if not steady and not (low.has_interval and high.has_interval):
        return "That is too few games to tell these variants apart."
    noise = sum(reach for reach in (low.high - low.value, high.value - high.low) if reach < math.inf)
    if _is_none(high) or (not noise and statistic.briefly(low) == statistic.briefly(high)):
        return f"{statistic.subject} is {statistic.with_unit(high)} for every variant."
    if high.value - low.value <= STRAY * noise:
        return f"{statistic.subject} shows no clear change: the differences are within the noise."
    return None


def _is_none(figure: Estimate | None) -> bool:
    return isinstance(figure, Share) and not figure.count


def _met_none(found: RuleMap) -> str | None:
    """Which variants share the lowest place, because their games met none."""
    none = [cell.rules for cell in found.cells if _is_none(cell.figure)]
    if len(none) < 2:
        return None
    name = found.across.name
    if found.down or OPTIONS[name].choices or not AS_AXIS[name].follows_with:
        return f"lowest in {len(none)} of the {len(found.cells)} variants"
    return f"lowest with {found.either([getattr(rules, name) for rules in none])}"


def _nothing_to_map(found: RuleMap) -> str:
    if not any(found.samples):
        return "No variant has been played yet."
    if found.figure == "first_out" and all(rules.players == 2 for rules in found.grid.variants):
        return "With two players, nobody is out until the game is over."
    if found.statistic.of_ended:
        return "Too few of these games end to map this figure."
    return "Too few of these games have a winner to map this figure."


def shared_rules(grid: Grid) -> str:
    """The rules that are not varied."""
    shared = options_in_words(unvaried_options(grid.variants), grid.variants)
    return f"Shared rules: {shared}. The rest are standard." if shared else "Other rules are standard."


def rules_in_full(grid: Grid) -> str:
    """Every rule that is not varied, the standard ones too, for a picture that must stand alone."""
    unsaid = set.intersection(*map(idle_options, grid.variants)) | {axis.name for axis in grid.axes}
    values = {name: getattr(grid.variants[0], name) for name in OPTIONS if name not in unsaid}
    said = {
        name: value
        for name, value in values.items()
        if not AS_AXIS[name].adds_a_rule or value != OPTIONS[name].default
    }
    partly = "pickup" in said and any(rules.shuffle != "never" for rules in grid.variants)
    order = " The order of picking up applies only with no shuffling." if partly else ""
    return f"Shared rules: {options_in_words(said, grid.variants)}.{order}"


def notes(found: RuleMap) -> list[str]:
    """What the answer leaves out, and how long the highest turn limit is."""
    count = sum(cell.one_sided for cell in found.cells)
    left_out = f"That leaves out {count_of(count, 'variant')} in which over {RARELY:.0%} of games do not end."
    limits = limits_in_minutes((cell.rules, cell.sample.digest) for cell in found.cells if cell.sample)
    return [left_out] * bool(count and found.fair) + limits[-1:]


def tidy_table(found: RuleMap, seed: int, pace: float) -> "DataFrame":
    """A row for each variant that has been played, with every figure and what is needed to play it again."""
    rows = []
    for rules, sample, *_ in found.cells:
        if sample:
            row = found.grid.values_in(rules) | {"games": sample.games}
            for name, statistic in STATISTICS.items():
                figure = sample.digest[name]
                cells = tables.estimate_columns("", figure and statistic.plotted(figure)).values()
                row |= zip((statistic.column + end for end in ("", "_low", "_high")), cells, strict=True)
            rows.append(row | {"seed": seed, "pace": pace, "rules": write_variant(rules)})
    return tables.frame(rows)
