"""Finding the hands among a file's rows: by their labels, by a header, or else by their shape."""

from itertools import pairwise

from war.deals import headers, tables
from war.deals.labels import (
    are_names,
    is_prose,
    names_the_pack,
    seat_number,
    split_label,
    split_name,
    stated_count,
    states_a_fact,
)
from war.deals.shapes import LABEL_THEM, by_shape, counts_up, refuse_numbering, uncounted
from war.deals.sheet import Found, Row
from war.deals.spelling import has_tokens, is_cards
from war.game.cards import SEATS
from war.game.errors import InputError, quoted


def find_hands(rows: list[Row], players: int) -> list[Found]:
    """The hands in the order of the file. Whatever they leave out is the caller's to show as passed over."""
    titles, body = _titles_and_body(headers.spread(rows, players))
    header = headers.header_among(titles)
    if header and (hands := tables.by_owner(header, body)):
        return hands
    if not (header and headers.is_seated(header)):
        body = _named_rows(body) or _lettered_runs(body) or _headed_runs(titles, body) or body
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
    if headers.is_header(row, below):
        # Below the header A,B another A,B is an ace and a Bube.
        return not (all(map(is_cards, row.texts)) and any(map(headers.is_seated, above)))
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
    label, rest = split_label(row.texts[0])
    return _with_label(row, label, rest) if label else row


def _with_label(row: Row, label: str, rest: str) -> Row:
    first, *others = row.cells
    cells = [first._replace(text=rest), *others] if has_tokens(rest) else others
    return row._replace(label=first._replace(text=label), cells=cells)


def _named_rows(body: list[Row]) -> list[Row] | None:
    """Rows that each start with a different name, in a cell of its own or before the first card."""
    if len(body) < 2 or any(row.label for row in body):
        return None
    parts = [split_name(row.texts[0]) for row in body]
    if counts_up(sorted(rest for _, rest in parts)):  # 'Child 1' and 'Child 2' hold no cards.
        parts = [(row.texts[0], "") for row in body]
    rows = [_with_label(row, name, rest) for row, (name, rest) in zip(body, parts, strict=True)]
    names = [name for name, _ in parts]
    different = len(set(names)) == len(names)
    return rows if different and all(row.cells for row in rows) and are_names(names) else None


def _lettered_runs(body: list[Row]) -> list[Row] | None:
    """Runs of cards, each below its seat's letter on a line of its own."""
    texts = ["" if row.label else " ".join(row.texts).lower() for row in body]
    starts = [at for at, text in enumerate(texts) if text in tuple(SEATS[1:])]
    if starts == [0] and texts[0] == "b":
        raise InputError(f"'B' (line {body[0].line}) could be a name or a Bube. Write 'B:' or J.")
    if texts[0] != "a" or not are_names(["a", *(texts[at] for at in starts)]):
        return None
    return _with_headings(body, [0, *starts])


def _headed_runs(titles: list[Row], body: list[Row]) -> list[Row] | None:
    """Runs of cards, each below a name on a line of its own. The first name was taken for a title."""
    if body[0].label or not titles or len(titles[-1].cells) > 1:
        return None
    rows = _with_headings([_labelled(titles[-1]), *body], [0])
    words = [at for at, row in enumerate(rows) if row.label or _is_lone_name(row)]
    # A stray word among the cards is no heading, unless an even split, a gap or a count sets it off.
    if len({end - start for start, end in pairwise([*words, len(rows)])}) > 1:
        words = [at for at in words if rows[at].label or rows[at].apart or stated_count(rows[at].texts[0])]
    return _with_headings(rows, words) if len(words) > 1 else None


def _is_lone_name(row: Row) -> bool:
    return len(row.cells) == 1 and is_prose(row.texts[0])


def _with_headings(rows: list[Row], starts: list[int]) -> list[Row]:
    return [
        _with_label(row, row.texts[0], "") if at in starts and not row.label else row
        for at, row in enumerate(rows)
    ]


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
    runs = uncounted([hand.cards for hand in hands])
    hands = [Found(cards, hand.label) for cards, hand in zip(runs, hands, strict=True)]
    for hand in hands:
        _check(hand)
    return hands


def _check(hand: Found) -> None:
    """Refuse lines of two cards whose first ones count up, and a label with the wrong count."""
    lines = [card.line for card in hand.cards]
    if lines[::2] == lines[1::2] and len(set(lines)) == len(lines[::2]):
        refuse_numbering(hand.cards[::2])
    if hand.label and stated_count(hand.label.text) not in (None, len(hand.cards)):
        raise InputError(
            f"{quoted(hand.label.text)} ({hand.label.place}) has {len(hand.cards)} below it. "
            "Correct the cards or the count."
        )
