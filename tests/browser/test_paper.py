"""What a page prints, read back from the PDF."""

import io
import subprocess
from collections import Counter
from urllib.parse import parse_qs, urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests import needs
from tests.browser.actions import answer, settled, slide

pytestmark = pytest.mark.slow

# This runs after the page's own listener, so it sees the charts as they are drawn for paper.
NOTE_CHARTS = """() => void (window.onbeforeprint = () => {
    const shown = [...document.querySelectorAll(".war-chart")].filter((chart) => chart.checkVisibility());
    window.printed = shown.map((chart) => ({
        title: chart.closest("figure").querySelector("h2").textContent,
        labels: [...chart.querySelectorAll(".xtick, .ytick, .xtitle, .ytitle")].map((it) => it.textContent),
        marks: chart.querySelectorAll(".trace, .hm").length,
    }));
})"""
SIDES = ["top", "right", "bottom", "left"]
CONTROLS = ["Copy link", "More rules", "Simulated games", "Picture (PNG)", "Settings", "Next war"]


def squeezed(text):
    return "".join(text.split())


def run(program, *words, pdf):
    return subprocess.run([needs.program(program), *words], input=pdf, capture_output=True, check=True).stdout


def check_print(page, link, paper):
    """It prints its answer, its rules, whole charts and its link, on white."""
    needs.program("pdftotext")
    page.wait_for_function("window.Plotly")
    page.evaluate(NOTE_CHARTS)
    pdf = page.pdf(format=paper, print_background=True, margin=dict.fromkeys(SIDES, "1cm"))
    sheets = [
        squeezed(text) for text in run("pdftotext", "-raw", "-", "-", pdf=pdf).decode().split("\f")[:-1]
    ]
    whole = "".join(sheets)

    assert squeezed(answer(page).inner_text()) in sheets[0]
    if "published" not in link:  # There each claim has its own rules.
        assert squeezed(page.locator(".war-rules-now").first.text_content())[:100] in whole
    cited = page.locator("footer [data-cites]").text_content()
    assert cited in whole
    printed, opened = urlsplit(cited), urlsplit(link)
    assert (printed.path, parse_qs(printed.query)) == (opened.path, parse_qs(opened.query))
    assert [control for control in CONTROLS if squeezed(control) in whole] == []
    for chart in page.evaluate("printed"):
        assert chart["marks"], f"{chart['title']} is blank"
        wanted = Counter(map(squeezed, [chart["title"], *chart["labels"]]))
        short = [[text for text, times in wanted.items() if sheet.count(text) < times] for sheet in sheets]
        assert min(short, key=len) == [], f"{chart['title']} is split or cropped"
    first = Image.open(io.BytesIO(run("pdftoppm", "-r", "20", "-l", "1", "-gray", "-", pdf=pdf)))
    assert max(first.getcolors())[1] == 255  # The commonest shade.
    assert len(sheets) <= 2 or opened.path != "/" or "open=" in link  # A table that was opened is printed.


def test_a_lesson_prints_and_stale_figures_print_with_their_own_link(visit, address):
    lesson = "/?games=10&ours=12+31+8&unit=minutes"
    page = visit(address + lesson)
    check_print(page, lesson, "Letter")
    page.route("**/draw/**", lambda route: route.abort())
    slide(page, "Face-down", "End")
    expect(page.locator(".war-page")).to_have_attribute("data-state", "stale")
    page.set_viewport_size({"width": 390, "height": 750})
    check_print(page, lesson, "A4")
    page.unroute("**/draw/**")
    settled(page)
    expect(page.locator("footer [data-cites]")).to_contain_text("face_down=rank")
