"""A chart or a small table with its title, and what can be taken from it: table, CSV, picture and frame."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import htpy as h

from war.runs.table_files import write_csv
from war.ui import charts, downloads, links, parts, plotly_figures
from war.ui.charts import Chart
from war.ui.protocol import marks
from war.ui.settings import Exhibit, File, Settings
from war.ui.stand_in import stand_in
from war.version import __version__

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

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
    command: str | None = None  # For the same figures. A picture cites it where nobody could open a link.

    def chart(
        self,
        key: str,
        title: str,
        chart: "Chart | go.Figure",
        table: Table | None,
        *,
        script: str = "chart",
        topic: str | None = None,
        tools: h.Node = None,
        below: h.Node = None,
        instead: h.Node = None,
    ) -> h.Node:
        """The chart last drawn under `key` is redrawn in place. Files are named by `topic`, or else `key`.

        `tools` are controls of the view. With `instead`, the page shows that, and the chart is drawn only for
        its picture. Another `script` extends `chart.js`.
        """
        chart = chart if isinstance(chart, dict) else plotly_figures.as_chart(chart)
        name, entries = f"{self.stem}_{topic or key}", charts.key_of(chart)
        picture = {"rules": self.rules, "games": self.games, "command": self.command, "file": name}
        plot = parts.element(
            script,
            key,
            {"figure": chart, "title": title, "key": entries, "version": __version__, **picture},
            class_="war-unseen" if instead else "war-chart",
            role="img",
            aria_label=title,
        )
        # A script may hold back part of its figure. Replay's has `meta` once the game's end is no secret.
        whole = script == "chart" or chart["layout"].get("meta")
        first = key == (self.settings["only"] or next(iter(self.settings.charts), key))
        early = (
            stand_in(chart) if first and whole and not instead and self.settings.request.stand_in else None
        )
        body = [
            None if instead else _key(entries),
            h.div(class_="war-shown", style=f"--height: {chart['layout']['height']}px")[plot, early, instead],
        ]
        numbers = table and [parts.fold_button(key, "Table", "war-tool"), self._csv(key, name, table)]
        menu = h.details(class_="war-menu")[
            h.summary(class_="war-tool")["More"], h.div[numbers, self._pictures(key)]
        ]
        views = h.div(class_="war-views")[tools] if tools else None
        exhibit = self._exhibit(key, title, menu, [views, body], table, below)
        alone = [exhibit, key == self.settings["only"] and self._grounds()]
        self.settings.charts[key] = Exhibit(chart, title, self.rules, self.games, alone)
        return exhibit

    def figures(self, key: str, title: str, body: h.Node, table: Table, below: h.Node = None) -> h.Node:
        """Figures in words, such as a `parts.grid`. They offer only a CSV, but a link may open its table."""
        hide = self.settings.is_open(key) and parts.fold_button(key, "Hide the numbers", "war-tool")
        tools = [hide, self._csv(key, f"{self.stem}_{key}", table)]
        return self._exhibit(key, title, tools, h.div(class_="war-shown")[body], table, below)

    def _exhibit(
        self, key: str, title: str, tools: h.Node, body: h.Node, table: Table | None, below: h.Node
    ) -> h.Node:
        return h.figure(marks(key=key, figure=key), class_="war-exhibit")[
            h.h2[title],
            h.div(class_="war-tools")[tools],
            body,
            h.div(class_="war-below")[below] if below else None,
            table and parts.fold_body(key, self.settings.is_open(key) and _rows(table())),
        ]

    def _csv(self, key: str, name: str, table: Table) -> h.Node:
        file = File(f"{name}.csv", lambda out: write_csv(table(), out))
        return downloads.link(self.settings, f"{key}.csv", "CSV", file, running=self.running, kind="war-tool")

    def _pictures(self, key: str) -> h.Node:
        """A picture cites the page's link, so it is made only of the figures that the link gives."""
        pictures = [
            h.button(
                marks(job="picture", about=kind, key=f"{kind} {key}", waits=True),
                downloads.UNTIL_PLAYED if self.running else {},
                type="button",
                class_="war-tool",
            )[f"Picture ({kind.upper()})"]
            for kind in ("png", "svg")
        ]
        return [pictures, h.button(marks(job="embed", about=key), type="button", class_="war-tool")["Embed"]]

    def _grounds(self) -> h.Node:
        """Below a chart that stands alone."""
        whole = links.href(self.settings.page, self.settings.query(only="", embed=""))
        source = h.a(href=whole, target="_blank")[f"War Lab {__version__}"]
        return parts.rules_now(f"{self.rules} {self.games}. Source: ", source)


def _key(entries: list[charts.KeyEntry]) -> h.Node:
    def sample(entry: charts.KeyEntry) -> h.Node:
        (on, off), colour = entry["dashes"], entry["colour"].replace(charts.INK, "currentColor")
        if entry["sign"]:
            return h.b(style=f"color: {colour}", aria_hidden="true")[entry["sign"], " "]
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
