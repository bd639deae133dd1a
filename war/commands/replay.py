"""`war replay` and `war.replay`."""

import os
import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from war.commands import flags
from war.commands.public import public
from war.commands.reading import Cards, Path, Variant, cards_text, one_of, read_rules
from war.commands.terminal import print_json, wrapped
from war.game.cards import Deal
from war.game.engine import deal_game
from war.game.errors import InputError, quoted
from war.game.options import GAME_NUMBER, SEED
from war.game.recording import Recording
from war.game.rules import Rules, idle_options
from war.game.text import log
from war.game.text.describe import paragraph

ABOUT = "play one game and print its log"


@public
def replay(
    rules: Variant = None,
    *,
    game: int | None = None,
    a: Cards = None,
    b: Cards = None,
    file: Path | None = None,
    seed: int = SEED.default,
) -> dict[str, Any]:
    """Play one game, with its log: a numbered `game`, the hands `a` and `b`, or the deal in a `file`."""
    return log.replay_report(_recording(read_rules(rules), seed, game, a, b, file).finish())


def add_flags(parser: ArgumentParser) -> None:
    flags.add_seed(parser)
    flags.add_rules(parser)
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument("--game", metavar="N", help="a game of the seed, numbered from 1")
    which.add_argument("--file", help="a deal saved as text or CSV")
    which.add_argument("--a", metavar="HAND", help="A's cards, top card first, such as 'A K 10'")
    parser.add_argument("--b", metavar="HAND", help="B's cards")


def main(arguments: Namespace) -> None:
    rules = flags.rules_of(arguments)
    game = _recording(rules, arguments.seed, arguments.game, arguments.a, arguments.b, arguments.file)
    game.finish()
    own_pack = game.deal.pack if arguments.game is None else None
    flags.mention_idle(arguments, idle_options(game.rules, own_pack))
    if arguments.json:
        print_json(log.replay_report(game))
    else:
        print(wrapped(paragraph(game.rules, own_pack)), end="\n\n")
        log.write_text(game, sys.stdout)


def _recording(rules: Rules, seed: object, game: object, a: Cards, b: Cards, file: Path | None) -> Recording:
    from war.game.text import notation

    if (a is None) != (b is None):
        raise InputError("A typed deal needs both hands: a and b.")
    one_of(game=game, **{"a and b": a}, file=file)
    seed_value, number = SEED.read("seed", seed), GAME_NUMBER.read("game", 1 if game is None else game)
    if game is not None:
        deal = deal_game(rules, seed_value, number)
    else:
        deal = notation.read_hands(cards_text(a), cards_text(b)) if file is None else _deal_in(file)
    return Recording(deal, rules, seed_value, number)


def _deal_in(path: Path) -> Deal:
    from war.game.text import dealfile, notation

    try:
        with open(path, "rb") as file:
            return dealfile.read_file(file.read(notation.MAX_BYTES + 1))
    except OSError as error:
        raise InputError(f"Cannot read {quoted(os.fspath(path), 120)}: {error.strerror}.") from error
