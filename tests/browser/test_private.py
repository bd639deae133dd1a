"""What `war/ui/static/private.js` takes for granted, each under its name."""

import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.actions import connected, download, follow, settled, slide
from tests.browser.weak_line import weak_line
from war.host import private

STREAMLITS_SCRIPT = (private.static_folder() / private.entry_script()).read_text(encoding="utf-8")


def test_take_history(visit, address):
    page = connected(visit(f"{address}/explore?games=100"))
    entries = page.evaluate("history.length")
    follow(page, "Odds")
    settled(page)
    page.go_back()
    settled(page)
    assert (page.url, page.evaluate("history.length")) == (f"{address}/explore?games=100", entries + 1)
    assert "Page not found" not in page.content()


def test_outer_path_and_tell_outer_frame():
    """Streamlit's own script sends these to its host. `test_hosting.py` tries them in an imitation."""
    for message in (
        "SET_QUERY_PARAM`,queryParams:",
        "SET_CURRENT_PAGE_NAME`,currentPageName:",
        "stCommVersion",
    ):
        assert message in STREAMLITS_SCRIPT


def test_hide_streamlit(visit, address):
    page = visit(f"{address}/?games=100", wait=False)
    look = "['font', 'color', 'overflow'].map((name) => getComputedStyle(document.body)[name])"
    served = page.evaluate(look)
    connected(page)
    assert page.locator("#root > *").count() > 0
    assert page.evaluate(look) == served
    assert page.locator("body > :not(.war-page, #js-plotly-tester) :visible").count() == 0


def test_load_streamlit(visit, address):
    page = visit("about:blank", wait=False)
    page.add_init_script("delete Iterator.prototype.toArray")
    page.goto(f"{address}/?games=100")
    connected(page)
    slide(page, "Face-down", "End")
    expect(page.locator(".war-rules-now")).to_contain_text("as the tied card is worth")


@pytest.mark.parametrize("trouble", ["cut", "silent"])
def test_watch_line(visit, address, trouble):
    with weak_line(address) as line:
        page = connected(visit(f"{line.address}/odds?games=100"))
        line.go(trouble)
        slide(page, "Face-down", "ArrowRight")
        expect(page.get_by_role("status").filter(has_text="The connection is lost")).to_be_visible()
        page.wait_for_timeout(6000)  # By when Streamlit would have put up a box of its own.
        slide(page, "Face-down", "ArrowRight")
        expect(page.locator(".war-trouble")).to_contain_text("The connection is lost")
        assert page.get_by_role("dialog").count() == 0
        line.go("up")
        settled(page)
        expect(page.locator(".war-trouble")).to_be_empty()
        expect(page).to_have_title(re.compile("Four cards face down"))


def test_a_download_needs_no_line_to_streamlit(visit, address):
    page = visit("about:blank", wait=False)
    page.route_web_socket("**/_stcore/stream", lambda socket: socket.close())
    page.goto(f"{address}/?games=100")
    file = download(page, page.get_by_role("link", name="Every game (CSV)"))
    assert pd.read_csv(file.path())["game"].tolist() == [*range(1, 101)]
