"""Explore's figures, in the order of the screen."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import htpy as h

from war.analysis import tables, words
from war.analysis.explore import length_sentences, samples, seat_sentences, sheets, tiles, win_sentences
from war.analysis.explore.own_games import Placing, can_place
from war.analysis.explore.typed_lengths import OwnGames
from war.analysis.findings import NOTABLE, Findings
from war.analysis.wins import WELL_SAMPLED
from war.game.describe import MAIN_RULES, paragraph
from war.game.presets import CATALOGUE, preset_name
from war.game.reproduce import Recipe, reproduce
from war.runs.run import Run
from war.runs.table_files import write_workbook
from war.ui import controls, downloads, links, parts, provenance, rule_controls
from war.ui.charts import Trace
from war.ui.exhibits import Source
from war.ui.explore import marks, own_games, plots, runs
from war.ui.settings import File, Settings

TITLE = "How long is a game of War?"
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
    beside: Mapping[Run, Findings]  # Of `runs.beside`.
    running: bool

    @cached_property
    def standard(self) -> Findings:
        return self.beside[runs.standard(self.settings)]

    @cached_property
    def outlined(self) -> bool:
        return self.findings.run.played_rules != self.standard.run.played_rules

    @cached_property
    def games(self) -> provenance.Games:
        return "all" if self.findings.exact else self.findings.games

    @cached_property
    def source(self) -> Source:
        found, run = self.findings, self.findings.run
        played = found.played
        return Source(
            self.settings,
            f"{paragraph(run.rules)} {words.pace(found.pace)}",
            played.capitalize() if found.exact else f"{played}, seed {run.seed}",
            provenance.stem(run.rules, run.seed, self.games),
            self.running,
            self._recipe().command,
        )

    def _recipe(self, out: str | None = None) -> Recipe:
        run = self.findings.run
        return reproduce(
            "simulate", run.rules, games=self.games, seed=run.seed, pace=self.findings.pace, out=out
        )

    @cached_property
    def own(self) -> OwnGames | None:
        return own_games.read(self.settings)[0]

    @cached_property
    def unit(self) -> str:
        return self.own.unit if self.own else self.settings["unit"]

    @cached_property
    def placing(self) -> Placing | None:
        simulated = self.beside[run] if (run := runs.reference(self.settings)) else self.findings
        return Placing(self.own, simulated) if self.own and can_place(self.own, simulated) else None

    @cached_property
    def means(self) -> list[float]:
        """The averages of the samples dealt so far, if a game of this one ended."""
        dealt = [*(self.beside[run] for run in samples.earlier(self.findings.run)), self.findings]
        means = [found.lengths(self.unit).mean for found in dealt]
        return [mean.value for mean in means if mean] if means[-1] else []

    def answer(self) -> h.Node:
        """On a phone the tiles make way for more sentences. Their figures stand again below."""
        found, asides = self.findings, self._asides()
        change, out = length_sentences.against_standard(found, self.standard), seat_sentences.first_out(found)
        beneath = [change and h.b(class_="war-change")[change], " ", length_sentences.follow_up(found)]
        return [
            h.div(class_=["war-headline", {"war-crowded": bool(asides or out)}], data_key="headline")[
                parts.answer(length_sentences.answer(found), beneath, out), parts.tiles(tiles.first(found))
            ],
            asides,
        ]

    def _asides(self) -> h.Node:
        """What the main controls do not show, each with the one tap that acts on it."""
        found, settings = self.findings, self.settings
        uneven, deals = seat_sentences.worst_seat(found), runs.deals_on_offer(settings)
        unlocks = not deals and runs.deals_on_offer(settings, shuffle="never")
        here = links.href("explore", settings.query())
        return parts.asides(
            self.placing is not None and h.p[parts.link(self.placing.title, here, key="why", figure="ours")],
            rule_controls.changed(found.run.played_rules, "Also changed", MAIN_RULES),
            uneven and h.p[uneven, " ", controls.button("Even it", {"leftovers": "aside"})],
            unlocks
            and h.p[controls.button("Never shuffle", {"shuffle": "never"}), " to unlock exact answers."],
            deals
            and not found.exact
            and h.p[controls.button(f"Play all {deals:,} deals", {"games": links.EVERY_DEAL})],
        )

    def ways_in(self) -> h.Node:
        """For those who came with another question."""
        under_way = {"section": "bedtime", "cards": self.findings.run.dealing.sizes[0]}
        return [
            h.div(class_="war-ways war-screen", data_key="ways")[
                parts.fold_button("how-to-play", "New to War?"),
                self.findings.players == 2
                and parts.jump(self.settings, "In the middle of a game?", "compare", under_way),
            ],
            parts.fold_body("how-to-play", self.settings.is_open("how-to-play") and self._how_to_play()),
        ]

    def _how_to_play(self) -> h.Node:
        preset = CATALOGUE.get(preset_name(self.findings.run.rules) or "")
        return [
            h.ol[[h.li[step] for step in HOW_TO_PLAY]],
            h.p["Families differ on the details, and the details change how long a game lasts."],
            preset is not None
            and h.p[
                h.b[preset.title, ". "], f"Its source states: {preset.stated} We assumed: {preset.assumed}"
            ],
        ]

    def lengths(self) -> h.Node:
        settings, unit, view = self.settings, self.unit, self.settings["view"]
        lengths = self.findings.lengths(unit)
        if not lengths.median:
            return parts.note("No game ended, so there are no lengths to draw.")
        longest = max([*self.means, *(self.own.lengths if self.own else ())])
        bins = plots.shared_bins(lengths, self.standard.lengths(unit), longest)
        each = {
            game: size * lengths.step for game, size in samples.each_game(self.findings.run, unit).items()
        }
        chart = plots.lengths(
            bins, lengths.median.value, "dots" if each and view == "bars" else view, self.outlined
        )
        # The unit says what the visitor's own numbers mean, so with those it is chosen beside them.
        tools = ["view"] if self.own else ["unit", "view"]
        return self.source.chart(
            "lengths",
            (view == "log" and length_sentences.halving(lengths)) or length_sentences.length_title(lengths),
            marks.drawn_on(chart, self._marks(each, chart["layout"]["xaxis"]["range"][1])),
            lambda: tables.lengths(bins.ours),
            topic=f"length-in-{unit}" + (f"-at-{self.findings.pace:g}s" if unit == "minutes" else ""),
            tools=[controls.choice(name, settings.options[name], kind="war-small") for name in tools],
        )

    def _marks(self, each: dict[int, float], reach: float) -> list[Trace]:
        own = self.own.lengths if self.own else ()
        dots = marks.games(each, list(map(self._replay, each)), own, self.unit, reach)
        return dots + marks.averages(self.means, self.unit) if each or len(self.means) > 1 else dots

    def rules_now(self) -> h.Node:
        shorter = parts.jump(self.settings, "Need it shorter?", "compare", {"section": "bedtime"})
        dealt = samples.so_far(self.means, self.findings.games, self.unit)
        return [
            dealt and h.p(data_key="samples")[dealt],
            h.div(class_="war-grounds-now", data_key="grounds")[
                parts.rules_now(self.source.rules, " ", h.b(class_="war-screen")[shorter]),
                rule_controls.pace("war-small war-inline"),
            ],
        ]

    def wins(self) -> h.Node:
        charts = map(self._wins, MEASURES) if self.findings.seats else ()
        return parts.columns(*charts, key="wins"), parts.columns(*map(self._fit, MEASURES), key="fits")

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

    def _fit(self, measure: str) -> h.Node:
        curve = self.findings.wins(measure)

        def statistics() -> h.Node:
            strong, name = tiles.strong_hands(curve), curve.name.lower()
            return [
                h.p[win_sentences.slope(curve), " ", win_sentences.definition(self.findings, measure)],
                h.p(data_figure="line")[win_sentences.fit(curve)],
                strong and [parts.note("On that line, A wins:"), parts.tiles(strong)],
                self.source.chart(
                    f"{measure}-counts",
                    f"Games by {name}",
                    plots.spread(curve),
                    lambda: tables.wins_and_fit(curve),
                ),
            ]

        return h.div[parts.fold(self.settings, f"{measure}-spread", f"{curve.name} in detail", statistics)]

    def our_own(self) -> h.Node:
        if not self.placing:
            return own_games.box(self.settings), self.own and parts.note(own_games.TOO_FEW)
        simulated = self.placing.simulated
        source = self.source if simulated is self.findings else replace(self, findings=simulated).source
        return own_games.box(self.settings), own_games.placed(source, self.placing)

    def outcomes(self) -> h.Node:
        """What qualifies the answer: games with no winner, a turn limit and the deal's fairness."""
        found = self.findings
        said = [
            *length_sentences.odd_outcomes(found),
            length_sentences.no_endless_game(found),
            length_sentences.turn_limit(found),
        ]
        unfair = seat_sentences.unfair_deal(found)
        deal = unfair or seat_sentences.fair_deal(found)
        return [
            any(said) and [h.h2["How games end"], h.p[" ".join(filter(None, said))]],
            deal and [h.h2["Each seat's chance"], h.p[deal], parts.tiles(tiles.seats(found))],
            unfair and parts.row(controls.button("Set left-over cards aside", {"leftovers": "aside"})),
        ]

    def length_figures(self) -> h.Node:
        found = self.findings
        figures = [
            parts.tiles(tiles.lengths(found)),
            parts.fold(self.settings, "more-figures", "More figures", lambda: parts.tiles(tiles.more(found))),
        ]
        return found.ended > 0 and self.source.figures(
            "figures", "Length, in figures", figures, lambda: sheets.headline(found)
        )

    def games_to_watch(self) -> h.Node:
        games = self.findings.summary.notable_games()
        offered = [
            parts.link(label, self._replay(games[name]), kind="war-button")
            for name, label in NOTABLE.items()
            if name in games
        ]
        return offered and [h.h2(class_="war-screen")["Watch a game"], parts.row(offered)]

    def _replay(self, game: int) -> str:
        run = self.findings.run
        if not self.findings.exact:
            return self.settings.href("replay", game=game)
        return self.settings.href("replay", mode="own", **links.as_typed(run.dealing.deal(run.seed, game)))

    def wars(self) -> h.Node:
        grid = parts.grid(tiles.WAR_HEADINGS, tiles.wars(self.findings))
        return self.source.figures(
            "wars",
            "How often wars happen",
            grid,
            lambda: sheets.wars(self.findings),
            parts.note(tiles.WAR_CAPTION),
        )

    def data(self) -> h.Node:
        settings, found, run = self.settings, self.findings, self.findings.run
        too_large = not self.running and downloads.rows_allowed(found.summary) < found.games
        book = File(f"{self.source.stem}.xlsx", lambda file: write_workbook(sheets.workbook(found), file))
        return [
            h.h2(class_="war-screen")["Take the data"],
            too_large
            and [
                parts.note(
                    "The whole table is too large to build here. With War Lab installed, this writes it:"
                ),
                parts.command(self._recipe("games.parquet").command),
            ],
            parts.row(
                downloads.link(
                    settings, "summary.xlsx", "All summary tables (Excel)", book, running=self.running
                ),
                downloads.per_game(settings, replace(run, games=found.games), found.summary, self.running),
            ),
            parts.reproduce(TITLE, self._recipe()),
        ]
