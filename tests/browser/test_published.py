import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.actions import clipped, download, settled


@pytest.mark.parametrize("width", [320, 390])
def test_a_phone_opens_on_a_result_and_a_picture(visit, address, width):
    page = visit(f"{address}/published?games=2000", width=width, height=750)
    expect(page.locator(".war-answer")).to_contain_text("Of 34 published claims")
    expect(page.locator(".war-chart .plot-container").first).to_be_in_viewport(ratio=1)
    assert clipped(page) == []


def test_a_claim_opens_with_its_rules(visit, address):
    page = visit(f"{address}/published?games=2000")
    table = pd.read_csv(download(page, page.locator("[data-file='claims.csv']")).path())
    assert table["Claim"].size == page.locator(".war-claim").count()
    claim = page.locator(".war-claim", has_text="Mean cards laid, three face down")
    cards = claim.locator("b").last.inner_text().split()[0]
    claim.get_by_role("link", name="See the figure").click()
    expect(page).to_have_url(f"{address}/?face_down=3&games=2000")
    settled(page)
    expect(page.locator(".war-tiles div", has_text="Mean cards laid")).to_contain_text(f"{cards} cards")
