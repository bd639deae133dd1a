"""What may be known of a deal, through `war.odds` and `war odds`."""

import json

import pytest

import war
from tests.analysis.odds.made_up import question
from war import InputError, Rules
from war.cli import main
from war.game.rules import pack_of

PACK = pack_of(Rules())


# From an independent simulator, and the four aces as FiveThirtyEight's Riddler was solved.
@pytest.mark.parametrize(
    ("rules", "known", "chance"),
    [
        ("", {"aces": 3}, 0.667),
        ("", {"aces": 4}, 0.826),
        ("", {"weight": 27}, 0.719),
        ("", {"weight": 60}, 0.933),
        ("face_down=1", {"a": "A A A A"}, 0.809),
        ("", {"holds": "J J J J Q Q Q Q K K K K"}, 0.553),
        ("face_down=3&short=both-fewer", {"holds": "J J J J Q Q Q Q K K K K A A A A"}, 0.966),
        ("", {"cards": 35}, 0.681),
        ("", {"cards": 10, "aces": 3}, 0.558),
        pytest.param("players=3", {"aces": 2}, 0.470, marks=pytest.mark.slow),
    ],
)
def test_known_chances(rules, known, chance):
    assert war.odds(rules, games=50_000, **known)["win"]["p"] == pytest.approx(chance, abs=0.008)


def test_the_greatest_weight_always_wins():
    assert war.odds(weight=84, games=10_000)["outcomes"]["a"] == 10_000


def test_half_the_pack_is_the_ordinary_deal():
    assert war.odds(cards=26, games=500)["outcomes"] == war.simulate(games=500)["outcomes"]


def test_a_hand_gives_one_answer_however_it_is_typed():
    assert war.odds(a="2 K A", games=500) == war.odds(a=[14, "2♠", "king"], games=500)
    assert war.odds(holds="2 K A", games=500) == war.odds(holds=[14, "2♠", "king"], games=500)


@pytest.mark.parametrize("hands", [{"a": "9 2 7 7", "b": "3 8 5"}, {"a": "9 2", "b": "3 8 5", "c": "9 4 4"}])
def test_hands_in_order_under_fixed_rules_are_one_game(hands):
    game = war.replay("shuffle=never", **hands)
    report = war.odds("shuffle=never", in_order=True, games=50, **hands)
    assert (report["outcomes"][game["outcome"]], report["turns"]["mean"]) == (50, game["turns"])


def test_no_winner_gives_null():
    assert war.odds(a="5", b="5", games=10)["win"] == {"p": None, "ci": None}


@pytest.mark.parametrize(
    ("rules", "known", "sizes"),
    [
        ("players=3", {"aces": 4}, (18, 17, 17)),
        ("players=5&leftovers=aside", {"seen": "A K"}, (10,) * 5),
        ("players=3", {"hands": ["A A"]}, (2, 25, 25)),
        ("players=4", {"hands": ["A A", "K"]}, (2, 1, 25, 24)),
        ("players=3", {"hands": ["A A", "K"]}, (2, 1, 49)),
        ("players=3&ranks=2&leftovers=aside", {"hands": ["A K"]}, (2, 2, 2)),
        ("", {"hands": ["A", "K 2", "5"]}, (1, 2, 1)),
        ("", {"cards": 35}, (35, 17)),
        ("jokers=1&leftovers=aside", {"cards": 35, "aces": 0}, (35, 18)),
    ],
)
def test_every_seat_is_dealt_and_the_known_cards_are_there(rules, known, sizes):
    asked = question(rules, **known)
    deal = asked.dealing.deal(1, 7)
    assert (deal.sizes, deal.pack) == (sizes, asked.dealing.pack)
    assert deal.hands[0][: len(asked.named)] == asked.named
    assert asked.aces in (None, deal.aces)
    assert all(sorted(typed) == sorted(dealt) for typed, dealt in zip(asked.hands, deal.hands, strict=False))


