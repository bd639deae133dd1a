"""The figures by which house rules are compared, and their table side by side."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import pandas as pd

from war.analysis import stats, tables, words
from war.analysis.compare.comparison import Compared, Comparison, differences
from war.analysis.stats import Estimate
from war.analysis.tables import WIN, estimate_columns, estimate_in
from war.game.rules import Rules, effective
from war.runs.summary import Summary

NEVER_END = "Never end (%)"
FACE_DOWNS = (*range(11), "random", "rank")
RARELY = 0.01


def never_end(summary: Summary) -> Estimate | None:
    """The share of games that are endless or unfinished."""
    return stats.share(summary.games - summary.ended, summary.games)


def _slope(summary: Summary, measure: str) -> Estimate | None:
    line = stats.fit_line(summary.by(measure))
    return line.slope_estimate if line else None


class Yardstick(NamedTuple):
    heading: str
    subject: str
    estimate: Callable[[Summary], Estimate | None]
    scale: float | None = 1  # None: cards laid, to be turned into minutes.
    of_ended: bool = True

    def of(self, summary: Summary, pace: float) -> Estimate | None:
        found = self.estimate(summary)
        return found.times(self.scale or pace / 60) if found else None


YARDSTICKS = {
    "median": Yardstick(
        "Median (turns)", "A typical game's number of turns", lambda s: stats.percentile(s.turns, 50)
    ),
    "mean": Yardstick("Mean (turns)", "The mean number of turns", lambda s: stats.mean(s.turns)),
    "p90": Yardstick(
        "9 in 10 within (turns)",
        "The number of turns that 9 in 10 games stay within",
        lambda s: stats.percentile(s.turns, 90),
    ),
    "minutes": Yardstick(
        "Median (minutes)",
        "A typical game's number of minutes",
        lambda s: stats.percentile(s.cards_laid, 50),
        None,
    ),
    "wars": Yardstick("Wars per game", "The number of wars in a game", lambda s: stats.mean(s.wars)),
    "endless": Yardstick(NEVER_END, "The percentage of games that never end", never_end, 100, False),
    "win": Yardstick(WIN, "The percentage of games that A wins", stats.win_chance, 100, False),
    "weight": Yardstick(
        "Weight slope (% per point)",
        "The worth of a point of deck weight",
        lambda s: _slope(s, "weight"),
        100,
        False,
    ),
    "advantage": Yardstick(
        "Advantage slope (% per turn)",
        "The worth of a turn of advantage",
        lambda s: _slope(s, "advantage"),
        100,
        False,
    ),
}


def with_alternatives(variants: Sequence[Rules], count: int) -> list[Rules]:
    """The variants, made up to `count` with telling changes to the first. Links rely on this order."""
    changes: list[dict[str, Any]] = [{"face_down": n} for n in (1, 3, 2, "rank")]
    changes += [{"shuffle": way} for way in ("pile", "never", "trick")]
    changes += [{"turn_limit": turns} for turns in (100, 200, 50, 400, 25, 10)]
    found = list(variants)
    for rules in (replace(variants[0], **change) for change in changes):
        if len(found) < count and effective(rules) not in map(effective, found):
            found.append(rules)
    return found


def quickest(summaries: Sequence[Summary], labels: list[str], pace: float) -> str:
    """Which variant's typical game is over soonest. One whose games often never end cannot win."""
    ranked = sorted(
        (time, label)
        for label, summary in zip(labels, summaries, strict=True)
        if summary.share_not_ended <= RARELY and (time := stats.percentile(summary.cards_laid, 50))
    )
    if not ranked:
        return "Under each of these variants, some games never end."
    if summaries[0].games < 30:
        return "That is too few games to say which variant is quickest."
    (best, label), *rest = ranked
    among = "" if len(ranked) == len(labels) else "Of the variants that can be relied on to end, "
    over = f"a typical game takes {words.duration(best.value * pace)}"
    if rest and rest[0][0].low <= best.high:
        return f"{among}“{label}” and “{rest[0][1]}” are about equally quick: {over}."
    return f"{among}“{label}” is quickest: {over}."


def figures_table(comparison: Comparison, result: Compared, labels: list[str], pace: float) -> pd.DataFrame:
    """A row for each variant and figure."""
    rows = []
    against_first = [None, *differences(comparison, result)]
    for label, summary, difference in zip(labels, result.summaries, against_first, strict=True):
        found = {figure.heading: figure.of(summary, pace) for figure in YARDSTICKS.values()}
        changes = difference.winner_changes if difference else None
        found["Mean minus the first (turns)"] = difference.estimate if difference else None
        found["Winner differs from the first (%)"] = changes.times(100) if changes else None
        rows += [
            {
                "Variant": label,
                "Figure": heading,
                **estimate_columns("Value", estimate),
                "Games": summary.games,
            }
            for heading, estimate in found.items()
        ]
    return pd.DataFrame(rows)


def in_words(table: pd.DataFrame) -> pd.DataFrame:
    """`figures_table` for reading: a column for each variant, and each figure with its margin."""
    cells: dict[str, dict[str, str]] = {}
    for row in table.to_dict("records"):
        estimate = estimate_in(row, "Value")
        text = "–" if pd.isna(row["Value"]) else words.plus_minus(estimate, most=2) if row["Value"] else "0"
        cells.setdefault(row["Variant"], {})[row["Figure"]] = text
    return pd.DataFrame(cells)


def stacked(frames: Sequence[pd.DataFrame], labels: Sequence[str]) -> pd.DataFrame:
    return pd.concat(frames, keys=labels, names=["Variant"]).reset_index(0).reset_index(drop=True)


def overlaid_lengths(summaries: Sequence[Summary], labels: list[str], unit: str, pace: float) -> pd.DataFrame:
    edges = tables.bin_edges([tables.length_tally(summary, unit, pace)[0] for summary in summaries])
    return stacked([tables.lengths(summary, unit, pace, edges) for summary in summaries], labels)
