"""`war.chart` and `war.table`: what a page draws, for a notebook or the Workbench."""

import io
import uuid
import warnings
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlencode

import pandas as pd
import plotly.graph_objects as go

from war.game.errors import InputError, quoted
from war.game.options import as_text
from war.game.rules import Rules, changes
from war.ui import links, plotly_figures
from war.ui.pages import PAGES, draw_exactly
from war.ui.protocol import Request
from war.ui.screen import Drawing
from war.ui.settings import Visitor

OnProgress = Callable[[float], object] | None


def chart(
    link: str | Rules = "",
    name: str | None = None,
    *,
    games: int | str | None = None,
    seed: int | None = None,
    on_progress: OnProgress = None,
) -> go.Figure:
    """A page's chart as a Plotly figure. Its `layout.meta` has the page's `answer` and its `rules`, in words.

    `link` is a whole link, a path with its query, or for Explore a query, a preset or a `Rules`. `name` is a
    value of `only=`. Left out, it is the link's own, or else the page's first chart. `games` and `seed`
    replace the link's. `on_progress` is told the share of the games played, and may raise to stop them.

    >>> chart("face_down=3", "weight", games=2_000).layout.yaxis.title.text
    'A wins'
    """
    drawing, name = _draw(link, name, {"games": games, "seed": seed}, on_progress)
    if name not in drawing.charts:
        raise _missing(drawing, "chart", name, list(drawing.charts))
    _pass_on_notice(drawing)
    return plotly_figures.finished(drawing.charts[name], drawing.words("war-answer"))


def table(
    link: str | Rules = "",
    name: str | None = None,
    *,
    games: int | str | None = None,
    seed: int | None = None,
    on_progress: OnProgress = None,
) -> pd.DataFrame:
    """What `/data/PAGE/NAME.csv` holds: the table behind a `chart`, or any other that the page offers.

    >>> len(table("/?ranks=6", "games", games=50))
    50
    """
    keywords = {"games": games, "seed": seed}
    # A file is worded for itself, and not for the screen, so the page must be told its name.
    name = name or _draw(link, name, keywords, on_progress)[1]
    drawing, name = _draw(link, name, keywords, on_progress)
    tables = {key.removesuffix(".csv"): file for key, file in drawing.files.items() if key.endswith(".csv")}
    if name not in tables:
        raise _missing(drawing, "table", name, list(tables))
    _pass_on_notice(drawing)
    tables[name].write(written := _Watched(on_progress))
    written.seek(0)
    # Only an empty cell is missing: "None" is a label.
    return pd.read_csv(written, keep_default_na=False, na_values=[""])


class _Watched(io.BytesIO):
    """A table of games plays them as it is written, so each write is a chance for the caller to stop that."""

    def __init__(self, on_progress: OnProgress) -> None:
        self._on_progress = on_progress

    def write(self, data: Any) -> int:
        if self._on_progress:
            self._on_progress(1.0)
        return super().write(data)


def _draw(
    link: object, name: object, keywords: Mapping[str, object], on_progress: OnProgress
) -> tuple[Drawing, str]:
    """The page with its games all played, and the name that is asked of it."""
    if not isinstance(name, str | None):
        raise InputError(f"name cannot be {quoted(name)}. It must be text.")
    if not (on_progress is None or callable(on_progress)):
        raise InputError(f"on_progress cannot be {quoted(on_progress)}. It must be a function.")
    page, given = _read(link)
    given |= {key: as_text(value) for key, value in keywords.items() if value is not None}
    if page == "replay":  # Until its ending is shown, a game's charts stop at the table's turn.
        given["reveal"] = "true"
    only = given.pop("only", None)
    name = name or only
    request = Request(page, urlencode(given), file=name and f"{name}.csv")  # That unfolds whatever holds it.
    visitor = Visitor(f"notebook {uuid.uuid4()}", on_progress=on_progress or Visitor.on_progress)
    drawing = draw_exactly(request, visitor)
    if drawing.out_of_time:
        raise InputError("These games take too long to play here. Ask for fewer.")
    return drawing, name or next(iter(drawing.charts), "")


def _read(link: object) -> tuple[str, dict[str, str]]:
    if isinstance(link, Rules):
        return "explore", changes(link)
    if not isinstance(link, str):
        raise InputError(f"link cannot be {quoted(link)}. It must be text or a Rules.")
    page, given, notices = links.Link.from_text(f"{link}?" if link[:1] == "/" and "?" not in link else link)
    if notices:
        raise InputError(" ".join(notices))
    # A host may serve Explore under a path of any name.
    if page not in (*PAGES, "", ".", "workbench") and "://" not in link:
        raise InputError(f"There is no page called {quoted(page)}. The pages are {', '.join(PAGES)}.")
    return page if page in PAGES else "explore", given


def _missing(drawing: Drawing, kind: str, name: str, names: list[str]) -> InputError:
    why = drawing.words("war-notice")
    if not names:
        return InputError(why or f"This page has no {kind}. {drawing.words('war-answer')}")
    return InputError(
        f"This page has no {kind} called {quoted(name)}. It has {', '.join(names)}. {why}".strip()
    )


def _pass_on_notice(drawing: Drawing) -> None:
    """Such as how the page has read some typed cards."""
    if notice := drawing.words("war-notice"):
        warnings.warn(notice, stacklevel=3)
