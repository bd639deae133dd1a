"""The map: any option across, and any other down."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import htpy as h

from war.analysis import words
from war.analysis.compare import grid as grids
from war.analysis.compare import map_report, patterns
from war.analysis.compare.figures import KeepFigures, statistics_for, without_meaning
from war.analysis.compare.grid import Axis, Grid
from war.analysis.compare.rule_map import RuleMap
from war.analysis.compare.variants import unvaried_options
from war.game.errors import InputError
from war.game.reproduce import Recipe, reproduce
from war.game.rules import OPTIONS, Rules, pack_of
from war.runs.run import Run
from war.runs.scheduler import Progress
from war.runs.sweeps import Sweep
from war.ui import controls, live, parts, rule_controls
from war.ui.compare import map_charts
from war.ui.compare.section import Section, file_stem, sweep_answer
from war.ui.compare.settings import MAP_GRID, SETTINGS
from war.ui.exhibits import Source
from war.ui.provenance import file_words
from war.ui.ranking import games_each, slow_ones
from war.ui.screen import Answer
from war.ui.settings import Settings

READY: dict[str, dict[str, Any]] = {
    "The two main rules": {},
    "Length by pack size": {
        "map_rules": "default",
        "across": "ranks",
        "across_values": "4,6,8,10,13,16,20,26",
        "figure": "mean",
        "scale": "log",
    },
    "Endless games by pack size": {
        "map_rules": "shuffle=never&suits=1",
        "across": "ranks",
        "across_values": grids.EVERY_SMALL_PACK[0].text,
        "figure": "endless",
    },
    "Length by players": {"across": "players", "figure": "minutes"},
}
"""Questions that are one tap away, by the settings that ask them. They change only the map's own."""
OWN_RULES = "These rules are for this chart alone. Yours are kept for the other pages."


def _rules(settings: Settings) -> Rules:
    return settings["map_rules"] or settings.rules


def section(settings: Settings) -> Section:
    link = {name: settings[name] for name in MAP_GRID}
    across, down = grids.rules_varied(_rules(settings), link)
    settings.notices += grids.passed_over(_rules(settings), link)
    grid: Grid | None = None
    try:
        grid = grids.grid_for(_rules(settings), link)
        answer = _answer(settings, grid)
    except InputError as error:
        live.rest(settings)
        answer = Answer(parts.notice(str(error)))
    varied = [across, down or across]
    panel = [
        _controls(settings, grid, down),
        settings["map_rules"] and [parts.note(OWN_RULES), parts.row(_use_my_rules(settings, grid))],
        rule_controls.panel(settings, played=_rules(settings), variant="map_rules", without=varied),
    ]
    return Section("What does each rule do?", answer, panel, _ready_questions(settings))


def _answer(settings: Settings, grid: Grid) -> Answer:
    seed, each = settings["seed"], grids.games_each(grid, settings["games"])
    runs = [Run(rules, seed, 0) for rules in grid.variants]
    own = [place for place, run in enumerate(runs) if run == Run(_rules(settings), seed, 0)]

    def draw(progress: Progress) -> Answer:
        found = RuleMap(grid, progress.results[0].samples, settings["figure"])
        return MapView(settings, found, progress.running).whole() if any(found.samples) else Answer()

    return sweep_answer(settings, Sweep.of(runs, each, KeepFigures(settings["pace"]), own), draw)


def _use_my_rules(settings: Settings, grid: Grid | None) -> h.Node:
    """The values stay as they are, less any that the visitor's own pack rules out."""
    changes: dict[str, str | None] = {"map_rules": None}
    if grid and (settings["across_values"] or settings["across_cards"]):
        kept = grids.possible(grid.axes[-1], settings.rules, ())
        changes |= {"across_values": kept.text, "across_cards": None}
    return controls.button("Use my rules", changes, waits=True)


def _ready_questions(settings: Settings) -> h.Node:
    offered = []
    for label, asked in READY.items():
        changes = dict.fromkeys(SETTINGS.questions["map"]) | asked
        now = all(settings.given.get(name) == value for name, value in changes.items() if name != "scale")
        offered.append(controls.button(label, changes, aria_current="true" if now else None))
    return h.div(class_="war-ready", role="group", aria_label="Ready questions", data_key="ready")[offered]


def _controls(settings: Settings, grid: Grid | None, down: str | None) -> h.Node:
    options, across = settings.options, settings["across"]
    usual = {axis.name: axis.example for axis in grid.axes} if grid else {}
    variants = grid.variants if grid else [_rules(settings)]
    usual_down = grids.usual_down(across, _rules(settings))
    hidden = without_meaning(variants).keys() - {settings["figure"]}
    figures = {name: each.heading for name, each in statistics_for(variants).items() if name not in hidden}

    def values(setting: str, name: str | None) -> h.Node:
        if not name or not (OPTIONS[name].span or settings[setting]):
            return None
        label = "Numbers of ranks" if name == "ranks" else options[setting].label
        return controls.typing(
            setting, replace(options[setting], label=label), usual.get(name) or "2 to 4, 8"
        )

    in_cards = settings["across_cards"] or (grid and grid.sizes_the_pack)
    return h.div(class_="war-axes", data_key="axes")[
        controls.menu("figure", replace(options["figure"], choices=figures)),
        controls.menu("across", options["across"]),
        _pack_sizes(settings, grid) if in_cards else values("across_values", across),
        controls.menu("down", options["down"], [across], data_fallback=usual_down or "none"),
        values("down_values", down),
    ]


