"""What the sections show for made-up results, and that the real page's links, files and command agree."""

import json
import re
import shlex
from urllib.parse import parse_qsl, urlencode, urlsplit

import htpy
import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

import war
from tests.analysis.compare import made_up
from tests.analysis.compare.made_up import about, games
from tests.pages import Page, Shown, first_reply, settings_of
from war import Rules
from war.analysis.stats import share
from war.cli import main
from war.game.rules import OPTIONS
from war.runs.scheduler import Progress
from war.ui import live
from war.ui.compare import rule_map, strategy, variants
from war.ui.provenance import LONGEST_STEM


def shown(section):
    answer = section.whole()
    return Shown(htpy.fragment[answer.lead, answer.rest])


def figure(page, key):
    """A chart, which Plotly must accept."""
    drawn = page.charts[key]["figure"]
    go.Figure(json.loads(json.dumps(drawn).replace("$ink", "black")))
    return drawn


def spans(page, kind):
    """Where the parts of a ranking's bars lie, in percent of its width."""
    styles = [part["style"].replace("%", "").split("; ") for part in page.soup.select(f".war-track .{kind}")]
    return [tuple(float(style.partition(": ")[2]) for style in both) for both in styles]


def test_side_by_side_draws_the_typical_game_with_its_interval():
    played = {"default": games([*range(101, 300), 9_000]), "face_down=3": games([400] * 200)}
    page = shown(variants.SideBySideView(settings_of("/compare"), made_up.side_by_side(played)))
    assert page.texts(".war-ranking li") == ["Two face down10.0 min ± 0.8", "Three face down20 min"]
    assert [width for _, width in spans(page, "war-bar")] == pytest.approx([49, 98], abs=0.2)
    assert spans(page, "war-whisker") == [pytest.approx((45.6, 7.1), abs=0.1)]
    bars, _ = figure(page, "typical-minutes")["data"]
    assert (bars["x"], bars["error_x"]["array"]) == ([10, 20], pytest.approx([0.75, 0]))


def test_side_by_side():
    played = {"wojna": games([100, 300], times=2_000), "face_down=3": games([380, 420], times=2_000)}
    page = shown(variants.SideBySideView(settings_of("/compare?seed=7"), made_up.side_by_side(played)))
    assert page.links == {
        "Wojna": "./?face_down=1&ranks=6&seed=7",
        "Three face down": "./?face_down=3&seed=7",
    }
    picture = page.charts["typical-minutes"]
    assert picture["rules"].startswith(
        "Wojna: 24 cards (six ranks), one face down. Other rules are standard."
    )
    assert page.texts(".war-rules-now") == [
        f"The rules now. The variants are “Wojna” and “Three face down”. {picture['rules']}"
    ]
    assert picture["games"] == "4,000 games each, seed 7"

    short, long = (dict(zip(line["x"], line["y"], strict=True)) for line in figure(page, "finished")["data"])
    assert [short[at] for at in (96, 102, 294, 300)] == [0, 50, 50, 100]
    assert [long[at] for at in (300, 384, 420)] == [0, 50, 100]
    short = figure(page, "lengths")["data"][0]
    assert [(x, y) for x, y in zip(short["x"], short["y"], strict=True) if y] == [(99, 50), (297, 50)]
    long = figure(page, "lengths")["data"][1]
    assert [(x, y) for x, y in zip(long["x"], long["y"], strict=True) if y] == [(381, 50), (417, 50)]


@pytest.mark.parametrize("measure", ["weight", "advantage"])
def test_each_variant_has_its_own_chances_band_and_colour(measure):
    def played(wins):
        """Of 400 games at a value of -3 and 400 at 5, A wins so many."""
        rows = np.repeat(games([9] * 4, outcomes="abab"), [wins[0], 400 - wins[0], wins[1], 400 - wins[1]])
        rows["scaled_weight"], rows["advantage"] = np.repeat([-6, 10], 400), np.repeat([-3, 5], 400)
        return rows

    compared = made_up.side_by_side({"default": played([100, 300]), "face_down=3": played([180, 220])})
    drawn = figure(shown(variants.SideBySideView(settings_of("/compare?open=deal"), compared)), measure)[
        "data"
    ]
    bands, lines = drawn[::2], drawn[1::2]
    assert [(line["name"], line["x"], line["y"]) for line in lines] == [
        ("Two face down", [-3, 5], [25, 75]),
        ("Three face down", [-3, 5], [45, 55]),
    ]
    assert [band["y"] for band in bands] == [[29.47, 78.99, 70.53, 21.01], [49.9, 59.8, 50.1, 40.2]]
    assert [band["fillcolor"] for band in bands] == [line["line"]["color"] for line in lines]
    assert bands[0]["fillcolor"] != bands[1]["fillcolor"]


