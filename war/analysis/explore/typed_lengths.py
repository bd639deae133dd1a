"""Read the lengths of real games, as typed or pasted from a spreadsheet.

    text    = [heading] length*      words before the first length, or rows above a column
    length  = (number | clock) [unit]
    number  = 12 | 12.5 | 12,5       in turns, 1,250 is one number
    clock   = 12:30 | 1:12:30        minutes and seconds, after any hours

Spaces, lines, semicolons and commas part the lengths. Where a comma could mean two things, the reader asks.
A text that is no such list may be a class's sheet, from which `class_sheet.py` takes the column of lengths.
"""

import re
from itertools import takewhile
from typing import NamedTuple

from war.analysis.explore.class_sheet import column_of_lengths
from war.game.describe import listed
from war.game.errors import InputError, quoted
from war.game.rules import MAX_TURNS

MOST_GAMES = 1_000
MOST_CHARACTERS = 50 * MOST_GAMES
MOST_QUOTED = 3

_UNITS = {
    "minutes": re.compile(r"(?<![^\W\d])(?:m|mins?|minutes?|minuten|minutos?)\b\.?"),
    "turns": re.compile(r"(?<![^\W\d])(?:turns?|rounds?|tricks?)\b"),
}
_OTHER_UNIT = re.compile(r"\b(?:s|secs?|seconds?|h|hrs?|hours?)\b")
_HOURS = re.compile(r"\bhh?:mm\b(?!:)")
_BLANK = ' \t\xa0\ufeff,;:"'
_FIRST_LENGTH = re.compile(r"(?<![^\s,;:\"])[^\w\s,;:\"]?\d")
_NUMBER = {
    "minutes": re.compile(r"\d{1,7}(?:\.\d+|,\d\d?)?|\.\d+"),
    "turns": re.compile(r"\d{1,7}(?:\.0+)?|\d\d?,\d{3}"),
}
_CLOCK = re.compile(r"(?:(\d):(?=[0-5]\d:)|00:)?(\d{1,3}):([0-5]\d)")
_MINUTES_THEN_MORE = re.compile(r"\b(\d{1,3}) ?(?:m|mins?|minutes?)\.? ?([0-5]?\d)\b(?![.,:]\d| ?m)")
_ROW_NUMBER = re.compile(r"(\d{1,4})[.):]?[\s,;]+\d")
_EXAMPLES = {"minutes": "12, 12.5 or 12:30", "turns": "245"}


class OwnGames(NamedTuple):
    lengths: tuple[float, ...]
    unit: str
    heading: str = ""
    written: str = ""  # The lengths alone, for a link.
    passed_over: int = 0  # Rows of a sheet.

    @property
    def mean(self) -> float:
        return sum(self.lengths) / len(self.lengths)


def stated_units(text: str) -> list[str]:
    """The units that a text names itself, by a word or by a time such as 12:30."""
    text = text[:MOST_CHARACTERS].lower()
    clock = re.search(r"\d:\d", text)
    return [unit for unit, word in _UNITS.items() if word.search(text) or (unit == "minutes" and clock)]


def read_lengths(text: str, unit: str) -> OwnGames:
    """The lengths are in `unit`, unless the text names its own.

    >>> read_lengths("Minutes\\n12:30\\n8,5\\n31", "turns")[:4]
    ((12.5, 8.5, 31.0), 'minutes', 'Minutes', '12:30 8.5 31')
    """
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"That is over {MOST_CHARACTERS:,} characters. The most is {MOST_GAMES:,} games.")
    try:
        return _read_list(text, unit)
    except InputError:
        if not (column := column_of_lengths(text, unit)):
            raise
    own = _read_list("\n".join([column.heading, *column.cells]), unit)
    return own._replace(passed_over=column.passed_over)


