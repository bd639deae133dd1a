"""Each published claim beside our figure, with a link to the page of ours that shows it."""

from collections.abc import Sequence
from urllib.parse import urlencode

import htpy as h

from war.analysis.published.claims import Claim
from war.analysis.published.experiments import Rerun
from war.analysis.published.reproduction import Check
from war.game.describe import paragraph
from war.ui import links, parts
from war.ui.settings import Settings


def address(settings: Settings, claim: Claim, rerun: Rerun) -> str | None:
    """The claim's page, on the same games as its first experiment.

    If those are more than the visitor's own number, `asked` brings that back at their next edit.
    """
    if not claim.page:
        return None
    games = own = settings["asked"] or settings["games"]
    if claim.experiments and not claim.experiments[0].every_deal:
        games = claim.experiments[0].run(rerun.seed, rerun.games).games
    shared = {"rules": claim.rules, "games": games, "seed": rerun.seed, "pace": settings["pace"]}
    query = links.write_link(claim.page, shared | {"asked": own if games > own else None})
    return links.href(claim.page, urlencode(query | dict(claim.query)))


def of_source(settings: Settings, checks: Sequence[Check], rerun: Rerun) -> h.Node:
    """Some claims of one source, under a link to it."""
    source = checks[0].claim.source
    return h.section(class_="war-claims", data_key=source.name)[
        h.h3[h.a(href=source.link, target="_blank", rel="noopener")[source.name]],
        [row(check, address(settings, check.claim, rerun)) for check in checks],
    ]


def row(check: Check, href: str | None) -> h.Node:
    claim, verdict = check.claim, check.verdict
    notes = [paragraph(claim.rules, claim.own_pack), claim.assumed and f"We assumed: {claim.assumed}"]
    see = "See the figure" if claim.figure else "See the games"
    link = href and parts.link(see, href, key=claim.name, kind="war-screen", figure=claim.figure)
    return h.div(class_="war-claim", data_key=claim.name)[
        h.p(class_="war-claimed")[claim.text],
        h.p[h.small[check.published_label], h.b[check.published_text], h.small[check.published_sample]],
        h.p[h.small["Ours"], h.b[check.our_text], h.small[check.our_sample]],
        h.span(class_=["war-verdict", verdict.settled and f"war-{verdict.word}"])[str(verdict)],
        h.div(class_="war-grounds")[
            link, h.details[h.summary["Rules and assumptions"], [parts.note(note) for note in notes if note]]
        ],
    ]
