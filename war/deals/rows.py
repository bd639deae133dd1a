"""A file's lines as rows of cells, whatever parts them."""

import csv
import re
from dataclasses import replace
from itertools import dropwhile, takewhile
from typing import NamedTuple

from war.deals import words
from war.deals.grammar import Card, Cell, is_cards, tokens
from war.deals.text import WRAP, gathered

# A # starts no comment if it heads an index column, or is Excel's #N/A or #REF!, or is in 'Player #1'.
_HASH = r'#(?!#{0,9}"?[,;|\t]|N/A|NV\b|[A-Z/0]{3,12}[!?])'
_COMMENT = rf'((?:^\s*"?{_HASH}| {_HASH}(?!\d| *\|)|^(?=[-=_*|:+ ]{{3,}}$|"?sep=)).*|$)'
_LIST_MARK = r"\s*(?:[-*•]|\[1\](?!.*\[)|([0-9]{1,3})[.)])\s+(?=\S)"
_HEADING = rf"(?i)(?<!\S)(?!vs?\b)(?:{words.SEAT}(?!\S)|\S+)"


class Row(NamedTuple):
    """A line's filled cells. It is `apart` below a gap, and has a `label` if it starts a named hand."""

    line: int
    cells: list[Cell]
    apart: bool
    label: Cell | None = None

    @property
    def name(self) -> str:
        return self.label.text if self.label else ""

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells]

    @property
    def cards(self) -> list[Card]:
        return [card for cell in self.cells for card in cell.cards]

    def named(self, label: str, rest: str = "") -> "Row":
        """The row with its first cell parted into a label, if there is one, and the rest."""
        cells = [cell for cell in (replace(self.cells[0], text=rest), *self.cells[1:]) if cell.cards]
        return self._replace(label=replace(self.cells[0], text=label), cells=cells) if label else self

    def labelled(self) -> "Row":
        return self.named(*words.split_label(self.texts[0]))


def read_rows(lines: list[str], players: int) -> tuple[list[Row], list[Cell]]:
    """Every line that holds something, less its bullet or its number in a list; and the comments."""
    bare, comments, count = [], [], 0
    for number, line in enumerate(lines, 1):
        line, comment = re.split(_COMMENT, line, maxsplit=1)[:2]
        comments += [Cell(comment.strip(' #"'), line=number)] if re.search(r"\w", comment) else []
        if (mark := re.match(_LIST_MARK, line)) and int(mark[1] or 1) in (1, count + 1):
            line, count = line[mark.end() :], int(mark[1] or 0)
        bare.append(line)
    bare = gathered(bare).split("\n")
    delimiter = max("\t;|,", key=lambda sign: sum(sign in re.sub('"[^"]*"', "", line) for line in bare))
    rows: list[Row] = []
    number, apart = 1, False
    for line in bare:
        cells = _cells(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)), number)
        rows += [Row(number, cells, apart)] if cells else []
        number, apart = number + 1 + line.count(WRAP), bool(rows) and not cells
    rest = dropwhile(lambda row: "NaN" not in (text := row.texts[0]) and words.is_prose(text), rows[::-1])
    end = len(list(rest))  # Notes may stand below the cards.
    return _spread(rows[:end], players) + rows[end:] if end else rows, comments


def _cells(texts: list[str], line: int) -> list[Cell]:
    """Where commas do not part the cells, Excel writes ten as 10,0."""
    texts = [re.sub("^([0-9]+),0+$", r"\1", text) for text in texts] if texts[1:] else texts
    cells = (
        Cell(" ".join(text.split()), f"line {line}" + f", column {column}" * (len(texts) > 1), line, column)
        for column, text in enumerate(texts, 1)
        if text
    )
    return [cell for cell in cells if cell.cards]


def _spread(rows: list[Row], players: int) -> list[Row]:
    """Columns that only spaces part, as pandas and R print them, made into cells with their header."""
    width = len(tokens(rows[-1].texts[0]))
    table: list[Row] = []
    for row in takewhile(lambda row: len(row.cells) == 1 < width, reversed(rows)):
        text = row.texts[0].replace('"', "")
        heads = [head[0] for head in re.finditer(_HEADING, text)]
        if table and (words.are_seats(heads) or (words.counts_up(heads) and len(heads) == width - 1 > 1)):
            header = row._replace(cells=_cells([""] * (width - len(heads)) + heads, row.line))
            return [*rows[: -len(table) - 1], header, *table]
        if len(texts := tokens(text)) != width or not is_cards(text):
            break
        table.insert(0, row._replace(cells=_cells(texts, row.line)))
    # So few lines are a hand each, unless words above them might be a header.
    doubtful = len(rows) > len(table) == players == width
    return rows[: -len(table)] + table if len(table) > players or doubtful else rows


def columns_of(rows: list[Row]) -> dict[int, list[Cell]]:
    columns: dict[int, list[Cell]] = {}
    for cell in sorted((cell for row in rows for cell in row.cells), key=lambda cell: cell.column):
        columns.setdefault(cell.column, []).append(cell)
    return columns
