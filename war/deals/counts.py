"""Numbers that say how many cards there are: in a hand, as in "(3)", or of one rank, as in "3 aces"."""

import re

from war.deals.grammar import Card
from war.deals.languages import NUMBERS, RANKS
from war.game.cards import ACE
from war.game.errors import InputError

Hands = list[list[Card]]

_HOW_MANY = NUMBERS | {str(number): number for number in range(9)} | {"a pair of": 2, "a": 1, "an": 1}
_COUNT = "(a pair of|two|three|four|five|six|seven|eight|[2-8])"
_WORD, _SHORT = "|".join([*(word for word in RANKS if word[2:]), "joker"]), "[akqjt]|[0-9][0-9]?"
_RANK, _TIMES = f"({_WORD}|{_SHORT})", " ?[x×*] ?"
_SEVERAL = re.compile(
    rf"(?i)\b(?:{_COUNT} ({_WORD})e?s|(an?|one|1) ({_WORD})s?|{_COUNT} ({_SHORT})'?s|([1-8])([akqj])s?"
    rf"|([1-8]){_TIMES}{_RANK}|{_RANK}{_TIMES}(?P<last>[1-8]))\b"
)
_SUITED = r"(?i)(?:\b[akqjt]|[0-9])[hdc]\b|[♠-♧]"


def without_marked(hand: list[Card]) -> list[Card]:
    """A hand less the counts that are written as such, like '(3)' and '3 cards'. They must be right."""
    cards = [card for card in hand if not card.is_count]
    if not cards and not any("card" in card.token for card in hand):  # As in '(14) (13) (10)'.
        return hand
    if wrong := [count for count in hand if count.is_count and count.value != len(cards)]:
        raise InputError(f"{wrong[0]} looks like a count, but the hand has {len(cards)}. Mend or remove it.")
    return cards


def without_plain(hands: Hands) -> Hands:
    """Counted hands less their counts, if those cannot be cards. One that could be is played, or refused."""
    rests = [hand[1:] for hand in hands]
    if not counted(hands) or all(hand[0].cell.line == hand[1].cell.line for hand in hands):
        return rests if counted(hands) and stand_out(hands) and max(map(len, rests)) > 2 else hands
    if stand_out(hands) or (hands[1:] and any(r[1:] and r[0].cell.line == r[1].cell.line for r in rests)):
        return rests
    if not hands[1:] and "column" in hands[0][0].place:  # A pack in a table has no line for its size.
        return hands
    raise InputError(f"{hands[0][0]} could be a card or a count of those below it. Put a count in brackets.")


def counted(hands: Hands) -> bool:
    """Whether each hand starts with the number of the cards after it."""
    return all(hand[1:] and hand[0].number == len(hand) - 1 for hand in hands)


def stand_out(hands: Hands, *, but: int = 0) -> bool:
    """Whether the first cards cannot belong with the rest (all `but` a few): no suits, or too high."""
    rest = [card for hand in hands for card in hand[1:] if card.value is not None]
    high, unsuited = sum((card.value or 0) > ACE for card in rest), sum(not card.suited for card in rest)
    return unsuited <= but or (high <= but and any(hand[0].number > ACE + 1 for hand in hands))


def written_out(text: str) -> str:
    """The text with each count of cards replaced by those cards. A number beside one card is another card.

    >>> written_out("3 aces, 2J, two 7s and a king"), written_out("4 J a king")
    ('ace ace ace, J J, 7 7 and king', '4 J a king')
    """

    def cards(found: re.Match[str]) -> str:
        count, rank = list(filter(None, found.groups()))[:: -1 if found["last"] else 1]
        return " ".join([rank] * _HOW_MANY[count.lower()])

    # Among cards with suits, "4 Ks" is a four and a spade. With nothing else counted, "a king" is two cards.
    counted = any(found[0][:2].lower() != "a " or "pair" in found[0] for found in _SEVERAL.finditer(text))
    return _SEVERAL.sub(cards, text) if counted and not re.search(_SUITED, text) else text
