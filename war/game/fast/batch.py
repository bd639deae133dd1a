"""Python's side of the kernels: turn rules into their arrays, and play a block of games."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from war.game.cards import Pack
from war.game.fast import dealers, kernel, leads, many_seats, two_seats
from war.game.fast.kernel import Cards, Records
from war.game.rules import MAX_TURNS, Rules, can_be_endless, for_every_rule

CARD_BUDGET = 8_000_000
"""A running kernel cannot be cancelled, so a block stops after about this many cards: some 50 ms."""


def workspace() -> Records:
    return np.zeros(two_seats.WORKING_GAMES, two_seats.STATE)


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
    dealers.deal_shuffled(np.array(cards, np.uint8), span_array, places, seed, first, workspace(), deals)
    return deals


def play(rules: Rules, pack: Pack, deals: Cards, sizes: tuple[int, ...], seed: int, first: int) -> Records:
    """A `kernel.ROW` for each deal, or for the first few if they are long. `rules` must be effective."""
    rows, seats = np.empty(len(deals), kernel.ROW), np.array(sizes, np.int64)
    setup, budget, games = _prepare(rules, pack), CARD_BUDGET, workspace()
    if len(sizes) == 2:
        return rows[: two_seats.play(setup, deals, seats, seed, first, budget, games, rows)]
    no_habit = setup._replace(a_order=setup.others_order)
    tables = np.zeros(many_seats.WORKING_TABLES, many_seats.STATE)
    played = many_seats.play(setup, no_habit, deals, seats, seed, first, budget, tables, games, rows)
    return rows[:played]


def follow(
    rules: Rules, pack: Pack, deals: Cards, sizes: tuple[int, ...], seed: int, first: int
) -> tuple[Records, leads.Notes]:
    """As `play`, for two players, with notes on who was ahead."""
    rows, seats = np.empty(len(deals), kernel.ROW), np.array(sizes, np.int64)
    notes = leads.Notes(
        turns=np.array(leads.TURNS, np.int64),
        leaders=np.zeros((2, len(leads.TURNS)), np.int64),
        lows=np.zeros((3, sum(sizes)), np.int64),
        winner_lows=np.empty(len(deals), np.int64),
        changes=np.empty(len(deals), np.int64),
        # The search for a loop's start may overshoot the last turn.
        trail=np.empty((2, 2 * MAX_TURNS), np.uint8),
    )
    setup, budget, games = _prepare(rules, pack), CARD_BUDGET, workspace()
    played = leads.play(setup, deals, seats, seed, first, budget, games, rows, notes)
    return rows[:played], notes


_Fields = dict[str, Any]


def _as_it_is(name: str) -> Callable[[Any], _Fields]:
    return lambda value: {name: value}


def _both_orders(order: str) -> _Fields:
    return dict.fromkeys(("a_order", "others_order"), kernel.ORDERS.index(order))


def _in_the_deals(value: object) -> _Fields:
    return {}


# The fields of `kernel.Setup` that each rule's value sets. A later rule overrides an earlier one.
_FIELDS: dict[str, Callable[[Any], _Fields]] = for_every_rule(
    face_down=lambda count: {"face_down": kernel.COUNTS[count] if isinstance(count, str) else count},
    pickup=_both_orders,
    shuffle=lambda shuffle: {} if shuffle == "never" else _both_orders(shuffle),
    a_pickup=lambda habit: {} if habit == "same" else {"a_order": kernel.ORDERS.index(habit)},
    war_order=lambda order: {"war_order": kernel.WAR_ORDERS.index(order)},
    short=lambda short: {"short": kernel.SHORTS.index(short)},
    ranks=_in_the_deals,
    suits=_in_the_deals,
    jokers=_in_the_deals,
    low_beats_high=_as_it_is("low_beats_high"),
    turn_limit=_as_it_is("turn_limit"),
    players=_in_the_deals,
    war_among=lambda among: {"war_among": kernel.WARS_AMONG.index(among)},
    leftovers=_in_the_deals,
    ending=lambda ending: {"ending": kernel.ENDINGS.index(ending)},
    war_limit=_as_it_is("war_limit"),
    score=lambda score: {"score": kernel.SCORES.index(score)},
    ties=lambda ties: {"ties": kernel.TIES.index(ties)},
    split=_in_the_deals,
)


@lru_cache(maxsize=512)
def _prepare(rules: Rules, pack: Pack) -> kernel.Setup:
    fields: _Fields = {}
    for name, encode in _FIELDS.items():
        fields |= encode(getattr(rules, name))
    last_turn = rules.turn_limit or MAX_TURNS
    # Most games end within a quarter of the pack's size squared, and pay nothing for the watch on loops.
    patience = min(1 << (len(pack.cards) ** 2 // 4).bit_length(), 1024)
    return kernel.Setup(
        **fields,
        cards_up=rules.cards_up,
        lowest=pack.lowest,
        highest=pack.highest,
        last_turn=last_turn,
        first_checkpoint=patience if can_be_endless(rules, pack) else last_turn,
    )
