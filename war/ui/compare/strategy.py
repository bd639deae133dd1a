"""Strategy: what each way of picking up won cards is worth."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import htpy as h

from war.analysis import tables, words
from war.analysis.compare import strategy
from war.analysis.compare.figures import MISSING
from war.analysis.compare.strategy import HABITS, Habit, Strategy
from war.analysis.stats import as_arrays
from war.game.describe import paragraph, phrase
from war.game.reproduce import Recipe, reproduce
from war.game.rules import OPTIONS
from war.runs.run import Run
from war.runs.scheduler import Progress
from war.runs.sweeps import Sweep
from war.ui import charts, controls, parts, provenance, rule_controls
from war.ui.charts import GREY, SERIES, Chart
from war.ui.compare.section import Section, sweep_answer
from war.ui.exhibits import Source
from war.ui.ranking import Bar, Ranking, faded, games_each, slow_ones
from war.ui.screen import Answer
from war.ui.settings import Settings

TITLE = "Does War have a strategy?"
SAME_GAMES = "the same games. Its table counts only those that someone won, and --json counts them all"
STYLES = dict(zip(HABITS, [(GREY, "solid"), *SERIES[:2], *SERIES[3:5]], strict=True))


def section(settings: Settings) -> Section:
    rules = replace(settings.rules, a_pickup="same")
    variants = strategy.habit_variants(rules)
    own = [place for place, variant in enumerate(variants) if variant.face_down == rules.face_down]

    def draw(progress: Progress) -> Answer:
        (result,) = progress.results
        found = Strategy.of(rules, result.samples)
        return StrategyView(settings, found, progress.running).whole() if result.begun else Answer()

    runs = [Run(variant, settings["seed"], 0) for variant in variants]
    sweep = Sweep.of(runs, settings["games"], strategy.keep_wins, own)
    panel = rule_controls.panel(settings, without=["a_pickup", "pace"])
    return Section(TITLE, sweep_answer(settings, sweep, draw), panel)


@dataclass(frozen=True)
class StrategyView:
    """The section's figures, in the order of the screen."""

    settings: Settings
    found: Strategy
    running: bool = False

    def recipe(self, habits: Sequence[Habit]) -> Recipe | None:
        """`war vary` cuts no variant short, so it has other figures for those that are slow."""
        settings = self.settings
        if any(habit.slow for habit in habits):
            return None
        counts = ",".join(dict.fromkeys(str(habit.rules.face_down) for habit in habits))
        varied = {"face_down": counts if "," in counts else None, "a_pickup": ",".join(HABITS)}
        return reproduce("vary", self.found.rules, **varied, games=settings["games"], seed=settings["seed"])

    def source(self, habits: Sequence[Habit], more: str = "") -> Source:
        rules, seed, recipe = self.found.rules, self.settings["seed"], self.recipe(habits)
        games = games_each((habit.not_ended.total for habit in habits), seed)
        stem = provenance.stem(rules, seed, self.settings["games"])
        command = recipe.command if recipe else None
        return Source(self.settings, paragraph(rules) + more, games, stem, self.running, command)

    def ranking(self) -> Ranking:
        """Where some games have no winner, nobody can expect an equal share of all, so none is marked."""
        habits = self.found.at_this_table
        fair = (100 / self.found.rules.players, "A fair share") if self.found.always_won else None
        stuck = any(habit.not_ended.count for habit in habits)
        key = [("Solid: A wins", GREY), ("Faint: the game does not end", faded(GREY))] if stuck else []
        return Ranking(list(map(self._bar, habits)), "Share of all games (%)", fair, key=key)

    def table(self) -> tables.Frame:
        return strategy.table(self.found, self.settings["seed"])

    def whole(self) -> Answer:
        found, piled = self.found, self.found.rules.shuffle == "pile"
        others = "B follows" if found.rules.players == 2 else "the others follow"
        slow = slow_ones(
            (f"“{habit.name}” with {phrase('face_down', habit.rules.face_down)}", habit.not_ended.total)
            for habit in found.habits
            if habit.slow
        )
        return Answer(
            lead=[
                parts.answer(*strategy.advice(found)),
                rule_controls.yours(self.settings),
                piled
                and parts.row(
                    controls.button(
                        "Put won cards under the hand instead", {"shuffle": "trick"}, primary=True
                    )
                ),
                self.ranking().exhibit(
                    self.source(found.at_this_table),
                    "habits",
                    "How often A wins, by A's way of picking up",
                    self.table,
                ),
            ],
            rest=[
                h.p[
                    "War is said to have no strategy, but the order in which you put won cards under your "
                    f"hand is yours to choose. Here A keeps one habit while {others} the table's rule."
                ],
                not piled and len(found.habits) > len(HABITS) and self.by_face_down(),
                slow and parts.note(slow),
                parts.rules_now(paragraph(found.rules)),
                parts.reproduce(TITLE, self.recipe(found.at_this_table), SAME_GAMES),
            ],
        )

    def _bar(self, habit: Habit) -> Bar:
        address, colour = self._address(habit), STYLES[habit.rules.a_pickup][0]
        chance, stuck = habit.chance, habit.not_ended
        unwon = [
            f"· {words.rounded(share)} {what}"
            for share, what in ((stuck, "do not end"), (habit.drawn, "drawn"))
            if share.count and (share is stuck or not habit.always_won)
        ]
        if habit.slow:
            unwon.append(f"· only {stuck.total:,} games")
        reach = 100 * ((chance.value if chance else 0) + stuck.value) if stuck.count else 0
        if not chance:
            return Bar(habit.name, address, None, MISSING, " ".join(["nobody won", *unwon]), colour, reach)
        figure = strategy.chance_text(chance) if chance.exact else words.rounded(chance)
        margin = "by symmetry" if chance.exact else words.chance_uncertainty(chance)
        return Bar(habit.name, address, chance.times(100), figure, " ".join([margin, *unwon]), colour, reach)

    def _address(self, habit: Habit) -> str:
        return self.settings.href("explore", rules=habit.rules)

    def by_face_down(self) -> h.Node:
        source = self.source(self.found.habits, " Only the number of cards face down is varied.")
        title = "Each habit, by the number of cards face down"
        return source.chart("habits-by-face-down", title, self._lines(), self.table)

    def _lines(self) -> Chart:
        traces, show = [], OPTIONS["face_down"].show
        for order, (colour, dash) in STYLES.items():
            habits = [habit for habit in self.found.habits if habit.rules.a_pickup == order]
            x = [show(habit.rules.face_down) for habit in habits]
            y, low, high = 100 * as_arrays(habit.chance for habit in habits)
            links = {"links": list(map(self._address, habits))}
            trace = charts.points(x, y, low, high, HABITS[order], colour, "Face down", meta=links)
            line = {"color": colour, "dash": dash}
            traces.append(trace | {"mode": "lines+markers", "line": line, "showlegend": True})
        counts = [*dict.fromkeys(show(habit.rules.face_down) for habit in self.found.habits)]
        across = charts.axis(
            "Cards face down in a war", type="category", categoryarray=counts, showgrid=False, automargin=True
        )
        wins = charts.percent_axis("A wins, of all games")
        return charts.chart(traces, across, wins, 300, hovermode="closest")
