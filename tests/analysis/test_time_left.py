"""The time left, after some has been played."""

import pytest

from tests.made_up import games, made_up, one_to_a_hundred
from war import Rules
from war.analysis.findings import Findings
from war.analysis.time_left import TimeLeft, left_report, sentences
from war.runs.run import Run


def test_a_game_that_ends_on_the_minute_is_not_still_going():
    left = TimeLeft(one_to_a_hundred(), 60)
    assert (left.share.value, left.endless.value) == (0.4, 0)
    assert (left.median.value, left.nine_in_ten.value) == (20, 36)
    assert left.within(10).value == 0.25
    assert sentences(left, 10) == [
        "After 60 minutes, a game typically has 20 minutes still to go.",
        "9 in 10 are over within another 36 minutes.",
        "The chance that it ends within another 10 minutes is 25%.",
    ]


def test_the_pace_sets_which_games_are_still_going():
    left = TimeLeft(one_to_a_hundred(pace=1.5), 30)
    assert (left.share.value, left.median.value) == (0.4, pytest.approx(10))


def test_games_that_never_end_are_still_going_and_never_in_time():
    found = made_up(games(6_000, minutes=5), games(3_000, minutes=30), games(1_000, "endless", minutes=1))
    left = TimeLeft(found, 10)
    assert left_report(left, 20) == {
        "left": {"played": 10, "share": 0.4, "endless": 0.25, "median": 20, "median_ci": [20, 20], "p90": 20},
        "within": {"minutes": 20, "p": 0.75, "ci": pytest.approx([0.736, 0.763], abs=0.001)},
    }
    assert sentences(left)[::2] == [
        "After 10 minutes, a game that ends typically has 20 minutes still to go.",
        "The chance that this one never ends is now 25%.",
    ]


@pytest.mark.parametrize(
    ("others", "said"),
    [
        ([], "No game of the 1,000 played lasted over 10 minutes."),
        (
            [games(29, minutes=30)],
            "Too few games end after more than 10 minutes to say how much longer: 29 of 1,029 games.",
        ),
        ([games(50, "endless")], "After 10 minutes, none of the 50 games still going came to an end."),
    ],
)
def test_too_few_games_give_no_time(others, said):
    assert sentences(TimeLeft(made_up(games(1_000, minutes=5), *others), 10)) == [said]


def test_a_rough_figure_says_so():
    said = sentences(TimeLeft(one_to_a_hundred(each=1), 60))
    assert said[1] == "That rests on 40 games, and could be 14 to 27 minutes."


def test_with_no_game_still_going_the_report_has_no_figures():
    assert left_report(TimeLeft(one_to_a_hundred(), 100), 5) == {
        "left": {"played": 100, "share": 0, "endless": None, "median": None, "median_ci": None, "p90": None},
        "within": {"minutes": 5, "p": None, "ci": None},
    }


def test_every_deal_needs_no_more_than_one_game():
    found = made_up(games(9, minutes=5), games(1, minutes=30), exact=True)
    assert sentences(TimeLeft(found, 10))[0].endswith("has 20 minutes still to go.")
    assert sentences(TimeLeft(found, 30)) == ["No game lasts over 30 minutes."]


@pytest.mark.parametrize(
    ("rules", "played", "expected"),
    [
        (Rules(), 25, (0.25071, 0, 10.7, 35.5)),
        (Rules(shuffle="never", pickup="a-first"), 30, (0.70503, 0.3875, 35.1, 114.5)),
    ],
)
def test_an_independent_simulator_agrees(rules, played, expected):
    run = Run(rules, 1, 20_000)
    summary = run.play(1, run.games)
    while summary.games < run.games:
        summary += run.play(summary.games + 1, run.games - summary.games)
    left = TimeLeft(Findings(run, summary), played)
    for figure, value in zip(
        (left.share, left.endless, left.median, left.nine_in_ten), expected, strict=True
    ):
        assert abs(figure.value - value) <= 1.5 * figure.margin
