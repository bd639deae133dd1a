"""`war.chart` and `war.table` give the pages' own charts and tables."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import plotly.express as px
import plotly.graph_objects as go
import pytest

import war
from tests.pages import SECTIONS, Page, Shown, settings_of
from war.runs.scheduler import Scheduler
from war.ui import charts, live
from war.ui.exhibits import Source


@pytest.mark.slow
@pytest.mark.parametrize("section", SECTIONS)
def test_every_chart_and_table_is_the_pages_own(section):
    page = Page(f"{section}&games=1000")
    for key, sent in page.charts.items():
        figure = war.chart(section, key, games=1000)
        assert title_of(figure) == sent["title"]
        assert figure.layout.meta == {"answer": page.answer, "rules": sent["rules"]}
        for ours, theirs in zip(figure.data, sent["figure"]["data"], strict=True):
            assert all(pd.Series(ours[axis]).dropna().tolist() == values(theirs, axis) for axis in "xy")
        in_key = [mark.name for mark in (*figure.data, *figure.layout.shapes) if mark.showlegend]
        assert in_key == [entry["name"] for entry in sent["key"]]
        assert charts.INK not in figure.to_json()
    name, table = page.csv(first := next(iter(page.charts)))
    assert name == f"{page.charts[first]['file']}.csv"
    pd.testing.assert_frame_equal(war.table(page.link).replace("None", np.nan), table, check_dtype=False)


def title_of(figure):
    return figure.layout.title.text.replace("<br>", " ")


def values(trace, axis):
    return [value for value in trace.get(axis, ()) if value is not None]


@pytest.mark.parametrize(
    "link",
    [
        war.Rules(face_down=3),
        "face_down=3",
        "/?face_down=3&games=7&seed=9",
        "./?face_down=3",
        "/workbench?face_down=3",
        "https://example.org/under/a/path?face_down=3&utm_source=chat",
    ],
)
def test_a_link_may_take_any_form_and_the_keywords_replace_its_own(link):
    games = war.table(link, "games", games=60, seed=4)
    assert games["turns"].tolist() == war.game_table("face_down=3", games=60, seed=4)["turns"].tolist()


def test_the_name_is_the_links_own_or_else_the_first_and_may_be_folded_away():
    def across(*asked):
        return war.chart(*asked, games=200).layout.xaxis.title.text

    assert across("wojna").startswith("Length in")
    assert (
        across("/?only=weight")
        == across("/?only=advantage", "weight")
        == "Strength of A's hand (deck weight)"
    )
    assert across("/", "weight-counts") == "Deck weight"


def test_a_replay_is_charted_to_its_end():
    assert war.table("/replay?game=6&games=10", "outline")["Turn"].max() == war.replay(game=6)["turns"]


@pytest.mark.parametrize("function", [war.chart, war.table])
@pytest.mark.parametrize(
    ("asked", "message"),
    [
        (["/?games=50", "length"], "called 'length'. It has .*lengths, .*weight-counts"),
        (["/?face_down=x"], "face_down cannot be 'x'"),
        (["/?colour=red"], "no setting called 'colour'"),
        (["/?games=all"], "Every deal can be played only"),
        (["/compar"], "no page called 'compar'"),
        (["nowhere"], "no preset called 'nowhere'"),
        (["/odds?a=Y&games=50"], "'Y'"),
        ([3], "link cannot be"),
        (["/", ["weight"]], "name cannot be"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_the_cause(function, asked, message):
    with pytest.raises(war.InputError, match=message):
        function(*asked)


def test_a_hosts_time_limit_gives_no_figure_from_fewer_games(monkeypatch):
    monkeypatch.setattr(live, "SCHEDULER", Scheduler(time_limit=0))
    with pytest.raises(war.InputError, match="too long"):
        war.chart(games=500)


def test_progress_is_told_and_may_stop_the_games():
    shares = []
    war.chart(games=300, on_progress=shares.append)
    assert (shares, shares[-1]) == (sorted(shares), 1)
    with pytest.raises(ZeroDivisionError):
        war.chart(games=10_000_000, seed=77, on_progress=lambda _: 1 / 0)
    assert live.is_idle()


def test_threads_do_not_take_each_others_games():
    with ThreadPoolExecutor(4) as threads:
        tables = threads.map(lambda games: war.table("/", "games", games=games, seed=games), range(20, 28))
    assert list(map(len, tables)) == list(range(20, 28))


@pytest.mark.slow
def test_the_pages_are_imported_at_the_first_call_and_streamlit_never():
    program = """import sys, war
assert not {"plotly", "pandas", "numba", "htpy"} & sys.modules.keys()
war.chart(games=10), war.table(games=10)
assert "streamlit" not in sys.modules"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    "link", ["/compare?section=strategy&games=100", "/?games=100&ours=" + "12%2C++++" * 900]
)
def test_reproduce_this_offers_calls_that_give_the_first_chart(link, monkeypatch):
    page, shown = Page(link), []
    monkeypatch.setattr(go.Figure, "show", lambda figure: shown.append(title_of(figure)))
    exec(page.soup.select_one(".war-calls").text)
    assert shown == [next(iter(page.charts.values()))["title"]]


def drawn(figure):
    source = Source(settings_of("/"), "Some rules.", "10 games", "war")
    return Shown(source.chart("mine", "Mine", figure, None)).charts["mine"]


def test_a_page_may_draw_a_figure_from_plotly_express():
    games = pd.DataFrame({"turns": [5, 7, 9], "wars": [0, 1, 3], "winner": ["A", "B", "A"]})
    placeholders = {"layout": {"colorway": ["#000001", "#000002"]}}  # As in Streamlit's theme.
    sent = drawn(px.scatter(games, x="turns", y="wars", color="winner", template=placeholders))
    assert [(trace["x"], trace["y"]) for trace in sent["figure"]["data"]] == [([5, 9], [0, 3]), ([7], [1])]
    assert {entry["name"]: entry["colour"] for entry in sent["key"]} == dict(
        zip("AB", charts.COLOURWAY, strict=False)
    )
    assert "#00000" not in json.dumps(sent)


def test_a_figure_that_names_no_colours_has_those_of_its_key():
    sent = drawn(go.Figure([go.Scatter(y=[1, 2], name="one"), go.Bar(y=[2, 1], name="two")]))
    assert [entry["colour"] for entry in sent["key"]] == sent["figure"]["layout"]["colorway"][:2]
