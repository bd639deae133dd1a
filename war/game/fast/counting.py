"""Count the hands of each score by dynamic programming over the ranks.

A hand's score is the sum of its cards' values (which fixes its deck weight) or its number of aces.
Counts are doubles: exact for packs of up to 56 cards, and good to 14 digits beyond.
"""

from collections import Counter
from functools import lru_cache
from math import comb
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from war.game.cards import Pack
from war.game.fast.kernel import Integers, Ways

Score = Literal["sum", "aces"]


@lru_cache(maxsize=3)  # The largest pack's table takes about 20 MB.
def ways(pack: Pack, score: Score, size: int) -> Ways:
    """The table for hands of `size` cards. Only the cells that can lead to such a hand are kept."""
    values, copies = np.array(sorted(Counter(pack.cards).items()), np.int64).T.copy()
    scores = values if score == "sum" else (values == pack.highest).astype(np.int64)
    binomials = np.array([[comb(n, k) for k in range(copies.max() + 1)] for n in copies], np.float64)
    shape = (len(values) + 1, size + 1)
    offsets, least, most = np.zeros(shape, np.int64), np.zeros(shape, np.int64), np.full(shape, -1, np.int64)
    most[0, 0] = 0
    rows, stored = {(0, 0): np.ones(1)}, 1
    for r, points in enumerate(scores):
        for k in range(max(0, size - int(copies[r + 1 :].sum())), size + 1):
            sources = [
                (int(least[r, k - taken] + taken * points), binomials[r, taken] * rows[r, k - taken])
                for taken in range(copies[r] + 1)
                if (r, k - taken) in rows
            ]
            if not sources:
                continue
            low = min(start for start, _ in sources)
            row = np.zeros(max(start + len(counts) for start, counts in sources) - low)
            for start, counts in sources:
                row[start - low : start - low + len(counts)] += counts
            rows[r + 1, k] = row
            offsets[r + 1, k], least[r + 1, k], most[r + 1, k] = stored - low, low, low + len(row) - 1
            stored += len(row)
    return Ways(values, copies, scores, binomials, offsets, least, most, np.concatenate(list(rows.values())))


@lru_cache(maxsize=64)
def hands_by_score(pack: Pack, score: Score, size: int) -> tuple[Integers, NDArray[np.float64]]:
    """Every score that a hand of `size` cards can have, lowest first, and how many hands have it."""
    table = ways(pack, score, size)
    scores = np.arange(table.least[-1, size], table.most[-1, size] + 1)
    counts = table.counts[table.offsets[-1, size] + scores]
    return scores[counts > 0], counts[counts > 0]


def share_at_least(pack: Pack, score: Score, size: int, reached: int) -> float:
    scores, counts = hands_by_score(pack, score, size)
    return float(counts[scores >= reached].sum() / counts.sum())


def weights(pack: Pack) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Every deck weight that A can be dealt, and how many hands have it."""
    sums, counts = hands_by_score(pack, "sum", pack.a_size)
    return sums.astype(np.float64) - pack.even_share, counts
