"""Prepare the process, and do what the first visitors would otherwise wait for."""

import ctypes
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

import streamlit as st

from war import lan
from war.host import assets, pages, private, room
from war.ui.protocol import Request

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8  # From malloc.h.
PAUSE_SECONDS = 3
"""Before the rest of the warm-up, so that a browser that opened with the server can draw its first charts."""


@cache
def prepare() -> None:
    """Settings for the whole process, which only the dashboard may impose."""
    # A thread that has played a block must win the interpreter back many times to count it. At Python's
    # usual 5 ms a wait, a few pages being drawn would leave the cores idle.
    sys.setswitchinterval(0.0005)
    # Arrow's own allocator holds on to some 50 MiB after a large download.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    if platform.libc_ver()[0] == "glibc":  # It keeps what each thread frees, in a heap for that thread.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 2**18)
    # Our fits are small, and OpenBLAS would start a thread for every core, whatever the quota.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    private.quieten_log()
    private.limit_only_incoming_messages()
    private.look_up_no_address()
    room.allow_open_files()


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    prepare()
    if lan.ADDRESSES in os.environ:
        lan.announce(own_address)
    threading.Thread(target=warm_up, name="war-warm-up", daemon=True).start()
    if not st.get_option("server.headless"):  # Streamlit does this for a script, but not for an `st.App`.
        threading.Thread(
            target=webbrowser.open, args=[own_address()], name="war-browser", daemon=True
        ).start()
    yield


def base_path() -> str:
    """The app's path on its host, with a slash at each end."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}/".replace("//", "/")


def own_address(host: str | None = None) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    host = host or st.get_option("server.address")
    host = "localhost" if host in (None, "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"{scheme}://{host}:{st.get_option('server.port')}{base_path()}"


def warm_up() -> None:
    """The scheduler keeps the games, for when the visitors come."""
    try:
        pages.load("explore")
        from war.runs.warm_up import compile_kernels
        from war.ui import live
        from war.ui.settings import Visitor

        for address in assets.scripts().values():
            assets.compressed(assets.files()[address], "br")
        pages.draw_whole(Request("explore", ""), Visitor("warm-up"))
        time.sleep(PAUSE_SECONDS)
        pages.load("published")
        compile_kernels(live.SCHEDULER)
        # Its first drawing follows a long loop on the readable engine, and would hold up the other pages.
        pages.draw_whole(Request("published", "games=10"), Visitor("warm-up"))
    except Exception as error:  # A visitor who meets the same fault gets it in full.
        if threading.main_thread().is_alive():
            logging.getLogger(__name__).warning("War Lab could not warm up: %s", error)
