"""What a line on the map shows beyond its range: growth with the pack, and endless games that come and go."""

import math

from war.analysis import claims, words
from war.analysis.claims import Claim
from war.analysis.compare.rule_map import RuleMap
from war.analysis.stats import Share
from war.game.describe import phrase, spelled
from war.game.rules import PACK_OPTIONS, Rules, pack_of

SHARP = 0.05
"""A ratio is given to one decimal place if its margin is under this share of it."""
GAME_MEASURED = {
    "median": "a typical game",
    "minutes": "a typical game",
    "mean": "the average game",
    "mean_minutes": "the average game",
}
"""The game whose length each of these figures is."""
FEWEST_PEAKS = 4
"""So many odd sizes in a row must stand above their neighbours to make a pattern."""


def doubling(found: RuleMap) -> tuple[str, str] | None:
    """On one line of lengths, the pack nearest to the ordinary one against the pack of twice its size."""
    if found.figure not in GAME_MEASURED or found.down or (name := found.across.name) not in PACK_OPTIONS:
        return None
    packs = {len(pack_of(rules).cards): rules for rules in found.ranked}
    ordinary = len(pack_of(Rules()).cards)
    size = min((size for size in packs if 2 * size in packs), key=lambda n: abs(n - ordinary), default=0)
    if not size:
        return None
    before, after = found.ranked[packs[size]], found.ranked[packs[2 * size]]
    if claims.compared(after, before) is not Claim.HIGHER:
        return None
    noise = math.hypot(before.margin / before.value, after.margin / after.value)
    factor = words.plain(after.value / before.value, 1 if noise < SHARP else 0)
    step = f"{phrase(name, getattr(packs[size], name))} to {getattr(packs[2 * size], name)}"
    return (
        f"Double the pack from {spelled(size, 'card')} to {2 * size} ({step}), and "
        f"{GAME_MEASURED[found.figure]} is about {factor} times as long.",
        f"That is {found.statistic.with_unit(after)} against {found.statistic.briefly(before)}."
        + " Two packs shuffled together are another game: they double the suits." * (name == "ranks"),
    )


def endless_answer(found: RuleMap) -> tuple[str, str] | None:
    """On one line by ranks, the greatest step from no endless game to mostly endless, and any pattern."""
    if found.figure != "endless" or found.down or found.across.name != "ranks":
        return None
    cells = sorted(found.cells, key=lambda cell: cell.rules.ranks)
    shares = {cell.rules.ranks: cell.figure for cell in cells if isinstance(cell.figure, Share)}
    steps = [n for n in shares if n - 1 in shares and not shares[n - 1].count and claims.is_most(shares[n])]
    if not steps:
        return None
    top = max(steps, key=lambda n: shares[n].value)
    return (
        f"With {found.phrase('ranks', top - 1)}, {words.counted(shares[top - 1])} games went on without end. "
        f"With {found.phrase('ranks', top)}, {words.chance(shares[top])} did.",
        _odd_and_even(shares),
    )


def _odd_and_even(shares: dict[int, Share]) -> str:
    """The longest stretch, up to the most ranks, in which each odd number is clearly above its neighbours."""
    peaks: list[int] = []
    for odd in (value for value in reversed(shares) if value % 2):
        beside = {claims.compared(shares[odd], shares[even]) for even in (odd - 1, odd + 1) if even in shares}
        if beside != {Claim.HIGHER} or (peaks and peaks[-1] != odd + 2):
            break
        peaks.append(odd)
    if len(peaks) < FEWEST_PEAKS:
        return ""
    return (
        f"From {phrase('ranks', peaks[-1])} to {peaks[0]}, every odd number gives more endless games than "
        "the even numbers beside it."
    )
