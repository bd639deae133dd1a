"""The map: one figure for every variant of a grid."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from war.analysis import stats, tables, words
from war.analysis.compare import yardsticks
from war.analysis.compare.grid import Axis, Grid
from war.analysis.compare.variants import options_in_words, unvaried_options
from war.analysis.compare.yardsticks import YARDSTICKS, Figures, Yardstick
from war.analysis.stats import Estimate, Share
from war.game.describe import count_of, phrase, spelled
from war.game.rules import OPTIONS, PACK_OPTIONS, Rules, effective, idle_options
from war.game.variants import write_variant

if TYPE_CHECKING:
    from pandas import DataFrame

STRAY = 1.5
"""The lowest and highest of many figures lie further apart by luck than any two do, by about this factor."""
STEADY = 100
"""With this many games, a length lacks an interval only because it hardly varies."""
MOST_NAMED = 2
"""More variants than this that are level with the lowest or the highest are counted instead."""
GOES_WITHOUT_SAYING = ("jokers", "low_beats_high", "a_pickup", "turn_limit", "war_limit", "ending")
"""At their defaults, these options add no rule to the game."""
FOLLOWS_WITH = ("face_down", "shuffle", *PACK_OPTIONS, "players")
"""The options whose phrases can follow the word "with". Any other's is quoted."""
AXIS_LABELS = {
    "short": "The rule for too few cards",
    "low_beats_high": "Whether the lowest card beats the highest",
    "war_limit": "Wars needed to win",
}
"""For options whose own labels cannot follow the word "by"."""


class Cell(NamedTuple):
    rules: Rules
    figures: Figures | None  # None until it has been played.
    games: int


class Spot(NamedTuple):
    """A cell as one figure shows it."""

    rules: Rules
    figure: Estimate | None
    not_ended: Estimate | None
    flattered: bool  # The figure covers only the games that ended, and many did not.


class Series(NamedTuple):
    """The spots along the last axis, for one value of the other."""

    name: str  # Empty if there is no other.
    spots: list[Spot]


@dataclass(frozen=True)
class RuleMap:
    grid: Grid
    cells: Sequence[Cell]
    figure: str

    @property
    def yardstick(self) -> Yardstick:
        return YARDSTICKS[self.figure]

    @property
    def across(self) -> Axis:
        return self.grid.axes[-1]

    @property
    def down(self) -> Axis | None:
        return self.grid.axes[0] if len(self.grid.axes) == 2 else None

    @cached_property
    def spots(self) -> list[Spot]:
        return [
            Spot(
                rules,
                figures[self.figure],
                figures["endless"],
                self.yardstick.of_ended and yardsticks.often_endless(figures),
            )
            if figures
            else Spot(rules, None, None, False)
            for rules, figures, _ in self.cells
        ]

    @cached_property
    def series(self) -> list[Series]:
        names = [self.phrase(self.down.name, value) for value in self.down.values] if self.down else [""]
        width = len(self.across.values)
        return [Series(name, self.spots[row * width : (row + 1) * width]) for row, name in enumerate(names)]

    @cached_property
    def fair(self) -> list[tuple[Rules, Estimate]]:
        """The figures that can be compared, lowest first."""
        found = [(spot.rules, spot.figure) for spot in self.spots if spot.figure and not spot.flattered]
        return sorted(found, key=lambda pair: pair[1].value)

    @property
    def title(self) -> str:
        subject, unit = self.yardstick.subject, self.yardstick.unit
        labels = [self.label(axis.name) for axis in reversed(self.grid.axes)]
        by = " and ".join(label if label.startswith("A's") else label.lower() for label in labels)
        return f"{subject}{f' ({unit}s)' if unit in ('turn', 'minute') else ''}, by {by}"

    def name_of(self, rules: Rules) -> str:
        return " and ".join(self.phrase(name, value) for name, value in self.grid.values_in(rules).items())

    def in_a_sentence(self, rules: Rules) -> str:
        """A variant's name, to follow the word "with"."""
        phrases = {name: self.phrase(name, value) for name, value in self.grid.values_in(rules).items()}
        return " and ".join(text if name in FOLLOWS_WITH else f"“{text}”" for name, text in phrases.items())

    @cached_property
    def _a_card_a_rank(self) -> bool:
        return all(rules.suits == 1 and not rules.jokers for rules in self.grid.variants)

    def noun(self, name: str) -> str:
        """What an option counts. With one suit and no jokers, ranks are better known as cards."""
        return "cards" if name == "ranks" and self._a_card_a_rank else name

    def label(self, name: str) -> str:
        return (
            "Cards in the pack" if self.noun(name) == "cards" else AXIS_LABELS.get(name, OPTIONS[name].label)
        )

    def phrase(self, name: str, value: Any) -> str:
        return spelled(value, "card") if self.noun(name) == "cards" else phrase(name, value)


