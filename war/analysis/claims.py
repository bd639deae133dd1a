"""Comparisons as values. A sentence that says "only", "each", "most" or "too few" is made from one.

The words for a comparison that finds no difference are here too, so that they mean one thing on every page.
"""

import math
from collections.abc import Callable, Mapping
from enum import Enum
from typing import TypeVar

from scipy.special import ndtri

from war.analysis import stats
from war.analysis.stats import Estimate, Share, Z

Name = TypeVar("Name")
Figure = TypeVar("Figure", bound=Estimate)


class Claim(Enum):
    """What the games allow to be said of one figure beside another. The values are its words."""

    LOWER = "lower"
    HIGHER = "higher"
    EQUAL = "the same"  # No margin is left in which they could differ.
    WITHIN_NOISE = "within the noise"
    MAY_BE_LUCK = "no further apart than luck alone may put the extremes of so many"
    TOO_FEW = "from too few games to tell apart"

    @property
    def differs(self) -> bool:
        return self in (Claim.LOWER, Claim.HIGHER)


def of_gap(gap: Estimate, looks: int = 1) -> Claim:
    """A difference, set against zero. If it was picked as the widest of so many `looks`, it must be wider.

    The allowance is Bonferroni's. A gap whose own interval leaves out zero is never "within the noise".

    >>> [of_gap(Estimate(5, 1, 9), looks).name for looks in (1, 100)]
    ['HIGHER', 'MAY_BE_LUCK']
    """
    if not gap.has_interval:
        return Claim.TOO_FEW
    if gap.holds(0):
        return Claim.WITHIN_NOISE if gap.margin else Claim.EQUAL
    reach_towards_zero = gap.value - gap.low if gap.value > 0 else gap.high - gap.value
    if looks > 1 and abs(gap.value) <= reach_towards_zero * ndtri(1 - 0.025 / looks) / Z:
        return Claim.MAY_BE_LUCK
    return Claim.HIGHER if gap.value > 0 else Claim.LOWER


def compared(figure: Estimate, other: Estimate | float, looks: int = 1) -> Claim:
    """A figure beside a fixed number, or beside a figure from other games."""
    return of_gap(
        stats.difference(figure, other if isinstance(other, Estimate) else stats.exactly(other)), looks
    )


def gap_of_rivals(first: Share, second: Share) -> Estimate:
    """`first` less `second`, for shares of the same games of which no game is in both, such as two seats'.

    The margin is the one that it would have if their chances were equal, so it is for `of_gap`, not to show.
    """
    gap = first.value - second.value
    if first.exact:
        return stats.exactly(gap)
    return stats.around(gap, math.sqrt(max(first.count + second.count, 1)) / first.total)


def pairs_among(figures: int) -> int:
    """The `looks` for the lowest or highest of so many figures, set against another of them."""
    return max(math.comb(figures, 2), 1)


def level_with(
    figures: Mapping[Name, Figure], name: Name, gap: Callable[[Figure, Figure], Estimate] = stats.difference
) -> list[Name]:
    """Those that the games do not tell from this one, itself included. Only they share an "each" with it."""
    looks = pairs_among(len(figures))
    return [other for other in figures if not of_gap(gap(figures[other], figures[name]), looks).differs]


def is_most(share: Estimate) -> bool:
    """Whether "most" can be said: the share is over a half, beyond the noise."""
    return compared(share, 1 / 2) is Claim.HIGHER
