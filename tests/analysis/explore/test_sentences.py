import numpy as np
import pytest

from tests.made_up import games, made_up, one_to_a_hundred, wins_by
from war.analysis import words
from war.analysis.explore import length_sentences, seat_sentences, win_sentences

STANDARD = made_up(games(1_000, minutes=14))
RISING = {-10: 0.3, 0: 0.5, 10: 0.7}


@pytest.mark.parametrize(
    ("findings", "answer", "follow_up"),
    [
        (one_to_a_hundred(), "A typical game takes 50 minutes.", "9 in 10 end within 90 minutes."),
        (one_to_a_hundred(pace=6), "A typical game takes 100 minutes.", "9 in 10 end within 3 hours."),
        (
            one_to_a_hundred(1, exact=True),
            "A typical game takes 50 minutes.",
            "9 in 10 end within 90 minutes.",
        ),
        (
            one_to_a_hundred(1),
            "A typical game takes 50 minutes.",
            "With only 100 games, it could be 40 to 61 minutes.",
        ),
        (made_up(games(1)), "A typical game takes 10 minutes.", "That rests on 1 game: too few to trust."),
        (
            made_up(games(10)),
            "A typical game takes 10 minutes.",
            "With only 10 games, it is too soon to say how long the slow ones take.",
        ),
        (
            made_up(games(900), games(100, "endless")),
            "A typical game, if it ends, takes 10 minutes.",
            "Of those that end, 9 in 10 do so within 10 minutes.",
        ),
        (
            made_up(games(2), games(998, "endless")),
            "Most games do not end. One that does typically takes 10 minutes.",
            "That rests on 2 games that ended: too few to trust.",
        ),
        (made_up(games(5, "endless")), "None of the 5 games played came to an end.", None),
        (made_up(games(1, "unfinished")), "The one game played did not end.", None),
        (
            made_up(games(1_000), all_deals=34_650),
            "1,000 of the 34,650 deals have been played.",
            "They are played in order, so they are no fair sample: the figures come when all are done.",
        ),
    ],
)
def test_the_answer(findings, answer, follow_up):
    assert (length_sentences.answer(findings), length_sentences.follow_up(findings)) == (answer, follow_up)


def test_the_answer_with_its_turns_and_its_grounds():
    findings = one_to_a_hundred(pace=1.5)
    assert words.pace(findings.pace) == "Minutes allow 1.5 seconds for each card laid."
    assert findings.played == "10,000 games"
    assert made_up(games(24), exact=True).played == "all 24 deals"


@pytest.mark.parametrize(
    ("groups", "text"),
    [
        ([games(1_000, minutes=11)], "3 minutes shorter than with the standard rules."),
        ([games(1_000, minutes=15)], "60 seconds longer than with the standard rules."),
        ([games(1_000, minutes=14)], "About as long as with the standard rules."),
        (
            [games(5, minutes=4), games(5, minutes=8)],
            "Roughly 10 minutes shorter than with the standard rules.",
        ),
        ([games(5, minutes=4), games(5, minutes=20)], "Too few games to tell this from the standard rules."),
        ([games(2, minutes=90)], "Too few games to tell this from the standard rules."),
        (
            [games(600, minutes=4), games(400, "endless")],
            "Games that end are 10 minutes shorter than with the standard rules, but 40% do not end.",
        ),
        ([games(10, "endless")], None),
    ],
)
def test_the_difference_from_the_standard_rules(groups, text):
    assert length_sentences.against_standard(made_up(*groups, face_down=3), STANDARD) == text


def test_the_standard_rules_are_not_compared_with_themselves():
    assert length_sentences.against_standard(made_up(games(50), pickup="a-first"), STANDARD) is None


@pytest.mark.parametrize(
    ("lengths", "title"),
    [
        (one_to_a_hundred().minutes, "Half of games take 25 to 75 minutes"),
        (one_to_a_hundred().turns, "Half of games take 250 to 750 turns"),
        (made_up(games(900), games(100, turns=7)).turns, "Most games take 100 turns"),
        (made_up(games(200), games(5, "endless")).minutes, "Most games that end take 10 minutes"),
        (made_up(games(9, minutes=4), games(1, minutes=52)).minutes, "The 10 games took 4 to 52 minutes"),
        (made_up(games(1), games(1, "endless")).turns, "The one game that ended took 100 turns"),
        (made_up(games(3, "endless")).turns, "No game ended"),
    ],
)
def test_the_length_charts_title(lengths, title):
    assert length_sentences.length_title(lengths) == title


