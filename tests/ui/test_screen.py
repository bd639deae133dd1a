"""What every page's layout does: one chart alone, the limits on a link, and a run that was stopped."""

from functools import partial

import htpy as h
import pandas as pd
import pytest

from tests.pages import SECTIONS, Page, Shown, settings_of
from war.ui import charts, parts, qr
from war.ui.exhibits import Source


@pytest.mark.slow
@pytest.mark.parametrize("section", SECTIONS)
def test_any_chart_stands_alone_with_its_title_its_rules_and_its_source(section):
    whole = Page(f"{section}&games=200")
    for key, chart in whole.charts.items():
        alone = Page(f"{section}&games=200&only={key}&embed=true")
        assert alone.data["only"]
        assert [drawn["figure"] for drawn in alone.charts.values()] == [chart["figure"]]
        assert alone.texts("figure > h2") == [chart["title"]]
        assert " ".join(chart["rules"].split()) in alone.text
        source = alone.soup.select_one(".war-rules-now a")["href"]
        assert settings_of(source).query() == whole.data["understood"]
        assert len(alone.soup.select("[type=range]")) == 3 * (whole.request.page == "explore")


def test_a_chart_that_the_page_lacks_is_named_beside_those_that_it_has():
    page = Page("/?games=200&only=length")
    assert not page.data["only"]
    assert "no chart called 'length'. It has lengths, " in page.texts(".war-notice")[0]
    assert "lengths" in page.charts


def test_a_setting_past_the_limit_is_refused_and_the_rest_applies():
    settings = settings_of("/compare?seed=5&section=map&across_values=2" + "+" * 1_000 + "3")
    assert settings.notices == ["'across_values' has 1,002 characters. The most is 1,000."]
    assert (settings["seed"], settings["across_values"]) == (5, "")


def test_a_link_past_the_limit_is_refused_but_hands_do_not_count():
    (notice,) = settings_of("/compare?across_values=2" + "+" * 60_000 + "3").notices
    assert "The most is 8,000" in notice
    assert settings_of("/replay?a=" + "A+" * 6_000).notices == []


def test_many_notices_are_cut_short():
    page = Page("/?games=10&" + "&".join(f"x{n}=1" for n in range(45)))
    assert page.texts(".war-notice p")[5:] == ["This page has no setting called 'x4'.", "And 40 more."]


def test_a_stopped_runs_links_ask_for_the_visitors_own_games_and_its_files_for_those_played():
    page = Page("/?games=300&asked=5000")
    assert "at 300 of the 5,000 games asked for" in page.text
    assert {settings_of(link)["games"] for link in page.links.values()} == {5000}
    assert "_300-games" in page.file("games.csv")[0]


def test_a_qr_code_holds_its_link_as_text_and_a_long_one_is_refused():
    shown = Shown(qr.code("http://192.0.2.7:8501/?seen=<b>"))
    assert (len(shown.soup.select("svg")), shown.texts("p")) == (1, ["http://192.0.2.7:8501/?seen=<b>"])
    assert "too long for a QR code" in qr.code("http://192.0.2.7/?a=" + "A+" * 600)


def test_a_chart_has_one_menu_and_a_table_offers_no_table():
    source = Source(settings_of("/"), "Some rules.", "10 games", "war")
    chart = Shown(source.chart("one", "One", charts.chart([], {}, {}), pd.DataFrame))
    assert chart.texts(".war-tools > * > summary") == ["More"]
    assert chart.texts(".war-menu div > *") == ["Table", "CSV", "Picture (PNG)", "Picture (SVG)", "Embed"]
    assert Shown(source.figures("two", "Two", parts.grid([], []), pd.DataFrame)).texts(".war-tool") == ["CSV"]


def test_a_link_that_opens_a_table_unfolds_what_holds_it():
    settings = settings_of("/?open=inner")
    source, numbers = Source(settings, "", "", "war"), pd.DataFrame({"Games": [7]})
    inner = partial(source.figures, "inner", "Inner", None, lambda: numbers)
    assert Shown(h.div[parts.fold(settings, "outer", "Outer", inner)]).texts("figure") == []
    shown = Shown(h.div[parts.fold(settings, "outer", "Outer", inner, holds=["inner"])])
    assert (shown.texts(".war-data th"), shown.texts(".war-tool")) == (
        ["Games", "7"],
        ["Hide the numbers", "CSV"],
    )
