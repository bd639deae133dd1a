"""What a visitor does, and sees."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

MAIN_LINKS = [
    "?games=1000",
    "replay?games=1000&reveal=true",
    "compare?games=1000",
    "odds?games=1000",
    "published?games=1000",
]
DRAWN = "[...document.querySelectorAll('.war-plot')].map((plot) => JSON.stringify(plot.data))"


def answer(page):
    return page.locator(".war-answer")


def settled(page):
    """Wait until the page shows the finished answer for its address."""
    expect(page.locator(".war-page")).to_have_attribute("data-state", "ready")


def connected(page):
    """Wait until our script has taken over the served page."""
    expect(page.locator(".war-page")).to_have_attribute("data-line", "open")
    return page


def charts(page, count):
    """The data of the charts, of which `count` must be drawn. A chart is drawn once it is in sight."""
    expect(page.locator(".war-chart .plot-container")).to_have_count(count)
    return page.evaluate(DRAWN)


def wait_for_all_to_change(page, before):
    page.wait_for_function(f"(before) => {DRAWN}.every((now, i) => now && now !== before[i])", arg=before)


def slide(within, label, key):
    within.get_by_role("slider", name=label).press(key)


def press(within, label):
    within.get_by_role("button", name=label, exact=True).click()


def follow(page, label):
    page.get_by_role("link", name=label, exact=True).click()


def has_in_link(page, text):
    expect(page).to_have_url(re.compile(re.escape(text)))


def type_into(page, label, text):
    page.get_by_role("textbox", name=label).fill(text)


def copied_link(page):
    page.locator(".war-copy").click()
    expect(page.locator(".war-copy")).to_have_text("Link copied")
    return page.evaluate("navigator.clipboard.readText()")


def download(page, button):
    with page.expect_download() as started:
        button.click()
    return started.value


def slow_down(page, seconds):
    """From now on the server hears of every request for a drawing so much later."""
    page.evaluate(
        """(delay) => {
            const send = (window.promptFetch ??= window.fetch.bind(window));
            window.fetch = async (address, options) => {
                if (options?.method === "POST") await new Promise((resolve) => setTimeout(resolve, delay));
                return send(address, options);
            };
        }""",
        1000 * seconds,
    )


@contextmanager
def polls_held(page):
    """Unfinished work stays on the page meanwhile, however quick the server or slow the browser."""
    page.evaluate("""() => {
        const send = window.fetch.bind(window);
        const released = new Promise((resolve) => (window.releasePolls = resolve));
        window.fetch = async (address, options) => {
            if (options?.method === "POST" && JSON.parse(options.body).poll) await released;
            return send(address, options);
        };
    }""")
    yield
    page.evaluate("releasePolls()")


def clipped(page):
    """The text of whatever sticks out of the window or of its own box. A table of data may slide."""
    return page.evaluate("""() => [...document.querySelectorAll('.war-page *')].filter((node) => {
        if (node.closest('.war-plot, select, .war-scroll:has(.war-data), .war-slides')) return false;
        if (!node.checkVisibility()) return false;
        const { left, right, width } = node.getBoundingClientRect();
        const boxed = node.matches('button, .war-scroll, .war-tiles > div, .war-field, nav');
        const overfull = boxed && node.scrollWidth > node.clientWidth + 1;
        return width && (left < -1 || right > innerWidth + 1 || overfull);
    }).map((node) => `${node.tagName} ${node.className}: ${node.textContent.slice(0, 40)}`)""")