def _read_list(text: str, unit: str) -> OwnGames:
    unit, *others = stated_units(text) or [unit]
    if others:
        raise InputError("This names both minutes and turns. Give every game in one of them.")
    start = _start_of_lengths(text)
    heading, body = " ".join(text[:start].split()).strip(_BLANK), _UNITS[unit].sub(" ", text[start:].lower())
    if _HOURS.search(heading.lower()) or (_OTHER_UNIT.search(heading.lower()) and not stated_units(text)):
        raise InputError(f"The heading is {quoted(heading)}, but lengths must be in minutes or turns.")
    if both := _MINUTES_THEN_MORE.search(text[start:].lower()):
        one, two = f"{both[1]}:{int(both[2]):02}", f"{both[1]}, {both[2]}"
        raise InputError(f"Is {quoted(both[0])} one game or two? Write {one} or {two}.")
    _check_one_column(body)
    pieces = _pieces(body, unit)
    if len(pieces) > MOST_GAMES:
        raise InputError(f"That is {len(pieces):,} games. The most is {MOST_GAMES:,}.")
    lengths = [_length(piece, unit) for piece in pieces]
    unclear = [piece for piece, length in zip(pieces, lengths, strict=True) if not 0 < length <= MAX_TURNS]
    if unclear or not pieces:
        raise InputError(_not_lengths(list(dict.fromkeys(unclear)) or [text.strip()], unit))
    return OwnGames(tuple(lengths), unit, heading, " ".join(pieces))


def _start_of_lengths(text: str) -> int:
    """Rows above a column's heading are a title, whatever numbers they hold."""
    rows = [row for row in text.splitlines() if row.strip(_BLANK)]
    above = list(takewhile(lambda row: row.strip(_BLANK)[0].isalpha(), rows))
    skip = text.index(above[-1]) if above and not _FIRST_LENGTH.search(above[-1]) and above != rows else 0
    if len(rows) > 1 and above and _FIRST_LENGTH.search(above[-1]) and ": " not in above[0]:
        raise InputError(
            f"Is {quoted(above[-1].expandtabs(1))} a heading, or a game? Give the lengths alone."
        )
    return found.start() if (found := _FIRST_LENGTH.search(text, skip)) else len(text)


def _check_one_column(body: str) -> None:
    """A column of game numbers must not pass for lengths."""
    rows = [row.strip() for row in body.splitlines() if row.strip()]
    starts = [int(found[1]) if (found := _ROW_NUMBER.match(row)) else None for row in rows]
    if len(rows) > 1 and (starts == list(range(1, len(rows) + 1)) or any("\t" in row for row in rows)):
        raise InputError(f"Rows like {quoted(rows[0].expandtabs(1))} seem to be two columns. Give just one.")


def _pieces(body: str, unit: str) -> list[str]:
    """Commas between digits are all within numbers if they all can be, and otherwise all part them."""
    words = [word.strip(",") for word in re.split(r'[\s;"]+', body) if word.strip(",")]
    with_commas = [word for word in words if "," in word]
    numbers = [word for word in with_commas if _NUMBER[unit].fullmatch(word)]
    if numbers and (len(words) == 1 or numbers != with_commas):
        one, two = numbers[0].replace(",", "." * (unit == "minutes")), numbers[0].replace(",", ", ")
        raise InputError(f"Is {quoted(numbers[0])} one game or two? Write {one} or {two}.")
    if numbers:
        return [word.replace(",", "." * (unit == "minutes")) for word in words]
    return [piece for word in words for piece in word.split(",") if piece]


def _length(piece: str, unit: str) -> float:
    """Zero if the piece is no length."""
    if clock := _CLOCK.fullmatch(piece):
        hours, minutes, seconds = (int(part or 0) for part in clock.groups())
        # A spreadsheet turns 8:30 into 8:30:00, which is not meant as eight hours.
        return 0 if hours > 2 and not seconds else 60 * hours + minutes + seconds / 60
    return float(piece) if _NUMBER[unit].fullmatch(piece) else 0


def _not_lengths(pieces: list[str], unit: str) -> str:
    more = [f"{len(pieces) - MOST_QUOTED:,} more"] * (len(pieces) > MOST_QUOTED)
    named = listed([*map(quoted, pieces[:MOST_QUOTED]), *more])
    return f"Cannot read {named} as a game's length in {unit}. Write it like {_EXAMPLES[unit]}."
