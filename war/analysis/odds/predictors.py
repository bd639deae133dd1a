"""What predicts the winner of two: what each card is worth, and a league of predictors."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from war.analysis import stats
from war.analysis.lengths import Floats
from war.analysis.odds.logistic import Logistic, fit_logistic
from war.analysis.stats import Estimate
from war.game.cards import Pack

WEIGHT, ADVANTAGE, CARD_VALUES, COIN = "Deck weight", "Initial advantage", "Fitted card values", "A coin"
FEWEST_GAMES = 200
FEWEST_PER_VALUE = 20
"""With fewer games than this for each figure fitted, a logistic fit overstates what it finds."""


class WonGames(NamedTuple):
    """Games that someone won, one to a row."""

    held: NDArray[np.uint8]  # A's count of each card value, lowest first.
    advantage: NDArray[np.int8]
    a_won: NDArray[np.bool_]


class Predictor(NamedTuple):
    name: str
    right: Estimate  # The share of games in which its favourite won.
    brier: Estimate  # The mean squared miss of the chance that it gave.


class CardWorth(NamedTuple):
    """What holding a card instead of the reference card adds to an even chance, from -0.5 to 0.5."""

    card: int
    worth: Estimate
    weight: int  # The same difference on deck weight's scale.
    worth_by_weight: float


class RuleOfThumb(NamedTuple):
    """Back whoever holds more of the first card, or failing that of the second."""

    cards: tuple[int, int]
    right: Estimate


class Predictions(NamedTuple):
    pack: Pack
    league: list[Predictor]  # The one most often right comes first.
    cards: list[CardWorth]
    reference: int
    rule_of_thumb: RuleOfThumb
    fitted_on: int
    tested_on: int


def fewest_games(pack: Pack) -> int:
    """How many won games each of the fitting and the testing needs."""
    return max(FEWEST_GAMES, FEWEST_PER_VALUE * len(set(pack.cards)))


def predict(pack: Pack, fitting: WonGames, testing: WonGames) -> Predictions | None:
    """Fit on some games and score on others. None if either are too few."""
    if min(len(fitting.a_won), len(testing.a_won)) < fewest_games(pack):
        return None
    fits = {name: fit_logistic(known, fitting.a_won) for name, known in _features(pack, fitting).items()}
    league = [
        _scored(name, fits[name].chances(known), testing.a_won)
        for name, known in _features(pack, testing).items()
    ]
    league.append(Predictor(COIN, stats.exactly(0.5), stats.exactly(0.25)))
    league.sort(key=lambda predictor: (-predictor.right.value, predictor.brier.value))
    cards = _card_worths(pack, fits[CARD_VALUES], fits[WEIGHT])
    rule = _rule_of_thumb(pack, cards, testing)
    return Predictions(pack, league, cards, _reference(pack), rule, len(fitting.a_won), len(testing.a_won))


def best_first(cards: list[CardWorth]) -> list[CardWorth]:
    return sorted(cards, key=lambda card: -card.worth.value)


def _reference(pack: Pack) -> int:
    """The middle rank. A hand's counts sum to a constant, so one rank's worth must be fixed at zero."""
    return pack.ranks[(len(pack.ranks) - 1) // 2]


def _features(pack: Pack, games: WonGames) -> dict[str, NDArray[Any]]:
    values = np.unique(pack.cards)
    return {
        WEIGHT: np.einsum("gv,v->g", games.held, values - _reference(pack))[:, None],
        pack.top_cards.capitalize(): games.held[:, values == pack.highest],
        ADVANTAGE: games.advantage[:, None],
        CARD_VALUES: games.held[:, values != _reference(pack)],
    }


def _scored(name: str, chances: Floats, a_won: NDArray[np.bool_]) -> Predictor:
    return Predictor(name, _right(chances - 0.5, a_won), mean_score((chances - a_won) ** 2))


def _right(leanings: Floats, a_won: NDArray[np.bool_]) -> Estimate:
    """How often the favourite wins. Leaning neither way is a coin toss, and is half right."""
    return mean_score(np.where(leanings == 0, 0.5, (leanings > 0) == a_won))


def mean_score(scores: Floats) -> Estimate:
    """The mean of scores from 0 to 1.

    The interval counts two more scores at each end, as Agresti and Coull's does for a share, so that it
    holds when misses are rare.
    """
    padded, value = np.append(scores, [0, 0, 1, 1]), float(scores.mean())
    around = stats.around(float(padded.mean()), float(padded.std() / np.sqrt(len(padded))))
    return Estimate(value, max(min(around.low, value), 0), min(max(around.high, value), 1))


def _card_worths(pack: Pack, by_card: Logistic, by_weight: Logistic) -> list[CardWorth]:
    reference, fitted = _reference(pack), zip(by_card.coefficients[1:], by_card.errors[1:], strict=True)
    worths = []
    for card in sorted(set(pack.cards)):
        worth, weight = stats.exactly(0), card - reference
        if card != reference:
            log_odds = stats.around(*next(fitted))
            value, low, high = map(_from_even_odds, (log_odds.value, log_odds.low, log_odds.high))
            worth = Estimate(value, low, high)
        worths.append(CardWorth(card, worth, weight, _from_even_odds(by_weight.coefficients[1] * weight)))
    return worths


def _from_even_odds(log_odds: float) -> float:
    return float(expit(log_odds)) - 0.5


def _rule_of_thumb(pack: Pack, cards: list[CardWorth], testing: WonGames) -> RuleOfThumb:
    first, second = (worth.card for worth in best_first(cards)[:2])
    values = sorted(set(pack.cards))
    lead, other_lead = (
        2.0 * testing.held[:, values.index(card)] - pack.cards.count(card) for card in (first, second)
    )
    return RuleOfThumb((first, second), _right(np.where(lead != 0, lead, other_lead), testing.a_won))
