"""Checks that `war app` serves the dashboard when installed outside the checkout.

It installs a wheel with the oldest release of each package that `requirements.txt` allows, and then installs
from this repository's git URL. So it needs a package index, and runs apart: `make check-install`.
"""

import subprocess
import sys
import tempfile
import venv
from functools import partial
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from benchmarks import harness

OTHER_PAGES = (
    "replay?reveal=true",
    "compare?games=100",
    "odds?section=predictors&games=1000",
    "published?games=10",
)
COMMANDS = ("simulate --games 100 --out games.parquet", "replay --file deal.txt")


def check_dashboard(browser, war, folder):
    with harness.server([war, "app"], folder) as (address, _), browser.new_page() as page:
        for path in (*OTHER_PAGES, "?face_down=3&games=500"):
            page.goto(f"{address}/{path}")
            expect(page.locator(".war-answer")).to_be_visible()
            page.locator(".war-chart").first.scroll_into_view_if_needed()
            expect(page.locator(".war-chart .plot-container").first).to_be_visible()
        assert page.request.get(f"{address}/data/summary.xlsx?games=100").ok
        answer = page.locator(".war-answer").inner_text()
        page.locator("nav .war-workbench").click()
        expect(page.get_by_role("heading", name=answer)).to_be_visible()
        expect(page.get_by_role("button", name="Download these 500")).to_be_visible()
        # Only our config.toml gives this colour.
        expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(255, 254, 251)")


def main():
    expect.set_options(timeout=120_000)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        run = partial(subprocess.run, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        run([sys.executable, "-m", "build", "--outdir", folder, harness.ROOT])
        venv.create(folder / "env")
        pip, war = [sys.executable, "-m", "pip", "--python", "env/bin/python"], folder / "env/bin/war"

        (folder / "oldest.txt").write_text(
            (harness.ROOT / "requirements.txt").read_text().replace(">=", "==")
        )
        run([*pip, "install", "--no-compile", "--constraint", "oldest.txt", next(folder.glob("*.whl"))])
        browser = playwright.chromium.launch(executable_path=harness.chromium(), args=harness.QUIET_BROWSER)
        check_dashboard(browser, war, folder)
        (folder / "deal.txt").write_text("Zoë: K 5 A\nJosé: 7 2 Q\n", "cp1252")
        for command in COMMANDS:
            run([war, *command.split()])
        print("The wheel works, with the oldest packages allowed.")

        run([*pip, "install", "--force-reinstall", "--no-deps", f"git+{harness.ROOT.as_uri()}"])
        with harness.server([war, "app"], folder) as (address, _), browser.new_page() as page:
            page.goto(f"{address}/replay?example=family")
            expect(page.locator(".war-answer")).to_be_visible()
        print("So does a copy installed from the git URL.")


if __name__ == "__main__":
    main()
