"""Driven by the signatures of `war.__all__`, so that a new function or argument is covered."""

import inspect
import itertools
import pickle
import re

import numpy as np
import pandas as pd
import pytest

import war
from war import cli
from war.game.cards import SEATS
from war.game.rules import OPTIONS

FUNCTIONS = [getattr(war, name) for name in war.__all__ if inspect.isfunction(getattr(war, name))]
ARGUMENTS = [
    pytest.param(function, parameter, id=f"{function.__name__}-{parameter.name}")
    for function in [*FUNCTIONS, war.Rules]
    for parameter in inspect.signature(function).parameters.values()
]
NEVER_RIGHT = [object(), b"AK", bytearray(b"\2\3"), {"A": 1}, 2j, print, [object()], [b"A"], np.array(3j)]


@pytest.mark.parametrize(("function", "parameter"), ARGUMENTS)
def test_a_wrong_type_is_refused_by_name(function, parameter):
    name = "ranks" if parameter.kind is parameter.VAR_KEYWORD else parameter.name
    needed = {"compare": {"variants": ["default", "wojna"]}, "odds": {"aces": 1}, "replay": {"game": 1}}
    is_known = name in (*SEATS, "holds", "seen", "weight", "file")
    needed = {} if is_known else needed.get(function.__name__, {})
    for value in NEVER_RIGHT:
        if name == "on_progress" and callable(value):
            continue
        with pytest.raises(war.InputError, match=f"{name} (cannot be|must be|runs from)"):
            function(value) if name == "link" else function(**needed | {name: value})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: war.odds(seen=14), "seen cannot be the int '14'. It must be text or a list."),
        (lambda: war.compare(None), "variants cannot be None. It must be a list"),
        (
            lambda: war.compare([None, 3]),
            "An item of variants cannot be the int '3'.",
        ),
        (lambda: war.replay(file=0), "file cannot be the int '0'. It must be text or a path."),
        (
            lambda: war.odds(a="A", in_order="no"),
            "in_order cannot be 'no'. It must be false or true.",
        ),
        (lambda: war.simulate(seed=True), "seed cannot be 'True'. It must be a whole number"),
        (lambda: war.odds(a=itertools.count()), "a is too long"),
    ],
)
def test_a_refusal_says_what_is_wanted(call, message):
    with pytest.raises(war.InputError) as refusal:
        call()
    assert str(refusal.value).startswith(message)


@pytest.mark.parametrize("kind", [tuple, iter, np.array, pd.Series])
def test_a_hand_may_be_any_list(kind):
    assert war.replay(a=kind([14, 2]), b="3 4", seed=np.int64(5)) == war.replay(a="A 2", b="3 4", seed="5")


@pytest.mark.parametrize(
    "hand", [[("Heart", "K"), ("Spade", 10)], [13.0, 10.0], np.array(["K", "10"]), ["K♥", 10], ["K 10"]]
)
def test_a_card_in_a_list_may_be_a_number_a_word_or_a_pair(hand):
    assert war.replay(a=hand, b=[2, 3])["a"] == [13, 10]


def test_a_pair_of_numbers_is_not_taken_for_two_cards():
    with pytest.raises(war.InputError):
        war.replay(a=[(4, 0)], b=[2])


def test_one_variant_alone_is_not_read_letter_by_letter():
    with pytest.raises(war.InputError, match="2 to 6"):
        war.compare("wojna")


@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_function_can_be_sent_to_another_process(function):
    assert pickle.loads(pickle.dumps(function)) is function


@pytest.mark.parametrize("name", cli.COMMANDS)
def test_the_flags_are_keywords_but_for_those_that_the_manual_names(name, capsys):
    with pytest.raises(SystemExit):
        cli.main([name, "--help"])
    flags = {flag.replace("-", "_") for flag in re.findall(r"^  --([\w-]+)", capsys.readouterr().out, re.M)}
    excepted = {"json", "preset", *OPTIONS, *{"compare": ["pace"], "vary": ["pace", "out"]}.get(name, [])}
    keywords = inspect.signature(getattr(war, name)).parameters.values()
    assert flags - excepted == {keyword.name for keyword in keywords if keyword.kind is keyword.KEYWORD_ONLY}


@pytest.mark.parametrize("function", [war.simulate, war.odds, war.replay, war.comebacks, war.game_table])
@pytest.mark.parametrize("error", [TypeError, war.InputError])
def test_a_rule_given_as_a_keyword_is_shown_the_way(function, error):
    with pytest.raises(error) as refusal:
        function(face_down=3, seed=2, preset="wojna")
    assert str(refusal.value).endswith(f"war.{function.__name__}('face_down=3&preset=wojna').")


def test_a_rule_given_to_compare_is_shown_as_a_variant():
    with pytest.raises(TypeError, match=re.escape("war.compare(['default', 'jokers=2'])")):
        war.compare(jokers=2)


def test_none_leaves_a_keyword_unset():
    assert war.odds(a="A K", in_order=None, games=10) == war.odds(a="A K", games=10)


def test_a_table_is_no_hand():
    with pytest.raises(war.InputError, match="a cannot be the DataFrame"):
        war.replay(a=pd.DataFrame([[14, 13], [5, 6]]), b=[2, 3])


def test_a_mean_that_hardly_varies_keeps_to_what_is_possible():
    assert war.odds("shuffle=never", a="A K", b="2 3", in_order=True)["turns"]["mean_ci"] == [2, 2]
    low, high = war.simulate("ending=one-pass&suits=1&ranks=12", games=1000)["turns"]["mean_ci"]
    assert 5.9 < low <= high == 6
