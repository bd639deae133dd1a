"""The words, figures and tables that pages are made of. `htpy` escapes all text, so typing stays text."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import htpy as h
import numpy as np
from markupsafe import Markup

from war.game.cards import Hand, Pack
from war.game.describe import count_of
from war.ui.settings import Settings


def answer(sentence: str, *details: h.Node) -> h.Node:
    """A page's answer, with any sentences that qualify it."""
    return h.div(class_="war-says")[
        h.p(class_="war-answer")[sentence], [h.p[detail] for detail in details if detail]
    ]


def notice(*messages: str) -> h.Node:
    return h.div(class_="war-notice", role="alert")[[h.p[m] for m in messages]] if messages else None


def note(*text: h.Node) -> h.Node:
    """Small print."""
    return h.p(class_="war-note")[text]


def rules_now(sentence: str, *more: h.Node) -> h.Node:
    """The rules that the figures around it were computed for."""
    return h.p(class_="war-rules-now", data_key="rules now")[h.b["The rules now. "], sentence, more]


def asides(*lines: h.Node) -> h.Node:
    """Short lines below an answer, each with a button that acts on it."""
    return h.div(class_="war-asides", data_key="asides")[filter(None, lines)] if any(lines) else None


def row(*items: h.Node) -> h.Node:
    """Buttons, links or controls side by side, wrapping where they must."""
    return h.div(class_="war-row")[items]


def columns(*items: h.Node, key: str | None = None) -> h.Node:
    """Side by side on a wide screen, and one above another on a phone."""
    return h.div(class_="war-columns", data_key=key)[items]


def asks(*controls: h.Node) -> h.Node:
    """Controls that stand among figures. They do not fade while the figures are stale."""
    return h.div(class_="war-asks", data_key="asks")[controls]


def link(text: h.Node, href: str, *, key: str | None = None, kind: str | None = None, **more: Any) -> h.Node:
    """A link to one of our pages. If it is stale when pressed, the fresh one with its `key` is followed."""
    return h.a(href=href, class_=kind, data_key=key or str(text), data_waits=True, **more)[text]


def tiles(items: Iterable[tuple[str, str, str]]) -> h.Node:
    """Figures, each with a label and a note. A margin after the figure is set small."""

    def tile(label: str, figure: str, about: str) -> h.Node:
        value, sign, margin = figure.partition("±")
        return h.div[h.dt[label], h.dd[h.b[value, h.small[sign, margin]], about]]

    return h.dl(class_="war-tiles")[[tile(*item) for item in items]]


def grid(headings: Sequence[h.Node], rows: Iterable[Sequence[h.Node]], kind: str = "") -> h.Node:
    """A table whose rows each start with their heading. It slides sideways if it cannot fit."""
    body = [h.tr[h.th(scope="row")[name], [h.td[cell] for cell in cells]] for name, *cells in rows]
    head = h.tr[[h.th(scope="col")[heading] for heading in headings]]
    return h.div(class_="war-scroll", tabindex=0)[
        h.table(class_=["war-table", kind])[h.thead[head], h.tbody[body]]
    ]


def hand(name: str, seat: str, pack: Pack, cards: Hand) -> h.Node:
    """A hand drawn as cards, top card first, in the colour of its seat."""
    return h.div(class_=f"war-hand war-{seat}")[
        h.p[h.b[name], f" · {count_of(len(cards), 'card')}"], h.ol[[h.li[pack.name(card)] for card in cards]]
    ]


def command(line: str) -> h.Node:
    return h.pre(class_="war-command")[h.code[line]]


def details(summary: str, *body: h.Node, key: str | None = None) -> h.Node:
    """Controls or an explanation, folded away. Figures go in a `fold`."""
    return h.details(class_="war-details", data_key=key or summary)[h.summary[summary], h.div[body]]


def fold_button(key: str, label: str, kind: str = "war-fold") -> h.Node:
    return h.button(type="button", class_=kind, data_fold=key, data_key=f"fold {key}")[label]


def fold_body(settings: Settings, key: str, body: Callable[[], h.Node]) -> h.Node:
    return h.div(class_="war-folded", data_folded=key, data_key=f"folded {key}")[
        body() if settings.is_open(key) else None
    ]


def fold(settings: Settings, key: str, label: str, body: Callable[[], h.Node]) -> h.Node:
    """Figures that are computed and sent only while they are unfolded, which the address records."""
    return [fold_button(key, label), fold_body(settings, key, body)]


def data(value: object, **attributes: Any) -> h.Node:
    """Data for a script in the browser. Arrays become lists, and a number that does not exist is null."""
    text = json.dumps(value, default=lambda values: np.asarray(values).tolist(), separators=(",", ":"))
    if "NaN" in text or "Infinity" in text:
        text = json.dumps(json.loads(text, parse_constant=lambda _: None), separators=(",", ":"))
    return h.script(type="application/json", **attributes)[Markup(text.replace("<", "\\u003c"))]


def element(script: str, key: str, value: object, **attributes: Any) -> h.Node:
    """A part that `static/SCRIPT.js` draws from `value`, and redraws in place. See `static/elements.js`."""
    return h.div(data_element=script, data_key=key, **attributes)[data(value)]
