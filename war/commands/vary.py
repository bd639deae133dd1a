"""`war vary` and `war.vary`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

from war.analysis.compare.grid import MOST_VARIANTS, Axis, Grid, impossible, read_axis
from war.commands import flags
from war.commands.out_file import format_of, replacing
from war.commands.public import public
from war.commands.reading import Variant, asks_for_every_deal, read_run, read_size, read_threads
from war.commands.terminal import columns, print_json, progress, wrapped
from war.game.describe import count_of
from war.game.errors import InputError, quoted
from war.game.options import GAMES, SEED, as_text
from war.game.rules import Rules, idle_options, values_of
from war.game.variants import read_query

if TYPE_CHECKING:
    from war.analysis.compare.rule_map import Cell
    from war.runs.run import Run

ABOUT = "play every value of one or two rules"
PRINTED = ("median", "mean", "minutes", "endless", "win")


@public
def vary(
    rules: Variant = None,
    *,
    games: int = GAMES.default,
    seed: int = SEED.default,
    threads: int | None = None,
    **options: str | Iterable[Any],
) -> dict[str, Any]:
    """Play `rules` with every combination of the values of one or two options. The last varies fastest.

    Values come as a list, a range, or text such as "2..13". Each variant plays `games` games.

    >>> import war
    >>> report = war.vary("suits=1", ranks=[4, 8, 16], games=20_000)
    >>> [round(variant["turns"]["mean"]) for variant in report["variants"]]
    [4, 16, 64]
    """
    base = read_query(rules) if isinstance(rules, str) else values_of(rules or Rules())
    grid = Grid.of(base, [read_axis(name, values) for name, values in options.items()])
    runs, workers = _runs(grid, seed, games), read_threads(threads)
    from war.analysis.report import run_report
    from war.runs.blocks import complete

    return _report(grid, [run_report(run, complete(run, workers)) for run in runs])


def add_flags(parser: ArgumentParser) -> None:
    flags.add_size(parser, " for each variant, or all")
    flags.add_pace(parser)
    flags.add_rules(parser)
    parser.add_argument("--out", metavar="FILE", help="write a row for each variant to .csv")
    parser.add_argument(
        "axes",
        nargs="+",
        metavar="OPTION=VALUES",
        help=f"one or two, such as ranks=2..13 suits=1,4; at most {MOST_VARIANTS} variants in all",
    )


def main(arguments: Namespace) -> None:
    grid = Grid.of(flags.rule_values(arguments), list(map(_axis, arguments.axes)))
    runs = _runs(grid, arguments.seed, arguments.games)
    _mention_idle(arguments, grid)
    from war.analysis.compare.rule_map import tidy_table
    from war.runs.table_files import write_csv

    with ExitStack() as stack:
        if arguments.out is not None:  # Opened first, so that a bad path is refused before the wait.
            format_of(arguments.out, ["csv"])
            file = stack.enter_context(replacing(arguments.out))
        reports, cells = _play(runs, arguments.threads, arguments.pace)
        if arguments.out is not None:
            write_csv(tidy_table(grid, cells, runs[0].seed, arguments.pace), file)
    if arguments.json:
        print_json(_report(grid, reports))
    else:
        print(_text(grid, cells, runs[0]))


def _axis(text: str) -> Axis:
    name, equals, values = text.partition("=")
    if not equals:
        raise InputError(f"{quoted(text)} gives no values. Write a rule and its values, such as ranks=2..13.")
    return read_axis(name.strip().replace("-", "_"), values)


def _runs(grid: Grid, seed: object, games: object) -> list["Run"]:
    """Every variant's run, so that an impossible one is refused before any is played."""
    read_size(seed, 1 if asks_for_every_deal(games) else games)  # A slip in these is no variant's fault.
    runs = []
    for rules in grid.variants:
        try:
            runs.append(read_run(rules, seed, games))
        except InputError as error:
            raise impossible(grid.values_in(rules), error) from error
    return runs


def _mention_idle(arguments: Namespace, grid: Grid) -> None:
    idle = set.intersection(*map(idle_options, grid.variants))
    flags.mention_idle(arguments, idle)
    for axis in grid.axes:
        if axis.name in flags.rule_values(arguments):
            print(f"war: {flags.flag_of(axis.name)} gives way to {axis.name}={axis.text}.", file=sys.stderr)
        if axis.name in idle:
            print(
                f"war: {axis.name} can have no effect with these cards and the other rules.", file=sys.stderr
            )


def _play(runs: list["Run"], threads: int | None, pace: float) -> tuple[list[dict[str, Any]], list["Cell"]]:
    """One run after another, keeping only each one's figures."""
    from war.analysis.compare.rule_map import Cell
    from war.analysis.compare.yardsticks import KeepFigures
    from war.analysis.report import run_report
    from war.runs.blocks import complete

    reports, cells = [], []
    with progress(sum(run.games for run in runs)) as on_progress:
        for run in runs:
            summary = complete(run, threads, on_progress)
            reports.append(run_report(run, summary))
            cells.append(Cell(run.rules, KeepFigures(pace)(run, summary), run.games))
    return reports, cells


def _report(grid: Grid, reports: list[dict[str, Any]]) -> dict[str, Any]:
    exact = {"exact": True} if reports[0].get("exact") else {}
    return {"options": [axis.name for axis in grid.axes], **exact, "variants": reports}


def _text(grid: Grid, cells: list["Cell"], first: "Run") -> str:
    from war.analysis.compare import growth, rule_map
    from war.analysis.compare.yardsticks import YARDSTICKS, margin_note

    found = rule_map.RuleMap(grid, cells, "mean")
    rows = [[*(axis.name for axis in grid.axes), *(YARDSTICKS[name].heading for name in PRINTED)]]
    for rules, figures, _ in cells:
        shown = [YARDSTICKS[name].with_doubt(figures[name] if figures else None) for name in PRINTED]
        rows.append([*map(as_text, grid.values_in(rules).values()), *shown])
    sample = f"{count_of(first.games, 'game')} each, seed {first.seed}. Margins are 95%."
    return "\n\n".join(
        [
            wrapped(
                *rule_map.answer(found),
                *rule_map.notes(found),
                growth.sentence(found, growth.power_laws(found)),
            ),
            columns(rows),
            wrapped(
                rule_map.shared_rules(grid),
                f"{'Every deal once. Figures are exact.' if first.exact else sample} "
                "Lengths cover the games that ended.",
                margin_note(cell.figures[name] for cell in cells if cell.figures for name in PRINTED),
            ),
        ]
    )
