"""How many visitors there is room for, and what the next one is told."""

import sys
import time

import anyio
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from war.host import pages

MOST_VISITORS = 400
FILES_EACH = 4  # A socket, and the three of an event loop that Streamlit makes for each session.
SPARE_FILES = 64
WANTED_FILES = 10_240  # The most that macOS grants. A browser opens six connections as it loads a page.
ARRIVAL_SECONDS = 0.04
"""Between two new sessions. The thread that starts them also sends every reply, which a rush would delay."""
FULL = "War Lab has as many visitors as it has room for just now. Please try again in a minute.\n"


def allow_open_files() -> int:
    """Raise the limit as far as the system lets us. Returns how many visitors there is then room for."""
    if sys.platform == "win32":  # It has no such limit on sockets.
        return MOST_VISITORS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)  # For open files, "no limit" is a huge number.
    files = max(soft, min(WANTED_FILES, hard))
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return min(MOST_VISITORS, (files - SPARE_FILES) // FILES_EACH)


class Door:
    """Counts the open pages. When there is no room, it refuses another page, but no script or download."""

    def __init__(self, app: ASGIApp) -> None:
        self._app, self._places = app, allow_open_files()
        self._next_arrival = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        joining = scope["type"] == "websocket"
        opening = scope["type"] == "http" and scope["path"].rpartition("/")[2] in ("", *pages.PAGES)
        if self._places <= 0 and (joining or opening):
            await PlainTextResponse(FULL, 503, {"Retry-After": "30", "Refresh": "30"})(scope, receive, send)
            return
        self._places -= joining
        try:
            if joining:
                await anyio.sleep(self._wait_to_join())
            await self._app(scope, receive, send)
        finally:
            self._places += joining

    def _wait_to_join(self) -> float:
        now = time.monotonic()
        due = max(self._next_arrival, now)
        self._next_arrival = due + ARRIVAL_SECONDS
        return due - now
