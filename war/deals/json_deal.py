"""Deals in JSON, as programs write them: lists of cards, by name or by position, at any depth."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from war.deals.labels import column_kind, names_the_pack, seat_number
from war.deals.shapes import counts_up
from war.deals.sheet import Cell, Found, check_words
from war.deals.spelling import is_cards, plain_lines, refuse_number_pairs, scan
from war.game.errors import InputError, quoted

DEEPEST = 6
_COMMENT = r"(?m)^[ \t]*(?:```|//|#).*"
_RANK_KEYS = ("rank", "value", "face", "code")
_CARD_KEYS = ("suit", "name", "color", "colour", "symbol", "id", "image", "images")


class _Entry(NamedTuple):
    """A value as text, under its key. It holds a hand, or else is passed over."""

    key: str
    text: str
    hand: bool


def parse(text: str) -> tuple[Any, list[str]] | None:
    """JSON, or a list or dictionary that Python printed, and its lines of comment. None for other text."""
    comments = re.findall(_COMMENT, text)
    text = re.sub(_COMMENT, "", text)
    if text.lstrip()[:1] not in ("{", "["):
        return None
    errors = []
    for spelling in (text, re.sub(r",(?=\s*[\]}])", "", text), text.replace("'", '"')):
        try:
            return json.loads(spelling, object_pairs_hook=_without_repeats, parse_float=str), comments
        except json.JSONDecodeError as error:
            errors.append(f"line {error.lineno}, column {error.colno}")
        except InputError:
            raise
        except (RecursionError, ValueError):
            raise InputError("This file's lists lie too deep, or a number is too long, for a deal.") from None
    if text.lstrip().startswith("{") and re.search('":.*":', text):
        raise InputError(f"This file's JSON is broken at {errors[0]}.")
    return None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) is not value:
            raise InputError(f"This file has two entries called {quoted(key)}. Give each its own name.")
    return found


def find_hands(document: Any, players: int) -> tuple[list[Found], list[str]]:
    """The hands, and the document as lines of text for the cards and labels to be found on."""
    check_words(json.dumps(document))
    entries = list(_entries("", document, 0))
    hands: list[Found] = []
    for line, (key, text, hand) in enumerate(entries, 1):
        if hand:
            place = f"under {quoted(key)}" if key else f"list {len(hands) + 1}"
            hands.append(Found(scan(text, place, line=line), Cell(key, line, 1, place) if key else None))
    if not hands:
        raise InputError('There are no cards in this file. Write them as {"a": [14, 13], "b": [2, 11]}.')
    cards, label = hands[0]
    lines = [f"{key}: {text}" if key else text for key, text, _ in entries]
    if len(hands) == 1 and (not label or names_the_pack(label.text)):
        hands = [Found(cards[seat::players]) for seat in range(players)]
    return hands, lines


def _entries(key: str, value: Any, depth: int) -> Iterator[_Entry]:
    if depth > DEEPEST:
        raise InputError("This file's lists lie too deep inside each other for a deal.")
    value = _by_player(value)
    if isinstance(value, dict):
        if key and len(value) > 2 and all(name.isdigit() and _card(item) for name, item in value.items()):
            raise InputError(
                f"The numbered cards under {quoted(key)} are out of order. Write them as a list."
            )
        for name, item in value.items():
            yield from _entries(name, item, depth + 1)
    elif not isinstance(value, list):
        yield _entry(key, _text(value), listed=False)
    elif all(map(_card, value)) or seat_number(key) is not None:
        yield _entry(key, ", ".join(_card(item) or _text(item) for item in value), listed=True)
    else:
        if depth and key.lower() not in ("hands", "players", "deal", "data"):
            refuse_number_pairs(_text(value), f"under {quoted(key)}" if key else "in this file")
        yield _Entry(key, "", hand=False)
        for item in value:
            yield from _entries("", item, depth + 1)


def _entry(key: str, text: str, *, listed: bool) -> _Entry:
    """A seat's entry is its hand. So is any other list with a card in it, or text of several cards."""
    if key.lower() in ("names", "columns") or column_kind(key) in ("index", "remarks"):
        return _Entry(key, text, hand=False)
    cards = any(map(is_cards, text.split(", "))) if listed else _is_several(text)
    return _Entry(key, text, hand=cards or not key or seat_number(key) is not None)


def _is_several(text: str) -> bool:
    return is_cards(text) and len(scan(text, "")) > 1 and not text.isdigit()


def _by_player(value: Any) -> Any:
    """Lists of cards in place of pandas' numbered entries and records, and of objects for players."""
    if isinstance(value, dict) and counts_up(value) and all(map(_card, value.values())):
        return _trimmed(list(value.values()))
    if not (value and isinstance(value, list) and all(isinstance(i, dict) and not _card(i) for i in value)):
        return value
    records = all(item.keys() == value[0].keys() and all(map(_card, item.values())) for item in value)
    if records and all(column_kind(key) in (None, "index", "remarks") for key in value[0]):
        return {key: _trimmed([item[key] for item in value]) for key in value[0]}
    return [_named(item) for item in value]


def _named(player: dict[str, Any]) -> dict[str, Any]:
    """{"name": "North", "cards": [...]} as {"North": [...]}."""
    name = next((key for key, item in player.items() if column_kind(key) == "owner" and _is_name(item)), None)
    cards = next((key for key in player if key != name and column_kind(key) in ("cards", "owner")), None)
    if not (name and cards):
        return player
    rest = {key: item for key, item in player.items() if key not in (name, cards)}
    return rest | {str(player[name]): player[cards]}


def _is_name(value: Any) -> bool:
    return isinstance(value, str | int) and not _is_several(str(value))


def _trimmed(column: list[Any]) -> list[Any]:
    """pandas fills up a short column with nulls."""
    while column and column[-1] is None:
        column.pop()
    return column


def _card(value: Any) -> str | None:
    """The text of something that is written as one card is: a word, a pair, or an object with a rank."""
    if isinstance(value, dict):
        fields = {key.lower(): item for key, item in value.items()}
        rank = next((fields[key] for key in _RANK_KEYS if key in fields), None)
        if not isinstance(rank, str | int) or not fields.keys() <= {*_RANK_KEYS, *_CARD_KEYS}:
            return None
        return _card([rank, fields.get("suit")]) or _text(rank)
    if isinstance(value, list):
        pair = len(value) == 2 and all(isinstance(item, str | int) for item in value)
        return text if pair and "[" not in (text := _text(value)) else None
    return None if _is_several(_text(value)) else _text(value)


def _text(value: Any) -> str:
    return " ".join(plain_lines(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)))