def test_draws_and_games_that_do_not_end():
    findings = made_up(games(699), games(100, "draw"), games(200, "endless"), games(1, "unfinished"))
    assert length_sentences.odd_outcomes(findings) == [
        "100 games of 1,000, or 10%, ended in a draw.",
        "200 games of 1,000, or 20%, can never end: the hands come back to an earlier position.",
        "1 game of 1,000, or 0.1%, had not ended after 1,000,000 turns, with no proof of a loop.",
        "Figures of length cover only the 799 games that ended.",
    ]
    exact = made_up(games(5), games(1, "draw"), exact=True)
    assert length_sentences.odd_outcomes(exact) == ["1 deal of 6, or 16.67%, ended in a draw."]
    assert length_sentences.odd_outcomes(STANDARD) == []


@pytest.mark.parametrize(
    ("settings", "text"),
    [
        ({}, None),
        ({"shuffle": "never", "turn_limit": 500}, None),
        ({"shuffle": "never", "exact": True}, "No game is endless: all 1,000 deals come to an end."),
        (
            {"shuffle": "never"},
            "Endless games: none in 1,000. Nothing is shuffled after the deal, so a rare one may "
            "still exist.",
        ),
        (
            {"face_down": 1, "shuffle": "never", "pickup": "loser-first"},
            "Endless games: none in 1,000. They do exist under these rules, but are too rare for random "
            "deals to meet.",
        ),
    ],
)
def test_a_sample_with_no_endless_game_does_not_rule_one_out(settings, text):
    assert length_sentences.no_endless_game(made_up(games(1_000), **settings)) == text
    assert length_sentences.no_endless_game(made_up(games(9), games(1, "endless"), **settings)) is None


def test_a_turn_limit_in_minutes():
    findings = made_up(games(800, minutes=6, turns=100), games(200, minutes=3, turns=50), turn_limit=100)
    text = "The limit of 100 turns is about 6 minutes of play. Games that reach it: 80%."
    assert length_sentences.turn_limit(findings) == text
    assert length_sentences.turn_limit(STANDARD) is None


@pytest.mark.parametrize(
    ("measure", "findings", "title"),
    [
        ("weight", wins_by("weight", RISING), "The stronger hand wins 70% of games"),
        ("weight", wins_by("weight", {-5: 0.9, 5: 0.3}), "The stronger hand wins 20% of games"),
        ("weight", wins_by("weight", RISING, 10), "The stronger hand won 14 of 20 games that had one"),
        ("advantage", wins_by("advantage", RISING), "The early leader wins 70% of games"),
        ("advantage", wins_by("weight", RISING), "Nobody took an early lead"),
        (
            "weight",
            wins_by("weight", {-5: 0.1, 5: 0.35}, players=4),
            "With an above-average hand, A wins 35% of games",
        ),
        (
            "weight",
            made_up(games(600, weight=3), games(400, "b", weight=3), games(500, "draw", weight=3)),
            "The stronger hand wins 60% of decided games",
        ),
        ("weight", made_up(games(4, "draw")), "Nobody won a game"),
    ],
)
def test_a_win_charts_title(measure, findings, title):
    assert win_sentences.title(findings, measure) == title


@pytest.mark.parametrize(
    ("findings", "text"),
    [
        (
            wins_by("weight", RISING),
            "Each extra point of deck weight adds 2.0 ± 0.2 percentage points to A's chance of winning.",
        ),
        (
            wins_by("weight", {-10: 0.6, 10: 0.4}, exact=True),
            "Each extra point of deck weight takes 1 percentage point from A's chance of winning.",
        ),
        (
            wins_by("weight", {-10: 0.49, 10: 0.51}),
            "These games show no clear link between deck weight and winning.",
        ),
        (
            wins_by("weight", {-10: 0, 10: 1}, 5),
            "Too few games differ, in deck weight or in who won, to say what a point of it is worth.",
        ),
        (
            made_up(games(9)),
            "Every game that someone won had the same deck weight, so no line can be fitted.",
        ),
        (made_up(games(9, "draw")), "Nobody won a game, so there is no chance of winning to show."),
    ],
)
def test_what_a_point_is_worth(findings, text):
    assert win_sentences.slope(findings.weight) == text


