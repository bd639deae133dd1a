"""`war odds` and `war.odds`."""

import sys
import warnings
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

from war.commands import flags
from war.commands.public import public
from war.commands.reading import (
    Cards,
    Variant,
    cards_text,
    check_players,
    read_size,
    read_threads,
    rules_given,
)
from war.commands.terminal import columns, heading, print_json, progress, wrapped
from war.game.cards import SEATS, seat_name
from war.game.options import GAMES, SEED
from war.game.rules import idle_options
from war.game.variants import rules_from

if TYPE_CHECKING:
    from war.analysis.findings import Findings
    from war.analysis.odds.question import Question

ABOUT = "A's chances, given what is known"


@public
def odds(
    rules: Variant = None,
    *,
    a: Cards = None,
    b: Cards = None,
    c: Cards = None,
    d: Cards = None,
    e: Cards = None,
    f: Cards = None,
    in_order: bool | None = False,
    holds: Cards = None,
    seen: Cards = None,
    aces: int | None = None,
    cards: int | None = None,
    weight: float | None = None,
    games: int = GAMES.default,
    seed: int = SEED.default,
    threads: int | None = None,
) -> dict[str, Any]:
    """A's chances given one of: hands from `a` on, the first cards `seen`, the `aces` or the `weight`.

    Seats whose hands are not given share the rest of the pack. `cards` is how many A holds in a game of two
    that is under way, and may come with `aces`. Notices about typed cards are warnings.

    >>> import war
    >>> round(war.odds(cards=35, games=10_000)["win"]["p"], 1)
    0.7
    """
    question = _question(
        rules_given(rules),
        read_size(seed, games),
        hands=[None if hand is None else cards_text(hand) for hand in (a, b, c, d, e, f)],
        in_order=bool(in_order),
        holds=None if holds is None else cards_text(holds),
        seen=None if seen is None else cards_text(seen),
        aces=aces,
        cards=cards,
        weight=weight,
    )
    from war.analysis.odds.chances import odds_report
    from war.runs.blocks import complete

    for notice in question.notices:
        warnings.warn(notice, stacklevel=3)  # Past the wrapper that `public` adds.
    return odds_report(question.run, complete(question.run, read_threads(threads)))


def add_flags(parser: ArgumentParser) -> None:
    flags.add_size(parser)
    flags.add_pace(parser)
    known = parser.add_argument_group("what is known: one of these, or --cards with --aces")
    known.add_argument("--aces", metavar="N", help="how many cards of the highest rank A holds")
    known.add_argument(
        "--cards", metavar="N", help="how many cards A holds, in a game of two that is under way"
    )
    known.add_argument(
        "--holds", metavar="CARDS", help="some of A's cards, anywhere in a hand of the usual size"
    )
    known.add_argument("--seen", metavar="CARDS", help="A's first cards, in order")
    known.add_argument("--weight", metavar="W", help="A's deck weight, in a game of two")
    known.add_argument("--a", metavar="HAND", help="A's whole hand, such as 'A K 10'")
    hands = parser.add_argument_group("with --a; seats that are not given share the rest of the pack")
    for seat in SEATS[1:]:
        hands.add_argument(f"--{seat}", metavar="HAND", help=f"{seat.upper()}'s cards")
    hands.add_argument("--in-order", action="store_true", help="keep the hands in the order typed")
    flags.add_rules(parser)


def main(arguments: Namespace) -> None:
    question = _question(
        flags.rule_values(arguments),
        read_size(arguments.seed, arguments.games),
        hands=[getattr(arguments, seat) for seat in SEATS],
        **{
            name: getattr(arguments, name)
            for name in ("in_order", "holds", "seen", "aces", "cards", "weight")
        },
    )
    from war.analysis.findings import Findings
    from war.analysis.odds.chances import odds_report
    from war.runs.blocks import complete

    run = question.run
    for notice in question.notices:
        print(f"war: {notice}", file=sys.stderr)
    flags.mention_idle(arguments, idle_options(run.rules, run.own_pack))
    with progress(run.games) as on_progress:
        summary = complete(run, arguments.threads, on_progress)
    if arguments.json:
        print_json(odds_report(run, summary))
    else:
        print(_text(question, Findings(run, summary, arguments.pace)))


def _question(given: dict[str, Any], size: tuple[int, int], **known: Any) -> "Question":
    from war.analysis.odds.question import ask
    from war.runs.run import Run

    question = ask(Run(rules_from(given), *size), **known)
    check_players(given, question.run.players)
    return question


def _text(question: "Question", findings: "Findings") -> str:
    from war.analysis.odds import chances

    names = question.dealing.pack.names
    cards = [f"{seat_name(seat)}: {names(hand)}" for seat, hand in enumerate(question.hands)]
    parts = [
        heading(question.run, findings.games),
        wrapped(*cards, f"{question.mode.capitalize()}: {names(question.named)}" if question.named else None),
        wrapped(chances.answer(question, findings), *chances.follow_ups(question, findings)),
        columns(chances.tiles(question, findings)),
        wrapped(chances.rarity(question), chances.method(question)),
    ]
    return "\n\n".join(filter(None, parts))
