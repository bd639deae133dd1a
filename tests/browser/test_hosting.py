"""As hosts serve the app: under a sub-path, and in the frame of Community Cloud."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pandas as pd
import pytest
import streamlit
from playwright.sync_api import expect

from benchmarks import first_visit, harness, relay
from tests.browser.actions import answer, connected, download, follow, settled, slide

pytestmark = pytest.mark.slow

# Community Cloud answers every address with a frame around the same address under /~/+/, which its proxy
# passes on without that part. It copies the app's page, query and hash into its own address bar.
CLOUD = """<body style="margin: 0"><iframe style="width: 100vw; height: 100vh; border: 0"
  allow="clipboard-read; clipboard-write"></iframe><script>
  document.querySelector("iframe").src = "/~/+" + location.pathname + location.search;
  addEventListener("message", ({ data }) => {
    const url = new URL(location);
    if (data.type === "SET_CURRENT_PAGE_NAME") url.pathname = data.currentPageName;
    if (data.type === "SET_QUERY_PARAM") url.search = data.queryParams;
    if (data.type === "UPDATE_HASH") url.hash = data.hash;
    history.replaceState(null, "", url);
  });
</script>"""


def test_a_first_load_fetches_1_6_megabytes_at_most_and_a_second_little(browser, address):
    first, second = first_visit.kilobytes_fetched(browser, address)
    assert second < 200 < 1_000 < first <= 1_600


def games_downloaded(page, within):
    within.get_by_text("Take the data").click()
    return len(pd.read_csv(download(page, within.get_by_text("Every game (CSV)")).path()))


def test_a_cold_deep_link_works_under_a_sub_path(visit):
    with harness.server([*harness.STREAMLIT, "--server.baseUrlPath", "games/war"]) as (address, _):
        page = visit(f"{address}/games/war/replay?game=3&games=500")
        expect(page.locator(".war-page")).to_have_attribute("data-shows", "replay")
        follow(page, "Explore")
        expect(page.locator(".war-chart .subplot.xy").first).to_be_visible()
        assert games_downloaded(page, connected(page)) == 500


def test_the_imitation_follows_the_messages_that_streamlits_client_sends():
    scripts = (Path(streamlit.__file__).parent / "static").rglob("*.js")
    client = next(text for path in scripts if "GUEST_READY" in (text := path.read_text("utf-8")))
    sent = {
        "SET_QUERY_PARAM": "queryParams",
        "SET_CURRENT_PAGE_NAME": "currentPageName",
        "UPDATE_HASH": "hash",
    }
    for message, field in sent.items():
        assert re.search(rf"{message}\W,{field}:", client)


def test_in_community_clouds_frame_every_link_is_the_outer_one(visit, address):
    with relay.counting(address, "/~/+") as (cloud, _):
        page, outside = visit("about:blank", wait=False), []

        def frame_it(route):
            outside.append(route.request.url)
            route.fulfill(body=CLOUD, content_type="text/html")

        page.route(lambda url: not urlsplit(url).path.startswith("/~/+/"), frame_it)
        page.goto(f"{cloud}/?games=500")
        app = connected(page.frame_locator("iframe"))
        slide(app, "Face-down", "ArrowRight")
        settled(app)
        expect(page).to_have_url(re.compile(rf"^{cloud}/\?.*face_down=3"))
        assert games_downloaded(page, app) == 500
        app.locator(".war-copy").click()
        expect(app.locator(".war-copy")).to_have_text("Link copied")
        assert page.evaluate("navigator.clipboard.readText()") == page.url
        title = app.locator(":root").evaluate("document.title")  # The service previews a link by this.
        assert title.startswith(answer(app).inner_text())

        links = app.locator(".war-page a[href]:not([download])").evaluate_all("all => all.map(a => a.href)")
        assert not [link for link in links if "~" in link]
        watch = app.locator(f"main a[href^='{cloud}/replay']:visible").first
        watch.click()
        expect(app.locator(".war-page")).to_have_attribute("data-shows", "replay")
        settled(app)
        expect(page).to_have_url(re.compile(rf"^{cloud}/replay\?.*game="))
        assert len(outside) == 1

        page.goto(f"{cloud}/odds?games=100#seen={'2 ' * 3}A")
        expect(connected(app).locator("[data-name=seen]")).to_have_value("2 2 2 A")
        app.locator("[data-name=seen]").fill(long := "K" + " " * 3_000 + "Q")
        expect(page).to_have_url(re.compile("#.*seen=K"))
        page.reload()
        expect(connected(app).locator("[data-name=seen]")).to_have_value(long)
