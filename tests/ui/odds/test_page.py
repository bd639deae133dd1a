"""The Odds page as the server draws it, held against `war.odds` and `war.replay`."""

import json
import re
import shlex
from urllib.parse import urlencode

import pytest

import war
from tests.analysis.odds.made_up import question
from tests.pages import Page, Shown, settings_of
from war import cli
from war.game.cards import SEATS
from war.game.fast import counting
from war.game.recording import Recording
from war.game.rules import pack_of
from war.ui.odds.asking import Asking
from war.ui.replay.choosing import chosen

PACK = pack_of(war.Rules())
slow = pytest.mark.slow


def link(rules, **values):
    return f"/odds?{rules}&{urlencode(values)}"


@pytest.mark.parametrize(
    ("rules", "known"),
    [
        ("short=draw", {"aces": 1}),
        ("split=equal", {"seen": "A 2 K"}),
        ("score=sum&ranks=10&ties=aside", {"holds": "10 10 A"}),
        ("", {"seen": "A 2 K"}),
        ("", {"holds": "J Q K"}),
        ("", {"weight": -27}),
        ("", {"a": "9 5 2", "b": "5 3 J", "in_order": True}),
        pytest.param("players=3", {"a": "A A K", "b": "A 2"}, marks=slow),
        pytest.param("players=5&leftovers=aside", {"seen": "K"}, marks=slow),
    ],
)
def test_the_answer_tiles_chart_and_table_are_the_commands_figures(rules, known):
    page = Page(link(rules, games=1_000, seed=5, open="outcomes", **known))
    report = war.odds(rules, games=1_000, seed=5, **known)
    shares = {outcome: count / 10 for outcome, count in report["outcomes"].items()}
    figure = page.tiles["You win"]
    assert float(figure.rstrip("%")) == pytest.approx(shares["a"], abs=0.51)
    assert f"you win {figure} of" in page.answer
    assert sum(float(figure.rstrip("%")) for figure in page.tiles.values()) == pytest.approx(100, abs=2)
    assert f"({report['turns']['median']} turns)" in page.text
    assert (
        page.charts["chances"]["figure"]["layout"]["annotations"][-1]["text"]
        == f"<b>You: {shares['a']:.0f}%</b>"
    )
    name, table = page.csv("odds")
    values = table.set_index("Figure")["Value"]
    assert "_seed-5_1000-games_" in name
    assert values["A wins (% of games that someone won)"] == pytest.approx(100 * report["win"]["p"])
    assert values["Outcome: b (% of all games)"] == pytest.approx(shares["b"])
    assert values["Mean length (turns, of games that ended)"] == pytest.approx(report["turns"]["mean"])


def test_the_page_opens_on_three_aces_and_follows_the_pace():
    page = Page("/odds?games=1000&pace=6&ending=one-pass")  # 26 cards at 6 seconds each.
    assert page.answer.startswith("With 3 of the aces, you win")
    assert "typically takes 3 minutes" in page.text


def test_when_nobody_wins_it_is_said():
    page = Page("/odds?games=10&a=5&b=5&open=odds")
    assert page.answer == "With this 1 card against 1, you won none of the 10 games played."
    assert page.tiles == {"You win": "none in 10", "B wins": "none in 10", "A draw": "100%"}
    assert "Nobody won a game." in page.text


@pytest.mark.parametrize(
    ("known", "condition"),
    [
        ("aces=3", "With 1 of the aces"),
        ("cards=5&aces=1", "With 2 cards (including 1 of the aces) against 10"),
        ("weight=0", "With a deck weight of −3"),
        ("seen=", "With that first card"),
        ("holds=", "With that card among your 6"),
    ],
)
def test_a_point_leads_to_its_own_answer(known, condition):
    traces = Page(f"/odds?ranks=3&games=100&{known}").charts["chances"]["figure"]["data"]
    points = next(trace for trace in traces if "meta" in trace)
    followed = Page(points["meta"]["links"][1] + "&open=outcomes")
    assert followed.answer.startswith(condition)
    if not known.startswith("weight"):  # The weights share one series of games between them.
        assert followed.tiles["You win"] == f"{points['y'][1]:.0f}%"


