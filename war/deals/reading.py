"""How a file of text is decided as a whole. Each layout offers a reading, and these rules choose, in order:

1. A reading with a place for every word beats one that leaves a word over.
2. What the file states, by names or counts, beats a bare shape.
3. A reading with a hand for each player, or one pack, beats one that does not fit.
4. If two shapes remain and give different cards, the file is refused, and both are named.
5. A name or title that is nearly a card is also read as that card. Unless the hands are even only without it,
   it may be a slip, and the file is refused.
"""

import re

from war.deals import layouts, words
from war.deals.grammar import Cell, is_cards, is_suit, refuse_faults
from war.deals.languages import meant
from war.deals.layouts import LABEL_THEM, SHAPES
from war.deals.rows import Row
from war.deals.sheet import Sheet
from war.game.errors import InputError, quoted

MOST_DOUBTED = 4  # Each word costs another reading of the file.


def find_hands(text: str, players: int) -> tuple[list[Row], list[Cell]]:
    """A row for each hand, or one for a whole pack; and all the file's cells, used or not."""
    sheet = Sheet.of(text, players)
    cells = {word: cell for cell in sheet.cells if cell.place for word in re.findall(r"\w+", cell.text)}
    near = [word for word in cells if meant(word) and not (is_cards(word) or is_suit(word))][:MOST_DOUBTED]
    before = _sizes(text, [], players) if near else []
    for doubted in [[word] for word in near] + [near] * (len(near) > 1):  # The last rule.
        after = _sizes(text, doubted, players)
        spoilt = len(set(before)) == 1 < len(set(after)) and not words.is_slip(doubted[0])
        if len(after) == players and sum(after) > sum(before) and not spoilt:
            refuse_faults(Cell(doubted[0], cells[doubted[0]].place, line=1).cards)
    return _best(sheet), sheet.cells


def _best(sheet: Sheet) -> list[Row]:
    """The hands by the first four rules. If the best reading has a fault or a flaw, that is the message."""
    if not sheet.rows:
        last = [f", only {quoted(cell.text)} (line {cell.line})" for cell in sheet.cells if cell.place][-1:]
        fix = "Lines that start with # are passed over." if sheet.cells and not last else LABEL_THEM
        raise InputError(f"There are no cards in this file{''.join(last)}. {fix}")
    readings, flaws = {}, {}
    for layout in layouts.possible(sheet):
        try:
            readings[layout] = layout(sheet)
        except InputError as flaw:
            readings[layout], flaws[layout] = sheet.rows, flaw
    dealt = {layout: _dealt(hands, sheet.players) for layout, hands in readings.items() if hands}
    fitting = [layout for layout in dealt if len(dealt[layout]) == sheet.players and layout not in flaws]

    def rank(layout: layouts.Layout) -> tuple[int, ...]:
        """Of readings that do not fit, one with a flaw is nearer than one with another number of hands."""
        over = sum(bool(card.fault) for hand in readings[layout] for card in hand.cards)
        return over, layout in SHAPES, layout not in fitting, layout not in flaws, len(dealt[layout])

    best = min(dealt, key=rank)
    refuse_faults(card for hand in readings[best] for card in hand.cards)
    if best in flaws:
        raise flaws[best]
    if best in SHAPES and (rivals := [SHAPES[other] for other in fitting if dealt[other] != dealt[best]]):
        raise InputError(f"These cards could be {SHAPES[best]} or {rivals[0]}. {LABEL_THEM}")
    if not fitting and sheet.titles and (missed := sheet.titles[-1].labelled()).label:
        refuse_faults(missed.cards)  # A hand with nothing but a slip in it was taken for a title.
    return readings[best]


def _sizes(text: str, doubted: list[str], players: int) -> list[int]:
    """The hands' sizes with the `doubted` words read as cards, or none if the file is then refused."""
    mended = re.sub(r"\w+", lambda word: meant(word[0]) if word[0] in doubted else word[0], text)
    try:
        return list(map(len, _dealt(_best(Sheet.of(mended, players)), players)))
    except InputError:
        return []


def _dealt(hands: list[Row], players: int) -> list[list[int | None]]:
    """Each player's values. A lone row with no name is a pack."""
    values = [[card.value for card in hand.cards] for hand in hands]
    return values if hands[1:] or hands[0].label else [values[0][seat::players] for seat in range(players)]
