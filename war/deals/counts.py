"""Numbers beside a hand that say how many cards it holds."""

from typing import TypeVar

from war.deals.grammar import Card
from war.game.cards import ACE
from war.game.errors import InputError

Hands = list[list[Card]]
T = TypeVar("T")


def dealt(hands: list[list[T]], players: int) -> list[list[T]]:
    """The hands, or if there is only one, that pack dealt round the table from A."""
    return hands if hands[1:] else [hands[0][seat::players] for seat in range(players)]


def without_marked(hand: list[Card]) -> list[Card]:
    """A hand less the counts that are written as such, like '(3)' and '3 cards'. They must be right."""
    cards = [card for card in hand if not card.is_count]
    if not cards and not any("card" in card.token for card in hand):  # As in '(14) (13) (10)'.
        return hand
    if wrong := [count for count in hand if count.is_count and count.value != len(cards)]:
        raise InputError(f"{wrong[0]} looks like a count, but the hand has {len(cards)}. Mend or remove it.")
    return cards


def counted(hands: Hands) -> bool:
    """Whether each hand starts with a plain number, which is the number of the cards after it."""
    return all(hand[1:] and as_count(hand[0]) == len(hand) - 1 for hand in hands)


def without_plain(hands: Hands) -> Hands:
    """Counted hands less their counts, if those cannot be cards. One that could be is played, or refused."""
    if not counted(hands):
        return hands
    rests = [hand[1:] for hand in hands]
    if all(hand[0].cell.line == hand[1].cell.line for hand in hands):
        return rests if stand_out(hands) and sum(map(len, rests)) > 2 * len(hands) else hands
    if stand_out(hands) or (hands[1:] and any(r[1:] and r[0].cell.line == r[1].cell.line for r in rests)):
        return rests
    if not hands[1:] and "column" in hands[0][0].place:  # A pack in a table has no line for its size.
        return hands
    raise InputError(f"{hands[0][0]} could be a card or a count of those below it. Put a count in brackets.")


def as_count(card: Card) -> int | None:
    return card.value if card.is_count or (card.token.isdigit() and not card.run) else None


def stand_out(hands: Hands, *, but: int = 0) -> bool:
    """Whether the first cards cannot belong with the rest (all `but` a few): no suits, or too high."""
    rest = [card for hand in hands for card in hand[1:] if card.value is not None]
    high = sum((card.value or 0) > ACE for card in rest) <= but and any(
        (h[0].value or 0) > ACE + 1 for h in hands
    )
    return high or sum(not card.suited for card in rest) <= but
