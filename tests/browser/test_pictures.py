"""What is drawn is what the server sent, and a picture cites what gives it."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.actions import connected, copied_link, download, settled, slide, slow_down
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


def test_a_link_and_its_qr_code_say_that_only_this_computer_can_open_them(visit, address):
    page = visit(f"{address}/?games=1k&utm_source=chat")
    assert copied_link(page) == f"{address}/?games=1000"
    expect(page.get_by_role("alert")).to_contain_text("works only on this computer")
    page.get_by_role("button", name="QR code").click()
    expect(page.get_by_role("dialog").locator("svg")).to_be_visible()
    said = [re.compile("works only on this computer.*war app --lan"), f"{address}/?games=1000"]
    expect(page.get_by_role("dialog").locator("p")).to_have_text(said)
    expect(page.locator(".war-only-here")).to_have_count(1)


def test_the_stand_in_follows_a_slider_and_plotly_takes_its_place(visit, address):
    page, held = visit("about:blank", 390, 750, wait=False), []
    page.route("**/plotly.min.js", lambda route: held.append(route))
    page.goto(f"{address}/?games=1000", wait_until="domcontentloaded")
    bars = page.locator(".war-stand-in path[fill^='#']")
    expect(page.locator(".war-stand-in")).to_be_visible()
    slide(connected(page), "Face-down", "Home")
    wanted = Page("/?games=1000&face_down=0").soup.select(".war-stand-in path[fill^='#']")
    expect(bars.nth(5)).to_have_attribute("d", wanted[5]["d"])
    early = [page.locator(name).bounding_box() for name in (".war-rules", ".war-lead .war-chart")]
    early_bar = bars.nth(5).bounding_box()

    held[0].continue_()
    settled(page)
    expect(page.locator(".war-stand-in")).to_be_hidden()
    assert [page.locator(name).bounding_box() for name in (".war-rules", ".war-lead .war-chart")] == early
    assert page.locator(".war-lead .bars .point").nth(5).bounding_box() == pytest.approx(early_bar, abs=1.5)

    without_scripts = visit(page.url, wait=False, java_script_enabled=False)
    expect(without_scripts.locator(".war-stand-in")).to_be_visible()
