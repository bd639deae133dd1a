"""Odds in a browser: no tap or typing is lost, and the link is what is on screen."""

import pytest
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
    slide,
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


def test_back_from_a_sample_game_is_the_page_as_it_was_left(visit, address):
    page = visit(f"{address}/odds?games=2000")
    shows(page, "3 of the aces", aces=3)
    follow(page, "Watch a sample game")
    has_in_link(page, "/replay?games=2000&a=")
    settled(page)
    page.go_back()
    expect(page).to_have_url(f"{address}/odds?games=2000")
    shows(page, "3 of the aces", aces=3)


def test_six_quick_taps_on_a_slow_server_are_six_cards(visit, address):
    page = visit(f"{address}/odds?games=2000&seen=", **PHONE)
    slow_down(page, 1.5)
    places = set()
    for card in ("A", "K", "K", "2", "10", "7"):
        tap(page, card)
        page.wait_for_timeout(300)
        places.add(page.locator(".war-taps").bounding_box()["y"])
    expect(box(page, SEEN)).to_have_value("A K K 2 10 7")
    shows(page, "those first 6 cards", seen="A K K 2 10 7")
    assert places == {page.locator(".war-taps").bounding_box()["y"]}


@pytest.mark.parametrize("typed", [" 4 9", ", four, nine"])
def test_undo_after_typing_two_more_takes_back_one(visit, address, typed):
    page = visit(f"{address}/odds?games=2000&seen=A+K")
    slow_down(page, 0.7)
    box(page, SEEN).press("End")
    box(page, SEEN).press_sequentially(typed)
    tap(page, "Undo")
    expect(box(page, SEEN)).to_have_value("A K 4")
    shows(page, "those first 3 cards", seen="A K 4")


def test_undo_after_a_typo_takes_the_typo_back(visit, address):
    page = visit(f"{address}/odds?games=2000&holds=A+K+kween")
    tap(page, "Undo")
    shows(page, "those 2 cards among your 26", holds="A K")


def test_a_short_hand_becomes_some_cards_and_is_remembered(visit, address):
    page = visit(f"{address}/odds?games=2000&a=K+Q&minutes=20")
    press(page, "These are only some of my 26")
    expect(page).to_have_url(f"{address}/odds?games=2000&holds=K+Q&minutes=20")
    press(page, "Any")
    shows(page, "those 2 cards among your 26", holds="K Q")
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


def test_each_mode_keeps_what_it_was_given(visit, address):
    page = visit(f"{address}/odds?games=2000")
    press(page, "The card count")
    slide(page, "Cards that I hold", "ArrowRight")
    press(page.locator(".war-known"), "2")
    shows(page, "35 cards (including 2 of the aces) against 17", cards=35, aces=2)
    press(page, "My whole hand")
    expect(box(page, HAND)).to_be_visible()
    tap(page, "A", "A", "A", "A", "A")
    shows(page, "these 4 cards against 48", a="A A A A")
    press(page, "The card count")
    press(page, "Not sure")
    expect(page).to_have_url(f"{address}/odds?games=2000&cards=35")
    shows(page, "35 cards against 17", cards=35)


@pytest.mark.parametrize("known", ["seen=", "a=40&b=39&ranks=40&suits=1"])
def test_on_a_phone_the_answer_stays_in_sight_while_cards_are_tapped(visit, address, known):
    page = visit(f"{address}/odds?games=100&{known}", 390, 600)
    for card in ("2", "9"):
        tap(page, card)
        settled(page)
        expect(answer(page)).to_be_in_viewport(ratio=1)


def test_every_mode_opens_on_a_chart_with_nothing_clipped(visit, address):
    page = visit(f"{address}/odds?games=1000&suits=8&jokers=2", 320, 750)
    modes = (
        "The card count",
        "Some of my cards",
        "My first cards",
        "My whole hand",
        "My deck weight",
        "My aces",
    )
    for mode in (*modes, "Comebacks", "What predicts a win"):
        press(page, mode)
        settled(page)
        expect(page.locator(".war-chart .plot-container").first).to_be_attached()
        assert clipped(page) == []
