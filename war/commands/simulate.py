"""`war simulate` and `war.simulate`."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

from war.commands import flags
from war.commands.public import public
from war.commands.reading import Path, Variant, read_rules, read_run, read_threads
from war.commands.saving import play_and_save
from war.commands.terminal import heading, print_json, progress, wrapped
from war.game.options import GAMES, SEED
from war.game.rules import idle_options

if TYPE_CHECKING:
    from war.runs.run import Run
    from war.runs.summary import Summary

ABOUT = "play many games and print a summary"


@public
def simulate(
    rules: Variant = None,
    *,
    games: int = GAMES.default,
    seed: int = SEED.default,
    threads: int | None = None,
    out: Path | None = None,
) -> dict[str, Any]:
    """Play games 1 to `games`. With `out`, also write a row for each to .csv, .csv.gz or .parquet."""
    from war.analysis.report import run_report

    run = read_run(read_rules(rules), seed, games)
    return run_report(run, play_and_save(run, out, read_threads(threads)))


def add_flags(parser: ArgumentParser) -> None:
    flags.add_size(parser)
    flags.add_pace(parser)
    flags.add_rules(parser)
    parser.add_argument("--out", metavar="FILE", help="write a row per game to .csv, .csv.gz or .parquet")


def main(arguments: Namespace) -> None:
    run = read_run(flags.rules_of(arguments), arguments.seed, arguments.games)
    from war.analysis.report import run_report

    flags.mention_idle(arguments, idle_options(run.rules))
    with progress(run.games) as on_progress:
        summary = play_and_save(run, arguments.out, arguments.threads, on_progress, arguments.pace)
    if arguments.json:
        print_json(run_report(run, summary))
    else:
        print(_text(run, summary, arguments.pace))


def _text(run: "Run", summary: "Summary", pace: float) -> str:
    from war.analysis import stats, tables, words

    outcomes, games = summary.outcomes, summary.notable_games()
    fits = [
        f"{tables.MEASURES[measure]}: {words.equation(line, measure)}"
        for measure in ("weight", "advantage")
        if (line := stats.fit_line(summary.by(measure)))
    ]
    worth_a_look = ", ".join(f"{name} {number}" for name, number in games.items())
    parts = [
        heading(run, summary.games),
        wrapped(
            words.typical_game(summary, pace),
            f"A won {outcomes['a']:,} and B won {outcomes['b']:,}.",
            *words.odd_outcomes(summary),
        ),
        _figures(summary, pace),
        wrapped(*fits, f"Games for `war replay --game`: {worth_a_look}." if games else None),
    ]
    return "\n\n".join(filter(None, parts))


def _figures(summary: "Summary", pace: float) -> str:
    from war.analysis import tables, words

    table = tables.headline(summary, pace).dropna(subset="Value")
    lines = []
    for row in table.to_dict("records"):
        estimate = tables.estimate_in(row, "Value")
        text = words.plus_minus(estimate, most=2) if estimate.margin > 0 else f"{estimate.value:,.10g}"
        lines.append(f"  {row['Figure']:<38}{text}")
    return "\n".join(lines)
