"""Finding the hands among a file's rows: by their labels, by a header, or else by their shape."""

from itertools import pairwise

from war.game.cards import SEATS
from war.game.errors import InputError, quoted
from war.game.text import tables
from war.game.text.headings import (
    are_names,
    is_prose,
    names_the_pack,
    seat_number,
    split_label,
    stated_count,
    states_a_fact,
)
from war.game.text.shapes import LABEL_THEM, by_shape, refuse_numbering, uncounted
from war.game.text.sheet import Found, Row
from war.game.text.spelling import has_tokens, is_cards


def find_hands(rows: list[Row], players: int) -> list[Found]:
    """The hands in the order of the file. Whatever they leave out is the caller's to show as passed over."""
    titles, body = _titles_and_body(tables.spread(rows, players) if rows else [])
    header = tables.header_among(titles)
    if header and (hands := tables.by_owner(header, body)):
        return hands
    if not (header and tables.is_seated(header)):
        body = _with_names(titles, body)
    if any(row.label for row in body):
        return _by_label(titles, body, players)
    if header and (hands := tables.by_column(header, body, players)):
        return hands
    if titles and (title := _labelled(titles[-1])).label and not title.cells:
        return _by_label(titles[:-1], [title, *body], players)
    return [Found(hand) for hand in by_shape(body, players)]


def _titles_and_body(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """The rows above the cards, and those from the first card to the last, with their labels."""
    start = 0
    while start < len(rows) and _is_title(rows[start], rows[:start], rows[start + 1 :]):
        start += 1
    if start == len(rows):
        seen = f", only words such as {quoted(rows[-1].texts[0])} (line {rows[-1].line})" if rows else ""
        raise InputError(f"There are no cards in this file{seen}. {LABEL_THEM}")
    end = len(rows)
    while end > start + 1 and _is_footnote(rows[end - 1]):
        end -= 1
    return rows[:start], [_labelled(row) for row in rows[start:end]]


def _is_title(row: Row, above: list[Row], below: list[Row]) -> bool:
    if tables.is_header(row, below):
        return not any(map(tables.is_seated, above)) or not all(map(is_cards, row.texts))
    named = _labelled(row)
    return _is_remark(row) or bool(named.label and not named.cells and seat_number(named.label.text) is None)


def _is_footnote(row: Row) -> bool:
    """One word straight below the cards is more likely a misspelt card, and a label starts a hand."""
    if states_a_fact(" ".join(row.texts)):
        return True
    named = _labelled(row)
    words = len(named.cells) == len(row.cells) == 1 and (row.apart or " " in named.texts[0])
    return words and _is_remark(row) and is_prose(named.texts[0])


def _is_remark(row: Row) -> bool:
    """Whether a row is ordinary words, with no cell of cards and no seat's label."""
    named, text = _labelled(row), " ".join(row.texts)
    if named.label and seat_number(named.label.text) is not None:
        return False
    return states_a_fact(text) or (not any(map(is_cards, named.texts)) and is_prose(text))


def _labelled(row: Row) -> Row:
    """A row with a leading 'North:' or 'Player 1' moved from its cells to its label."""
    first, *others = row.cells
    label, rest = split_label(first.text)
    if not label:
        return row
    cells = [first._replace(text=rest), *others] if has_tokens(rest) else others
    return row._replace(label=first._replace(text=label), cells=cells)


def _with_names(titles: list[Row], body: list[Row]) -> list[Row]:
    """The body with names that lack a colon made into labels: at the start of each row, or above each run."""
    firsts = [row.texts[0] for row in body if len(row.cells) > 1 and not row.label]
    if len(firsts) == len(set(firsts)) == len(body) > 1 and are_names(firsts):
        return [row._replace(label=row.cells[0], cells=row.cells[1:]) for row in body]
    if body[0].label:
        return body
    letters = [at for at, row in enumerate(body) if " ".join(row.texts).lower() in tuple(SEATS[1:])]
    if letters and body[0].texts in (["A"], ["a"]) and are_names([body[at].texts[0] for at in (0, *letters)]):
        return [_heading(row) if at in (0, *letters) else row for at, row in enumerate(body)]
    if not titles or len(titles[-1].cells) > 1:
        return body
    rows = [_heading(_labelled(titles[-1])), *body]
    starts = [
        at for at, row in enumerate(rows) if row.label or (len(row.cells) == 1 and is_prose(row.texts[0]))
    ]
    # A stray word among the cards is no heading, unless a gap, a count or an even split sets it off.
    even = len({end - start for start, end in pairwise([*starts, len(rows)])}) == 1
    starts = [
        at for at in starts if even or rows[at].label or rows[at].apart or stated_count(rows[at].texts[0])
    ]
    return (
        [_heading(row) if at in starts else row for at, row in enumerate(rows)] if len(starts) > 1 else body
    )


def _heading(row: Row) -> Row:
    return row if row.label else row._replace(label=row.cells[0], cells=[])


def _by_label(titles: list[Row], body: list[Row], players: int) -> list[Found]:
    """Each hand runs from its label to the next. A lone label such as 'Deck' is for all the cards."""
    hands: list[Found] = []
    for row, cards in [(row, row.cards()) for row in body]:  # A slip says more than the muddle it causes.
        if row.label:
            hands.append(Found([], row.label))
        elif not hands:
            raise InputError(f"Nothing says whose cards are on line {row.line}. {LABEL_THEM}")
        hands[-1].cards.extend(cards)
    if len(hands) == 1 and body[0].label and names_the_pack(body[0].label.text):
        return [Found(hand) for hand in by_shape([row for row in body if row.cells], players)]
    if len(hands) < players and titles and (missed := _labelled(titles[-1])).label:
        missed.cards()  # A name whose only card is mistyped was taken for a title.
    hands = [
        hand._replace(cards=cards)
        for hand, cards in zip(hands, uncounted([h.cards for h in hands]), strict=True)
    ]
    for hand in hands:
        _check(hand)
    return hands


def _check(hand: Found) -> None:
    lines = [card.line for card in hand.cards]
    if lines[::2] == lines[1::2] and len(set(lines)) == len(lines[::2]):
        refuse_numbering(hand.cards[::2])
    if hand.label and stated_count(hand.label.text) not in (None, len(hand.cards)):
        raise InputError(
            f"{quoted(hand.label.text)} ({hand.label.place}) has {len(hand.cards)} below it. "
            "Correct the cards or the count."
        )
