"""A thumb, a wheel and a small screen."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.actions import answer, clipped, connected, has_in_link, settled

PHONE = {"has_touch": True, "is_mobile": True}


def stroke(page, start, end, steps=8):
    """A real touch, which Playwright has only for taps."""
    device = page.context.new_cdp_session(page)
    for step in range(steps + 1):
        x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_timeout(150)  # The finger rests, so the page is not flung.
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def on(slider, along):
    box = slider.bounding_box()
    return box["x"] + along * box["width"], box["y"] + box["height"] / 2


@pytest.mark.parametrize("link", ["/?games=1000", "/replay?games=1000"])
def test_a_swipe_from_any_slider_scrolls_and_changes_nothing(visit, address, link):
    page = visit(address + link, 390, 750, **PHONE)
    for slider in page.get_by_role("slider").all():
        for along, drift in ((0.1, 0), (0.6, -25), (0.95, 12)):
            slider.evaluate("(slider) => slider.scrollIntoView({ block: 'center' })")
            (x, y), (before, value) = on(slider, along), (page.evaluate("scrollY"), slider.input_value())
            stroke(page, (x, y), (x + drift, y + (150 if before > 100 else -150)))
            page.wait_for_function("(before) => scrollY !== before", arg=before)
            assert (page.url, slider.input_value()) == (address + link, value)


def test_a_tap_or_a_sideways_drag_moves_a_slider_and_is_one_step_back(visit, address):
    page = visit(f"{address}/?games=1000", 390, 750, **PHONE)
    slider = page.get_by_role("slider", name="Face-down")
    page.touchscreen.tap(*on(slider, 0.02))
    has_in_link(page, "face_down=0")
    settled(page)
    stroke(page, on(slider, 0.05), on(slider, 0.99))
    has_in_link(page, "face_down=rank")
    page.go_back()
    expect(slider).to_have_attribute("aria-valuetext", "0")


def test_the_wheel_over_a_number_box_scrolls(visit, address):
    page = visit(f"{address}/?games=1000", 800, 600)
    page.get_by_text("More rules").click()
    page.get_by_text("Rarely needed").click()
    page.get_by_role("spinbutton", name="Seed").click()
    before = page.evaluate("scrollY")
    page.mouse.wheel(0, -200)
    page.wait_for_function("(before) => scrollY < before", arg=before)
    assert page.url == f"{address}/?games=1000"


def test_the_answer_stays_in_sight_under_more_rules(visit, address):
    page = visit(f"{address}/?games=1000", 390, 750, **PHONE)
    page.get_by_text("More rules").tap()
    page.get_by_role("combobox", name="Ranks").select_option(value="5")
    page.get_by_text("Rarely needed").scroll_into_view_if_needed()
    has_in_link(page, "ranks=5")
    settled(page)
    expect(page.locator(".war-echo")).to_have_text(answer(page).inner_text())
    expect(page.locator(".war-echo")).to_be_in_viewport(ratio=1)


def test_a_phone_held_sideways_has_the_answer_and_a_slider_on_its_first_screen(visit, address):
    page = visit(f"{address}/?games=1000", 844, 340, **PHONE)
    for width, height in [(844, 340), (667, 320)]:
        page.set_viewport_size({"width": width, "height": height})
        for part in (answer(page), page.get_by_role("slider", name="Face-down")):
            expect(part).to_be_in_viewport(ratio=1)
        assert page.locator("figure h2").first.bounding_box()["height"] < 60  # The tools leave it room.
        assert clipped(page) == []


def test_large_text_keeps_the_pages_clear_of_copy_link(visit, address):
    page = visit(f"{address}/?games=1000", 360, 700, **PHONE)
    page.add_style_tag(content="html { font-size: 24px }")
    boxes = [part.bounding_box() for part in page.locator("header :is(a, .war-copy):visible").all()]
    for one, other in pairwise(boxes):
        assert other["x"] >= one["x"] + one["width"] or other["y"] >= one["y"] + one["height"] - 1


def test_copy_link_keeps_the_focus_where_there_is_no_clipboard(visit, address):
    page = connected(visit(f"{address}/?games=1000"))
    page.evaluate("Object.defineProperty(navigator, 'clipboard', { value: undefined })")
    page.get_by_role("button", name="Copy link").press("Enter")
    expect(page.get_by_role("button", name="Link copied")).to_be_focused()