def answer(found: RuleMap) -> tuple[str, str]:
    """The lowest figure and the highest, if they differ by more than luck, and then where they are."""
    if len(found.cells) > 1 and len({effective(rules) for rules in found.grid.variants}) == 1:
        why = " ".join(f"{OPTIONS[axis.name].label}: {OPTIONS[axis.name].help}" for axis in found.grid.axes)
        return "Under your other rules, these variants are all the same game.", why
    if not found.fair:
        return _nothing_to_map(found), ""
    yardstick, (low_rules, low), (high_rules, high) = found.yardstick, found.fair[0], found.fair[-1]
    if len(found.fair) == 1:
        return f"{yardstick.subject} is {yardstick.with_unit(low)} with {found.in_a_sentence(low_rules)}.", ""
    if level := _level(found, low, high):
        return level, ""
    none = _met_none(found)
    lowest = none or f"lowest with {found.in_a_sentence(low_rules)}"
    where = f"It is {lowest}, and highest with {found.in_a_sentence(high_rules)}."
    ties = [None if none else _ties(found, 0, "low"), _ties(found, -1, "high")]
    return (
        f"{yardstick.subject} runs from {yardstick.briefly(low)} to {yardstick.with_unit(high)}.",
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
    yardstick = found.yardstick
    steady = yardstick.of_ended and min(cell.games for cell in found.cells) >= STEADY
    if not steady and not (low.has_interval and high.has_interval):
        return "That is too few games to tell these variants apart."
    noise = sum(reach for reach in (low.high - low.value, high.value - high.low) if reach < math.inf)
    if _is_none(high) or (not noise and yardstick.briefly(low) == yardstick.briefly(high)):
        return f"{yardstick.subject} is {yardstick.with_unit(high)} for every variant."
    if high.value - low.value <= STRAY * noise:
        return f"{yardstick.subject} shows no clear change: the differences are within the noise."
    return None


def _is_none(figure: Estimate | None) -> bool:
    return isinstance(figure, Share) and not figure.count


def _met_none(found: RuleMap) -> str | None:
    """Which variants share the lowest place, because their games met none."""
    none = [spot.rules for spot in found.spots if _is_none(spot.figure)]
    if len(none) < 2:
        return None
    name = found.across.name
    if found.down or name not in (*PACK_OPTIONS, "players"):
        return f"lowest in {len(none)} of the {len(found.cells)} variants"
    *most, last = (str(getattr(rules, name)) for rules in none)
    return f"lowest with {', '.join(most)} or {last} {found.noun(name)}"


def _nothing_to_map(found: RuleMap) -> str:
    if not any(cell.figures for cell in found.cells):
        return "No variant has been played yet."
    if found.figure == "first_out" and all(rules.players == 2 for rules in found.grid.variants):
        return "With two players, nobody is out until the game is over."
    if found.yardstick.of_ended:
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
        if name not in GOES_WITHOUT_SAYING or value != OPTIONS[name].default
    }
    partly = "pickup" in said and any(rules.shuffle != "never" for rules in grid.variants)
    order = " The order of picking up applies only with no shuffling." if partly else ""
    return f"Shared rules: {options_in_words(said, grid.variants)}.{order}"


def notes(found: RuleMap) -> list[str]:
    """What the answer leaves out."""
    return [note for note in (_left_out(found), _limit_in_minutes(found)) if note]


def _left_out(found: RuleMap) -> str | None:
    count = sum(spot.flattered for spot in found.spots)
    if not count or not found.fair:
        return None
    variants = count_of(count, "variant")
    return f"That leaves out {variants} in which over {yardsticks.RARELY:.0%} of games do not end."


def _limit_in_minutes(found: RuleMap) -> str | None:
    limit = max(rules.turn_limit for rules in found.grid.variants)
    times = [
        minutes
        for rules, figures, _ in found.cells
        if figures and rules.turn_limit == limit and (minutes := yardsticks.limit_minutes(limit, figures))
    ]
    if not times:
        return None
    about = words.from_to(words.minutes(min(times)), words.minutes(max(times)))
    return f"A limit of {count_of(limit, 'turn')} is about {about}."


def tidy_table(grid: Grid, cells: Sequence[Cell], seed: int, pace: float) -> "DataFrame":
    """A row for each variant that has been played, with every figure and what is needed to play it again."""
    rows = []
    for rules, figures, games in cells:
        if figures:
            row = grid.values_in(rules)
            row["games"] = games
            for name, yardstick in YARDSTICKS.items():
                row |= _columns(yardstick, figures[name])
            rows.append(row | {"seed": seed, "pace": pace, "rules": write_variant(rules)})
    return tables.frame(rows)


def _columns(yardstick: Yardstick, figure: Estimate | None) -> dict[str, float | None]:
    cells = tables.estimate_columns("", figure and yardstick.plotted(figure)).values()
    return dict(zip((yardstick.column + end for end in ("", "_low", "_high")), cells, strict=True))
