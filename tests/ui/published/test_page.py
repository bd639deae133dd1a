import re

import pytest

import war
from tests.made_up import wins_by
from tests.pages import Page, Shown
from war.analysis import stats
from war.analysis.published import claims, reproduction
from war.analysis.published.reproduction import Check
from war.analysis.published.verdict import UNSETTLED, Measured, Verdict
from war.ui.published import claim_rows, plots

BY_TEXT = {claim.text: claim for claim in claims.CLAIMS}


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
    page = Page(f"/published?games={games}")
    assert page.texts(".war-says p") == [
        "Of 34 published claims, 4 are reproduced.",
        "For the other 30, there are too few games to tell.",
        "Most claims are from Haqq-Misra's Predictability in the Game of War and kebmoore's "
        "Card Game Simulator: WAR!",
    ]
    assert not re.search(r"disagree|\b(nan|inf|None)\b", page.text)


@pytest.fixture(scope="module")
def page():
    return Page("/published?games=3000&seed=5")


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
@pytest.mark.parametrize(
    "claim", [c for c in claims.CLAIMS if c.shows != "nothing"], ids=lambda claim: claim.name
)
def test_each_claims_link_opens_on_its_figure_or_its_games(page, claim):
    opened = Page(page.links[claim.name])
    assert not opened.texts(".war-notice")
    assert opened.request.page == claim.page
    ours = page.soup.find(attrs={"data-key": claim.name}).select("b")[1].get_text().split()[0]
    if claim.shows == "figure" and ours != "–":
        figure = ours.rstrip("%").replace(",", "")
        numbers = re.findall(r"-?\d+\.?\d*", opened.text.replace(",", "").replace("−", "-"))
        places = len(figure.partition(".")[2])
        assert figure.replace("−", "-") in [f"{float(number):z.{places}f}" for number in numbers]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("key", "name", "variant"),
    [
        ("variants", "Three face down, tricks mixed", "face_down=3"),
        ("pick-up-orders", "Loser's card first, wars in pairs", "kebmoore"),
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
    assert "720 deals of 34,650" in Page(page.links[claims.CLAIMS[-1].name]).text


@pytest.mark.slow
def test_a_full_rerun_names_only_the_games_that_it_plays(monkeypatch):
    monkeypatch.setenv("WAR_MAX_GAMES", "2000")
    quick = Page("/published?games=10")
    full = quick.after("Rerun at full size")
    assert full.texts(".war-status") == ["Up to 2,000 games each"]
    assert "at full size: up to 2,000 games." in full.text
    assert (len(quick.soup.select("[data-name=games]")), len(full.soup.select("[data-name=games]"))) == (1, 0)
    assert full.after("Back to the quick sample").texts(".war-status") == ["Up to 10 games each"]
