"""The words, figures and tables that pages are made of. `htpy` escapes all text, so typing stays text."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any
from urllib.parse import urlencode

import htpy as h
import numpy as np
from markupsafe import Markup

from war.game.cards import Hand, Pack
from war.game.describe import count_of, listed
from war.game.reproduce import Recipe
from war.ui import controls, links
from war.ui.links import LONGEST_QUERY
from war.ui.protocol import marks
from war.ui.settings import Settings
from war.version import __version__

DRAWN_FOR: h.Context[Settings | None] = h.Context("settings", default=None)
"""Known to a part when the page is turned into HTML, and so after all its charts are drawn."""


def answer(sentence: str, *details: h.Node) -> h.Node:
    """A page's answer, with any sentences that qualify it."""
    return h.div(class_="war-says")[
        h.p(marks(figure="answer"), class_="war-answer")[sentence],
        [h.p[detail] for detail in details if detail],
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


def link(
    text: h.Node,
    href: str,
    *,
    key: str | None = None,
    kind: str | None = None,
    figure: str | None = None,
    **more: Any,
) -> h.Node:
    """A link to one of our pages. If it is stale when pressed, the fresh one with its `key` is followed.

    It replaces the question of the section that it leads to. The `figure` there, which is a tile's label or
    an exhibit's key, is brought into sight and marked.
    """
    return h.a(marks(key=key or str(text), waits=True, figure=figure), href=href, class_=kind, **more)[text]


def jump(settings: Settings, text: str, page: str, changes: controls.Changes) -> h.Node:
    """A link to a page as the visitor left it, but for these `changes`."""
    edit = controls.as_texts(changes)
    href = settings.href(page)
    added = urlencode({name: text for name, text in edit.items() if text is not None})
    href += ("&" if "?" in href else "?") * bool(added) + added
    return h.a(marks(key=text, page=page, changes=edit), href=href)[text]


def tiles(items: Iterable[tuple[str, str, str]]) -> h.Node:
    """Figures, each with a label and a note. A margin after the figure is set small."""

    def tile(label: str, figure: str, about: str) -> h.Node:
        value, sign, margin = figure.partition("±")
        return h.div(marks(figure=label))[h.dt[label], h.dd[h.b[value, h.small[sign, margin]], about]]

    drawn = [tile(*item) for item in items]
    return h.dl(class_=["war-tiles", {"war-three": len(drawn) == 3}])[drawn]


def grid(headings: Sequence[h.Node], rows: Iterable[Sequence[h.Node]], kind: str = "") -> h.Node:
    """A table whose rows each start with their heading. It slides sideways if it cannot fit."""
    body = [h.tr[h.th(scope="row")[name], [h.td[cell] for cell in cells]] for name, *cells in rows]
    head = h.tr[[h.th(scope="col")[heading] if heading else h.td for heading in headings]]
    return h.div(class_="war-scroll", tabindex=0)[
        h.table(class_=["war-table", kind])[h.thead[head], h.tbody[body]]
    ]


def hand(name: str, seat: str, pack: Pack, cards: Hand) -> h.Node:
    """A hand drawn as cards, top card first, in the colour of its seat."""
    return h.div(class_=f"war-hand war-{seat}")[
        h.p[h.b[name], f" · {count_of(len(cards), 'card')}"],
        h.ol(translate="no")[[h.li[pack.name(card)] for card in cards]],
    ]


def command(line: str) -> h.Node:
    return h.pre(class_="war-command")[h.code[line]]


def reproduce(title: str, recipe: Recipe | None, gives: str = "the same figures") -> h.Node:
    """For beside a page's downloads: how to get its figures again, and how to cite them."""
    cited = [f"War Lab {__version__}. “{title}” ", h.span(marks(cites=recipe.command if recipe else ""))]
    return details(
        "Reproduce this",
        recipe and [note(f"With War Lab installed, this gives {gives}:"), command(recipe.command)],
        recipe and [note("In Python:"), command(f"import war\n{recipe.python}")],
        _charts_in_python(),
        note("To cite it:"),
        h.p(class_="war-command")[cited],
    )


@DRAWN_FOR.consumer
def _charts_in_python(settings: Settings | None) -> h.Node:
    if not settings or not settings.charts:
        return None
    (first, *others), query = settings.charts, settings.query(open="", only="", embed="")
    address = links.href(settings.page, "#" * (len(query) > LONGEST_QUERY) + query).removeprefix(".")
    calls = f'import war\nlink = "{address}"\nwar.chart(link, "{first}").show()\nwar.table(link, "{first}")'
    also = others and f" Also on this page: {listed(others)}."
    return [
        note("A chart as a Plotly figure, and its table as a DataFrame.", also),
        h.pre(class_="war-calls")[calls],
    ]


def details(summary: str, *body: h.Node, key: str | None = None) -> h.Node:
    """Controls or an explanation, folded away. Figures go in a `fold`."""
    return h.details(class_="war-details", data_key=key or summary)[h.summary[summary], h.div[body]]


def fold_button(key: str, label: str, kind: str = "war-fold") -> h.Node:
    return h.button(marks(fold=key, key=f"fold {key}"), type="button", class_=kind)[label]


def fold_body(key: str, body: h.Node) -> h.Node:
    return h.div(marks(folded=key, key=f"folded {key}"), class_="war-folded")[body]


def fold(
    settings: Settings, key: str, label: str, body: Callable[[], h.Node], holds: Sequence[str] = ()
) -> h.Node:
    """Figures that are computed and sent only while they are unfolded, which the address records.

    They are also computed when one chart or file is looked for, since it may be among them. A link
    that opens one of the tables or folds that it `holds` unfolds it too.
    """
    wanted = any(map(settings.is_open, (key, *holds))) or settings["only"] or settings.request.file
    keys = ".".join((key, *holds))
    return [fold_button(keys, label), fold_body(keys, body() if wanted else None)]


def data(value: object, **attributes: Any) -> h.Node:
    """Data for a script in the browser. Arrays become lists, and a number that does not exist is null."""
    text = json.dumps(value, default=lambda values: np.asarray(values).tolist(), separators=(",", ":"))
    if "NaN" in text or "Infinity" in text:
        text = json.dumps(json.loads(text, parse_constant=lambda _: None), separators=(",", ":"))
    return h.script(type="application/json", **attributes)[Markup(text.replace("<", "\\u003c"))]


def element(script: str, key: str, value: object, **attributes: Any) -> h.Node:
    """A part that `static/SCRIPT.js` draws from `value`, and redraws in place. See `static/elements.js`."""
    return h.div(marks(element=script, key=key), **attributes)[data(value)]
