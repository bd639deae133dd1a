"""One run's tables, for opening and downloading. Nothing reads a figure back out of them."""

from typing import TYPE_CHECKING, Any

import numpy as np

from war.analysis import sentences
from war.analysis.findings import Findings
from war.analysis.lengths import Histogram
from war.analysis.stats import Estimate
from war.analysis.tiles import WAR_NAMES
from war.analysis.wins import WinCurve
from war.game.describe import paragraph
from war.game.options import as_text
from war.game.rules import values_of
from war.version import __version__

if TYPE_CHECKING:
    from pandas import DataFrame

WIN = "A wins (%)"
LOW, HIGH = "95% low", "95% high"


def frame(data: Any, columns: list[str] | None = None) -> "DataFrame":
    """A DataFrame. Pandas is slow to import and a first screen needs none of it, so it is imported here."""
    import pandas as pd

    return pd.DataFrame(data, columns=columns)


def estimate_columns(name: str, estimate: Estimate | None, scale: float = 1) -> dict[str, float | None]:
    """An estimate as three cells of a row. With too few games, the interval's two are blank."""
    if not estimate:
        return {name: None, LOW: None, HIGH: None}
    scaled = estimate.times(scale)
    low, high = (scaled.low, scaled.high) if scaled.has_interval else (None, None)
    return {name: scaled.value, LOW: low, HIGH: high}


def _whole_if_so(values: Any) -> Any:
    return values if (values % 1).any() else values.astype(np.int64)


def lengths(histogram: Histogram) -> "DataFrame":
    edges = _whole_if_so(histogram.edges)
    return frame(
        {
            f"More than ({histogram.unit})": edges[:-1],
            f"Up to ({histogram.unit})": edges[1:],
            "Games": histogram.games,
            "Share of games (%)": 100 * histogram.shares,
            "Finished by then (%)": 100 * histogram.finished,
            LOW: 100 * histogram.low,
            HIGH: 100 * histogram.high,
        }
    )


def wins(curve: WinCurve) -> "DataFrame":
    """A's win chance at each value of a measure. It is blank where nobody won a game."""
    low, high = curve.intervals
    return frame(
        {
            curve.name: _whole_if_so(curve.values),
            "Games": curve.games,
            "Games someone won": curve.decided,
            WIN: 100 * curve.chances,
            LOW: 100 * low,
            HIGH: 100 * high,
        }
    )


def wins_and_fit(curve: WinCurve) -> "DataFrame":
    """`wins`, with the fitted line and the normal curve of the same mean and deviation."""
    table = wins(curve)
    if curve.fitted is not None:
        table["Fitted line (%)"] = 100 * curve.fitted
    if curve.normal_games is not None:
        table["Games on the normal curve"] = curve.normal_games
    return table


def wars(findings: Findings) -> "DataFrame":
    return frame(
        {
            "War": name,
            "Ties in a row": f"{ties} or more" if name == WAR_NAMES[-1] else str(ties),
            "Games with one this deep or deeper": games.count,
            **estimate_columns("Share of games (%)", games, 100),
            "One game in": 1 / games.value if games.count else None,
            "Per game that ended": per_game,
        }
        for name, (ties, games, per_game) in zip(WAR_NAMES, findings.war_depths, strict=True)
    )


def headline(findings: Findings) -> "DataFrame":
    turns, minutes = findings.turns, findings.minutes
    figures = [
        ("Median length (turns)", turns.median, 1),
        ("Mean length (turns)", turns.mean, 1),
        ("9 in 10 games stay within (turns)", turns.nine_in_ten, 1),
        ("Median length (minutes)", minutes.median, 1),
        ("Mean length (minutes)", minutes.mean, 1),
        ("9 in 10 games stay within (minutes)", minutes.nine_in_ten, 1),
        ("Wars per game", findings.wars_per_game, 1),
        (WIN, findings.seats.get("a"), 100),
    ]
    rows = [{"Figure": name, **estimate_columns("Value", value, scale)} for name, value, scale in figures]
    if findings.ended:
        rows.append({"Figure": "Shortest game (turns)", "Value": turns.shortest})
        rows.append({"Figure": "Longest game (turns)", "Value": turns.longest})
    more = [
        ("Standard deviation of length (turns)", turns.deviation, 1),
        ("Mean cards laid", findings.cards_laid.mean, 1),
        ("Games of even length (%)", findings.even_lengths, 100),
    ]
    if findings.players > 2:
        more += [(f"{seat.upper()} wins (%)", share, 100) for seat, share in findings.seats.items()][1:]
        more.append(("Median time until someone is out (minutes)", findings.first_out.median, 1))
        more.append(("Mean time until someone is out (minutes)", findings.first_out.mean, 1))
    rows += [{"Figure": name, **estimate_columns("Value", value, scale)} for name, value, scale in more]
    return frame(rows)


def outcomes(findings: Findings) -> "DataFrame":
    return frame(
        {"Outcome": name, "Games": share.count, **estimate_columns("Share (%)", share, 100)}
        for name, share in findings.outcomes.items()
    )


def fits(findings: Findings) -> "DataFrame":
    rows = []
    for curve in (findings.weight, findings.advantage):
        figures = {"Mean": curve.mean, "SD": curve.deviation}
        if line := curve.line:
            figures |= {"Slope": line.slope_estimate, "Intercept": line.at(0), "R squared": line.r2}
        figures |= {f"Chance at {hand.deviations} SD": hand.chance for hand in curve.strong_hands}
        rows += [
            {"Measure": curve.name, "Figure": name, **estimate_columns("Value", figure)}
            for name, figure in figures.items()
        ]
    return frame(rows)


def provenance(findings: Findings) -> "DataFrame":
    run = findings.run
    facts = {"version": __version__, "seed": run.seed, "games": findings.games, "pace": findings.pace}
    if findings.exact:
        facts |= {"seed": "none", "exact": sentences.played(findings)}
    rows = [(name, as_text(value)) for name, value in (facts | values_of(run.rules)).items()]
    return frame([("rules", paragraph(run.rules)), *rows], ["Setting", "Value"])


def workbook(findings: Findings) -> dict[str, "DataFrame"]:
    """Every summary table, by sheet name."""
    return {
        "Summary": headline(findings),
        "Outcomes": outcomes(findings),
        "Length in turns": lengths(findings.turns.histogram()),
        "Length in minutes": lengths(findings.minutes.histogram()),
        "Deck weight": wins_and_fit(findings.weight),
        "Initial advantage": wins_and_fit(findings.advantage),
        "Fitted lines": fits(findings),
        "Aces": wins(findings.aces),
        "Wars": wars(findings),
        "Rules": provenance(findings),
    }
