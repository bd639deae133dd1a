"""axe-core finds no fault on any section: wide and light, then on a phone and dark."""

import pytest

from tests import needs
from tests.browser.actions import settled
from tests.pages import SECTIONS

pytestmark = pytest.mark.slow

FAULTS = """async () => {
    await Promise.allSettled(document.getAnimations().map((fading) => fading.finished));
    const rules = { "label-content-name-mismatch": { enabled: true } };
    const { violations } = await axe.run({ rules, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) =>
        nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 150)} ${node.failureSummary}`));
}"""
MORE = ["/?only=lengths", "/?face_down=x", "/?players=6", "/replay?a=", "/replay?players=6&turn=3"]


@pytest.mark.parametrize("link", [*SECTIONS, *MORE])
def test_axe_finds_nothing(visit, address, link):
    axe = needs.package("axe-core")
    page = visit(f"{address}{link}&games=1000", reduced_motion="reduce")
    page.locator("details:not(.war-menu)").evaluate_all("(all) => all.forEach((one) => (one.open = true))")
    for table in page.get_by_role("button", name="Table", exact=True, expanded=False).all()[:1]:
        table.click()
    settled(page)
    page.add_script_tag(path=axe)
    faults = page.evaluate(FAULTS)
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 390, "height": 750})
    faults += page.evaluate(FAULTS)
    assert not faults, "\n".join(dict.fromkeys(faults))
