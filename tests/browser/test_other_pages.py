import re

import pandas as pd
from playwright.sync_api import expect

import war
from tests.browser.actions import answer, charts, download, has_in_link, settled, slide, type_into


def test_type_a_deal_step_through_it_and_reopen_its_link(visit, address):
    page = visit(f"{address}/replay?shuffle=never&face_down=1")
    page.get_by_text("My own deal").click()
    type_into(page, "A's cards", "A♠ 7 2 X9")
    type_into(page, "B's cards", "3, seven, 4, 5")
    expect(page.locator(".war-notice")).to_contain_text("'X9' (A's hand, card 4)")
    expect(page.get_by_role("textbox", name="A's cards")).to_have_value("A♠ 7 2 X9")
    type_into(page, "A's cards", "A♠ 7 2 K")
    expect(page.locator(".war-hand li")).to_have_text(["A", "7", "2", "K", "3", "7", "4", "5"])
    expect(answer(page)).to_have_text("A wins after 2 turns.")

    page.get_by_role("button", name="Forward one turn").click()
    expect(page.locator(".war-stack b")).to_have_text(["5", "3"])
    page.get_by_role("button", name="Next war").click()
    expect(page.locator(".war-call")).to_contain_text("War! A takes 6 cards.")
    expect(page.locator(".war-down")).to_have_count(2)
    page.get_by_role("button", name="Back one turn").click()
    has_in_link(page, "turn=1")

    again = visit(page.url)
    expect(again.locator(".war-stack b")).to_have_text(["5", "3"])
    expect(again.get_by_role("textbox", name="B's cards")).to_have_value("3, seven, 4, 5")


def test_a_downloaded_deal_opens_again_and_a_bad_file_is_named(visit, address):
    page = visit(f"{address}/replay?game=9&ranks=6&jokers=1&games=1000")
    expect(page.locator(".war-hand li")).to_have_count(25)
    cards = page.locator(".war-hand li").all_inner_texts()
    saved = download(page, page.locator(".st-key-deal").get_by_role("button")).path()
    log = pd.read_csv(download(page, page.get_by_role("button", name="The log (CSV)")).path())
    assert log.to_dict("records") == war.replay("ranks=6&jokers=1", game=9)["log"]

    page = visit(f"{address}/replay?a=")
    page.get_by_role("button", name="Open a file").click()
    bad = {"name": "<b>**x**.txt", "mimeType": "text/plain", "buffer": b"A K\n2 Z"}
    page.locator("input[type=file]").set_input_files(bad)
    expect(page.locator(".war-notice")).to_contain_text("<b>**x**.txt was not opened")
    page.locator("input[type=file]").set_input_files(saved)
    expect(page.locator(".war-hand li")).to_have_text(cards)


def test_editing_a_deal_starts_from_the_same_game(visit, address):
    page = visit(f"{address}/replay?game=5&games=1000")
    ending = answer(page).inner_text().removeprefix("Game 5. ")
    page.get_by_role("link", name="Edit this deal").click()
    expect(answer(page)).to_have_text(ending)


def test_typing_survives_a_page_switch(visit, address):
    page = visit(f"{address}/odds?a=A+K&games=1000")
    type_into(page, "My cards", "A K Q 5")
    has_in_link(page, "a=A+K+Q+5")
    page.get_by_role("link", name="Replay").click()
    expect(answer(page)).to_contain_text("Game 1.")
    expect(page).to_have_url(f"{address}/replay?games=1000")
    page.get_by_role("link", name="Odds").click()
    expect(page.get_by_role("textbox", name="My cards")).to_have_value("A K Q 5")


def test_a_long_endless_game_shows_its_proof_and_plays_past_the_window(visit, address):
    page = visit(f"{address}/replay?example=spivey&turn=560&speed=50")
    expect(answer(page)).to_contain_text("repeat every 31,920 turns")
    hands = page.locator(".war-hand ol").all_inner_texts()
    assert hands[:2] == hands[2:4]
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(".war-log li").first).to_contain_text(re.compile(r"Turn 9\d\d:"))
    page.get_by_role("slider", name="Drag to a turn").fill("30000")
    expect(page.locator(".war-log li").first).to_contain_text("Turn 30000:")


def test_build_a_three_way_comparison_and_restore_it(visit, address):
    page = visit(f"{address}/compare?v1=face_down%3D1&v2=face_down%3D3&games=5000")
    settled(page, "5,000 games")
    page.get_by_role("button", name="Add a variant").click()
    page.get_by_role("button", name="Two face down").click()
    slide(page.get_by_test_id("stPopoverBody"), "Shuffling", "ArrowRight")
    has_in_link(page, "v3=shuffle%3Dpile")
    expect(page.locator(".war-lead")).to_contain_text("“Two face down, a side pile” ends")
    settled(page, "5,000 games")

    again = visit(page.url)
    assert again.locator(".war-table").inner_text() == page.locator(".war-table").inner_text()
    assert charts(again, 4) == charts(page, 4)


def test_a_cell_of_the_map_opens_in_explore(visit, address):
    page = visit(f"{address}/compare?section=map&games=1000&jokers=2")
    page.locator(".war-map tr").nth(6).get_by_role("link").nth(2).click()
    expect(page).to_have_url(f"{address}/?face_down=5&shuffle=pile&jokers=2&games=1000")
    expect(answer(page)).to_contain_text("A typical game")


def test_tap_in_a_hand_and_watch_a_sample_game(visit, address):
    page = visit(f"{address}/odds?face_down=1&games=10000")
    page.get_by_text("Whole hand").click()
    page.get_by_text("Or tap how many").click()
    page.locator(".st-key-count-14").get_by_text("4").click()
    expect(page.get_by_role("textbox", name="My cards")).to_have_value("A A A A")
    chance = war.odds("face_down=1", a="A A A A", games=10_000)["win"]["p"]
    expect(answer(page)).to_have_text(f"With 4 cards against 48, A wins {chance:.1%} of games.")
    page.get_by_role("link", name="Watch a sample game").click()
    expect(page.locator(".war-stack b")).to_have_text(["4", "48"])
    page.get_by_role("link", name="Odds").click()
    expect(page.get_by_role("textbox", name="My cards")).to_have_value("A A A A")


def test_a_published_claim_opens_with_its_rules(visit, address):
    page = visit(f"{address}/published?games=2000")
    settled(page, "runs")
    table = pd.read_csv(download(page, page.locator(".st-key-csv-claims").get_by_role("button")).path())
    assert table["Claim"].size == page.locator(".war-claim").count()
    page.get_by_role("link", name="Mean cards laid, three face down").click()
    expect(page).to_have_url(f"{address}/?face_down=3&games=2000")
