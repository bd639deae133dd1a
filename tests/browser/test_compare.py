import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import war
from tests.browser.actions import (
    answer,
    charts,
    clipped,
    download,
    follow,
    has_in_link,
    press,
    settled,
    slide,
    slow_down,
    type_into,
)

ALL_FIT = "(kind) => [...document.querySelectorAll(kind)].every((n) => n.scrollWidth <= n.clientWidth + 1)"


def names(page):
    return page.locator(".war-ranking a")


def open_variant(page, name):
    page.locator(".war-variants summary", has_text=name).click()
    return page.locator(".war-variants > details[open]")


def test_build_a_comparison_and_come_back_to_it(visit, address):
    page = visit(f"{address}/compare?games=200")
    open_variant(page, "One face down").get_by_label("Start from").select_option("bataille")
    settled(page)
    slide(open_variant(page, "Three face down"), "Shuffling", "ArrowRight")
    settled(page)
    press(page, "Add a variant")
    expect(names(page)).to_have_count(4)
    press(open_variant(page, "Two face down"), "Remove this variant")
    expect(names(page)).to_have_text(
        ["Bataille", re.compile("Three face down, a side pile"), re.compile("One face down")]
    )
    settled(page)
    link, figures = page.url, page.locator(".war-figures").inner_text()
    assert (
        link == f"{address}/compare?games=200&v2=bataille&v3=face_down%3D3%26shuffle%3Dpile&v4=face_down%3D1"
    )

    follow(page, "Odds")
    has_in_link(page, "/odds")
    settled(page)
    page.go_back()
    expect(page).to_have_url(link)
    expect(page.locator(".war-figures")).to_have_text(figures, use_inner_text=True)
    assert visit(link).locator(".war-figures").inner_text() == figures


def test_many_variants_fit_a_small_phone_and_their_names_stay_in_sight(visit, address):
    variants = "&".join(f"v{n}={name}" for n, name in enumerate(list(war.PRESETS)[-6:], 1))
    page = visit(f"{address}/compare?games=200&{variants}", 320, 380)
    assert not clipped(page)
    assert page.evaluate(ALL_FIT, ".war-figures th")
    page.locator(".war-figures tbody tr").last.evaluate("(row) => row.scrollIntoView({ block: 'end' })")
    expect(page.locator(".war-figures thead")).to_be_in_viewport(ratio=0.9)
    assert page.locator(".war-figures tbody").bounding_box()["y"] < 0


def test_a_cell_and_a_point_open_in_explore_and_a_ready_question_leaves_my_rules(visit, address):
    page = visit(f"{address}/compare?section=map&games=200&ranks=6")
    page.locator(".war-map tr").nth(6).get_by_role("link").nth(2).click()
    expect(page).to_have_url(f"{address}/?face_down=5&shuffle=pile&ranks=6&games=200")
    page.go_back()
    settled(page)
    slow_down(page, 0.5)
    press(page, "Length by pack size")
    slide(page, "Shuffling", "ArrowRight")
    has_in_link(page, "map_rules=shuffle%3Dpile")
    expect(page.locator(".war-rules-now")).to_contain_text("a side pile")
    slow_down(page, 0)
    expect(page.get_by_label("Cards in each pack")).to_have_value("16, 24, 32, 40, 52, 64, 80, 104")
    type_into(page, "Cards in each pack", "")
    expect(page.get_by_label("Cards in each pack")).to_have_value("")
    type_into(page, "Cards in each pack", "52, 104")
    expect(answer(page)).to_contain_text("Double the pack from 52 cards to 104")
    settled(page)
    charts(page, 1)
    expect(page.locator(".war-plot .point")).to_have_count(2)
    page.locator(".war-plot .point").last.click(force=True)
    expect(page).to_have_url(f"{address}/?shuffle=pile&ranks=26&games=200")
    follow(page, "Explore")
    expect(page).to_have_url(f"{address}/?ranks=6&games=200")


def test_choosing_another_rule_drops_the_values_typed_for_the_last(visit, address):
    page = visit(f"{address}/compare?section=map&across=suits&games=20")
    type_into(page, "Its values", "7..9")
    expect(page.locator(".war-notice")).to_contain_text("suits cannot be '9'")
    expect(page.get_by_role("textbox", name="Its values")).to_have_value("7..9")
    page.get_by_label("Rule across").select_option("jokers")
    expect(page).to_have_url(f"{address}/compare?games=20&section=map&across=jokers")
    expect(page.locator(".war-exhibit h2")).to_have_text("A typical game (turns), by jokers")


@pytest.mark.parametrize(
    ("view", "in_picture"),
    [
        ("", "Three face down"),
        ("section=map", "Mix each trick"),
        ("section=map&suits=1&across=ranks&across_values=4,8,16,32&scale=log", "Cards in the pack"),
        ("section=strategy", "High cards first"),
    ],
)
def test_each_section_opens_on_an_answer_and_a_picture_that_saves(visit, address, view, in_picture):
    page = visit(f"{address}/compare?{view}&games=1000", 390, 750)
    exhibit = page.locator(".war-lead .war-exhibit")
    expect(answer(page)).to_be_in_viewport(ratio=1)
    expect(exhibit.locator(".war-shown")).to_be_in_viewport(ratio=0.75)
    assert page.evaluate("document.documentElement.scrollHeight") <= 2_500
    assert not clipped(page)
    page.set_viewport_size({"width": 320, "height": 750})
    assert not clipped(page)
    assert page.evaluate(ALL_FIT, ".war-scroll")
    exhibit.locator(".war-menu > summary").click()
    picture = Path(download(page, exhibit.get_by_role("button", name="SVG")).path()).read_text()
    assert f">{in_picture}<" in picture
    assert "games each, seed 1. Source: War Lab" in picture
