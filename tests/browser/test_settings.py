"""The page, its address and the visitor's choices never disagree."""

import json
import re
import sys
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

import war
from benchmarks import harness
from tests.browser.actions import (
    answer,
    charts,
    copied_link,
    follow,
    has_in_link,
    press,
    settled,
    slide,
    slow_down,
)


def shows(page, slider, value):
    expect(page.get_by_role("slider", name=slider)).to_have_attribute("aria-valuetext", value)


def rules_now(page):
    return page.locator(".war-rules-now")


def test_changes_made_during_a_long_run_are_all_kept(visit, address):
    page = visit(f"{address}/?games=10000000&suits=8", wait=False)
    expect(page.locator(".war-running")).to_be_visible()
    slow_down(page, 1)
    slide(page, "Face-down", "ArrowRight")
    page.wait_for_timeout(1200)
    slide(page, "Shuffling", "ArrowRight")
    expect(rules_now(page)).to_contain_text(re.compile("three cards face down.*side pile"))
    assert page.url == f"{address}/?face_down=3&shuffle=pile&suits=8&games=10000000"
    shows(page, "Face-down", "3")


def test_a_short_run_asked_for_just_after_a_long_one_finishes(visit, address):
    page = visit(f"{address}/?seed=31")
    slide(page, "Simulated games", "End")
    page.wait_for_timeout(300)
    slide(page, "Simulated games", "Home")
    settled(page)
    expect(page.locator(".war-done")).to_have_text("10 games, so every figure is rough")


def test_a_view_is_in_the_address_before_the_server_hears_of_it(visit, address):
    page = visit(address)
    slow_down(page, 2)
    press(page.locator(".war-lead"), "Minutes")
    press(page, "Finished within")
    assert page.url == copied_link(page) == f"{address}/?unit=minutes&view=within"
    settled(page)
    before = charts(page, 3)
    page.reload()
    settled(page)
    assert charts(page, 3) == before


def test_old_figures_look_stale_until_the_new_ones_come(visit, address):
    page = visit(address)
    slow_down(page, 1.5)
    slide(page, "Face-down", "Home")
    expect(page.locator(".war-headline")).to_have_css("opacity", "0.35")
    expect(rules_now(page)).to_contain_text("two cards face down")
    expect(rules_now(page)).to_contain_text("no cards face down")
    expect(page.locator(".war-headline")).to_have_css("opacity", "1")


def test_a_page_drawn_before_needs_no_server(visit, address):
    page = visit(f"{address}/?games=1000")
    while not json.loads(page.locator("#war-setup").text_content())["served"]["neighbours"]:
        page.reload()  # Drawings are kept only while the server is idle, which it is not as it warms up.
        settled(page)
    slide(page, "Face-down", "ArrowRight")
    settled(page)
    slow_down(page, 600)
    slide(page, "Face-down", "ArrowLeft")
    expect(rules_now(page)).to_contain_text("two cards face down")
    settled(page)


