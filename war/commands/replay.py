"""`war replay` and `war.replay`."""

from collections.abc import Iterator
from typing import Any

from war.commands.job import Job
from war.commands.public import public
from war.commands.reading import AnyPath, AnyRules, Asked, Cards, asks_for_all, path_of
from war.commands.terminal import wrapped
from war.deals import log, notation
from war.deals.dealfile import open_file
from war.deals.near_miss import near_miss
from war.game.cards import SEATS, Deal, Pack, seat_name, share_out
from war.game.describe import paragraph
from war.game.engine import deal_game
from war.game.errors import InputError, quoted
from war.game.every_deal import nth_order, why_not_every_deal
from war.game.examples import EXAMPLES
from war.game.options import GAME_NUMBER, SEED, Option, as_text
from war.game.recording import Recording
from war.game.reproduce import DEAL
from war.game.rules import OPTIONS, Rules, hand_sizes, idle_options, pack_of, seated

HELP = {
    "game": ("N", "a game of the seed, or deal-N from an exact run; with your own deal, its shuffles"),
    "a": ("HAND", "A's cards, top card first, such as 'A K 10'"),
    "file": ("FILE", "a deal as text, CSV or JSON, or a saved game or log"),
    "seed": ("N", f"{SEED.valid} (default: the file's, or {SEED.default})"),
}
_EXAMPLE = Option(label="Example", default=None, choices={name: name for name in EXAMPLES})


@public
def replay(
    rules: AnyRules = None,
    *,
    game: int | str | None = None,
    a: Cards = None,
    b: Cards = None,
    c: Cards = None,
    d: Cards = None,
    e: Cards = None,
    f: Cards = None,
    file: AnyPath | None = None,
    seed: int | None = None,
) -> Job[Recording, dict[str, Any]]:
    """Play one game, with its log: a numbered `game`, the hands `a` to `f`, or the deal in a `file`.

    `game` may also be a deal that an exact run names, such as "deal-16960".
    With hands or a file, `seed` and `game` pick the shuffles during play. A saved game's own rules, seed and
    number apply wherever none is given. Notices about the cards, such as words passed over, are warnings.

    >>> import war
    >>> war.replay(a="A K", b="2 3", c=[4, 5])["outcome"]
    'a'
    """
    hands = dict(zip(SEATS, (a, b, c, d, e, f), strict=True))
    asked = Asked(rules, game=game, seed=seed, example=None, aside=None, seats=None, **hands)
    recording, notices = _recording(asked, file)
    dealt = file is None and asked.values.keys().isdisjoint(("a", "example"))
    own_pack = None if dealt else recording.deal.pack
    return Job(
        play=lambda _: recording.finish(),
        report=log.replay_report,
        text=lambda game: _lines(game, own_pack),
        notices=notices,
        idle=idle_options(recording.rules, own_pack),
    )


def _lines(game: Recording, own_pack: Pack | None) -> Iterator[str]:
    yield wrapped(paragraph(game.rules, own_pack)) + "\n\n"
    yield from log.text_lines(game)


def _recording(asked: Asked, file: AnyPath | None) -> tuple[Recording, list[str]]:
    """The game that is asked for, and the notices to show with it. A bare link to Replay shows game 1."""
    values, seats = asked.values, len(SEATS)
    if "seats" in values:  # The link keeps later hands, which are not in play.
        seats = max(OPTIONS["players"].read("seats", values["seats"]), asked.rules.players)
    typed = _typed_hands(list(map(asked.cards, SEATS[:seats])))
    named = asked.link.opens == "replay" or values.keys() & {"game", "example"}
    if (typed and file is not None) or not (typed or file is not None or named):
        raise InputError("Give a game's number, or else exactly one of these: the hands a and b, a file.")
    if not typed and file is None and (deal := _deal_of_exact_run(asked)):
        return Recording(deal, asked.rules, asked.seed, GAME_NUMBER.default), []
    numbers = {"seed": asked.seed, "game": GAME_NUMBER.read("game", values.get("game", 1))}
    if file is not None:
        given = {name: number for name, number in numbers.items() if name in values}
        return _saved_game(path_of("file", file), asked.options | given)
    if typed:
        asked.check_players(len(typed))
        rules = seated(asked.rules, len(typed))
        deal = notation.read_hands(*typed, aside=values.get("aside", ""), rules=rules)
        notices = _with_near_miss(deal, rules, notation.reading_notice(*typed))
        return Recording(deal, rules, *numbers.values()), notices
    if "example" in values:  # It brings its own rules, and only a keyword picks other shuffles.
        example = EXAMPLES[_EXAMPLE.read("example", values["example"])]
        game = numbers["game"] if "game" in asked.passed else 1
        return Recording(example.deal, example.rules, asked.seed, game), []
    return Recording(deal_game(asked.rules, *numbers.values()), asked.rules, *numbers.values()), []


def _deal_of_exact_run(asked: Asked) -> Deal | None:
    """The deal that `game` names, if it does. With the link of an exact run, a bare number is a deal's."""
    game = as_text(asked.values.get("game", "")).strip().lower()
    exact_link = asked.link.opens != "replay" and asks_for_all(asked.link.given.get("games"))
    if not game.startswith(DEAL) and not (game and exact_link):
        return None
    if reason := why_not_every_deal(asked.rules):
        raise InputError(f"{quoted(game)} is a deal of an exact run, so give that run's rules. {reason}")
    pack, number = pack_of(asked.rules), GAME_NUMBER.read("A deal's number", game.removeprefix(DEAL))
    hands, aside = share_out(nth_order(pack, number), hand_sizes(asked.rules))
    return Deal(hands, pack.joker, aside)


def _typed_hands(hands: list[str | None]) -> list[str]:
    typed = [hand for hand in hands if hand is not None]
    if typed and None in hands[: max(len(typed), 2)]:
        missing = hands.index(None)
        raise InputError(
            f"{seat_name(missing)}'s hand is missing. A typed deal needs both hands, a and b, "
            "and then c to f in order."
        )
    return typed


def _saved_game(path: str, given: dict[str, Any]) -> tuple[Recording, list[str]]:
    try:
        with open(path, "rb") as file:
            data = file.read(notation.MAX_BYTES + 1)
    except (OSError, ValueError) as error:  # A path with a null in it is a ValueError.
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {quoted(path, 120)}: {reason}.") from error
    opened = open_file(data, given=given)
    seed = SEED.default if opened.seed is None else opened.seed
    recording = Recording(opened.deal, opened.rules, seed, opened.game or GAME_NUMBER.default)
    return recording, _with_near_miss(opened.deal, opened.rules, *opened.notices)


def _with_near_miss(deal: Deal, rules: Rules, *notices: str | None) -> list[str]:
    return list(filter(None, [*notices, near_miss(deal, rules)]))
