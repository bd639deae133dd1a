"""Telling titles and players' names from cards, and above all from mistyped cards."""

import re
import unicodedata

from war.game.errors import InputError
from war.game.text.notation import FACES, NUMBERS, SUITS, scan

_OWNER = "(?:player|hand|deck|pile|team|p)[ _#-]{0,2}(?:one|two|[ab12])"
_BELONGINGS = r"(?:'s)?(?:[ _](?:hand|cards?|deck|pile))?(?: ?\([^()]{0,40}\))?"
SEAT = f"(?:{_OWNER}|[ab]){_BELONGINGS}"
"""A pattern for labels that say which player is meant, such as 'Player 1' or 'B'."""

_CARD_WORDS = {word for word in (*NUMBERS, *FACES, *SUITS, "joker") if len(word) > 2}
_LAST_WORDS = {*SUITS, "ace", "king", "queen", "joker"}
_SMALL_WORDS = {"of", "on", "in", "at", "to", "by", "v", "vs", "my", "no", "our", "your"}


def _slips(word: str) -> set[str]:
    """A word with one letter lost, added, changed or swapped with the next. A ? is any letter."""
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    return {
        head + end
        for head, tail in cuts
        for end in (tail[1:], "?" + tail, "?" + tail[1:], tail[1:2] + tail[:1] + tail[2:])
    }


_SLIPS = {slip for word in _CARD_WORDS for slip in _slips(word)}


def seat(label: str) -> int | None:
    """0 if a label says that it is the first player's, 1 if the second's, and otherwise None."""
    label = label.lower()
    if label not in ("1", "2") and not re.fullmatch(SEAT, label):
        return None
    return int(bool(re.match("(?:(?:player|hand|deck|pile|team|p)[ _#-]*)?(?:two|b|2)", label)))


def split_label(text: str) -> tuple[str, str]:
    """A leading 'North:', 'a =' or 'Player 1', if there is one, and the rest of the text."""
    if marked := re.fullmatch("([^:=]{1,80})([:=])(.*)", text):
        label = marked[1].strip(" '\"{[")
        # A colon makes a name even of Jack, but Joker=11 is a card.
        if seat(label) is not None or is_prose(label) or (marked[2] == ":" and _is_letters(label)):
            return label, marked[3].strip()
    bare = re.fullmatch(f"({_OWNER}{_BELONGINGS})(?: (?:- )?(.*))?", text, re.IGNORECASE)
    return (bare[1], bare[2] or "") if bare and not is_prose(bare[2] or "") else ("", text)


def stated_count(label: str) -> int | None:
    """The number in a heading such as 'North (26 cards)'."""
    count = re.search(r"\b([0-9]{1,3}) cards?\b", label, re.IGNORECASE)
    return int(count[1]) if count else None


def names_the_pack(label: str) -> bool:
    """Whether a label is for all the cards, as 'Deck' is, and not for one player's."""
    words = r"\b(?:game|deal|war)\b|^(?:the |our |[0-9]+ )?(?:deck|pack|cards)$"
    return seat(label) is None and bool(re.search(words, label.lower()))


def names_a_fact(label: str) -> bool:
    """Whether a column's heading says what it holds, as 'Count' does, and not whose it is."""
    facts = "#|no|nr|id|index|position|number|order|turn|round|row|rank|suit|value|count|player|hand|name"
    return bool(re.fullmatch(rf"(?:{facts}|card[ _]?(?:[0-9]+|{facts})?)s?\.?", label.lower()))


def names_the_notes(label: str) -> bool:
    return label.lower().removesuffix("s") in ("note", "remark", "comment")


def is_cards(text: str) -> bool:
    try:
        return bool(scan(text, ""))
    except InputError:
        return False


def is_prose(text: str) -> bool:
    """Whether text is surely a title or a name: mostly ordinary words, and not shaped like a card."""
    words = [word.strip("'\"()[]{}.:!?*") for word in re.split("[ ,;/_]", text)]
    words = [word for word in words if word]
    if len(words) > 60 or not any(map(_is_ordinary, words)):
        return False
    if _is_card_phrase([word.lower() for word in words]):
        return False
    cardlike = [_is_cardlike(word) for word in words]
    three_running = any(sum(cardlike[at : at + 3]) == 3 for at in range(len(words)))
    return 2 * sum(cardlike) <= len(words) and not three_running


def are_names(first: str, second: str) -> bool:
    """Whether two cells name the players. A sure name vouches for one that is a letter from a card."""
    if {seat(first), seat(second)} == {0, 1}:
        return not (is_cards(first) and is_cards(second))
    pair = first, second
    possible = all(is_prose(name) or (_is_letters(name) and len(name) > 1) for name in pair)
    return possible and any(map(is_prose, pair)) and not any(map(is_cards, pair))


def _is_card_phrase(words: list[str]) -> bool:
    """'Ace of spoons', 'red king' and 'the two of clubs' are cards gone wrong."""
    words = words[1:] if words[0] == "the" else words
    short = len(words) == 2 or (len(words) == 3 and words[1] == "of")
    return short and words[-1] != "cards" and (is_cards(words[0]) or words[-1] in _LAST_WORDS)


def _is_ordinary(word: str) -> bool:
    letters = re.sub("['-]", "", word)
    # Counting bytes lets a short name in another script pass, but not a short slip such as KX.
    return _is_letters(letters) and len(letters.encode()) > 2 and not _is_cardlike(word)


def _is_letters(word: str) -> bool:
    """Letters and their accents, which a Mac may save apart."""
    return all(unicodedata.category(letter)[0] in "LM" for letter in word)


def _is_cardlike(word: str) -> bool:
    """Whether a word is a card, or could be one with a slip of the finger."""
    lower = word.lower()
    if lower in _SMALL_WORDS or not any(letter.isalnum() for letter in word):
        return False
    if is_cards(word) or (word.isascii() and len(word) < 3) or re.fullmatch(r"\w?\d\w?\w?", word):
        return not (word.isdigit() and len(word) > 3)
    run = not word.istitle() and (len(lower.strip("akqjt")) < 2 or re.fullmatch("(?:[akqjt].){2,}", lower))
    blanked = (lower[:at] + "?" + lower[at + 1 :] for at in range(min(len(lower), 10)))
    return bool(run) or lower in _SLIPS or not _SLIPS.isdisjoint(blanked)
