"""The charts of Odds, on made-up results."""

import numpy as np
import pytest

from tests.analysis.odds.made_up import curve, question
from tests.analysis.odds.test_curves import bent, line_against
from tests.analysis.odds.test_predictors import MADE_UP
from war.ui.odds import plots


def flag(chart):
    note = chart["layout"]["annotations"][-1]
    return note["text"], note["x"]


def test_aces_are_bars_with_the_own_one_solid():
    chart = plots.across(curve(question(aces=3), lambda aces: 0.1 + 0.2 * aces, a=65, b=35))
    bars, figures = chart["data"]
    assert (bars["x"].tolist(), bars["y"].tolist()) == ([0, 1, 2, 3, 4], [10, 30, 50, 65, 90])
    assert bars["marker"]["opacity"].tolist() == [0.4, 0.4, 0.4, 1, 0.4]
    assert (figures["x"].tolist(), figures["text"]) == ([0, 1, 2, 4], ["10%", "30%", "50%", "90%"])
    assert flag(chart) == ("<b>You: 65%</b>", 3)
    errors = bars["error_y"]  # 65 of 100 runs from 54.8% to 74.3%.
    assert (errors["arrayminus"][3], errors["array"][3]) == pytest.approx((10.2, 9.3), abs=0.05)
    assert errors["visible"]
    assert bars["customdata"][3] == ("Aces that you hold: 3", 54.82, 74.27, 100)


def test_a_typed_hand_is_a_dot_beside_the_bars():
    chart = plots.across(curve(question("players=4", hands=["A 2"]), lambda aces: 0.1 * aces, a=33, b=67))
    bars, _, dot = chart["data"]
    assert (bars["y"].tolist(), dot["x"], dot["y"]) == ([0, 10, 20], [1], [33])
    (fair,) = chart["layout"]["shapes"]
    assert (fair["y0"], fair["name"]) == (25, "A fair share: 1 in 4")


def test_counts_are_a_line_in_its_band():
    chart = plots.across(curve(question(cards=13), lambda cards: cards / 52, 4_000, a=300, b=700))
    band, line, dot = chart["data"]
    assert line["x"] == list(range(1, 52))
    assert line["y"][[12, 25, 38]].tolist() == [30, 50, 75]
    assert (band["y"][25], band["y"][-26]) == pytest.approx((51.55, 48.45), abs=0.005)
    assert (dot["x"], dot["y"], flag(chart)) == ([13], [30], ("<b>You: 30%</b>", 13))


def test_cards_seen_are_named_along_the_axis():
    chart = plots.across(curve(question(seen="K 4"), lambda seen: 0.5 + 0.1 * seen, a=55, b=45))
    assert chart["layout"]["xaxis"]["ticktext"] == ["Start", "K", "4"]
    assert (chart["data"][1]["y"].tolist(), flag(chart)) == ([50, 60, 55], ("<b>You: 55%</b>", 2))


def test_a_label_claims_no_more_than_its_games_show():
    chart = plots.across(curve(question(aces=3), lambda aces: aces / 4, 1_000, a=2))
    assert chart["data"][1]["text"] == ["&lt;1%", "25%", "50%", "&gt;99%"]
    assert flag(chart) == ("<b>You: 2 of 2</b>", 3)


def test_the_league():
    chart = plots.league(MADE_UP)
    (bars,) = chart["data"]
    assert dict(zip(bars["y"], bars["x"], strict=True)) == {"Aces": 70, "Deck weight": 60, "A coin": 50}
    assert bars["error_x"]["array"].tolist() == [2, 2, 0]
    assert [note["text"] for note in chart["layout"]["annotations"]] == ["70%", "60%", "50%"]


def test_the_card_values():
    worth, scale = plots.card_values(MADE_UP)["data"]
    assert (worth["x"], worth["y"].tolist(), scale["y"]) == (["Q", "K", "A"], [-5, 0, 20], [-10, 0, 10])
    assert worth["error_y"]["arrayminus"].tolist() == [1, 0, 2]


def test_the_weight_curve():
    _, played, straight, deals = plots.weight_curve(line_against(bent))["data"]
    assert played["y"][[0, 84, 168]].tolist() == [33, 50, 67]
    assert (straight["x"].tolist(), straight["y"].tolist()) == ([-84, 84], [8, 92])
    assert (deals["y"].sum(), deals["x"][np.argmax(deals["y"])]) == (pytest.approx(100, abs=0.01), 0)


def test_rough_points_are_dots_with_intervals():
    found = curve(question(cards=13), lambda n: 0.5 if n < 35 else 0.75 if n < 44 else 0.9, 100, a=3, b=7)
    chart = plots.across(found)
    dots, own = chart["data"]
    assert (dots["mode"], dots["y"][[0, 34, 50]].tolist(), own["x"]) == ("markers", [50, 75, 90], [13])
    assert dots["error_y"]["array"][0] == pytest.approx(10.2, abs=0.05)  # 50 of 100 reaches 60.2%.
