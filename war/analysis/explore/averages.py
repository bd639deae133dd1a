"""The averages of many samples of games, each of the same size."""

import math
from typing import NamedTuple

import numpy as np

from war.analysis.lengths import Floats, Lengths

POINTS = 2**16
REACH = 8
"""Standard errors each way, beyond the longest game's own effect, within which all but none fall."""


class Averages(NamedTuple):
    """The share of all samples whose average is at most each of `values`."""

    values: Floats
    at_most: Floats

    def quantile(self, share: float) -> float:
        return float(self.values[np.searchsorted(self.at_most, share)])

    @property
    def usual(self) -> tuple[float, float]:
        """The range that holds 95 averages in 100."""
        return self.quantile(0.025), self.quantile(0.975)

    def histogram(self, bars: int = 40) -> tuple[Floats, Floats]:
        """Edges, and the share of samples between each pair. Every bar spans equally many of the values."""
        first, last = np.searchsorted(self.at_most, [0.0005, 0.998])
        width = int(last - first) // bars + 1
        places = np.arange(first, last + width + 1, width)
        step, below = self.values[1] - self.values[0], np.append(0, self.at_most)
        return self.values[0] + (places - 0.5) * step, np.diff(below[np.minimum(places, POINTS)])


def averages_of(size: int, lengths: Lengths) -> Averages:
    """For samples drawn from these games. No sample is drawn: the sum's distribution is a convolution.

    It is taken by Fourier transform, on a circle of `POINTS` that is long enough for every likely sum.
    """
    tally = lengths.tally
    spread = REACH * math.sqrt(size * tally.moment(2)) + int(tally.values[-1])
    width = math.ceil(2 * spread / POINTS)
    # A length between two points is shared between them, which keeps the mean.
    below, over = np.divmod(tally.values, width)
    shares, upper = tally.counts / tally.total, over / width
    one = np.bincount(below, shares * (1 - upper), POINTS) + np.bincount(below + 1, shares * upper, POINTS)
    start = int(max(size * tally.mean - spread, 0) // width)
    sums = np.roll(np.fft.irfft(np.fft.rfft(one) ** size), -start).clip(0)
    return Averages(
        np.arange(start, start + POINTS, dtype=float) * (width * lengths.step / size), sums.cumsum()
    )
