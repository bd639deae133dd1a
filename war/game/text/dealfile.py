"""Deals in files: finding the two hands in each layout. A layout that reads two ways is refused."""

import re

from war.game.cards import ACE, Deal
from war.game.errors import InputError, quoted
from war.game.text.headings import (
    SEAT,
    are_names,
    is_cards,
    is_prose,
    names_a_fact,
    names_the_notes,
    names_the_pack,
    seat,
    split_label,
    stated_count,
)
from war.game.text.notation import Card, check_size, has_tokens, make_deal, write_hands
from war.game.text.sheet import Cell, Row, decode, read_rows

Hands = tuple[list[Card], list[Card]]
Columns = dict[int, list[Card]]

_GROUPING = (",", ";", "/", "&| and ", r"[|\])}]")
_LABEL_THEM = "Put 'A:' before one player's cards and 'B:' before the other's."
_HEAD_THEM = "Put 'A:' and 'B:' before the two hands, or head two columns 'A' and 'B'."


def read_file(data: bytes) -> Deal:
    """The deal in a text or CSV file."""
    check_size(data)
    return make_deal(*_hands(read_rows(decode(data))))


def read_text(text: str) -> Deal:
    """The deal in text that is laid out as a file would be."""
    check_size(text)
    return make_deal(*_hands(read_rows(text)))


def write_file(deal: Deal) -> str:
    """A file that reads back as the same deal."""
    a, b = write_hands(deal)
    return f"A: {a}\nB: {b}\n"


def _hands(rows: list[Row]) -> Hands:
    rows = _without_notes(rows)
    start = next((at for at, row in enumerate(rows) if not _is_title(row)), None)
    if start is None:
        seen = f", only words such as {quoted(rows[-1].texts[0])} (line {rows[-1].line})" if rows else ""
        raise InputError(f"There are no cards in this file{seen}. {_LABEL_THEM}")
    titles, body = rows[:start], [_labelled(row) for row in rows[start:]]
    body = _named_rows(body) or _headed(titles, body) or body
    if any(row.label for row in body):
        return _by_label(titles, body)
    return _by_shape(_header(titles), body, titled=bool(titles))


# Titles, headings and names


def _without_notes(rows: list[Row]) -> list[Row]:
    """Rows less a last column that is headed 'Notes', beside the players' names."""
    for at, header in enumerate(rows):
        if names_the_notes(header.texts[-1]) and _names(header._replace(cells=header.cells[:-1])):
            notes = header.cells[-1].column
            cut = [
                row._replace(cells=[cell for cell in row.cells if cell.column != notes]) for row in rows[at:]
            ]
            return rows[:at] + [row for row in cut if row.cells]
    return rows


def _is_title(row: Row) -> bool:
    """Whether a row above the cards can be passed over without losing one."""
    if _names(row):
        return True
    named = _labelled(row)
    if named.label and seat(named.label) is not None:
        return False
    if named.label and not named.cells:
        return True
    return not any(map(is_cards, named.texts)) and is_prose(" ".join(row.texts))


def _names(row: Row) -> list[Cell]:
    """The two cells that name the players, if a row is a header. An index's heading may come first."""
    cells = [cell._replace(text=cell.text.removesuffix(":")) for cell in row.cells]
    if len(cells) == 1 and (both := re.fullmatch(f"({SEAT}) (?:vs?\\.? )?({SEAT})", cells[0].text, re.I)):
        cells = [Cell(name, column, cells[0].place) for column, name in enumerate(both.groups(), 1)]
    if len(cells) == 3 and (names_a_fact(cells[0].text) or is_prose(cells[0].text)):
        cells = cells[1:]
    marked = len(row.cells) > 1 and all(text.endswith(":") for text in row.texts[-2:])
    return cells if len(cells) == 2 and (marked or are_names(cells[0].text, cells[1].text)) else []


def _header(titles: list[Row]) -> list[Cell]:
    """The cells that may head the columns. 'A,B' counts for more than other words."""
    seated = [names for row in titles if (names := _names(row)) and seat(names[0].text) is not None]
    if titles and not seated and titles[-1].texts[-1].endswith(":") and not _names(titles[-1]):
        _check_whole_pack(_labelled(titles[-1]))
    wide = [row.cells for row in titles if len(row.cells) > 1]
    return (seated or wide or [[]])[-1]


