"""Noticing that typed hands are nearly the chosen pack, which is more often a slip than a wish."""

from collections import Counter

from war.game.cards import NUMBERS, Deal, Pack
from war.game.rules import Rules, pack_of

MOST_SLIPS = 2
_JOKER = -1  # A typed joker and the pack's are the same card, whatever their values.


def near_miss(deal: Deal, rules: Rules) -> str | None:
    """A sentence for a deal that has one or two cards too many, too few or wrong for the rules' pack.

    >>> pack = pack_of(Rules(ranks=3)).cards
    >>> near_miss(Deal((pack[:6], pack[7:])), Rules(ranks=3))
    'Check the cards: these hands are one king short of 12.'
    """
    pack = pack_of(rules)
    held, wanted = _count(deal.pack), _count(pack)
    extra, missing = held - wanted, wanted - held
    left_over = len(pack.cards) % deal.players if rules.leftovers == "aside" else 0
    whole = not extra and missing.total() in (0, left_over)
    if whole or max(extra.total(), missing.total() - left_over) > MOST_SLIPS:
        return None
    faults = ["have " + " and ".join(_cards(held[card], card, pack) for card in extra)] if extra else []
    if missing:
        short = " and ".join(_cards(count, card, pack) for card, count in missing.items())
        faults.append(f"are {short} short of {len(pack.cards)}")
    else:
        faults.append(f"come to {len(deal.pack.cards)} cards where the pack has {len(pack.cards)}")
    return f"Check the cards: these hands {', and '.join(faults)}."


def _count(pack: Pack) -> Counter[int]:
    return Counter(_JOKER if card == pack.joker else card for card in reversed(pack.cards))


def _cards(count: int, card: int, pack: Pack) -> str:
    """Such as 'five aces' or 'one 7'."""
    plural = "jokers" if card == _JOKER else Pack(pack.ranks).plural(card)
    names = (pack.top_card, pack.top_cards) if card == pack.highest else (plural.removesuffix("s"), plural)
    return f"{NUMBERS[count]} {names[count > 1]}"
