"""The ways in which a file may lay out its hands. Each gives a row for a hand, or one for a whole pack.

A layout gives nothing if the file is not of its kind, and raises InputError if the file nearly fits it.
"""

import re
from collections.abc import Callable
from itertools import pairwise

from war.deals import counts, words
from war.deals.grammar import is_cards, refuse_faults
from war.deals.rows import Row, columns_of
from war.deals.sheet import Sheet
from war.game.cards import SEATS
from war.game.errors import InputError, quoted

LABEL_THEM = "Put 'A:', 'B:' and so on before the hands, or head their columns 'A', 'B' and so on."
_GROUPING = list(map(re.compile, (",", ";", "/", "&| and ", r"[|\])}]")))

Layout = Callable[[Sheet], list[Row]]


def find_hands(sheet: Sheet) -> list[Row]:
    """The hands by the first of the `STATED` layouts that applies, or else by the one of `SHAPES` that fits.

    If none fits, a shape with a flaw is nearer than one that gives another number of hands.
    """
    if hands := next(filter(None, (layout(sheet) for layout in STATED)), None):
        return hands
    refuse_faults(card for row in sheet.rows for card in row.cards)
    readings, flaws = {}, []
    for name, shape in SHAPES.items():
        try:
            readings[name] = shape(sheet)
        except InputError as flaw:
            flaws.append(flaw)
    fitting = {name: hands for name, hands in readings.items() if len(hands) in (1, sheet.players)}
    values = [[[card.value for card in hand.cards] for hand in hands] for hands in fitting.values()]
    if len({str(counts.dealt(hands, sheet.players)) for hands in values}) > 1:
        raise InputError(f"These cards could be {' or '.join(fitting)}. {LABEL_THEM}")
    if flaws and not fitting:
        raise flaws[0]
    return min(filter(None, (fitting or readings).values()), key=lambda hands: len(hands) > len(SEATS))


def _named_rows(sheet: Sheet) -> list[Row]:
    """Rows that each start with a different name, in a cell of its own or before the first card."""
    if sheet.seated or any(row.label for row in sheet.rows):
        return []
    rows = [row.named(*words.split_name(row.texts[0])) for row in sheet.rows]
    if words.counts_up(sorted(text for row in rows for text in row.texts[:1])):  # 'Child 1' holds no card.
        rows = [row.named(row.texts[0]) for row in sheet.rows]
    names = [row.name for row in rows if row.cells]
    alike = len({row.name == whole.texts[0] for row, whole in zip(rows, sheet.rows, strict=True)}) == 1
    return rows if alike and len(set(names)) == len(rows) > 1 and words.are_names(names) else []


def _lettered(sheet: Sheet) -> list[Row]:
    """Runs of cards, each below its seat's letter. A B could also be a German jack."""
    if sheet.seated or any(row.label for row in sheet.rows):
        return []
    texts = [" ".join(row.texts).lower() for row in sheet.rows]
    starts = [at for at, text in enumerate(texts) if text in list(SEATS[1:]) or not at]
    if sorted(text.split()[0] for text in texts) == ["a", "b"] or (starts == [0] and texts[0] == "b"):
        raise InputError(f"{sheet.rows[0].cards[0]} could be a name or a card. {LABEL_THEM}")
    lettered = texts[0] == "a" and words.are_seats([texts[at] for at in starts])
    return _runs(sheet.rows, starts, headed=True) if lettered else []


def _headings(sheet: Sheet) -> list[Row]:
    """Runs of cards, each below a name. The first name was taken for a title."""
    if sheet.seated or sheet.rows[0].label or not sheet.titles or sheet.titles[-1].cells[1:]:
        return []
    rows = [sheet.titles[-1].labelled(), *sheet.rows]
    names = [at for at, row in enumerate(rows) if at and (row.label or words.is_prose(row.texts[0]))]
    # A stray word among the cards is no heading, unless an even split, a gap or a count sets it off.
    if len({end - start for start, end in pairwise([0, *names, len(rows)])}) > 1:
        names = [at for at in names if rows[at].label or rows[at].apart or "card" in rows[at].texts[0]]
    return _runs(rows, [0, *names], headed=True) if names else []


def _labels(sheet: Sheet) -> list[Row]:
    """Each hand runs from its label to the next. Under a heading such as 'Player', a name may come again."""
    starts = [at for at, row in enumerate(sheet.rows) if row.label]
    if starts and (stray := [row for row in sheet.rows[: None if sheet.by_owner else 1] if not row.label]):
        refuse_faults(card for row in sheet.rows for card in row.cards)
        raise InputError(f"Nothing says whose cards are on line {stray[0].line}. {LABEL_THEM}")
    hands: dict[object, Row] = {}
    for run in _runs(sheet.rows, starts):
        owner = run.name.casefold() if sheet.by_owner else run.line
        hands.setdefault(owner, run._replace(cells=[])).cells.extend(run.cells)
    return list(hands.values())


