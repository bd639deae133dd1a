"""The ways in which a file may lay out its hands. Each gives a row for each hand, or one for a whole pack.

A layout gives nothing if the file is not of its kind, and raises InputError if the file nearly fits it.
"""

import re
from collections.abc import Callable
from itertools import pairwise

from war.deals import counts, words
from war.deals.grammar import is_cards
from war.deals.rows import Row, columns_of, single
from war.deals.sheet import Sheet
from war.game.cards import SEATS
from war.game.errors import InputError

LABEL_THEM = "Put 'A:', 'B:' and so on before the hands, or head their columns 'A', 'B' and so on."
_GROUPING = list(map(re.compile, (",", ";", "/", "&| and ", r"[|\])}]")))

Layout = Callable[[Sheet], list[Row]]


def labels(sheet: Sheet) -> list[Row]:
    r"""Each hand runs from its label to the next. Under a heading such as 'Player', a name may come again.

    >>> labels(Sheet.of("A: A K\nB: 2\nJ")), labels(Sheet.of("Player,Card\nMum,A\nTom,2\nMum,K"))
    ([A: A K, B: 2 J], [Mum: A K, Tom: 2])
    """
    if stray := [row for row in sheet.rows[: None if sheet.by_owner else 1] if not row.label]:
        raise InputError(f"Nothing says whose cards are on line {stray[0].cells[0].line}. {LABEL_THEM}")
    hands: dict[object, Row] = {}
    for run in _runs(sheet.rows, [at for at, row in enumerate(sheet.rows) if row.label]):
        owner = run.name.casefold() if sheet.by_owner else run.label
        hands.setdefault(owner, run._replace(cells=[])).cells.extend(run.cells)
    return list(hands.values())


def named_rows(sheet: Sheet) -> list[Row]:
    r"""Rows that each start with a different name, in a cell of its own or before the first card.

    >>> named_rows(Sheet.of("Mum A K 10\nAunt Jo 2 J 7"))
    [Mum: A K 10, Aunt Jo: 2 J 7]
    """
    first, initials = sheet.rows[0].cards[0], sorted(str(row).split()[0].upper() for row in sheet.rows)
    if (initials == ["A", "B"] and "card" in first.place) or str(sheet.rows[0]) == "B":  # Or German cards.
        raise InputError(f"{first} could be a name or a card. {LABEL_THEM}")
    rows = [row.named(*words.split_name(row.texts[0])) for row in sheet.rows]
    if words.counts_up(sorted(text for row in rows for text in row.texts[:1])):  # 'Child 1' holds no card.
        rows = [row.named(row.texts[0]) for row in sheet.rows]
    names = [row.name for row in rows if row.cells or len(rows) == sheet.players]
    alike = len({row.name == whole.texts[0] for row, whole in zip(rows, sheet.rows, strict=True)}) == 1
    return rows if alike and len(set(names)) == len(rows) > 1 and words.are_names(names) else []


def headings(sheet: Sheet) -> list[Row]:
    r"""Runs of cards, each below a name or its seat's letter. The first name was taken for a title.

    >>> headings(Sheet.of("Mum\nA\nK\nTom\n2\nJ")), headings(Sheet.of("A\nA\nK\nB\n2\nJ"))
    ([Mum: A K, Tom: 2 J], [A: A K, B: 2 J])
    """
    texts = [str(row).lower() for row in sheet.rows]
    starts = [at for at, text in enumerate(texts) if text in list(SEATS[1:]) or not at]
    if texts[0] == "a" and words.are_seats([texts[at] for at in starts]):
        return _runs(sheet.rows, starts, headed=True)
    if sheet.rows[0].label or not sheet.titles or sheet.titles[-1].cells[1:]:
        return []
    rows = [sheet.titles[-1].labelled(), *sheet.rows]
    alone = {at: str(row) for at, row in enumerate(rows) if at and (row.label or not row.cells[1:])}
    names = [at for at, text in alone.items() if rows[at].label or words.is_prose(text)]
    # A stray word among the cards is no heading, unless an even split, a gap or a count sets it off.
    if len({end - start for start, end in pairwise([0, *names, len(rows)])}) > 1:
        names = [at for at in names if rows[at].label or rows[at].apart or "card" in rows[at].texts[0]]
    return _runs(rows, [0, *names], headed=True) if names else []


def counted(sheet: Sheet) -> list[Row]:
    r"""Each hand below its count, or all the counts on the first line. `counts` takes them off the hands.

    >>> counted(Sheet.of("2\nAD\nKC\n1\n2S")), counted(Sheet.of("3 1\nA K 7\n2"))
    ([2 AD KC, 1 2S], [A K 7, 2])
    """
    first, *rest = rows = sheet.rows
    if [card.number for card in first.cards] == [len(row.cards) for row in rest] and first.cards[1:]:
        return rest if any(len(row.cards) != len(rest) for row in rest) else []
    starts, wanted = [], 0
    for at, row in enumerate(rows):
        if not wanted:
            starts.append(at)
        wanted = wanted - len(row.cards) if wanted else row.cards[0].number
    hands = _runs(rows, starts)
    cards = [hand.cards for hand in hands]
    if not counts.counted(cards) or any(rows[at].cards[1:] for at in starts) or sum(map(len, cards)) < 3:
        return []
    gap = any(hand.apart for hand in hands[1:])  # With a gap above it, a number is surely a count.
    fits = len(hands) in (1, sheet.players) or counts.stand_out(cards)
    return [hand._replace(cells=hand.cells[gap:]) for hand in hands] if fits else []


