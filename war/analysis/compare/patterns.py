"""What a line on the map shows beyond its range: growth with the pack, and endless games that come and go."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from war.analysis import words
from war.analysis.compare.rule_map import MapCell, RuleMap
from war.analysis.stats import Share
from war.game.describe import spelled
from war.game.rules import PACK_OPTIONS, Rules, pack_of

FEWEST_POINTS = 4
LEAST_RANGE = 3
"""The last value is at least this many times the first. Any curve looks straight from close up."""
STRAIGHT = 0.02
"""A point may lie this far from the line, as a share of its figure, beyond its own margin."""
SHARP = 0.05
"""An exponent is given to one decimal place, so its margin must be under this."""
GAME_MEASURED = {
    "median": "a typical game",
    "minutes": "a typical game",
    "mean": "the average game",
    "mean_minutes": "the average game",
}
"""The game whose length each of these figures is."""
LEAP = 0.5
"""A step from no endless game leads the answer if it surely reaches this share."""
FEWEST_PEAKS = 4
"""So many odd sizes in a row must stand above their neighbours to make a pattern."""


class PowerLaw(NamedTuple):
    """From `first` to `last`, the figure is about `factor` times the value to the power `exponent`."""

    first: int
    last: int
    exponent: float
    factor: float


def _power_law(found: RuleMap, row: Sequence[MapCell]) -> PowerLaw | None:
    """The longest straight stretch that reaches the highest value, if it rises or falls."""
    points = sorted(
        (value, cell.figure.value, cell.figure.margin)
        for cell in row
        if cell.figure
        and cell.figure.low > 0
        and not cell.one_sided
        and (value := found.value_across(cell)) > 0
    )
    for start in range(len(points) - FEWEST_POINTS + 1):
        values, figures, margins = np.array(points[start:]).T
        if values[-1] < LEAST_RANGE * values[0]:
            return None
        x, y, noise = np.log(values), np.log(figures), margins / figures
        slope, intercept = np.polyfit(x, y, 1)
        weights = (x - x.mean()) / ((x - x.mean()) ** 2).sum()
        straight = (np.abs(y - intercept - slope * x) <= STRAIGHT + noise).all()
        if straight and np.linalg.norm(weights * noise) < SHARP:
            law = PowerLaw(int(values[0]), int(values[-1]), float(slope), math.exp(intercept))
            return law if abs(slope) >= SHARP else None
    return None


def power_laws(found: RuleMap) -> list[PowerLaw | None]:
    """One for each of the map's rows."""
    return [_power_law(found, row) if found.across.numeric else None for row in found.in_rows(found.cells)]


def exponent(law: PowerLaw) -> str:
    return words.signed(f"{law.exponent:.1f}")


def doubling(found: RuleMap) -> str | None:
    """On one line of lengths, the pack nearest to the ordinary one against the pack of twice its size."""
    if found.figure not in GAME_MEASURED or found.down or found.across.name not in PACK_OPTIONS:
        return None
    lengths = {len(pack_of(rules).cards): figure for rules, figure in found.fair if figure.has_interval}
    ordinary = len(pack_of(Rules()).cards)
    size = min((size for size in lengths if 2 * size in lengths), key=lambda n: abs(n - ordinary), default=0)
    if not size or (after := lengths[2 * size]).low <= (before := lengths[size]).high:
        return None
    noise = math.hypot(before.margin / before.value, after.margin / after.value)
    factor = words.plain(after.value / before.value, 1 if noise < SHARP else 0)
    wars = any(pack_of(rules).has_ties for rules in found.grid.variants)
    return (
        f"{'Double' if wars else 'With one suit, and so no wars, double'} the pack from "
        f"{spelled(size, 'card')} to {2 * size}, and {GAME_MEASURED[found.figure]} is about {factor} "
        f"times as long: {found.statistic.with_unit(after)} against {found.statistic.briefly(before)}."
    )


def straight_lines(found: RuleMap, laws: list[PowerLaw | None]) -> str | None:
    last = max((law.last for law in laws if law), default=0)
    named = zip(laws, found.row_names, strict=True)
    straight = [(law, name) for law, name in named if law and law.last == last]
    if not straight:
        return None
    (least, lowest), (most, highest) = (
        pick(straight, key=lambda pair: pair[0].exponent) for pick in (min, max)
    )
    first = max(law.first for law, _ in straight)
    stretch = f"From {found.phrase(found.across.name, first)} to {found.phrase(found.across.name, last)}"
    if len(straight) == 1:
        return (
            f"{stretch} the line{lowest and f' for {lowest}'} is straight on log axes, with an exponent of "
            f"about {exponent(least)}: averaged over that range, a doubling multiplies the figure by "
            f"{2**least.exponent:.2g}."
        )
    lines = "the lines" if len(straight) == len(laws) else f"{len(straight)} of the lines"
    exponents = f"exponents from about {exponent(least)} with {lowest} to {exponent(most)} with {highest}"
    if exponent(least) == exponent(most):
        exponents = f"an exponent of about {exponent(most)}"
    return f"{stretch} {lines} are straight on log axes, with {exponents}."


def not_ended_by_ranks(found: RuleMap) -> dict[int, Share]:
    """Fewest ranks first. It is empty unless the map is one line of endless games by the number of ranks."""
    if found.figure != "endless" or found.down or found.across.name != "ranks":
        return {}
    cells = sorted(found.cells, key=lambda cell: cell.rules.ranks)
    return {cell.rules.ranks: cell.figure for cell in cells if isinstance(cell.figure, Share)}


def leap(found: RuleMap) -> dict[int, Share]:
    """The greatest step, if there is one, from a size that met no endless game to the size one larger."""
    shares = not_ended_by_ranks(found)
    steps = [n for before, n in pairwise(shares) if n == before + 1 and not shares[before].count]
    top = max((n for n in steps if shares[n].low >= LEAP), key=lambda n: shares[n].value, default=None)
    return {ranks: shares[ranks] for ranks in (top - 1, top)} if top else {}


def endless_answer(found: RuleMap) -> tuple[str, str] | None:
    """The leap, and then any pattern that it is part of."""
    if not (step := leap(found)):
        return None
    (smaller, before), (larger, after) = step.items()
    none = [
        ranks for ranks, share in not_ended_by_ranks(found).items() if not share.count and ranks != smaller
    ]
    others = f"None was met with {found.either(none)} either." if none else None
    return (
        f"With {found.phrase('ranks', smaller)}, {words.counted(before)} games went on without end. "
        f"With {found.phrase('ranks', larger)}, {words.chance(after)} did.",
        " ".join(filter(None, [_odd_and_even(found), others])),
    )


def _odd_and_even(found: RuleMap) -> str | None:
    """The longest stretch, up to the largest size, in which each odd size is clearly above its neighbours."""
    shares = not_ended_by_ranks(found)
    peaks: list[int] = []
    for odd in (value for value in reversed(shares) if value % 2):
        beside = [shares[even] for even in (odd - 1, odd + 1) if even in shares]
        above = beside and all(shares[odd].low > other.high for other in beside)
        if not above or (peaks and peaks[-1] != odd + 2):
            break
        peaks.append(odd)
    if len(peaks) < FEWEST_PEAKS:
        return None
    return (
        f"From {found.phrase('ranks', peaks[-1])} to {peaks[0]}, every odd number gives more endless games "
        "than the even numbers beside it."
    )
