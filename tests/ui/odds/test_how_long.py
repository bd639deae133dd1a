"""How much longer, held against the games themselves."""

import json
import re

import numpy as np
import pytest

import war
from tests.analysis.odds.made_up import question
from tests.pages import Page, settings_of


def games_of(rules="", games=2_000):
    return war.game_table(rules, games=games)


def left_after(table, played, pace=3):
    """The minutes left in the games that end later, in order, and how many games are still going."""
    minutes, ended = table["cards_laid"] * pace / 60, ~table["outcome"].isin(["endless", "unfinished"])
    return np.sort(minutes[ended & (minutes > played)] - played), (~ended | (minutes > played)).sum()


def typical(minutes):
    return minutes[(len(minutes) - 1) // 2]


def said(page):
    return " ".join(page.texts(".war-follows"))


@pytest.mark.parametrize(("played", "pace"), [(25, 3), (5, 3), (12.5, 1.5)])
def test_the_headline_and_the_chart_are_the_time_left(played, pace):
    page, table = Page(f"/odds?played={played}&pace={pace}&games=2000"), games_of()
    left = left_after(table, played, pace)[0]
    assert page.answer == (
        f"After {played} minutes, a game typically has {round(typical(left))} minutes still to go."
    )
    assert "everyone has the same chance" in said(page)
    figure, rows = page.charts["time-left"]["figure"], page.csv("time-left")[1]
    band, middle, slow = figure["data"]
    lefts = [left_after(table, at, pace)[0] for at in middle["x"]]
    assert middle["x"][0] == 0 < played < middle["x"][-1]
    assert middle["y"] == pytest.approx(list(map(typical, lefts)), abs=0.001)
    assert slow["y"] == pytest.approx([each[-(-9 * len(each) // 10) - 1] for each in lefts], abs=0.001)
    assert rows["Games still going"].tolist() == list(map(len, lefts))
    assert band["y"] == pytest.approx([*rows["95% high"], *rows["95% low"][::-1]], abs=0.001)
    assert figure["layout"]["shapes"][0]["x0"] == played


def test_with_loops_it_says_how_likely_this_one_is_to_go_on_for_ever_and_who_wins_the_rest():
    rules = "shuffle=never&pickup=a-first"
    page, table = Page(f"/odds?{rules}&played=30&games=2000"), games_of(rules)
    left, going = left_after(table, 30)
    late = table[table["cards_laid"] > 600]["outcome"].value_counts()
    assert f"a game that ends typically has {round(typical(left))} minutes" in page.answer
    assert f"never ends is now {1 - len(left) / going:.0%}." in said(page)
    assert f"A wins {late['a'] / (late['a'] + late['b']):.0%} and B" in said(page)


@pytest.mark.parametrize(
    ("played", "answer"), [(90, "Too few games end after"), (600, "No game of the 2,000")]
)
def test_too_few_games_give_no_time_and_no_point_on_the_chart(played, answer):
    page = Page(f"/odds?played={played}&games=2000")
    assert page.answer.startswith(answer)
    assert page.csv("time-left")[1]["Games still going"].min() >= 30


def test_a_deadline_without_a_count_goes_by_the_games_still_going():
    page = Page("/odds?played=25&minutes=10&games=2000")
    left, going = left_after(games_of(), 25)
    assert f"From here, {(left <= 10).sum() / going:.0%} of games finish within 10 minutes." in said(page)
    assert page.texts(".war-ranking li > span")[:2] == ["Your rules now", "Count the cards at bedtime"]
    now = page.csv("bedtime")[1].iloc[0]
    assert (now["Games"], now["Typical game (minutes)"]) == (going, pytest.approx(typical(left)))
    assert "each change is tried on a freshly dealt game" in page.text


@pytest.mark.parametrize("pace", [3, 6])
def test_a_count_decides_and_gives_the_time_then_the_winner_then_the_change(pace):
    page = Page(f"/odds?played=25&cards=35&aces=2&minutes=10&games=1000&pace={pace}")
    report = war.odds(cards=35, aces=2, games=1_000, minutes=10, pace=pace)
    minutes = round(typical(np.sort(question(cards=35, aces=2).run.rows(1, 1_000)["cards_laid"])) * pace / 60)
    assert page.answer.endswith(f"against 17, a game typically has {minutes} minutes still to go.")
    assert page.texts(".war-follows")[1:] == [
        f"You are more likely to win: you win {report['outcomes']['a'] / 1_000:.0%} of games.",
        f"From here, {report['within']['p']:.0%} of games finish within 10 minutes. "
        "To be sure of finishing, play on until bedtime, when whoever holds the most cards wins.",
    ]
    assert "goes by the count" in said(page)
    assert eval(page.texts("pre.war-command")[1].removeprefix("import war ")) == report


def test_a_change_in_mid_game_leads_to_no_other_rules():
    for known in ("cards=35", "played=5"):
        page = Page(f"/odds?{known}&minutes=10&games=200&open=changes")
        assert len(page.texts(".war-ranking li")) > 5
        assert {settings_of(link).rules for link in page.links.values()} <= {war.Rules()}


def test_from_a_new_deal_each_change_leads_to_the_same_typical_game():
    page = Page("/odds?played=0&minutes=4&ranks=7&games=300")
    for row in page.soup.select(".war-ranking li"):
        amount, unit = re.search(r"typically (\d+) (min|sec)", row.text).groups()
        assert f" {amount} {unit}" in Page(row.a["href"]).answer


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("v1=wojna&unit=minutes", "played=0&minutes=15"),
        ("cards=9&aces=3&minutes=2&sure=90", "cards=9&aces=3&minutes=2&sure=90"),
        ("aces=1", "cards=10&aces=1&minutes=15"),
    ],
)
def test_a_released_link_to_bedtime_opens_here(old, new):
    there, here = (
        Page(f"{link}&ranks=5&games=200") for link in (f"/compare?section=bedtime&{old}", f"/odds?{new}")
    )
    assert (there.data["page"], there.texts(".war-notice")) == ("odds", [])
    assert (there.answer, there.file("bedtime.csv")) == (here.answer, here.file("bedtime.csv"))
    assert Page(f"{there.link}&only=bedtime").charts == {"bedtime": here.charts["bedtime"]}


def test_the_file_keeps_its_released_name():
    name, _ = Page("/compare?section=bedtime&ranks=5&cards=9&aces=3&sure=90&games=20").file("bedtime.csv")
    assert name == "war_ranks-5_seed-1_20-games_bedtime-9-cards-3-aces-15-minutes-at-3s-90-sure.csv"


@pytest.mark.parametrize(
    ("rules", "why"), [("players=3", "2 players, not 3"), ("ties=aside", "ties put aside")]
)
def test_a_count_is_refused_where_the_other_hand_is_not_the_rest(rules, why):
    page = Page(f"/odds?{rules}&played=2&cards=30&games=100")
    assert why in page.answer
    uncounted = page.after("Go by the time played")
    assert uncounted.answer.startswith("After 2 minutes")
    assert [box["data-name"] for box in uncounted.soup.select(".war-times input")] == ["played", "minutes"]


def test_an_impossible_count_is_said_and_can_be_mended():
    page = Page("/odds?cards=60")
    assert "from 1 to 51" in page.texts(".war-notice")[0]
    assert json.loads(page.soup.select_one("[data-name=cards]")["data-also"]) == {"played": "0"}
