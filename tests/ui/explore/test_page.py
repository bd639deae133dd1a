"""What Explore draws, on made-up results, and that its links and command give what it shows."""

import io
import json
import re
import shlex

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings

import war
from tests import strategies
from tests.made_up import games, made_up
from tests.pages import Page, Shown, settings_of
from war import cli
from war.analysis.explore import length_sentences
from war.analysis.lengths import Lengths
from war.analysis.wins import WinCurve
from war.game.rules import hand_sizes, pack_of
from war.runs.summary import Breakdown
from war.runs.tally import Tally
from war.ui import charts, downloads, live
from war.ui.explore import plots, runs


def lengths(*turns, games=None, **more):
    return Lengths(Tally.of(np.array(turns)), games or len(turns), **more)


def curve(a_wins, games=200):
    counts = np.full(len(a_wins), games)
    return WinCurve("weight", Breakdown(np.arange(len(a_wins)) - 1.0, counts, np.array(a_wins), counts))


def test_the_length_chart_draws_both_runs_on_axes_that_hold_both():
    bins = plots.shared_bins(lengths(1, 2, 3, 4), lengths(4, 6, 6, 8))
    chart = plots.lengths(bins, 2, "bars")
    ours, standard = chart["data"]
    assert (ours["x"].tolist(), ours["y"].tolist()) == ([1, 3, 5, 7], [50, 50, 0, 0])
    assert (standard["x"].tolist(), standard["y"].tolist()) == ([0, 2, 4, 6, 8], [0, 25, 50, 25, 25])
    assert chart["layout"]["xaxis"]["range"] == [0, 8]
    assert chart["layout"]["shapes"][0]["x0"] == 2
    assert [entry["name"] for entry in charts.key_of(chart)] == ["Standard rules", "Typical game: 2 turns"]
    assert chart["layout"]["xaxis"]["title"]["text"] == "Length in turns (2 to a bar)"


def test_short_exact_lengths_have_a_bar_each():
    chart = plots.lengths(plots.shared_bins(lengths(1, 2, 2, 3, exact=True), None), 2, "bars")
    assert (chart["data"][0]["x"].tolist(), chart["data"][0]["y"].tolist()) == ([1, 2, 3], [25, 50, 25])
    across = plots.with_times(chart, 0.05)["layout"]["xaxis"]
    assert (across["range"], across["title"]["text"]) == ([0, 3.5], "Length in turns")
    assert across["ticktext"] == ["0", "1<br>3 s", "2<br>6 s", "3<br>9 s"]


def test_far_shorter_games_are_not_squeezed_into_one_bar():
    bins = plots.shared_bins(lengths(2, 4, 6), lengths(20, 1000))
    assert (bins.reach, bins.ours.edges[1]) == (24, 2)
    chart = plots.lengths(plots.shared_bins(lengths(2, 4, 6), lengths(245)), 4, "bars")
    assert (chart["layout"]["xaxis"]["range"], len(chart["data"])) == ([0, 6], 1)


def test_a_chart_in_turns_can_be_read_in_minutes():
    across = Page("/?pace=6&games=2000").charts["lengths"]["figure"]["layout"]["xaxis"]
    table = war.game_table(games=2_000)
    each = 0.1 * table["cards_laid"].sum() / table["turns"].sum()
    assert across["tickvals"][:4] == [0, 250, 500, 750]
    assert across["ticktext"][1:4] == [f"{turns}<br>{turns * each:.0f} min" for turns in (250, 500, 750)]


def outline(page, key):
    """The grey line of a chart, if it has one."""
    lines = page.charts[key]["figure"]["data"]
    return next((trace for trace in lines if trace.get("line", {}).get("color") == charts.GREY), None)


def shares_between(edges, turns):
    return 100 * np.histogram(turns, np.array(edges) + 0.5)[0] / len(turns)


