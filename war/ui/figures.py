"""The charts of many games. Each is drawn from the table that sits beside it."""

from typing import Any

import numpy as np
import pandas as pd

from war.analysis import stats
from war.analysis.odds.predictors import WORTH
from war.analysis.tables import HIGH, LOW, MEASURES, WIN, length_tally
from war.runs.summary import Summary
from war.ui.charts import (
    A_COLOUR,
    GREEN,
    GREY,
    INK,
    MARGINS,
    SERIES,
    Figure,
    Trace,
    axis,
    bars,
    figure,
    line,
    percent_axis,
    points,
    win_axis,
)

SHARE, FINISHED = "Share of games (%)", "Finished by then (%)"
UPPER, LOWER = [0.3, 1], [0, 0.22]


def _length_axis(table: pd.DataFrame, unit: str, whole: bool = False) -> dict[str, Any]:
    """Unless `whole`, it leaves off the longest 1 in 200 games, whose bars are too low to see."""
    ends = table[f"Up to ({unit})"]
    games = table.groupby(ends)["Games"].sum()
    reach = ends.max() if whole else games.index[np.searchsorted(games.cumsum(), 0.995 * games.sum())]
    return axis(f"Length in {unit}", range=[0, float(reach) * 1.02], tickformat=",~f", showgrid=False)


def _finished(table: pd.DataFrame, unit: str, name: str, colour: str, dash: str = "solid") -> Trace:
    hover = f"%{{y:.1f}}% are over within %{{x:,.4~r}} {unit}<extra>{name}</extra>"
    x, y = np.append(0.0, table[f"Up to ({unit})"]), np.append(0.0, table[FINISHED])
    return line(x, y, name, colour, dash, hovertemplate=hover)


def lengths(table: pd.DataFrame, summary: Summary, unit: str, view: str, pace: float) -> Figure:
    start, stop = table[f"More than ({unit})"], table[f"Up to ({unit})"]
    if view == "within":
        trace, y = _finished(table, unit, "", GREEN), percent_axis("Games finished", range=[0, 102])
    else:
        hover = (
            f"Over %{{customdata[0]:,.4~r}}, up to %{{customdata[1]:,.4~r}} {unit}<br>"
            f"%{{customdata[2]:,}} games<extra></extra>"
        )
        custom = np.column_stack([start, stop, table["Games"]])
        trace = bars(
            (start + stop) / 2,
            table[SHARE],
            "",
            GREEN,
            width=0.92 * float(stop.iloc[0]),
            customdata=custom,
            hovertemplate=hover,
        )
        y = percent_axis("Share of games")
        if view == "log":  # From just below one game to just above the tallest bar.
            reach = np.log10([50 / summary.games, 1.5 * table[SHARE].max()])
            y |= {"type": "log", "range": reach, "dtick": 1, "tickformat": "~r"}
    tally, step = length_tally(summary, unit, pace)
    marks = [("Median", tally.percentile(50) * step, "solid"), ("Mean", tally.mean * step, "dash")]
    shapes = [
        {
            **{"type": "line", "x0": at, "x1": at, "y0": 0, "y1": 1, "yref": "paper", "showlegend": True},
            "name": f"{name} {at:,.{0 if unit == 'turns' else 1}f}",
            "line": {"color": INK, "dash": dash, "width": 1.5},
        }
        for name, at, dash in marks
    ]
    return figure([trace | {"showlegend": False}], _length_axis(table, unit, view == "log"), y, shapes=shapes)


def _win_points(table: pd.DataFrame, measure: str) -> list[Trace]:
    """Points of few games are hollow and faint."""
    solid, x = table["Games someone won"] >= stats.WELL_SAMPLED, MEASURES[measure]
    hollow: Trace = {"marker": {"color": A_COLOUR, "size": 4, "symbol": "circle-open"}, "opacity": 0.35}
    return [
        points(table[~solid], x, WIN, f"Under {stats.WELL_SAMPLED} games", A_COLOUR, **hollow),
        points(table[solid], x, WIN, "Games played", A_COLOUR, showlegend=False),
    ]


def _two_panels(traces: list[Trace], measure: str, lower: dict[str, Any]) -> Figure:
    x = axis(MEASURES[measure], anchor="y2")
    return figure(traces, x, win_axis(domain=UPPER), 420, yaxis2=lower | {"domain": LOWER}, bargap=0.1)


def wins(table: pd.DataFrame, measure: str) -> Figure:
    """Win chance above, and how many games lie at each value below."""
    x = table[MEASURES[measure]]
    traces = _win_points(table, measure)
    traces.append(
        bars(
            x,
            table["Games"],
            "Games",
            GREY,
            yaxis="y2",
            showlegend=False,
            hovertemplate="%{y:,} games at %{x}<extra></extra>",
        )
    )
    if "Fitted line (%)" in table:
        traces.append(line(x, table["Fitted line (%)"], "Fitted line", INK, hoverinfo="skip"))
    if "Games on the normal curve" in table:
        traces.append(
            line(x, table["Games on the normal curve"], "Normal curve", GREEN, yaxis="y2", hoverinfo="skip")
        )
    return _two_panels(traces, measure, axis("Games", tickformat="~s", nticks=3))


