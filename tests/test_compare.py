import re
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats as scipy_stats

import war
from war import InputError, Rules
from war.analysis import stats
from war.analysis.compare import bedtime, side_by_side, strategy
from war.analysis.compare.comparison import Comparison, differences, differences_in_words
from war.game.rules import effective
from war.runs.blocks import complete
from war.runs.run import Run

LOOPING = Rules(face_down=3, shuffle="never", pickup="a-first", ranks=7)


def compared(*variants, games=2_000, seed=1):
    comparison = Comparison.of(variants, seed, games)
    return comparison, complete(comparison, 1)


@pytest.mark.parametrize("rules", [Rules(), LOOPING])
def test_a_variant_differs_from_itself_by_exactly_zero(rules):
    assert war.compare([rules, rules], games=2_000)["differences"] == [
        {"turns_mean": 0, "turns_mean_ci": [0, 0]}
    ]
    assert "exactly as long" in differences_in_words(*compared(rules, rules), ["x", "y"])[0]


def test_one_pack_takes_its_interval_from_the_per_game_differences():
    variants = Rules(), Rules(short="last-card")
    first, other = (Run(rules, 1, 0).rows(1, 2_000) for rules in variants)
    (difference,) = differences(*compared(*variants))
    assert difference.estimate[1:] == pytest.approx(
        scipy_stats.ttest_rel(other["turns"], first["turns"]).confidence_interval()
    )
    assert difference.winner_changes.value == (first["outcome"] != other["outcome"]).mean()


def test_different_packs_are_independent():
    variants = Rules(), Rules(jokers=1)
    first, other = (Run(rules, 1, 0).rows(1, 2_000)["turns"] for rules in variants)
    (difference,) = differences(*compared(*variants))
    assert difference.estimate.error == pytest.approx(
        np.hypot(*map(scipy_stats.sem, (first, other))), rel=0.002
    )
    assert difference.winner_changes is None


@pytest.mark.parametrize(
    "variants",
    [
        (Rules(ranks=7), Rules(ranks=7, short="fewer")),
        (Rules(ranks=7), Rules(ranks=6)),
        (LOOPING, replace(LOOPING, short="last-card")),
    ],
    ids=["paired", "independent", "some endless"],
)
def test_intervals_cover_the_truth_about_95_percent_of_the_time(variants):
    truth = differences(*compared(*variants, games=400_000, seed=0))[0].turns
    comparison = Comparison.of(variants, 1, 0)
    found = [differences(comparison, comparison.play(1 + 500 * n, 500))[0].estimate for n in range(600)]
    assert np.mean([estimate.low <= truth <= estimate.high for estimate in found]) == pytest.approx(
        0.95, abs=0.03
    )


def test_differences_in_words():
    sooner, same = differences_in_words(
        *compared(Rules(), Rules(face_down=3), Rules(shuffle="pile")), ["two", "three", "pile"]
    )
    assert re.match(r"“three” ends \d+ turns sooner than “two” on average, give or take \d+\.", sooner)
    assert "within the noise" in same


def test_games_that_never_end_do_not_make_a_variant_look_short():
    # With seven different cards nearly half of games loop, and those that end are over quickly.
    looping = Rules(ranks=7, suits=1, shuffle="never")
    comparison, result = compared(Rules(ranks=4), looping)
    steady, stuck = result.summaries
    assert stuck.turns.mean < steady.turns.mean
    assert stuck.share_not_ended > 0.4
    assert side_by_side.quickest(result.summaries, ["steady", "stuck"], 3).count("“steady” is quickest") == 1
    assert differences_in_words(comparison, result, ["steady", "stuck"])[0].startswith("Under “stuck”")
    assert bedtime.bedtime_table(["stuck", "steady"], [stuck, steady], 100)["Change"].tolist() == [
        "steady",
        "stuck",
    ]


@pytest.mark.parametrize("count", [1, 7])
def test_two_to_six_variants(count):
    with pytest.raises(InputError, match="2 to 6 variants"):
        war.compare(["wojna"] * count)


def test_a_variant_may_be_a_copied_link():
    report = war.compare(["http://127.0.0.1/?face_down=3&games=500&seed=4&view=log", "wojna"])
    assert report["variants"][0] == war.simulate("face_down=3", games=500, seed=4)
    with pytest.raises(InputError, match="share one value of seed"):
        war.compare(["seed=4", "seed=5"])


def test_bedtime_changes_are_all_different_games():
    changes = bedtime.single_changes(Rules())
    assert len({effective(rules) for rules in changes.values()}) == len(changes)
    assert {
        "Your rules now",
        "Three face down",
        "Face down by rank",
        "36 cards: 6 to ace",
        "Both lay fewer",
    } <= changes.keys()


def test_the_turn_limit_that_fits_does_and_the_next_one_up_does_not():
    cards = bedtime.cards_in(15, 3)
    runs = bedtime.limit_runs(Run(Rules(), 1, 3_000), cards)
    fitting, _ = bedtime.fitting_limit(runs, list(map(complete, runs)), cards)
    shares = [
        (run.rows(1, 3_000)["cards_laid"] <= 300).mean() for run in (fitting, runs[runs.index(fitting) - 1])
    ]
    assert shares[0] >= 0.99 > shares[1]


# From an independent simulator, against an opponent who mixes each trick.
@pytest.mark.parametrize(
    ("face_down", "habit", "chance"),
    [(1, "high-first", 0.697), (2, "high-first", 0.517), (3, "high-first", 0.627), (2, "low-first", 0.409)],
)
def test_pick_up_habits(face_down, habit, chance):
    summary = complete(Run(Rules(face_down=face_down, a_pickup=habit), 1, 100_000))
    assert stats.win_chance(summary).value == pytest.approx(chance, abs=0.006)


def test_the_best_habit_is_named_only_when_the_games_show_it():
    def sentence(games):
        runs = [run for run in strategy.habit_runs(Run(Rules(), 1, games)) if run.rules.face_down == 2]
        return strategy.best_habit(Rules(), runs, list(map(complete, runs)))

    assert "the best habit is “High cards first”" in sentence(50_000)
    assert "no habit does clearly better" in sentence(200)
