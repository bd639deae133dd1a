"""The first article's two figures redrawn from our games, and the one that may explain its second."""

from war.analysis.findings import Findings
from war.analysis.published import claims, early_lead
from war.analysis.wins import WELL_SAMPLED, WinCurve
from war.ui import charts
from war.ui.charts import A_COLOUR, GREEN, INK, Chart

REACH = 3.2
"""Standard deviations each way. The article gives chances as far as three."""


def against_article(curve: WinCurve) -> Chart:
    """Our chance at each value, faint while games are few, with our line and the article's."""
    reach = REACH * claims.ARTICLE_DEVIATIONS[curve.measure]
    shown = (curve.decided > 0) & (abs(curve.values) <= reach)
    low, high = (100 * end[shown] for end in curve.intervals)
    chances = 100 * curve.chances[shown]
    faint = curve.decided.max() < WELL_SAMPLED
    ours = charts.points(curve.values[shown], chances, low, high, "Our games", A_COLOUR, curve.name)
    traces, ends = [ours | {"opacity": 0.35 if faint else 0.8}], [-reach, reach]
    if curve.line and curve.line.slope_estimate.has_interval:
        heights = [100 * curve.line.at(end).value for end in ends]
        traces.append(charts.line(ends, heights, "Our line", A_COLOUR, hoverinfo="skip", showlegend=True))
    heights = [100 * early_lead.article_chance(curve.measure, end) for end in ends]
    traces.append(
        charts.line(ends, heights, "The published line", INK, "dash", hoverinfo="skip", showlegend=True)
    )
    across = charts.axis(charts.MEASURE_TITLES[curve.measure], range=[-reach - 1, reach + 1], showgrid=False)
    return charts.chart(traces, across, charts.win_axis(), 270)


def both_measures(standard: Findings) -> Chart:
    """Our chances by each measure on one axis, and the points that the article gives for advantage."""
    traces = []
    for curve, colour, dash in ((standard.advantage, A_COLOUR, "dash"), (standard.weight, GREEN, "solid")):
        sure = curve.decided >= min(WELL_SAMPLED, max(curve.decided.max() / 4, 1))
        shown = sure & (abs(curve.values) <= early_lead.REACH)
        x, name = curve.values[shown], f"Our {curve.name.lower()}"
        hover = f"{curve.name} %{{x}}: %{{y:.1f}}%<extra></extra>"
        chances, low, high = ((100 * y[shown]).round(3) for y in (curve.chances, *curve.intervals))
        traces += [
            charts.band(x, low, high, colour),
            charts.line(x, chances, name, colour, dash, hovertemplate=hover, showlegend=True),
        ]
    points = early_lead.points(standard)
    article = charts.line(
        [point.value for point in points],
        [round(100 * point.published) for point in points],
        "The article, of advantage",
        INK,
        mode="markers",
        marker={"color": INK, "symbol": "triangle-up", "size": 10},
        text=[point.as_published for point in points],
        hovertemplate="The article at %{x:.1f}: %{text}<extra></extra>",
        showlegend=True,
    )
    reach = early_lead.REACH + 1
    across = charts.axis("Initial advantage, or deck weight", range=[-reach, reach], showgrid=False)
    return charts.chart([*traces, article], across, charts.win_axis(), 220)
