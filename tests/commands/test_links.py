"""A whole link from the dashboard, as the first argument of a public function."""

from urllib.parse import urlencode

import pandas as pd
import pytest

import war
from tests.pages import Page
from war import InputError
from war.analysis.published import claims
from war.commands.reading import Asked
from war.game.examples import EXAMPLES
from war.ui import links
from war.ui.links import LONGEST_QUERY, LONGEST_SETTING

HOST = "https://example.org/war"
LOOKS = "view=log&unit=minutes&open=a.b&only=lengths&embed=true&ours=12+31&sure=90&utm_source=chat"


@pytest.mark.parametrize(
    ("function", "link", "rules", "keywords"),
    [
        (war.simulate, f"/?face_down=3&games=50&seed=7&{LOOKS}", "face_down=3", {"games": 50, "seed": 7}),
        (war.simulate, "/?games=50&asked=1000000#length", None, {"games": 50}),
        (war.simulate, "?ranks=2&shuffle=never&games=all", "ranks=2&shuffle=never", {"games": "all"}),
        (
            war.simulate,
            "/compare?section=bedtime&minutes=9&games=50&v1=wojna",
            None,
            {"games": 50, "minutes": 9},
        ),
        (war.odds, "/odds?games=50", None, {"games": 50, "aces": 3}),
        (war.odds, "/odds?games=50&holds=J+Q+K", None, {"games": 50, "holds": "J Q K"}),
        (
            war.odds,
            "/odds?games=50&cards=35&minutes=20&pace=6",
            None,
            {"games": 50, "cards": 35, "minutes": 20, "pace": 6},
        ),
        (
            war.odds,
            "/odds?games=50&in_order=true#a=A+K&b=",
            None,
            {"games": 50, "a": "A K", "in_order": True},
        ),
        (war.odds, "/odds?games=50&a=A+K&in_order=false", None, {"games": 50, "a": "A K"}),
        (
            war.odds,
            "/compare?section=bedtime&cards=35&aces=3&games=50&across=ranks",
            None,
            {"games": 50, "cards": 35, "aces": 3, "minutes": 15},
        ),
        (war.comebacks, "/odds?section=comebacks&ranks=6&games=50&aces=4", "ranks=6", {"games": 50}),
        (war.replay, "/replay", None, {"game": 1}),
        (
            war.replay,
            "/replay?seed=7&game=47&games=50&pace=2&turn=40&speed=5&hands=true&reveal=true",
            None,
            {"game": 47, "seed": 7},
        ),
        (war.replay, "/replay?face_down=1#a=A+2+3&b=2+2+K", "face_down=1", {"a": "A 2 3", "b": "2 2 K"}),
        (
            war.compare,
            "/compare?v1=wojna&v2=face_down%3D3&games=50&across=ranks&minutes=30",
            ["wojna", "face_down=3"],
            {"games": 50},
        ),
        (
            war.compare,
            "/compare?jokers=1&games=50",
            ["jokers=1", "jokers=1&face_down=1", "jokers=1&face_down=3"],
            {"games": 50},
        ),
        (war.compare, "/compare?v3=jokers%3D1&games=50", ["jokers=1", "jokers=1&face_down=1"], {"games": 50}),
        (
            war.vary,
            "/compare?section=map&jokers=1&across=ranks&across_values=3..4&down=suits&down_values=1,2&games=50&figure=mean&scale=log&v1=wojna",
            "jokers=1",
            {"suits": [1, 2], "ranks": [3, 4], "games": 50},
        ),
        (
            war.vary,
            "/compare?section=map&jokers=1&map_rules=ranks%3D4&across=jokers&games=50",
            "ranks=4",
            {"jokers": range(5), "games": 50},
        ),
        (
            war.vary,
            "/compare?section=map&ranks=2&games=20",
            "ranks=2",
            {"face_down": "0..10,random,rank", "shuffle": "never,trick,pile", "games": 10},
        ),
        (war.published, "/published?games=10&seed=2&face_down=3", None, {"games": 10, "seed": 2}),
    ],
)
def test_a_link_gives_its_pages_figures(function, link, rules, keywords):
    assert function(HOST + link) == function(rules, **keywords)