def test_the_fitted_line_in_words():
    assert win_sentences.fit(wins_by("weight", RISING).weight) == (
        "Fitted line: chance = 0.50 + 0.020 × weight, R² = 1.000. "
        "Deck weight has a mean of 0.0 ± 0.3 and a standard deviation (SD) of 8.2 ± 0.1."
    )
    falling = wins_by("advantage", {0: 0.75, 2: 0.25}, exact=True).advantage
    assert win_sentences.equation(falling.line, "advantage") == "chance = 0.75 − 0.25 × advantage"


def test_the_fair_share():
    assert win_sentences.fair_share(STANDARD) == "An even chance"
    four = made_up(games(1), players=4)
    assert (win_sentences.fair_share(four), four.fair_share) == ("A fair share: 1 in 4", 0.25)


@pytest.mark.parametrize(
    ("rules", "weight", "advantage"),
    [
        ({}, "half of all the values dealt (J is 11, Q is 12, K is 13, A is 14).", "B, 26"),
        (
            {"jokers": 1},  # The 53 values add up to 431, and A has half a card more than half of them.
            "half of all the values dealt (J is 11, Q is 12, K is 13, A is 14, Joker is 15). "
            "A is dealt an extra card, so the average weight is 4.1, not 0.",
            "B, 26",
        ),
        (
            {"ranks": 20, "suits": 1, "players": 3},
            "a third of all the values dealt. A is dealt an extra card, so the average weight is 3.5, not 0.",
            "the best of the others, 6",
        ),
        (
            {"ranks": 20, "suits": 1, "players": 3, "leftovers": "aside"},
            "a third of all the values dealt.",
            "the best of the others, 6",
        ),
    ],
)
def test_the_measures_are_defined_for_the_pack_and_the_table(rules, weight, advantage):
    findings, (rival, cards) = made_up(games(1), **rules), advantage.split(", ")
    definition = win_sentences.definition(findings, "weight")
    assert definition == f"Deck weight is the total of A's card values, less {weight}"
    assert win_sentences.definition(findings, "advantage") == (
        f"Initial advantage is the turns won by A, less those won by {rival}, on the first pass: "
        f"the turns completed within the first {cards} cards that a player lays."
    )


@pytest.mark.parametrize(
    ("rules", "first_out", "text"),
    [
        ({"players": 2}, 40, None),
        (
            {},
            40,
            "The first player is typically out after 2 minutes, and sits idle for about 8 minutes.",
        ),
        (
            {"turn_limit": 100},
            60,
            "On average everyone is in for the first 3 minutes, and someone sits idle for the last "
            "7 minutes.",
        ),
        ({"ending": "first-out"}, 200, "Nobody sits idle: the game ends when the first player is out."),
        ({"ending": "one-pass"}, 200, "Nobody sat idle: in these games no player was out before the end."),
    ],
)
def test_how_long_the_first_player_out_sits_idle(rules, first_out, text):
    findings = made_up(games(100, minutes=10, first_out=first_out), **{"players": 4} | rules)
    assert seat_sentences.first_out(findings) == text


def test_the_idle_time_fits_within_the_typical_game():
    long_tail = made_up(games(60, first_out=40), games(40, minutes=90, first_out=40), players=3)
    assert seat_sentences.first_out(long_tail).endswith("sits idle for about 8 minutes.")
    mostly_level = made_up(games(60, first_out=200), games(40, first_out=40), players=3)
    assert seat_sentences.first_out(mostly_level) == "In a typical game, everyone is in until about the end."


@pytest.mark.parametrize(
    ("rules", "a_wins", "text"),
    [
        ({"players": 4}, 400, None),
        ({"players": 3, "leftovers": "aside"}, 400, None),
        (
            {"players": 3},
            400,
            "The deal is uneven: A gets 18 cards and the others 17. A wins 40%, where a fair share is "
            "1 in 3. To even it, set the left-over card aside.",
        ),
        (
            {"players": 5},
            500,
            "The deal is uneven: A and B get 11 cards and the others 10. A and B each win about 50.0%, where "
            "a fair share is 1 in 5. To even it, set the two left-over cards aside.",
        ),
        (
            {"jokers": 1},
            500,
            "The deal is uneven: A gets 27 cards and B 26. To even it, set the left-over card aside.",
        ),
    ],
)
def test_an_uneven_deal(rules, a_wins, text):
    assert seat_sentences.unfair_deal(made_up(games(a_wins), games(1_000 - a_wins, "b"), **rules)) == text


