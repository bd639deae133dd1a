"""A saved file as rows of cells, whatever its encoding, line ends and delimiter."""

import codecs
import csv
import re
from typing import NamedTuple

from war.deals.spelling import Card, has_tokens, scan
from war.game.cards import MAX_CARDS
from war.game.errors import InputError

# Room for a full deal with its index, names, titles and notes.
MAX_WORDS = 20 * MAX_CARDS

_NOT_TEXT = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a workbook or document, such as Excel's or Word's",
    (b"%PDF",): "a PDF",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"): "a picture",
    (b"{\\rtf",): "rich text",
}
# UTF-32 comes first, because its little-endian mark starts with UTF-16's.
_MARKS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
}
# A # starts no comment if it heads an index column, or is Excel's #N/A or #REF! in place of a card.
_COMMENT = r'#(?!#*"?[,;|\t]|N/A|NV\b|[A-Z/0]{3,12}[!?])'
_SAVE_AS = "Save the deal as CSV or plain text, or type the cards in."


class Cell(NamedTuple):
    text: str
    line: int
    column: int
    place: str

    def cards(self) -> list[Card]:
        try:
            return scan(self.text, self.place, numbered=" " in self.text, line=self.line)
        except InputError as error:
            if "is not a card" not in str(error) or not re.search(r"[^\W\d_]{3}", self.text):
                raise
            raise InputError(f"{error} Put a colon after each name, and # before a note.") from None


class Row(NamedTuple):
    """A line's filled cells. It is `apart` below a gap, and has a `label` if it starts a named hand."""

    line: int
    cells: list[Cell]
    apart: bool
    label: Cell | None = None

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells]

    def cards(self) -> list[Card]:
        return [card for cell in self.cells for card in cell.cards()]


class Found(NamedTuple):
    """A hand that was found in a file, and the label that it has there."""

    cards: list[Card]
    label: Cell | None = None


def decode(data: bytes) -> str:
    """The text in a file, as Excel, Notepad or any other editor saved it."""
    for starts, kind in _NOT_TEXT.items():
        if data.startswith(starts):
            raise InputError(f"This file is {kind}, not plain text. {_SAVE_AS}")
    # Bytes that make no sense become U+FFFD, which is refused wherever a card should be.
    text = data.decode(_encoding(data), errors="replace").rstrip("\x00\x1a")
    if re.search(r"[\x00-\x08\x0e-\x1f]", text):
        raise InputError(f"This file is not plain text. {_SAVE_AS}")
    return text


def _encoding(data: bytes) -> str:
    for marks, encoding in _MARKS.items():
        if data.startswith(marks):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte beside every digit, Latin letter and line end.
    if 8 * data.rstrip(b"\x00").count(0) > len(data):
        return "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "utf-8" if data.startswith(codecs.BOM_UTF8) else _code_page(data)
    return "utf-8"


def _code_page(data: bytes) -> str:
    """Western accents stand among plain letters, but Russian letters keep to themselves."""
    mixed = re.search(rb"[A-Za-z][\xc0-\xff]|[\xc0-\xff][A-Za-z]", data)
    return "cp1251" if not mixed and len({byte for byte in data if byte >= 0xC0}) > 1 else "cp1252"


def read_rows(lines: list[str]) -> list[Row]:
    """Every line that holds something, less comments, rules and list marks."""
    lines = [_uncommented(line) for line in lines]
    stated = re.fullmatch(r'"?sep=([,;|\t])"?[,;\s]*', lines[0], re.IGNORECASE) if lines else None
    if stated:
        lines[0] = ""
    check_words("\n".join(lines))
    unquoted = [re.sub('"[^"]*"', "", line) for line in lines]
    delimiter = stated[1] if stated else max("\t;|,", key=lambda sign: sum(sign in line for line in unquoted))
    rows: list[Row] = []
    for number, line in enumerate(_unlisted(lines), 1):
        if line and (cells := _cells(line, number, delimiter)):
            rows.append(Row(number, cells, apart=bool(rows) and rows[-1].line < number - 1))
    return rows


def check_words(text: str) -> None:
    if len(re.findall(r"[^\s,;|-]+", text)) > MAX_WORDS:
        raise InputError(f"This file holds too much for a deal. The most is {MAX_CARDS} cards.")


def row_of(texts: list[str], line: int) -> list[Cell]:
    """The filled cells among a line's texts."""
    return [
        Cell(text, line, column, f"line {line}, column {column}" if len(texts) > 1 else f"line {line}")
        for column, text in enumerate(texts, 1)
        if text and has_tokens(text)
    ]


def _uncommented(line: str) -> str:
    if re.fullmatch(r"[-=_*|:+ ]{3,}", line) or re.match(rf'\s*"?{_COMMENT}', line):
        return ""
    return re.split(rf" {_COMMENT}(?!\d| *\|)", line, maxsplit=1)[0]  # 'Player #1' has no comment.


def _unlisted(lines: list[str]) -> list[str]:
    """Lines without their bullets, R's '[1]', or their numbers ('1.' or '1)') while those count up."""
    bare, count = [], 0
    for line in lines:
        mark = re.match(r"\s*(?:[-*•]|\[1\](?!.*\[)|([0-9]{1,3})[.)])\s+(?=\S)", line)
        if mark and (not mark[1] or int(mark[1]) in (1, count + 1)):
            line, count = line[mark.end() :], int(mark[1] or 0)
        bare.append(line)
    return bare


def _cells(line: str, number: int, delimiter: str) -> list[Cell]:
    texts = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    texts = [" ".join(text.split()) for text in texts]
    if delimiter != "," and len(texts) > 1:
        # Where commas do not part the cells, Excel writes ten as 10,0.
        texts = [re.sub(r"^([0-9]+),(0+)$", r"\1.\2", text) for text in texts]
    return row_of(texts, number)
