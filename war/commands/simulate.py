"""`war simulate` and `war.simulate`."""

from dataclasses import replace
from functools import partial
from typing import Any

from war.analysis import time_left
from war.analysis.explore import length_sentences, seat_sentences, tiles, win_sentences
from war.analysis.findings import Findings
from war.analysis.report import notable_games, run_report, within_report, within_sentence
from war.commands.job import Job
from war.commands.playing import play, run_of
from war.commands.public import public
from war.commands.reading import USUAL_GAMES, USUAL_PACE, USUAL_SEED, AnyPath, AnyRules, Asked
from war.commands.terminal import heading, wrapped
from war.game.options import MINUTES
from war.game.rules import idle_options

HELP = {
    "played": ("M", "also give the time left after so many minutes; --minutes then counts from there"),
    "out": ("FILE", "write a row per game to .csv, .csv.gz or .parquet, or the summary to .xlsx"),
}
_PLAYED = replace(MINUTES, label="Minutes played", span=(0, 1_000_000))


@public
def simulate(
    rules: AnyRules = None,
    *,
    games: int | str = USUAL_GAMES,
    seed: int = USUAL_SEED,
    minutes: float | None = None,
    played: float | None = None,
    pace: float = USUAL_PACE,
    threads: int | None = None,
    out: AnyPath | None = None,
) -> Job[Findings, dict[str, Any]]:
    """Play games 1 to `games`, or with "all" every deal once.

    With `minutes`, also give the share that end `within` that time, at `pace` seconds a card.
    With `played`, also give the time `left` after so many minutes. `within` is then of the games still going.
    With `out`, also write a row for each game to .csv, .csv.gz or .parquet, or the summary to .xlsx.

    >>> import war
    >>> report = war.simulate("ranks=2&suits=2&shuffle=never", games="all")
    >>> report["games"], report["exact"], report["turns"]["max"]
    (6, True, 3)
    """
    asked = Asked(rules, threads, games=games, seed=seed, minutes=minutes, played=played, pace=pace)
    after = _PLAYED.read("played", asked.values["played"]) if "played" in asked.values else None
    run = run_of(asked)
    return Job(
        play=partial(play, run, asked, out=out),
        report=lambda found: _report(found, after, asked.minutes),
        text=lambda found: _text(found, after, asked.minutes),
        games=run.games,
        idle=idle_options(run.rules),
    )


def _report(findings: Findings, played: float | None, minutes: float | None) -> dict[str, Any]:
    report = run_report(findings.run, findings.summary)
    if played is None:
        return report | within_report(findings, minutes)
    return report | time_left.left_report(time_left.TimeLeft(findings, played), minutes)


def _text(findings: Findings, played: float | None, minutes: float | None) -> str:
    left = [] if played is None else time_left.sentences(time_left.TimeLeft(findings, played), minutes)
    fits = [
        f"{curve.name}: {win_sentences.equation(curve.line, curve.measure)}"
        for curve in map(findings.wins, findings.measures)
        if curve.line and curve.line.slope_estimate.has_interval
    ]
    figures = [*tiles.lengths(findings), *tiles.more(findings), *tiles.seats(findings)]
    parts = [
        heading(findings.run, findings.games),
        wrapped(*left),
        wrapped(
            " ".join(filter(None, [length_sentences.answer(findings), length_sentences.follow_up(findings)])),
            None if left else within_sentence(findings, minutes),
            length_sentences.sums(findings),
            *length_sentences.endings(findings),
            seat_sentences.first_out(findings),
            seat_sentences.unfair_deal(findings) or seat_sentences.fair_deal(findings),
        ),
        "\n".join(f"  {label:<24}{figure:<16}{note}".rstrip() for label, figure, note in figures),
        wrapped(*fits),
        _to_replay(findings),
    ]
    return "\n\n".join(filter(None, parts))


def _to_replay(findings: Findings) -> str | None:
    games = ", ".join(f"{kind} {game}" for kind, game in notable_games(findings).items())
    return wrapped(f"Games for `war replay --game`: {games}.") if games else None
