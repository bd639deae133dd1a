"""A visitor without a browser: it speaks Streamlit's own protocol to a server on this machine."""

import asyncio
import re
import time
import urllib.request
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

PATIENCE = 180


class Visitor:
    def __init__(self, address: str, socket: ClientConnection) -> None:
        self.address, self.socket = address, socket
        self.session = self.page_hash = self.html = ""
        self.errors: list[str] = []
        self.files: dict[str, str] = {}
        self.timer: tuple[float, str] | None = None
        self.link = ("", "")

    @property
    def answer(self) -> str:
        found = re.findall(r'war-answer">(.*?)<', self.html)
        return found[-1] if found else ""

    async def open(self, link: str, watch_for: float = PATIENCE) -> float:
        """Open a link and redraw as a browser would, until it is complete. Returns the seconds taken."""
        started = time.perf_counter()
        page, _, query = link.partition("?")
        self.link = (page, query)
        await self._rerun()
        while self.timer and "war-running" in self.html and time.perf_counter() - started < watch_for:
            await asyncio.sleep(self.timer[0])
            await self._rerun(self.timer[1])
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

    async def _rerun(self, fragment: str = "") -> None:
        message = BackMsg()
        state = message.rerun_script
        (state.page_name, state.query_string), state.fragment_id = self.link, fragment
        state.is_auto_rerun, state.page_script_hash = bool(fragment), self.page_hash if fragment else ""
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
                self.session, self.html = reply.new_session.initialize.session_id, ""
            case "navigation", _:
                self.page_hash = reply.navigation.page_script_hash
            case "auto_rerun", _:
                self.timer = (reply.auto_rerun.interval, reply.auto_rerun.fragment_id)
            case "page_info_changed", _:
                self.link = (self.link[0], reply.page_info_changed.query_string)
            case "delta", "html":
                self.html += element.html.body
            case "delta", "exception":
                self.errors.append(f"{self.link}: {element.exception.message}")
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
