"""Opening a deal's file. Every word in it is a card, a label, or shown as passed over.

The readers only say which cards and labels they found. What is passed over is worked out here, as all the
rest, so that no reader can drop a word unseen.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from war.deals import json_deal, layout, saved
from war.deals.labels import seat_number, stated_count
from war.deals.languages import COURT_NAMES, FOREIGN_RANKS, JOINING_WORDS, RANKS
from war.deals.notation import MAX_BYTES, check_size, letters_notice, make_deal
from war.deals.saved import Facts
from war.deals.saved import write_file as write_file
from war.deals.shapes import LABEL_THEM, counts_up
from war.deals.sheet import Found, decode, read_rows
from war.deals.spelling import plain_lines, refuse_number_pairs
from war.game.cards import SEATS, Deal, seat_name
from war.game.errors import InputError, quoted
from war.game.options import GAME_NUMBER, SEED
from war.game.rules import Rules, pack_of, seated
from war.game.variants import rules_from

_WORD = re.compile(r"""[^\s,;|/&·•、'"()\[\]{}:=#*`.-]+""")


class PlayersError(InputError):
    """A file holds two to six `hands`, but not as many as there are players. It opens with that many."""

    def __init__(self, message: str, hands: int) -> None:
        super().__init__(message)
        self.hands = hands


@dataclass(frozen=True)
class Opened:
    """A file's deal and the rules to play it by. `seed` and `game` are None unless stated or given.

    `labels` has each seat's name in the file, or "". `notices` are sentences that the user must be shown.
    """

    deal: Deal
    rules: Rules
    seed: int | None
    game: int | None
    labels: tuple[str, ...]
    passed_over: tuple[str, ...]
    notices: tuple[str, ...]


def open_file(data: bytes, rules: Rules | None = None, given: Mapping[str, Any] | None = None) -> Opened:
    """Read text, CSV or JSON. The first `MAX_BYTES` + 1 bytes are enough, however long a log is.

    A saved game's own rules replace `rules`. A preset, options, `seed` and `game` that are `given` beat both.

    >>> opened = open_file(b"Our game\\nNorth,South\\nA,2\\nK,J")
    >>> opened.deal.hands, opened.notices
    (((14, 13), (2, 11)), ("'North' plays as A, 'South' as B.", "Passed over: 'Our game'."))
    """
    text = decode(data[: MAX_BYTES + 1]).replace("\ufeff", "")
    head = saved.before_the_log(text, cut_short=len(data) > MAX_BYTES)
    if head is None:
        check_size(data)
    if parsed := json_deal.parse(head or text):
        document, comments = parsed
        stated, document = saved.facts_in_json(document)
        rules, seed, game = _settings(stated, rules or Rules(), given or {})
        found, lines = json_deal.find_hands(document, rules.players)
        lines += comments
    else:
        stated, lines = saved.facts_in_lines(plain_lines(head or text))
        rules, seed, game = _settings(stated, rules or Rules(), given or {})
        refuse_number_pairs("\n".join(lines), "in this file", most=rules.players)
        found = layout.find_hands(read_rows(lines), rules.players)
    aside = [hand for hand in found if hand.label and hand.label.text.lower() == "aside"]
    hands = _in_seats([hand for hand in found if hand not in aside], rules.players)
    deal = make_deal([hand.cards for hand in hands], [card for hand in aside for card in hand.cards])
    if stated.rules and deal.pack.cards == pack_of(stated.rules).cards:
        deal = replace(deal, joker=pack_of(stated.rules).joker)  # Older JSON has jokers as plain numbers.
    labels = tuple(hand.label.text if hand.label else "" for hand in hands)
    passed_over = _passed_over(lines, found)
    letters = letters_notice([card for hand in hands for card in hand.cards])
    notices = (
        saved.facts_notice(stated, Facts(rules, seed, game)),
        "The deal was taken from the top of this log." if head else None,
        _labels_notice(labels, always=bool(letters)),
        letters or _numbers_notice(hands),
        _lone_word_notice(hands),
        _passed_over_notice(passed_over),
    )
    return Opened(deal, rules, seed, game, labels, passed_over, tuple(filter(None, notices)))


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


def _in_seats(hands: list[Found], players: int) -> list[Found]:
    """A's hand first. A label such as 'B' or 'Player 2' takes its seat, and the others fill up in order."""
    _check_number(hands, players)
    numbers = [seat_number(hand.label.text) if hand.label else None for hand in hands]
    first = 0 if 0 in numbers else 1
    taken: dict[int, Found] = {}
    for hand, number in zip(hands, numbers, strict=True):
        if number is None or number - first >= players:
            continue
        if (other := taken.setdefault(number - first, hand)) is not hand:
            raise InputError(f"{_name(other)} and {_name(hand)} are the same player. {LABEL_THEM}")
    others = (hand for hand in hands if all(hand is not other for other in taken.values()))
    return [taken.get(seat) or next(others) for seat in range(players)]


def _check_number(hands: list[Found], players: int) -> None:
    if len(hands) == players:
        return
    if len(hands) < 2:
        only = (
            f"Only one hand has a name: {_name(hands[0])}." if hands else "There are no hands in this file."
        )
        raise InputError(f"{only} {LABEL_THEM}")
    names = ", ".join(_name(hand) for hand in hands[: len(SEATS) + 1] if hand.label)
    fix = f"Set players to {len(hands)}" if len(hands) <= len(SEATS) else f"The most players is {len(SEATS)}"
    message = (
        f"This file holds {len(hands)} hands{f' ({names})' if names else ''}, but players is {players}. "
        f"{fix}. Put # before any line that is not a hand."
    )
    raise PlayersError(message, len(hands)) if len(hands) <= len(SEATS) else InputError(message)


def _name(hand: Found) -> str:
    return quoted(hand.label.text) if hand.label else "one without a name"


def _passed_over(lines: list[str], found: list[Found]) -> tuple[str, ...]:
    """For each line with words that no hand uses: those words, or the whole line if none is used."""
    used: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for cards, label in found:
        for line, text in [(card.line, card.token) for card in cards] + (
            [(label.line, label.text)] if label else []
        ):
            used[line].update(_WORD.findall(text))
    passed = []
    for number, text in enumerate(lines, 1):
        words = []
        for word in _WORD.findall(text):
            used[number][word] -= 1
            words += [word] if used[number][word] < 0 else []
        if words and words == _WORD.findall(text):
            passed.append(re.sub('^"([^"]*)"$', r"\1", " ".join(text.split()).strip(" ,;|:#")))
        elif words := [word for word in words if word.lower() not in JOINING_WORDS]:
            passed.append(" ".join(words))
    return tuple(passed)


def _labels_notice(labels: tuple[str, ...], *, always: bool) -> str | None:
    """Whose hand is whose, unless the labels say just that. Among German cards even B needs saying."""
    named = [(seat, label) for seat, label in enumerate(labels) if label]
    if not named or (not always and all(_is_just(seat, label) for seat, label in named)):
        return None
    verbs = ["plays as", *["as"] * (len(named) - 1)]
    seats = [
        f"{quoted(label, 100)} {verb} {seat_name(seat)}"
        for (seat, label), verb in zip(named, verbs, strict=True)
    ]
    return ", ".join(seats) + "."


def _is_just(seat: int, label: str) -> bool:
    """Whether a label gives that seat and at most a count of its cards, which has been checked."""
    return seat_number(label) == seat + 1 and ("(" not in label or stated_count(label) is not None)


def _lone_word_notice(hands: list[Found]) -> str | None:
    """A single foreign word among the cards may have been meant as a title or a note."""
    foreign = [card for hand in hands for card in hand.cards if card.rank in FOREIGN_RANKS]
    if len(foreign) != 1 or len(foreign[0].rank) < 3 or foreign[0].suited:
        return None
    value = RANKS[foreign[0].rank]
    return f"{foreign[0]} was read as the card {COURT_NAMES.get(value, value)}, the only one not in English."


def _numbers_notice(hands: list[Found]) -> str | None:
    """A first row of 0, 1 is read as cards in a pack that is numbered from 0, but may be pandas' header."""
    tops = [hand.cards[0] for hand in hands]
    if tops[0].token == "0" and len({card.line for card in tops}) == 1 and counts_up(c.token for c in tops):
        return f"The numbers from {tops[0]} were read as cards. If they are a header, put # before them."
    return None


def _passed_over_notice(passed_over: tuple[str, ...]) -> str | None:
    parts = []
    for numbers, group in groupby(passed_over, str.isdigit):
        texts = list(group)
        if numbers and len(texts) > 2 and counts_up(texts):
            parts.append(f"the numbers {texts[0]} to {texts[-1]}")
        else:
            parts += [quoted(text, len(text)) for text in texts]
    return f"Passed over: {', '.join(parts)}." if parts else None
