"""The map as a grid of shaded cells. The page shows a table of links, and saves it as a chart."""

from collections.abc import Sequence
from statistics import median

import htpy as h

from war.analysis import words
from war.analysis.compare.grid import Axis
from war.analysis.compare.rule_map import RuleMap, Spot
from war.game.describe import capital
from war.game.rules import OPTIONS
from war.ui import charts, parts
from war.ui.charts import Chart

LIGHTEST, DARKEST = 0.05, 0.75
NOISE_SHADES = 16
"""The range of colour covers at least this many margins, so that noise is not painted as a pattern."""


def labels(axis: Axis) -> list[str]:
    option = OPTIONS[axis.name]
    unlimited = axis.name.endswith("_limit")
    return ["None" if unlimited and not value else option.show(value) for value in axis.values]


def shades(found: RuleMap) -> list[float | None]:
    """From 0 for the lowest figure to 1 for the highest. None where there is no figure to compare."""
    fair = [figure for _, figure in found.fair]
    margins = [figure.margin for figure in fair if figure.has_interval]
    span = max(fair[-1].value - fair[0].value, NOISE_SHADES * median(margins or [0])) if fair else 0
    return [
        (spot.figure.value - fair[0].value) / (span or 1) if spot.figure and not spot.flattered else None
        for spot in found.spots
    ]


def _colour(shade: float) -> str:
    return f"rgba(31, 158, 125, {LIGHTEST + (DARKEST - LIGHTEST) * shade:.2f})"


def _not_ended(found: RuleMap, spot: Spot) -> str:
    if found.figure == "endless" or not spot.not_ended or not spot.not_ended.value:
        return ""
    return f"{words.percent(spot.not_ended.value, 0)} do not end"


def table(found: RuleMap, addresses: Sequence[str], turned: bool = False) -> h.Node:
    """If `turned`, the option across runs down the page, which suits its having many values."""
    yardstick, width = found.yardstick, len(found.across.values)
    cells = []
    for spot, shade, address in zip(found.spots, shades(found), addresses, strict=True):
        name, stuck = capital(found.name_of(spot.rules)), _not_ended(found, spot)
        shown = (yardstick.briefly if found.down else yardstick.with_doubt)(spot.figure)
        about = f"{name}: {yardstick.with_doubt(spot.figure)}"
        style = None if shade is None else f"background: {_colour(shade)}"
        cells.append(
            parts.link([shown, stuck and h.small[stuck]], address, key=name, title=about, style=style)
        )
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    across = found.label(found.across.name), labels(found.across)
    down = (found.label(found.down.name), labels(found.down)) if found.down else ("", [yardstick.heading])
    if turned:
        across, down, rows = down, across, [list(column) for column in zip(*rows, strict=True)]
    body = [[label, *row] for label, row in zip(down[1], rows, strict=True)]
    return h.div(class_="war-slides")[
        across[0] and h.p(class_="war-across")[across[0]], parts.grid([down[0], *across[1]], body, "war-map")
    ]


def chart(found: RuleMap) -> Chart:
    across, width = found.across, len(found.across.values)
    names = labels(found.down) if found.down else [""]
    texts = [
        "<br>".join(filter(None, [found.yardstick.briefly(spot.figure), _not_ended(found, spot)]))
        for spot in found.spots
    ]
    shaded = [shade or 0 for shade in shades(found)]
    cells = {
        "type": "heatmap",
        "z": [shaded[start : start + width] for start in range(0, len(shaded), width)],
        "text": [texts[start : start + width] for start in range(0, len(texts), width)],
        "texttemplate": "%{text}",
        "textfont": {"color": charts.INK},
        "colorscale": [[0, "#f4faf8"], [1, "#57b69d"]],  # The page's shades, as they look on white.
        **{"zmin": 0, "zmax": 1, "showscale": False, "xgap": 2, "ygap": 2},
    }

    def axis(name: str | None, ticks: list[str], **details: object) -> dict[str, object]:
        plain = {"tickvals": list(range(len(ticks))), "ticktext": ticks, "showgrid": False, "zeroline": False}
        return charts.axis(found.label(name) if name else "", **plain, **details)

    down = axis(found.down and found.down.name, names, autorange="reversed")
    return charts.chart([cells], axis(across.name, labels(across), side="top"), down, 80 + 42 * len(names))
