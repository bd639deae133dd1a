"""A visitor without a browser: it speaks Streamlit's own protocol to a server on this machine."""

import asyncio
import json
import re
import time
import urllib.request
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import parse_qsl, urlencode

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

PATIENCE = 180
_FETCHING = ThreadPoolExecutor(200)
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Visitor:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.element = self.html = ""
        self.errors: list[str] = []
        self.request: dict[str, Any] = {"number": 0}
        self.reply: dict[str, Any] = {}
        self.first_chart = 0.0  # Seconds from opening the last link.

    @property
    def answer(self) -> str:
        found = re.findall(r'war-answer"[^>]*>(.*?)<', self.html)
        return found[-1] if found else ""

    async def open(self, link: str, watch_for: float = PATIENCE) -> float:
        """Open a link and redraw as `page.js` would, until it is complete. Returns the seconds taken."""
        started, (page, _, query) = time.perf_counter(), link.partition("?")
        self.html, self.first_chart, poll = "", 0.0, False
        while True:
            await self.ask(page=page or "explore", query=query, poll=poll)
            seconds = time.perf_counter() - started
            if not self.first_chart and 'data-element="chart"' in self.html:
                self.first_chart = seconds
            if amend := self.reply.get("amend"):
                query = urlencode(
                    {name: text for name, text in (dict(parse_qsl(query)) | amend).items() if text}
                )
            elif not self.reply.get("running") or seconds >= watch_for:
                return seconds
            await asyncio.sleep(0.05)
            poll = True

    async def ask(self, **request: Any) -> None:
        self.request |= {**request, "number": self.request["number"] + 1}
        message, self.reply = BackMsg(), {}
        state = message.rerun_script
        state.page_name = self.request["page"].replace("explore", "")
        state.query_string = self.request["query"]
        if self.element:
            state.widget_states.widgets.add(id=self.element, json_value=json.dumps({"request": self.request}))
        await self.socket.send(message.SerializeToString())
        while True:
            sent = await self._receive()
            if sent.HasField("script_finished") and sent.script_finished != sent.FINISHED_EARLY_FOR_RERUN:
                return

    async def _receive(self) -> Any:
        sent = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(decode=False), PATIENCE))
        element = sent.delta.new_element
        if element.HasField("bidi_component"):
            self.element = element.bidi_component.id
            self.reply = json.loads(element.bidi_component.json)[0]["reply"]
            if "lead" in self.reply["parts"]:
                self.html = "".join(self.reply["parts"].values())
            if "A fault in War Lab" in self.html:
                self.errors.append(f"{self.request}: a fault")
        elif element.HasField("exception"):
            self.errors.append(f"{self.request}: {element.exception.message}")
        return sent


@asynccontextmanager
async def visiting(address: str) -> AsyncIterator[Visitor]:
    stream = address.replace("http", "ws") + "/_stcore/stream"
    async with connect(
        stream, max_size=None, max_queue=None, proxy=None, open_timeout=PATIENCE, ping_timeout=None
    ) as socket:
        yield Visitor(socket)


async def fetch(url: str) -> int:
    """Read a page or a download to its end. Returns its size in bytes."""

    def size() -> int:
        request = urllib.request.Request(url, headers={"Accept-Encoding": "gzip"})
        with _DIRECT.open(request, timeout=PATIENCE) as response:
            return sum(map(len, iter(lambda: response.read(2**20), b"")))

    return await asyncio.get_running_loop().run_in_executor(_FETCHING, size)


async def visit(address: str, link: str, watch_for: float = PATIENCE) -> tuple[float, list[str]]:
    """Come by a link as a browser does, first for its HTML, and leave. Returns the seconds and any errors."""
    started = time.perf_counter()
    await fetch(f"{address}/{link}")
    async with visiting(address) as visitor:
        await visitor.open(link, watch_for)
        return time.perf_counter() - started, visitor.errors
