import re
from xml.etree import ElementTree

import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

import war
from benchmarks import harness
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
    type_into,
    wait_for_all_to_change,
)
from war.game.describe import paragraph


def test_each_slider_redraws_every_chart_and_goes_into_the_link(visit, address):
    page = visit(address)
    for label, part in [
        ("Face-down", "face_down=3"),
        ("Shuffling", "shuffle=pile"),
        ("Simulated", "games=200000"),
    ]:
        before = charts(page, 3)
        slide(page, label, "ArrowRight")
        has_in_link(page, part)
        wait_for_all_to_change(page, before)
    settled(page)
    median = war.simulate("face_down=3&shuffle=pile", games=200_000)["turns"]["median"]
    expect(page.locator(".war-tiles b").first).to_have_text(f"{median} turns")


def test_a_long_run_sharpens_with_no_blank_frame(visit, address):
    page = visit(f"{address}/?seed=77")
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
@pytest.mark.parametrize(("width", "height", "in_sight"), [(1440, 900, 3), (1280, 720, 1), (390, 750, 1)])
def test_the_first_screen_holds_the_answer_the_sliders_and_the_charts(
    visit, address, query, width, height, in_sight
):
    page = visit(f"{address}/?{query}", width, height)
    sliders = page.get_by_role("slider").all()
    assert len(sliders) == 3
    for part in (answer(page), *sliders, *page.locator(".war-chart").all()[:in_sight]):
        expect(part).to_be_in_viewport(ratio=1)
    assert sliders[0].bounding_box()["height"] >= 44
    labels = page.locator(".war-rules .war-slider > span")
    assert labels.evaluate_all("(all) => all.map((n) => n.scrollWidth - n.clientWidth)") == [0, 0, 0]
    first_screen = page.locator(".war-ask, .war-lead, .war-rules").all_inner_texts()
    assert not re.search("seed|median|mean|deviation|±|Haqq|kebmoore", " ".join(first_screen), re.IGNORECASE)


def test_no_slider_moves_under_a_thumb(visit, address):
    page = visit(address, 390, 750)
    slider = page.get_by_role("slider", name="Face-down")
    before = slider.bounding_box()
    slide(page, "Face-down", "ArrowRight")
    expect(page.locator(".war-change")).to_contain_text("shorter than with the standard rules")
    assert slider.bounding_box() == before


def test_a_first_step_needs_no_server_though_the_page_was_never_touched(visit, address):
    page = visit("about:blank", 390, 750, wait=False, has_touch=True)
    with page.expect_websocket() as opened:
        page.goto(f"{address}/?games=1000")
    opened.value.wait_for_event(
        "framereceived", lambda frame: b"three cards face down" in frame, timeout=60_000
    )
    slow_down(page, 3600)
    slide(page, "Face-down", "ArrowRight")
    expect(page.locator(".war-rules-now")).to_contain_text("three cards face down")


def test_a_picture_stands_alone_on_a_light_background(visit, address):
    page = visit(f"{address}/?face_down=3&games=2000", color_scheme="dark")
    figure = page.locator("figure").first
    files = {}
    for kind in ("SVG", "PNG"):
        figure.get_by_text("Picture").click()
        files[kind] = download(page, figure.get_by_role("button", name=kind))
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


def test_downloads_hold_the_run(visit, address, tmp_path):
    page = visit(f"{address}/?face_down=1&games=2000&seed=5")
    war.simulate("face_down=1", games=2000, seed=5, out=tmp_path / "games.csv")
    games = pd.read_csv(tmp_path / "games.csv")

    file = download(page, page.get_by_role("link", name="Every game (CSV)"))
    assert file.suggested_filename == "war_face-down-1_seed-5_2000-games.csv"
    assert file.path().read_bytes() == (tmp_path / "games.csv").read_bytes()
    file = download(page, page.get_by_role("link", name="Every game (Parquet)"))
    assert pd.read_parquet(file.path())["turns"].tolist() == games["turns"].tolist()
    file = download(page, page.locator("figure[data-key=weight]").get_by_role("link", name="CSV"))
    assert pd.read_csv(file.path())["Games"].tolist() == games.groupby("weight").size().tolist()
    sheets = pd.read_excel(
        download(page, page.get_by_role("link", name="Excel")).path(), None, engine="openpyxl"
    )
    settings = dict(sheets["Rules"].to_numpy())
    assert (settings["face_down"], settings["seed"], settings["version"]) == ("1", "5", war.__version__)
    assert sheets["Length in turns"]["Games"].sum() == 2000


