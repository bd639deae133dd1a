"""How long a visitor waits, timed in Chromium. Run with `python -m benchmarks.latency`."""

import statistics
import tempfile
import time

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import harness

# Resolves, after the next key, at the first frame in which all three charts hold new data.
REDRAWN = """() => {
    const drawn = () => [...document.querySelectorAll('.war-chart')].map((chart) => chart.data);
    const before = drawn();
    window.redrawn = new Promise((resolve) => addEventListener('keydown', ({ timeStamp }) => {
        let blank = 0;
        (function look() {
            blank += document.querySelectorAll('.war-chart .subplot.xy').length !== 3;
            const changed = drawn().every((data, i) => data !== before[i]);
            if (changed) resolve([performance.now() - timeStamp, blank]);
            else requestAnimationFrame(look);
        })();
    }, { once: true, capture: true }));
}"""


def slide(page: Page, label: str, key: str) -> tuple[float, int]:
    slider = page.get_by_role("slider", name=label)
    slider.focus()
    page.wait_for_timeout(600)
    page.evaluate(REDRAWN)
    page.keyboard.press(key)
    milliseconds, blank_frames = page.evaluate("window.redrawn")
    return milliseconds, blank_frames


def report(name: str, timings: list[tuple[float, int]]) -> None:
    times, blank = [ms for ms, _ in timings], sum(frames for _, frames in timings)
    print(
        f"{name:<44}{statistics.median(times):6.0f} ms ({min(times):.0f} to {max(times):.0f}), {blank} "
        "blank frames"
    )


def first_visit(browser: Browser, name: str, cache: str) -> None:
    with harness.server(NUMBA_CACHE_DIR=cache) as (address, _), browser.new_page() as page:
        started = time.perf_counter()
        page.goto(address, wait_until="commit")
        page.wait_for_selector("text=/starting up|How long/")
        message = time.perf_counter() - started
        page.wait_for_selector(".war-chart .subplot.xy")
        print(f"{name:<44}a message at {message:.1f} s, charts at {time.perf_counter() - started:.1f} s")


def section(page: Page, name: str, control: str, finished: str) -> None:
    page.wait_for_timeout(1000)
    started = time.perf_counter()
    page.get_by_text(control, exact=True).first.click()
    page.wait_for_function(
        "(text) => document.querySelector('.war-done')?.innerText.includes(text)",
        arg=finished,
        polling=50,
        timeout=90_000,
    )
    print(f"{name:<44}{time.perf_counter() - started:6.1f} s")


def main() -> None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as cache:
        browser = playwright.chromium.launch(executable_path=harness.chromium(), args=harness.QUIET_BROWSER)
        first_visit(browser, "first visit, kernel not yet compiled", cache)
        first_visit(browser, "first visit, kernel compiled earlier", cache)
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
            section(page, "opening comparison", "Compare", "games each")
            section(page, "map", "Map", "39 runs")
            section(page, "published, quick", "Published", "20 runs")
            section(page, "published, full size", "Rerun at full size: 10,000,000 games", "37,")


if __name__ == "__main__":
    main()