def _labelled(row: Row) -> Row:
    """A row with a leading 'North:' or 'Player 1' moved from its cells to its label."""
    first, *others = row.cells
    label, rest = split_label(first.text)
    if not label:
        return row
    return row._replace(
        label=label, cells=[first._replace(text=rest), *others] if has_tokens(rest) else others
    )


def _named_rows(body: list[Row]) -> list[Row]:
    """Two spreadsheet rows that each start with a name, perhaps below a row that numbers the cards."""
    if len(body) == 3 and _counts_up([text for text in body[0].texts if not names_a_fact(text)]):
        body = body[1:]
    if len(body) != 2 or any(row.label or len(row.cells) < 2 for row in body):
        return []
    if not are_names(body[0].texts[0], body[1].texts[0]):
        return []
    return [row._replace(label=row.texts[0], cells=row.cells[1:]) for row in body]


def _headed(titles: list[Row], body: list[Row]) -> list[Row]:
    """Two runs of cards under headings that are not both marked as such: 'North' and 'South'."""
    second = [at for at, row in enumerate(body) if row.texts in (["B"], ["b"])]
    if second and body[0].texts in (["A"], ["a"]) and not body[0].label:
        return [_heading(row) if at in (0, *second) else row for at, row in enumerate(body)]
    if not titles or body[0].label or len(titles[-1].cells) > 1:
        return []
    for at, row in enumerate(body):
        # A stray word among the cards is no heading, unless a gap or an even split sets it off.
        set_off = row.apart or 2 * at + 1 == len(body) or stated_count(" ".join(row.texts))
        if row.label or (set_off and len(row.cells) == 1 and is_prose(row.texts[0])):
            return [_heading(titles[-1]), *body[:at], row if row.label else _heading(row), *body[at + 1 :]]
    return []


def _heading(row: Row) -> Row:
    named = _labelled(row)
    return named if named.label else row._replace(label=row.texts[0], cells=[])


def _check_whole_pack(row: Row) -> None:
    if not names_the_pack(row.label):
        raise InputError(f"Only one hand has a name: {quoted(row.label)} (line {row.line}). {_LABEL_THEM}")


# Layouts


def _by_label(titles: list[Row], body: list[Row]) -> Hands:
    """Each hand runs from its label to the next."""
    for row in body:
        row.cards()  # A mistyped card says more than the muddled layout that it causes.
    starts = [at for at, row in enumerate(body) if row.label]
    heads = [body[at] for at in starts]
    if starts[0]:
        raise InputError(f"Nothing says whose cards are on line {body[0].line}. {_LABEL_THEM}")
    if len(heads) > 2:
        found = ", ".join(f"{quoted(row.label)} (line {row.line})" for row in heads[:3])
        raise InputError(f"War needs two hands, but there are more: {found}. Put # before any other line.")
    if len(heads) == 1:
        if titles and (missed := _labelled(titles[-1])).label and not names_the_pack(heads[0].label):
            missed.cards()
        _check_whole_pack(heads[0])
        return _by_shape([], [row for row in body if row.cells] or body, titled=True)
    runs = body[: starts[1]], body[starts[1] :]
    hands = _hand(runs[0]), _hand(runs[1])
    if all(len(run) > 2 and not run[0].cells and len(run[1].cards()) == 1 for run in runs):
        hands = _uncounted(hands, sure=all(len(run[2].cards()) > 1 for run in runs))
    return _seated(hands, heads[0].label, heads[1].label)


def _hand(run: list[Row]) -> list[Card]:
    """The cards under one label."""
    lines = [row.cards() for row in run if row.cells]
    if all(len(line) == 2 for line in lines):
        _refuse_numbering([line[0] for line in lines])
    cards = [card for line in lines for card in line]
    if stated_count(run[0].label) not in (None, len(cards)):
        raise InputError(
            f"{quoted(run[0].label)} (line {run[0].line}) has {len(cards)} below it. "
            "Correct the cards or the count."
        )
    return cards


