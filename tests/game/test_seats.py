"""Three or more players, two cards, ties put aside and the other endings, worked out on paper."""

import pytest

from war import Rules
from war.game.cards import Deal
from war.game.engine import CardTable, Reason
from war.game.recording import Recording
from war.runs.blocks import complete
from war.runs.run import Run


def deal_of(hands):
    return Deal(tuple(tuple(map(int, hand.split())) for hand in hands.split("/")))


def rules_of(**values):
    return Rules(**{"shuffle": "never", "face_down": 1} | values)


@pytest.mark.parametrize(
    ("hands", "rules", "winner", "ties", "cards_laid", "holds"),
    [
        ("5 2 / 5 3 / 9 4", {}, 2, 0, 1, (1, 1, 4)),  # A tie below the best card does not count.
        ("9 2 8 2 / 9 3 6 3 / 4 5 14 7", {}, 0, 1, 3, (8, 1, 3)),
        ("9 2 8 2 / 9 3 6 3 / 4 5 14 7", {"war_among": "everyone"}, 2, 1, 3, (1, 1, 10)),
        ("9 2 / 9 3 6 3 / 9 5 4 7", {}, 1, 1, 3, (0, 9, 1)),  # A drops out, and the war goes on.
        ("9 2 3 4 5 / 9 14 / 4 8", {}, 0, 1, 2, (8, 0, 1)),  # A forfeit.
        ("9 2 3 4 5 / 9 14 / 4 8", {"short": "draw"}, 0, 1, 2, (8, 0, 1)),  # A draw needs two players.
        ("9 2 / 9 3 / 4", {}, 2, 1, 2, (0, 0, 5)),  # Both fighters drop out.
        ("9 / 9 / 4 8 2 / 4 7 3", {"face_down": 0}, 2, 2, 2, (0, 0, 7, 1)),  # And the others tie.
        ("9 / 9 / 9", {}, None, 1, 1, (0, 0, 0)),
        ("9 / 9 2 / 4 5 6 7", {"war_among": "everyone"}, 2, 1, 2, (0, 0, 7)),  # Only C can fight.
        ("9 8 / 9 2 7 3 / 9 5 6", {"short": "fewer"}, 0, 1, 3, (8, 1, 0)),
        ("9 3 / 9 2 7 3 / 9 5 6", {"short": "both-fewer"}, 2, 1, 2, (0, 2, 7)),
        ("13 / 13 2 5 6 / 4 8", {"short": "last-card"}, 0, 1, 3, (5, 1, 1)),
        ("9 / 9 / 4 2 3", {"short": "last-card", "war_among": "everyone"}, 2, 1, 1, (0, 0, 5)),
        ("14 7 / 13 8 / 6 9", {"low_beats_high": True}, 2, 0, 1, (1, 1, 4)),
        ("14 7 7 / 2 3 9 / 2 3 8", {"low_beats_high": True}, 1, 1, 3, (2, 7, 0)),
        ("1 10 / 5 5", {"score": "sum"}, 0, 0, 2, (4, 0)),
        ("1 10 / 5 5", {"score": "product"}, 1, 0, 2, (0, 4)),
        ("2 7 / 10 9", {"score": "difference"}, 0, 0, 2, (4, 0)),
        ("3 4 9 2 2 / 2 6 1 5 1", {"score": "product"}, 1, 1, 5, (0, 10)),
        ("9 / 3 4 10", {"score": "sum"}, 0, 0, 2, (3, 1)),  # A lone card shows its value.
        ("2 8 3 / 5 5 9 4 6", {"score": "sum", "short": "fewer"}, 0, 1, 5, (8, 0)),  # 8 + 3 beats 4 + 6.
        ("9 2 / 9 3 6 / 4 5", {"ties": "aside"}, None, 1, 1, (1, 2, 1)),  # C's card leaves too.
        ("7 / 3 4 1 / 2 2 2", {"ties": "aside", "score": "sum"}, None, 1, 2, (0, 1, 1)),
    ],
)
def test_a_turn(hands, rules, winner, ties, cards_laid, holds):
    turn = CardTable(deal_of(hands), rules_of(**rules), 1, 1).play_turn()
    assert (turn.winner, turn.depth, turn.cards_laid, turn.holds) == (winner, ties, cards_laid, holds)


@pytest.mark.parametrize(
    ("rules", "pot"),
    [
        ({}, (9, 4, 9, 3, 2, 8, 6)),
        ({"pickup": "loser-first"}, (4, 9, 9, 2, 3, 6, 8)),
        ({"pickup": "a-first", "war_order": "stacks"}, (9, 2, 6, 9, 3, 8, 4)),
        ({"war_order": "top-down"}, (8, 6, 3, 2, 9, 4, 9)),
        ({"pickup": "low-first"}, (2, 3, 4, 6, 8, 9, 9)),
    ],
)
def test_the_pot_goes_under_round_the_table(rules, pot):
    assert CardTable(deal_of("9 2 6 / 9 3 8 / 4 5"), rules_of(**rules), 1, 1).play_turn().takes == (
        (),
        pot,
        (),
    )


