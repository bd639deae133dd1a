"""Side by side: two to six variants, each with its own rule controls."""

from dataclasses import dataclass, replace
from functools import cached_property

import htpy as h

from war.analysis import words
from war.analysis.compare import side_report
from war.analysis.compare.figures import MISSING, margin_note
from war.analysis.compare.side_by_side import Side, SideBySide
from war.analysis.compare.variants import (
    MOST_SIDES,
    PickedRules,
    names_of,
    unvaried_options,
    with_alternatives,
)
from war.analysis.wins import MEASURE_NAMES, WELL_SAMPLED
from war.game.describe import MAIN_RULES, listed, paragraph
from war.game.presets import CATALOGUE
from war.game.reproduce import Recipe
from war.game.rules import OPTIONS, changes
from war.game.variants import write_variant
from war.runs.paired import PairedRuns
from war.runs.scheduler import Progress
from war.ui import controls, live, parts, rule_controls
from war.ui.charts import SERIES
from war.ui.compare import section as shared
from war.ui.compare.overlays import lengths_chart, wins_chart
from war.ui.compare.ranking import Bar, Ranking, css_colour
from war.ui.compare.section import Section
from war.ui.compare.settings import VARIANT_NAMES
from war.ui.exhibits import Source
from war.ui.protocol import marks
from war.ui.provenance import file_words
from war.ui.screen import Answer
from war.ui.settings import Settings


def section(settings: Settings) -> Section:
    slots = variants_in(settings)
    variants = list(slots.values())
    task = PairedRuns.of([variant.rules for variant in variants], settings["seed"], settings["games"])

    def draw(progress: Progress) -> Answer:
        compared = SideBySide.played(variants, task, progress.results[0], settings["pace"])
        return SideBySideView(settings, compared, progress.running).whole()

    answer = live.answer(settings, lambda games: [replace(task, games=games)], draw)
    panel = [_editor(slots), rule_controls.panel(settings, without=OPTIONS)]
    return Section("Which rules are quickest?", answer, panel)


def variants_in(settings: Settings) -> dict[str, PickedRules]:
    """The variants by their names in the address. With under two there, others make up the number."""
    chosen = {}
    for slot in VARIANT_NAMES:
        if settings[slot]:
            text = settings.given[slot].strip().lower()
            chosen[slot] = PickedRules(settings[slot], text if text in CATALOGUE else None)
    if not chosen:
        return dict(
            zip(VARIANT_NAMES, map(PickedRules, with_alternatives([settings.rules], 3)), strict=False)
        )
    return chosen if len(chosen) > 1 else chosen | _one_more(chosen)


def _one_more(slots: dict[str, PickedRules]) -> dict[str, PickedRules]:
    """Another variant, after the last if there is room there."""
    free = [slot for slot in VARIANT_NAMES if slot not in slots]
    slot = next((slot for slot in free if slot > max(slots)), free[-1])
    rules = with_alternatives([variant.rules for variant in slots.values()], len(slots) + 1)[-1]
    return {slot: PickedRules(rules)}


def _texts(slots: dict[str, PickedRules]) -> dict[str, str]:
    return {slot: variant.preset or write_variant(variant.rules) for slot, variant in slots.items()}


def _editor(slots: dict[str, PickedRules]) -> h.Node:
    folds = []
    for (slot, variant), name, (colour, _) in zip(
        slots.items(), names_of([*slots.values()]), SERIES, strict=False
    ):
        rules = rule_controls.RuleControls(variant.rules, variant=slot)
        body = [
            rules.preset(),
            map(rules.one, MAIN_RULES),
            parts.details("More rules", rules.others()),
            len(slots) > 2
            and controls.button("Remove this variant", {slot: None}, waits=True, data_key=f"remove {slot}"),
        ]
        swatch = h.i(style=f"background: {css_colour(colour)}")
        folds.append(
            h.details(class_="war-details", name="variant", data_key=slot)[
                h.summary[swatch, name], h.div[body]
            ]
        )
    return h.div(marks(key="variants", variants={**_texts(slots)}), class_="war-variants")[
        h.h2["Change a variant"],
        folds,
        len(slots) < MOST_SIDES and controls.button("Add a variant", _texts(_one_more(slots)), waits=True),
    ]


@dataclass(frozen=True)
class SideBySideView:
    """The section's figures, in the order of the screen."""

    settings: Settings
    compared: SideBySide
    running: bool = False

    @cached_property
    def recipe(self) -> Recipe:
        variants = [side.rules for side in self.compared.sides]
        return shared.recipe(self.settings, "compare", variants, games=self.compared.first.findings.games)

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
            shared.games_each([games], settings["seed"]),
            shared.file_stem(settings, about, games),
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
                h.ul(class_="war-findings")[[h.li[text] for text in side_report.against_first(compared)]],
                self.lengths(),
                self.figures(),
                self.wins(),
                parts.rules_now(f"The variants are {names}. {self.source.rules}"),
                parts.details(
                    "Each variant's rules in full",
                    [h.p[h.b[side.name, ". "], paragraph(side.rules)] for side in compared.sides],
                ),
                parts.reproduce("Which rules are quickest?", self.recipe),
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
        names, rows = [side.name for side in self.compared.sides], side_report.in_words(self.compared)
        grid = h.div(class_=["war-figures", {"war-many": len(names) > 3}])[
            parts.grid(["Figure", *names], rows)
        ]
        note = parts.note(
            "The median is the typical game. A few very long games can pull the mean well above it. "
            "Lengths and wars cover the games that ended. “Do not end” counts proved loops, and games still "
            "going after a million turns. Variants with the same pack play the same deals. Where won cards "
            "are shuffled, luck alone changes the winner of many a deal. ",
            margin_note(rows),
        )
        return self.source.figures(
            "figures", "The figures", grid, lambda: side_report.figures_table(self.compared), note
        )

    def wins(self) -> h.Node:
        shown = [found for measure in ("weight", "advantage") if (found := self._wins(measure))]
        note = parts.note(
            "Deck weight is how much stronger A's hand is than an even share. Initial advantage is A's lead "
            f"in turns after the first pass. Values with under {WELL_SAMPLED} games are in the tables only."
        )
        return shown and [h.h2["How far the deal decides it"], parts.columns(*shown, key="wins"), note]

    def _wins(self, measure: str) -> h.Node:
        curves = [side.findings.wins(measure) for side in self.compared.sides]
        if sum((curve.decided >= WELL_SAMPLED).any() for curve in curves) < 2:
            return None
        title = f"A's chance, by {MEASURE_NAMES[measure].lower()}"
        return self.source.chart(
            measure,
            title,
            wins_chart(self.compared, measure),
            lambda: side_report.wins_table(self.compared, measure),
        )