def rows(sheet: Sheet) -> list[Row]:
    r"""A line for each hand, or a paragraph of long lines.

    >>> rows(Sheet.of("A K 10\n2 J 7"))
    [A K 10, 2 J 7]
    """
    starts = [at for at, row in enumerate(sheet.rows) if row.apart or not at]
    paragraphs = starts[1:] and all(len(sheet.rows[at].cards) > len(SEATS) for at in starts)
    return _runs(sheet.rows, starts) if paragraphs else sheet.rows if sheet.rows[1:] else []


def one_pack(sheet: Sheet) -> list[Row]:
    r"""One line, or one card a line.

    >>> one_pack(Sheet.of("A 2 K J")), one_pack(Sheet.of("A\n2\nK\nJ"))
    ([A 2 K J], [A 2 K J])
    """
    (pack,), rows, line = _runs(sheet.rows, [0]), sheet.rows, sheet.rows[0].cells[0].line
    if len(rows) == 1:
        text = re.sub(r"\([0-9]{1,3}\)", "", ",".join(pack.texts))
        groups = [len(pack.cells), *(sum(map(is_cards, sign.split(text))) for sign in _GROUPING)]
        steps = {b.column - a.column for a, b in pairwise(pack.cells)}
        if len(steps) > 1 or any(1 < n < sum(not card.is_count for card in pack.cards) for n in groups):
            raise InputError(f"Line {line} could be one pack or several hands. Give each its own line.")
    elif len(columns_of(rows)) > 1 or not single(rows):
        return []
    elif 0 < len(gaps := [row.cells[0].line for row in rows[1:] if row.apart]) < len(rows) - 1:
        raise InputError(f"The gap above line {gaps[0]} may start a new hand. Remove it, or head each hand.")
    elif rows[3:] and pack.cards[0].number and counts.stand_out([pack.cards], but=1):
        raise InputError(f"{pack.cards[0]} looks like a count, but the cards do not match it. {LABEL_THEM}")
    return [pack]


def columns(sheet: Sheet) -> list[Row]:
    r"""A column for each hand, perhaps under a name. It may stop early, but a hole may be a missing card.

    >>> columns(Sheet.of("Mum,Tom\nA,2\nK,J")), columns(Sheet.of("A,2\nK,J\n10,"))
    ([Mum: A K, Tom: 2 J], [A K 10, 2 J])
    """
    held, names, first = columns_of(sheet.rows), sheet.names, sheet.rows[0].cells[0]
    # Lines with only spaces between their cards are hands, unless they are too many or make a square.
    short = len(sheet.rows) <= sheet.players and len(sheet.rows[-1].cells) < len(held) and first.column == 1
    table = sheet.rows[1:] and len(held) > 1 and single(sheet.rows) and not (short and "card" in first.place)
    if not (names or table):
        return []
    if names and (spare := held.keys() - names.keys()):
        raise InputError(f"Nothing says whose cards are in column {min(spare)}. {LABEL_THEM}")
    for above, row in pairwise(sheet.rows if names or len(held) == sheet.players else []):
        if holes := {cell.column for cell in row.cells} - {cell.column for cell in above.cells}:
            raise InputError(f"Line {above.cells[0].line}, column {min(holes)} is empty. Fill or close it.")
    if not names and held[first.column][2:] and words.counts_up(Row(held[first.column]).texts):
        raise InputError(f"{first.cards[0]} and those below it may just number the lines. {LABEL_THEM}")
    shown = names if names and len(held) < sheet.players else held
    return [Row(held.get(n, []), label=names.get(n)) for n in shown]


SHAPES: dict[Layout, str] = {rows: "a row each", one_pack: "one pack", columns: "a column each"}


def possible(sheet: Sheet) -> list[Layout]:
    """Labels, or names above the columns, rule out the bare shapes."""
    if any(row.label for row in sheet.rows):
        return [headings, labels]
    return [named_rows, columns] if sheet.names else [named_rows, headings, counted, *SHAPES]


def _runs(rows: list[Row], starts: list[int], *, headed: bool = False) -> list[Row]:
    """The rows from each start to the next, as one. If they are `headed`, the first is their label."""
    runs = []
    for start, end in pairwise([*starts, len(rows)]):
        first = rows[start].named(rows[start].texts[0]) if headed and not rows[start].label else rows[start]
        cells = [cell for row in (first, *rows[start + 1 : end]) for cell in row.cells]
        runs.append(first._replace(cells=cells))
    return runs
