"""Opening a deal's file. Every cell in it holds cards or a label, or is shown as passed over.

The readers only say which cells make the hands. What is passed over is worked out here, as all the rest,
so that no reader can drop a cell unseen.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from war.deals import counts, json_deal, layouts, saved, words
from war.deals.grammar import NUMBER_PAIR, RANK_OR_SUIT, Cell, is_cards, nearest_word, refuse_faults
from war.deals.languages import CARD_WORDS, FOREIGN_RANKS
from war.deals.layouts import LABEL_THEM
from war.deals.notation import letters_notice, make_deal, passed_over_notice, values_notice
from war.deals.rows import Row, read_rows
from war.deals.saved import Facts
from war.deals.sheet import Sheet, as_sheet
from war.deals.text import MAX_BYTES, check_size, decode, plain_lines
from war.game.cards import SEATS, Deal, seat_name
from war.game.describe import count_of
from war.game.errors import InputError, quoted
from war.game.options import GAME_NUMBER, SEED
from war.game.rules import Rules, pack_of, seated
from war.game.variants import rules_from


class PlayersError(InputError):
    """A file holds two to six `hands`, but not as many as there are players. It opens with that many."""

    def __init__(self, message: str, hands: int) -> None:
        super().__init__(message)
        self.hands = hands


@dataclass(frozen=True)
class Opened:
    """A file's deal and the rules to play it by. `seed` and `game` are None unless stated or given."""

    deal: Deal
    rules: Rules
    seed: int | None
    game: int | None
    notices: tuple[str, ...]  # Sentences that the user must be shown.


def open_file(data: bytes, rules: Rules | None = None, given: Mapping[str, Any] | None = None) -> Opened:
    """Read text, CSV or JSON. The first `MAX_BYTES` + 1 bytes are enough, however long a log is.

    A saved game's own rules replace `rules`. A preset, options, `seed` and `game` that are `given` beat both.

    >>> opened = open_file(b"Our game\\nNorth,South\\nA,2\\nK,J")
    >>> opened.deal.hands, opened.notices
    (((14, 13), (2, 11)), ("'North' plays as A, 'South' as B.", "Passed over: 'Our game'."))
    """
    text = decode(data[: MAX_BYTES + 1])
    if (head := saved.before_the_log(text, cut_short=len(data) > MAX_BYTES)) is None:
        check_size(data)
    parsed = json_deal.parse(head or text)
    stated, rest = (
        saved.facts_in_json(parsed[0]) if parsed else saved.facts_in_lines(plain_lines(head or text))
    )
    rules, seed, game = _settings(stated, rules or Rules(), given or {})
    found, cells = json_deal.find_hands(rest, parsed[1]) if parsed else _hands_in_text(rest, rules.players)
    refuse_faults(card for row in found for card in row.cards)
    aside = [row for row in found if row.name.lower() == "aside"]
    rows = _in_seats([row for row in found if row not in aside], rules.players)
    held = _cards_in(rows, plain_counts=not stated.rules)
    hands = counts.dealt(held, rules.players)
    deal = make_deal(hands, [card for row in aside for card in row.cards], rules)
    if stated.rules and deal.pack.cards == pack_of(stated.rules).cards:
        deal = replace(deal, joker=pack_of(stated.rules).joker)  # Older JSON has jokers as plain numbers.
    cards = [card for hand in held for card in hand]
    counted = [card.token for row in rows for card in row.cards if card not in cards]
    letters = letters_notice(cards)
    notices = (
        saved.facts_notice(stated, Facts(rules, seed, game)),
        head and "The deal was taken from the top of this log.",
        None if rows[1:] else f"The {len(cards)} cards are one list, and were dealt round the table from A.",
        _labels_notice(rows, always=bool(letters)),
        letters,
        values_notice(cards),
        None if stated.rules else _doubt_notice(held, hands),
        passed_over_notice(_unused(cells, found) + counted),
    )
    return Opened(deal, rules, seed, game, tuple(filter(None, notices)))


def _settings(stated: Facts, rules: Rules, given: Mapping[str, Any]) -> tuple[Rules, int | None, int | None]:
    """What is given, laid over what the file states. A preset leaves the number of players as it is."""
    base = stated.rules or rules
    options = {name: value for name, value in given.items() if name not in ("seed", "game")}
    rules = rules_from(options, base)
    return (
        rules if "players" in options else seated(rules, base.players),
        SEED.read("seed", given["seed"]) if "seed" in given else stated.seed,
        GAME_NUMBER.read("game", given["game"]) if "game" in given else stated.game,
    )


def _hands_in_text(lines: list[str], players: int) -> tuple[list[Row], list[Cell]]:
    pairs = re.findall(NUMBER_PAIR, " ".join(lines))
    if pairs[players:] or not all(map(is_cards, pairs)):  # A few may be hands of two.
        raise InputError(f"{quoted(pairs[0])} (in this file) {RANK_OR_SUIT}")
    rows, comments = read_rows(lines, players)
    if not (sheet := as_sheet(rows, players)).rows:
        seen = f", only words such as {quoted(rows[-1].texts[0])} (line {rows[-1].line})" if rows else ""
        fix = "Lines that start with # are passed over as comments." if comments else LABEL_THEM
        raise InputError(f"There are no cards in this file{seen}. {fix}")
    hands = layouts.find_hands(sheet)
    if sheet.titles and len(hands) == 1 and hands[0].label and (missed := sheet.titles[-1].labelled()).label:
        refuse_faults(missed.cards)  # A hand with a slip in it was taken for a title.
    if sheet.titles[1:] or (sheet.titles and not hands[0].label):
        _refuse_slip(sheet, [hand.cards for hand in hands])
    return hands, [cell for row in rows for cell in row.cells] + comments


