"""What stands in front of Streamlit: each link's own HTML, the downloads and the scripts."""

import gzip
import time
import uuid
from functools import partial

import anyio
from starlette.datastructures import Headers
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from war.game.errors import InputError
from war.host import assets, pages, startup
from war.host.downloads import Downloads
from war.ui.protocol import Request

GLANCE_SECONDS = 1.0
"""The longest that a request for HTML waits for games. None are played for it after that."""
DRAWING_THREADS = 128
FOR_GOOD = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
GZIP = {"Content-Encoding": "gzip"}


class Front:
    def __init__(self, app: ASGIApp) -> None:
        self._streamlit, self._downloads = app, Downloads()
        self._drawing = anyio.CapacityLimiter(DRAWING_THREADS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        reading = scope["type"] == "http" and scope["method"] in ("GET", "HEAD")
        ours = reading and scope["path"].startswith(startup.base_path()) and await self._answer(scope)
        await (ours or self._streamlit)(scope, receive, send)

    async def _answer(self, scope: Scope) -> ASGIApp | None:
        address, query = (
            scope["path"].removeprefix(startup.base_path()),
            scope["query_string"].decode("latin-1"),
        )
        accepted = Headers(scope=scope).get("accept-encoding", "")
        takes_gzip = "gzip" in accepted
        if address in ("", *pages.PAGES):
            request, deadline = Request(address or pages.PAGES[0], query), time.monotonic() + GLANCE_SECONDS
            return await anyio.to_thread.run_sync(_page, request, deadline, takes_gzip, limiter=self._drawing)
        if address.startswith("data/"):
            page, _, key = address.removeprefix("data/").rpartition("/")
            return partial(self._downloads.send, Request(page or pages.PAGES[0], query, file=key))
        if address.isalpha() and "text/html" in Headers(scope=scope).get("accept", ""):
            return await anyio.to_thread.run_sync(_no_such_page, address, query, limiter=self._drawing)
        if not (file := assets.files().get(address)):
            return None
        if not takes_gzip:
            return FileResponse(file, headers=FOR_GOOD, media_type="text/javascript")
        coding = "br" if "br" in accepted else "gzip"
        content = await anyio.to_thread.run_sync(assets.compressed, file, coding)
        return Response(content, 200, FOR_GOOD | {"Content-Encoding": coding}, "text/javascript")


def _no_such_page(address: str, query: str) -> Response:
    """Streamlit would answer with a blank page."""
    if address.lower() in pages.PAGES:
        return RedirectResponse(f"./{address.lower()}?{query}")
    pages.load(pages.PAGES[0])
    from war.ui import document

    return HTMLResponse(document.not_found(address), 404)


def _page(request: Request, deadline: float, takes_gzip: bool) -> Response:
    pages.load(request.page)
    from war.ui import document, live
    from war.ui.settings import Settings, Visitor

    visitor = Visitor(f"glance {uuid.uuid4()}", deadline=deadline)
    try:
        drawing, settings = pages.draw(request, visitor), Settings(request)
    except InputError as error:  # The host's settings are at fault.
        return PlainTextResponse(str(error), 500)
    finally:
        live.SCHEDULER.leave(visitor.name)
    html = document.whole(
        drawing, {page: settings.href(page) for page in pages.PAGES}, assets.scripts()
    ).encode()
    headers = {"Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    return (
        HTMLResponse(gzip.compress(html, 6), headers=headers | GZIP)
        if takes_gzip
        else HTMLResponse(html, headers=headers)
    )
