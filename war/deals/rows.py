"""A file's lines as rows of cells, whatever parts them."""

import csv
import re
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from war.deals import words
from war.deals.grammar import ERROR_VALUE, NUMBER_PAIR, RANK_OR_SUIT, Card, Cell, is_cards, tokens
from war.deals.text import WRAP, gathered
from war.game.errors import InputError, quoted

FILLERS = ("NA", "NaN")  # At the foot of a short column, from R and pandas.

# A # starts no comment if it heads an index column, or is a spreadsheet's error, or is in 'Player #1'.
_HASH = rf'(?!{ERROR_VALUE})#(?!#{{0,9}}"?[,;|\t])'
_COMMENT = rf'((?:^\s*"?{_HASH}| {_HASH}(?!\d| *\|)|^(?=[-=_*|:+ ]{{3,}}$|"?sep=)).*|$)'
_LIST_MARK = r"\s*(?:[-*•]|([0-9]{1,3})[.)])\s+(?=\S)"
_HEADING = rf"(?i)(?<!\S)(?!vs?\b)(?:{words.SEAT}(?!\S)|\S+)"


class Row(NamedTuple):
    """A line's filled cells. It is `apart` below a gap, and has a `label` if it starts a named hand."""

    cells: list[Cell]
    apart: bool = False
    label: Cell | None = None

    def __repr__(self) -> str:
        return f"{self.name}: " * bool(self.label) + " ".join(self.texts)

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
        return Row(cells, self.apart, replace(self.cells[0], text=label)) if label else self

    def labelled(self) -> "Row":
        return self.named(*words.split_label(self.texts[0]))


def read_rows(text: str, players: int) -> tuple[list[Row], list[Cell]]:
    """Every line that holds something, less its bullet or its number in a list; and the comments."""
    if (pairs := re.findall(NUMBER_PAIR, text))[players:] or not all(map(is_cards, pairs)):
        raise InputError(f"{quoted(pairs[0])} (in this file) {RANK_OR_SUIT}")
    lines, comments, count = [], [], 0
    for number, line in enumerate(text.split("\n"), 1):
        line, comment = re.split(_COMMENT, line, maxsplit=1)[:2]
        comments += [Cell(comment.strip(' #"'), line=number)] if re.search(r"\w", comment) else []
        if (mark := re.match(_LIST_MARK, line)) and int(mark[1] or 1) in (1, count + 1):
            line, count = line[mark.end() :], int(mark[1] or 0)
        lines.append(line)
    lines = gathered("\n".join(lines)).split("\n")
    delimiter = max("\t;|,", key=lambda sign: sum(sign in re.sub('"[^"]*"', "", line) for line in lines))
    rows: list[Row] = []
    number, apart = 1, False
    for line, below in pairwise([*lines, ""]):
        texts = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        if parted := bool(texts[1:]):  # Where commas do not part the cells, Excel writes ten as 10,0.
            texts = [re.sub("^([0-9]+),0+$", r"\1", text) for text in texts]
        if line and not any(texts[1:]) and (spread := _spread(texts[0] if parted else line, below))[1:]:
            texts, parted = spread, False
        place = f"line {number}" + ", column {}" * parted + ", card {}" * (len(texts) > 1 and not parted)
        cells = [Cell(" ".join(t.split()), place.format(n), number, n) for n, t in enumerate(texts, 1) if t]
        cells = [cell for cell in cells if cell.cards]
        rows += [Row(cells, apart)] if cells else []
        number, apart = number + 1 + line.count(WRAP), bool(rows) and not cells
    return rows, comments


def _spread(line: str, below: str) -> list[str]:
    """The cells of a line that only spaces part: single cards, or the headings of the line `below`."""
    text, under = (" ".join(each.replace('"', "").split()) for each in (line, below))
    heads, fields = [head[0] for head in re.finditer(_HEADING, text)], tokens(under)
    # pandas and R put nothing above the index, and end each heading where its column ends.
    aligned = line.startswith("  ") and len(line) == len(below)
    heads = wide if len(wide := re.split(" {2,}", line.strip())) == len(fields) - 1 > 1 else heads
    corner = heads.pop(0) if heads[1:] and words.heading_kind(heads[0]) == "index" else ""
    first = fields[0] if len(fields) == len(heads) + 1 else ""
    indexed = first == "0" or (first == "1" and text.istitle()) or (first.isdigit() and aligned)
    if indexed and (words.are_names(heads) or words.counts_up(heads)) and not words.names_the_pack(text):
        return [corner, *heads]
    if 1 < len(heads) <= len(fields) and (words.are_seats(heads) or all(map(words.heading_kind, heads))):
        return [corner] * bool(corner) + heads
    text = text.strip("[]").replace("'", "") if line.startswith(("[[", " [")) else text  # A row of an array.
    cards = Cell(" ".join(word for word in text.split() if word not in FILLERS)).cards
    single = not any(card.fault or card.run or card.is_count for card in cards)
    return tokens(text) if single and " ".join(tokens(text)) == text else []


def columns_of(rows: list[Row]) -> dict[int, list[Cell]]:
    columns: dict[int, list[Cell]] = {}
    for cell in sorted((cell for row in rows for cell in row.cells), key=lambda cell: cell.column):
        columns.setdefault(cell.column, []).append(cell)
    return columns


def single(rows: list[Row]) -> bool:
    """Whether most cells hold one card, and the rest only a slip such as QQ."""
    held = [cell.cards for row in rows for cell in row.cells]
    several = [cards for cards in held if cards[1:]]
    return 2 * len(several) < len(held) and all(any(c.run or c.fault for c in cards) for cards in several)
