"""The visitor's own games and small samples, as the page draws and words them."""

import re

import numpy as np
import pytest

import war
from tests.made_up import one_to_a_hundred
from tests.pages import Page, settings_of
from war.analysis.explore.own_games import Placing
from war.analysis.explore.typed_lengths import OwnGames
from war.ui.explore import marks, own_games

OURS = "ours=12+31+8&unit=minutes"


def traces(page, key="lengths"):
    return {trace["name"]: trace for trace in page.charts[key]["figure"]["data"]}


def test_dots_stack_and_one_beyond_the_axis_stands_at_its_end():
    played, real = marks.games({1: 10, 3: 50}, ["one", "three"], [10.5, 900], "turns", 100)
    assert (played["x"].tolist(), played["meta"]["links"]) == ([10, 50], ["one", "three"])
    assert (real["x"].tolist(), real["customdata"]) == ([10.5, 100], [10.5, 900])
    assert real["y"][0] > real["y"][1] == played["y"][0] == played["y"][1]
    (many,) = marks.games({}, [], [7] * 1_000, "turns", 100)
    assert 0 <= many["y"].min() < many["y"].max() < 0.9


def test_the_chart_of_many_averages():
    chart = own_games.many_averages(Placing(OwnGames((90,) * 10, "minutes"), one_to_a_hundred()))
    (bars,), (usual, yours) = chart["data"], chart["layout"]["shapes"]
    assert (usual["x0"], usual["x1"], yours["x0"]) == (33, 68, 90)
    assert chart["layout"]["xaxis"]["range"][1] > 90
    assert bars["y"].sum() == pytest.approx(100, abs=0.3)
    assert np.average(bars["x"], weights=bars["y"]) == pytest.approx(50.5, abs=0.1)
    assert bars["y"][(bars["x"] > 33) & (bars["x"] < 68)].sum() == pytest.approx(95, abs=1)


@pytest.mark.parametrize("view", ["bars", "log", "within"])
def test_our_games_are_dots_on_the_length_chart(view):
    page = Page(f"/?{OURS}&view={view}")
    assert traces(page)["Your games"]["x"] == [12, 31, 8]
    assert page.texts(".war-asides a") == ["Your 3 games average 17 minutes, which is ordinary"]
    assert page.charts["averages"]["figure"]["layout"]["shapes"][1]["x0"] == 17
    assert page.csv("averages")[1]["Share of samples (%)"].sum() == pytest.approx(100, abs=0.3)


def test_one_game_of_ours_is_set_among_games():
    page = Page("/?ours=14&games=100")
    assert "Chance alone makes 1 game in 20 look unusual." in page.text
    assert page.charts["averages"]["figure"]["layout"]["yaxis"]["title"]["text"] == "Share of games"


def test_the_axis_stretches_to_a_long_game_of_ours():
    assert traces(Page("/?ours=150&unit=minutes"))["Your games"]["x"] == [150]


def test_times_are_minutes_whatever_the_pages_unit():
    page = Page("/?ours=12:30+8:00")
    assert traces(page)["Your games"]["x"] == [12.5, 8]
    assert page.charts["lengths"]["figure"]["layout"]["xaxis"]["title"]["text"].startswith(
        "Length in minutes"
    )
    assert not page.soup.select("[data-name=unit]")


def test_a_few_simulated_games_are_not_what_ours_are_placed_among():
    first, second = Page(f"/?{OURS}&games=10"), Page(f"/?{OURS}&games=10&seed=8")
    assert first.texts("[data-key=placed] p") == second.texts("[data-key=placed] p") != []
    assert first.charts["averages"]["games"] == "20,000 games, seed 1"


def test_the_pace_that_fits_is_one_tap_away():
    slow = Page(f"/?ours={'40+' * 20}&unit=minutes")
    assert "so that is unusually long. The likely causes are that your pace" in slow.text
    (button,) = slow.texts("[data-key=placed] .war-button")
    refitted = slow.after(button)
    assert "so that is ordinary" in refitted.text
    assert float(settings_of(refitted.link)["pace"]) == pytest.approx(
        40 * 60 / war.game_table()["cards_laid"].mean(), abs=0.05
    )


def test_a_tap_on_the_pace_that_fits_waits_for_the_new_rules_pace():
    pages = [Page(f"/?ours={'90+' * 20}&unit=minutes&games=100&face_down={count}") for count in (1, 3)]
    stale, fresh = (page.soup.select_one("[data-key=placed] .war-button") for page in pages)
    assert stale["data-changes"] != fresh["data-changes"]
    assert stale["data-key"] == fresh["data-key"]
    assert stale.has_attr("data-waits")


