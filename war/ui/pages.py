"""The five pages, and drawing one to its end with no browser."""

import importlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from war.ui.protocol import Request
from war.ui.screen import Drawing
from war.ui.settings import Settings, Visitor

PAGES = ("explore", "replay", "compare", "odds", "published")

# The files in `pages/` are this module's submodules. A wheel carries them inside the package, since a
# top-level `pages` would clash with that of any Streamlit app that uses War Lab.
_PACKAGE = Path(__file__).parents[1]
__path__ = [str(_PACKAGE / "dashboard" / "pages"), str(_PACKAGE.parent / "pages")]


def load(page: str) -> Callable[[Settings], Drawing]:
    """The function in `pages/` that draws this page."""
    draw: Callable[[Settings], Drawing] = importlib.import_module(f"{__name__}.{page}").draw
    return draw


def draw_whole(request: Request, visitor: Visitor) -> Drawing:
    """The page once its games are all played, or its time is up, or its visitor has gone."""
    page = load(request.page)
    visitor = replace(visitor, give_way=lambda: False)  # Nobody would see a long run's early figures.
    while (drawing := page(Settings(request, visitor))).reply["running"] and visitor.present():
        request = replace(request, poll=True)
    return drawing
