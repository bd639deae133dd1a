from dataclasses import replace

import pytest

from tests.analysis.compare.made_up import games, read_variant, side_by_side
from war import Rules
from war.analysis.compare import side_report as says
from war.analysis.compare.figures import margin_note
from war.analysis.compare.side_by_side import typical_gap
from war.analysis.compare.variants import names_of, with_alternatives
from war.analysis.findings import Findings
from war.game.rules import effective
from war.runs.blocks import complete
from war.runs.run import Run

SPREAD = [190, 200, 210, 200]


def lasting(more=0, times=1_000, **details):
    """Games of about 200 turns and as many cards, which is 10 minutes, and so many `more`."""
    return games([turns + more for turns in SPREAD], times=times, **details)


def test_the_quickest_and_each_difference():
    compared = side_by_side({"default": lasting(), "face_down=1": lasting(100), "face_down=3": lasting(-60)})
    assert says.quickest(compared) == "“Three face down” is quickest: a typical game takes 7 minutes."
    assert ["Median minus the first (minutes)", "–", "5", "−3"] in says.in_words(compared, main=True)
    assert ["Winner differs from the first (%)", "–", *["none in 4,000"] * 2] in says.in_words(
        compared, False
    )
    assert says.shared_rules(compared) is None


def test_one_answer_uses_one_measure():
    fewer_turns_more_cards = games([90, 100, 110, 100], cards=[390, 400, 410, 400], times=1_000)
    compared = side_by_side({"default": lasting(), "face_down=9": fewer_turns_more_cards})
    assert says.quickest(compared).startswith("“Two face down” is quickest: a typical game takes 10 minutes")


def test_the_answer_goes_by_the_typical_game_and_the_table_keeps_the_mean():
    a_few_very_long = games([100, 100, 100, 900], times=1_000)
    compared = side_by_side({"default": lasting(), "face_down=1": a_few_very_long})
    assert says.quickest(compared) == "“One face down” is quickest: a typical game takes 5 minutes."
    in_words = {heading: cells[1] for heading, *cells in says.in_words(compared)}
    assert in_words["Median minus the first (minutes)"] == "−5"
    assert in_words["Mean minus the first (minutes)"] == "5.0 ± 0.5"


@pytest.mark.slow
@pytest.mark.parametrize("count", [10, 30, 100, 1_000])
def test_the_difference_of_typical_games_keeps_its_coverage(count):
    runs = [Run(Rules(ranks=6, face_down=face_down), 1, 0) for face_down in (1, 3)]
    truth = typical_gap(*(Findings(run, complete(replace(run, games=200_000)), 3) for run in runs)).value

    def gap(seed):
        samples = [replace(run, seed=seed, games=count) for run in runs]
        return typical_gap(*(Findings(run, complete(run), 3) for run in samples))

    assert sum(gap(seed).holds(truth) for seed in range(2, 202)) >= 186


def test_minutes_follow_the_pace():
    compared = side_by_side({"default": lasting(), "face_down=1": lasting(10, outcomes="abba")}, pace=6)
    assert says.quickest(compared) == "“Two face down” is quickest: a typical game takes 20 minutes."


def test_games_that_happen_to_agree_are_not_called_exactly_equal():
    compared = side_by_side({"default": lasting(times=250), "short=fewer": lasting(times=250)})
    assert "are about equally quick: a typical game takes 10 minutes" in says.quickest(compared)


def test_all_who_are_level_are_named():
    played = {f"face_down={count}": lasting(100 * (count == 4)) for count in range(1, 5)}
    assert says.quickest(side_by_side(played)).startswith(
        "“One face down”, “Two face down” and “Three face down” are about equally quick"
    )


def test_the_quickest_must_be_clear_of_every_other_and_not_only_of_the_second():
    erratic = games([1, 230, 230, 1, 230, 1, 230, 1, 1, 230] * 399 + [230] * 10)
    compared = side_by_side({"default": lasting(), "face_down=1": lasting(20), "face_down=3": erratic})
    assert says.quickest(compared).endswith("whether “Two face down” or “Three face down” is quicker.")


def test_the_same_game_is_equally_quick():
    compared = side_by_side({"haqq-misra": lasting(), "pickup=high-first": lasting()})
    assert "” are equally quick" in says.quickest(compared)


