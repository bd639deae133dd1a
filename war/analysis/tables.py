"""One run's tables. A chart, its data table and its download all come from the same one."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from war.analysis import stats
from war.analysis.stats import Estimate
from war.game.fast import kernel
from war.game.options import as_text
from war.game.rules import values_of
from war.game.text.describe import paragraph
from war.runs.run import Run
from war.runs.summary import Summary
from war.runs.tally import Tally
from war.version import __version__

MEASURES = {"weight": "Deck weight", "advantage": "Initial advantage", "aces": "Aces held"}
WIN = "A wins (%)"
LOW, HIGH = "95% low", "95% high"
WAR_NAMES = ("Single", "Double", "Triple", "Deeper")


def estimate_columns(name: str, estimate: Estimate | None, scale: float = 1) -> dict[str, float | None]:
    """An estimate as three cells of a row."""
    parts = estimate.times(scale) if estimate else (None, None, None)
    return dict(zip((name, LOW, HIGH), parts, strict=True))


def estimate_in(row: Mapping[Any, Any], name: str, scale: float = 1) -> Estimate:
    """The estimate that `estimate_columns` put in a row."""
    return Estimate(row[name], row[LOW], row[HIGH]).times(1 / scale)


def length_tally(summary: Summary, unit: str, pace: float) -> tuple[Tally, float]:
    """The tally behind a length in `turns` or `minutes`, and what one of its steps is worth."""
    return (summary.turns, 1) if unit == "turns" else (summary.cards_laid, pace / 60)


def bin_edges(tallies: Sequence[Tally]) -> Any:
    """At most 100 bins up to the 99th percentile.

    Widths are even, because under some rules most lengths are, and odd widths would draw a false comb.
    """
    filled = [tally for tally in tallies if tally.total]
    if not filled:
        return np.zeros(1, np.int64)
    longest = max(int(tally.values[-1]) for tally in filled)
    wanted = max(max(tally.percentile(99) for tally in filled) / 100, longest / 600)
    width = min(w for power in range(8) for step in (2, 4, 6, 10) if (w := step * 10**power) >= wanted)
    return np.arange(0, longest + width, width)


def lengths(summary: Summary, unit: str, pace: float, edges: Any = None) -> pd.DataFrame:
    """Games by length. Shares are of all games, so they fall short of 100% if some never end."""
    tally, step = length_tally(summary, unit, pace)
    edges = bin_edges([tally]) if edges is None else edges
    finished = tally.within(edges)
    low, high = stats.wilson(finished[1:], summary.games)
    return pd.DataFrame(
        {
            f"More than ({unit})": edges[:-1] * step,
            f"Up to ({unit})": edges[1:] * step,
            "Games": np.diff(finished),
            "Share of games (%)": 100 * np.diff(finished) / summary.games,
            "Finished by then (%)": 100 * finished[1:] / summary.games,
            LOW: 100 * low,
            HIGH: 100 * high,
        }
    )


def wins(summary: Summary, measure: str) -> pd.DataFrame:
    """A's win chance at each value of a measure. It is blank where nobody won a game."""
    games = summary.by(measure)
    decided = np.where(games.decided > 0, games.decided, np.nan)
    low, high = stats.wilson(games.a_wins, decided)
    whole = not (games.values % 1).any()
    return pd.DataFrame(
        {
            MEASURES[measure]: games.values.astype(np.int64) if whole else games.values,
            "Games": games.games,
            "Games someone won": games.decided,
            WIN: 100 * games.a_wins / decided,
            LOW: 100 * np.where(games.decided > 0, low, np.nan),
            HIGH: 100 * high,
        }
    )


def wins_and_fit(summary: Summary, measure: str) -> pd.DataFrame:
    """`wins`, with the fitted line and the normal curve of the same mean and deviation."""
    table, games = wins(summary, measure), summary.by(measure)
    if line := stats.fit_line(games):
        table["Fitted line (%)"] = 100 * (line.intercept + line.slope * games.values)
    mean, sd = stats.spread(games)
    if sd:
        step = np.gcd.reduce(np.diff(2 * games.values).astype(np.int64)) / 2
        density = np.exp(-(((games.values - mean) / sd) ** 2) / 2) / (sd * np.sqrt(2 * np.pi))
        table["Games on the normal curve"] = summary.games * step * density
    return table


