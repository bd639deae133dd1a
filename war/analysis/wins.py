"""How A's chance of winning depends on a measure of the deal."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from war.analysis import stats
from war.analysis.lengths import Floats
from war.analysis.stats import Estimate, Z
from war.runs.summary import Breakdown
from war.runs.tally import Integers, Tally

MEASURE_NAMES = {"weight": "Deck weight", "advantage": "Initial advantage", "aces": "Aces held"}
WELL_SAMPLED = 100
"""A point needs this many games to count towards R²."""
FEWEST_EACH_WAY = 15
"""A line has intervals only once A has won this many games, and lost as many."""
_FINEST = 60  # Weights are whole numbers divided by the number of players, which divides this.


class FittedLine(NamedTuple):
    """A's win chance, from 0 to 1, by least squares over the games that someone won."""

    intercept: float
    slope: float
    covariance: Any  # Of the intercept and the slope. None with too few games.
    r2: Estimate | None
    exact: bool = False

    def _combined(self, weights: tuple[float, float], more_variance: float = 0) -> Estimate:
        value = weights[0] * self.intercept + weights[1] * self.slope
        if self.exact:
            return stats.exactly(value)
        if self.covariance is None:
            return Estimate(value)
        variance = float(np.array(weights) @ self.covariance @ np.array(weights))
        return stats.around(value, math.sqrt(max(variance, 0) + more_variance))

    def at(self, value: float, error: float = 0) -> Estimate:
        """The line's height at a value, which may have a standard `error` of its own."""
        return self._combined((1, value), (self.slope * error) ** 2)

    @property
    def slope_estimate(self) -> Estimate:
        return self._combined((0, 1))


class StrongHand(NamedTuple):
    """The fitted chance at so many standard deviations above the mean, where the measure has `value`."""

    deviations: int
    value: float
    chance: Estimate

    @property
    def possible(self) -> Estimate | None:
        """The chance with its interval kept within 0 and 1, or None if the line has left them."""
        chance = self.chance
        if not 0 <= chance.value <= 1:
            return None
        return (
            replace(chance, low=max(chance.low, 0), high=min(chance.high, 1))
            if chance.has_interval
            else chance
        )


@dataclass(frozen=True)
class WinCurve:
    """A's chance at each value of a measure. Arrays follow `values`; a chance is NaN where nobody won."""

    measure: str
    breakdown: Breakdown
    exact: bool = False

    @property
    def name(self) -> str:
        return MEASURE_NAMES[self.measure]

    @property
    def values(self) -> Floats:
        return self.breakdown.values

    @property
    def games(self) -> Integers:
        return self.breakdown.games

    @property
    def decided(self) -> Integers:
        """The games that someone won."""
        return self.breakdown.decided

    @cached_property
    def chances(self) -> Floats:
        return self.breakdown.a_wins / np.where(self.decided > 0, self.decided, np.nan)

    @cached_property
    def intervals(self) -> tuple[Floats, Floats]:
        """The low and the high end of each chance."""
        if self.exact:
            return self.chances, self.chances
        low, high = stats.share_intervals(self.breakdown.a_wins, self.decided)
        return np.where(self.decided > 0, low, np.nan), np.where(self.decided > 0, high, np.nan)

    @cached_property
    def _tally(self) -> Tally:
        return Tally(np.rint(_FINEST * self.values).astype(np.int64), self.games)

    @cached_property
    def mean(self) -> Estimate:
        """The measure's mean over all games."""
        mean = stats.mean(self._tally, self.exact)
        assert mean, "A summary holds at least one game."
        return mean.times(1 / _FINEST)

    @cached_property
    def deviation(self) -> Estimate | None:
        """The measure's standard deviation over all games."""
        deviation = stats.deviation(self._tally, self.exact)
        return deviation.times(1 / _FINEST) if deviation else None

    @cached_property
    def line(self) -> FittedLine | None:
        return fit_line(self.breakdown, exact=self.exact)

    @cached_property
    def fitted(self) -> Floats | None:
        """The line's height at each value, or NaN where that is no chance."""
        return as_chances(self.line.intercept + self.line.slope * self.values) if self.line else None

    @cached_property
    def normal_games(self) -> Floats | None:
        """The games that a normal curve of the same mean and deviation would put at each value."""
        if not self.deviation or not (sd := self.deviation.value):
            return None
        step = np.gcd.reduce(np.diff(self._tally.values)) / _FINEST
        density = np.exp(-(((self.values - self.mean.value) / sd) ** 2) / 2) / (sd * math.sqrt(2 * math.pi))
        return np.asarray(self._tally.total * step * density, np.float64)

    @cached_property
    def strong_hands(self) -> list[StrongHand]:
        """The line at 1, 2 and 3 standard deviations above the mean, if there is a line."""
        if not self.line or not self.deviation:
            return []
        mean, sd = self.mean, self.deviation
        places = [(k, mean.value + k * sd.value, math.hypot(mean.error, k * sd.error)) for k in (1, 2, 3)]
        return [StrongHand(k, value, self.line.at(value, error)) for k, value, error in places]


