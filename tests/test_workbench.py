"""`app.py`, through Streamlit's `AppTest`."""

import base64
import json
import re
import tomllib
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

import app
import war
from benchmarks.harness import ROOT
from tests.pages import Page
from war import host
from war.game.rules import OPTIONS
from war.runs.scheduler import Scheduler
from war.ui import charts, live
from war.ui.rule_controls import every_value


def opened(query, alone=False):
    app.st.cache_data.clear()
    served = AppTest.from_string("import app; app.workbench()", default_timeout=300)
    page = AppTest.from_file(ROOT / "app.py", default_timeout=300) if alone else served
    page.query_params.update(parse_qsl(query))
    assert not page.run().exception
    return page


def drawn(page):
    def unpacked(part):
        return (
            np.frombuffer(base64.b64decode(part["bdata"]), part["dtype"]).tolist()
            if "bdata" in part
            else part
        )

    return [json.loads(chart.proto.spec, object_hook=unpacked) for chart in page.get("plotly_chart")]


def links(page):
    return {button.proto.label: button.proto.url for button in page.get("link_button")}


def said(page):
    return [text.value for text in page.text]


def test_it_opens_on_the_links_figures_and_links_back_with_what_was_set():
    page = opened("preset=wojna&games=1.5k&seed=7&pace=2")
    assert [slider.value for slider in page.select_slider] == [1_500, 1, "trick"]
    page.select_slider(key="face_down").set_value(3).run()
    page.select_slider(key="shuffle").set_value("pile").run()
    query = "face_down=3&shuffle=pile&ranks=6&games=1500&seed=7&pace=2"
    explore = Page(f"/?{query}")
    assert page.header[0].value == explore.answer
    for name, figure in zip(["lengths", "weight", "advantage"], drawn(page), strict=False):
        theirs = explore.charts[name]["figure"]["data"]
        assert [trace["y"] for trace in figure["data"]] == [trace["y"] for trace in theirs]
    assert links(page) == {
        "Open these settings in Explore": f"./?{query}",
        "Watch game 1": f"./replay?{query}&game=1",
    }


def test_the_table_is_the_first_games_and_its_filters_reach_the_plot_and_the_download():
    page, games = opened("games=20000&ranks=5"), war.game_table("ranks=5", games=app.MOST_ROWS)
    assert page.header[1].value == "The first 5,000 games"
    pd.testing.assert_frame_equal(page.dataframe[0].value, games, check_dtype=False, check_categorical=False)
    page.selectbox[0].set_value("weight").run()
    page.slider[1].set_value((50, 60)).run()
    page.pills[0].set_value(["b"]).run()
    kept = games[games["turns"].between(50, 60) & (games["outcome"] == "b")]["game"].tolist()
    plot = drawn(page)[-1]
    assert page.dataframe[0].value["game"].tolist() == plot["data"][0]["hovertext"] == kept
    assert plot["layout"]["xaxis"]["title"]["text"] == "weight"
    assert page.get("download_button")[0].proto.label == f"Download these {len(kept)} (CSV)"
    assert f"Watch game {kept[0]}" in links(page)
    page.slider[1].set_value((games["turns"].max().item(),) * 2).run()
    assert not page.slider[0].set_value((0, 0)).run().exception
    assert page.dataframe[0].value.empty


def test_a_value_that_cannot_be_used_is_named_as_text_and_the_rest_apply():
    page = opened("face_down=**99**&games=100&shuffle=pile")
    assert said(page)[0].startswith("face_down cannot be '**99**'")
    assert [slider.value for slider in page.select_slider] == [100, 2, "pile"]
    assert "games cannot be 'all'" in said(opened("games=all&ranks=2&shuffle=never"))[0]


@pytest.mark.parametrize(
    "query",
    [
        "games=1",
        "games=10&split=equal",
        "games=10&ties=aside&score=sum",
        "games=10&players=3",
        "games=10&turn_limit=1",
    ],
)
def test_odd_runs_have_their_answer_and_their_games(query):
    page = opened(query)
    assert page.header[0].value == Page(f"/?{query}").answer
    assert len(page.dataframe[0].value) == war.read_link(query).games


def test_where_no_game_ends_it_says_so():
    query = "games=2&ranks=7&suits=1&shuffle=never&seed=9"
    assert Page(f"/?{query}").answer in said(opened(query))[0]


def test_it_obeys_the_hosts_limits_on_games_and_time(monkeypatch):
    monkeypatch.setenv("WAR_MAX_GAMES", "300")
    page = opened("games=5000")
    assert page.select_slider(key="games").options == ["10", "20", "50", "100", "200", "300"]
    assert said(page)[0].startswith("games cannot be '5000'")
    monkeypatch.setattr(live, "SCHEDULER", Scheduler(time_limit=0))
    assert said(opened("games=200")) == ["These games take too long to play here. Ask for fewer."]


def test_as_a_plain_script_it_is_this_page_alone(monkeypatch):
    monkeypatch.setattr(host, "prepare", lambda: None)  # It would change this whole process.
    page = opened("games=100", alone=True)
    assert (page.header[0].value, len(drawn(page)), links(page)) == (Page("/?games=100").answer, 4, {})


def test_it_uses_only_public_names_and_offers_every_value_in_our_colours():
    assert set(re.findall(r"\bwar\.(\w+)", (ROOT / "app.py").read_text())) <= set(war.__all__)
    for name, offered in {"face_down": app.FACE_DOWN, "shuffle": app.SHUFFLES}.items():
        assert set(offered) == set(every_value(OPTIONS[name]))
    theme = tomllib.loads((ROOT / ".streamlit/config.toml").read_text())["theme"]
    assert theme["chartCategoricalColors"][:6] == list(charts.SEAT_COLOURS.values())
