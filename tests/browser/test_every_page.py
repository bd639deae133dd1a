import pytest

from tests.browser.actions import clipped, download, settled
from tests.pages import SECTIONS


@pytest.mark.parametrize("link", SECTIONS)
def test_nothing_is_clipped_on_a_phone_and_a_chart_saves_as_a_picture(visit, address, link):
    page = visit(f"{address}{link}&games=1000", 320, 650, color_scheme="dark")
    assert clipped(page) == []
    page.set_viewport_size({"width": 390, "height": 750})
    settled(page)
    assert clipped(page) == []
    figure = page.locator("figure:has([data-element])").first
    figure.locator(".war-menu > summary").click()
    picture = download(page, figure.get_by_role("button", name="SVG")).path().read_text()
    assert "Source: War Lab" in picture
    assert 'class="cartesianlayer"' in picture
