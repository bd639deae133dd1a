"""How long a visitor waits, timed in Chromium. Run with `python -m benchmarks.latency`."""

import statistics
import tempfile
import time
from collections.abc import Sequence

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import harness

# Resolves, after the next key, with the times of the first frames in which one chart and all three are new.
REDRAWN = """() => {
    const drawn = () => [...document.querySelectorAll('.war-chart')].map((chart) => chart.data);
    const before = drawn();
    window.redrawn = new Promise((resolve) => addEventListener('keydown', ({ timeStamp }) => {
        let blank = 0, first;
        (function look() {
            blank += document.querySelectorAll('.war-chart .subplot.xy').length !== 3;
            const changed = drawn().filter((data, i) => data !== before[i]).length;
            if (changed) first ??= performance.now() - timeStamp;
            if (changed === 3) resolve([first, performance.now() - timeStamp, blank]);
            else requestAnimationFrame(look);
        })();
    }, { once: true, capture: true }));
}"""


def slide(page: Page, label: str, key: str) -> list[float]:
    slider = page.get_by_role("slider", name=label)
    slider.focus()
    page.wait_for_timeout(600)
    page.evaluate(REDRAWN)
    page.keyboard.press(key)
    return list(page.evaluate("window.redrawn"))


def report(name: str, timings: list[list[float]]) -> None:
    first, last, blank = zip(*timings, strict=True)
    in_sight, every = statistics.median(first), statistics.median(last)
    print(f"{name:<44}in sight {in_sight:.0f} ms, all three {every:.0f} ms, {sum(blank)} blank frames")


def first_visit(browser: Browser, name: str, command: Sequence[str], cache: str) -> None:
    with harness.server(command, NUMBA_CACHE_DIR=cache) as (address, _), browser.new_page() as page:
        started = time.perf_counter()
        page.goto(address, wait_until="commit")
        page.wait_for_function("/starting up|How long/.test(document.body?.innerText)", polling=50)
        message = time.perf_counter() - started
        page.wait_for_function("document.querySelector('.war-chart .subplot.xy')", polling=50)
        print(f"{name:<44}a message at {message:.1f} s, charts at {time.perf_counter() - started:.1f} s")


def section(page: Page, name: str, control: str) -> None:
    page.wait_for_timeout(1000)
    before = page.locator(".war-done").inner_text()
    started = time.perf_counter()
    page.get_by_text(control, exact=True).first.click()
    done = "(before) => ![before, undefined].includes(document.querySelector('.war-done')?.innerText)"
    page.wait_for_function(done, arg=before, polling=50, timeout=90_000)
    print(f"{name:<44}{time.perf_counter() - started:6.1f} s")


def main() -> None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as cache:
        browser = playwright.chromium.launch(executable_path=harness.chromium(), args=harness.QUIET_BROWSER)
        first_visit(browser, "first visit ever, streamlit run", harness.STREAMLIT, f"{cache}/other")
        first_visit(browser, "first visit ever, war app", (*harness.WAR, "app"), cache)
        first_visit(browser, "first visit after a restart", harness.STREAMLIT, cache)
        with harness.server(NUMBA_CACHE_DIR=cache) as (address, _):
            page, new, cached, long = browser.new_page(), [], [], []
            for seed in range(2, 7):
                page.goto(f"{address}/?seed={seed}&face_down=0")
                page.wait_for_selector(".war-chart .subplot.xy")
                page.wait_for_timeout(1000)
                new += [slide(page, "Face-down", "ArrowRight") for _ in range(3)]
                cached += [slide(page, "Face-down", "ArrowLeft") for _ in range(2)]
                page.get_by_role("slider", name="Number of games").press("End")
                page.wait_for_selector(".war-running")
                page.wait_for_timeout(300)
                page.get_by_role("slider", name="Number of games").press("Home")
                page.wait_for_selector(".war-done")
                slide(page, "Face-down", "End")
                long.append(slide(page, "Number of games", "End"))
            report("slider to charts, 100,000 new games", new)
            report("slider to charts, cached", cached)
            report("slider to first charts, 10 million games", long)
            page.goto(f"{address}/?seed=99")
            page.wait_for_selector(".war-chart .subplot.xy")
            section(page, "opening comparison", "Compare")
            section(page, "map", "Map")
            section(page, "published, quick", "Published")
            section(page, "published, full size", "Rerun at full size: 10,000,000 games")


if __name__ == "__main__":
    main()
