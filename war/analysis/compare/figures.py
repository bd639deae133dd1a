"""The statistics by which variants are compared, and a variant's figure for each."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from war.analysis import words
from war.analysis.findings import Findings
from war.analysis.stats import Estimate, Share
from war.analysis.tables import WIN
from war.analysis.wins import WinCurve
from war.game.rules import Rules
from war.runs.run import Run
from war.runs.summary import Summary

RARELY = 0.01
"""If more of a variant's games than this do not end, the lengths of the rest mislead."""
MISSING = "–"
UNKNOWN_MARGIN = "± ?"

Figures = Mapping[str, Estimate | None]
"""A variant's figures, by the names of `STATISTICS`."""


class Statistic(NamedTuple):
    heading: str
    column: str  # In the tidy table.
    subject: str  # Opens a sentence.
    unit: str  # Singular. A figure in "%" is a share from 0 to 1.
    read: Callable[[Findings], Estimate | None]
    of_ended: bool = True

    def plotted(self, figure: Estimate) -> Estimate:
        """The figure in the unit that `heading` names."""
        return figure.times(100) if self.unit == "%" else figure

    def briefly(self, figure: Estimate | None) -> str:
        """The figure alone: "246", "50.1%", "none in 1,000"."""
        if figure is None:
            return MISSING
        if isinstance(figure, Share) and not figure.count:
            return words.counted(figure)
        return words.rounded(figure) if self.unit == "%" else words.number(figure, 2)

    def with_margin(self, figure: Estimate | None) -> str:
        if figure is None or (isinstance(figure, Share) and not figure.count):
            return self.briefly(figure)
        if not figure.has_interval:
            return f"{self.briefly(figure)} {UNKNOWN_MARGIN}"
        return words.chance_with_margin(figure) if self.unit == "%" else words.plus_minus(figure, most=2)

    def with_unit(self, figure: Estimate) -> str:
        text = self.briefly(figure)
        return text if self.unit == "%" else words.with_unit(text, self.unit)


def _slope(curve: WinCurve) -> Estimate | None:
    return curve.line.slope_estimate.times(100) if curve.line else None


STATISTICS = {
    "median": Statistic(
        "Median (turns)", "median_turns", "A typical game", "turn", lambda found: found.turns.median
    ),
    "mean": Statistic(
        "Mean (turns)", "mean_turns", "The mean length", "turn", lambda found: found.turns.mean
    ),
    "p90": Statistic(
        "9 in 10 within (turns)",
        "p90_turns",
        "The length that 9 in 10 games stay within",
        "turn",
        lambda found: found.turns.nine_in_ten,
    ),
    "minutes": Statistic(
        "Median (minutes)", "median_minutes", "A typical game", "minute", lambda found: found.minutes.median
    ),
    "mean_minutes": Statistic(
        "Mean (minutes)", "mean_minutes", "The mean length", "minute", lambda found: found.minutes.mean
    ),
    "first_out": Statistic(
        "First player out (median minutes)",
        "first_out_median_minutes",
        "The time until someone is out",
        "minute",
        lambda found: found.first_out.median,
    ),
    "wars": Statistic(
        "Wars per game", "wars_per_game", "The mean number of wars", "war", lambda found: found.wars_per_game
    ),
    "endless": Statistic(
        "Do not end (%)",
        "not_ended_percent",
        "The share of games that do not end",
        "%",
        lambda found: found.not_ended,
        of_ended=False,
    ),
    "draws": Statistic(
        "Draws (%)",
        "draw_percent",
        "The share of games that are drawn",
        "%",
        lambda found: found.outcomes["draw"],
        of_ended=False,
    ),
    "win": Statistic(
        WIN,
        "a_wins_percent",
        "A's chance of winning",
        "%",
        lambda found: found.seats.get("a"),
        of_ended=False,
    ),
    "weight": Statistic(
        "Weight slope (% per point)",
        "weight_slope_percent",
        "What a point of deck weight adds to A's chance",
        "percentage point",
        lambda found: _slope(found.weight),
        of_ended=False,
    ),
    "advantage": Statistic(
        "Advantage slope (% per turn)",
        "advantage_slope_percent",
        "What a turn of initial advantage adds to A's chance",
        "percentage point",
        lambda found: _slope(found.advantage),
        of_ended=False,
    ),
}


def statistics_for(variants: Sequence[Rules]) -> dict[str, Statistic]:
    """`STATISTICS`, in the words that suit these rules: a tie that is put aside is no war."""
    if not any(rules.loses_cards for rules in variants):
        return STATISTICS
    ties = STATISTICS["wars"]._replace(heading="Ties per game", subject="The mean number of ties", unit="tie")
    return STATISTICS | {"wars": ties}


def without_meaning(variants: Sequence[Rules]) -> dict[str, str]:
    """The statistics that measure what cannot happen under any of these rules, each with the reason."""
    reasons = {}
    if all(rules.players == 2 for rules in variants):
        reasons["first_out"] = "With two players, nobody is out until the game is over."
    if not any(rules.has_ties for rules in variants):
        reasons["wars"] = "With this pack there is never a tie, so there is nothing to count."
    if not any(rules.weight_varies for rules in variants):
        reasons["weight"] = "With equal shares no hand is stronger than another, so there is nothing to show."
    return reasons


def figures_of(findings: Findings) -> Figures:
    return {name: statistic.read(findings) for name, statistic in STATISTICS.items()}


@dataclass(frozen=True)
class KeepFigures:
    """A sweep's digest. Two that have the same seconds a card are equal, so their sweeps are played once."""

    pace: float

    def __call__(self, run: Run, summary: Summary) -> Figures:
        return figures_of(Findings(run, summary, self.pace))


def margin_note(rows: Iterable[Iterable[str]]) -> str | None:
    """The key to a table in which a figure has no margin."""
    unknown = any(text.endswith(UNKNOWN_MARGIN) for row in rows for text in row)
    return f"“{UNKNOWN_MARGIN}” means {words.NO_MARGIN}." if unknown else None


def often_endless(figures: Figures) -> bool:
    not_ended = figures["endless"]
    return not_ended is not None and not_ended.value > RARELY