def deviations(summary: Summary, measure: str) -> list[tuple[int, float, Estimate]]:
    """The fitted line's chance at 1, 2 and 3 standard deviations above the mean, with the value there."""
    games = summary.by(measure)
    line, (mean, sd) = stats.fit_line(games), stats.spread(games)
    return [(k, mean + k * sd, line.at(mean + k * sd)) for k in (1, 2, 3)] if line and sd else []


def wars(summary: Summary) -> pd.DataFrame:
    rows = []
    for depth, name in enumerate(WAR_NAMES, 1):
        games = summary.games - int(summary.deepest_war.within(depth - 1))
        rows.append(
            {
                "War": name,
                "Ties in a row": f"{depth} or more" if depth == kernel.DEPTHS else str(depth),
                "Games with one this deep or deeper": games,
                **estimate_columns("Share of games (%)", stats.share(games, summary.games), 100),
                "One game in": summary.games / games if games else None,
                "Per game that ended": summary.wars_by_depth[depth - 1] / summary.ended
                if summary.ended
                else None,
            }
        )
    return pd.DataFrame(rows)


def headline(summary: Summary, pace: float) -> pd.DataFrame:
    turns, minutes = summary.turns, pace / 60
    figures = [
        ("Median length (turns)", stats.percentile(turns, 50), 1),
        ("Mean length (turns)", stats.mean(turns), 1),
        ("9 in 10 games stay within (turns)", stats.percentile(turns, 90), 1),
        ("Median length (minutes)", stats.percentile(summary.cards_laid, 50), minutes),
        ("Mean length (minutes)", stats.mean(summary.cards_laid), minutes),
        ("9 in 10 games stay within (minutes)", stats.percentile(summary.cards_laid, 90), minutes),
        ("Wars per game", stats.mean(summary.wars), 1),
        (WIN, stats.win_chance(summary), 100),
    ]
    rows = [{"Figure": name, **estimate_columns("Value", value, scale)} for name, value, scale in figures]
    if summary.ended:
        rows.append({"Figure": "Shortest game (turns)", "Value": int(turns.values[0])})
        rows.append({"Figure": "Longest game (turns)", "Value": int(turns.values[-1])})
    return pd.DataFrame(rows)


def outcomes(summary: Summary) -> pd.DataFrame:
    return pd.DataFrame(
        {"Outcome": name, "Games": n, **estimate_columns("Share (%)", stats.share(n, summary.games), 100)}
        for name, n in summary.outcomes.items()
    )


def fits(summary: Summary) -> pd.DataFrame:
    rows = []
    for measure in ("weight", "advantage"):
        line, name = stats.fit_line(summary.by(measure)), MEASURES[measure]
        figures = (
            {"Slope": line.slope_estimate, "Intercept": line.at(0), "R squared": line.r2} if line else {}
        )
        figures |= {f"Chance at {k} SD": chance for k, _, chance in deviations(summary, measure)}
        rows.append({"Measure": name, "Figure": "SD", "Value": stats.spread(summary.by(measure))[1]})
        rows += [{"Measure": name, "Figure": f, **estimate_columns("Value", v)} for f, v in figures.items()]
    return pd.DataFrame(rows)


def provenance(run: Run, games: int, pace: float) -> pd.DataFrame:
    facts = {"version": __version__, "seed": run.seed, "games": games, "pace": pace, **values_of(run.rules)}
    rows = [("rules", paragraph(run.rules)), *((name, as_text(value)) for name, value in facts.items())]
    return pd.DataFrame(rows, columns=["Setting", "Value"])


def workbook(run: Run, summary: Summary, pace: float) -> dict[str, pd.DataFrame]:
    """Every summary table, by sheet name."""
    return {
        "Summary": headline(summary, pace),
        "Outcomes": outcomes(summary),
        "Length in turns": lengths(summary, "turns", pace),
        "Length in minutes": lengths(summary, "minutes", pace),
        "Deck weight": wins_and_fit(summary, "weight"),
        "Initial advantage": wins_and_fit(summary, "advantage"),
        "Fitted lines": fits(summary),
        "Aces": wins(summary, "aces"),
        "Wars": wars(summary),
        "Rules": provenance(run, summary.games, pace),
    }
