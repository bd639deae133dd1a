"""A logistic fit: the chance of winning as a function of some numbers about each game."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from war.analysis.lengths import Floats

GAMES_AT_ONCE = 4_096  # Features are kept as small integers, and only this many rows become doubles.


class Logistic(NamedTuple):
    coefficients: Floats  # In log-odds. The intercept comes first.
    errors: Floats

    def chances(self, features: NDArray[Any]) -> Floats:
        return np.concatenate([expit(design @ self.coefficients) for _, design in _designs(features)])


def fit_logistic(features: NDArray[Any], won: NDArray[np.bool_]) -> Logistic:
    """Maximum likelihood by Newton's method, whose last Hessian also gives the standard errors.

    `features` has a row for each game. A faint ridge keeps the answer finite when the deal decides the game
    outright, as with tiny packs.
    """
    ridge, coefficients = 0.01 * np.eye(features.shape[1] + 1), np.zeros(features.shape[1] + 1)
    for _ in range(30):
        hessian, gradient = ridge.copy(), -ridge @ coefficients
        for games, design in _designs(features):
            chances = expit(design @ coefficients)
            hessian += design.T @ (design * (chances * (1 - chances))[:, None])
            gradient += design.T @ (won[games] - chances)
        covariance = np.linalg.inv(hessian)
        step = covariance @ gradient
        coefficients += step
        if np.abs(step).max() < 1e-6:
            break
    return Logistic(coefficients, np.sqrt(np.diag(covariance)))


def _designs(features: NDArray[Any]) -> Iterator[tuple[slice, Floats]]:
    for start in range(0, len(features), GAMES_AT_ONCE):
        games = slice(start, start + GAMES_AT_ONCE)
        yield games, np.column_stack([np.ones(len(features[games])), features[games]])
