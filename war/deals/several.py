"""Several cards of one rank, as people say what they hold: "3 aces", "4J" or "K x2"."""

import re

from war.deals.languages import NUMBERS, RANKS

_HOW_MANY = NUMBERS | {str(number): number for number in range(9)} | {"a pair of": 2, "a": 1, "an": 1}
_COUNT = "(a pair of|two|three|four|five|six|seven|eight|[2-8])"
_WORD, _SHORT = "|".join([*(word for word in RANKS if word[2:]), "joker"]), "[akqjt]|[0-9][0-9]?"
_RANK, _TIMES = f"({_WORD}|{_SHORT})", " ?[x×*] ?"
_SEVERAL = re.compile(
    rf"(?i)\b(?:{_COUNT} ({_WORD})e?s|(an?|one|1) ({_WORD})s?|{_COUNT} ({_SHORT})'?s|([1-8])([akqj])s?"
    rf"|([1-8]){_TIMES}{_RANK}|{_RANK}{_TIMES}(?P<last>[1-8]))\b"
)
_SUITED = r"(?i)(?:\b[akqjt]|[0-9])[hdc]\b|[♠-♧]"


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