@pytest.mark.parametrize(
    ("rules", "known"),
    [
        ("", {"aces": 3}),
        ("shuffle=pile&face_down=random", {"cards": 35}),
        ("ranks=6&jokers=2&low_beats_high=true", {"seen": "Joker 9"}),
        ("ranks=20&suits=2&jokers=1&face_down=rank", {"weight": 10.5}),
        ("ranks=4&suits=1&jokers=1&leftovers=aside&low_beats_high=true", {"seen": "Q"}),
        ("", {"a": "9 5 2 2", "b": "5 3 J"}),
        ("score=product", {"a": "14 5 2 2", "b": "5 3 J"}),
        ("split=equal", {"seen": "K K"}),
        pytest.param("", {"a": "9 5 2 2", "b": "5 3 J", "c": "J 4"}, marks=slow),
        pytest.param("players=6&leftovers=aside&suits=1&low_beats_high=true", {"aces": 0}, marks=slow),
    ],
)
def test_the_sample_game_is_the_first_of_the_games_counted(rules, known):
    there = Page(link(rules, games=1, seed=7, **known)).links["Watch a sample game"]
    hands = [known.get(seat) for seat in SEATS]
    asked = question(rules, hands=hands) if any(hands) else question(rules, **known)
    settings, counted = settings_of(there), war.odds(rules, games=1, seed=7, **known)
    watched = chosen(settings).game
    game = Recording(*watched).finish()
    assert not settings.notices
    assert game.deal.hands == asked.dealing.deal(7, 1).hands
    assert (counted["outcomes"][game.outcome], counted["turns"]["max"]) == (1, game.turns)


@pytest.mark.parametrize("mode", ["holds=", "seen=", "a=", "a=+&b=&in_order=true"])
def test_nothing_typed_is_no_fault(mode):
    page = Page(f"/odds?games=100&{mode}")
    assert page.answer == "With nothing known, you win exactly 1 in 2 of the games that someone wins."
    assert "Tap or type " in page.text
    assert (page.texts(".war-notice"), list(page.charts)) == ([], ["chances"])


def test_a_slip_is_said_beside_the_answer():
    page = Page(link("games=10", a=PACK.names(PACK.cards[:26]), b=PACK.names((*PACK.cards[26:], 14))))
    (notice,) = page.texts(".war-pinned + .war-notice")
    assert "five aces" in notice


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("aces=5", "the pack has 4"),
        ("weight=85", "from -84 to 84"),
        ("holds=A+A+A+A+A", "five cards of rank A, but the pack has only 4"),
        ("a=A+kween&b=2", "your hand"),
        ("b=K", "B's hand needs your hand too"),
        ("seen=K+<b>queeen", "<b>queeen"),
    ],
)
def test_what_cannot_be_is_said_and_the_controls_stay(query, message):
    page = Page(f"/odds?{query}")
    assert message in page.texts(".war-notice")[0]
    assert not page.charts
    assert page.soup.select(".war-known [data-name]")


def test_a_weight_that_cannot_be_read_leaves_the_opening_question():
    page = Page("/odds?games=10&weight=heavy")
    assert "could not be used" in page.text
    assert page.answer.startswith("With 3 of the aces")


def test_the_answer_stands_once_and_deck_weight_is_for_those_who_look():
    page = Page("/odds?games=1000")
    assert page.text.count(re.search(r"\d+%", page.answer)[0]) == 1
    assert "weight" not in page.text
    there = Page("/odds?games=1000&section=predictors&open=by-hand").links["Try your own deck weight"]
    assert Page(there).answer.startswith("With a deck weight of ")


