import numpy as np
import pytest
from scipy.special import expit

import war
from war import InputError, Rules
from war.analysis import stats
from war.analysis.odds import chances as odds_answer
from war.analysis.odds import curves, predictors
from war.analysis.odds import known as odds
from war.game.rules import pack_of
from war.runs.blocks import complete
from war.runs.run import Run

PACK = pack_of(Rules())


# From an independent simulator, and the last as FiveThirtyEight's Riddler was solved.
@pytest.mark.parametrize(
    ("rules", "known", "chance"),
    [
        ("", {"aces": 3}, 0.667),
        ("", {"aces": 4}, 0.826),
        ("", {"weight": 27}, 0.719),
        ("", {"weight": 60}, 0.933),
        ("face_down=1", {"a": "A A A A"}, 0.809),
    ],
)
def test_known_chances(rules, known, chance):
    assert war.odds(rules, **known)["win"]["p"] == pytest.approx(chance, abs=0.006)


def test_the_greatest_weight_always_wins():
    assert war.odds(weight=84, games=10_000)["outcomes"]["a"] == 10_000


def test_a_hand_gives_one_answer_however_it_is_typed():
    assert war.odds(a="2 K A", games=500) == war.odds(a=[14, "2♠", "king"], games=500)


def test_hands_in_order_under_fixed_rules_are_one_game():
    hands = {"a": "9 2 7 7", "b": "3 8 5"}
    game, report = (
        war.replay("shuffle=never", **hands),
        war.odds("shuffle=never", in_order=True, games=50, **hands),
    )
    assert report["outcomes"][game["outcome"]] == 50


def test_no_winner_gives_null():
    assert war.odds(a="5", b="5", games=10)["win"] == {"p": None, "ci": None}


@pytest.mark.parametrize(
    ("rules", "known", "message"),
    [
        ("", {"aces": 5}, "the pack has 4"),
        ("", {"aces": "two"}, "whole number from 0 to 4"),
        ("", {"weight": 85}, "from -84 to 84"),
        ("", {"weight": 2.5}, "nearest are 2 and 3"),
        ("", {"a": "A A A A A"}, "five cards of rank A, but the pack has only 4"),
        ("", {"a": "Joker"}, "no joker"),
        ("ranks=6", {"seen": "A 3"}, "no 3"),
        ("ranks=2&suits=1", {"a": "A K"}, "B's hand would be empty"),
        ("ranks=2&suits=1", {"seen": "A K"}, "dealt only 1"),
        ("", {"a": "A", "b": " "}, "B's hand is empty"),
        ("", {"aces": 2, "weight": 0}, "exactly one"),
        ("", {"aces": 2, "in_order": True}, "need A's hand"),
    ],
)
def test_an_impossible_condition_says_why(rules, known, message):
    with pytest.raises(InputError, match=message):
        war.odds(rules, **known)


def test_rarity_is_counted_exactly():
    assert odds_answer.rarity(odds.given_weight(PACK, 84)).startswith("One deal in 82.7 trillion")
    assert odds_answer.rarity(odds.given_aces(PACK, 4)).startswith("One deal in 18 ")
    assert odds_answer.rarity(odds.given_seen(PACK, "A")).startswith("One deal in 13 ")
    assert odds_answer.rarity(odds.given_hands(PACK, "A A", None, False)) is None


def test_the_curve_covers_every_weight_and_leaves_the_line_beyond_40():
    run = Run(Rules(), 1, 60_000)
    line = stats.fit_line(complete(run).by("weight"))
    table = curves.curve_table(PACK, complete(curves.curve_run(run, 10**6)), line)
    assert table["Deck weight"].tolist() == list(range(-84, 85))
    assert table["Games"].max() - table["Games"].min() <= 1
    assert 40 < curves.line_reach(table) < 65


def test_the_logistic_fit_recovers_known_coefficients_with_honest_errors():
    random, truth = np.random.default_rng(1), np.array([0.3, 1.0, -0.5])
    scores = []
    for _ in range(200):
        features = random.normal(size=(1_000, 2))
        fit = predictors.fit_logistic(features, random.random(1_000) < expit(truth[0] + features @ truth[1:]))
        scores += list((fit.coefficients - truth) / fit.errors)
    assert (np.mean(scores), np.std(scores)) == pytest.approx((0, 1), abs=0.12)


def test_the_league_is_scored_on_games_not_used_for_fitting():
    sample = complete(predictors.Study.of(Run(Rules(), 1, 40_000)))
    findings = sample.findings
    league, worth = (
        findings.league.set_index("Predictor"),
        findings.card_values.set_index("Card")[predictors.WORTH],
    )
    assert (findings.fitted_on, findings.tested_on) == (20_000, 20_000)
    assert league.index[[0, 1, -1]].tolist() == ["Fitted card values", "Aces", "A coin"]
    assert league.loc["A coin", ["Right (%)", "Brier score"]].tolist() == [50, 0.25]
    assert (worth["8"], worth.idxmax()) == (0, "A")

    held, won = sample.counts[1::2].astype(int), sample.outcome[1::2] == 0
    lead = np.where(held[:, -1] != 2, held[:, -1], held[:, -2]) - 2
    right = np.where(lead == 0, 0.5, (lead > 0) == won).mean()
    assert findings.rule_of_thumb.startswith("Count the aces")
    assert f"{right:.1%}" in findings.rule_of_thumb
