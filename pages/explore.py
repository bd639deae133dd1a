"""Explore: how long a game takes, and how far the deal decides it."""

from war.ui import router

router.guard()

import pandas as pd
import streamlit as st

from war.analysis import stats, tables, words
from war.game.rules import pack_of
from war.game.text.describe import count_of, paragraph
from war.runs.scheduler import Progress
from war.runs.summary import Summary
from war.ui import charts, controls, downloads, figures, live, page, text, widgets

settings = page.begin("explore")
live.start([settings.run])
page.heading(settings, "How long is a game of War?")
controls.sidebar(settings)
run, pace, pack = settings.run, settings["pace"], pack_of(settings.rules)
EXPLANATIONS = {
    "weight": "Deck weight is how much stronger A's hand is than an even share: each card counts its value "
    f"above or below the pack's average of {sum(pack.cards) / len(pack.cards):.3g}.",
    "advantage": "Initial advantage is the turns that A wins minus the turns that B wins, on the first pass "
    f"through the hands ({count_of(len(pack.cards) // 2, 'card')}).",
}


def headline(summary: Summary) -> None:
    text.answer(words.typical_game(summary, pace), *words.odd_outcomes(summary))
    with st.container():
        if summary.ended:
            text.figures(words.length_figures(summary, pace))
    st.markdown(
        f"**The rules now.** {paragraph(run.rules)} Minutes allow {pace:g} seconds for each card laid."
    )
    page.how_to_play(run.rules)


def records(summary: Summary) -> None:
    games = summary.notable_games()
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        st.markdown("**Watch:**")
        for name in [name for name in words.NOTABLE if name in games]:
            link = settings.fresh_link("replay", game=games[name])
            st.page_link(
                router.script("replay"),
                label=words.NOTABLE[name],
                icon=":material/play_circle:",
                query_params=link,
            )


def lengths(summary: Summary, name: str, running: bool) -> None:
    st.header("Length of a game", anchor=False)
    if not summary.ended:
        st.write("No game ended, so there are no lengths to draw.")
        return
    with st.container(horizontal=True):
        widgets.choice(settings, "view")
        widgets.choice(settings, "unit")
    unit = settings["unit"]
    table = tables.lengths(summary, unit, pace)
    charts.show(
        "lengths", figures.lengths(table, summary, unit, settings["view"], pace), "Games by their length"
    )
    downloads.table(
        table, name, f"length-in-{unit}" + (f"-at-{pace:g}s" if unit == "minutes" else ""), running
    )


def wins(summary: Summary, measure: str, name: str, running: bool) -> None:
    title = tables.MEASURES[measure]
    st.header(f"Winning and {title.lower()}", anchor=False)
    st.write(words.slope_sentence(summary, measure))
    st.caption(EXPLANATIONS[measure])
    table = tables.wins_and_fit(summary, measure)
    charts.show(measure, figures.wins(table, measure), f"A's win chance against {title.lower()}")
    with st.container():
        if line := stats.fit_line(summary.by(measure)):
            st.caption(
                f"Fitted line: {words.equation(line, measure)}. Whiskers are 95% Wilson intervals. "
                f"The standard deviation (SD) is {stats.spread(summary.by(measure))[1]:.2f}, and the line "
                "gives:"
            )
            text.figures(
                (f"{k} SD up ({value:.0f})", *words.fitted_chance(chance))
                for k, value, chance in tables.deviations(summary, measure)
            )
    downloads.table(table, name, measure, running)


def wars(summary: Summary, name: str, running: bool) -> None:
    st.header("How often wars happen", anchor=False)
    table = tables.wars(summary)
    shown = {
        "At least this deep": [
            words.game_in(n, summary.games) for n in table["Games with one this deep or deeper"]
        ],
        "Exactly so, per game": ["–" if pd.isna(n) else f"{n:.3g}" for n in table["Per game that ended"]],
    }
    text.grid(pd.DataFrame(shown, index=table["War"]), "War")
    st.caption("A double war is two ties in a row, and counts as two in the wars per game above.")
    downloads.table(table, name, "wars", running)


def files(summary: Summary, name: str, running: bool) -> None:
    st.header("Take the data", anchor=False)
    with st.container(horizontal=True):
        downloads.button(
            "All summary tables (Excel)",
            f"{name}.xlsx",
            lambda file: downloads.write_workbook(tables.workbook(run, summary, pace), file),
            key="workbook",
            disabled=running,
        )
        downloads.per_game(run, summary, running)
    if not running and downloads.rows_allowed(summary) < run.games:
        st.caption(
            "The whole table is too large to build here. With War Lab installed, this command writes it:"
        )
        command = (
            f"war simulate {downloads.flags(run.rules, run.seed)} --games {run.games} --out games.parquet"
        )
        st.code(command, language=None, wrap_lines=True)


def draw(progress: Progress) -> None:
    summary, running = progress.results[0], progress.running
    name = downloads.stem(run.rules, run.seed, summary.games)
    headline(summary)
    with st.container():
        lengths(summary, name, running)
    records(summary)
    for measure in ("weight", "advantage"):
        wins(summary, measure, name, running)
    wars(summary, name, running)
    files(summary, name, running)
    page.end()


live.show([run], draw, run.seed)
