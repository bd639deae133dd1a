"""Charts with a line for each of the variants that are side by side."""

from collections.abc import Sized

import numpy as np

from war.analysis.compare.side_by_side import Side, SideBySide
from war.analysis.wins import MEASURE_NAMES, WELL_SAMPLED
from war.ui import charts
from war.ui.charts import SERIES, Chart, Trace, axis, percent_axis


def lengths_chart(compared: SideBySide, unit: str, within: bool) -> Chart:
    """The longest 1 in 100 games are left off the axis, since their lines are too low to see."""
    lengths = [side.findings.lengths(unit) for side in compared.sides]
    reach = max(longest.value for each in lengths if (longest := each.percentile(99)))
    traces = []
    for side, games, (colour, dash) in zip(compared.sides, compared.histograms(unit), SERIES, strict=False):
        edges = games.edges[: np.searchsorted(games.edges, reach) + 1]
        count = len(edges) - 1
        if within:
            x, y = edges, np.append(0, games.finished[:count])
            hover = f"%{{y:.1f}}% are over within %{{x:,.4~r}} {unit}"
        else:
            x, y = (edges[:-1] + edges[1:]) / 2, games.shares[:count]
            hover = f"%{{y:.2f}}% take about %{{x:,.4~r}} {unit}"
        details = {"showlegend": True, "hovertemplate": f"{hover}<extra>{side.name}</extra>"}
        trace = charts.line(x.round(4), (100 * y).round(4), side.name, colour, dash, **details)
        traces.append(trace | _dot_if_alone(x, colour))
    shares = percent_axis("Share of games", rangemode="tozero")
    finished = percent_axis("Games finished", range=[0, 102], dtick=25)
    across = axis(f"Length in {unit}", range=[0, edges[-1]], tickformat=",~f", showgrid=False)
    return charts.chart(traces, across, finished if within else shares, 240)


def well_sampled(compared: SideBySide, measure: str) -> list[Side]:
    """The variants that have something to draw. With equal shares there is only one deck weight."""
    varying = [side for side in compared.sides if measure != "weight" or side.rules.weight_varies]
    return [side for side in varying if (side.findings.wins(measure).decided >= WELL_SAMPLED).any()]


def wins_chart(compared: SideBySide, measure: str) -> Chart:
    traces = []
    for side, (colour, dash) in zip(compared.sides, SERIES, strict=False):
        curve = side.findings.wins(measure)
        shown = curve.decided >= WELL_SAMPLED
        x = curve.values[shown].round(2)
        y, low, high = ((100 * values[shown]).round(2) for values in (curve.chances, *curve.intervals))
        hover = f"{curve.name} %{{x}}: A wins %{{y:.1f}}%<extra>{side.name}</extra>"
        trace = charts.line(x, y, side.name, colour, dash, showlegend=True, hovertemplate=hover)
        traces += [charts.band(x, low, high, colour), trace | _dot_if_alone(x, colour)]
    return charts.chart(traces, axis(MEASURE_NAMES[measure], showgrid=False), charts.win_axis(), 240)


def _dot_if_alone(x: Sized, colour: str) -> Trace:
    """One point makes no line."""
    return {"mode": "markers", "marker": {"color": colour}} if len(x) == 1 else {}
