import operator
import tracemalloc
from functools import reduce
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats as scipy_stats

import war
from tests import strategies
from war import Rules
from war.analysis import tables
from war.analysis.explore import sheets
from war.analysis.findings import Findings
from war.game.fast import batch, kernel
from war.game.rules import OUTCOMES
from war.runs.blocks import complete
from war.runs.run import Run
from war.runs.tally import Tally

SOME_ENDLESS = Rules(face_down=3, shuffle="never", pickup="a-first", short="draw")


def found(summary, pace=3):
    return Findings(Run(SOME_ENDLESS, 1, summary.games), summary, pace)


@settings(max_examples=40)
@given(strategies.rules, st.sets(st.integers(2, 60)), st.randoms())
def test_any_split_into_blocks_adds_up_the_same_in_any_order(rules, cuts, random):
    run = Run(rules, 3, 60)

    def games(first, stop):  # A block of long games may come back short.
        summary = run.play(first, stop - first)
        return summary if first + summary.games == stop else summary + games(first + summary.games, stop)

    blocks = [games(*span) for span in pairwise([1, *sorted(cuts), 61])]
    random.shuffle(blocks)
    assert reduce(operator.add, blocks) == games(1, 61)


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_threads_and_short_blocks_change_nothing(threads, monkeypatch):
    run = Run(SOME_ENDLESS, 1, 2_000)
    whole = run.play(1, 2_000)
    monkeypatch.setattr(batch, "CARD_BUDGET", 20_000)
    assert complete(run, threads) == whole


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    path = tmp_path_factory.mktemp("games") / "games.csv"
    report = war.simulate(SOME_ENDLESS, games=20_000, out=path)
    return report, pd.read_csv(path, index_col="game"), complete(Run(SOME_ENDLESS, 1, 20_000))


def test_length_figures_cover_the_games_that_ended(played):
    report, games, _ = played
    ended = games[games["outcome"].isin(["a", "b", "draw"])]
    turns = ended["turns"]
    assert report["outcomes"] == {"unfinished": 0} | games["outcome"].value_counts().to_dict()
    interval = scipy_stats.t.interval(0.95, len(turns) - 1, turns.mean(), turns.sem())
    assert report["turns"].pop("mean_ci") == pytest.approx(interval)
    median, p90, p99 = np.quantile(turns, [0.5, 0.9, 0.99], method="inverted_cdf")
    assert report["turns"] == pytest.approx(
        {"mean": turns.mean(), "sd": turns.std(), "median": median, "p90": p90, "p99": p99}
        | {
            "min": turns.min(),
            "max": turns.max(),
            "shortest_game": turns.idxmin(),
            "longest_game": turns.idxmax(),
        }
    )
    assert (report["wars"]["mean"], report["cards_laid"]["mean"]) == pytest.approx(
        ended[["wars", "cards_laid"]].mean().tolist()
    )


@pytest.mark.parametrize("measure", ["weight", "advantage"])
def test_the_line_is_least_squares_over_the_games_that_someone_won(played, measure):
    report, games, _ = played
    won = games[games["outcome"].isin(["a", "b"])].assign(a_wins=lambda won: won["outcome"] == "a")
    line = scipy_stats.linregress(won[measure], won["a_wins"])
    points = won.groupby(measure)["a_wins"].agg(["mean", "size"]).query("size >= 100")["mean"]
    misses = points - (line.intercept + line.slope * points.index)
    r2 = 1 - (misses**2).sum() / ((points - points.mean()) ** 2).sum()
    expected = {"sd": games[measure].std(), "slope": line.slope, "intercept": line.intercept, "r2": r2}
    assert report[measure] == pytest.approx(expected)


def test_notable_games_are_the_first_rows_that_hold_each_record(played):
    _, games, summary = played
    ended = games[games["outcome"] != "endless"]
    winners_weight = games["weight"] * games["outcome"].map({"a": 1, "b": -1})
    assert summary.notable_games() == {
        "typical": (ended["turns"] == summary.turns.percentile(50)).idxmax(),
        "shortest": ended["turns"].idxmin(),
        "longest": ended["turns"].idxmax(),
        "deepest": games["deepest_war"].idxmax(),
        "upset": winners_weight.idxmin(),
        "endless": (games["outcome"] == "endless").idxmax(),
    }


def test_game_n_in_a_replay_is_row_n(played):
    _, games, summary = played
    for number in summary.notable_games().values():
        game, names = (
            war.replay(SOME_ENDLESS, game=number),
            ["outcome", "turns", "cards_laid", "wars", "weight", "advantage"],
        )
        assert [game[name] for name in names] == games.loc[number, names].tolist()


