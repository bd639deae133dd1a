"""How long a visitor waits, timed in Chromium. Run with `python -m benchmarks.latency`.

A slider's wait is set beside the floor: the least that Streamlit can do when one of its own sliders moves.
"""

import argparse
import statistics
import time
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks import harness

PAUSE = 2000  # Milliseconds before each step.
THERE_AND_BACK = ("ArrowRight", "ArrowRight", "ArrowLeft", "ArrowLeft")
READY = '.war-page[data-state="ready"]'
CHARTS = "[...document.querySelectorAll('.war-plot')].map((plot) => plot.data)"
FLOOR_TEXT = "[document.body.innerText.match(/answer is \\d+/)?.[0]]"

# Resolves, after the next key, with the times of the frames in which the first and all THINGS are new.
REDRAWN = """() => {
    const drawn = () => THINGS, plots = () => document.querySelectorAll('.war-plot .subplot.xy').length;
    const before = drawn(), count = plots();
    window.redrawn = new Promise((resolve, reject) => addEventListener('keydown', ({ timeStamp }) => {
        setTimeout(reject, 30000, new Error('Nothing was redrawn.'));
        let blank = 0, first;
        (function look() {
            blank += plots() !== count;
            const changed = drawn().map((data, i) => data !== before[i]);
            if (changed[0]) first ??= performance.now() - timeStamp;
            if (changed.every(Boolean)) resolve([first, performance.now() - timeStamp, blank]);
            else requestAnimationFrame(look);
        })();
    }, { once: true, capture: true }));
}"""


def slide(page: Page, label: str, key: str, things: str = CHARTS, pause: int = PAUSE) -> list[float]:
    page.get_by_role("slider", name=label).focus()
    page.wait_for_timeout(pause)
    page.evaluate(REDRAWN.replace("THINGS", things))
    page.keyboard.press(key)
    return list(page.evaluate("window.redrawn"))


def sliders(page: Page, address: str, floor_page: Page) -> None:
    found: dict[str, list[list[float]]] = defaultdict(list)
    for seed in range(2, 6):
        found["the floor"] += [slide(floor_page, "Face-down", key, FLOOR_TEXT) for key in THERE_AND_BACK]
        page.goto(f"{address}/?seed={seed}&face_down=0")
        page.wait_for_selector(READY)
        found["a step"] += [slide(page, "Face-down", "ArrowRight") for _ in range(3)]
        found["a jump to 100,000 new games"].append(slide(page, "Face-down", "End"))
        page.goto(f"{address}/?seed={seed}&games=500000")
        page.wait_for_selector(READY)
        found["a step at 500,000, to first charts"].append(slide(page, "Face-down", "ArrowRight"))
        page.wait_for_selector(READY)
        found["a jump to ten million, first charts"].append(slide(page, "Simulated games", "End"))
        page.wait_for_timeout(300)
        page.get_by_role("slider", name="Simulated games").press("Home")
        page.wait_for_selector(READY)
    floor = statistics.median(first for first, _, _ in found["the floor"])
    for name, timings in found.items():
        first, last, blank = zip(*timings, strict=True)
        wait, every = statistics.median(first), statistics.median(last)
        print(
            f"{name:<36}{wait:4.0f} ms, {wait / floor:.1f} times the floor; all charts {every:4.0f} ms; "
            f"{sum(blank)} blank frames"
        )


def sections(page: Page, address: str) -> None:
    for name, link in {
        "opening comparison": "compare?",
        "map": "compare?section=map&",
        "how much longer": "odds?played=0&minutes=15&",
        "odds": "odds?",
        "comebacks": "odds?section=comebacks&",
        "a million-turn replay": "replay?ranks=64&suits=3&shuffle=never&pickup=a-first&face_down=random&",
        "published, quick": "published?",
    }.items():
        started = time.perf_counter()
        page.evaluate(
            """(href) => {
                const link = Object.assign(document.createElement('a'), { href });
                link.dataset.key = 'benchmark';
                document.querySelector('.war-page header').appendChild(link).click();
            }""",
            f"{address}/{link}{'games=1' if 'replay' in link else 'seed=99'}",
        )
        page.wait_for_selector('.war-page:not([data-state="stale"])', timeout=90_000)
        first = time.perf_counter() - started
        page.wait_for_selector(READY, timeout=90_000)
        print(f"{name:<36}first figures in {first:.1f} s, complete in {time.perf_counter() - started:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--floor", type=Path, help="another script to time as the floor")
    script = parser.parse_args().floor
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=harness.chromium(), args=harness.QUIET_BROWSER)
        with harness.bare_server(script) as floor, harness.server() as (address, _):
            page, floor_page = (browser.new_page(viewport={"width": 1440, "height": 900}) for _ in range(2))
            page.set_default_timeout(60_000)
            floor_page.goto(floor)
            sliders(page, address, floor_page)
            sections(page, address)


if __name__ == "__main__":
    main()
