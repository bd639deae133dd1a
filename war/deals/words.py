"""Telling titles, names and columns' headings from cards, and above all from mistyped cards."""

import re
from collections.abc import Iterable
from functools import lru_cache

from war.deals.grammar import ERROR_VALUE, is_cards, is_suit
from war.deals.languages import ENGLISH_SUITS, FOREIGN_RANKS, NUMBERS, meant
from war.game.cards import SEATS

_SEAT_NUMBERS = {word: number for word, number in NUMBERS.items() if number <= len(SEATS)}
_SEAT_NUMBERS |= {str(n): n for n in _SEAT_NUMBERS.values()} | {s: n for n, s in enumerate(SEATS, 1)}
_RUSSIAN_SEATS = ("АВ", "АБ", "АБВ", "АБВГ")  # In Cyrillic, where А and В are also an ace and a jack.
_PLAYER_WORD = "player|hand|deck|pile|team|p|joueur|spieler|gracz|игрок"
_PLAYER = f"(?:{_PLAYER_WORD})[ _#-]{{0,2}}({'|'.join(_SEAT_NUMBERS)})"
_BELONGINGS = r"(?:'s)?(?:[ _](?:hand|cards?|deck|pile)(?! [0-9]))?(?: ?\([^()]{0,40}\))?"
SEAT = f"(?:{_PLAYER}|([a-f])){_BELONGINGS}"
"""A pattern for labels that say which player is meant, such as 'Player 1' or 'B'."""

_INDEX = r"#|no|nr|n°|№|id|index|position|pos|number|order|turn|round|row|unnamed: ?0|\.\.\.1"
_HEADINGS = {
    "index": _INDEX,
    "owner": "player|hand|name|seat|who|owner",
    "value": r"(?:[a-z]+[ _]?)?value|val|strength|power|point|score|worth|weight",
    "cards": rf"rank|face|x|deck|pack|card[ _]?(?:[0-9]+|{_INDEX}|rank|name)?",
    "remarks": "note|remark|comment|suit|colou?r|symbol|code|image|face_?up",
    "tally": "count|size",
}
_HEADING = "|".join(rf"(?P<{kind}>{words})s?\.?" for kind, words in _HEADINGS.items())
_PACK = r"\b(?:game|deal|war)\b|^(?:the |our |[0-9]+ )?(?:deck|pack|cards)(?: ?\(.*)?$"
_SMALL_WORDS = {"of", "on", "in", "at", "to", "by", "v", "vs", "my", "no", "our", "your", "as"}


def seat_number(label: str) -> int | None:
    """The number in a label such as 'Player 2'. A is 1, and a program may count from 0."""
    seat = re.fullmatch(f"{SEAT}|([0-6])", label.lower())
    return _SEAT_NUMBERS[seat[seat.lastindex or 0]] if seat else None


def split_label(text: str) -> tuple[str, str]:
    """A leading 'North:', 'a =' or 'Player 1', if there is one, and the rest of the text."""
    if marked := re.fullmatch("([^:=]{1,80})([:=])(.*)", text):
        label = marked[1].strip(" '\"{[*")
        # A colon makes a name even of Jack, but Joker=11 is a card.
        if seat_number(label) is not None or is_prose(label) or (marked[2] == ":" and label.isalpha()):
            return label, marked[3].strip(" *")
    bare = re.fullmatch(f"(?P<label>{_PLAYER}{_BELONGINGS})(?: (?:- )?|$)(?P<rest>.*)", text, re.I)
    return (bare["label"], bare["rest"]) if bare and not is_prose(bare["rest"]) else ("", text)


def split_name(text: str) -> tuple[str, str]:
    """The name and the cards in 'Mum A K' or 'Aunt Jo - [A'. Any other text is all name, as 'Tom (9)' is."""
    for space in list(re.finditer(" (?:- )?", text))[:4]:
        name, rest = text[: space.start()], text[space.end() :]
        last = name.partition(" ")[2].rpartition(" ")[2]  # As in 'Mum X9', where a card has gone wrong.
        slip = len(last) > 1 and _shape(last[:40]) == "c" and not is_cards(last)
        if is_prose(name) and is_cards(rest) and not slip and not re.match(r"\(\w+\)", rest):
            return name, rest
    return text, ""


def heading_kind(heading: str) -> str | None:
    """What a column or key holds, if its heading says that and not whose it is: a key of `_HEADINGS`."""
    return kind.lastgroup if (kind := re.fullmatch(_HEADING, heading.lower())) else None


