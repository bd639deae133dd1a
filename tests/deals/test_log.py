"""What a game's log says, word for word."""

import io

import pytest

from tests.game.made_up import losers_keep_what_was_face_down
from tests.game.test_seats import deal_of, rules_of
from war.deals import log
from war.game.examples import EXAMPLES
from war.game.recording import Recording


def played(hands, **rules):
    return Recording(deal_of(hands), rules_of(**rules), 1, 1).finish()


def written(write, game):
    file = io.StringIO()
    write(game, file)
    return file.getvalue().splitlines()


def told(game):
    return [log.sentence(line, game) for line in log.lines(game.replay())]


def test_the_text_log():
    assert written(log.write_text, played("14 3 / 14 2", face_down=0))[-5:] == [
        "Turn 1: A shows Ace, B shows Ace. A tie: war! Cards: 1 to 1.",
        "Turn 1: A shows 3, B shows 2. A wins the war and takes 4. Cards: 4 to 0.",
        "",
        "A wins after 1 turn.",
        "Deck weight 0.5, initial advantage 1, 1 war.",
    ]


@pytest.mark.parametrize(
    ("hands", "sentences"),
    [
        ("5 2 / 5 / 9 4", ["A shows 5, B shows 5, C shows 9. C takes 3. B is out. Cards: A 1, B 0, C 4."]),
        (
            "9 2 / 9 3 6 3 / 9 5 4 7",
            [
                "A shows 9, B shows 9, C shows 9. A, B and C tie: war! Cards: A 1, B 3, C 3.",
                "A has too few cards and is out. B shows 6, C shows 4. B wins the war and takes 8. "
                "Cards: A 0, B 9, C 1.",
            ],
        ),
        (
            "9 2 / 9 3 / 4",
            [
                "A shows 9, B shows 9, C shows 4. A and B tie: war! Cards: A 1, B 1, C 0.",
                "A and B have too few cards and are out. C shows 4. C wins the war and takes 5. "
                "Cards: A 0, B 0, C 5.",
            ],
        ),
        (
            "9 / 9 / 9",
            [
                "A shows 9, B shows 9, C shows 9. A, B and C tie: war! Cards: A 0, B 0, C 0.",
                "A, B and C have too few cards and are out. Nobody takes the table. Cards: A 0, B 0, C 0.",
            ],
        ),
    ],
)
def test_a_turn_among_three(hands, sentences):
    game = played(hands, turn_limit=1)
    assert told(game) == [f"Turn 1: {sentence}" for sentence in sentences]


@pytest.mark.parametrize(
    ("hands", "rules", "ending"),
    [
        ("9 9 / 2 3 / 4", {}, "A wins after 2 turns."),
        ("5 9 / 5 2 3", {}, "B wins after 1 turn, when A runs out of cards in a war."),
        (
            "5 9 / 5 2 3",
            {"short": "draw"},
            "The game is a draw after 1 turn, when A runs out of cards in a war.",
        ),
        ("5 / 5", {}, "The game is a draw after 1 turn, when both run out of cards in a war."),
        ("9 2 / 9 3 / 4", {}, "C wins after 1 turn, when A and B run out of cards in a war."),
        ("8 / 8 2", {"ties": "aside"}, "B wins after 1 turn, when a tie takes the last cards of A."),
        (
            "8 / 8",
            {"ties": "aside"},
            "The game is a draw after 1 turn, when a tie takes the last cards of A and B.",
        ),
        ("9 2 / 3 8", {"turn_limit": 1}, "A wins at the limit of 1 turn, with the cards at 3 to 1."),
        ("5 2 9 / 5 3 4 6", {"war_limit": 1}, "A wins after 1 turn, as the first to win 1 war."),
        (
            "9 2 / 3 8",
            {"ending": "one-pass"},
            "The game is a draw after 2 turns, once through the pack, with the cards at 2 to 2.",
        ),
        (
            "3 4 / 9 2 8 / 5 10 6 7",
            {"ending": "first-out"},
            "C wins after 2 turns, when A is out, with the cards at A 0, B 4, C 5.",
        ),
    ],
)
def test_the_ending_says_why(hands, rules, ending):
    assert log.ending(played(hands, **rules)) == ending


def test_a_game_that_has_not_ended():
    game = EXAMPLES["no-wars"].recording()
    assert log.ending(game) == "This game is still going after 0 turns."
    assert (
        log.ending(game.finish()) == "This game never ends: after turn 2 the hands repeat every 1,440 turns."
    )


