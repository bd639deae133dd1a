"""The five pages, and drawing one: as it stands, for a browser, or to its end."""

import importlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from war.game.errors import InputError
from war.ui import links, live
from war.ui.protocol import Request
from war.ui.screen import Drawing
from war.ui.settings import Settings, Visitor
from war.ui.turns import TURN

PAGES = ("explore", "replay", "compare", "odds", "published")

# The files in `pages/` are this module's submodules. A wheel carries them inside the package, since a
# top-level `pages` would clash with that of any Streamlit app that uses War Lab.
_PACKAGE = Path(__file__).parents[1]
__path__ = [str(_PACKAGE / "dashboard" / "pages"), str(_PACKAGE.parent / "pages")]


def load(page: str) -> Callable[[Settings], Drawing]:
    """The function in `pages/` that draws this page."""
    draw: Callable[[Settings], Drawing] = importlib.import_module(f"{__name__}.{page}").draw
    return draw


def draw(request: Request, visitor: Visitor) -> Drawing:
    """The page as far as its games have got. Raises `live.Gone` once nobody is waiting for it."""
    page, settings = load(request.page), Settings(request, visitor)
    games = settings.most_games if settings["games"] == links.EVERY_DEAL else settings["games"]
    with TURN.taken((games * settings.rules.ranks * settings.rules.suits, request.poll)):
        live.check_present(visitor)
        return page(settings)


def draw_whole(request: Request, visitor: Visitor) -> Drawing:
    """The page once its games are all played, or its time is up."""
    visitor = replace(visitor, sees_early_figures=False)
    try:
        while (drawing := draw(request, visitor)).reply["running"]:
            request = replace(request, poll=request.poll + 1)
    finally:
        live.SCHEDULER.leave(visitor.name)
    return drawing


def draw_exactly(request: Request, visitor: Visitor) -> Drawing:
    """For a download or a notebook. Where a page would make do with part of its link, this refuses."""
    settings = Settings(request)
    if refusals := settings.notices[:5] + [links.NOT_EVERY_DEAL] * settings.sampled_instead:
        raise InputError(" ".join(refusals))
    drawing = draw_whole(replace(request, stand_in=False), visitor)
    if drawing.notices and not drawing.out_of_time:
        raise InputError(" ".join(drawing.notices))
    return drawing
