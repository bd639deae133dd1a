"""The charts of the Comebacks section."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from war.analysis.comebacks import Comebacks, Course
from war.analysis.odds.comeback_tables import winner_held
from war.analysis.stats import Share
from war.ui import charts
from war.ui.charts import GREEN, GREY, Chart, Trace, axis, line, percent_axis

HEIGHT = 250
STILL_GOING = 1 / 50
"""The leader is drawn for as long as this share of the games goes on. Later points are mostly noise."""


def from_cards(found: Comebacks) -> Chart:
    cards, shares = [*found.from_cards], [*found.from_cards.values()]
    traces = _chances(cards, shares, [f"Down to {count} or fewer" for count in cards], "players")
    x = axis("Down to this many cards, or fewer", showgrid=False, rangemode="tozero")
    x |= {"dtick": 1} if len(cards) < 10 else {}
    return charts.chart(traces, x, percent_axis("Still wins", rangemode="tozero"), HEIGHT)


def leader(found: Comebacks) -> Chart:
    fewest = STILL_GOING * max(share.total for share in found.leader.values())
    shown = {turn: share for turn, share in found.leader.items() if share.total >= fewest}
    minutes = [round(found.minutes_at(turn), 3) for turn in shown]
    traces = _chances(minutes, [*shown.values()], [f"After turn {turn:,}" for turn in shown], "games")
    x = axis("Minutes played, roughly", showgrid=False, rangemode="tozero")
    y = percent_axis("The leader wins", range=[-3, 103], dtick=25)
    return charts.chart(traces, x, y, HEIGHT, shapes=[charts.level(50, "An even chance")])


def _chances(x: Sequence[float], shares: Sequence[Share], names: Sequence[str], cases: str) -> list[Trace]:
    """A line in the band of its intervals."""
    value, low, high = (100 * np.array([(s.value, s.low, s.high) for s in shares]).T).round(2).tolist()
    about: dict[str, Any] = {
        "customdata": list(zip(names, low, high, (share.total for share in shares), strict=True)),
        "hovertemplate": f"%{{customdata[0]}}: %{{y:.1f}}% of %{{customdata[3]:,}} {cases}<br>"
        "%{customdata[1]:.1f}% to %{customdata[2]:.1f}%<extra></extra>",
    }
    dots: dict[str, Any] = {"mode": "lines+markers", "marker": {"color": GREEN, "size": 5}}
    return [charts.band(x, low, high, GREEN), line(x, value, "", GREEN, **about | dots)]


def courses(found: Comebacks, others: Sequence[Course], greatest: Course | None) -> Chart:
    """Each game from its winner's side. The `others` are one trace, with a gap between games."""
    minutes = [time for course in others for time in (*course.minutes.round(2).tolist(), None)]
    cards = [held for course in others for held in (*winner_held(found, course).tolist(), None)]
    faint: dict[str, Any] = {"line": {"color": GREY, "width": 1}, "opacity": 0.5, "hoverinfo": "skip"}
    traces = [line(minutes, cards, "Other games", GREY, showlegend=bool(others and greatest)) | faint]
    if greatest:
        held, hover = winner_held(found, greatest), "%{y} cards after %{x:.1f} minutes<extra></extra>"
        name = f"The greatest comeback, game {greatest.game:,}"
        traces.append(
            line(greatest.minutes.round(2), held, name, GREEN, showlegend=True, hovertemplate=hover)
        )
    y = axis("The winner's cards", range=[0, sum(found.task.run.dealing.sizes) * 1.02])
    return charts.chart(traces, axis("Minutes played", showgrid=False, rangemode="tozero"), y, 300)
