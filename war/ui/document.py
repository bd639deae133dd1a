"""The HTML that a link opens. It holds the link's whole answer, which the live page takes over in place."""

import os
from pathlib import Path
from urllib.parse import quote

import htpy as h
from markupsafe import Markup

from war.game.describe import capital, phrase, spelled
from war.game.errors import quoted
from war.game.rules import changes
from war.ui import downloads, links, parts
from war.ui.protocol import Reply, marks
from war.ui.schema import schema
from war.ui.screen import Drawing
from war.ui.settings import Settings
from war.version import __version__

STATIC = Path(__file__).with_name("static")
SHARED_STYLES = ("page", "controls", "figures")
ABOUT = "How long is a game of War, and who wins? Choose your own house rules and see."
FOOTER = f"War Lab {__version__}. Every interval or ± is 95%. A link always opens on the same games."
NO_SCRIPTS = "Scripts are off in this browser, so the controls do not work and only the first chart is shown."
TOO_OLD = (
    "This browser is too old for the controls, and for all but the first chart. "
    "They need Safari or iOS 17, Chrome 117 or Firefox 117, or later."
)


def _static(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


STYLES = "".join(_static(f"{name}.css") for name in (*SHARED_STYLES, *links.PAGE_SETTINGS, "print"))
ICON = "data:image/svg+xml," + quote(_static("icon.svg"))
BOOT = _static("boot.js")


def frame(reply: Reply, settings: Settings) -> h.Node:
    """What stays from page to page, around a reply's parts."""
    shown, html = reply["page"], reply["parts"]
    pages = [
        h.a(marks(page=page), href=settings.href(page), aria_current=page == shown and "page")[page.title()]
        for page in links.PAGE_SETTINGS
    ]
    workbench = h.a(href=downloads.workbench(settings), class_="war-workbench")["Workbench"]
    return h.div(marks(shows=shown, only=reply["only"]), class_="war-page")[
        h.header[
            h.b(class_="war-name")["War Lab"],
            h.nav(aria_label="Pages")[pages, workbench],
            h.button(marks(job="qr"), type="button", class_="war-button war-qr")["QR code"],
            h.button(marks(job="copy"), type="button", class_="war-button war-copy", aria_live="polite")[
                "Copy link"
            ],
        ],
        h.p(class_="war-borrowed war-screen", hidden=True)[
            "These settings came with the link. Yours return when you change page. ",
            h.button(marks(job="keep"), type="button", class_="war-button")["Keep these"],
        ],
        h.main[
            [
                h.div(class_=f"war-{name}")[Markup(html.get(name, ""))]
                for name in ("ask", "lead", "rules", "rest")
            ]
        ],
        h.footer[h.p[FOOTER], h.p(marks(cites=""))],
        h.p(class_="war-trouble", role="status"),
        h.dialog(class_="war-dialog", aria_label="Share this")[
            h.div, h.form(method="dialog")[h.button(class_="war-button")["Close"]]
        ],
    ]


def headline(drawing: Drawing) -> str:
    """The answer with any rules that are not standard, or else the page's name."""
    answer, rules = drawing.words("war-answer"), drawing.played
    if not answer:
        return f"{drawing.reply['page'].title()} · War Lab"
    unusual = ", ".join(_phrase(name, getattr(rules, name)) for name in changes(rules)) if rules else ""
    return f"{answer} {capital(unusual)}." if unusual else answer


def _phrase(name: str, value: object) -> str:
    """A preview has no slider beside it to say what it is that lies face down."""
    counted = name == "face_down" and isinstance(value, int) and f"{spelled(value, 'card')} face down"
    return counted or phrase(name, value)


def whole(drawing: Drawing, settings: Settings, addresses: dict[str, str]) -> str:
    """`addresses` are those of our script, of plotly.js and of the route that draws."""
    title, about = headline(drawing), drawing.words("war-rules-now").removeprefix("The rules now. ") or ABOUT
    preview = {"og:title": title, "og:description": about, "og:site_name": "War Lab", "og:type": "website"}
    setup = {
        "schema": schema(),
        "origin": os.environ.get("WAR_ORIGIN"),  # Where others reach this host. `war app --lan` sets it.
        "addresses": addresses,
        "served": drawing.reply | {"title": title, "parts": dict.fromkeys(drawing.reply["parts"], "")},
    }
    head: list[h.Node] = [
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.title[title],
        h.meta(name="description", content=about),
        [h.meta(property=name, content=content) for name, content in preview.items()],
        h.meta(name="twitter:card", content="summary"),
        h.link(rel="icon", href=ICON),
        h.style(id="war-styles")[Markup(STYLES)],
        parts.data(setup, id="war-setup"),
        h.script[Markup(BOOT)],
    ]
    body: list[h.Node] = [
        h.noscript[
            h.p(class_="war-unable")[NO_SCRIPTS],
            h.style[".war-rules, .war-chart:last-child { display: none !important; }"],
        ],
        h.p(class_="war-unable war-too-old")[TOO_OLD],
        frame(drawing.reply, settings),
    ]
    return str(h.html(lang="en")[h.head[head], h.body[body]])


def not_found(name: str) -> str:
    pages = [h.li[h.a(href=links.href(page, ""))[page.title()]] for page in links.PAGE_SETTINGS]
    said = [h.p[f"War Lab has no page called {quoted(name)}. It has these:"], h.ul[pages]]
    head = [h.title["War Lab"], h.meta(name="viewport", content="width=device-width")]
    return str(h.html(lang="en")[h.head[head], h.body[said]])
