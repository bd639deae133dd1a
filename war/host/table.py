"""Every address that War Lab answers. The rest are Streamlit's: the Workbench and the health checks."""

from typing import Any

from starlette.convertors import StringConvertor, register_url_convertor
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route

from war.host import assets, downloads, front, room, startup
from war.host.clients import Attended


class PageName(StringConvertor):
    """Any word that Streamlit does not answer for, so that a mistyped page can be named."""

    regex = "(?!workbench$|healthz$)[A-Za-z]+"


register_url_convertor("page", PageName())


def routes() -> list[Route]:
    table: list[tuple[str, str, Any]] = [
        ("GET", "", Attended(front.page)),
        ("GET", "{page:page}", Attended(front.page)),
        ("POST", "draw/{version}", Attended(front.drawing)),
        ("GET", "data/{file}", Attended(downloads.file)),
        ("GET", "data/{page}/{file}", Attended(downloads.file)),
        ("GET", "scripts/{version}/{name}", assets.script),
    ]
    # Streamlit puts only its own routes under `server.baseUrlPath`.
    return [Route(startup.base_path() + path, answer, methods=[method]) for method, path, answer in table]


def middleware() -> list[Middleware]:
    """Streamlit compresses neither `/` nor its own scripts, which are 7.7 MB without it."""
    return [Middleware(room.WorkbenchDoor), Middleware(GZipMiddleware, compresslevel=5)]
