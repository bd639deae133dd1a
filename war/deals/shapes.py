"""Hands that nothing names. Every shape is tried, and cards that fit two shapes are refused."""

import re
from collections.abc import Iterable
from itertools import pairwise

from war.deals.sheet import Row
from war.deals.spelling import Card, has_tokens
from war.game.cards import ACE, SEATS
from war.game.errors import InputError

Hands = list[list[Card]]

LABEL_THEM = "Put 'A:', 'B:' and so on before the hands."
HEAD_THEM = "Put 'A:', 'B:' and so on before the hands, or head their columns 'A', 'B' and so on."
_GROUPING = (",", ";", "/", "&| and ", r"[|\])}]")


def by_shape(rows: list[Row], players: int) -> Hands:
    """The hands in rows of cards. They are another number than `players` only if no shape gives that."""
    lines = [row.cards() for row in rows]
    if counted := _after_counts(lines, players):
        return uncounted(counted, sure=any(row.apart for row in rows if row.line == counted[1][0].line))
    shapes = {
        "a row each": _a_row_each(rows, lines),
        "a column each": _a_column_each(rows, lines),
        "one pack": _one_pack(rows, lines, players),
    }
    fitting = {name: hands for name, hands in shapes.items() if len(hands) == players}
    readings = list(fitting.values()) or [hands for hands in shapes.values() if 2 <= len(hands) <= len(SEATS)]
    span = f"Lines {rows[0].line} to {rows[-1].line}"
    if not readings:
        raise InputError(f"{span} do not make {players} clear hands. {HEAD_THEM}")
    if len({str([[card.value for card in hand] for hand in hands]) for hands in fitting.values()}) > 1:
        raise InputError(f"{span} could be {' or '.join(fitting)}. {HEAD_THEM}")
    if readings[0] is shapes["a column each"]:
        refuse_numbering(readings[0][0])
        refuse_holes(rows)
    return readings[0] if readings[0] is shapes["one pack"] else uncounted(readings[0])


def _a_row_each(rows: list[Row], lines: Hands) -> Hands:
    """A line for each hand, or a paragraph of long lines."""
    if len(lines) == 2 and _counts(lines[0], lines[1:]) and len(lines[1]) > 1:
        raise InputError(f"{lines[0][0]} could be a card or a count of the cards below it. {LABEL_THEM}")
    if sorted(line[0].token.lower() for line in lines) == ["a", "b"]:
        raise InputError(f"{lines[0][0]} and {lines[1][0]} could be names or an ace and a Bube. {LABEL_THEM}")
    starts = [at for at, row in enumerate(rows) if row.apart or not at]
    if 1 < len(starts) < len(rows) and all(len(lines[at]) > len(SEATS) for at in starts):
        return [_joined(lines[start:end]) for start, end in pairwise([*starts, len(rows)])]
    return lines


def _a_column_each(rows: list[Row], lines: Hands) -> Hands:
    """A card in each cell. A first column of 1, 2, 3 beside two or more others numbers the rows."""
    if len(rows) == 1 or any(len(line) != len(row.cells) for row, line in zip(rows, lines, strict=True)):
        return []
    columns: dict[int, list[Card]] = {}
    for row, line in zip(rows, lines, strict=True):
        for cell, card in zip(row.cells, line, strict=True):
            columns.setdefault(cell.column, []).append(card)
    hands = [columns[column] for column in sorted(columns)]
    return hands[1:] if len(hands) > 2 and _numbers_the_rows(hands[0]) else hands


def _one_pack(rows: list[Row], lines: Hands, players: int) -> Hands:
    """One line, or one card a line, dealt round the table from A."""
    cards = _joined(lines)
    if len(rows) == 1:
        _refuse_groups(rows[0], cards)
    elif len(cards) == len(rows) and len({row.cells[0].column for row in rows}) == 1:
        cards = uncounted([cards])[0] if len(cards) > 2 else cards
        if len(cards) > 3 and _count(cards[0]) and _stand_out(cards[:1], cards[1:], but=1):
            raise InputError(f"{cards[0]} looks like a count, but the cards do not match it. {LABEL_THEM}")
        _refuse_gaps(rows)
    else:
        return []
    return [cards[seat::players] for seat in range(players)]


