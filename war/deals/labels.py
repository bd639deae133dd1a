"""Telling titles, names and columns' headings from cards, and above all from mistyped cards."""

import re
from difflib import get_close_matches
from itertools import islice

from war.deals.languages import ENGLISH, ENGLISH_SUITS, FOREIGN_RANKS
from war.deals.spelling import SEPTEMBER, is_cards
from war.game.cards import SEATS

_SEAT_WORDS = ("zero", "one", "two", "three", "four", "five", "six")
_RUSSIAN_SEATS = ("АВ", "АБ", "АБВ", "АБВГ")  # In Cyrillic, where А and В are also an ace and a jack.
_OWNER = (
    "(?:player|hand|deck|pile|team|p|joueur|spieler|gracz|игрок)[ _#-]{0,2}"
    f"(?:{'|'.join(_SEAT_WORDS)}|[a-f0-6])"
)
_BELONGINGS = r"(?:'s)?(?:[ _](?:hand|cards?|deck|pile))?(?: ?\([^()]{0,40}\))?"
SEAT = f"(?:{_OWNER}|[a-f]){_BELONGINGS}"
"""A pattern for labels that say which player is meant, such as 'Player 1' or 'B'."""

_INDEX = r"#|no|nr|n°|№|id|index|position|pos|number|order|turn|round|row|unnamed: ?0|\.\.\.1"
_HEADINGS = {
    "index": _INDEX,
    "owner": "player|hand|name|seat|who|owner",
    "cards": rf"rank|value|x|deck|pack|card[ _]?(?:[0-9]+|{_INDEX}|rank|value|name)?",
    "remarks": "note|remark|comment|suit|colou?r",
    "tally": "count",
}
_CARD_WORDS = [word for word in (*ENGLISH, *ENGLISH_SUITS, "joker") if len(word) > 2]
_SMALL_WORDS = {"of", "on", "in", "at", "to", "by", "v", "vs", "my", "no", "our", "your", "as"}


def seat_number(label: str) -> int | None:
    """The number in a label such as 'Player 2'. A is 1, and a program may count from 0."""
    label = label.lower()
    if not re.fullmatch(f"{SEAT}|[0-6]", label):
        return None
    mark = re.sub(f"{_BELONGINGS}$", "", label)
    word = next((word for word in _SEAT_WORDS if mark.endswith(word)), None)
    return (
        _SEAT_WORDS.index(word)
        if word
        else int(mark[-1])
        if mark[-1].isdigit()
        else SEATS.index(mark[-1]) + 1
    )


def split_label(text: str) -> tuple[str, str]:
    """A leading 'North:', 'a =' or 'Player 1', if there is one, and the rest of the text."""
    if marked := re.fullmatch("([^:=]{1,80})([:=])(.*)", text):
        label = marked[1].strip(" '\"{[*")
        # A colon makes a name even of Jack, but Joker=11 is a card.
        if seat_number(label) is not None or is_prose(label) or (marked[2] == ":" and label.isalpha()):
            return label, marked[3].strip(" *")
    bare = re.fullmatch(f"({_OWNER}{_BELONGINGS})(?: (?:- )?(.*))?", text, re.I)
    return (bare[1], bare[2] or "") if bare and not is_prose(bare[2] or "") else ("", text)


def split_name(text: str) -> tuple[str, str]:
    """The name and the cards in 'Mum A K' or 'Aunt Jo - [A'. Any other text is all name, as 'Tom (9)' is."""
    for space in islice(re.finditer(" (?:- )?", text), 4):
        name, rest = text[: space.start()], text[space.end() :]
        if is_prose(name) and is_cards(rest) and not re.match(r"\(\w+\)", rest):
            return name, rest
    return text, ""


def stated_count(label: str) -> int | None:
    """The number in a heading such as 'North (26 cards)'."""
    count = re.search(r"\b([0-9]{1,3}) cards?\b", label, re.I)
    return int(count[1]) if count else None


def column_kind(heading: str) -> str | None:
    """What a column holds, if its heading says that and not whose it is: a key of `_HEADINGS`."""
    kinds = (kind for kind, words in _HEADINGS.items() if re.fullmatch(rf"(?:{words})s?\.?", heading.lower()))
    return next(kinds, None)


