"""Python's side of the kernel: turn rules into its arrays, and play a block of games."""

from functools import lru_cache

import numpy as np

from war.game.cards import Pack
from war.game.fast import kernel
from war.game.fast.kernel import Cards, Records
from war.game.rules import MAX_TURNS, Rules, can_be_endless, hand_sizes, pack_of

CARD_BUDGET = 8_000_000
"""A running kernel cannot be cancelled, so a block stops after about this many cards: some 50 ms."""


def workspace() -> Records:
    return np.zeros(kernel.WORKING_GAMES, kernel.STATE)


def shuffled_spans(
    cards: tuple[int, ...],
    spans: list[tuple[int, int]],
    places: kernel.Integers,
    seed: int,
    first: int,
    count: int,
) -> Cards:
    deals = np.empty((count, len(cards)), np.uint8)
    span_array = np.array(spans, np.int64).reshape(-1, 2)
    kernel.deal_shuffled(np.array(cards, np.uint8), span_array, places, seed, first, workspace(), deals)
    return deals


def warm_up() -> None:
    """Load the kernels for an ordinary two-player run, compiling them if need be."""
    pack = pack_of(Rules())
    deals = shuffled_spans(pack.cards, [], np.arange(len(pack.cards)), 1, 1, 0)
    play(Rules(), pack, deals, hand_sizes(Rules()), 1, 1)


def play(rules: Rules, pack: Pack, deals: Cards, sizes: tuple[int, ...], seed: int, first: int) -> Records:
    """A `kernel.ROW` for each deal, or for the first few if they are long. `rules` must be effective."""
    if len(sizes) > 2 or sum(sizes) < len(pack.cards) or rules.ending != "all-cards" or rules.war_limit:
        raise NotImplementedError("The kernels do not play these rules yet.")
    setup, tricks = _prepare(rules, pack)
    rows = np.empty(len(deals), kernel.ROW)
    played = kernel.play(setup, tricks, deals, sizes[0], seed, first, CARD_BUDGET, workspace(), rows)
    return rows[:played]


@lru_cache(maxsize=128)
def _prepare(rules: Rules, pack: Pack) -> tuple[kernel.Setup, Records]:
    b_order = rules.pickup if rules.shuffle == "never" else rules.shuffle
    a_order = b_order if rules.a_pickup == "same" else rules.a_pickup
    special_counts = {"random": kernel.RANDOM, "rank": kernel.RANK}
    setup = kernel.Setup(
        face_down=special_counts[rules.face_down] if isinstance(rules.face_down, str) else rules.face_down,
        a_order=kernel.ORDERS.index(a_order),
        b_order=kernel.ORDERS.index(b_order),
        war_order=kernel.WAR_ORDERS.index(rules.war_order),
        short=kernel.SHORTS.index(rules.short),
        highest=pack.highest,
        turn_limit=rules.turn_limit,
        max_turns=MAX_TURNS,
        can_cycle=can_be_endless(rules, pack),
    )
    return setup, _tricks(setup, pack, rules.low_beats_high)


def _tricks(setup: kernel.Setup, pack: Pack, low_beats_high: bool) -> Records:
    """The table that `kernel.TRICK` describes."""
    a, b, heads = np.indices((pack.cards[-1] + 1, 256, 2), np.uint16)
    upset = low_beats_high & (np.minimum(a, b) == pack.lowest) & (np.maximum(a, b) == pack.highest)
    a_wins = (a > b) ^ upset
    never = np.zeros_like(a_wins)
    b_card_first = {
        kernel.WINNER_FIRST: ~a_wins,
        kernel.LOSER_FIRST: a_wins,
        kernel.HIGH_FIRST: b > a,
        kernel.LOW_FIRST: b < a,
        kernel.MIXED: heads == 1,
    }
    swap = np.where(a_wins, b_card_first.get(setup.a_order, never), b_card_first.get(setup.b_order, never))
    tricks = np.empty(a.shape, kernel.TRICK)
    tricks["cards"] = np.where(swap, b + 256 * a, a + 256 * b)
    tricks["a_gains"] = 2 * a_wins
    return tricks.ravel()
