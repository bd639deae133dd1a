"""Explore's figures, in the order of the screen."""

from dataclasses import dataclass, replace
from functools import cached_property

import htpy as h

from war.analysis import seat_sentences, sentences, tables, tiles, win_sentences
from war.analysis.findings import Findings
from war.analysis.wins import WELL_SAMPLED
from war.game.describe import MAIN_RULES, paragraph
from war.game.presets import CATALOGUE, preset_name
from war.runs.table_files import write_workbook
from war.ui import controls, downloads, links, parts, provenance, rule_controls
from war.ui.exhibits import Source
from war.ui.explore import plots
from war.ui.settings import File, Settings

MEASURES = ("weight", "advantage")
HOW_TO_PLAY = (
    "Shuffle the pack and deal it all out. The players are A, B and so on. Nobody looks at their cards.",
    "Everyone turns up their top card. The highest wins them all, and they go under the winner's hand. Aces "
    "are high, and suits do not matter. That is one turn.",
    "A tie for the highest means war: those players each lay some cards face down and one face up, and the "
    "higher face-up card takes everything. Another tie makes it a double war.",
    "Whoever runs out of cards is out, and the last player left wins.",
)


@dataclass(frozen=True)
class Sections:
    settings: Settings
    findings: Findings
    standard: Findings
    running: bool

    @cached_property
    def outlined(self) -> bool:
        return self.findings.run.played_rules != self.standard.run.played_rules

    @cached_property
    def games(self) -> provenance.Games:
        return "all" if self.findings.exact else self.findings.games

    @cached_property
    def source(self) -> Source:
        found, run = self.findings, self.findings.run
        played = sentences.played(found)
        return Source(
            self.settings,
            f"{paragraph(run.rules)} {sentences.pace(found)}",
            played.capitalize() if found.exact else f"{played}, seed {run.seed}",
            provenance.stem(run.rules, run.seed, self.games),
            self.running,
        )

    def answer(self) -> h.Node:
        found = self.findings
        change = sentences.against_standard(found, self.standard)
        beneath = [change and h.b(class_="war-change")[change], " ", sentences.follow_up(found)]
        return h.div(class_="war-headline", data_key="headline")[
            parts.answer(sentences.answer(found), beneath, seat_sentences.first_out(found)),
            parts.tiles(tiles.first(found)),
        ]

    def asides(self, deals: int | None) -> h.Node:
        """What the main controls do not show, each with the one tap that acts on it."""
        found = self.findings
        uneven, offer = seat_sentences.worst_seat(found), deals and not found.exact
        return parts.asides(
            rule_controls.changed(found.run.played_rules, "Also changed", MAIN_RULES),
            uneven and h.p[uneven, " ", controls.button("Even it", {"leftovers": "aside"})],
            offer and h.p[controls.button(f"Play all {deals:,} deals", {"games": links.EVERY_DEAL})],
        )

    def lengths(self) -> h.Node:
        settings, unit = self.settings, self.settings["unit"]
        lengths = self.findings.lengths(unit)
        if not lengths.median:
            return parts.note("No game ended, so there are no lengths to draw.")
        bins = plots.shared_bins(lengths, self.standard.lengths(unit))
        return self.source.chart(
            "lengths",
            sentences.length_title(lengths),
            plots.lengths(bins, lengths.median.value, settings["view"], self.outlined),
            lambda: tables.lengths(bins.ours),
            topic=f"length-in-{unit}" + (f"-at-{self.findings.pace:g}s" if unit == "minutes" else ""),
            tools=[controls.choice(n, settings.options[n], kind="war-small") for n in ("unit", "view")],
        )

    def rules_now(self) -> h.Node:
        shorter = parts.jump(self.settings, "Need it shorter?", "compare", {"section": "bedtime"})
        return parts.rules_now(self.source.rules, " ", h.b[shorter])

    def wins(self) -> h.Node:
        return parts.columns(*map(self._wins, MEASURES), key="wins") if self.findings.seats else None

    def _wins(self, measure: str) -> h.Node:
        found, curve = self.findings, self.findings.wins(measure)
        fair = found.fair_share, win_sentences.fair_share(found)
        outline = plots.STANDARD + (", two players" if found.players > 2 else "") if self.outlined else None
        chart = plots.wins(curve, self.standard.wins(measure), fair, outline)
        dots = (
            "" if found.exact else f". Shading is the 95% interval; pale dots have under {WELL_SAMPLED} games"
        )
        return replace(self.source, games=self.source.games + dots).chart(
            measure, win_sentences.title(found, measure), chart, lambda: tables.wins_and_fit(curve)
        )

    def outcomes(self) -> h.Node:
        """What qualifies the answer: games with no winner, a turn limit and an uneven deal."""
        found = self.findings
        said = [*sentences.odd_outcomes(found), sentences.no_endless_game(found), sentences.turn_limit(found)]
        unfair = seat_sentences.unfair_deal(found)
        seats = found.players > 2 or unfair
        return [
            any(said) and [h.h2["How games end"], h.p[" ".join(filter(None, said))]],
            seats and found.seats and [h.h2["Each seat's chance"], parts.tiles(tiles.seats(found))],
            unfair and h.p[unfair],
            unfair and parts.row(controls.button("Set left-over cards aside", {"leftovers": "aside"})),
        ]

    def length_figures(self) -> h.Node:
        found = self.findings
        figures = parts.tiles(tiles.lengths(found))
        return found.ended > 0 and self.source.figures(
            "figures", "Length, in figures", figures, lambda: tables.headline(found)
        )

    def games_to_watch(self) -> h.Node:
        games = self.findings.summary.notable_games()
        offered = [
            parts.link(label, self._replay(games[name]), kind="war-button")
            for name, label in sentences.NOTABLE.items()
            if name in games
        ]
        return offered and [h.h2["Watch a game"], parts.row(offered)]

    def _replay(self, game: int) -> str:
        run = self.findings.run
        if not self.findings.exact:
            return self.settings.href("replay", game=game)
        return self.settings.href("replay", mode="own", **links.as_typed(run.dealing.deal(run.seed, game)))

    def fitted_lines(self) -> h.Node:
        return [h.h2["How far the deal decides it"], parts.columns(*map(self._fit, MEASURES), key="fits")]

    def _fit(self, measure: str) -> h.Node:
        curve = self.findings.wins(measure)
        strong = tiles.strong_hands(curve)

        def spread() -> h.Node:
            title = f"Games by {curve.name.lower()}"
            return self.source.chart(
                f"{measure}-counts", title, plots.spread(curve), lambda: tables.wins_and_fit(curve)
            )

        return h.div(class_="war-below")[
            h.p[win_sentences.slope(curve)],
            parts.note(win_sentences.definition(self.findings, measure), " ", win_sentences.fit(curve)),
            [parts.note("On that line, A wins:"), parts.tiles(strong)] if strong else None,
            parts.fold(self.settings, f"{measure}-spread", f"How {curve.name.lower()} is spread", spread),
        ]

    def wars(self) -> h.Node:
        grid = parts.grid(tiles.WAR_HEADINGS, tiles.wars(self.findings))
        return self.source.figures(
            "wars",
            "How often wars happen",
            grid,
            lambda: tables.wars(self.findings),
            parts.note(tiles.WAR_CAPTION),
        )

    def how_to_play(self) -> h.Node:
        preset = CATALOGUE.get(preset_name(self.findings.run.rules) or "")
        return parts.details(
            "New to War? How it is played",
            h.ol[[h.li[step] for step in HOW_TO_PLAY]],
            h.p["Families differ on the details, and the details change how long a game lasts."],
            preset is not None
            and h.p[
                h.b[preset.title, ". "], f"Its source states: {preset.stated} We assumed: {preset.assumed}"
            ],
        )

    def data(self) -> h.Node:
        settings, found, run = self.settings, self.findings, self.findings.run
        too_large = not self.running and downloads.rows_allowed(found.summary) < found.games
        book = File(f"{self.source.stem}.xlsx", lambda file: write_workbook(tables.workbook(found), file))
        return [
            h.h2(class_="war-screen")["Take the data"],
            too_large
            and [
                parts.note(
                    "The whole table is too large to build here. With War Lab installed, this writes it:"
                ),
                parts.command(provenance.simulate_command(run.rules, run.seed, self.games)),
            ],
            parts.row(
                downloads.link(
                    settings, "summary.xlsx", "All summary tables (Excel)", book, running=self.running
                ),
                downloads.per_game(settings, replace(run, games=found.games), found.summary, self.running),
            ),
        ]
