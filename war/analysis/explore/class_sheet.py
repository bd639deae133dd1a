"""Find the lengths in a class's sheet, which has a row for each game and names beside the times.

Tabs, semicolons or a CSV's commas part the cells. Without them, each number in a row is a cell. Row numbers
and dates are no lengths. Of several columns of numbers the headings must single one out, or the reader asks.
"""

import csv
import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from war.game.errors import InputError

MOST_COLUMNS = 100
"""Every row is padded to the widest, so one very wide row must not set the size of the table."""
_UNIT = r"(?:m|mins?|minut\w+|s|secs?|seconds?|h|hrs?|hours?|turns?|rounds?|tricks?)\b\.?"
_FIGURE = re.compile(rf"(?<![^\s,:(\"])[-~.]?\d(?:\w|[-.,:/](?=\d))*(?: ?{_UNIT})?", re.IGNORECASE)
_DATE = re.compile(r"\d{1,4}(?:[-/]\d|\.\d\d?\.\d)")
_NO_GAME = re.compile(r"\W{0,3}(?:total|sum|average|mean|median|class|year|grade)\b", re.IGNORECASE)
_TIME = re.compile(r"\bmin|time|length|duration|long", re.IGNORECASE)
_MINUTES = re.compile(r"\bmin", re.IGNORECASE)
_TURNS = re.compile(r"turn|round|trick", re.IGNORECASE)
_ANY_HEADING = re.compile(rf"{_TIME.pattern}|{_TURNS.pattern}|\bsec|hour", re.IGNORECASE)
_Headed = tuple[str, Sequence[str]]


class Column(NamedTuple):
    heading: str
    cells: list[str]
    passed_over: int  # Rows that hold no game, such as an absent pupil's or the average.


def column_of_lengths(text: str, unit: str) -> Column | None:
    """None if the text is no sheet. If it has both minutes and turns, the column in `unit` is taken.

    >>> column_of_lengths("No.,Name,Minutes\\n1,Anna,12\\n2,Ben,\\n3,Cleo,31", "minutes")
    Column(heading='Minutes', cells=['12', '31'], passed_over=1)
    """
    lines = [line for line in text.lstrip("\ufeff").splitlines() if line.strip(' \t\xa0,;"')]
    if len(lines) == 1:  # As in "Anna 12, Ben 31".
        lines = re.split(r"[,;] ?(?=[^\W\d])", lines[0])
    rows, has_cells = _rows(lines)
    played = [
        n for n, line in enumerate(lines) if any(map(_FIGURE.match, rows[n])) and not _NO_GAME.match(line)
    ]
    named = sum(bool(re.search(r"[^\W\d]", _FIGURE.sub("", lines[n]))) for n in played)
    if len(lines) < 2 or not played or (named <= len(played) / 2 and not (has_cells and played[0])):
        return None
    # The row above the first game may be an absent pupil's, and not the headings.
    start = max((n + 1 for n in range(played[0]) if _ANY_HEADING.search(lines[n])), default=played[0])
    games = [rows[n][:MOST_COLUMNS] for n in range(start, len(rows)) if not _NO_GAME.match(lines[n])]
    columns = list(zip_longest(*games, fillvalue=""))
    headings = [] if not start else rows[start - 1] if has_cells else [lines[start - 1]] * len(columns)
    if not (found := _chosen(list(zip_longest(headings, columns, fillvalue="")), unit)):
        return None
    cells = [cell for cell in found[1] if re.search(r"\d", cell)]
    heading = "" if _NO_GAME.match(found[0]) else re.sub(r"\d", "", found[0])
    return Column(heading, cells, len(rows) - start - len(cells))


def _chosen(columns: list[_Headed], unit: str) -> _Headed | None:
    columns = [column for column in columns if _ANY_HEADING.search(column[0])] or columns
    columns = [column for column in columns if _may_be_lengths(column[1])]
    for is_meant in (_TURNS.search if unit == "turns" else _TIME.search, _MINUTES.search):
        columns = [column for column in columns if is_meant(column[0])] or columns
    if len(columns) > 1:
        raise InputError("Which column holds the lengths? Paste it alone, or head just that one Minutes.")
    return columns[0] if columns else None


def _rows(lines: list[str]) -> tuple[list[list[str]], bool]:
    """Each line's cells, and whether a mark parts them. Commas do so only in step with a heading's."""
    for mark in "\t;,":
        rows = [[cell.strip() for cell in next(csv.reader([line], delimiter=mark))] for line in lines]
        wide = [row for row in rows if len(row) > 1]
        if len(wide) > len(rows) / 2 and (
            mark != "," or (len(set(map(len, wide))) == 1 and not any(map(_FIGURE.match, wide[0])))
        ):
            return rows, True
    return [_FIGURE.findall(line) for line in lines], False


def _may_be_lengths(cells: Sequence[str]) -> bool:
    numbers = [cell for cell in cells if _FIGURE.match(cell) and not _DATE.match(cell)]
    counts_rows = len(cells) > 1 and list(cells) == [str(n) for n in range(1, len(cells) + 1)]
    return len(numbers) > len([*filter(None, cells)]) / 2 and not counts_rows
