"""What a visitor does, and sees."""

import re

from playwright.sync_api import expect

DRAWN = "[...document.querySelectorAll('.war-chart')].map((chart) => JSON.stringify(chart.data))"


def answer(page):
    return page.locator(".war-answer")


def settled(page, games="100,000 games"):
    expect(page.locator(".war-done")).to_contain_text(games)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def charts(page, count):
    expect(page.locator(".war-chart .plot-container")).to_have_count(count)
    return page.evaluate(DRAWN)


def wait_for_all_to_change(page, before):
    page.wait_for_function(f"(before) => {DRAWN}.every((now, i) => now && now !== before[i])", arg=before)


def slide(within, label, key):
    within.get_by_role("slider", name=label).press(key)


def has_in_link(page, text):
    expect(page).to_have_url(re.compile(re.escape(text)))


def type_into(page, label, text):
    page.get_by_role("textbox", name=label).fill(text)
    page.get_by_role("textbox", name=label).blur()


def download(page, button):
    with page.expect_download() as started:
        button.click()
    return started.value
