"""Where endless games come and go with the pack's size, a range says little. These findings say more."""

from itertools import pairwise
from typing import NamedTuple

from war.analysis import words
from war.analysis.compare.rule_map import RuleMap
from war.analysis.stats import Share

LEAP = 0.5
"""A step from no endless game leads the answer if it surely reaches this share."""
FEWEST_TEETH = 4
"""So many odd sizes in a row must stand above their neighbours to make a pattern."""


class Size(NamedTuple):
    value: int  # Of the option across.
    not_ended: Share


def _sizes(found: RuleMap) -> list[Size]:
    """Smallest first. There are none unless the map is one line of endless games by the number of ranks."""
    if found.figure != "endless" or found.down or found.across.name != "ranks":
        return []
    sizes = [Size(spot.rules.ranks, spot.figure) for spot in found.spots if isinstance(spot.figure, Share)]
    return sorted(sizes, key=lambda size: size.value)


def leap(found: RuleMap) -> tuple[Size, Size] | None:
    """The greatest step from a size that met no endless game to the size one larger."""
    steps = [
        (before, after)
        for before, after in pairwise(_sizes(found))
        if after.value == before.value + 1 and not before.not_ended.count and after.not_ended.low >= LEAP
    ]
    return max(steps, key=lambda step: step[1].not_ended.value, default=None)


def answer(found: RuleMap) -> tuple[str, str] | None:
    """The leap, and then any pattern that it is part of."""
    if not (step := leap(found)):
        return None
    before, after = step
    return (
        f"With {found.phrase('ranks', before.value)}, {words.counted(before.not_ended)} games went on "
        f"without end. With {found.phrase('ranks', after.value)}, {words.chance(after.not_ended)} did.",
        " ".join(filter(None, [_odd_and_even(found), _others_with_none(found, before)])),
    )


def _odd_and_even(found: RuleMap) -> str | None:
    """The longest stretch, up to the largest size, in which each odd size is clearly above its neighbours."""
    shares = dict(_sizes(found))
    teeth: list[int] = []
    for odd in (value for value in reversed(shares) if value % 2):
        beside = [shares[even] for even in (odd - 1, odd + 1) if even in shares]
        above = beside and all(shares[odd].low > other.high for other in beside)
        if not above or (teeth and teeth[-1] != odd + 2):
            break
        teeth.append(odd)
    if len(teeth) < FEWEST_TEETH:
        return None
    return (
        f"From {found.phrase('ranks', teeth[-1])} to {teeth[0]}, every odd number gives more endless games "
        "than the even numbers beside it."
    )


def _others_with_none(found: RuleMap, named: Size) -> str | None:
    none = [str(size.value) for size in _sizes(found) if not size.not_ended.count and size != named]
    if not none:
        return None
    sizes = " or ".join(filter(None, [", ".join(none[:-1]), none[-1]]))
    return f"None was met with {sizes} {found.noun('ranks')} either."
