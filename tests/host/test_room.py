"""A real server, with few open files to spare."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack

import aiohttp
import pytest

from benchmarks import harness
from war.host import room

resource = pytest.importorskip("resource")


async def answered(session, url):
    async with session.get(url) as response:
        text = await response.text()
        return response.status, text if response.status != 200 else ""


@pytest.mark.slow
def test_a_crowd_gets_pages_or_a_line_and_room_comes_back(capfd):
    full = (503, f"{room.FULL}\n")

    async def crowd(address):
        async with aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, force_close=True)
        ) as session:
            links = [f"{address}/odds?games=10&seed={seed}" for seed in range(150)]
            answers = Counter(await asyncio.gather(*(answered(session, link) for link in links)))
            assert set(answers) == {(200, ""), full}
            assert await answered(session, links[0]) == (200, "")

            async with AsyncExitStack() as workbenches:
                for _ in range(128 // 16):
                    await workbenches.enter_async_context(session.ws_connect(f"{address}/_stcore/stream"))
                assert await answered(session, f"{address}/workbench") == full
                assert await answered(session, links[0]) == (200, "")

    room.fit_open_files()  # For our own ends of the sockets.
    with harness.server(["sh", "-c", 'ulimit -n 128 && exec "$@"', "sh", *harness.WAR, "app"]) as (
        address,
        _,
    ):
        asyncio.run(crowd(address))
    assert "Traceback" not in capfd.readouterr().err


def test_a_low_soft_limit_is_raised():
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(1_000, hard), hard))
    try:
        room.fit_open_files()
        assert resource.getrlimit(resource.RLIMIT_NOFILE)[0] == min(room.WANTED_FILES, hard)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