@pytest.mark.parametrize(("typed", "cards"), [("4J 4Q 4K", "JJJJQQQQKKKK"), ("3 aces", "AAA")])
def test_some_of_my_cards_may_be_given_as_counts(typed, cards):
    page = Page(link("", games=100, holds=typed))
    assert page.answer == Page(link("", games=100, holds=" ".join(cards))).answer
    assert page.texts(".war-notice")[0].startswith(f"That was read as {len(cards)} cards")
    assert json.loads(page.soup.select_one("[data-cards]")["data-cards"])["read"] == list(cards)


@pytest.mark.parametrize(
    "question", ["aces=3", "holds=", "holds=K", "weight=0", "section=predictors", "section=head-start"]
)
def test_equal_shares_refuse_by_name_what_needs_hands_to_differ(question):
    page = Page(f"/odds?games=10&ranks=4&split=equal&{question}")
    assert "equal shares" in page.answer
    assert not page.texts(".war-notice")
    assert page.after("Shuffle and deal instead").answer == Page(f"/odds?games=10&ranks=4&{question}").answer


def test_equal_shares_open_on_the_first_cards():
    page = Page("/odds?games=100&split=equal")
    assert page.texts(".war-modes button") == ["My first cards", "My whole hand"]
    assert page.csv("chances")[1]["A's first card"].tolist()[-2:] == ["K", "A"]
    assert "you hold two cards of rank K, not 3" in Page("/odds?split=equal&seen=K+K+K").text


def test_a_pack_numbered_from_one_has_tens_and_its_ace_is_one():
    rules = "score=sum&ranks=10&games=100"
    assert Page(f"/odds?{rules}").answer.startswith("With 3 of the tens")
    assert Page(f"/odds?{rules}&holds=A+10").texts(".war-a li") == ["10", "1"]
    assert Page(f"/odds?{rules}&a=A+10&b=2+3&in_order=true").texts(".war-a li") == ["1", "10"]


@pytest.mark.parametrize("question", ["cards=30", "weight=4", "section=predictors", "section=comebacks"])
def test_a_question_for_two_says_so_and_offers_two(question):
    page = Page(f"/odds?games=10&players=4&{question}")
    assert page.answer.endswith((" for 2 players, not 4.", " for two players, not 4."))
    assert not page.texts(".war-notice")
    assert page.after("Switch to 2 players").answer == Page(f"/odds?games=10&{question}").answer


def test_weight_offers_to_deal_the_card_set_aside():
    page = Page("/odds?games=10&jokers=1&leftovers=aside&weight=3.5")
    assert page.after("Deal the whole pack").answer.startswith("With a deck weight of 3.5")


@pytest.mark.parametrize(
    "rules", ["", "jokers=1", "ranks=2&suits=1", "ranks=3&suits=1&jokers=4", "ranks=20&suits=3"]
)
def test_the_weight_slider_has_just_the_possible_weights(rules):
    asking = Asking(settings_of(f"/odds?{rules}"))
    assert asking.weights == counting.weights(asking.pack)[0].tolist()


def test_taps_know_the_packs_limits():
    page = Page("/odds?games=1&ranks=2&jokers=1&seen=king,+ace")
    taps = [json.loads(button["data-tap"]) for button in page.soup.select("[data-tap]")]
    assert taps == [
        {"add": "K", "copies": 4, "most": 5},
        {"add": "A", "copies": 4, "most": 5},
        {"add": "Joker", "copies": 1, "most": 5},
        {"undo": True},
    ]
    assert json.loads(page.soup.select_one("[data-cards]")["data-cards"])["read"] == ["K", "A"]


