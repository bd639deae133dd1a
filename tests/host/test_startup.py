import asyncio
import os
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress

import aiohttp
import pytest

from benchmarks.harness import ROOT, free_port, server
from war.host import startup


@pytest.mark.parametrize(
    ("address", "opened"),
    [
        ("127.0.0.1", "http://127.0.0.1:8501/war/"),
        ("0.0.0.0", "http://localhost:8501/war/"),
        ("::1", "http://[::1]:8501/war/"),
    ],
)
def test_the_address_that_the_hosts_own_browser_opens(options, address, opened):
    options |= {"server.address": address, "server.baseUrlPath": "war"}
    assert startup.own_address() == opened


@pytest.mark.slow
def test_the_warm_up_leaves_explore_ready_and_importing_changes_nothing():
    script = """
import sys, threading
interval = sys.getswitchinterval()
import app
from war.host import startup
from war.ui import live, pages, protocol, settings
assert sys.getswitchinterval() == interval
startup.PAUSE_SECONDS = 0
startup.warm_up(threading.Event())
run = settings.Settings(protocol.Request("explore", "")).run
print(live.SCHEDULER.watch("first visitor", [run]).played)
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "100000\n"


def test_a_warm_up_that_fails_while_the_server_runs_names_the_cause(monkeypatch, caplog):
    monkeypatch.setattr(startup.assets, "encoded", lambda *_: 1 / 0)
    startup.warm_up(threading.Event())
    assert caplog.messages == ["War Lab could not warm up: division by zero"]


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="Needs POSIX signals.")
def test_ctrl_c_during_the_warm_up_stops_the_server_quietly(capfd):
    with server() as (_, process):
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0
    assert not {"Traceback", "Aborted!", "warm"} & set(capfd.readouterr().err.split())


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="Needs POSIX signals.")
def test_a_second_ctrl_c_cuts_a_request_short_quietly(capfd):
    here = ("127.0.0.1", free_port())
    with server(port=here[1]) as (_, process), socket.create_connection(here, 60) as unfinished:
        unfinished.sendall(b"GET / HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\nExpect: 100-continue\r\n\r\n")
        assert b"100 Continue" in unfinished.recv(99)
        process.send_signal(signal.SIGINT)
        with suppress(ConnectionError):  # Until it has stopped listening.
            while True:
                socket.create_connection(here, 60).close()
                time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0
    assert "Traceback" not in capfd.readouterr().err


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="Needs POSIX signals.")
def test_a_second_ctrl_c_does_not_wait_for_a_kernel_to_compile():
    script = """
import os, runpy, signal, threading, time
from war import launcher

def compile_for_long():
    threading.main_thread().join()
    os.kill(os.getpid(), signal.SIGINT)
    time.sleep(60)

threading.Thread(target=compile_for_long).start()
runpy.run_module = lambda *_, **__: signal.raise_signal(signal.SIGINT)
launcher.launch([])
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (-signal.SIGINT, "")


# On its way out Python closes the pools, and then waits for their work. The warm-up starts in that gap.
OVERTAKEN = """
import asyncio, contextlib, threading, time
from war.host import assets, startup
from war.runs.blocks import shared_pool

closed = threading.Event()
assets.encoded = lambda *_: closed.wait()

def last_work(warming):
    with contextlib.suppress(RuntimeError):
        while shared_pool().submit(int):
            time.sleep(0.01)
    closed.set()
    warming.join()
    print("overtaken")

async def serve():
    async with startup.lifespan(None):
        shared_pool().submit(last_work, *(t for t in threading.enumerate() if t.name == "war-warm-up"))

asyncio.run(serve())
"""


@pytest.mark.slow
def test_a_warm_up_that_the_exit_overtakes_says_nothing():
    quiet = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"}
    done = subprocess.run(
        [sys.executable, "-c", OVERTAKEN], cwd=ROOT, env=quiet, capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stdout.split()[-1], done.stderr) == (0, "overtaken", "")


# The server is really bound to 127.0.0.1, whatever it asks for, and no look-up or connection is let out.
WATCHED = """
import runpy, socket, sys

def bind(self, address):
    print("BINDS", address[0], file=sys.stderr, flush=True)
    super(socket.socket, self).bind(("127.0.0.1", address[1]))

def watch(event, arguments):
    host = {"socket.connect": lambda: arguments[1][0], "socket.getaddrinfo": lambda: arguments[0]}.get(event)
    if host and host() not in ("127.0.0.1", "0.0.0.0"):
        print("CONTACTS", host(), file=sys.stderr, flush=True)
        raise OSError

import urllib3  # It binds a socket to see whether there is IPv6.
socket.has_ipv6, socket.socket.bind = False, bind
sys.addaudithook(watch)
del sys.argv[0]
runpy.run_module(sys.argv[0], run_name="__main__")
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("told", "bound"), [({}, "127.0.0.1"), ({"STREAMLIT_SERVER_ADDRESS": "0.0.0.0"}, "0.0.0.0")]
)
def test_streamlit_run_listens_here_alone_unless_told_and_contacts_nobody(tmp_path, capfd, told, bound):
    async def open_from_another_site(address):
        async with aiohttp.ClientSession() as session:
            await session.ws_connect(f"{address}/_stcore/stream", origin="https://elsewhere.invalid")

    command = [sys.executable, "-c", WATCHED, "streamlit", "run", str(ROOT / "app.py")]
    refused = pytest.raises(aiohttp.WSServerHandshakeError, match="403")
    with server(command, tmp_path, listening=(), **told) as (address, _), refused:
        asyncio.run(open_from_another_site(address))
    assert set(re.findall("(BINDS|CONTACTS) (.*)", capfd.readouterr().err)) == {("BINDS", bound)}
