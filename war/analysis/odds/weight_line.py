"""How far the straight line through ordinary deals holds, against games played at every deck weight."""

from typing import NamedTuple

import numpy as np

from war.analysis import tables, words
from war.analysis.lengths import Floats
from war.analysis.odds.curve_words import as_cell
from war.analysis.odds.curves import Curve
from war.analysis.stats import as_arrays
from war.analysis.wins import FittedLine, as_chances
from war.game.cards import Pack
from war.game.fast import counting

TOLERANCE = 0.03
NEIGHBOURS = 11


class WeightLine(NamedTuple):
    """`curve` is over the games that someone won, as the `line` is."""

    curve: Curve
    line: FittedLine | None

    @property
    def fitted(self) -> Floats | None:
        return self.line.intercept + self.line.slope * self.curve.values if self.line else None

    @property
    def hands(self) -> Floats:
        """How many of A's possible hands have each of the curve's weights."""
        weights, hands = counting.weights(self.curve.question.dealing.pack)
        return hands[np.searchsorted(weights, self.curve.values)]

    @property
    def deals(self) -> Floats:
        """The share of all deals at each of the curve's weights."""
        return self.hands / float(counting.weights(self.curve.question.dealing.pack)[1].sum())


class Gaps(NamedTuple):
    """At each weight: how far the curve is from the line, and how far noise alone could put it."""

    distance: Floats
    noise: Floats


def gaps(found: WeightLine) -> Gaps | None:
    """The curve is averaged over its neighbours first, so that noisy points do not decide anything."""
    curve, line, fitted = found.curve, found.line, found.fitted
    if not line or fitted is None or not curve.shares or not line.slope_estimate.has_interval:
        return None
    places = np.arange(len(curve.shares))
    near = np.abs(places[:, None] - places) <= NEIGHBOURS // 2
    count, (chances, low, high) = near.sum(axis=1), as_arrays(curve.shares.values())
    of_points = 1.5 * (near @ (high - low) / 2) / count**1.5
    of_line = np.array([line.at(weight).margin for weight in curve.values])
    return Gaps(np.abs(near @ (chances - fitted)) / count, np.hypot(of_points, of_line))


def reach(found: WeightLine, apart: Gaps) -> float | None:
    """The weight nearest zero at which the curve is clearly over `TOLERANCE` from the line, if any is."""
    weights = found.curve.values[apart.distance > np.maximum(TOLERANCE, apart.noise)]
    return float(np.abs(weights).min()) if len(weights) else None


def sentence(found: WeightLine) -> str:
    if not (apart := gaps(found)):
        return "These games are too few, or too alike, to test a straight line."
    tolerance, weight = f"{100 * TOLERANCE:.0f} percentage points", reach(found, apart)
    within = apart.noise[np.abs(found.curve.values) <= (np.inf if weight is None else weight)]
    if within.max() > TOLERANCE:  # Noise could hide a gap of that size, so nothing can be said to hold.
        if weight is None:
            return "These games are too few to say how far the straight line holds."
        return f"By a weight of ±{words.plain(weight)}, the real chance has bent away from the straight line."
    if weight is None:
        return f"Nowhere do these games stray more than {tolerance} from the straight line."
    return (
        f"The straight line holds to within {tolerance} for weights up to roughly "
        f"±{words.plain(5 * round(weight / 5) if weight > 20 else weight)}. "
        "Beyond that, the real chance bends away from it."
    )


def rarest(pack: Pack) -> str:
    weights, hands = counting.weights(pack)
    one_in = words.one_in(hands[-1] / hands.sum())
    return f"The greatest weight, {words.plain(weights[-1])}, comes once in {one_in} deals."


def table(found: WeightLine) -> tables.Frame:
    curve, (chances, low, high) = found.curve, 100 * as_arrays(found.curve.shares.values())
    line = {} if found.fitted is None else {"Straight line (%)": 100 * as_chances(found.fitted)}
    return tables.frame(
        {
            "Deck weight": [*map(as_cell, curve.shares)],
            "Games someone won": [share.total for share in curve.shares.values()],
            tables.WIN: chances,
            tables.LOW: low,
            tables.HIGH: high,
            **line,
            "Hands with this weight": found.hands,
            "One deal in": 1 / found.deals,
        }
    )
