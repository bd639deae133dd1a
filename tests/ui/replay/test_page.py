"""What Replay says and draws, by value."""

import base64
import csv
import json
import shlex
from urllib.parse import urlencode

import numpy as np
import pytest

import war
from tests.game.made_up import losers_keep_what_was_face_down
from tests.pages import Page, settings_of
from tests.test_stored import stored
from war import cli
from war.deals.notation import read_hand
from war.game.describe import paragraph
from war.game.examples import EXAMPLES
from war.ui import downloads
from war.ui.replay import plots, sections

pytestmark = pytest.mark.usefixtures("no_chances_but_the_deals")

# A takes 9 against 3, B takes K against 2, and then 7 ties with 7: A's ace wins the war, and B is out.
SMALL = "/replay?shuffle=never&face_down=2&a=9+2+7+4+5+A&b=3+K+7+6+8+10"
# A and C tie with kings, and C wins the war. D's only card is gone.
FOUR = "/replay?shuffle=never&face_down=1&a=K+2+3+9&b=4+A&c=K+5+Q&d=6"
LOOP = "/replay?example=family"


def table(page):
    return json.loads(page.soup.select_one("[data-element=table] script").string)


def at(page, turn):
    data = table(page)
    return data["window"][turn - data["first"]]


def traces(page):
    return [(trace["name"], trace["x"], trace["y"]) for trace in page.charts["outline"]["figure"]["data"]]


def opened(link):
    return Page(f"{link}&games=10")


def saved_files(page):
    """Each download's name and text, by its label."""
    offered = {link.text: page.file(link["data-file"]) for link in page.soup.select(".war-button[data-file]")}
    return {label: (name, content.decode()) for label, (name, content) in offered.items()}


def uploading(link, text, name="deal.txt", new=True):
    return Page(link, upload={"name": name, "data": base64.b64encode(text.encode()).decode(), "new": new})


def amended(page):
    query = settings_of(page.link).given | page.data["amend"]
    return f"/replay?{urlencode({name: value for name, value in query.items() if value is not None})}"


def test_each_turn_is_laid_out_and_called():
    page = opened(SMALL)
    assert at(page, 0) == {"call": "The cards are dealt. Press Play!", "holds": [6, 6]}
    assert at(page, 2) == {
        "laid": [[["2", 0, True, 1]], [["K", 0, True, 1]]],
        "winner": 1,
        "ties": 0,
        "fighters": [],
        "call": "B takes 2 cards.",
        "lines": ["Turn 2: A shows 2, B shows King. B takes 2. Cards: 6 to 6."],
        "holds": [6, 6],
    }
    war_turn = at(page, 3)
    assert war_turn["laid"][0] == [
        ["7", 0, True, 0],
        ["4", 1, False, 0],
        ["5", 1, False, 0],
        ["A", 1, True, 0],
    ]
    assert (war_turn["ties"], war_turn["call"], war_turn["holds"]) == (1, "A takes 8 cards.", [10, 2])


def test_each_card_goes_where_the_turns_record_says(monkeypatch):
    losers_keep_what_was_face_down(monkeypatch)
    turn = at(opened("/replay?face_down=1&turn_limit=1&a=7+2+9+3&b=7+A+4+5"), 1)
    assert [[taker for *_, taker in laid] for laid in turn["laid"]] == [[0, 0, 0], [0, 1, 0]]
    assert (turn["call"], turn["holds"]) == ("A takes 5 cards. B takes 1 card.", [6, 2])


def test_every_hand_is_sent_in_order_only_when_asked_for():
    assert "hands" not in at(opened(SMALL), 1)
    page = opened(f"{SMALL}&hands=true")
    assert at(page, 0)["hands"] == ["9 2 7 4 5 A", "3 K 7 6 8 10"]
    assert at(page, 2)["hands"] == ["7 4 5 A 9 3", "7 6 8 10 K 2"]
    piled = at(opened(f"{SMALL.replace('never', 'pile')}&hands=true"), 1)
    assert (piled["hands"], piled["piles"]) == (["2 7 4 5 A", "K 7 6 8 10"], ["9 3", ""])


