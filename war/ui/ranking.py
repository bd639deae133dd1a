"""A bar for each variant, named and linked. The page shows it as a list, and saves it as a chart."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from textwrap import wrap
from typing import Any, NamedTuple

import htpy as h

from war.analysis.stats import Estimate
from war.game.describe import count_of, listed
from war.ui import charts, parts
from war.ui.charts import GREEN, INK, Chart, Trace
from war.ui.exhibits import Source, Table

MOST_SLOW_NAMED = 3
FAINT = 0.3
HEAD = 0.06
"""The room for an arrow's head in a picture, as a share of the axis."""


class Bar(NamedTuple):
    name: str
    address: str | None
    length: Estimate | None  # Its interval, if it has one, is drawn as a whisker. It may be infinite.
    figure: str
    note: str = ""
    colour: str = GREEN
    reach: float = 0  # The bar goes on, faintly, to here.
    chosen: bool = False
    detail: str = ""  # A sentence of its own.


@dataclass(frozen=True)
class Ranking:
    bars: Sequence[Bar]
    axis: str
    mark: tuple[float, str] | None = None  # An upright line, and its name.
    end: float | None = None  # Where the axis ends, if not just past the longest bar.
    key: Sequence[tuple[str, str]] = ()  # What the shades mean: a name and a colour for each.
    ticks: Sequence[tuple[float, str]] = ()  # A scale for the page, where the figures are not the lengths.

    @property
    def top(self) -> float:
        ends = [_ends(bar.length)[1] for bar in self.bars if bar.length] + [bar.reach for bar in self.bars]
        return self.end or 1.02 * max([*ends, self.mark[0] if self.mark else 0]) or 1

    def exhibit(self, source: Source, key: str, title: str, table: Table, **more: Any) -> h.Node:
        return source.chart(key, title, self.chart(), table, instead=self.shown(), **more)

    def shown(self) -> h.Node:
        key = [
            *(h.span[h.i(class_="war-bar", style=f"--colour: {colour}"), name] for name, colour in self.key),
            self.mark and h.span[h.i(class_="war-mark"), self.mark[1]],
        ]
        ticks = [h.span(style=f"left: {100 * at / self.top:.1f}%")[text] for at, text in self.ticks]
        return [
            any(key) and h.div(class_="war-key")[key],
            h.div(class_="war-ranking")[
                ticks and h.div(class_="war-scale", aria_hidden="true")[ticks],
                h.ol[map(self._row, self.bars)],
            ],
        ]

    def _row(self, bar: Bar) -> h.Node:
        low, high = _ends(bar.length) if bar.length else (0, 0)
        track: list[h.Node] = [
            bar.reach > 0 and self._span("war-reach", 0, bar.reach),
            self._span("war-bar", 0, bar.length.value) if bar.length else None,
            high > low and self._span("war-whisker", low, high),
            self.mark and self._span("war-mark", self.mark[0], self.mark[0]),
        ]
        colour = css_colour(bar.colour)
        return h.li(class_={"war-chosen": bar.chosen}, data_key=bar.name)[
            parts.link(bar.name, bar.address) if bar.address else h.span[bar.name],
            h.div(class_="war-track", style=f"--colour: {colour}", aria_hidden="true")[track],
            h.p[h.b[bar.figure], " ", h.span[bar.note]],
            bar.detail and h.small[bar.detail],
        ]

    def _span(self, kind: str, start: float, stop: float) -> h.Node:
        left, right = (100 * min(max(value / self.top, 0), 1) for value in (start, stop))
        return h.i(
            class_=[kind, {"war-beyond": stop > self.top}],
            style=f"left: {left:.1f}%; width: {right - left:.1f}%",
        )

    def chart(self) -> Chart:
        places = list(range(len(self.bars)))
        rows = {"range": [len(places) - 0.5, -0.5], "tickvals": places, "showgrid": False, "zeroline": False}
        names = ["<br>".join(wrap(bar.name, 36)) for bar in self.bars]
        figures = [
            "<br>".join([f"<b>{bar.figure}</b> {bar.note}", *wrap(bar.detail, 48)]) for bar in self.bars
        ]
        beside = {"side": "right", "overlaying": "y", "ticktext": figures, "ticklabelstandoff": 8}
        arrows = self._arrows()
        return charts.chart(
            [*self._traces(), *arrows, {"type": "scatter", "yaxis": "y2", "x": [None], "y": [0]}],
            charts.axis(
                self.axis + " (an arrow means longer still)" * bool(arrows),
                range=[0, self.top * (1 + HEAD * bool(arrows))],
            ),
            rows | {"ticktext": names, "ticklabelstandoff": 8},
            60 + max(34, 20 * (1 + max(name.count("<br>") for name in names + figures))) * len(places),
            yaxis2=rows | beside,
            barmode="overlay",
            bargap=0.35,
            shapes=[charts.upright(*self.mark)] if self.mark else [],
        )

    def _traces(self) -> list[Trace]:
        lengths = [bar.length or Estimate(0) for bar in self.bars]
        above = [length.high - length.value if length.has_interval else 0 for length in lengths]
        below = [length.value - length.low if length.has_interval else 0 for length in lengths]
        whiskers = {"array": above, "arrayminus": below, "color": INK, "visible": any(above) or any(below)}
        solid = self._bars([length.value for length in lengths]) | {"error_x": whiskers}
        reaches = [bar.reach for bar in self.bars]
        faint = [self._bars(reaches) | {"opacity": FAINT}] if any(reaches) else []
        key = [charts.line([], [], name, colour, showlegend=True) for name, colour in self.key]
        return [solid, *faint, *key]

    def _arrows(self) -> list[Trace]:
        """A head for each bar that the axis cuts short, so that its end is not read as its value."""
        heads = {
            place: bar.colour if solid else faded(bar.colour)
            for place, bar in enumerate(self.bars)
            if (solid := bar.length and bar.length.value > self.top) or bar.reach > self.top
        }
        # This symbol's tip lies on its point, so the axis is padded to make room for the head.
        marker = {"symbol": "arrow-right", "size": 22, "color": list(heads.values())}
        places = {"x": [self.top * (1 + HEAD)] * len(heads), "y": list(heads)}
        return [{"type": "scatter", "mode": "markers", "marker": marker, **places}] if heads else []

    def _bars(self, lengths: list[float]) -> Trace:
        shown = [min(length, self.top) for length in lengths]
        colours = {"color": [bar.colour for bar in self.bars]}
        return charts.bars(shown, list(range(len(shown))), "", "", orientation="h", marker=colours)


def games_each(games: Iterable[int], seed: int) -> str:
    """The variants' numbers of games, for a picture's source line."""
    fewest, *_, most = sorted([*games] * 2)
    return f"{f'{fewest:,} to ' * (fewest < most)}{count_of(most, 'game')} each, seed {seed}"


def slow_ones(variants: Iterable[tuple[str, int]]) -> str | None:
    """From the name and the games of each variant that was given a smaller sample."""
    slow = [f"{name} ({games:,} games)" for name, games in variants]
    if len(slow) > MOST_SLOW_NAMED:
        slow[MOST_SLOW_NAMED:] = [f"{len(slow) - MOST_SLOW_NAMED} more"]
    return f"Games take so long that a smaller sample must do for {listed(slow)}." if slow else None


def faded(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return f"rgba({red}, {green}, {blue}, {FAINT})"


def css_colour(colour: str) -> str:
    """The text's own colour is softened, since a solid block of it would outweigh the others."""
    return colour.replace(INK, "color-mix(in srgb, currentColor 70%, transparent)")


def _ends(length: Estimate) -> tuple[float, float]:
    return (length.low, length.high) if length.has_interval else (length.value, length.value)