@pytest.mark.parametrize("page", links.PAGE_SETTINGS)
def test_every_setting_of_the_dashboard_is_known_to_the_functions(page):
    options = links.PAGE_SETTINGS[page].options
    every = dict.fromkeys([*options, *links.ON_EVERY_PAGE], "1")
    assert Asked(f"{HOST}/{page}?{urlencode(every)}", **every).options == {}


@pytest.mark.slow
@pytest.mark.parametrize(
    "link",
    [
        "/?face_down=3&seed=7&games=200&view=log&ours=12+31",
        "/?games=200&asked=5000",
        "/odds?suits=2&games=200",
        "/odds?cards=35&aces=1&minutes=20&pace=6&games=200",
        "/odds?holds=J+Q&games=200",
        "/odds?played=5&pace=2&games=200",
        "/odds?played=5&minutes=10&cards=35&games=200",
        "/odds?played=5&aces=3&games=200",
        "/odds?split=equal&games=200",
        "/odds?score=sum&ties=aside&games=200",
        "/replay?a=A+2+3&b=2+2+9&score=product&reveal=true",
        "/odds?section=comebacks&cards=35&games=200",
        "/replay?game=7&face_down=3&turn=4&reveal=true",
        "/replay?a=A+2+3&b=2+2+K&c=5&seats=2&reveal=true",
        "/replay?example=aces&seed=3&reveal=true",
        "/compare?ranks=5&games=200&pace=2",
        "/compare?v2=wojna&games=200",
        "/compare?section=map&ranks=3&games=200",
        "/compare?section=map&map_rules=suits%3D1&across=ranks&across_values=4..6&games=200",
        "/compare?section=bedtime&ranks=5&games=200",
        "/compare?section=bedtime&cards=35&aces=3&minutes=20&pace=4&sure=50&games=200",
        "/published?size=full&games=10&asked=100000",
    ],
)
def test_a_link_gives_what_its_page_offers_to_reproduce(link):
    (call,) = [text.split(" ", 2)[2] for text in Page(link).texts("code") if text.startswith("import war")]
    assert eval(call.partition("(")[0])(HOST + link) == eval(call)


def test_a_link_with_no_settings_is_the_standard_game():
    assert war.simulate(f"{HOST}/", games=50) == war.simulate(games=50)


@pytest.mark.parametrize(
    ("link", "known"),
    [("/?games=50", {}), ("/odds?games=50&cards=9", {"cards": 9}), ("/odds?games=50&played=9", {})],
)
def test_the_table_takes_a_link(link, known):
    pd.testing.assert_frame_equal(war.game_table(HOST + link), war.game_table(games=50, **known))


def test_a_full_rerun_is_of_the_full_size(monkeypatch):
    monkeypatch.setattr(claims, "FULL_SIZE", 12)
    assert war.published(f"{HOST}/published?size=full") == war.published(games=12)
    assert war.published(f"{HOST}/published?size=full&games=5&asked=100000") == war.published(games=5)


@pytest.mark.parametrize("name", ["family", "no-wars", "aces"])
def test_an_example_brings_its_own_rules(name):
    game, shown = (
        war.replay(f"{HOST}/replay?example={name}&face_down=7&game=5"),
        EXAMPLES[name].recording().finish(),
    )
    assert (tuple(game["a"]), game["outcome"], game["turns"]) == (
        shown.deal.hands[0],
        shown.outcome,
        shown.turns,
    )


def test_cards_set_aside_are_kept():
    assert war.replay(f"{HOST}/replay?a=K&b=2&aside=A")["aside"] == [14]


def test_a_keyword_beats_the_link_even_at_its_default():
    link = f"{HOST}/?games=50&seed=7&pace=6"
    assert war.simulate(link, games=20, seed=1, pace=3, minutes=9) == war.simulate(games=20, minutes=9)
    assert war.compare([link, "seed=8&jokers=1"], seed=1) == war.compare(["", "jokers=1"], games=50)
    assert war.vary(f"{HOST}/compare?section=map&games=50", jokers=[1]) == war.vary(jokers=[1], games=50)


