"""A first visit in Chromium, beside a bare Streamlit page. Run with `python -m benchmarks.first_visit`."""

import argparse
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import harness, relay

SLOW_LINE = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
"""Lighthouse's: 1.6 Mbit/s down and 750 kbit/s up, here in bytes a second."""
PHONE = {"width": 390, "height": 844}
QUIET = 2_000  # Milliseconds of silence after which a load is over.
PAINTED = "performance.getEntriesByName('first-contentful-paint').length"
ANSWER = f"{PAINTED} && document.querySelector('.war-answer')?.innerText"
CHART = "document.querySelector('.war-chart .subplot.xy')"
PICTURE = f"{PAINTED} && document.querySelector('.war-stand-in')?.checkVisibility()"
# Moves a slider as soon as it works, and holds once that is answered.
MOVED = """(() => {
    if (!document.querySelector('.war-page[data-line=open]')) return false;
    const slider = document.querySelector('[type=range][data-name=face_down]');
    if (!window.moved) {
        window.moved = true;
        slider.stepUp();
        slider.dispatchEvent(new Event('input', { bubbles: true }));
    }
    return document.querySelector('.war-rules-now').textContent.includes('three cards face down');
})()"""
LIVE = "document.querySelector('.war-page[data-line=open]')"
BARE = "document.body?.innerText.includes('The answer is')"
SIGHTS = {"the answer": ANSWER, "a picture": PICTURE, "a slider answered": MOVED, "the live chart": CHART}
Figures = Iterator[tuple[str, float]]


def seconds_to(page: Page, address: str, *sights: str) -> list[float]:
    """Open an address, and give the times at which each of these expressions first holds."""
    page.goto(address, wait_until="commit")
    seen = ", ".join(
        f"seen[{n}] || (({sight}) && performance.now() / 1000)" for n, sight in enumerate(sights)
    )
    look = f"() => {{ const seen = window.seen ?? []; return (window.seen = [{seen}]).every(Boolean) }}"
    page.wait_for_function(look, polling=25, timeout=180_000)
    return list(page.evaluate("seen"))


def kilobytes_fetched(browser: Browser, address: str, coding: str = "br") -> list[float]:
    """What a first and a second load take from the network, with all that is drawn ahead."""
    loads = []
    with relay.counting(address) as (relayed, sizes), browser.new_page() as page:
        page.set_extra_http_headers({"Accept-Encoding": f"gzip, {coding}"})
        for _ in range(2):
            sizes.clear()
            seconds_to(page, relayed, f"{CHART} && {LIVE} || {BARE}")
            heard = 0
            while heard < len(sizes):
                heard = len(sizes)
                page.wait_for_timeout(QUIET)
            loads.append(sum(sizes) / 1_000)
    return loads


def on_a_slow_line(browser: Browser, address: str, *sights: str) -> list[float]:
    with browser.new_page(viewport=PHONE) as page:  # type: ignore[arg-type]
        line = page.context.new_cdp_session(page)
        line.send("Network.enable")
        line.send("Network.emulateNetworkConditions", SLOW_LINE)
        return seconds_to(page, address, *sights)


def visits(browser: Browser, ours: str, bare: str, seed: int) -> Figures:
    """To a link whose games have not been played."""
    (floor,) = on_a_slow_line(browser, bare, BARE)
    yield "slow line: the bare page (s)", floor
    times = on_a_slow_line(browser, f"{ours}/?seed={seed}", *SIGHTS.values())
    for name, seconds in zip(SIGHTS, times, strict=True):
        yield f"slow line: {name} (s)", seconds
        yield f"  {name}, over the bare page", seconds / floor


def start(browser: Browser, **environment: Any) -> float:
    """Seconds from `war app` to the first chart."""
    with browser.new_page() as page:
        started = time.perf_counter()
        with harness.server(**environment) as (address, _):
            seconds_to(page, address, CHART)
            return time.perf_counter() - started


def starts(browser: Browser, script: Path | None) -> Figures:
    with browser.new_page() as page:
        started = time.perf_counter()
        with harness.bare_server(script) as address:
            seconds_to(page, address, BARE)
            yield "start: the bare page (s)", time.perf_counter() - started
    yield "start: the first chart (s)", start(browser)
    with tempfile.TemporaryDirectory() as empty:
        yield "start: the same, compiling (s)", start(browser, NUMBA_CACHE_DIR=empty)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--floor", type=Path, help="another bare page's script; it must say 'The answer is'")
    parser.add_argument("--rounds", type=int, default=3)
    asked, found = parser.parse_args(), defaultdict(list)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=harness.chromium(), args=harness.QUIET_BROWSER)
        with harness.server() as (ours, _), harness.bare_server(asked.floor) as bare:
            loads = [("War Lab", ours, "br"), ("War Lab", ours, "gzip"), ("the bare page", bare, "gzip")]
            for name, address, coding in loads:
                first, second = kilobytes_fetched(browser, address, coding)
                print(f"{name} fetches {first:,.0f} kB with {coding}, and {second:,.0f} kB at a second load")
            figures = [figure for n in range(asked.rounds) for figure in visits(browser, ours, bare, 2 + n)]
        figures += [figure for _ in range(asked.rounds) for figure in starts(browser, asked.floor)]
    for name, value in figures:
        found[name].append(value)
    for name, values in found.items():
        print(f"{name:<42}{statistics.median(values):6.2f}  ({min(values):.2f} to {max(values):.2f})")


if __name__ == "__main__":
    main()
