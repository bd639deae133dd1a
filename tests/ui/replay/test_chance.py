"""When was it lost? The chart of the chance of winning, by value."""

import re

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


def named_war(page):
    """The turn that the page singles out, once its words are checked against the chart beside them."""
    if not (said := page.texts("[data-key=chance] .war-row b")):
        return None
    winner, curves = "ABCDEF"[table(page)["end"]["winner"]], {line["name"]: line for line in lines(page)}
    seat, way = (winner, 1) if winner in curves else ("A", -1)
    chance = dict(zip(curves[seat]["x"], curves[seat]["y"], strict=True))
    wars = [turn for turn in table(page)["wars"] if {turn, turn - 1} <= chance.keys()]
    gains = {turn: way * (chance[turn] - chance[turn - 1]) for turn in wars}
    moved = "rose" if way > 0 else "fell"
    turn, before, after, rival = re.fullmatch(
        rf"The (?:war|tie) at turn (\d+) did most for {winner}: {seat}'s chance {moved} "
        r"from \D*(\d+)% to \D*(\d+)%\.(?: The one at turn (\d+) did about as much\.)?",
        *said,
    ).groups()
    turn, best = int(turn), sorted(gains.values(), reverse=True)
    assert gains[turn] == pytest.approx(best[0], abs=0.2)
    assert way * (int(after) - int(before)) > 0
    assert [int(before), int(after)] == pytest.approx([chance[turn - 1], chance[turn]], abs=1)
    assert not rival or gains[int(rival)] == pytest.approx(best[1], abs=0.2)
    assert not rival or best[0] - best[1] < 7  # Four points, of 2,000 games each, are no surer than that.
    assert [shape["x0"] for shape in page.charts["chance"]["figure"]["layout"]["shapes"]] == [turn]
    return turn


@pytest.mark.parametrize(
    ("rules", "fewest"), [("ranks=5", 8), ("ranks=4&players=3", 8), ("ranks=5&ties=aside", 1)]
)
def test_the_war_that_is_named_did_most_for_the_winner(rules, fewest):
    named = [named_war(opened(f"/replay?{rules}&game={game}&reveal=true")) for game in range(1, 14)]
    assert sum(map(bool, named)) >= fewest


def test_a_larger_swing_to_the_loser_is_passed_over_and_the_button_goes_to_the_winners_war():
    page = opened("/replay?game=6&reveal=true")
    turn, (line,) = named_war(page), lines(page)
    assert turn != max(table(page)["wars"], key=lambda turn: abs(line["y"][turn] - line["y"][turn - 1]))
    assert settings_of(page.after(f"Go to turn {turn}").link)["turn"] == turn


def test_each_of_three_has_a_line_in_their_colour_and_none_once_out():
    page = opened("/replay?a=2&b=9+3+A+5&c=4+K+6+7&reveal=true")
    assert [(line["name"], line["line"]["color"]) for line in lines(page)] == [
        (seat.upper(), SEAT_COLOURS[seat]) for seat in "abc"
    ]
    chances = [line["y"] for line in lines(page)]
    assert set(chances[0][1:]) == {0}
    assert list(map(sum, zip(*chances, strict=True))) == pytest.approx([100] * len(chances[0]), abs=0.2)


@pytest.mark.usefixtures("no_chances_but_the_deals")
def test_until_the_ending_only_the_points_depend_on_the_game():
    def frame(link):
        charts = opened(link).charts.values()
        return [(chart["title"], chart["key"], chart["figure"]["layout"]) for chart in charts]

    assert frame("/replay?game=1&turn=1") == frame("/replay?game=284&turn=9") == frame(f"{LOOP}&turn=500")


@pytest.mark.parametrize("rule", ["war_limit=3", "ending=one-pass"])
def test_rules_that_count_something_have_no_chart_and_say_why(rule):
    page = opened(f"/replay?{rule}&reveal=true")
    assert list(page.charts) == ["outline"]
    assert "The chance of winning is not drawn." in page.text


def test_the_table_is_drawn_without_waiting_for_it(monkeypatch):
    monkeypatch.setattr(live.SCHEDULER, "_hand_out", lambda: None)
    reply = first_reply("/replay?games=1&seed=99&reveal=true")
    page = Shown("".join(reply["parts"].values()))
    assert (reply["running"], at(page, 0)["holds"], lines(page)[0]["x"]) == (True, [26, 26], [])
    assert "Working it out…" in page.text
    assert "did most" not in page.text


@pytest.mark.usefixtures("no_chances_but_the_deals")
@pytest.mark.parametrize("key", ["outline", "chance"])
def test_either_chart_stands_alone(key):
    page = Page(f"/replay?games=10&game=284&reveal=true&only={key}")
    assert (list(page.charts), page.soup.select("[data-element=table]")) == ([key], [])
    assert "Game 284, seed 1. Source: War Lab" in page.text