def test_a_table_of_four_shows_who_fights_and_who_is_out():
    turn = at(opened(FOUR), 1)
    assert (turn["fighters"], turn["winner"], turn["holds"]) == ([0, 2], 2, [1, 1, 8, 0])
    assert turn["call"] == "C takes 8 cards. D is out."
    everyone = at(opened(f"{FOUR}&war_among=everyone"), 1)
    assert everyone["fighters"] == [0, 1, 2]
    assert everyone["laid"][1] == [
        ["4", 0, True, 2],
        ["A", 1, False, 2],
    ]  # Too few for a war: given up, not played.
    assert everyone["call"] == "C takes 9 cards. B and D are out."


@pytest.mark.parametrize(
    ("rule", "ending", "winner"),
    [
        ("ending=first-out", "C wins after 1 turn, when D is out, with the cards at A 1, B 1, C 8, D 0.", 2),
        ("war_limit=1", "C wins after 1 turn, as the first to win 1 war.", 2),
    ],
)
def test_the_answer_says_why_the_game_ended(rule, ending, winner):
    page = opened(f"{FOUR}&{rule}&reveal=true")
    assert page.answer == ending
    assert table(page)["end"] == {"turn": 1, "says": ending, "winner": winner, "loop": None}


def test_wars_won_are_counted_where_they_end_the_game():
    assert at(opened(f"{SMALL}&war_limit=2"), 3)["warsWon"] == ["1 of 2 wars", "0 of 2 wars"]


def test_the_ending_is_kept_back_until_it_is_reached_or_asked_for():
    for link in ("/replay?game=284", "/replay?game=284&turn=244&open=log.outline.chance"):
        page = opened(link)
        assert page.answer == "Game 284. Who will win?"
        assert (list(page.tiles), page.soup.select(".war-table")) == (["A's aces", "Deck weight"], [])
        assert list(page.drawing.files) == ["deal.txt", "log.txt", "log.csv"]
        assert "245" not in page.text
        assert "did most" not in page.text
    for link in ("reveal=true", "turn=245", "turn=999999"):
        page = opened(f"/replay?game=284&{link}")
        assert page.answer.startswith("Game 284. B wins after 245 turns")
        assert page.texts(".war-exhibit h2") == ["Who held the cards", "A's chance of winning"]
    assert table(page)["last"] == 245
    assert at(page, 245)["holds"] == [0, 52]


def test_the_charts_come_with_the_first_turn_and_one_that_is_named_is_of_the_whole_game():
    link = f"{SMALL}&turn_limit=3"
    assert [list(opened(f"{link}&turn={turn}").charts) for turn in (0, 1)] == [[], ["outline", "chance"]]
    assert traces(opened(f"{link}&only=outline")) == traces(opened(f"{link}&reveal=true"))
    assert opened(link).csv("outline")[1]["A's cards"].tolist() == [6, 7, 6, 10]


def test_the_tiles():
    page = opened(f"{SMALL}&turn_limit=3&pace=10&reveal=true")
    assert page.texts(".war-tiles > div") == [
        "Time60 secondsat your pace",
        "Wars1the deepest had 1 tie",
        "A's aces1 of 1at the deal",
        "Deck weight−3A's cards, against an even share",
        "Initial advantage+1A's lead on the first pass",
    ]
    assert page.texts("details:not([open]) dt") == ["A's aces", "Deck weight", "Initial advantage"]


