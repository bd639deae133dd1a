"""Every distinct order of a pack's values, numbered from 1 in dictionary order."""

from collections import Counter
from decimal import Decimal
from math import factorial, prod

from war.game.cards import Hand, Pack
from war.game.errors import InputError
from war.game.rules import Rules, effective, leaves_no_chance, pack_of

MAX_DEALS = 10**12


def count_deals(pack: Pack) -> int:
    """How many distinct orders the pack's values have.

    >>> count_deals(pack_of(Rules(ranks=3)))
    34650
    """
    return factorial(len(pack.cards)) // prod(map(factorial, Counter(pack.cards).values()))


def why_not_every_deal(rules: Rules) -> str | None:
    """Why playing each deal once cannot give exact answers under these rules, or None if it can."""
    if not rules.weight_varies:
        return "Cannot play every deal with equal shares (split=equal). Choose a number of games."
    pack = pack_of(rules)
    deals = count_deals(pack)
    number = (
        f"{deals:,}" if deals < 1_000 * MAX_DEALS else f"about {Decimal(deals):.1e}".replace("e+", " × 10^")
    )
    reasons = []
    if not leaves_no_chance(rules):
        mends = ["no shuffling (shuffle=never)"] * (rules.shuffle != "never")
        mends += ["a number face down that is not random"] * (effective(rules).face_down == "random")
        reasons.append(f"These rules leave chance after the deal. Choose {' and '.join(mends)}.")
    if deals > MAX_DEALS:
        reasons.insert(0, f"The most is {MAX_DEALS:,}. Try fewer ranks or suits.")
    if not reasons:
        return None
    return (
        f"Cannot play every deal of this {len(pack.cards)}-card pack, which has {number}. {' '.join(reasons)}"
    )


def nth_order(pack: Pack, number: int) -> Hand:
    """The order in this place in the dictionary."""
    left, orders, skipped = Counter(pack.cards), count_deals(pack), number - 1
    if not 0 <= skipped < orders:
        raise InputError(f"There is no deal {number:,}. This pack has {orders:,} deals.")
    order = []
    for size in range(len(pack.cards), 0, -1):
        for card in left:
            starting_with_it = orders * left[card] // size
            if skipped < starting_with_it:
                break
            skipped -= starting_with_it
        order.append(card)
        left[card] -= 1
        orders = starting_with_it
    return tuple(order)
