"""Play a run into the file that `--out` names."""

from typing import TYPE_CHECKING

from war.commands.reading import Path
from war.game.options import PACE

if TYPE_CHECKING:
    from war.runs.blocks import OnProgress
    from war.runs.run import Run
    from war.runs.summary import Summary


def play_and_save(
    run: "Run",
    out: Path | None,
    threads: int | None,
    on_progress: "OnProgress | None" = None,
    pace: float = PACE.default,
) -> "Summary":
    """Play a run to its end. If `out` is given, write its games to it, or its summary if it is a workbook."""
    from war.runs.blocks import complete

    if out is None:
        return complete(run, threads, on_progress)
    from war.commands.out_file import format_of, replacing
    from war.runs.export import FORMATS, write_games

    kind = format_of(out, (*FORMATS, "xlsx"))
    with replacing(out) as file:
        if kind != "xlsx":
            return write_games(run, file, kind, threads, on_progress)
        from war.analysis.findings import Findings
        from war.analysis.tables import workbook
        from war.runs.table_files import write_workbook

        summary = complete(run, threads, on_progress)
        write_workbook(workbook(Findings(run, summary, pace)), file)
        return summary
