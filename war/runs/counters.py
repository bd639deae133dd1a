"""Compiled counting for summaries.

NumPy gives up the GIL at every step, and on a busy server each step then queues to get it back. Here a whole
block is counted in one go.
"""

from war.game.fast.compiling import brief, entry, inlined, signed, unsigned
from war.game.fast.kernel import DEPTHS, DRAW, GameRow, Integers, Records

MEASURES = 10
TURNS, CARDS_LAID, WARS, FIRST_OUT, WEIGHT, ADVANTAGE, ACES, DEEPEST_WAR, WINNER_WEIGHT, OUTCOME = range(
    MEASURES
)
OUTCOME_BITS = 4
WORK, CUT_SHORT, BY_DEPTH = range(3)
WINDOW = 4096
LEFT_OUT = 1 << 62


@inlined
def _value(row: GameRow, measure: int) -> int:
    """Lengths are of the games that ended. What A was dealt is counted together with the outcome."""
    if measure <= FIRST_OUT:
        length = (row.turns, row.cards_laid, row.wars, row.first_out)[measure]
        return signed(length) if row.outcome <= DRAW else LEFT_OUT
    if measure <= ACES:
        dealt = (row.scaled_weight, row.advantage, row.aces)[measure - WEIGHT]
        return (signed(dealt) << OUTCOME_BITS) + signed(row.outcome)
    if measure == WINNER_WEIGHT:
        return signed(row.winner_weight) if row.outcome < DRAW else LEFT_OUT
    return signed(row.deepest_war if measure == DEEPEST_WAR else row.outcome)


@entry
def count(
    rows: Records, first: int, scratch: Integers, found: Integers, ends: Integers, sums: Integers
) -> None:
    """Tally each measure of games `first` onwards, one after another, up to its place in `ends`.

    `found` gets three rows: the distinct values, lowest first, their counts, and the first game with each.
    `scratch` holds two windows and a number for each game. `sums` is indexed by WORK, CUT_SHORT and BY_DEPTH.
    """
    counts, firsts, values = scratch[:WINDOW], scratch[WINDOW : 2 * WINDOW], scratch[2 * WINDOW :]
    for i in range(WINDOW):
        counts[i] = 0
    place = 0
    for measure in range(len(ends)):
        low = signed(LEFT_OUT)
        for n in range(len(rows)):
            values[n] = _value(rows[n], measure)
            low = min(low, values[n])
        while low < LEFT_OUT:  # Count the values in a window from `low`, then move it up to the next.
            above, width = signed(LEFT_OUT), 0
            for n in range(len(rows) - 1, -1, -1):
                offset = values[unsigned(n)] - low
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
    for n in range(len(rows)):
        row = rows[n]
        sums[WORK] += row.cards_laid
        sums[CUT_SHORT] += row.cut_short
        for depth in range(DEPTHS):
            sums[BY_DEPTH + depth] += row.by_depth[depth] * (row.outcome <= DRAW)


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