def test_the_heat_map():
    figures = [about(100), about(200), about(500), about(20)]
    found = made_up.rule_map(figures, endless=[0, 0, 0, 300], face_down="1,rank", shuffle="trick,never")
    page = shown(rule_map.MapView(settings_of("/compare?games=50"), found))
    assert page.texts(".war-map th") == [
        "Face-down cards in a war",
        "Mix each trick",
        "Never shuffle",
        "1",
        "The tied card's value",
    ]
    cells = page.soup.select(".war-map a")
    assert [cell.get_text(" ") for cell in cells] == ["100", "200", "500", "20 30% do not end"]
    assert [cell.get("style", "")[-5:-1] for cell in cells] == ["0.05", "0.22", "0.75", ""]
    assert cells[1]["href"] == "./?face_down=1&shuffle=never&games=50"
    (picture,) = figure(page, "map")["data"]
    assert (picture["z"], picture["text"]) == (
        [[0, 0.25], [1, 0]],
        [["100", "200"], ["500", "20<br>30% do not end"]],
    )


def test_the_opening_map_explains_its_games_and_spells_out_its_rules():
    page = Page("/compare?section=map&games=10&ranks=4")
    assert "each variant plays half of the 10 games." in page.text
    assert page.texts(".war-rules-now") == [f"The rules now. {page.charts['map']['rules']}"]
    assert "half of" not in Page("/compare?section=map&across=jokers&games=10").text
    assert page.soup.select_one("[data-name=down_values]")["placeholder"] == "For example: 0 to 10"
    assert page.charts["map"]["rules"] == (
        "Shared rules: 16 cards (four ranks, four suits), two players. The rest are standard."
    )


def test_noise_is_not_painted_as_a_pattern():
    found = made_up.rule_map([about(100, 5), about(108, 5)], shuffle="trick,pile")
    assert figure(shown(rule_map.MapView(settings_of("/compare"), found)), "map")["data"][0]["z"] == [
        [0, 0.1]
    ]


def test_numbers_across_are_lines_whose_points_lead_to_explore():
    figures = [about(30, 3), about(10), None, about(5, 2)]
    found = made_up.rule_map(figures, endless=[0, 0, 0, 500], suits="1,2", ranks="9,3")
    page = shown(rule_map.MapView(settings_of("/compare?open=variants"), found))
    one, two = figure(page, "map")["data"]
    assert (one["name"], one["x"], one["y"], two["y"]) == ("One suit", [3, 9], [10, 30], [5, None])
    assert (one["error_y"]["array"], one["error_y"]["arrayminus"]) == ([1, 3], [1, 3])
    assert one["meta"]["links"] == ["./?ranks=3&suits=1", "./?ranks=9&suits=1"]
    assert (one["marker"]["symbol"][0], two["marker"]["symbol"][0]) == ("circle", "circle-open")
    assert page.texts(".war-map tbody tr") == ["930–", "310550% do not end"]


def test_log_axes_leave_out_zeros():
    shares = made_up.rule_map([share(0, 1_000), share(960, 1_000)], "endless", ranks="24,25")
    page = shown(rule_map.MapView(settings_of("/compare?scale=log"), shares))
    assert figure(page, "map")["data"][0]["y"] == [None, 96]
    assert "Log axes leave out" in page.text
    assert [figure(page, "map")["layout"][axis]["type"] for axis in ("xaxis", "yaxis")] == ["log", "log"]


def test_strategy():
    found = made_up.habits(Rules(players=4), {"high-first": 6_000, "low-first": 1_000})
    page = shown(strategy.StrategyView(settings_of("/compare"), found))
    assert page.texts(".war-ranking li")[:2] == ["No habit25% by symmetry", "High cards first60% ± 1"]
    assert page.links["Low cards first"] == "./?a_pickup=low-first&players=4"
    drawn = figure(page, "habits")
    assert (drawn["data"][0]["x"], drawn["layout"]["shapes"][0]["x0"]) == ([25, 60, 10, 50, 50], 25)
    high_first = figure(page, "habits-by-face-down")["data"][1]
    assert (high_first["name"], high_first["y"]) == ("High cards first", [50, 50, 60, 50, 50, 50])
    assert high_first["error_y"]["array"][2] == pytest.approx(0.96, abs=0.01)


