"""Opening a deal's file. What no hand uses is shown as passed over, so that no reader drops it unseen."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from war.deals import counts, json_deal, reading, saved, words
from war.deals.grammar import Cell, refuse_faults
from war.deals.languages import FOREIGN_RANKS
from war.deals.layouts import LABEL_THEM
from war.deals.notation import letters_notice, make_deal, passed_over_notice, refuse_bare_values
from war.deals.rows import Row
from war.deals.saved import Facts
from war.deals.text import MAX_BYTES, check_size, decode, plain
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


class Opened(NamedTuple):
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
    parsed = json_deal.parse(text := head or text)
    stated, rest = saved.facts_in_json(parsed) if parsed else saved.facts_in_lines(plain(text))
    rules, seed, game = _settings(stated, rules or Rules(), given or {})
    found, cells = json_deal.find_hands(rest, text) if parsed else reading.find_hands(rest, rules.players)
    written = sorted((c for row in found for c in row.cards), key=lambda c: (c.cell.line, c.cell.column))
    refuse_faults(written)
    if len({row.label.line for row in found if row.label}) != 1:  # Under names, columns are surely hands.
        refuse_bare_values(written)
    aside = [row for row in found if row.name.lower() == "aside"]
    rows = _in_seats([row for row in found if row not in aside], rules.players)
    held = _cards_in(rows, plain_counts=not stated.rules)
    cards = [card for hand in held for card in hand]
    hands = held if held[1:] else [cards[seat :: rules.players] for seat in range(rules.players)]
    deal = make_deal(hands, [card for row in aside for card in row.cards], rules)
    if stated.rules and deal.pack.cards == pack_of(stated.rules).cards:
        deal = replace(deal, joker=pack_of(stated.rules).joker)  # Older JSON has jokers as plain numbers.
    counted = [card.token for row in rows for card in row.cards if card not in cards]
    letters = letters_notice(cards)
    notices = (
        saved.facts_notice(stated, Facts(rules, seed, game)),
        head and "The deal was taken from the top of this log.",
        None if rows[1:] else f"The {len(cards)} cards are one list, and were dealt round the table from A.",
        _labels_notice(rows, always=bool(letters)),
        letters,
        None if stated.rules else _doubt_notice(held),
        passed_over_notice(_unused(cells, found) + counted),
    )
    return Opened(deal, rules, seed, game, tuple(filter(None, notices)))


def _settings(stated: Facts, rules: Rules, given: Mapping[str, Any]) -> tuple[Rules, int | None, int | None]:
    """What is given, laid over what the file states. A preset leaves the number of players as it is."""
    base = stated.rules or rules
    rules = rules_from({name: value for name, value in given.items() if name not in ("seed", "game")}, base)
    seed = SEED.read("seed", given["seed"]) if "seed" in given else stated.seed
    game = GAME_NUMBER.read("game", given["game"]) if "game" in given else stated.game
    return rules if "players" in given else seated(rules, base.players), seed, game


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
    hands: counts.Hands = []
    for row in rows:
        runs = [cell.cards[0] for cell in row.cells if any(card.run for card in cell.cards[:1])]
        if 0 < len(runs) <= sum(len(cell.cards) == 1 for cell in row.cells):
            raise InputError(f"{runs[0]} is not a card. If it is several, give each a place of its own.")
        stated = re.search(r"\b[0-9]{1,3} cards?\b", row.name.lower())
        counted = replace(row.label, text=stated[0]).cards if stated and row.label else []
        if row.label and not row.cards:
            raise InputError(f"{seat_name(len(hands))}'s hand is empty: {quoted(row.name)} has no cards.")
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


def _doubt_notice(hands: counts.Hands) -> str | None:
    """A first number may be a count or pandas' header, and a lone foreign word a title or a note."""
    tops = [hand[0].token for hand in hands if hand[0].cell.line == hands[0][0].cell.line]
    foreign = [card for hand in hands for card in hand if card.rank in FOREIGN_RANKS]
    if (counts.counted(hands) and all(hand[2:] for hand in hands)) or tops == list("012345")[: len(hands)]:
        return f"{hands[0][0]} was read as a card. If it is a count or a header, remove it."
    lone = len(foreign) == 1 and foreign[0].rank[2:] and not foreign[0].suited
    return f"{foreign[0]} was read as a card. If it is a title or a note, remove it." if lone else None
