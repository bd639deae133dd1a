"""The pages and their addresses. Light to import, so that a fresh server has something to show at once."""

import gc
import os
import runpy
import threading
from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

from war.game.errors import InputError
from war.ui.assets import STATIC

if TYPE_CHECKING:
    from war.ui.screen import Drawn
    from war.ui.settings import Request

PAGES = ("explore", "replay", "compare", "odds", "published")

# Arrow's own allocator holds on to some 50 MiB after a large download.
os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
_LOADING, _LOADED = threading.Lock(), threading.Event()
_ROUTED = threading.local()


def load() -> None:
    """Import the large libraries, in one thread: several visitors doing so at once can see them half made."""
    with _LOADING:
        if not _LOADED.is_set():
            import war.ui.live  # noqa: F401

            gc.freeze()  # Their objects live for good, and need not slow every garbage collection.
            _LOADED.set()


def run() -> None:
    st.set_page_config(
        page_icon=STATIC / "icon.svg",  # An emoji or a named icon would be fetched from another host.
        layout="wide",
    )
    pages = [
        st.Page(f"pages/{page}.py", title=f"{page.title()} · War Lab", default=page == PAGES[0])
        for page in PAGES
    ]
    page = st.navigation(pages, position="hidden")
    greeting = st.empty()
    if not _LOADED.is_set():
        greeting.info("War Lab is starting up. This takes a few seconds, for the first visitors only.")
        load()
    from war.ui import screen

    _ROUTED.now = True
    try:
        page.run()
    except InputError as error:  # The host's settings are at fault. A visitor's get a notice on the page.
        greeting.text(str(error))
        return
    finally:
        _ROUTED.now = False
    greeting.empty()
    screen.mount()


def draw_unseen(request: "Request", pages: Path) -> "Drawn":
    """Run a page's script with no browser and no session, to warm the server up or to test the page."""
    from war.ui import screen

    token, _ROUTED.now = screen.UNSEEN.set(request), True
    try:
        runpy.run_path(str(pages / f"{request.page}.py"))
    finally:
        _ROUTED.now = False
        screen.UNSEEN.reset(token)
    return screen.DRAWN.get()


def guard() -> None:
    """Every page calls this first. On a fresh server, Streamlit opens a linked page without the router."""
    if not getattr(_ROUTED, "now", False):
        run()
        st.stop()
