"""From bytes to plain lines, in which each card is one token and each printed list is one line."""

import re
import unicodedata
from itertools import accumulate
from typing import Any

from war.deals.grammar import FACE, LETTER, Cell, is_cards, is_suit
from war.deals.languages import RANKS
from war.deals.words import are_names, heading_kind
from war.game.cards import MAX_CARDS
from war.game.errors import InputError

MAX_BYTES = 100_000
MAX_WORDS = 20 * MAX_CARDS  # Room for a full deal with its index, names, titles and notes.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1251")
WRAP = "\x1f"  # A kind of space. It stands where a list ran over a line's end, so that lines can be counted.

_UNSEEN = "\ufe0e\ufe0f\ufeff\u200b\u200e\u200f\u2060"
_PLAIN = str.maketrans("‐‑‒–—−‘’‚`´“”„«»", 6 * "-" + 5 * "'" + 5 * '"', _UNSEEN)

_RECORD = r"(?:\bCard)?[(\[{]([^()\[\]{}]{3,200})[)\]}]"
_LIST = r"\[[^\[\]:;]*\]|\((?:[^()\[\]:;]|\(\w{1,3}\))*\)|\{[^{}\[\]:;=]*\}"
_R_VECTOR = r"(?m)^ {0,3}\[1\] [^\[\n]+(?:(?:\n {0,3})?\[(?!1\])[0-9]+\] [^\[\n]+)*$"
_NOISE = r"(?i)\b(?:array|deque)(?=\(\[)|,\s{0,80}dtype=[^\s)]{1,9}|\b(?:rank|suit)(?: ?[:=]| (?=[0-9]))"
_SAID_VALUE = r"(?i)[ ,;]{1,6}(?:\(value[ :=]{1,3}(\d+)\)|value[ :=]{1,3}(\d+))|\b \[(\d{1,3})\]"
_PAIRED_VALUE = r"""[(\[]['"]?(\w{1,12})['"]?, ?([0-9]{1,3})[)\]]"""
_BETWEEN = r"""(?!['"]$)(?:[ ,;|/\t(\['"]| - ){1,40}"""
_SUITED = r"\b(\w{1,12} of [\w♠-♧]{1,12}|[0-9AKQJT]{1,2}[SHDCshdc♠-♧])"
_BARE_VALUE = rf"{_SUITED}:?(?! ?\()({_BETWEEN})([0-9]{{1,3}})(?!{LETTER}| of)"
_INITIALS = list("SHDCshdc")
_HEADED = r'(?im)(?:^|[,;|\t]) ?"?(?:suit|value)s?"? ?(?:[,;|\t]|$)'


def decode(data: bytes) -> str:
    """The text in a file. Bytes that make no sense become U+FFFD, which is no card."""
    import chardet  # Typed hands do not wait for it.

    encoding = chardet.detect(data, include_encodings=ENCODINGS)["encoding"]
    if not encoding or data.startswith(b"{\\rtf"):
        raise InputError(
            "This file is not plain text. If it is an Excel workbook, rich text, a PDF or a picture, "
            "save the deal as CSV or plain text, or type the cards in."
        )
    return data.decode(encoding, errors="replace").replace("\ufeff", "")


def check_size(typed: str | bytes) -> None:
    data = typed[: MAX_BYTES + 1].encode(errors="replace") if isinstance(typed, str) else typed
    if len(data) > MAX_BYTES:
        raise InputError(f"That is more than 100 kB, too much for a deal of at most {MAX_CARDS} cards.")


def check_words(text: str) -> None:
    if len(text) > MAX_BYTES or len(re.findall(rf"{LETTER}+|[(\[{{]|-+|=+", text)) > MAX_WORDS:
        raise InputError(f"That is too much for a deal. The most is {MAX_CARDS} cards.")


def plain(text: str) -> str:
    return "\n".join(unicodedata.normalize("NFKC", text.translate(_PLAIN)).splitlines())


def gathered(text: str) -> str:
    r"""Plain lines, with the fields of each card and the lines of each printed list brought together.

    >>> gathered("[Card(rank='8', suit='S', value=8), ('Heart', 'K')]\n[14 13\n 10]")
    '[8 of S(8), K of Heart]\n[14 13\x1f 10]'
    >>> gathered("Queen,Club,12\n3,Spade,3")
    'Queen of Club(12),,\n3 of Spade(3),,'
    """
    check_words(text)
    text = re.sub(_NOISE, "", re.sub(_RECORD, _record, re.sub(_R_VECTOR, _vector, text)))
    text = text if re.search(_HEADED, text) else _with_values(_with_suits(text))
    text = re.sub(r"(?m)^[^(\r\n\u2028\u2029]* \(([0-9]{1,3})\)$", _with_count, text)
    return re.sub(_LIST, lambda held: re.sub(r"\.(?=[\s,\]])", "", held[0]).replace("\n", WRAP), text)


