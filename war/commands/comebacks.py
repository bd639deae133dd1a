"""`war comebacks` and `war.comebacks`."""

from typing import Any

from war.analysis import comebacks as sentences
from war.analysis.comebacks import Comebacks, comebacks_report
from war.analysis.report import within_report, within_sentence
from war.analysis.words import chance_with_margin
from war.commands.job import Job
from war.commands.playing import run_of
from war.commands.public import public
from war.commands.reading import USUAL_GAMES, USUAL_PACE, USUAL_SEED, AnyRules, Asked
from war.commands.terminal import columns, heading, wrapped
from war.game.describe import count_of
from war.game.rules import idle_options
from war.runs.blocks import complete
from war.runs.comebacks import ComebackRun

PRINTED_CARDS = (1, 2, 3, 5, 10, 15, 20, 30, 50)
PRINTED_TURNS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)


@public
def comebacks(
    rules: AnyRules = None,
    *,
    games: int | str = USUAL_GAMES,
    seed: int = USUAL_SEED,
    minutes: float | None = None,
    pace: float = USUAL_PACE,
    threads: int | None = None,
) -> Job[Comebacks, dict[str, Any]]:
    """Who wins after falling to a few cards, or after leading, in the games that `simulate` would play.

    >>> import war
    >>> five = war.comebacks(games=10_000)["from_cards"][4]
    >>> five["cards"], round(five["won"] / five["players"], 2)
    (5, 0.07)
    """
    asked = Asked(rules, threads, games=games, seed=seed, minutes=minutes, pace=pace)
    run = run_of(asked)
    task = ComebackRun.of(run)
    return Job(
        play=lambda on_progress: Comebacks(task, complete(task, asked.threads, on_progress), asked.pace),
        report=lambda found: comebacks_report(found) | within_report(found.findings, asked.minutes),
        text=lambda found: _text(found, asked.minutes),
        games=run.games,
        idle=idle_options(run.rules),
    )


def _text(found: Comebacks, minutes: float | None) -> str:
    tables = {
        ("Down to", "Still wins"): {k: share for k, share in found.from_cards.items() if k in PRINTED_CARDS},
        ("After turn", "Leader wins"): {t: share for t, share in found.leader.items() if t in PRINTED_TURNS},
    }
    won = count_of(sum(found.findings.summary.wins), "game")
    said = (sentences.answer, sentences.lead, sentences.changes, sentences.greatest)
    parts = [
        heading(found.findings.run, found.findings.games),
        wrapped(*(say(found) for say in said), within_sentence(found.findings, minutes)),
        *(
            columns([headings, *([f"{n:,}", chance_with_margin(share)] for n, share in shares.items())])
            for headings, shares in tables.items()
            if shares
        ),
        f"Comebacks and leads are counted in the {won} that someone won.",
    ]
    return "\n\n".join(parts)
