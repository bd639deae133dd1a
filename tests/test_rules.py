from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import strategies
from war import PRESETS, InputError, Rules
from war.game.fast import batch
from war.game.options import GAMES, PACE, SEED
from war.game.presets import preset_name
from war.game.rules import OPTIONS, effective, idle_options, pack_of
from war.game.text.describe import paragraph, variant_names
from war.game.text.variants import read_query, rules_from, write_variant
from war.runs.run import Run


@pytest.mark.parametrize(
    "text", ["1000000", "1e6", "1,000,000", "1M", "1m", "1000k", "1_000_000", " 1.0E+6 "]
)
def test_a_million_however_written(text):
    assert GAMES.read("games", text) == 1_000_000


@pytest.mark.parametrize(
    "text", ["", "0", "-5", "1.5", "1,00", "nan", "inf", "1e99", "lots", "9" * 5000, True]
)
def test_bad_counts_are_refused_with_the_valid_values(text):
    with pytest.raises(InputError, match=r"games cannot be .* from 1 to 10,000,000,000"):
        GAMES.read("games", text)


def test_the_ends_of_a_span_are_valid():
    assert (SEED.read("seed", "4294967295"), PACE.read("pace", "0.1")) == (2**32 - 1, 0.1)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"face_down": 11}, "0 to 10, random or rank"),
        ({"face_down": True}, "face_down cannot be"),
        ({"shuffle": "often"}, "never, trick or pile"),
        ({"low_beats_high": "maybe"}, "true or false"),
        ({"ranks": 64}, "256 cards. A pack holds at most 200"),
    ],
)
def test_bad_rules_name_the_cause(values, message):
    with pytest.raises(InputError, match=message):
        Rules(**values)


@pytest.mark.parametrize(
    ("values", "cards"),
    [
        ({"ranks": 3, "suits": 2}, (12, 12, 13, 13, 14, 14)),
        ({"ranks": 2, "suits": 1, "jokers": 2}, (13, 14, 15, 15)),
        ({"ranks": 14, "suits": 1, "jokers": 1}, tuple(range(1, 16))),
    ],
)
def test_packs(values, cards):
    assert pack_of(Rules(**values)).cards == cards


def games_of(rules):
    return Run(rules, 1, 300).rows(1, 300).tobytes()


BACKGROUNDS = {"pickup": Rules(shuffle="never"), "war_order": Rules(shuffle="never")}
SAMPLE_NUMBERS = {"face_down": range(11), "ranks": [9], "suits": [2], "jokers": [1], "turn_limit": [100]}


@pytest.mark.parametrize("name", OPTIONS)
def test_every_value_of_every_option_changes_some_game(name):
    values = {OPTIONS[name].default, *OPTIONS[name].choices, *SAMPLE_NUMBERS.get(name, [])}
    if name == "a_pickup":
        values.remove("a-first")  # When A wins a trick, this is winner-first by another name.
    played = {games_of(replace(BACKGROUNDS.get(name, Rules()), **{name: value})) for value in values}
    assert len(played) == len(values) > 1


@given(strategies.rules, st.data())
def test_an_idle_option_changes_neither_games_nor_cache_keys(rules, data):
    changed = replace(
        rules, **{name: data.draw(strategies.values(name)) for name in sorted(idle_options(rules))}
    )
    assert Run(changed, 1, 10) == Run(rules, 1, 10)
    assert hash(Run(changed, 1, 10)) == hash(Run(rules, 1, 10))
    assert effective(effective(rules)) == effective(rules)


@pytest.mark.parametrize(
    ("rules", "values"),
    [
        (Rules(), {"pickup": "low-first", "war_order": "stacks"}),
        (Rules(shuffle="never", pickup="high-first"), {"war_order": "top-down"}),
        (Rules(suits=1, jokers=1), {"face_down": 7, "short": "draw"}),
    ],
)
def test_options_called_idle_really_are(rules, values):
    pack = pack_of(rules)
    deals = batch.shuffled_pack(pack, 1, 1, 200)
    plain, changed = (
        batch.play(r, pack, deals, pack.a_size, 1, 1) for r in (rules, replace(rules, **values))
    )
    assert set(values) <= idle_options(rules)
    assert plain.tobytes() == changed.tobytes()


@given(strategies.rules)
def test_a_variant_reads_back(rules):
    assert rules_from(read_query(write_variant(rules))) == rules


@given(strategies.rules, strategies.rules)
def test_different_games_are_described_differently(one, other):
    assert effective(one) == effective(other) or paragraph(one) != paragraph(other)


@given(st.lists(strategies.rules, min_size=2, max_size=6))
def test_labels_are_distinct(variants):
    assert len(set(variant_names(variants))) == len(variants)


@pytest.mark.parametrize(
    ("variants", "expected"),
    [
        ([Rules(face_down=1), Rules(face_down=3)], ["One face down", "Three face down"]),
        ([Rules(), Rules(ranks=9)], ["52 cards", "36 cards"]),
        ([Rules(), Rules(turn_limit=100)], ["No turn limit", "100-turn limit"]),
        ([Rules(), Rules(pickup="low-first")], ["The same rules (1)", "The same rules (2)"]),
    ],
)
def test_labels_name_what_differs(variants, expected):
    assert variant_names(variants) == expected


def test_each_preset_is_a_game_of_its_own():
    assert [preset_name(rules) for rules in PRESETS.values()] == list(PRESETS)
