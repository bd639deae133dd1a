"""Find the lengths in a class's sheet, which has a row for each game and names beside the times.

Tabs, semicolons or a CSV's commas part the cells. Without them, each number in a row is a cell. Row numbers
and dates are no lengths. Of several columns of numbers the headings must single one out, or the reader asks.
"""

import csv
import re
from itertools import zip_longest
from typing import NamedTuple

from war.game.errors import InputError

_UNIT = r"(?:m|mins?|minut\w+|s|secs?|seconds?|h|hrs?|hours?|turns?|rounds?|tricks?)\b\.?"
_FIGURE = re.compile(rf"(?<![^\s,:(\"])[-~.]?\d(?:\w|[-.,:/](?=\d))*(?: ?{_UNIT})?", re.IGNORECASE)
_DATE = re.compile(r"\d{1,4}(?:[-/]\d|\.\d\d?\.\d)")
_NO_GAME = re.compile(r"\W{0,3}(?:total|sum|average|mean|median|class|year|grade)\b", re.IGNORECASE)
_HEADINGS = {"minutes": r"\bmin|time|length|duration|long", "turns": r"turn|round|trick"}


class Column(NamedTuple):
    heading: str
    cells: list[str]
    passed_over: int  # Rows below the first game that hold none, such as an absent pupil's or the average.


def column_of_lengths(text: str, unit: str) -> Column | None:
    """None if the text is no sheet. If it has both minutes and turns, the column in `unit` is taken.

    >>> column_of_lengths("No.,Name,Minutes\\n1,Anna,12\\n2,Ben,\\n3,Cleo,31", "minutes")
    Column(heading='Minutes', cells=['12', '31'], passed_over=1)
    """
    lines = [line for line in text.lstrip("\ufeff").splitlines() if line.strip(' \t\xa0,;"')]
    if len(lines) == 1:  # As in "Anna 12, Ben 31".
        lines = re.split(r"[,;] ?(?=[^\W\d])", lines[0])
    rows, has_cells = _rows(lines)
    games = [n for n, row in enumerate(rows) if any(map(_FIGURE.match, row)) and not _NO_GAME.match(lines[n])]
    named = sum(bool(re.search(r"[^\W\d]", _FIGURE.sub("", lines[n]))) for n in games)
    if len(lines) < 2 or not games or (named <= len(games) / 2 and not (has_cells and games[0])):
        return None
    headings = (rows if has_cells else [[line] * 9 for line in lines])[games[0] - 1] if games[0] else []
    columns = zip_longest(headings, zip_longest(*(rows[n] for n in games), fillvalue=""), fillvalue="")
    found = [(heading, cells) for heading, cells in columns if _may_be_lengths(cells)]
    for pattern in ("|".join(_HEADINGS.values()), _HEADINGS[unit], r"\bmin"):
        found = [column for column in found if re.search(pattern, column[0], re.IGNORECASE)] or found
    if len(found) > 1:
        raise InputError("Which column holds the lengths? Paste it alone, or head just that one Minutes.")
    if not found:
        return None
    cells = [cell for cell in found[0][1] if re.search(r"\d", cell)]
    heading = "" if _NO_GAME.match(found[0][0]) else re.sub(r"\d", "", found[0][0])
    return Column(heading, cells, len(rows) - games[0] - len(cells))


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


def _may_be_lengths(cells: tuple[str, ...] | str) -> bool:
    numbers = [cell for cell in cells if _FIGURE.match(cell) and not _DATE.match(cell)]
    counts_rows = len(cells) > 1 and list(cells) == [str(n) for n in range(1, len(cells) + 1)]
    return len(numbers) > len([*filter(None, cells)]) / 2 and not counts_rows