def as_chances(heights: Floats) -> Floats:
    """A straight line's heights, with NaN for those below 0 or above 1."""
    return np.where(np.abs(heights - 1 / 2) <= 1 / 2 + 1e-9, heights.clip(0, 1), np.nan)


def fit_line(games: Breakdown, reach: float = math.inf, exact: bool = False) -> FittedLine | None:
    """The line through the values within `reach` of zero, or None if there are not two of them."""
    used = (games.decided > 0) & (np.abs(games.values) <= reach)
    values, decided, wins = games.values[used], games.decided[used], games.a_wins[used]
    if len(values) < 2:
        return None
    design = np.column_stack([np.ones_like(values), values])
    inverse = np.linalg.inv(design.T @ (design * decided[:, None]))
    intercept, slope = inverse @ design.T @ wins
    fitted, covariance = intercept + slope * values, None
    varied = decided.sum() - decided.max() >= FEWEST_EACH_WAY
    if varied and min(wins.sum(), (decided - wins).sum()) >= FEWEST_EACH_WAY:
        # A sandwich estimate, because a win's variance is not the same at every value. Each value is given
        # a share of two more wins and two more losses, so that a run of wins does not pass for certainty.
        extra = 2 / len(values)
        squares = (wins + extra) * (1 - fitted) ** 2 + (decided - wins + extra) * fitted**2
        leverage = ((design @ inverse) * design).sum(axis=1)
        covariance = inverse @ design.T @ (design * (squares / (1 - leverage) ** 2)[:, None]) @ inverse
    kept = decided >= WELL_SAMPLED
    r2 = _r2(wins[kept], decided[kept], fitted[kept], exact)
    return FittedLine(float(intercept), float(slope), covariance, r2, exact)


def _r2(wins: Integers, games: Integers, fitted: Floats, exact: bool) -> Estimate | None:
    """R² over points that count equally. Noise in the points lowers it, and its interval allows for that."""
    chances = wins / games
    if len(chances) < 3 or not (total := float(((chances - chances.mean()) ** 2).sum())):
        return None
    misses = (chances - fitted) ** 2
    value = 1 - float(misses.sum()) / total
    if exact:
        return stats.exactly(value)
    noise = (wins + 2) * (games - wins + 2.0) / (games + 4.0) ** 3
    fewest, most = _without_noise(misses, noise)
    narrowest, widest = _without_noise((chances - chances.mean()) ** 2, noise)
    if not narrowest:
        return Estimate(value)
    return Estimate(value, min(1 - most / narrowest, value), max(1 - fewest / widest, value))


def _without_noise(squares: Floats, noise: Floats) -> tuple[float, float]:
    """The least and most that a sum of squares could be, if each term lost its noise of that variance."""
    centre = float((squares - noise).sum())
    margin = Z * math.sqrt(float((4 * squares * noise + 2 * noise**2).sum()))
    return max(centre - margin, 0), max(centre + margin, 0)