def test_strategys_bars_and_picture_show_the_games_that_do_not_end():
    found = made_up.habits(Rules(shuffle="never"), {"high-first": 6_000}, endless={"low-first": 3_000})
    page = shown(strategy.StrategyView(settings_of("/compare"), found))
    assert page.texts(".war-ranking li")[2] == "Low cards first50% ± 1 · 30.0% do not end"
    assert spans(page, "war-reach") == [(0, 98)]
    drawn = figure(page, "habits")
    assert [trace["x"] for trace in drawn["data"][:2]] == [[50, 60, 50, 50, 50], [0, 0, 80, 0, 0]]
    assert drawn["layout"]["yaxis2"]["ticktext"][2] == "<b>50%</b> ± 1 · 30.0% do not end"
    assert page.charts["habits"]["key"][-1]["name"] == "Faint: the game does not end"


def test_different_comparisons_get_different_file_names():
    def name(*texts, **more):
        query = urlencode({f"v{place}": text for place, text in enumerate(texts, 1)} | more)
        return (
            Page(f"/compare?{query}&games=5")
            .charts["typical-minutes"]["file"]
            .removesuffix("_typical-minutes")
        )

    assert name("turn_limit=9", "turn_limit=9&face_down=3", pace=2.5) == (
        "war_turn-limit-9_compare_standard_vs_face-down-3_seed-1_5-games_pace-2.5"
    )
    assert name("bataille", "default") == "war_compare_bataille_vs_standard_seed-1_5-games_pace-3"
    long = [
        f"shuffle=never&short=last-card&face_down={n}&jokers={n}&ranks={n + 9}&turn_limit={n}"
        for n in range(5)
    ]
    one, other = name(*long, "jokers=1"), name(*long, "jokers=2")
    assert one != other
    assert len(one) == LONGEST_STEM
    grid = "section=map&shuffle=pile&down=suits&down_values=1,4&across=ranks&across_values=2..9"
    assert Page(f"/compare?{grid}&seed=2&games=10").csv("map")[0] == (
        "war_shuffle-pile_vary_suits-1-4_ranks-2to9_seed-2_10-games_pace-3_median.csv"
    )


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("jokers=2", {"v1": "jokers=2", "v2": "face_down=1&jokers=2", "v3": "face_down=3&jokers=2"}),
        ("v3=Bataille", {"v3": "bataille", "v4": "face_down=3&ranks=8"}),
        ("v1=default&v6=wojna", {"v1": "default", "v6": "wojna"}),
    ],
)
def test_the_variants_that_a_link_opens_on(query, expected):
    page = Page(f"/compare?games=1&{query}")
    assert json.loads(page.soup.select_one("[data-variants]")["data-variants"]) == expected


def test_the_page_and_the_command_compare_alike():
    page = Page("/compare?v1=bataille&v2=ranks%3D8&games=300&seed=5&pace=2")
    name, table = page.csv("figures")
    report = war.compare(["bataille", "ranks=8"], games=300, seed=5)
    row = table.set_index("Figure").loc["Mean minus the first (turns)"].iloc[1]
    assert [row["95% low"], row["95% high"]] == pytest.approx(report["differences"][0]["turns_mean_ci"])
    assert name == "war_ranks-8_compare_bataille_vs_standard_seed-5_300-games_pace-2_figures.csv"
    assert page.texts(".war-ranking a") == ["Bataille", "Two face down"]


def test_side_by_side_and_explore_give_the_same_minutes():
    page = Page("/compare?v1=default&v2=face_down%3D1&games=300")
    typical = page.answer.removeprefix("“Two face down” is quickest: a")
    assert Page(page.links["Two face down"]).answer == f"A{typical}"


def simulated(address):
    query = dict(parse_qsl(urlsplit(address).query))
    size = {name: query.pop(name) for name in ("games", "seed", "pace") if name in query}
    return war.simulate(Rules(**query), games=size["games"], seed=size.get("seed", 1))


