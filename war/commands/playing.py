"""Play the run that was asked for, into the file that `--out` names if there is one."""

from collections.abc import Mapping

from war.analysis.explore.sheets import workbook
from war.analysis.findings import Findings
from war.commands.out_file import format_of, replacing
from war.commands.reading import AnyPath, Asked
from war.game.rules import Rules
from war.runs.blocks import OnProgress, complete
from war.runs.export import FORMATS, write_games
from war.runs.run import Run
from war.runs.table_files import write_workbook


def run_of(asked: Asked, rules: Rules | None = None) -> Run:
    rules = rules or asked.rules
    return Run(rules, asked.seed, asked.games) if asked.games else Run.every_deal(rules, asked.seed)


def play(
    run: Run,
    asked: Asked,
    on_progress: OnProgress | None,
    out: AnyPath | None = None,
    known: Mapping[str, object] | None = None,
) -> Findings:
    """Play a run to its end. If `out` is given, write its games to it, or its summary if it is a workbook.

    `known` is what the run was told of the deal.
    """
    if out is None:
        return Findings(run, complete(run, asked.threads, on_progress), asked.pace)
    kind = format_of(out, FORMATS if known else (*FORMATS, "xlsx"))  # The workbook is about a new deal.
    with replacing(out) as file:
        if kind != "xlsx":
            return Findings(run, write_games(run, file, kind, asked.threads, on_progress, known), asked.pace)
        findings = play(run, asked, on_progress)
        write_workbook(workbook(findings), file)
        return findings
