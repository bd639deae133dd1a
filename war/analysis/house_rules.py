"""Questions about many variants at once: a table of them, the map, bedtime and pick-up strategy."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import pandas as pd

from war.analysis import stats, tables, words
from war.analysis.comparison import Compared, Comparison, differences
from war.analysis.run import Run
from war.analysis.stats import Estimate
from war.analysis.summary import Summary
from war.analysis.tables import HIGH, LOW, WIN, estimate_columns
from war.game.describe import capital, count_of, phrase
from war.game.rules import MAX_TURNS, OPTIONS, PICKUPS, Rules, effective, pack_of

NEVER_END = "Never end (%)"
IN_TIME = "Finish in time (%)"
FACE_DOWNS = (*range(11), "random", "rank")
# When A wins a trick, "A's card first" is "winner's card first", so one of them stands for both.
HABITS = {
    "same": "No habit",
    "high-first": "High cards first",
    "low-first": "Low cards first",
    "winner-first": "Own card first",
    "loser-first": "B's card first",
}
NEARLY_ALWAYS = 0.99
RARELY = 0.01
AS_THEY_ARE = "Your rules now"


def never_end(summary: Summary) -> Estimate | None:
    """The share of games that are endless or unfinished."""
    return stats.share(summary.games - summary.ended, summary.games)


def _slope(summary: Summary, measure: str) -> Estimate | None:
    line = stats.fit_line(summary.by(measure))
    return line.slope_estimate if line else None


class Figure(NamedTuple):
    heading: str
    subject: str
    estimate: Callable[[Summary], Estimate | None]
    scale: float | None = 1  # None: cards laid, to be turned into minutes.
    of_ended: bool = True

    def of(self, summary: Summary, pace: float) -> Estimate | None:
        found = self.estimate(summary)
        return found.times(self.scale or pace / 60) if found else None


FIGURES = {
    "median": Figure(
        "Median (turns)", "A typical game's number of turns", lambda s: stats.percentile(s.turns, 50)
    ),
    "mean": Figure("Mean (turns)", "The mean number of turns", lambda s: stats.mean(s.turns)),
    "p90": Figure(
        "9 in 10 within (turns)",
        "The number of turns that 9 in 10 games stay within",
        lambda s: stats.percentile(s.turns, 90),
    ),
    "minutes": Figure(
        "Median (minutes)",
        "A typical game's number of minutes",
        lambda s: stats.percentile(s.cards_laid, 50),
        None,
    ),
    "wars": Figure("Wars per game", "The number of wars in a game", lambda s: stats.mean(s.wars)),
    "endless": Figure(NEVER_END, "The percentage of games that never end", never_end, 100, False),
    "win": Figure(WIN, "The percentage of games that A wins", stats.win_chance, 100, False),
    "weight": Figure(
        "Weight slope (% per point)",
        "The worth of a point of deck weight",
        lambda s: _slope(s, "weight"),
        100,
        False,
    ),
    "advantage": Figure(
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


def side_by_side(comparison: Comparison, result: Compared, labels: list[str], pace: float) -> pd.DataFrame:
    """A row for each variant and figure."""
    rows = []
    against_first = [None, *differences(comparison, result)]
    for label, summary, difference in zip(labels, result.summaries, against_first, strict=True):
        found = {figure.heading: figure.of(summary, pace) for figure in FIGURES.values()}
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
    """`side_by_side` for reading: a column for each variant, and each figure with its margin."""
    cells: dict[str, dict[str, str]] = {}
    for row in table.to_dict("records"):
        estimate = Estimate(row["Value"], row[LOW], row[HIGH])
        text = "–" if pd.isna(row["Value"]) else words.plus_minus(estimate, most=2) if row["Value"] else "0"
        cells.setdefault(row["Variant"], {})[row["Figure"]] = text
    return pd.DataFrame(cells)


def stacked(frames: Sequence[pd.DataFrame], labels: Sequence[str]) -> pd.DataFrame:
    return pd.concat(frames, keys=labels, names=["Variant"]).reset_index(0).reset_index(drop=True)


def overlaid_lengths(summaries: Sequence[Summary], labels: list[str], unit: str, pace: float) -> pd.DataFrame:
    edges = tables.bin_edges([tables.length_tally(summary, unit, pace)[0] for summary in summaries])
    return stacked([tables.lengths(summary, unit, pace, edges) for summary in summaries], labels)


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
                **estimate_columns(FIGURES[figure].heading, FIGURES[figure].of(summary, pace)),
                NEVER_END: 100 * summary.share_not_ended,
                "Games": summary.games,
            }
        )
    return pd.DataFrame(rows)


def map_range(runs: list[Run], table: pd.DataFrame, figure: Figure) -> str:
    """The lowest and highest cell. For lengths, cells where many games never end are left out."""
    fair = table[(table[NEVER_END] <= 100 * RARELY) | (not figure.of_ended)].dropna(subset=figure.heading)
    if fair.empty:
        return "Too few of these games end to map this figure."
    cells = fair.sort_values(figure.heading).reset_index().to_dict("records")
    low, high = (Estimate(cell[figure.heading], cell[LOW], cell[HIGH]) for cell in (cells[0], cells[-1]))
    if high.value - low.value <= 1.5 * (low.margin + high.margin):  # The extremes of 39 cells stray further.
        return f"{figure.subject} hardly changes across the map: the differences are within the noise."
    least, most = (
        f"{words.number(estimate, 2)} with {phrase('face_down', rules.face_down)} and "
        f"{phrase('shuffle', rules.shuffle)}"
        for estimate, rules in ((low, runs[cells[0]["index"]].rules), (high, runs[cells[-1]["index"]].rules))
    )
    return f"{figure.subject} runs from {least} to {most}."


def single_changes(rules: Rules) -> dict[str, Rules]:
    """The rules as they are, and each different game that one change makes, by its name."""
    laid = rules.face_down if isinstance(rules.face_down, int) else 2 if rules.face_down == "random" else 10
    face_downs: list[Any] = [n for n in sorted({laid + 1, laid + 2, 5, 10}) if laid < n <= 10]
    changes: list[tuple[str, dict[str, Any]]] = [
        (phrase("face_down", count), {"face_down": count}) for count in [*face_downs, "rank"]
    ]
    for smaller in [{"ranks": n} for n in (13, 9, 8, 6) if n < rules.ranks] + [
        {"suits": rules.suits // 2 or 1}
    ]:
        pack = pack_of(replace(rules, **smaller))  # type: ignore[arg-type]
        how = f"{pack.name(pack.lowest)} to ace" if "ranks" in smaller else phrase("suits", smaller["suits"])
        changes.append((f"{len(pack.cards)} cards: {how}", dict(smaller)))
    changes.append((phrase("jokers", 0), {"jokers": 0}))
    changes += [(phrase("shuffle", way), {"shuffle": way}) for way in ("trick", "pile")]
    changes += [
        (f"unshuffled, {phrase('pickup', way)}", {"shuffle": "never", "pickup": way}) for way in PICKUPS
    ]
    changes += [(phrase("short", way), {"short": way}) for way in OPTIONS["short"].choices]
    changes.append((phrase("low_beats_high", True), {"low_beats_high": True}))
    found = {effective(rules): (AS_THEY_ARE, rules)}
    for name, values in changes:
        changed = replace(rules, **values)
        found.setdefault(effective(changed), (capital(name), changed))
    return dict(found.values())


def cards_in(minutes: float, pace: float) -> int:
    return int(minutes * 60 / pace + 1e-9)


def in_time(summary: Summary, cards: int) -> Estimate | None:
    """The share of all games, endless ones included, that are over within so many cards laid."""
    return stats.share(int(summary.cards_laid.within(cards)), summary.games)


def fits(summary: Summary, cards: int) -> bool:
    share = in_time(summary, cards)
    return share is not None and share.low >= NEARLY_ALWAYS


def bedtime_table(names: Sequence[str], summaries: Sequence[Summary], cards: int) -> pd.DataFrame:
    """Best first. Where the chances are level, the shorter mean game goes first."""
    played = list(zip(names, summaries, strict=True))
    played.sort(key=lambda pair: pair[1].cards_laid.mean if pair[1].ended else float("inf"))
    rows = [
        {
            "Change": name,
            **estimate_columns(IN_TIME, in_time(summary, cards), 100),
            NEVER_END: 100 * summary.share_not_ended,
            "Games": summary.games,
        }
        for name, summary in played
    ]
    return pd.DataFrame(rows).sort_values(IN_TIME, ascending=False, kind="stable", ignore_index=True)


def bedtime_advice(table: pd.DataFrame, minutes: int) -> tuple[str, str]:
    chances = {
        row["Change"]: Estimate(row[IN_TIME], row[LOW], row[HIGH]).times(0.01)
        for row in table.to_dict("records")
    }
    now = chances.pop(AS_THEY_ARE)
    change, best = next(iter(chances.items()))
    standing = (
        f"Under your rules now, {words.chance(now)} of games finish within {count_of(minutes, 'minute')}."
    )
    if now.low >= NEARLY_ALWAYS:
        return standing, "There is no need to change anything."
    if best.low <= now.high:
        return standing, "No single change does clearly better."
    return (
        f"The best single change is “{change}”: {words.chance(best)} of games then finish in time.",
        standing,
    )


def limit_runs(run: Run, cards: int) -> list[Run]:
    """Runs under a ladder of turn limits, about 5% apart, from one turn a card downwards."""
    limits = {int(float(f"{min(cards, MAX_TURNS) * 0.95**step:.2g}")) for step in range(30)} | {1}
    return [
        Run(replace(run.rules, turn_limit=limit), run.seed, min(run.games, 10_000))
        for limit in sorted(limits - {0}, reverse=True)
    ]


def fitting_limit(runs: list[Run], summaries: list[Summary], cards: int) -> tuple[Run, Estimate] | None:
    """The highest limit under which games nearly always finish in time, and how often they do."""
    for run, summary in zip(runs, summaries, strict=True):
        if (share := in_time(summary, cards)) and share.value >= NEARLY_ALWAYS:
            return run, share
    return None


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
