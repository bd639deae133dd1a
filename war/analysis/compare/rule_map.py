"""One figure for every face-down count and way of shuffling."""

from dataclasses import replace

import pandas as pd

from war.analysis import words
from war.analysis.compare.side_by_side import FACE_DOWNS, NEVER_END, RARELY, YARDSTICKS, Yardstick
from war.analysis.tables import estimate_columns, estimate_in
from war.game.rules import OPTIONS
from war.game.text.describe import phrase
from war.runs.run import Run
from war.runs.summary import Summary


def map_runs(run: Run) -> list[Run]:
    """The 39 cells. Each plays half of the run's games, to keep the wait to a few seconds."""
    return [
        Run(replace(run.rules, face_down=face_down, shuffle=shuffle), run.seed, (run.games + 1) // 2)
        for face_down in FACE_DOWNS
        for shuffle in OPTIONS["shuffle"].choices
    ]


def map_table(runs: list[Run], summaries: list[Summary], figure: str, pace: float) -> pd.DataFrame:
    rows = []
    for run, summary in zip(runs, summaries, strict=True):
        rows.append(
            {
                "Face down": OPTIONS["face_down"].show(run.rules.face_down),
                "Shuffling": OPTIONS["shuffle"].show(run.rules.shuffle),
                **estimate_columns(YARDSTICKS[figure].heading, YARDSTICKS[figure].of(summary, pace)),
                NEVER_END: 100 * summary.share_not_ended,
                "Games": summary.games,
            }
        )
    return pd.DataFrame(rows)


def flattered(table: pd.DataFrame, figure: Yardstick) -> "pd.Series[bool]":
    """The cells whose figure covers only the games that end, although many of theirs do not."""
    return (table[NEVER_END] > 100 * RARELY) & figure.of_ended


def map_range(runs: list[Run], table: pd.DataFrame, figure: Yardstick) -> str:
    """The lowest and highest cell. For lengths, cells where many games never end are left out."""
    fair = table[~flattered(table, figure)].dropna(subset=figure.heading)
    if fair.empty:
        return "Too few of these games end to map this figure."
    cells = fair.sort_values(figure.heading).reset_index().to_dict("records")
    low, high = (estimate_in(cell, figure.heading) for cell in (cells[0], cells[-1]))
    if high.value - low.value <= 1.5 * (low.margin + high.margin):  # The extremes of 39 cells stray further.
        return f"{figure.subject} hardly changes across the map: the differences are within the noise."
    least, most = (
        f"{words.number(estimate, 2)} with {phrase('face_down', rules.face_down)} and "
        f"{phrase('shuffle', rules.shuffle)}"
        for estimate, rules in ((low, runs[cells[0]["index"]].rules), (high, runs[cells[-1]["index"]].rules))
    )
    return f"{figure.subject} runs from {least} to {most}."
