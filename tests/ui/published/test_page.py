import json
import re
import shlex
from collections import Counter
from functools import cache

import htpy as h
import pytest

import war
from tests.made_up import games, made_up, wins_by
from tests.pages import Page, Shown, settings_of
from war import cli
from war.analysis import stats
from war.analysis.published import claims, disagreements, experiments, reproduction
from war.analysis.published.reproduction import Check
from war.analysis.published.verdict import UNSETTLED, Measured, Verdict
from war.ui.published import claim_rows, plots, sections

BY_TEXT = {claim.text: claim for claim in claims.CLAIMS}
ALL_FOLDS = ".".join([*{claim.source.key for claim in claims.CLAIMS}, "early-lead", "variants", "pick-up"])


def test_the_chart_sets_our_line_beside_the_articles():
    curve = wins_by("advantage", {-5: 0.375, 5: 0.625, 20: 1}).advantage
    points, ours, article = plots.against_article(curve)["data"]
    assert (points["x"].tolist(), points["y"].tolist()) == ([-5, 5], [37.5, 62.5])
    assert points["error_y"]["array"] == pytest.approx([3, 3], abs=0.1)
    assert ours["x"] == article["x"] == pytest.approx([-15, 15], abs=0.01)
    assert (ours["name"], ours["y"]) == ("Our line", pytest.approx([12.5, 87.5], abs=0.1))
    assert (article["name"], article["y"]) == ("The published line", pytest.approx([37.9, 62.1], abs=0.1))


def test_a_claims_row():
    check = Check(
        BY_TEXT["Games of even length"], Measured(stats.around(90, 0.1), 50_000), Verdict("differs")
    )
    row = Shown(claim_rows.row(check, "./?games=7"))
    assert row.text.startswith(
        "Games of even length Published 84.2% 200,000,000 games Ours 90.0% ± 0.2 50,000 games "
        "differs See the figure"
    )
    assert row.texts(".war-differs") == ["differs"]
    assert "the game is a draw" in row.text
    assert row.text.endswith("We assumed: The published figures are computed from the source's histogram.")
    assert row.soup.a["class"] == ["war-screen"]
    unsettled = Shown(claim_rows.row(check._replace(verdict=UNSETTLED), ""))
    assert (unsettled.texts(".war-verdict"), unsettled.texts(".war-close")) == (["too few games to tell"], [])


def test_a_figure_that_is_our_reading_is_not_called_published():
    lengths = next(claim for claim in claims.CLAIMS if claim.topic == "whether variants change the length")
    check = Check(lengths, Measured(stats.around(1.9, 0.01), 50_000), Verdict("differs"))
    assert "Our reading 1 the source prints no figure Ours 1.9" in Shown(claim_rows.row(check, "")).text
    assert reproduction.follow_up([check]) == (
        "We disagree about whether variants change the length (our reading: no figure is printed)."
    )
    assert reproduction.claims_table([check])["Figure is"].tolist() == ["our reading of its words"]
    assert reproduction.published_report([check])["claims"][0]["published"] == 1


@pytest.mark.slow
@pytest.mark.parametrize("games", [1, 2, 10])
def test_a_small_run_speaks_of_no_disagreement(games):
    page = Page(f"/published?games={games}&open={ALL_FOLDS}")
    assert page.texts(".war-says p") == [
        "Of 34 published claims, 4 are reproduced.",
        "For the other 30, there are too few games to tell.",
    ]
    assert not re.search(r"disagree|\b(nan|inf|None)\b", page.text)


opened_at = cache(Page)  # Many claims share a link.


@pytest.fixture(scope="module")
def page():
    return Page(f"/published?games=3000&seed=5&open={ALL_FOLDS}")


@pytest.mark.slow
def test_the_page_its_download_and_the_function_agree(page):
    name, table = page.csv("claims")
    report = war.published(games=3_000, seed=5)["claims"]
    assert name == "war_published_seed-5_3000-games_claims.csv"
    assert table["Ours"].fillna(-1).tolist() == pytest.approx(
        [-1 if c["ours"] is None else c["ours"] for c in report]
    )
    shown = zip(page.texts(".war-claimed"), page.texts(".war-verdict"), strict=True)
    assert set(shown) == {
        (c["claim"], c["verdict"] if c["settled"] else "too few games to tell") for c in report
    }


