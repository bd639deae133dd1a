"""The rules panel, as someone who does not know our words meets it."""

import htpy as h
import pytest

from tests.pages import Shown, settings_of
from war.game.rules import OPTIONS, idle_options
from war.ui import rule_controls


def panel(query="", **more):
    return Shown(h.div[rule_controls.panel(settings_of(f"/?{query}"), **more)])


def names(within):
    return list(dict.fromkeys(control["data-name"] for control in within.select("[data-name]")))


def groups(shown):
    return {group.legend.text: names(group) for group in shown.soup.select("fieldset")}


def test_the_rules_are_grouped_as_a_player_thinks_and_the_rare_ones_are_folded_away_last():
    shown = panel("shuffle=never&players=3")
    assert groups(shown) == {
        "The pack and the deal": ["ranks", "suits", "jokers", "split", "leftovers"],
        "A turn and its ties": ["score", "ties", "short", "war_among", "low_beats_high"],
        "Picking up": ["pickup", "war_order"],
        "The end": ["ending", "turn_limit", "war_limit"],
        "The time it takes": ["pace"],
    }
    assert names(shown.soup.select_one("details details")) == names(shown.soup)[-2:] == ["a_pickup", "seed"]
    assert shown.texts("[data-name=preset] option")[0] == "The standard rules"


@pytest.mark.parametrize(
    "query", ["", "suits=1", "shuffle=pile", "shuffle=never&players=3", "ties=aside", "score=sum"]
)
def test_every_rule_that_has_an_effect_has_a_control_and_no_other(query):
    offered = set(names(panel(query).soup)) & set(OPTIONS)
    assert offered == set(OPTIONS) - idle_options(settings_of(f"/?{query}").rules)


def test_the_pack_is_chosen_by_its_cards_and_counted():
    shown = panel("ranks=8&jokers=2")
    suits = {option["value"]: option.text for option in shown.soup.select("[data-name=ranks] option")}
    assert [suits[ranks] for ranks in ("8", "13", "14")] == ["7 to A (8)", "2 to A (13)", "1 to 14"]
    assert "That makes 34 cards." in shown.text
    assert shown.soup.select_one("[data-name=ranks] [disabled]")["value"] == "50"
    assert "That makes" not in panel(without=["suits"]).text


def test_it_says_how_to_come_by_an_order_of_picking_up():
    assert "slide to “Never shuffle”" in panel().text
    assert "slide to" not in panel("shuffle=never").text + panel(without=["shuffle"]).text
    assert "slide to" not in panel("ties=aside&ending=one-pass").text


def test_a_rule_with_no_effect_does_not_make_the_rules_ones_own():
    menus = [panel(query).soup.select_one("[data-name=preset]") for query in ("leftovers=aside", "jokers=1")]
    assert [menu.get("data-fallback") or None for menu in menus] == ["haqq-misra", None]


def offered(query, name):
    choices = panel(query).soup.select(f"[data-name={name}] option, button[data-name={name}]")
    return {choice["value"]: choice.text for choice in choices if not choice.has_attr("disabled")}


def test_equal_shares_and_a_pack_that_would_not_share_out_exclude_each_other():
    assert [list(offered(query, "split")) for query in ("", "players=3", "jokers=1")] == [
        ["random", "equal"],
        ["random"],
        ["random"],
    ]
    assert [list(offered("split=equal", name)) for name in ("players", "suits", "jokers")] == [
        ["2", "4"],
        ["2", "4", "6", "8"],
        ["0", "2", "4"],
    ]


def test_a_class_finds_its_game_and_its_cards_numbered_from_1():
    assert offered("", "preset").keys() >= {"addition", "subtraction", "multiplication"}
    assert offered("score=sum", "ranks")["10"] == "1 to 10"
