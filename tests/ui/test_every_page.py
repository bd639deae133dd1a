"""Every page and section under small and odd runs, without a browser."""

import json
import re
from pathlib import Path

import plotly.graph_objects as go
import pytest

from tests.pages import SECTIONS, Page, settings_of
from war.runs.scheduler import Scheduler
from war.ui import live

ODD_RUNS = {
    "one game": "games=1",
    "two games": "games=2",
    "ten games": "games=10",
    "a two-card pack": "ranks=2&suits=1&games=100",
    "a card each for six": "ranks=2&suits=3&players=6&games=10",
    "nearly all draws": "ranks=2&suits=8&face_down=10&short=draw&games=2",
    "no game ends": "ranks=7&suits=1&shuffle=never&seed=9&games=2",
    "one turn": "turn_limit=1&jokers=1&shuffle=pile&games=100",
    "a family": "players=3&leftovers=aside&war_among=everyone&ending=first-out&war_limit=2&games=100",
}


@pytest.mark.slow
@pytest.mark.parametrize("run", ODD_RUNS)
@pytest.mark.parametrize("section", SECTIONS)
def test_odd_runs_give_sound_sentences_and_links(section, run):
    page = Page(f"{section}&{ODD_RUNS[run]}")
    assert page.texts(".war-answer, .war-notice")
    for menu in page.soup.select("select"):
        menu.clear()  # "None" is a proper choice there.
    assert not re.search(r"\b(nan|inf|None|False)\b(?! of| face| in)", page.text)
    assert not re.search(
        r"(?<![\d.,] to )(?<![\d.,])\b1 (turn|game|card|war|minute|second|deal)s\b", page.text
    )
    assert not [notice for link in page.links.values() for notice in settings_of(link).notices]


@pytest.mark.slow
@pytest.mark.parametrize("section", SECTIONS)
def test_every_chart_is_sound_plotly_and_has_its_table_and_its_source(section):
    page = Page(f"{section}&games=1000")
    assert page.charts
    for key, chart in page.charts.items():
        go.Figure(json.loads(json.dumps(chart["figure"]).replace("$ink", "black")))
        name, table = page.csv(key)
        assert name == f"{chart['file']}.csv"
        assert len(table) > 0
        assert all(chart[part] for part in ("title", "rules", "games"))


@pytest.mark.slow
@pytest.mark.parametrize("section", SECTIONS)
def test_what_is_unfolded_in_one_section_gets_no_notice_in_another(section):
    folds = {fold["data-folded"] for fold in Page(f"{section}&games=1000").soup.select("[data-folded]")}
    assert Page(f"/compare?section=strategy&games=10&open={'.'.join(folds)}").drawing.notices == []


@pytest.mark.slow
def test_every_stored_link_opens_with_no_notice():
    for file in (Path(__file__).parents[1] / "stored").glob("*links*.jsonl"):
        for line in file.read_text(encoding="utf-8").splitlines():
            link = re.sub(r"games=\d+|size=full", "", json.loads(line)["link"])
            page = Page(link if "games=all" in link else f"{link}{'&' if '?' in link else '?'}games=100")
            assert (len(page.texts(".war-answer")), page.texts(".war-notice")) == (1, []), link


def test_a_run_with_no_time_shows_no_figures_and_offers_to_go_on(monkeypatch):
    monkeypatch.setattr(live, "SCHEDULER", Scheduler(time_limit=0))
    page = Page("/?games=500")
    assert "with 0 of 500 games played" in page.text
    assert page.texts("[data-job=more]") == ["Go on for another 0 seconds"]
    assert not page.charts


@pytest.mark.parametrize("link", ["/compare?section=bedtime", "/compare?section=strategy", "/odds?aces=1"])
def test_rules_that_are_not_the_standard_ones_are_said_beside_the_answer(link):
    page = Page(f"{link}&games=10&face_down=3&suits=2&pickup=low-first")
    assert page.texts(".war-asides p") == ["Your rules: three face down, two suits. Reset"]
    assert page.after("Reset").texts(".war-asides") == []