def test_every_deal_is_one_tap_away_and_stays_on_explore(visit, address):
    page = visit(f"{address}/?ranks=3&face_down=0&shuffle=never&war_order=top-down")
    press(page, "Play all 34,650 deals")
    expect(page.locator(".war-done")).to_have_text("All 34,650 deals: exact")
    expect(page.get_by_role("slider", name="Simulated")).to_have_attribute(
        "aria-valuetext", "All 34,650 deals"
    )
    page.get_by_role("link", name="Odds").click()
    settled(page)
    assert "games" not in page.url


def test_a_deep_link_opens_on_a_fresh_server_and_again_after_a_restart(visit):
    port, plain = harness.free_port(), harness.STREAMLIT
    with harness.server(plain, port=port) as (address, _):
        page = visit(f"{address}/odds?aces=4&games=1000")
        slide(page, "Face-down", "ArrowRight")
        expect(page.locator(".war-page")).to_contain_text("three cards face down")
    slide(page, "Face-down", "ArrowRight")  # With no server to hear of it.
    with harness.server(plain, port=port):
        expect(page.locator(".war-page")).to_contain_text("four cards face down")
        assert page.url == f"{address}/odds?face_down=4&games=1000&aces=4"


def test_a_phone_has_a_short_page_with_the_ways_in_on_its_first_screen(visit, address):
    page = visit(address, 390, 750)
    assert page.evaluate("document.documentElement.scrollHeight") < 3_200
    assert len(page.inner_text(".war-page").split()) < 550
    for label in ("New to War?", "In the middle of a game?", "Deal again"):
        expect(page.get_by_text(label)).to_be_in_viewport(ratio=1)


def test_a_class_pastes_its_games_deals_again_and_watches_a_dot(visit, address):
    page = visit(f"{address}/?games=10", 390, 750)
    type_into(page, "Type or paste", "Minutes\n12:30\n3l\n8,5")
    expect(page.locator(".war-notice")).to_contain_text("'3l'")
    expect(page.get_by_role("textbox", name="Type or paste")).to_have_value("Minutes\n12:30\n3l\n8,5")
    type_into(page, "Type or paste", "Minutes\n12:30\n30\n8,5")
    follow(page, "Your 3 games average 17 minutes, which is ordinary")
    expect(page.locator("[data-marked]")).to_be_in_viewport()
    for _ in range(2):
        press(page, "Deal again")
    expect(page.locator("[data-key=samples]")).to_contain_text("The last 3 samples of 10 games")
    settled(page)
    seed = re.search(r"seed=\d+", page.url)[0]
    chart = page.locator(".war-chart").first
    chart.scroll_into_view_if_needed()
    expect(chart.locator(".trace").nth(2).locator(".point")).to_have_count(2)
    chart.locator(".point").first.click(force=True)
    expect(page).to_have_url(re.compile(rf"/replay\?.*{seed}"))


def test_every_deal_survives_a_replay_and_gives_way_quietly(visit, address):
    page = visit(f"{address}/?shuffle=never&ranks=2&games=all")
    follow(page, "The longest")
    has_in_link(page, "/replay")
    follow(page, "Explore")
    expect(page.locator(".war-done")).to_have_text("All 70 deals: exact")
    slide(page, "Shuffling", "ArrowRight")
    expect(page.locator(".war-done")).to_have_text("100,000 games")
    expect(page.locator(".war-notice")).to_have_count(0)
