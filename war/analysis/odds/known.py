"""Read what is known of the deal, or refuse it. Odds are an ordinary run with another way of dealing."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from war.deals.notation import read_hand, read_hands
from war.game.cards import Hand, Pack, seat_name
from war.game.describe import count_of, listed
from war.game.errors import InputError, quoted
from war.game.fast import counting
from war.game.fast.dealing import Dealing, KnownHands, Scored, Seen, joker_value, rest_of
from war.game.options import as_text, read_number
from war.game.rules import Rules, hand_sizes, pack_of


def given_aces(rules: Rules, aces: object) -> Scored:
    return _with_aces(Dealing.of(rules), aces)


def given_cards(rules: Rules, cards: object, aces: object = None) -> Dealing:
    """A game in progress, as a fresh deal of so many cards to A and the rest to B."""
    if rules.players != 2:
        raise InputError(f"The chance from a card count is worked out for 2 players, not {rules.players}.")
    pack, count = pack_of(rules), read_number(as_text(cards))
    if count not in range(1, len(pack.cards)):
        raise InputError(
            f"A cannot hold {quoted(cards)} cards in a game that is still going: the pack has "
            f"{len(pack.cards)}, so cards must be {_whole_number(1, len(pack.cards) - 1)}."
        )
    dealing = Dealing(pack, (int(count or 0), len(pack.cards) - int(count or 0)))
    return (
        dealing if aces is None else _with_aces(dealing, aces, f" among {count_of(dealing.a_size, 'card')}")
    )


def possible_aces(pack: Pack, size: int) -> range:
    """How many cards of the highest rank a hand of `size` cards can hold."""
    counts = counting.hands_by_score(pack, "aces", size)[0]
    return range(counts[0], counts[-1] + 1)


def _with_aces(dealing: Dealing, aces: object, among: str = "") -> Scored:
    pack, count = dealing.pack, read_number(as_text(aces))
    possible, held = possible_aces(pack, dealing.a_size), pack.cards.count(pack.highest)
    if count not in possible:
        reason = f"the pack has {held}"
        if possible != range(held + 1):
            reason += f" among its {len(pack.cards)} cards" + (
                "" if among else f" and A is dealt {dealing.a_size}"
            )
        raise InputError(
            f"A cannot hold {quoted(aces)} {pack.top_cards}{among}: {reason}, "
            f"so aces must be {_whole_number(possible[0], possible[-1])}."
        )
    return Scored(pack, dealing.sizes, "aces", (int(count or 0),))


def _whole_number(least: int, most: int) -> str:
    return str(least) if least == most else f"a whole number from {least} to {most}"


def why_no_weight(rules: Rules) -> str | None:
    """Why deals cannot be drawn by deck weight under these rules, if they cannot."""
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


def given_seen(rules: Rules, text: str) -> Seen:
    pack, sizes = pack_of(rules), hand_sizes(rules)
    cards = read_hand(text, name="the list of cards seen", joker=joker_value(pack))
    rest_of(pack, cards)
    if len(cards) > sizes[0]:
        raise InputError(f"That is {len(cards)} cards seen, but A is dealt only {sizes[0]}.")
    return Seen(pack, sizes, cards)


def given_hands(rules: Rules, typed: Sequence[str | None], in_order: bool = False) -> KnownHands:
    """Hands by seat, with None for one that is not known.

    A hand for every player makes its own pack. With fewer, the other seats share the rest of the rules' pack.
    """
    texts = [text for text in typed if text is not None]
    if None in typed[: len(texts)]:
        last = max(seat for seat, text in enumerate(typed) if text is not None)
        raise InputError(f"{seat_name(last)}'s hand needs {seat_name(typed.index(None))}'s hand too.")
    if len(texts) >= rules.players:
        deal = read_hands(*texts)
        known = KnownHands(deal.pack, deal.sizes, deal.hands, (in_order,) * deal.players)
    else:
        known = _against_the_rest(rules, texts, in_order)
    # Sorted unless its order counts, so that one hand gives one answer however it is typed.
    arranged = zip(known.hands, known.in_order, strict=True)
    return replace(known, hands=tuple(hand if fixed else _high_first(hand) for hand, fixed in arranged))


def _high_first(hand: Hand) -> Hand:
    return tuple(sorted(hand, reverse=True))


def _against_the_rest(rules: Rules, texts: Sequence[str], in_order: bool) -> KnownHands:
    pack = pack_of(rules)
    hands = tuple(
        read_hand(text, name=f"{seat_name(seat)}'s hand", joker=joker_value(pack))
        for seat, text in enumerate(texts)
    )
    rest, others = rest_of(pack, sum(hands, ())), range(len(hands), rules.players)
    if len(rest) < len(others):
        holders = listed([seat_name(seat) for seat in range(len(hands))])
        left = f"all but {count_of(len(rest), 'card')}" if rest else "the whole pack"
        raise InputError(
            f"{seat_name(others[len(rest)])}'s hand would be empty: {holders} "
            f"{'holds' if len(hands) == 1 else 'hold'} {left}, and there are {rules.players} players."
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
