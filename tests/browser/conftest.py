from functools import cache
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks import harness
from tests import needs
from tests.browser.actions import settled

expect.set_options(timeout=60_000)
FLAGS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-gpu",  # An imitated graphics card costs more than it saves.
    "--disable-software-rasterizer",
]


@pytest.fixture(scope="package")
def browser():
    path = harness.chromium() or needs.missing("Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*harness.QUIET_BROWSER, *FLAGS])


@pytest.fixture(scope="package")
def address(browser):
    with harness.server() as (address, _):
        yield address


@pytest.fixture(scope="package")
def context_for(browser):
    """Tabs with the same options share a cache, since fetching and compiling plotly.js is most of a visit."""

    @cache
    def context(**options):
        return browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)

    return context


@pytest.fixture
def visit(context_for):
    """Opens a link in a new tab. No page may raise an error or ask another host for anything."""
    tabs, faults = [], []

    def note(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):
            faults.append(f"asked for {request.url}")

    def open_link(link, width=1440, height=900, wait=True, **options):
        tabs.append(page := context_for(**options).new_page())
        page.set_viewport_size({"width": width, "height": height})
        page.on("request", note)
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.goto(link)
        if wait:
            settled(page)
        return page

    yield open_link
    for page in tabs:
        faults += page.get_by_text("A fault in War Lab").all_inner_texts()
        page.close()
    assert not faults
