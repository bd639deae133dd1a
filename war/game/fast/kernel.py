"""What the compiled engines share: the rules as numbers, chance, and the row that a game leaves.

`two_seats.py` and `many_seats.py` play the same games as `engine.py`, chance included, hundreds of times as
fast. Compiled code never allocates or holds the GIL; `batch.py` prepares its arrays. `docs/kernel.md` has a
picture of them.
"""

from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from war.game.fast.compiling import called, inlined, signed, unsigned
from war.game.fast.vectors import WIDTH, load, picked, store

A, B, SEATS = 0, 1, 6
DRAW, ENDLESS, UNFINISHED, PLAYING = range(SEATS, SEATS + 4)  # Below these, an outcome is the winner's seat.
RANDOM, RANK = -1, -2
COUNTS = {"random": RANDOM, "rank": RANK}
ORDERS = ("winner-first", "loser-first", "a-first", "high-first", "low-first", "trick", "pile")
WINNER_FIRST, LOSER_FIRST, A_FIRST, HIGH_FIRST, LOW_FIRST, MIXED, PILE = range(7)
WAR_ORDERS = ("pairs", "stacks", "top-down")
PAIRS, STACKS, TOP_DOWN = range(3)
SHORTS = ("lose", "draw", "fewer", "both-fewer", "last-card")
LOSE, CALL_A_DRAW, FEWER, BOTH_FEWER, LAST_CARD = range(5)
WARS_AMONG = ("tied", "everyone")
TIED, EVERYONE = range(2)
ENDINGS = ("all-cards", "first-out", "one-pass")
ALL_CARDS, FIRST_OUT, ONE_PASS = range(3)
SCORES = ("card", "sum", "product", "difference")
CARD, SUM, PRODUCT, DIFFERENCE = range(4)
TIES = ("war", "aside")
WAR, ASIDE = range(2)
DEALING, PLAY = range(2)

NEVER = 1 << 62
DEPTHS = 4  # Wars are counted as single, double, triple and deeper.
FRACTION = (1 << 56) - 1

COMMON_FIELDS = [
    *[
        (name, "i8")
        for name in ("outcome", "turns", "wars", "deepest_war", "cut_short", "first_pass", "coins")
    ],
    *[(name, "u8") for name in ("sfc_a", "sfc_b", "sfc_c", "sfc_count")],
    ("by_depth", "i8", DEPTHS),
]
"""What both engines' states have, besides `cards`. The functions here take either."""

ROW = np.dtype(
    [
        *[(name, "i4") for name in ("outcome", "turns", "cards_laid", "wars", "deepest_war")],
        *[(name, "i4") for name in ("scaled_weight", "winner_weight", "advantage", "aces")],
        *[(name, "i4") for name in ("first_out", "cut_short")],
        ("by_depth", "i4", DEPTHS),
    ],
    align=True,
)

Game = Any  # One record of an engine's STATE.
GameRow = Any  # One ROW.
Records = NDArray[np.void]
Cards = NDArray[np.uint8]
Integers = NDArray[np.int64]


class Setup(NamedTuple):
    """The rules as numbers, so that one compilation serves every variant."""

    face_down: int
    a_order: int
    others_order: int
    war_order: int
    short: int
    low_beats_high: bool
    turn_limit: int
    war_among: int
    ending: int
    war_limit: int
    score: int
    ties: int
    cards_up: int
    lowest: int
    highest: int
    last_turn: int
    first_checkpoint: int  # When to start watching for a loop: a power of two, or `last_turn` for never.


# Chance: the twin of chance.py.


@inlined
def word(game: Game) -> int:
    a, b, c = game.sfc_a, game.sfc_b, game.sfc_c
    bits: int = a + b + game.sfc_count
    game.sfc_count += unsigned(1)
    game.sfc_a = b ^ (b >> unsigned(11))
    game.sfc_b = c + (c << unsigned(3))
    game.sfc_c = ((c << unsigned(24)) | (c >> unsigned(40))) + bits
    return bits


@called
def seed_chance(game: Game, seed: int, number: int, stream: int) -> None:
    game.sfc_a, game.sfc_b, game.sfc_c, game.sfc_count = seed, number, stream, 1
    game.coins = 1
    for _ in range(18):
        word(game)


@inlined
def _is_unfair(fraction: int, outcomes: int) -> bool:
    return fraction < outcomes and fraction < unsigned(FRACTION + 1) % outcomes


@inlined
def shuffle(game: Game, start: int, size: int, done: int = 1) -> None:
    """Shuffle `size` cards of `game.cards` from `start`, of which the first few may be `done`."""
    cards = game.cards
    while done < size:
        fraction, outcomes = word(game) >> unsigned(8), unsigned(1)
        for _ in range(7):
            last = unsigned(start + done)
            done += 1
            fraction *= unsigned(done)
            outcomes *= unsigned(done)
            pick = unsigned(start) + (fraction >> unsigned(56))
            cards[last], cards[pick] = cards[pick], cards[last]
            fraction &= unsigned(FRACTION)
            if done == size:
                break
        if _is_unfair(fraction, outcomes):
            done = 1


