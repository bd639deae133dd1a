"""`war odds` and `war.odds`."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from war.commands import flags
from war.commands.public import public
from war.commands.reading import Cards, Variant, cards_text, one_of, read_rules, read_run, read_threads
from war.commands.terminal import heading, print_json, progress, wrapped
from war.game.errors import InputError
from war.game.options import GAMES, SEED
from war.game.rules import idle_options, pack_of

if TYPE_CHECKING:
    from war.runs.run import Run
    from war.runs.summary import Summary

ABOUT = "A's chances, given what is known"


@public
def odds(
    rules: Variant = None,
    *,
    a: Cards = None,
    b: Cards = None,
    in_order: bool = False,
    seen: Cards = None,
    aces: int | None = None,
    weight: float | None = None,
    games: int = GAMES.default,
    seed: int = SEED.default,
    threads: int | None = None,
) -> dict[str, Any]:
    """A's chances given one of: the hand `a`, the first cards `seen`, the `aces` or the `weight`."""
    from war.analysis.odds.known import odds_report
    from war.runs.blocks import complete

    run = _knowing(read_run(read_rules(rules), seed, games), a, b, in_order, seen, aces, weight)
    return odds_report(run, complete(run, read_threads(threads)))


def add_flags(parser: ArgumentParser) -> None:
    flags.add_size(parser)
    flags.add_pace(parser)
    flags.add_rules(parser)
    known = parser.add_mutually_exclusive_group(required=True)
    known.add_argument("--seen", metavar="CARDS", help="A's first cards")
    known.add_argument("--aces", metavar="N", help="how many cards of the highest rank A holds")
    known.add_argument("--weight", metavar="W", help="A's deck weight")
    known.add_argument("--a", metavar="HAND", help="A's cards, such as 'A K 10'")
    parser.add_argument("--b", metavar="HAND", help="B's cards (default: the rest of the pack)")
    parser.add_argument("--in-order", action="store_true", help="keep the hands in the order typed")


def main(arguments: Namespace) -> None:
    run = read_run(flags.rules_of(arguments), arguments.seed, arguments.games)
    run = _knowing(
        run, arguments.a, arguments.b, arguments.in_order, arguments.seen, arguments.aces, arguments.weight
    )
    from war.analysis.odds.known import odds_report
    from war.runs.blocks import complete

    flags.mention_idle(arguments, idle_options(run.rules, run.own_pack))
    with progress(run.games) as on_progress:
        summary = complete(run, arguments.threads, on_progress)
    if arguments.json:
        print_json(odds_report(run, summary))
    else:
        print(_text(run, summary, arguments.pace))


def _knowing(
    run: "Run", a: Cards, b: Cards, in_order: bool, seen: Cards, aces: object, weight: object
) -> "Run":
    from war.analysis.odds import known

    if a is None and (b is not None or in_order):
        raise InputError("B's hand and the in-order option need A's hand too.")
    one_of(a=a, seen=seen, aces=aces, weight=weight)
    pack = pack_of(run.rules)
    if a is not None:
        b_text = None if b is None else cards_text(b)
        return replace(run, known=known.given_hands(pack, cards_text(a), b_text, in_order))
    if seen is not None:
        return replace(run, known=known.given_seen(pack, cards_text(seen)))
    return replace(
        run, known=known.given_weight(pack, weight) if aces is None else known.given_aces(pack, aces)
    )


def _text(run: "Run", summary: "Summary", pace: float) -> str:
    from war.analysis import sentences, stats, words
    from war.analysis.findings import Findings
    from war.analysis.odds import chances
    from war.game.fast.dealing import KnownHands, Seen

    known, chance = run.dealing, stats.win_chance(summary)
    hands = (
        dict(zip("AB", known.hands, strict=True))
        if isinstance(known, KnownHands)
        else {"Seen": known.cards}
        if isinstance(known, Seen)
        else {}
    )
    parts = [
        heading(run, summary.games),
        wrapped(*(f"{name}: {known.pack.names(hand)}" for name, hand in hands.items())),
        wrapped(
            chances.answer(known, summary),
            f"The 95% interval is {words.chance_range(chance)}." if chance else None,
            sentences.typical_game(Findings(run, summary, pace)),
            *sentences.odd_outcomes(Findings(run, summary, pace)),
            chances.rarity(known),
        ),
    ]
    return "\n\n".join(filter(None, parts))
