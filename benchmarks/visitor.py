"""A visitor without a browser: it asks a server on this machine for drawings, as `page.js` would."""

import asyncio
import re
import time
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import parse_qsl, urlencode

import aiohttp

from war.host import assets

PATIENCE = 180


class Visitor:
    def __init__(self, session: aiohttp.ClientSession, address: str) -> None:
        self.session, self.route = session, f"{address}/{assets.addresses()['draw']}"
        self.html = ""
        self.errors: list[str] = []
        self.request: dict[str, Any] = {"number": 0, "tab": str(uuid.uuid4())}
        self.reply: dict[str, Any] = {}
        self.first_chart = 0.0  # Seconds from opening the last link.

    @property
    def answer(self) -> str:
        found = re.findall(r'war-answer"[^>]*>(.*?)<', self.html)
        return found[-1] if found else ""

    async def open(self, link: str, watch_for: float = PATIENCE) -> float:
        """Open a link and redraw until it is complete. Returns the seconds taken."""
        started, (page, _, query) = time.perf_counter(), link.partition("?")
        self.html, self.first_chart, poll = "", 0.0, 0
        self.request["stand_in"] = not self.reply  # By its second link a browser has plotly.js.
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
            poll += 1

    async def ask(self, **request: Any) -> None:
        self.request |= {**request, "number": self.request["number"] + 1}
        async with self.session.post(self.route, json=self.request, raise_for_status=True) as response:
            self.reply = await response.json()
        if "lead" in self.reply["parts"]:
            self.html = "".join(self.reply["parts"].values())
        if "A fault in War Lab" in self.html:
            self.errors.append(f"{self.request}: a fault")


@asynccontextmanager
async def visiting(address: str) -> AsyncIterator[Visitor]:
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(PATIENCE)) as session:
        yield Visitor(session, address)


async def fetch(url: str) -> int:
    """Read a page or a download to its end. Returns its size in bytes."""
    async with aiohttp.request("GET", url, raise_for_status=True) as response:
        return sum([len(chunk) async for chunk in response.content.iter_any()])


async def visit(address: str, link: str, watch_for: float = PATIENCE) -> tuple[float, list[str]]:
    """Come by a link as a browser does, first for its HTML, and leave. Returns the seconds and any errors."""
    started = time.perf_counter()
    await fetch(f"{address}/{link}")
    async with visiting(address) as visitor:
        await visitor.open(link, watch_for)
        return time.perf_counter() - started, visitor.errors
