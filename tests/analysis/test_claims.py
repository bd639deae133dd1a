import numpy as np
import pytest

from war.analysis import claims, stats
from war.analysis.claims import Claim
from war.analysis.stats import Estimate, Share


@pytest.mark.parametrize(
    ("figure", "other", "looks", "claim"),
    [
        (Estimate(32, 29, 35), Estimate(40, 37, 43), 1, Claim.LOWER),
        (Estimate(32, 29, 35), Estimate(40, 37, 43), 3, Claim.LOWER),
        (Estimate(32, 29, 35), Estimate(40, 37, 43), 4_950, Claim.MAY_BE_LUCK),
        (Estimate(40, 37, 43), Estimate(36, 33, 39), 1, Claim.WITHIN_NOISE),
        (Estimate(40, 39, 90), 37, 10, Claim.HIGHER),
        (Estimate(40), 1, 1, Claim.TOO_FEW),
        (stats.exactly(0.5), 0.5, 1, Claim.EQUAL),
        (stats.exactly(0.5001), 0.5, 1_000, Claim.HIGHER),
    ],
)
def test_what_can_be_said_of_two_figures(figure, other, looks, claim):
    assert claims.compared(figure, other, looks) is claim


@pytest.mark.parametrize("games", [10, 1_000])
@pytest.mark.parametrize("seats", [2, 6])
def test_equal_seats_are_told_apart_in_about_one_run_in_twenty_at_most(seats, games):
    def told_apart(wins):
        shares = {seat: Share(count / games, count=count, total=games) for seat, count in enumerate(wins)}
        return len(claims.level_with(shares, wins.argmin(), claims.gap_of_rivals)) < seats

    runs = np.random.default_rng(1).multinomial(games, [1 / seats] * seats, 1_000)
    assert np.mean([*map(told_apart, runs)]) < 0.07


def test_seats_are_level_only_with_those_close_by():
    shares = {
        seat: Share.of(wins, 100_000) for seat, wins in zip("abc", (34_800, 32_550, 32_650), strict=True)
    }
    assert [claims.level_with(shares, seat, claims.gap_of_rivals) for seat in "ab"] == [["a"], ["b", "c"]]


def test_most_is_over_a_half_beyond_the_noise():
    shares = Share.of(52, 100), Share.of(5_200, 10_000), Share.of(51, 100, exact=True), Share.of(1, 2, True)
    assert [*map(claims.is_most, shares)] == [False, True, True, False]
