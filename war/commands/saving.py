"""Play a run into the file that `--out` names."""

from war.analysis.findings import Findings
from war.commands.out_file import format_of, replacing
from war.commands.reading import Asked, Path
from war.runs.blocks import OnProgress, complete
from war.runs.run import Run


def play_and_save(run: Run, asked: Asked, out: Path | None, on_progress: OnProgress | None) -> Findings:
    """Play a run to its end. If `out` is given, write its games to it, or its summary if it is a workbook."""
    if out is None:
        return Findings(run, complete(run, asked.threads, on_progress), asked.pace)
    from war.runs.export import FORMATS, write_games

    known = asked.known
    kind = format_of(out, FORMATS if known else (*FORMATS, "xlsx"))  # The workbook is about a new deal.
    with replacing(out) as file:
        if kind != "xlsx":
            return Findings(run, write_games(run, file, kind, asked.threads, on_progress, known), asked.pace)
        from war.analysis.explore.sheets import workbook
        from war.runs.table_files import write_workbook

        findings = play_and_save(run, asked, None, on_progress)
        write_workbook(workbook(findings), file)
        return findings
