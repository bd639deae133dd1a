"""When was it lost? The chart of the chance of winning, by value."""

import pytest

import war
from tests.pages import Page, Shown, first_reply, settings_of
from tests.ui.replay.test_page import LOOP, at, opened, table
from war.analysis.replay.chances import MOST_GAMES
from war.ui import live
from war.ui.charts import SEAT_COLOURS


def lines(page):
    return [trace for trace in page.charts["chance"]["figure"]["data"] if "name" in trace]


def test_the_line_its_band_and_its_table_are_what_odds_gives_for_the_hands():
    page = opened("/replay?game=284&turn=100&hands=true&reveal=true")
    a, b = at(page, 100)["hands"]
    odds = war.odds(a=a, b=b, games=MOST_GAMES)["win"]
    wanted = pytest.approx([100 * share for share in (odds["p"], *odds["ci"])], abs=0.06)
    band, line = page.charts["chance"]["figure"]["data"]
    assert (line["x"], line["y"][-1]) == (list(range(246)), 0)
    assert [line["y"][100], band["y"][-101], band["y"][100]] == wanted
    name, rows = page.csv("chance")
    assert (name, rows.values[100].tolist()[:2]) == ("war_standard_seed-1_game-284_chance.csv", [100, "A"])
    assert rows.values[100].tolist()[2:] == wanted


def test_the_war_that_is_named_is_the_largest_step_in_the_line_and_its_button_goes_there():
    page = opened("/replay?game=1&reveal=true")
    (line,) = lines(page)
    turn = max(table(page)["wars"], key=lambda turn: abs(line["y"][turn] - line["y"][turn - 1]))
    before, after = line["y"][turn - 1 : turn + 1]
    assert page.texts("[data-key=chance] .war-row b") == [
        f"The war at turn {turn} moved it most: A's chance fell from {before:.0f}% to {after:.0f}%."
    ]
    assert [shape["x0"] for shape in page.charts["chance"]["figure"]["layout"]["shapes"]] == [turn]
    assert settings_of(page.after(f"Go to turn {turn}").link)["turn"] == turn


def test_each_of_three_has_a_line_in_their_colour_and_none_once_out():
    page = opened("/replay?a=2&b=9+3+A+5&c=4+K+6+7&reveal=true")
    assert [(line["name"], line["line"]["color"]) for line in lines(page)] == [
        (seat.upper(), SEAT_COLOURS[seat]) for seat in "abc"
    ]
    chances = [line["y"] for line in lines(page)]
    assert set(chances[0][1:]) == {0}
    assert list(map(sum, zip(*chances, strict=True))) == pytest.approx([100] * len(chances[0]), abs=0.2)


def test_until_the_ending_only_the_points_depend_on_the_game():
    def frame(link):
        charts = opened(link).charts.values()
        return [(chart["title"], chart["key"], chart["figure"]["layout"]) for chart in charts]

    assert frame("/replay?game=1") == frame("/replay?game=284") == frame(f"{LOOP}&turn=500")


@pytest.mark.parametrize("rule", ["war_limit=3", "ending=one-pass"])
def test_rules_that_count_something_have_no_chart_and_say_why(rule):
    page = opened(f"/replay?{rule}&reveal=true")
    assert list(page.charts) == ["outline"]
    assert "The chance of winning is not drawn." in page.text


def test_the_table_is_drawn_without_waiting_for_it(monkeypatch):
    monkeypatch.setattr(live.SCHEDULER, "_hand_out", lambda: None)
    reply = first_reply("/replay?games=1&seed=99&reveal=true")
    page = Shown(reply["parts"]["lead"])
    assert (reply["running"], at(page, 0)["holds"], lines(page)[0]["x"]) == (True, [26, 26], [])
    assert "Working it out…" in page.text
    assert "moved it most" not in page.text


@pytest.mark.parametrize("key", ["outline", "chance"])
def test_either_chart_stands_alone(key):
    page = Page(f"/replay?games=10&game=284&reveal=true&only={key}")
    assert (list(page.charts), page.soup.select("[data-element=table]")) == ([key], [])
    assert "Game 284, seed 1. Source: War Lab" in page.text