def test_the_chart_and_its_table_have_each_players_cards_and_aces_and_the_wars():
    page = opened(f"{SMALL}&turn_limit=3&reveal=true")
    turns = [0, 1, 2, 3]
    assert traces(page) == [
        ("A", turns, [6, 7, 6, 10]),
        ("B", turns, [6, 5, 6, 2]),
        ("Wars (larger with more ties)", [3], [0]),
        ("A", turns, [1, 1, 1, 1]),
        ("B", turns, [0, 0, 0, 0]),
    ]
    name, rows = page.csv("outline")
    assert name.endswith("_cards-held.csv")
    assert rows.to_dict("list") == {
        "Turn": turns,
        "A's cards": [6, 7, 6, 10],
        "B's cards": [6, 5, 6, 2],
        "A's aces": [1, 1, 1, 1],
        "B's aces": [0, 0, 0, 0],
        "Ties": [0, 0, 0, 1],
    }


def test_each_of_four_seats_has_its_line_in_its_colour():
    page = opened(f"{FOUR}&ending=first-out&reveal=true")
    assert [y for _, _, y in traces(page)[:4]] == [[4, 1], [2, 1], [3, 8], [1, 0]]
    key = {entry["name"]: entry["colour"] for entry in page.charts["outline"]["key"][:4]}
    assert key == {"A": "#2b7fd0", "B": "#dd7a00", "C": "#cc79a7", "D": "#1f9e7d"}


def test_a_long_games_chart_keeps_true_points_and_every_extreme():
    rules = "ranks=64&suits=3&face_down=0&turn_limit=4000"
    page = opened(f"/replay?{rules}&reveal=true")
    held = {0: 96} | {line["turn"]: line["b_holds"] for line in war.replay(rules, game=1)["log"]}
    _, turns, cards = traces(page)[1]
    assert len(turns) < 1_900
    assert cards == [held[turn] for turn in turns]
    assert (turns[0], turns[-1], min(cards), max(cards)) == (0, 4000, min(held.values()), max(held.values()))
    assert "keep the highs and lows" in page.text


def test_a_thinned_chart_keeps_a_low_that_is_nobodys_high():
    holds = np.array([[10] * 5_000, [20] * 5_000, [22] * 5_000], np.uint8)
    holds[:, 2_001], holds[:, 2_002], holds[:, 2_003] = (9, 25, 18), (9, 16, 27), (4, 23, 25)
    assert {2_001, 2_002, 2_003} <= set(plots._turns_to_draw(holds, np.array([], int)))


def test_the_aces_strip_follows_an_ace_that_is_lost_in_a_war():
    page = opened("/replay?face_down=1&shuffle=never&a=7+A+2&b=7+A+K+3&reveal=true")
    assert [(name, y) for name, _, y in traces(page)[3:]] == [("A", [1, 0]), ("B", [1, 2])]
    layout = page.charts["outline"]["figure"]["layout"]
    assert [layout[axis]["range"] for axis in ("xaxis", "yaxis", "yaxis2")] == [[0, 1], [0, 7], [0, 2]]


def test_the_picture_names_its_game_and_the_page_its_deal_and_rules():
    page = opened("/replay?players=3&leftovers=aside&seed=7&game=4&reveal=true")
    game, picture = war.replay("players=3&leftovers=aside", seed=7, game=4), page.charts["outline"]
    assert (picture["games"], picture["rules"]) == ("Game 4, seed 7", paragraph(war.Rules(**game["rules"])))
    assert page.texts(".war-rules-now") == [f"The rules now. {picture['rules']}"]
    dealt = [read_hand(" ".join(hand.stripped_strings)) for hand in page.soup.select(".war-deal ol")]
    assert dealt == [tuple(game[name]) for name in ("a", "b", "c", "aside")]
    own = opened(f"{SMALL}&seed=7&game=4&reveal=true").charts["outline"]
    assert own["games"] == "Game 4 of this deal, seed 7"
    assert own["rules"].startswith("The pack is the 12 cards given.")


