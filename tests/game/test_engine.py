"""Games worked out on paper."""

from dataclasses import replace

import pytest

import war
from war import Rules
from war.game import recording
from war.game.cards import Deal
from war.game.engine import CardTable, Reason
from war.game.examples import EXAMPLES
from war.game.recording import Recording
from war.game.rules import pack_of


def first_turn(a, b, **rules):
    table = CardTable(Deal((tuple(a), tuple(b))), Rules(**{"shuffle": "never"} | rules), 1, 1)
    return table.play_turn(), table


@pytest.mark.parametrize(
    ("rules", "pot"),
    [
        ({}, (5, 5, 8, 2, 9, 3)),
        ({"pickup": "loser-first"}, (5, 5, 2, 8, 3, 9)),
        ({"pickup": "a-first", "war_order": "stacks"}, (5, 2, 3, 5, 8, 9)),
        ({"war_order": "stacks"}, (5, 8, 9, 5, 2, 3)),
        ({"war_order": "top-down"}, (9, 3, 8, 2, 5, 5)),
        ({"pickup": "high-first"}, (9, 8, 5, 5, 3, 2)),
        ({"pickup": "low-first"}, (2, 3, 5, 5, 8, 9)),
        ({"a_pickup": "low-first"}, (5, 5, 8, 2, 9, 3)),
    ],
)
def test_how_a_war_that_b_wins_goes_under(rules, pot):
    assert first_turn([5, 2, 3], [5, 8, 9], face_down=1, **rules)[0].takes == ((), pot)


def test_a_keeps_a_habit_while_the_table_mixes():
    assert first_turn([5, 8, 9], [5, 2, 3], face_down=1, shuffle="trick", a_pickup="low-first")[0].takes == (
        (2, 3, 5, 5, 8, 9),
        (),
    )


@pytest.mark.parametrize(
    ("short", "winner", "outcome", "pot", "cards_laid"),
    [
        ("lose", 1, "b", (5, 5, 9), 2),
        ("draw", None, "draw", (), 2),
        ("fewer", 0, None, (5, 5, 9, 10, 3, 4), 4),
        ("both-fewer", 1, "b", (5, 5, 10, 9), 2),
        ("last-card", 0, None, (5, 5, 9, 10, 3, 4), 4),
    ],
)
def test_a_player_with_one_card_for_a_war(short, winner, outcome, pot, cards_laid):
    turn, table = first_turn([5, 9], [5, 10, 3, 4, 7], short=short)
    assert (turn.winner, table.outcome, sum(turn.takes, ()), turn.cards_laid, turn.depth) == (
        winner,
        outcome,
        pot,
        cards_laid,
        1,
    )


@pytest.mark.parametrize("short", ["lose", "fewer", "both-fewer", "last-card"])
def test_a_player_with_no_card_for_a_war(short):
    assert first_turn([5], [5, 9, 9, 2], short=short)[1].outcome == ("a" if short == "last-card" else "b")
    assert first_turn([5], [5], short=short)[1].outcome == "draw"


def test_uneven_pairs_skip_the_missing_cards():
    assert first_turn([5, 9], [5, 10, 3, 4], short="fewer", war_order="top-down")[0].takes[0] == (
        4,
        3,
        9,
        10,
        5,
        5,
    )


@pytest.mark.parametrize(
    ("tied", "face_down"), [(0, 0), (2, 2), (10, 10), (11, 10), (13, 10), (14, 11), (60, 11)]
)
def test_face_down_by_rank(tied, face_down):
    turn, _ = first_turn([tied] + [3] * 15, [tied] + [4] * 15, face_down="rank")
    assert turn.cards_laid == 1 + face_down + 1


@pytest.mark.parametrize(
    ("a", "b", "winner"),
    [
        ("6 7", "A 7", "a"),
        ("7 6", "A 7", "b"),
        ("6 A", "K 7", "b"),
        ("6 A", "Joker 7", "b"),
        ("6 7", "A Joker", "a"),
    ],
)
def test_the_lowest_beats_the_highest_and_no_other(a, b, winner):
    assert war.replay("low_beats_high=true", a=a, b=b)["log"][0]["result"] == winner


@pytest.mark.parametrize(("limit", "outcome"), [(1, "a"), (2, "draw"), (3, "b")])
def test_the_turn_limit_counts_cards(limit, outcome):
    game = war.replay(Rules(turn_limit=limit), a="9 2 2 5", b="3 8 8 6")
    assert (game["outcome"], game["turns"]) == (outcome, limit)


def test_a_side_pile_waits_until_the_hand_is_empty():
    _, table = first_turn([9, 4], [2, 3], shuffle="pile")
    assert (list(table.hands[0]), table.piles[0], table.holds[0]) == ([4], [9, 2], 3)


def test_advantage_covers_only_turns_completed_within_the_first_pass():
    game = war.replay("shuffle=never&face_down=1&turn_limit=3", a="9 9 5 9", b="2 2 5 2 2 3")
    assert (game["advantage"], game["cards_laid"], game["weight"]) == (2, 5, 8)


