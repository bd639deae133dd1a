"""A stand-in is read as a visitor would read it, by its labelled ticks, and must give the figure's values."""

import re

import numpy as np
import plotly.express as px
import pytest

from tests.pages import SECTIONS, Page, Shown
from war.ui import charts, plotly_figures
from war.ui.stand_in import MOST_POINTS, stand_in

NEAR = {"rel": 0.002, "abs": 0.03}  # A place is rounded to a ten-thousandth of its axis.


class Picture:
    def __init__(self, svg):
        self.svg = svg
        self.marks = svg.select("svg[preserveaspectratio] > path")

    @classmethod
    def of(cls, traces, x=None, y=None, **layout):
        return cls(Shown(stand_in(charts.chart(traces, x or {}, y or {}, **layout))).soup.svg)

    def ticks(self, letter):
        """Each tick's place, by the first line of its label."""
        edge = {"x": 'svg[y="100.00%"]:has(> text[y="13"])', "y": 'svg[x="0.00%"]:has(> text[x="-4"])'}
        return {tick.find("text").text: float(tick[letter][:-1]) for tick in self.svg.select(edge[letter])}

    def read(self, letter, places, log=False):
        ticks = self.ticks(letter)
        values = [float(re.match(r"-?[\d.]+", label.replace(",", ""))[0]) for label in ticks]
        fit = np.polyfit(list(ticks.values()), np.log10(values) if log else values, 1)
        assert np.polyval(fit, list(ticks.values())) == pytest.approx(
            np.log10(values) if log else values, abs=0.2
        )
        return 10 ** np.polyval(fit, places) if log else np.polyval(fit, places)

    def course(self, path, log=False):
        x, y = np.array(re.findall(r"[ML](\S+) ([^ML]+)", path["d"]), float).T
        return self.read("x", x), self.read("y", y, log)

    def points(self):
        found = [path.parent for path in self.svg.select("path[transform]")]
        return [self.read(letter, [float(point[letter][:-1]) for point in found]) for letter in "xy"]


@pytest.mark.parametrize("view", ["bars", "log"])
def test_explores_bars_and_typical_game_stand_at_the_figures_values(view):
    page = Page(f"/?games=1000&view={view}&unit=turns")
    figure, picture = page.charts["lengths"]["figure"], Picture(page.soup.select_one(".war-stand-in"))
    bars, log = figure["data"][0], view == "log"
    wanted = np.array([(x, y) for x, y in zip(bars["x"], bars["y"], strict=True) if y or not log])
    typical, *drawn = (picture.course(path, log) for path in picture.marks)
    assert [x.mean() for x, _ in drawn] == pytest.approx(wanted[:, 0], abs=0.3)
    assert [np.ptp(x) for x, _ in drawn] == pytest.approx([bars["width"]] * len(drawn), abs=0.3)
    assert [y.max() for _, y in drawn] == pytest.approx(wanted[:, 1], rel=0.002, abs=0.002)
    assert typical[0] == pytest.approx([figure["layout"]["shapes"][0]["x0"]] * 2, abs=0.3)
    assert all(figure["layout"][axis]["title"]["text"] in picture.svg.text for axis in ("xaxis", "yaxis"))


@pytest.mark.slow
@pytest.mark.parametrize("section", SECTIONS)
def test_the_first_chart_has_one_unless_it_is_plain_html_already(section):
    page = Page(f"{section}&games=1000")
    first = page.soup.select(".war-shown > [data-element]")[0]
    wanted = [first.find_next_sibling()] if "war-chart" in first["class"] else []
    assert page.soup.select(".war-stand-in") == wanted


def test_a_chart_that_stands_alone_is_the_first():
    assert len(Page("/?games=1000&only=weight").soup.select("[data-key=weight] .war-stand-in")) == 1


def test_a_browser_that_has_plotly_is_sent_none():
    assert not Page("/?games=1000", stand_in=False).soup.select(".war-stand-in")


def test_a_replay_gives_nothing_away():
    page = Page("/replay?turn=3&games=1000")
    assert page.soup.select(".war-chart")
    assert not page.soup.select(".war-stand-in")


