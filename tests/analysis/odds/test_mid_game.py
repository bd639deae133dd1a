from dataclasses import replace

import numpy as np
import pytest

from war import Rules
from war.analysis.odds.bedtime import Timed
from war.analysis.odds.changes import single_changes
from war.analysis.odds.mid_game import Counted, EarlyStops
from war.game.fast import kernel
from war.game.fast.dealing import under_way
from war.runs.blocks import complete
from war.runs.run import Run
from war.runs.sweeps import Sweep


def from_here(cards, minutes, games=2_000, sure=99, **rules):
    rules = Rules(**rules)
    run, tried = Run(rules, 1, 0, under_way(rules, cards)), single_changes(rules, mid_game=True)
    sweep = Sweep.of([replace(run, rules=change.rules) for change in tried], games, Timed(3))
    stops = EarlyStops.of(run, tried, 20 * minutes, games)
    return Counted(minutes, sure, tried, complete(sweep).samples, stops, complete(stops))


@pytest.fixture(scope="module")
def evening():
    return from_here(35, 20, 10_000)


def test_the_figures_are_those_of_an_independent_simulator(evening):
    now = evening.now
    assert now.in_time.holds(0.70615)
    assert now.share(now.timing.wins[0]).holds(0.68208)
    assert evening.standing() == f"From here, {now.in_time.value:.1%} of games finish within 20 minutes."
    assert evening.advice().endswith("play on until bedtime, when whoever holds the most cards wins.")


def test_one_choice_of_each_kind_that_works_gentlest_first(evening):
    assert [plan.kind for plan in evening.choices] == ["", "clock", "war_limit", "face_down"]
    for choice in evening.choices[1:]:
        same_kind = [plan for plan in evening.listed if plan.kind == choice.kind]
        assert choice.timing.typical == max(p.timing.typical for p in same_kind if p.in_time.value >= 0.99)
    assert {plan.kind for plan in evening.listed} == {"", "clock", "ties", "war_limit", "face_down"}


def test_a_stop_is_held_against_the_same_games_played_out(evening):
    run, plan = evening.stops.run, evening.choices[2]
    whole, stopped = (replace(run, rules=rules).rows(1, 10_000) for rules in (run.rules, plan.rules))
    assert (stopped["turns"] <= whole["turns"]).all()
    same = (whole["outcome"] == stopped["outcome"])[whole["outcome"] < kernel.DRAW].mean()
    assert evening.effect(plan) == (
        f"Crowns whoever would have won anyway in {same:.0%} of games. "
        f"Your chance goes from 68% to {(stopped['outcome'] == kernel.A).mean():.0%}."
    )
    assert evening.effect(evening.choices[3]).endswith("then one face up. Your chance goes from 68% to 72%.")


@pytest.mark.parametrize(("cards", "minutes", "rules"), [(35, 10, {}), (12, 3, {"face_down": "rank"})])
def test_the_clocks_turn_limit_crowns_as_often_as_stopping_each_game_at_its_own_last_card(
    cards, minutes, rules
):
    found = from_here(cards, minutes, 4_000, **rules)
    run = found.stops.run
    counted = np.full(4_000, kernel.A if cards > 26 else kernel.A + 1)
    for limit in range(1, 20 * minutes + 1):
        rows = replace(run, rules=replace(run.rules, turn_limit=limit)).rows(1, 4_000)
        counted = np.where(rows["cards_laid"] <= 20 * minutes, rows["outcome"], counted)
    whole = run.rows(1, 4_000)["outcome"]
    exactly = (counted == whole)[whole < kernel.DRAW].mean()
    assert found.crowns[found.clock.rules].value == pytest.approx(exactly, abs=0.015)


def test_a_change_that_lengthens_the_game_is_left_out():
    found = from_here(26, 5, face_down=10)
    tried = {plan.name: plan.in_time.value for plan in found.plans}
    assert tried["Face down by rank from now on"] < tried["Your rules now"]
    assert "Face down by rank from now on" not in [plan.name for plan in found.listed]


def test_a_game_that_ends_in_time_needs_no_change():
    found = from_here(10, 20, 200, sure=50)
    assert (found.advice(), found.choices) == ("There is no need to change anything.", [found.now])


def test_winning_every_game_played_is_no_certainty():
    found = from_here(51, 1, 500)
    assert found.clock.timing.wins == (500, 0)
    assert "over 99%" in found.effect(found.clock)
    assert "100%" not in found.effect(found.clock)
