"""What is compared in a turn: one card, or two that are added, multiplied or subtracted."""

from collections import defaultdict
from functools import lru_cache
from itertools import chain, combinations

from war.game.cards import Hand, Pack


def score_of(score: str, cards: Hand) -> int:
    """What one or two cards are worth. A card on its own is worth its value."""
    if len(cards) == 1:
        return cards[0]
    first, second = cards
    return {"sum": first + second, "product": first * second, "difference": abs(first - second)}[score]


def working(score: str, cards: Hand) -> str:
    """The sum as a child would write it.

    >>> working("product", (7, 8)), working("difference", (2, 9)), working("sum", (4,))
    ('7 × 8 = 56', '9 − 2 = 7', '4')
    """
    if len(cards) == 1:
        return str(cards[0])
    first, second = sorted(cards, reverse=True) if score == "difference" else cards
    sign = {"sum": "+", "product": "×", "difference": "−"}[score]
    return f"{first} {sign} {second} = {score_of(score, cards)}"


@lru_cache(maxsize=256)
def can_tie(score: str, pack: Pack) -> bool:
    """False only if no two players could show the same score, whichever of these cards they held."""
    if len(set(pack.cards)) < len(pack.cards):
        return True
    making = defaultdict[int, list[set[int]]](list)
    for cards in chain(combinations(pack.cards, 1), combinations(pack.cards, 2) if score != "card" else ()):
        rivals = making[score_of(score, cards)]
        if any(rival.isdisjoint(cards) for rival in rivals):
            return True
        rivals.append(set(cards))
    return False
