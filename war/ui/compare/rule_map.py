"""The map: any option across, and any other down."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import htpy as h

from war.analysis import words
from war.analysis.compare import axes, contrasts, growth, rule_map
from war.analysis.compare.grid import Grid
from war.analysis.compare.rule_map import Cell, RuleMap
from war.analysis.compare.variants import unvaried_options
from war.analysis.compare.yardsticks import KeepFigures
from war.analysis.stats import exactly
from war.game.errors import InputError
from war.game.options import as_text
from war.game.rules import OPTIONS, Rules, changes
from war.runs.sweep import Sweep, Swept
from war.ui import controls, live, parts, provenance, rule_controls
from war.ui.compare import file_names, heat, lines
from war.ui.compare.section import Section, games_each, swept
from war.ui.exhibits import Source
from war.ui.screen import Answer
from war.ui.settings import Settings

READY: dict[str, dict[str, Any]] = {
    "The two main rules": {},
    "Length by pack size": {
        "map_rules": Rules(suits=1),
        "across": "ranks",
        "across_values": "4,6,8,12,16,24,32,48,64",
        "figure": "mean",
        "scale": "log",
    },
    "Endless games by pack size": {
        "map_rules": Rules(suits=1, shuffle="never"),
        "across": "ranks",
        "across_values": axes.EVERY_SMALL_PACK[0].text,
        "figure": "endless",
    },
    "Length by players": {"across": "players", "figure": "minutes"},
}
"""Questions that are one tap away, by the settings that ask them. None may change the visitor's own rules."""
OWN_RULES = "These rules are for this map alone. Yours are kept for the other pages."


def _rules(settings: Settings) -> Rules:
    return settings["map_rules"] or settings.rules


def section(settings: Settings) -> Section:
    across = settings["across"]
    down = settings["down"] or axes.usual_down(across)
    down = None if down == "none" else down
    grid: Grid | None = None
    try:
        grid = axes.grid_for(
            _rules(settings), across, settings["across_values"].strip(), down, settings["down_values"].strip()
        )
        answer = _answer(settings, grid)
    except InputError as error:
        live.rest(settings)
        answer = Answer(parts.notice(str(error)))
    own = [parts.note(OWN_RULES), parts.row(controls.button("Use my rules", {"map_rules": None}))]
    varied = [across, down or across]
    panel = [
        _controls(settings, grid, down),
        own if settings["map_rules"] else None,
        rule_controls.panel(settings, played=_rules(settings), variant="map_rules", without=varied),
    ]
    return Section("What does each rule do?", answer, panel, _ready_questions(settings))


def _answer(settings: Settings, grid: Grid) -> Answer:
    each = axes.games_each(grid, settings["games"])
    sweep = Sweep.of(grid.variants, settings["seed"], each, KeepFigures(settings["pace"]))

    def draw(results: list[Swept[Any]], running: bool) -> Answer:
        (result,) = results
        played = zip(grid.variants, result.digests_of(grid.variants), strict=True)
        cells = [Cell(rules, figures, result.each) for rules, figures in played]
        return Drawing(settings, RuleMap(grid, cells, settings["figure"]), running).whole()

    return swept(settings, [sweep], draw, partial(axes.games_to_ask, grid))


def _ready_questions(settings: Settings) -> h.Node:
    offered = []
    for label, asked in READY.items():
        own = ("map_rules", "across", "across_values", "down", "down_values", "figure")
        now = all(settings[name] == asked.get(name, settings.options[name].default) for name in own)
        address = settings.href("compare", section="map", **asked)
        offered.append(parts.link(label, address, kind="war-button", aria_current="true" if now else None))
    return h.div(class_="war-ready", role="group", aria_label="Ready questions", data_key="ready")[offered]


def _controls(settings: Settings, grid: Grid | None, down: str | None) -> h.Node:
    options, across = settings.options, settings["across"]
    usual = {axis.name: axis.example for axis in grid.axes} if grid else {}

    def values(setting: str, name: str | None) -> h.Node:
        if not name or not (OPTIONS[name].span or settings[setting]):
            return None
        return controls.typing(setting, options[setting], usual.get(name) or "2 to 4, 8")

    return h.div(class_="war-axes", data_key="axes")[
        controls.menu("figure", options["figure"]),
        controls.menu("across", options["across"]),
        values("across_values", across),
        controls.menu("down", options["down"], [across], data_fallback=axes.usual_down(across) or "none"),
        values("down_values", down),
    ]


