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
        "It is lowest with one face down and a side pile. It is highest with ten face down and tricks mixed.",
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
            [about(100, 4), about(105, 4)],
            "The mean length shows no clear change: the figures are within the noise.",
        ),
        (
            [about(100, 4), about(106, 4)],
            "The mean length runs from 100 to 106 turns.",
        ),
        ([Estimate(1), about(900)], "The mean length runs from 1 to 900 turns."),
        ([about(7, 0), about(7, 0)], "The mean length is 7 turns for every variant."),
        ([None, about(7)], "The mean length is 7 turns with 12 cards."),
        ([None, None], "No game ended, so there is nothing to show."),
    ],
)
def test_the_answer_claims_no_more_than_the_games_show(figures, answer):
    assert says.answer(rule_map(figures, ranks="2,3"))[0] == answer


def test_figures_from_too_few_games_for_a_margin_are_not_told_apart():
    found = rule_map([Estimate(100), Estimate(900)], ranks="2,3")
    few = RuleMap(found.grid, [sample._replace(games=2) for sample in found.samples], "mean")
    assert (
        says.answer(few)[0]
        == "The mean length shows no clear change: the figures are from too few games to tell apart."
    )


def test_two_figures_that_differ_are_not_hidden_by_rough_ends():
    found = rule_map([about(90, 60), about(100), about(120), about(130, 60)], ranks="2..5")
    assert says.answer(found)[0] == "The mean length runs from 90 to 130 turns."


def test_the_ends_of_many_figures_may_be_luck_without_being_within_the_noise():
    found = rule_map([about(100, 4), *[about(103, 4)] * 8, about(106, 4)], ranks="2..11")
    assert says.answer(found)[0].endswith("no further apart than luck alone may put the extremes of so many.")


def test_where_every_variant_has_endless_games_those_that_end_are_compared():
    found = rule_map([about(50), about(80)], endless=[60, 70], ranks="5,6")
    assert says.answer(found)[0] == "The mean length runs from 50 to 80 turns."
    assert says.notes(found) == ["That covers only the games that end, and 6% to 7% do not."]


def test_an_option_with_no_effect():
    found = rule_map([about(7), about(7)], pickup="a-first,high-first")
    assert says.answer(found)[0] == "Under your other rules, these variants are all the same game."
    assert says.notes(found) == ["“Order of picking up” has no effect here."]


def test_a_sample_with_no_endless_game_says_none_in_so_many():
    def endless(*counts):
        return rule_map([share(count, 1_000) for count in counts], "endless", ranks="23..25")

    assert says.answer(endless(0, 0, 960)) == (
        "The share of games that do not end runs from none in 1,000 to 96%.",
        "It is lowest with 92 cards, or with 96 cards. It is highest with 100 cards.",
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
        "From 19 ranks to 27, every odd number gives more endless games than the even numbers beside it.",
    )
    assert found.title == "The share of games that do not end, by cards in the pack"


def test_no_contrast_or_pattern_that_the_games_do_not_show():
    assert patterns.endless_answer(endless_by_pack([0, 100, 0, 200], first=4)) is None
    assert patterns.endless_answer(
        endless_by_pack([0, 700, 690, 800, 810, 900, 890, 950], first=4, suits=2)
    ) == (
        "With eight cards, none in 1,000 games went on without end. With ten cards, 70% did.",
        "",
    )


@pytest.mark.parametrize(
    ("figures", "lowest", "highest"),
    [
        ([10, 50, 90, 435, 436], "eight cards", "24 cards, or with 20 cards"),
        ([10, 11, 12, 90, 436], "eight cards, or with 12 cards, or with 16 cards", "24 cards"),
        ([10, 434, 435, 435, 436], "eight cards", "24 cards, or with one of 3 others that may match it"),
    ],
)
def test_variants_within_the_noise_of_an_end_are_named(figures, lowest, highest):
    where = says.answer(rule_map([about(figure, 2) for figure in figures], ranks="2..6"))[1]
    assert where == f"It is lowest with {lowest}. It is highest with {highest}."


