import json
import uuid

import anyio
import pytest
import streamlit
from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Mount

from war import host
from war.host import assets


def served():
    """Our side of the server, with a stand-in for Streamlit behind it."""
    streamlits = Mount("", PlainTextResponse("Streamlit's"))
    return Starlette(routes=[*host.routes(), streamlits], middleware=host.middleware())


class Exchange:
    """One request. Its client hangs up once it has been sent `leaves_after` messages, or `left` is set."""

    def __init__(self, link, chunks=None, leaves_after=None, **headers):
        path, _, query = link.partition("?")
        raw = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
        self.scope = {"type": "http", "method": "POST" if chunks else "GET", "path": path, "headers": raw}
        self.scope |= {"query_string": query.encode(), "asgi": {"spec_version": "2.4"}}
        self.unread, self.sent, self.leaves_after = list(chunks or [b""]), [], leaves_after
        self.left = anyio.Event()

    async def through(self, app):
        await app(self.scope, self.receive, self.send)

    async def receive(self):
        if self.unread:
            return {"type": "http.request", "body": self.unread.pop(0), "more_body": bool(self.unread)}
        await self.left.wait()
        return {"type": "http.disconnect"}

    async def send(self, message):
        self.sent.append(message)
        if len(self.sent) == self.leaves_after:
            self.left.set()

    def made(self):
        anyio.run(self.through, served())
        return self

    @property
    def status(self):
        return self.sent[0]["status"]

    @property
    def headers(self):
        return {name.decode(): value.decode() for name, value in self.sent[0]["headers"]}

    @property
    def body(self):
        return b"".join(message["body"] for message in self.sent[1:])

    @property
    def whole(self):
        return len(self.sent) > 1 and not self.sent[-1].get("more_body")


def asking(page, query, **more):
    """A browser's request for a drawing."""
    body = json.dumps({"page": page, "query": query, "tab": str(uuid.uuid4()), **more}).encode()
    return Exchange(f"/{assets.addresses()['draw']}", [body])


@pytest.fixture
def options(monkeypatch):
    """Streamlit's options, to be changed for one test."""
    changed, usual = {}, streamlit.get_option
    monkeypatch.setattr(
        streamlit, "get_option", lambda name: changed[name] if name in changed else usual(name)
    )
    return changed


@pytest.fixture
def get(options):
    def exchange(link, base="", **more):
        options["server.baseUrlPath"] = base
        return Exchange(link, **more).made()

    return exchange
