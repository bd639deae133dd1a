import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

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

SQUARE = "section=map&suits=1&across=ranks&across_values=4,8,16,32&figure=mean&scale=log"


def names(page):
    return page.locator(".war-ranking a")


def open_variant(page, name):
    page.locator(".war-variants summary", has_text=name).click()
    return page.locator(".war-variants > details[open]")


def test_build_a_comparison_and_come_back_to_it(visit, address):
    page = visit(f"{address}/compare?games=2000")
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
        link == f"{address}/compare?games=2000&v2=bataille&v3=face_down%3D3%26shuffle%3Dpile&v4=face_down%3D1"
    )

    follow(page, "Odds")
    has_in_link(page, "/odds")
    settled(page)
    page.go_back()
    expect(page).to_have_url(link)
    expect(page.locator(".war-figures")).to_have_text(figures, use_inner_text=True)
    assert visit(link).locator(".war-figures").inner_text() == figures


def test_the_variants_names_stay_in_sight_at_the_foot_of_the_table(visit, address):
    page = visit(f"{address}/compare?games=200", 390, 400)
    page.locator(".war-figures tbody tr").last.evaluate("(row) => row.scrollIntoView({ block: 'end' })")
    expect(page.locator(".war-figures tbody tr").first).not_to_be_in_viewport()
    expect(page.locator(".war-figures thead")).to_be_in_viewport(ratio=0.9)


def test_a_cell_and_a_point_open_in_explore(visit, address):
    page = visit(f"{address}/compare?section=map&games=200&jokers=2")
    page.locator(".war-map tr").nth(6).get_by_role("link").nth(2).click()
    expect(page).to_have_url(f"{address}/?face_down=5&shuffle=pile&jokers=2&games=200")
    page.go_back()
    settled(page)
    press(page, "Length by pack size")
    expect(answer(page)).to_contain_text("Double the pack from 52 cards to 104")
    settled(page)
    charts(page, 1)
    page.locator(".war-plot .point").nth(5).click(force=True)
    expect(page).to_have_url(f"{address}/?ranks=16&games=200")


def test_choosing_another_rule_drops_the_values_typed_for_the_last(visit, address):
    page = visit(f"{address}/compare?section=map&across=ranks&games=20")
    type_into(page, "Its values", "50..52")
    expect(page.locator(".war-notice")).to_contain_text("ranks=51")
    expect(page.get_by_role("textbox", name="Its values")).to_have_value("50..52")
    page.get_by_label("Rule across").select_option("jokers")
    expect(page).to_have_url(f"{address}/compare?games=20&section=map&across=jokers")
    expect(page.locator(".war-exhibit h2")).to_have_text("A typical game (turns), by jokers")


@pytest.mark.parametrize(
    ("view", "in_picture"),
    [
        ("v1=bataille&v2=default", "Bataille"),
        ("section=map", "Mix each trick"),
        (SQUARE, "Cards in the pack"),
        ("section=bedtime", "Your rules now"),
        ("section=strategy", "High cards first"),
    ],
)
def test_each_section_opens_on_an_answer_and_a_picture_that_saves(visit, address, view, in_picture):
    page = visit(f"{address}/compare?{view}&games=200", 390, 750)
    exhibit = page.locator(".war-lead .war-exhibit")
    expect(answer(page)).to_be_in_viewport(ratio=1)
    expect(exhibit.locator(".war-shown")).to_be_in_viewport(ratio=0.75)
    assert not clipped(page)
    page.set_viewport_size({"width": 320, "height": 750})
    assert not clipped(page)
    assert page.evaluate(
        "[...document.querySelectorAll('.war-scroll')].every((n) => n.scrollWidth <= n.clientWidth + 1)"
    )
    exhibit.get_by_text("Picture").click()
    picture = Path(download(page, exhibit.get_by_role("button", name="SVG")).path()).read_text()
    assert f">{in_picture}<" in picture
    assert "games each, seed 1. Source: War Lab" in picture


def test_a_ready_question_leaves_my_rules_for_the_other_pages(visit, address):
    page = visit(f"{address}/compare?ranks=6&games=200&section=map")
    slow_down(page, 0.5)
    press(page, "Length by pack size")
    slide(page, "Shuffling", "ArrowRight")
    has_in_link(page, "map_rules=shuffle%3Dpile")
    expect(page.locator(".war-says")).to_contain_text("a side pile")
    follow(page, "Explore")
    expect(page).to_have_url(f"{address}/?ranks=6&games=200")
