"""Published claims beside our figures, as rows that link to the page showing each."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from war.analysis.published.claims import Claim
from war.analysis.published.reproduction import Finding
from war.game.text.describe import paragraph
from war.ui import links
from war.ui.state import Settings


def address(settings: Settings, claim: Claim, games: int) -> str:
    games = min([games, *(trial.most_games for trial in claim.trials)])
    return links.href(
        claim.page, settings.fresh_link(claim.page, rules=claim.rules, games=games) | dict(claim.query)
    )


def rows(settings: Settings, findings: Sequence[Finding], games: int) -> None:
    html = ""
    for finding in findings:
        claim, ours, verdict = finding
        theirs = f"{claim.published.games:,} games" if claim.published.games else "not sampled"
        sample = f"{ours.games:,} games" if ours and ours.games else "exact" if ours else "too few games"
        notes = [
            paragraph(claim.rules, claim.own_pack),
            *([f"We assumed: {claim.assumed}"] if claim.assumed else []),
        ]
        html += (
            '<div class="war-claim"><div><p><a '
            f'href="{escape(address(settings, claim, games))}">{escape(claim.text)}</a></p>'
            "<details><summary>Rules and "
            f"assumptions</summary>{''.join(f'<small>{escape(n)}</small>' for n in notes)}</details></div>"
            f"<p><small>Published</small><b>{escape(finding.published_text)}</b><small>{theirs}</small></p>"
            f"<p><small>Ours</small><b>{escape(finding.our_text)}</b><small>{sample}</small></p>"
            f'<span class="war-verdict war-{verdict.word if verdict.settled else "open"}">{verdict}</span>'
            "</div>"
        )
    st.html(html)
