import itertools
import json

import pandas as pd
import pytest

import war
from war import InputError, Rules
from war.analysis.compare.figures import STATISTICS
from war.cli import main
from war.runs.run import Run


def printed(capsys, line):
    assert main(line.split()) == 0
    return capsys.readouterr().out


@pytest.mark.parametrize("count", [1, 7])
def test_two_to_six_variants(count):
    with pytest.raises(InputError, match="2 to 6 variants"):
        war.compare(["wojna"] * count)


def test_a_variant_may_be_a_copied_link():
    report = war.compare(["http://127.0.0.1/?face_down=3&games=500&seed=4&view=log", "wojna"])
    assert report["variants"][0] == war.simulate("face_down=3", games=500, seed=4)
    with pytest.raises(InputError, match="share one value of seed"):
        war.compare(["seed=4", "seed=5"])


def test_compare_prints_picked_names_and_shared_rules(capsys):
    text = printed(capsys, "compare bataille face_down=1 --turn-limit 100 --games 500")
    assert text.startswith(
        "“Bataille” and “52 cards” are about equally quick: a typical game takes 6 minutes.\n"
        "Shared rules: one face down, 100-turn limit."
    )
    assert "(1) Bataille: face_down=1&ranks=8&turn_limit=100" in text
    shared_preset = printed(capsys, "compare face_down=1 face_down=2 --preset wojna --games 10")
    assert "(2) Two face down: ranks=6" in shared_preset


def test_every_deal_gives_an_exact_difference():
    # Two cards take one turn. Of the six deals of three cards, four take one turn and two take three.
    report = war.compare([f"ranks={ranks}&suits=1&shuffle=never" for ranks in (2, 3)], games="all")
    (difference,) = report["differences"]
    assert [difference["turns_mean"], *difference["turns_mean_ci"]] == pytest.approx([2 / 3] * 3)


def test_vary_gives_each_variant_as_simulate_does_with_the_last_option_fastest(capsys):
    report = war.vary("face_down=1", suits=[1, 4], ranks=range(2, 5), games=50, seed=3)
    assert report == {
        "options": ["suits", "ranks"],
        "variants": [
            war.simulate(Rules(face_down=1, suits=suits, ranks=ranks), games=50, seed=3)
            for suits, ranks in itertools.product([1, 4], [2, 3, 4])
        ],
    }
    assert (
        json.loads(printed(capsys, "vary suits=1,4 ranks=2..4 --face-down 1 --games 50 --seed 3 --json"))
        == report
    )


def test_vary_writes_a_row_for_each_variant(capsys, tmp_path):
    out = tmp_path / "sizes.csv"
    text = printed(capsys, f"vary ranks=2,3,5 --suits 1 --shuffle never --games all --pace 6 --out {out}")
    table = pd.read_csv(out)
    assert table[["ranks", "games", "not_ended_percent"]].to_numpy().tolist() == [
        [2, 2, 0],
        [3, 6, 0],
        [5, 120, 25],
    ]
    assert table["mean_minutes"][1] == pytest.approx(5 / 3 / 10)
    assert "25.00% (30 of 120)" in text


@pytest.mark.slow
def test_every_column_of_the_table_is_the_figure_that_it_names(capsys, tmp_path):
    rules, out = "players=3&ranks=4&suits=2&shuffle=never&pickup=a-first", tmp_path / "one.csv"
    flags = "--players 3 --ranks 4 --suits 2 --shuffle never --games 2000 --pace 6"
    printed(capsys, f"vary pickup=a-first {flags} --out {out}")
    report, played = war.simulate(rules, games=2_000), war.game_table(rules, games=2_000)
    outcomes, ended = report["outcomes"], played.query("outcome != 'endless'")
    expected = {
        "median_turns": report["turns"]["median"],
        "mean_turns": report["turns"]["mean"],
        "p90_turns": report["turns"]["p90"],
        "median_minutes": ended["cards_laid"].quantile(0.5, "lower") / 10,
        "mean_minutes": report["cards_laid"]["mean"] / 10,
        "first_out_median_minutes": report["first_out"]["median"] / 10,
        "wars_per_game": report["wars"]["mean"],
        "not_ended_percent": outcomes["endless"] / 20,
        "draw_percent": outcomes["draw"] / 20,
        "a_wins_percent": 100 * outcomes["a"] / (outcomes["a"] + outcomes["b"] + outcomes["c"]),
        "weight_slope_percent": 100 * report["weight"]["slope"],
        "advantage_slope_percent": 100 * report["advantage"]["slope"],
    }
    assert len(set(expected.values())) == len(STATISTICS)
    assert pd.read_csv(out).loc[0, list(expected)].to_dict() == pytest.approx(expected)


def test_the_base_need_not_be_possible_without_the_varied_option():
    assert len(war.vary("ranks=64", suits=[1, 2], games=1)["variants"]) == 2


def test_an_option_with_no_effect_is_mentioned(capsys):
    main(["vary", "pickup=a-first,high-first", "--games", "5"])
    assert capsys.readouterr().err == "war: pickup can have no effect with these cards and the other rules.\n"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ranks=49..51", "The variant ranks=51 cannot be played. 51 ranks, 4 suits"),
        ("players=2..6 ranks=4 --suits 1", "The variant players=5&ranks=4 cannot be played. 5 players"),
        ("shuffle=never,pile --ranks 2 --games all", "The variant shuffle=pile cannot be played."),
        ("ranks=2..52 suits=1..4", "That makes 204 variants. At most 200"),
        ("turn_limit=0..1000000", "more than 200 values"),
        ("ranks=2 suits=1 jokers=1", "Vary one rule or two, not 3."),
        ("ranks=2 ranks=3", "ranks is varied twice."),
        ("ranks=2..4,3", "give 3 twice"),
        ("ranks=9..2", "A range goes up"),
        ("face_down=1..rank", "A range goes up"),
        ("ranks=2..", "ranks cannot be ''"),
        ("ranks=1..5", "ranks cannot be '1'"),
        ("turn_limit=500,1,000", "write a thousand as 1000"),
        ("ranks=", "Give the values that ranks should take."),
        ("ranks", "'ranks' gives no values."),
        ("colour=red", "There is no rule called 'colour'."),
        ("ranks=2 --suits 0", "war: suits cannot be '0'."),
        ("ranks=2 --games 0", "war: games cannot be '0'."),
        ("ranks=2 --out sizes.parquet", "must end in .csv"),
        ("ranks=2 --out no/such/folder.csv", "Cannot write"),
    ],
)
def test_vary_refuses_by_name_before_any_game_is_played(capsys, monkeypatch, line, message):
    monkeypatch.setattr(Run, "rows", lambda *_: pytest.fail("A game was played."))
    assert main(["vary", *line.split()]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    "options", [{}, {"ranks": 5}, {"ranks": None}, {"ranks": [None]}, {"ranks": itertools.count(2)}]
)
def test_vary_in_python_refuses_what_is_not_a_list_of_values(options):
    with pytest.raises(InputError):
        war.vary(**options)
