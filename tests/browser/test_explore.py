import pandas as pd
import pytest
from playwright.sync_api import expect

import war
from benchmarks import harness
from tests.browser.actions import (
    answer,
    charts,
    download,
    has_in_link,
    settled,
    slide,
    wait_for_all_to_change,
)


def test_each_slider_redraws_every_chart_and_goes_into_the_link(visit, address):
    page = visit(address)
    settled(page)
    for label, part in [
        ("Face-down", "face_down=3"),
        ("Shuffling", "shuffle=pile"),
        ("Number of", "games=200000"),
    ]:
        before = charts(page, 3)
        slide(page, label, "ArrowRight")
        has_in_link(page, part)
        wait_for_all_to_change(page, before)
    settled(page, "200,000 games")
    median = war.simulate("face_down=3&shuffle=pile", games=200_000)["turns"]["median"]
    expect(answer(page)).to_contain_text(f"{median} turns")
    page.get_by_role("button", name="Copy link").click()
    assert (
        page.evaluate("navigator.clipboard.readText()") == f"{address}/?face_down=3&shuffle=pile&games=200000"
    )


def test_quick_changes_are_all_kept_and_back_undoes_one(visit, address):
    page = visit(address)
    for count in range(3, 7):
        slide(page, "Face-down", "ArrowRight")
        expect(page.get_by_role("slider", name="Face-down")).to_have_attribute("aria-valuetext", str(count))
    slide(page, "Shuffling", "ArrowLeft")
    has_in_link(page, "face_down=6&shuffle=never")
    settled(page)
    slide(page, "Shuffling", "ArrowRight")
    expect(page.get_by_text("in random order")).to_be_visible()
    settled(page)
    page.go_back()
    expect(page.get_by_text("unshuffled, the winner's card first")).to_be_visible()


def test_a_long_run_sharpens_with_no_blank_frame_and_is_dropped_for_a_new_one(visit, address):
    page = visit(f"{address}/?seed=77")
    before = charts(page, 3)
    page.evaluate("""() => {
        window.blanks = 0;
        (function look() {
            window.blanks += document.querySelectorAll('.war-chart .cartesianlayer .subplot.xy').length !== 3;
            requestAnimationFrame(look);
        })();
    }""")
    slide(page, "Number of", "End")
    expect(page.locator(".war-running")).to_contain_text("of 10,000,000 games")
    wait_for_all_to_change(page, before)
    wait_for_all_to_change(page, charts(page, 3))
    slide(page, "Number of", "Home")
    settled(page, "1,000 games")
    assert page.evaluate("window.blanks") == 0


def test_a_bad_value_is_named_as_plain_text_and_the_rest_applies(visit, address):
    page = visit(f"{address}/?face_down=<img src=//x.invalid>**b**&shuffle=pile&[x](y)=1")
    expect(page.locator(".war-notice")).to_contain_text("face_down cannot be '<img src=//x.invalid>**b**'")
    expect(page.locator(".war-notice")).to_contain_text("'[x](y)'")
    expect(page.get_by_text("Won cards wait on a side pile")).to_be_visible()


def test_rules_survive_a_page_switch_and_records_open_in_replay(visit, address):
    page = visit(f"{address}/?face_down=4&seed=7")
    figures = war.simulate("face_down=4", seed=7)["turns"]
    page.get_by_role("link", name="The longest").click()
    expect(answer(page)).to_contain_text(f"after {figures['max']:,} turns")
    has_in_link(page, f"/replay?face_down=4&seed=7&game={figures['longest_game']}")
    for name, path in (("Odds", "/odds?face_down=4&seed=7"), ("Explore", "/?face_down=4&seed=7")):
        page.get_by_role("link", name=name).hover()
        expect(page.get_by_role("link", name=name)).to_have_js_property("href", address + path)
        page.get_by_role("link", name=name).click()
        expect(page).to_have_url(address + path)
        settled(page)
        expect(page.get_by_role("slider", name="Face-down")).to_have_attribute("aria-valuetext", "4")


