"""`war.game_table`, which has no command: `war simulate --out` writes the same table."""

from typing import TYPE_CHECKING

from war.commands.public import public
from war.commands.reading import Variant, read_rules, read_run, read_threads
from war.game.errors import InputError
from war.game.options import GAMES, SEED

if TYPE_CHECKING:
    import pandas as pd

MOST_ROWS = 50_000_000
"""Some 2.5 GB as a DataFrame."""


@public
def game_table(
    rules: Variant = None,
    *,
    games: int | str = GAMES.default,
    seed: int = SEED.default,
    threads: int | None = None,
) -> "pd.DataFrame":
    """A row for each game that `simulate` would play, with its number, outcome and measures.

    >>> import war
    >>> table = war.game_table("face_down=3", games=100)
    >>> table["turns"].tolist()[41] == war.replay("face_down=3", game=42)["turns"]
    True
    """
    run = read_run(read_rules(rules), seed, games)
    if run.games > MOST_ROWS:
        raise InputError(
            f"{run.games:,} games are too many for a table in memory, which holds up to {MOST_ROWS:,}. "
            "simulate(out='games.parquet') writes any number."
        )
    from war.runs.export import games_frame

    return games_frame(run, read_threads(threads))