def test_a_long_games_folded_log_is_the_part_around_the_table(monkeypatch):
    monkeypatch.setattr(sections, "LONGEST_LOG_SHOWN", 500)
    page = opened(f"{LOOP}&turn=350&reveal=true&open=log")
    lines = page.soup.select_one(".war-whole-log").string.splitlines()
    assert (lines[0][:9], lines[-1][:9]) == ("Turn 200:", "Turn 499:")
    assert "Turns 200 to 499, around the one on the table." in page.text


def test_a_later_window_agrees_with_the_log():
    page = opened("/replay?players=3&game=2&turn=250")
    held = {
        line["turn"]: [line[f"{s}_holds"] for s in "abc"] for line in war.replay("players=3", game=2)["log"]
    }
    data = table(page)
    assert data["first"] == 100
    assert [turn["holds"] for turn in data["window"]] == [held[turn] for turn in range(100, 284)]


def test_the_proof_leads_to_two_turns_with_the_same_hands():
    assert not opened(f"{LOOP}&turn=574").soup.select(".war-proof")
    page = opened(f"{LOOP}&turn=575")
    assert page.answer == "This game never ends: after turn 523 the hands repeat every 52 turns."
    assert "the 52 turns between them repeat for ever" in page.text
    assert page.tiles["Time to the first repeat"] == "32 minutes"
    (loop,) = page.charts["outline"]["figure"]["layout"]["shapes"]
    assert (loop["x0"], loop["x1"]) == (523, 575)
    hands = [" ".join(hand.stripped_strings) for hand in page.soup.select(".war-proof ol")]
    assert hands[:2] == hands[2:]
    for turn in (523, 575):
        there = page.after(f"After turn {turn}")
        assert (settings_of(there.link)["turn"], at(there, turn)["hands"]) == (turn, hands[:2])
        assert there.answer == page.answer


def test_an_endless_game_plays_on_round_its_loop_as_the_engine_would():
    example = EXAMPLES["family"]
    a, b = example.deal.hands
    played = war.replay("face_down=3&shuffle=never&pickup=a-first&turn_limit=1200", a=a, b=b)["log"]
    page = opened(f"{LOOP}&turn=1050")
    assert [turn["holds"][0] for turn in table(page)["window"]] == [
        line["a_holds"] for line in played[-301:-1]
    ]
    assert at(page, 1050)["lines"][0].startswith("Turn 1050:")
    far, near = (at(opened(f"{LOOP}&hands=true&turn={turn}"), turn) for turn in (530 + 52 * 19_000, 530))
    assert far["hands"] == near["hands"]


def test_the_wars_to_come_go_on_round_a_loop():
    rules = "ranks=3&face_down=1&shuffle=never&pickup=a-first"  # Game 43 has wars in its loop of 20 turns.
    played = war.replay(f"{rules}&turn_limit=1000", game=43)["log"]
    wars = table(opened(f"/replay?{rules}&game=43&turn=500"))["wars"]
    assert (
        wars[:20] == sorted({line["turn"] for line in played if line["result"] == "tie"} - {*range(400)})[:20]
    )
    assert len(wars) >= 20
    assert table(opened("/replay?suits=1"))["wars"] is None


def test_the_example_without_wars_loops_from_an_even_deal():
    page = opened("/replay?example=no-wars&reveal=true")
    assert page.answer.startswith("This game never ends")
    assert (at(page, 0)["holds"], table(page)["wars"]) == ([26, 26], [])


def test_the_folded_log_has_every_line():
    text = opened(f"{SMALL}&turn_limit=3&reveal=true&open=log").soup.select_one(".war-whole-log").string
    assert text.splitlines() == [
        "Turn 1: A shows 9, B shows 3. A takes 2. Cards: 7 to 5.",
        "Turn 2: A shows 2, B shows King. B takes 2. Cards: 6 to 6.",
        "Turn 3: A shows 7, B shows 7. A tie: war! Cards: 5 to 5.",
        "Turn 3: A shows Ace, B shows 10. A wins the war and takes 8. Cards: 10 to 2.",
    ]


