"""The charts of the Comebacks section."""

from collections.abc import Sequence
from typing import Any

from war.analysis.comebacks import Comebacks, Course
from war.analysis.odds.comeback_tables import winner_held
from war.analysis.odds.curves import Shares
from war.ui import charts
from war.ui.charts import GREEN, GREY, Chart, axis, line, percent_axis
from war.ui.odds.traces import HEIGHT, chance_line, tooltips

STILL_GOING = 1 / 50
"""The leader is drawn for as long as this share of the games goes on. Later points are mostly noise."""


def from_cards(found: Comebacks) -> Chart:
    shares: Shares = dict(found.from_cards.items())
    about = tooltips(shares, [f"Down to {cards} or fewer" for cards in shares], "players")
    x = axis("Down to this many cards, or fewer", showgrid=False, rangemode="tozero")
    x |= {"dtick": 1} if len(shares) < 10 else {}
    return charts.chart(
        chance_line(shares, about, GREEN), x, percent_axis("Still wins", rangemode="tozero"), HEIGHT
    )


def leader(found: Comebacks) -> Chart:
    fewest = STILL_GOING * max(share.total for share in found.leader.values())
    turns = [turn for turn, share in found.leader.items() if share.total >= fewest]
    shares = {found.minutes_at(turn): found.leader[turn] for turn in turns}
    traces = chance_line(shares, tooltips(shares, [f"After turn {turn:,}" for turn in turns]), GREEN)
    x = axis("Minutes played, roughly", showgrid=False, rangemode="tozero")
    y = percent_axis("The leader wins", range=[-3, 103], dtick=25)
    return charts.chart(traces, x, y, HEIGHT, shapes=[charts.level(50, "An even chance")])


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