def test_a_maps_links_and_command_give_its_figures(tmp_path, monkeypatch):
    page = Page(
        "/compare?section=map&across=jokers&down=ranks&down_values=3,4&figure=mean&ranks=9&low_beats_high=true&games=40&seed=3&pace=2"
    )
    for line in figure(page, "map")["data"]:
        assert [simulated(link)["turns"]["mean"] for link in line["meta"]["links"]] == line["y"]
    monkeypatch.chdir(tmp_path)
    assert main(shlex.split(page.texts(".war-command")[0])[1:]) == 0
    pd.testing.assert_frame_equal(pd.read_csv("variants.csv"), page.csv("map")[1])


def test_the_opening_map_keeps_its_figures():
    page = Page("/compare?section=map&ranks=5&games=41&figure=p90")
    cell = page.soup.select(".war-map tbody tr")[12].select("a")[2]
    assert cell["href"] == "./?face_down=rank&shuffle=pile&ranks=5&games=41"
    assert cell.text == str(war.simulate("face_down=rank&shuffle=pile&ranks=5", games=21)["turns"]["p90"])
    assert "_21-games_" in page.csv("map")[0]


def test_an_impossible_variant_is_refused_by_name_and_its_values_can_be_mended():
    page = Page("/compare?section=map&across=ranks&across_values=49..51")
    assert page.texts(".war-notice")[0].startswith("The variant ranks=51 cannot be played.")
    assert page.soup.select("textarea[data-name=across_values]")


def test_length_by_pack_size_names_its_pack_and_speaks_of_cards():
    page = Page("/compare?section=map&games=400&ranks=3&jokers=1").after("Length by pack size")
    (line,) = figure(page, "map")["data"]
    turns, table = dict(zip(line["x"], line["y"], strict=True)), page.csv("map")[1]
    assert turns[52] == war.simulate(games=400)["turns"]["mean"]
    assert page.answer == (
        "Double the pack from 52 cards to 104 (13 ranks to 26), and the average game is "
        f"about {turns[104] / turns[52]:.0f} times as long."
    )
    assert page.texts(".war-rules-now") == [
        "The rules now. Shared rules: four suits, two face down, tricks mixed, two players. The rest are "
        "standard. They hold for this chart alone."
    ]
    assert figure(page, "map")["layout"]["xaxis"]["title"]["text"] == "Cards in the pack"
    assert table.iloc[:, 0].tolist() == table["cards"].tolist() == line["x"]
    box = page.soup.select_one("[data-name=across_cards]")["data-fallback"]
    assert box == "16, 24, 32, 40, 52, 64, 80, 104"
    typed = re.sub("across_values=[^&]*", urlencode({"across_cards": box}), page.link)
    assert figure(Page(typed), "map") == figure(page, "map")


def test_the_other_ready_questions():
    opening = Page("/compare?section=map&games=2000&ranks=3&jokers=1&across=suits")
    endless, players = map(opening.after, ["Endless games by pack size", "Length by players"])
    assert "every odd number gives more endless games" in endless.text
    shares = endless.csv("map")[1].set_index("ranks")["not_ended_percent"]
    assert (shares[24], shares[25]) == (0, pytest.approx(96, abs=2))
    assert "plays a tenth of the 2,000 games" in endless.text
    assert endless.texts(".war-ready [aria-current]") == ["Endless games by pack size"]
    assert players.texts(".war-ready [aria-current]") == ["Length by players"]
    assert players.csv("map")[1]["rules"].tolist()[1:] == [
        f"ranks=3&jokers=1&players={n}" for n in range(3, 7)
    ]


@pytest.mark.parametrize("values", ["down_values=zzz", "across_values=3,4&across_cards=8,12"])
def test_values_that_are_passed_over_get_a_notice(values):
    link = f"/compare?section=map&across=ranks&games=2&{values}"
    name = values.partition("=")[0]
    assert name in Page(link).texts(".war-notice")[0]
    with pytest.raises(war.InputError, match=name):
        war.vary(link)


def test_games_that_mostly_end_are_not_too_few():
    page = Page("/compare?section=map&across=short&ranks=7&jokers=1&shuffle=never&games=5000")
    assert "few" not in page.answer
    assert re.search(r"only the games that end, and (\d% to )?7% do not", page.text)


def test_32_and_40_give_or_take_3_are_not_within_the_noise():
    page = Page(
        "/compare?section=map&across=shuffle&down=none&figure=win&players=4&suits=2&ranks=3&games=1000"
    )
    assert page.answer == "A's chance of winning runs from 32% to 40%."


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("split=equal&figure=weight", "With equal shares no hand is stronger than another"),
        ("suits=1&figure=wars", "With this pack there is never a tie"),
        ("ties=aside&figure=wars&across=suits", "The mean number of ties runs from"),
        ("figure=first_out", "With two players, nobody is out"),
    ],
)
def test_a_figure_that_the_rules_leave_no_room_for_is_refused(query, answer):
    assert Page(f"/compare?section=map&down=none&ranks=4&games=200&{query}").answer.startswith(answer)


