"""How much longer one variant's games are than another's, on average."""

import math
from fractions import Fraction

from war.analysis import stats
from war.analysis.stats import Estimate
from war.runs.paired import Sums
from war.runs.tally import Tally

NEGLIGIBLE = 0.1
"""One more deal is ignored while it would move the difference by less than this much of the margin."""


def mean_difference(first: Tally, other: Tally, pairs: Sums | None) -> Estimate | None:
    """The other's mean less the first's. `pairs` is None for independent samples.

    Student's interval fails when a few deals make the difference, and shrinks to nothing when the sample
    missed them all. So each end allows for one deal more, in which one variant plays its longest game yet
    and the other ends at once. Where many deals make the difference, that changes nothing.
    """
    if not first.total or not other.total:
        return None
    value, samples = other.mean - first.mean, min(first.total, other.total)
    if samples < 2:
        return Estimate(value)
    error = _error(first, other, pairs)
    student = stats.around(0, 1, samples).high

    def reach(longer: Tally) -> float:
        shift = max(int(longer.values[-1]) / longer.total - NEGLIGIBLE * student * error, 0)
        return shift + student * math.hypot(error, shift)

    return Estimate(value, value - reach(first), value + reach(other))


def _error(first: Tally, other: Tally, pairs: Sums | None) -> float:
    """The standard error, in exact fractions since the variances and the covariance may nearly cancel.

    When every game ends, this is the standard error of the per-game differences. When some do not, only
    the deals that end under both add to the covariance (the delta method).
    """
    (x, first_variance), (y, other_variance) = _mean_and_its_variance(first), _mean_and_its_variance(other)
    variance = first_variance + other_variance
    if pairs:
        together = pairs.products - y * pairs.first - x * pairs.other + pairs.deals * x * y
        variance -= 2 * together / (first.total * other.total)
    samples = min(first.total, other.total)
    return math.sqrt(variance * samples / (samples - 1))


def _mean_and_its_variance(tally: Tally) -> tuple[Fraction, Fraction]:
    values, counts, total = tally.values.astype(object), tally.counts.astype(object), tally.total
    mean = Fraction(values @ counts, total)
    return mean, ((values * values) @ counts - total * mean**2) / total**2
