"""A file's rows as titles, a header and a body, with nothing but cards left in the body's cells."""

from collections import defaultdict
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from war.deals import counts, words
from war.deals.grammar import Cell, is_cards
from war.deals.rows import Row, columns_of
from war.game.cards import ACE
from war.game.errors import InputError, quoted

_FILLERS = ("NA", "NaN")  # At the foot of a short column, from R and pandas.


class Sheet(NamedTuple):
    """The `rows` from the first card to the last, with their labels, and the `header` cells by column."""

    titles: list[Row]
    header: dict[int, Cell]
    rows: list[Row]
    players: int
    by_owner: bool = False  # The labels come from a column such as 'Player', so one may come again.

    @property
    def seated(self) -> bool:
        return _has_seats([cell.text for cell in self.header.values()])


def as_sheet(rows: list[Row], players: int) -> Sheet:
    rows = [row for row in rows if not words.states_a_fact(" ".join(row.texts))]
    start = next((at for at in range(len(rows)) if not _is_title(rows, at)), len(rows))
    notes = len(list(takewhile(_is_note, reversed(rows[start + 1 :]))))
    titles, body = rows[:start], [row.labelled() for row in rows[start : len(rows) - notes]]
    if len(named := [row for row in body if row.label]) == 1 and words.names_the_pack(named[0].name):
        body = [row._replace(label=None) for row in body]
    wide = [row for row in titles if row.cells[-1].column > 1]
    header = ([row for row in wide if _has_seats(row.texts)] or wide)[-1].cells if wide else []
    return _by_heading(Sheet(titles, {cell.column: cell for cell in header}, body, players))


def _has_seats(texts: list[str]) -> bool:
    return words.are_seats([text for text in texts if words.seat_number(text) is not None])


def _is_title(rows: list[Row], at: int) -> bool:
    """Whether a row above the cards is a header, the size of the pack, a remark or a name on its own."""
    row, named, above = rows[at], rows[at].labelled(), rows[at - 1].texts if at else []
    if (row.cells[-1].column > 1 or words.counts_up(row.texts)) and _is_header(row, rows[at + 1 :]):
        # Below a header, a row with a misspelt card is not another. Nor is A,B, an ace and a Bube.
        headed = above[1:] and not row.apart and (_has_seats(above) or "".join(above).isalpha())
        return not (headed and (any(map(words.is_slip, row.texts)) or all(map(is_cards, row.texts))))
    if len(row.cards) == 1 and row.texts[0].isdigit():
        pack = [[card for other in rows[at:] for card in other.labelled().cards if not card.fault]]
        return counts.counted(pack) and counts.stand_out(pack)
    return _is_remark(row) or (not named.cells and words.seat_number(named.name) is None)


def _is_note(row: Row) -> bool:
    """One word straight below the cards is more likely a misspelt card, and a label starts a hand."""
    texts = row.labelled().texts
    set_off = len(texts) == len(row.cells) == 1 and (row.apart or " " in texts[0])
    return set_off and _is_remark(row) and words.is_prose(texts[0])


def _is_remark(row: Row) -> bool:
    """Whether a row is ordinary words, with no cell of cards and no seat's label."""
    named = row.labelled()
    seat = words.seat_number(named.name) is not None
    return not seat and not any(map(is_cards, named.texts)) and words.is_prose(" ".join(row.texts))


def _is_header(row: Row, below: list[Row]) -> bool:
    """Whether a row's cells head columns: as names, as words such as 'Card', or as numbers."""
    names = [text.removesuffix(":") for text in row.texts if not words.heading_kind(text)]
    if not "".join(row.texts).isdigit():
        named = not names or words.counts_up(names) or words.are_names(names) or words.are_seats(names[1:])
        return named or all(text.endswith(":") for text in row.texts[-2:])
    if not words.counts_up(names) or len(below) < 2:
        return False
    if row.cells[0].column > below[0].cells[0].column or words.are_names([r.texts[0] for r in below]):
        return True
    # Above playing cards 0 and 1 have no place, but they do in a pack that is numbered from 0.
    values = sorted(card.value or 0 for other in below for card in other.cards if card.rank != "joker")
    numbered = words.counts_up([*names, *map(str, values)])
    return names[0] == "0" and not numbered and all(2 <= value <= ACE for value in values)


def _by_heading(sheet: Sheet) -> Sheet:
    """Owners become labels, values and counts join their cards, and indexes and remarks are left out."""
    texts = {n: [cell.text for cell in cells] for n, cells in columns_of(sheet.rows).items()}
    # R leaves out the index's heading, so that the others stand a column too far left.
    shift = sheet.seated and [*sheet.header, len(texts)] == list(texts) and words.counts_up(texts[1])
    header = {n + shift: replace(cell, text=cell.text.removesuffix(":")) for n, cell in sheet.header.items()}
    kinds = {n: _kind(n, texts, header, sheet.players) for n in {*texts, *header}}
    if not any(kinds[n] in ("cards", "named") for n in texts):  # As under 'Value,Suit' or 'Player,Number'.
        kinds |= dict.fromkeys([n for n in texts if kinds[n] in ("value", "index")][-1:], "cards")
    by_owner = "owner" in kinds.values() and not any(kinds[n] == "named" for n in texts)
    kinds |= {n: "cards" for n in kinds if kinds[n] == "named" or (kinds[n] == "owner" and not by_owner)}
    rows, last = [], dict[tuple[str, int], int]()
    for row in sheet.rows:
        cells = defaultdict[str, list[Cell]](list)
        for cell in row.cells:
            cells["remarks" if header and cell.text in _FILLERS else kinds[cell.column]].append(cell)
        for at, (card, value) in enumerate(zip(cells["cards"], cells["value"], strict=False)):
            cells["cards"][at] = replace(card, text=f"{card.text}({value.text})")
        held = [replace(cell, text=f"{cell.text} cards") for cell in cells["tally"]] + cells["cards"]
        rows.append(row := row._replace(cells=held, label=next(iter(cells["owner"]), row.label)))
        for cell in (cell for cell in cells["index"] if cell.column in header):
            number, before = cell.cards[0].value or 0, last.get((row.name, cell.column), 0)
            if number < before or (number > before + 1 and not by_owner):
                raise InputError(f"{quoted(cell.text)} ({cell.place}) is out of order. Sort the rows.")
            last[row.name, cell.column] = number
    header = {n: cell for n, cell in header.items() if kinds[n] == "cards"}
    return Sheet(sheet.titles, header, [r for r in rows if r.cells or r.label], sheet.players, by_owner)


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
