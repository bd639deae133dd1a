"""Hands under a header, where each column's heading says what the column holds."""

import re

from war.game.cards import ACE
from war.game.errors import InputError, quoted
from war.game.text.headings import SEAT, are_names, column_kind, is_slip, seat_number
from war.game.text.shapes import HEAD_THEM, by_shape, counts_up, refuse_holes, refuse_numbering, uncounted
from war.game.text.sheet import Cell, Found, Row, row_of
from war.game.text.spelling import is_cards, tokens


def spread(rows: list[Row], players: int) -> list[Row]:
    """Columns that only spaces part, as pandas and R print them, made into cells."""
    if any(len(row.cells) > 1 for row in rows) or (len(rows) <= players and is_cards(rows[0].texts[0])):
        return rows
    table: list[Row] = []
    for row in reversed(rows):
        text, width = row.texts[0], len(table[0].cells) if table else 0
        seats = re.fullmatch(f"{SEAT}(?: (?:vs?\\.? )?{SEAT})+", text.replace('"', ""), re.I)
        words = re.findall(rf"\b{SEAT}(?!\w)", text, re.I) if seats else list(tokens(text))
        header = table and (_is_seated(words) or (_is_numbering(words) and len(words) < width))
        if header:
            table.append(row._replace(cells=row_of([""] * (width - len(words)) + words, row.line)))
        if header or len(words) != (width or max(len(words), 2)) or not is_cards(text):
            break
        table.append(row._replace(cells=row_of(words, row.line)))
    return rows[: -len(table)] + table[::-1] if len(table) > 1 else rows


def is_header(row: Row, below: list[Row]) -> bool:
    """Whether a row's cells head columns: as names, as words such as 'Card', or as numbers."""
    if len(row.cells) > 1 and all(text.endswith(":") for text in row.texts[-2:]):
        return True
    names = [text.removesuffix(":") for text in row.texts if not column_kind(text)]
    if _is_numbering(names):
        return _numbers_columns(row, below)
    return _is_wide(row) and (not names or are_names(names) or _is_seated(names[1:]))


def is_seated(row: Row) -> bool:
    return _is_seated([text for text in row.texts if seat_number(text) is not None])


def header_among(titles: list[Row]) -> Row | None:
    """The row that may head the columns. 'A,B' counts for more than other words."""
    wide = [row for row in titles if _is_wide(row)]
    if len(wide) > 1 and wide[-2].line == wide[-1].line - 1 and any(map(is_slip, wide[-1].texts)):
        wide[-1].cards()  # Below a header, a row with a misspelt card is not another header.
    return next(reversed([row for row in wide if is_seated(row)] or wide), None)


def by_owner(header: Row, rows: list[Row]) -> list[Found]:
    """A table whose 'Player' column says whose cards each row holds. A player may have many rows."""
    kinds = {cell.column: column_kind(cell.text) for cell in header.cells}
    if "owner" not in kinds.values() or None in kinds.values() or "tally" in kinds.values():
        return []
    hands: dict[str, Found] = {}
    for row in rows:
        owner = next((cell for cell in row.cells if kinds.get(cell.column) == "owner"), None)
        if not owner:
            raise InputError(f"Nothing says whose cards are on line {row.line}. Fill in the player.")
        cells = [cell for cell in row.cells if kinds.get(cell.column, "cards") == "cards"]
        hands.setdefault(owner.text, Found([], owner)).cards.extend(row._replace(cells=cells).cards())
    return list(hands.values())


def by_column(header: Row, rows: list[Row], players: int) -> list[Found]:
    """The columns that hold cards, under their names. Nothing, if the header is only a title with commas."""
    columns: dict[int, list[Cell]] = {}
    for cell in sorted((cell for row in rows for cell in row.cells), key=lambda cell: cell.column):
        columns.setdefault(cell.column, []).append(cell)
    # R leaves out the index's heading, so that the others stand a column too far left.
    shift = is_seated(header) and header.cells[0].column == 1 and _is_index(columns.get(1, []))
    shift = shift and len(columns) == len(header.cells) + 1
    headings = {cell.column + shift: cell._replace(text=cell.text.removesuffix(":")) for cell in header.cells}
    kept = [at for at in columns if _holds_cards(at, headings, columns, spare=len(columns) > players)]
    rows = [row._replace(cells=[cell for cell in row.cells if cell.column in kept]) for row in rows]
    rows = [row for row in rows if row.cells]
    names = {at: cell for at, cell in headings.items() if not column_kind(cell.text)}
    pack = not names and len(kept) == 1
    if rows and (pack or _is_numbering([cell.text for cell in names.values()])):
        return [Found(hand) for hand in by_shape(rows, players)]
    whole_hands = len(rows) > 1 and any(len(row.cards()) > len(row.cells) for row in rows)
    if not is_seated(header) and (whole_hands or not set(kept) <= set(headings)):
        return []
    for at, name in names.items():
        if at not in columns and (len(kept) < players or seat_number(name.text) is not None):
            raise InputError(
                f"There are no cards under {quoted(name.text)} ({name.place}). "
                "Add some, or put # before that line if it is a title."
            )
    if len(kept) < 2 or not set(kept) <= set(names):
        listed = quoted(", ".join(header.texts))
        raise InputError(f"The columns under {listed} (line {header.line}) are not hands. {HEAD_THEM}")
    hands = [[card for cell in columns[at] for card in cell.cards()] for at in kept]
    if not is_seated(header) and kept[0] == min(columns):
        refuse_numbering(hands[0])
    refuse_holes(rows)
    return [Found(hand, names[at]) for hand, at in zip(uncounted(hands), kept, strict=True)]


def _holds_cards(at: int, headings: dict[int, Cell], columns: dict[int, list[Cell]], *, spare: bool) -> bool:
    """Not if it is notes or an index. A first column with another heading is an index only if `spare`."""
    if at not in headings:
        whole_numbers = all(cell.text.isdigit() for cell in columns[at])
        return not (at < min(headings) and whole_numbers and (spare or _is_index(columns[at])))
    kind, heading = column_kind(headings[at].text), headings[at].text
    if kind in ("remarks", "index"):
        return False
    unnamed = kind or (spare and at == min(columns) and seat_number(heading) is None)
    return not (unnamed and len(columns) > 1 and _is_index(columns[at]))


def _is_wide(row: Row) -> bool:
    """Whether a row has several cells, or one that heads a list of cards beside its index."""
    lone = row.cells[0].column > 1 and (column_kind(row.texts[0]) == "cards" or _is_numbering(row.texts))
    return len(row.cells) > 1 or lone


def _is_index(cells: list[Cell]) -> bool:
    return counts_up(cell.text for cell in cells)


def _is_seated(texts: list[str]) -> bool:
    return len(texts) > 1 and None not in map(seat_number, texts) and are_names(texts)


def _is_numbering(texts: list[str]) -> bool:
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
    if row.texts[0] != "0" or len(row.cells) < 2 or not all(is_cards(" ".join(r.texts)) for r in below):
        return False
    # Above playing cards 0 and 1 have no place, but they do in a pack that is numbered from 0.
    values = sorted(card.value or ACE for other in below for card in other.cards() if not card.joker)
    numbered = values == list(range(len(row.cells), len(row.cells) + len(values)))
    return not numbered and all(2 <= value <= ACE for value in values) and "0" not in _texts(below)


def _texts(rows: list[Row]) -> list[str]:
    return [text for row in rows for text in row.texts]
