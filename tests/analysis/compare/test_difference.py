from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from scipy import stats as scipy_stats

import war
from tests.analysis.compare.made_up import games
from war import Rules
from war.analysis.compare.side_by_side import SideBySide, mean_difference
from war.analysis.compare.variants import PickedRules
from war.game.fast import kernel
from war.game.rules import pack_of
from war.runs.blocks import complete
from war.runs.paired import PairedRuns, Pairs
from war.runs.run import Run
from war.runs.tally import Tally

LOOPING = Rules(face_down=3, shuffle="never", pickup="a-first", ranks=7)


def difference(first, other, count):
    task = PairedRuns.of([first, other], 1, count)
    return (
        SideBySide.played([PickedRules(first), PickedRules(other)], task, complete(task, 1), 3)
        .sides[1]
        .difference
    )


def rows_of(rules, count, seed=1):
    run, blocks = Run(rules, seed, 0), []
    while (done := sum(map(len, blocks))) < count:
        blocks.append(run.rows(done + 1, min(count - done, 20_000)))
    return np.concatenate(blocks)


def between(first, other, paired=True):
    tallies = (Tally.of(rows["turns"][rows["outcome"] <= kernel.DRAW]) for rows in (first, other))
    return mean_difference(*tallies, Pairs.of(first, other).turns if paired else None)


@pytest.mark.parametrize(
    "variants", [[LOOPING, LOOPING], ["default", "pickup=high-first&war_among=everyone"]]
)
def test_only_the_same_game_differs_by_exactly_zero(variants):
    assert war.compare(variants, games=200)["differences"] == [{"turns_mean": 0, "turns_mean_ci": [0, 0]}]


def test_a_difference_that_the_sample_missed_is_still_within_the_interval():
    (found,) = war.compare(["default", "turn_limit=2000"], games=1_000)["differences"]
    low, high = found["turns_mean_ci"]
    assert found["turns_mean"] == 0
    assert -10 < low < -0.17 < 0 < high < 10


def test_each_end_allows_for_one_more_deal_as_long_as_that_variants_longest():
    first, other = games([50] * 100), games([20] * 100)
    reach = 1 + scipy_stats.t.ppf(0.975, 99)
    found = between(first, other)
    assert (found.value, found.low, found.high) == pytest.approx((-30, -30 - 0.5 * reach, -30 + 0.2 * reach))


def test_many_games_of_one_pack_take_students_interval_from_the_per_game_differences():
    variants = Rules(ranks=7), Rules(ranks=7, face_down=1)
    first, other = (rows_of(rules, 10_000) for rules in variants)
    found = difference(*variants, 10_000)
    for estimate, length, step in ((found.turns, "turns", 1), (found.minutes, "cards_laid", 3 / 60)):
        student = scipy_stats.ttest_rel(step * other[length], step * first[length]).confidence_interval()
        assert (estimate.low, estimate.high) == pytest.approx(student)
    changed = (first["outcome"] != other["outcome"])[
        np.maximum(first["outcome"], other["outcome"]) < kernel.DRAW
    ]
    assert found.winner_changes.value == changed.mean()


def test_different_packs_are_independent():
    variants = Rules(ranks=7), Rules(ranks=7, jokers=1)
    errors = (scipy_stats.sem(rows_of(rules, 10_000)["turns"]) for rules in variants)
    found = difference(*variants, 10_000)
    assert found.turns.error == pytest.approx(np.hypot(*errors), rel=0.002)
    assert found.winner_changes is None


def test_other_hands_from_the_same_pack_are_not_the_same_deal():
    assert difference(Rules(ranks=4), Rules(ranks=4, players=3), 100).winner_changes is None


def test_blocks_of_any_size_add_up_to_the_same_pairs():
    task = PairedRuns.of([LOOPING, replace(LOOPING, short="fewer")], 3, 300)
    assert task.play(1, 100) + task.play(101, 200) == task.play(1, 300)


@cache
def population(rules):
    return rows_of(rules, 300_000, seed=5)


@pytest.mark.slow
@pytest.mark.parametrize("size", [10, 30, 100, 1_000])
@pytest.mark.parametrize(
    ("first", "other"),
    [
        pytest.param(Rules(), Rules(turn_limit=2_000), id="rare"),
        pytest.param(Rules(turn_limit=1_000), Rules(), id="uncommon"),
        pytest.param(Rules(), Rules(turn_limit=100), id="skewed"),
        pytest.param(Rules(), Rules(short="fewer"), id="mostly nothing"),
        pytest.param(Rules(), Rules(face_down=3), id="common"),
        pytest.param(Rules(turn_limit=20), Rules(turn_limit=30), id="nearly constant"),
        pytest.param(Rules(), Rules(ranks=6), id="independent"),
        pytest.param(LOOPING, replace(LOOPING, short="last-card"), id="some endless"),
    ],
)
def test_intervals_keep_their_95_percent(first, other, size):
    """Each sample is its own stretch of games, which is as independent of the others as another seed's."""
    x, y, paired = population(first), population(other), pack_of(first) == pack_of(other)
    truth, samples = between(x, y).value, min(len(x) // size, 600)
    parts = (slice(size * n, size * (n + 1)) for n in range(samples))
    held = np.mean([between(x[part], y[part], paired).holds(truth) for part in parts])
    assert held >= 0.95 - 2 * np.sqrt(0.95 * 0.05 / samples)
