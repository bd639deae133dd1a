"""The Workbench: War Lab as an ordinary Streamlit page. Start it with `streamlit run app.py`.

It uses only Streamlit and the public names of `war`, so change it or copy from it as you like.
The last line serves it at /workbench, beside the five pages in `pages/`.
"""

from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

import pandas as pd
import plotly.express as px
import plotly.graph_objects as go
import streamlit as st

import war
from war import host

GAMES = [step * 10**power for power in range(1, 8) for step in (1, 2, 5)]
FACE_DOWN = [*range(11), "random", "rank"]
SHUFFLES = ["never", "pile", "trick"]
MOST_ROWS = 5_000
ALONE = __name__ == "__main__"  # Run as a plain script, there are no other pages to link to.


def read_address(usual: Any) -> Any:
    """Read the link, and respell it for the bound widgets, which would drop `games=2k` or a `preset`."""
    link = war.read_link(urlencode(st.query_params))
    if link.games == "all":
        why = "games cannot be 'all' here. The Workbench plays random deals."
        link = replace(link, games=usual.games, notices=(*link.notices, why))
    spelt = dict(parse_qsl(link.rules.query))
    for name, spelling in {"games": "{:,}", "seed": "{}", "pace": "{:g}"}.items():
        if getattr(link, name) != getattr(usual, name):
            spelt[name] = spelling.format(getattr(link, name))
    if spelt != st.query_params.to_dict():
        st.query_params.from_dict(spelt)
    return link


def workbench() -> None:
    st.set_page_config(page_title="Workbench · War Lab", page_icon=":material/playing_cards:", layout="wide")
    st.title("Workbench")

    usual: Any = war.read_link("")
    if "link" not in st.session_state:  # From here on, the widgets keep the address up to date.
        st.session_state.link = read_address(usual)
        st.rerun()
    link = st.session_state.link
    for notice in link.notices:
        st.container(border=True).text(notice)  # Markdown would act on what the visitor wrote.

    left, middle, right, last = st.columns([3, 3, 2, 1], gap="medium")
    allowed = {count for count in GAMES if not war.read_link(f"games={count}").notices}  # By the host.
    counts = sorted(allowed | {link.games, usual.games})
    games = left.select_slider("Games", counts, usual.games, "{:,}".format, key="games", bind="query-params")
    face_down = middle.select_slider(
        "Face-down cards in a war", FACE_DOWN, usual.rules.face_down, key="face_down", bind="query-params"
    )
    shuffle = right.select_slider(
        "Shuffle won cards",
        SHUFFLES,
        usual.rules.shuffle,
        key="shuffle",
        bind="query-params",
        help="Never, when the side pile is taken up, or after each trick.",
    )
    seed = last.number_input("Seed", 0, 2**32 - 1, usual.seed, key="seed", bind="query-params")

    @st.cache_data(max_entries=50, show_spinner=False)
    def play(query: str, rows: int) -> tuple[list[go.Figure], pd.DataFrame]:
        """The charts share one run of games. A newer change stops it when the bar is next drawn."""
        bar = st.empty()
        figures = [war.chart(query, on_progress=bar.progress)]
        for name in ["weight", "advantage"]:
            with suppress(war.InputError):  # With equal shares, say, there is no chart of deck weight.
                figures.append(war.chart(query, name, on_progress=bar.progress))
        table = war.table(query, "games", games=rows, on_progress=bar.progress)
        bar.empty()
        return figures, table

    try:
        rules = replace(link.rules, face_down=face_down, shuffle=shuffle)
        query = urlencode([*parse_qsl(rules.query), ("games", games), ("seed", seed), ("pace", link.pace)])
        (lengths, *chances), table = play(query, min(games, MOST_ROWS))
    except war.InputError as error:
        st.container(border=True).text(str(error))
        return

    st.header(lengths.layout.meta["answer"], anchor=False)
    st.text(lengths.layout.meta["rules"])
    st.plotly_chart(lengths)
    for column, figure in zip(st.columns(2), chances, strict=False):
        column.plotly_chart(figure)
    if not ALONE:
        st.link_button("Open these settings in Explore", f"./?{query}")

    st.header(f"The first {len(table):,} games" if len(table) < games else "The games", anchor=False)
    browse(table, query)


@st.fragment  # Its widgets rerun this function alone.
def browse(table: pd.DataFrame, query: str) -> None:
    measures = [name for name in table.select_dtypes("number") if name != "game"]
    left, middle, right = st.columns(3, gap="medium")
    across = left.selectbox("Across", measures, measures.index("wars"))
    up = middle.selectbox("Up", measures, measures.index("turns"))
    outcomes = right.pills("Outcome", sorted(set(table["outcome"])), selection_mode="multi")

    shown = table[table["outcome"].isin(outcomes)] if outcomes else table
    for measure, column in {across: left, up: middle}.items():
        least, most = table[measure].min().item(), table[measure].max().item()
        if least < most:
            kept = column.slider(f"Keep {measure}", least, most, (least, most))
            shown = shown[shown[measure].between(*kept)]

    grid, plot = st.columns([3, 2])
    chosen = grid.dataframe(shown, hide_index=True, on_select="rerun", selection_mode="single-row-required")
    order = {"outcome": list("abcdef")}  # So that each seat keeps its colour.
    points = px.scatter(shown, across, up, "outcome", hover_name="game", opacity=0.5, category_orders=order)
    plot.plotly_chart(points.update_layout(height=400, margin_t=0))

    buttons = st.container(horizontal=True)
    for game in shown["game"].iloc[chosen.selection.rows] if not ALONE else []:
        buttons.link_button(f"Watch game {game}", f"./replay?{query}&game={game}")
    csv = shown.to_csv(index=False)
    buttons.download_button(f"Download these {len(shown):,} (CSV)", csv, "war_games.csv", on_click="ignore")


def script() -> None:
    """Streamlit's default page has no address of its own, so the Workbench is listed twice."""
    pages = [st.Page(workbench, url_path="default", default=True), st.Page(workbench, url_path="workbench")]
    st.navigation(pages, position="hidden").run()


if ALONE:
    host.prepare()
    script()

app = st.App(script, routes=host.routes(), middleware=host.middleware(), lifespan=host.lifespan)