def test_the_games_on_offer_are_the_runs():
    page = Page("/replay?games=200&seed=3&face_down=1&speed=15")
    turns = war.simulate("face_down=1", games=200, seed=3)["turns"]
    for label, figure in (("The longest", "max"), ("The shortest", "min")):
        there = Page(f"{page.links[label]}&reveal=true")
        assert (table(there)["last"], settings_of(there.link)["speed"]) == (turns[figure], 15)
    assert "Watch another, from 200 games" in page.text
    assert settings_of(Page("/replay?games=2").after("A random one").link)["game"] == 2
    assert "This game lies beyond the 10 games of your run." in opened("/replay?game=11").text
    assert "beyond" not in opened("/replay?game=10").text


GAMES = [
    "game=284",
    "example=family",
    "example=aces&seed=9",
    "players=6&game=3&seed=5&shuffle=pile&turn_limit=90",
    "ranks=6&jokers=1&game=9",
    "score=product&ranks=13&suits=2&jokers=2&split=equal&ties=aside",
    # The only ace is set aside, so a king is not the highest rank and does not lose to the 2.
    "suits=1&players=3&leftovers=aside&low_beats_high=true&game=28",
]


@pytest.mark.parametrize("query", GAMES)
def test_a_game_is_the_same_when_edited_saved_or_logged(query):
    page = opened(f"/replay?{query}&reveal=true")
    files = saved_files(page)
    again = [page.links["Edit this deal"]]
    again += [
        amended(uploading("/replay?face_down=7&a=", files[name][1]))
        for name in ("The deal", "The log (text)")
    ]
    for link in again:
        there = Page(f"{link}&reveal=true")
        assert (traces(there), table(there)["end"]) == (traces(page), table(page)["end"])
        assert not there.soup.select(".war-notice")


def test_the_logs_are_the_commands():
    files = saved_files(opened("/replay?players=3&game=4&seed=2&ending=one-pass"))
    name, text = files["The log (CSV)"]
    assert name == "war_players-3_ending-one-pass_seed-2_game-4_log.csv"
    rows = list(csv.DictReader(text.splitlines()))
    assert (rows[0]["rules"], rows[0]["seed"], rows[0]["game"]) == ("players=3&ending=one-pass", "2", "4")
    played = war.replay("players=3&ending=one-pass", game=4, seed=2)["log"]
    assert [{name: row[name] for name in played[0]} for row in rows] == [
        {name: "" if value is None else str(value) for name, value in line.items()} for line in played
    ]


@pytest.mark.parametrize(
    "query",
    [
        "game=1",
        "game=7&seed=3&players=3",
        "example=aces&seed=9",
        "a=A+2+joker&b=K+3+4&c=5&game=5&seed=4",
        "low_beats_high=true&a=K+2+9&b=2+5+Q&aside=A",
        "score=sum&a=14+2+joker&b=K+3+4",
    ],
)
@pytest.mark.filterwarnings("ignore:Playing with the file")
def test_reproduce_this_gives_the_pages_log(query, monkeypatch, tmp_path, capsys):
    page = opened(f"/replay?{query}&reveal=true")
    files, (command, python, _) = saved_files(page), [code.text for code in page.soup.select(".war-command")]
    monkeypatch.chdir(tmp_path)
    (tmp_path / files["The deal"][0]).write_text(files["The deal"][1])
    cli.main(shlex.split(command)[1:])
    assert capsys.readouterr().out.endswith(files["The log (text)"][1])
    called = eval(python.removeprefix("import war\n"))
    assert [str(line["a_holds"]) for line in called["log"]] == [
        row["a_holds"] for row in csv.DictReader(files["The log (CSV)"][1].splitlines())
    ]
    assert page.charts["outline"]["command"] == command


