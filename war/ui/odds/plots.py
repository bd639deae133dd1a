"""The charts of the Odds page. A chance's axis always runs from 0% to 100%, so that a change shows."""

from typing import Any

import numpy as np

from war.analysis import words
from war.analysis.odds import curve_words
from war.analysis.odds.curves import Curve
from war.analysis.odds.predictors import COIN, Predictions
from war.analysis.odds.weight_line import WeightLine
from war.analysis.stats import Share
from war.ui import charts
from war.ui.charts import A_COLOUR, GREY, INK, Chart, Trace, axis, line, percent_axis
from war.ui.odds.traces import HEIGHT, chance_line, error_bars, percents, tooltips
from war.ui.odds.wording import for_you

MOST_BARS = 15


def across(curve: Curve, links: list[str] | None = None) -> Chart:
    """A's chance at each value, with the own case marked. `links` gives each value an address."""
    name, as_bars = for_you(curve_words.column_name(curve)), has_bars(curve)
    labels = [curve_words.label(curve, value) for value in curve.shares]
    about = tooltips(curve.shares, [f"{name}: {label}" for label in labels]) | {"meta": {"links": links}}
    x = axis(name, showgrid=False, zeroline=False)
    if as_bars or (curve.across in curve_words.BY_STEP and len(labels) <= 27):
        x |= {"tickvals": curve.values, "ticktext": labels, "tickangle": 0}
    if labels and not as_bars:
        spare = max(np.ptp(curve.values) / 30, 0.2)
        x["range"] = [curve.values[0] - spare, curve.values[-1] + spare]
    y = percent_axis("You win", range=[0, 112] if as_bars else [-4, 106], tickvals=[0, 25, 50, 75, 100])
    traces = _bars(curve, about) if as_bars else chance_line(curve.shares, about)
    players, notes = curve.question.dealing.players, []
    shapes = [charts.level(100 / players, f"A fair share: 1 in {players}")] if players > 2 else []
    if curve.own:
        on_bar = as_bars and not curve.question.hands
        traces += [] if on_bar else [_own_dot(curve, curve.own)]
        notes.append(_own_flag(curve, curve.own, on_bar))
    return charts.chart(traces, x, y, HEIGHT, shapes=shapes, annotations=notes, bargap=0.3)


def has_bars(curve: Curve) -> bool:
    return curve.across in ("aces", *curve_words.BY_CARD) and len(curve.shares) <= MOST_BARS


def _bars(curve: Curve, about: dict[str, Any]) -> list[Trace]:
    """Every bar carries its figure. The own one is solid, and carries the flag instead."""
    shares, (heights, _, tops) = curve.shares.values(), percents(curve.shares.values())
    others = curve.values != curve.question.value
    bars = charts.bars(curve.values, heights, "", A_COLOUR, error_y=error_bars(shares), **about)
    bars["marker"]["opacity"] = np.where((others | bool(curve.question.hands)) & bool(curve.own), 0.4, 1)
    texts = [_short(curve.shares[value]) for value in curve.values[others]]
    if len(shares) >= 10:
        texts = ["" if " of " in text else text.removesuffix("%") for text in texts]
    figures = {"type": "scatter", "mode": "text", "textposition": "top center", "hoverinfo": "skip"}
    return [bars, figures | {"x": curve.values[others], "y": tops[others], "text": texts}]


def _short(chance: Share) -> str:
    """A chance as a label. One that rests on few games gives their count."""
    if chance.total < 100:
        return f"{chance.count} of {chance.total}"
    return words.whole_percent(chance).replace("under ", "&lt;").replace("over ", "&gt;")


def _own_dot(curve: Curve, own: Share) -> Trace:
    return {
        "type": "scatter",
        "mode": "markers",
        "x": [curve.question.value],
        "y": [round(100 * own.value, 3)],
        "marker": {"color": A_COLOUR, "size": 13, "line": {"color": INK, "width": 2}},
        "error_y": error_bars([own]),
        "hoverinfo": "skip",
        "cliponaxis": False,
    }


def _own_flag(curve: Curve, own: Share, on_bar: bool) -> dict[str, Any]:
    """The own case's figure, on whichever side of it there is room."""
    value, values = curve.question.value, curve.values
    along = (value - values[0]) / np.ptp(values) if len(values) > 1 else 0.5
    above, at_an_edge = on_bar or own.value < 0.85, not 0.12 < along < 0.88
    narrow = curve.across != "aces" or len(values) > 5
    return {
        "x": value,
        "y": round(100 * (own.high if on_bar else own.value), 3),
        "text": f"<b>You: {_short(own)}</b>",
        "showarrow": False,
        "xanchor": ("left" if along < 0.5 else "right") if at_an_edge and narrow else "center",
        "yanchor": "bottom" if above else "top",
        "yshift": (2 if on_bar else 10) * (1 if above else -1),
        "bgcolor": "#1c63a8",  # A's colour, darkened to carry white text.
        "borderpad": 2,
        "font": {"color": "#fff"},
    }


def league(found: Predictions) -> Chart:
    """How often each predictor picks the winner, the best at the top."""
    names, scores, _ = zip(*found.league, strict=True)
    right, _, ends = percents(scores)
    bars = charts.bars(
        right, names, "", A_COLOUR, orientation="h", hoverinfo="skip", error_x=error_bars(scores)
    )
    bars["marker"]["color"] = [GREY if name == COIN else A_COLOUR for name in names]
    texts = [words.percent(score.value, 0) if score.exact else words.rounded(score) for score in scores]
    figures = [
        {"x": end, "y": name, "text": text, "xanchor": "left", "showarrow": False}
        for name, end, text in zip(names, ends.tolist(), texts, strict=True)
    ]
    x = percent_axis("Picks the winner", range=[0, 118], tickvals=[0, 25, 50, 75, 100], tickangle=0)
    y = {"autorange": "reversed", "automargin": True, "ticksuffix": " "}
    return charts.chart([bars], x, y, 230, annotations=figures, bargap=0.35)


def card_values(found: Predictions) -> Chart:
    cards = found.cards
    names = [found.pack.name(card.card) for card in cards]
    worth, low, high = percents(card.worth for card in cards)
    fitted = charts.bars(names, worth, "Fitted worth", A_COLOUR, showlegend=True)
    fitted |= {
        "error_y": error_bars(card.worth for card in cards),
        "customdata": np.column_stack([low, high]),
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
    traces = chance_line(
        curve.shares, tooltips(curve.shares, [f"Deck weight {words.plain(w)}" for w in curve.shares])
    )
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
