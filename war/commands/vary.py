"""`war vary` and `war.vary`."""

from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from war.analysis.compare import grid as grids
from war.analysis.compare import map_report
from war.analysis.compare.figures import STATISTICS, figures_of, margin_note
from war.analysis.compare.grid import MOST_COMBINATIONS, Axis, Grid, impossible, read_axis
from war.analysis.compare.map_report import tidy_table
from war.analysis.compare.rule_map import RuleMap
from war.analysis.report import run_report
from war.commands.flags import SAMPLE
from war.commands.job import Job
from war.commands.out_file import format_of, replacing
from war.commands.playing import play, run_of
from war.commands.public import public
from war.commands.reading import (
    USUAL_GAMES,
    USUAL_SEED,
    AnyPath,
    AnyRules,
    Asked,
    RuleFlags,
    listed,
    read_rules,
)
from war.commands.terminal import columns, games_of_each, wrapped
from war.game.errors import InputError, quoted
from war.game.options import Option, as_text
from war.game.reproduce import flag_of
from war.game.rules import OPTIONS, idle_options, values_of
from war.runs.blocks import OnProgress
from war.runs.run import Run
from war.runs.sweeps import Sample
from war.runs.table_files import write_csv

PRINTED = ("median", "mean", "minutes", "endless", "win")
HELP = {
    "varied": (
        "OPTION=VALUES",
        f"one or two, such as ranks=2..13 suits=1,4; at most {MOST_COMBINATIONS} variants in all",
    ),
    "games": ("N", f"{SAMPLE} for each variant, or all"),
    "out": ("FILE", "write a row for each variant to .csv"),
}
MAP = ("map_rules", "across", "across_values", "across_cards", "down", "down_values")
_RULE = Option(label="Rule", default=None, choices=dict.fromkeys(OPTIONS, ""))
_AXES = {"across": _RULE, "down": replace(_RULE, choices={**_RULE.choices, "none": ""})}


class _Played(NamedTuple):
    reports: list[dict[str, Any]]
    found: RuleMap


@public
def vary(
    rules: AnyRules = None,
    *,
    games: int | str = USUAL_GAMES,
    seed: int = USUAL_SEED,
    threads: int | None = None,
    **options: str | Iterable[Any],
) -> Job[_Played, dict[str, Any]]:
    """Play `rules` with every combination of the values of one or two options. The last varies fastest.

    Values come as a list, a range, or text such as "2..13". Each variant plays `games` games.
    With no options, a link to the dashboard's map gives them.

    >>> import war
    >>> report = war.vary("suits=1", ranks=[4, 8, 16], games=20_000)
    >>> [round(variant["turns"]["mean"]) for variant in report["variants"]]
    [4, 16, 64]
    """
    asked = Asked(rules, threads, games=games, seed=seed, **dict.fromkeys(MAP))
    link = asked.values
    if "map_rules" in link:
        asked.options = values_of(read_rules(link["map_rules"]))
    if options or not (asked.link.opens == "map" or link.keys() & MAP):
        axes = [
            read_axis(name, values if isinstance(values, str) else listed(name, values))
            for name, values in options.items()
        ]
        return _job(Grid.of(asked.options, axes), asked)
    names = {name: option.read(name, link[name]) for name, option in _AXES.items() if name in link}
    if unused := grids.passed_over(asked.rules, link):
        raise InputError(unused[0])
    grid = grids.grid_for(asked.rules, {**link, **names})
    if "games" not in asked.passed:
        asked.games = grids.games_each(grid, asked.sample)
    return _job(grid, asked)


def from_words(
    rules: RuleFlags,
    *varied: str,
    games: object = None,
    seed: object = None,
    pace: object = None,
    threads: object = None,
    out: AnyPath | None = None,
) -> Job[_Played, dict[str, Any]]:
    asked = Asked(rules, threads, games=games, seed=seed, pace=pace)
    grid = Grid.of(asked.options, list(map(_axis, varied)))
    job, notices = _job(grid, asked, out), []
    for axis in grid.axes:
        if axis.name in rules:
            notices.append(f"{flag_of(axis.name)} gives way to {axis.name}={axis.text}.")
        if axis.name in job.idle:
            notices.append(f"{axis.name} can have no effect with these cards and the other rules.")
    return replace(job, notices=notices)


def _axis(text: str) -> Axis:
    name, equals, values = text.partition("=")
    if not equals:
        raise InputError(f"{quoted(text)} gives no values. Write a rule and its values, such as ranks=2..13.")
    return read_axis(name.strip().replace("-", "_"), values)


def _job(grid: Grid, asked: Asked, out: AnyPath | None = None) -> Job[_Played, dict[str, Any]]:
    """An impossible variant is refused before any is played."""
    runs = []
    for rules in grid.variants:
        try:
            runs.append(run_of(asked, rules))
        except InputError as error:
            raise impossible(grid.values_in(rules), error) from error
    if out is not None:
        format_of(out, ["csv"])
    return Job(
        play=partial(_play, grid, runs, asked, out),
        report=lambda played: _report(grid, played.reports),
        text=lambda played: _text(played.found, runs[0]),
        games=sum(run.games for run in runs),
        idle=set.intersection(*map(idle_options, grid.variants)),
    )


def _play(
    grid: Grid, runs: list[Run], asked: Asked, out: AnyPath | None, on_progress: OnProgress | None
) -> _Played:
    """One run after another, keeping only each one's figures. A bad path is refused before the wait."""
    reports, samples = [], []
    with nullcontext() if out is None else replacing(out) as file:
        for run in runs:
            findings = play(run, asked, on_progress)
            reports.append(run_report(run, findings.summary))
            samples.append(Sample(figures_of(findings), run.games))
        found = RuleMap(grid, samples, "mean")
        if file:
            write_csv(tidy_table(found, asked.seed, asked.pace), file)
    return _Played(reports, found)


def _report(grid: Grid, reports: list[dict[str, Any]]) -> dict[str, Any]:
    exact = {"exact": True} if reports[0].get("exact") else {}
    return {"options": [axis.name for axis in grid.axes], **exact, "variants": reports}


def _text(found: RuleMap, first: Run) -> str:
    grid = found.grid
    rows = [[*(axis.name for axis in grid.axes), *(STATISTICS[name].heading for name in PRINTED)]]
    for rules, played, *_ in found.cells:
        shown = [STATISTICS[name].with_margin(played.digest[name] if played else None) for name in PRINTED]
        rows.append([*map(as_text, grid.values_in(rules).values()), *shown])
    return "\n\n".join(
        [
            wrapped(*map_report.answer(found), *map_report.notes(found)),
            columns(rows),
            wrapped(map_report.shared_rules(grid), games_of_each(first, first.games), margin_note(rows)),
        ]
    )