def test_a_log_that_is_too_long_points_to_the_command(monkeypatch):
    monkeypatch.setattr(downloads, "MOST_ROWS", 1)
    page = opened(f"{SMALL}&turn_limit=3&reveal=true")
    assert list(saved_files(page)) == ["The deal"]
    assert "This log has 4 rows, and the most here is 1. The command under “Reproduce this”" in page.text
    assert "This log has" not in opened(f"{SMALL}&turn_limit=3").text


def test_an_opened_file_says_what_was_applied_and_passed_over():
    text = "War Lab deal version 2\nRules: face_down=3\nSeed: 7\nGame: 284\nOur game\nA: A K\nB: 2 J\n"
    first = uploading("/replay?a=2&b=3&c=4&turn=1&reveal=true", text)
    assert settings_of(amended(first)).query() == "face_down=3&seed=7&game=284&a=A+K&b=2+J"
    then = uploading(amended(first), text, new=False)
    assert then.data["amend"] is None
    assert then.texts(".war-own[open] .war-opened") == [
        "Opened deal.txt. Playing with the file's rules, seed 7 and game 284. Passed over: 'Our game'."
    ]


def test_a_file_of_cards_alone_keeps_the_pages_rules_seed_and_game():
    page = uploading("/replay?face_down=5&players=3&seed=8&game=6&a=", "A K\n2 J\n5 6")
    assert settings_of(amended(page)).query() == "face_down=5&players=3&seed=8&game=6&a=A+K&b=2+J&c=5+6"


@pytest.mark.parametrize("button", ["Open it with three players", "3"])
def test_a_file_of_three_hands_at_a_table_of_two_is_offered_and_nothing_is_lost(button):
    page = uploading(f"{SMALL}&seats=2", "A: A K\nB: 2 J\nC: 5 6", name="three.txt")
    assert page.texts(".war-opened") == ["three.txt has three hands, but there are two players."]
    assert (page.data["amend"], at(page, 0)["holds"]) == (None, [6, 6])
    assert settings_of(page.after(button).link).query() == "shuffle=never&players=3&a=A+K&b=2+J&c=5+6"


def test_the_biggest_upset_says_what_made_it_one_once_the_ending_is_shown():
    games = war.game_table(games=200)
    winners = games["weight"].where(games["outcome"] == "a", -games["weight"])
    number = int(games["game"][winners.idxmin()])
    game, link = war.replay(game=number), f"/replay?games=200&game={number}"
    aces = game[game["outcome"]].count(14) or "none"
    assert Page(f"{link}&reveal=true").texts(".war-says p")[1] == (
        "The biggest upset of 200 games: no winner was dealt a weaker hand. "
        f"{game['outcome'].upper()}'s cards added up to {-winners.min():g} less than an even share, "
        f"with {aces} of the aces."
    )
    for other in (link, f"/replay?games=200&game={number + 1}&reveal=true"):
        assert len(Page(other).texts(".war-says p")) == 1


def test_a_long_file_name_shows_where_it_was_cut():
    (said,) = uploading(SMALL, "A: A K\nB: 2 3", name=f"{'x' * 200} (2).txt").texts(".war-opened")
    assert said == f"Opened {'x' * 59}…{'x' * 12} (2).txt."


def test_a_bad_file_is_named_and_the_typed_hands_stay():
    page = uploading(SMALL, "A K\n2 X", name="<b>x.txt")
    assert page.texts(".war-own[open] .war-notice")[0].startswith("<b>x.txt was not opened. ")
    assert (page.data["amend"], at(page, 0)["holds"]) == (None, [6, 6])
    assert "100 kB" in uploading(SMALL, "A " * 50_001).texts(".war-notice")[0]


@pytest.mark.parametrize(
    ("query", "invitation"),
    [
        ("a=", "Type each hand, or open a file with a line or a column for each player."),
        ("a=A+K", "Now type the cards of B."),
        ("a=A+K&b=2&players=4", "Now type the cards of C and D."),
        ("a=A+K&c=2", "Now type the cards of B."),
    ],
)
def test_a_hand_that_is_not_yet_typed_is_no_mistake(query, invitation):
    page = Page(f"/replay?{query}")
    assert (page.answer, page.texts(".war-notice")) == (invitation, [])
    assert page.soup.select(".war-own[open]")