def _pack_sizes(settings: Settings, grid: Grid | None) -> h.Node:
    """Until cards are typed here, the box shows the sizes of the packs whose ranks the link gives."""
    sizes = dict.fromkeys(len(pack_of(rules).cards) for rules in grid.variants) if grid else {}
    shown = Axis("ranks", tuple(sizes)).example
    option, also = settings.options["across_cards"], {"across_values": None}
    return controls.typing("across_cards", option, "24, 32 to 52", data_fallback=shown, also=also)


@dataclass(frozen=True)
class MapView:
    """The section's figures, in the order of the screen."""

    settings: Settings
    found: RuleMap
    running: bool = False

    @cached_property
    def log(self) -> bool:
        return self.settings["scale"] == "log" and map_charts.is_lines(self.found)

    @cached_property
    def addresses(self) -> list[str]:
        return [self.settings.href("explore", rules=rules) for rules in self.found.grid.variants]

    @cached_property
    def each(self) -> int:
        return grids.games_each(self.found.grid, self.settings["games"])

    @cached_property
    def slow(self) -> str | None:
        slow = [(rules, sample.games) for rules, sample, *_ in self.found.cells if sample and sample.slow]
        return slow_ones((self.found.in_a_sentence(rules), games) for rules, games in slow)

    @cached_property
    def recipe(self) -> Recipe | None:
        """`war vary` cuts no variant short, so it has other figures for those that are slow."""
        varied = {axis.name: axis.text for axis in self.found.grid.axes}
        seed, pace = self.settings["seed"], self.settings["pace"]
        found = reproduce("vary", _rules(self.settings), **varied, games=self.each, seed=seed, pace=pace)
        return None if self.slow else found._replace(command=f"{found.command} --out variants.csv")

    @cached_property
    def source(self) -> Source:
        settings, grid = self.settings, self.found.grid
        timed = f" {words.pace(settings['pace'])}" * (self.found.statistic.unit == "minute")
        varied = {axis.name: axis.text.replace("..", "to").replace(",", "-") for axis in grid.axes}
        others = {
            name: value for name, value in unvaried_options(grid.variants).items() if name not in varied
        }
        return Source(
            settings,
            map_report.shared_rules(grid) + timed,
            games_each((sample.games for sample in self.found.samples if sample), settings["seed"]),
            file_stem(settings, [*file_words(others), "vary", *file_words(varied)], self.each),
            self.running,
            self.recipe.command if self.recipe else None,
        )

    def whole(self) -> Answer:
        found = self.found
        doubling = patterns.doubling(found) if self.log else None
        answer, where = doubling or patterns.endless_answer(found) or map_report.answer(found)
        said = [where, *map_report.notes(found), self.slow]
        every_figure = partial(map_charts.table, found, self.addresses, turned=True)
        return Answer(
            lead=[
                parts.answer(answer, " ".join(filter(None, said))),
                parts.rules_now(
                    self.source.rules, self.settings["map_rules"] and " They hold for this chart alone."
                ),
                self.exhibit(),
            ],
            rest=[
                self.fewer_games(),
                found.statistic.unit == "minute" and parts.asks(rule_controls.pace("war-small war-inline")),
                map_charts.is_lines(found)
                and parts.fold(self.settings, "variants", "Every variant's figure", every_figure),
                parts.reproduce(found.title, self.recipe),
            ],
        )

    def fewer_games(self) -> h.Node:
        """Why there are fewer games than the slider says."""
        if self.each == (asked := self.settings["games"]):
            return None
        _, part = grids.PART_PLAYED[self.found.grid.axes]
        return parts.note(f"To keep the wait short, each variant plays {part} of the {asked:,} games.")

    def exhibit(self) -> h.Node:
        found, settings = self.found, self.settings
        exhibit = partial(self.source.chart, "map", found.title, topic=found.figure.replace("_", "-"))
        table = partial(map_report.tidy_table, found, settings["seed"], settings["pace"])
        if not map_charts.is_lines(found):
            shown = map_charts.table(found, self.addresses, turned=not found.down)
            hint = parts.note("Choose a cell to explore its rules.")
            return exhibit(map_charts.shaded(found), table, instead=shown, below=hint)
        scale = controls.choice("scale", settings.options["scale"], kind="war-small")
        chart = map_charts.lines(found, self.addresses, self.log)
        return exhibit(chart, table, tools=scale, below=self.caption())

    def caption(self) -> h.Node:
        cells = self.found.cells
        zeros = 0 in self.found.across.values or any(cell.figure and cell.figure.value <= 0 for cell in cells)
        return parts.note(
            "Choose a point to explore its rules. Upright bars are 95% intervals.",
            any(cell.one_sided and cell.figure for cell in cells)
            and " A hollow point covers only the games that end, and many do not.",
            self.log and zeros and " Log axes leave out anything that is not above zero.",
        )
