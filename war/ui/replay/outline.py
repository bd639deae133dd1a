"""A whole game in outline: its totals, and the chart of who held what. It is computed once for each game."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from war.analysis.tables import frame
from war.deals import log
from war.game.cards import SEATS, Pack, seat_name
from war.game.recording import Recording
from war.ui import charts
from war.ui.charts import SEAT_COLOURS, Chart, Trace, axis, line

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


@dataclass(frozen=True, eq=False)
class Outline:
    """`holds` and `aces` have a row for each seat. They and `depths` have a column for each turn `drawn`."""

    pack: Pack
    ending: str
    turns: int
    cards_laid: int
    wars: int
    deepest: int
    cycle_start: int | None
    drawn: Turns
    holds: Counts
    aces: Counts
    depths: Counts
    marked_wars: Turns

    @classmethod
    def of(cls, game: Recording) -> Self:
        holds, aces = (
            np.stack([np.frombuffer(row, np.uint8) for row in rows]) for rows in (game.holds, game.aces)
        )
        depths = np.frombuffer(game.depths, np.uint8)
        wars = (
            np.flatnonzero(depths) if np.count_nonzero(depths) <= MARKED_WARS else _peaks(depths, MARKED_WARS)
        )
        drawn = _turns_to_draw(holds, wars)
        return cls(
            game.deal.pack,
            log.ending(game),
            game.turns,
            game.cards_laid,
            game.wars,
            int(depths.max()),
            game.cycle_start,
            drawn,
            holds[:, drawn],
            aces[:, drawn],
            depths[drawn],
            wars[depths[wars] > 0],
        )

    @staticmethod
    def most_bytes(game: Recording) -> int:
        return 6_000 + min(game.turns, MOST_POINTS + MARKED_WARS) * (17 + 2 * game.deal.players)

    @property
    def is_thinned(self) -> bool:
        return len(self.drawn) <= self.turns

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
        seats, aces = range(len(self.holds)), int(self.aces[:, 0].sum())
        steps = {"dtick": 1} if self.turns < 8 else {}
        return charts.chart(
            [*map(self._cards_line, seats), self._war_marks(), *map(self._ace_strip, seats)],
            axis("Turn", range=[0, self.turns], anchor="y2", showgrid=False, **steps),
            axis("Cards held", range=[0, int(self.holds[:, 0].sum())], domain=[0.26, 1]),
            yaxis2=axis(
                lone_top_card(self.pack) or self.pack.top_cards.capitalize(),
                range=[0, aces or 1],
                domain=[0, 0.16],
                tickvals=[0, aces],
            ),
            shapes=[] if self.cycle_start is None else [self._loop()],
            # The browser places the table's turn on the chart by the margins, so nothing may widen them.
            margin=charts.MARGINS | {"autoexpand": False},
        )

    def _cards_line(self, seat: int) -> Trace:
        return line(
            self.drawn,
            self.holds[seat],
            seat_name(seat),
            SEAT_COLOURS[SEATS[seat]],
            showlegend=True,
            hovertemplate="Turn %{x:,}: %{y} cards",
            opacity=0.65 if self.is_thinned else 1,
        )

    def _war_marks(self) -> Trace:
        depths = self.depths[np.searchsorted(self.drawn, self.marked_wars)].astype(int)
        marker = {"symbol": "triangle-up", "color": charts.INK, "line": {"width": 0}}
        return {
            "type": "scatter",
            "mode": "markers",
            "name": "Wars (larger with more ties)" if self.deepest > 1 else "Wars",
            "showlegend": bool(self.wars),
            "x": self.marked_wars,
            "y": np.zeros(len(depths), int),
            "marker": marker | {"size": np.minimum(3 + 3 * depths, 15)},
            "customdata": depths,
            "hovertemplate": "Turn %{x:,}: war of depth %{customdata}<extra></extra>",
            "cliponaxis": False,
        }

    def _ace_strip(self, seat: int) -> Trace:
        name, colour = seat_name(seat), SEAT_COLOURS[SEATS[seat]]
        hover = f"Turn %{{x:,}}: {name} holds %{{y}} of the {self.pack.top_cards}<extra></extra>"
        fill = {"stackgroup": "aces", "fillcolor": colour, "line": {"width": 0, "shape": "hv"}}
        return line(self.drawn, self.aces[seat], name, colour, yaxis="y2", hovertemplate=hover) | fill

    def _loop(self) -> dict[str, Any]:
        span = {"type": "rect", "x0": self.cycle_start, "x1": self.turns, "y0": 0, "y1": 1, "yref": "paper"}
        look = {"layer": "below", "fillcolor": charts.GREY, "opacity": 0.25, "line": {"width": 0}}
        return span | look | {"name": "The loop", "showlegend": True}
