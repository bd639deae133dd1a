"""Every section on a small phone, on paper, as a picture and under axe-core.

Opening a page costs more than all of these, so each visitor goes through several sections.
"""

import pytest
from playwright.sync_api import expect

from tests import needs
from tests.browser.actions import answer, clipped, download, settled
from tests.browser.test_paper import check_print
from tests.pages import SECTIONS, request_for
from war.ui.pages import PAGES

pytestmark = pytest.mark.slow

FAULTS = """async () => {
    await Promise.allSettled(document.getAnimations().map((fading) => fading.finished));
    const rules = { "label-content-name-mismatch": { enabled: true } };
    const { violations } = await axe.run({ rules, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) =>
        nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 150)} ${node.failureSummary}`));
}"""
BROKEN_WORDS = """() => [...document.querySelectorAll("h1, h2, h3, th, dt, summary")].flatMap((heading) => {
    const texts = document.createTreeWalker(heading, NodeFilter.SHOW_TEXT);
    const [range, broken] = [new Range(), []];
    while (texts.nextNode()) {
        for (const { 0: word, index } of texts.currentNode.data.matchAll(/[a-z]+/gi)) {
            range.setStart(texts.currentNode, index);
            range.setEnd(texts.currentNode, index + word.length);
            if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
        }
    }
    return broken;
})"""
UNFOLD = "(all, open) => all.forEach((one) => (one.open = open))"
ODD_LINKS = ["/?only=lengths", "/?face_down=x", "/?players=6", "/replay?a=", "/replay?players=6&turn=3"]


def go(page, link):
    """As by the browser's Forward button."""
    page.evaluate(
        "(to) => { history.pushState(null, '', to); dispatchEvent(new PopStateEvent('popstate')); }", link
    )
    settled(page)


def resize(page, width, height, colours):
    page.emulate_media(color_scheme=colours)
    page.set_viewport_size({"width": width, "height": height})


def check_picture(page):
    figure = page.locator("figure:has([data-element])").first
    figure.locator(".war-menu > summary").click()
    picture = download(page, figure.get_by_role("button", name="SVG")).path().read_text()
    assert "Source: War Lab" in picture
    assert 'class="cartesianlayer"' in picture


def check_with_axe(page):
    """With all unfolded: on a phone and dark, then wide and light."""
    for menu in page.locator(".war-menu:has([aria-expanded=false]):visible").all()[:1]:
        menu.locator("summary").click()
        menu.get_by_role("button", name="Table").click()
    settled(page)
    page.locator("details:not(.war-menu)").evaluate_all(UNFOLD, True)
    faults = page.evaluate(FAULTS)
    resize(page, 1440, 900, "light")
    faults += page.evaluate(FAULTS)
    page.locator("details").evaluate_all(UNFOLD, False)
    assert not faults, "\n".join(dict.fromkeys(faults))


@pytest.mark.parametrize("name", PAGES)
def test_each_section_fits_a_phone_prints_saves_as_a_picture_and_is_accessible(
    visit, address, name, subtests
):
    links = [f"{link}&games=1000" for link in (*SECTIONS, *ODD_LINKS) if request_for(link).page == name]
    page = visit(address + links[0], reduced_motion="reduce")
    page.add_script_tag(path=needs.package("axe-core"))
    check_print(page, links[0], "Letter")
    for link in links:
        with subtests.test(link):
            resize(page, 320, 650, "dark")
            go(page, link)
            assert (clipped(page), page.evaluate(BROKEN_WORDS)) == ([], [])
            resize(page, 390, 750, "dark")
            assert clipped(page) == []
            if link.removesuffix("&games=1000") in SECTIONS:
                check_picture(page)
                check_print(page, link, "A4")
            check_with_axe(page)


def test_a_phone_held_sideways_shows_the_answer_and_its_chart(visit, address):
    page = visit(f"{address}/?games=1000", 667, 320)
    for link in ("/?games=1000", "/odds?aces=3&games=1000"):
        go(page, link)
        for width, height in ((667, 320), (844, 340), (932, 380)):
            resize(page, width, height, "light")
            expect(answer(page)).to_be_in_viewport(ratio=1)
            expect(page.locator(".war-chart").first).to_be_in_viewport(ratio=0.9)
