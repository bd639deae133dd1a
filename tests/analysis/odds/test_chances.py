"""The answer's sentences and tiles, on made-up results."""

import pytest

from tests.analysis.odds.made_up import findings, question
from war.analysis.odds import chances
from war.analysis.odds.question import Question
from war.analysis.odds.rarity import rarity
from war.commands.reading import read_rules
from war.runs.run import Run


@pytest.mark.parametrize(
    ("rules", "known", "condition"),
    [
        ("", {"aces": 3}, "3 of the aces"),
        ("", {"aces": 0}, "no aces"),
        ("", {"aces": 4}, "all 4 aces"),
        ("suits=1", {"aces": 1}, "the ace"),
        ("ranks=20", {"aces": 4}, "4 of the 20s"),
        ("", {"cards": 35}, "35 cards against 17"),
        ("", {"cards": 1, "aces": 1}, "1 card (including 1 of the aces) against 51"),
        ("", {"cards": 10, "aces": 4}, "10 cards (including all 4 aces) against 42"),
        ("", {"cards": 10, "aces": 0}, "10 cards (no aces) against 42"),
        ("", {"seen": "K"}, "that first card"),
        ("", {"seen": "K 2 2"}, "those first 3 cards"),
        ("", {"holds": "K"}, "that card among your 26"),
        ("players=4", {"holds": "K 2 2"}, "those 3 cards among your 13"),
        ("", {"weight": -27}, "a deck weight of −27"),
        ("jokers=1", {"weight": 3.5}, "a deck weight of 3.5"),
        ("", {"hands": ["A A A A"]}, "these 4 cards against 48"),
        ("", {"hands": ["A", "K 2", "3 4 5"]}, "this 1 card against 2 and 3"),
    ],
)
def test_the_answer_says_what_is_known(rules, known, condition):
    asked = question(rules, **known)
    assert chances.answer(asked, findings(asked, a=700, b=300)) == f"With {condition}, you win 70% of games."


@pytest.mark.parametrize(
    ("outcomes", "answer"),
    [
        ({"a": 1}, "you won the one game played."),
        ({"draw": 1}, "you did not win the one game played."),
        ({"b": 1_000}, "you won none of the 1,000 games played."),
        ({"a": 1_000}, "you won all 1,000 games played."),
        ({"a": 8, "b": 2}, "you win 80% (anywhere from 44% to 98%) of games."),
    ],
)
def test_a_sample_claims_no_more_than_it_saw(outcomes, answer):
    asked = question(aces=3)
    assert chances.answer(asked, findings(asked, **outcomes)) == f"With 3 of the aces, {answer}"


def test_shares_that_stand_together_are_of_all_games():
    asked = question("short=draw", aces=3)
    found = findings(asked, a=4_000, b=1_000, draw=5_000)
    assert chances.answer(asked, found) == "With 3 of the aces, you win 40% of all games."
    assert chances.tiles(asked, found) == [
        ("You win", "40%", "± 1"),
        ("B wins", "10.0%", "± 0.6"),
        ("A draw", "50%", "± 1"),
    ]
    assert (
        chances.among_winners(found)
        == "50% have no winner. Of the games that someone does win, you take 80%."
    )
    assert chances.odds_report(asked.run, found.summary)["win"]["p"] == 0.8


def test_a_stray_draw_does_not_bring_a_second_figure():
    assert chances.among_winners(findings(question(aces=3), a=66_649, b=33_350, draw=1)) is None
    assert chances.among_winners(findings(question(aces=3), draw=5)) == "Nobody won a game."


def test_every_seat_has_a_tile_and_no_sample_says_never():
    asked = question("players=3&shuffle=never", aces=3)
    assert chances.tiles(asked, findings(asked, a=600, c=400)) == [
        ("You win", "60%", "± 3"),
        ("B wins", "none in 1,000", "0% to 0.4%"),
        ("C wins", "40%", "± 3"),
        ("Endless", "none in 1,000", "0% to 0.4%"),
    ]


@pytest.mark.parametrize(
    ("known", "outcomes", "sentence"),
    [
        (
            {"aces": 1},
            {"a": 500},
            "The game typically takes 10 minutes (100 turns), and 9 in 10 end within 30 minutes.",
        ),
        (
            {"cards": 9},
            {"a": 500, "endless": 50},
            "A game that ends typically has 10 minutes (100 turns) still to go, "
            "and 9 in 10 end within 30 minutes.",
        ),
        ({"aces": 1}, {"a": 2}, "The game typically takes 10 minutes (100 turns), going by only 2 games."),
        ({"aces": 1}, {"endless": 2}, None),
    ],
)
def test_the_time_left(known, outcomes, sentence):
    asked = question(**known)
    assert chances.time_left(asked, findings(asked, **outcomes)) == sentence


