"""What Comebacks says and draws, held against `war.comebacks` and the readable engine."""

from itertools import groupby

import numpy as np
import pytest

import war
from tests.pages import Page, settings_of
from war.analysis import stats
from war.game.recording import Recording
from war.ui.replay.choosing import chosen

RULES, SIZE = "ranks=7&short=draw", {"games": 400, "seed": 3}
LINK = f"/odds?section=comebacks&{RULES}&games=400&seed=3&pace=6"


@pytest.fixture(scope="module")
def page():
    return Page(LINK)


@pytest.fixture(scope="module")
def report():
    return war.comebacks(RULES, **SIZE)


def assert_drawn(chart, shares):
    """With so few games, each chance is a dot with its interval."""
    (dots,) = chart["figure"]["data"]
    y, errors = np.array(dots["y"]), dots["error_y"]
    drawn = np.column_stack([y, y - errors["arrayminus"], y + errors["array"]])
    assert drawn == pytest.approx(100 * np.array([(s.value, s.low, s.high) for s in shares]), abs=0.002)


def test_the_chance_from_each_count(page, report):
    rows, table = report["from_cards"], page.csv("comebacks")[1]
    assert f"down to 5 cards or fewer still wins {rows[4]['won'] / rows[4]['players']:.0%} " in page.answer
    assert table.iloc[:, :3].to_numpy().tolist() == [[*row.values()] for row in rows]
    assert page.charts["comebacks"]["figure"]["data"][0]["x"] == list(range(1, 14))
    shares = [
        stats.Estimate(row["won"] / row["players"], low / 100, high / 100)
        for row, (low, high) in zip(rows, table.iloc[:, -2:].to_numpy(), strict=True)
    ]
    assert all(share.low < share.value < share.high for share in shares)
    assert_drawn(page.charts["comebacks"], shares)


def test_the_leader_is_drawn_against_minutes_while_enough_games_go_on(page, report):
    most = max(row["games"] for row in report["leader"])
    rows = [row for row in report["leader"] if 50 * row["games"] >= most]
    games = war.simulate(RULES, **SIZE)
    minutes_a_turn = games["cards_laid"]["mean"] / games["turns"]["mean"] * 6 / 60
    assert page.charts["leader"]["figure"]["data"][0]["x"] == pytest.approx(
        [row["turn"] * minutes_a_turn for row in rows], abs=0.001
    )
    assert_drawn(page.charts["leader"], [stats.share(row["won"], row["games"]) for row in rows])
    assert page.csv("leader")[1]["Games"].tolist() == [r["games"] for r in report["leader"] if r["games"]]
    assert f"changes hands {report['lead_changes']['mean']:.1f} ±" in page.text


def test_the_greatest_comeback_is_picked_out_and_can_be_watched(page, report):
    others, greatest = page.charts["courses"]["figure"]["data"]
    watched = Recording(*chosen(settings_of(page.links["Watch the comeback"])).game).finish()
    replayed = war.replay(RULES, seed=3, game=report["greatest"]["game"])
    assert (watched.turns, watched.outcome) == (replayed["turns"], replayed["outcome"])
    assert (greatest["y"][0], min(greatest["y"]), greatest["y"][-1]) == (14, report["greatest"]["cards"], 28)
    assert (len(greatest["x"]), greatest["x"][-1]) == (watched.turns + 1, replayed["cards_laid"] / 10)
    assert greatest["line"]["color"] != others["line"]["color"]


def test_the_other_games_are_the_first_that_someone_won(page, report):
    others, _ = page.charts["courses"]["figure"]["data"]
    points = groupby(zip(others["x"], others["y"], strict=True), lambda point: point[0] is None)
    drawn = [list(game) for is_gap, game in points if not is_gap]
    games = war.game_table(RULES, **SIZE)
    games = games[games["outcome"].isin(["a", "b"])].head(36)
    games = games[games["game"] != report["greatest"]["game"]]
    assert [(game[0], game[-1]) for game in drawn] == [((0, 14), (n / 10, 28)) for n in games["cards_laid"]]
    assert len(page.csv("courses")[1].groupby("Game")) == len(drawn) + 1


def test_reproduce_this_gives_the_figures_shown(page, report):
    command, python = page.texts("pre.war-command")
    assert command == "war comebacks --short draw --ranks 7 --games 400 --seed 3 --pace 6"
    assert eval(python.removeprefix("import war ")) == report


@pytest.mark.parametrize(
    ("rules", "answer", "charts"),
    [
        ("ranks=2&suits=1&games=20", "Nobody began a turn with fewer cards", ["courses"]),
        ("ranks=2&suits=3&short=draw&face_down=10&games=1", "Nobody won any", []),
    ],
)
def test_with_no_comeback_there_is_none_to_watch(rules, answer, charts):
    page = Page(f"/odds?section=comebacks&{rules}")
    assert page.answer.startswith(answer)
    assert (list(page.charts), "Watch the comeback" in page.links) == (charts, False)
