"""Games among three to six, the other endings, house rules and exact runs stay as they were first played."""

import pytest

import war
from tests.test_stored import assert_holds, stored


@pytest.mark.parametrize(
    "case", stored("seated_games") + stored("house_games"), ids=lambda case: case["variant"]
)
def test_the_same_seed_and_number_give_the_same_game(case):
    game = war.replay(case["variant"], seed=case["seed"], game=case["game"])
    assert_holds(game | {"log": game["log"][-1:]}, case["gives"])


@pytest.mark.parametrize(
    "case", stored("seated_summaries") + stored("house_summaries"), ids=lambda case: case["variant"]
)
def test_the_same_run_gives_the_same_figures(case):
    assert_holds(war.simulate(case["variant"], **case["with"]), case["gives"])
