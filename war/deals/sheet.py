"""A file's rows as titles, a header and a body, with nothing but cards left in the body's cells."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from war.deals import words
from war.deals.grammar import Cell, is_cards
from war.deals.rows import FILLERS, Row, columns_of, read_rows, single
from war.game.cards import ACE
from war.game.errors import InputError, quoted

_NUMBERED = "seed|game|players|version|total|turns|wars|age|year|(?:.{0,40}[ _])?(?:count|size|length)"
_FACT = f"(?i)(?:{_NUMBERED})[:= ]+[0-9]+|winner: *[a-f0-6]"  # A line whose number or letter is no card.


class Sheet(NamedTuple):
    """The `rows` from the first card to the last, with their labels, and any players' `names` above them."""

    titles: list[Row]
    names: dict[int, Cell]  # By column.
    rows: list[Row]
    players: int
    cells: list[Cell]  # All that the file holds, used or not.
    by_owner: bool  # The labels come from a column such as 'Player', so one may come again.

    @staticmethod
    def of(text: str, players: int = 2) -> "Sheet":
        rows, comments = read_rows(text, players)
        cells = [cell for row in rows for cell in row.cells] + comments
        rows = [row for row in rows if not re.fullmatch(_FACT, str(row))]
        start = next((at for at in range(len(rows)) if not _is_title(rows, at)), len(rows))
        notes = len(list(takewhile(_is_note, reversed(rows[start + 1 :]))))
        titles, body = rows[:start], [row.labelled() for row in rows[start : len(rows) - notes]]
        if len(named := [row for row in body if row.label]) == 1 and words.names_the_pack(named[0].name):
            body = [row._replace(label=None) for row in body if row.cells]
        header = next((row.cells for row in reversed(titles) if row.cells[-1].column > 1), [])
        names, body, by_owner = _by_heading(header, body, players)
        return Sheet(titles, _if_players(names, body), body, players, cells, by_owner)


def _is_title(rows: list[Row], at: int) -> bool:
    """Whether a row above the cards is a header, the size of the pack, a remark or a name on its own."""
    row, named, above, below = rows[at], rows[at].labelled(), rows[at - 1].texts if at else [], rows[at + 1 :]
    if {"owner", "cards"} <= set(map(words.heading_kind, above)):
        return False
    if (row.cells[-1].column > 1 or words.counts_up(row.texts)) and _is_header(row, below):
        headed = above[1:] and not row.apart and (words.are_seats(above) or "".join(above).isalpha())
        return not (headed and all(map(is_cards, row.texts)))  # Below a header, A,B is an ace and a Bube.
    if re.fullmatch("[0-9]{2,3}", str(row)) and int(str(row)) > 15:
        return int(str(row)) == sum(not card.fault for other in below for card in other.labelled().cards)
    return _is_remark(row) or (not named.cells and words.seat_number(named.name) is None)


def _is_note(row: Row) -> bool:
    """One word straight below the cards is more likely a misspelt card, and a label starts a hand."""
    text = " ".join(row.labelled().texts)
    return len(row.cells) == 1 and (row.apart or " " in text) and _is_remark(row) and words.is_prose(text)


def _is_remark(row: Row) -> bool:
    """Whether a row is ordinary words, with no cell of cards and no seat's label."""
    named = row.labelled()
    seat = words.seat_number(named.name) is not None
    return not seat and not any(map(is_cards, named.texts)) and words.is_prose(str(row))


def _is_header(row: Row, below: list[Row]) -> bool:
    """Whether a row's cells head columns: as names, as words such as 'Card', or as numbers."""
    names = [text.removesuffix(":") for text in row.texts if not words.heading_kind(text)]
    if not "".join(row.texts).isdigit():
        named = not names or words.counts_up(names) or words.are_names(names) or words.are_seats(names[1:])
        return named or all(text.endswith(":") for text in row.texts[-2:])
    if not words.counts_up(names) or len(below) < 2:
        return False
    indexed = row.cells[0].column > below[0].cells[0].column or words.are_names([r.texts[0] for r in below])
    # Above playing cards, pandas' 0 and 1 have no place. They do in a pack that is numbered from 0.
    values = sorted(card.value or 0 for other in below for card in other.cards if card.rank != "joker")
    playing = all(2 <= value <= ACE for value in values) and not words.counts_up([*names, *map(str, values)])
    return indexed or (names[0] == "0" and playing)


