"""A run's figures under the names that JSON output and the Python functions promise."""

from typing import Any

from war.analysis import stats, words
from war.analysis.findings import Findings
from war.analysis.stats import Estimate
from war.analysis.wins import WinCurve
from war.game.reproduce import deal_name
from war.game.rules import values_of
from war.runs.run import Run
from war.runs.summary import Summary
from war.runs.tally import Tally
from war.version import __version__


def interval(estimate: Estimate | None) -> list[float] | None:
    return [estimate.low, estimate.high] if estimate and estimate.has_interval else None


def _value(estimate: Estimate | None) -> float | None:
    return estimate.value if estimate else None


def run_names(findings: Findings) -> dict[str, Any]:
    """What a report begins with: all that is needed to play its games again."""
    return {
        "version": __version__,
        "rules": values_of(findings.run.rules),
        "seed": findings.run.seed,
        "games": findings.games,
        **({"exact": True} if findings.exact else {}),
    }


def game_name(summary: Summary, number: int) -> int | str:
    """What `replay` takes for one of these games. A bare number would be the seed's game, not the deal."""
    return deal_name(number) if summary.every_deal else number


def notable_games(findings: Findings) -> dict[str, int | str]:
    return {kind: game_name(findings.summary, number) for kind, number in findings.notable_games().items()}


def run_report(run: Run, summary: Summary) -> dict[str, Any]:
    findings = Findings(run, summary)
    turns, notable = summary.turns, notable_games(findings)
    places = {"median": 50, "p90": 90, "p99": 99, "min": 0, "max": 100}
    return {
        **run_names(findings),
        "outcomes": summary.outcomes,
        "turns": {
            "mean": _value(findings.turns.mean),
            "mean_ci": interval(_mean_turns(findings)),
            "sd": _value(findings.turns.deviation),
            **{name: turns.percentile(percent) if turns.total else None for name, percent in places.items()},
            "shortest_game": notable.get("shortest"),
            "longest_game": notable.get("longest"),
        },
        "cards_laid": {"mean": _value(findings.cards_laid.mean)},
        **({"first_out": _first_out(summary.first_out)} if summary.players > 2 else {}),
        "wars": {"mean": _value(findings.wars_per_game)},
        "weight": _predictor(findings.weight),
        "advantage": _predictor(findings.advantage),
    }


def within_report(findings: Findings, minutes: float | None) -> dict[str, Any]:
    """What a report gains from a deadline, if there is one."""
    if minutes is None:
        return {}
    share = findings.within(minutes)
    return {"within": {"minutes": minutes, "p": share.value, "ci": interval(share)}}


def within_sentence(findings: Findings, minutes: float | None) -> str | None:
    """The same, for a command's text."""
    if minutes is None:
        return None
    time, share = words.with_unit(words.plain(minutes), "minute"), findings.within(minutes)
    return f"The chance that a game ends within {time} is {words.chance_with_margin(share)}."


def _mean_turns(findings: Findings) -> Estimate | None:
    """Programs expect an interval from two games up. Where a page gives none, the bounds of a length do."""
    mean, ended = findings.turns.mean, findings.ended
    if not mean or mean.exact or ended < 2:
        return mean
    if findings.run.is_one_game:
        return stats.exactly(mean.value)
    return mean if mean.has_interval else stats.bounded_mean(mean.value, ended, 1, findings.run.most_turns)


def _first_out(cards_laid: Tally) -> dict[str, float | None]:
    if not cards_laid.total:
        return {"mean": None, "median": None}
    return {"mean": cards_laid.mean, "median": cards_laid.percentile(50)}


def _predictor(curve: WinCurve) -> dict[str, float | None]:
    line = curve.line
    return {
        "sd": _value(curve.deviation),
        "slope": line.slope if line else None,
        "intercept": line.intercept if line else None,
        "r2": _value(line.r2) if line else None,
    }
