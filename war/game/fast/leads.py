"""Who was ahead, and by how much: two-player games, each read turn by turn from the trail that it leaves."""

from typing import NamedTuple

import numpy as np

from war.game.fast.compiling import entry, inlined, signed, unsigned
from war.game.fast.kernel import ASIDE, DRAW, NEVER, A, B, Cards, GameRow, Integers, Records, Setup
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
    trail: Cards  # The last game's: A's cards after 0, 1, 2... turns, and B's. Unused after a forfeit.


@inlined
def _leader(trail: Cards, turn: int) -> int:
    """1 if A holds more after this turn, -1 if B does, and 0 if they are level."""
    a, b = trail[A, unsigned(turn)], trail[B, unsigned(turn)]
    return signed(a > b) - signed(a < b)


@inlined
def _lead_changes(trail: Cards, turns: int, setup: Setup) -> int:
    changes = 0
    if setup.ties == ASIDE:
        led = signed(0)
        for turn in range(turns):
            leader = _leader(trail, turn)
            changes += leader * led < 0
            led = leader or led
        return changes
    # Every turn has a winner, so the hands are never level twice running, and the last leader is one or two
    # turns back. With nothing carried from turn to turn, the processor can read many turns at once.
    half, odd = divmod(signed(trail[A, 0]) + signed(trail[B, 0]), 2)
    ahead, behind = (
        np.uint8(half),
        np.uint8(half + odd),
    )  # A is ahead above the one, and behind below the other.
    for turn in range(turns - 2):
        earlier, last, now = (
            trail[A, unsigned(turn)],
            trail[A, unsigned(turn + 1)],
            trail[A, unsigned(turn + 2)],
        )
        last = earlier if (last <= ahead) & (last >= behind) else last
        changes += ((last > ahead) & (now < behind)) | ((last < behind) & (now > ahead))
    return changes + (turns > 1 and _leader(trail, 0) * _leader(trail, 1) < 0)


@inlined
def _note(notes: Notes, n: int, row: GameRow, setup: Setup) -> None:
    """Read the trail of the block's nth game."""
    trail, a_won = notes.trail, row.outcome == A
    a_low, b_low = trail[A, 0], trail[B, 0]
    for turn in range(row.turns):
        a_low, b_low = min(a_low, trail[A, unsigned(turn)]), min(b_low, trail[B, unsigned(turn)])
    winner, loser = (a_low, b_low) if a_won else (b_low, a_low)
    notes.winner_lows[n] = winner
    notes.lows[0, winner] += 1
    notes.lows[1, loser] += 1
    notes.lows[2, max(winner, loser)] += 1
    notes.changes[n] = _lead_changes(trail, row.turns, setup)
    for place in range(len(notes.turns)):
        if notes.turns[place] >= row.turns:
            break
        leader = _leader(trail, notes.turns[place])
        notes.leaders[0, place] += leader != 0
        notes.leaders[1, place] += leader == (1 if a_won else -1)


@entry
def play(
    setup: Setup,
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
    notes.trail[A, 0], notes.trail[B, 0] = sizes[A], sizes[B]
    for n in range(len(deals)):
        budget -= play_game(setup, deals[n], sizes, seed, first + n, games, rows[n], notes.trail)
        notes.winner_lows[n], notes.changes[n] = NEVER, -1
        if rows[n].outcome < DRAW:
            _note(notes, n, rows[n], setup)
        if budget <= 0:
            return n + 1
    return len(deals)