@pytest.mark.parametrize(
    ("rules", "known", "message"),
    [
        ("", {"aces": 5}, "the pack has 4 among its 52 cards, so"),
        ("", {"aces": "two"}, "whole number from 0 to 4"),
        ("ranks=2&players=4", {"aces": 3}, "hand of 2 cards.* a whole number from 0 to 2"),
        ("", {"cards": 52}, "whole number from 1 to 51"),
        ("", {"cards": 2.5}, "whole number from 1 to 51"),
        ("", {"cards": 2, "aces": 3}, "of 2 cards.* from 0 to 2"),
        ("", {"cards": 51, "aces": 0}, "of 51 cards.* from 3 to 4"),
        ("players=3", {"cards": 20}, "a card count is worked out for 2 players, not 3"),
        ("", {"weight": 85}, "from -84 to 84"),
        ("", {"weight": 2.5}, "nearest are 2 and 3"),
        ("players=3", {"weight": 0}, "for 2 players, not 3"),
        ("jokers=1&leftovers=aside", {"weight": 0}, "set a card aside"),
        ("", {"a": "A A A A A"}, "five cards of rank A, but the pack has only 4"),
        ("", {"holds": "A A A A A"}, "^The hand has five cards of rank A, but the pack has only 4.$"),
        ("ranks=2&suits=1", {"holds": "A K"}, "dealt only 1"),
        ("", {"holds": "A", "aces": 1}, "exactly one"),
        ("", {"a": "Joker"}, "no joker"),
        ("ranks=6", {"seen": "A 3"}, "no 3"),
        ("ranks=2&suits=1", {"a": "A K"}, "B's hand would be empty: you hold the whole pack"),
        (
            "ranks=2&suits=2&players=4",
            {"a": "A K", "b": "K"},
            "D's hand would be empty: you and B hold all but 1",
        ),
        ("ranks=2&suits=1", {"seen": "A K"}, "dealt only 1"),
        ("", {"a": "A", "b": " "}, "B's hand is empty"),
        ("", {"a": "A", "c": "K"}, "C's hand needs B's hand too"),
        ("", {"b": "K"}, "B's hand needs your hand too"),
        ("", {"aces": 2, "weight": 0}, "exactly one"),
        ("", {"cards": 2, "seen": "A"}, "exactly one"),
        ("", {}, "exactly one"),
        ("", {"aces": 2, "in_order": True}, "needs your hand"),
        ("shuffle=never&ranks=2", {"aces": 2, "games": "all"}, "sampled"),
    ],
)
def test_an_impossible_condition_says_why(rules, known, message):
    with pytest.raises(InputError, match=message):
        war.odds(rules, **known)


def test_a_slip_in_typed_hands_is_said(capsys):
    a, b = PACK.names((14, *PACK.cards[1:26])), PACK.names(PACK.cards[26:])
    with pytest.warns(UserWarning, match="five aces.* one 2 short of 52"):
        war.odds(a=a, b=b, games=10)
    assert main(["odds", "--a", a, "--b", b, "--games", "10"]) == 0
    assert "five aces" in capsys.readouterr().err
    assert question(hands=[PACK.names(PACK.cards[:26]), b]).notices == ()


def test_the_command_prints_the_figures_of_its_json(capsys):
    words = ["odds", "--cards", "35", "--aces", "2", "--short", "draw", "--games", "2000"]
    assert main([*words, "--json"]) == main(words) == 0
    line, text = capsys.readouterr().out.split("\n", 1)
    report, text = json.loads(line), " ".join(text.split())
    assert report == war.odds("short=draw", cards=35, aces=2, games=2000)
    wins, draws = (report["outcomes"][outcome] / 2000 for outcome in ("a", "draw"))
    assert f"With 35 cards (including 2 of the aces) against 17, you win {wins:.0%} of all games." in text
    assert f"you take {report['win']['p']:.0%}." in text
    assert f"A draw {draws:.0%} ± 2" in text
    assert f"({report['turns']['median']} turns) still to go" in text
    assert "fresh deal" in text