def test_the_worst_seat_is_named_though_it_is_not_the_last():
    found = made_up(games(40_000), games(29_000, "b"), games(31_000, "c"), players=3)
    assert seat_sentences.worst_seat(found) == "The deal is uneven, and B wins only 29.0%."


def test_an_uneven_deal_says_when_it_counts_only_decided_games():
    found = made_up(games(600), games(400, "b"), games(9_000, "endless"), jokers=1, shuffle="never")
    assert seat_sentences.worst_seat(found) == "The deal is uneven, and B wins only 40% of decided games."
    assert seat_sentences.unfair_deal(found) == (
        "The deal is uneven: A gets 27 cards and B 26. A wins 60% of decided games, where a fair share is "
        "1 in 2. To even it, set the left-over card aside. With no shuffling, that can also change how long "
        "games last and whether they end."
    )


def test_a_range_too_narrow_to_say_is_left_out():
    found = made_up(games(5, minutes=0.1), games(5, minutes=0.3), pace=0.1)
    assert (
        length_sentences.follow_up(found)
        == "With only 10 games, it is too soon to say how long the slow ones take."
    )


def seated(*wins, **rules):
    return made_up(*map(games, wins, "abcdef"), players=len(wins), **rules)


def test_the_worst_seat_may_be_one_with_an_extra_card():
    found = seated(34_000, 30_500, 35_500, jokers=1)
    assert seat_sentences.worst_seat(found) == "The deal is uneven, and B wins only 30.5%."


def test_seats_that_differ_are_not_said_each_to_win_their_average():
    found = seated(43_800, 29_200, 27_000, jokers=1)
    assert "A wins 43.8% and B wins 29.2%, where a fair share is 1 in 3." in seat_sentences.unfair_deal(found)


def test_seats_that_cannot_be_told_apart_are_named_together():
    found = seated(34_800, 32_550, 32_650)
    assert seat_sentences.worst_seat(found) == "The deal is uneven, and B and C each win only about 32.6%."
    assert seat_sentences.worst_seat(seated(35, 32, 33)) == "The deal is uneven."


@pytest.mark.parametrize(
    ("found", "text"),
    [
        (
            seated(2_500, 2_450, 2_550, 2_500, pickup="a-first", shuffle="never"),
            "The deal is fair: 13 cards each.",
        ),
        (seated(2_700, 2_700, 2_600, 2_000), "The deal is fair: 13 cards each."),  # Alike, so this is luck.
        (
            seated(2_700, 2_700, 2_600, 2_000, a_pickup="high-first"),
            "The deal is fair: 13 cards each. But by these rules D wins only 20.0%.",
        ),
        (seated(10, 10, 10, leftovers="aside"), "The deal is fair: 17 cards each."),
        (seated(10, 10, 10), None),
        (seated(10, 10), None),
    ],
)
def test_an_even_deal_among_several_is_said_to_be_fair(found, text):
    assert seat_sentences.fair_deal(found) == text


def test_a_slope_that_rounds_to_nothing_is_no_difference():
    flat = wins_by("weight", {-1_000: 0.5001, 1_000: 0.5}, 10_000, exact=True)
    assert win_sentences.slope(flat.weight) == "Deck weight makes no difference to A's chance of winning."


def still_going(share_at, most=200):
    """100,000 games, of which a share given by the function outlast each minute."""
    left = np.rint(100_000 * share_at(np.arange(most)))
    ending = -np.diff(left, append=0).astype(int)
    return made_up(*(games(count, minutes=n, turns=20 * n) for n, count in enumerate(ending, 1) if count))


def test_a_straight_tail_halves_at_a_steady_rate():
    found = still_going(lambda minutes: 0.5 ** (minutes / 10))
    text = "Past the typical game, the share still going halves every "
    assert length_sentences.halving(found.minutes) == text + "10 minutes"
    assert length_sentences.halving(found.turns) == text + "200 turns"


@pytest.mark.parametrize(
    "found",
    [
        one_to_a_hundred(),
        still_going(lambda minutes: np.exp(-((minutes / 40) ** 2))),
        still_going(lambda minutes: 1 / (1 + minutes) ** 2),
        still_going(lambda minutes: 0.5 ** (minutes / 10), most=85),
        made_up(games(10_000)),
        made_up(games(10, minutes=5), games(5, minutes=10), games(3, minutes=15)),
    ],
    ids=["even", "bell", "heavy", "cut off", "all alike", "few"],
)
def test_no_halving_is_claimed_of_a_tail_that_is_not_straight(found):
    assert length_sentences.halving(found.minutes) is None
