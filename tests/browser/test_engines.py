"""The main path of every page, in the engines of Safari and Firefox."""

import io

import pytest
from PIL import Image
from selenium.webdriver.common.keys import Keys

from tests.browser import engines
from tests.browser.actions import MAIN_LINKS
from tests.pages import Page

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=[engines.webkit, engines.firefox])
def driver(request):
    with request.param() as driver:
        yield driver


@pytest.fixture
def visitor(driver, address):
    yield (visitor := engines.Visitor(driver, address))
    assert visitor.run("return window.errors") == []


def shows_its_link(visitor):
    """The answer is the one that the server gives for the address."""
    visitor.settle()
    expected = Page(visitor.driver.current_url.removeprefix(visitor.address)).texts(".war-answer")[0]
    visitor.until(expected, lambda: visitor.find(".war-answer").text == expected)


@pytest.mark.parametrize("link", MAIN_LINKS)
def test_draw_slider_back_copy_link_download_and_picture(visitor, link):
    driver = visitor.driver
    visitor.open(link)
    shows_its_link(visitor)
    visitor.bring(".war-chart")
    visitor.find(".war-chart .cartesianlayer .trace")

    opened = driver.current_url
    visitor.bring("input[type=range][data-name=games]").send_keys(Keys.ARROW_RIGHT)
    visitor.until("the slider's step", lambda: "games=2000" in driver.current_url)
    shows_its_link(visitor)
    driver.back()
    visitor.until("the way back", lambda: driver.current_url == opened)
    shows_its_link(visitor)

    visitor.click(".war-copy")
    assert visitor.pasted() == opened

    visitor.click(".war-menu > summary")
    table = visitor.find(".war-menu[open] a[download]").get_dom_attribute("href")
    _, expected = Page(opened.removeprefix(visitor.address)).file(table.partition("?")[0].rpartition("/")[2])
    assert visitor.saved_by(".war-menu[open] a[download]") == expected

    visitor.click(".war-menu > summary")
    picture = Image.open(io.BytesIO(visitor.saved_by(".war-menu[open] [data-about=png]")))
    middle = picture.convert("RGB").crop((0, picture.height // 3, picture.width, 2 * picture.height // 3))
    assert picture.width == 1920
    assert middle.convert("HSV").getchannel("S").getextrema()[1] > 100  # The chart's colours.


def test_an_upload(visitor, tmp_path):
    (file := tmp_path / "deal.txt").write_text("A: A K Q\nB: 2 3 4\n")
    visitor.open("replay?a=&reveal=true")
    visitor.find("input[type=file]").send_keys(str(file))
    visitor.until("the file's game", lambda: "a=A+K+Q" in visitor.driver.current_url)
    shows_its_link(visitor)
