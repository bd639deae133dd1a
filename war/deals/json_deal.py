"""Deals in JSON, as programs write them: lists of cards, by name or by position, at any depth."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from war.deals import words
from war.deals.grammar import NUMBER_PAIR, Cell, is_cards
from war.deals.rows import Row
from war.deals.text import check_words, gathered, one_card, plain
from war.game.cards import SEATS
from war.game.errors import InputError, quoted

DEEPEST = 8
_NO_HANDS = ("names", "columns", "value", "values")
_OF_HANDS = ("hands", "players", "deal", "data")
_COMMENT = r"(?m)^[ \t]*(?:```|//|#).*"


def parse(text: str) -> Any:
    """JSON, or a list or dictionary that Python printed, with numbers as text. None for other text."""
    if not (text := re.sub(_COMMENT, "", text)).lstrip().startswith(("{", "[")):
        return None
    errors, decoder = [], json.JSONDecoder(object_pairs_hook=_object, parse_float=str, parse_int=str)
    for spelling in (text, re.sub(r",(?=\s*[\]}])", "", text), text.replace("'", '"')):
        brackets = re.sub(r'"(?:\\.|[^"\\])*"?|[^\[\]{}]', "", spelling)
        if max(accumulate(1 if sign in "[{" else -1 for sign in brackets)) > DEEPEST:
            raise InputError("This file's lists lie too deep inside each other for a deal.")
        try:
            return decoder.decode(spelling)
        except json.JSONDecodeError as error:
            errors.append(f"line {error.lineno}, column {error.colno}")
    if text.lstrip().startswith("{") and any(line.count('":') > 1 for line in text.splitlines()):
        raise InputError(f"This file's JSON is broken at {errors[0]}.")
    return None


def _object(pairs: list[tuple[str, Any]]) -> Any:
    """An object, but a card as its token, and {"name": "North", "cards": [...]} as {"North": [...]}."""
    if twice := [key for key, count in Counter(key for key, _ in pairs).items() if count > 1]:
        raise InputError(f"This file has two entries called {quoted(twice[0])}. Give each its own name.")
    value, kinds = dict(pairs), {key: words.heading_kind(key) for key, _ in pairs}
    owners = [key for key in value if kinds[key] == "owner" and key[-1] != "s" and _is_one(value[key])]
    held = [key for key in value if key not in owners[:1] and kinds[key] in ("cards", "owner")]
    if (card := one_card(value)) or not (owners and held):
        return card or value
    name = _text(value.pop(owners[0]))
    return {name: card} if (card := one_card(value)) else {name: value.pop(held[0])} | value


def find_hands(document: Any, source: str) -> tuple[list[Row], list[Cell]]:
    """The hands, and every entry and comment as a cell. Each entry has a line of its own."""
    check_words(str(document))
    hands, cells = list[Row](), [Cell(line) for line in re.findall(_COMMENT, source)]
    for line, (key, value) in enumerate(_entries("", document, len(SEATS)), 1):
        text, place = _text(value), f"under {quoted(key)}" if key else f"list {len(hands) + 1}"
        cells.append(Cell(f"{key}: {text}" if key else text, place, line))
        cards = any(map(is_cards, text.split(", "))) if isinstance(value, list) else not _is_one(value)
        listed = key.lower() in _NO_HANDS or words.heading_kind(key) in ("index", "remarks", "tally")
        if not listed and (cards or not key or words.seat_number(key) is not None):
            hands.append(Row([Cell(text, place, line)], label=Cell(key, place, line) if key else None))
    if not hands:
        raise InputError('There are no cards in this file. Write them as {"a": [14, 13], "b": [2, 11]}.')
    return hands, cells


def _entries(key: str, value: Any, pairs: int = 1) -> Iterator[tuple[str, Any]]:
    """Each list of cards and each plain value, under its key. Up to so many `pairs` of numbers are hands."""
    if _is_record(value) and "".join(value).isdigit() and (key or words.counts_up(value)):  # From pandas.
        if not words.counts_up(value):
            raise InputError(f"The cards under {quoted(key)} are out of order. Write them as a list.")
        yield key, list(value.values())
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from _entries(name, item, len(SEATS) if name.lower() in _OF_HANDS else 1)
    elif not isinstance(value, list) or words.seat_number(key) is not None or all(map(_is_one, value)):
        yield key, value
    elif len(value) == 2 and isinstance(value[1], list) and value[0] == str(len(value[1])):
        yield key, [f"{value[0]} cards", *value[1]]
    elif all(map(_is_record, value)):
        for name in {name: None for record in value for name in record}:
            yield name, [record[name] for record in value if name in record]
    elif len(Cell(text := _text(value)).cards) == len(value) or re.findall(NUMBER_PAIR, text)[pairs:]:
        yield key, value  # Each item is one card, as in [["K", "S"], "7H"], or might be.
    else:
        for item in value:
            yield from _entries("", item)


def _is_record(value: Any) -> bool:
    return isinstance(value, dict) and all(map(_is_one, value.values()))


def _is_one(value: Any) -> bool:
    """Whether a value is no more than one card."""
    if isinstance(value, list | dict):
        return False
    return not (is_cards(text := _text(value)) and Cell(text).cards[1:]) or text.isdigit()


def _text(value: Any) -> str:
    while isinstance(value, list) and value and value[-1] is None:  # pandas fills up a short column.
        value.pop()
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False).replace('"', "")
    return " ".join(gathered(plain(text)).split())