def _by_shape(header: list[Cell], body: list[Row], *, titled: bool) -> Hands:
    """Cards without labels: columns, one list or two lines."""
    lines = [row.cards() for row in body]
    sizes = [len(line) for line in lines]
    columns = _columns(header, body, lines)
    if hands := _under_header(header, columns, body):
        return hands
    if len(body) == 1:
        return _one_line(body[0], lines[0])
    if set(sizes) == {1} and len(columns) == 1:
        return _one_card_a_line(body, [line[0] for line in lines])
    if len(body) == 2:
        return _two_lines(body, lines, could_be_columns=len(columns) == 2 or titled)
    if len(body) == 4 and [_count(line[0]) for line in lines[::2] if len(line) == 1] == sizes[1::2]:
        return lines[1], lines[3]
    if len(body) == 3 and [_count(card) for card in lines[0]] == sizes[1:] != [2, 2]:
        return lines[1], lines[2]
    found = list(columns.values())
    if len(found) == 3 and _is_index(found[0]):
        return _two_columns(dict(list(columns.items())[1:]), body)
    if len(found) == 2:
        _refuse_numbering(found[0])
        return _two_columns(columns, body)
    raise InputError(f"Lines {body[0].line} to {body[-1].line} do not make two clear hands. {_HEAD_THEM}")


def _columns(header: list[Cell], body: list[Row], lines: list[list[Card]]) -> Columns:
    """The cards in each filled column, from the left; nothing unless the rows make a table."""
    spaced = all(len(row.cells) == 1 and len(line) == 2 for row, line in zip(body, lines, strict=True))
    if spaced and (len(body) > 2 or (header and seat(header[0].text) is not None)):
        return {1: [line[0] for line in lines], 2: [line[1] for line in lines]}
    columns: Columns = {}
    for cell in sorted((cell for row in body for cell in row.cells), key=lambda cell: cell.column):
        cards = cell.cards()
        # One row may hold a whole hand in each of two cells, if a header says whose they are.
        if len(cards) != 1 and not (header and len(body) == 1 and len(body[0].cells) == 2):
            return {}
        columns.setdefault(cell.column, []).extend(cards)
    return columns


def _under_header(header: list[Cell], columns: Columns, body: list[Row]) -> Hands | None:
    """The columns that a header names, or None if it is only a title with a comma in it."""
    if not header or not columns:
        return None
    *_, left, right = header
    first, *others = columns
    indexed = first < left.column and _is_index(columns[first])
    if not set(others if indexed else columns) <= {left.column, right.column}:
        if set(columns) <= {cell.column for cell in header} or seat(left.text) is not None:
            raise _unclear_header(header)
        return None
    a, b = columns.get(left.column, []), columns.get(right.column, [])
    one_list = names_a_fact(right.text) or names_the_pack(right.text)
    if one_list and names_a_fact(left.text) and left.text.lower() not in ("player", "hand") and _is_index(a):
        return _alternately(b)
    if names_a_fact(left.text) or names_a_fact(right.text):
        raise _unclear_header(header)
    if not (a and b):
        empty = right if a else left
        raise InputError(
            f"There are no cards under {quoted(empty.text)} ({empty.place}). "
            "Add some, or put # before that line if it is a title."
        )
    if seat(left.text) is None and not indexed:
        _refuse_numbering(a)
    return _seated(_two_columns({left.column: a, right.column: b}, body), left.text, right.text)


def _unclear_header(header: list[Cell]) -> InputError:
    headings = quoted(", ".join(cell.text for cell in header))
    return InputError(f"The columns under {headings} ({header[0].place}) are not two hands. {_HEAD_THEM}")


def _two_columns(columns: Columns, body: list[Row]) -> Hands:
    """A column may stop early, but a hole in it may be a missing card."""
    for column, cards in columns.items():
        for row in body[: len(cards)] if len(cards) < len(body) else ():
            if all(cell.column != column for cell in row.cells):
                raise InputError(f"Line {row.line}, column {column} is empty. Fill the gap or close it up.")
    a, b = columns.values()
    return _uncounted((a, b))


