"""Telling a table's header from a title above it and from the first row of cards."""

import re
from itertools import pairwise

from war.deals.labels import SEAT, are_names, column_kind, is_slip, seat_number
from war.deals.shapes import counts_up
from war.deals.sheet import Row, row_of
from war.deals.spelling import is_cards, tokens
from war.game.cards import ACE


def spread(rows: list[Row], players: int) -> list[Row]:
    """Columns that only spaces part, as pandas and R print them, made into cells with their header."""
    table: list[Row] = []
    for row in reversed(rows):
        words = list(tokens(row.texts[0])) if len(row.cells) == 1 and is_cards(row.texts[0]) else []
        width = len(table[0].cells) if table else max(len(words), 2)
        if table and (headings := _spaced_headings(row, width)):
            return [*rows[: -len(table) - 1], row._replace(cells=row_of(headings, row.line)), *table]
        if len(words) != width:
            break
        table.insert(0, row._replace(cells=row_of(words, row.line)))
    # So few lines are a hand each, unless words above them might be a header.
    doubtful = len(rows) > len(table) == players == len(table[0].cells)
    return rows[: -len(table)] + table if len(table) > players or doubtful else rows


def _spaced_headings(row: Row, width: int) -> list[str]:
    """The last of `width` columns' headings, if a row is such as 'A vs B' or 'V1 V2'."""
    text = row.texts[0].replace('"', "") if len(row.cells) == 1 else ""
    seats = re.fullmatch(f"{SEAT}(?: (?:vs?\\.? )?{SEAT})+", text, re.I)
    words = re.findall(rf"\b{SEAT}(?= (?:vs?\.? )?{SEAT}(?!\w)|$)", text, re.I) if seats else text.split()
    fit = _are_seats(words) or (is_numbering(words) and len(words) == width - 1 > 1)
    return [""] * (width - len(words)) + words if fit else []


def is_header(row: Row, below: list[Row]) -> bool:
    """Whether a row's cells head columns: as names, as words such as 'Card', or as numbers."""
    if len(row.cells) > 1 and all(text.endswith(":") for text in row.texts[-2:]):
        return True
    names = [text.removesuffix(":") for text in row.texts if not column_kind(text)]
    if is_numbering(names):
        return _numbers_columns(row, below)
    return _is_wide(row) and (not names or are_names(names) or _are_seats(names[1:]))


def is_seated(row: Row) -> bool:
    return _are_seats([text for text in row.texts if seat_number(text) is not None])


def header_among(titles: list[Row]) -> Row | None:
    """The row that may head the columns. 'A,B' counts for more than other words."""
    wide = [row for row in titles if _is_wide(row)]
    for above, row in pairwise(wide):
        names = is_seated(above) or all(text.isalpha() for text in above.texts)
        if names and not row.apart and any(map(is_slip, row.texts)):
            row.cards()  # Below a header, a row with a misspelt card is not another header.
    return next(reversed([row for row in wide if is_seated(row)] or wide), None)


def _is_wide(row: Row) -> bool:
    """Whether a row has several cells, or one that heads a list of cards beside its index."""
    lone = row.cells[0].column > 1 and (column_kind(row.texts[0]) == "cards" or is_numbering(row.texts))
    return len(row.cells) > 1 or lone


def _are_seats(texts: list[str]) -> bool:
    return len(texts) > 1 and None not in map(seat_number, texts) and are_names(texts)


def is_numbering(texts: list[str]) -> bool:
    """Whether headings count up, as pandas' 0, 1 and R's V1, V2 do."""
    return counts_up(re.sub("^(?:[vx]|col(?:umn)? ?)", "", text.lower()) for text in texts)


def _numbers_columns(row: Row, below: list[Row]) -> bool:
    """Whether a row that counts up is a header, for 0, 1, 2 could also be cards."""
    if not all(text.isdigit() for text in row.texts):
        return True
    if len(below) < 2:
        return False
    firsts = [other.cells[0] for other in below]
    if row.cells[0].column > firsts[0].column or are_names([cell.text for cell in firsts]):
        return True
    if row.texts[0] != "0" or not all(is_cards(" ".join(r.texts)) for r in below):
        return False
    # Above playing cards 0 and 1 have no place, but they do in a pack that is numbered from 0.
    values = sorted(card.value for other in below for card in other.cards() if card.value is not None)
    numbered = values == list(range(len(row.cells), len(row.cells) + len(values)))
    return not numbered and all(2 <= value <= ACE for value in values)
