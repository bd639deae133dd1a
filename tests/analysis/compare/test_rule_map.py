import pytest

from tests.analysis.compare.made_up import about, rule_map
from war import InputError, Rules
from war.analysis.compare import grid, patterns
from war.analysis.compare import map_report as says
from war.analysis.compare.grid import Axis, read_axis
from war.analysis.compare.rule_map import RuleMap
from war.analysis.stats import Estimate, share
from war.game.rules import OPTIONS


def test_the_lowest_and_the_highest():
    found = rule_map(
        [about(300), about(40), about(900), about(200)], face_down=[1, 10], shuffle=["trick", "pile"]
    )
    assert says.answer(found) == (
        "The mean length runs from 40 to 900 turns.",
        "It is lowest with one face down and a side pile, and highest with ten face down and tricks mixed.",
    )
    assert says.notes(found) == []
    assert found.title == "The mean length (turns), by shuffling won cards and face-down cards in a war"
    assert [
        *zip(found.row_names, found.in_rows([cell.figure.value for cell in found.cells]), strict=True)
    ] == [
        ("one face down", [300, 40]),
        ("ten face down", [900, 200]),
    ]


def test_lengths_of_games_that_often_do_not_end_are_left_out():
    found = rule_map([about(5), about(1), about(900)], endless=[11, 10], ranks="5..7")
    assert says.answer(found)[0] == "The mean length runs from 1 to 900 turns."
    assert says.notes(found) == ["That leaves out 1 variant in which over 1% of games do not end."]
    chances = rule_map([share(100, 500), share(250, 500)], "win", endless=[500], ranks="5,6")
    assert says.answer(chances)[0] == "A's chance of winning runs from 20% to 50%."


@pytest.mark.parametrize(
    ("figures", "answer"),
    [
        (
            [about(100, 4), about(112, 4)],
            "The mean length shows no clear change: the differences are within the noise.",
        ),
        (
            [about(100, 4), about(113, 4)],
            "The mean length runs from 100 to 113 turns.",
        ),
        ([Estimate(1), about(900)], "The mean length runs from 1 to 900 turns."),
        ([about(7, 0), about(7, 0)], "The mean length is 7 turns for every variant."),
        ([None, about(7)], "The mean length is 7 turns with 12 cards."),
        ([None, None], "Too few of these games end to map this figure."),
    ],
)
def test_the_answer_claims_no_more_than_the_games_show(figures, answer):
    assert says.answer(rule_map(figures, ranks="2,3"))[0] == answer


def test_figures_from_too_few_games_for_a_margin_are_not_told_apart():
    found = rule_map([Estimate(100), Estimate(900)], ranks="2,3")
    few = RuleMap(found.grid, [sample._replace(games=2) for sample in found.samples], "mean")
    assert says.answer(few)[0] == "That is too few games to tell these variants apart."


def test_an_option_with_no_effect():
    found = rule_map([about(7), about(7)], pickup="a-first,high-first")
    assert says.answer(found)[0] == "Under your other rules, these variants are all the same game."
    assert says.answer(found)[1].endswith("when won cards are never shuffled.")


def test_a_sample_with_no_endless_game_says_none_in_so_many():
    def endless(*counts):
        return rule_map([share(count, 1_000) for count in counts], "endless", ranks="23..25")

    assert says.answer(endless(0, 0, 960)) == (
        "The share of games that do not end runs from none in 1,000 to 96%.",
        "It is lowest with 23 or 24 ranks, and highest with 25 ranks.",
    )
    assert (
        says.answer(endless(0, 0, 0))[0]
        == "The share of games that do not end is none in 1,000 for every variant."
    )


def endless_by_pack(counts, first, suits=1):
    shares = [share(count, 1_000) for count in counts]
    return rule_map(shares, "endless", base={"suits": suits}, ranks=range(first, first + len(counts)))


