import json
import re
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import war
from tests import strategies
from tests.made_up import games, made_up, one_to_a_hundred, wins_by
from war import cli
from war.analysis import tables
from war.analysis.explore import length_sentences, seat_sentences, sheets, tiles, win_sentences
from war.analysis.findings import Findings
from war.analysis.lengths import bin_edges
from war.analysis.report import run_report
from war.runs.run import Run

WARS = made_up(
    games(500),
    games(490, wars=2, deepest_war=1, by_depth=(2, 0, 0, 0)),
    games(10, wars=3, deepest_war=2, by_depth=(1, 1, 0, 0)),
)


def test_the_first_screens_figures():
    assert tiles.first(one_to_a_hundred()) == [
        ("Average game", "50 minutes", "505 turns"),
        ("Wars in a game", "5.5", "on average"),
        ("Longest seen", "100 minutes", ""),
    ]
    assert tiles.first(one_to_a_hundred(exact=True))[2].label == "Longest possible"
    assert tiles.first(made_up(games(5), games(1, "endless"), exact=True))[2].label == "Longest that ends"
    assert tiles.first(made_up(games(3, "endless"))) == []


def test_the_figures_of_length():
    assert tiles.lengths(one_to_a_hundred()) == [
        ("Typical (median)", "500 turns", "500 to 510; about 50 minutes"),
        ("Mean", "505 turns", "± 6; about 50 minutes"),
        ("9 in 10 end within", "900 turns", "900 to 910; about 90 minutes"),
        ("Wars per game", "5.50 wars", "± 0.06"),
        ("Shortest", "10 turns", "of the games played"),
        ("Longest", "1,000 turns", "of the games played"),
    ]
    assert tiles.more(one_to_a_hundred()) == [
        ("Standard deviation", "289 turns", "± 3"),
        ("Mean cards laid", "1,010 cards", "± 11"),
        ("Even number of turns", "100%", "99.96% to 100%"),
    ]


def test_exact_figures_have_no_margin_and_shares_are_counted():
    findings = made_up(games(3, turns=1, minutes=0.05), games(1, "b", turns=2, minutes=0.1), exact=True)
    assert tiles.lengths(findings)[:2] == [
        ("Typical (median)", "1 turn", "about 3 seconds"),
        ("Mean", "1.25 turns", "about 4 seconds"),
    ]
    assert tiles.seats(findings) == [("A wins", "75.00%", "3 of 4"), ("B wins", "25.00%", "1 of 4")]


def test_games_that_all_take_as_long():
    alike = made_up(games(1_000), ranks=20, suits=1)
    assert tiles.lengths(alike) == [("Every game that ended", "100 turns", "")]
    assert tiles.more(alike) == [("Mean cards laid", "200 cards", "too few games differ for a margin")]


def test_two_games_give_no_margins():
    notes = [tile.note for tile in tiles.lengths(made_up(games(1), games(1, turns=50, minutes=5)))]
    assert notes[1] == "too few games for a margin; about 8 minutes"
    assert not any("±" in note for note in notes)


def test_the_seats_and_the_games_with_no_winner_add_up_to_all_games():
    findings = made_up(games(500), games(300, "b"), games(200, "c"), games(1_000, "draw"), players=3)
    assert tiles.seats(findings) == [
        ("A wins", "25%", "± 2"),
        ("B wins", "15%", "± 2"),
        ("C wins", "10%", "± 1"),
        ("No winner", "50%", "± 2"),
    ]


def test_strong_hands_are_counted_from_the_mean():
    curve = wins_by("weight", {-6: 0.3, 14: 0.7}, exact=True).weight
    assert tiles.strong_hands(curve) == [
        ("Mean + 1 SD", "70.00%", "at deck weight 14"),
        ("Mean + 2 SD", "90.00%", "at deck weight 24"),
        ("Mean + 3 SD", "–", "past where the line holds"),
    ]
    few = wins_by("weight", {-6: 0.3, 14: 0.7}, 10).weight
    assert {tile[1:] for tile in tiles.strong_hands(few)} == {("–", "too few games differ")}


