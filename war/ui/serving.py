"""What `st.App` adds around the pages: a warm start, scripts that are fetched once, and a link's preview."""

import asyncio
import gzip
import logging
import threading
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import cache
from pathlib import Path
from urllib.parse import quote

import htpy as h
from cachetools import cached
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import cli_util, config, file_util
from streamlit.web.server import server_util

from war.ui import assets, router, startup
from war.ui.download_queue import WAITING_THREADS

ABOUT = "How long is a game of War, and who wins? Choose your own house rules and see."
PAUSE_SECONDS = 3
"""Before the rest of the warm-up, so that a browser that opened with the server can draw its first charts."""
TYPES = {".js": "text/javascript", ".css": "text/css"}
FOR_GOOD = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}


def lifespan(pages: Path) -> Callable[[object], AbstractAsyncContextManager[None]]:
    @asynccontextmanager
    async def running(_: object) -> AsyncIterator[None]:
        startup.prepare()
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(WAITING_THREADS))
        threading.Thread(target=_warm_up, args=[pages], name="war-warm-up", daemon=True).start()
        if not config.get_option("server.headless"):
            _open_browser()
        yield

    return running


def _warm_up(pages: Path) -> None:
    """Do what the first visitor would wait for. The scheduler keeps the games, for when they come."""
    try:
        startup.load("explore")
        from war.ui import live

        _draw_explore(pages)
        live.rest()  # The neighbouring slider positions can wait too.
        _compressed(assets.files()[assets.plotly_address()])
        time.sleep(PAUSE_SECONDS)
        _draw_explore(pages)
        startup.load("published")
    except Exception as error:  # A visitor who meets the same fault gets it in full.
        if threading.main_thread().is_alive():
            logging.getLogger(__name__).warning("War Lab could not warm up: %s", error)


def _draw_explore(pages: Path) -> None:
    from war.ui.settings import Request

    poll = False
    while router.draw_unseen(Request("explore", "", poll=poll), pages).data["running"]:
        poll = True


def _open_browser() -> None:
    """Streamlit does this for a script, but not for an `st.App`."""
    host = server_util.get_display_address(config.get_option("server.address") or "localhost")
    chosen = config.get_option("browser.serverAddress")
    cli_util.open_browser(server_util.get_url(host if chosen == "localhost" else chosen))


class Front:
    """Answers for the pages' HTML and for our scripts, and leaves all else to Streamlit."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        reading = scope["type"] == "http" and scope["method"] in ("GET", "HEAD")
        response = await self._response(scope) if reading else None
        await (response or self._app)(scope, receive, send)

    async def _response(self, scope: Scope) -> Response | None:
        base = config.get_option("server.baseUrlPath").strip("/")
        prefix = f"/{base}/" if base else "/"
        if not scope["path"].startswith(prefix):
            return None
        address = scope["path"].removeprefix(prefix)
        if address in ("", *router.PAGES):
            return HTMLResponse(_index(), headers={"Cache-Control": "no-cache"})
        file = assets.files().get(address)
        if file is None or file.suffix not in TYPES:
            return None
        if "gzip" not in Headers(scope=scope).get("accept-encoding", ""):
            return FileResponse(file, headers=FOR_GOOD, media_type=TYPES[file.suffix])
        content = await asyncio.to_thread(_compressed, file)
        return Response(content, 200, FOR_GOOD | {"Content-Encoding": "gzip"}, TYPES[file.suffix])


MIDDLEWARE = [Middleware(Front)]


@cached({}, condition=threading.Condition())  # A class that arrives together waits for one compression.
def _compressed(file: Path) -> bytes:
    return gzip.compress(file.read_bytes(), compresslevel=6, mtime=0)


@cache
def _index() -> str:
    """Streamlit's one HTML page, under our name. It starts on plotly.js while Streamlit itself is loading."""
    icon = "data:image/svg+xml," + quote((assets.STATIC / "icon.svg").read_text(encoding="utf-8"))
    preview = {
        "og:title": "War Lab",
        "og:site_name": "War Lab",
        "og:type": "website",
        "og:description": ABOUT,
    }
    head = h.fragment[
        h.title["War Lab"],
        h.meta(name="description", content=ABOUT),
        [h.meta(property=name, content=content) for name, content in preview.items()],
        h.meta(name="twitter:card", content="summary"),
        h.script(
            {"async": True},
            id="war-plotly",
            src=f"./{assets.plotly_address()}",
            fetchpriority="low",
            onerror="this.remove()",
        ),
    ]
    html = Path(file_util.get_static_dir(), "index.html").read_text(encoding="utf-8")
    return html.replace("./favicon.png", icon).replace("<title>Streamlit</title>", str(head))
