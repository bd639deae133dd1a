"""The grammar of cards: text to tokens, and tokens to cards. Letter case does not matter.

    hand  = [count] card... [count]     parted by spaces, punctuation, "and", or dashes between three or more
    card  = face [value] | run
    face  = rank | rank ["of"] suit | suit rank | joker | one of Unicode's playing cards
    run   = faces with nothing between them, either all with suits or all without
    value = "(" number ")" | "=" number
    count = "(" number ")" | number "cards" | number ":" | a number outside the hand's square brackets

>>> [card.value for card in Cell("Ace of spades, ♥K, Q (12) and 7.0 2s-3h-4d").cards]
[14, 13, 12, 7, 2, 3, 4]
>>> [(card.value, card.is_count) for card in Cell("2 [AK]").cards]
[(2, True), (14, False), (13, False)]

Anything else is kept, with its fault, since only a file's layout can say whether a card was meant there.

>>> Cell("Ace, King of Haerts", "A's hand").cards[1].fault
"'Haerts' (A's hand, card 2) is not a card. Did you mean Hearts?"
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple

from war.deals.languages import CARD_WORDS, JOINING_WORDS, JOKER, NUMBERS, RANKS, SUIT_WORD
from war.game.cards import MAX_CARDS, MAX_VALUE
from war.game.errors import InputError, quoted

LETTER = r"""[^\s,;|/&·•、'"()\[\]{}=-]"""
# Tokens are found in an outline of the text, where each rank's word is a row of ① and each suit's of ②.
_RANK, _SUIT = "(?:①{1,12}|[0-9]{1,3}|d)", "②{1,12}"
_SUITED = (
    f"{_RANK}[ -](?:(?:of|de)[ -])?{_SUIT}|{_RANK} of [shdc]|{_SUIT}[ -]{_RANK}"
    f"|(?<!-)(?:{_RANK}-[shdc]|[shdc]-{_RANK})(?!-)"
)
_FACE = f"(?:{JOKER}|{_SUITED})(?!{LETTER})|{LETTER}+(?:[ -](?:of|de)[ -]{LETTER}+)?"
_SUIT_BESIDE = (
    f"[ _-]?(?:(?:of|de)[ _-]?)?(?:{SUIT_WORD})$|^(?:{SUIT_WORD})[ _-]?|(?: of |[_-])[shdc]$|^[shdc][_-]"
)
_COUNT = r"\([0-9]{1,3}\):?|[0-9]{1,3}(?: cards?\b:?|:(?![0-9]))"
_VALUE = r" ?\( ?([0-9]{1,3})\)| ?= ?([0-9]{1,3})\b|\(([^()]{1,20})\)"
# A dash that joins no two tokens is a token itself.
_STRAY = rf"=+|(?<!{LETTER})(?!(?<={LETTER} )- {LETTER})-+{LETTER}*|(?<={LETTER})-(?!{LETTER})-*"
_TOKEN = f"(?i){_COUNT}|(?:{_FACE})(?:{_VALUE})?|{_STRAY}"
_OUTSIDE = r"^([0-9]{1,3})(?: | - )?(?=\[)|(?<=\])(?: -)? ([0-9]{1,3})(?: cards)?$"
_SHORT, _MARK = "([akqjt]|[0-9][0-9]?)", "[shdc♠-♧❤]"  # Other languages' letters take only the signs.
_RUNS = re.compile(_SHORT + _MARK), re.compile(_MARK + _SHORT)
_FOREIGN_RUNS = re.compile(r"(10|\w)[♠-♧❤]"), re.compile(r"[♠-♧❤](10|\w)")
_NUMBER = r"(?!000)[0-9]{1,3}(?:\.0+)?|[0-9](?:\.[0-9]+)?e\+0[0-2]"  # NumPy saves the latter.

NUMBER_PAIR = r"[(\[] ?[0-9]+ ?, ?[0-9]+ ?[)\]]"
RANK_OR_SUIT = "could be two cards, or a rank and a suit in either order. Write the ranks alone."
NO_NUMBER = f"is not a card. Use whole numbers from 0 to {MAX_VALUE}, with spaces between them."
_PLURAL = "could be a number of cards, or a card and a spade. Write every card, with commas between them."
_SEVERAL = "is a number of cards. Write every card, as in 7 7 7."
_EXPLAINS_A_SPADE = r"(?i:[hdc]\b|[♠-♧]|of|\b[rv]\b|roi|dame|valet)"  # Another suit, or a French 'As'.
_TWO_MEANINGS = {
    re.compile(rf"({NUMBER_PAIR})[ ,;]{{0,3}}{NUMBER_PAIR}|[(\[] ?({NUMBER_PAIR})"): RANK_OR_SUIT,
    re.compile(r"(\((?:[01], ?[0-9]+|[0-9]+, ?[01])\))"): RANK_OR_SUIT,  # Suits are numbered from 0.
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
        pieces = tokens(self.text)
        numbered = len(pieces) > 1 or not self.line
        cards: list[Card] = []
        for token in pieces:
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

    def faulty(self, complaint: str) -> "Card":
        return self._replace(fault=f"{self} {complaint}")


def tokens(text: str) -> list[str]:
    """The pieces between separators. A dash that could be a minus or a range stays in its piece."""
    text = re.sub(_OUTSIDE, r"(\1\2)", text.removesuffix("."))
    chains: list[list[slice]] = []
    for span in spans(text):
        if chains and text[chains[-1][-1].stop : span.start] in ("-", " - "):
            chains[-1].append(span)
        else:
            chains.append([span])
    pieces = (s for c in chains for s in (c if c[2:] else [slice(c[0].start, c[-1].stop)]))
    return [text[span] for span in pieces if text[span].lower() not in JOINING_WORDS]


def spans(text: str) -> list[slice]:
    """Where the tokens stand."""

    def outlined(word: re.Match[str]) -> str:
        sign = "①" if word[0].lower() in RANKS else "②" if re.fullmatch(SUIT_WORD, word[0].lower()) else ""
        return sign * len(word[0]) if sign and word[0] not in "dD" else word[0]

    return [slice(*token.span()) for token in re.finditer(_TOKEN, re.sub(f"{LETTER}+", outlined, text))]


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
    # KAT is three cards, but Kat is somebody, and JAK may be a jack.
    doubtful = re.fullmatch("(?i)ja[^c]?k", face) or (run and face not in (face.lower(), face.upper()))
    if not ranks or doubtful or (valued and len(ranks + stated) != 2):
        return [_not_a_card(card)]
    values = [int(rank) if rank.isdigit() else RANKS.get(rank) for rank in ranks + stated]
    card = card._replace(stated=values[-1] if stated else None, suited=suited, run=run)
    return [card._replace(rank=rank, value=value) for rank, value in zip(ranks, values, strict=False)]


def _ranks(face: str) -> tuple[list[str], bool]:
    """The ranks in a lower-case face or run, and whether they have suits."""
    if (rank := re.sub(_SUIT_BESIDE, "", face, count=1)) != face and _is_rank(rank):
        return [rank], True
    # Each suit of Unicode's playing cards is a row of 16, with a knight that War lacks.
    ranks = [" a23456789tj qk "[ord(sign) % 16] if "🂠" <= sign <= "🃟" else " " for sign in face]
    if " " not in ranks:
        return ranks, True
    for card in _RUNS + _FOREIGN_RUNS:
        if not card.sub("", face) and all(map(_is_rank, ranks := card.findall(face))):
            return ranks, True
    if face in RANKS or re.fullmatch(JOKER, face):
        return [face if face in RANKS else "joker"], False
    if re.fullmatch(_NUMBER, face) and float(face) in range(MAX_VALUE + 1):
        return [str(int(float(face)))], False
    ranks = re.findall("[akqjt2-9]|10", face)
    return ranks if "".join(ranks) == face and len(ranks) <= MAX_CARDS else [], False


def _is_rank(word: str) -> bool:
    return word in RANKS or bool(re.fullmatch("[0-9]{1,3}", word))


def _not_a_card(card: Card) -> Card:
    word = card.token.lower()
    if re.fullmatch(r"-?[0-9][0-9.]*", word):
        return card.faulty(NO_NUMBER)
    if "-" in word and all(_ranks(end.strip())[0] for end in word.split("-", 1)):
        return card.faulty("could be two cards or a range. Write out every card, with spaces between them.")
    if phrase := re.match(r"(?i)(\w+)[ -](?:of|de)[ -](\w+)", card.token):
        card = card._replace(token=phrase[2] if _ranks(phrase[1].lower())[0] else phrase[1])
    meant = "" if re.fullmatch(SUIT_WORD, card.token.lower()) else nearest_word(card.token)
    hint = f"Did you mean {meant.title()}?" if meant else "Write cards like K 10 7, QH 7♠ or 'two of clubs'."
    if card.cell.line and card.token[2:].isalpha():
        hint += " Put a colon after a name, and # before a note."
    return card.faulty(f"is not a card. {hint}")


def nearest_word(word: str, cutoff: float = 0.6) -> str:
    """The English rank or suit that a word may be a slip for, or "". Its letters in a muddle always may."""
    word = word.lower()
    names = [name for name in CARD_WORDS if abs(len(name) - len(word)) < 2]
    muddled = [name for name in names if sorted(name) == sorted(word)]
    near = muddled or get_close_matches(word, names, 3, cutoff)
    return max(near, key=lambda name: sum(map(str.__eq__, name, word)), default="")


def refuse_faults(cards: Iterable[Card]) -> None:
    """Blame what is most like a card, for a slip can make the names around it look wrong too."""
    faulty = [card for card in cards if card.fault]
    for card in faulty:
        if not card.token[2:].isalpha() or nearest_word(card.token, 0.6 if card.token[4:] else 0.7):
            raise InputError(card.fault)
    if faulty:
        raise InputError(faulty[0].fault)
