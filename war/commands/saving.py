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
    """Play a run to its end, writing its games to `out` if that is given."""
    if out is None:
        from war.runs.blocks import complete

        return complete(run, threads, on_progress)
    from war.runs.export import save_games

    return save_games(run, out, threads, on_progress)