def test_a_slip_in_a_link_is_quoted_as_text_and_taken_out_of_the_address():
    page = Page("/?ours=12+<b>3l</b>&games=500")
    fault = "Cannot read '<b>3l</b>' as a game's length in turns. Write it like 245."
    assert page.texts(".war-notice p")[1:] == [fault]
    assert page.soup.select("textarea[data-name=ours][data-private]")
    assert "Your games" not in traces(page)
    assert page.data["amend"] == {"ours": ""}


@pytest.mark.parametrize(
    ("link", "draft", "amend"),
    [
        ("", "Name\tTime\nAnna\t12\nBen\t8:30", {"ours": "12 8:30", "unit": "minutes"}),
        ("", "12 31", {"ours": "12 31", "unit": "minutes"}),
        ("", "245 610 turns", {"ours": "245 610", "unit": "turns"}),
        ("ours=245", "245 610", {"ours": "245 610", "unit": "turns"}),
        ("ours=Anna+245%0ABen+610", None, {"ours": "245 610", "unit": "turns"}),
        ("ours=12+31&unit=minutes", "Anna 12\nBen 31", None),
        ("ours=12", "", {"ours": ""}),
        ("", "Anna 12 9\nBen 31 10", None),
    ],
)
def test_only_lengths_go_into_the_link_and_new_ones_are_minutes(link, draft, amend):
    page = Page(f"/?games=500&{link}", draft=draft)
    assert page.data["amend"] == amend
    assert draft is None or "Anna" not in str([page.data["understood"], page.soup.select("[href]")])


def test_a_refused_draft_is_explained_beside_its_box():
    page = Page("/?games=500", draft="Anna 12 9\nBen 31 10")
    assert page.texts(".war-asks .war-notice")[0].startswith("Which column holds the lengths?")


def test_a_thousand_games_of_ours_keep_the_table_of_every_game():
    page = Page(f"/?ours={'112:30+' * 1_000}&unit=minutes")
    assert page.soup.find("a", string="Every game (CSV)")["href"] == "./data/games.csv?unit=minutes"


def test_ours_are_not_placed_among_too_few_games(monkeypatch):
    monkeypatch.setenv("WAR_MAX_GAMES", "500")
    page = Page(f"/?{OURS}")
    assert "Too few simulated games" in page.text
    assert traces(page)["Your games"]["x"] == [12, 31, 8]


def test_each_game_of_a_small_sample_is_a_dot_that_opens_its_replay():
    dots = traces(Page("/?face_down=3&games=10&seed=1001"))["A game (tap to watch)"]
    opened = [settings_of(link) for link in dots["meta"]["links"]]
    turns = [war.replay(there.rules, seed=there["seed"], game=there["game"])["turns"] for there in opened]
    assert dots["x"] == turns == war.game_table("face_down=3", games=10, seed=1001)["turns"].tolist()
    assert list(traces(Page("/?games=200"))) == [""]


def test_dealing_again_keeps_the_earlier_averages_and_they_settle_as_the_sample_grows():
    page, means = Page("/?games=10"), []
    for _ in range(4):
        means.append(war.simulate(page.link.replace("/explore", "/"))["turns"]["mean"])
        shown, page = page, page.after("Deal again")
    *_, earlier, latest = traces(shown).values()
    assert earlier["x"] + latest["x"] == pytest.approx(means)
    assert shown.texts("[data-key=samples]") == [
        "The last 4 samples of 10 games averaged {:.0f}, {:.0f}, {:.0f} and {:.0f} turns.".format(*means)
    ]
    *_, earlier, latest = traces(Page(shown.link.replace("games=10", "games=5000"))).values()
    assert np.ptp(earlier["x"] + latest["x"]) < np.ptp(means) / 4


@pytest.mark.parametrize("ours", ["1", "0.01+min", "1000000+999999", "5+5+5+min"])
@pytest.mark.parametrize(
    "rules",
    [
        "turn_limit=1",
        "ranks=2&suits=1",
        "ranks=2&suits=1&shuffle=never&games=all",
        "ranks=5&suits=1&shuffle=never&games=1&seed=4000000003&view=log",
        "ranks=3&pace=0.1&games=50&view=within",
    ],
)
def test_odd_games_under_odd_rules_are_placed_in_plain_words(rules, ours):
    page = Page(f"/?{rules}&ours={ours}&open=averages")
    (placed,) = page.texts("[data-key=placed]")
    assert re.search(r"so that is (ordinary|unusually long|unusually short)\.", placed)
    assert not re.search(r"\b(nan|inf|None)\b|(?<!to) 1 (turns|minutes)", page.text)
    assert sum(traces(page, "averages")[""]["y"]) == pytest.approx(100, abs=0.3)