def test_each_outline_is_the_standard_rules_own_figure():
    page, standard = Page("/?face_down=3&games=500"), war.game_table()
    steps = outline(page, "lengths")
    assert steps["name"] == "Standard rules"
    assert steps["y"][:-1] == pytest.approx(shares_between(steps["x"], standard["turns"]), abs=0.001)
    won = standard[standard["outcome"] != "draw"]
    for measure in ("weight", "advantage"):
        trend, line = outline(page, measure), np.polyfit(won[measure], 100 * (won["outcome"] == "a"), 1)
        assert trend["y"] == pytest.approx(np.polyval(line, trend["x"]), abs=0.001)


@pytest.mark.parametrize("sample", ["games=10", "games=100", "games=500&seed=4000000003"])
def test_a_sample_is_drawn_over_many_games_of_its_own_rules(sample):
    steps, many = outline(Page(f"/?ranks=6&{sample}"), "lengths"), war.game_table("ranks=6", games=20_000)
    assert steps["name"] == "20,000 games by these rules"
    assert steps["y"][:-1] == pytest.approx(shares_between(steps["x"], many["turns"]), abs=0.001)


def test_a_few_games_that_may_loop_without_proof_wait_for_no_outline():
    assert runs.reference(settings_of("/?face_down=random&shuffle=never&games=10")) is None


@pytest.mark.parametrize("query", ["ranks=6", "pickup=low-first"])
def test_another_pack_or_the_same_game_has_no_outline_of_the_standard_rules(query):
    page = Page(f"/?{query}&games=500")
    assert [outline(page, key) for key in ("lengths", "weight", "advantage")] == [None] * 3
    assert bool(page.texts(".war-change")) == (query == "ranks=6")


def test_a_trend_stops_where_it_would_leave_the_possible():
    trend = plots.wins(curve([0, 0, 20, 180, 200, 200]), None, (0.5, ""), "")["data"][2]
    assert trend["x"].tolist() == [0, 3]


def test_a_rule_that_no_main_control_shows_is_said_beside_the_answer():
    page = Page("/?face_down=3&suits=2&turn_limit=100&games=10")
    assert page.texts(".war-asides p") == ["Also changed: two suits, 100-turn limit. Reset"]
    assert page.after("Reset").request.query == "face_down=3&games=10"


@pytest.mark.parametrize(("ours", "more"), [(3.6, " (3.6 minutes against 14.4)"), (3.4, "")])
def test_a_difference_gives_both_times_where_whole_minutes_would_not_add_up(ours, more):
    found, standard = made_up(games(1_000, minutes=ours), ranks=6), made_up(games(1_000, minutes=14.4))
    assert (
        length_sentences.against_standard(found, standard)
        == f"11 minutes shorter than with the standard rules{more}."
    )


def test_finished_within_stays_short_of_all_when_some_never_end():
    minutes = {"unit": "minutes", "step": 0.5}
    bins = plots.shared_bins(lengths(2, 4, games=4, **minutes), lengths(4, 4, **minutes))
    ours, standard = plots.lengths(bins, 1, "within")["data"]
    assert (ours["x"].tolist(), ours["y"].tolist(), standard["y"].tolist()) == (
        [0, 1, 2],
        [0, 25, 50],
        [0, 0, 100],
    )


def test_the_win_chart_has_the_chances_their_intervals_the_trend_and_the_standard_rules():
    chart = plots.wins(curve([50, 100, 150]), curve([80, 100, 120]), (0.25, "A fair share"), "")
    band, dots, trend, standard = chart["data"]
    assert (dots["x"].tolist(), dots["y"].tolist()) == ([-1, 0, 1], [25, 50, 75])
    assert band["y"].tolist() == pytest.approx([31.5, 56.9, 80.6, 68.5, 43.1, 19.4], abs=0.4)
    assert (trend["y"].tolist(), standard["y"].tolist()) == (pytest.approx([25, 75]), [40, 60])
    assert chart["layout"]["shapes"][0]["y0"] == 25


