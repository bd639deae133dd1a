"""From bytes to plain lines, in which each card is one token and each printed list is one line."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from war.deals.grammar import LETTER, Cell, is_cards, spans
from war.deals.languages import SUIT_WORD
from war.deals.words import heading_kind
from war.game.cards import MAX_CARDS
from war.game.errors import InputError

MAX_BYTES = 100_000
MAX_WORDS = 20 * MAX_CARDS  # Room for a full deal with its index, names, titles and notes.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1251")
WRAP = "\x1f"  # A kind of space. It stands where a list ran over a line's end, so that lines can be counted.

# Full-width letters and curly quotes become plain ones, and marks that cannot be seen go.
_PLAIN: dict[int, int | None] = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN |= dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b\u200e\u200f\u2060"))
_PLAIN |= dict.fromkeys(map(ord, "‐‑‒–—−"), ord("-")) | dict.fromkeys(map(ord, "‘’‚`´"), ord("'"))
_PLAIN |= dict.fromkeys(map(ord, "“”„«»"), ord('"')) | dict.fromkeys(map(ord, "\u00a0\u202f"), ord(" "))

_RECORD = r"(?:\bCard)?[(\[{]([^()\[\]{}]{3,200})[)\]}]"
_LIST = r"\[[^\[\]:;]*\]|\((?:[^()\[\]:;]|\(\w{1,3}\))*\)|\{[^{}\[\]:;=]*\}"
_NOISE = (
    r"(?i)\b(?:array|deque)(?=\(\[)|,\s{0,80}dtype=[^\s)]{1,9}|\b(?:rank|suit|value)(?: ?[:=]| (?=[0-9]))"
)
_SUIT, _NUMBER = re.compile(f"(?i){SUIT_WORD}|[shdc]"), re.compile("[0-9]{1,3}")
_BETWEEN_FIELDS = r"""(?!['"]$)(?:[ ,;|/\t(\[:'"]| - ){1,40}"""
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


def plain_lines(text: str) -> list[str]:
    return unicodedata.normalize("NFC", text).translate(_PLAIN).splitlines()


def gathered(lines: list[str]) -> str:
    r"""Plain lines, with the fields of each card and the lines of each printed list brought together.

    >>> gathered(["[('Heart', 'K'), Card(rank='8', suit='S', value=8)]", "[14 13", " 10]"])
    '[K of Heart, 8 of S(8)]\n[14 13\x1f 10]'
    >>> gathered(["Queen,Club,12", "3,Spade,3"])
    'Queen of Club(12),,\n3 of Spade(3),,'
    """
    check_words(text := "\n".join(lines))
    text = re.sub(_NOISE, "", re.sub(_RECORD, _record, text))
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
    if keys == texts and len(texts) == 2 and any(map(_SUIT.fullmatch, texts)):
        keys = ["rank", "suit"] if is_cards(" of ".join(texts)) else ["suit", "rank"]
    card = one_card(dict(zip(keys, texts, strict=True))) if keys[1:] and keys != texts else None
    return card + WRAP * held[0].count("\n") if card and is_cards(card) else held[0]


def _with_count(line: re.Match[str]) -> str:
    """The 3 in 'Q A 5 (3)' is no value, but there are enough cards for it to be their count."""
    *others, last = Cell(line[0]).cards
    counts = last.stated not in (None, last.value) and 1 < int(line[1]) <= len(others) + 1
    return f"{line[0][:-1]} cards)" if counts else line[0]


def _with_suits(text: str) -> str:
    """'K S, 10 H' as two cards, if the text has several such. A lone D may be a queen, and B, C players."""
    orders = _pairs(text, _SUIT)
    pairs = max(([p for p in order if is_cards(f"{p.card} of {p.part}")] for order in orders), key=len)
    sure = (pairs[1:] or len(text.split()) == 2) and not all(pair.part in "dDcC" for pair in pairs)
    return _joined([p for p in pairs if p.card + p.part != "BC"], "{} of {}", text) if sure else text


def _with_values(text: str) -> str:
    """'Q 12, 7 7' as two cards, if most cards stand beside their values, even on a program's own scale."""
    for order in _pairs(text, _NUMBER):
        singles = (pair for pair in order if len(Cell(pair.card).cards) == 1)
        pairs = _apart(pair for pair in singles if pair.card == pair.part or not pair.card.isdigit())
        cards = [(Cell(pair.card).cards[0], int(pair.part)) for pair in pairs]
        agreeing = [card.token for card, value in cards if card.value == value]
        scale = max(Counter(n - (card.value or 0) for card, n in cards if card.suited).values(), default=0)
        signs = max(len(agreeing) * (not "".join(agreeing).isdigit()), scale * (scale > 3))
        words = sum(is_cards(text[span]) for span in spans(text))
        # Rows may hold an index too. On one line every card needs its value, or most if they have suits.
        paired = "\n" in text or (3 * len(pairs) > words if scale else 2 * len(pairs) == words)
        if signs > 1 and 4 * signs > words and paired:
            return _joined(pairs, "{}({})", text)
    return text


class _Pair(NamedTuple):
    """A card, and a token beside it that may be its suit or its value."""

    card: str
    part: str
    start: int
    stop: int
    between: str


def _pairs(text: str, part: re.Pattern[str]) -> list[list[_Pair]]:
    """The cards that have such a part after them, and those that have one before them."""
    unlabelled = re.sub(r"(?<=\w\w):", " ", text)  # 'Queen: 12' may be one card, but 'A: 14' is not.
    sides = pairwise(spans(unlabelled))
    after = [_Pair(text[a], text[b], a.start, b.stop, text[a.stop : b.start]) for a, b in sides]
    after = [pair for pair in after if re.fullmatch(_BETWEEN_FIELDS, pair.between)]
    before = [pair._replace(card=pair.part, part=pair.card) for pair in after]
    return [[p for p in order if part.fullmatch(p.part) and is_cards(p.card)] for order in (after, before)]


def _apart(pairs: Iterable[_Pair]) -> list[_Pair]:
    """Without those that share a token with the pair before."""
    kept: list[_Pair] = []
    for pair in pairs:
        if not kept or pair.start >= kept[-1].stop:
            kept.append(pair)
    return kept


def _joined(pairs: list[_Pair], form: str, text: str) -> str:
    """The delimiters, quotes and brackets between two fields are kept, so that no column moves."""
    pieces, done = [], 0
    for card, part, start, stop, between in _apart(pairs):
        pieces += [text[done:start], form.format(card, part), re.sub("[-:]", "", between)]
        done = stop
    return "".join(pieces) + text[done:]
