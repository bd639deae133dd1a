"""The examples in `docs/frontend.md`, applied to the source as they stand there."""

import re

import pytest
from streamlit.testing.v1 import AppTest

import war
from benchmarks.harness import ROOT
from tests.pages import Page
from tests.test_workbench import drawn
from war.ui import links, pages

QUERY = "games=400&seed=5"


def patched(path):
    source, doc = ((ROOT / name).read_text("utf-8") for name in (path, "docs/frontend.md"))
    for hunk in re.findall(rf"^--- {path}\n((?:[ +].*\n|- .*\n)+)", doc, re.MULTILINE):
        before, after = (
            "".join(line[1:] for line in hunk.splitlines(keepends=True) if line[0] != other) for other in "+-"
        )
        assert source.count(before) == 1, before
        source = source.replace(before, after)
    return source


def defined(path, name):
    exec(patched(path), names := {})
    return names[name]


@pytest.fixture(scope="module")
def wars():
    games = war.game_table(QUERY)
    return games["wars"][games["wars"] <= 20]


def test_a_slider_and_a_chart_added_to_the_workbench(wars):
    page = AppTest.from_string(patched("app.py"), default_timeout=300)
    page.query_params.update(games="400", seed="5")
    (slider,) = [slider for slider in page.run().slider if slider.label == "Most wars to show"]
    assert not slider.set_value(20).run().exception
    assert drawn(page)[-1]["data"][0]["x"] == wars.tolist()


def test_the_same_added_to_explore(wars, monkeypatch):
    monkeypatch.setitem(links.PAGE_SETTINGS, "explore", defined("war/ui/explore/settings.py", "SETTINGS"))
    monkeypatch.setattr(pages, "load", lambda _: defined("pages/explore.py", "draw"))
    page, counts = Page(f"/?{QUERY}&most_wars=20"), wars.value_counts().to_dict()
    assert page.soup.select("input[type=range][data-name=most_wars]")
    (bars,) = page.charts["war-counts"]["figure"]["data"]
    assert dict(zip(bars["x"], bars["y"], strict=True)) == counts
    assert dict(war.table(page.link, "war-counts").to_numpy()) == counts
