"""A real server, with few open files to spare."""

import asyncio
import sys
import urllib.error
from contextlib import AsyncExitStack
from types import SimpleNamespace

import psutil
import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from benchmarks import harness
from benchmarks.visitor import fetch, visit, visiting
from war.host import room

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="Needs ulimit.")]
LINK = "?games=10"


def server(limits):
    return harness.server(["sh", "-c", f'ulimit {limits} && exec "$@"', "sh", *harness.WAR, "app"])


@pytest.fixture(scope="module")
def cramped():
    """It cannot raise its limit, which leaves room for 16 visitors."""
    with server("-n 128") as (address, process):
        yield address, psutil.Process(process.pid)


async def fill(stack, address, count):
    return [await stack.enter_async_context(visiting(address)) for _ in range(count)]


def test_departed_visitors_hold_no_files(cramped):
    address, process = cramped

    async def one_after_another():
        for _ in range(60):
            assert (await visit(address, LINK))[1] == []

    asyncio.run(one_after_another())
    assert process.num_fds() < 40


def test_the_visitor_past_the_limit_is_told_so_and_gets_in_once_another_leaves(cramped):
    address, _ = cramped

    async def crowd():
        async with AsyncExitStack() as stack:
            first, *_, last = await fill(stack, address, 16)
            with pytest.raises(urllib.error.HTTPError) as page:
                await fetch(f"{address}/odds")
            with pytest.raises(InvalidStatus) as socket:
                await fill(stack, address, 1)
            assert (page.value.status, page.value.read().decode()) == (503, room.FULL)
            assert socket.value.response.body.decode() == room.FULL
            assert await fetch(f"{address}/_stcore/health")
            await last.socket.close()
            await first.open(LINK)
            assert "game" in first.answer
            assert (await visit(address, LINK))[1] == []

    asyncio.run(crowd())


@pytest.mark.parametrize(("megabytes", "answered"), [(0.9, True), (1.1, False), (30, False)])
def test_a_message_past_a_megabyte_is_refused_by_the_socket_itself(cramped, megabytes, answered):
    async def send():
        async with visiting(cramped[0]) as visitor:
            await visitor.open(LINK)
            await visitor.ask(upload={"name": "deal", "data": "AAAA" * int(megabytes * 250_000), "new": True})
            return visitor.reply["number"]

    if answered:
        assert asyncio.run(send()) > 1
    else:
        with pytest.raises(ConnectionClosedError, match=r"1009.*limit of 1000000 bytes"):
            asyncio.run(send())


def test_a_low_soft_limit_is_raised_to_let_250_in():
    async def crowd(address):
        async with AsyncExitStack() as stack:
            *_, last = await fill(stack, address, 250)
            await last.open(LINK)
            return last.answer

    room.allow_open_files()  # For our own ends of the sockets.
    with server("-S -n 256") as (address, _):
        assert "game" in asyncio.run(crowd(address))


def test_a_rush_of_sessions_is_spaced_out_and_a_lone_one_does_not_wait(monkeypatch):
    now, waits = 100.0, []

    async def nothing(*_):
        pass

    async def sleep(seconds):
        waits.append(seconds / room.ARRIVAL_SECONDS)

    monkeypatch.setattr(room, "time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(room.anyio, "sleep", sleep)
    door = room.Door(nothing)
    for kind in ("websocket", "http", "websocket", "websocket"):
        asyncio.run(door({"type": kind, "path": "/"}, None, None))
    now += 1
    asyncio.run(door({"type": "websocket"}, None, None))
    assert waits == pytest.approx([0, 1, 2, 0])