def _if_players(names: dict[int, Cell], body: list[Row]) -> dict[int, Cell]:
    """The names over a table's columns, or none if they are only numbers or a title with commas."""
    texts, held = [name.text for name in names.values()], columns_of(body)
    alike = all(("column" in names[n].place) == ("column" in held[n][0].place) for n in held if n in names)
    lone = len(held) == 1 and "".join(texts).isalpha() and not any(map(words.names_the_pack, texts))
    table = (alike or lone) and held.keys() <= names.keys() and (single(body) or not body[1:])
    return names if words.are_seats(texts) or (table and texts[1:] and not words.counts_up(texts)) else {}


def _by_heading(heads: list[Cell], body: list[Row], players: int) -> tuple[dict[int, Cell], list[Row], bool]:
    """Owners become labels, values and counts join their cards, and indexes and remarks are left out."""
    texts = {n: [cell.text for cell in cells] for n, cells in columns_of(body).items()}
    # R leaves out the index's heading, so that the others stand a column too far left.
    short = words.are_seats(Row(heads).texts) and [*(cell.column for cell in heads), len(texts)] == [*texts]
    shift = short and words.counts_up(texts[1])
    header = {cell.column + shift: replace(cell, text=cell.text.removesuffix(":")) for cell in heads}
    kinds = {n: _kind(n, texts, header, players) for n in {*texts, *header}}
    if not any(kinds[n] in ("cards", "named") for n in texts):  # As under 'Value,Suit' or 'Player,Number'.
        kinds |= dict.fromkeys([n for n in texts if kinds[n] in ("value", "index")][-1:], "cards")
    by_owner = "owner" in kinds.values() and not any(kinds[n] == "named" for n in texts)
    names = {n: cell for n, cell in header.items() if kinds[n] == "named"}
    kinds |= {n: "cards" for n in kinds if kinds[n] == "named" or (kinds[n] == "owner" and not by_owner)}
    rows, last = [], dict[tuple[str, int], int]()
    for row in body:
        cells = defaultdict[str, list[Cell]](list)
        for cell in row.cells:
            cells["remarks" if header and cell.text in FILLERS else kinds[cell.column]].append(cell)
        for at, (card, value) in enumerate(zip(cells["cards"], cells["value"], strict=False)):
            cells["cards"][at] = replace(card, text=f"{card.text}({value.text})")
        held = [replace(cell, text=f"{cell.text} cards") for cell in cells["tally"]] + cells["cards"]
        rows.append(row := row._replace(cells=held, label=next(iter(cells["owner"]), row.label)))
        for cell in (cell for cell in cells["index"] if cell.column in header):
            number, before = cell.cards[0].value or 0, last.get((row.name, cell.column), 0)
            if number < before or (number > before + 1 and not by_owner):
                raise InputError(f"{quoted(cell.text)} ({cell.place}) is out of order. Sort the rows.")
            last[row.name, cell.column] = number
    return names, [row for row in rows if row.cells or row.label], by_owner


def _kind(column: int, texts: dict[int, list[str]], header: dict[int, Cell], players: int) -> str:
    """What a column holds: as `heading_kind` says, or "named" for the cards of a player with that name."""
    cells, heading = texts.get(column, []), header[column].text if column in header else ""
    kind = words.heading_kind(heading) or ("named" if heading else "cards")
    spare = column == min(texts, default=0) and len(texts) > players and words.seat_number(heading) is None
    unheaded = header and texts.keys() - header.keys() == {column}
    if heading.lower() == "name" and all(map(is_cards, cells)) and None in map(words.seat_number, cells):
        return "cards"
    if not header:  # With a line for each player, the first cards may count up by chance.
        spare = spare and len(cells) > 2 and (len(cells) != players or len(texts) == players + 1)
    nameless = unheaded or (heading and kind == "cards")
    in_order = words.counts_up(cells) and kind != "owner" and (spare or nameless)
    return "index" if in_order or (unheaded and spare and "".join(cells).isdigit()) else kind
