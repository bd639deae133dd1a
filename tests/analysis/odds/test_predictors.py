import numpy as np
import pytest
from scipy.special import expit

from war import Rules
from war.analysis.odds import league
from war.analysis.odds.logistic import fit_logistic
from war.analysis.odds.predictors import CardWorth, Predictions, Predictor, RuleOfThumb
from war.analysis.odds.study import Study, StudyResult
from war.analysis.stats import Estimate, exactly
from war.game.fast import kernel
from war.game.rules import pack_of
from war.runs.blocks import complete
from war.runs.run import Run
from war.runs.scheduler import Scheduler

ONE_ACE = Run(Rules(ranks=6, suits=1), 1, 0)


def sample_where(a_wins, games=4_000):
    """Real deals of six cards, with made-up outcomes: `a_wins(holds the ace, the game's number is odd)`."""
    ace = (ONE_ACE.dealing.deals(1, 1, games)[:, :3] == 14).any(axis=1)
    won = a_wins(ace, np.arange(1, games + 1) % 2 == 1)
    return StudyResult(ONE_ACE, np.where(won, kernel.A, kernel.B).astype(np.int8), np.zeros(games, np.int8))


def right(predictions):
    return {predictor.name: predictor.right.value for predictor in predictions.league}


def test_predictors_are_fitted_on_odd_games_and_scored_on_even_ones():
    """The ace wins every odd game and loses every even one. Only a peek at the test could get one right."""
    found = sample_where(lambda ace, odd: ace == odd).predictions
    assert (right(found)["Aces"], right(found)["Fitted card values"]) == (0, 0)
    assert found.cards[-1].worth.value == pytest.approx(0.5, abs=0.01)
    assert (found.rule_of_thumb.cards[0], found.rule_of_thumb.right.value) == (14, 0)


def test_a_perfect_predictor_leads_the_league():
    found = sample_where(lambda ace, odd: ace).predictions
    best = found.league[0]
    assert (best.name, best.right.value, best.right.high) == ("Aces", 1, 1)
    assert best.brier.value == pytest.approx(0, abs=1e-6)
    assert 0.99 < best.right.low < 1
    assert list(right(found).values()) == sorted(right(found).values(), reverse=True)


def test_games_that_nobody_won_are_left_out():
    sample = sample_where(lambda ace, odd: ace)
    sample.outcome[:1_000:2], sample.outcome[1:400:2] = kernel.DRAW, kernel.ENDLESS
    found = sample.predictions
    assert (found.fitted_on, found.tested_on, right(found)["Aces"]) == (1_500, 1_800, 1)


def test_too_few_games_fit_nothing():
    assert sample_where(lambda ace, odd: ace, 399).predictions is None
    assert league.too_few(pack_of(Rules())).endswith("at least 520 that someone wins.")


def test_the_standard_game():
    sample = complete(Study.of(Run(Rules(), 1, 40_000)))
    found = sample.predictions
    assert sample.nbytes < 120_000
    assert (found.league[0].name, found.league[-1].name) == ("Fitted card values", "A coin")
    assert (found.reference, found.cards[6].worth.value, found.rule_of_thumb.cards) == (8, 0, (14, 13))
    assert found.cards[-1].worth.value == pytest.approx(0.17, abs=0.02)  # As from two aces to three.

    hands, won = Run(Rules(), 1, 0).dealing.deals(1, 1, 40_000)[1::2, :26], sample.outcome[1::2] == kernel.A
    aces, kings = ((hands == card).sum(axis=1) - 2 for card in (14, 13))
    lead = np.where(aces != 0, aces, kings)
    assert found.rule_of_thumb.right.value == pytest.approx(np.where(lead, (lead > 0) == won, 0.5).mean())


def test_a_large_pack_is_studied_on_fewer_games():
    assert [Study.of(Run(Rules(ranks=n, suits=3), 1, 10**7)).games for n in (4, 64)] == [200_000, 40_625]