def test_a_preset_moves_the_sliders_and_a_cleared_box_keeps_its_value(visit, address):
    page = visit(f"{address}/?pace=5&games=1000")
    page.get_by_role("combobox", name="Preset").click()
    page.get_by_role("option", name="Pyanitsa").click()
    has_in_link(page, "face_down=1&ranks=9&low_beats_high=true")
    expect(page.get_by_role("slider", name="Face-down")).to_have_attribute("aria-valuetext", "1")
    page.get_by_text("Seed and pace").click()
    pace = page.get_by_role("spinbutton", name="Seconds per card")
    pace.fill("")
    pace.press("Enter")
    expect(pace).to_have_value("5")


def test_downloads_hold_the_run(visit, address, tmp_path):
    page = visit(f"{address}/?face_down=1&games=2000&seed=5")
    settled(page, "2,000 games")
    war.simulate("face_down=1", games=2000, seed=5, out=tmp_path / "games.csv")
    games = pd.read_csv(tmp_path / "games.csv")

    file = download(page, page.get_by_role("button", name="Every game (CSV)"))
    assert file.suggested_filename == "war_face-down-1_seed-5_2000-games.csv"
    assert file.path().read_bytes() == (tmp_path / "games.csv").read_bytes()
    file = download(page, page.get_by_role("button", name="Every game (Parquet)"))
    assert pd.read_parquet(file.path())["turns"].tolist() == games["turns"].tolist()
    file = download(page, page.locator(".st-key-csv-weight").get_by_role("button"))
    assert pd.read_csv(file.path())["Games"].tolist() == games.groupby("weight").size().tolist()
    sheets = pd.read_excel(
        download(page, page.get_by_role("button", name="Excel")).path(), None, engine="openpyxl"
    )
    settings = dict(sheets["Rules"].to_numpy())
    assert (settings["face_down"], settings["seed"], settings["version"]) == ("1", "5", war.__version__)
    assert sheets["Length in turns"]["Games"].sum() == 2000


def test_a_deep_link_opens_on_a_fresh_server_and_again_after_a_restart(visit):
    port, plain = harness.free_port(), harness.STREAMLIT
    turns = war.replay(game=4711, seed=7)["turns"]
    with harness.server(plain, port=port) as (address, _):
        page = visit(f"{address}/replay?seed=7&game=4711")
        expect(answer(page)).to_contain_text(f"after {turns:,} turns")
        expect(page.get_by_role("link", name="Explore")).to_be_visible()
        page.get_by_role("button", name="Forward one turn").click()
        has_in_link(page, "turn=1")
    with harness.server(plain, port=port):
        page.reload()
        expect(answer(page)).to_contain_text(f"after {turns:,} turns")
        expect(page.locator(".war-log li")).to_contain_text(["Turn 1:"])


def test_on_a_phone_the_sliders_are_one_tap_away(visit, address):
    page = visit(address, width=390)
    expect(answer(page)).to_be_in_viewport()
    expect(page.get_by_role("slider")).to_have_count(0)  # Out of the keyboard's way while it is closed.
    page.get_by_role("button", name="Change the rules").click()
    for label in ("Number of games", "Face-down cards in a war", "Shuffling won cards"):
        expect(page.get_by_test_id("stSidebar").get_by_text(label, exact=True)).to_be_in_viewport()
    page.reload()
    expect(page.get_by_role("button", name="Change the rules")).to_be_in_viewport()


@pytest.mark.parametrize("path", ["", "replay", "compare", "compare?section=map", "odds", "published"])
def test_no_page_is_wider_than_a_phone(visit, address, path):
    page = visit(f"{address}/{path}{'&' if '?' in path else '?'}games=1000", width=390, color_scheme="dark")
    expect(answer(page)).to_be_visible()
    assert page.get_by_test_id("stMain").evaluate("(main) => main.scrollWidth - main.clientWidth") == 0
