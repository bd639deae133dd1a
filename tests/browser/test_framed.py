"""One chart, in a page of somebody else's."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.actions import MAIN_LINKS, settled, slide


@pytest.fixture
def framed(visit, address, tmp_path):
    """Pastes a chart's `<iframe>` from its menu into a page on another port, and gives the frame."""

    def frame(link, width):
        page = visit(f"{address}/{link}")
        figure = page.locator("figure:has(.war-chart)").first
        title = figure.locator("h2").inner_text()
        figure.locator(".war-menu > summary").click()
        figure.get_by_role("button", name="Embed").click()
        code = page.locator(".war-dialog .war-command").inner_text()
        (tmp_path / "index.html").write_text(
            f"<meta charset=utf-8><h1>Our class</h1>{code}", encoding="utf-8"
        )
        outer = visit(f"http://127.0.0.1:{other.server_port}/", width, wait=False)
        settled(inner := outer.main_frame.child_frames[0])
        expect(inner.locator("figure h2")).to_have_text([title])
        expect(inner.locator(".cartesianlayer .trace").first).to_be_attached()
        return inner

    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as other:
        threading.Thread(target=other.serve_forever).start()
        yield frame
        other.shutdown()


@pytest.mark.parametrize("link", MAIN_LINKS)
def test_a_chart_stands_alone_with_its_rules_and_source(framed, address, link):
    frame = framed(link, 700)
    expect(frame.get_by_role("navigation")).to_be_hidden()
    source = frame.locator(".war-rules-now").get_by_role("link", name="War Lab")
    assert source.evaluate("(link) => link.href") == f"{address}/{link}"
    assert frame.evaluate("document.documentElement.scrollHeight - innerHeight") <= 0


def test_an_edit_in_the_frame_keeps_it_one_chart(framed):
    frame = framed("?games=1000", 390)
    expect(frame.get_by_role("slider")).to_have_count(3)
    slide(frame, "Face-down cards", "ArrowRight")
    expect(frame.locator(".war-rules-now")).to_contain_text("three cards face down")
    frame.goto(frame.url)
    settled(frame)
    expect(frame.locator("figure")).to_have_count(1)
    expect(frame.locator(".war-rules-now")).to_contain_text("three cards face down")
    assert "embed=true" in frame.url
