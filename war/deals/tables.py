"""Hands under a header, where each column's heading says what the column holds."""

from collections import defaultdict
from typing import NamedTuple

from war.deals.headers import is_numbering, is_seated
from war.deals.labels import column_kind, seat_number
from war.deals.shapes import HEAD_THEM, by_shape, counts_up, refuse_holes, refuse_numbering, uncounted
from war.deals.sheet import Cell, Found, Row
from war.game.errors import InputError, quoted


class _Column(NamedTuple):
    number: int
    heading: Cell | None
    cells: list[Cell]

    @property
    def kind(self) -> str | None:
        return column_kind(self.heading.text) if self.heading else None

    @property
    def name(self) -> str:
        """Its heading, if that says whose the cards are."""
        return self.heading.text if self.heading and not self.kind else ""

    @property
    def counts_up(self) -> bool:
        return counts_up(cell.text for cell in self.cells)


def by_owner(header: Row, rows: list[Row]) -> list[Found]:
    """A table whose 'Player' column says whose cards each row holds. A player may have many rows."""
    kinds = {cell.column: column_kind(cell.text) for cell in header.cells}
    if "owner" not in kinds.values() or None in kinds.values() or "tally" in kinds.values():
        return []
    hands: dict[str, Found] = {}
    positions: dict[tuple[str, int], int] = {}
    for row in rows:
        owner = next((cell for cell in row.cells if kinds.get(cell.column) == "owner"), row.label)
        if not owner:
            raise InputError(f"Nothing says whose cards are on line {row.line}. Fill in the player.")
        name = owner.text.casefold()
        hand = hands.setdefault(name, Found([], owner))
        for cell in row.cells:
            if (kind := kinds.get(cell.column, "cards")) == "cards":
                hand.cards.extend(cell.cards())
            elif kind == "index" and cell.text.isdecimal() and len(cell.text) < 9:
                if int(cell.text) < positions.get((name, cell.column), 0):
                    raise InputError(f"{quoted(cell.text)} ({cell.place}) is out of order. Sort the rows.")
                positions[name, cell.column] = int(cell.text)
    return list(hands.values())


def by_column(header: Row, rows: list[Row], players: int) -> list[Found]:
    """The columns that hold cards, under their names. Nothing, if the header is only a title with commas."""
    # R and pandas fill up a short column with these.
    rows = [
        row._replace(cells=[cell for cell in row.cells if cell.text not in ("NA", "NaN")]) for row in rows
    ]
    every = [column for column in _columns(header, rows) if column.kind != "remarks"]
    filled = [column for column in every if column.cells]
    columns = [column for column in filled if not _is_index(column, filled, players)]
    kept = {column.number for column in columns}
    rows = [
        row._replace(cells=cells) for row in rows if (cells := [c for c in row.cells if c.column in kept])
    ]
    names = [column.name for column in every if column.name]
    if rows and (is_numbering(names) or (not names and len(columns) == 1)):
        return [Found(hand) for hand in by_shape(rows, players)]
    if not is_seated(header) and not _fits(columns, rows):
        return []
    _check_hands(header, every, columns, players)
    hands = [[card for cell in column.cells for card in cell.cards()] for column in columns]
    if not is_seated(header) and columns == filled:
        refuse_numbering(hands[0])
    refuse_holes(rows)
    return [Found(hand, column.heading) for hand, column in zip(uncounted(hands), columns, strict=True)]


def _columns(header: Row, rows: list[Row]) -> list[_Column]:
    cells: defaultdict[int, list[Cell]] = defaultdict(list)
    for cell in (cell for row in rows for cell in row.cells):
        cells[cell.column].append(cell)
    # R leaves out the index's heading, so that the others stand a column too far left.
    short = is_seated(header) and header.cells[0].column == 1 and len(cells) == len(header.cells) + 1
    shift = short and counts_up(cell.text for cell in cells[1])
    headings = {cell.column + shift: cell._replace(text=cell.text.removesuffix(":")) for cell in header.cells}
    return [_Column(number, headings.get(number), cells[number]) for number in sorted({*cells, *headings})]


def _is_index(column: _Column, filled: list[_Column], players: int) -> bool:
    """A column that counts up is an index if it has no name. Less will do for a first one that is spare."""
    first = column is filled[0]
    if first and len(filled) > players:
        shuffled = not column.heading and all(cell.text.isdigit() for cell in column.cells)  # As by pandas.
        return shuffled or (column.counts_up and seat_number(column.name) is None)
    unnamed = bool(column.kind) or (not column.heading and (first or len(column.cells) > 2))
    return unnamed and column.counts_up and len(filled) > 1


def _fits(columns: list[_Column], rows: list[Row]) -> bool:
    """Whether every column has a heading, and a card in each cell or else a whole hand in its only one."""
    if not all(column.heading for column in columns):
        return False
    return len(rows) == 1 < len(columns) or all(len(row.cards()) == len(row.cells) for row in rows)


def _check_hands(header: Row, every: list[_Column], columns: list[_Column], players: int) -> None:
    for column in every:
        if column.name and not column.cells and (len(columns) < players or is_seated(header)):
            raise InputError(
                f"There are no cards under {quoted(column.name)} (line {header.line}). "
                "Add some, or put # before that line if it is a title."
            )
    if len(columns) < 2 or not all(column.name for column in columns):
        listed = quoted(", ".join(header.texts))
        raise InputError(f"The columns under {listed} (line {header.line}) are not hands. {HEAD_THEM}")
