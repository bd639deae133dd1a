"""Read what is known of the deal, or refuse it. Odds are an ordinary run with another way of dealing."""

from collections.abc import Sequence

import numpy as np

from war.deals.notation import read_hand, read_hands
from war.game.cards import Hand, seat_name
from war.game.describe import count_of, listed
from war.game.errors import InputError, quoted
from war.game.fast import counting
from war.game.fast.dealing import (
    Dealing,
    EqualShares,
    Holding,
    KnownHands,
    Scored,
    Seen,
    joker_value,
    known_hands,
    possible_aces,
    rest_of,
)
from war.game.options import as_text, read_number
from war.game.rules import Rules, hand_sizes, pack_of


def hand_name(seat: int) -> str:
    return f"{seat_name(seat)}'s hand" if seat else "your hand"


def usual_aces(rules: Rules) -> int:
    """What a link that knows nothing asks about: three in four of them, or as near as A can hold."""
    possible = possible_aces(pack_of(rules), hand_sizes(rules)[0])
    return min(max((3 * rules.suits + 3) // 4, possible[0]), possible[-1])


def why_no_weight(rules: Rules) -> str | None:
    """Why deals cannot be drawn by deck weight under these rules, if they cannot."""
    if not rules.weight_varies:
        return "needs hands that differ, and with equal shares all get the same cards"
    if rules.players != 2:
        return f"is worked out for 2 players, not {rules.players}"
    if sum(hand_sizes(rules)) < len(pack_of(rules).cards):
        return "needs the whole pack dealt, and these rules set a card aside"
    return None


def given_weight(rules: Rules, weight: object) -> Scored:
    if reason := why_no_weight(rules):
        raise InputError(f"The chance from deck weight {reason}.")
    pack = pack_of(rules)
    possible, wanted = counting.weights(pack)[0], read_number(as_text(weight))
    refusal = f"No hand has a weight of {quoted(as_text(weight))}."
    if wanted is None or not possible[0] <= float(wanted) <= possible[-1]:
        least, most = map(as_text, possible[[0, -1]].tolist())
        raise InputError(f"{refusal} With this pack, weight runs from {least} to {most}.")
    if float(wanted) not in possible:
        nearest = possible[np.searchsorted(possible, float(wanted)) - 1 :][:2].tolist()
        raise InputError(f"{refusal} The nearest are {' and '.join(map(as_text, nearest))}.")
    return Scored(pack, hand_sizes(rules), "sum", (round(float(wanted) + sum(pack.cards) / 2),))


def given_part(rules: Rules, text: str, first: bool) -> Dealing:
    """Some of A's cards: the `first` ones, or any. Those are sorted, so that their order changes nothing."""
    pack, size, name = (
        pack_of(rules),
        hand_sizes(rules)[0],
        f"the list of cards {'seen' if first else 'held'}",
    )
    cards = read_hand(text, name=name, joker=joker_value(pack), counts=True, rules=rules)
    rest_of(pack, cards)
    if len(cards) > size:
        raise InputError(f"That is {len(cards)} cards, but you are dealt only {size}.")
    return with_part(rules, cards if first else tuple(sorted(cards, reverse=True)), first)


def with_part(rules: Rules, cards: Hand, first: bool) -> Dealing:
    seen = Seen if rules.weight_varies else EqualShares
    return (seen if first else Holding)(pack_of(rules), hand_sizes(rules), cards)


def given_hands(rules: Rules, typed: Sequence[str | None], in_order: bool = False) -> KnownHands:
    """Hands by seat, with None for one that is not known.

    A hand for every player makes its own pack. With fewer, the other seats share the rest of the rules' pack.
    """
    texts = [text for text in typed if text is not None]
    if None in typed[: len(texts)]:
        last = max(seat for seat, text in enumerate(typed) if text is not None)
        raise InputError(f"{seat_name(last)}'s hand needs {hand_name(typed.index(None))} too.")
    if len(texts) >= rules.players:
        return known_hands(read_hands(*texts, rules=rules), in_order)
    return _against_the_rest(rules, texts, in_order)


def _against_the_rest(rules: Rules, texts: Sequence[str], in_order: bool) -> KnownHands:
    pack = pack_of(rules)
    hands = tuple(
        read_hand(text, name=hand_name(seat), joker=joker_value(pack), rules=rules)
        for seat, text in enumerate(texts)
    )
    rest, others = rest_of(pack, sum(hands, ())), range(len(hands), rules.players)
    if len(rest) < len(others):
        holders = listed(["you", *map(seat_name, range(1, len(hands)))])
        left = f"all but {count_of(len(rest), 'card')}" if rest else "the whole pack"
        raise InputError(
            f"{seat_name(others[len(rest)])}'s hand would be empty: {holders} "
            f"hold {left}, and there are {rules.players} players."
        )
    sizes, orders = _sizes(rules, tuple(map(len, hands)), len(rest)), (in_order,) * len(hands)
    if sizes[len(hands) :] == (len(rest),):  # One seat holds all the rest, so its hand is known too.
        return KnownHands(pack, sizes, (*hands, rest), (*orders, False))
    return KnownHands(pack, sizes, hands, orders)


def _sizes(rules: Rules, typed: tuple[int, ...], rest: int) -> tuple[int, ...]:
    """The rules' own sizes if the typed hands have them. If not, the other seats share all the `rest`."""
    if typed == hand_sizes(rules)[: len(typed)]:
        return hand_sizes(rules)
    others = rules.players - len(typed)
    return typed + tuple(len(range(seat, rest, others)) for seat in range(others))
