"""Chromium, with things taken away. Real old browsers cannot be had, and this tries none of their faults."""

import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests import needs
from tests.browser.actions import MAIN_LINKS, answer, download, has_in_link, press, settled

TAKE_AWAY = """(lacking) => {
    for (const [name, member] of lacking) {
        if (!member) delete window[name];
        else for (const owner of [window[name], window[name]?.prototype, name === "Window" && window]) {
            if (owner) delete owner[member];
        }
    }
}"""


@pytest.fixture(scope="module")
def oldest():
    needs.package("@mdn/browser-compat-data")
    lacking = subprocess.check_output([needs.program("node"), Path(__file__).with_name("lacking.js")])
    return f"({TAKE_AWAY})({lacking.decode()})"


def opened_with(script, visit, link):
    page = visit("about:blank", wait=False)
    page.add_init_script(script)
    page.goto(link)
    return page


@pytest.mark.parametrize("link", MAIN_LINKS)
def test_a_page_works_with_only_what_the_oldest_browsers_have(visit, address, oldest, link):
    page = opened_with(oldest, visit, f"{address}/{link}")
    gone = "[window.Iterator, [].keys().map, Object.groupBy, URL.parse, document.body.checkVisibility]"
    assert page.evaluate(f"{gone}.filter(Boolean).length") == 0
    settled(page)
    page.locator("input[type=range][data-name=games]").press("ArrowRight")
    has_in_link(page, "games=2000")
    settled(page)
    press(page, "Copy link")
    expect(page.locator(".war-copy")).to_have_text("Link copied")
    figure = page.locator("figure:has(.war-chart)").first
    figure.scroll_into_view_if_needed()
    expect(figure.locator(".cartesianlayer .trace").first).to_be_attached()
    figure.locator(".war-menu > summary").click()
    assert download(page, figure.get_by_role("button", name="PNG")).path().read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("link", MAIN_LINKS)
def test_a_browser_that_cannot_run_the_page_gets_its_answer_and_the_reason(visit, address, link):
    link = f"{address}/{link}"
    live = visit(link)  # The games are then played, so the HTML need not wait for them.
    expect(live.locator(".war-unable:visible")).to_have_count(0)
    unable = {
        "too old": opened_with("delete RegExp.prototype.unicodeSets", visit, link),
        "Scripts are off": visit(link, wait=False, java_script_enabled=False),
    }
    for reason, page in unable.items():
        expect(answer(page)).to_be_visible()
        assert answer(page).inner_text() == answer(live).inner_text()
        assert reason in page.locator(".war-unable:visible").inner_text()
        expect(page.locator("button:visible, input:visible, select:visible")).to_have_count(0)
