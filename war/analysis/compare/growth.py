"""Power laws: where a series is a straight line on log axes, its slope is an exponent."""

import math
from typing import NamedTuple

import numpy as np

from war.analysis import words
from war.analysis.compare.rule_map import RuleMap, Series
from war.game.describe import spelled

FEWEST_POINTS = 4
LEAST_RANGE = 3
"""The last value is at least this many times the first. Any curve looks straight from close up."""
STRAIGHT = 0.02
"""A point may lie this far from the line, as a share of its figure, beyond its own margin."""
SHARP = 0.05
"""An exponent is given to one decimal place, so its margin must be under this."""
GAMES = {
    "median": "a typical game",
    "minutes": "a typical game",
    "mean": "the average game",
    "mean_minutes": "the average game",
}
"""The game whose length each of these figures is."""


class PowerLaw(NamedTuple):
    """From `first` to `last`, the figure is about `factor` times the value to the power `exponent`."""

    first: int
    last: int
    exponent: float
    factor: float


def power_law(series: Series, option: str) -> PowerLaw | None:
    """The longest straight stretch that reaches the highest value, if it rises or falls."""
    points = sorted(
        (value, spot.figure.value, spot.figure.margin)
        for spot in series.spots
        if spot.figure
        and spot.figure.low > 0
        and not spot.flattered
        and (value := getattr(spot.rules, option)) > 0
    )
    for start in range(len(points) - FEWEST_POINTS + 1):
        values, figures, margins = np.array(points[start:]).T
        if values[-1] < LEAST_RANGE * values[0]:
            return None
        x, y, doubts = np.log(values), np.log(figures), margins / figures
        slope, intercept = np.polyfit(x, y, 1)
        weights = (x - x.mean()) / ((x - x.mean()) ** 2).sum()
        straight = (np.abs(y - intercept - slope * x) <= STRAIGHT + doubts).all()
        if straight and np.linalg.norm(weights * doubts) < SHARP:
            law = PowerLaw(int(values[0]), int(values[-1]), float(slope), math.exp(intercept))
            return law if abs(slope) >= SHARP else None
    return None


def power_laws(found: RuleMap) -> list[PowerLaw | None]:
    """One for each of the map's series."""
    return [power_law(series, found.across.name) if found.across.numeric else None for series in found.series]


def exponent(law: PowerLaw) -> str:
    return words.signed(f"{law.exponent:.1f}")


def meaning(found: RuleMap, laws: list[PowerLaw | None]) -> str | None:
    """What one line's exponent means at the table, if it is of a game's length by the size of the pack."""
    game = GAMES.get(found.figure)
    by_pack = found.across.name in ("ranks", "suits") and not any(
        rules.jokers for rules in found.grid.variants
    )
    if not game or not by_pack or found.down or not (law := laws[0]) or law.exponent < 0:
        return None
    factor = 2**law.exponent
    times = f"{factor:.2g} times"
    if 2 <= round(factor) <= 10 and abs(math.log2(round(factor)) - law.exponent) < SHARP:
        times = "twice" if round(factor) == 2 else spelled(round(factor), "time")
    return f"Double the pack, and {game} is about {times} as long."


def sentence(found: RuleMap, laws: list[PowerLaw | None]) -> str | None:
    last = max((law.last for law in laws if law), default=0)
    named = zip(laws, (series.name for series in found.series), strict=True)
    straight = [(law, name) for law, name in named if law and law.last == last]
    if not straight:
        return None
    (least, lowest), (most, highest) = (
        pick(straight, key=lambda pair: pair[0].exponent) for pick in (min, max)
    )
    first = max(law.first for law, _ in straight)
    stretch = f"From {found.phrase(found.across.name, first)} to {found.phrase(found.across.name, last)}"
    if len(straight) == 1:
        return (
            f"{stretch} the line{lowest and f' for {lowest}'} is straight on log axes, with an exponent of "
            f"about {exponent(least)}: each doubling multiplies the figure by {2**least.exponent:.2g}."
        )
    lines = "the lines" if len(straight) == len(laws) else f"{len(straight)} of the lines"
    exponents = f"exponents from about {exponent(least)} with {lowest} to {exponent(most)} with {highest}"
    if exponent(least) == exponent(most):
        exponents = f"an exponent of about {exponent(most)}"
    return f"{stretch} {lines} are straight on log axes, with {exponents}."