def test_the_predictors_page_is_of_the_games_that_someone_won():
    page = Page("/odds?section=predictors&games=4000&short=draw&open=by-hand")
    league, report = page.csv("predictors")[1], war.simulate("short=draw", games=4_000)
    assert page.answer == f"The best predictor picks the winner {league['Right (%)'].max():.0f}% of the time."
    assert list(page.charts) == ["predictors", "card-values", "weight-curve", "aces"]
    aces, curve = page.csv("aces")[1], page.csv("weight-curve")[1].set_index("Deck weight")
    assert aces["Games someone won"].sum() == report["outcomes"]["a"] + report["outcomes"]["b"]
    assert page.charts["aces"]["figure"]["data"][0]["y"] == pytest.approx(
        aces["A wins (%)"].tolist(), abs=0.001
    )
    assert curve["Games someone won"].sum() < 3 * 4_000 * 0.9
    assert curve.loc[0, "Straight line (%)"] == pytest.approx(100 * report["weight"]["intercept"])


def test_a_picture_says_what_was_known_and_what_it_rests_on():
    picture = Page("/odds?games=1000&seed=9&face_down=1&a=2+A+A").charts["chances"]
    assert picture["games"] == "1,000 games for your case and 500 for each other, seed 9"
    assert picture["rules"].startswith(
        "You play with these 3 cards against 49 (A A 2). The pack has 52 cards"
    )
    assert "one card face down" in picture["rules"]
    league = Page("/odds?games=1000&seed=9&section=predictors").charts["predictors"]
    assert league["games"] == "Fitted on 500 games and scored on 500 others, seed 9"


def test_different_questions_download_under_different_names():
    known = (
        "aces=2",
        "cards=26&aces=2",
        "cards=26",
        "weight=2",
        "seen=A",
        "holds=A",
        "a=A",
        "a=A&in_order=true",
        "a=K",
        "a=",
    )
    names = [Page(f"/odds?games=10&{question}").charts["chances"]["file"] for question in known]
    assert len(set(names)) == len(known)
    assert names[1] == "war_standard_seed-1_10-games_cards-26_aces-2_by-cards"


def test_the_cards_are_shown_as_they_were_read():
    page = Page("/odds?games=10&a=two+king&b=9+3+ace&in_order=true")
    assert page.texts(".war-hand p") == ["Your hand · 2 cards", "B's hand · 3 cards"]
    assert (page.texts(".war-a li"), page.texts(".war-b li")) == (["2", "K"], ["9", "3", "A"])
    assert Page("/odds?games=10&seen=4+queen").texts(".war-a li") == ["4", "Q"]


def test_the_chart_has_the_answers_base():
    table = Page("/odds?games=1000&short=draw&aces=0").csv("chances")[1].set_index("Aces that A holds")
    won = war.odds("short=draw", aces=4, games=100)["outcomes"]["a"]
    assert table.loc[4, ["Games", "A wins (% of all games)"]].tolist() == pytest.approx([100, won])


@pytest.mark.parametrize("known", ["cards=35", "a=A+A"])
def test_the_rules_say_nothing_of_an_odd_card_when_the_hands_are_not_dealt_out(known):
    assert "one card more" in Page("/odds?games=1&jokers=1").text
    assert "one card more" not in Page(f"/odds?games=1&jokers=1&{known}").text


def test_the_only_top_card_is_named():
    assert Page("/odds?aces=1&ranks=20&suits=1&games=10").answer.startswith("With the 20, you w")


def test_a_short_hand_can_be_turned_into_some_of_a_full_one():
    courts = "J J J J Q Q Q Q K K K K"
    page = Page(link("", games=4_000, a=courts))
    assert re.fullmatch(r"With these 12 cards against 40, you win 2[4-8]% of games.", page.answer)
    some = page.after("These are only some of my 26")
    assert re.fullmatch(r"With those 12 cards among your 26, you win 5[3-7]% of games.", some.answer)
    assert some.texts(".war-hand p") == ["Some of your cards · 12 cards"]


@pytest.mark.parametrize("known", ["a=A+K&b=2", "ranks=2&suits=2&a=A+K", "holds=A", "seen=A"])
def test_no_such_offer_is_made_where_the_size_is_plain(known):
    assert "only some of my" not in Page(f"/odds?games=10&{known}").text


