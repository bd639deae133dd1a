"""Downloads. A file is a function of the page's address, so its link needs no session and never expires."""

import io
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import BinaryIO, TextIO

import htpy as h

from war.game.errors import InputError
from war.runs import export
from war.runs.run import Run
from war.runs.summary import Summary
from war.ui import links, live
from war.ui.links import LONGEST_QUERY
from war.ui.protocol import marks
from war.ui.provenance import stem
from war.ui.settings import File, Settings
from war.ui.turns import TURN

MOST_ROWS = 1_000_000
MOST_WORK = 1_500_000_000  # Cards laid: some ten seconds of one thread.
SMALL_ROWS = 10_000
SMALL_WORK = 15_000_000
TABLE_KINDS = {"csv": "CSV", "parquet": "Parquet"}
UNTIL_PLAYED = {"aria-disabled": "true", "title": "Ready when the games are all played"}


def link(
    settings: Settings,
    key: str,
    label: str,
    file: File,
    *,
    running: bool = False,
    kind: str = "war-button",
    query: str | None = None,
) -> h.Node:
    """A link to `/data/PAGE/KEY`. Its `query` is the page's, unless the file needs less.

    Where that is too long for an address, a small file comes with the page's next reply.
    """
    settings.files[key] = file
    query, mark = settings.query() if query is None else query, marks(key=f"file {key}", file=key, waits=True)
    if running:
        return h.a(mark, UNTIL_PLAYED, role="link", class_=kind)[label]
    if len(query) <= LONGEST_QUERY:
        path = key if settings.page == "explore" else f"{settings.page}/{key}"
        return h.a(mark, href=links.href(f"data/{path}", query), download=file.name, class_=kind)[label]
    if file.large:
        return h.span(class_="war-note")[f"{label} is too large to offer with hands this long."]
    return h.button(mark, type="button", class_=kind)[label]


def workbench(settings: Settings) -> str:
    """The address of the Streamlit page, with the visitor's rules, games and seed."""
    return links.href("workbench", settings.href("published").partition("?")[2])


def refuse(settings: Settings, why: str, *keys: str) -> None:
    """If one of these files is being asked for, say why the page does not offer it."""
    if settings.request.file in keys:
        raise InputError(why)


def as_utf8(write: Callable[[TextIO], object]) -> Callable[[BinaryIO], None]:
    def encoded(file: BinaryIO) -> None:
        wrapper = io.TextIOWrapper(file, "utf-8", newline="")
        write(wrapper)
        wrapper.detach()

    return encoded


def rows_allowed(summary: Summary) -> int:
    """How many of the games a per-game download may hold."""
    return max(1, min(summary.games, MOST_ROWS, summary.games * MOST_WORK // summary.work))


def check_rows(settings: Settings, games: int, most: int) -> None:
    """Refuse a table of too many games. One that is plainly too much work is refused before it is played."""
    if settings.request.file not in [f"games.{kind}" for kind in TABLE_KINDS]:
        return
    if games <= most and not settings.request.poll:  # The first look at it has settled that.
        with TURN.aside():
            most = export.games_within(settings.run, MOST_WORK, live.SCHEDULER.fair_pool())
    if games > most:
        raise InputError(
            f"A table here holds about {most:,} of these games, not {games:,}. "
            "`war simulate --out` writes more."
        )


def per_game(settings: Settings, run: Run, summary: Summary, running: bool) -> h.Node:
    """The links to the per-game table. If it is too large, they lead to its first rows."""
    rows = rows_allowed(summary)
    whole, noun = running or rows == run.games, "deal" if summary.every_deal else "game"
    if not whole:
        check_rows(settings, run.games, rows)
    key, which = ("games", f"Every {noun}") if whole else ("first-games", f"First {rows:,} {noun}s")
    name = stem(run.rules, run.seed, "all" if summary.every_deal else rows)
    if summary.every_deal and not (summary.exact and rows == run.games):
        name += f"_first-{rows}"
    large = rows > SMALL_ROWS or summary.work * rows > SMALL_WORK * summary.games
    return [
        link(
            settings,
            f"{key}.{kind}",
            f"{which} ({label})",
            File(f"{name}.{kind}", partial(_write_games, replace(run, games=rows), kind), large),
            running=running,
            query=settings.query(ours=""),
        )
        for kind, label in TABLE_KINDS.items()
    ]


def _write_games(run: Run, kind: str, file: BinaryIO) -> None:
    # Parquet writes seldom. An empty write after each block lets the host stop us in between.
    pool = live.SCHEDULER.fair_pool()
    export.write_games(run, file, kind, 1, on_progress=lambda _: file.write(b""), pool=pool)