@pytest.mark.parametrize(
    ("hands", "rules", "outcome", "reason", "turns", "first_out", "advantage"),
    [
        ("9 9 / 2 3 / 4", {}, "a", Reason.ALL_CARDS, 2, 1, 1),
        ("9 2 / 9 3 / 4", {}, "c", Reason.FORFEIT, 1, 2, 0),
        ("9 / 9 2 / 4 5", {"turn_limit": 1}, "b", Reason.TURN_LIMIT, 1, 1, 0),  # A forfeit counts for nobody.
        ("3 4 / 9 2 8 / 5 10 6 7", {"ending": "first-out"}, "c", Reason.FIRST_OUT, 2, 2, -1),
        ("3 4 / 9 2 8 / 5 10 6", {"ending": "first-out"}, "draw", Reason.FIRST_OUT, 2, 2, -1),
        ("3 9 2 10 5 4 / 8 9 7 6 2 14", {"ending": "one-pass"}, "a", Reason.ONE_PASS, 4, 6, 0),
        ("5 9 2 7 10 3 / 5 4 14 7 6 13", {"war_limit": 2, "face_down": 0}, "a", Reason.WAR_LIMIT, 3, 5, 1),
        ("5 9 3 / 5 4 2", {"ties": "aside"}, "a", Reason.ALL_CARDS, 3, 3, 2),
        ("8 / 8 2", {"ties": "aside"}, "b", Reason.ALL_CARDS, 1, 1, 0),
        ("9 / 9 / 4 2", {"ties": "aside"}, "c", Reason.ALL_CARDS, 1, 1, 0),
        ("7 4 / 7 4", {"ties": "aside"}, "draw", Reason.NO_CARDS, 2, 2, 0),
        # The war limit comes before the count, which B would win.
        ("5 2 9 / 5 3 4 6 6 6 6 6 6 6", {"war_limit": 1, "turn_limit": 1}, "a", Reason.WAR_LIMIT, 1, 3, 1),
    ],
)
def test_how_a_game_ends(hands, rules, outcome, reason, turns, first_out, advantage):
    game = Recording(deal_of(hands), rules_of(**rules), 1, 1).finish()
    assert (game.outcome, game.reason, game.turns) == (outcome, reason, turns)
    assert (game.first_out, game.advantage) == (first_out, advantage)


def test_weight_is_measured_from_an_equal_share_of_what_was_dealt():
    assert Deal(((5, 2), (5, 3), (9, 4)), aside=(14,)).weight == pytest.approx(7 - 28 / 3)


# From an independent C implementation of the same rules, on 400,000 games each.
@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "a_wins", "turns", "cards_laid", "first_out"),
    [
        (Rules(players=3), 0.3469, 337.01, 404.9, 78.05),
        (Rules(players=3, leftovers="aside", face_down=1), 0.3327, 440.79, 500.11, 86.66),
        (Rules(players=4, face_down=3, short="fewer"), 0.2503, 289.97, 371.94, 31.27),
        (Rules(players=4, face_down=1, shuffle="pile", war_among="everyone"), 0.2507, 399.68, 454.33, 23.83),
        (Rules(players=6, short="last-card", face_down="random"), 0.1724, 376.68, 458.87, 11.99),
        (Rules(players=4, ending="first-out"), 0.2405, 22.56, 30.51, 30.51),
        (Rules(ending="one-pass"), 0.4461, 22.19, 26.34, 0),
        (Rules(face_down=3, war_limit=3), 0.4997, 68.71, 85.88, 0),
        (Rules(score="sum", ranks=10), 0.5004, 59.55, 135.01, 0),
        (Rules(score="difference", players=3, shuffle="pile"), 0.3422, 86.78, 210.13, 48.61),
        (Rules(ties="aside"), 0.4695, 220.56, 220.56, 0),
        (Rules(ties="aside", players=4, ending="first-out"), 0.2042, 25.25, 25.25, 25.25),
        (Rules(split="equal", face_down=1), 0.5013, 494.29, 557.25, 0),
    ],
)
def test_figures_agree_with_an_independent_simulator(rules, a_wins, turns, cards_laid, first_out):
    summary = complete(Run(rules, 1, 100_000))
    ours = (summary.turns.mean, summary.cards_laid.mean, summary.first_out.mean if first_out else 0)
    # Both are four standard errors.
    assert ours == pytest.approx((turns, cards_laid, first_out), rel=0.012)
    assert summary.wins[0] / summary.games == pytest.approx(a_wins, abs=0.007)