def against_article(table: pd.DataFrame, measure: str) -> Figure:
    x = table[MEASURES[measure]]
    article = line(
        x, table["The article's line (%)"], "The article's line", SERIES[1][0], "dash", hoverinfo="skip"
    )
    ours = (
        [line(x, table["Fitted line (%)"], "Our line", INK, hoverinfo="skip")]
        if "Fitted line (%)" in table
        else []
    )
    return figure([*_win_points(table, measure), *ours, article], axis(MEASURES[measure]), win_axis())


def _by_series(table: pd.DataFrame, column: str) -> list[tuple[pd.DataFrame, str, str, str]]:
    groups = table.groupby(column, sort=False)
    return [(rows, str(name), *style) for (name, rows), style in zip(groups, SERIES, strict=False)]


def _overlay(traces: list[Trace], x: dict[str, Any], y: dict[str, Any]) -> Figure:
    """Variants' labels are too long for a legend on a phone, so the page draws the key."""
    return figure(traces, x, y, 300, showlegend=False, margin=MARGINS | {"t": 8})


def overlaid_lengths(table: pd.DataFrame, unit: str, within: bool) -> Figure:
    traces = []
    for rows, name, colour, dash in _by_series(table, "Variant"):
        if within:
            traces.append(_finished(rows, unit, name, colour, dash))
        else:
            middle = (rows[f"More than ({unit})"] + rows[f"Up to ({unit})"]) / 2
            traces.append(
                line(
                    middle, rows[SHARE], name, colour, dash, hovertemplate=f"%{{y:.2f}}%<extra>{name}</extra>"
                )
            )
    y = (
        percent_axis("Games finished", range=[0, 102])
        if within
        else percent_axis("Share of games", rangemode="tozero")
    )
    return _overlay(traces, _length_axis(table, unit), y)


def overlaid_wins(table: pd.DataFrame, measure: str) -> Figure:
    traces = []
    for rows, name, colour, dash in _by_series(table, "Variant"):
        rows = rows[rows["Games someone won"] >= stats.WELL_SAMPLED]
        x = rows[MEASURES[measure]].to_numpy()
        band = line(np.append(x, x[::-1]), np.append(rows[HIGH], rows[LOW][::-1]), name, colour)
        traces.append(
            band
            | {"mode": "none", "fill": "toself", "fillcolor": colour, "opacity": 0.15, "hoverinfo": "skip"}
        )
        hover = f"%{{x}}: %{{y:.1f}}%<extra>{name}</extra>"
        traces.append(
            line(x, rows[WIN], name, colour, dash, hovertemplate=hover)
            | ({"mode": "markers", "marker": {"color": colour}} if len(x) == 1 else {})
        )
    return _overlay(traces, axis(MEASURES[measure]), win_axis())


def habits(table: pd.DataFrame) -> Figure:
    traces = [
        points(
            rows, "Face down", WIN, name, colour, mode="lines+markers", line={"color": colour, "dash": dash}
        )
        for rows, name, colour, dash in _by_series(table, "Habit")
    ]
    return figure(
        traces,
        axis("Cards face down in a war", type="category"),
        percent_axis("A wins"),
        380,
        showlegend=False,
    )


def steps(table: pd.DataFrame) -> Figure:
    trace = points(table, "Cards seen", WIN, "", A_COLOUR, mode="lines+markers", line={"color": A_COLOUR})
    ticks = (
        {"tickvals": table["Cards seen"], "ticktext": table["Last card"], "tickangle": 0}
        if len(table) <= 27
        else {}
    )
    return figure([trace], axis("After each card", **ticks), percent_axis("A wins"), 300, showlegend=False)


def weight_curve(table: pd.DataFrame) -> Figure:
    x = table["Deck weight"]
    hover = "One deal in %{customdata:,.3r} has weight %{x}<extra></extra>"
    traces = [
        points(table, "Deck weight", WIN, "Games played", A_COLOUR, marker={"color": A_COLOUR, "size": 4}),
        bars(
            x,
            100 / table["One deal in"],
            "",
            GREY,
            yaxis="y2",
            showlegend=False,
            customdata=table["One deal in"],
            hovertemplate=hover,
        ),
    ]
    if "Straight line (%)" in table:
        traces.append(line(x, table["Straight line (%)"], "Straight line", INK, "dash", hoverinfo="skip"))
    return _two_panels(traces, "weight", percent_axis("Deals", nticks=3))


def aces(table: pd.DataFrame, title: str) -> Figure:
    trace = points(table, MEASURES["aces"], WIN, "", A_COLOUR, mode="lines+markers", line={"color": A_COLOUR})
    return figure([trace], axis(title, dtick=1), win_axis(), 300, showlegend=False)


def card_values(table: pd.DataFrame) -> Figure:
    scale = line(
        table["Card"],
        table["That scale's worth (% points)"],
        "Deck weight's scale",
        GREY,
        "dash",
        hoverinfo="skip",
    )
    x = axis("Card", type="category")
    if len(table) <= 15:
        steps = [f"{step:+}".replace("-", "−") if step else "0" for step in table["Deck weight scale"]]
        ticks = [f"<b>{card}</b><br>{step}" for card, step in zip(table["Card"], steps, strict=True)]
        x = axis(
            "Card, and its deck weight",
            type="category",
            tickvals=table["Card"],
            ticktext=ticks,
            tickangle=0,
            automargin=True,
        )
    worth = points(
        table, "Card", WORTH, "Fitted worth", A_COLOUR, " points", marker={"color": A_COLOUR, "size": 5}
    )
    worth["error_y"]["width"] = 4
    return figure([scale, worth], x, axis("Points of win chance", automargin=True))