def test_the_logistic_fit_recovers_known_coefficients_with_honest_errors():
    random, truth = np.random.default_rng(1), np.array([0.3, 1.0, -0.5])
    scores = []
    for games in [1_000] * 150 + [10_000] * 10:
        features = random.normal(size=(games, 2))
        fit = fit_logistic(features, random.random(games) < expit(truth[0] + features @ truth[1:]))
        scores += list((fit.coefficients - truth) / fit.errors)
    assert (np.mean(scores), np.std(scores)) == pytest.approx((0, 1), abs=0.12)


MADE_UP = Predictions(
    pack_of(Rules(ranks=3)),
    [
        Predictor("Aces", Estimate(0.7, 0.68, 0.72), Estimate(0.2, 0.197, 0.203)),
        Predictor("Deck weight", Estimate(0.6, 0.58, 0.62), Estimate(0.23, 0.22, 0.24)),
        Predictor("A coin", exactly(0.5), exactly(0.25)),
    ],
    [
        CardWorth(12, Estimate(-0.05, -0.06, -0.04), -1, -0.1),
        CardWorth(13, exactly(0), 0, 0),
        CardWorth(14, Estimate(0.2, 0.18, 0.22), 1, 0.1),
    ],
    13,
    RuleOfThumb((14, 13), Estimate(0.65, 0.63, 0.67)),
    1_000,
    900,
)


def test_what_the_league_says():
    assert league.leader(MADE_UP) == "The best predictor picks the winner 70% of the time."
    assert league.beside_the_leader(MADE_UP) == "That is “Aces”. Deck weight manages 60%."
    assert league.beside_the_leader(MADE_UP._replace(league=MADE_UP.league[1:])) == "That is “Deck weight”."
    close = [MADE_UP.league[0], MADE_UP.league[1]._replace(right=Estimate(0.69, 0.67, 0.71))]
    assert "“Deck weight” are within the noise." in league.beside_the_leader(MADE_UP._replace(league=close))
    assert "no predictor clearly" in league.leader(MADE_UP._replace(league=MADE_UP.league[2:]))
    assert league.rows(MADE_UP) == [
        ("Aces", "70% ± 2", "0.200 ± 0.003"),
        ("Deck weight", "60% ± 2", "0.23 ± 0.01"),
        ("A coin", "50%", "0.25"),
    ]
    assert league.table(MADE_UP).iloc[0].tolist()[1:] == pytest.approx([70, 68, 72, 0.2, 0.003])
    assert league.rule_of_thumb(MADE_UP) == (
        "Count the aces: back whoever holds more. If they are level, count the kings, and if those are "
        "level too, toss a coin. That picks the winner 65% of the time."
    )


def test_what_the_cards_are_said_to_be_worth():
    assert league.best_card(MADE_UP) == (
        "Each of the aces adds 20 ± 2 percentage points to your chance, against holding the K instead."
    )
    assert league.card_title(MADE_UP) == "The aces are worth most"
    close = [*MADE_UP.cards[1:], CardWorth(12, Estimate(0.17, 0.15, 0.19), -1, 0)]
    assert "do not single out" in league.best_card(MADE_UP._replace(cards=close))
    assert league.card_table(MADE_UP).iloc[0].tolist() == pytest.approx(["Q", -5, -6, -4, -1, -10])


def test_each_game_keeps_its_own_initial_advantage():
    sample = sample_where(lambda ace, odd: np.random.default_rng(1).random(len(ace)) < 0.5)
    sample.advantage[:] = np.where(sample.outcome == kernel.A, 2, -2)
    assert right(sample.predictions)["Initial advantage"] == 1
    run = Run(Rules(), 1, 50)
    assert Study.of(run).play(3, 5).advantage.tolist() == run.rows(3, 5)["advantage"].tolist()


def test_the_scheduler_fits_before_any_page_asks():
    (sample,) = Scheduler().watch("visitor", [Study.of(Run(Rules(), 1, 600))], patience=60).results
    assert vars(sample)["predictions"].fitted_on == 300