@dataclass(frozen=True)
class Drawing:
    """The section's figures, in the order of the screen."""

    settings: Settings
    found: RuleMap
    running: bool = False

    @property
    def games(self) -> int:
        return self.found.cells[0].games

    @cached_property
    def log(self) -> bool:
        return self.settings["scale"] == "log" and lines.can_draw(self.found)

    @cached_property
    def laws(self) -> list[growth.PowerLaw | None]:
        return growth.power_laws(self.found) if self.log else [None] * len(self.found.series)

    @cached_property
    def addresses(self) -> list[str]:
        return [self.settings.href("explore", rules=rules) for rules in self.found.grid.variants]

    @cached_property
    def source(self) -> Source:
        grid, seed, pace = self.found.grid, self.settings["seed"], self.settings["pace"]
        timed = f" Minutes allow {words.amount(exactly(pace), 'second')} for each card laid."
        rules = rule_map.rules_in_full(grid) + (timed if self.found.yardstick.unit == "minute" else "")
        stem = file_names.for_grid(grid, seed, self.games, pace)
        return Source(self.settings, rules, games_each(self.games, seed), stem, self.running)

    def whole(self) -> Answer:
        found = self.found
        shared = unvaried_options(found.grid.variants) and rule_map.shared_rules(found.grid)
        answer, where = contrasts.answer(found) or rule_map.answer(found)
        law = growth.sentence(found, self.laws)
        if meaning := growth.meaning(found, self.laws):
            answer, law = meaning, f"{answer} {law}"
        said = [law or where, *rule_map.notes(found), shared, self.fewer_games()]
        return Answer(
            lead=[
                parts.answer(answer, " ".join(text for text in said if text)),
                self.exhibit(),
            ],
            rest=[
                lines.can_draw(found)
                and parts.fold(
                    self.settings,
                    "variants",
                    "Every variant's figure",
                    partial(heat.table, found, self.addresses, True),
                ),
                parts.details(
                    "Make the same table yourself",
                    parts.note("With War Lab installed:"),
                    parts.command(self.command()),
                ),
            ],
        )

    def fewer_games(self) -> str | None:
        """Why there are fewer games than the slider says."""
        asked = self.settings["games"]
        if axes.games_each(self.found.grid, asked) == asked:
            return None
        part = axes.PART_PLAYED[self.found.grid.axes].words
        return f"To keep the wait short, each variant plays {part} of the {asked:,} games."

    def exhibit(self) -> h.Node:
        found, settings = self.found, self.settings
        exhibit = partial(self.source.chart, "map", found.title, topic=found.figure.replace("_", "-"))
        table = partial(rule_map.tidy_table, found.grid, found.cells, settings["seed"], settings["pace"])
        if not lines.can_draw(found):
            shown = heat.table(found, self.addresses, turned=not found.down)
            return exhibit(
                heat.chart(found),
                table,
                instead=shown,
                below=parts.note("Choose a cell to explore its rules."),
            )
        scale = controls.choice("scale", settings.options["scale"], kind="war-small")
        return exhibit(
            lines.chart(found, self.addresses, self.log, self.laws), table, tools=scale, below=self.caption()
        )

    def caption(self) -> h.Node:
        spots = self.found.spots
        zeros = 0 in self.found.across.values or any(spot.figure and spot.figure.value <= 0 for spot in spots)
        return parts.note(
            "Choose a point to explore its rules. Upright bars are 95% intervals.",
            any(spot.flattered and spot.figure for spot in spots)
            and " A hollow point covers only the games that end, and many do not.",
            self.log and zeros and " Log axes leave out anything that is not above zero.",
        )

    def command(self) -> str:
        grid, settings = self.found.grid, self.settings
        varied = {axis.name: axis.text for axis in grid.axes}
        shared = {name: value for name, value in changes(_rules(settings)).items() if name not in varied}
        pace = (
            []
            if settings["pace"] == settings.options["pace"].default
            else [f"--pace {as_text(settings['pace'])}"]
        )
        return " ".join(
            [
                "war vary",
                *(f"{name}={values}" for name, values in varied.items()),
                *provenance.flags(shared),
                f"--seed {settings['seed']} --games {self.games}",
                *pace,
                "--out variants.csv",
            ]
        )
