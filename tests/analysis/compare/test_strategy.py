import pytest

from tests.analysis.compare.made_up import habits
from war import Rules
from war.analysis import stats
from war.analysis.compare import strategy
from war.runs.blocks import complete
from war.runs.run import Run


def test_the_best_habit_against_a_baseline_known_by_symmetry():
    found = habits(Rules(), {"same": 5_100, "high-first": 6_000, "low-first": 4_000})
    assert strategy.advice(found) == (
        "With two face down, the best habit is “High cards first”: it wins 60% of games.",
        "With no habit, A wins 50%, since every seat is alike.",
    )
    rows = strategy.table(found, 7).set_index(["Face down", "Habit"])
    assert rows.loc["2", "No habit"].tolist() == [50, 50, 50, 0, 0, 10_000, "default", 7]
    assert rows.loc["2", "Low cards first"].tolist()[:3] == pytest.approx([40, 39.04, 40.96], abs=0.01)
    assert len(rows) == 6 * 5


@pytest.mark.parametrize(
    ("rules", "baseline"),
    [
        (Rules(players=3, leftovers="aside"), "With no habit, A wins 33.3%, since every seat is alike."),
        (Rules(players=3), "With no habit, A wins 51% ± 1."),
        (Rules(jokers=1), "With no habit, A wins 51% ± 1."),
        (Rules(shuffle="never", pickup="a-first"), "With no habit, A wins 51% ± 1."),
    ],
)
def test_the_baseline_is_measured_where_seats_differ(rules, baseline):
    assert strategy.advice(habits(rules, {"same": 5_100, "high-first": 9_000}))[1] == baseline


def test_the_best_of_four_must_lead_by_more_than_luck():
    assert strategy.advice(habits(Rules(), {"low-first": 5_110}))[0] == (
        "With two face down, no habit does clearly better than having none."
    )
    assert "“Low cards first”" in strategy.advice(habits(Rules(), {"low-first": 5_140}))[0]


def test_a_close_second_is_mentioned():
    found = habits(Rules(suits=1), {"low-first": 7_000, "loser-first": 6_950})
    assert strategy.advice(found)[0] == "The best habit is “Low cards first”: it wins 70.0% of games."
    assert strategy.advice(found)[1].endswith("“Own card last” is within the noise of the best.")


def test_games_that_do_not_end_do_not_flatter_a_habit():
    # Low cards first wins 5 in 7 of the games that end.
    wins = {"same": 4_100, "high-first": 6_000, "low-first": 5_000}
    found = habits(Rules(shuffle="never"), wins, endless={"same": 2_000, "low-first": 3_000})
    assert strategy.advice(found) == (
        "With two face down, the best habit is “High cards first”: it wins 60% of all games.",
        "With no habit, A wins 40.0% ± 0.4. A game that nobody wins counts as not won.",
    )


def test_a_side_pile_leaves_no_strategy():
    found = habits(Rules(shuffle="pile"), {"high-first": 5_200})
    assert strategy.advice(found)[0].endswith("makes no difference.")
    assert {habit.chance.value for habit in found.habits} == {0.5}


def test_no_winner():
    found = habits(Rules(), {}, played=0, endless=5)
    assert (
        strategy.advice(found)[0]
        == "With two face down, too few games have a winner to say which habit is best."
    )


# From an independent simulator, against an opponent who mixes each trick.
@pytest.mark.parametrize(
    ("face_down", "habit", "chance"),
    [(1, "high-first", 0.697), (2, "high-first", 0.517), (3, "high-first", 0.627), (2, "low-first", 0.409)],
)
@pytest.mark.slow
def test_pick_up_habits(face_down, habit, chance):
    summary = complete(Run(Rules(face_down=face_down, a_pickup=habit), 1, 100_000))
    assert stats.win_chance(summary).value == pytest.approx(chance, abs=0.006)
