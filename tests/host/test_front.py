"""The HTML that a link opens, and the scripts."""

import gzip
import json

import brotli
import pytest
from bs4 import BeautifulSoup

from tests.pages import SECTIONS, Page, Shown
from war.host import assets, front
from war.runs.scheduler import Scheduler
from war.ui import document, live, pages, schema

SCRIPT = assets.addresses()["page"]


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(front, "HTML_SECONDS", 600)


def preview(exchange):
    html = BeautifulSoup(exchange.body, "html.parser")
    return {name: html.find(property=f"og:{name}")["content"] for name in ("title", "description")}


@pytest.mark.parametrize(("base", "path"), [("", "/"), ("", "/explore"), ("/games/war/", "/games/war/")])
def test_a_link_previews_with_its_own_answer(get, patient, base, path):
    page = Page("/?face_down=3&games=2000")
    served = get(f"{path}?face_down=3&games=2000", base, range="bytes=0-32767")  # Some chat programs ask so.
    assert preview(served)["title"] == f"{page.answer} Three cards face down."
    assert "three cards face down" in preview(served)["description"]
    assert "Need it shorter" not in preview(served)["description"]
    assert served.body.index(b"og:description") < 2_000, "A preview reads only the start."
    assert served.headers["cache-control"] == "no-cache"


@pytest.mark.slow
@pytest.mark.parametrize("section", SECTIONS)
def test_the_html_holds_the_answer_that_the_live_page_gives(get, patient, section):
    page = Page(f"{section}&games=200")
    served = Shown(get(f"{section}&games=200").body.decode())
    assert served.answer == page.answer
    assert served.texts(".war-rules-now") == page.texts(".war-rules-now")
    assert served.texts("nav [aria-current=page]") == [page.request.page.title()]


def test_with_no_fair_figure_in_time_the_page_has_none_and_nothing_plays_on(get, monkeypatch):
    monkeypatch.setattr(live, "SCHEDULER", Scheduler())
    monkeypatch.setattr(front, "HTML_SECONDS", 1e-9)
    served = get("/?games=10000000&seed=99")
    assert preview(served) == {"title": "Explore · War Lab", "description": document.ABOUT}
    assert Shown(served.body.decode()).texts(".war-answer") == []
    assert live.SCHEDULER.crowd == 0


@pytest.mark.parametrize("setting", ["seen", "short", "only", "open"])
def test_link_values_stay_text(get, patient, setting):
    served = get(f"/odds?games=10&{setting}=%22%3E%3C/script%3E%3Cmarquee%3E%3C!--")
    html = BeautifulSoup(served.body, "html.parser")
    assert not html.select("marquee")
    assert json.loads(html.find(id="war-setup").string)["served"]["page"] == "odds"


def test_a_mistyped_page_is_found_or_named(get):
    assert get("/Odds?aces=3", accept="text/html").headers["location"] == "./odds?aces=3"
    lost = get("/oods", accept="text/html")
    assert (lost.status, Shown(lost.body.decode()).texts("p")) == (
        404,
        ["War Lab has no page called 'oods'. It has these:"],
    )


def test_a_bad_setting_of_the_hosts_is_named(get, monkeypatch):
    monkeypatch.setenv("WAR_MAX_GAMES", "plenty")
    assert b"WAR_MAX_GAMES cannot be 'plenty'" in get("/").body


@pytest.mark.parametrize(("accepted", "coding"), [("gzip, br", "br"), ("gzip", "gzip"), ("identity", None)])
def test_a_script_is_kept_for_good_and_compressed_if_the_browser_can_read_that(get, accepted, coding):
    decode = {"br": brotli.decompress, "gzip": gzip.decompress, None: bytes}[coding]
    served = get(f"/war/{SCRIPT}", "war", accept_encoding=accepted)
    assert decode(served.body) == assets.files()[SCRIPT].read_bytes()
    assert served.headers.get("content-encoding") == coding
    assert "immutable" in served.headers["cache-control"]
    assert served.headers["content-type"].startswith("text/javascript")


@pytest.mark.parametrize(
    "path", ["/", "/war", "/war/_stcore/health", "/war/healthz", "/war/script-health-check", "/war/workbench"]
)
def test_all_else_is_left_to_streamlit(get, path):
    assert get(path, "war").body == b"Streamlit's"


def test_the_host_and_the_links_know_the_same_pages():
    assert list(pages.PAGES) == list(schema.schema()["pages"])


def test_a_fault_leaves_the_controls_and_says_so(get, monkeypatch):
    monkeypatch.setattr(live, "answer", lambda *_, **__: 1 / 0)
    shown = Shown(get("/").body.decode())
    assert shown.texts(".war-ask .war-notice, .war-lead .war-notice")[0].startswith("A fault in War Lab")
    assert len(shown.soup.select("[type=range]")) == 3