def _joined(lines: Iterable[list[Card]]) -> list[Card]:
    return [card for line in lines for card in line]


def _refuse_groups(row: Row, cards: list[Card]) -> None:
    parts = [sum(map(has_tokens, re.split(sign, ",".join(row.texts)))) for sign in _GROUPING]
    hole = row.cells[-1].column - row.cells[0].column >= len(row.cells)
    if hole or any(1 < count < len(cards) for count in (len(row.cells), *parts)):
        raise InputError(f"Line {row.line} could be one pack or several hands. Give each hand its own line.")


def _refuse_gaps(rows: list[Row]) -> None:
    gaps = [row for row in rows[1:] if row.apart]
    if 0 < len(gaps) < len(rows) - 1:
        raise InputError(
            f"The gap above line {gaps[0].line} may or may not start a new hand. "
            "Remove it to deal one list round the table, or put 'A:', 'B:' and so on above the hands."
        )


def refuse_holes(rows: list[Row]) -> None:
    """A column may stop early, but a hole in it may be a missing card."""
    for above, row in pairwise(rows):
        if holes := {cell.column for cell in row.cells} - {cell.column for cell in above.cells}:
            raise InputError(f"Line {above.line}, column {min(holes)} is empty. Fill the gap or close it up.")


# Numbers that are not cards


def _count(card: Card) -> int | None:
    return card.value if card.token.isdigit() and not card.run else None


def _counts(counts: list[Card], hands: Hands) -> bool:
    return [_count(card) for card in counts] == [len(hand) for hand in hands]


def _after_counts(lines: Hands, players: int) -> Hands:
    """Each hand with its count in front, if the counts stand above the hands or all on the first line."""
    if len(lines) == players + 1 and _counts(lines[0], lines[1:]) and set(map(len, lines)) != {players}:
        return [[count, *line] for count, line in zip(lines[0], lines[1:], strict=True)]
    hands: Hands = []
    wanted = 0
    for line in lines:
        if wanted:
            hands[-1] += line
            wanted -= len(line)
        elif len(line) == 1 and (wanted := _count(line[0]) or 0):
            hands.append(list(line))
        else:
            return []
    sure = len(hands) > 1 and _stand_out([hand[0] for hand in hands], _joined(hand[1:] for hand in hands))
    return hands if not wanted and (len(hands) == players or sure) else []


def uncounted(hands: Hands, *, sure: bool = False) -> Hands:
    """The hands without their counts, if each starts with the number of cards that follow."""
    counts, rests = [card for hand in hands for card in hand[:1]], [hand[1:] for hand in hands]
    if not all(rests) or not _counts(counts, rests):
        return hands
    cards = _joined(rests)
    if all(count.line == rest[0].line for count, rest in zip(counts, rests, strict=True)):
        return rests if len(cards) > 2 * len(hands) and all(card.suited for card in cards) else hands
    long_line = any(len(rest) > 1 and rest[0].line == rest[1].line for rest in rests)
    if sure or long_line or _stand_out(counts, cards):
        return rests
    raise InputError(
        f"{counts[0]} could be a card or a count of the cards below it. "
        "Write each hand on one line, after 'A:', 'B:' and so on, without a count."
    )


def _stand_out(counts: list[Card], cards: list[Card], *, but: int = 0) -> bool:
    """Whether numbers cannot belong with the cards (all `but` a few): they lack suits, or are too high."""
    unsuited = sum(not (card.suited or card.joker) for card in cards)
    high = sum((card.value or 0) > ACE for card in cards)
    return unsuited <= but or (high <= but and any((count.value or 0) > ACE + 1 for count in counts))


def counts_up(texts: Iterable[str]) -> bool:
    """Whether texts are 0, 1, 2 and so on, or 1, 2, 3."""
    numbers = [text.removesuffix(".0") for text in texts]
    return bool(numbers) and any(numbers == [str(n + first) for n in range(len(numbers))] for first in (0, 1))


def _numbers_the_rows(column: list[Card]) -> bool:
    return len(column) > 2 and counts_up(card.token for card in column)


def refuse_numbering(column: list[Card]) -> None:
    if _numbers_the_rows(column):
        raise InputError(
            f"The numbers from {column[0]} down could be cards or just number the lines. "
            "Remove them, or head the hands' columns 'A', 'B' and so on."
        )
