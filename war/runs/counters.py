"""Compiled counting for summaries.

NumPy gives up the GIL at every step, and on a busy server each step then queues to get it back. Here a whole
block is counted in one go.
"""

import numpy as np
from numpy.typing import NDArray

from war.game.fast.compiling import brief, entry, inlined, signed, unsigned
from war.game.fast.kernel import DEPTHS, DRAW, GameRow, Integers, Records

MEASURES = 10
TURNS, CARDS_LAID, WARS, FIRST_OUT, WEIGHT, ADVANTAGE, ACES, DEEPEST_WAR, WINNER_WEIGHT, OUTCOME = range(
    MEASURES
)
OUTCOME_BITS = 4
WORK, CUT_SHORT, BY_DEPTH = range(3)
WINDOW = 4096
LEFT_OUT = 1 << 30


@inlined
def _note(row: GameRow, values: NDArray[np.int32], n: int) -> None:
    """Lengths are of the games that ended. What A was dealt is counted together with the outcome."""
    ended, outcome = row.outcome <= DRAW, signed(row.outcome)
    values[TURNS, n] = row.turns if ended else LEFT_OUT
    values[CARDS_LAID, n] = row.cards_laid if ended else LEFT_OUT
    values[WARS, n] = row.wars if ended else LEFT_OUT
    values[FIRST_OUT, n] = row.first_out if ended else LEFT_OUT
    values[WEIGHT, n] = (row.scaled_weight << OUTCOME_BITS) + outcome
    values[ADVANTAGE, n] = (row.advantage << OUTCOME_BITS) + outcome
    values[ACES, n] = (row.aces << OUTCOME_BITS) + outcome
    values[WINNER_WEIGHT, n] = row.winner_weight if outcome < DRAW else LEFT_OUT
    values[DEEPEST_WAR, n], values[OUTCOME, n] = row.deepest_war, outcome


@entry
def count(
    rows: Records,
    first: int,
    values: NDArray[np.int32],
    scratch: Integers,
    found: Integers,
    ends: Integers,
    sums: Integers,
) -> None:
    """Tally each measure of games `first` onwards, one after another, up to its place in `ends`.

    `found` gets three rows: the distinct values, lowest first, their counts, and the first game with each.
    `values` is room for each measure of each game, and `scratch` for two windows. `sums` is indexed by WORK,
    CUT_SHORT and BY_DEPTH.
    """
    for n in range(len(rows)):
        row = rows[n]
        _note(row, values, n)
        sums[WORK] += row.cards_laid
        sums[CUT_SHORT] += row.cut_short
        for depth in range(DEPTHS):
            sums[BY_DEPTH + depth] += row.by_depth[depth] * (row.outcome <= DRAW)
    counts, firsts = scratch[:WINDOW], scratch[WINDOW:]
    for i in range(WINDOW):
        counts[i] = 0
    place = 0
    for measure in range(len(ends)):
        low = signed(LEFT_OUT)
        for n in range(len(rows)):
            low = min(low, values[measure, n])
        while low < LEFT_OUT:  # Count the values in a window from `low`, then move it up to the next.
            above, width = signed(LEFT_OUT), 0
            for n in range(len(rows) - 1, -1, -1):
                offset = values[measure, unsigned(n)] - low
                if offset >= WINDOW:
                    above = min(above, offset + low)
                elif offset >= 0:
                    counts[unsigned(offset)] += 1
                    firsts[unsigned(offset)] = first + n
                    width = max(width, offset + 1)
            for i in range(width):
                if counts[i]:
                    found[0, place], found[1, place], found[2, place] = low + i, counts[i], firsts[i]
                    counts[i] = 0
                    place += 1
            low = above
        ends[measure] = place


@brief
def merge(
    values: Integers, counts: Integers, others: Integers, other_counts: Integers, least: bool, found: Integers
) -> int:
    """Merge two tallies into the two rows of `found`, and return its length.

    A value that is in both gets the sum of its counts, or else the `least` of them.
    """
    i = j = place = 0
    while i < len(values) or j < len(others):
        mine = j == len(others) or (i < len(values) and values[i] <= others[j])
        theirs = i == len(values) or (j < len(others) and others[j] <= values[i])
        found[0, place], found[1, place] = (values[i], counts[i]) if mine else (others[j], other_counts[j])
        if mine and theirs:
            found[1, place] = min(counts[i], other_counts[j]) if least else counts[i] + other_counts[j]
        i, j, place = i + mine, j + theirs, place + 1
    return place
