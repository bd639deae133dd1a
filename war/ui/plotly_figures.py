"""Between a page's chart, which the browser dresses, and a Plotly figure, which stands alone."""

import textwrap
from collections.abc import Mapping
from itertools import cycle
from typing import Any

import plotly.graph_objects as go

from war.ui import charts
from war.ui.charts import Chart
from war.ui.settings import Exhibit

EITHER_INK = "#6b7280"  # Its contrast is about 4 to 1 on white and on a dark page alike.
TITLE_LETTERS, SUBTITLE_LETTERS = 42, 56  # What fits across a phone. Plotly breaks no line by itself.
LINE, KEY, AXIS = 20, 40, 50  # Their heights, in pixels.


def finished(exhibit: Exhibit, answer: str) -> go.Figure:
    """With the title and the key that a page draws around it. Text and backgrounds are left to the theme."""
    chart = _recoloured(exhibit.chart, {charts.INK: EITHER_INK})
    figure = go.Figure([{"showlegend": False} | trace for trace in chart["data"]], chart["layout"])
    figure.layout.meta = {"answer": answer, "rules": exhibit.rules}
    title = textwrap.wrap(exhibit.title, TITLE_LETTERS, break_on_hyphens=False)
    games = textwrap.wrap(exhibit.games, SUBTITLE_LETTERS)
    top = LINE * (1 + len(title) + len(games)) + AXIS * (figure.layout.xaxis.side == "top")
    figure.update_layout(
        title={"text": "<br>".join(title), "subtitle_text": "<br>".join(games), "font_size": 15},
        showlegend=True,
        legend={"orientation": "h", "x": 0, "y": 0, "yref": "container", "yanchor": "bottom"},
        legend_traceorder="normal",
        modebar_orientation="v",  # On a touch screen it is always shown, and would cover the title.
        height=chart["layout"]["height"] + top + KEY,
        margin={"t": top, "autoexpand": True},
    )
    figure.layout.title.update(x=0.01, y=1, yanchor="top", pad_t=LINE // 2 * min(len(title), 2))
    return figure.update_xaxes(automargin=True).update_yaxes(automargin=True)


def as_chart(figure: go.Figure) -> Chart:
    """In our colours and without its theme. That of Streamlit holds only placeholders for colours."""
    traces = [{"showlegend": len(figure.data) > 1} | trace.to_plotly_json() for trace in figure.data]
    layout = figure.layout.to_plotly_json()
    theme = layout.pop("template", {}).get("layout", {})
    layout.pop("title", None)  # The page gives it one.
    layout |= {"margin": charts.MARGINS, "colorway": charts.COLOURWAY}
    chart = {"data": traces, "layout": {"height": charts.HEIGHT} | layout}
    return dict(_recoloured(chart, dict(zip(theme.get("colorway", ()), cycle(charts.COLOURWAY)))))


def _recoloured(part: Any, colours: Mapping[str, str], name: str = "") -> Any:
    if name.endswith("font") and part.get("color") == charts.INK:
        return part | {"color": None}
    if isinstance(part, dict):
        return {key: _recoloured(value, colours, key) for key, value in part.items()}
    if isinstance(part, list | tuple):
        return [_recoloured(value, colours) for value in part]
    return colours.get(part, part) if isinstance(part, str) else part