def test_kebmoores_seven_logged_turns():
    # The article shows only the face-up cards, so the face-down ones and the rest are filler.
    a = (2, 9, 12, 12, 12, 1, 6, 5, 5, 1, 11, 1, 8, 1, 4) + (1,) * 11
    b = (11, 2, 2, 13, 12, 3, 8, 6, 5, 3, 11, 3, 8, 3, 9) + (3,) * 11
    lines = war.replay("kebmoore", a=a, b=b)["log"][:11]
    assert [tuple(line.values()) for line in lines] == [
        (1, 2, 11, "b", 2, 25, 27),
        (2, 9, 2, "a", 2, 26, 26),
        (3, 12, 2, "a", 2, 27, 25),
        (4, 12, 13, "b", 2, 26, 26),
        (5, 12, 12, "tie", 0, 25, 25),
        (5, 6, 8, "b", 6, 23, 29),
        (6, 5, 6, "b", 2, 22, 30),
        (7, 5, 5, "tie", 0, 21, 29),
        (7, 11, 11, "tie", 0, 19, 27),
        (7, 8, 8, "tie", 0, 17, 25),
        (7, 4, 9, "b", 14, 15, 37),
    ]


@pytest.mark.slow
def test_spiveys_deal_returns_to_its_start():
    game = EXAMPLES["spivey"].recording().finish()
    assert (game.outcome, game.cycle_start, game.cycle_period) == ("endless", 0, 31_920)


def test_the_deal_built_from_its_winners_loops_with_no_war():
    game = EXAMPLES["no-wars"].recording().finish()
    assert (game.outcome, game.cycle_start, game.cycle_period, game.wars) == ("endless", 2, 1_440, 0)
    assert (game.deal.sizes, game.deal.pack) == ((26, 26), pack_of(Rules()))


def test_hands_that_come_back_prove_nothing_while_wars_are_being_counted():
    deal, rules = Deal(((12, 14, 12), (14, 13, 13))), Rules(shuffle="never", pickup="a-first", face_down=0)
    loop, counted = (Recording(deal, replace(rules, war_limit=n), 1, 1).finish() for n in (0, 100))
    assert (loop.outcome, counted.reason) == ("endless", Reason.WAR_LIMIT)
    assert counted.turns > 10 * loop.turns


@pytest.mark.parametrize("bookmark_every", [1, 7, 523, 1024])
def test_the_family_example_loops_exactly_where_remembering_every_position_says(bookmark_every, monkeypatch):
    monkeypatch.setattr(recording, "BOOKMARK_EVERY", bookmark_every)
    example = EXAMPLES["family"]
    table, seen = CardTable(example.deal, example.rules, 1, 1), {}
    while (position := tuple(map(tuple, table.hands))) not in seen:
        seen[position] = table.turns
        table.play_turn()
    game = example.recording().finish()
    assert (game.outcome, game.cycle_start, game.turns) == ("endless", seen[position], table.turns)
    assert len(example.deal.pack.cards) == 52


def test_a_loop_with_chance_left_in_it_is_never_called_endless(monkeypatch):
    monkeypatch.setattr(recording, "MAX_TURNS", 50)
    hands = {"a": "1 1 4", "b": "5 5 2 3"}
    assert war.replay("shuffle=never", **hands)["outcome"] == "endless"
    assert war.replay("shuffle=never&face_down=random", **hands)["outcome"] == "unfinished"
    assert war.replay("shuffle=never&turn_limit=40", **hands)["turns"] == 40


def test_any_stretch_of_a_recording_plays_again_the_same(monkeypatch):
    monkeypatch.setattr(recording, "BOOKMARK_EVERY", 16)
    game = Recording(EXAMPLES["family"].deal, Rules(shuffle="pile", face_down="random"), 3, 4).finish()
    turns = list(game.replay())
    assert game.turns > 60
    assert list(game.replay(37, 20)) == turns[37:57]
    table = game.table_after(50)
    for seat, (hand, pile) in enumerate(zip(table.hands, table.piles, strict=True)):
        assert (game.aces[seat][50], game.holds[seat][50]) == (
            [*hand, *pile].count(14),
            len(hand) + len(pile),
        )


def test_a_recording_can_be_read_before_it_is_done():
    game = EXAMPLES["spivey"].recording()
    assert game.advance()
    assert 10 <= game.turns <= recording.BOOKMARK_EVERY
    assert (game.done, [turn.number for turn in game.replay(7, 3)]) == (False, [8, 9, 10])
    assert list(game.replay(game.turns + 5)) == []
    assert game.advance()
    assert game.turns >= 2_000


@pytest.mark.parametrize(
    ("rules", "from_here"),
    [
        ({"shuffle": "pile"}, Rules(shuffle="pile")),
        ({"turn_limit": 5}, Rules(shuffle="never", turn_limit=4)),
        ({"war_limit": 2}, None),
        ({"ending": "one-pass"}, None),
    ],
)
def test_the_rest_of_a_game_is_a_new_one_unless_a_rule_is_counting(rules, from_here):
    assert first_turn([9, 5, 2], [3, 5, 4], **rules)[1].rules_from_here == from_here