@pytest.mark.slow
@pytest.mark.parametrize("claim", [c for c in claims.CLAIMS if c.page], ids=lambda claim: claim.name)
def test_each_claims_link_opens_on_its_figure_or_its_games(page, claim):
    opened, row = opened_at(page.links[claim.name]), page.soup.find(attrs={"data-key": claim.name})
    assert not opened.texts(".war-notice, .war-stopped")
    assert (opened.request.page, row.a.get("data-figure")) == (claim.page, claim.figure)
    if not claim.figure:
        return
    (marked,) = opened.soup.select(f':not(a)[data-figure="{claim.figure}"]')
    ours = row.select("b")[1].get_text().split()[0]
    if ours == "100%":
        assert "all 3,000" in marked.get_text().lower()
    elif ours != "–" and marked.name != "figure":
        figure = ours.rstrip("%").replace(",", "")
        numbers = re.findall(r"-?\d+\.?\d*", marked.get_text(" ").replace(",", "").replace("−", "-"))
        places = len(figure.partition(".")[2])
        assert figure.replace("−", "-") in [f"{float(number):z.{places}f}" for number in numbers]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("key", "name", "variant"),
    [
        ("variants", "Three face down, tricks mixed", "face_down=3"),
        ("pick-up-orders", "Loser's card first, gathered in pairs", "kebmoore"),
    ],
)
def test_a_table_of_evidence_holds_the_means_of_its_own_rules(page, key, name, variant):
    mean = war.simulate(variant, games=3_000, seed=5)["turns"]["mean"]
    assert page.csv(key)[1].set_index("Rules").loc[name, "Mean (turns)"] == pytest.approx(mean)
    cell = page.soup.find("figure", attrs={"data-key": key}).find("th", string=name).find_next("td")
    assert cell.get_text().startswith(f"{mean:.0f} ± ")


@pytest.mark.slow
def test_our_three_runs_take_three_seeds(page):
    turns = war.simulate("kebmoore", games=3_000, seed=7)["turns"]
    row = ["Ours, seed 7", 3_000, round(turns["mean"], 1), turns["min"], turns["max"]]
    assert page.csv("three-runs")[1].iloc[-1].tolist() == row


@pytest.mark.slow
@pytest.mark.parametrize(
    ("measure", "subject"), [("advantage", "An early lead"), ("weight", "A strong hand")]
)
def test_each_chart_draws_its_own_measure(page, measure, subject):
    chart, fit = page.charts[measure], war.simulate(games=3_000, seed=5)[measure]
    ours = chart["figure"]["data"][1]
    assert ours["y"] == pytest.approx([100 * (fit["intercept"] + fit["slope"] * x) for x in ours["x"]])
    assert (chart["title"].startswith(subject), chart["games"]) == (True, "3,000 games, seed 5")


@pytest.mark.slow
def test_a_few_thousand_games_cannot_show_that_a_gap_is_under_a_point(page):
    verdicts = dict(zip(page.texts(".war-claimed"), page.texts(".war-verdict"), strict=True))
    assert verdicts["Deck weight is close to normal: widest gap, in points"] == "too few games to tell"


@pytest.mark.slow
def test_the_endless_deals_are_twice_as_many_with_their_mirror_images(page):
    assert "720 deals of 34,650" in opened_at(page.links[claims.CLAIMS[-1].name]).text


@pytest.mark.slow
def test_a_full_rerun_names_only_the_games_that_it_plays(monkeypatch):
    monkeypatch.setenv("WAR_MAX_GAMES", "2000")
    quick = Page("/published?games=10")
    full = quick.after("Rerun at full size")
    assert full.texts(".war-status") == ["Up to 2,000 games each"]
    assert (len(quick.soup.select("[data-name=games]")), len(full.soup.select("[data-name=games]"))) == (1, 0)
    assert full.after("Back to the quick sample").texts(".war-status") == ["Up to 10 games each"]


