"""One chart, in a page of somebody else's."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.actions import MAIN_LINKS, settled, slide
from tests.browser.test_every_page import go

OVERFLOW = "document.documentElement.scrollHeight - innerHeight"
LONG_RULES = "?games=1000&players=3&jokers=1&shuffle=pile&leftovers=aside&war_among=everyone&turn_limit=300"


@pytest.fixture
def other_site(tmp_path):
    """The address of a server of `tmp_path`."""
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as other:
        threading.Thread(target=other.serve_forever).start()
        yield f"http://127.0.0.1:{other.server_port}/"
        other.shutdown()


def embed(page, link):
    """The first chart's title, and the `<iframe>` from its menu."""
    go(page, f"/{link}")
    figure = page.locator("figure:has([data-element])").first
    figure.locator(".war-menu > summary").click()
    figure.get_by_role("button", name="Embed").click()
    expect(page.get_by_role("dialog")).to_contain_text("works only on this computer")
    code = page.locator(".war-dialog .war-command").inner_text()
    page.keyboard.press("Escape")
    return figure.locator("h2").inner_text(), code


def test_a_chart_fits_its_frame_with_its_rules_and_source_and_stays_alone(
    visit, address, other_site, tmp_path
):
    page, links = visit(f"{address}/?games=1000"), [LONG_RULES, *MAIN_LINKS[1:]]
    titles, codes = zip(*(embed(page, link) for link in links), strict=True)
    (tmp_path / "index.html").write_text(f"<meta charset=utf-8>{''.join(codes)}", encoding="utf-8")
    page.goto(other_site)
    frames = [frame.content_frame() for frame in page.query_selector_all("iframe")]
    for frame, title, link in zip(frames, titles, links, strict=True):
        frame.frame_element().scroll_into_view_if_needed()
        settled(frame)
        expect(frame.locator("figure h2")).to_have_text([title])
        expect(frame.locator(".cartesianlayer .trace, .war-unseen + *").first).to_be_visible()
        expect(frame.get_by_role("navigation")).to_be_hidden()
        source = frame.locator(".war-rules-now").get_by_role("link", name="War Lab")
        assert sorted(re.split("[?&]", source.evaluate("(link) => link.href"))) == sorted(
            re.split("[?&]", f"{address}/{link}")
        )
    for width in (700, 390):
        page.set_viewport_size({"width": width, "height": 750})
        assert [frame.evaluate(OVERFLOW) for frame in frames] == [0] * len(frames)

    frame = frames[0]
    expect(frame.get_by_role("slider")).to_have_count(3)
    slide(frame, "Face-down cards", "ArrowRight")
    expect(frame.locator(".war-rules-now")).to_contain_text("three cards face down")
    frame.goto(frame.url)
    settled(frame)
    expect(frame.locator("figure")).to_have_count(1)
    expect(frame.locator(".war-rules-now")).to_contain_text("three cards face down")
    assert "embed=true" in frame.url
