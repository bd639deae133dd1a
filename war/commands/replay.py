"""`war replay` and `war.replay`."""

import os
import sys
import warnings
from argparse import ArgumentParser, Namespace
from typing import Any

from war.commands import flags
from war.commands.public import public
from war.commands.reading import Cards, Path, Variant, cards_text, check_players, rules_given
from war.commands.terminal import print_json, wrapped
from war.deals import log, notation
from war.deals.near_miss import near_miss
from war.game.cards import SEATS, Deal, seat_name
from war.game.describe import paragraph
from war.game.engine import deal_game
from war.game.errors import InputError, quoted
from war.game.options import GAME_NUMBER, SEED
from war.game.recording import Recording
from war.game.rules import Rules, idle_options, seated
from war.game.variants import rules_from

ABOUT = "play one game and print its log"


@public
def replay(
    rules: Variant = None,
    *,
    game: int | None = None,
    a: Cards = None,
    b: Cards = None,
    c: Cards = None,
    d: Cards = None,
    e: Cards = None,
    f: Cards = None,
    file: Path | None = None,
    seed: int | None = None,
) -> dict[str, Any]:
    """Play one game, with its log: a numbered `game`, the hands `a` to `f`, or the deal in a `file`.

    With hands or a file, `seed` and `game` pick the shuffles during play. A saved game's own rules, seed and
    number apply wherever none is given. Notices about the cards, such as words passed over, are warnings.

    >>> import war
    >>> war.replay(a="A K", b="2 3", c=[4, 5])["outcome"]
    'a'
    """
    hands = [None if hand is None else cards_text(hand) for hand in (a, b, c, d, e, f)]
    recording, notices = _recording(rules_given(rules), seed, game, hands, file)
    for notice in notices:
        warnings.warn(notice, stacklevel=3)  # Past the wrapper that `public` adds.
    return log.replay_report(recording.finish())


def add_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", help=f"{SEED.valid} (default: the file's, or {SEED.default})")
    flags.add_rules(parser)
    parser.add_argument(
        "--game", metavar="N", help="a game of the seed, numbered from 1; with your own deal, its shuffles"
    )
    parser.add_argument("--file", help="a deal as text, CSV or JSON, or a saved game or log")
    parser.add_argument("--a", metavar="HAND", help="A's cards, top card first, such as 'A K 10'")
    for seat in SEATS[1:]:
        parser.add_argument(f"--{seat}", metavar="HAND", help=f"{seat.upper()}'s cards")


def main(arguments: Namespace) -> None:
    hands = [getattr(arguments, seat) for seat in SEATS]
    given = flags.rule_values(arguments)
    game, notices = _recording(given, arguments.seed, arguments.game, hands, arguments.file)
    for notice in notices:
        print(f"war: {notice}", file=sys.stderr)
    own_pack = None if arguments.file is None and arguments.a is None else game.deal.pack
    flags.mention_idle(arguments, idle_options(game.rules, own_pack))
    if arguments.json:
        print_json(log.replay_report(game.finish()))
    else:
        print(wrapped(paragraph(game.rules, own_pack)), end="\n\n")
        log.write_text(game.finish(), sys.stdout)


def _recording(
    options: dict[str, Any], seed: object, game: object, hands: list[str | None], file: Path | None
) -> tuple[Recording, list[str]]:
    """The game that is asked for, and the notices to show with it."""
    typed = _typed_hands(hands)
    if (typed and file is not None) or not (typed or file is not None or game is not None):
        raise InputError("Give a game's number, or else exactly one of these: the hands a and b, a file.")
    numbers = {
        name: option.read(name, value)
        for name, option, value in (("seed", SEED, seed), ("game", GAME_NUMBER, game))
        if value is not None
    }
    if file is not None:
        return _saved_game(file, options | numbers)
    rules, dealt = rules_from(options), (numbers.get("seed", SEED.default), numbers.get("game", 1))
    if not typed:
        return Recording(deal_game(rules, *dealt), rules, *dealt), []
    check_players(options, len(typed))
    deal, rules = notation.read_hands(*typed), seated(rules, len(typed))
    return Recording(deal, rules, *dealt), _with_near_miss(deal, rules, notation.language_notice(*typed))


def _typed_hands(hands: list[str | None]) -> list[str]:
    typed = [hand for hand in hands if hand is not None]
    if typed and None in hands[: max(len(typed), 2)]:
        missing = hands.index(None)
        raise InputError(
            f"{seat_name(missing)}'s hand is missing. A typed deal needs both hands, a and b, "
            "and then c to f in order."
        )
    return typed


def _saved_game(path: Path, given: dict[str, Any]) -> tuple[Recording, list[str]]:
    from war.deals.dealfile import open_file

    try:
        with open(path, "rb") as file:
            data = file.read(notation.MAX_BYTES + 1)
    except (OSError, ValueError) as error:  # A path with a null in it is a ValueError.
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {quoted(os.fspath(path), 120)}: {reason}.") from error
    opened = open_file(data, given=given)
    seed = SEED.default if opened.seed is None else opened.seed
    recording = Recording(opened.deal, opened.rules, seed, opened.game or GAME_NUMBER.default)
    return recording, _with_near_miss(opened.deal, opened.rules, *opened.notices)


def _with_near_miss(deal: Deal, rules: Rules, *notices: str | None) -> list[str]:
    return list(filter(None, [*notices, near_miss(deal, rules)]))
