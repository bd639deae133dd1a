"""The pages and their addresses. Light to import, so that a fresh server has something to show at once."""

import logging
import runpy
import threading
from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

from war.game.errors import InputError
from war.ui import startup
from war.ui.assets import STATIC

if TYPE_CHECKING:
    from war.ui.screen import Drawn
    from war.ui.settings import Request

PAGES = ("explore", "replay", "compare", "odds", "published")
_ROUTED = threading.local()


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
    name, greeting = page.url_path or PAGES[0], st.empty()
    if not startup.is_loaded(name) and "screen" not in st.session_state:
        greeting.text("War Lab is starting up. This takes a few seconds, for the first visitors only.")
    _ROUTED.now = True
    try:
        startup.load(name)
        page.run()
    except InputError as error:  # The host's settings are at fault. A visitor's get a notice on the page.
        greeting.text(str(error))
        return
    except Exception:
        logging.getLogger(__name__).exception("The page %s could not be drawn", name)
        _apologise(name)
    finally:
        _ROUTED.now = False
    from war.ui import screen

    greeting.empty()
    screen.mount()


def _apologise(page: str) -> None:
    """Streamlit's own message would take the other pages and the controls away with it."""
    from war.ui import parts, rule_controls, screen

    settings = screen.begin(page)
    fault = parts.notice(
        "A fault in War Lab kept this from being worked out. Try other settings or another page."
    )
    screen.show(settings, "Something went wrong", screen.Answer(fault), rules=rule_controls.panel(settings))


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
    """Every page calls this first. Run as a script, a fresh `app.py` is skipped by a link to a page."""
    if not getattr(_ROUTED, "now", False):
        run()
        st.stop()