def test_error_bars_reach_the_ends_of_the_intervals():
    bars = charts.points([1], [50], [48], [55], "", charts.GREEN, "")["error_y"]
    assert (bars["arrayminus"].tolist(), bars["array"].tolist()) == ([2], [5])


def test_the_page_shows_the_commands_figures_and_its_links_lead_to_those_games():
    page, report = (
        Page("/?face_down=3&seed=7&games=2000&open=more-figures"),
        war.simulate("face_down=3", seed=7, games=2000),
    )
    turns = report["turns"]
    assert (page.tiles["Typical (median)"], page.tiles["Longest"]) == (
        f"{turns['median']} turns",
        f"{turns['max']:,} turns",
    )
    ours, standard = war.game_table("face_down=3", seed=7, games=2000), war.game_table()
    saved = round((standard["cards_laid"].median() - ours["cards_laid"].median()) * 3 / 60)
    assert page.texts(".war-change")[0].startswith(f"{saved} minutes shorter than with the standard rules")
    for label, figure in (("A typical game", "median"), ("The shortest", "min"), ("The longest", "max")):
        there = settings_of(page.links[label])
        assert war.replay(there.rules, seed=there["seed"], game=there["game"])["turns"] == turns[figure]
    assert page.links["Need it shorter?"] == "./odds?face_down=3&games=2000&seed=7&played=0&minutes=15"


def test_the_offered_command_writes_the_games_shown(monkeypatch, tmp_path):
    monkeypatch.setattr(downloads, "MOST_ROWS", 100)
    monkeypatch.chdir(tmp_path)
    page = Page("/?face_down=1&low_beats_high=true&seed=9&games=500&open=more-figures")
    assert cli.main(shlex.split(page.texts(".war-command")[0])[1:]) == 0
    table = pd.read_parquet("games.parquet")
    assert page.csv("weight")[1]["Games"].tolist() == table.groupby("weight").size().tolist()
    assert page.tiles["Longest"] == f"{table['turns'].max():,} turns"


def test_the_downloads_hold_the_run(tmp_path):
    page = Page("/?face_down=1&games=2000&seed=5")
    war.simulate("face_down=1", games=2000, seed=5, out=tmp_path / "games.csv")
    written = (tmp_path / "games.csv").read_bytes()
    assert page.file("games.csv") == ("war_face-down-1_seed-5_2000-games.csv", written)
    turns = pd.read_parquet(io.BytesIO(page.file("games.parquet")[1]))["turns"]
    assert turns.tolist() == pd.read_csv(io.BytesIO(written))["turns"].tolist()
    sheets = pd.read_excel(io.BytesIO(page.file("summary.xlsx")[1]), None, engine="openpyxl")
    facts = dict(sheets["Rules"].to_numpy())
    assert (facts["face_down"], facts["seed"], facts["version"]) == ("1", "5", war.__version__)
    assert sheets["Length in turns"]["Games"].sum() == 2000


@pytest.mark.parametrize("take", [war.chart, war.table])
def test_deck_weight_is_refused_by_name_with_equal_shares(take):
    with pytest.raises(war.InputError, match="equal shares"):
        take("split=equal", "weight", games=200)


def test_a_pack_with_no_ties_keeps_its_file_of_wars():
    assert Page("/?suits=1&games=200").csv("wars")[1]["Per game that ended"].tolist() == [0] * 4


def test_every_deal_gives_exact_figures_and_its_longest_game_opens_as_a_deal():
    rules = "face_down=0&shuffle=never&war_order=top-down&ranks=3"
    page = Page(f"/?{rules}&games=500&open=more-figures").after("Play all 34,650 deals")
    assert page.texts(".war-done") == ["All 34,650 deals: exact"]
    assert "720 deals of 34,650" in page.text
    assert "±" not in page.text
    there = settings_of(page.links["The longest"])
    assert (page.tiles["Longest"], war.replay(rules, a=there["a"], b=there["b"])["turns"]) == ("37 turns", 37)


