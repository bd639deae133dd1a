"""Prepare the process, and do what the first visitors would otherwise wait for."""

import asyncio
import ctypes
import errno
import gc
import logging
import os
import platform
import sys
import threading
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import Any

import pyarrow
import streamlit as st
from streamlit import net_util

from war import lan
from war.host import assets, room
from war.runs.warm_up import compile_kernels
from war.ui import live, pages
from war.ui.protocol import Request
from war.ui.settings import Visitor

TIME_LIMIT = 60.0  # Seconds for a run.
M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8  # From malloc.h.
PAUSE_SECONDS = 3
"""Before the rest of the warm-up, so that a browser that opened with the server can draw its first charts."""


@cache
def prepare() -> None:
    """Settings for the whole process, which only the dashboard may impose."""
    live.SCHEDULER.time_limit = TIME_LIMIT
    # A thread that has played a block must win the interpreter back many times to count it. At Python's
    # usual 5 ms a wait, a few pages being drawn would leave the cores idle.
    sys.setswitchinterval(0.0005)
    # Arrow's own allocator holds on to some 50 MiB after a large download.
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
    if platform.libc_ver()[0] == "glibc":  # It keeps what each thread frees, in a heap for that thread.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 2**16)  # Tallies that grow would leave it full of holes.
    # Our one use of a private name. When another site's page opens the Workbench's socket, Streamlit asks
    # a third host for our public address, and no option stops it.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    room.fit_open_files()


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    prepare()
    asyncio.get_running_loop().set_exception_handler(_unless_out_of_files)
    for page in pages.PAGES:  # Threads that import side by side can see a library half made.
        pages.load(page)
    gc.freeze()  # All that lives for good, so no collection need look at it.
    # Streamlit's own welcome is off, since on a wildcard address it asks another host for our public one.
    if lan.ADDRESSES in os.environ:
        lan.announce(own_address)
    else:
        print(f"\nWar Lab is at {own_address()}. Ctrl+C stops it.\n", flush=True)
    stopped = threading.Event()
    threading.Thread(target=warm_up, args=[stopped], name="war-warm-up", daemon=True).start()
    if not st.get_option("server.headless"):  # Streamlit does this for a script, but not for an `st.App`.
        threading.Thread(target=webbrowser.open, args=[own_address()], daemon=True).start()
    try:
        yield
    finally:  # A second Ctrl+C cancels this task.
        stopped.set()


def _unless_out_of_files(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """With no file for a connection, asyncio accepts it a second later, but logs thousands of tracebacks."""
    if getattr(context.get("exception"), "errno", None) != errno.EMFILE:
        loop.default_exception_handler(context)


def base_path() -> str:
    """The app's path on its host, with a slash at each end."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}/".replace("//", "/")


def own_address(host: str | None = None) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    host = host or st.get_option("server.address")
    host = "localhost" if host in (None, "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"{scheme}://{host}:{st.get_option('server.port')}{base_path()}"


def warm_up(stopped: threading.Event) -> None:
    """The scheduler keeps the games, for when the visitors come."""
    try:
        assets.encoded(assets.PLOTLY, "br")
        pages.draw_whole(Request("explore", ""), Visitor("warm-up"))
        time.sleep(PAUSE_SECONDS)
        assets.encoded(assets.PLOTLY, "gzip")
        compile_kernels(live.SCHEDULER)
        # Its first drawing follows a long loop on the readable engine, and would hold up the other pages.
        pages.draw_whole(Request("published", "games=10"), Visitor("warm-up"))
    except Exception as error:  # A visitor who meets the same fault gets it in full.
        if not stopped.is_set():  # After that, Python closes the pools on its way out.
            logging.getLogger(__name__).warning("War Lab could not warm up: %s", error)
