"""A page's layout, and the one Streamlit element that carries it to the browser.

    header      the pages, and Copy link
    rules       beside the rest on a wide screen, and below the lead on a phone
    ask         the title, any notice, and the page's own controls
    lead        the answer and its first chart
    rest        all other figures

The lead and the rest are figures: the browser fades them whenever they were drawn for another address.
"""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import urlencode

import htpy as h
import streamlit as st

from war.ui import assets, controls, links, parts
from war.ui.schema import schema
from war.ui.settings import Request, Settings
from war.version import __version__

FOOTER = (
    f"War Lab {__version__}. Every figure is computed from the games played here, and every interval "
    "or ± is 95%. To cite a result, give its link: it always opens on the same games."
)
_LOADER = """export default async function (element) {
  const [data] = element.data;
  const base = location.pathname.replace(new RegExp(`/(%s)?/?$`), "");
  const scripts = `${location.origin}${base}/${data.scripts}`;
  window.warStyles ??= Promise.all(data.styles.map((name) => new Promise((done) =>
    document.head.append(Object.assign(document.createElement("link"),
      { rel: "stylesheet", href: `${scripts}/${name}`, onload: done, onerror: done })))));
  const [page] = await Promise.all([import(`${scripts}/page.js`), window.warStyles]);
  page.default({ ...element, data });
}""" % "|".join(links.PAGE_SETTINGS)  # noqa: UP031


@dataclass(frozen=True)
class Answer:
    """A page's figures. With no `lead`, the browser keeps the last ones up, faded."""

    lead: h.Node = None
    rest: h.Node = None
    files: Callable[[], object] | None = None  # Draws the buttons for large downloads, below the rest.
    status: h.Node = None
    running: bool = False  # The browser then asks again.
    amend: controls.Changes | None = (
        None  # An edit for the browser to make, if its address is still this one.
    )


class Drawn(NamedTuple):
    data: dict[str, Any]
    files: Callable[[], object] | None


DRAWN: ContextVar[Drawn] = ContextVar("drawn")
UNSEEN: ContextVar[Request | None] = ContextVar("unseen", default=None)
"""The request being drawn for no browser, if any."""


def begin(page: str) -> Settings:
    """The settings to draw. Until the browser has asked for this page, they are those of its link."""
    if request := UNSEEN.get():
        return Settings(request)
    asked = st.session_state.get("screen", {}).get("request")
    if asked and asked["page"] == page:
        return Settings(Request(**asked))
    query = urlencode([(name, value) for name in st.query_params for value in st.query_params.get_all(name)])
    return Settings(Request(page, query, asked["number"] if asked else 0))


def show(settings: Settings, title: str, answer: Answer, *, rules: h.Node = None, ask: h.Node = None) -> None:
    """Every page ends with this, or with `send`."""
    send(laid_out(settings, title, answer, rules=rules, ask=ask))


def send(page: Drawn, neighbours: Sequence[str] = (), ahead: Sequence[Drawn] = ()) -> None:
    """`neighbours` are queries that the browser may ask to have drawn `ahead`, to show without waiting."""
    more = {"neighbours": list(neighbours), "ahead": [drawn.data for drawn in ahead]}
    DRAWN.set(page._replace(data=page.data | more))


def laid_out(
    settings: Settings, title: str, answer: Answer, *, rules: h.Node = None, ask: h.Node = None
) -> Drawn:
    notices = settings.notices[:8]
    regions = {
        "rules": rules,
        "ask": [
            h.div(class_="war-title")[h.h1[title], answer.status, _TO_RULES if rules else None],
            notices
            and parts.notice("Some of these settings could not be used. The rest still apply.", *notices),
            ask,
        ],
        **({} if answer.lead is None else {"lead": answer.lead, "rest": answer.rest}),
    }
    data = {
        "page": settings.page,
        "query": settings.request.query,
        "number": settings.request.number,
        "understood": settings.understood,
        "parts": {name: str(h.fragment[node]) for name, node in regions.items()},
        "running": answer.running,
        "amend": controls.as_texts(answer.amend) if answer.amend else None,
    }
    return Drawn(data, answer.files)


def mount() -> None:
    """Send what `show` was given. The router does this, so that the element outlives a change of page."""
    data, files = DRAWN.get()
    element = st.components.v2.component("war_page", js=_LOADER, isolate_styles=False)
    constants = {"schema": schema(), "skeleton": _skeleton(), **assets.served()}
    # In a list, since Streamlit would import pandas to see whether a dictionary holds a DataFrame.
    element(key="screen", data=[data | constants], on_request_change=lambda: None)
    if files:
        with st.container(horizontal=True, gap="xsmall", key="files"):
            files()
    st.html(f'<p class="war-footer">{FOOTER}</p>')


_TO_RULES = h.button(type="button", class_="war-button war-to-rules", data_job="rules")["Settings"]


@cache
def _skeleton() -> str:
    pages = [h.a(data_page=page)[page.title()] for page in links.PAGE_SETTINGS]
    header = h.header[
        h.b(class_="war-name")["War Lab"],
        h.nav(aria_label="Pages")[pages],
        h.button(type="button", class_="war-button war-copy", data_job="copy", aria_live="polite")[
            "Copy link"
        ],
    ]
    regions = [h.div(class_=f"war-{name}") for name in ("ask", "lead", "rules", "rest")]
    return str(h.fragment[header, regions])
