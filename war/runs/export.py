"""The per-game table as a file, written block by block so that memory stays flat."""

import gzip
import json
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import IO, TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

from war.game.fast.dealing import EveryDeal
from war.game.rules import OUTCOMES, values_of
from war.runs.blocks import OnProgress, in_order, reported
from war.runs.run import Run
from war.runs.summary import Summary
from war.version import __version__

if TYPE_CHECKING:  # Writing a file needs no pandas, which is slow to import.
    import pandas as pd

FORMATS = ("csv", "csv.gz", "parquet")
ROW_GROUP = 131_072
TRIAL_GAMES, TRIAL_CARDS = 10_000, 40_000_000
"""The most that is played to judge a run's work: a fraction of a second."""
COLUMNS = [
    ("game", pa.int64()),
    ("outcome", pa.string()),
    *[(name, pa.int32()) for name in ("turns", "cards_laid", "wars", "deepest_war")],
    ("weight", pa.float64()),
    ("advantage", pa.int32()),
    ("aces", pa.int32()),
]


def _schema(run: Run) -> Any:
    return pa.schema([*COLUMNS, ("first_out", pa.int32())] if run.players > 2 else COLUMNS)


class _Block(NamedTuple):
    games: int
    table: Any
    summary: Summary


def _block(run: Run, first: int, count: int) -> _Block:
    rows, schema = run.rows(first, count), _schema(run)
    derived = {
        "game": np.arange(first, first + len(rows)),
        "outcome": pa.array(OUTCOMES).take(rows["outcome"]),
        "weight": rows["scaled_weight"] / run.players,
    }
    columns = [derived[name] if name in derived else rows[name] for name in schema.names]
    return _Block(len(rows), pa.table(columns, schema=schema), run.summary(rows, first))


def games_within(run: Run, cards: int, pool: Executor | None = None) -> int:
    """About how many of the run's games lay so many `cards` in all, judged quickly from the first few.

    It is all of them unless they plainly lay more, so that nothing is refused by the luck of those few.
    """
    if isinstance(run.known, EveryDeal):  # Its first deals are no fair sample.
        return run.games
    laid = np.zeros(0)
    for block in in_order(partial(_block, run), min(run.games, TRIAL_GAMES), 1, pool):
        laid = np.append(laid, block.table["cards_laid"])
        if laid.sum() > TRIAL_CARDS:
            break
    # A few long games say too little of the spread, which is seldom over the mean.
    at_least = laid.mean() - 4 * max(laid.std(), laid.mean()) / np.sqrt(len(laid))
    return int(cards / laid.mean()) if at_least * run.games > cards else run.games


def write_games(
    run: Run,
    file: IO[bytes],
    kind: str,
    threads: int | None = None,
    on_progress: OnProgress | None = None,
    known: Mapping[str, object] | None = None,
    pool: Executor | None = None,
) -> Summary:
    """Write a row for each game, in one of the `FORMATS`, and return the games' summary.

    `known` is what the run was told of the deal, for a Parquet file to record.
    """
    summary = None
    with _parquet_writer(file, run, known) if kind == "parquet" else _csv_writer(file, run, kind) as write:
        for block in reported(in_order(partial(_block, run), run.games, threads, pool), on_progress):
            write(block.table)
            summary = summary + block.summary if summary else block.summary
    assert summary is not None
    return summary


@contextmanager
def _csv_writer(file: Any, run: Run, kind: str) -> Iterator[Callable[[Any], None]]:
    with ExitStack() as stack:
        if kind == "csv.gz":
            file = stack.enter_context(gzip.GzipFile("", "wb", compresslevel=3, fileobj=file, mtime=0))
        file.write(",".join(_schema(run).names).encode() + b"\n")
        options = pyarrow.csv.WriteOptions(include_header=False, quoting_style="none")
        yield lambda table: pyarrow.csv.write_csv(table, file, options)


@contextmanager
def _parquet_writer(
    file: IO[bytes], run: Run, known: Mapping[str, object] | None
) -> Iterator[Callable[[Any], None]]:
    about = {"version": __version__, "rules": values_of(run.rules), "seed": run.seed, "games": run.games}
    if isinstance(run.known, EveryDeal):  # Its games are deals in dictionary order, not the seed's.
        about["deals"] = run.known.count
    if known:
        about["known"] = known
    schema = _schema(run)
    waiting = schema.empty_table()
    with pyarrow.parquet.ParquetWriter(file, schema.with_metadata({"war_lab": json.dumps(about)})) as writer:

        def write(table: Any) -> None:
            nonlocal waiting
            waiting = pa.concat_tables([waiting, table])
            if len(waiting) >= ROW_GROUP:
                writer.write_table(waiting[:ROW_GROUP].combine_chunks())
                waiting = waiting[ROW_GROUP:]

        yield write
        writer.write_table(waiting.combine_chunks())


def games_frame(run: Run, threads: int | None = None) -> "pd.DataFrame":
    """The table that `write_games` writes, in memory."""
    table = pa.concat_tables(block.table for block in in_order(partial(_block, run), run.games, threads))
    frame: pd.DataFrame = table.to_pandas(self_destruct=True)
    return frame
