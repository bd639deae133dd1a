"""How long a first visit takes, and how much a page load fetches, in Chromium.

Run with `python -m benchmarks.cold_start [CHECKOUT]`. Another checkout, such as the last release's, is
measured turn about with this one.
"""

import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import harness, relay

ROUNDS = 5
IDLE_SECONDS = 15
QUIET = 2_000  # Milliseconds of silence after which a load is over.
Figures = Iterator[tuple[str, float]]
START, FIRST, LATER = "war app to the first chart (s)", "first visit, up for 15 s (s)", "a later visit (s)"


def open_to_a_chart(page: Page, address: str) -> None:
    page.goto(address, wait_until="commit")
    page.wait_for_function("document.querySelector('.war-chart .subplot.xy')", polling=25, timeout=120_000)


def seconds_to_a_chart(browser: Browser, address: str) -> float:
    """For a new visitor, whose browser has nothing cached."""
    with browser.new_page() as page:
        started = time.perf_counter()
        open_to_a_chart(page, address)
        return time.perf_counter() - started


def kilobytes_fetched(browser: Browser, address: str) -> list[float]:
    """What a first and a second load take from the network, with all that is drawn ahead."""
    loads = []
    with relay.counting(address) as (relayed, sizes), browser.new_page() as page:
        for _ in range(2):
            sizes.clear()
            open_to_a_chart(page, relayed)
            heard = 0
            while heard < len(sizes):
                heard = len(sizes)
                page.wait_for_timeout(QUIET)
            loads.append(sum(sizes) / 1_000)
    return loads


def from_the_command(browser: Browser, checkout: Path) -> Figures:
    with browser.new_page() as page:
        started = time.perf_counter()
        with harness.server(cwd=checkout) as (address, process):
            yield "war app to a listening server (s)", time.perf_counter() - started
            open_to_a_chart(page, address)
            yield START, time.perf_counter() - started
            yield "  the server's processor time (s)", sum(psutil.Process(process.pid).cpu_times()[:2])


def streamlit_alone(browser: Browser) -> float:
    """Seconds from the command to the one word of an app that imports nothing: the floor of a start."""
    with tempfile.TemporaryDirectory() as folder, browser.new_page() as page:
        Path(folder, "app.py").write_text("import streamlit as st; st.text('Ready')")
        started = time.perf_counter()
        with harness.server([*harness.STREAMLIT, "--browser.gatherUsageStats", "false"], Path(folder)) as (
            address,
            _,
        ):
            page.goto(address, wait_until="commit")
            page.wait_for_function("document.body?.innerText.includes('Ready')", polling=25)
            return time.perf_counter() - started


def on_an_idle_server(browser: Browser, checkout: Path) -> Figures:
    with harness.server(harness.STREAMLIT, checkout) as (address, _):
        time.sleep(IDLE_SECONDS)
        yield FIRST, seconds_to_a_chart(browser, address)
        for _ in range(2):
            time.sleep(2)
            yield LATER, seconds_to_a_chart(browser, address)
        first, second = kilobytes_fetched(browser, address)
        yield "first page load (kB)", first
        yield "second page load (kB)", second


def report(measured: list[dict[str, list[float]]]) -> None:
    columns = [{name: statistics.median(values) for name, values in each.items()} for each in measured]
    for column in columns:
        column["first visit over a later one"] = column[FIRST] / column[LATER]
    print(
        f"{f'medians of {ROUNDS} rounds':<40}{'here':>10}" + f"{'other':>10}{'ratio':>10}" * len(columns[1:])
    )
    for name, ours in columns[0].items():
        others = "".join(f"{other[name]:10,.2f}{ours / other[name]:10.2f}" for other in columns[1:])
        print(f"{name:<40}{ours:10,.2f}{others}")


def main() -> None:
    checkouts = [harness.ROOT, *map(Path, sys.argv[1:])]
    measured: list[dict[str, list[float]]] = [defaultdict(list) for _ in checkouts]
    floors = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=harness.chromium(), args=harness.QUIET_BROWSER)
        for checkout in checkouts:
            list(from_the_command(browser, checkout))  # Compiles the kernels, if they are not cached.
        for _ in range(ROUNDS):
            floors.append(streamlit_alone(browser))
            for checkout, figures in zip(checkouts, measured, strict=True):
                for name, value in [
                    *from_the_command(browser, checkout),
                    *on_an_idle_server(browser, checkout),
                ]:
                    figures[name].append(value)
    report(measured)
    print(f"{'a one-word Streamlit app, to its word (s)':<42}{statistics.median(floors):8.2f}")


if __name__ == "__main__":
    main()
