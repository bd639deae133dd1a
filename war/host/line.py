"""The line to the browser: one unseen Streamlit element, which carries its requests and our replies."""

import base64
import io
import time
from functools import partial
from typing import TYPE_CHECKING
from urllib.parse import urlencode

import streamlit as st

from war.game.errors import InputError
from war.host import assets, pages, private, startup
from war.ui.protocol import Request

if TYPE_CHECKING:
    from war.ui.protocol import SentFile
    from war.ui.settings import File

_LOADER = """export default async function (element) {
  const base = location.pathname.replace(new RegExp(`/(%s)?/?$`), "");
  (await import(`${location.origin}${base}/${element.data[0].script}`)).connect(element);
}""" % "|".join(pages.PAGES)  # noqa: UP031


def serve(*, file_links: bool = False) -> None:
    """Answer the browser's latest request. Only a host that runs `app.py` as an `st.App` has `file_links`."""
    startup.prepare()
    asked = st.session_state.get("line", {}).get("request")
    page = _page_in_the_link()
    query = urlencode([(name, value) for name in st.query_params for value in st.query_params.get_all(name)])
    request, greeting = Request(**asked) if asked else Request(page, query), st.empty()
    if not asked and not pages.is_loaded(page):
        greeting.text("War Lab is starting up. This takes a few seconds, for the first visitors only.")
    try:
        _reply(request, file_links, first=not asked)
    except InputError as error:  # The host's settings are at fault. A visitor's get a notice on the page.
        greeting.text(str(error))


def _page_in_the_link() -> str:
    """Streamlit is told of the pages only so that it knows their addresses. It runs none of them."""
    home = st.Page(lambda: None, title="War Lab", default=True)
    named = [st.Page(lambda: None, title=page, url_path=page) for page in pages.PAGES]
    return st.navigation([home, *named], position="hidden").url_path or pages.PAGES[0]


def _reply(request: Request, file_links: bool, first: bool) -> None:
    pages.load(request.page)
    from war.ui import document, qr
    from war.ui.settings import Visitor

    name = private.session_name()
    # The first reply opens the line, so it waits for no games.
    visitor = Visitor(
        name, partial(private.is_present, name), time.monotonic() if first else None
    )
    drawing = pages.draw(request, visitor)
    reply, file = drawing.reply.copy(), drawing.files.get(request.file or "")
    reply["file"] = _sent(file) if file and not file.large and not reply["running"] else None
    reply["qr"] = qr.code(request.qr) if request.qr else None
    data: dict[str, object] = {"script": assets.scripts()["page"], "reply": reply}
    if first:  # All that our own HTML would have brought, for a host that serves Streamlit's.
        data["setup"] = document.setup() | {"scripts": assets.scripts(), "served": None}
        data["frame"], data["styles"] = str(document.frame()), document.styles()
    assets.hand_to_streamlit()
    # Community Cloud previews a link by this title. An emoji for an icon would be fetched from another host.
    st.set_page_config(page_title=document.headline(drawing), page_icon=assets.STATIC / "icon.svg")
    element = st.components.v2.component("war_line", js=_LOADER, isolate_styles=False)
    # In a list, since Streamlit would import pandas to see whether a dictionary holds a DataFrame.
    line = element(key="line", data=[data], on_request_change=lambda: None)
    if first and line.get("request"):  # A browser that has reconnected. Its request shows only from now on.
        st.rerun()


def _sent(file: "File") -> "SentFile":
    file.write(written := io.BytesIO())
    return {"name": file.name, "data": base64.b64encode(written.getvalue()).decode()}