def test_points_intervals_lines_and_bands_have_their_values_and_colours():
    x, y, low, high = [1, 2, 4], [10, 30, 20], [8, 21, 19], [15, 33, 40]
    picture = Picture.of(
        [
            charts.band(x, low, high, "red"),
            charts.line(x, y, "", charts.INK, "dash"),
            charts.points(x, y, low, high, "", "blue", ""),
        ]
    )
    band, line, intervals = picture.marks
    assert np.concatenate(picture.course(band)) == pytest.approx([*x, *x[::-1], *high, *low[::-1]], **NEAR)
    assert np.concatenate(picture.course(line)) == pytest.approx([*x, *y], **NEAR)
    assert np.concatenate(picture.points()) == pytest.approx([*x, *y], **NEAR)
    assert picture.course(intervals)[1] == pytest.approx([8, 15, 21, 33, 19, 40], **NEAR)
    assert (band["fill"], line["stroke"], intervals["stroke"]) == ("red", "currentColor", "blue")
    assert (line["stroke-dasharray"], intervals["d"].count("M")) == ("8 5", 3)


def test_a_missing_value_leaves_a_gap_and_a_point_off_the_chart_is_left_out():
    trace = charts.line([0, 1, 2, 3, 4], [1, 2, None, 3, 9], "", "red", mode="lines+markers")
    picture = Picture.of([trace], y={"range": [0, 5]})
    assert re.sub("[^ML]", "", picture.marks[0]["d"]) == "MLML"
    assert np.concatenate(picture.points()) == pytest.approx([0, 1, 3, 1, 2, 3], **NEAR)


def test_steps_are_stacked():
    stepped = {"stackgroup": "one", "fillcolor": "red", "line": {"shape": "hv"}}
    picture = Picture.of([charts.line([0, 1], y, "", "", **stepped) for y in ([1, 3], [3, 1])])
    assert picture.course(picture.marks[2])[1] == pytest.approx([4, 4, 4, 3, 1, 1], **NEAR)


def test_bars_that_lie_down_stand_by_their_names():
    trace = charts.bars([30, -10], ["Aces", "<b>Kings</b> &amp; more"], "", "red", orientation="h")
    picture = Picture.of([trace], y={"autorange": "reversed"})
    names = picture.ticks("y")
    assert sorted(names, key=names.get) == ["Aces", "Kings & more"]
    for path, place, length in zip(picture.marks, names.values(), trace["x"], strict=True):
        x, y = np.array(re.findall(r"[ML](\S+) ([^ML]+)", path["d"]), float).T
        assert (y.mean(), *picture.read("x", x)[1:3]) == pytest.approx([place, 0, length], **NEAR)


def test_a_figure_from_plotly_express_has_one():
    chart = plotly_figures.as_chart(px.scatter(x=[1, 5], y=[2, 7]))
    points = Picture(Shown(stand_in(chart)).soup.svg).points()
    assert np.concatenate(points) == pytest.approx([1, 5, 2, 7], **NEAR)


BARS, LINE = charts.bars([1, 2], [3, 4], "", "red"), charts.line([1, 2], [3, 4], "", "red")


@pytest.mark.parametrize(
    ("traces", "layout"),
    [
        ([LINE, {"type": "heatmap", "x": [1], "y": [1], "z": [[1]]}], {}),
        ([LINE | {"type": "histogram"}], {}),
        ([BARS, BARS], {}),
        ([BARS, BARS], {"barmode": "stack"}),
        ([BARS | {"base": 2}], {}),
        ([BARS | {"x": [1, 1]}], {}),
        ([BARS | {"marker": {"color": [1, 2]}}], {}),
        ([LINE | {"line": {"shape": "spline"}}], {}),
        ([LINE | {"fill": "tonexty", "fillcolor": "red"}], {}),
        ([LINE | {"mode": "markers", "marker": {"size": [4, 400], "sizemode": "area"}}], {}),
        ([LINE | {"error_y": {"type": "percent", "value": 10}}], {}),
        ([LINE | {"x": ["2026-01-01", "2026-03-01"]}], {}),
        ([LINE | {"y": [None, None]}], {}),
        ([LINE | {"yaxis": "y2"}], {"yaxis2": {"overlaying": "y", "side": "right"}}),
        ([LINE], {"yaxis": {"tickformat": ".0%"}}),
        ([LINE], {"yaxis": {"type": "log"}}),
        ([LINE], {"shapes": [{"type": "circle", "x0": 1, "x1": 2, "y0": 3, "y1": 4}]}),
        ([charts.line(range(MOST_POINTS + 1), range(MOST_POINTS + 1), "", "red")], {}),
        ([], {}),
    ],
)
def test_what_it_cannot_draw_truthfully_it_does_not_draw(traces, layout):
    assert stand_in(charts.chart([BARS, LINE], {}, {}))
    assert stand_in(charts.chart(traces, {}, {}, **layout)) is None
