import anyio
import pytest
import streamlit
from starlette.responses import PlainTextResponse

from tests import pages  # noqa: F401 (It lifts the time limit.)
from war.host.front import Front


class Exchange:
    """One request to our side of the server, with a stand-in for Streamlit behind it."""

    def __init__(self, link, method="GET", leaves_after=None, **headers):
        path, _, query = link.partition("?")
        raw = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
        self.scope = {"type": "http", "method": method, "path": path, "query_string": query.encode()}
        self.scope |= {"headers": raw, "asgi": {"spec_version": "2.4"}}
        self.sent, self.leaves_after = [], leaves_after

    async def through(self, front):
        self.left = anyio.Event()
        await front(self.scope, self.receive, self.send)

    async def receive(self):
        await self.left.wait()
        return {"type": "http.disconnect"}

    async def send(self, message):
        self.sent.append(message)
        if len(self.sent) == self.leaves_after:
            self.left.set()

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


@pytest.fixture
def front():
    return Front(PlainTextResponse("Streamlit's"))


@pytest.fixture
def options(monkeypatch):
    """Streamlit's options, to be changed for one test."""
    changed, usual = {}, streamlit.get_option
    monkeypatch.setattr(
        streamlit, "get_option", lambda name: changed[name] if name in changed else usual(name)
    )
    return changed


@pytest.fixture
def get(front, options):
    def exchange(link, base="", **more):
        options["server.baseUrlPath"] = base
        anyio.run((made := Exchange(link, **more)).through, front)
        return made

    return exchange
