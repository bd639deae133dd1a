import pytest

from war.analysis import stats, words
from war.analysis.stats import Estimate, exactly, share
from war.game.describe import listed


@pytest.mark.parametrize(
    ("estimate", "text"),
    [
        (Estimate(321.68, 320.06, 323.3), "322 ± 2"),
        (Estimate(321.68, 321.52, 321.84), "321.7 ± 0.2"),
        (Estimate(-0.004, -0.2, 0.2), "0.0 ± 0.2"),
        (Estimate(-205.21, -207.3, -203.1).times(-1), "205 ± 2"),
        (Estimate(322, 250.6, 479.2), "322 (250 to 480)"),
        (Estimate(-3, -9, -1), "−3 (−9 to −1)"),
        (Estimate(321.68), "322 (too few games for a margin)"),
        (Estimate(2.34), "2.3 (too few games for a margin)"),
        (exactly(9.145889), "9.146"),
        (exactly(31_920), "31,920"),
    ],
)
def test_a_figure_is_rounded_to_what_its_interval_supports(estimate, text):
    assert words.plus_minus(estimate) == text


@pytest.mark.parametrize(
    ("estimate", "text"),
    [
        (exactly(1), "1 turn"),
        (exactly(1.5), "1.5 turns"),
        (Estimate(1, -1, 3), "1 ± 2 turns"),
        (Estimate(1, 0, 9), "1 turn (0 to 9)"),
    ],
)
def test_plurals(estimate, text):
    assert words.amount(estimate, "turn") == text


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (share(50_123, 100_000), "50.1% ± 0.3"),
        (share(8, 10), "80% (44% to 98%)"),
        (share(0, 1_000), "0% (0% to 0.4%)"),
        (share(999_999, 1_000_000), "over 99.99% (99.9994% to 100%)"),
        (stats.around(0.84, 0.19), "84% (46% to 100%)"),
        (share(720, 34_650, exact=True), "2.08% (720 of 34,650)"),
        (Estimate(0.6), "60% (too few games for a margin)"),
    ],
)
def test_a_chance_that_is_rough_or_near_an_end_has_a_range(chance, text):
    assert words.chance_with_margin(chance) == text


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (share(0, 1_000), "none in 1,000 games"),
        (share(0, 1), "none in 1 game"),
        (share(1_000, 1_000), "all 1,000 games"),
        (share(3, 10), "3 of 10 games"),
        (share(700, 1_000), "70% of games"),
        (share(1_000, 100_000), "one game in 100"),
        (share(10, 100_000), "one game in 10,000 (5,440 to 20,900)"),
        (share(720, 34_650, exact=True), "720 of 34,650 deals (2.08%)"),
        (share(0, 24, exact=True), "none of 24 deals"),
    ],
)
def test_how_often(chance, text):
    assert words.how_often(chance) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (words.percent(0.99999), "over 99.9%"),
        (words.percent(0.00001), "under 0.1%"),
        (words.chance(share(8, 10)), "80% (anywhere from 44% to 98%)"),
        (words.one_in(6 / 495_918_532_948_104), "82.7 trillion"),
        (words.one_in(1 / 999_900_000), "1 billion"),
        (words.duration(1), "1 second"),
        (words.duration(870), "14 minutes"),
        (words.minutes(192), "3.2 hours"),
        (words.minutes(5.4, words.upwards), "6 minutes"),
        (words.minutes(39.2, words.upwards), "39 minutes"),
        (words.from_to("1 turn", "8 turns"), "1 to 8 turns"),
        (words.from_to("45 seconds", "8 minutes"), "45 seconds to 8 minutes"),
        (listed("ABC"), "A, B and C"),
    ],
)
def test_shares_times_and_lists(text, expected):
    assert text == expected


def test_a_small_exact_amount_is_not_called_nothing():
    assert words.amount(exactly(0.004), "time", 2) == "under 0.01 times"
    assert words.amount(exactly(0), "time", 2) == "0 times"
