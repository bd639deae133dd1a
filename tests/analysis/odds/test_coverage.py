"""Every interval that Odds shows holds the truth about 95 times in 100, or is withheld."""

import numpy as np
import pytest

from tests.analysis.odds.made_up import question
from war import Rules
from war.analysis.findings import Findings
from war.analysis.odds.curves import shares_of
from war.analysis.odds.predictors import mean_score
from war.analysis.odds.study import Study
from war.analysis.stats import as_arrays
from war.runs.blocks import complete
from war.runs.run import Run

SIZES = [10, 30, 100, 1_000]
LEAST = 0.925  # Three standard errors below 95%, for 700 trials.


@pytest.mark.parametrize("games", SIZES)
def test_the_points_of_a_curve(games):
    truth = np.tile([0.001, 0.02, 0.17, 0.5, 0.83, 0.995], (700, 1))
    wins = np.random.default_rng(games).binomial(games, truth).ravel()
    _, low, high = as_arrays(shares_of((place, won, games) for place, won in enumerate(wins)).values())
    held = (low <= truth.ravel()) & (truth.ravel() <= high)
    assert held.reshape(truth.shape).mean(axis=0).min() > LEAST


@pytest.mark.parametrize("miss", [0.002, 0.02, 0.4])
def test_a_predictors_score_with_the_fewest_games_allowed(miss):
    random = np.random.default_rng(1)
    scores = np.where(random.random((700, 200)) < miss, 0.9, 0.01)
    assert np.mean([mean_score(row).holds(0.01 + 0.89 * miss) for row in scores]) > LEAST


@pytest.mark.slow
@pytest.mark.parametrize("games", SIZES)
def test_the_answer_over_many_seeds(games):
    asked = question("short=draw&ranks=7", 400_000, cards=20, aces=1)
    truth, held = Findings(asked.run, complete(asked.run)).outcomes, []
    for seed in range(2, 402):
        run = Run(asked.run.rules, seed, games, asked.dealing)
        found = Findings(run, run.play(1, games)).outcomes
        held += [found[outcome].holds(truth[outcome].value) for outcome in ("a", "b", "draw")]
    assert np.mean(held) > LEAST


@pytest.mark.parametrize("games", SIZES[:3])
def test_no_predictor_is_fitted_on_so_few_games(games):
    assert Study.of(Run(Rules(), 1, games)).play(1, games).predictions is None


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "games"), [(Rules(), 520), (Rules(), 1_000), (Rules(ranks=4), 1_000)])
def test_card_values_and_the_rule_of_thumb_over_many_seeds(rules, games):
    truth, worths, rules_held = complete(Study.of(Run(rules, 0, 200_000))).predictions, [], []
    for seed in range(1, 201):
        if found := Study.of(Run(rules, seed, games)).play(1, games).predictions:
            pairs = zip(found.cards, truth.cards, strict=True)
            worths += [ours.worth.holds(true.worth.value) for ours, true in pairs if ours.weight]
            if found.rule_of_thumb.cards == truth.rule_of_thumb.cards:
                rules_held.append(found.rule_of_thumb.right.holds(truth.rule_of_thumb.right.value))
    assert np.mean(worths) > LEAST
    assert np.mean(rules_held) > 0.88  # Only some seeds choose the same rule.
