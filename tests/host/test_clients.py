"""Requests for drawings: what is refused, and that none is worked on once its client has left."""

import errno
import json

import anyio
import pytest

from tests.host.conftest import Exchange, asking, served
from tests.pages import Page
from war.host import assets, clients, front, room
from war.runs.scheduler import Scheduler
from war.ui import live, pages, turns

DRAW = f"/{assets.addresses()['draw']}"
HEAVY = "games=10000000&ranks=50&seed=5"


async def until(holds):
    with anyio.fail_after(120):
        while not holds():
            await anyio.sleep(0.005)


@pytest.fixture
def scheduler(monkeypatch):
    """Requests wait for their games for as long as they are let."""
    monkeypatch.setattr(live, "SCHEDULER", Scheduler())
    monkeypatch.setattr(front, "HTML_SECONDS", 600)
    monkeypatch.setattr(live, "WAIT_AFTER_EDIT", 600)
    return live.SCHEDULER


def test_a_drawing_is_the_pages_own(scheduler):
    page = Page("/odds?aces=3&games=200")
    reply = json.loads(asking("odds", "aces=3&games=200", number=7).made().body)
    assert (reply["number"], reply["title"], reply["parts"]) == (7, page.answer, page.data["parts"])


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"page=odds", "JSON is malformed"),
        (b"[" * 100_000, "Expected `object`"),
        (b'{"page": "odds"}', "missing required field `query`"),
        (b'{"page": "odds", "query": "\xff"}', "no request for a drawing"),
        (b'{"page": "odds", "query": "", "ahead": [1]}', "at `$.ahead[0]`"),
        (b'{"page": "../app", "query": ""}', "no page called '../app'"),
    ],
    ids=range(6),
)
def test_what_is_no_request_is_refused_by_its_cause(body, cause):
    sent = Exchange(DRAW, [body]).made()
    assert (sent.status, cause in sent.body.decode()) == (400, True), sent.body


def test_a_body_past_the_limit_is_refused_before_the_rest_is_read():
    sent = Exchange(DRAW, [b" " * 100_000] * 300, content_length="10").made()
    assert (sent.status, sent.body) == (413, b"That is too much to send. The most is 1,000,000 bytes.\n")
    assert len(sent.unread) == 289


def test_a_page_from_before_an_upgrade_is_told_to_reload():
    assert Exchange("/draw/0123456789", [b"{}"]).made().status == 409


@pytest.mark.parametrize("link", [f"/?{HEAVY}", f"/data/lengths.csv?{HEAVY}", None])
def test_games_stop_when_their_client_hangs_up(scheduler, link):
    exchange = Exchange(link) if link else asking("explore", HEAVY)

    async def hang_up():
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(exchange.through, served())
            await until(lambda: scheduler.crowd)
            exchange.left.set()
            await until(lambda: not scheduler.crowd and exchange.sent)

    anyio.run(hang_up)
    assert exchange.status == 204


def test_a_request_that_is_left_in_the_queue_is_never_drawn(monkeypatch):
    drawn, exchange = [], Exchange("/compare")
    monkeypatch.setattr(pages, "load", lambda _: drawn.append)

    async def hang_up():
        async with anyio.create_task_group() as tasks:
            with turns.TURN.taken(()):
                tasks.start_soon(exchange.through, served())
                await until(lambda: turns.TURN.is_wanted)
                exchange.left.set()
                await anyio.wait_all_tasks_blocked()

    anyio.run(hang_up)
    assert (exchange.status, drawn) == (204, [])


def test_games_go_on_after_a_reply_for_under_a_second(monkeypatch):
    monkeypatch.setattr(live, "SCHEDULER", Scheduler())
    assert json.loads(asking("explore", HEAVY).made().body)["running"]
    now = clients.time.monotonic()
    monkeypatch.setattr(clients, "time", type("Clock", (), {"monotonic": lambda: now + 1}))
    assert live.SCHEDULER.crowd == 0


@pytest.mark.parametrize("numbers", [(1, 2), (2, 1)])
def test_a_tab_waits_only_for_its_latest_request(scheduler, numbers):
    first, second = (asking("explore", f"{HEAVY}{number}", tab="one", number=number) for number in numbers)
    earlier, later = (first, second) if numbers == (1, 2) else (second, first)

    async def both():
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(first.through, served())
            await until(lambda: scheduler.crowd)
            tasks.start_soon(second.through, served())
            await until(lambda: earlier.whole and scheduler.crowd)
            assert not later.sent
            later.left.set()

    anyio.run(both)
    assert earlier.status == 204


@pytest.mark.parametrize("lacking", ["room", "files"])
@pytest.mark.parametrize("link", ["/odds", "/data/lengths.csv"])
def test_past_its_capacity_the_server_says_so_in_a_line(monkeypatch, lacking, link):
    def out_of_files(*_):
        raise OSError(errno.EMFILE, "Too many open files")

    monkeypatch.setattr(*((room.REQUESTS, "free", 0) if lacking == "room" else (pages, "load", out_of_files)))
    sent = Exchange(link).made()
    assert (sent.status, sent.body.decode(), sent.headers["retry-after"]) == (503, f"{room.FULL}\n", "30")
