from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks import harness
from tests import needs
from tests.browser.actions import settled

expect.set_options(timeout=60_000)
OURS_ALONE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@pytest.fixture(scope="package")
def browser():
    path = harness.chromium() or needs.missing("Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*harness.QUIET_BROWSER, OURS_ALONE])


@pytest.fixture(scope="package")
def address(browser):
    with harness.server() as (address, _):
        yield address


@pytest.fixture
def visit(browser):
    """Opens a link as a new visitor. No page may raise an error or ask another host for anything."""
    tabs, faults = [], []

    def note(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):
            faults.append(f"asked for {request.url}")

    def open_link(link, width=1440, height=900, wait=True, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        tabs.append(page := context.new_page())
        page.on("request", note)
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.goto(link)
        if wait:
            settled(page)
        return page

    yield open_link
    for page in tabs:
        faults += page.get_by_text("A fault in War Lab").all_inner_texts()
        page.context.close()
    assert not faults
