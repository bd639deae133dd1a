import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.actions import clipped, download, follow, press


@pytest.mark.parametrize("width", [320, 390])
def test_a_phone_opens_on_a_result_and_the_claims(visit, address, width):
    page = visit(f"{address}/published?games=2000", width=width, height=750)
    expect(page.locator(".war-answer")).to_contain_text("Of 34 published claims")
    expect(page.locator(".war-claim").first).to_be_in_viewport(ratio=1)
    assert clipped(page) == []


def test_a_claim_opens_with_its_rules_on_its_marked_figure(visit, address):
    page = visit(f"{address}/published?games=2000")
    table = pd.read_csv(download(page, page.locator("[data-file='claims.csv']")).path())
    assert table["Claim"].size == page.locator(".war-claim").count()
    claim = page.locator(".war-claim", has_text="Mean cards laid, three face down")
    cards = claim.locator("b").last.inner_text().split()[0]
    claim.get_by_role("link", name="See the figure").click()
    expect(page).to_have_url(f"{address}/?face_down=3&games=2000&open=more-figures")
    marked = page.locator("[data-marked]")
    expect(marked).to_contain_text(f"Mean cards laid{cards} cards")
    expect(marked).to_be_in_viewport(ratio=1)


def test_the_full_rerun_shows_its_progress_by_its_button_and_stays_on_this_page(visit, address):
    page = visit(f"{address}/published?games=2000", width=390, height=750)
    press(page, "Rerun at full size")
    for part in (page.locator(".war-running"), page.get_by_role("button", name="Back to the quick sample")):
        expect(part).to_be_in_viewport(ratio=1)
    follow(page, "Explore")
    expect(page).to_have_url(f"{address}/?games=2000")