def test_the_wars():
    assert tiles.wars(WARS) == [
        ("Single", "50% of games", "1"),
        ("Double", "one game in 100 (55 to 208)", "0.01"),
        ("Triple", "none in 1,000 games", "0"),
        ("Deeper", "none in 1,000 games", "0"),
    ]
    double = sheets.wars(WARS).iloc[1].tolist()
    assert double[:3] == ["Double", "2", 10]
    assert double[3:] == pytest.approx([1, 0.4806, 1.8313, 100, 0.01], abs=1e-4)


def test_lengths_are_shares_of_all_games():
    findings = made_up(games(5, minutes=1), games(3, minutes=2), games(2, "endless"), pace=6)
    table = tables.lengths(findings.minutes.histogram(np.array([0, 20, 40])))
    assert table.iloc[:, :5].to_dict("list") == {
        "More than (minutes)": [0, 2],
        "Up to (minutes)": [2, 4],
        "Games": [5, 3],
        "Share of games (%)": [50, 30],
        "Finished by then (%)": [50, 80],
    }
    assert table.iloc[1, 5:].tolist() == pytest.approx([44.39, 97.48], abs=0.01)


def test_shared_bins_hold_every_runs_longest_game():
    short, long = made_up(games(5, turns=10)).turns, made_up(games(5, turns=999)).turns
    assert bin_edges([short, long]).tolist() == list(range(0, 1_001, 10))


def test_a_win_table():
    findings = made_up(
        games(2, weight=-1.5), games(8, "b", weight=-1.5), games(5, "draw"), games(10, weight=1.5)
    )
    table = tables.wins_and_fit(findings.weight).round(1)
    assert table.iloc[0].tolist()[:7] == [-1.5, 10, 10, 20, 2.5, 55.6, 20]
    assert table.iloc[1].fillna(-1).tolist()[:7] == [0, 5, 0, -1, -1, -1, 60]


def test_the_workbook():
    workbook = sheets.workbook(one_to_a_hundred(1, pace=6, players=3))
    summary = workbook["Summary"].set_index("Figure")
    assert summary.loc["Median length (minutes)"].tolist() == pytest.approx([100, 80, 122])
    assert summary.loc["9 in 10 games stay within (turns)"].tolist() == [900, 840, 970]
    assert summary["Value"][["Mean cards laid", "B wins (%)", "C wins (%)"]].tolist() == [1_010, 50, 0]
    assert workbook["Outcomes"]["Games"].tolist() == [50, 50, 0, 0, 0, 0]
    settings = dict(workbook["Rules"].to_numpy())
    assert [settings[name] for name in ("seed", "games", "pace", "players")] == ["1", "100", "6", "3"]


def test_every_figure_of_the_summary_sheet():
    findings = made_up(
        games(6, "a", minutes=1, turns=10, wars=1, first_out=5),
        games(3, "b", minutes=2, turns=25, wars=2, first_out=10),
        games(1, "c", minutes=8, turns=65, wars=5, first_out=140),
        players=3,
        exact=True,
    )
    assert dict(sheets.headline(findings)[["Figure", "Value"]].to_numpy()) == pytest.approx(
        {
            "Median length (turns)": 10,
            "Mean length (turns)": 20,
            "9 in 10 games stay within (turns)": 25,
            "Median length (minutes)": 1,
            "Mean length (minutes)": 2,
            "9 in 10 games stay within (minutes)": 2,
            "Wars per game": 1.7,
            "A wins (%)": 60,
            "Shortest game (turns)": 10,
            "Longest game (turns)": 65,
            "Standard deviation of length (turns)": 270**0.5,
            "Mean cards laid": 40,
            "Games of even length (%)": 60,
            "B wins (%)": 30,
            "C wins (%)": 10,
            "Median time until someone is out (minutes)": 0.25,
            "Mean time until someone is out (minutes)": 1,
        }
    )
    assert sheets.outcomes(findings)["Share (%)"].tolist() == pytest.approx([60, 30, 10, 0, 0, 0])


def test_the_fitted_lines_sheet():
    table = sheets.fits(wins_by("advantage", {0: 0.4, 3: 0.46, 6: 0.52}, exact=True))
    sd, figures = 6**0.5, table.query("Measure == 'Initial advantage'")
    assert dict(figures[["Figure", "Value"]].to_numpy()) == pytest.approx(
        {"Mean": 3, "SD": sd, "Slope": 0.02, "Intercept": 0.4, "R squared": 1}
        | {f"Chance at {k} SD": 0.46 + 0.02 * k * sd for k in (1, 2, 3)}
    )


