"""Side by side: the figures of two to six variants."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import htpy as h

from war.analysis import words
from war.analysis.compare import side_report
from war.analysis.compare.figures import MISSING, margin_note
from war.analysis.compare.side_by_side import Side, SideBySide
from war.analysis.compare.variants import PickedRules, unvaried_options
from war.analysis.wins import MEASURE_NAMES, WELL_SAMPLED
from war.game.describe import listed, paragraph
from war.game.reproduce import Recipe, reproduce
from war.game.rules import OPTIONS, changes
from war.runs.paired import PairedRuns
from war.runs.scheduler import Progress
from war.ui import controls, live, parts, rule_controls
from war.ui.charts import SERIES
from war.ui.compare.overlays import lengths_chart, well_sampled, wins_chart
from war.ui.compare.section import Section, file_stem
from war.ui.compare.variant_editor import editor, variants_in
from war.ui.exhibits import Source
from war.ui.provenance import file_words
from war.ui.ranking import Bar, Ranking, games_each
from war.ui.screen import Answer
from war.ui.settings import Settings

TITLE = "Which rules are quickest?"
KEY = (
    "The median is the typical game, and a few very long games can pull the mean well above it. Both cover "
    "the games that ended. “Do not end” counts proved loops, and games still going after a million turns."
)
MEANINGS = {
    "weight": "Deck weight is how much stronger A's hand is than an even share.",
    "advantage": "Initial advantage is A's lead in turns after the first pass.",
}


def section(settings: Settings) -> Section:
    slots = variants_in(settings)
    variants = list(slots.values())
    task = PairedRuns.of([variant.rules for variant in variants], settings["seed"], settings["games"])

    def draw(progress: Progress) -> Answer:
        compared = SideBySide.played(variants, task, progress.results[0], settings["pace"])
        return SideBySideView(settings, compared, progress.running).whole()

    answer = live.answer(settings, lambda games: [replace(task, games=games)], draw)
    panel = [editor(slots), rule_controls.panel(settings, without=OPTIONS)]
    return Section(TITLE, answer, panel)


@dataclass(frozen=True)
class SideBySideView:
    """The section's figures, in the order of the screen."""

    settings: Settings
    compared: SideBySide
    running: bool = False

    @cached_property
    def recipe(self) -> Recipe:
        variants, first = self.compared.all_rules, self.compared.first.findings
        return reproduce("compare", variants, games=first.games, seed=self.settings["seed"], pace=first.pace)

    @cached_property
    def source(self) -> Source:
        settings, variants, games = self.settings, self.compared.variants, self.compared.first.findings.games
        common = unvaried_options([variant.rules for variant in variants])

        def name(variant: PickedRules) -> str:
            own = {name: value for name, value in changes(variant.rules).items() if name not in common}
            return variant.preset or "_".join(file_words(own)) or "standard"

        about = [*file_words(common), "compare", "_vs_".join(map(name, variants))]
        return Source(
            settings,
            f"{side_report.all_rules(self.compared)} {words.pace(settings['pace'])}",
            games_each([games], settings["seed"]),
            file_stem(settings, about, games),
            self.running,
            self.recipe.command,
        )

    def whole(self) -> Answer:
        compared = self.compared
        names = listed([side.quoted for side in compared.sides])
        return Answer(
            lead=[
                parts.answer(side_report.quickest(compared), side_report.shared_rules(compared)),
                self.minutes(),
                parts.asks(rule_controls.pace("war-small war-inline")),
            ],
            rest=[
                self.lengths(),
                self.figures(),
                self.wins(),
                parts.rules_now(f"The variants are {names}. {self.source.rules}"),
                parts.details(
                    "Each variant's rules in full",
                    [h.p[h.b[side.name, ". "], paragraph(side.rules)] for side in compared.sides],
                ),
                parts.reproduce(TITLE, self.recipe),
            ],
        )

    def minutes(self) -> h.Node:
        def bar(side: Side, colour: str) -> Bar:
            minutes, not_ended = side.minutes, side.findings.not_ended
            notes = [
                words.uncertainty(minutes, 1) if minutes and minutes.has_interval else "",
                f"{words.rounded(not_ended)} do not end" if not_ended.count else "",
            ]
            figure = f"{words.number(minutes, 1)} min" if minutes else MISSING
            address = self.settings.href("explore", rules=side.rules)
            return Bar(side.name, address, minutes, figure, " · ".join(filter(None, notes)), colour)

        bars = [bar(side, colour) for side, (colour, _) in zip(self.compared.sides, SERIES, strict=False)]
        return Ranking(bars, "Minutes").exhibit(
            self.source,
            "typical-minutes",
            "How long a typical game takes",
            lambda: side_report.figures_table(self.compared),
        )

    def lengths(self) -> h.Node:
        if not any(side.minutes for side in self.compared.sides):
            return parts.note("No game ended, so there are no lengths to draw.")
        unit = self.settings["unit"]
        views = [
            self.source.chart(
                key,
                title,
                lengths_chart(self.compared, unit, within=key == "finished"),
                lambda: side_report.lengths_table(self.compared, unit),
                topic=f"{key}-in-{unit}",
            )
            for key, title in (
                ("lengths", "Games by their length"),
                ("finished", "Games that are over by then"),
            )
        ]
        toggle = controls.choice("unit", self.settings.options["unit"], kind="war-small")
        stuck = any(side.findings.not_ended.count for side in self.compared.sides)
        return [
            parts.asks(h.div(class_="war-heading")[h.h2["Short games and long ones"], toggle]),
            parts.columns(*views, key="lengths"),
            stuck
            and parts.note(
                "Shares are of all games, so a variant whose games may not end stays short of 100%."
            ),
        ]

    def figures(self) -> h.Node:
        def grid(main: bool) -> h.Node:
            names, rows = (
                [side.name for side in self.compared.sides],
                side_report.in_words(self.compared, main),
            )
            columns = 2 if len(names) in (2, 4) else 3  # A phone has room for three names on a line.
            table = h.div(class_="war-figures", style=f"--columns: {columns}")[parts.grid(["", *names], rows)]
            return [table, (note := margin_note(rows)) and parts.note(note)]

        more = parts.fold(
            self.settings, "more-figures", "More figures", lambda: [grid(False), parts.note(KEY)]
        )
        table = partial(side_report.figures_table, self.compared)
        return [self.source.figures("figures", "The figures", grid(True), table), more]

    def wins(self) -> h.Node:
        """Most rules give much the same lines, so these are folded away."""
        measures = [measure for measure in MEANINGS if len(well_sampled(self.compared, measure)) > 1]

        def chart(measure: str) -> h.Node:
            title = f"A's chance, by {MEASURE_NAMES[measure].lower()}"
            table = partial(side_report.wins_table, self.compared, measure)
            return self.source.chart(measure, title, wins_chart(self.compared, measure), table)

        def charts() -> h.Node:
            few = f"Values with under {WELL_SAMPLED} games are in the tables only."
            note = parts.note(" ".join([*map(MEANINGS.__getitem__, measures), few]))
            return [parts.columns(*map(chart, measures), key="wins"), note]

        label = "How far the deal decides it"
        return measures and parts.fold(self.settings, "deal", label, charts, holds=measures)