def test_one_chart_holds_both_measures_and_the_articles_points():
    groups = [
        games(count, winner, weight=sign * weight, advantage=sign * lead)
        for weight, lead, won in ((10, 2, 580), (30, 8, 740))
        for sign, wins in ((1, won), (-1, 1_000 - won))
        for winner, count in (("a", wins), ("b", 1_000 - wins))
    ]
    band, lead, _, weight, article = plots.both_measures(made_up(*groups))["data"]
    assert (lead["name"], *lead["x"], *lead["y"]) == ("Our initial advantage", -8, -2, 2, 8, 26, 42, 58, 74)
    assert (weight["name"], *weight["x"], *weight["y"]) == ("Our deck weight", -10, 10, 42, 58)
    assert band["y"][[0, -1]].tolist() == pytest.approx([28.8, 23.4], abs=0.1)
    assert (article["x"], article["y"]) == (pytest.approx([4.69, 9.38, 14.07, 24]), [54, 58, 61, 70])
    assert article["text"][-1] == "under 70%"


@pytest.mark.slow
def test_the_claims_come_before_any_prose_and_those_that_differ_first(page):
    keys = [node.get("data-key") for node in page.soup.select("figure, .war-claims")]
    assert keys[:3] == ["Haqq-Misra", "likely-cause", "Haqq-Misra"]
    assert set(page.texts("[data-key=differ] .war-verdict")) == {"differs"}
    assert page.texts(".war-verdict").count("differs") == len(page.texts("[data-key=differ] .war-verdict"))


@pytest.mark.slow
def test_the_claims_that_hold_are_folded_by_source_and_counted(page):
    folded = Page("/published?games=3000&seed=5")
    assert set(folded.texts(".war-verdict")) == {"differs"}
    assert list(folded.charts) == ["likely-cause"]
    for source in {claim.source for claim in claims.CLAIMS}:
        (label,) = folded.texts(f"[data-fold={source.key}]")
        verdicts = Counter(page.texts(f"[data-folded={source.key}] .war-verdict"))
        verdicts["not judged"] = verdicts.pop("too few games to tell", 0)
        counts = {word: int(count) for count, word in re.findall(r"(\d+) ([a-z ]+)", label)}
        assert (label.startswith(source.name), counts) == (True, +verdicts)


@pytest.mark.slow
@pytest.mark.parametrize("table", ["advantage", "variants", "three-runs", "claims"])
def test_a_link_to_a_table_unfolds_what_is_around_it(table):
    assert Page(f"/published?games=10&open={table}").soup.select(f"figure[data-key={table}] .war-data")


@pytest.mark.slow
def test_the_likely_causes_table_is_its_chart(page):
    table, drawn = page.csv("likely-cause")[1], page.charts["likely-cause"]["figure"]["data"][3]
    weights = table[table["Series"] == "Deck weight"].set_index("Value")["A wins (%)"]
    assert weights[drawn["x"]].tolist() == pytest.approx(drawn["y"], abs=0.001)
    assert table["A wins (%)"].tail(4).tolist() == pytest.approx([54, 58, 61, 70])


@pytest.mark.slow
def test_a_link_from_the_full_rerun_keeps_the_visitors_own_number_of_games(monkeypatch):
    monkeypatch.setenv("WAR_MAX_GAMES", "2000")
    there = settings_of(Page("/published?games=10&size=full&open=haqq-misra").links[claims.CLAIMS[0].name])
    assert (there["games"], there.href("odds")) == (2_000, "./odds?games=10")


@pytest.mark.slow
def test_reproduce_this_gives_the_pages_figures(page, capsys):
    command, python, _ = page.texts(".war-command")
    assert cli.main([*shlex.split(command)[1:], "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report == eval(python.removeprefix("import war "))
    assert report["claims"][0]["ours"] == pytest.approx(page.csv("claims")[1]["Ours"][0])


def test_a_small_sample_still_draws_both_curves():
    _, lead, _, weight, _ = Page("/published?games=1000").charts["likely-cause"]["figure"]["data"]
    assert min(len(lead["x"]), len(weight["x"])) > 10


def test_a_count_of_verdicts_says_when_it_may_yet_change():
    rerun = experiments.play([*claims.EXPERIMENTS, *disagreements.EXPERIMENTS], 1, 10)
    for running, start in ((True, "So far, of 34"), (False, "Of 34")):
        drawn = sections.figures(settings_of("/published?games=10"), rerun, running)
        assert Shown(h.fragment[drawn.lead]).answer.startswith(start)
