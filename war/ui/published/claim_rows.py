"""Each published claim beside our figure, with a link to the page of ours that shows it."""

from collections.abc import Sequence
from urllib.parse import urlencode

import htpy as h

from war.analysis.published import reproduction
from war.analysis.published.claims import Claim
from war.analysis.published.reproduction import Check, Rerun
from war.game.describe import paragraph
from war.ui import links, parts
from war.ui.settings import Settings

LINK_WORDS = {"figure": "See the figure", "games": "See the games"}


def address(settings: Settings, claim: Claim, rerun: Rerun) -> str:
    """The claim's page, on the same games as its first trial."""
    games = claim.trials[0].run(rerun.seed, rerun.games).games if claim.trials else settings["games"]
    shared = {"rules": claim.rules, "games": games, "seed": rerun.seed, "pace": settings["pace"]}
    return links.href(claim.page, urlencode(links.write_link(claim.page, shared) | dict(claim.query)))


def by_source(settings: Settings, checks: Sequence[Check], rerun: Rerun) -> h.Node:
    return [
        h.section(class_="war-claims", data_key=source.name)[
            h.h3[h.a(href=source.link, target="_blank", rel="noopener")[source.name]],
            [row(check, address(settings, check.claim, rerun)) for check in its_checks],
        ]
        for source, its_checks in reproduction.by_source(checks).items()
    ]


def row(check: Check, href: str) -> h.Node:
    claim, verdict = check.claim, check.verdict
    notes = [paragraph(claim.rules, claim.own_pack), claim.assumed and f"We assumed: {claim.assumed}"]
    link = claim.shows in LINK_WORDS and parts.link(LINK_WORDS[claim.shows], href, key=claim.name)
    return h.div(class_="war-claim", data_key=claim.name)[
        h.p(class_="war-claimed")[claim.text],
        h.p[h.small[check.published_label], h.b[check.published_text], h.small[check.published_sample]],
        h.p[h.small["Ours"], h.b[check.our_text], h.small[check.our_sample]],
        h.span(class_=["war-verdict", verdict.settled and f"war-{verdict.word}"])[str(verdict)],
        h.div(class_="war-grounds")[
            link, h.details[h.summary["Rules and assumptions"], [parts.note(note) for note in notes if note]]
        ],
    ]
