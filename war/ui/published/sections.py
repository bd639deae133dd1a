"""Published's figures, in the order of the screen."""

from collections.abc import Mapping
from functools import partial
from itertools import starmap

import htpy as h

from war.analysis import tables, words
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
ALLOWANCE = (
    "A verdict allows half as much noise again as the ± shown, since among so many figures one or two will "
    "stray by chance."
)
ON_EARLY_LEAD = (
    "Haqq-Misra measures the initial advantage: the turns won minus the turns lost on the first pass through "
    "the hands. These are the article's two figures, redrawn from our games, with the lines that it implies."
)
ON_PICKING_UP = (
    "kebmoore's games are never shuffled, so the order in which won cards go under the hand decides their "
    "length, and the article does not give it. Our preset puts the loser's card first, in pairs."
)
ON_VARIANTS = (
    "Haqq-Misra says that the face-down count and a shuffled side pile make no significant difference. The "
    "article is about who wins, and prints no lengths: it is our reading that its words cover them too."
)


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
            h.h2["A closer look"],
            _closer_looks(source, rerun),
            parts.reproduce(TITLE, reproduce("published", games=rerun.games, seed=rerun.seed)),
        ],
    )


def _differing_claims(source: Source, checks: list[Check], rerun: Rerun) -> h.Node:
    """The claims that differ lead the page, beside the likely cause of most of them."""
    differing = [check for check in checks if check.verdict.word == "differs"]
    groups, standard = reproduction.by_source(differing).values(), rerun[claims.STANDARD]
    rows = [claim_rows.of_source(source.settings, group, rerun) for group in groups]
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
    settings, others = source.settings, [check for check in checks if check.verdict.word != "differs"]
    folds = [
        parts.fold(
            settings,
            publication.key,
            f"{publication.name}: {reproduction.verdicts(group)}",
            partial(claim_rows.of_source, settings, group, rerun),
        )
        for publication, group in reproduction.by_source(others).items()
    ]
    table = partial(reproduction.claims_table, checks)
    return [
        h.h2["The other claims"],
        h.div(class_="war-folds", data_key="sources")[folds],
        source.figures("claims", "Every claim in one file", None, table),
        parts.details("How a verdict is reached", h.p[ALLOWANCE], h.p[verdict.RULE]),
    ]


def _closer_looks(source: Source, rerun: Rerun) -> h.Node:
    standard, fold = rerun[claims.STANDARD], partial(parts.fold, source.settings)

    def redrawn(curve: WinCurve) -> h.Node:
        title, chart = early_lead.chart_title(curve), plots.against_article(curve)
        return source.chart(curve.measure, title, chart, lambda: early_lead.article_table(curve))

    def lead() -> h.Node:
        charts = parts.columns(redrawn(standard.advantage), redrawn(standard.weight), key="article")
        return [h.p[ON_EARLY_LEAD], charts]

    def variants() -> h.Node:
        means = _means(source, "variants", "The article's variants", disagreements.VARIANTS, rerun)
        return [h.p[ON_VARIANTS], means]

    def pick_up() -> h.Node:
        means = _means(source, "pick-up-orders", PICK_UP_TITLE, disagreements.ORDERS, rerun)
        return [h.p[ON_PICKING_UP], means, _three_runs(source, rerun)]

    return h.div(class_="war-folds", data_key="closer looks")[
        fold("early-lead", "How much does an early lead matter?", lead, holds=["advantage", "weight"]),
        fold("variants", "Do the variants make no difference?", variants),
        fold("pick-up", "Does a game last 272 turns?", pick_up, holds=["pick-up-orders", "three-runs"]),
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