def test_finished_within_is_a_share_of_all_games_in_bins_of_even_width(played):
    _, games, summary = played
    table = tables.lengths(found(summary).turns.histogram())
    (width,) = set(table["Up to (turns)"] - table["More than (turns)"])
    assert width % 2 == 0
    assert table["Finished by then (%)"].iloc[-1] == pytest.approx(
        100 * (games["outcome"] != "endless").mean()
    )
    minutes = tables.lengths(found(summary, 6).minutes.histogram()).iloc[5]
    in_time = (games["outcome"] != "endless") & (
        games["cards_laid"] <= round(minutes["Up to (minutes)"] * 10)
    )
    assert minutes["Finished by then (%)"] == pytest.approx(100 * in_time.mean())


def test_wars_by_depth(played):
    _, games, summary = played
    expected = [(games["deepest_war"] >= depth).sum() for depth in (1, 2, 3, 4)]
    assert sheets.wars(found(summary))["Games with one this deep or deeper"].tolist() == expected


def test_the_normal_curve_holds_as_many_games_as_the_bars_even_when_values_skip():
    run = Run(Rules(ranks=20, suits=1), 1, 5_000)
    table = tables.wins_and_fit(Findings(run, complete(run)).advantage)
    assert set(table["Initial advantage"].diff().dropna()) == {2}
    assert table["Games on the normal curve"].sum() == pytest.approx(5_000, rel=0.01)


def test_a_wide_tally_counts_as_a_narrow_one_does():
    wide = Tally.of(np.array([900_000, -3, 900_000]))
    assert wide == Tally.of(np.array([900_000, 900_000])) + Tally.of(np.array([-3]))


# From an independent C implementation of the same rules, on a million games each.
@pytest.mark.parametrize(
    ("variant", "turns", "cards_laid", "wars"),
    [
        ("", 321.68, 381.62, 20.223),
        ("face_down=rank", 74.68, 110.26, 4.668),
        ("face_down=random", 313.0, 371.21, 19.666),
        ("face_down=3&short=last-card", 281.38, 352.34, 17.741),
        ("face_down=3&short=fewer&shuffle=pile", 266.94, 333.55, 16.77),
        ("kebmoore", 277.26, 319.69, 21.389),
        ("pyanitsa", 168.31, 199.54, 15.864),
    ],
)
def test_means_agree_with_an_independent_simulator(variant, turns, cards_laid, wars):
    report = war.simulate(variant)
    ours = [report[measure]["mean"] for measure in ("turns", "cards_laid", "wars")]
    assert ours == pytest.approx([turns, cards_laid, wars], rel=0.011)  # Four standard errors.


def test_a_table_of_four_is_summarised_as_its_rows_say():
    run = Run(Rules(players=4, ranks=11, suits=1, shuffle="never"), 1, 600)
    rows, summary = run.rows(1, 600), complete(run)
    outcomes, ended = np.array(OUTCOMES)[rows["outcome"]], rows[rows["outcome"] <= kernel.DRAW]
    assert list(summary.outcomes) == ["a", "b", "c", "d", "draw", "endless", "unfinished"]
    assert summary.outcomes == {name: (outcomes == name).sum() for name in summary.outcomes}
    assert 0 < len(ended) < 600
    assert summary.first_out == Tally.of(ended["first_out"])
    by_weight, weights = summary.by("weight"), rows["scaled_weight"] / 4
    assert by_weight.values.tolist() == sorted(set(weights))
    assert by_weight.a_wins.tolist() == [(outcomes[weights == w] == "a").sum() for w in by_weight.values]
    assert by_weight.decided.sum() == sum(summary.wins)


def test_lengths_far_apart_are_counted_as_near_ones_are():
    rows = np.zeros(6, kernel.ROW)
    rows["turns"] = [900_000, 3, 4_099, 900_000, 4_098, 3]
    summary = Run(Rules(), 1, 6).summary(rows, 11)
    assert summary.turns == Tally.of(rows["turns"])
    assert summary.first_of_length.counts.tolist() == [12, 15, 13, 11]


@pytest.mark.parametrize("games", [1, 3_000])
def test_a_summary_takes_no_more_memory_than_it_says(games):
    run = Run(Rules(players=3), 1, games)
    rows = run.rows(1, games)
    size = (run.summary(rows, 1) + run.summary(rows, 1)).nbytes
    tracemalloc.start()
    kept = [run.summary(rows, 1) + run.summary(rows, 1) for _ in range(20)]
    used = tracemalloc.get_traced_memory()[0] / len(kept)
    tracemalloc.stop()
    assert size / 2 < used <= size