@pytest.mark.parametrize("query", ["ranks=3", "shuffle=never&ranks=4"])
def test_where_not_every_deal_can_be_played_the_page_quietly_samples(query):
    page = Page(f"/?{query}&games=all")
    assert (page.texts(".war-notice"), page.texts(".war-done")) == ([], ["100,000 games"])
    assert "These games are a sample. Every deal can be played only with a small pack" in page.text
    assert "games" not in page.data["understood"]


@pytest.mark.slow
def test_an_uneven_deal_is_mended_by_one_button():
    page = Page("/?players=3&games=50000")
    assert "A gets 18 cards and the others 17" in page.text
    assert "The first player is typically out after" in page.texts(".war-says")[0]
    wins = war.simulate("players=3", games=50_000)["outcomes"]
    each = (wins["b"] + wins["c"]) / 100_000
    assert page.texts(".war-asides p") == [
        f"The deal is uneven, and B and C each win only about {each:.1%}. Even it"
    ]
    assert "The deal is fair: 17 cards each." in page.after("Even it").text


def test_never_shuffling_is_said_to_be_a_turned_side_pile():
    assert "turning a side pile over" in Page("/?shuffle=never&games=10").texts(".war-hint")[0]


def test_the_neighbours_are_one_step_of_each_slider_or_one_deal_away():
    assert runs.neighbours(settings_of("/?shuffle=pile&games=1000&view=log")) == [
        "face_down=3&shuffle=pile&games=1000&view=log",
        "face_down=1&shuffle=pile&games=1000&view=log",
        "games=1000&view=log",
        "shuffle=pile&games=2000&view=log",
        "shuffle=pile&games=500&view=log",
        f"shuffle=pile&games=1000&seed={runs.next_seed(settings_of('/?'))}&view=log",
    ]
    assert runs.beginning(settings_of("/?games=1M").run) == settings_of("/?").run


def test_a_neighbour_drawn_ahead_is_the_page_that_its_own_link_gives(monkeypatch):
    monkeypatch.setattr(live, "WAIT_FOR_NEIGHBOURS", 600)
    (ahead,) = Page("/?games=100", ahead=["face_down=3&games=100", "games=10000000"]).data["ahead"]
    assert (ahead["query"], ahead["parts"]) == (
        "face_down=3&games=100",
        Page("/?face_down=3&games=100").data["parts"],
    )


def test_a_small_pack_says_what_unlocks_exact_answers():
    page = Page("/?ranks=3&games=10")
    assert page.texts(".war-asides p")[-1] == "Never shuffle to unlock exact answers."
    assert page.after("Never shuffle").texts(".war-asides p")[-1] == "Play all 34,650 deals"
    assert "unlock" not in Page("/?games=10").text + Page("/?ranks=3&face_down=random&games=10").text


@pytest.mark.parametrize(("rules", "played"), [("", 25), ("players=4&", 25), ("ranks=6&", 1)])
def test_how_much_longer_opens_on_a_time_that_many_games_outlast(rules, played):
    assert Page(f"/?{rules}games=500").links["How much longer?"] == f"./odds?{rules}games=500&played={played}"


def test_the_page_opens_with_each_figure_once_and_none_of_our_own_terms():
    page = Page("/?")
    for unseen in page.soup.select("details"):
        unseen.decompose()
    assert (page.text.count("245 turns"), page.text.count("14 minutes")) == (1, 1)
    axes = [chart["figure"]["layout"]["xaxis"]["title"]["text"] for chart in page.charts.values()]
    assert not re.search("seed|weight|parquet|habit", " ".join([page.text, *axes]), re.IGNORECASE)


