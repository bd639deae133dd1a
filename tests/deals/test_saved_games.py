"""A saved game, its text log and its JSON reopen as that game."""

import io
import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import war
from war import InputError, Rules
from war.cli import main
from war.deals import log
from war.deals.dealfile import open_file
from war.deals.near_miss import near_miss
from war.deals.notation import MAX_BYTES
from war.deals.saved import write_file
from war.game.cards import Deal
from war.game.engine import deal_game
from war.game.examples import EXAMPLES
from war.game.recording import Recording
from war.game.rules import pack_of, seated

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

STORED = Path(__file__).parents[1] / "stored"
DEAL = Deal(((14, 13, 10), (2, 11, 7)))
SAVED = write_file(DEAL, Rules(face_down=3, shuffle="pile"), 7, 284)


def saved_three_ways(game):
    text = io.StringIO()
    log.write_text(game, text)
    deal = write_file(game.deal, game.rules, game.seed, game.game)
    return [saved.encode() for saved in (deal, text.getvalue(), json.dumps(log.replay_report(game)))]


def facts(game):
    return game.deal, game.rules, game.seed, game.game


@st.composite
def deals(draw):
    cards = st.lists(st.integers(0, 15) | st.integers(0, 200), min_size=1, max_size=5).map(tuple)
    hands = draw(st.lists(cards, min_size=2, max_size=6))
    aside = draw(st.just(()) | cards)
    return Deal(tuple(hands), draw(st.sampled_from([None, max(sum(hands, aside))])), aside)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    deals(), st.sampled_from(list(war.PRESETS.values())), st.integers(0, 2**32 - 1), st.integers(1, 10**10)
)
def test_any_game_reopens_as_itself(deal, rules, seed, number):
    game = Recording(deal, seated(replace(rules, turn_limit=3), deal.players), seed, number).finish()
    for data in saved_three_ways(game):
        assert facts(open_file(data, Rules(players=4, jokers=1))) == facts(game)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(score="sum", ranks=10, jokers=2),
        Rules(score="difference", ranks=14, ties="aside"),
        Rules(ties="aside", split="equal", ranks=3),
    ],
)
def test_a_game_keeps_its_score_ties_and_split(rules):
    for deal in (deal_game(rules, 3, 5), Deal(((15, 14, 13), (2, 11, 7)), 15)):
        game = Recording(deal, replace(rules, turn_limit=3), 3, 5).finish()
        for data in [*saved_three_ways(game), write_file(deal, game.rules, 3, 5).encode()]:
            assert facts(open_file(data)) == facts(game)


def test_a_files_ace_is_one_where_two_cards_are_scored():
    assert open_file(b"A: A K\nB: 1 7", given={"score": "sum"}).deal.hands == ((1, 13), (1, 7))


@pytest.mark.parametrize("name", ["family", "aces"])
def test_an_example_reopens_as_the_same_game(name, tmp_path):
    game = EXAMPLES[name].recording().finish()
    (tmp_path / "deal.txt").write_text(write_file(*facts(game)))
    assert war.replay(file=tmp_path / "deal.txt") == log.replay_report(game)


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_what_the_command_prints_reopens_as_the_same_game(form, tmp_path, capsys):
    main(["replay", "--game", "284", *form])
    (tmp_path / "saved").write_text(printed := capsys.readouterr().out)
    assert main(["replay", "--file", str(tmp_path / "saved"), "--json"]) == 0
    again, said = capsys.readouterr()
    assert json.loads(again) == war.replay(game=284)
    assert (json.loads(again)["outcome"], json.loads(again)["turns"]) == ("b", 245)
    assert "war: Playing with the file's rules, seed 1 and game 284.\n" in said
    assert len(said) < 500 < len(printed)


@pytest.mark.slow
def test_a_log_of_any_length_opens_from_its_start():
    rules = Rules(ranks=50, turn_limit=1800)
    game = Recording(deal_game(rules, 3, 5), rules, 3, 5).finish()
    for data in saved_three_ways(game)[1:]:
        assert len(data) > MAX_BYTES
        assert facts(open_file(data[: MAX_BYTES + 1])) == facts(game)


@pytest.mark.parametrize(
    "line",
    ['"{}: {}"', "{}: {};;", "{}:,{}", "{}\t{}\t", '"{}:","{}",""', "{} : {} # a note", "\n {}: {}"],
)
def test_a_saved_game_survives_a_spreadsheet_or_an_editor(line):
    heading, *lines = SAVED.splitlines()
    text = "\r\n".join(
        [
            "Our game",
            f'"{heading}",Remarks'.replace(" ", "\u00a0"),
            *(line.format(*each.split(": ")) for each in lines),
        ]
    )
    assert facts(open_file(text.encode("utf-16"))) == facts(open_file(SAVED.encode()))


def test_a_log_that_a_spreadsheet_split_at_its_spaces_opens():
    data = (STORED / "saved_log.txt").read_bytes()
    assert facts(open_file(data.replace(b" ", b";"))) == facts(open_file(data))


@pytest.mark.parametrize(
    ("rules", "arguments", "expected", "notice"),
    [
        (None, {}, (3, "pile", 7, 284), "Playing with the file's rules, seed 7 and game 284."),
        (
            "face_down=2",
            {"seed": 1},
            (2, "pile", 1, 284),
            "Playing with the file's other rules and game 284. "
            "What you gave takes the place of the file's face_down and seed 7.",
        ),
        (Rules(), {"game": 1}, (2, "trick", 7, 1), "file's face_down, shuffle and game 284."),
        ("american", {"seed": 0}, (3, "trick", 0, 284), "file's shuffle, short and seed 7."),
    ],
)
def test_what_is_given_beats_the_file(rules, arguments, expected, notice, tmp_path):
    (tmp_path / "deal.txt").write_text(SAVED)
    with pytest.warns(UserWarning, match=notice) as warned:
        game = war.replay(rules, file=tmp_path / "deal.txt", **arguments)
    assert (game["rules"]["face_down"], game["rules"]["shuffle"], game["seed"], game["game"]) == expected
    assert warned[0].filename == __file__


