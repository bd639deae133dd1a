"""Published's figures, in the order of the screen."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import htpy as h

from war.analysis import tables, words
from war.analysis.published import claims, disagreements, early_lead, reproduction, verdict
from war.analysis.published.reproduction import Check, Rerun
from war.game.describe import paragraph
from war.game.reproduce import reproduce
from war.ui import parts
from war.ui.exhibits import Source
from war.ui.published import claim_rows, plots
from war.ui.settings import Settings

TITLE = "Do the published results hold?"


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


def _closer_look(question: str, *prose: h.Node) -> h.Node:
    return [h.h2[question], parts.details("What we make of it", prose, key=question)]


@dataclass(frozen=True)
class Sections:
    settings: Settings
    rerun: Rerun
    running: bool

    @cached_property
    def checks(self) -> list[Check]:
        return reproduction.check_all(self.rerun)

    @cached_property
    def source(self) -> Source:
        standard, seed = self.rerun[claims.STANDARD], self.rerun.seed
        return Source(
            self.settings,
            f"{paragraph(standard.run.rules)} The published figures are from Haqq-Misra's article.",
            f"{standard.played}, seed {seed}",
            f"war_published_seed-{seed}_{standard.games}-games",
            self.running,
            reproduce("simulate", games=standard.games, seed=seed).command,
        )

    def answer(self) -> h.Node:
        return parts.answer(reproduction.answer(self.checks), reproduction.follow_up(self.checks))

    def differing_claims(self) -> h.Node:
        """The claims that differ lead the page, beside the likely cause of most of them."""
        differing = [check for check in self.checks if check.verdict.word == "differs"]
        rows = claim_rows.by_source(self.settings, differing, self.rerun)
        return parts.columns(
            rows and h.div[h.h2["The claims that differ"], rows], self._likely_cause(), key="differ"
        )

    def _likely_cause(self) -> h.Node:
        standard = self.rerun[claims.STANDARD]
        points = early_lead.points(standard)
        return self.source.chart(
            "likely-cause",
            early_lead.title(points),
            plots.both_measures(standard),
            lambda: early_lead.table(standard),
            below=h.p[early_lead.likely_cause(points)],
        )

    def other_claims(self) -> h.Node:
        others = [check for check in self.checks if check.verdict.word != "differs"]
        about = parts.note(_articles())
        table = self.source.figures(
            "claims", "Every claim, as a table", about, lambda: reproduction.claims_table(self.checks)
        )
        rule = (
            "A verdict allows half as much noise again as the ± shown, since among so many figures one or "
            "two will stray by chance."
        )
        return [
            h.h2["The other claims"],
            claim_rows.by_source(self.settings, others, self.rerun),
            table,
            parts.details("How a verdict is reached", h.p[rule], h.p[verdict.RULE]),
        ]

    def early_lead(self) -> h.Node:
        about = (
            "The charts below redraw Haqq-Misra's two figures from our games, with the lines that the "
            "article's percentages imply."
        )
        evidence = disagreements.on_advantage(self.rerun[claims.STANDARD])
        return [
            _closer_look("How much does an early lead matter?", h.p[evidence], h.p[about]),
            parts.columns(*map(self._article_figure, ("advantage", "weight")), key="article"),
        ]

    def _article_figure(self, measure: str) -> h.Node:
        curve = self.rerun[claims.STANDARD].wins(measure)
        title, chart = disagreements.chart_title(curve), plots.against_article(curve)
        return self.source.chart(measure, title, chart, lambda: disagreements.article_table(curve))

    def variants(self) -> h.Node:
        return [
            _closer_look("Do the variants make no difference?", h.p[disagreements.on_variants(self.rerun)]),
            self._means("variants", "The article's variants", disagreements.VARIANTS),
        ]

    def pickup(self) -> h.Node:
        return [
            _closer_look("Does a game last 272 turns?", h.p[disagreements.on_pickup(self.rerun)]),
            self._means(
                "pick-up-orders", "Ways of picking up, with one card face down", disagreements.ORDERS
            ),
            self._three_runs(),
        ]

    def _means(self, key: str, title: str, experiments: Mapping[str, claims.Experiment]) -> h.Node:
        rows = disagreements.means(experiments, self.rerun)
        grid = parts.grid(disagreements.MEANS_HEADINGS, [row.cells() for row in rows])
        note = parts.note("A strong hand is one standard deviation above the mean deck weight.")
        return self.source.figures(key, title, grid, lambda: disagreements.means_table(rows), note)

    def _three_runs(self) -> h.Node:
        rows, headings = disagreements.three_runs(self.rerun), disagreements.RUNS_HEADINGS
        grid = parts.grid(
            headings, [[name, *map(words.plain, figures)] for name, *figures in rows], "war-runs"
        )
        title = "kebmoore's three runs and three of ours, in turns"
        return self.source.figures("three-runs", title, grid, lambda: tables.frame(rows, list(headings)))

    def reproduce(self) -> h.Node:
        return parts.reproduce(TITLE, reproduce("published", games=self.rerun.games, seed=self.rerun.seed))