def test_each_sheet_holds_the_table_of_its_name():
    workbook = sheets.workbook(WARS)
    assert {name: sheet.columns[0] for name, sheet in workbook.items()} == {
        "Summary": "Figure",
        "Outcomes": "Outcome",
        "Length in turns": "More than (turns)",
        "Length in minutes": "More than (minutes)",
        "Deck weight": "Deck weight",
        "Initial advantage": "Initial advantage",
        "Fitted lines": "Measure",
        "Aces": "Aces held",
        "Wars": "War",
        "Rules": "Setting",
    }


def test_the_sheets_name_the_top_cards_and_the_ties_as_the_rules_have_them():
    workbook = sheets.workbook(made_up(games(5), score="sum", ranks=10, ties="aside"))
    assert workbook["Tens"].columns[0] == "Tens held"
    assert not re.search("Aces|Wars", str([*workbook, *workbook["Summary"]["Figure"]]))


def test_too_few_games_leave_a_tables_interval_blank():
    mean = sheets.headline(made_up(games(1), games(1, turns=50))).iloc[1]
    assert mean.fillna("").tolist() == ["Mean length (turns)", 75, "", ""]


def test_json_has_first_out_only_with_three_or_more():
    three = made_up(games(3, first_out=10), games(1, "c", first_out=50), players=3)
    report = run_report(three.run, three.summary)
    assert report["first_out"] == {"mean": 20, "median": 10}
    assert report["outcomes"] == {"a": 3, "b": 0, "c": 1, "draw": 0, "endless": 0, "unfinished": 0}
    assert not {"first_out", "exact"} & run_report(WARS.run, WARS.summary).keys()


def test_every_deal_is_exact_in_json_and_in_words(capsys):
    report = war.simulate("ranks=3&face_down=0&shuffle=never&war_order=top-down", games="all")
    assert (report["exact"], report["games"], report["outcomes"]["endless"]) == (True, 34_650, 720)
    assert report["turns"]["mean_ci"] == [report["turns"]["mean"]] * 2 == pytest.approx([9.145889] * 2)
    cli.main("simulate --ranks 3 --face-down 0 --shuffle never --war-order top-down --games all".split())  # noqa: SIM905
    printed = " ".join(capsys.readouterr().out.split())
    assert "720 deals of 34,650, or 2.08%, can never end" in printed
    assert "Mean 9.15 turns about 40 seconds" in printed
    assert "A wins 47.85% 16,579 of 34,650" in printed
    assert "No winner 4.31% 1,492 of 34,650" in printed
    assert "±" not in printed


@pytest.mark.slow
def test_a_first_screen_needs_no_pandas():
    modules = "sheets, tiles, length_sentences, seat_sentences, win_sentences"
    code = f"import sys; from war.analysis.explore import {modules}; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.slow
@settings(max_examples=60)
@given(strategies.rules, st.sampled_from([1, 2, 10, 200]))
def test_any_small_run_is_put_into_clean_words(rules, size):
    run = Run(rules, 1, size)
    found = Findings(run, run.play(1, size))
    said = [
        *(
            say(found)
            for say in (
                length_sentences.answer,
                length_sentences.follow_up,
                length_sentences.odd_outcomes,
                length_sentences.turn_limit,
            )
        ),
        *(say(found) for say in (seat_sentences.first_out, seat_sentences.unfair_deal)),
        *(say(found) for say in (tiles.first, tiles.lengths, tiles.seats, tiles.wars)),
        *map(length_sentences.length_title, (found.turns, found.minutes)),
        length_sentences.against_standard(found, WARS),
    ]
    for curve in map(found.wins, found.measures):
        said += [say(found, curve.measure) for say in (win_sentences.title, win_sentences.definition)]
        said += [say(curve) for say in (win_sentences.slope, win_sentences.fit, tiles.strong_hands)]
    assert not re.search(
        r"\b(nan|inf|None)\b|(?<![\d.,] )(?<![\d.,])1 (turns|games|wars|cards)", str([*filter(None, said)])
    )
    assert len(sheets.workbook(found)) == 10 - 2 * (not rules.weight_varies) - rules.loses_cards
    json.dumps(run_report(run, found.summary), allow_nan=False)
