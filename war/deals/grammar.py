"""The grammar of cards: text to tokens, and tokens to cards. Letter case does not matter.

    hand  = [count] card... [count]     parted by spaces, punctuation, "and", or dashes between three or more
    card  = face [value] | run
    face  = rank | rank "of" suit | a rank and a suit with no space | joker | one of Unicode's playing cards
    run   = faces with nothing between them, either all with suits or all without
    value = "(" number ")" | "=" number
    count = "(" number ")" | number "cards" | number ":" | a number outside the hand's square brackets

>>> [card.value for card in Cell("Ace of spades, ♥K, Q (12) and 7.0 2s-3h-4d").cards]
[14, 13, 12, 7, 2, 3, 4]

Anything else is kept, with its fault, since only a file's layout can say whether a card was meant there.

>>> Cell("Ace, King of Haerts", "A's hand").cards[1].fault
"'Haerts' (A's hand, card 2) is not a card. Did you mean Hearts?"
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from war.deals.languages import CARD_WORDS, JOINING_WORDS, JOKER, NUMBERS, RANKS, SUIT_WORD, meant
from war.game.cards import MAX_CARDS, MAX_VALUE
from war.game.errors import InputError, quoted

LETTER = r"""[^\s,;|/&·•、'"()\[\]{}=-]"""
FACE = f"(?:{JOKER}(?!{LETTER})|{LETTER}+(?:[ -](?:of|de)[ -]{LETTER}+)?)"
_SUIT = f"[ _-]?(?:(?:of|de)[ _-]?)?(?:{SUIT_WORD})$|^(?:{SUIT_WORD})[ _-]?|(?: of |[_-])[shdc]$|^[shdc][_-]"
_COUNT = r"\([0-9]{1,3}\):?|[0-9]{1,3}(?: cards?\b:?|:(?![0-9]))"
_VALUE = r" ?\( ?([0-9]{1,3})\)| ?= ?([0-9]{1,3})\b|\(([^()]{1,20})\)"
# A dash or an equals sign that joins nothing is a token too, so that it is refused.
_TOKEN = f"(?i){_COUNT}|{FACE}(?:(?:-| - ){FACE})*(?:{_VALUE})?|-+{LETTER}*|=+"
_OUTSIDE = r"^([0-9]{1,3})(?: | - )?(?=\[)|(?<=\])(?: -)? ([0-9]{1,3})(?: cards)?$"
_RANKS = {*RANKS, *(f"{n:0{width}}" for n in range(MAX_VALUE + 1) for width in (1, 2))}
_SHORT, _MARK = "([akqjt]|[0-9][0-9]?)", "[shdc♠-♧❤]"  # Other languages' letters take only the signs.
_RUNS = list(map(re.compile, (_SHORT + _MARK, _MARK + _SHORT, r"(10|\w)[♠-♧❤]", r"[♠-♧❤](10|\w)")))
_NUMBER = r"(?!000)[0-9]{1,3}(?:\.0+)?|[0-9](?:\.[0-9]+)?e\+0[0-2]"  # NumPy saves the latter.

NUMBER_PAIR = r"[(\[] ?[0-9]+ ?, ?[0-9]+ ?[)\]]"
RANK_OR_SUIT = "could be two cards, or a rank and a suit in either order. Write the ranks alone."
NO_NUMBER = f"is not a card. Use whole numbers from 0 to {MAX_VALUE}, with spaces between them."
ERROR_VALUE = r"#(?:N/A|NV\b|Н/Д|[A-ZА-Я/0]{3,12}[!?])"  # Such as Excel's #REF!
_PLURAL = "could be a number of cards, or a card and a spade. Write every card, with commas between them."
_SEVERAL = "is a number of cards. Write every card, as in 7 7 7."
_EXPLAINS_A_SPADE = r"(?i:[hdc]\b|[♠-♧]|of|\b[rv]\b|roi|dame|valet)"  # Another suit, or a French 'As'.
_TWO_MEANINGS = {
    re.compile(rf"({NUMBER_PAIR})[ ,;]{{0,3}}{NUMBER_PAIR}|[(\[] ?({NUMBER_PAIR})"): RANK_OR_SUIT,
    re.compile(r"(\((?:[01], ?[0-9]+|[0-9]+, ?[01])\))"): RANK_OR_SUIT,  # Suits are numbered from 0.
    re.compile(ERROR_VALUE): "is a spreadsheet's error, and not a card. Put the card in its place.",
    re.compile(r"(?i)\b(jk)\b"): "could be a joker, or a jack and a king. Write Joker or J K.",
    re.compile(r"^(\[[0-9]+\]) [^\[]+$"): "could be a card or its place in a list. Remove it.",
    re.compile(r"^([0-9]+\))[^()]+\)"): "looks like a numbered list. Type only the cards.",
    re.compile(r"(?i)^((?!sept$)[0-9 .,/-]*sept[0-9 .,/-]*)$"): "could be a date. Write 7, or put # first.",
    re.compile(rf"\b((?i:{'|'.join(NUMBERS)}) (?:10|\w)s)\b"): _PLURAL,
    re.compile(rf"^(?!.*{_EXPLAINS_A_SPADE}).*?\b([2-8] (?:10|[AKQJTakqjt2-9])s)\b"): _PLURAL,
    re.compile(rf"(?i)\b((?:\w{{1,9}} )?(?:{'|'.join(CARD_WORDS)})e?s)\b"): _SEVERAL,
}


@dataclass(frozen=True)
class Cell:
    """A typed hand, or what stands between two delimiters in a file, with single spaces."""

    text: str
    place: str = ""
    line: int = 0
    column: int = 0

    @cached_property
    def cards(self) -> "list[Card]":
        for pattern, complaint in _TWO_MEANINGS.items():
            if doubtful := pattern.search(self.text):
                return [Card(doubtful[doubtful.lastindex or 0], self, self.place).faulty(complaint)]
        found, cards = tokens(self.text), list[Card]()
        numbered = len(found) > 1 or not self.line
        for token in found:
            cards += _cards(Card(token, self, self.place + f", card {len(cards) + 1}" * numbered))
        return cards


class Card(NamedTuple):
    """A card as it was written, or a count, or a word with the `fault` that keeps it from being either."""

    token: str
    cell: Cell
    place: str
    rank: str = ""
    value: int | None = None  # A joker has none until the whole deal is known.
    stated: int | None = None
    suited: bool = False
    run: bool = False
    is_count: bool = False
    fault: str = ""

    def __str__(self) -> str:
        return f"{quoted(self.token)} ({self.place})"

    @property
    def number(self) -> int:
        """The value of a count, or of a plain number, which could be one. Otherwise 0."""
        return (self.value or 0) * (self.is_count or (self.token.isdigit() and not self.run))

    def faulty(self, complaint: str) -> "Card":
        return self._replace(fault=f"{self} {complaint}")


def tokens(text: str) -> list[str]:
    """What stands between separators. A dash that could be a minus or a range stays in its token."""
    found: list[str] = []
    for token in re.finditer(_TOKEN, re.sub(_OUTSIDE, r"(\1\2)", text.removesuffix("."))):
        chain = re.findall(f"(?i){FACE}(?:\\(\\w+\\))?", token[0])
        found += chain if chain[2:] and "-" in token[0] else [token[0]]
    return [token for token in found if token.lower() not in JOINING_WORDS]


def is_cards(text: str) -> bool:
    cards = Cell(text).cards
    return not all("card" in card.token for card in cards) and not any(card.fault for card in cards)


def _cards(card: Card) -> list[Card]:
    """The card or count that a token names, or the cards that are run together in it."""
    if re.fullmatch(_COUNT, card.token, re.I):
        number = re.sub("[^0-9]", "", card.token)
        return [card._replace(rank=number, value=int(number), is_count=True)]
    valued = re.search(f"(?i)(?:{_VALUE})$", card.token)
    face = card.token[: valued.start()] if valued else card.token
    ranks, suited = _ranks(face.lower())
    stated = _ranks(valued[valued.lastindex or 0].lower())[0] if valued else []
    run = len(ranks) > 1 and not suited
    # KAT is three cards, but Kat is somebody, and JAK may be a jack. Nor is Hack ♥A ♣K, or Kiera a Polish ♥A.
    doubtful = re.fullmatch("(?i)ja[^c]?k", face) or (run and face not in (face.lower(), face.upper()))
    is_a_word = re.fullmatch("[A-Z][a-z]{2,}", face) and (ranks[1:] or ranks == [face[-1]])
    if not ranks or doubtful or is_a_word or (valued and len(ranks + stated) != 2):
        return [_not_a_card(card)]
    values = [int(rank) if rank.isdigit() else RANKS.get(rank) for rank in ranks + stated]
    card = card._replace(stated=values[-1] if stated else None, suited=suited, run=run)
    return [card._replace(rank=rank, value=value) for rank, value in zip(ranks, values, strict=False)]


def _ranks(face: str) -> tuple[list[str], bool]:
    """The ranks in a lower-case face or run, and whether they have suits."""
    if (rank := re.sub(_SUIT, "", face, count=1)) != face and rank in _RANKS:
        return [rank], True
    # Each suit of Unicode's playing cards is a row of 16, with a knight that War lacks.
    ranks = [" a23456789tj qk "[ord(sign) % 16] if "🂠" <= sign <= "🃟" else " " for sign in face]
    if " " not in ranks:
        return ranks, True
    for card in _RUNS:
        if not card.sub("", face) and set(ranks := card.findall(face)) <= _RANKS:
            return ranks, True
    if face in RANKS or re.fullmatch(JOKER, face):
        return [face if face in RANKS else "joker"], False
    if re.fullmatch(_NUMBER, face) and float(face) in range(MAX_VALUE + 1):
        return [str(int(float(face)))], False
    ranks = re.findall("[akqjt2-9]|10", face)
    return ranks if "".join(ranks) == face and len(ranks) <= MAX_CARDS else [], False


def _not_a_card(card: Card) -> Card:
    word = card.token.lower()
    if re.fullmatch(r"-?[0-9][0-9.]*", word):
        return card.faulty(NO_NUMBER)
    if "-" in word and all(_ranks(end.strip())[0] for end in word.split("-", 1)):
        return card.faulty("could be two cards or a range. Write out every card, with spaces between them.")
    if phrase := re.match(r"(?i)(\w+)[ -](?:of|de)[ -](\w+)", card.token):
        card = card._replace(token=phrase[2] if _ranks(phrase[1].lower())[0] else phrase[1])
    name = "" if is_suit(card.token) else meant(card.token)
    hint = f"Did you mean {name.title()}?" if name else "Write cards like K 10 7, QH 7♠ or 'two of clubs'."
    if card.cell.line and card.token[2:].isalpha():
        hint += " Put a colon after a name, and # before a note."
    return card.faulty(f"is not a card. {hint}")


def is_suit(word: str) -> bool:
    return bool(re.fullmatch(SUIT_WORD, word.lower()))


def refuse_faults(cards: Iterable[Card]) -> None:
    """Blame what is most like a card, for a slip can leave the name or the suit beside it with no place."""
    if faulty := [card for card in cards if card.fault]:
        blamed = min(faulty, key=lambda c: (is_suit(c.token), c.token[2:].isalpha() and not meant(c.token)))
        raise InputError(blamed.fault)
