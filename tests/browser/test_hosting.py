"""As hosts serve the app: under a sub-path, as a plain script, and in the frame of Community Cloud."""

import re
import shutil
import sys
from urllib.parse import urlsplit

import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks import first_visit, harness, relay
from tests.browser.actions import answer, connected, download, follow, settled, slide

pytestmark = pytest.mark.slow

# Community Cloud answers every address with a frame around the same address under /~/+/, which its proxy
# passes on without that part. It copies the app's page and query into its own address bar.
CLOUD = """<body style="margin: 0"><iframe style="width: 100vw; height: 100vh; border: 0"
  allow="clipboard-read; clipboard-write"></iframe><script>
  document.querySelector("iframe").src = "/~/+" + location.pathname + location.search;
  addEventListener("message", ({ data }) => {
    const url = new URL(location);
    if (data.type === "SET_CURRENT_PAGE_NAME") url.pathname = data.currentPageName;
    if (data.type === "SET_QUERY_PARAM") url.search = data.queryParams;
    history.replaceState(null, "", url);
  });
</script>"""


def test_a_first_load_fetches_2_2_megabytes_at_most_and_a_second_little(browser, address):
    first, second = first_visit.kilobytes_fetched(browser, address)
    assert second < 200 < 1_000 < first <= 2_200


@pytest.fixture(params=["st.App", "plain script"])
def command(request, tmp_path):
    script = harness.ROOT / "app.py"
    if request.param == "plain script":  # As on a host that does not look for `st.App`.
        for folder in ("pages", ".streamlit"):
            shutil.copytree(harness.ROOT / folder, tmp_path / folder)
        (tmp_path / "app.py").write_text(
            f"import runpy; runpy.run_path({str(script)!r}, run_name='__main__')"
        )
        script = tmp_path / "app.py"
    return [sys.executable, "-m", "streamlit", "run", str(script)]


def games_downloaded(page, within):
    return len(pd.read_csv(download(page, within.get_by_text("Every game (CSV)")).path()))


def test_a_cold_deep_link_works_under_a_sub_path(visit, command):
    with harness.server([*command, "--server.baseUrlPath", "games/war"]) as (address, _):
        page = visit(f"{address}/games/war/replay?game=3&games=500")
        expect(page.locator(".war-page")).to_have_attribute("data-shows", "replay")
        follow(page, "Explore")
        expect(page.locator(".war-chart .subplot.xy").first).to_be_visible()
        page.goto(f"{page.url}&open=data")
        assert games_downloaded(page, connected(page)) == 500


def test_in_community_clouds_frame_every_link_is_the_outer_one(visit, command):
    with harness.server(command) as (address, _), relay.counting(address, "/~/+") as (cloud, _):
        page, outside = visit("about:blank", wait=False), []

        def frame_it(route):
            outside.append(route.request.url)
            route.fulfill(body=CLOUD, content_type="text/html")

        page.route(lambda url: not urlsplit(url).path.startswith("/~/+/"), frame_it)
        page.goto(f"{cloud}/?games=500&open=data")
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
