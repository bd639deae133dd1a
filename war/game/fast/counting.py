"""Count the hands of each score by dynamic programming over the ranks.

A hand's score is the sum of its cards' values (which fixes its deck weight) or its number of aces.
Counts are doubles: exact for packs of up to 56 cards, and good to 14 digits beyond.
"""

import threading
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from math import comb
from typing import Literal

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from war.game.cards import Pack
from war.game.fast.dealers import Ways
from war.game.fast.kernel import Integers

Score = Literal["sum", "aces"]
HandCounts = NDArray[np.float64]

TABLE_BYTES = 24 * 2**20
"""Room for the tables that deals are drawn from. The largest takes 20 MiB, and a server plays that alone."""
TOTAL_BYTES = 4 * 2**20
"""Room for counts of whole hands, which take up to 50 kB for a pack."""

_counting = threading.Lock()  # Sums are counted for one pack at a time, however many visitors ask.


def ways(pack: Pack, score: Score, size: int) -> Ways:
    """The table from which hands of `size` cards are drawn."""
    return _table(pack, size if score == "sum" else None)


def table_bytes(pack: Pack, score: Score, size: int) -> int:
    """Roughly what `ways` takes, found without building it."""
    if score == "aces":
        return 24 * len(pack.cards) * len(pack.ranks)
    least, most = _bounds(pack, size)
    return 8 * int((most - least + 1).sum())


def hands_by_score(pack: Pack, score: Score, size: int) -> tuple[Integers, HandCounts]:
    """Every score that a hand of `size` cards can have, lowest first, and how many hands have it."""
    if score == "sum":
        return _hands_by_sum(pack, size)
    aces = pack.cards.count(pack.highest)
    others = len(pack.cards) - aces
    held = range(max(0, size - others), min(aces, size) + 1)
    return np.array(held), np.array([float(comb(aces, n) * comb(others, size - n)) for n in held])


def weights(pack: Pack) -> tuple[NDArray[np.float64], HandCounts]:
    """Every deck weight that A can be dealt when two play, and how many hands have it."""
    sums, counts = hands_by_score(pack, "sum", (len(pack.cards) + 1) // 2)
    return sums.astype(np.float64) - sum(pack.cards) / 2, counts


def _nbytes(arrays: tuple[NDArray[np.generic], ...]) -> int:
    return 4_000 + sum(array.nbytes for array in arrays)  # The key holds a pack.


@cached(LRUCache(TOTAL_BYTES, _nbytes), condition=threading.Condition())
def _hands_by_sum(pack: Pack, size: int) -> tuple[Integers, HandCounts]:
    least, most = _bounds(pack, size)
    with _counting:
        for rows in _layers(pack, least, most):
            counts = rows.get(size, np.ones(1))
    return least[-1, size] + np.flatnonzero(counts), counts[counts > 0]


@cached(LRUCache(TABLE_BYTES, _nbytes), condition=threading.Condition())
def _table(pack: Pack, size: int | None) -> Ways:
    """The table of sums for hands of `size` cards, or with None the table of aces for every size."""
    values, copies = np.array(sorted(Counter(pack.cards).items()), np.int64).T.copy()
    binomials = np.array([[comb(n, k) for k in range(copies.max() + 1)] for n in copies], np.float64)
    if size is None:
        scores = (values == pack.highest).astype(np.int64)
        least, most, counts = _count_aces(copies, scores, binomials)
    else:
        scores, (least, most, counts) = values, _count_sums(pack, size)
    widths = most - least + 1
    offsets = widths.cumsum().reshape(widths.shape) - widths - least
    return Ways(values, copies, scores, binomials, offsets, least, most, counts)


def _count_aces(
    copies: Integers, scores: Integers, binomials: HandCounts
) -> tuple[Integers, Integers, HandCounts]:
    layers = [np.eye(copies.sum() + 1, 1)]  # By cards taken, then by aces among them.
    for held, points, choices in zip(copies, scores, binomials, strict=True):
        sizes, width = layers[-1].shape
        layer = np.zeros((sizes, width + held * points))
        for taken in range(held + 1):
            layer[taken:, taken * points :][:, :width] += choices[taken] * layers[-1][: sizes - taken]
        layers.append(layer)
    most = np.array([[layer.shape[1] - 1] * len(layer) for layer in layers], np.int64)
    return np.zeros_like(most), most, np.concatenate([layer.ravel() for layer in layers])


def _count_sums(pack: Pack, size: int) -> tuple[Integers, Integers, HandCounts]:
    least, most = _bounds(pack, size)
    with _counting:
        counts, filled = np.empty((most - least + 1).sum()), 0
        for rows in _layers(pack, least, most):
            for row in rows.values():
                counts[filled : filled + len(row)] = row
                filled += len(row)
    return least, most, counts


def _bounds(pack: Pack, size: int) -> tuple[Integers, Integers]:
    """The least and the most that k cards of the first r values sum to, at [r, k].

    They are 0 and -1 where the other values are too few to make those cards up to a hand of `size`.
    """
    totals = np.array([0, *accumulate(pack.cards)], np.int64)
    cards, taken = np.array([0, *accumulate(Counter(pack.cards).values())])[:, None], np.arange(size + 1)
    useful = (taken <= cards) & (size - taken <= len(pack.cards) - cards)
    return np.where(useful, totals[taken], 0), np.where(useful, totals[cards] - totals[cards - taken], -1)


def _layers(pack: Pack, least: Integers, most: Integers) -> Iterator[dict[int, HandCounts]]:
    """For the first 0, 1, 2... values: by the number of cards taken, the ways to make each sum in bounds."""
    rows, lows = {0: np.ones(1)}, least.tolist()
    yield rows
    for r, (value, copies) in enumerate(Counter(pack.cards).items(), 1):
        before = rows
        rows = {k: np.zeros(width) for k, width in enumerate((most[r] - least[r] + 1).tolist()) if width}
        for taken in range(copies + 1):
            choices = float(comb(copies, taken))
            for k, counts in before.items():
                if k + taken in rows:
                    start = lows[r - 1][k] + taken * value - lows[r][k + taken]
                    rows[k + taken][start : start + len(counts)] += choices * counts
        yield rows