def test_doubling_says_how_the_pack_grows():
    figures = [about(20), about(150), about(300), about(1_700)]
    assert patterns.doubling(rule_map(figures, ranks="5,10,13,26")) == (
        "Double the pack from 52 cards to 104 (13 ranks to 26), and the average game is "
        "about 5.7 times as long.",
        "That is 1,700 turns against 300. Two packs shuffled together are another game: they double the "
        "suits.",
    )
    answer, figures_alone = patterns.doubling(rule_map(figures, suits="1,2,4,8"))
    assert "to 104 (four suits to 8)" in answer
    assert figures_alone == "That is 1,700 turns against 300."
    assert patterns.doubling(rule_map(figures, base={"jokers": 2}, ranks="5,10,13,26")) is None


def test_the_example_of_values_is_plain_and_can_be_typed():
    axis = read_axis("face_down", "0..4,8,random,rank")
    assert axis.example == "0 to 4, 8"
    assert read_axis("face_down", axis.example).values == (0, 1, 2, 3, 4, 8)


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


@pytest.mark.parametrize("name", OPTIONS)
def test_every_option_has_usual_values_that_read_back(name):
    (axis,) = grid.grid_for(Rules(), {"across": name, "down": "none"}).axes
    assert len(axis.values) > 1
    assert read_axis(name, axis.text) == axis


def test_usual_values_that_are_impossible_drop_out_but_typed_ones_are_refused():
    found = grid.grid_for(Rules(suits=1), {"across": "ranks", "down": "players"})
    assert found.axes == (Axis("players", (2, 3, 4, 5, 6)), Axis("ranks", tuple(range(6, 14))))
    found = grid.grid_for(Rules(), {"across": "ranks", "across_values": "40,50", "down": "suits"})
    assert found.axes[0].values == (1, 2, 3, 4)
    with pytest.raises(InputError, match="The variant ranks=51 cannot be played"):
        grid.grid_for(Rules(), {"across": "ranks", "across_values": "50..52"})


def test_equal_shares_are_played_where_the_pack_divides_or_refused_by_name():
    assert grid.grid_for(Rules(split="equal"), {"across": "players"}).axes[0].values == (2, 4)
    assert grid.grid_for(Rules(), {"across": "split", "down": "players"}).axes[0].values == (2, 4)
    with pytest.raises(InputError, match="The variant split=equal cannot be played"):
        grid.grid_for(Rules(players=3), {"across": "split"})


@pytest.mark.parametrize(
    ("rules", "cards", "ranks"),
    [
        (Rules(), "52, 104", (13, 26)),
        (Rules(), "24, 30 to 41", (6, 8, 9, 10)),
        (Rules(suits=8, jokers=2), "106", (13,)),
    ],
)
def test_packs_may_be_given_as_cards(rules, cards, ranks):
    assert grid.grid_for(rules, {"across": "ranks", "across_cards": cards}).axes == (Axis("ranks", ranks),)


@pytest.mark.parametrize(
    ("link", "refusal"),
    [
        ({"across_cards": "53"}, "No pack of four suits and no jokers has 53 cards. The nearest has 52."),
        ({"across_cards": "25..27"}, "has 25 cards"),
        ({"across_cards": "900"}, "cards cannot be '900'"),
        ({"across_cards": "52", "down": "suits"}, "the suits and jokers fixed"),
    ],
)
def test_cards_that_make_no_pack_are_refused(link, refusal):
    with pytest.raises(InputError, match=refusal):
        grid.grid_for(Rules(), {"across": "ranks", **link})


def test_only_the_opening_map_plays_half_the_games():
    opening, other = (grid.grid_for(Rules(), {"down": down}) for down in ("face_down", "suits"))
    assert (len(opening.variants), grid.games_each(opening, 101), grid.games_each(other, 101)) == (
        39,
        51,
        101,
    )


def test_a_value_that_is_not_a_number_of_things_is_quoted_in_a_sentence():
    found = rule_map([about(10), about(50), about(70), about(90)], players="2,4", war_limit="1,5")
    assert says.answer(found)[1] == (
        "It is lowest with two players and “first to 1 war”. It is highest with four players and "
        "“first to 5 wars”."
    )
    assert found.title.endswith("by wars needed to win and players")


@pytest.mark.parametrize(("between", "values"), [("", (2, 4)), ("to", (2, 3, 4)), ("…", (2, 3, 4))])
def test_a_gap_of_any_length_between_values_is_one_space(between, values):
    gap = " \t\n" * 500_000  # Hours of work for a pattern that starts again at each.
    assert read_axis("ranks", f"2{gap}{between}{gap}4").values == values
