"""The one rule that says whether a published figure holds."""

import math
from typing import Literal, NamedTuple

from war.analysis.stats import Estimate

STANDARD_ERRORS = 3
MATERIAL = 0.05
FEWEST_GAMES = 1_000
RULE = (
    "Take the gap between the two figures, less the source's rounding. The noise is three standard errors "
    "of both samples together. A gap within the noise is reproduced. A gap that exceeds the noise by more "
    "than 5% of the figure differs. Anything between is close. With under 1,000 games no verdict is settled, "
    "and “reproduced” and “close” also need our own noise to be under that 5%, or our sample to be as large "
    "as the source's."
)


class Published(NamedTuple):
    """A figure as its source gives it."""

    value: float
    games: int | None = None  # None for a figure that was not sampled.
    rounding: float = 0  # Half the last digit given.
    kind: Literal["about", "at most", "at least"] = "about"
    size: float | None = None  # What "5% of the figure" is 5% of, for a figure at or near 0.


class Measured(NamedTuple):
    estimate: Estimate
    games: int | None = None  # None for an exact figure.

    @property
    def can_be_judged(self) -> bool:
        return self.estimate.has_interval and (self.games is None or self.games >= FEWEST_GAMES)


class Verdict(NamedTuple):
    word: Literal["reproduced", "close", "differs"]
    settled: bool = True

    def __str__(self) -> str:
        return self.word if self.settled else "too few games to tell"


UNSETTLED = Verdict("close", settled=False)


def judge(published: Published, ours: Measured | None) -> Verdict:
    if ours is None or not ours.can_be_judged:
        return UNSETTLED
    signed_gap = ours.estimate.value - published.value
    gap = {"about": abs(signed_gap), "at most": signed_gap, "at least": -signed_gap}[published.kind]
    gap -= published.rounding
    our_noise = STANDARD_ERRORS * ours.estimate.error
    # No source gives its own error, so it is taken to be ours, scaled to the source's number of games.
    ratio = ours.games / published.games if ours.games and published.games else 0
    noise = our_noise * math.sqrt(1 + ratio)
    material = MATERIAL * (published.size or abs(published.value))
    if gap > noise + material:
        return Verdict("differs")
    if our_noise > material and ratio < 1:
        return UNSETTLED
    return Verdict("reproduced" if gap <= noise + 1e-9 * material else "close")