def names_the_pack(label: str) -> bool:
    """Whether a label is for all the cards, as 'Deck' is, and not for one player's."""
    words = r"\b(?:game|deal|war)\b|^(?:the |our |[0-9]+ )?(?:deck|pack|cards)$"
    return seat_number(label) is None and bool(re.search(words, label.lower()))


def states_a_fact(text: str) -> bool:
    """Whether a line is such as 'Seed: 7', whose number is no card."""
    facts = "seed|game|players|version|total|turns|wars|age|year"
    return bool(re.fullmatch(f"(?:{facts})[:= ]+[0-9]+|winner: *[a-f0-6]", text.lower()))


def are_names(texts: list[str]) -> bool:
    """Whether cells name players. A sure name vouches for Jack, and for one that is a letter from a card."""
    numbers = {seat_number(text) for text in texts if not text.isdigit()}
    if len(texts) > 1 and numbers in (set(range(len(texts))), set(range(1, len(texts) + 1))):
        return True
    if "".join(texts) in _RUSSIAN_SEATS and len(texts) > 1:
        return True
    sure = [is_prose(text) or (len(text) > 1 and seat_number(text) is not None) for text in texts]
    likely = [text == "Jack" or (text.isalpha() and len(text) > 1 and not is_cards(text)) for text in texts]
    return any(sure) and all(map(max, sure, likely))


def is_prose(text: str) -> bool:
    """Whether text is surely a title or a name: mostly ordinary words, and not shaped like a card."""
    text = re.sub(SEPTEMBER, "September", text)
    words = [word for part in re.split("[ ,;/_]", text) if (word := part.strip("'\"()[]{}.:!?*♠♥♦♣"))]
    dated = len(text) > 4 and re.search(r"(?<![0-9])20[0-9][0-9](?![0-9])", text)
    if len(words) > 60 or not (dated or any(map(_is_ordinary, words))) or _is_card_phrase(words):
        return False
    cardlike = [_is_cardlike(word) for word in words]
    three_running = any(sum(cardlike[at : at + 3]) == 3 for at in range(len(words)))
    return 2 * sum(cardlike) <= len(words) + bool(dated) and not three_running


def is_slip(word: str) -> bool:
    """Whether a word is a letter or so from a card's name. 'Right' is a side of the table, not an eight."""
    near = [name for name in _CARD_WORDS if abs(len(name) - len(word)) < 2]
    return word != "Right" and bool(get_close_matches(word.lower(), near, 1, 0.8))


def _is_card_phrase(words: list[str]) -> bool:
    """'Ace of spoons', 'red king' and 'the two of clubs' are cards gone wrong."""
    words = [word.lower() for word in words[words[0].lower() == "the" :]]
    short = len(words) == 2 or (len(words) == 3 and words[1] in ("of", "de"))
    last_words = (*ENGLISH_SUITS, "ace", "king", "queen", "joker")
    title = len(words) == 2 and words[0] in FOREIGN_RANKS and len(words[0]) > 2  # 'Valet parking'
    return short and words[-1] != "cards" and ((is_cards(words[0]) and not title) or words[-1] in last_words)


def _is_ordinary(word: str) -> bool:
    letters = re.sub("['-]", "", word)
    # Counting bytes lets a short name in another script pass, but not a short slip such as KX.
    spelt = not re.search(r"[!-@\[-`{-~]", letters) and letters[:1].isalpha() and len(letters.encode()) > 2
    return (spelt or bool(re.fullmatch("[B-Z][aeiouy]|[AEIOU][b-rt-z]", word))) and not _is_cardlike(word)


def _is_cardlike(word: str) -> bool:
    """Whether a word is a card, or could be one with a slip of the finger."""
    lower = word.lower()
    if lower in _SMALL_WORDS or not any(letter.isalnum() for letter in word):
        return False
    if word.isdigit():
        return len(word) < 4 or is_cards(word)
    if is_cards(word) or re.fullmatch(r"\w?\d\w?\w?", word) or is_slip(word):
        return True
    if word.istitle():
        return len(word) == 1 and word.isascii()
    run = len(lower.strip("akqjt")) < 2 or re.fullmatch("(?:[akqjt].){2,}", lower)
    return word.isascii() and (len(word) < 3 or bool(run))
