"""What the map shows, in words and as a table."""

import math

from war.analysis import stats, tables
from war.analysis.compare.figures import (
    RARELY,
    STATISTICS,
    limits_in_minutes,
)
from war.analysis.compare.grid import AS_AXIS, Grid
from war.analysis.compare.rule_map import RuleMap
from war.analysis.compare.variants import options_in_words, unvaried_options
from war.analysis.stats import Estimate, Share
from war.game.describe import count_of
from war.game.rules import OPTIONS, effective, idle_options
from war.game.variants import write_variant

STRAY = 1.5
"""The lowest and highest of many figures lie further apart by luck than any two do, by about this factor."""
STEADY = 100
"""With this many games, a length lacks an interval only because it hardly varies."""
MOST_TIES = 2
"""More variants than this that are level with the lowest or the highest are counted instead."""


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
    which = f"in {len(tied)} other variants" if len(tied) > MOST_TIES else f"with {', or with '.join(tied)}"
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


def tidy_table(found: RuleMap, seed: int, pace: float) -> tables.Frame:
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