def test_a_visit_to_another_page_is_one_history_entry(visit, address):
    page = visit(f"{address}/?face_down=4&seed=7&view=log", height=700)
    longest = war.simulate("face_down=4", seed=7)["turns"]["longest_game"]
    follow(page, "The longest")
    settled(page)
    assert page.url == f"{address}/replay?face_down=4&seed=7&game={longest}"
    page.go_back()
    settled(page)
    assert page.url == f"{address}/?face_down=4&seed=7&view=log"
    expect(page.locator(".war-notice")).to_have_count(0)
    expect(page.get_by_role("link", name="The longest")).to_be_in_viewport()
    page.go_forward()
    settled(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("Watch a game")


def test_a_link_among_stale_figures_leads_where_the_fresh_one_does(visit, address):
    page = visit(f"{address}/?games=1000")
    slow_down(page, 1)
    slide(page, "Face-down", "Home")
    follow(page, "The longest")
    longest = war.simulate("face_down=0", games=1000)["turns"]["longest_game"]
    expect(page).to_have_url(f"{address}/replay?face_down=0&games=1000&game={longest}")


def test_quick_taps_on_the_pages_end_on_the_last_with_every_edit(visit, address):
    page = visit(f"{address}/?games=1000&view=log")
    slow_down(page, 0.5)
    entries = page.evaluate("history.length")
    for name in ("Odds", "Replay"):
        follow(page, name)
        slide(page, "Face-down", "ArrowRight")
    follow(page, "Explore")
    page.wait_for_timeout(1500)
    settled(page)
    assert page.url == f"{address}/?face_down=4&games=1000&view=log"
    assert page.evaluate("history.length") == entries + 5
    expect(rules_now(page)).to_contain_text("four cards face down")


def test_opening_a_table_does_not_swallow_back(visit, address):
    page = visit(address)
    slide(page, "Face-down", "ArrowRight")
    page.locator(".war-menu > summary").first.click()
    press(page.locator("figure").first, "Table")
    expect(page.get_by_role("columnheader", name="Up to (turns)")).to_be_visible()
    assert page.url == f"{address}/?face_down=3&open=lengths"
    page.go_back()
    settled(page)
    shows(page, "Face-down", "2")
    expect(rules_now(page)).to_contain_text("two cards face down")


def test_a_drag_is_one_history_entry(visit, address):
    page = visit(f"{address}/?games=1000")
    box = page.get_by_role("slider", name="Face-down").bounding_box()
    page.mouse.move(box["x"] + 45, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"] + box["height"] / 2, steps=12)
    page.mouse.up()
    has_in_link(page, "face_down=rank")
    page.go_back()
    shows(page, "Face-down", "2")


def test_a_stopped_run_has_the_address_and_the_command_of_the_games_shown(visit):
    script = "from war.host import startup; startup.TIME_LIMIT = 2; from war.cli import main; main()"
    with harness.server([sys.executable, "-c", script, "app"]) as (address, _):
        page = visit(f"{address}/?games=1000&suits=8")
        slide(page, "Simulated games", "End")
        expect(page.locator(".war-stopped")).to_contain_text("of the 10,000,000 games asked for")
        settled(page)
        games = int(parse_qs(urlsplit(copied_link(page)).query)["games"][0])
        expect(page.locator(".war-done")).to_have_text(f"{games:,} games")
        median = war.simulate("suits=8", games=games)["turns"]["median"]
        expect(page.locator(".war-lead .war-key")).to_contain_text(f"Typical game: {median:,} turns")
        page.get_by_role("button", name="Go on").click()
        expect(page.locator(".war-running")).to_contain_text("of 10,000,000")
        settled(page)
        assert int(parse_qs(urlsplit(page.url).query)["games"][0]) > games
        slide(page, "Face-down", "ArrowRight")
        assert page.url == f"{address}/?face_down=3&suits=8&games=10000000"


@pytest.mark.parametrize(
    ("label", "typed", "kept", "told"),
    [
        ("Seconds per card", "99", "5", "a number from 0.1 to 60"),
        ("Seed", "1.5", "1", "a whole number from 0 to 4,294,967,295"),
    ],
)
def test_a_number_out_of_range_gets_the_range_and_is_not_kept(visit, address, label, typed, kept, told):
    page = visit(f"{address}/?games=1000&pace=5")
    page.get_by_text("More rules").click()
    page.get_by_text("Rarely needed").click()
    box = page.get_by_role("spinbutton", name=label)
    box.fill("")
    box.press_sequentially(typed)
    box.press("Tab")
    expect(page.get_by_role("alert").filter(has_text=told)).to_be_visible()
    expect(box).to_have_value(kept)
    assert page.url == f"{address}/?games=1000&pace=5"


def test_an_edit_starts_from_what_the_link_meant(visit, address):
    page = visit(f"{address}/?preset=Pyanitsa&games=1k&short=<b>x</b>&utm_source=chat")
    expect(page.locator(".war-notice")).to_contain_text("short cannot be '<b>x</b>'")
    shows(page, "Simulated games", "1,000")
    slide(page, "Face-down", "ArrowRight")
    assert page.url == f"{address}/?ranks=9&low_beats_high=true&games=1000"
    expect(page.locator(".war-notice")).to_have_count(0)
    page.get_by_text("More rules").click()
    page.get_by_role("combobox", name="Start from").select_option("american")
    assert page.url == f"{address}/?face_down=3&short=last-card&games=1000"
    settled(page)
    expect(answer(page)).to_contain_text("A typical game takes")


def test_a_cleared_box_goes_to_its_default_and_an_error_goes_with_the_next_edit(visit, address):
    page = visit(f"{address}/?turn_limit=50&games=1000")
    page.get_by_text("More rules").click()
    page.get_by_text("Rarely needed").click()
    page.get_by_role("spinbutton", name="Seed").fill("-1")
    page.get_by_role("spinbutton", name="Turn limit").fill("")
    expect(page.locator(".war-range:visible")).to_have_count(1)
    page.keyboard.press("Tab")
    expect(page).to_have_url(f"{address}/?games=1000")
    expect(page.locator(".war-range:visible")).to_have_count(0)


def test_back_from_a_link_leaves_its_page_as_the_visitor_had_it(visit, address):
    page = visit(f"{address}/odds?games=100&a=K+Q")
    follow(page, "Published")
    page.get_by_role("button", name="Riddler").click()
    page.locator("a[href*='a=A+A+A+A']").first.click()
    has_in_link(page, "a=A+A+A+A")
    page.go_back()
    follow(page, "Odds")
    assert page.url == f"{address}/odds?games=100&a=K+Q"


def test_every_deal_outlasts_a_visit_to_replay_and_gives_way_quietly(visit, address):
    link = f"{address}/?shuffle=never&ranks=3&games=all"
    page = visit(link)
    follow(page, "The longest")
    has_in_link(page, "/replay")
    follow(page, "Explore")
    assert page.url == link
    slide(page, "Shuffling", "ArrowRight")
    settled(page)
    expect(page.locator(".war-notice")).to_have_count(0)
    shows(page, "Simulated games", "100,000")
    assert copied_link(page) == f"{address}/?ranks=3"


def test_a_second_copy_is_confirmed_for_as_long_as_the_first(visit, address):
    page = visit(f"{address}/?games=10")
    page.clock.install(time=0)
    page.clock.pause_at(1)
    for _ in range(2):
        copied_link(page)
        page.clock.run_for(1500)
    assert page.locator(".war-copy").inner_text() == "Link copied"
    page.clock.run_for(1000)
    assert page.locator(".war-copy").inner_text() == "Copy link"