def names_the_pack(label: str) -> bool:
    """Whether a label is for all the cards, as 'Deck' is, and not for one player's."""
    return seat_number(label) is None and bool(re.search(_PACK, label.lower()))


def counts_up(texts: Iterable[str]) -> bool:
    """Whether texts are 0, 1, 2 and so on, or 1, 2, 3, or R's V1, V2."""
    numbers = [re.sub(r"(?i)^(?:[vx]|col(?:umn)? ?)|\.0$", "", text) for text in texts]
    return bool(numbers) and any(numbers == [str(n + first) for n in range(len(numbers))] for first in (0, 1))


def are_seats(texts: list[str]) -> bool:
    """Whether cells are the labels of different seats, such as 'B' and 'A'."""
    numbers = [seat_number(text) for text in texts if not text.isdigit()]
    in_a_row = counts_up(sorted(map(str, numbers))) or all(len(text) > 1 for text in texts)
    return len(numbers) == len(texts) > 1 and None not in numbers and in_a_row


def are_names(texts: list[str]) -> bool:
    """Whether cells name players. A sure name vouches for Jack, and for one that is a letter from a card."""
    sure = [is_prose(text) or (len(text) > 1 and seat_number(text) is not None) for text in texts]
    likely = [t == "Jack" or (t.isalpha() and len(t) > 1 and not (is_cards(t) or is_suit(t))) for t in texts]
    seats = are_seats(texts) or ("".join(texts) in _RUSSIAN_SEATS and len(texts) > 1)
    return seats or (any(sure) and all(map(max, sure, likely)))


def is_prose(text: str) -> bool:
    """Whether text is surely a title or a name: mostly ordinary words, and not shaped like a card.

    >>> [is_prose(text) for text in ("Game 3", "Aunt Jo", "25/12/2026", "Kign", "Ace of spoons", "X9")]
    [True, True, True, False, False, False]
    """
    text = re.sub(r"(?i)(?<=[0-9] )sept\b|\bsept(?=\.? [0-9])", "September", text)  # Not a French seven.
    words = [word for part in re.split("[ ,;/_]", text) if (word := part.strip("'\"()[]{}.:!?*♠♥♦♣"))]
    if len(words) > 60 or is_cards(text) or re.search(ERROR_VALUE, text) or _is_card_phrase(words):
        return False
    shape = "".join(_shape(word[:40]) for word in words if word != "of")
    dated = len(text) > 4 and bool(re.search(r"(?<![0-9])20[0-9][0-9](?![0-9])", text))
    return (dated or "w" in shape) and 2 * shape.count("c") <= len(shape) + dated and "ccc" not in shape


def is_slip(word: str) -> bool:
    """Whether a word is too like a card to be a name: of the card's own letters, or long and begun alike."""
    word, name = word.lower(), meant(word)
    return bool(name) and (set(word) <= set(name) or (len(word) > 4 and word[0] == name[0]))


def _is_card_phrase(words: list[str]) -> bool:
    """'Ace of spoons', 'red king' and 'the two of clubs' are cards gone wrong. 'Valet parking' is not."""
    phrase = re.fullmatch(r"(?:the )?(\S+) (of |de )?(?!cards$)(\S+)", " ".join(words).lower())
    first, joined, last = phrase.groups() if phrase else ("x", "", "")
    ranked = is_cards(first) and (bool(joined) or first not in FOREIGN_RANKS or len(first) < 3)
    return ranked or last in (*ENGLISH_SUITS, "ace", "king", "queen", "joker")


@lru_cache(maxsize=4096)  # A file may be read several times.
def _shape(word: str) -> str:
    """A "c" for a card or what a slip makes of one, a "w" for an ordinary word, and a dash for the rest."""
    lower, letters = word.lower(), re.sub("['-]", "", word)
    run = len(word) < 3 or len(lower.strip("akqjt")) < 2 or re.fullmatch("(?:[akqjt].){2,}", lower)
    short = word.isascii() and word.isalnum() and (len(word) == 1 if word.istitle() else run)
    coded = re.fullmatch(r"(?!\d{4})\w?\d\w?\w?", word)
    if lower not in _SMALL_WORDS and (short or coded or is_cards(word) or is_suit(word) or is_slip(word)):
        return "c"
    # Counting bytes lets a short name in another script pass, but not a short slip such as KX.
    spelt = not re.search(r"[!-@\[-`{-~]", letters) and letters[:1].isalpha() and len(letters.encode()) > 2
    return "w" if spelt or re.fullmatch("[B-Z][aeiouy]|[AEIOU][b-rt-z]", word) else "-"
