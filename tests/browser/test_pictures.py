"""What is drawn is what the server sent, and a picture cites what gives it."""

import re
from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.browser.actions import connected, download, settled, slide, slow_down
from tests.pages import Page

SVG = "{http://www.w3.org/2000/svg}"
VARIANTS = "/compare?games=1000&v1=default&v2=american&v3=face_down%3D0"


def picture(page, figure):
    figure.locator(".war-menu > summary").click()
    return ElementTree.parse(download(page, figure.get_by_role("button", name="SVG")).path()).getroot()


def words(drawn):
    return "".join(text.text for text in drawn.findall(f"{SVG}text"))


def as_rgb(colour):
    return "rgb({}, {}, {})".format(*bytes.fromhex(colour.replace("$ink", "#1f2623")[1:]))


def test_each_curve_and_its_key_have_the_colour_that_the_server_gave(visit, address):
    key, sent = next((key, chart) for key, chart in Page(VARIANTS).charts.items() if len(chart["key"]) >= 3)
    colours = {entry["name"]: as_rgb(entry["colour"]) for entry in sent["key"]}
    assert len(set(colours.values())) >= 3
    page = visit(address + VARIANTS)
    figure = page.locator(f"figure[data-key='{key}']")
    figure.scroll_into_view_if_needed()
    expect(figure.locator(".scatterlayer .js-line").first).to_be_attached()
    plotted = figure.locator(".war-plot").evaluate("(plot) => plot.data.map(({ x, y }) => [x, y])")
    assert plotted == [[trace["x"], trace["y"]] for trace in sent["figure"]["data"]]

    drawn = picture(page, figure)
    nodes = list(drawn)
    samples = {nodes[place + 1].text: node for place, node in enumerate(nodes) if node.tag == f"{SVG}path"}
    assert {name: as_rgb(node.get("stroke")) for name, node in samples.items()} == colours
    dashes = [" ".join(map(str, entry["dashes"])) for entry in sent["key"]]
    assert [node.get("stroke-dasharray") for node in samples.values()] == dashes
    lines = [path.get("style") for path in drawn.iter(f"{SVG}path") if path.get("class") == "js-line"]
    assert {re.search(r"stroke: (rgb\(.*?\))", style)[1] for style in lines} <= set(colours.values())
    assert sent["title"] in words(drawn)


def test_a_picture_asked_of_stale_figures_is_of_the_fresh_ones_and_cites_them(visit, address):
    page = connected(visit(f"{address}/?games=1000"))
    slow_down(page, 1.5)
    slide(page, "Face-down", "Home")
    said = words(picture(page, page.locator("figure").first))
    assert "no cards face down" in said
    assert said.endswith("war simulate --face-down 0 --games 1000")


def test_there_is_no_picture_of_a_run_in_progress(visit, address):
    page = visit(f"{address}/?games=10000000&suits=8&seed=5", wait=False)
    figure = page.locator("figure").first
    figure.locator(".war-menu > summary").click()
    expect(figure.get_by_role("button", name="PNG")).to_be_disabled()
    slide(page, "Simulated games", "Home")
    settled(page)
    expect(figure.get_by_role("button", name="PNG", include_hidden=True)).to_be_enabled()


def test_the_page_shows_its_own_link_as_a_qr_code(visit, address):
    page = visit(f"{address}/?games=1k&utm_source=chat")
    page.get_by_role("button", name="QR code").click()
    expect(page.get_by_role("dialog").locator("svg")).to_be_visible()
    expect(page.get_by_role("dialog").locator("p")).to_have_text(f"{address}/?games=1000")
