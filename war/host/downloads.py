"""`/data/`: a page's files, written from its address alone and sent as they are written."""

import io
import threading
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, BinaryIO, cast

import anyio
from starlette.responses import PlainTextResponse
from starlette.types import Receive, Scope, Send

from war.game.errors import InputError, quoted
from war.host import pages
from war.ui.links import check_query
from war.ui.protocol import Request

if TYPE_CHECKING:
    from war.ui.settings import File

AT_ONCE = {"drawing": 16, "small": 8, "large": 4, "large Parquet": 1}
"""Each step has its own queue, so that a small file never waits for a large one. A large Parquet file
takes 40 MiB while it is written, and a CSV 8."""
MOST_WAITING = 200
LONGEST_WAIT = 180  # Seconds in a queue.
LONGEST_PAUSE = 60  # Seconds for which a reader may take nothing.
TYPES = {
    ".csv": "text/csv; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".parquet": "application/vnd.apache.parquet",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class Busy(Exception):
    """The same request may succeed later."""


class Downloads:
    def __init__(self) -> None:
        self._queues = {step: anyio.Semaphore(most) for step, most in AT_ONCE.items()}
        self._threads = anyio.CapacityLimiter(sum(AT_ONCE.values()))

    async def send(self, request: Request, scope: Scope, receive: Receive, send: Send) -> None:
        gone = threading.Event()

        async def watch_the_reader() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            gone.set()
            tasks.cancel_scope.cancel()

        async with anyio.create_task_group() as tasks:
            tasks.start_soon(watch_the_reader)
            try:
                file = await self._in_turn("drawing", lambda: _find(request, lambda: not gone.is_set()))
                head_only = scope["method"] == "HEAD"
                large = "large Parquet" if file.name.endswith(".parquet") else "large"
                step = large if file.large else "small"
                await self._in_turn(step, lambda: _write(file, send, gone, head_only))
            except InputError as error:
                await PlainTextResponse(f"{error}\n", 400)(scope, receive, send)
            except Busy as error:
                await PlainTextResponse(f"{error}\n", 503, {"Retry-After": "30"})(scope, receive, send)
            tasks.cancel_scope.cancel()

    async def _in_turn(self, step: str, work: Callable[[], Any]) -> Any:
        queue = self._queues[step]
        with anyio.move_on_after(LONGEST_WAIT) as waiting:
            if queue.statistics().tasks_waiting >= MOST_WAITING:
                raise Busy("Too many downloads are waiting. Please try again in a minute.")
            await queue.acquire()
        if waiting.cancelled_caught:
            raise Busy("Other downloads have kept this one waiting too long. Please try again in a minute.")
        try:
            return await anyio.to_thread.run_sync(work, limiter=self._threads)
        finally:
            queue.release()


def _find(request: Request, present: Callable[[], bool]) -> "File":
    """Draw the page that offers the file. Where the page would make do with part of a link, this refuses."""
    if request.page not in pages.PAGES:
        raise InputError(f"There is no page called {quoted(request.page)}.")
    pages.load("published")  # And with it pandas, which a file may need.
    from war.ui import links, live
    from war.ui.settings import Settings, Visitor

    check_query(request.query)
    settings, visitor = Settings(request), Visitor(f"download {uuid.uuid4()}", present)
    if refusals := settings.notices[:5] + [links.NOT_EVERY_DEAL] * settings.sampled_instead:
        raise InputError("\n".join(refusals))
    try:
        drawing = pages.draw_whole(request, visitor)
    finally:
        live.SCHEDULER.leave(visitor.name)
    if file := drawing.files.get(request.file or ""):
        return file
    if drawing.out_of_time:
        raise Busy(
            f"These games take over {live.SCHEDULER.time_limit:g} seconds here. Try again, or ask for fewer."
        )
    offered = f"It has {', '.join(drawing.files)}." if drawing.files else drawing.words("war-notice")
    raise InputError(f"With these settings the page has no file called {quoted(request.file)}. {offered}")


class _Body(io.RawIOBase):
    """A response's body, for a thread to write. Each write waits for the reader, so memory stays flat."""

    def __init__(self, send: Send, gone: threading.Event) -> None:
        self._send, self._gone = send, gone

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self._gone.is_set():
            raise ConnectionAbortedError
        if chunk := bytes(data):
            self.say({"type": "http.response.body", "body": chunk, "more_body": True})
        return len(chunk)

    def say(self, message: dict[str, Any]) -> None:
        async def sent() -> None:
            with anyio.move_on_after(LONGEST_PAUSE, shield=True) as pause:
                await self._send(message)
            if pause.cancelled_caught:
                self._gone.set()

        anyio.from_thread.run(sent)


def _write(file: "File", send: Send, gone: threading.Event, head_only: bool) -> None:
    headers = {
        "content-type": TYPES[PurePath(file.name).suffix],
        "content-disposition": f'attachment; filename="{file.name}"',  # A name is made only of our own words.
        "x-content-type-options": "nosniff",
        "cache-control": "no-cache",
    }
    body, encoded = _Body(send, gone), [(name.encode(), value.encode()) for name, value in headers.items()]
    body.say({"type": "http.response.start", "status": 200, "headers": encoded})
    with suppress(ConnectionAbortedError):  # With no last part, the file shows as cut short.
        if not head_only:
            file.write(cast(BinaryIO, body))
        if not gone.is_set():
            body.say({"type": "http.response.body", "body": b""})
