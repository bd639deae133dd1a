"""The Streamlit page, as it is served beside the others."""

import re
from urllib.parse import parse_qsl, urlsplit

import pandas as pd
from playwright.sync_api import expect

import war
from tests.browser.actions import answer, download, follow, settled, slide


def query_of(link):
    return dict(parse_qsl(urlsplit(link).query))


def test_there_and_back_with_quick_changes_during_a_long_run(visit, address):
    # The most games of this pack take minutes, so the run outlasts a browser that is slow to show it.
    page = visit(f"{address}/?ranks=40&games=500&seed=7")
    opening = answer(page).inner_text()
    page.locator("nav").get_by_role("link", name="Workbench").click()
    expect(page.get_by_role("heading", name=opening)).to_be_visible()

    slide(page, "Games", "End")
    expect(page.get_by_role("progressbar")).to_be_visible()
    for label, key in [("Face-down", "ArrowRight"), ("Shuffle", "ArrowLeft"), ("Games", "Home")] * 2:
        slide(page, label, key)
    wanted = {"face_down": "4", "shuffle": "never", "ranks": "40", "games": "10", "seed": "7"}
    back = page.get_by_role("link", name="Open these settings in Explore")
    expect(back).to_have_attribute("href", re.compile("face_down=4&shuffle=never.*games=10&"))
    assert query_of(page.url) == wanted
    assert war.read_link(back.get_attribute("href")) == war.read_link(page.url)
    expect(page.locator(".js-plotly-plot")).to_have_count(4)

    games = war.game_table(page.url)
    saved = download(page, page.get_by_role("button", name="Download these 10"))
    assert pd.read_csv(saved.path())["turns"].tolist() == games["turns"].tolist()
    page.get_by_test_id("stDataFrame").click(position={"x": 15, "y": 120})  # The third row's box.
    with page.expect_popup() as opened:
        follow(page, "Watch game 3")
    settled(opened.value)
    assert query_of(opened.value.url).items() >= (wanted | {"game": "3"}).items()
