"""Load the pages and draw them. Light to import, so that a fresh server has something to show at once."""

import gc
import importlib.util
import logging
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from war.game.errors import InputError
from war.host.turns import taking_turns
from war.launcher import app_script

if TYPE_CHECKING:
    from war.ui.protocol import Request
    from war.ui.screen import Drawing
    from war.ui.settings import Settings, Visitor

PAGES = ("explore", "replay", "compare", "odds", "published")
FAULT = "A fault in War Lab kept this from being worked out. Try other settings or another page."
_LOADING = threading.Lock()
_LOADED: dict[str, Callable[["Settings"], "Drawing"]] = {}


def is_loaded(page: str) -> bool:
    return page in _LOADED


def load(page: str) -> Callable[["Settings"], "Drawing"]:
    """A page's function. One thread imports at a time: several doing so can see a library half made."""
    if not is_loaded(page):
        with _LOADING:
            gc.disable()  # These objects live for good, so no collection need look at them, now or later.
            try:
                for name in [page] if page == PAGES[0] else PAGES:  # Explore's first charts need no pandas.
                    _LOADED[name] = _LOADED.get(name) or _import(name)
            finally:
                gc.enable()
    return _LOADED[page]


def _import(page: str) -> Callable[["Settings"], "Drawing"]:
    """The pages are files beside `app.py`, where Streamlit and its hosts expect them, and not a package."""
    spec = importlib.util.spec_from_file_location(
        f"pages.{page}", app_script().parent / "pages" / f"{page}.py"
    )
    assert spec is not None
    assert spec.loader is not None
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    for name in ["war.ui.document"] if page == PAGES[0] else ["pandas", "war.runs.export"]:
        importlib.import_module(name)
    gc.freeze()
    draw: Callable[[Settings], Drawing] = module.draw
    return draw


def draw(request: "Request", visitor: "Visitor") -> "Drawing":
    """A fault of ours leaves the controls and the other pages working. An `InputError` is the host's own."""
    page = load(request.page)
    from war.ui import parts, rule_controls, screen
    from war.ui.settings import Settings

    try:
        with taking_turns(request.page, visitor) as in_turn:
            return page(Settings(request, in_turn))
    except Exception as error:
        settings = Settings(request, visitor)
        if not isinstance(error, InputError):
            logging.getLogger(__name__).exception("The page %s could not be drawn", request.page)
        fault = screen.Answer(parts.notice(str(error) if isinstance(error, InputError) else FAULT))
        return screen.laid_out(settings, "Something went wrong", fault, rules=rule_controls.panel(settings))


def draw_whole(request: "Request", visitor: "Visitor") -> "Drawing":
    """The page once its games are all played, or its time is up, or its visitor has gone."""
    page = load(request.page)
    from war.ui.settings import Settings

    visitor = replace(visitor, give_way=lambda: False)  # Nobody would see a long run's early figures.
    while (drawing := page(Settings(request, visitor))).reply["running"] and visitor.present():
        request = replace(request, poll=True)
    return drawing