@pytest.mark.slow
@settings(max_examples=15)
@given(strategies.rules_with(turn_limit=60))
@example(war.Rules(ties="aside", split="equal", score="sum", ranks=10))
@example(war.Rules(suits=1, ranks=20))
def test_the_page_never_speaks_of_what_cannot_happen(rules):
    folds = "how-to-play.more-figures.weight-spread.advantage-spread"
    page = Page(f"/?{rules.query}&games=200&ours=900+900&open={folds}")
    said = Shown(page.data["parts"]["lead"] + page.data["parts"]["rest"])
    for command in said.soup.select("details"):
        command.decompose()
    text = said.text.replace("so there are no wars", "")
    assert bool(re.search(r"\bwars?\b|Wars", text)) == rules.has_wars
    assert bool(re.search("[Ww]eight|stronger|Strength|upset", text)) == rules.weight_varies
    assert not re.search(r"\b[Aa]ces?\b", text) or pack_of(rules).has_faces
    assert bool(re.search(r"does about \d+ sums?\b", text)) == (rules.cards_up == 2 <= min(hand_sizes(rules)))


@pytest.mark.parametrize(
    ("fold", "words"),
    [
        ("how-to-play", ["Shuffle the pack"]),
        ("weight-spread", ["R²", "× weight", "Mean + 3 SD", "Games by deck weight"]),
        ("advantage-spread", ["× advantage", "Mean + 1 SD"]),
        ("wars", ["How often wars happen"]),
        ("more-figures", ["Even number of turns", "Mean cards laid", "Standard deviation"]),
    ],
)
def test_what_is_folded_away_opens_by_link(fold, words):
    shut, opened = Page("/?").text, Page(f"/?open={fold}").text
    assert [(word in shut, word in opened) for word in words] == [(False, True)] * len(words)


def test_the_spread_chart_counts_the_games_at_each_value():
    bars, normal = plots.spread(curve([50, 100, 150]))["data"]
    assert (bars["x"].tolist(), bars["y"].tolist()) == ([-1, 0, 1], [200, 200, 200])
    assert normal["y"].tolist() == pytest.approx([138.5, 293, 138.5], abs=0.3)


def test_the_log_view_has_a_finding_of_its_own_where_the_tail_is_straight():
    title = Page("/?view=log&unit=minutes").charts["lengths"]["title"]
    assert title == "Past the typical game, the share still going halves every 11 minutes"
    minutes = war.game_table()["cards_laid"] / 20
    assert (minutes > 41).mean() / (minutes > 30).mean() == pytest.approx(1 / 2, abs=0.03)
    assert Page("/?view=log&games=1000").charts["lengths"]["title"].startswith("Half of games")


@pytest.mark.parametrize(
    "query", ["face_down=3&low_beats_high=true&seed=7&games=500&pace=6", "ranks=2&shuffle=never&games=all"]
)
def test_reproduce_this_gives_the_pages_figures(query, capsys):
    page = Page(f"/?{query}")
    command, python, _ = page.texts(".war-command")
    assert cli.main(shlex.split(command)[1:]) == 0
    assert page.answer in " ".join(capsys.readouterr().out.split())
    assert cli.main([*shlex.split(command)[1:], "--json"]) == 0
    report = eval(python.removeprefix("import war "))
    assert report == json.loads(capsys.readouterr().out)
    figures = page.csv("figures")[1].set_index("Figure")["Value"]
    assert figures["Mean length (turns)"] == pytest.approx(report["turns"]["mean"])
    assert page.charts["lengths"]["command"] == command


@pytest.mark.parametrize("key", ["lengths", "weight", "advantage", "weight-counts", "averages"])
def test_each_chart_stands_alone_with_the_three_sliders(key):
    page = Page(f"/?only={key}&ours=200+300&games=100")
    assert list(page.charts) == [key]
    sliders = [slider["data-name"] for slider in page.soup.select("[type=range]")]
    assert sliders == ["face_down", "shuffle", "games"]
