"""What predicts the winner: what each card is worth, and a league of predictors."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit

from war.analysis import stats, words
from war.analysis.stats import Estimate
from war.analysis.tables import HIGH, LOW, estimate_columns, estimate_in
from war.game.cards import Pack
from war.game.fast import kernel
from war.runs.run import Run

FEWEST_GAMES = 200
WORTH = "Worth (% points)"
Floats = NDArray[np.float64]


def league_leader(league: pd.DataFrame) -> str:
    """The answer in a sentence: how well the best predictor does, and deck weight beside it."""
    right = {
        row["Predictor"]: words.chance(estimate_in(row, "Right (%)", 100))
        for row in league.to_dict("records")
    }
    best = league["Predictor"].iloc[0]
    text = f"The best predictor here is “{best}”: it picks the winner {right[best]} of the time."
    return text if best == "Deck weight" else f"{text} Deck weight manages {right['Deck weight']}."


def league_in_words(league: pd.DataFrame) -> pd.DataFrame:
    cells = {
        row["Predictor"]: {
            "Picks the winner": words.plus_minus(estimate_in(row, "Right (%)"), "%"),
            "Brier score": words.plus_minus(
                stats.around(row["Brier score"], row["Brier margin"] / stats.Z), most=4
            ),
        }
        for row in league.to_dict("records")
    }
    return pd.DataFrame(cells).T


@dataclass(frozen=True, eq=False)
class Sample:
    """Games kept one by one, as a fit needs them: A's count of each card value, advantage and outcome."""

    counts: NDArray[np.uint8]
    advantage: NDArray[np.int16]
    outcome: NDArray[np.int8]
    pack: Pack

    def __add__(self, other: Self) -> Self:
        joined = (
            np.concatenate([getattr(self, n), getattr(other, n)]) for n in ("counts", "advantage", "outcome")
        )
        counts, advantage, outcome = joined
        return type(self)(counts, advantage, outcome, self.pack)

    @property
    def games(self) -> int:
        return len(self.outcome)

    @property
    def nbytes(self) -> int:
        return self.counts.nbytes + 3 * self.games + 20_000

    @cached_property
    def findings(self) -> "Findings | None":
        return _findings(self)


