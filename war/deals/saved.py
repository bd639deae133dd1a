"""What a saved game says besides its cards: its rules, seed and game number. A log begins as one."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from war.deals.notation import write_cards
from war.game.cards import Deal, seat_name
from war.game.describe import listed
from war.game.errors import InputError, quoted
from war.game.options import GAME_NUMBER, SEED, as_text
from war.game.rules import Rules, values_of
from war.game.variants import read_query, rules_from, write_variant

VERSION = 2

# A spreadsheet that saves the file again may quote a line, part it into cells or add empty ones.
_PADDING = ' \t",;|'
_HEADING = re.compile(r"War\W+Lab\W+deal\W+version\W+([0-9]{1,9})", re.I)
_FACT = re.compile(r"(rules|seed|game) *[:,;|\t\"](.*)", re.I)
_TEXT_LOG = re.compile(r'[\r\n][ \t",;]*Turn\W+1:')
_JSON_LOG = re.compile(r',\s*"log"\s*:\s*\[')


class Facts(NamedTuple):
    """Each is None unless the file states it."""

    rules: Rules | None = None
    seed: int | None = None
    game: int | None = None


def write_file(deal: Deal, rules: Rules, seed: int, game: int) -> str:
    """A file that opens as the same game.

    >>> print(write_file(Deal(((14, 13), (2, 11))), Rules(face_down=3), 7, 284), end="")
    War Lab deal version 2
    Rules: face_down=3
    Seed: 7
    Game: 284
    A: A K
    B: 2 J
    """
    deal = replace(deal, numbered=rules.cards_up > 1)  # There the letter A would be read as 1.
    lines = {"Rules": write_variant(rules), "Seed": str(seed), "Game": str(game)}
    lines |= {seat_name(seat): write_cards(deal, hand) for seat, hand in enumerate(deal.hands)}
    lines |= {"Aside": write_cards(deal, deal.aside)} if deal.aside else {}
    return f"War Lab deal version {VERSION}\n" + "".join(f"{name}: {text}\n" for name, text in lines.items())


def before_the_log(text: str, *, cut_short: bool) -> str | None:
    """The deal that a text log begins with, or JSON that was `cut_short` in its log. None for other text."""
    if re.match(r"\W*turn\W+a_card\W+b_card", text):
        raise InputError("A log saved as CSV does not hold the deal. Open the deal, or the log as text.")
    if (heading := _HEADING.search(text)) and (log := _TEXT_LOG.search(text, heading.end())):
        return text[: log.start()]
    if cut_short and (log := _JSON_LOG.search(text)):
        return text[: log.start()] + "}"
    return None


def facts_in_lines(text: str) -> tuple[Facts, str]:
    """The facts of a file with War Lab's heading, and its other lines, with any above it as comments."""
    if not (heading := _HEADING.search(text)):
        return Facts(), text
    if int(heading[1]) > VERSION:
        raise InputError("This deal was saved by a newer War Lab. Update this one to open it.")
    lines, start = text.split("\n"), text.count("\n", 0, heading.end())
    stated, rest = dict[str, str](), [f"# {_HEADING.sub('', line)}" for line in lines[: start + 1]]
    for line in lines[start + 1 :]:
        if fact := _FACT.fullmatch(line.strip(_PADDING)):
            name, value = fact[1].lower(), fact[2].partition(" #")[0].strip(_PADDING)
            if stated.setdefault(name, value) != value:
                raise InputError(f"This file has two lines for {quoted(fact[1])}. Remove one.")
        rest.append("" if fact else line)
    return _facts(stated), "\n".join(rest)


def facts_in_json(document: Any) -> tuple[Facts, Any]:
    """The facts in an object with `rules`, as replay's JSON is, and the document without them or a log."""
    if not isinstance(document, dict) or not isinstance(document.get("rules"), dict | str):
        return Facts(), document
    facts = _facts({name: document[name] for name in Facts._fields if document.get(name) is not None})
    rest = {key: value for key, value in document.items() if key not in (*Facts._fields, "log", "joker")}
    joker = document.get("joker") or ""
    for cards in (cards for cards in rest.values() if joker and isinstance(cards, list)):
        cards[:] = [f"Joker={str(joker).removesuffix('.0')}" if card == joker else card for card in cards]
    return facts, rest


def _facts(stated: dict[str, Any]) -> Facts:
    try:
        if isinstance(rules := stated.get("rules"), dict):
            rules = {name: as_text(value) for name, value in rules.items()}
        read = None if rules is None else rules_from(read_query(rules) if isinstance(rules, str) else rules)
        seed = SEED.read("seed", stated["seed"]) if "seed" in stated else None
        return Facts(read, seed, GAME_NUMBER.read("game", stated["game"]) if "game" in stated else None)
    except InputError as error:
        raise InputError(f"In this file, {str(error)[:1].lower()}{str(error)[1:]}") from None


def facts_notice(saved: Facts, used: Facts) -> str | None:
    """Which of a file's facts apply, and which gave way to others."""
    applied, replaced = [], []
    if saved.rules and used.rules:
        values = values_of(used.rules)
        replaced += [name for name, value in values_of(saved.rules).items() if value != values[name]]
        applied.append("other rules" if replaced else "rules")
    for name, value, used_value in (("seed", saved.seed, used.seed), ("game", saved.game, used.game)):
        if value is not None:
            (applied if value == used_value else replaced).append(f"{name} {value}")
    sentences = [f"Playing with the file's {listed(applied)}."] if applied else []
    sentences += [f"What you gave takes the place of the file's {listed(replaced)}."] if replaced else []
    return " ".join(sentences) or None
