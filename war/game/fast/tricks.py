"""Two players' plain tricks, sixteen at a time.

No trick depends on another until won cards come round, so all that are in hand can be compared at once.
"""

import numpy as np

from war.game.fast import vectors
from war.game.fast.compiling import inlined, signed, unsigned
from war.game.fast.kernel import HIGH_FIRST, LOSER_FIRST, LOW_FIRST, MIXED, NEVER, Game, Setup, word
from war.game.fast.vectors import HALF, WIDTH, Vector, bit_count, either, equal, filled, load, picked, store

MASKS = 1 << HALF
WON_FIRST = np.ravel(
    [sorted(range(WIDTH), key=lambda place: not won >> place // 2 & 1) for won in range(MASKS)]
).astype(np.uint8)
"""For each mask of eight tricks, the places of their cards, with those of the tricks in the mask first."""


@inlined
def _where(a: Vector, b: Vector, a_card: int, b_card: int) -> int:
    """The mask of the tricks in which these cards meet."""
    return signed(equal(a, filled(a_card)) & equal(b, filled(b_card)))


@inlined
def _toss(game: Game, count: int) -> int:
    """A mask that begins with so many tosses. Those not yet used lie below the highest bit of `coins`."""
    coins = signed(game.coins)
    if coins >> count:
        game.coins = coins >> count
        return coins
    left, fresh = signed(vectors.highest_bit(coins)), signed(word(game) >> unsigned(2)) | NEVER
    game.coins = fresh >> (count - left)
    return (coins - (1 << left)) | fresh << left


@inlined
def _b_first(order: int, a_wins: int, b_higher: int, tosses: int) -> int:
    """The mask of the tricks in which this order of picking up puts B's card under first."""
    if order == MIXED:
        return tosses
    if order <= LOSER_FIRST:
        return a_wins if order == LOSER_FIRST else ~a_wins
    return b_higher if order == HIGH_FIRST else ~b_higher if order == LOW_FIRST else 0


@inlined
def _take(game: Game, tail: int, first: Vector, second: Vector, won: int) -> None:
    """Put the tricks in the mask under a hand. The others follow them, and are left beyond its new tail."""
    early, late = won & (MASKS - 1), won >> HALF & (MASKS - 1)
    store(game.cards, tail, picked(vectors.first_pairs(first, second), load(WON_FIRST, WIDTH * early)))
    tail += 2 * bit_count(early)
    store(game.cards, tail, picked(vectors.last_pairs(first, second), load(WON_FIRST, WIDTH * late)))


@inlined
def play_tricks(
    game: Game, setup: Setup, heads: tuple[int, int], tails: tuple[int, int], most: int, watched: int
) -> tuple[int, int]:
    """Play up to `most` tricks, as far as a tie. Returns how many it played, and the mask of A's wins.

    `heads` and `tails` are A's and B's places in `game.cards`. If `watched` is 256 times a card of A's plus
    one of B's, it also stops where those two come next.
    """
    a, b = load(game.cards, heads[0]), load(game.cards, heads[1])
    halts, b_higher = equal(a, b) | 1 << most, vectors.above(b, a)
    a_wins = ~b_higher
    if watched >= 0:
        halts |= _where(a, b, watched >> 8, watched & 255) & ~1
    if setup.low_beats_high:
        a_wins ^= _where(a, b, setup.lowest, setup.highest) | _where(a, b, setup.highest, setup.lowest)
    tricks = vectors.lowest_bit(halts)
    tosses = _toss(game, tricks)
    swapped = _b_first(setup.others_order, a_wins, b_higher, tosses)
    if setup.a_order != setup.others_order:
        swapped = (swapped & ~a_wins) | (_b_first(setup.a_order, a_wins, b_higher, tosses) & a_wins)
    first, second = either(swapped, b, a), either(swapped, a, b)
    _take(game, tails[0], first, second, a_wins)
    _take(game, tails[1], first, second, ~a_wins)
    return tricks, a_wins & ((1 << tricks) - 1)
