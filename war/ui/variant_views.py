"""Views of many variants that are made of links: the heat map and the ranking. And the charts' key."""

from collections.abc import Sequence
from html import escape

import pandas as pd
import streamlit as st

from war.analysis import words
from war.analysis.compare.bedtime import IN_TIME
from war.analysis.compare.rule_map import flattered
from war.analysis.compare.side_by_side import NEVER_END, Yardstick
from war.analysis.tables import HIGH, LOW, estimate_in
from war.ui.charts import INK, SERIES
from war.ui.text import table_html

_DASHES = {"solid": (9, 0), "dot": (3, 3), "dash": (8, 5), "dashdot": (6, 2), "longdash": (13, 4)}


def key(labels: Sequence[str]) -> None:
    items = ""
    for label, (colour, dash) in zip(labels, SERIES, strict=False):
        on, off = _DASHES[dash]
        stroke = f"{'currentColor' if colour == INK else colour} 0 {on}px, transparent {on}px {on + off}px"
        items += (
            f'<span><i style="background: repeating-linear-gradient(90deg, {stroke})">'
            f"</i>{escape(label)}</span>"
        )
    st.html(f'<div class="war-key">{items}</div>')


def heat_map(table: pd.DataFrame, figure: Yardstick, addresses: Sequence[str]) -> None:
    """A table of links, so that it works by keyboard and in a screen reader as well as by touch."""
    values = table[figure.heading].astype(float)
    misleading = flattered(table, figure)  # These get no colour.
    fair = values[~misleading]
    # Differences within the noise must not be stretched over the whole range of colour.
    span = max(fair.max() - fair.min(), 8 * (table[HIGH] - table[LOW]).astype(float).median(), 1e-9)
    shades = ((values - fair.min()) / span).where(~misleading).fillna(0)
    rows: dict[str, list[str]] = {}
    for row, shade, address in zip(table.to_dict("records"), shades, addresses, strict=True):
        value = row[figure.heading]
        estimate = estimate_in(row, figure.heading)
        shown = "–" if pd.isna(value) else words.number(estimate, 2) if value else "0"
        doubt = "" if pd.isna(value) else f" ± {words.margin(estimate, 2)}"
        stuck = (
            f"<small>{words.percent(row[NEVER_END] / 100, 0)} never end</small>"
            if row[NEVER_END] and figure.heading != NEVER_END
            else ""
        )
        about = escape(f"Face down: {row['Face down']}. Shuffling: {row['Shuffling']}. {shown}{doubt}")
        cell = f'<a href="{escape(address)}" title="{about}">{shown}{stuck}</a>'
        colour = f"rgba(31, 158, 125, {0.05 + 0.7 * shade:.2f})"
        rows.setdefault(row["Face down"], []).append(f'<td style="background: {colour}">{cell}</td>')
    st.html(table_html(["Face down", *table["Shuffling"].unique()], rows.items(), "war-map"))


def ranking(table: pd.DataFrame, addresses: dict[str, str], current: str) -> None:
    items = ""
    for row in table.to_dict("records"):
        name, share = row["Change"], estimate_in(row, IN_TIME, 100)
        stuck = f" ({words.percent(row[NEVER_END] / 100, 0)} never end)" if row[NEVER_END] else ""
        doubt = f" ± {words.margin(share.times(100), 2)}" if 0 < share.value < 1 else ""
        items += (
            f'<li class="{"war-now" if name == current else ""}"><p><a href="{escape(addresses[name])}">'
            f"{escape(name + stuck)}</a>"
            f"<span>{words.rounded(share)}{doubt}</span></p>"
            f'<i style="width: {row[IN_TIME]:.1f}%"></i></li>'
        )
    st.html(f'<ol class="war-ranking">{items}</ol>')