def _two_lines(body: list[Row], lines: list[list[Card]], *, could_be_columns: bool) -> Hands:
    a, b = lines
    if len(a) == 1 and _count(a[0]) == len(b):
        raise InputError(f"{a[0]} could be a card or a count of the cards below it. {_LABEL_THEM}")
    if could_be_columns and max(len(a), len(b)) == 2:
        raise InputError(
            f"Lines {body[0].line} and {body[1].line} could be a row each or a column each. {_HEAD_THEM}"
        )
    return a, b


def _one_line(row: Row, cards: list[Card]) -> Hands:
    """One list, unless it falls into groups, which may be the hands."""
    parts = [sum(map(has_tokens, re.split(sign, ",".join(row.texts)))) for sign in _GROUPING]
    hole = row.cells[-1].column - row.cells[0].column >= len(row.cells)
    if hole or any(1 < count < len(cards) for count in (len(row.cells), *parts)):
        raise InputError(f"Line {row.line} could be one pack or two hands. Give each hand its own line.")
    return _alternately(cards)


def _one_card_a_line(body: list[Row], cards: list[Card]) -> Hands:
    """Two hands that each follow their count, or else one list."""
    count = _count(cards[0])
    if count and count + 2 < len(cards) and _count(cards[count + 1]) == len(cards) - count - 2:
        return _uncounted((cards[: count + 1], cards[count + 1 :]), sure=body[count + 1].apart)
    if count == len(cards) - 1 > 1:
        if not _stand_out(cards[:1], cards[1:]):
            raise InputError(f"{cards[0]} could be a card or a count of the cards below it. {_LABEL_THEM}")
        return _alternately(cards[1:])
    if count and len(cards) > 3 and _stand_out(cards[:1], cards[1:], but=1):
        raise InputError(f"{cards[0]} looks like a count, but the cards do not match it. {_LABEL_THEM}")
    gaps = [row for row in body[1:] if row.apart]
    if 0 < len(gaps) < len(body) - 1:
        raise InputError(
            f"The gap above line {gaps[0].line} may or may not start a new hand. "
            "Remove it to deal one list alternately, or put 'A:' and 'B:' above the two hands."
        )
    return _alternately(cards)


def _alternately(cards: list[Card]) -> Hands:
    return cards[::2], cards[1::2]


def _seated(hands: Hands, first: str, second: str) -> Hands:
    """A's hand and then B's, in whichever order their labels came."""
    seats = seat(first), seat(second)
    if seats in ((0, 0), (1, 1)):
        raise InputError(f"{quoted(first)} and {quoted(second)} are the same player. {_LABEL_THEM}")
    return (hands[1], hands[0]) if seats[0] == 1 or seats[1] == 0 else hands


# Numbers that are not cards


def _count(card: Card) -> int | None:
    return card.value if card.token.isdigit() else None


def _uncounted(hands: Hands, *, sure: bool = False) -> Hands:
    """Both hands without their counts, if each starts with the number of cards that follow."""
    a, b = hands
    if not all(len(hand) > 1 and _count(hand[0]) == len(hand) - 1 for hand in hands):
        return hands
    if sure or _stand_out([a[0], b[0]], a[1:] + b[1:]):
        return a[1:], b[1:]
    raise InputError(
        f"{a[0]} and {b[0]} could be cards or counts of the cards below them. "
        "Write each hand on one line, after 'A:' or 'B:', without a count."
    )


def _stand_out(counts: list[Card], cards: list[Card], *, but: int = 0) -> bool:
    """Whether numbers cannot belong with the cards (all `but` a few): they lack suits, or are too high."""
    unsuited = sum(not (card.suited or card.joker) for card in cards)
    high = sum((card.value or 0) > ACE for card in cards)
    return unsuited <= but or (high <= but and any((count.value or 0) > ACE + 1 for count in counts))


def _counts_up(texts: list[str]) -> bool:
    numbers = [str(number) for number in range(len(texts) + 1)]
    return bool(texts) and [text.removesuffix(".0") for text in texts] in (numbers[:-1], numbers[1:])


def _is_index(column: list[Card]) -> bool:
    return _counts_up([card.token for card in column])


def _refuse_numbering(column: list[Card]) -> None:
    if len(column) > 2 and _is_index(column):
        raise InputError(
            f"The numbers from {column[0]} down could be cards or just number the lines. "
            "Remove them, or head two columns 'A' and 'B'."
        )
