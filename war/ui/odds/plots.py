"""The charts of the Odds page. A chance's axis always runs from 0% to 100%, so that a change shows."""

from typing import Any

import numpy as np

from war.analysis import words
from war.analysis.odds import curve_words
from war.analysis.odds.curves import HEAD_START, Curve, Point
from war.analysis.odds.predictors import COIN, Predictions
from war.analysis.odds.weight_line import WeightLine
from war.analysis.stats import Share
from war.ui import charts
from war.ui.charts import A_COLOUR, GREY, INK, Chart, Trace, axis, line, percent_axis
from war.ui.odds.wording import for_you

MOST_BARS = 15
HEIGHT = 250
ABOUT_DOTS = (
    "Each dot rests on few games, so it jumps about by luck. Its line shows where the true chance may be."
)
_HOVER = (
    "%{customdata[0]}<br>You win %{y:.1f}% of %{customdata[3]:,} games<br>"
    "%{customdata[1]:.1f}% to %{customdata[2]:.1f}%<extra></extra>"
)


def across(curve: Curve, links: list[str] | None = None) -> Chart:
    """A's chance at each value, with the own case marked. `links` gives each value an address."""
    own = curve.own
    labels = [curve_words.label(curve, value) for value in curve.values]
    about = _about(curve, [f"{for_you(curve_words.column_name(curve))}: {label}" for label in labels]) | {
        "meta": {"links": links}
    }
    x = axis(for_you(curve_words.column_name(curve)), showgrid=False, zeroline=False)
    as_bars = _has_bars(curve)
    if as_bars or (curve.across in curve_words.BY_STEP and len(curve) <= 27):
        x |= {"tickvals": curve.values, "ticktext": labels, "tickangle": 0}
    traces = _bars(curve, about) if as_bars else _line(curve, about)
    flags = []
    if own and (not as_bars or curve.question.hands):
        traces.append(_own_dot(own))
    if own:
        flags.append(_own_flag(curve, own, as_bars and not curve.question.hands))
    if not as_bars and len(curve):
        spare = max((curve.values[-1] - curve.values[0]) / 30, 0.2)
        x["range"] = [curve.values[0] - spare, curve.values[-1] + spare]
    y = percent_axis("You win", range=[0, 112] if as_bars else [-4, 106], tickvals=[0, 25, 50, 75, 100])
    shapes, notes = _guides(curve)
    return charts.chart(traces, x, y, HEIGHT, shapes=shapes, annotations=[*notes, *flags], bargap=0.3)


def _has_bars(curve: Curve) -> bool:
    return curve.across in ("aces", *curve_words.BY_CARD) and len(curve) <= MOST_BARS


def is_dotted(curve: Curve) -> bool:
    return curve.is_rough and not _has_bars(curve)


def _about(curve: Curve, names: list[str]) -> dict[str, Any]:
    low, high = ((100 * end).round(2).tolist() for end in curve.intervals)
    return {
        "customdata": list(zip(names, low, high, curve.games.tolist(), strict=True)),
        "hovertemplate": _HOVER,
    }


def _error_bars(value: Any, low: Any, high: Any) -> dict[str, Any]:
    """From shares. Bars that are all too short to read are left to the tooltip and the table."""
    above, below = (np.round(100 * np.subtract(*ends), 3) for ends in ((high, value), (value, low)))
    stroke = {"color": INK, "thickness": 1.2, "width": 0}
    return {"array": above, "arrayminus": below, "visible": bool(max(*above, *below) >= 1), **stroke}


def _bars(curve: Curve, about: dict[str, Any]) -> list[Trace]:
    """Every bar carries its figure. The own one is solid, and carries the flag instead."""
    own = curve.own
    at_own = curve.values == (own.value if own else np.nan)
    solid = at_own & (not curve.question.hands) if own else np.ones(len(curve), bool)
    bars = charts.bars(curve.values, (100 * curve.chances).round(3), "", A_COLOUR, **about)
    bars["marker"]["opacity"] = np.where(solid, 1, 0.4)
    texts = [_short(curve.point(place).chance) for place in np.flatnonzero(~at_own).tolist()]
    figures = {
        "type": "scatter",
        "mode": "text",
        "x": curve.values[~at_own],
        "y": (100 * curve.intervals[1][~at_own]).round(3),
        "text": texts
        if len(curve) < 10
        else [text.removesuffix("%") * (" of " not in text) for text in texts],
        "textposition": "top center",
        "hoverinfo": "skip",
    }
    return [bars | {"error_y": _error_bars(curve.chances, *curve.intervals)}, figures]