@pytest.mark.parametrize(
    ("query", "keywords", "kept"),
    [
        ("cards=35&aces=1", {"aces": 2}, {"cards": 35}),
        ("cards=35&aces=1", {"holds": "J"}, {}),
        ("a=A+K&in_order=true", {"weight": 4}, {}),
        ("a=A+K&in_order=true", {"in_order": False}, {"a": "A K"}),
    ],
)
def test_a_keyword_replaces_what_the_link_knows_unless_they_go_together(query, keywords, kept):
    assert war.odds(f"{HOST}/odds?{query}", games=50, **keywords) == war.odds(games=50, **keywords, **kept)


@pytest.mark.parametrize(
    ("function", "link", "message"),
    [
        (war.simulate, "/odds?cards=35", "cards cannot be used here. It is a question for war.odds."),
        (war.simulate, "/compare?v1=wojna&v2=american", "a question for war.compare"),
        (war.comebacks, "/replay?example=aces", "a question for war.replay"),
        (war.simulate, "/odds?section=slip&cards=35", "a question for war.odds"),
        (war.odds, "/odds?played=25", "a question for war.simulate"),
        (war.comebacks, "/odds?played=25", "a question for war.simulate"),
        (war.simulate, "/odds?played=25&cards=35", "a question for war.odds"),
        (war.odds, "/odds?section=head-start&chance=75", "a question for war.table"),
        (war.simulate, "/?facedown=3", "no rule called 'facedown'"),
        (war.simulate, "/?games=", "games cannot be ''"),
        (war.simulate, "/?out=games.csv", "no rule called 'out'"),
        (war.simulate, "/?threads=64", "no rule called 'threads'"),
        (war.replay, "/replay?file=deal.txt", "no rule called 'file'"),
        (war.replay, "/replay?example=none", "example cannot be 'none'"),
        (war.odds, "/odds?seen=", "Give exactly one"),
        (war.odds, "/odds?a=A&in_order=maybe", "in_order cannot be 'maybe'"),
        (war.vary, "/compare?section=map&across=colour", "across cannot be 'colour'"),
        (war.vary, "/compare?section=map&down=colour", "down cannot be 'colour'"),
        (war.simulate, "/?open=" + "x" * (LONGEST_SETTING + 1), "'open' has 1,001 characters"),
        (war.odds, "/odds?a=" + "+" * LONGEST_QUERY, "8,002 characters of settings. The most is 8,000."),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else None,
)
def test_what_cannot_be_used_is_refused_by_name(function, link, message):
    with pytest.raises(InputError, match=message):
        function(HOST + link)


@pytest.mark.parametrize("text", ["#wojna", "face_down=3#1", "games.csv", "/home/deal.txt"])
def test_text_that_is_no_link_is_not_taken_for_the_standard_game(text):
    with pytest.raises(InputError):
        war.simulate(text, games=1)


def test_long_typing_after_the_hash_is_not_held_to_the_querys_limit():
    assert war.replay(f"{HOST}/replay#a=A{'+' * LONGEST_QUERY}K&b=2")["a"] == [14, 13]


@pytest.mark.parametrize("start", ["", "?", "/?", "/workbench?", f"{HOST}?", f"{HOST}/odds?aces=2&"])
def test_a_link_is_read_as_its_page_reads_it(start):
    link = war.read_link(start + "preset=wojna&jokers=1&games=2k&seed=7&pace=1.5&fbclid=x")
    rules = war.Rules(face_down=1, ranks=6, jokers=1)
    assert (link.rules, link.games, link.seed, link.pace, link.notices) == (rules, 2_000, 7, 1.5, ())


@pytest.mark.parametrize(
    ("slip", "notice"),
    [
        ("face_down=99", "face_down cannot be '99'"),
        ("games=0", "games cannot be '0'"),
        ("games=all", "games cannot be 'all' here"),
        ("pace=slow", "pace cannot be 'slow'"),
        ("colour=red", "no setting called 'colour'"),
        ("seed=8", "'seed' is given more than once"),
        ("jokers=" + "1" * 1_001, "'jokers' has 1,001 characters"),
        ("players=3&split=equal", "cannot have equal shares"),
    ],
    ids=lambda text: text[:20],
)
def test_a_value_that_cannot_be_used_is_named_and_the_rest_is_read(slip, notice):
    link = war.read_link(f"{slip}&shuffle=pile&seed=7")
    assert (link.rules.shuffle, link.games, link.seed, link.pace) == ("pile", 100_000, 7, 3)
    assert [notice in told for told in link.notices] == [True]
