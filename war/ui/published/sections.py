"""Published's figures, in the order of the screen."""

from collections.abc import Mapping
from itertools import starmap

import htpy as h

from war.analysis import tables, words
from war.analysis.findings import Findings
from war.analysis.published import claims, disagreements, early_lead, reproduction, verdict
from war.analysis.published.experiments import Experiment, Rerun
from war.analysis.published.reproduction import Check
from war.analysis.wins import WinCurve
from war.game.describe import paragraph
from war.game.reproduce import reproduce
from war.ui import parts, screen
from war.ui.exhibits import Source
from war.ui.published import claim_rows, plots
from war.ui.settings import Settings

TITLE = "Do the published results hold?"
PICK_UP_TITLE = "Ways of picking up, with one card face down"


def figures(settings: Settings, rerun: Rerun, running: bool) -> screen.Answer:
    standard, checks = rerun[claims.STANDARD], reproduction.check_all(rerun)
    source = Source(
        settings,
        f"{paragraph(standard.run.rules)} The published figures are from Haqq-Misra's article.",
        f"{standard.played}, seed {rerun.seed}",
        f"war_published_seed-{rerun.seed}_{standard.games}-games",
        running,
        reproduce("simulate", games=standard.games, seed=rerun.seed).command,
    )
    return screen.Answer(
        lead=[
            parts.answer(reproduction.answer(checks, running), reproduction.follow_up(checks)),
            _differing_claims(source, checks, rerun),
        ],
        rest=[
            _other_claims(source, checks, rerun),
            _early_lead(source, standard),
            _closer_look("Do the variants make no difference?", disagreements.on_variants(rerun)),
            _means(source, "variants", "The article's variants", disagreements.VARIANTS, rerun),
            _closer_look("Does a game last 272 turns?", disagreements.on_pickup(rerun)),
            _means(source, "pick-up-orders", PICK_UP_TITLE, disagreements.ORDERS, rerun),
            _three_runs(source, rerun),
            parts.reproduce(TITLE, reproduce("published", games=rerun.games, seed=rerun.seed)),
        ],
    )


def _differing_claims(source: Source, checks: list[Check], rerun: Rerun) -> h.Node:
    """The claims that differ lead the page, beside the likely cause of most of them."""
    differing = [check for check in checks if check.verdict.word == "differs"]
    rows, standard = claim_rows.by_source(source.settings, differing, rerun), rerun[claims.STANDARD]
    points = early_lead.points(standard)
    cause = source.chart(
        "likely-cause",
        early_lead.title(points),
        plots.both_measures(standard),
        lambda: early_lead.table(standard),
        below=h.p[early_lead.likely_cause(points)],
    )
    return parts.columns(rows and h.div[h.h2["The claims that differ"], rows], cause, key="differ")


def _other_claims(source: Source, checks: list[Check], rerun: Rerun) -> h.Node:
    others, about = [check for check in checks if check.verdict.word != "differs"], parts.note(_articles())
    rule = (
        "A verdict allows half as much noise again as the ± shown, since among so many figures one or "
        "two will stray by chance."
    )
    return [
        h.h2["The other claims"],
        claim_rows.by_source(source.settings, others, rerun),
        source.figures("claims", "Every claim, as a table", about, lambda: reproduction.claims_table(checks)),
        parts.details("How a verdict is reached", h.p[rule], h.p[verdict.RULE]),
    ]


def _articles() -> h.Node:
    first, second = (
        h.a(href=s.link, target="_blank", rel="noopener") for s in (claims.HAQQ_MISRA, claims.KEBMOORE)
    )
    return [
        "Most claims are from Haqq-Misra's ",
        first["Predictability in the Game of War"],
        " and kebmoore's ",
        second["Card Game Simulator: WAR!"],
        ". We play each afresh.",
    ]


def _closer_look(question: str, *prose: str) -> h.Node:
    return [h.h2[question], parts.details("What we make of it", [h.p[text] for text in prose], key=question)]


def _early_lead(source: Source, standard: Findings) -> h.Node:
    def redrawn(curve: WinCurve) -> h.Node:
        title, chart = early_lead.chart_title(curve), plots.against_article(curve)
        return source.chart(curve.measure, title, chart, lambda: early_lead.article_table(curve))

    about = (
        "The charts below redraw Haqq-Misra's two figures from our games, with the lines that the "
        "article's percentages imply."
    )
    return [
        _closer_look("How much does an early lead matter?", early_lead.on_advantage(standard), about),
        parts.columns(redrawn(standard.advantage), redrawn(standard.weight), key="article"),
    ]


def _means(source: Source, key: str, title: str, named: Mapping[str, Experiment], rerun: Rerun) -> h.Node:
    found = {name: rerun[experiment] for name, experiment in named.items()}
    grid = parts.grid(disagreements.MEANS_HEADINGS, starmap(disagreements.means_row, found.items()))
    note = parts.note("A strong hand is one standard deviation above the mean deck weight.")
    return source.figures(key, title, grid, lambda: disagreements.means_table(found), note)


def _three_runs(source: Source, rerun: Rerun) -> h.Node:
    rows, headings = disagreements.three_runs(rerun), disagreements.RUNS_HEADINGS
    grid = parts.grid(headings, [[name, *map(words.plain, figures)] for name, *figures in rows], "war-runs")
    title = "kebmoore's three runs and three of ours, in turns"
    return source.figures("three-runs", title, grid, lambda: tables.frame(rows, list(headings)))
