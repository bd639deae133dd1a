"""Estimates with their uncertainty. Every interval is 95%; `docs/method.md` says how each is found."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv, ndtri, stdtrit

from war.runs.summary import Summary
from war.runs.tally import Tally

Z = float(ndtri(0.975))

FEWEST_FOR_MEAN = 10
FEWEST_UNUSUAL = 5
"""With fewer values than this away from the commonest one, a sample says little about its own spread."""
FEWEST_FOR_DEVIATION = 100
USUAL_SKEW = 2.5
"""A little above the skewness of War's lengths. A small sample can hide a long tail on either side."""
PLENTY = 100
"""With this many successes and this many failures, Wilson's interval holds."""


@dataclass(frozen=True)
class Estimate:
    """A figure and its interval, which is infinite when there are too few games to give one."""

    value: float
    low: float = -math.inf
    high: float = math.inf
    exact: bool = False

    @property
    def has_interval(self) -> bool:
        return math.isfinite(self.margin)

    @property
    def margin(self) -> float:
        return max(self.high - self.value, self.value - self.low)

    @property
    def error(self) -> float:
        """The standard error that the interval implies."""
        return self.margin / Z

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high

    def times(self, factor: float) -> "Estimate":
        low, high = sorted((factor * self.low, factor * self.high))
        return Estimate(factor * self.value, low, high, self.exact)

    def plus(self, amount: float) -> "Estimate":
        return Estimate(self.value + amount, self.low + amount, self.high + amount, self.exact)


@dataclass(frozen=True, kw_only=True)
class Share(Estimate):
    """`count` games out of `total`, from 0 to 1."""

    count: int
    total: int

    @classmethod
    def of(cls, count: int, total: int, exact: bool = False) -> Self:
        value = count / total
        low, high = (value, value) if exact else (float(end[0]) for end in share_intervals(count, total))
        return cls(value, low, high, exact, count=count, total=total)


def as_arrays(estimates: Iterable[Estimate | None]) -> NDArray[np.float64]:
    """Three rows: the figures, their low ends and their high ends. Whatever is missing is NaN."""
    rows = np.array([(each.value, each.low, each.high) if each else (np.nan,) * 3 for each in estimates])
    return np.where(np.isinf(rows), np.nan, rows).reshape(-1, 3).T


def exactly(value: float) -> Estimate:
    return Estimate(value, value, value, exact=True)


def around(value: float, error: float, samples: int | None = None) -> Estimate:
    """A normal interval, or Student's for a mean of so many `samples`."""
    margin = error * (float(stdtrit(samples - 1, 0.975)) if samples else Z)
    return Estimate(value, value - margin, value + margin)


def difference(first: Estimate, second: Estimate) -> Estimate:
    """`first` less `second`, for independent samples. Each end keeps the lopsidedness of its parts."""
    value = first.value - second.value
    below = math.hypot(first.value - first.low, second.high - second.value)
    above = math.hypot(first.high - first.value, second.value - second.low)
    return Estimate(value, value - below, value + above, first.exact and second.exact)


def share_intervals(counts: Any, totals: Any) -> tuple[Any, Any]:
    """The low and high ends for arrays of shares: Wilson's, or Clopper and Pearson's for small counts."""
    counts, totals = np.broadcast_arrays(np.atleast_1d(counts), totals)
    centre = (counts + Z**2 / 2) / (totals + Z**2)
    margin = Z * np.sqrt(counts * (1 - counts / np.maximum(totals, 1)) + Z**2 / 4) / (totals + Z**2)
    low, high = centre - margin, centre + margin
    few = np.minimum(counts, totals - counts) < PLENTY
    low[few], high[few] = _clopper_pearson(counts[few], totals[few])
    return low, high


def _clopper_pearson(counts: Any, totals: Any) -> tuple[Any, Any]:
    low = np.where(counts > 0, betaincinv(counts, totals - counts + 1, 0.025), 0.0)
    return low, np.where(counts < totals, betaincinv(counts + 1, totals - counts, 0.975), 1.0)


def share(count: int, total: int, exact: bool = False) -> Share | None:
    return Share.of(count, total, exact) if total else None


