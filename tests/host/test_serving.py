import asyncio
import gzip
import os
import signal
import subprocess
import sys
import threading

import pytest
from bs4 import BeautifulSoup
from starlette.responses import PlainTextResponse
from streamlit.testing.v1.util import patch_config_options

from benchmarks.harness import ROOT, server
from war.ui import assets, download_queue, router, serving, startup

SCRIPT = next(address for address in assets.files() if address.endswith("/page.js"))


def get(path, base="", **headers):
    """The headers and the body that a request gets, with a stand-in for Streamlit behind us."""
    sent = []

    async def send(message):
        sent.append(message)

    raw = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": "http", "method": "GET", "path": path, "headers": raw, "asgi": {"spec_version": "2.4"}}
    with patch_config_options({"server.baseUrlPath": base}):
        asyncio.run(serving.Front(PlainTextResponse("Streamlit's"))(scope, None, send))
    body = b"".join(message["body"] for message in sent[1:])
    return {name.decode(): value.decode() for name, value in sent[0]["headers"]}, body


@pytest.mark.parametrize("page", ["", *router.PAGES])
@pytest.mark.parametrize(("base", "prefix"), [("", "/"), ("/games/war/", "/games/war/")])
def test_a_link_previews_as_war_lab(page, base, prefix):
    headers, body = get(prefix + page, base, range="bytes=0-32767")  # Some chat programs ask so.
    html = BeautifulSoup(body, "html.parser")
    assert [title.text for title in html.select("title")] == ["War Lab"]
    assert html.find(property="og:title")["content"] == "War Lab"
    assert "game of War" in html.find(property="og:description")["content"]
    assert html.find(rel="icon")["href"].startswith("data:image/svg+xml,")
    assert html.find(id="war-plotly")["src"].removeprefix("./") in assets.files()
    assert headers["cache-control"] == "no-cache"


@pytest.mark.parametrize(("accepted", "decode"), [("gzip, br", gzip.decompress), ("identity", bytes)])
def test_a_script_is_kept_for_good_and_compressed_if_the_browser_can_read_that(accepted, decode):
    headers, body = get(f"/war/{SCRIPT}", "war", accept_encoding=accepted)
    assert decode(body) == (assets.STATIC / "page.js").read_bytes()
    assert headers.get("content-encoding") == ("gzip" if decode is gzip.decompress else None)
    assert "immutable" in headers["cache-control"]
    assert headers["content-type"].startswith("text/javascript")


@pytest.mark.parametrize(
    "path",
    ["/", "/war", "/war/_stcore/health", "/war/component/war.ui.assets.page-old/page.js", f"/{SCRIPT}"],
)
def test_all_else_is_left_to_streamlit(path):
    assert get(path, "war")[1] == b"Streamlit's"


@pytest.fixture
def opened(monkeypatch):
    """The addresses opened in a browser, by a server that leaves this process as it is."""
    addresses = []
    monkeypatch.setattr(startup, "prepare", lambda: None)
    monkeypatch.setattr(serving, "_warm_up", lambda _: None)
    monkeypatch.setattr(serving.cli_util, "open_browser", addresses.append)
    return addresses


def while_serving(job, **options):
    async def serve():
        async with serving.lifespan(ROOT / "pages")(None):
            return await job()

    with patch_config_options({f"server.{name}": value for name, value in options.items()}):
        return asyncio.run(serve())


@pytest.mark.parametrize(("headless", "expected"), [(True, []), (False, ["http://127.0.0.1:8501/war"])])
def test_the_browser_opens_unless_headless(opened, headless, expected):
    while_serving(lambda: asyncio.sleep(0), headless=headless, address="127.0.0.1", baseUrlPath="war")
    assert opened == expected


def test_full_download_queues_leave_a_thread_for_the_next_request(opened):
    go = threading.Event()

    async def one_more():
        for _ in range(2 * download_queue.MOST_WAITING):
            asyncio.get_running_loop().run_in_executor(None, go.wait)
        try:
            return await asyncio.wait_for(asyncio.to_thread(lambda: "served"), 10)
        finally:
            go.set()

    assert while_serving(one_more, headless=True) == "served"


@pytest.mark.slow
def test_the_warm_up_leaves_explore_ready_and_importing_changes_nothing():
    script = """
import sys, threading
from pathlib import Path
interval = sys.getswitchinterval()
import app
from war.ui import live, router, serving, settings, startup
assert sys.getswitchinterval() == interval
startup.load("explore")
router.draw_unseen(settings.Request("explore", "games=100"), Path("pages"))
assert "pandas" not in sys.modules, "The first charts would wait for it."
serving.PAUSE_SECONDS = 0
serving._warm_up(Path("pages"))
assert sys.getswitchinterval() < interval and all(map(startup.is_loaded, router.PAGES))
run = settings.Settings(settings.Request("explore", "")).run
print(live.SCHEDULER.watch("first visitor", [run]).played)
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "100000\n"


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="Needs POSIX signals.")
def test_ctrl_c_during_the_warm_up_stops_the_server_quietly(capfd):
    with server() as (_, process):
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0
    assert not {"Traceback", "Aborted!", "warm"} & set(capfd.readouterr().err.split())
