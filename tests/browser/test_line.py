"""The line to the server, lost and found."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import connected, settled, slide
from tests.browser.weak_line import weak_line


@pytest.mark.parametrize("trouble", ["cut", "silent"])
def test_edits_made_while_the_line_is_down_are_drawn_when_it_is_back(visit, address, trouble):
    with weak_line(address) as line:
        page = connected(visit(f"{line.address}/odds?games=100"))
        line.go(trouble)
        slide(page, "Face-down", "ArrowRight")
        expect(page.get_by_role("status").filter(has_text="The connection is lost")).to_be_visible()
        slide(page, "Face-down", "ArrowRight")
        expect(page.locator(".war-trouble")).to_contain_text("The connection is lost")
        line.go("up")
        settled(page)
        expect(page.locator(".war-trouble")).to_be_empty()
        expect(page).to_have_title(re.compile("Four cards face down"))


def test_a_refusal_is_shown_until_the_server_answers_again(visit, address):
    page = visit(f"{address}/odds?games=100")
    page.route(
        "**/draw/*", lambda route: route.fulfill(status=503, body="No room.", content_type="text/plain")
    )
    slide(page, "Face-down", "ArrowRight")
    expect(page.locator(".war-trouble")).to_have_text("No room.")
    page.unroute("**/draw/*")
    slide(page, "Face-down", "ArrowRight")
    expect(page).to_have_title(re.compile("Four cards face down"))
    expect(page.locator(".war-trouble")).to_be_empty()