@pytest.mark.parametrize(
    "known",
    [
        "",
        "cards=35&aces=2&minutes=20",
        "weight=3",
        "holds=",
        "holds=K",
        "seen=",
        "seen=K",
        "a=K&b=2",
        "a=x&b=2",
        "b=2",
        "jokers=1",
        "section=predictors",
    ],
)
def test_the_visitor_is_you_and_never_also_a(known):
    page = Page(f"/odds?games=1000&{known}&open=chances.odds.weight-curve.aces")
    said = " ".join(Shown(page.data["parts"][part]).text for part in ("ask", "lead", "rest"))
    drawn = json.dumps([(chart["figure"], chart["rules"]) for chart in page.charts.values()])
    assert not re.findall(
        r"\bA's|\bA (?:wins|won|holds|takes|gets)|(?:player|are|to|gives?) A\b|: a ", said + drawn
    )


def test_rules_that_name_a_say_who_that_is():
    assert "You are A." in Page("/odds?games=10&shuffle=never&pickup=a-first").text
    assert "You are A." in Page("/odds?games=10&a_pickup=high-first").text


def test_the_weight_box_gives_its_range_in_plain_numbers():
    box = Page("/odds?games=10&weight=0").soup.select_one(".war-number [data-name=weight]")
    assert "from -84 to 84" in box["data-range"].replace("−", "-")


@pytest.mark.parametrize(
    "known",
    [
        "short=draw",
        "weight=-27",
        "holds=jack,+Q♠",
        "seen=A+2",
        "seen=&minutes=9",
        "a=9+5+2&b=5+3+J&in_order=true",
        pytest.param("players=3&a=9+5+2&b=5+3+J&c=4&d=K", marks=slow),
    ],
)
def test_reproduce_this_gives_the_figures_shown(known, capsys):
    page = Page(f"/odds?games=300&seed=4&{known}")
    command, python = page.texts("pre.war-command")
    report = eval(python.removeprefix("import war "))
    cli.main([*shlex.split(command)[1:], "--json"])
    assert json.loads(capsys.readouterr().out) == report
    shown = page.csv("odds")[1].set_index("Figure")["Value"]
    assert shown["Outcome: a (% of all games)"] == pytest.approx(report["outcomes"]["a"] / 3)
    assert shown["Mean length (turns, of games that ended)"] == pytest.approx(report["turns"]["mean"])
    assert "minutes" not in known or f"{report['within']['p']:.0%} of all games end" in page.answer


@pytest.mark.parametrize(
    ("question", "charts"),
    [
        ("holds=K", ["chances"]),
        ("played=3&minutes=2&ranks=5", ["bedtime", "time-left"]),
        ("cards=9&minutes=2&ranks=5", ["bedtime", "chances"]),
        ("section=head-start&ranks=4", ["head-start"]),
        ("section=comebacks", ["comebacks", "leader", "courses"]),
        ("section=predictors", ["predictors", "card-values", "weight-curve", "aces"]),
    ],
)
def test_each_chart_can_stand_alone(question, charts):
    whole = Page(f"/odds?games=1000&{question}&open=by-hand").charts
    assert list(whole) == charts
    for name in charts:
        assert Page(f"/odds?games=1000&{question}&only={name}").charts == {name: whole[name]}


def test_slow_cases_are_named_under_the_chart(monkeypatch):
    for name, cards in {"SLOW_GAME": 0, "TOO_MUCH": 0, "SMALL_SAMPLE": 10_000}.items():
        monkeypatch.setattr(f"war.runs.sweeps.{name}", cards)
    page = Page("/odds?games=2500&aces=3&seed=8675309")
    assert page.texts(".war-below .war-note") == [
        "The chart rests on 2,500 games for your case "
        "and as few as 100 where games are slow (at 0, 1, 2 and 4)."
    ]