def test_between_two_a_forfeit_adds_no_row():
    assert written(log.write_csv, played("5 9 / 5 2 3")) == [
        "turn,a_card,b_card,result,takes,a_holds,b_holds,rules,seed,game",
        "1,5,5,tie,0,1,2,face_down=1&shuffle=never,1,1",
    ]


def test_among_three_a_card_that_is_not_laid_is_null():
    game = played("9 2 8 2 / 9 3 6 3 / 4 5 14 7", turn_limit=1)
    assert written(log.write_csv, game) == [
        "turn,a_card,b_card,c_card,result,takes,a_holds,b_holds,c_holds,rules,seed,game",
        "1,9,9,4,tie,0,3,3,3,face_down=1&shuffle=never&turn_limit=1&players=3,1,1",
        "1,8,6,,a,7,8,1,3,,,",
    ]
    report = log.replay_report(game)
    assert (report["c"], report["rules"]["players"], report["log"][1]["c_card"]) == ([4, 5, 14, 7], 3, None)


def test_a_war_whose_cards_are_shared_is_recorded_and_told_as_it_went(monkeypatch):
    losers_keep_what_was_face_down(monkeypatch)
    game = played("7 2 9 3 / 7 14 4 5", turn_limit=1)
    assert (list(map(list, game.holds)), list(map(list, game.aces))) == ([[4, 6], [4, 2]], [[0, 0], [1, 1]])
    assert written(log.write_text, game)[-4] == (
        "Turn 1: A shows 9, B shows 4. A wins the war and takes 5. B takes 1. Cards: 6 to 2."
    )
    assert written(log.write_csv, game)[-1] == "1,9,4,a,5,6,2,,,"


@pytest.mark.parametrize(
    ("rules", "last"),
    [
        ({}, "B wins the war and takes 3. Cards: 0 to 5."),
        ({"short": "draw"}, "Nobody takes the table. Cards: 0 to 2."),
    ],
)
def test_a_forfeits_last_sentence_has_the_cards_as_the_game_left_them(rules, last):
    assert told(played("5 9 / 5 2 3", **rules))[-1] == f"Turn 1: A has too few cards and is out. {last}"


def test_a_tie_that_is_put_aside_is_neither_a_war_nor_a_draw():
    game = played("5 9 8 / 5 4", ties="aside", turn_limit=1)
    assert told(game) == ["Turn 1: A shows 5, B shows 5. A tie: 2 cards are put aside. Cards: 2 to 1."]
    assert written(log.write_csv, game)[1].startswith("1,5,5,tie,0,2,1,")
    assert written(log.write_text, game)[-1] == "Deck weight 6.5, initial advantage 0, 1 tie."
    assert told(played("9 2 / 9 3 / 4", ties="aside"))[0] == (
        "Turn 1: A shows 9, B shows 9, C shows 4. A and B tie: 3 cards are put aside. C is out. "
        "Cards: A 1, B 1, C 0."
    )


def test_two_cards_are_told_as_a_sum_and_recorded_with_their_score():
    game = played("7 8 1 12 14 / 4 14 2 3", score="product", short="fewer")
    assert told(game) == [
        "Turn 1: A shows 7 × 8 = 56, B shows 4 × 14 = 56. A tie: war! Cards: 3 to 2.",
        "Turn 1: A shows 12 × 14 = 168, B shows 2 × 3 = 6. A wins the war and takes 9. Cards: 9 to 0.",
    ]
    assert written(log.write_csv, game)[::2] == [
        "turn,a_card,b_card,a_cards,b_cards,result,takes,a_holds,b_holds,rules,seed,game",
        "1,168,6,12 14,2 3,a,9,9,0,,,",
    ]
    lone = played("14 / 2 9", score="difference")
    assert told(lone)[0].startswith("Turn 1: A shows 14, B shows 9 − 2 = 7.")
    first = log.replay_report(lone)["log"][0]
    assert [first[name] for name in ("a_card", "a_cards", "b_card", "b_cards")] == [14, [14], 7, [2, 9]]


def test_equal_shares_have_no_weight_to_tell_of():
    assert written(log.write_text, played("9 2 / 2 9", split="equal", turn_limit=1))[-1] == (
        "Initial advantage 1, 0 wars."
    )
