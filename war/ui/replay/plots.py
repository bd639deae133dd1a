"""The charts of a game against its turns: who held the cards, and who was likely to win.

`static/timeline.js` draws them. Until the game is told, nothing but their points may depend on its future.
"""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from war.analysis.replay.chances import Curve, TurningPoint
from war.analysis.tables import estimate_columns, frame
from war.game.cards import SEATS, Pack, seat_name
from war.ui import charts
from war.ui.charts import SEAT_COLOURS, Chart, Trace, axis, line
from war.ui.replay.viewing import Viewing

if TYPE_CHECKING:
    import pandas as pd

MOST_POINTS = 1_600
MARKED_WARS = 300

Counts = NDArray[np.uint8]
Turns = NDArray[np.intp]


def lone_top_card(pack: Pack) -> str | None:
    """Such as "The 52", if the highest card is a number that the pack has only once."""
    name = pack.name(pack.highest)
    return f"The {name}" if name.isdigit() and pack.cards.count(pack.highest) == 1 else None


def _peaks(values: NDArray[Any], most: int) -> Turns:
    """The turn with the highest value in each of at most so many stretches."""
    width = -(-len(values) // most)
    padded = np.pad(values, (0, -len(values) % width))
    peaks: Turns = padded.reshape(-1, width).argmax(axis=1) + np.arange(0, len(values), width)
    return peaks


def _turns_to_draw(holds: Counts, wars: Turns) -> Turns:
    """Every turn, or in a long game those that keep each player's highs and lows."""
    players, points = holds.shape
    if points <= MOST_POINTS:
        return np.arange(points)
    extremes = [_peaks(values, MOST_POINTS // (2 * players)) for values in (*holds, *~holds)]
    return np.unique(np.concatenate([[0, points - 1], wars, *extremes]))


def _against_turns(viewing: Viewing, traces: list[Trace], y: dict[str, Any], **layout: Any) -> Chart:
    told, shapes = viewing.told, []
    if told and viewing.loop:
        span = {"type": "rect", "x0": told.cycle_start, "x1": told.turns, "y0": 0, "y1": 1, "yref": "paper"}
        look = {"layer": "below", "fillcolor": charts.GREY, "opacity": 0.25, "line": {"width": 0}}
        shapes.append(span | look | {"name": "The loop", "showlegend": True})
    x = axis("Turn", showgrid=False, anchor="y2" if "yaxis2" in layout else "y")
    if told:
        x |= {"range": [0, told.turns]} | ({"dtick": 1} if told.turns < 8 else {})
    end = told and {"turn": told.turns, "loop": told.cycle_start}
    # The browser finds the turn that is pressed by the margins, so nothing may widen them.
    margin = charts.MARGINS | {"autoexpand": False}
    return charts.chart(traces, x, y, shapes=shapes, meta=end, margin=margin, **layout)


def _seat_line(seat: int, x: Any, y: Any, says: str, **details: Any) -> Trace:
    details |= {"hovertemplate": f"Turn %{{x:,}}: {says}", "showlegend": True, "cliponaxis": False}
    return line(x, y, seat_name(seat), SEAT_COLOURS[SEATS[seat]], **details)


class CardsHeld:
    """`holds` and `aces` have a row for each seat. They and `depths` have a column for each turn `drawn`."""

    def __init__(self, viewing: Viewing) -> None:
        game = viewing.recorded.recording
        self.viewing, self.pack, self.features = viewing, game.deal.pack, game.features
        # Copies of equal length, since another visitor may be playing it on or cutting it back to its loop.
        rows = [row[: viewing.charted + 1] for row in (game.depths, *game.holds, *game.aces)]
        counts = np.stack([np.frombuffer(row, np.uint8, min(map(len, rows))) for row in rows])
        depths, (holds, aces) = counts[0], np.split(counts[1:], 2)
        many = np.count_nonzero(depths) > MARKED_WARS
        wars = _peaks(depths, MARKED_WARS) if many else np.flatnonzero(depths)
        self.wars, self.drawn = wars[depths[wars] > 0], _turns_to_draw(holds, wars)
        self.holds, self.aces, self.depths = holds[:, self.drawn], aces[:, self.drawn], depths[self.drawn]
        self.is_thinned = len(self.drawn) < len(depths)

    def table(self) -> "pd.DataFrame":
        counted = {"cards": self.holds, self.pack.top_cards: self.aces}
        held = {
            f"{seat_name(seat)}'s {name}": row
            for name, rows in counted.items()
            for seat, row in enumerate(rows)
        }
        return frame({"Turn": self.drawn, **held, "Ties": self.depths})

    def chart(self) -> Chart:
        """Each player's cards, the wars and the aces."""
        aces, opacity = int(self.aces[:, 0].sum()), 0.65 if self.is_thinned else 1
        lines = [
            _seat_line(seat, self.drawn, held, "%{y} cards", opacity=opacity)
            for seat, held in enumerate(self.holds)
        ]
        top = lone_top_card(self.pack) or self.pack.top_cards.capitalize()
        return _against_turns(
            self.viewing,
            [*lines, *[self._war_marks()] * self.features.has_ties, *map(self._ace_strip, range(len(lines)))],
            axis("Cards held", range=[0, int(self.holds[:, 0].sum())], domain=[0.26, 1]),
            yaxis2=axis(top, range=[0, aces or 1], domain=[0, 0.16], tickvals=[0, aces]),
            height=250,
        )

    def _war_marks(self) -> Trace:
        depths = self.depths[np.searchsorted(self.drawn, self.wars)].astype(int)
        marker = {"symbol": "triangle-up", "color": charts.INK, "line": {"width": 0}}
        name, says = "Wars (larger with more ties)", "war of depth %{customdata}"
        if not self.features.has_wars:
            name, says = "Ties, put aside", "a tie"
        return {
            "type": "scatter",
            "mode": "markers",
            "name": name,
            "showlegend": True,
            "x": self.wars,
            "y": np.zeros(len(depths), int),
            "marker": marker | {"size": np.minimum(3 + 3 * depths, 15)},
            "customdata": depths,
            "hovertemplate": f"Turn %{{x:,}}: {says}<extra></extra>",
            "cliponaxis": False,
        }

    def _ace_strip(self, seat: int) -> Trace:
        name, colour = seat_name(seat), SEAT_COLOURS[SEATS[seat]]
        hover = f"Turn %{{x:,}}: {name} holds %{{y}} of the {self.pack.top_cards}<extra></extra>"
        fill = {"stackgroup": "aces", "fillcolor": colour, "line": {"width": 0, "shape": "hv"}}
        return line(self.drawn, self.aces[seat], name, colour, yaxis="y2", hovertemplate=hover) | fill


def chance_chart(viewing: Viewing, curves: list[Curve], turning_point: TurningPoint | None) -> Chart:
    traces = []
    for seat, curve in enumerate(curves):
        turns, colour = list(curve), SEAT_COLOURS[SEATS[seat]]
        percents = 100 * np.array([(at.value, at.low, at.high) for at in curve.values()]).reshape(-1, 3)
        value, low, high = percents.round(1).T
        traces += [charts.band(turns, low, high, colour), _seat_line(seat, turns, value, "%{y:.0f}%")]
    y = charts.percent_axis("Chance of winning", range=[-3, 103], dtick=25)
    chart = _against_turns(viewing, traces, y, height=220)
    if turning_point:
        chart["layout"]["shapes"] += [charts.upright(turning_point.turn, turning_point.name, dash="dot")]
    return chart


def chance_table(curves: list[Curve]) -> "pd.DataFrame":
    rows = [
        {"Turn": turn, "Player": seat_name(seat), **estimate_columns("Wins (%)", chance, 100)}
        for seat, curve in enumerate(curves)
        for turn, chance in curve.items()
    ]
    return frame(rows)