@dataclass(frozen=True)
class Study:
    run: Run
    games: int

    @classmethod
    def of(cls, run: Run) -> Self:
        """At most 2.6 million counts are kept: 200,000 games of the standard pack."""
        return cls(
            replace(run, games=0), min(run.games, 2_600_000 // max(len(set(run.dealing.pack.cards)), 13))
        )

    def play(self, first: int, count: int) -> Sample:
        dealing = self.run.dealing
        deals = dealing.deals(self.run.seed, first, count)
        rows = self.run.rows_for(deals, first)
        low, width = dealing.pack.cards[0], len(set(dealing.pack.cards))
        cells = deals[: len(rows), : dealing.a_size] - low + width * np.arange(len(rows))[:, None]
        counts = np.bincount(cells.ravel(), minlength=width * len(rows)).reshape(-1, width).astype(np.uint8)
        return Sample(
            counts, rows["advantage"].astype(np.int16), rows["outcome"].astype(np.int8), dealing.pack
        )


class Logistic(NamedTuple):
    coefficients: Floats  # The intercept comes first.
    errors: Floats

    def chances(self, features: Any) -> Any:
        return expit(self.coefficients[0] + features @ self.coefficients[1:])


def fit_logistic(features: Any, won: Any) -> Logistic:
    """Maximum likelihood by Newton's method, whose last Hessian also gives the standard errors.

    A faint ridge keeps the answer finite when the deal decides the game outright, as with tiny packs.
    """
    design = np.column_stack([np.ones(len(won)), features])
    ridge, coefficients = 0.01 * np.eye(design.shape[1]), np.zeros(design.shape[1])
    for _ in range(30):
        chances = expit(design @ coefficients)
        covariance = np.linalg.inv(design.T @ (design * (chances * (1 - chances))[:, None]) + ridge)
        step = covariance @ (design.T @ (won - chances) - ridge @ coefficients)
        coefficients += step
        if np.abs(step).max() < 1e-6:
            break
    return Logistic(coefficients, np.sqrt(np.diag(covariance)))


class Findings(NamedTuple):
    card_values: pd.DataFrame
    reference: str
    best_card: str
    league: pd.DataFrame
    rule_of_thumb: str
    fitted_on: int
    tested_on: int


def _findings(sample: Sample) -> Findings | None:
    """Fit on the odd-numbered games and score on the even-numbered ones. None if too few have a winner."""
    pack, decided, odd = sample.pack, sample.outcome < kernel.DRAW, np.arange(sample.games) % 2 == 0
    fitting, testing, won = decided & odd, decided & ~odd, sample.outcome == kernel.A
    if min(fitting.sum(), testing.sum()) < FEWEST_GAMES:
        return None
    values = np.unique(pack.cards)
    reference = (len(pack.ranks) - 1) // 2  # The counts sum to a constant, so one rank's worth is fixed at 0.
    offsets = values - values[reference]
    features = {
        "Deck weight": np.einsum("gv,v->g", sample.counts, offsets)[:, None],
        pack.top_cards.capitalize(): sample.counts[:, values == pack.highest],
        "Initial advantage": sample.advantage[:, None],
        "Fitted card values": np.delete(sample.counts, reference, axis=1),
    }
    fits = {name: fit_logistic(x[fitting], won[fitting]) for name, x in features.items()}
    forecasts = {name: fit.chances(features[name][testing]) for name, fit in fits.items()}
    forecasts["A coin"] = np.full(testing.sum(), 0.5)
    league = pd.DataFrame(_league_row(name, chances, won[testing]) for name, chances in forecasts.items())

    fitted, errors = (np.insert(part[1:], reference, 0) for part in fits["Fitted card values"])
    worth, low, high = (_from_even_odds(fitted + side * stats.Z * errors) for side in (0, -1, 1))
    card_values = pd.DataFrame(
        {
            "Card": [pack.name(value) for value in values.tolist()],
            WORTH: worth,
            LOW: low,
            HIGH: high,
            "Deck weight scale": offsets,
            "That scale's worth (% points)": _from_even_odds(fits["Deck weight"].coefficients[1] * offsets),
        }
    )
    best = np.argsort(-worth, kind="stable")[:2]
    leads = [2.0 * sample.counts[testing, place] - pack.cards.count(values[place]) for place in best]
    calls = 0.5 + np.sign(np.where(leads[0] != 0, leads[0], leads[1])) / 2
    first, second = (pack.plural(int(values[place])) for place in best)
    rule = (
        f"Count the {first}: back whoever holds more. If they are level, count the {second}, and if "
        "those are level too, toss a coin. That picks the winner "
        f"{words.chance(_accuracy(calls, won[testing]))} of the time."
    )
    league = league.sort_values("Brier score", ignore_index=True)
    top = words.plus_minus(Estimate(worth[best[0]], low[best[0]], high[best[0]]))
    base = pack.name(int(values[reference]))
    best_card = (
        f"The {first} are worth most: each adds {top} percentage points, against holding the {base} instead."
    )
    if best[0] == reference or low[best[0]] <= high[best[1]]:
        best_card = "These games do not single out one rank as worth the most."
    return Findings(card_values, base, best_card, league, rule, int(fitting.sum()), int(testing.sum()))


def _from_even_odds(log_odds: Any) -> Any:
    """What a change in the log-odds adds to a 50% chance, in percentage points."""
    return 100 * expit(log_odds) - 50


def _mean(scores: Any) -> Estimate:
    return stats.around(float(scores.mean()), float(scores.std(ddof=1) / np.sqrt(len(scores))))


def _accuracy(chances: Any, won: Any) -> Estimate:
    """How often the favourite wins. An even forecast is a coin toss, and is half right."""
    return _mean(np.where(chances == 0.5, 0.5, (chances > 0.5) == won))


def _league_row(name: str, chances: Any, won: Any) -> dict[str, Any]:
    brier = _mean((chances - won) ** 2)
    accuracy = estimate_columns("Right (%)", _accuracy(chances, won), 100)
    return {"Predictor": name, **accuracy, "Brier score": brier.value, "Brier margin": brier.margin}
