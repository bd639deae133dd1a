"""Download buttons. A file is built only on a click, and large ones wait their turn."""

import io
import itertools
import logging
import tempfile
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import PurePath
from typing import Any, BinaryIO, TextIO

import pandas as pd
import streamlit as st
from streamlit import runtime

from war.game.options import as_text
from war.game.rules import Rules, changes, values_of
from war.runs.run import Run
from war.runs.summary import Summary
from war.ui import live
from war.ui.state import keep_settings

MOST_ROWS = 1_000_000
MOST_WORK = 1_500_000_000  # Cards laid: some ten seconds of one thread.
HELD_BYTES = 32 * 2**20
HELD_SECONDS = 8
TYPES = {
    ".csv": "text/csv",
    ".txt": "text/plain",
    ".parquet": "application/vnd.apache.parquet",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
Write = Callable[[BinaryIO], object]

# Files are held from a thread that belongs to no visitor, which Streamlit would warn about each time.
logging.getLogger("streamlit.runtime.scriptrunner_utils.script_run_context").addFilter(
    lambda record: not record.threadName or not record.threadName.startswith(("asyncio", "war-download"))
)


class _Shelf:
    """Keeps each built file for a few seconds, and counts the bytes kept.

    Left alone, Streamlit drops a built file as soon as any two reruns end, whoever's they are: on a busy
    server before the browser has asked for it, and on a quiet one never.
    """

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._held: dict[int, int] = {}

    def wait_for_room(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: sum(self._held.values()) < HELD_BYTES)

    def hold(self, data: bytes, mime: str, name: str) -> None:
        with self._changed:
            place = next(n for n in itertools.count() if n not in self._held)
            self._held[place] = len(data)
        runtime.get_instance().media_file_mgr.add(
            data, mime, f"held.{place}", name, is_for_static_download=True
        )
        timer = threading.Timer(HELD_SECONDS, self._release, [place])
        timer.daemon, timer.name = True, "war-download"
        timer.start()

    def _release(self, place: int) -> None:
        files = runtime.get_instance().media_file_mgr
        files.add(b"", "text/plain", f"held.{place}")
        files.remove_orphaned_files()  # The first sweep marks the file,
        files.remove_orphaned_files()  # and the second drops it.
        with self._changed:
            del self._held[place]
            self._changed.notify_all()


_SHELF = _Shelf()
# One thread builds all large files, so each reuses the memory that the last one freed.
_QUEUE = ThreadPoolExecutor(1, thread_name_prefix="war-download")


def button(
    label: str, name: str, write: Write, *, key: str, heavy: bool = False, disabled: bool = False
) -> None:
    mime, visitor = TYPES[PurePath(name).suffix], live.visitor()

    def build() -> bytes:
        if heavy:
            _SHELF.wait_for_room()
        with tempfile.TemporaryFile() if heavy else io.BytesIO() as file:
            if live.is_present(visitor):
                write(file)
            file.seek(0)
            _SHELF.hold(data := file.read(), mime, name)
        return data

    def queued() -> bytes:
        return _QUEUE.submit(build).result()

    about = "Ready when the games are all played." if disabled else None
    st.download_button(
        label,
        queued if heavy else build,
        name,
        mime,
        key,
        about,
        "ignore",
        icon=":material/download:",
        disabled=disabled,
    )


def as_utf8(write: Callable[[TextIO], object]) -> Write:
    def encoded(file: Any) -> None:
        wrapper = io.TextIOWrapper(file, "utf-8", newline="")
        write(wrapper)
        wrapper.detach()

    return encoded


def stem(rules: Rules, seed: int, games: int | None = None) -> str:
    """The start of a file's name, which says what run it holds. It is made only of our own words."""
    changed = [f"{name.replace('_', '-')}-{value}" for name, value in changes(rules).items()]
    parts = ["war", *(changed or ["standard"]), f"seed-{seed}", *([f"{games}-games"] if games else [])]
    if len("_".join(parts)) > 160:  # With every rule changed, the values alone must do.
        parts[1 : 1 + len(changed)] = map(as_text, values_of(rules).values())
    return "_".join(parts)


def write_csv(table: pd.DataFrame, file: BinaryIO) -> None:
    content = table.to_csv(index=False, lineterminator="\n", float_format="%.15g")
    file.write(content.encode("utf-8" if content.isascii() else "utf-8-sig"))  # Excel needs the mark.


def write_workbook(sheets: Mapping[str, pd.DataFrame], file: BinaryIO) -> None:
    options = {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}
    with pd.ExcelWriter(file, engine="xlsxwriter", engine_kwargs={"options": options}) as book:
        for name, table in sheets.items():
            table.to_excel(book, sheet_name=name, index=False, freeze_panes=(1, 0))
            book.sheets[name].autofit()


def table(frame: pd.DataFrame, name: str, topic: str, running: bool) -> None:
    """A chart's table, folded away, beside its download."""
    with st.container(horizontal=True, wrap=False):
        fold = st.expander("Table", key=f"table-{topic}", on_change=keep_settings)
        button(
            "CSV",
            f"{name}_{topic}.csv",
            lambda file: write_csv(frame, file),
            key=f"csv-{topic}",
            disabled=running,
        )
    if fold.open:
        fold.dataframe(frame.round(3), hide_index=True, placeholder="–")


def rows_allowed(summary: Summary) -> int:
    return max(1, min(summary.games, MOST_ROWS, summary.games * MOST_WORK // summary.work))


def flags(rules: Rules, seed: int) -> str:
    """Rules and seed as the `war` command takes them."""
    words = [
        f"--{name.replace('_', '-')} {value}".removesuffix(" true") for name, value in changes(rules).items()
    ]
    return " ".join([*words, f"--seed {seed}"])


def per_game(run: Run, summary: Summary, running: bool) -> None:
    rows = rows_allowed(summary)
    for kind, label in (("csv", "CSV"), ("parquet", "Parquet")):

        def write(file: BinaryIO, kind: str = kind) -> None:
            from war.runs.export import write_games

            write_games(Run(run.rules, run.seed, rows), file, kind, threads=1)

        which = "Every game" if rows == run.games or running else f"First {rows:,} games"
        button(
            f"{which} ({label})",
            f"{stem(run.rules, run.seed, rows)}.{kind}",
            write,
            key=f"games-{kind}",
            heavy=True,
            disabled=running,
        )
