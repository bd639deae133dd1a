"""A page for a browser: first the HTML that its link opens, and then a drawing after each edit."""

import base64
import io
import logging
import threading
import time
import uuid
from weakref import WeakValueDictionary

import msgspec
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, RedirectResponse, Response

from war.game.errors import InputError, quoted
from war.host import assets
from war.host.clients import Client
from war.ui import document, live, pages, parts, qr, rule_controls, screen
from war.ui.moved import moved
from war.ui.protocol import Request, SentFile
from war.ui.settings import File, Settings, Visitor

HTML_SECONDS = 1.0
"""The longest that a request for HTML waits for games. None are played for it after that."""
FAULT = "A fault in War Lab kept this from being worked out. Try other settings or another page."
_LATEST: WeakValueDictionary[str, Client] = WeakValueDictionary()  # Each tab's request that is in hand.
_ARRIVING = threading.Lock()


def page(client: Client) -> Response:
    name, query = client.request.path_params.get("page", pages.PAGES[0]), client.query
    if name.lower() not in pages.PAGES:
        return HTMLResponse(document.not_found(name), 404)
    if name not in pages.PAGES:
        return RedirectResponse(f"./{name.lower()}?{query}")
    if there := moved(Request(name, query)):
        return RedirectResponse(f"./{there.page}?{there.query}")
    visitor = Visitor(f"link {uuid.uuid4()}", client.present, time.monotonic() + HTML_SECONDS)
    try:
        drawn = _drawn(request := Request(name, query), visitor)
    finally:
        live.SCHEDULER.leave(visitor.name)
    html = document.whole(drawn, Settings(request), assets.addresses())
    return HTMLResponse(html, headers={"Cache-Control": "no-cache"})


def drawing(client: Client) -> Response:
    if client.request.path_params["version"] != assets.version():
        return PlainTextResponse("War Lab has been upgraded. Please reload the page.\n", 409)
    try:
        request = msgspec.json.decode(client.body, type=Request)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise InputError(f"This is no request for a drawing: {error}") from None
    check_page(request.page)
    _replace_earlier(client, request)
    drawn = _drawn(request, Visitor(f"tab {request.tab}", client.present))
    reply, file = drawn.reply.copy(), drawn.files.get(request.file or "")
    reply["title"] = document.headline(drawn)
    reply["file"] = _sent(file) if file and not file.large and not reply["running"] else None
    reply["qr"] = qr.code(request.qr) if request.qr else None
    return JSONResponse(reply)


def check_page(name: str) -> None:
    if name not in pages.PAGES:
        raise InputError(f"There is no page called {quoted(name)}.")


def _replace_earlier(client: Client, request: Request) -> None:
    """A tab waits only for its latest request, in whichever order they arrive."""
    client.number = request.number
    with _ARRIVING:
        other = _LATEST.setdefault(request.tab, client)
        if other is not client:
            earlier, _LATEST[request.tab] = sorted([other, client], key=lambda each: each.number)
            earlier.leave()


def _sent(file: File) -> SentFile:
    """For an address that is too long to be a download's."""
    file.write(written := io.BytesIO())
    return {"name": file.name, "data": base64.b64encode(written.getvalue()).decode()}


def _drawn(request: Request, visitor: Visitor) -> screen.Drawing:
    """A fault of ours leaves the controls and the other pages working."""
    try:
        return pages.draw(request, visitor)
    except (live.Gone, OSError):
        raise
    except InputError as error:
        notice = str(error)
    except Exception:
        logging.getLogger(__name__).exception("The page %s could not be drawn", request.page)
        notice = FAULT
    settings, fault = Settings(request, visitor), screen.Answer(parts.notice(notice))
    return screen.laid_out(settings, "Something went wrong", fault, rules=rule_controls.panel(settings))
