"""`war simulate` and `war.simulate`."""

from functools import partial
from typing import Any

from war.analysis.explore import length_sentences, seat_sentences, tiles, win_sentences
from war.analysis.findings import Findings
from war.analysis.report import run_report, within_report, within_sentence
from war.commands.job import Job
from war.commands.playing import play, run_of
from war.commands.public import public
from war.commands.reading import USUAL_GAMES, USUAL_PACE, USUAL_SEED, AnyRules, Asked, Path
from war.commands.terminal import heading, wrapped
from war.deals.saved import write_file
from war.game.rules import idle_options

HELP = {"out": ("FILE", "write a row per game to .csv, .csv.gz or .parquet, or the summary to .xlsx")}


@public
def simulate(
    rules: AnyRules = None,
    *,
    games: int | str = USUAL_GAMES,
    seed: int = USUAL_SEED,
    minutes: float | None = None,
    pace: float = USUAL_PACE,
    threads: int | None = None,
    out: Path | None = None,
) -> Job[Findings, dict[str, Any]]:
    """Play games 1 to `games`, or with "all" every deal once.

    With `minutes`, also give the share that end `within` that time, at `pace` seconds a card.
    With `out`, also write a row for each game to .csv, .csv.gz or .parquet, or the summary to .xlsx.

    >>> import war
    >>> report = war.simulate("ranks=2&suits=2&shuffle=never", games="all")
    >>> report["games"], report["exact"], report["turns"]["max"]
    (6, True, 3)
    """
    asked = Asked(rules, threads, games=games, seed=seed, minutes=minutes, pace=pace)
    run = run_of(asked)
    return Job(
        play=partial(play, run, asked, out=out),
        report=lambda found: run_report(run, found.summary) | within_report(found, asked.minutes),
        text=lambda found: _text(found, asked.minutes),
        games=run.games,
        idle=idle_options(run.rules),
    )


def _text(findings: Findings, minutes: float | None) -> str:
    fits = [
        f"{curve.name}: {win_sentences.equation(curve.line, curve.measure)}"
        for curve in (findings.weight, findings.advantage)
        if curve.line and curve.line.slope_estimate.has_interval
    ]
    figures = [*tiles.lengths(findings), *tiles.more(findings), *tiles.seats(findings)]
    parts = [
        heading(findings.run, findings.games),
        wrapped(
            " ".join(filter(None, [length_sentences.answer(findings), length_sentences.follow_up(findings)])),
            within_sentence(findings, minutes),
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
    """In a run of every deal, the numbers are not those of a seed's games, so the hands are given."""
    run, notable = findings.run, findings.summary.notable_games()
    if not findings.exact:
        games = ", ".join(f"{name} {number}" for name, number in notable.items())
        return wrapped(f"Games for `war replay --game`: {games}.") if games else None
    if "longest" not in notable:
        return None
    deal = run.dealing.deal(run.seed, notable["longest"])
    saved = write_file(deal, run.rules, run.seed, 1).rstrip()
    return f"The longest, to save and open with `war replay --file`:\n{saved}"