def share_of_rivals(winners: int, players: int, pairs: int, exact: bool = False) -> Share | None:
    """The share of `players` who won, when so many `pairs` of them met in one game, which just one won.

    A pair always gives one win in two, so the variance is that of independent players times the share of them
    who are not in a pair. The interval is that of a sample larger in proportion (Korn and Graubard, 1998).
    Adding Z squared, as Wilson's does, keeps it open when all are in pairs.
    """
    if exact or not pairs:
        return share(winners, players, exact)
    gain = (players + Z**2) / (players - 2 * pairs + Z**2)
    low, high = (float(end[0]) for end in share_intervals(gain * winners, gain * players))
    return Share(winners / players, low, high, count=winners, total=players)


def win_chance(summary: Summary, seat: str = "a") -> Share | None:
    """A seat's share of the games that someone won."""
    return share(summary.outcomes[seat], sum(summary.wins), summary.exact)


def mean(tally: Tally, exact: bool = False) -> Estimate | None:
    if not (samples := tally.total):
        return None
    if exact:
        return exactly(tally.mean)
    if samples < FEWEST_FOR_MEAN or _hardly_varies(tally) or not (sd := tally.sd):
        return Estimate(tally.mean)
    estimate = skewed_mean(tally.mean, sd / math.sqrt(samples), samples, tally.moment(3) / sd**3)
    return Estimate(estimate.value, max(estimate.low, 0), estimate.high) if tally.values[0] >= 0 else estimate


def _hardly_varies(tally: Tally) -> bool:
    return tally.total - int(tally.counts.max()) < FEWEST_UNUSUAL


def skewed_mean(value: float, error: float, samples: int, skew: float) -> Estimate:
    """Student's interval, stretched for a long tail until the sample is large for its `skew`.

    The stretch is the first term of the Cornish-Fisher expansion of Student's statistic (Johnson, 1978).
    A sample understates its skewness, most of all when its mean is far off, so half as much again is allowed.
    """
    plain = around(value, error, samples)
    if samples >= max(1_000, 100 * skew**2) or not error:
        return plain
    stretch = error * (2 * (plain.margin / error) ** 2 + 1) / (6 * math.sqrt(samples))
    down, up = max(-1.5 * skew, USUAL_SKEW), max(1.5 * skew, USUAL_SKEW)
    return Estimate(value, plain.low - down * stretch, plain.high + up * stretch)


def bounded_mean(value: float, samples: int, least: float, most: float) -> Estimate:
    """An interval from the bounds alone, which is wide: as if every value lay at one bound or the other."""
    if least == most:
        return Estimate(value, least, most)
    ends = _clopper_pearson(samples * (value - least) / (most - least), samples)
    low, high = (least + (most - least) * float(end) for end in ends)
    return Estimate(value, low, high)


def deviation(tally: Tally, exact: bool = False) -> Estimate | None:
    """The standard deviation, with an interval on the scale of its logarithm (Bonett, 2006)."""
    if exact and tally.total:
        return exactly(math.sqrt(tally.moment(2)))
    if (sd := tally.sd) is None:
        return None
    samples = tally.total
    if samples < FEWEST_FOR_DEVIATION or _hardly_varies(tally):
        return Estimate(sd)
    kurtosis, skew = tally.moment(4) / tally.moment(2) ** 2, tally.moment(3) / sd**3
    # A sample that missed the tail understates both the deviation and the kurtosis.
    allowance = 1 + 10 * abs(skew) / math.sqrt(samples)
    reach = Z * math.sqrt((kurtosis - (samples - 3) / samples) / (samples - 1)) / 2
    return Estimate(sd, sd * math.exp(-reach), sd * math.exp(reach * allowance))


def percentile(tally: Tally, percent: int, exact: bool = False) -> Estimate | None:
    """The interval runs between order statistics, and assumes nothing about the distribution."""
    if not (samples := tally.total):
        return None
    value = tally.percentile(percent)
    if exact:
        return exactly(value)
    place, reach = samples * percent / 100, Z * math.sqrt(samples * percent * (100 - percent)) / 100
    first, last = math.floor(place - reach + 0.5), math.ceil(place + reach + 0.5)
    if first < 1 or last > samples:
        return Estimate(value)
    return Estimate(value, tally.nth(first), tally.nth(last))