@pytest.mark.parametrize("others", ["", "&b=2"])
def test_a_slip_is_named_at_once(others):
    (notice,) = Page(f"/replay?a=A+<b>X9{others}").texts(".war-notice")
    assert "<b>X9' (A's hand, card 2)" in notice


def test_hands_that_nearly_make_the_pack_and_foreign_letters_are_remarked_on_beside_the_answer():
    page = Page("/replay?ranks=2&a=A+A+A+K&b=A+A+K+K")
    assert page.texts(".war-says b") == [
        "Check the cards: these hands have five aces, and are one king short of 8."
    ]
    assert Page("/replay?ranks=2&a=A+A+K+K&b=A+A+K+K").texts(".war-says b") == []
    assert "French" in Page("/replay?a=R+D&b=V+7").texts(".war-says b")[0]


def test_fewer_players_put_their_hands_by_until_they_come_back():
    page = Page(FOUR)
    assert [box["data-name"] for box in page.soup.select("textarea")] == ["a", "b", "c", "d"]
    two = page.after("2")
    assert (at(two, 0)["holds"], len(two.soup.select("textarea"))) == ([4, 2], 2)
    assert war.replay(f"https://example.org{two.link}").keys() & set("abcd") == {"a", "b"}
    assert at(two.after("3"), 0)["holds"] == [4, 2, 3]
    assert at(two.after("4"), 0)["holds"] == [4, 2, 3, 1]
    assert page.after("5").answer == "Now type the cards of E."
    assert not Page("/replay?ranks=2&suits=1&a=A&b=K").after("6").soup.select(".war-notice")


@pytest.mark.parametrize(
    ("link", "present", "absent"),
    [
        ("/replay?", {"seed", "players", "games", "face_down", "game"}, {"pace"}),
        ("/replay?reveal=true", {"pace"}, set()),
        (LOOP, {"example"}, {"seed", "players", "games", "face_down", "shuffle", "preset", "game"}),
        ("/replay?example=aces", {"seed"}, {"game"}),
        (SMALL, {"face_down"}, {"seed", "game", "games", "players", "ranks", "war_among"}),
        (FOUR.replace("never", "pile"), {"seed", "game", "war_among"}, {"games"}),
    ],
)
def test_only_controls_that_do_something_are_offered(link, present, absent):
    names = {control["data-name"] for control in opened(link).soup.select("[data-name]")}
    assert (present - names, absent & names) == (set(), set())


@pytest.mark.parametrize("case", stored("replay_links"), ids=lambda case: case["link"])
def test_a_stored_link_opens_on_the_same_table(case):
    page = Page(case["link"])
    assert (page.answer, at(page, settings_of(case["link"])["turn"])["hands"]) == (
        case["answer"],
        case["hands"],
    )


def test_a_pack_of_different_cards_has_one_highest_card_and_no_wars_in_its_key():
    page = opened("/replay?a=3+20&b=52+7&turn_limit=2&reveal=true")
    chart = page.charts["outline"]
    assert page.texts(".war-deal .war-tiles > div")[0] == "Highest cardThe 52dealt to B"
    assert chart["figure"]["layout"]["yaxis2"]["title"]["text"] == "The 52"
    assert [entry["name"] for entry in chart["key"]] == ["A", "B"]


def test_the_key_names_the_triangles():
    key = opened(f"{SMALL}&turn_limit=3&reveal=true").charts["outline"]["key"]
    assert [(entry["name"], entry["sign"] == "▲") for entry in key] == [
        ("A", False),
        ("B", False),
        ("Wars (larger with more ties)", True),
    ]
