"""The deals that let a child win, held against `war.odds`."""

import re

import numpy as np
import pytest

import war
from tests.analysis.odds.made_up import question
from tests.pages import Page
from war.analysis import words

LINK = "/odds?section=head-start&games=10000"


def ways(page):
    return [[cell.text for cell in row.select("th, td")] for row in page.soup.select(".war-wanted tbody tr")]


def asked(name):
    """A deal's name as the keywords of `war.odds`."""
    cards, aces = re.match(r"(\d+) (?:of the \d+ )?cards?", name), re.search(r"(\d) (?:of the )?aces", name)
    return {"cards": cards and int(cards[1]), "aces": aces and int(aces[1])}


@pytest.mark.parametrize("chance", [55, 67, 90])
def test_each_way_has_the_chance_and_the_length_that_asking_about_it_gives(chance):
    page = Page(f"{LINK}&chance={chance}")
    *found, usual = ways(page)
    assert page.answer == f"To let your child win about {chance} games in 100, deal them {found[0][0]}."
    assert len(found) >= 2
    assert (usual[0], usual[2]) == ("The usual deal", "14 minutes")
    marked = page.charts["head-start"]["figure"]["data"][-1]
    for (name, wins, length), cards, height in zip(found, marked["x"], marked["y"], strict=True):
        report = war.odds(games=1_000, **asked(name))
        laid = np.sort(question(**asked(name)).run.rows(1, 1_000)["cards_laid"])
        assert (cards, height) == (asked(name)["cards"] or 26, report["outcomes"]["a"] / 10)
        assert re.fullmatch(rf"{height:.0f}% (± \d|\(.* to .*\))", wins)
        assert length == words.minutes(laid[499] / 20)
        assert abs(height - chance) <= 2.5


def test_two_in_three_is_three_aces_or_about_35_cards():
    (aces, *_), (cards, *_), *_ = ways(Page(LINK))
    assert aces == "3 of the aces in the usual 26 cards"
    assert 33 <= asked(cards)["cards"] <= 36


def test_the_lines_are_the_table():
    page = Page(LINK)
    table = page.csv("head-start")[1]
    lines = [trace for trace in page.charts["head-start"]["figure"]["data"][:-1] if trace.get("showlegend")]
    assert [line["name"] for line in lines] == ["Dealt at random", "With 3 of the aces", "With all 4 aces"]
    for line, aces in zip(lines, (-1, 3, 4), strict=True):
        rows = table[(table["Cards of the highest rank"].fillna(-1) == aces) & (table["Cards"] != 26)]
        assert line["x"] == rows["Cards"].tolist()
        assert line["y"] == pytest.approx(rows["A wins (% of all games)"].tolist())


def test_it_says_so_if_no_deal_gets_there():
    page = Page(f"{LINK}&ranks=5&war_limit=1&short=draw&face_down=10&chance=99")
    assert page.answer == "No deal that was tried lets your child win about 99 games in 100."
    assert page.csv("head-start")[1]["95% high"].max() < 99


def test_a_child_who_is_ahead_already_is_told_so():
    page = Page(f"{LINK}&ranks=7&jokers=1&a_pickup=high-first&chance=51")
    assert "they already win more often" in page.text
    assert "Your child is A." in page.text


def test_the_others_share_the_rest():
    page = Page(f"{LINK}&ranks=4&players=3&ties=aside&chance=60")
    assert page.csv("head-start")[1]["Cards"].max() == 14
    assert page.answer.startswith("To let your child win about 60")


def test_ten_games_pick_no_deal():
    assert Page("/odds?section=head-start&games=10&ranks=4").answer.startswith("These games are too few")