def _orders_after(*lasts: int) -> list[list[int]]:
    """Where these steps of a shuffle take each card from, for each way that their picks can fall."""
    orders = []
    for picks in product(*[range(last + 1) for last in lasts]):
        places = list(range(WIDTH))
        for last, pick in zip(lasts, picks, strict=True):
            places[last], places[pick] = places[pick], places[last]
        orders.append(places)
    return orders


STAGES = ((4, 2 * 3 * 4), (6, 5 * 6), (8, 7 * 8))  # The cards shuffled by the end of each, and its outcomes.
ORDERS_AFTER = np.ravel(_orders_after(1, 2, 3) + _orders_after(4, 5) + _orders_after(6, 7)).astype(np.uint8)


@called
def _finish_shuffle(game: Game, start: int, size: int, done: int) -> None:
    shuffle(game, start, size, done)


@inlined
def _shuffle_at_once(game: Game, start: int, size: int) -> int:
    """Take the first word of a shuffle of 4, 6, 8 or more cards, several picks at a time. Returns `done`."""
    pot, fraction = load(game.cards, start), word(game) >> unsigned(8)
    outcomes, row = unsigned(1), 0
    for done, ways in STAGES:
        fraction *= unsigned(ways)
        outcomes *= unsigned(ways)
        pot = picked(pot, load(ORDERS_AFTER, WIDTH * (row + signed(fraction >> unsigned(56)))))
        fraction &= unsigned(FRACTION)
        row += ways
        if done == size:
            break
    store(game.cards, start, pot)
    return 1 if _is_unfair(fraction, outcomes) else done


# Parts of a turn.


@inlined
def score(game: Game, setup: Setup, stack: int, head: int) -> int:
    """The card or the score that a player shows, who has laid `game.cards[stack:head]`."""
    last = signed(game.cards[unsigned(head - 1)])
    if setup.score == CARD or head - stack < 2:
        return last
    other = signed(game.cards[unsigned(head - 2)])
    return (
        last + other if setup.score == SUM else last * other if setup.score == PRODUCT else abs(last - other)
    )


@inlined
def face_down(game: Game, setup: Setup, tied: int) -> int:
    if setup.face_down == RANK:
        return min(tied, 10) if tied <= 13 else 11
    while setup.face_down == RANDOM:
        count = signed(word(game) >> unsigned(62))
        if count:
            return count
    return setup.face_down


@inlined
def arrange(game: Game, order: int, start: int, size: int) -> None:
    """Mix or sort a pot that lies in `game.cards` from `start`, if the order of picking up says so."""
    cards = game.cards
    if order == MIXED:
        done = _shuffle_at_once(game, start, size) if size in (4, 6) or size >= 8 else 1
        if done < size:
            _finish_shuffle(game, start, size, done)
    elif HIGH_FIRST <= order <= LOW_FIRST:
        flip = 255 if order == HIGH_FIRST else 0
        for end in range(start + 1, start + size):
            card, place = cards[unsigned(end)], end
            while place > start and cards[unsigned(place - 1)] ^ flip > card ^ flip:
                cards[unsigned(place)] = cards[unsigned(place - 1)]
                place -= 1
            cards[unsigned(place)] = card


# Measures.


@inlined
def clear_measures(game: Game) -> None:
    game.outcome = PLAYING
    game.turns = game.wars = game.deepest_war = game.cut_short = 0
    for depth in range(DEPTHS):
        game.by_depth[depth] = 0


@inlined
def count_war(game: Game, depth: int) -> None:
    game.wars += depth
    game.deepest_war = max(game.deepest_war, depth)
    game.by_depth[unsigned(min(depth, DEPTHS) - 1)] += 1


@inlined
def copy_measures(source: Game, target: Game | GameRow) -> None:
    target.outcome, target.turns, target.cut_short = source.outcome, source.turns, source.cut_short
    target.wars, target.deepest_war = source.wars, source.deepest_war
    for depth in range(DEPTHS):
        target.by_depth[depth] = source.by_depth[depth]


@inlined
def weigh(row: GameRow, setup: Setup, deal: Cards, sizes: Integers) -> None:
    """Fill in what a row says of the deal. It must have its outcome."""
    start = total = a_sum = winner_sum = aces = 0
    for seat in range(len(sizes)):
        values = 0
        for i in range(start, start + sizes[seat]):
            values += deal[unsigned(i)]
        start += sizes[seat]
        total += values
        a_sum += values * (seat == A)
        winner_sum += values * (seat == row.outcome)
    for i in range(sizes[A]):
        aces += deal[unsigned(i)] == setup.highest
    row.scaled_weight, row.aces = len(sizes) * a_sum - total, aces
    row.winner_weight = len(sizes) * winner_sum - total if row.outcome < DRAW else 0
