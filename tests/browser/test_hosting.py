import shutil
import sys

import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks import cold_start, harness
from tests.browser.actions import download

pytestmark = pytest.mark.slow


def test_a_second_load_fetches_little(browser, address):
    first, second = cold_start.kilobytes_fetched(browser, address)
    assert second < 200 < 1_000 < first


@pytest.mark.parametrize("as_script", [False, True])
def test_a_cold_deep_link_works_under_a_sub_path(visit, tmp_path, as_script):
    script = harness.ROOT / "app.py"
    if as_script:  # As on a host that does not look for `st.App`.
        shutil.copytree(harness.ROOT / "pages", tmp_path / "pages")
        (script := tmp_path / "app.py").write_text(
            f"import runpy; runpy.run_path({str(harness.ROOT / 'app.py')!r}, run_name='__main__')"
        )
    command = [sys.executable, "-m", "streamlit", "run", str(script), "--server.baseUrlPath", "games/war"]
    with harness.server(command) as (address, _):
        page = visit(f"{address}/games/war/replay?game=3&games=500")
        expect(page.locator(".war-page")).to_have_attribute("data-shows", "replay")
        page.get_by_role("link", name="Explore", exact=True).click()
        expect(page.locator(".war-chart .subplot.xy").first).to_be_visible()
        file = download(page, page.get_by_role("link", name="Every game (CSV)"))
        assert len(pd.read_csv(file.path())) == 500