def test_half_of_the_table_and_two_charts_are_folded_away():
    link = "/compare?ranks=4&games=2000"
    folded, whole = Page(link), Page(f"{link}&open=more-figures.weight")
    rows = [page.texts(".war-figures tbody th") for page in (folded, whole)]
    assert (len(rows[0]), sorted(rows[1])) == (7, sorted(set(folded.csv("figures")[1]["Figure"])))
    assert list(whole.charts) == [*folded.charts, "weight", "advantage"]
    assert whole.soup.select("figure[data-key=weight] .war-data")


@pytest.mark.parametrize("label", rule_map.READY)
def test_a_ready_question_changes_only_the_map(label):
    mine = "ranks=6&players=4&games=2&v1=wojna&v2=default&v3=jokers%3D1&minutes=30&unit=minutes"
    after = dict(
        parse_qsl(Page(f"/compare?section=map&across=jokers&down=suits&{mine}").after(label).request.query)
    )
    assert after == {"section": "map", **dict(parse_qsl(mine)), **rule_map.READY[label]}


@pytest.mark.parametrize(
    ("rules", "ranks"), [("", [4, 6, 8, 10, 13, 16, 20, 26]), ("suits=8", [4, 6, 8, 10, 13, 16, 20])]
)
def test_the_pack_size_question_takes_my_rules_as_far_as_they_go(rules, ranks):
    page = Page(f"/compare?section=map&games=2&{rules}").after("Length by pack size").after("Use my rules")
    assert not page.texts(".war-notice")
    assert page.csv("map")[1]["ranks"].tolist() == ranks


def test_a_map_with_its_own_rules_plays_and_edits_those():
    page = Page("/compare?section=map&ranks=6&games=20&across=players&map_rules=ranks%3D4%26face_down%3D1")
    assert page.csv("map")[1]["rules"][0] == "face_down=1&ranks=4"
    assert "--face-down 1 --ranks 4" in page.texts(".war-command")[0]
    edited = {
        control["data-name"]: control.get("data-variant") for control in page.soup.select("[data-name]")
    }
    assert {edited[name] for name in edited if name in (*OPTIONS, "preset")} == {"map_rules"}
    assert page.after("Use my rules").csv("map")[1]["rules"][0] == "ranks=6"


def test_strategys_links_give_its_figures_at_any_seed():
    page = Page("/compare?section=strategy&ranks=6&games=200&seed=9")
    table = page.csv("habits")[1].query("`Face down` == 2").set_index("Habit")
    for habit in page.texts(".war-ranking a")[1:]:
        won = simulated(page.links[habit])["outcomes"]
        assert table.loc[habit, "A wins (% of all games)"] == pytest.approx(100 * won["a"] / 200)


def test_strategy_answers_at_full_size_before_the_other_rows_and_offers_no_picture_until_they_are_played(
    monkeypatch,
):
    def own_rules_played(visitor, tasks, *_, **__):
        (sweep,) = tasks
        result = sweep.play(1, 100)
        while not all(sample and sample.games == 1_000 for sample in result.samples[10:15]):
            result += sweep.play(result.games + 1, 100)
        return Progress([result], result.games, sweep.games, False)

    link = "/compare?section=strategy&ranks=4&games=1000"
    whole = Page(link)
    monkeypatch.setattr(live.SCHEDULER, "watch", own_rules_played)
    early = Shown("".join(first_reply(link)["parts"].values()))
    assert (early.answer, early.charts["habits"]) == (whole.answer, whole.charts["habits"])
    assert early.charts["habits-by-face-down"]["games"] == "100 to 1,000 games each, seed 1"
    assert {button.get("aria-disabled") for button in early.soup.select("[data-job=picture]")} == {"true"}


def test_a_slow_habit_is_marked():
    found = made_up.habits(Rules(), {}, played=100)
    found.habits[11] = found.habits[11]._replace(slow=True)
    page = shown(strategy.StrategyView(settings_of("/compare"), found))
    assert page.texts(".war-ranking li")[1].endswith("· only 100 games")
    assert "must do for “High cards first” with two face down (100 games)." in page.text
    assert "war vary" not in page.text


