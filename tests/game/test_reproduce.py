import json
import shlex

import pytest

import war
from war import Rules, cli
from war.game.reproduce import reproduce

ODD = Rules(face_down="rank", low_beats_high=True, ranks=6, jokers=1)


@pytest.mark.parametrize(
    ("name", "rules", "keywords"),
    [
        ("simulate", ODD, {"games": 200, "seed": 0}),
        ("simulate", Rules(ranks=2, shuffle="never"), {"games": "all"}),
        ("odds", Rules(), {"aces": 0, "cards": 35, "games": 200}),
        ("odds", Rules(), {"weight": -20.0, "games": 200}),
        ("odds", Rules(), {"a": "['K♥', \"Q\"]", "b": "2\r\n3", "c": None, "in_order": True, "games": 200}),
        ("odds", Rules(), {"holds": "J Q", "minutes": 7.5, "pace": 1.5, "games": 200}),
        ("comebacks", ODD, {"games": 200}),
        ("replay", ODD, {"game": 1, "seed": 7}),
        ("compare", [Rules(), ODD], {"games": 200}),
        ("vary", ODD, {"shuffle": "never,pile", "suits": "1..3", "games": 200}),
    ],
)
def test_the_command_and_the_call_give_the_figures_that_were_asked_for(capsys, name, rules, keywords):
    wanted = getattr(war, name)(rules, **keywords)
    command, python = reproduce(name, rules, **keywords)
    assert cli.main([*shlex.split(command)[1:], "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == eval(python, {"war": war}) == wanted


def test_a_pace_reaches_the_call_only_if_it_changes_the_answer():
    assert reproduce("simulate", pace=2) == ("war simulate --pace 2", "war.simulate()")


def test_defaults_are_left_out():
    assert reproduce("simulate", Rules(), games=100_000, seed=1, pace=3.0, minutes=None) == (
        "war simulate",
        "war.simulate()",
    )
    assert reproduce("published", seed=2) == ("war published --seed 2", "war.published(seed=2)")


@pytest.mark.parametrize("text", ["$(date) `id` ; A", "' \" \\", "-A", "A\nK"])
def test_typed_text_stays_one_word_and_one_string(text):
    command, python = reproduce("odds", Rules(), seen=text)
    assert shlex.split(command)[2:] in (["--seen", text], [f"--seen={text}"])
    assert eval(python.replace("war.odds", "dict")) == {"seen": text}


def test_nothing_is_left_that_a_terminal_would_act_on():
    assert reproduce("odds", seen="A\x03\x1bK").command == "war odds --seen 'A  K'"
