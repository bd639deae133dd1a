"""Who was ahead, and by how much: two-player games, each read turn by turn from the trail that it leaves."""

from typing import NamedTuple

import numpy as np

from war.game.fast.compiling import entry, inlined, signed, unsigned
from war.game.fast.kernel import DRAW, NEVER, A, B, Cards, GameRow, Integers, Records, Setup
from war.game.fast.two_seats import play_game

TURNS = (1, 2, 3, 5, 7, *(step * 10**power for power in range(4) for step in (10, 15, 20, 30, 40, 50, 70)))
"""The turns after which the leader is noted."""


class Notes(NamedTuple):
    """What is noted of the games that someone won. A low is the fewest cards that a turn was begun with."""

    turns: Integers
    leaders: Integers  # For each of `turns`: the games that went on with a leader, and those that they won.
    lows: Integers  # Games by the winner's low, by the loser's, and by the higher of the two.
    winner_lows: Integers  # For each game. Above any real one if nobody won.
    changes: Integers  # Of the lead, for each game. Negative if nobody won.
    trail: Cards  # The last game's: A's cards after 0, 1, 2... turns. Unused after a forfeit.


@inlined
def _note(notes: Notes, n: int, row: GameRow, cards: int) -> None:
    """Read the trail of the block's nth game, in which the players hold so many `cards` between them."""
    trail, a_won = notes.trail, row.outcome == A
    least = most = trail[0]
    for turn in range(row.turns):
        least, most = min(least, trail[unsigned(turn)]), max(most, trail[unsigned(turn)])
    winner, loser = (signed(least), cards - most) if a_won else (cards - most, signed(least))
    notes.winner_lows[n] = winner
    notes.lows[0, winner] += 1
    notes.lows[1, loser] += 1
    notes.lows[2, max(winner, loser)] += 1

    # Every turn moves cards, so the hands are never level twice running, and the last leader is one or two
    # turns back. With nothing carried from turn to turn, the processor can read many turns at once.
    ahead = np.uint8(cards // 2)  # A is ahead above this,
    behind = np.uint8((cards + 1) // 2)  # and behind below this.
    changes = signed(row.turns > 1 and (2 * signed(trail[0]) - cards) * (2 * signed(trail[1]) - cards) < 0)
    for turn in range(row.turns - 2):
        earlier, last, now = trail[unsigned(turn)], trail[unsigned(turn + 1)], trail[unsigned(turn + 2)]
        last = earlier if (last <= ahead) & (last >= behind) else last
        changes += ((last > ahead) & (now < behind)) | ((last < behind) & (now > ahead))
    notes.changes[n] = changes

    for place in range(len(notes.turns)):
        if notes.turns[place] >= row.turns:
            break
        held = trail[unsigned(notes.turns[place])]
        notes.leaders[0, place] += (held > ahead) | (held < behind)
        notes.leaders[1, place] += held > ahead if a_won else held < behind


@entry
def play(
    setup: Setup,
    tricks: Records,
    deals: Cards,
    sizes: Integers,
    seed: int,
    first: int,
    budget: int,
    games: Records,
    rows: Records,
    notes: Notes,
) -> int:
    """As `two_seats.play`, and fill in the `notes`."""
    notes.trail[0] = sizes[A]
    for n in range(len(deals)):
        budget -= play_game(setup, tricks, deals[n], sizes, seed, first + n, games, rows[n], notes.trail)
        notes.winner_lows[n], notes.changes[n] = NEVER, -1
        if rows[n].outcome < DRAW:
            _note(notes, n, rows[n], sizes[A] + sizes[B])
        if budget <= 0:
            return n + 1
    return len(deals)
