"""Strategy: what each way of picking up won cards is worth."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import htpy as h
import numpy as np

from war.analysis import words
from war.analysis.compare import strategy
from war.analysis.compare.strategy import HABITS, Strategy, Trial
from war.analysis.compare.yardsticks import MISSING
from war.game.describe import paragraph
from war.game.rules import OPTIONS
from war.runs.sweep import Sweep, Swept
from war.ui import charts, controls, parts, provenance, rule_controls
from war.ui.charts import GREY, SERIES, Chart, Trace
from war.ui.compare.ranking import Bar, Ranking, faded
from war.ui.compare.section import Section, games_each, swept
from war.ui.exhibits import Source
from war.ui.screen import Answer
from war.ui.settings import Settings

STYLES = dict(zip(HABITS, [(GREY, "solid"), *SERIES[:2], *SERIES[3:5]], strict=True))


def section(settings: Settings) -> Section:
    rules = replace(settings.rules, a_pickup="same")
    variants = strategy.habit_variants(rules)

    def draw(results: list[Swept[Any]], running: bool) -> Answer:
        found = Strategy.of(rules, results[0].digests_of(variants))
        return Drawing(settings, found, running).whole() if found else Answer()

    sweep = Sweep.of(variants, settings["seed"], settings["games"], strategy.keep_wins)
    panel = rule_controls.panel(settings, without=["a_pickup", "pace"])
    return Section("Does War have a strategy?", swept(settings, [sweep], draw), panel)


@dataclass(frozen=True)
class Drawing:
    """The section's figures, in the order of the screen."""

    settings: Settings
    found: Strategy
    running: bool = False

    @cached_property
    def source(self) -> Source:
        rules, seed, games = self.found.rules, self.settings["seed"], self.found.trials[0].not_ended.total
        stem = provenance.stem(rules, seed, games)
        return Source(self.settings, paragraph(rules), games_each(games, seed), stem, self.running)

    def ranking(self) -> Ranking:
        """Where some games have no winner, nobody can expect an equal share of all, so none is marked."""
        trials = self.found.at_this_table
        fair = (100 / self.found.rules.players, "A fair share") if self.found.always_won else None
        stuck = any(trial.not_ended.count for trial in trials)
        key = [("Solid: A wins", GREY), ("Faint: the game does not end", faded(GREY))] if stuck else []
        return Ranking(list(map(self._bar, trials)), "Share of all games (%)", fair, key=key)

    def table(self) -> Any:
        return strategy.table(self.found, self.settings["seed"])

    def whole(self) -> Answer:
        found, piled = self.found, self.found.rules.shuffle == "pile"
        others = "B follows" if found.rules.players == 2 else "the others follow"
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
                    self.source, "habits", "How often A wins, by A's way of picking up", self.table
                ),
            ],
            rest=[
                h.p[
                    "War is said to have no strategy, but the order in which you put won cards under your "
                    f"hand is yours to choose. Here A keeps one habit while {others} the table's rule."
                ],
                not piled and len(found.trials) > len(HABITS) and self.by_face_down(),
                parts.rules_now(self.source.rules),
            ],
        )

    def _bar(self, trial: Trial) -> Bar:
        address, colour = self._address(trial), STYLES[trial.rules.a_pickup][0]
        chance, stuck = trial.chance, trial.not_ended
        unwon = [
            f"· {words.rounded(share)} {what}"
            for share, what in ((stuck, "do not end"), (trial.drawn, "drawn"))
            if share.count and (share is stuck or not trial.always_won)
        ]
        reach = 100 * ((chance.value if chance else 0) + stuck.value) if stuck.count else 0
        if not chance:
            return Bar(trial.habit, address, None, MISSING, " ".join(["nobody won", *unwon]), colour, reach)
        figure = strategy.chance_text(chance) if chance.exact else words.rounded(chance)
        doubt = "by symmetry" if chance.exact else words.chance_uncertainty(chance)
        return Bar(trial.habit, address, chance.times(100), figure, " ".join([doubt, *unwon]), colour, reach)

    def _address(self, trial: Trial) -> str:
        return self.settings.href("explore", rules=trial.rules)

    def by_face_down(self) -> h.Node:
        rules = f"{self.source.rules} Only the number of cards face down is varied."
        title = "Each habit, by the number of cards face down"
        return replace(self.source, rules=rules).chart(
            "habits-by-face-down", title, self._lines(), self.table
        )

    def _lines(self) -> Chart:
        traces = []
        for habit, (colour, dash) in STYLES.items():
            trials = [trial for trial in self.found.trials if trial.rules.a_pickup == habit]
            x = [OPTIONS["face_down"].show(trial.rules.face_down) for trial in trials]
            points = [(c.value, c.low, c.high) if (c := trial.chance) else (np.nan,) * 3 for trial in trials]
            y, low, high = 100 * np.array(points).T
            details: Trace = {
                "mode": "lines+markers",
                "line": {"color": colour, "dash": dash},
                "showlegend": True,
            }
            links = {"links": list(map(self._address, trials))}
            traces.append(
                charts.points(x, y, low, high, HABITS[habit], colour, "Face down", meta=links, **details)
            )
        across = charts.axis("Cards face down in a war", type="category", showgrid=False, automargin=True)
        return charts.chart(
            traces, across, charts.percent_axis("A wins, of all games"), 300, hovermode="closest"
        )
