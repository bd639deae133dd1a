import pandas as pd
from playwright.sync_api import expect

from tests.browser.actions import clipped, download, follow, has_in_link, press, settled, slide


def see(page, source, claim):
    page.get_by_role("button", name=f"{source}:").click()
    row = page.locator(".war-claim", has_text=claim)
    ours = row.locator("b").last.inner_text()
    row.get_by_role("link", name="See the").click()
    return ours


def test_a_phone_opens_on_a_result_and_the_claims_that_differ(visit, address):
    page = visit(f"{address}/published?games=2000", width=390, height=750)
    assert page.evaluate("document.documentElement.scrollHeight") <= 3_000
    for width in (320, 390):
        page.set_viewport_size({"width": width, "height": 750})
        expect(page.locator(".war-answer")).to_contain_text("Of 34 published claims")
        expect(page.locator(".war-claim").first).to_be_in_viewport(ratio=1)
        assert clipped(page) == []
    assert pd.read_csv(download(page, page.locator("[data-file='claims.csv']")).path())["Claim"].size == 34
    press(page, "Rerun at full size")
    page.evaluate("scrollTo(0, 0)")
    for part in (page.locator(".war-running"), page.get_by_role("button", name="Back to the quick sample")):
        expect(part).to_be_in_viewport(ratio=1)
    follow(page, "Explore")
    expect(page).to_have_url(f"{address}/?games=2000")


def test_a_claim_opens_on_its_marked_figure_and_only_lends_its_rules(visit, address):
    page = visit(f"{address}/published?ranks=6&games=2000")
    cards = see(page, "Norvig", "Mean cards laid, three face down").split()[0]
    expect(page).to_have_url(f"{address}/?face_down=3&games=2000&open=more-figures")
    marked = page.locator("[data-marked]")
    expect(marked).to_contain_text(f"Mean cards laid{cards} cards")
    expect(marked).to_be_in_viewport(ratio=1)
    page.reload()
    expect(page.locator(".war-borrowed")).to_be_visible()
    follow(page, "The longest")
    has_in_link(page, "/replay?face_down=3&games=2000&game=")
    follow(page, "Odds")
    expect(page).to_have_url(f"{address}/odds?ranks=6&games=2000")
    expect(page.locator(".war-borrowed")).to_be_hidden()
    page.go_back()
    press(page, "Keep these")
    expect(page.locator(".war-borrowed")).to_be_hidden()
    follow(page, "Odds")
    expect(page).to_have_url(f"{address}/odds?face_down=3&games=2000")


def test_my_variants_outlast_a_claims_and_to_edit_a_rule_is_to_adopt_them_all(visit, address):
    mine = f"{address}/compare?games=2000&v1=wojna&v2=bataille"
    page = visit(mine)
    follow(page, "Published")
    page.locator(".war-claim", has_text="mean length with one face down").get_by_role("link").click()
    has_in_link(page, "v1=face_down%3D1&v2=face_down%3D3")
    follow(page, "Published")
    see(page, "rustwar", "with a side pile")
    settled(page)
    slide(page, "Face-down", "ArrowRight")
    follow(page, "Compare")
    expect(page).to_have_url(mine.replace("?", "?face_down=4&shuffle=pile&"))
