"""A run's figures under the names that JSON output and the Python functions promise."""

from typing import Any

from war.analysis import stats
from war.game.rules import values_of
from war.runs.run import Run
from war.runs.summary import Summary
from war.version import __version__


def interval(estimate: stats.Estimate | None) -> list[float] | None:
    return [estimate.low, estimate.high] if estimate else None


def run_report(run: Run, summary: Summary) -> dict[str, Any]:
    turns, ended, notable = summary.turns, summary.ended, summary.notable_games()
    places = {"median": 50, "p90": 90, "p99": 99, "min": 0, "max": 100}
    return {
        "version": __version__,
        "rules": values_of(run.rules),
        "seed": run.seed,
        "games": summary.games,
        "outcomes": summary.outcomes,
        "turns": {
            "mean": turns.mean if ended else None,
            "mean_ci": interval(stats.mean(turns)),
            "sd": turns.sd,
            **{name: turns.percentile(percent) if ended else None for name, percent in places.items()},
            "shortest_game": notable.get("shortest"),
            "longest_game": notable.get("longest"),
        },
        "cards_laid": {"mean": summary.cards_laid.mean if ended else None},
        "wars": {"mean": summary.wars.mean if ended else None},
        "weight": _predictor(summary, "weight"),
        "advantage": _predictor(summary, "advantage"),
    }


def _predictor(summary: Summary, measure: str) -> dict[str, float | None]:
    games = summary.by(measure)
    line = stats.fit_line(games)
    return {
        "sd": stats.spread(games)[1],
        "slope": line.slope if line else None,
        "intercept": line.intercept if line else None,
        "r2": line.r2.value if line and line.r2 else None,
    }
