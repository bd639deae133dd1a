"""The ways to write a card. A word that is no card, or that could mean two things, raises InputError."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from war.deals.languages import (
    FOREIGN_RANKS,
    JOINING_WORDS,
    JOKER_WORD,
    NUMBERS,
    RANKS,
    SUIT_WORD,
)
from war.game.cards import MAX_CARDS, MAX_VALUE
from war.game.errors import InputError, quoted

# Full-width letters and curly quotes become plain ones, and marks that cannot be seen go.
_PLAIN: dict[int, int | None] = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN |= dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b\u200e\u200f\u2060"))
_PLAIN |= dict.fromkeys(map(ord, "‐‑‒–—−"), ord("-")) | dict.fromkeys(map(ord, "‘’‚`´"), ord("'"))
_PLAIN |= dict.fromkeys(map(ord, "“”„«»"), ord('"')) | dict.fromkeys(map(ord, "\u00a0\u202f"), ord(" "))

# Patterns are compiled on first use, so that a numbered game's replay does not wait for them.
_LETTER = r"""[^ ,;|/&·•、'"()\[\]{}-]"""
_RANK = "(?:" + "|".join(RANKS) + "|[0-9]{1,3})"
_SYMBOL = "[♠-♧❤]"
_FULL_SUIT = f"(?:{SUIT_WORD}|{_SYMBOL})"
_SUIT = f"(?:{_FULL_SUIT}|[shdc])"
_NAMED = f"({_RANK})[ _-]?(?:(?:of|de)[ _-]?)?{_FULL_SUIT}|{_FULL_SUIT}[ _-]?({_RANK})"
_DASHED = f"(?<!-)(?:({_RANK})[_-][shdc]|[shdc][_-]({_RANK}))(?!-)"
_JOKER = f"(?:(?:red|black)[ _-]?)?(?:{JOKER_WORD})(?: ?= ?([0-9]{{1,3}}))?"
# A bracket that touches a card stays with it, so that A(4) is refused and not read as two cards.
_TOKEN = rf"(?i)(?={_LETTER})(?:(?:{_NAMED}|{_DASHED}|{_JOKER})(?!{_LETTER})|{_LETTER}+(?:\({_LETTER}+\))?)"
_SUITED_RUNS = [
    run
    for rank, suit in (("([akqjt]|[0-9][0-9]?)", f"(?:[shdc]|{_SYMBOL})"), (r"(10|\w)", _SYMBOL))
    for run in (rank + suit, suit + rank)
]
_BARE_RUN = "[akqjt2-9]|10"

_FIELD = r""" *(?:['"]?\w{1,12}['"]? ?[=:] ?)?['"]?([^\s,'"()\[\]{}]{1,12})['"]? *"""
_BRACKETED_PAIR = rf"(?:\bCard)?[(\[{{]{_FIELD},{_FIELD}[)\]}}]"
_BARE_PAIR = rf'(?i)"?({_RANK})"?([ ,;\t]) *"?({_SUIT})"?(?!\w)|"?({_SUIT})"?([ ,;\t]) *"?({_RANK})"?(?!\w)'
NUMBER_PAIR = r"[(\[] ?[0-9]+ ?, ?[0-9]+ ?[)\]]"
SEPTEMBER = r"(?i)(?<=[0-9] )sept\b|\bsept(?=\.? [0-9])"
"""Beside a number, 'Sept' is more often the month than a French seven."""


class Card(NamedTuple):
    """A card as it was written: its `rank` is part of its `token`, which may hold a `run` of cards."""

    token: str
    place: str
    rank: str
    value: int | None  # A joker has none until the whole deal is known.
    suited: bool = False
    run: bool = False
    line: int = 0

    @property
    def joker(self) -> bool:
        return self.rank == "joker"

    def __str__(self) -> str:
        return f"{quoted(self.token)} ({self.place})"


def plain_lines(text: str) -> list[str]:
    """Lines as they look, with ordinary quotes and dashes, and each pair of rank and suit as one word.

    >>> plain_lines("[('Heart', 'K'), ('Spade', 8)]")
    ['[Heart-K, Spade-8]']
    """
    text = unicodedata.normalize("NFC", text).translate(_PLAIN)
    lines = re.sub(_BRACKETED_PAIR, _joined, text).splitlines()
    # A lone D may be a queen, and a lone C a player. Any other suit shows that suits stand apart here.
    if re.search(rf"(?<![\w'-])(?:[sh]|{_FULL_SUIT})(?![\w'-])", "\n".join(lines), re.I):
        return [_with_pairs_joined(line) for line in lines]
    return lines


def _joined(pair: re.Match[str]) -> str:
    word = "-".join(pair.groups())
    return word if re.fullmatch(f"{_RANK}-{_SUIT}|{_SUIT}-{_RANK}", word, re.I) else pair[0]


def _with_pairs_joined(line: str) -> str:
    """'K S, 10 H' as 'K-S, 10-H', if the line holds nothing but such pairs after any label."""
    label, colon, cards = line.rpartition(":")
    if re.sub(_BARE_PAIR, "", cards).strip(" ,;\t"):
        return line
    # The card stays in its rank's column.
    joined = re.sub(_BARE_PAIR, lambda pair: pair.expand(r"\1-\3\2" if pair[1] else r"\5\4-\6"), cards)
    return label + colon + joined


def has_tokens(text: str) -> bool:
    """Whether text holds more than separators."""
    return any(tokens(text.removesuffix(".")))


def scan(text: str, place: str, *, numbered: bool = True, line: int = 0) -> list[Card]:
    """The cards in plain text. Each one's place is `place`, and its number there if `numbered`."""
    text = " ".join(text.split()).removesuffix(".")
    if text.count(")") > text.count("(") + 1:
        raise InputError(f"{quoted(text)} ({place}) looks like a numbered list. Type only the cards.")
    if position := re.fullmatch(r"(\[[0-9]+\]) [^\[]+", text):
        raise InputError(
            f"{quoted(position[1])} ({place}) could be a card or its place in a list. Remove it."
        )
    refuse_number_pairs(text, place)
    cards: list[Card] = []
    for token in tokens(text):
        cards += _cards(token, f"{place}, card {len(cards) + 1}" if numbered else place, line)
        if len(cards) > MAX_CARDS:
            raise InputError(f"There are too many cards in {place}. The most in a deal is {MAX_CARDS}.")
    _refuse_chance_runs(cards)
    _refuse_plurals(cards, text)
    if re.search(SEPTEMBER, text) and all(
        card.token.isdigit() or card.token.lower() == "sept" for card in cards
    ):
        raise InputError(f"{quoted(text)} ({place}) could be a date. Write 7, or put # before a date.")
    return cards


def is_cards(text: str) -> bool:
    try:
        return bool(scan(text, ""))
    except InputError:
        return False


def tokens(text: str) -> Iterator[str]:
    """The pieces between separators. A dash that could be a minus or a range stays in its piece."""
    chain: list[str] = []
    start = end = 0
    for match in re.finditer(_TOKEN, text):
        if match[0].lower() in JOINING_WORDS:
            continue
        gap = text[end : match.start()]
        if not (chain and gap in ("-", " - ")):
            yield from [text[start:end]] if len(chain) == 2 else chain
            chain, start = [], match.start()
        chain.append("-" + match[0] if "-" in gap and not chain else match[0])
        end = match.end()
    yield from [text[start:end]] if len(chain) == 2 else chain
    if "-" in text[end:]:
        yield "-"


def _cards(token: str, place: str, line: int) -> list[Card]:
    """The card that a token names, or the cards that are run together in it."""
    word = token.lower()
    if joker := re.fullmatch(_JOKER, word):
        value = _value(joker[1], token, place) if joker[1] else None
        return [Card(token, place, "joker", value, line=line)]
    ranks, suited = _ranks(word)
    run = len(ranks) > 1 and not suited
    # KAT is three cards, but Kat is somebody, JK may be a joker and JAK a jack.
    if not ranks or re.fullmatch("j(?:a[^c]?)?k", word) or (run and token not in (word, token.upper())):
        raise InputError(f"{quoted(token)} ({place}) {complaint(word)}")
    return [Card(token, place, rank, _value(rank, token, place), suited, run, line) for rank in ranks]


def _ranks(word: str) -> tuple[list[str], bool]:
    """The ranks in a lower-case token, if it is cards, and whether they have suits."""
    if named := re.fullmatch(f"{_NAMED}|{_DASHED}", word):
        return list(filter(None, named.groups())), True
    if ranks := _pictures(word):
        return ranks, True
    for card in _SUITED_RUNS:
        if re.fullmatch(f"(?:{card})++", word):
            ranks = re.findall(card, word)
            if all(re.fullmatch(_RANK, rank) for rank in ranks):
                return ranks, True
    if word in RANKS:
        return [word], False
    if number := re.fullmatch(r"(0?[0-9]|[1-9][0-9]|1[0-9][0-9]|200)(?:\.0+)?", word):
        return [number[1]], False
    if re.fullmatch(r"[0-9](?:\.[0-9]+)?e\+0[0-2]", word) and float(word).is_integer():  # As NumPy saves it.
        return [str(int(float(word)))], False
    return re.findall(_BARE_RUN, word) if re.fullmatch(f"(?:{_BARE_RUN})++", word) else [], False


def _pictures(word: str) -> list[str]:
    """The ranks of Unicode's playing cards. Each suit is a row of 16, with a knight that War lacks."""
    ranks = [" a23456789tj qk "[ord(sign) % 16] if "🂠" <= sign <= "🃟" else " " for sign in word]
    return [] if " " in ranks else ranks


def _value(rank: str, token: str, place: str) -> int:
    value = RANKS[rank] if rank in RANKS else int(rank)
    if value > MAX_VALUE:
        raise InputError(f"{quoted(token)} ({place}) {complaint(rank)}")
    return value


def complaint(word: str) -> str:
    """What is wrong with a lower-case token, and how to put it right."""
    if word == "jk":
        return "could be a joker, or a jack and a king. Write Joker or J K."
    if re.fullmatch(r"-?[0-9][0-9.]*", word):
        return f"is not a card. Use whole numbers from 0 to {MAX_VALUE}, with spaces between them."
    if "-" in word and all(_ranks(end.strip())[0] for end in word.split("-", 1)):
        return "could be two cards or a range. Write out every card, with spaces between them."
    return "is not a card. Write cards like A K 10, QH 7♠ or 'two of clubs', or as plain numbers."


def refuse_number_pairs(text: str, place: str, most: int = 1) -> None:
    """A pair of numbers is a hand of two cards, unless there are more than `most` or it is in a list.

    Nor is it one in round brackets with a 0 or a 1, which number suits and are on no playing card.
    """
    pairs = re.findall(NUMBER_PAIR, text)
    suited = any(pair[0] == "(" and re.search(r"\b[01]\b", pair) for pair in pairs)
    if suited or len(pairs) > most or (most == 1 and re.search(rf"[(\[] ?{NUMBER_PAIR}", text)):
        raise InputError(
            f"{quoted(pairs[0])} ({place}) could be two cards, or a rank and a suit in either order. "
            "Write the ranks alone."
        )


def _refuse_chance_runs(cards: list[Card]) -> None:
    """Among suited or spelt-out cards, letters that happen to be a run of ranks are more likely a slip."""
    if run := next((card for card in cards if card.run), None):
        if any(card.suited for card in cards):
            raise InputError(f"{run} may have a mistyped suit. If it is several cards, put spaces between.")
        if any(card.rank.isalpha() and len(card.rank) > 1 and not card.joker for card in cards):
            raise InputError(f"{run} may be a mistyped word. If it is several cards, put spaces between.")


def _refuse_plurals(cards: list[Card], text: str) -> None:
    """'Four Ks' is no 4 and king of spades. Nor is '4 Ks', unless other suits or a French 'As' explain it."""
    explained = any(
        (card.suited and not card.token.endswith("s")) or card.rank in FOREIGN_RANKS for card in cards
    )
    for count, card in pairwise(cards):
        counts = count.token.lower() in NUMBERS or (re.fullmatch("[2-8]", count.token) and not explained)
        both = f"{count.token} {card.token}"
        if counts and re.fullmatch(r"(?:10|\w)s", card.token) and both in text:
            raise InputError(
                f"{quoted(both)} ({count.place}) could be a number of cards, or a card and a spade. "
                "Write out every card, with commas between them."
            )
