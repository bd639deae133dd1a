"""Every page under small and odd rules, without a browser."""

import json
import re
from urllib.parse import parse_qsl

import plotly.graph_objects as go
import pytest
from streamlit.testing.v1 import AppTest

from benchmarks.harness import ROOT
from war.runs.scheduler import Scheduler
from war.ui import components, live

SECTIONS = [
    "explore?",
    "explore?view=log&unit=minutes",
    "explore?view=within",
    "replay?",
    "compare?",
    "compare?section=map",
    "compare?section=bedtime",
    "compare?section=strategy",
    "odds?",
    "odds?seen=A",
    "odds?a=A",
    "odds?section=predictors",
]
ODD_RUNS = {
    "ordinary": "games=1000",
    "one game": "games=1",
    "a two-card pack": "ranks=2&suits=1&games=1000",
    "nearly all draws": "ranks=2&suits=8&face_down=10&short=draw&games=2",
    "no game ends": "ranks=7&suits=1&shuffle=never&seed=9&games=2",
    "one turn": "turn_limit=1&jokers=1&shuffle=pile&games=1000",
}


class PatientRunner(Scheduler):
    def watch(self, visitor, tasks, patience=0, **details):
        return super().watch(visitor, tasks, 120, **details)


@pytest.fixture
def visit(monkeypatch):
    """Opens a link, checks each chart against Plotly's schema, and returns the page and its text."""

    def mount(name, key, data, **_):
        if "figure" in data:
            go.Figure(json.loads(data["figure"].replace("$ink", "black")))

    monkeypatch.setattr(components, "mount", mount)
    monkeypatch.setattr(components, "prepare", lambda: None)
    monkeypatch.setattr(live, "RUNNER", PatientRunner())
    monkeypatch.setattr(live, "is_present", lambda _: True)

    def open_link(link):
        page, _, query = link.partition("?")
        app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
        app.switch_page(f"pages/{page}.py").query_params.update(parse_qsl(query, keep_blank_values=True))
        return app.run()

    return open_link


def text_of(app):
    assert not app.exception
    parts = [element.value for element in (*app.markdown, *app.caption, *app.warning)]
    return " ".join(parts + [element.proto.body for element in app.main.get("html")])


@pytest.mark.parametrize("run", ODD_RUNS)
@pytest.mark.parametrize("section", SECTIONS)
def test_odd_runs_give_a_sentence_and_never_nan(visit, section, run):
    text = text_of(visit(f"{section}&{ODD_RUNS[run]}"))
    assert "war-answer" in text
    assert not re.search(r"\b(nan|inf|None)\b(?! of| face)", text)


@pytest.mark.parametrize("games", [1, 2, 1000])
def test_published_with_few_games(visit, games):
    text = text_of(visit(f"published?games={games}"))
    assert "too few games to tell" in text
    assert not re.search(r"\b(nan|inf|None)\b", text)


@pytest.mark.parametrize(
    ("link", "sentence"),
    [
        (f"explore?{ODD_RUNS['no game ends']}", "None of the 2 games played came to an end."),
        (f"explore?{ODD_RUNS['nearly all draws']}", "Nobody won a game"),
        (
            "explore?shuffle=never&pickup=a-first&war_order=stacks&face_down=1&games=200",
            "Most games do not end.",
        ),
        ("explore?games=1", "had the same deck weight"),
        ("odds?aces=5", "the pack has 4"),
        ("odds?weight=85", "from -84 to 84"),
        ("odds?a=5&b=5&games=10", "nobody won any of the 10 games"),
        ("replay?a=<b>A</b>&b=2", "&lt;b&gt;A"),
        ("replay?example=family", "This game never ends: after turn 523 the hands repeat every 52 turns."),
        ("replay?game=1&turn=999999", "Game 1."),
    ],
)
def test_what_a_page_says(visit, link, sentence):
    assert sentence in text_of(visit(link))


def test_options_with_no_effect_are_hidden_or_disabled(visit):
    app = visit("explore?games=1000&suits=1")
    assert app.select_slider("rules-face_down").disabled
    assert [box.key for box in app.selectbox] == ["rules-preset", "rules-a_pickup"]


def test_a_pack_that_is_too_large_is_refused_beside_its_slider(visit):
    app = visit("explore?games=1000")
    app.slider("rules-ranks").set_value(64).run()
    assert "make 256 cards" in app.sidebar.get("html")[0].proto.body
    assert app.slider("rules-ranks").value == 13


def test_a_run_out_of_time_says_so_and_offers_to_go_on(visit, monkeypatch):
    monkeypatch.setattr(live, "RUNNER", Scheduler(time_limit=0))
    app = visit("explore?")
    assert "with 0 of 100,000 games played" in text_of(app)
    assert app.main.button[0].label.startswith("Go on")
