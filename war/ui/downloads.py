"""Download buttons. A file is built only on a click."""

import io
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import BinaryIO, TextIO

import streamlit as st

from war.runs.run import Run
from war.runs.summary import Summary
from war.ui import live
from war.ui.download_queue import LARGE, SMALL, Order, Write
from war.ui.provenance import stem

MOST_ROWS = 1_000_000
MOST_WORK = 1_500_000_000  # Cards laid: some ten seconds of one thread.
SMALL_ROWS = 10_000
SMALL_WORK = 15_000_000
TYPES = {
    ".csv": "text/csv",
    ".txt": "text/plain",
    ".parquet": "application/vnd.apache.parquet",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def button(
    label: str, name: str, write: Write, *, key: str, large: bool = False, disabled: bool = False
) -> None:
    """`write` is called on a click, away from the script's thread. Over `SMALL_ROWS` rows is `large`."""
    visitor = live.visitor()
    order = Order(name, TYPES[PurePath(name).suffix], write, visitor, partial(live.is_present, visitor))
    st.download_button(
        label,
        partial((LARGE if large else SMALL).build, order),
        file_name=name,
        mime=order.mime,
        key=key,
        help="Ready when the games are all played." if disabled else None,
        on_click="ignore",
        icon=":material/download:",
        disabled=disabled,
    )


def as_utf8(write: Callable[[TextIO], object]) -> Write:
    def encoded(file: BinaryIO) -> None:
        wrapper = io.TextIOWrapper(file, "utf-8", newline="")
        write(wrapper)
        wrapper.detach()

    return encoded


def rows_allowed(summary: Summary) -> int:
    """How many of the games a per-game download may hold."""
    return max(1, min(summary.games, MOST_ROWS, summary.games * MOST_WORK // summary.work))


def per_game(run: Run, summary: Summary, running: bool) -> None:
    """The two buttons for the per-game table."""
    rows = rows_allowed(summary)
    noun = "deal" if summary.every_deal else "game"
    which = f"Every {noun}" if rows == run.games or running else f"First {rows:,} {noun}s"
    name = stem(run.rules, run.seed, "all" if summary.every_deal else rows)
    if summary.every_deal and not (summary.exact and rows == run.games):
        name += f"_first-{rows}"
    for kind, label in (("csv", "CSV"), ("parquet", "Parquet")):
        button(
            f"{which} ({label})",
            f"{name}.{kind}",
            partial(_write_games, replace(run, games=rows), kind),
            key=f"games-{kind}",
            large=rows > SMALL_ROWS or summary.work * rows > SMALL_WORK * summary.games,
            disabled=running,
        )


def _write_games(run: Run, kind: str, file: BinaryIO) -> None:
    from war.runs.export import write_games

    # Parquet writes seldom. An empty write after each block lets the queue stop us in between.
    write_games(run, file, kind, threads=1, on_progress=lambda _: file.write(b""))