def test_a_preset_leaves_a_saved_game_its_players():
    three = write_file(Deal(((2,), (3,), (4,))), Rules(players=3), 1, 1).encode()
    assert open_file(three, given={"preset": "american"}).rules == replace(war.PRESETS["american"], players=3)
    with pytest.raises(InputError, match=r"holds 3 hands .* but players is 2"):
        open_file(three, given={"players": 2})


def test_a_file_of_cards_alone_changes_no_setting():
    opened = open_file(b"Rules: american\nSeed: 5\nA: A K 10\nB: 2 J 7", Rules(face_down=1))
    assert facts(opened) == (DEAL, Rules(face_down=1), None, None)
    assert opened.notices == ("Passed over: 'Rules: american', 'Seed: 5'.",)


def test_json_without_a_joker_key_has_its_packs_jokers():
    report = war.replay("jokers=2&low_beats_high=true", game=3)
    assert report.pop("joker") == open_file(json.dumps(report).encode()).deal.joker == 15


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version 2", "version 3", "newer War Lab"),
        ("face_down=3", "face_down=33", "In this file, face_down cannot be '33'"),
        ("face_down=3", "colour=red", "no rule called 'colour'"),
        ("Seed: 7", "Seed: 7.5", "seed cannot be '7.5'"),
        ("Seed: 7", "Seed: 7\nSeed: 8", "two lines for 'Seed'"),
        ("Game: 284", "Game:", "game cannot be ''"),
    ],
)
def test_a_spoilt_fact_is_refused(old, new, message):
    with pytest.raises(InputError, match=message):
        open_file(SAVED.replace(old, new).encode())


@pytest.mark.parametrize(
    ("name", "variant", "seed", "game", "outcome", "turns"),
    [json.loads(line) for line in (STORED / "saved_games.jsonl").read_text().splitlines()],
)
def test_stored_games_reopen(name, variant, seed, game, outcome, turns):
    reopened = war.replay(file=STORED / name)
    assert reopened == war.replay(variant, seed=seed, game=game)
    assert (reopened["outcome"], reopened["turns"]) == (outcome, turns)


# Typed hands


def test_typed_hands_set_the_players_and_may_take_a_game_number():
    hands = war.replay("players=3", seed=4, game=9)
    assert war.replay(seed=4, game=9, **{seat: hands[seat] for seat in "abc"}) == hands


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"a": "2", "b": "3", "d": "4"}, "C's hand is missing"),
        ({"b": "3"}, "A's hand is missing"),
        ({"a": "2", "b": "3", "rules": "players=3"}, "2 hands, but players is 3"),
        ({"a": "2", "b": "3", "file": "deal.txt"}, "exactly one"),
        ({}, "game's number"),
        ({"a": b"AK", "b": "3"}, "bytes"),
        ({"a": [b"A"], "b": "3"}, "bytes"),
        ({"a": [(4, 0)], "b": "3"}, "4, 0"),
        ({"file": "a\0b"}, "Cannot read"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(InputError, match=message):
        war.replay(**arguments)


def test_a_hand_in_python_may_be_pairs_of_suit_and_rank():
    assert war.replay(a=[("Heart", "K"), ("Spade", 8)], b=[(10, "C")])["a"] == [13, 8]


def test_notices_go_to_standard_error(capsys):
    assert main(["replay", "--ranks", "2", "--suits", "2", "--a", "R R", "--b", "A R", "--json"]) == 0
    printed, said = capsys.readouterr()
    assert json.loads(printed)["b"] == [14, 13]
    assert said.splitlines()[:2] == [
        "war: The letters were read as French: R for king.",
        "war: Check the cards: these hands have three kings, and are one ace short of 4.",
    ]


@pytest.mark.parametrize(
    ("rules", "added", "removed", "fault"),
    [
        (Rules(), [], [], None),
        (Rules(), [14], [13], "have five aces, and are one king short of 52"),
        (Rules(), [], [7, 7], "are two 7s short of 52"),
        (Rules(), [], [14, 2], "are one ace and one 2 short of 52"),
        (Rules(), [15, 15], [], "have two jokers, and come to 54 cards where the pack has 52"),
        (Rules(), [], [2, 3, 4], None),
        (Rules(), [2, 3, 4], [], None),
        (Rules(ranks=8), [6], [9], "have one 6, and are one 9 short of 32"),
        (Rules(score="sum", ranks=10), [10], [1], "have five tens, and are one 1 short of 40"),
        (Rules(score="sum"), [], [13, 12], "are one 13 and one 12 short of 52"),
        (Rules(jokers=1), [], [15], "are one joker short of 53"),
        (Rules(jokers=1, leftovers="aside"), [], [9], None),
    ],
)
def test_hands_that_are_nearly_the_pack(rules, added, removed, fault):
    cards = [*pack_of(rules).cards, *added]
    for card in removed:
        cards.remove(card)
    deal = Deal((tuple(cards[::2]), tuple(cards[1::2])), 15 if 15 in cards else None)
    assert near_miss(deal, rules) == (fault and f"Check the cards: these hands {fault}.")


@pytest.mark.slow
def test_opening_a_file_imports_nothing_heavy():
    script = f"import sys, war; war.replay(file={str(STORED / 'deal.txt')!r}); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert not {"numpy", "numba", "pandas", "streamlit"} & set(done.stdout.split())
