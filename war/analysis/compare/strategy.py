"""War's one strategy: the order in which a player picks up won cards."""

import math
from dataclasses import replace

import pandas as pd

from war.analysis import stats, words
from war.analysis.compare.side_by_side import FACE_DOWNS, NEVER_END
from war.analysis.stats import Estimate
from war.analysis.tables import WIN, estimate_columns
from war.game.rules import OPTIONS, Rules
from war.game.text.describe import phrase
from war.runs.run import Run
from war.runs.summary import Summary

# When A wins a trick, "A's card first" is "winner's card first", so one of them stands for both.
HABITS = {
    "same": "No habit",
    "high-first": "High cards first",
    "low-first": "Low cards first",
    "winner-first": "Own card first",
    "loser-first": "B's card first",
}


def habit_runs(run: Run) -> list[Run]:
    return [
        replace(run, rules=replace(run.rules, face_down=face_down, a_pickup=habit))
        for face_down in sorted({*range(6), run.rules.face_down}, key=FACE_DOWNS.index)
        for habit in HABITS
    ]


def habit_table(runs: list[Run], summaries: list[Summary]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Face down": OPTIONS["face_down"].show(run.rules.face_down),
            "Habit": HABITS[run.rules.a_pickup],
            **estimate_columns(WIN, stats.win_chance(summary), 100),
            NEVER_END: 100 * summary.share_not_ended,
            "Games": summary.games,
        }
        for run, summary in zip(runs, summaries, strict=True)
    )


def best_habit(rules: Rules, runs: list[Run], summaries: list[Summary]) -> str:
    """A sentence on the best habit at the rules' own face-down count."""
    chances = {
        run.rules.a_pickup: (chance, summary)
        for run, summary in zip(runs, summaries, strict=True)
        if run.rules.face_down == rules.face_down and (chance := stats.win_chance(summary))
    }
    opening = f"With {phrase('face_down', rules.face_down)}"
    if "same" not in chances or len(chances) < 2:
        return f"{opening}, too few games have a winner to say which habit is best."
    plain = chances.pop("same")[0]
    best, *rest = sorted(chances, key=lambda habit: -chances[habit][0].value)
    top, summary = chances[best]

    def beats(other: Estimate) -> bool:
        return top.value - other.value > math.hypot(top.margin, other.margin)

    if not beats(plain):
        return f"{opening}, no habit does clearly better than having none, which wins {words.chance(plain)}."
    text = f"{opening}, the best habit is “{HABITS[best]}”: it wins {words.chance(top)} of games"
    text += f", against {words.chance(plain)} with no habit."
    if rest and not beats(chances[rest[0]][0]):
        text += f" “{HABITS[rest[0]]}” is within the noise of it."
    if summary.ended < summary.games:
        text += f" That leaves out the {words.percent(summary.share_not_ended)} that never end."
    return text
