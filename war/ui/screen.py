"""A page's layout. A page is a function from its `Settings` to a `Drawing`, which `laid_out` makes.

    header      the pages, and Copy link
    rules       beside the rest on a wide screen, and below the lead on a phone
    ask         the title, any notice, and the page's own controls
    lead        the answer and its first chart
    rest        all other figures

The lead and the rest are figures: the browser fades them whenever they were drawn for another address.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import htpy as h
from markupsafe import Markup

from war.game.describe import listed
from war.game.errors import quoted
from war.game.rules import Rules
from war.ui import controls, links, parts
from war.ui.protocol import Reply, marks
from war.ui.settings import Exhibit, File, Settings

MOST_NOTICES = 5
_TO_RULES = h.button(marks(job="rules"), type="button", class_="war-button war-to-rules")["Settings"]


@dataclass(frozen=True)
class Answer:
    """A page's figures. With no `lead`, the browser keeps the last ones up, faded."""

    lead: h.Node = None
    rest: h.Node = None
    status: h.Node = None
    running: bool = False
    amend: controls.Changes | None = None
    out_of_time: bool = False


@dataclass(frozen=True)
class Drawing:
    reply: Reply
    files: Mapping[str, File]
    charts: Mapping[str, Exhibit]
    notices: Sequence[str]  # Of the parts of its address that could not be used.
    played: Rules | None = None  # For a link's preview to name, where the answer is about one set of rules.
    out_of_time: bool = False

    def words(self, kind: str) -> str:
        """The text of the page's first paragraph or notice of this class, up to any link in bold."""
        html = "".join(self.reply["parts"].get(name, "") for name in ("ask", "lead", "rest"))
        found = re.match("[^>]*>(.*?)(?:<b[^<>]*><a|</p>)", html.partition(f' class="{kind}"')[2])
        return Markup(found[1]).striptags() if found else ""

    def with_ahead(self, neighbours: Sequence[str], ahead: Sequence["Drawing"]) -> "Drawing":
        reply = self.reply.copy()
        reply["neighbours"], reply["ahead"] = list(neighbours), [drawing.reply for drawing in ahead]
        return replace(self, reply=reply)


def laid_out(
    settings: Settings,
    title: str,
    answer: Answer,
    *,
    rules: h.Node = None,
    ask: h.Node = None,
    played: Rules | None = None,
    rules_when_alone: h.Node = None,
) -> Drawing:
    """Under `only=NAME` that chart stands alone, with no controls but the `rules_when_alone`."""
    # Some folds are known only once the figures are drawn.
    notices, only = [*settings.notices, *(settings.unknown_folds() if answer.lead else ())], settings["only"]
    if only and (only in settings.charts or answer.running):
        answer = replace(
            answer, lead=settings.charts[only].html if only in settings.charts else None, rest=None
        )
        rules, ask = rules_when_alone, None
    elif only:
        have = f"It has {listed(list(settings.charts))}." if settings.charts else "It has none just now."
        notices, only = [*notices, f"This page has no chart called {quoted(only)}. {have}"], ""
    if len(notices) > MOST_NOTICES:
        notices[MOST_NOTICES:] = [f"And {len(notices) - MOST_NOTICES:,} more."]
    regions = {
        "rules": rules,
        "ask": [
            h.div(class_="war-title")[h.h1[title], answer.status, _TO_RULES if rules and not only else None],
            notices
            and parts.notice("Some of these settings could not be used. The rest still apply.", *notices),
            settings.sampled_instead and parts.note("These games are a sample. ", links.NOT_EVERY_DEAL),
            ask,
        ],
        **({} if answer.lead is None else {"lead": answer.lead, "rest": answer.rest}),
    }
    reply = Reply(
        page=settings.page,
        query=settings.request.query,
        number=settings.request.number,
        understood=settings.query(),
        parts={name: str(parts.DRAWN_FOR.provider(settings, node)) for name, node in regions.items()},
        only=bool(only),
        running=answer.running,
        amend=controls.as_texts(answer.amend) if answer.amend else None,
        neighbours=[],
        ahead=[],
        file=None,
        qr=None,
    )
    return Drawing(reply, settings.files, settings.charts, notices, played, answer.out_of_time)