def one_card(fields: dict[str, Any]) -> str | None:
    """The token for an object that describes one card, such as {"face": "Q", "strength": "12"}."""
    fields = {key.lower(): text if isinstance(text, str) else "" for key, text in fields.items()}
    name, kinds = fields.pop("name", ""), {key: heading_kind(key) for key in fields}
    if {None, "owner", "tally"} & set(kinds.values()) or fields.keys() & {"ranks", "cards"}:
        return None
    faces = [fields[key] for key in fields if kinds[key] in ("cards", "value")] + [name] * is_cards(name)
    face, *values = sorted(faces or [fields.get("code", "")], key=lambda face: (face.isdigit(), -len(face)))
    suit = f" of {fields.get('suit')}"
    card = face + suit * is_cards(face + suit) + "".join(f"({value})" for value in values[-1:])
    return card if len(Cell(face).cards) == 1 else None


def _record(held: re.Match[str]) -> str:
    """Brackets that hold one card's fields under their keys, or its rank and suit, as that card."""
    pairs = [re.split("[:=]", field, maxsplit=1) for field in held[1].split(",")]
    keys, texts = ([pair[at].strip(" \t\n'\"") for pair in pairs] for at in (0, -1))
    if keys == texts and len(texts) == 2 and any(is_suit(text) or text in _INITIALS for text in texts):
        keys = ["rank", "suit"] if is_cards(" of ".join(texts)) else ["suit", "rank"]
    card = one_card(dict(zip(keys, texts, strict=True))) if keys[1:] and keys != texts else None
    return card + WRAP * held[0].count("\n") if card and is_cards(card) else held[0]


def _with_count(line: re.Match[str]) -> str:
    """The 3 in 'Q A 5 (3)' is no value, but there are enough cards for it to be their count."""
    *others, last = Cell(line[0]).cards
    counts = last.stated not in (None, last.value) and 1 < int(line[1]) <= len(others) + 1
    return f"{line[0][:-1]} cards)" if counts else line[0]


def _vector(printed: re.Match[str]) -> str:
    """R's vector as a list, if each number in square brackets is the place of the card after it."""
    _, *parts = re.split(r"\[([0-9]+)\]", printed[0])
    places = accumulate((len(Cell(" ".join(part.split())).cards) for part in parts[1:-1:2]), initial=1)
    return f"[{''.join(parts[1::2])}]" if list(map(str, places)) == parts[::2] else printed[0]


def _with_suits(text: str) -> str:
    """'K Spades, ♥ 10' as two cards. Initials count only if there are several: a D may be a queen."""
    parts = re.split(f"(?i)((?:player|hand) [0-9]|{FACE}(?:-{FACE})*)", text)  # Words are at the odd places.
    suits = [part for part in parts[1::2] if is_suit(part) or part in _INITIALS]
    if not (suits[1:] or len(parts) == 5) or set(suits) <= set("DCdc"):  # And B, C and D may be players.
        suits = list(filter(is_suit, suits))
    gaps = [at for at in range(2, len(parts) - 1, 2) if re.fullmatch(_BETWEEN, parts[at])]
    sides = {s: [at for at in gaps if parts[at + s] in suits and is_cards(parts[at - s])] for s in (1, -1)}
    # A suit goes with the card that only a space parts it from, and else on the side that most suits take.
    pairs = [(at, side) for side in sorted(sides, key=lambda side: -len(sides[side])) for at in sides[side]]
    for at, side in sorted(pairs, key=lambda pair: parts[pair[0]] != " "):
        if is_cards(card := f"{parts[at - side]} of {parts[at + side]}") and card not in ("B of C", "D of C"):
            parts[at - side], parts[at], parts[at + side] = card, parts[at].strip(" -"), ""
    return "".join(parts)


def _with_values(text: str) -> str:
    """Each value in brackets after its card. One with no key must be paired with a rank, or follow a suit."""
    own = [rank for rank, n in re.findall(_PAIRED_VALUE, text) if str(RANKS.get(rank.lower(), rank)) == n]
    if own[1:] and ("('" in text or not "".join(own).isdigit()):
        text = re.sub(_PAIRED_VALUE, r"\1(\2)", text)
    text = re.sub(_SAID_VALUE, r"(\1\2\3)", re.sub(r"\b([0-9]{1,3}) \((\w+ of \w+)\)", r"\2(\1)", text))
    agree = [str(Cell(card).cards[0].value) == n for card, _, n in re.findall(_BARE_VALUE, text)]
    headed = (are_names(cells) for line in text.split("\n") if (cells := re.split(" ?[,;\t] ?", line))[1:])
    valued = sum(agree) > 1 and (all(agree) or (2 * sum(agree) > len(agree) and not any(headed)))
    return re.sub(_BARE_VALUE, r"\1(\3)\2", text).replace(") - ", ")") if valued else text