def _refuse_slip(sheet: Sheet, hands: counts.Hands) -> None:
    """A word atop a list of cards may be the first, mistyped, if they are spelt out or one is missing.

    A word with one wrong letter needs one of those signs. A wrong initial, as in Ben for ten, needs both.
    """
    title, first, cards = sheet.titles[-1], sheet.rows[0], [card for hand in hands for card in hand]
    set_off = first.apart and not sheet.rows[-1].apart
    if first.cards != cards[:1] or set_off or counts.counted(hands):
        return
    signs = any(card.rank in CARD_WORDS for card in cards) + ((len(cards) + 1) % sheet.players == 0)
    word, *others = [card.token.lower() for card in title.cards if card.fault] or [""]
    wrong = [at for at, (a, b) in enumerate(zip_longest(word, nearest_word(word))) if a != b]
    if wrong and not others and 2 * len(wrong) <= len(word) and signs > (len(wrong) > 1 or 0 in wrong):
        refuse_faults(title.cards)


def _in_seats(hands: list[Row], players: int) -> list[Row]:
    """A's hand first. A label such as 'B' or 'Player 2' takes its seat, and the others fill up in order."""
    names = ", ".join(quoted(hand.name) for hand in hands[: len(SEATS) + 1] if hand.name)
    if len(hands) == 1 and (not names or words.names_the_pack(hands[0].name)):
        return [hands[0]._replace(label=None)]
    if len(hands) != players:
        holds = f"This file holds {count_of(len(hands), 'hand')}{names and f' ({names})'}"
        if not 2 <= len(hands) <= len(SEATS):
            raise InputError(f"{holds}, and a deal has 2 to {len(SEATS)}. {LABEL_THEM}")
        raise PlayersError(f"{holds}, but players is {players}. Set players to {len(hands)}.", len(hands))
    numbers = [words.seat_number(hand.name) for hand in hands]
    taken: dict[int, Row] = {}
    for hand, number in zip(hands, numbers, strict=True):
        seat = players if number is None else number - (0 not in numbers)
        if seat < players and (other := taken.setdefault(seat, hand)) is not hand:
            raise InputError(f"{quoted(other.name)} and {quoted(hand.name)} are the same player. Rename one.")
    others = (hand for hand in hands if hand not in taken.values())
    return [taken.get(seat) or next(others) for seat in range(players)]


def _cards_in(rows: list[Row], *, plain_counts: bool) -> counts.Hands:
    """Each hand's cards, without counts. Among cells of one card, QQ is a slip and not two queens."""
    hands = []
    for row in rows:
        runs = [cell.cards[0] for cell in row.cells if any(card.run for card in cell.cards[:1])]
        if 0 < len(runs) <= sum(len(cell.cards) == 1 for cell in row.cells):
            raise InputError(f"{runs[0]} is not a card. If it is several, give each a place of its own.")
        stated = re.search(r"\b[0-9]{1,3} cards?\b", row.name.lower())
        counted = replace(row.label, text=stated[0]).cards if stated and row.label else []
        hands.append(counts.without_marked(counted + row.cards))
    return counts.without_plain(hands) if plain_counts else hands


def _unused(cells: list[Cell], hands: list[Row]) -> list[str]:
    """The cells that no hand uses, gathered by line, or by column if they stand beside cards."""
    used = {(cell.line, cell.column) for hand in hands for cell in (*hand.cells, hand.label) if cell}
    lines, names = {cell.line for hand in hands for cell in hand.cells}, {hand.name for hand in hands}
    groups = defaultdict(list)
    for cell in sorted(cells, key=lambda cell: cell.line):
        if (cell.line, cell.column) not in used and cell.text not in names:
            groups[(0, cell.column) if cell.line in lines else (cell.line, 0)].append(cell.text)
    return [", ".join(texts) for texts in groups.values()]


def _labels_notice(hands: list[Row], *, always: bool) -> str | None:
    """Whose hand is whose, unless the labels say just that. Among German cards even B needs saying."""
    named = {seat: hand.name for seat, hand in enumerate(hands) if hand.name}
    plain = all(words.seat_number(name) == seat + 1 and "(" not in name for seat, name in named.items())
    seats = ", ".join(f"{quoted(name, 60)} as {seat_name(seat)}" for seat, name in named.items())
    return seats.replace("' as ", "' plays as ", 1) + "." if named and (always or not plain) else None


def _doubt_notice(held: counts.Hands, hands: counts.Hands) -> str | None:
    """A first number may be a count or pandas' header, and a lone foreign word a title or a note."""
    foreign = [card for hand in hands for card in hand if card.rank in FOREIGN_RANKS]
    tops = [hand[0].token for hand in hands if hand[0].cell.line == hands[0][0].cell.line]
    if counts.counted(held) and all(hand[2:] for hand in held):
        return f"{held[0][0]} was read as a card. If it is a count, remove it."
    if tops == list("012345")[: len(hands)]:
        return f"{hands[0][0]} was read as a card. If it is a header, remove it."
    if len(foreign) == 1 and foreign[0].rank[2:] and not foreign[0].suited:
        return f"{foreign[0]} was read as a card. If it is a title or a note, remove it."
    return None
