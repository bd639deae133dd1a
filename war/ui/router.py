"""The pages and their addresses. Light to import, so that a fresh server has something to show at once."""

import gc
import os
import threading
from pathlib import Path

import streamlit as st

PAGES = ("explore", "replay", "compare", "odds", "published")
STATIC = Path(__file__).with_name("static")

# Arrow's own allocator holds on to some 50 MiB after a large download.
os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
_LOADING, _LOADED = threading.Lock(), threading.Event()


def _load() -> None:
    """Import the large libraries, in one thread: several visitors doing so at once can see them half made."""
    with _LOADING:
        import war.ui.page  # noqa: F401

        gc.freeze()  # Their objects live for good, and need not slow every garbage collection.
        _LOADED.set()


def script(page: str) -> str:
    return f"pages/{page}.py"


def run() -> None:
    st.set_page_config(
        page_icon=STATIC / "icon.svg",  # An emoji or a named icon would be fetched from another host.
        layout="wide",
        initial_sidebar_state=320,
    )
    pages = [
        st.Page(script(page), title=f"{page.title()} · War Lab", default=page == PAGES[0]) for page in PAGES
    ]
    page = st.navigation(pages, position="hidden")
    st.html(STATIC / "page.css")
    greeting = st.empty()
    if not _LOADED.is_set():
        greeting.info("War Lab is starting up. This takes a few seconds, for the first visitors only.")
        _load()
    greeting.empty()
    st.session_state["routed"] = True
    page.run()


def guard() -> None:
    """Every page calls this first. On a fresh server, Streamlit opens a linked page without the router."""
    if not st.session_state.pop("routed", False):
        run()
        st.stop()
