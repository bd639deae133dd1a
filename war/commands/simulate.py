"""`war simulate` and `war.simulate`."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

from war.commands import flags
from war.commands.public import public
from war.commands.reading import Path, Variant, read_rules, read_run, read_threads
from war.commands.saving import play_and_save
from war.commands.terminal import heading, print_json, progress, wrapped
from war.deals.saved import write_file
from war.game.options import GAMES, SEED
from war.game.rules import idle_options

if TYPE_CHECKING:
    from war.analysis.findings import Findings

ABOUT = "play many games and print a summary"


@public
def simulate(
    rules: Variant = None,
    *,
    games: int | str = GAMES.default,
    seed: int = SEED.default,
    threads: int | None = None,
    out: Path | None = None,
) -> dict[str, Any]:
    """Play games 1 to `games`, or with "all" every deal once.

    With `out`, also write a row for each game to .csv, .csv.gz or .parquet, or the summary to .xlsx.

    >>> import war
    >>> report = war.simulate("ranks=2&suits=2&shuffle=never", games="all")
    >>> report["games"], report["exact"], report["turns"]["max"]
    (6, True, 3)
    """
    from war.analysis.report import run_report

    run = read_run(read_rules(rules), seed, games)
    return run_report(run, play_and_save(run, out, read_threads(threads)))


def add_flags(parser: ArgumentParser) -> None:
    flags.add_size(parser, also="; or all, for every deal once")
    flags.add_pace(parser)
    flags.add_rules(parser)
    about = "write a row per game to .csv, .csv.gz or .parquet, or the summary to .xlsx"
    parser.add_argument("--out", metavar="FILE", help=about)


def main(arguments: Namespace) -> None:
    run = read_run(flags.rules_of(arguments), arguments.seed, arguments.games)
    from war.analysis.findings import Findings
    from war.analysis.report import run_report

    flags.mention_idle(arguments, idle_options(run.rules))
    with progress(run.games) as on_progress:
        summary = play_and_save(run, arguments.out, arguments.threads, on_progress, arguments.pace)
    if arguments.json:
        print_json(run_report(run, summary))
    else:
        print(_text(Findings(run, summary, arguments.pace)))


def _text(findings: "Findings") -> str:
    from war.analysis import seat_sentences, sentences, tiles, win_sentences

    fits = [
        f"{curve.name}: {win_sentences.equation(curve.line, curve.measure)}"
        for curve in (findings.weight, findings.advantage)
        if curve.line and curve.line.slope_estimate.has_interval
    ]
    figures = [*tiles.lengths(findings), *tiles.seats(findings)]
    parts = [
        heading(findings.run, findings.games),
        wrapped(
            " ".join(filter(None, [sentences.answer(findings), sentences.follow_up(findings)])),
            *sentences.odd_outcomes(findings),
            sentences.no_endless_game(findings),
            sentences.turn_limit(findings),
            seat_sentences.first_out(findings),
            seat_sentences.unfair_deal(findings),
        ),
        "\n".join(f"  {label:<24}{figure:<16}{note}".rstrip() for label, figure, note in figures),
        wrapped(*fits),
        _to_replay(findings),
    ]
    return "\n\n".join(filter(None, parts))


def _to_replay(findings: "Findings") -> str | None:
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
