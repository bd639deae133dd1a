"""Every interval holds the truth 95 times in 100, or is not given.

A large run stands for all games, so that its figures are the truth, and small samples are drawn from it.
"""

import math
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest
from scipy import stats as scipy_stats

from tests.made_up import games, made_up
from war.analysis import stats
from war.analysis.findings import Findings
from war.analysis.published import readings
from war.analysis.report import run_report
from war.analysis.wins import WELL_SAMPLED, WinCurve
from war.commands.reading import read_rules
from war.runs.blocks import complete
from war.runs.run import Run
from war.runs.summary import Breakdown
from war.runs.tally import Tally

SIZES = (10, 30, 100, 1_000)
SEEDS = 600
VARIANTS = (
    "",
    "turn_limit=100",  # Skewed the other way.
    "turn_limit=40",  # Under 1 game in 100 is any shorter.
    "ranks=3",
    "ranks=6&face_down=3&shuffle=never&pickup=a-first",  # Lopsided, and some games are endless.
)
every_size = pytest.mark.parametrize("size", SIZES)


@cache
def population(variant):
    return complete(Run(read_rules(variant), 1, 40_000))


def draws(counts, size, seeds):
    for seed in range(seeds):
        yield np.random.default_rng([size, seed]).multinomial(size, counts / counts.sum())


def tallies(tally, size):
    return [Tally(tally.values[drawn > 0], drawn[drawn > 0]) for drawn in draws(tally.counts, size, SEEDS)]


def curves(whole, size, seeds=SEEDS):
    values, all_games, a_wins, decided = whole.breakdown
    for drawn in draws(np.concatenate([a_wins, decided - a_wins, all_games - decided]), size, seeds):
        won, lost, neither = drawn.reshape(3, -1)
        columns = values, won + lost + neither, won, won + lost
        yield WinCurve(whole.measure, Breakdown(*(column[won + lost + neither > 0] for column in columns)))


def assert_covers(estimates, truths, given):
    """Misses stay within three standard errors of 5%. If `given`, refusing to answer is no way out."""
    pairs = zip(estimates, np.broadcast_to(truths, len(estimates)), strict=True)
    held = [estimate.holds(truth) for estimate, truth in pairs if estimate and estimate.has_interval]
    assert held.count(False) / len(estimates) <= 0.05 + 3 * math.sqrt(0.05 * 0.95 / len(estimates))
    assert len(held) > 0.9 * len(estimates) or not given


@pytest.mark.slow
@every_size
@pytest.mark.parametrize(
    ("variant", "measure"),
    # Cards laid are spread much as turns are, except where a limit on turns piles games up at one value.
    [*product(VARIANTS, ("turns", "wars")), ("turn_limit=40", "cards_laid")],
)
def test_means_deviations_and_percentiles(variant, size, measure):
    whole = getattr(population(variant), measure)
    samples, usual = tallies(whole, size), variant == ""
    assert_covers([stats.mean(sample) for sample in samples], whole.mean, usual)
    assert_covers([stats.deviation(sample) for sample in samples], whole.sd, usual and size >= 100)
    for percent, fewest in ((50, 10), (90, 100)):
        estimates = [stats.percentile(sample, percent) for sample in samples]
        assert_covers(estimates, whole.percentile(percent), size >= fewest)


@pytest.mark.slow
@every_size
@pytest.mark.parametrize(
    ("variant", "measure"), [("", "weight"), *((VARIANTS[n], "advantage") for n in (0, 1, 3, 4))]
)
def test_slopes_and_fitted_chances(variant, size, measure):
    whole = WinCurve(measure, population(variant).by(measure), exact=True)
    samples, enough = list(curves(whole, size)), size >= 1_000 or (size >= 100 and variant == "")
    assert_covers([curve.line and curve.line.slope_estimate for curve in samples], whole.line.slope, enough)
    assert_covers([curve.mean for curve in samples], whole.mean.value, enough)
    assert_covers([curve.deviation for curve in samples], whole.deviation.value, enough)
    for place, hand in enumerate(whole.strong_hands):
        chances = [curve.line and curve.strong_hands[place].chance for curve in samples]
        assert_covers(chances, hand.chance.value, enough)


@pytest.mark.slow
@pytest.mark.parametrize("size", [*SIZES, 10_000])
@pytest.mark.parametrize("variant", ["", "ranks=3"])
def test_r2_holds_that_of_the_same_points_without_their_noise(variant, size):
    whole = WinCurve("advantage", population(variant).by("advantage"), exact=True)
    samples = list(curves(whole, size, 200))

    def truth(curve):
        kept = np.isin(whole.values, curve.values[curve.decided >= WELL_SAMPLED])
        chances = whole.chances[kept]
        line = whole.line.intercept + whole.line.slope * whole.values[kept]
        return 1 - ((chances - line) ** 2).mean() / chances.var() if kept.sum() > 2 else None

    estimates = [curve.line and curve.line.r2 for curve in samples]
    assert_covers(estimates, [truth(curve) for curve in samples], size == 10_000)


@every_size
def test_shares_however_rare(size):
    counts = np.arange(size + 1)
    low, high = stats.share_intervals(counts, size)
    for chance in (0.0002, 0.002, 0.006, 0.018, 0.05, 0.12, 0.3, 0.5, 0.84, 0.995):
        held = scipy_stats.binom.pmf(counts, size, chance)[(low <= chance) & (chance <= high)].sum()
        assert held >= 0.94  # Counts are whole, so Wilson's coverage wavers around 95%.


