"""Checks that `war app` serves the dashboard, with its settings, when installed outside the checkout.

It builds a wheel and also installs from this repository's git URL, so it needs a package index and
runs apart from the tests: `make check-install`.
"""

import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from playwright.sync_api import expect, sync_playwright
from websockets.sync.client import connect

from benchmarks import harness


def check_dashboard(browser, war, folder):
    with harness.server([war, "app"], folder) as (address, _), browser.new_page() as page:
        with connect(address.replace("http", "ws") + "/_stcore/stream", proxy=None) as socket:
            assert socket.protocol.extensions, "Only our config.toml asks for compression."
        for path in ("replay?reveal=true", "", "compare", "odds?section=predictors", "published"):
            page.goto(f"{address}/{path}")
            expect(page.locator(".war-answer")).to_be_visible(timeout=120_000)
            page.locator(".war-chart").first.scroll_into_view_if_needed()
            expect(page.locator(".war-chart .plot-container").first).to_be_visible(timeout=120_000)
            expect(page.locator(".war-page")).to_have_attribute("data-line", "open", timeout=120_000)


def main():
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        browser = playwright.chromium.launch(executable_path=harness.chromium(), args=harness.QUIET_BROWSER)
        subprocess.run(
            [sys.executable, "-m", "build", "--outdir", folder, harness.ROOT],
            check=True,
            stdout=subprocess.DEVNULL,
        )
        venv.create(folder / "env", with_pip=True)
        pip, war = folder / "env/bin/pip", folder / "env/bin/war"
        for source in (next(folder.glob("*.whl")), f"git+{harness.ROOT.as_uri()}"):
            subprocess.run([pip, "install", "--quiet", source], check=True)
            check_dashboard(browser, war, folder)
            subprocess.run(
                [war, "simulate", "--games", "100", "--out", "games.parquet"],
                cwd=folder,
                check=True,
                stdout=subprocess.DEVNULL,
            )
            subprocess.run([pip, "uninstall", "--quiet", "--yes", "war-lab"], check=True)
            print(f"The dashboard works when installed from {source}")


if __name__ == "__main__":
    main()