@pytest.mark.parametrize(
    ("minutes", "outcomes", "sentence"),
    [
        (None, {"a": 500}, None),
        (10, {"a": 500}, "80% of all games end within 10 minutes."),
        (30, {"a": 250, "draw": 250, "endless": 500}, "50% of all games end within 30 minutes."),
        (30, {"a": 500}, "Every game played ended within 30 minutes."),
        (1, {"a": 500}, "No game played ended within 1 minute."),
    ],
)
def test_a_deadline_is_met_by_a_share_of_all_games(minutes, outcomes, sentence):
    asked = question(cards=35)
    assert chances.in_time(asked, findings(asked, **outcomes), minutes) == sentence


def test_one_game_is_not_passed_off_as_a_sample():
    asked = question("shuffle=never", hands=["9 2", "3 8 5"], in_order=True)
    found = findings(asked, b=4)
    assert chances.answer(asked, found) == "With these 2 cards against 3, nothing is left to chance: B wins."
    assert (chances.about_wins(asked, found), chances.time_left(asked, found)) == (
        None,
        "It takes 10 minutes (100 turns).",
    )
    assert chances.in_time(asked, found, 9.5) == "It does not end within 9.5 minutes."
    assert (chances.tiles(asked, found), chances.method(asked)) == ([], None)
    assert not question(hands=["9 2", "3 8 5"], in_order=True).is_one_game
    assert not question("shuffle=never", hands=["9 2"], in_order=True).is_one_game


@pytest.mark.parametrize(
    ("rules", "known", "sentence"),
    [
        ("", {"aces": 4}, "One deal in 18 gives you at least that many aces."),
        ("", {"aces": 3}, "30% of deals give you at least that many aces."),
        ("", {"aces": 1}, "30% of deals give you at most that many aces."),
        ("", {"aces": 0}, "One deal in 18 gives you no aces."),
        ("players=4", {"aces": 4}, "One deal in 379 gives you at least that many aces."),
        ("", {"weight": 84}, "One deal in 82.7 trillion gives you at least that weight."),
        ("", {"weight": -84}, "One deal in 82.7 trillion gives you at most that weight."),
        ("", {"seen": "A"}, "One deal in 13 gives you a first card at least that strong."),
        ("", {"seen": "2 2"}, "One deal in 221 gives you first cards at least that weak."),
        (
            "ranks=2&suits=2",
            {"hands": ["A A"]},
            "One deal in 6 gives you a hand at least that strong.",
        ),
        ("", {"hands": ["A A"]}, None),
        ("", {"hands": ["5", "5"]}, None),
        ("", {"cards": 30, "aces": 2}, None),
    ],
)
def test_rarity_is_counted_exactly(rules, known, sentence):
    assert rarity(question(rules, **known)) == sentence


@pytest.mark.parametrize(
    ("rules", "known", "share"),
    [
        ("", {}, "exactly 1 in 2"),
        ("players=4", {}, "exactly 1 in 4"),
        ("players=3&leftovers=aside", {}, "exactly 1 in 3"),
        ("", {"cards": 26}, "exactly 1 in 2"),
        ("", {"cards": 26, "aces": 2}, "exactly 1 in 2"),
        ("", {"aces": 2}, "exactly 1 in 2"),
        ("", {"weight": 0}, "exactly 1 in 2"),
        ("players=3", {}, "51%"),
        ("shuffle=never&pickup=a-first", {}, "51%"),
        ("", {"cards": 27, "aces": 2}, "51%"),
        ("players=4", {"aces": 2}, "51%"),
        ("jokers=1&leftovers=aside", {"cards": 26}, "51%"),
        ("", {"seen": "8"}, "51%"),
    ],
)
def test_symmetry_answers_where_it_can(rules, known, share):
    asked = question(rules, **known) if known else Question("hand", Run(read_rules(rules), 1, 10_000))
    assert f"you win {share} of " in chances.answer(asked, findings(asked, a=510, b=490))


def test_no_sampled_share_contradicts_symmetry():
    asked = question("short=draw", aces=2)
    luck = chances.about_wins(asked, findings(asked, a=260, b=240, draw=500))
    assert luck == "No seat is favoured, so any gap between them in these games is luck."
    assert chances.answer(asked, findings(asked, draw=9)).endswith("you won none of the 9 games played.")
