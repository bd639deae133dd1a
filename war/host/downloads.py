"""`/data/`: a page's files, written from its address alone and sent as they are written."""

import io
import threading
import time
import uuid
from contextlib import suppress
from pathlib import PurePath
from typing import Any, BinaryIO, cast

import anyio
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from war.game.errors import InputError, quoted
from war.host.clients import THREADS, Client
from war.host.front import check_page
from war.host.room import Busy
from war.ui import links, live, pages
from war.ui.protocol import Request
from war.ui.settings import File, Visitor

AT_ONCE = {"small": 8, "large": 4, "large Parquet": 1}
"""Each kind has its own queue, so that a small file never waits for a large one. A large Parquet file
takes 40 MiB while it is written, and a CSV 8."""
LONGEST_WAIT = 180  # Seconds in a queue.
LONGEST_PAUSE = 60  # Seconds for which a reader may take nothing.
TYPES = {
    ".csv": "text/csv; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".parquet": "application/vnd.apache.parquet",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_QUEUES = {kind: threading.Semaphore(most) for kind, most in AT_ONCE.items()}


def file(client: Client) -> ASGIApp:
    named = client.request.path_params
    found = _find(Request(named.get("page", pages.PAGES[0]), client.query, file=named["file"]), client)
    large = "large Parquet" if found.name.endswith(".parquet") else "large"
    queue, latest = _QUEUES[large if found.large else "small"], time.monotonic() + LONGEST_WAIT
    while not queue.acquire(timeout=0.5):
        if not client.present():
            raise live.Gone
        if time.monotonic() > latest:
            raise Busy("Other downloads have kept this one waiting too long. Please try again in a minute.")

    async def response(scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await anyio.to_thread.run_sync(_write, found, _Body(send, client), limiter=THREADS)
        finally:
            queue.release()

    return response


def _find(request: Request, client: Client) -> File:
    """Draw the page that offers the file."""
    check_page(request.page)
    links.check_query(request.query)
    drawing = pages.draw_exactly(request, Visitor(f"download {uuid.uuid4()}", client.present))
    if found := drawing.files.get(request.file or ""):
        return found
    if drawing.out_of_time:
        raise Busy(
            f"These games take over {live.SCHEDULER.time_limit:g} seconds here. Try again, or ask for fewer."
        )
    offered = f"It has {', '.join(drawing.files)}." if drawing.files else drawing.words("war-notice")
    raise InputError(f"With these settings the page has no file called {quoted(request.file)}. {offered}")


class _Body(io.RawIOBase):
    """A response's body, for a thread to write. Each write waits for the reader, so memory stays flat."""

    def __init__(self, send: Send, client: Client) -> None:
        self._send, self.client = send, client

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if not self.client.present():
            raise ConnectionAbortedError
        if chunk := bytes(data):
            self.say({"type": "http.response.body", "body": chunk, "more_body": True})
        return len(chunk)

    def say(self, message: Message) -> None:
        async def sent() -> None:
            with anyio.move_on_after(LONGEST_PAUSE, shield=True) as pause:
                await self._send(message)
            if pause.cancelled_caught:
                self.client.leave()

        anyio.from_thread.run(sent)


def _write(file: File, body: _Body) -> None:
    headers = {
        "content-type": TYPES[PurePath(file.name).suffix],
        "content-disposition": f'attachment; filename="{file.name}"',  # A name is made only of our own words.
        "x-content-type-options": "nosniff",
        "cache-control": "no-cache",
    }
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    body.say({"type": "http.response.start", "status": 200, "headers": encoded})
    with suppress(ConnectionAbortedError):  # With no last part, the file shows as cut short.
        if body.client.request.method != "HEAD":
            file.write(cast(BinaryIO, body))
        if body.client.present():
            body.say({"type": "http.response.body", "body": b""})
