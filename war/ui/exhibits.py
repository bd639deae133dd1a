"""A chart or a small table with its title and its tools: picture, CSV and table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import htpy as h

from war.runs.table_files import csv_text
from war.ui import charts, parts
from war.ui.charts import Chart
from war.ui.settings import Settings
from war.version import __version__

if TYPE_CHECKING:
    import pandas as pd

Table = Callable[[], "pd.DataFrame"]
"""Builds a chart's data, which is done only when a visitor opens or saves it."""

MOST_ROWS_SHOWN = 1_000


@dataclass(frozen=True)
class Source:
    """Where a page's exhibits come from. A picture states it, and a file's name starts with its `stem`."""

    settings: Settings
    rules: str  # In words.
    games: str  # Such as "100,000 games, seed 1".
    stem: str
    running: bool = False

    def chart(
        self,
        key: str,
        title: str,
        chart: Chart,
        table: Table,
        *,
        topic: str | None = None,
        tools: h.Node = None,
        below: h.Node = None,
        instead: h.Node = None,
    ) -> h.Node:
        """The chart last drawn under `key` is redrawn in place. Files are named by `topic`, or else `key`.

        `tools` are controls of the view. With `instead`, the page shows that, and the chart is drawn only for
        its picture.
        """
        name, entries = f"{self.stem}_{topic or key}", charts.key_of(chart)
        picture = {"rules": self.rules, "games": self.games, "version": __version__, "file": name}
        plot = parts.element(
            "chart",
            key,
            {"figure": chart, "title": title, "key": entries, **picture},
            class_="war-unseen" if instead else "war-chart",
            role="img",
            aria_label=title,
        )
        body = [None if instead else _key(entries), plot, instead]
        return self._exhibit(
            key,
            title,
            [h.div(class_="war-views")[tools] if tools else None, _PICTURE],
            body,
            table,
            name,
            below,
        )

    def figures(self, key: str, title: str, body: h.Node, table: Table, below: h.Node = None) -> h.Node:
        """Figures in words, such as a `parts.grid`, with the table of numbers behind them."""
        return self._exhibit(key, title, [], body, table, f"{self.stem}_{key}", below)

    def _exhibit(
        self, key: str, title: str, tools: list[h.Node], body: h.Node, table: Table, name: str, below: h.Node
    ) -> h.Node:
        csv = h.button(
            type="button",
            class_="war-tool",
            data_job="csv",
            data_about=key,
            aria_disabled="true" if self.running else None,
            title="Ready when the games are all played" if self.running else None,
        )["CSV"]
        wanted = self.settings.request.file == key and not self.running
        return h.figure(class_="war-exhibit", data_key=key)[
            h.h2[title],
            h.div(class_="war-tools")[tools, csv, parts.fold_button(key, "Table", "war-tool")],
            h.div(class_="war-shown")[body],
            h.div(class_="war-below")[below] if below else None,
            parts.fold_body(self.settings, key, lambda: _rows(table())),
            parts.data({"name": f"{name}.csv", "text": csv_text(table())}, data_file=key) if wanted else None,
        ]


_PICTURE = h.details(class_="war-menu")[
    h.summary(class_="war-tool")["Picture"],
    h.div[
        [
            h.button(type="button", class_="war-tool", data_job="picture", data_about=kind)[kind.upper()]
            for kind in ("png", "svg")
        ]
    ],
]


def _key(entries: list[charts.KeyEntry]) -> h.Node:
    def sample(entry: charts.KeyEntry) -> h.Node:
        (on, off), colour = entry["dashes"], entry["colour"].replace(charts.INK, "currentColor")
        if entry["triangle"]:
            return h.i(class_="war-triangle", style=f"background: {colour}")
        stroke = f"{colour} 0 {on}px, transparent {on}px {on + off}px"
        return h.i(style=f"background: repeating-linear-gradient(90deg, {stroke})")

    return h.div(class_="war-key")[[h.span[sample(entry), entry["name"]] for entry in entries]]


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:,.3f}".rstrip("0").rstrip(".") if abs(value) >= 0.1 else f"{value:.3g}"
    return f"{value:,}" if isinstance(value, int) and not isinstance(value, bool) else str(value)


def _rows(table: "pd.DataFrame") -> h.Node:
    shown = table.head(MOST_ROWS_SHOWN)
    cells = shown.astype(object).where(shown.notna(), "–").to_numpy().tolist()
    return [
        parts.grid(list(map(str, table.columns)), [list(map(_cell, row)) for row in cells], "war-data"),
        len(table) > len(shown) and parts.note(f"The CSV has all {len(table):,} rows."),
    ]