def _short(chance: Share) -> str:
    """A chance as a label. One that rests on few games gives their count."""
    if chance.total < 100:
        return f"{chance.count} of {chance.total}"
    return curve_words.whole_percent(chance).replace("under ", "&lt;").replace("over ", "&gt;")


def _line(curve: Curve, about: dict[str, Any]) -> list[Trace]:
    """A line in its band, or dots with their intervals if a line would only trace the noise."""
    if curve.is_rough:
        return [_dots(curve, about)]
    low, high = ((100 * end).round(2) for end in curve.intervals)
    marks: Trace = (
        {"mode": "lines+markers", "marker": {"color": A_COLOUR, "size": 6}} if len(curve) < 30 else {}
    )
    return [
        charts.band(curve.values, low, high, A_COLOUR),
        line(curve.values, (100 * curve.chances).round(3), "", A_COLOUR, **about | marks),
    ]


def _dots(curve: Curve, about: dict[str, Any]) -> Trace:
    faint = {"color": f"{A_COLOUR}59", "thickness": 1.5}
    return {
        "type": "scatter",
        "mode": "markers",
        "x": curve.values,
        "y": (100 * curve.chances).round(3),
        "marker": {"color": A_COLOUR, "size": 6 if len(curve) < 30 else 4 if len(curve) < 100 else 3},
        "error_y": _error_bars(curve.chances, *curve.intervals) | faint,
        **about,
    }


def _own_dot(own: Point) -> Trace:
    chance = own.chance
    return {
        "type": "scatter",
        "mode": "markers",
        "x": [own.value],
        "y": [round(100 * chance.value, 3)],
        "marker": {"color": A_COLOUR, "size": 13, "line": {"color": INK, "width": 2}},
        "error_y": _error_bars([chance.value], [chance.low], [chance.high]),
        "hoverinfo": "skip",
        "cliponaxis": False,
    }


def _own_flag(curve: Curve, own: Point, on_bar: bool) -> dict[str, Any]:
    """The own case's figure, on whichever side of it there is room."""
    first, last = curve.values[[0, -1]] if len(curve) else (own.value, own.value)
    along = (own.value - first) / (last - first) if last > first else 0.5
    crowded = 0.55 if curve.across in ("cards", "weight") else 0.85  # The line at 3 in 4 takes room.
    above, at_an_edge = on_bar or own.chance.value < crowded, not 0.12 < along < 0.88
    narrow = curve.across != "aces" or len(curve) > 5
    return {
        "x": own.value,
        "y": round(100 * (own.chance.high if on_bar else own.chance.value), 3),
        "text": f"<b>You: {_short(own.chance)}</b>",
        "showarrow": False,
        "xanchor": ("left" if along < 0.5 else "right") if at_an_edge and narrow else "center",
        "yanchor": "bottom" if above else "top",
        "yshift": (2 if on_bar else 10) * (1 if above else -1),
        "bgcolor": "#1c63a8",  # A's colour, darkened to carry white text.
        "borderpad": 2,
        "font": {"color": "#fff"},
    }


def _guides(curve: Curve) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """The lines that a chart is read against, and their labels."""
    players, needed = curve.question.dealing.players, curve_words.needed(curve)
    if curve.across not in ("cards", "weight"):
        return [charts.level(100 / players, f"A fair share: 1 in {players}")] if players > 2 else [], []
    height = 100 * HEAD_START
    shapes = [charts.level(height, "3 in 4", INK, showlegend=False, line=_GUIDE)]
    notes = [{"x": 0, "xref": "paper", "y": height, "text": "3 in 4", "xanchor": "left", "yanchor": "bottom"}]
    if needed:
        drop: dict[str, Any] = {"yref": "y", "y0": 0, "y1": height, "showlegend": False, "line": _GUIDE}
        shapes.append(charts.upright(needed.value, "Needed", **drop))
        notes.append(
            {
                "x": needed.value,
                "y": 0,
                "text": words.plain(needed.value),
                "xanchor": "left",
                "yanchor": "bottom",
            }
        )
    elif (rough := curve.three_in_four) and rough.most is not None:
        span = {"x0": rough.least, "x1": rough.most, "y0": 0, "y1": height}
        shapes.append({"type": "rect", **span, "fillcolor": GREY, "opacity": 0.2, "line": {"width": 0}})
    return shapes, [note | {"showarrow": False} for note in notes]