def test_one_card_more_and_odd_against_even():
    found = endless_by_pack([0, 0, 0, 700, 30, 800, 0, 900, 0, 960, 5, 980], first=16)
    assert patterns.endless_answer(found) == (
        "With 24 cards, none in 1,000 games went on without end. With 25 cards, 96% did.",
        "From 19 cards to 27, every odd number gives more endless games than the even numbers beside it. "
        "None was met with 16, 17, 18 or 22 cards either.",
    )
    assert found.title == "The share of games that do not end, by cards in the pack"


def test_no_contrast_or_pattern_that_the_games_do_not_show():
    assert patterns.endless_answer(endless_by_pack([0, 100, 0, 200], first=4)) is None
    assert patterns.endless_answer(
        endless_by_pack([0, 700, 690, 800, 810, 900, 890, 950], first=4, suits=2)
    ) == (
        "With four ranks, none in 1,000 games went on without end. With five ranks, 70% did.",
        "",
    )


@pytest.mark.parametrize(
    ("figures", "ties"),
    [
        ([10, 50, 90, 435, 436], "It may be just as high with 20 cards."),
        ([10, 11, 12, 90, 436], "It may be just as low with 12 cards, or with 16 cards."),
        ([10, 434, 435, 435, 436], "It may be just as high in 3 other variants."),
    ],
)
def test_variants_within_the_noise_of_an_end_are_named(figures, ties):
    where = says.answer(rule_map([about(figure, 2) for figure in figures], ranks="2..6"))[1]
    assert where == f"It is lowest with eight cards, and highest with 24 cards. {ties}"


@pytest.mark.parametrize(
    ("base", "ranks", "opening"),
    [
        ({}, "5,10,13,26", "Double the pack from 52 cards to 104"),
        ({"jokers": 2}, "5,10,13,26", None),
        ({"suits": 1}, "5,10,13,26", "With one suit, and so no wars, double the pack from 13 cards to 26"),
    ],
)
def test_doubling_is_read_from_two_packs_that_were_played(base, ranks, opening):
    found = rule_map([about(20), about(150), about(300), about(1_700)], base=base, ranks=ranks)
    rest = ", and the average game is about 5.7 times as long: 1,700 turns against 300."
    assert patterns.doubling(found) == (opening and opening + rest)


def test_one_joker_is_singular():
    found = rule_map([share(count, 1_000) for count in (0, 0, 90)], "draws", jokers="0..2")
    assert says.answer(found)[1] == "It is lowest with 0 or 1 joker, and highest with two jokers."


def test_the_example_of_values_is_plain_and_can_be_typed():
    axis = read_axis("face_down", "0..4,8,random,rank")
    assert axis.example == "0 to 4, 8"
    assert read_axis("face_down", axis.example).values == (0, 1, 2, 3, 4, 8)


def test_a_turn_limit_has_its_minutes():
    found = rule_map([about(50), about(80)], turn_limit="50,100")
    found.samples[1].digest["mean_minutes"] = about(4.8)
    assert says.notes(found) == ["A limit of 100 turns is about 6 minutes."]


def test_the_tidy_table_has_a_row_for_each_variant():
    found = rule_map([about(10), about(30, 2)], endless=[0, 250], base={"suits": 1}, ranks="5,6", jokers=[1])
    table = says.tidy_table(found, 7, 2.5)
    columns = [
        "ranks",
        "jokers",
        "games",
        "mean_turns",
        "mean_turns_low",
        "mean_turns_high",
        "not_ended_percent",
    ]
    assert table[[*columns, "seed", "pace", "rules"]].to_numpy().tolist() == [
        [5, 1, 1_000, 10, 9, 11, 0, 7, 2.5, "ranks=5&suits=1&jokers=1"],
        [6, 1, 1_000, 30, 28, 32, 25, 7, 2.5, "ranks=6&suits=1&jokers=1"],
    ]


