"""How much there is room for at once, and what the next visitor is told."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

WANTED_FILES = 10_240  # The most that macOS grants. A browser opens six connections as it loads a page.
FULL = "War Lab has as many visitors as it has room for just now. Please try again in a minute."


class Busy(Exception):
    """The same request may succeed later."""

    def response(self) -> Response:
        """Closing the connection frees its file for the next one."""
        headers = {"Retry-After": "30", "Refresh": "30", "Connection": "close"}
        return PlainTextResponse(f"{self}\n", 503, headers)


@dataclass
class Room:
    free: int

    @contextmanager
    def place(self) -> Iterator[None]:
        if self.free <= 0:
            raise Busy(FULL)
        self.free -= 1
        try:
            yield
        finally:
            self.free += 1


REQUESTS = Room(400)
"""For pages, drawings and downloads. Each holds a socket and a thread."""
WORKBENCHES = Room(40)
"""Each holds a session with its tables, a socket, and the three files of an event loop."""


def fit_open_files() -> None:
    """Raise the limit on open files as far as the system lets us, and take no more visitors than then fit."""
    if sys.platform != "win32":  # It has no such limit on sockets.
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)  # For open files, "no limit" is huge.
        files = max(soft, min(WANTED_FILES, hard))
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
        REQUESTS.free, WORKBENCHES.free = min(REQUESTS.free, files // 2), min(WORKBENCHES.free, files // 16)


class WorkbenchDoor:
    """Counts the Workbench's sockets. With no room for another, its page is refused too, to say why."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket" and not scope.get("path", "").endswith("/workbench"):
            return await self._app(scope, receive, send)
        try:
            with WORKBENCHES.place():
                await self._app(scope, receive, send)
        except Busy as busy:
            await busy.response()(scope, receive, send)