@pytest.mark.slow
@every_size
def test_a_difference_of_medians(size):
    ours, theirs = population("turn_limit=100").cards_laid, population("").cards_laid
    pairs = zip(tallies(ours, size), reversed(tallies(theirs, size)), strict=True)
    estimates = [stats.difference(*(stats.percentile(sample, 50) for sample in pair)) for pair in pairs]
    assert_covers(estimates, ours.percentile(50) - theirs.percentile(50), given=True)


@pytest.mark.slow
@every_size
def test_the_bounds_alone_hold_a_mean_that_hardly_varies(size):
    whole = population("turn_limit=40").turns
    estimates = [stats.bounded_mean(sample.mean, size, 1, 40) for sample in tallies(whole, size)]
    assert_covers(estimates, whole.mean, given=True)


@pytest.mark.slow
def test_the_published_figures_that_are_built_from_several_estimates():
    """They are shown from 1,000 games up."""

    def figures(standard, other):
        return [
            readings.gap_from_normal("advantage", standard).estimate,
            readings.advantage_for(0.7, standard).estimate,
            readings.ratio_of_means(standard, other).estimate,
            readings.widest_change_in_chance(standard, other).estimate,
        ]

    def played(seed, size):
        runs = (Run(read_rules(variant), seed, size) for variant in ("ranks=8", "ranks=8&face_down=3"))
        return figures(*(Findings(run, run.play(1, size)) for run in runs))

    samples = zip(*(played(seed, 1_000) for seed in range(1, 201)), strict=True)
    for estimates, truth in zip(samples, played(0, 200_000), strict=True):
        assert_covers(estimates, truth.value, given=True)


@pytest.mark.slow
@pytest.mark.parametrize("longest", [False, True])
def test_the_mean_of_three_runs_extremes(longest):
    """No run is large enough to stand for all games here, so a curve with War's mean and deviation does."""
    size, lengths = readings.EXTREME_RUN, np.arange(1, 9_000)
    within = scipy_stats.invgauss(0.65, scale=495).cdf(lengths)
    truth = 1 + (1 - within**size if longest else (1 - within) ** size).sum()
    one = made_up(games(1))
    runs = [
        Findings(one.run, replace(one.summary, games=size, turns=Tally(lengths[drawn > 0], drawn[drawn > 0])))
        for drawn in draws(np.diff(within, prepend=0), size, 900)
    ]
    estimates = [readings.extreme(longest, *runs[n : n + 3]).estimate for n in range(0, 900, 3)]
    assert_covers(estimates, truth, given=True)


@pytest.mark.parametrize(
    ("wins", "games", "method"),
    [(0, 5, "exact"), (5, 5, "exact"), (37, 100, "exact"), (3, 10**7, "exact"), (50_123, 100_000, "wilson")],
)
def test_a_share_agrees_with_scipy(wins, games, method):
    share = stats.share(wins, games)
    expected = scipy_stats.binomtest(wins, games).proportion_ci(method=method)
    assert (share.low, share.high) == pytest.approx(expected, rel=1e-5)


def test_a_percentiles_interval_runs_between_the_order_statistics_in_the_tables():
    hundred = Tally.of(np.arange(1, 101))
    assert stats.percentile(hundred, 50) == stats.Estimate(50, 40, 61)
    assert stats.percentile(hundred, 90) == stats.Estimate(90, 84, 97)
    assert not stats.percentile(Tally.of(np.arange(30)), 90).has_interval


def test_a_small_samples_mean_reaches_further_than_students():
    numbers = np.arange(100, 110)
    mean = stats.mean(Tally.of(numbers))
    low, high = scipy_stats.t.interval(0.95, 9, numbers.mean(), scipy_stats.sem(numbers))
    assert (low - mean.low, mean.high - high) == pytest.approx((1.42, 1.42), abs=0.01)


@pytest.mark.parametrize("unusual", [1, 4])
def test_a_large_run_that_hardly_varies_gets_the_interval_of_the_bounds(unusual):
    findings = made_up(games(5_000 - unusual, turns=40), games(unusual, turns=39), turn_limit=40)
    low, high = run_report(findings.run, findings.summary)["turns"]["mean_ci"]
    assert low < 40 - 39 * 3 / 5_000 < high  # Three unseen games in 5,000 could end at once.


def test_games_that_all_took_as_long_are_not_called_exact():
    findings = made_up(games(1_000, turns=40), turn_limit=40)
    assert not findings.turns.mean.has_interval
    # Up to 3.7 games in 1,000 could be unlike any that was seen, and 39 turns shorter.
    interval = run_report(findings.run, findings.summary)["turns"]["mean_ci"]
    assert interval == pytest.approx([40 - 39 * 0.00368, 40], abs=0.001)


@pytest.mark.parametrize("size", [3_000, 5_000])
def test_the_reports_mean_has_the_pages_interval_however_many_games(size):
    """Student's interval alone holds this mean 91 times in 100."""
    whole, one = population("turn_limit=35").turns, made_up(games(1), turn_limit=35)
    samples = [replace(one.summary, games=size, turns=turns) for turns in tallies(whole, size)]
    intervals = [run_report(one.run, summary)["turns"]["mean_ci"] for summary in samples]
    assert sum(low <= whole.mean <= high for low, high in intervals) >= 0.94 * SEEDS
    usual = stats.mean(samples[0].turns)
    assert intervals[0] == [usual.low, usual.high]
