"""A visitor without a browser: it speaks Streamlit's own protocol to a server on this machine."""

import asyncio
import json
import re
import time
import urllib.request
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import parse_qsl, urlencode

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

PATIENCE = 180


class Visitor:
    def __init__(self, address: str, socket: ClientConnection) -> None:
        self.address, self.socket = address, socket
        self.session = self.element = self.html = ""
        self.errors: list[str] = []
        self.files: dict[str, str] = {}
        self.request: dict[str, Any] = {"number": 0}
        self.drawn: dict[str, Any] = {}
        self.first_chart = 0.0  # Seconds from opening the last link.

    @property
    def answer(self) -> str:
        found = re.findall(r'war-answer">(.*?)<', self.html)
        return found[-1] if found else ""

    async def open(self, link: str, watch_for: float = PATIENCE) -> float:
        """Open a link and redraw as `page.js` would, until it is complete. Returns the seconds taken."""
        started, (page, _, query) = time.perf_counter(), link.partition("?")
        self.html, self.first_chart, poll = "", 0.0, False
        while True:
            await self.ask(page=page or "explore", query=query, poll=poll, file=None)
            seconds = time.perf_counter() - started
            if not self.first_chart and 'data-element="chart"' in self.html:
                self.first_chart = seconds
            if amend := self.drawn.get("amend"):
                query = urlencode(
                    {name: text for name, text in (dict(parse_qsl(query)) | amend).items() if text}
                )
            elif not self.drawn.get("running") or seconds >= watch_for:
                return seconds
            await asyncio.sleep(0.05)
            poll = True

    async def csv(self, key: str) -> float:
        """Fetch a chart's table. Returns the seconds taken."""
        started = time.perf_counter()
        await self.ask(file=key, poll=False)
        if f'data-file="{key}"' not in self.html:
            self.errors.append(f"no CSV came for {key}")
        return time.perf_counter() - started

    async def download(self, label: str) -> int:
        """Click a download button and fetch the file. Returns its size in bytes."""
        message = BackMsg()
        request = message.backend_operation_request
        request.request_id, request.session_id = "download", self.session
        request.deferred_file.file_id = self.files[label]
        await self.socket.send(message.SerializeToString())
        while (reply := await self._receive()).WhichOneof("type") != "backend_operation_response":
            pass
        url = self.address + reply.backend_operation_response.deferred_file.url
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        await asyncio.sleep(0.3)  # A phone's round trip, in which other visitors' reruns go on.
        return await asyncio.to_thread(lambda: len(direct.open(url, timeout=PATIENCE).read()))

    async def ask(self, **request: Any) -> None:
        self.request |= {**request, "number": self.request["number"] + 1}
        message, self.drawn = BackMsg(), {}
        state = message.rerun_script
        state.page_name, state.query_string = (
            self.request["page"].replace("explore", ""),
            self.request["query"],
        )
        if self.element:
            state.widget_states.widgets.add(id=self.element, json_value=json.dumps({"request": self.request}))
        await self.socket.send(message.SerializeToString())
        while True:
            reply = await self._receive()
            if (
                reply.WhichOneof("type") == "script_finished"
                and reply.script_finished != reply.FINISHED_EARLY_FOR_RERUN
            ):
                return

    async def _receive(self) -> Any:
        reply = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(decode=False), PATIENCE))
        element = reply.delta.new_element
        match reply.WhichOneof("type"), element.WhichOneof("type"):
            case "new_session", _:
                self.session = reply.new_session.initialize.session_id
            case "delta", "bidi_component":
                self.element = element.bidi_component.id
                (self.drawn,) = json.loads(element.bidi_component.json)
                if "lead" in self.drawn["parts"]:
                    self.html = "".join(self.drawn["parts"].values())
            case "delta", "exception":
                self.errors.append(f"{self.request}: {element.exception.message}")
            case "delta", "download_button":
                self.files[element.download_button.label] = element.download_button.deferred_file_id
        return reply


@asynccontextmanager
async def visiting(address: str) -> AsyncIterator[Visitor]:
    stream = address.replace("http", "ws") + "/_stcore/stream"
    async with connect(
        stream, max_size=None, max_queue=None, proxy=None, open_timeout=PATIENCE, ping_timeout=None
    ) as socket:
        yield Visitor(address, socket)
