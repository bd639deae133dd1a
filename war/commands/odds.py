"""`war odds` and `war.odds`."""

from functools import partial
from typing import Any

from war.analysis.findings import Findings
from war.analysis.odds import chances
from war.analysis.odds.chances import odds_report
from war.analysis.odds.known import usual_aces
from war.analysis.odds.question import Question, ask
from war.analysis.odds.rarity import rarity
from war.analysis.report import within_report
from war.commands.flags import SAMPLE
from war.commands.job import Job
from war.commands.playing import play
from war.commands.public import public
from war.commands.reading import USUAL_GAMES, USUAL_PACE, USUAL_SEED, AnyPath, AnyRules, Asked, Cards
from war.commands.terminal import columns, heading, wrapped
from war.game.cards import SEATS
from war.game.errors import InputError
from war.game.options import Option, as_text
from war.game.rules import idle_options
from war.runs.run import Run

EPILOGUE = "Give one of --a, --holds, --seen, --aces, --cards (also with --aces) and --weight."
HELP = {
    "a": ("HAND", "your whole hand, such as 'A K 10'; seats that are not given share the rest of the pack"),
    "in_order": ("", "keep the hands in the order typed"),
    "holds": ("CARDS", "some of your cards, anywhere in a hand of the usual size"),
    "seen": ("CARDS", "your first cards, in order"),
    "aces": ("N", "how many cards of the highest rank you hold"),
    "cards": ("N", "how many cards you hold, in a game of two that is under way"),
    "weight": ("W", "your deck weight, in a game of two"),
    "games": ("N", SAMPLE),
    "out": ("FILE", "write a row per game to .csv, .csv.gz or .parquet"),
}
KNOWN = (*SEATS, "in_order", "holds", "seen", "aces", "cards", "weight")
_KINDS = ({*SEATS, "in_order"}, {"holds"}, {"seen"}, {"aces", "cards"}, {"weight"})
_IN_ORDER = Option(label="In order", default=False, choices={False: "No", True: "Yes"})


@public
def odds(
    rules: AnyRules = None,
    *,
    a: Cards = None,
    b: Cards = None,
    c: Cards = None,
    d: Cards = None,
    e: Cards = None,
    f: Cards = None,
    in_order: bool | None = None,
    holds: Cards = None,
    seen: Cards = None,
    aces: int | None = None,
    cards: int | None = None,
    weight: float | None = None,
    games: int = USUAL_GAMES,
    seed: int = USUAL_SEED,
    minutes: float | None = None,
    pace: float = USUAL_PACE,
    threads: int | None = None,
    out: AnyPath | None = None,
) -> Job[Findings, dict[str, Any]]:
    """A's chances given one of: hands from `a` on, cards that A `holds` or has `seen`, `aces` or `weight`.

    Seats whose hands are not given share the rest of the pack. `cards` is how many A holds in a game of two
    that is under way, and may come with `aces`. `minutes`, `pace` and `out` are as in `simulate`, but for its
    workbook. Notices about typed cards are warnings.

    >>> import war
    >>> round(war.odds(cards=35, games=10_000)["win"]["p"], 1)
    0.7
    """
    known = dict(zip(KNOWN, (a, b, c, d, e, f, in_order, holds, seen, aces, cards, weight), strict=True))
    asked = Asked(rules, threads, games=games, seed=seed, minutes=minutes, pace=pace, played=None, **known)
    question = question_of(asked)
    run = question.run
    return Job(
        play=partial(play, run, asked, out=out, known=known_in(asked)),
        report=lambda found: odds_report(run, found.summary) | within_report(found, asked.minutes),
        text=lambda found: _text(question, found, asked.minutes),
        games=run.games,
        notices=question.notices,
        idle=idle_options(run.rules, run.own_pack),
    )


def known_in(asked: Asked) -> dict[str, str]:
    """What is known of the deal, as it would be typed."""
    return {name: as_text(asked.values[name]) for name in KNOWN if asked.values.get(name, False) is not False}


def question_of(asked: Asked) -> Question:
    """A keyword of one kind replaces what a link knows of any other. A bare link knows the usual aces."""
    rules, games, known = asked.rules, asked.sample, asked.values
    if told := [kind for kind in _KINDS if kind & asked.passed.keys() - {"in_order"}]:
        for name in set(KNOWN).difference(*told, asked.passed):
            known.pop(name, None)
    elif "played" in asked.link.given and not known_in(asked):
        raise InputError("The link gives only the time played. That is a question for war.simulate.")
    elif asked.link.opens == "chances" and asked.link.given.keys().isdisjoint(KNOWN):
        known["aces"] = usual_aces(rules)
    in_order = known.get("in_order", False)
    question = ask(
        Run(rules, asked.seed, games),
        hands=list(map(asked.cards, SEATS)),
        in_order=bool(in_order) if isinstance(in_order, int) else _IN_ORDER.read("in_order", in_order),
        holds=asked.cards("holds"),
        seen=asked.cards("seen"),
        **{name: known.get(name) for name in ("aces", "cards", "weight")},
    )
    asked.check_players(question.run.players)
    return question


def _text(question: Question, findings: Findings, minutes: float | None) -> str:
    names = question.dealing.pack.names
    known = [f"{lot}: {names(cards)}" for lot, _, cards in chances.known_cards(question)]
    parts = [
        heading(question.run, findings.games),
        wrapped(*known),
        wrapped(chances.answer(question, findings), chances.about_wins(question, findings)),
        wrapped(chances.time_left(question, findings), chances.in_time(question, findings, minutes)),
        columns(chances.tiles(question, findings)),
        wrapped(rarity(question), chances.method(question)),
    ]
    return "\n\n".join(filter(None, parts))
