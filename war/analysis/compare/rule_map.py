"""The map: one figure for every variant of a grid."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from war.analysis.compare.figures import Figures, Statistic, often_endless, statistics_for
from war.analysis.compare.grid import AS_AXIS, PACK_SIZE, Axis, Grid
from war.analysis.stats import Estimate
from war.game.describe import phrase, spelled
from war.game.rules import OPTIONS, Rules
from war.runs.sweeps import Sample

Item = TypeVar("Item")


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

    @cached_property
    def statistic(self) -> Statistic:
        return statistics_for(self.grid.variants)[self.figure]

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
    def ranked(self) -> dict[Rules, Estimate]:
        """The figures to compare, lowest first. One-sided ones are left out, unless there are no others."""
        found = {cell.rules: cell.figure for cell in self.cells if cell.figure}
        fair = {cell.rules: cell.figure for cell in self.cells if cell.figure and not cell.one_sided}
        return dict(sorted((fair or found).items(), key=lambda pair: pair[1].value))

    @property
    def title(self) -> str:
        subject, unit = self.statistic.subject, self.statistic.unit
        labels = [self.label(axis.name) for axis in reversed(self.grid.axes)]
        by = " and ".join(label if label.startswith("A's") else label.lower() for label in labels)
        return f"{subject}{f' ({unit}s)' if unit in ('turn', 'minute') else ''}, by {by}"

    def value_across(self, cell: MapCell) -> Any:
        return getattr(cell.rules, self.across.name)

    def name_of(self, rules: Rules) -> str:
        return " and ".join(self.phrase(name, value) for name, value in self.grid.values_in(rules).items())

    def in_a_sentence(self, rules: Rules) -> str:
        """A variant's name, to follow the word "with"."""
        phrases = {name: self.phrase(name, value) for name, value in self.grid.values_in(rules).items()}
        return " and ".join(
            text if AS_AXIS[name].follows_with else f"“{text}”" for name, text in phrases.items()
        )

    def label(self, name: str) -> str:
        return PACK_SIZE.label if self._in_cards(name) else AS_AXIS[name].label or OPTIONS[name].label

    def count(self, name: str, value: int) -> int:
        """An option's value, as the page gives it."""
        rules = self.grid.variants[0]
        return value * rules.suits + rules.jokers if self._in_cards(name) else value

    def phrase(self, name: str, value: Any) -> str:
        return spelled(self.count(name, value), "card") if self._in_cards(name) else phrase(name, value)

    def _in_cards(self, name: str) -> bool:
        return name == "ranks" and self.grid.sizes_the_pack
