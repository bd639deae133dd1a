"""Compiled dealing. Each function fills `deals` with a row for each game: A's cards, then B's, and so on."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from war.game.fast.compiling import entry, signed, unsigned
from war.game.fast.kernel import DEALING, Cards, Integers, Records, seed_chance, shuffle, word


@entry
def deal_shuffled(
    cards: Cards, spans: Integers, places: Integers, seed: int, first: int, games: Records, deals: Cards
) -> None:
    """For each deal, shuffle each (start, size) span of `cards`, then put card i at `places[i]`."""
    game = games[0]
    for n in range(len(deals)):
        seed_chance(game, seed, first + n, signed(DEALING))
        for i in range(len(cards)):
            game.cards[unsigned(i)] = cards[unsigned(i)]
        for span in range(len(spans)):
            shuffle(game, spans[span, 0], spans[span, 1])
        for i in range(len(cards)):
            deals[n, unsigned(places[unsigned(i)])] = game.cards[unsigned(i)]


@entry
def deal_in_order(order: Cards, places: Integers, deals: Cards) -> None:
    """Deal `order` and those that follow it in the dictionary, putting card i at `places[i]`."""
    last = len(order) - 1
    for n in range(len(deals)):
        for i in range(len(order)):
            deals[n, unsigned(places[unsigned(i)])] = order[unsigned(i)]
        # Narayana's step: raise the last card that has a higher one after it, and sort those after it.
        raised, higher = last - 1, last
        while raised >= 0 and order[raised] >= order[raised + 1]:
            raised -= 1
        if raised < 0:
            return
        while order[higher] <= order[raised]:
            higher -= 1
        order[raised], order[higher] = order[higher], order[raised]
        for i in range((last - raised) // 2):
            order[raised + 1 + i], order[last - i] = order[last - i], order[raised + 1 + i]


class Ways(NamedTuple):
    """In how many ways k cards from the pack's first r values score s, as `counting.py` lays it out.

    That number is `counts[offsets[r, k] + s]` for s from `least[r, k]` to `most[r, k]`, and 0 elsewhere.
    """

    values: Integers
    copies: Integers
    scores: Integers
    binomials: NDArray[np.float64]
    offsets: Integers
    least: Integers
    most: Integers
    counts: NDArray[np.float64]


@entry
def deal_scored(
    ways: Ways, targets: Integers, a_size: int, seed: int, first: int, games: Records, deals: Cards
) -> None:
    """Deal uniformly from the deals in which A's cards score a target. Games take the targets in turn."""
    game, size = games[0], deals.shape[1]
    for n in range(len(deals)):
        seed_chance(game, seed, first + n, signed(DEALING))
        score, a_needs, b_place = targets[(first + n - 1) % len(targets)], a_size, a_size
        for r in range(len(ways.values) - 1, -1, -1):
            # A takes so many of this value in proportion to the ways in which the hand can be finished.
            total = ways.counts[ways.offsets[r + 1, a_needs] + score]
            lot, takes = total * (word(game) >> unsigned(11)) / 2.0**53, 0
            for count in range(min(ways.copies[r], a_needs) + 1):
                k, s = a_needs - count, score - count * ways.scores[r]
                if ways.least[r, k] <= s <= ways.most[r, k] and ways.counts[ways.offsets[r, k] + s] > 0:
                    takes = count
                    lot -= ways.binomials[r, count] * ways.counts[ways.offsets[r, k] + s]
                    if lot < 0:
                        break
            score -= takes * ways.scores[r]
            for copy in range(ways.copies[r]):
                if copy < takes:
                    a_needs -= 1
                    game.cards[a_needs] = ways.values[r]
                else:
                    game.cards[b_place] = ways.values[r]
                    b_place += 1
        shuffle(game, signed(0), a_size)
        shuffle(game, a_size, size - a_size)
        for i in range(size):
            deals[n, i] = game.cards[i]
