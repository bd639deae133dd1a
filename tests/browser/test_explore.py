import re
from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

import war
from tests.browser.actions import (
    answer,
    charts,
    download,
    follow,
    has_in_link,
    press,
    settled,
    slide,
    slow_down,
    wait_for_all_to_change,
)
from war.game.describe import paragraph


def test_each_slider_redraws_every_chart_and_a_long_run_sharpens_with_no_blank_frame(visit, address):
    page = visit(f"{address}/?games=2000")
    for label, part in [
        ("Face-down", "face_down=3"),
        ("Shuffling", "shuffle=pile"),
        ("Simulated", "games=5000"),
    ]:
        before = charts(page, 3)
        slide(page, label, "ArrowRight")
        has_in_link(page, part)
        wait_for_all_to_change(page, before)
    settled(page)
    median = war.simulate("face_down=3&shuffle=pile", games=5_000)["turns"]["median"]
    expect(page.get_by_text(f"Typical game: {median} turns")).to_be_visible()

    before = charts(page, 3)
    page.evaluate("""() => {
        window.blanks = 0;
        (function look() {
            window.blanks += document.querySelectorAll('.war-chart .cartesianlayer .subplot.xy').length !== 3;
            requestAnimationFrame(look);
        })();
    }""")
    slide(page, "Simulated", "End")
    expect(page.locator(".war-running")).to_contain_text("of 10,000,000 games")
    wait_for_all_to_change(page, before)
    wait_for_all_to_change(page, charts(page, 3))
    assert page.evaluate("window.blanks") == 0


@pytest.mark.parametrize("query", ["", "face_down=3&shuffle=never&players=4"])
def test_the_first_screen_holds_the_answer_the_sliders_the_ways_in_and_the_charts(visit, address, query):
    page = visit(f"{address}/?{query}")
    sliders = page.get_by_role("slider").all()
    ways = [page.get_by_text(label) for label in ("New to War?", "How much longer?", "Deal again")]
    assert len(sliders) == 3
    for width, height, in_sight in [(1440, 900, 3), (1280, 720, 1), (390, 750, 1)]:
        page.set_viewport_size({"width": width, "height": height})
        for part in (answer(page), *sliders, *ways, *page.locator(".war-chart").all()[:in_sight]):
            expect(part).to_be_in_viewport(ratio=1)
        assert sliders[0].bounding_box()["height"] >= 44
        labels = page.locator(".war-rules .war-slider > span")
        assert labels.evaluate_all("(all) => all.map((n) => n.scrollWidth - n.clientWidth)") == [0, 0, 0]
        first_screen = " ".join(page.locator(".war-ask, .war-lead, .war-rules").all_inner_texts())
        assert not re.search("seed|median|mean|deviation|±|Haqq|kebmoore", first_screen, re.IGNORECASE)
    assert page.evaluate("document.documentElement.scrollHeight") <= 2_500
    assert len(page.inner_text(".war-page").split()) < 550


def test_a_first_step_needs_no_server_and_moves_no_slider_under_the_thumb(visit, address):
    page = visit("about:blank", 390, 750, wait=False, has_touch=True)

    def is_drawn_ahead(response):
        return response.request.method == "POST" and "three cards face down" in response.text()

    with page.expect_response(is_drawn_ahead, timeout=60_000):
        page.goto(f"{address}/?games=5000")
    slider = page.get_by_role("slider", name="Face-down")
    before = slider.bounding_box()
    slow_down(page, 3600)
    slide(page, "Face-down", "ArrowRight")
    expect(page.locator(".war-rules-now")).to_contain_text("three cards face down")
    expect(page.locator(".war-change")).to_contain_text("shorter than with the standard rules")
    assert slider.bounding_box() == before


def test_the_games_save_and_a_picture_stands_alone_on_a_light_background(visit, address):
    page = visit(f"{address}/?face_down=3&games=2000", color_scheme="dark")
    figure = page.locator("figure").first
    files = {}
    for kind in ("SVG", "PNG"):
        figure.locator(".war-menu > summary").click()
        files[kind] = download(page, figure.get_by_role("button", name=kind))
    page.get_by_text("Take the data").click()
    games = download(page, page.get_by_role("link", name="Every game (CSV)"))
    assert games.suggested_filename == "war_face-down-3_seed-1_2000-games.csv"
    assert files["PNG"].suggested_filename == "war_face-down-3_seed-1_2000-games_length-in-turns.png"
    text = "".join(ElementTree.parse(files["SVG"].path()).getroot().itertext())
    title, rules = figure.get_by_role("heading").inner_text(), paragraph(war.Rules(face_down=3))
    command = "war simulate --face-down 3 --games 2000"  # Nobody else could open this server's address.
    for part in (title, rules, "2,000 games", "Standard rules", "Length in turns", war.__version__, command):
        assert part in text
    image = Image.open(files["PNG"].path()).convert("RGB")
    colours = [colour for _, colour in sorted(image.getcolors(10**6), reverse=True)]
    assert colours[0] == (255, 255, 255)
    assert colours[1][1] > colours[1][0] + 50  # The green bars.


def test_a_class_pastes_its_sheet_deals_again_and_watches_a_dot(visit, address):
    refused = "Anna\t12:30\nBen\t3l\nCleo\t8,5"
    page = visit(f"{address}/?games=10&{urlencode({'ours': refused})}", 390, 750)
    box = page.get_by_role("textbox", name="Type or paste")
    expect(page).to_have_url(f"{address}/?games=10")
    expect(page.locator(".war-asks .war-notice")).to_contain_text("'3l'")
    expect(box).to_have_value(refused)

    box.fill(sheet := refused.replace("3l", "30"))
    expect(page).to_have_url(f"{address}/?games=10&unit=minutes&ours=12%3A30+30+8.5")
    follow(page, "Your 3 games average 17 minutes, which is ordinary")
    expect(page.locator("[data-marked]")).to_be_in_viewport()
    for _ in range(2):
        press(page, "Deal again")
    expect(page.locator("[data-key=samples]")).to_contain_text("The last 3 samples of 10 games")
    settled(page)
    expect(box).to_have_value(sheet)

    seed = re.search(r"seed=\d+", page.url)[0]
    chart = page.locator(".war-chart").first
    chart.scroll_into_view_if_needed()
    expect(chart.locator(".trace").nth(3).locator(".point")).to_have_count(2)
    chart.locator(".point").first.click(force=True)
    expect(page).to_have_url(re.compile(rf"/replay\?.*{seed}"))
    page.go_back()
    expect(box).to_have_value("12:30 30 8.5")


def test_every_deal_is_one_tap_away_stays_on_explore_and_gives_way_quietly(visit, address):
    page = visit(f"{address}/?shuffle=never&ranks=2&games=200")
    press(page, "Play all 70 deals")
    expect(page.locator(".war-done")).to_have_text("All 70 deals: exact")
    expect(page.get_by_role("slider", name="Simulated")).to_have_attribute("aria-valuetext", "All 70 deals")
    assert "games" not in page.get_by_role("link", name="Odds", exact=True).get_attribute("href")
    follow(page, "The longest")
    has_in_link(page, "/replay")
    follow(page, "Explore")
    expect(page.locator(".war-done")).to_have_text("All 70 deals: exact")
    slide(page, "Shuffling", "ArrowRight")
    expect(page.locator(".war-done")).to_have_text("100,000 games")
    expect(page.locator(".war-notice")).to_have_count(0)
