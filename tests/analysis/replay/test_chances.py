"""The chance at each point of a game is Odds' own figure."""

from collections import Counter
from dataclasses import replace
from itertools import permutations, product

import pytest

import war
from tests.game.test_seats import deal_of
from war.analysis.replay import chances
from war.analysis.replay.chances import ChanceRun, Chances, sampled_turns, turning_point, wins_from
from war.game.cards import Deal
from war.game.engine import deal_game
from war.game.recording import Game, Recording
from war.game.rules import Rules
from war.runs.blocks import complete


def dealt(number, seed=1, **rules):
    return Game(deal_game(Rules(**rules), seed, number), Rules(**rules), seed, number)


def whole(game):
    return Recording(*game).finish()


def task(game, stop):
    recording = whole(game)
    turns = sampled_turns(recording, stop)
    return ChanceRun.of(game, turns, recording.table_after)


@pytest.mark.parametrize(
    ("rules", "from_here"),
    [({}, {}), ({"shuffle": "pile"}, {"shuffle": "pile"}), ({"turn_limit": 50}, {"turn_limit": 10})],
)
def test_a_point_is_what_odds_gives_for_those_hands(rules, from_here):
    game = dealt(284, seed=7, **rules)
    recording = whole(game)
    table = recording.table_after(40)
    a, b = ([*hand, *pile] for hand, pile in zip(table.hands, table.piles, strict=True))
    odds = war.odds(Rules(**from_here), a=a, b=b, seed=7, games=chances.MOST_GAMES)["win"]
    found = task(game, 41).play(41, 1).curves(recording)[0][40]
    assert [found.value, found.low, found.high] == pytest.approx([odds["p"], *odds["ci"]], abs=1e-4)


def test_those_who_are_out_leave_the_table_and_take_their_habit_with_them():
    table = whole(Game(deal_of("2 / 9 3 14 5 / 4 13 6 7"), Rules(a_pickup="high-first"), 1, 1)).table_after(1)
    odds = war.odds(a=list(table.hands[1]), b=list(table.hands[2]), games=chances.MOST_GAMES)["outcomes"]
    assert wins_from(table, 1)[0] == (0, odds["a"], odds["b"])


@pytest.mark.parametrize(
    ("hands", "rules"),
    [
        ("5 9 2 7 3 / 5 7 8 2", {"ties": "aside"}),
        ("3 4 9 2 5 7 / 2 5 8 6 1 3", {"ties": "aside", "score": "sum", "split": "equal"}),
        ("9 2 8 / 1 2 6 3 5", {"score": "difference", "face_down": 0}),
    ],
)
def test_under_house_rules_a_point_agrees_with_playing_every_order_of_the_hands(hands, rules):
    rules = Rules(shuffle="never", turn_limit=12, **rules)
    recording = whole(Game(deal_of(hands), rules, 1, 1))
    table = recording.table_after(1)
    orders = product(*map(permutations, table.hands))
    outcomes = Counter(whole(Game(Deal(order), table.rules_from_here, 1, 1)).outcome for order in orders)
    found = Chances({1: wins_from(table, 1)[0]}).curves(recording)[0][1]
    assert 0 < found.value < 1
    assert abs(found.value - outcomes["a"] / (outcomes["a"] + outcomes["b"])) < 1.5 * found.margin


def test_long_games_are_fewer_from_each_point():
    wins, cards_laid = wins_from(whole(dealt(1, ranks=26)).table_after(0), 1)
    assert chances.FEWEST_GAMES < sum(wins) < chances.MOST_GAMES / 2
    assert cards_laid == pytest.approx(chances.CARDS_EACH, rel=0.3)


def test_a_typical_game_is_looked_at_after_every_turn_and_ends_in_a_certainty():
    game = dealt(1)
    recording, found = whole(game), complete(task(game, 10**6))
    assert list(found.wins) == list(range(recording.turns + 1))
    (curve,) = found.curves(recording)
    assert (curve[recording.turns].value, curve[recording.turns].margin) == (recording.outcome == "a", 0)


def test_a_long_game_is_sampled_with_both_sides_of_its_wars_and_more_turns_only_add_to_the_sample():
    recording = whole(dealt(1, ranks=25, suits=8))
    turns = sampled_turns(recording, 10**6)
    wars = [turn for turn, depth in enumerate(recording.depths) if depth]
    assert len(turns) < recording.turns / 5
    assert {*wars, *(turn - 1 for turn in wars), recording.turns} <= set(turns)
    for stop in (0, 300, wars[30] - 1, wars[30], wars[30] + 1):
        assert sampled_turns(recording, stop) == [turn for turn in turns if turn < stop]


def test_a_longer_task_extends_a_shorter():
    short, long = task(dealt(1), 3), task(dealt(1), 6)
    assert replace(short, games=0) == replace(long, games=0)
    assert complete(short) + long.play(4, 3) == complete(long)


def test_a_position_from_which_nobody_wins_has_no_chance():
    assert list(Chances({0: (3, 1), 1: (0, 0)}).curves(whole(dealt(1)))[0]) == [0]


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        ((620, 100), (380, 900), "The war at turn {0} did most for B: A's chance fell from 62% to 38%."),
        ((620, 500), (600, 100), "The war at turn {1} did most for B: A's chance fell from 50% to 10%."),
        (
            (620, 530),
            (380, 300),
            "The war at turn {0} did most for B: A's chance fell from 62% to 38%. "
            "The one at turn {1} did about as much.",
        ),
        ((620, 300), (610, 800), None),
    ],
)
def test_the_war_that_did_most_for_the_winner(before, after, said):
    recording = whole(dealt(284))  # B wins it.
    wars = [turn for turn, depth in enumerate(recording.depths) if depth][2:4]
    a_wins = {0: 1_000, 1: 0}  # No war, however far it moves.
    for turn, was, now in zip(wars, before, after, strict=True):
        a_wins |= {turn - 1: was, turn: now}
    curves = Chances({turn: (won, 1_000 - won) for turn, won in a_wins.items()}).curves(recording)
    found = turning_point(curves, recording)
    assert (found and found.said) == (said and said.format(*wars))
    assert not found or f"The war at turn {found.turn} " in found.said


@pytest.mark.parametrize(
    ("outcome", "ends"),
    [("a", "A's chance rose from 30% to 40%."), ("b", None), ("draw", None), ("endless", None)],
)
def test_among_several_only_the_winners_gain_counts(outcome, ends):
    recording = whole(dealt(3, players=3))
    turn = next(turn for turn, depth in enumerate(recording.depths) if depth)
    curves = Chances({turn - 1: (300, 600, 100), turn: (400, 100, 500)}).curves(recording)
    recording.outcome = outcome
    found = turning_point(curves, recording)
    assert (found and found.said.partition(": ")[2]) == ends