def _named_columns(sheet: Sheet) -> list[Row]:
    """Columns under their players' names. Nothing, if the header is only a title with commas."""
    columns = columns_of(sheet.rows)
    names = {n: cell for n, cell in sheet.header.items() if not words.heading_kind(cell.text)}
    tabular = columns.keys() <= sheet.header.keys() and (_single(sheet.rows) or not sheet.rows[1:])
    numbered = words.counts_up(cell.text for cell in names.values())
    if numbered or not (sheet.seated or (tabular and len(columns) > 1)):
        return []
    if not columns.keys() <= names.keys():
        listed = quoted(", ".join(cell.text for cell in sheet.header.values()))
        raise InputError(f"The columns under {listed} are not hands. {LABEL_THEM}")
    _columns(sheet)
    shown = names if sheet.seated or len(columns) < sheet.players else columns
    return [Row(names[n].line, columns.get(n, []), False, names[n]) for n in shown]


def _counts(sheet: Sheet) -> list[Row]:
    """Each hand below its count, or all the counts on the first line."""
    first, *rest = rows = sheet.rows
    if list(map(counts.as_count, first.cards)) == [len(row.cards) for row in rest] and first.cards[1:]:
        return rest if any(len(row.cards) != len(rest) for row in rest) else []
    starts, wanted = [], 0
    for at, row in enumerate(rows):
        if not wanted:
            starts.append(at)
        wanted = wanted - len(row.cards) if wanted else counts.as_count(row.cards[0]) or 0
    hands = _runs(rows, starts)
    cards = [hand.cards for hand in hands]
    if not counts.counted(cards) or any(rows[at].cards[1:] for at in starts) or sum(map(len, cards)) < 3:
        return []
    gap = any(hand.apart for hand in hands[1:])  # With a gap above it, a number is surely a count.
    fits = len(hands) in (1, sheet.players) or counts.stand_out(cards)
    return [hand._replace(cells=hand.cells[gap:]) for hand in hands] if fits else []


def _one_pack(sheet: Sheet) -> list[Row]:
    """One line, or one card a line."""
    (pack,), rows = _runs(sheet.rows, [0]), sheet.rows
    if len(rows) == 1:
        text = re.sub(r"\([0-9]{1,3}\)", "", ",".join(pack.texts))
        groups = [
            len(pack.cells),
            *(sum(map(is_cards, sign.split(text))) for sign in _GROUPING),
        ]
        steps = {b.column - a.column for a, b in pairwise(pack.cells)}
        if len(steps) > 1 or any(1 < n < sum(not card.is_count for card in pack.cards) for n in groups):
            raise InputError(f"Line {pack.line} could be one pack or several hands. Give each its own line.")
    elif len(columns_of(rows)) > 1 or not _single(rows):
        return []
    elif 0 < len(gaps := [row.line for row in rows[1:] if row.apart]) < len(rows) - 1:
        raise InputError(f"The gap above line {gaps[0]} may start a new hand. Remove it, or head each hand.")
    elif rows[3:] and counts.as_count(pack.cards[0]) and counts.stand_out([pack.cards], but=1):
        raise InputError(f"{pack.cards[0]} looks like a count, but the cards do not match it. {LABEL_THEM}")
    return [pack]


def _rows(sheet: Sheet) -> list[Row]:
    """A line for each hand, or a paragraph of long lines."""
    starts = [at for at, row in enumerate(sheet.rows) if row.apart or not at]
    paragraphs = starts[1:] and all(len(sheet.rows[at].cards) > len(SEATS) for at in starts)
    return _runs(sheet.rows, starts) if paragraphs else sheet.rows if sheet.rows[1:] else []


def _columns(sheet: Sheet) -> list[Row]:
    """A card in each cell. A column may stop early, but a hole in it may be a missing card."""
    hands = [Row(cells[0].line, cells, False) for cells in columns_of(sheet.rows).values()]
    if not (sheet.rows[1:] and hands[1:] and _single(sheet.rows)):
        return []
    for above, row in pairwise(sheet.rows):
        if holes := {cell.column for cell in row.cells} - {cell.column for cell in above.cells}:
            raise InputError(f"Line {above.line}, column {min(holes)} is empty. Fill the gap or close it up.")
    if not sheet.seated and hands[0].cells[2:] and words.counts_up(hands[0].texts):
        raise InputError(f"{hands[0].cards[0]} and those below it may just number the lines. {LABEL_THEM}")
    return hands


STATED: tuple[Layout, ...] = (_named_rows, _lettered, _headings, _labels, _named_columns, _counts)
SHAPES: dict[str, Layout] = {"a row each": _rows, "one pack": _one_pack, "a column each": _columns}


def _runs(rows: list[Row], starts: list[int], *, headed: bool = False) -> list[Row]:
    """The rows from each start to the next, as one. If they are `headed`, the first is their label."""
    runs = []
    for start, end in pairwise([*starts, len(rows)]):
        first = rows[start].named(rows[start].texts[0]) if headed and not rows[start].label else rows[start]
        runs.append(
            first._replace(cells=[cell for row in (first, *rows[start + 1 : end]) for cell in row.cells])
        )
    return runs


def _single(rows: list[Row]) -> bool:
    """Whether most cells hold one card, and the rest only a slip such as QQ."""
    held = [cell.cards for row in rows for cell in row.cells]
    several = [cards for cards in held if cards[1:]]
    return 2 * len(several) < len(held) and all(any(c.run or c.fault for c in cards) for cards in several)