_GUIDE = {"color": INK, "dash": "dot", "width": 1}


def league(found: Predictions) -> Chart:
    """How often each predictor picks the winner, the best at the top."""
    names = [predictor.name for predictor in found.league]
    right, low, high = np.array([(p.right.value, p.right.low, p.right.high) for p in found.league]).T
    colours = [GREY if name == COIN else A_COLOUR for name in names]
    bars = {
        **charts.bars((100 * right).round(3), names, "", A_COLOUR, orientation="h", hoverinfo="skip"),
        "marker": {"color": colours},
        "error_x": _error_bars(right, low, high),
    }
    figures = [
        {
            "x": 100 * end,
            "y": name,
            "text": words.percent(predictor.right.value, 0)
            if name == COIN
            else words.rounded(predictor.right),
            "xanchor": "left",
            "showarrow": False,
        }
        for name, end, predictor in zip(names, high.tolist(), found.league, strict=True)
    ]
    x = percent_axis("Picks the winner", range=[0, 118], tickvals=[0, 25, 50, 75, 100], tickangle=0)
    y = {"autorange": "reversed", "automargin": True, "ticksuffix": " "}
    return charts.chart([bars], x, y, 230, annotations=figures, bargap=0.35)


def card_values(found: Predictions) -> Chart:
    cards = found.cards
    names = [found.pack.name(card.card) for card in cards]
    worth, low, high = np.array([(card.worth.value, card.worth.low, card.worth.high) for card in cards]).T
    fitted = charts.bars(names, (100 * worth).round(3), "Fitted worth", A_COLOUR, showlegend=True)
    fitted |= {
        "error_y": _error_bars(worth, low, high),
        "customdata": (100 * np.column_stack([low, high])).round(2),
        "hovertemplate": "%{x}: %{y:+.1f} points<br>"
        "%{customdata[0]:.1f} to %{customdata[1]:.1f}<extra></extra>",
    }
    by_weight = [round(100 * card.worth_by_weight, 3) for card in cards]
    scale = line(
        names, by_weight, "What deck weight assumes", GREY, "dash", hoverinfo="skip", showlegend=True
    )
    x = axis(
        "Card", type="category", showgrid=False, **({"dtick": 1, "tickangle": 0} if len(cards) <= 15 else {})
    )
    return charts.chart([fitted, scale], x, axis("Points of win chance"), HEIGHT, bargap=0.3)


def weight_curve(found: WeightLine) -> Chart:
    """The chance at every weight above, and how many deals have each weight below."""
    curve = found.curve
    traces = _line(curve, _about(curve, [f"Deck weight {words.plain(weight)}" for weight in curve.values]))
    traces[-1] |= {"name": "Games played", "showlegend": True}
    if found.fitted is not None:
        ends = curve.values[[0, -1]], (100 * found.fitted[[0, -1]]).round(3)
        traces.append(line(*ends, "Straight line", INK, "dash", hoverinfo="skip", showlegend=True))
    hover = "One deal in %{customdata:,.3r} has weight %{x}<extra></extra>"
    deals = {"yaxis": "y2", "customdata": 1 / found.deals, "hovertemplate": hover}
    traces.append(charts.bars(curve.values, (100 * found.deals).round(4), "", GREY, **deals))
    return charts.chart(
        traces,
        axis("Deck weight", anchor="y2", showgrid=False),
        percent_axis("You win", range=[-3, 103], dtick=25, domain=[0.27, 1]),
        360,
        yaxis2=percent_axis("Deals", nticks=3, domain=[0, 0.19]),
        bargap=0,
    )
