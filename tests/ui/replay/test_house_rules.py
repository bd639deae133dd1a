"""Replay under two-card scores, ties put aside and equal shares."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import war
from tests.pages import settings_of
from tests.strategies import rules_with
from tests.ui.replay.test_chance import named_war
from tests.ui.replay.test_page import at, opened, table, traces
from war.game.cards import SEATS
from war.game.engine import deal_game
from war.game.rules import pack_of


def test_both_cards_lie_face_up_with_their_sum():
    page = opened("/replay?score=product&face_down=1&a=7+8+9+3+14&b=4+14+5+2+6")
    turn = at(page, 1)
    assert [(name, face_up) for name, _, face_up, _ in turn["laid"][0]] == [
        *[("7", True), ("8", True)],
        *[("9", False), ("3", True), ("14", True)],
    ]
    assert turn["sums"] == [[["7 × 8 = 56", 0], ["3 × 14 = 42", 1]], [["4 × 14 = 56", 0], ["2 × 6 = 12", 1]]]
    assert table(page)["howToWatch"].startswith("Everyone turns up two cards, and the best answer takes")


def test_a_typed_ace_is_1_in_a_sum():
    turn = at(opened("/replay?score=sum&a=A+K&b=2+3"), 1)
    assert (turn["sums"][0], turn["laid"][0][0][0]) == ([["1 + 13 = 14", 0]], "1")


def test_cards_that_are_put_aside_go_to_nobody_and_are_counted():
    page = opened("/replay?ties=aside&shuffle=never&a=9+5+3+K&b=4+5+3&turn_limit=3&reveal=true")
    assert [at(page, turn)["aside"] for turn in range(4)] == [0, 0, 2, 4]
    turn = at(page, 2)
    assert (turn["laid"], turn["leaves"], turn["ties"]) == ([[["5", 0, True, None]]] * 2, True, 0)
    assert (turn["call"], table(page)["wars"]) == ("2 cards are put aside.", [2, 3])
    assert [y for _, _, y in traces(page)[:2]] == [[4, 5, 4, 3], [3, 2, 1, 0]]
    assert page.texts(".war-tiles > div")[1] == "Ties2put 4 cards aside"


def test_a_pack_numbered_from_1_has_tens():
    page = opened("/replay?preset=addition&turn_limit=2&reveal=true")
    assert "A's tens" in page.tiles.keys() & page.csv("outline")[1].keys()
    assert page.charts["outline"]["figure"]["layout"]["yaxis2"]["title"]["text"] == "Tens"


@pytest.mark.parametrize(
    ("rules", "about_ties"),
    [
        ("", "A tie means war!"),
        ("suits=1", "there are no wars."),
        ("ties=aside", "the cards leave the game."),
    ],
)
def test_the_table_says_what_a_tie_does(rules, about_ties):
    assert about_ties in table(opened(f"/replay?{rules}"))["howToWatch"]


def everything_said(page):
    """The words on the page, on the card table and in the charts, less the panel and the commands."""
    data, charts = table(page), page.charts.values()
    said = [data["howToWatch"], data["wars"] is not None and data["tieWord"], data["end"]["says"]]
    for turn in data["window"]:
        said += [turn["call"], *turn.get("lines", []), *turn.get("warsWon", [])]
    for figure in (chart["figure"] for chart in charts):
        parts = [*figure["data"], *figure["layout"]["shapes"]]
        said += [part.get(name) for part in parts for name in ("name", "hovertemplate")]
        said += [figure["layout"].get("yaxis2", {}).get("title", {}).get("text")]
    said += page.texts(".war-says, .war-exhibit, dt, dd, .war-rules-now, .war-proof p, .war-row a")
    return re.sub(r"No two [\w ]+, so there are no wars", "", " ".join(filter(None, said)))


def check_the_games_on_offer(page, games):
    """Each is what its label says, among the run's `games`."""
    numbers = {label: settings_of(link)["game"] for label, link in page.links.items()}
    for label, measure, extreme in (
        ("The longest", "turns", max),
        ("The shortest", "turns", min),
        ("The deepest war", "deepest_war", max),
    ):
        assert label not in numbers or games[measure][numbers[label]] == extreme(games[measure])
    if upset := numbers.get("The biggest upset"):
        rules, shortfalls = settings_of(page.link).rules, {}
        for number, winner in games["outcome"][games["outcome"] != "draw"].items():
            sums = list(map(sum, deal_game(rules, 1, number).hands))
            shortfalls[number] = sum(sums) / len(sums) - sums[SEATS.index(winner)]
        assert shortfalls[upset] == pytest.approx(max(shortfalls.values()))
        assert shortfalls[upset] > 0


@settings(max_examples=40)
@given(rules_with(ranks=st.integers(3, 6), suits=st.integers(1, 4)), st.integers(1, 10), st.booleans())
def test_replay_speaks_only_of_what_can_happen_and_of_what_its_figures_show(rules, game, counting):
    if not counting:  # These two leave no chance to draw, and most random rules have one of them.
        rules = replace(rules, war_limit=0, ending="all-cards")
    rules = replace(rules, turn_limit=rules.turn_limit or 60)
    page = opened(f"/replay?{rules.query}&game={game}&reveal=true")
    can_happen = {
        r"wars?|face down": rules.has_wars,
        r"ties?": rules.has_ties,
        r"put (\d+ cards )?aside|leave the game": rules.loses_cards,
        r"deck weight|upset": rules.weight_varies,
        r"aces?|kings?": pack_of(rules).has_faces,
        r"answers?|two cards and|=": rules.cards_up > 1,
    }
    said = everything_said(page)
    assert [it for it, can in can_happen.items() if not can and re.search(rf"\b({it})\b", said, re.I)] == []
    last = at(page, table(page)["last"])
    assert list(map(int, re.findall(r"\d+", last["lines"][-1].partition("Cards:")[2]))) == last["holds"]
    if "chance" in page.charts:
        named_war(page)
    check_the_games_on_offer(page, war.game_table(rules, games=10).set_index("game"))
