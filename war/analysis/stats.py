"""Estimates with their uncertainty. Every interval is 95%."""

import math
from typing import Any, NamedTuple

import numpy as np
from scipy.special import ndtri, stdtrit

from war.runs.summary import Breakdown, Summary
from war.runs.tally import Tally

Z = float(ndtri(0.975))
WELL_SAMPLED = 100
"""A point needs this many games to count towards R²."""


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return max(self.high - self.value, self.value - self.low)

    @property
    def error(self) -> float:
        """The standard error that the interval implies."""
        return self.margin / Z

    def times(self, factor: float) -> "Estimate":
        return Estimate(factor * self.value, *sorted((factor * self.low, factor * self.high)))


def around(value: float, error: float, samples: int | None = None) -> Estimate:
    """A normal interval, or Student's for a mean of so many `samples`."""
    margin = error * (float(stdtrit(samples - 1, 0.975)) if samples else Z)
    return Estimate(value, value - margin, value + margin)


def wilson(successes: Any, trials: Any) -> tuple[Any, Any]:
    """Wilson's score interval, for whole arrays at once (SciPy's takes one count at a time)."""
    centre = (successes + Z**2 / 2) / (trials + Z**2)
    margin = Z * np.sqrt(successes * (1 - successes / trials) + Z**2 / 4) / (trials + Z**2)
    return np.where(successes == 0, 0.0, centre - margin), np.where(successes == trials, 1.0, centre + margin)


def share(successes: int, trials: int) -> Estimate | None:
    return Estimate(successes / trials, *map(float, wilson(successes, trials))) if trials else None


def win_chance(summary: Summary) -> Estimate | None:
    """A's share of the games that someone won."""
    outcomes = summary.outcomes
    return share(outcomes["a"], outcomes["a"] + outcomes["b"])


def mean(tally: Tally) -> Estimate | None:
    """None with fewer than two values, which leave the spread unknown."""
    sd = tally.sd
    return None if sd is None else around(tally.mean, sd / math.sqrt(tally.total), tally.total)


def deviation(tally: Tally) -> Estimate | None:
    if not (sd := tally.sd):
        return None
    return around(sd, math.sqrt(max(tally.moment(4) - tally.moment(2) ** 2, 0) / tally.total) / (2 * sd))


def percentile(tally: Tally, percent: int) -> Estimate | None:
    """The interval runs between order statistics, and assumes nothing about the distribution."""
    if not (n := tally.total):
        return None
    place, spread = n * percent / 100, Z * math.sqrt(n * percent * (100 - percent)) / 100
    ends = tally.nth(math.floor(place - spread)), tally.nth(math.ceil(place + spread) + 1)
    return Estimate(tally.percentile(percent), *ends)


def spread(games: Breakdown) -> tuple[float, float | None]:
    """A measure's mean and standard deviation, over all games."""
    doubled = Tally((2 * games.values).astype(np.int64), games.games)
    sd = doubled.sd
    return doubled.mean / 2, None if sd is None else sd / 2


class FittedLine(NamedTuple):
    """A's win chance against a measure, by least squares over the games that someone won."""

    intercept: float
    slope: float
    covariance: Any
    r2: Estimate | None

    def at(self, value: float) -> Estimate:
        point = np.array([1, value])
        return around(self.intercept + self.slope * value, math.sqrt(max(point @ self.covariance @ point, 0)))

    @property
    def slope_estimate(self) -> Estimate:
        return around(self.slope, math.sqrt(max(self.covariance[1, 1], 0)))


def fit_line(games: Breakdown, reach: float = math.inf) -> FittedLine | None:
    """The line through the values within `reach` of zero, or None if there are not two of them."""
    used = (games.decided > 0) & (np.abs(games.values) <= reach)
    x, n, wins = games.values[used], games.decided[used], games.a_wins[used]
    if len(x) < 2:
        return None
    design = np.column_stack([np.ones_like(x), x])
    inverse = np.linalg.inv(design.T @ (design * n[:, None]))
    intercept, slope = inverse @ design.T @ wins
    fitted = intercept + slope * x
    # White's covariance, because the variance of a win is not the same at every value.
    squares = wins * (1 - fitted) ** 2 + (n - wins) * fitted**2
    covariance = inverse @ design.T @ (design * squares[:, None]) @ inverse
    kept = n >= WELL_SAMPLED
    return FittedLine(
        float(intercept), float(slope), covariance, _r2((wins / n)[kept], fitted[kept], n[kept])
    )


def _r2(chances: Any, fitted: Any, games: Any) -> Estimate | None:
    """R² over points that count equally. Noise in the points lowers it, and its interval allows for that."""
    if len(chances) < 3 or not (total := float(((chances - chances.mean()) ** 2).sum())):
        return None
    misses, noise = (chances - fitted) ** 2, chances * (1 - chances) / games
    value = 1 - float(misses.sum()) / total
    margin = Z * 2 * math.sqrt((misses * noise).sum()) / total
    return Estimate(value, value - margin, min(value + margin + float(noise.sum()) / total, 1))
