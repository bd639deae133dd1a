"""What a page prints, read back from the PDF."""

import io
import subprocess
from collections import Counter
from urllib.parse import parse_qs, urlsplit

import pytest
from PIL import Image

from tests import needs
from tests.browser.actions import MAIN_LINKS, answer
from tests.pages import SECTIONS

pytestmark = pytest.mark.slow

WINDOWS = {
    "A4": {"width": 390, "height": 750, "color_scheme": "dark"},
    "Letter": {"width": 1440, "height": 900, "color_scheme": "light"},
}
LESSON = "/?games=10&ours=12+31+8&unit=minutes"
PRINTED = [
    *(("A4", f"{link}&games=1000") for link in SECTIONS),
    *(("Letter", f"/{link}") for link in MAIN_LINKS),
    *((paper, LESSON) for paper in WINDOWS),
]
# This runs after the page's own listener, so it sees the charts as they are drawn for paper.
NOTE_CHARTS = """() => addEventListener("beforeprint", () => {
    const shown = [...document.querySelectorAll(".war-chart")].filter((chart) => chart.checkVisibility());
    window.printed = shown.map((chart) => ({
        title: chart.closest("figure").querySelector("h2").textContent,
        labels: [...chart.querySelectorAll(".xtick, .ytick, .xtitle, .ytitle")].map((it) => it.textContent),
        marks: chart.querySelectorAll(".trace, .hm").length,
    }));
})"""
SIDES = ["top", "right", "bottom", "left"]
CONTROLS = ["Copy link", "More rules", "Simulated games", "Picture", "Settings", "Next war"]


def squeezed(text):
    return "".join(text.split())


def run(program, *words, pdf):
    return subprocess.run([needs.program(program), *words], input=pdf, capture_output=True, check=True).stdout


@pytest.mark.parametrize(("paper", "link"), PRINTED)
def test_a_page_prints_its_answer_rules_whole_charts_and_link_on_white(visit, address, link, paper):
    needs.program("pdftotext")
    page = visit(address + link, **WINDOWS[paper])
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