def test_too_few_games_name_no_winner():
    compared = side_by_side({"default": games([100]), "face_down=1": games([900])})
    assert says.quickest(compared) == (
        "With 1 game each, it is too soon to say whether “Two face down” or “One face down” is quicker."
    )
    assert ["Mean (turns)", "100 ± ?", "900 ± ?"] in says.in_words(compared)
    assert margin_note(says.in_words(compared)) == "“± ?” means too few games for a margin."


def test_games_that_do_not_end_do_not_make_a_variant_look_short():
    stuck = lasting(-100, outcomes=["endless", "a", "endless", "b"])
    compared = side_by_side({"default": lasting(), "shuffle=never": stuck})
    assert (
        says.quickest(compared)
        == "Only “Tricks mixed” can be relied on to end: a typical game takes 10 minutes."
    )
    assert ["Do not end (%)", "none in 4,000", "50% ± 2"] in says.in_words(compared, main=True)
    three = side_by_side({"default": lasting(), "shuffle=never": stuck, "shuffle=pile": lasting(-20)})
    assert says.quickest(three).startswith(
        "Of the variants that can be relied on to end, “A side pile” is quickest"
    )
    neither = side_by_side({"shuffle=never": stuck, "shuffle=never&jokers=1": stuck})
    assert says.quickest(neither) == "Under each of these variants, some games do not end."


def test_shared_rules_are_said():
    shared = "turn_limit=100&ranks=8&players=3"
    played = {shared: games([100], [120], times=50), f"{shared}&face_down=5": games([100], [160], times=50)}
    assert says.shared_rules(side_by_side(played)) == (
        "Shared rules: 32 cards (eight ranks), 100-turn limit, three players."
    )


@pytest.mark.parametrize(
    ("texts", "names"),
    [
        (["bataille", "face_down=1"], ["Bataille", "52 cards"]),
        (["preset=wojna&jokers=2", "American"], ["Wojna, two jokers", "Common American rules"]),
        (["preset=wojna&turn_limit=9", "preset=bataille&turn_limit=9"], ["Wojna", "Bataille"]),
        (["default", "face_down=3"], ["Two face down", "Three face down"]),
        (["wojna", "wojna"], ["Wojna (1)", "Wojna (2)"]),
    ],
)
def test_a_variant_keeps_the_name_that_it_was_picked_by(texts, names):
    assert names_of(list(map(read_variant, texts))) == names


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(ranks=2, suits=1, ending="one-pass"),
        Rules(ranks=6, suits=1, players=6, ending="one-pass"),
    ],
)
def test_there_are_always_six_different_games_to_offer(rules):
    assert len({effective(variant) for variant in with_alternatives([rules], 6)}) == 6


def test_the_tables():
    compared = side_by_side({"turn_limit=900": lasting(), "wojna": lasting(100, outcomes="aaab")}, pace=6)
    in_words = {heading: cells for heading, *cells in says.in_words(compared)}
    assert in_words["Mean (turns)"] == ["200.0 ± 0.2", "300.0 ± 0.2"]
    assert in_words["A wins (%)"] == ["50% ± 2", "75% ± 1"]
    assert in_words["Do not end (%)"] == ["none in 4,000"] * 2
    assert "First player out (median minutes)" not in in_words
    table = says.figures_table(compared).set_index(["Variant", "Figure"])
    assert table.loc["Wojna", "Value"][
        ["Mean (minutes)", "A wins (%)", "Mean minus the first (turns)"]
    ].tolist() == (pytest.approx([30, 75, 100]))
    row = table.loc["Wojna", "9 in 10 within (turns)"]
    assert row.tolist() == [310, 310, 310, 4_000, "face_down=1&ranks=6", 7, 6]
    lengths = says.lengths_table(compared, "minutes").query("Games > 0")
    assert lengths[["Variant", "Games"]].to_numpy().tolist()[3:] == [
        ["Wojna", n] for n in (1_000, 2_000, 1_000)
    ]
    assert lengths["Up to (minutes)"].tolist() == pytest.approx([19.2, 20, 21.2, 29.2, 30, 31.2])
    assert says.wins_table(compared, "weight")["A wins (%)"].tolist() == [50, 75]