def test_a_slow_cell_of_the_map_is_marked_and_no_command_claims_to_give_it():
    found = made_up.rule_map([about(10), about(20)], shuffle="trick,never")
    found.samples[1] = found.samples[1]._replace(games=100, slow=True)
    page = shown(rule_map.MapView(settings_of("/compare"), found))
    assert page.texts(".war-map a") == ["10 ± 1", "20 ± 1only 100 games"]
    assert "a smaller sample must do for no shuffling (100 games)." in page.text
    assert "war vary" not in page.text


def reproduced(page, capsys):
    """What "Reproduce this" gives, which must be the same from the command and from Python."""
    command, python, _ = (node.get_text() for node in page.soup.select(".war-command"))
    assert main([*shlex.split(command.removesuffix(" --out variants.csv"))[1:], "--json"]) == 0
    report = eval(python.removeprefix("import war\n"))
    assert json.loads(capsys.readouterr().out) == report
    return report


def test_reproduce_side_by_side_and_the_map(capsys):
    page = Page("/compare?v1=wojna&v2=ranks%3D5&games=200&seed=4&pace=2")
    means = page.csv("figures")[1].query("Figure == 'Mean (turns)'")["Value"].tolist()
    assert [one["turns"]["mean"] for one in reproduced(page, capsys)["variants"]] == pytest.approx(means)
    page = Page("/compare?section=map&ranks=4&games=41&seed=4&pace=2")
    means = page.csv("map")[1]["mean_turns"].tolist()
    assert [one["turns"]["mean"] for one in reproduced(page, capsys)["variants"]] == pytest.approx(means)


def test_reproduce_strategy(capsys):
    page = Page("/compare?section=strategy&ranks=5&face_down=1&games=200&seed=4")
    wins = [one["outcomes"]["a"] / 2 for one in reproduced(page, capsys)["variants"]]
    assert wins[1:] == pytest.approx(figure(page, "habits")["data"][0]["x"][1:])


@pytest.mark.parametrize(
    ("view", "names"),
    [
        ("", ["typical-minutes", "lengths", "finished", "weight", "advantage"]),
        ("section=map", ["map"]),
        ("section=strategy", ["habits", "habits-by-face-down"]),
    ],
)
def test_each_chart_stands_alone(view, names):
    link = f"/compare?{view}&ranks=4&games=2000"
    whole = Page(f"{link}&open=deal").charts
    assert list(whole) == names
    for name in names:
        assert Page(f"{link}&only={name}").charts == {name: whole[name]}


def test_a_side_pile_offers_the_way_back_to_a_strategy():
    page = Page("/compare?section=strategy&shuffle=pile&ranks=4&games=20")
    won = simulated(page.links["No habit"])["outcomes"]
    assert figure(page, "habits")["data"][0]["x"] == pytest.approx([50 * (won["a"] + won["b"]) / 20] * 5)
    assert "habit" in page.after("Put won cards under the hand instead").answer


@pytest.mark.slow
@pytest.mark.parametrize(
    ("count", "rules"),
    [
        (1, ""),
        (2, "ranks=5"),
        (10, "ranks=5"),
        (1, "ranks=2&suits=1"),
        (2, "ranks=2&suits=2&shuffle=never"),
        (10, "ranks=3&suits=2&players=6"),
    ],
)
def test_every_section_opens_with_few_games_and_the_smallest_packs(count, rules):
    for view in (
        "",
        "section=map&figure=mean",
        "section=map&across=ranks&scale=log&figure=weight",
        "section=strategy",
    ):
        page = Page(
            f"/compare?{view}&{rules}&games={count}&open=variants.map.figures.more-figures.deal.habits"
        )
        assert page.charts
        assert page.answer.endswith(".")
        assert not re.search(
            r"\b(nan|inf|None|1 (turn|game|minute|second|variant)s)\b",
            " ".join(page.texts(".war-says, .war-ranking, .war-map")),
        )


@pytest.mark.slow
@pytest.mark.parametrize("option", OPTIONS)
def test_any_option_goes_across_or_down(option):
    other = "suits&across_values=2,4" if option != "suits" else "jokers&across_values=0,1"
    for axes in (f"across={option}&down=none", f"down={option}&across={other}"):
        page = Page(f"/compare?section=map&{axes}&ranks=4&games=3")
        assert page.csv("map")[1][option].nunique() > 1
        assert figure(page, "map")["data"]