def law_of(formula, ranks=(4, 8, 16, 32, 64), noise=0.01):
    found = rule_map([about(formula(n), noise * formula(n)) for n in ranks], base={"suits": 1}, ranks=ranks)
    return found, patterns.power_laws(found)


def test_a_straight_line_on_log_axes_has_its_exponent():
    found, laws = law_of(lambda n: n**3 / 4)
    assert laws[0] == pytest.approx((4, 64, 3, 0.25))
    assert patterns.straight_lines(found, laws) == (
        "From four cards to 64 cards the line is straight on log axes, with an exponent of about 3.0: "
        "averaged over that range, a doubling multiplies the figure by 8."
    )


def test_the_exponent_covers_only_the_straight_stretch():
    assert law_of(lambda n: max(n, 8) ** 2)[1][0][:3] == pytest.approx((8, 64, 2))


@pytest.mark.parametrize(
    "details",
    [
        pytest.param({"formula": lambda n: 1.1**n}, id="a curve"),
        pytest.param({"formula": lambda n: 50}, id="level"),
        pytest.param({"formula": lambda n: n**2, "noise": 0.3}, id="too noisy"),
        pytest.param({"formula": lambda n: n**2, "ranks": (10, 11, 12, 13)}, id="too near"),
        pytest.param({"formula": lambda n: n**2, "ranks": (4, 16, 64)}, id="too few"),
    ],
)
def test_no_exponent_without_a_line(details):
    assert law_of(**details)[1] == [None]


def test_each_series_has_its_own_exponent():
    ranks = (2, 4, 8, 16)
    found = rule_map([about(n**power, 0) for power in (2, 1) for n in ranks], suits="1,2", ranks=ranks)
    assert patterns.straight_lines(found, patterns.power_laws(found)) == (
        "From two ranks to 16 ranks the lines are straight on log axes, with exponents from about 1.0 with "
        "two suits to 2.0 with one suit."
    )


@pytest.mark.parametrize("name", OPTIONS)
def test_every_option_has_usual_values_that_read_back(name):
    (axis,) = grid.grid_for(Rules(), name, "", None, "").axes
    assert len(axis.values) > 1
    assert read_axis(name, axis.text) == axis


def test_usual_values_that_are_impossible_drop_out_but_typed_ones_are_refused():
    found = grid.grid_for(Rules(suits=1), "ranks", "", "players", "")
    assert found.axes == (Axis("players", (2, 3, 4, 5, 6)), Axis("ranks", tuple(range(6, 14))))
    assert grid.grid_for(Rules(), "ranks", "40,50", "suits", "").axes[0].values == (1, 2, 3, 4)
    with pytest.raises(InputError, match="The variant ranks=51 cannot be played"):
        grid.grid_for(Rules(), "ranks", "50..52", None, "")


def test_only_the_opening_map_plays_half_the_games():
    opening, other = (grid.grid_for(Rules(), "shuffle", "", down, "") for down in ("face_down", "suits"))
    assert (len(opening.variants), grid.games_each(opening, 101), grid.games_each(other, 101)) == (
        39,
        51,
        101,
    )


def test_a_value_that_is_not_a_number_of_things_is_quoted_in_a_sentence():
    found = rule_map([about(10), about(50), about(70), about(90)], players="2,4", war_limit="1,5")
    assert says.answer(found)[1] == (
        "It is lowest with two players and “first to 1 war”, and highest with four players and "
        "“first to 5 wars”."
    )
    assert found.title.endswith("by wars needed to win and players")


@pytest.mark.parametrize(("between", "values"), [("", (2, 4)), ("to", (2, 3, 4)), ("…", (2, 3, 4))])
def test_a_gap_of_any_length_between_values_is_one_space(between, values):
    gap = " \t\n" * 500_000  # Hours of work for a pattern that starts again at each.
    assert read_axis("ranks", f"2{gap}{between}{gap}4").values == values
