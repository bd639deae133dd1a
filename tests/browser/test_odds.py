"""Odds in a browser: no tap or typing is lost, and the link is what is on screen."""

from playwright.sync_api import expect

import war
from tests.browser.actions import (
    answer,
    clipped,
    copied_link,
    follow,
    has_in_link,
    press,
    settled,
    slow_down,
    type_into,
)

PHONE = {"width": 390, "height": 750}
SEEN, HAND = "My first cards", "Every card that I have"


def box(page, label):
    return page.get_by_role("textbox", name=label)


def tap(page, *cards):
    for card in cards:
        press(page.locator(".war-taps"), card)


def shows(page, condition, **known):
    """The page has settled on the answer that `war.odds` gives."""
    wins = war.odds(games=2_000, **known)["outcomes"]["a"] / 2_000
    expect(answer(page)).to_have_text(f"With {condition}, you win {wins:.0%} of games.")
    settled(page)


def test_six_quick_taps_on_a_slow_server_are_six_cards(visit, address):
    page = visit(f"{address}/odds?games=2000&seen=", **PHONE)
    slow_down(page, 0.8)
    places = set()
    for card in ("A", "K", "K", "2", "10", "7"):
        tap(page, card)
        page.wait_for_timeout(150)
        places.add(page.locator(".war-taps").bounding_box()["y"])
    expect(box(page, SEEN)).to_have_value("A K K 2 10 7")
    shows(page, "those first 6 cards", seen="A K K 2 10 7")
    assert places == {page.locator(".war-taps").bounding_box()["y"]}


def test_undo_takes_back_one_card_after_typing_and_after_a_typo(visit, address):
    page = visit(f"{address}/odds?games=2000&seen=A+K")
    slow_down(page, 0.7)
    for typed, left in ((" 4 9", "A K 4"), (", four, nine", "A K 4 4"), (" kween", "A K 4 4")):
        box(page, SEEN).press("End")
        box(page, SEEN).press_sequentially(typed)
        tap(page, "Undo")
        expect(box(page, SEEN)).to_have_value(left)
    shows(page, "those first 4 cards", seen="A K 4 4")


def test_a_short_hand_becomes_some_cards_and_is_remembered_as_is_the_page_left_for_a_game(visit, address):
    page = visit(f"{address}/odds?games=2000&a=K+Q")
    press(page, "These are only some of my 26")
    shows(page, "those 2 cards among your 26", holds="K Q")
    follow(page, "Watch a sample game")
    has_in_link(page, "/replay?games=2000&a=")
    page.go_back()
    expect(page).to_have_url(f"{address}/odds?games=2000&holds=K+Q")
    press(page, "My whole hand")
    shows(page, "these 2 cards against 50", a="K Q")


def test_the_link_copied_straight_after_editing_a_hand_has_that_hand(visit, address):
    page = visit(f"{address}/odds?games=2000&a=A+A")
    slow_down(page, 1)
    type_into(page, HAND, "A K 7")
    link = copied_link(page)
    assert link == f"{address}/odds?games=2000&a=A+K+7"
    shows(visit(link), "these 3 cards against 49", a="A K 7")


def test_long_typing_with_a_slip_survives_a_reload(visit, address):
    page = visit(f"{address}/odds?games=2000&a=A&b=K")
    hand = ", ".join(["queen of diamonds", "seven of hearts"] * 25)
    a, b = hand, f"{hand}, kween of clubs"
    assert len(a + b) > 1_700
    type_into(page, HAND, a)
    type_into(page, "B's whole hand", b)
    page.reload()
    expect(page.locator(".war-notice")).to_contain_text("kween")
    expect(box(page, HAND)).to_have_value(a)
    expect(box(page, "B's whole hand")).to_have_value(b)


def test_at_the_table_each_thing_known_sharpens_the_answer_and_is_kept(visit, address):
    page = visit(f"{address}/odds?games=2000&a=A+A", has_touch=True, **PHONE)
    page.get_by_role("button", name="How much longer?").tap()
    page.get_by_role("spinbutton", name="Minutes played").fill("25")
    expect(answer(page)).to_contain_text("After 25 minutes")
    page.get_by_role("spinbutton", name="My cards now").fill("35")
    page.get_by_role("spinbutton", name="Minutes to bedtime").fill("10")
    expect(page.locator(".war-chosen")).to_contain_text("Count the cards at bedtime")
    expect(answer(page)).to_contain_text("With 35 cards against 17")
    for tab in ("Head start", "My chances", "My whole hand"):
        press(page, tab)
        settled(page)
    expect(box(page, HAND)).to_have_value("A A")
    press(page, "How much longer?")
    expect(page).to_have_url(f"{address}/odds?games=2000&played=25&cards=35&minutes=10")
    settled(page)
    expect(page.locator(".war-sections [aria-pressed=true]")).to_have_text("How much longer?")


def test_a_released_link_to_bedtime_opens_on_odds_and_keeps_its_file(visit, address):
    query = "section=bedtime&games=200&cards=35"
    page = visit(f"{address}/compare?{query}")
    expect(page).to_have_url(f"{address}/odds?played=0&minutes=15&games=200&cards=35")
    file = page.request.get(f"{address}/data/compare/bedtime.csv?{query}").text()
    assert "Count the cards at bedtime,100" in file
    page.get_by_role("spinbutton", name="My cards now").fill("")
    page.keyboard.press("Tab")
    expect(answer(page)).to_contain_text("From a new deal")


def test_on_a_phone_the_answer_stays_in_sight_while_cards_are_tapped(visit, address):
    page = visit(f"{address}/odds?games=100&a=40&b=39&ranks=40&suits=1", 390, 600)
    for card in ("2", "9"):
        tap(page, card)
        settled(page)
        expect(answer(page)).to_be_in_viewport(ratio=1)


def test_every_question_opens_on_a_chart_with_nothing_clipped_and_is_short(visit, address):
    page = visit(f"{address}/odds?games=1100&ranks=6&suits=8&jokers=2&weight=3&minutes=5", 320, 750)
    modes = ("My deck weight", "Some of my cards", "My first cards", "My whole hand", "My aces")
    for tab in (*modes, "How much longer?", "Head start", "Comebacks", "What predicts a win"):
        press(page, tab)
        settled(page)
        page.locator(".war-chart").first.scroll_into_view_if_needed()
        expect(page.locator(".war-chart .plot-container").first).to_be_attached()
        assert clipped(page) == []
        assert page.evaluate("document.documentElement.scrollHeight") <= 2_500, tab
