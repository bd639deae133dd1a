"""The first article's two figures, redrawn from our games."""

from war.analysis.published import claims, disagreements
from war.analysis.wins import WELL_SAMPLED, WinCurve
from war.ui import charts
from war.ui.charts import A_COLOUR, INK, Chart

REACH = 3.2
"""Standard deviations each way. The article gives chances as far as three."""


def against_article(curve: WinCurve) -> Chart:
    """Our chance at each value, faint while games are few, with our line and the article's."""
    reach = REACH * claims.ARTICLE_DEVIATIONS[curve.measure]
    shown = (curve.decided > 0) & (abs(curve.values) <= reach)
    low, high = (100 * end[shown] for end in curve.intervals)
    chances = 100 * curve.chances[shown]
    faint = curve.decided.max() < WELL_SAMPLED
    ours = charts.points(
        curve.values[shown],
        chances,
        low,
        high,
        "Our games",
        A_COLOUR,
        curve.name,
        opacity=0.35 if faint else 0.8,
    )
    traces, ends = [ours], [-reach, reach]
    if curve.line and curve.line.slope_estimate.has_interval:
        heights = [100 * curve.line.at(end).value for end in ends]
        traces.append(charts.line(ends, heights, "Our line", A_COLOUR, hoverinfo="skip", showlegend=True))
    heights = [100 * disagreements.article_chance(curve.measure, end) for end in ends]
    traces.append(
        charts.line(ends, heights, "The published line", INK, "dash", hoverinfo="skip", showlegend=True)
    )
    across = charts.axis(charts.MEASURE_TITLES[curve.measure], range=[-reach - 1, reach + 1], showgrid=False)
    return charts.chart(traces, across, charts.win_axis(), 270)
