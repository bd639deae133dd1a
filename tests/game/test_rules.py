import re
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests import strategies
from war import PRESETS, InputError, Rules
from war.game.describe import paragraph, phrase, variant_names
from war.game.engine import CardTable, deal_game
from war.game.fast import batch
from war.game.fast.dealing import Dealing
from war.game.options import GAMES, PACE, SEED, Option
from war.game.presets import preset_name
from war.game.rules import (
    OPTIONS,
    can_be_endless,
    effective,
    for_every_rule,
    hand_sizes,
    idle_options,
    pack_of,
    seated,
    seats_are_alike,
)
from war.game.variants import read_query, rules_from, write_variant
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
        ({"players": 7}, "from 2 to 6"),
        ({"split": "equal", "players": 3}, "3 players cannot have equal shares .* of 4 suits"),
        ({"split": "equal", "jokers": 1}, "2 players cannot have equal shares .* of 1 joker"),
        ({"players": 6, "ranks": 2, "suits": 2}, "6 players cannot share a pack of 4 cards"),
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


def games_of(rules, count=300):
    return Run(rules, 1, count).rows(1, count).tobytes()


BACKGROUNDS = {
    "pickup": Rules(shuffle="never"),
    "war_order": Rules(shuffle="never"),
    **dict.fromkeys(("war_among", "leftovers", "ending"), Rules(players=3)),
}


def sample_values(name):
    option = OPTIONS[name]
    numbers = range(option.span[0], min(option.span[1], option.span[0] + 10) + 1) if option.span else ()
    return {option.default, *option.choices, *numbers}


def variants_of(name):
    return [replace(BACKGROUNDS.get(name, Rules()), **{name: value}) for value in sample_values(name)]


@pytest.mark.parametrize("name", OPTIONS)
def test_every_value_of_every_option_changes_some_game(name):
    # When A wins a trick, a-first is winner-first by another name.
    variants = [rules for rules in variants_of(name) if rules.a_pickup != "a-first"]
    assert len(set(map(games_of, variants))) == len(variants) > 1


@pytest.mark.parametrize("name", OPTIONS)
def test_every_value_of_every_option_has_words_of_its_own(name):
    variants = variants_of(name)
    assert len(set(map(paragraph, variants))) == len(variants)
    assert len({phrase(name, value) for value in sample_values(name)}) == len(variants)


def test_a_table_that_forgets_a_rule_cannot_be_made():
    with pytest.raises(NotImplementedError, match="war_limit"):
        for_every_rule(**dict.fromkeys(OPTIONS.keys() - {"war_limit"}))


def played_as_given(rules):
    """The kernels' rows with every option left as it is, idle or not."""
    dealing = Dealing.of(rules)
    return batch.play(rules, dealing.pack, dealing.deals(1, 1, 20), dealing.sizes, 1, 1).tobytes()


@pytest.mark.slow
@settings(max_examples=150)
@given(st.one_of(strategies.rules, strategies.rules_with(suits=1), strategies.rules_with(players=2)))
@example(Rules(ending="one-pass", ties="aside", shuffle="pile", score="sum"))
@example(Rules(ending="one-pass", ties="aside", shuffle="never", score="sum", players=4))
@example(Rules(war_limit=1, shuffle="never", war_order="stacks", players=3))
def test_an_option_that_is_set_aside_as_idle_would_have_changed_no_game(rules):
    if rules.shuffle == "pile":  # There a habit is idle by decree: it would reorder cards yet to be shuffled.
        rules = replace(rules, a_pickup="same")
    if rules.cards_up > 1:  # And so is this, which would be applied to scores.
        rules = replace(rules, low_beats_high=False)
    assert played_as_given(rules) == played_as_given(effective(rules))
    assert effective(effective(rules)) == effective(rules)


def possible(rules, changes):
    """The rules with each of these changes, leaving out those that are refused."""
    for values in changes:
        with suppress(InputError):
            yield replace(rules, **values)


# A pack or a limit can be so small that the game is over before a rule has its say. That is not looked for.
ORDINARY = {"ranks": st.integers(10, 13), "suits": st.sampled_from([4, 6]), "players": st.integers(2, 3)}


@pytest.mark.slow
@settings(max_examples=60)
@given(strategies.rules_with(**ORDINARY, turn_limit=st.sampled_from([0, 60]), face_down=st.integers(0, 2)))
@example(Rules(ending="one-pass", ties="aside", score="sum", shuffle="never", players=4))
@example(Rules(ending="one-pass", ties="aside", score="sum", shuffle="never"))
@example(Rules(ending="one-pass", ties="aside"))
@example(Rules(war_limit=1, shuffle="never"))
@example(Rules(suits=1, shuffle="never"))
def test_an_option_that_is_not_marked_idle_changes_some_game(rules):
    stops_early = rules.turn_limit or rules.war_limit or rules.ending != "all-cards"
    too_rare = {"short"} if stops_early else set()  # Hardly anyone is short of cards so soon.
    for name in OPTIONS.keys() - idle_options(rules) - too_rare:
        others = list(
            possible(rules, ({name: value} for value in sample_values(name) - {getattr(rules, name)}))
        )
        differing = (games_of(other, n) != games_of(rules, n) for n in (20, 5_000) for other in others)
        assert not others or any(differing), name


def test_won_cards_are_played_in_one_pass_if_a_known_hand_is_odd():
    rules = Rules(ending="one-pass", ties="aside", score="sum")
    known = Dealing(pack_of(rules), (27, 25))
    assert Run(rules, 1, 1) == Run(replace(rules, shuffle="never"), 1, 1)
    assert Run(rules, 1, 1, known) != Run(replace(rules, shuffle="never"), 1, 1, known)


def test_a_run_keeps_its_pack_whatever_is_known_of_the_deal():
    rules = Rules(ranks=3, suits=2, shuffle="never")
    for run in (Run.every_deal(rules), Run(rules, 1, 1, Dealing(pack_of(rules), (4, 2)))):
        assert run.played_rules == rules


@pytest.mark.parametrize("shuffle", ["never", "trick"])
def test_shuffling_cards_that_are_never_played_leaves_no_chance(shuffle):
    assert Run.every_deal(Rules(ranks=4, suits=1, ending="one-pass", shuffle=shuffle)).games == 24


@settings(max_examples=60)
@given(strategies.rules_with(**ORDINARY))
@example(Rules(suits=1, war_limit=3))
@example(Rules(score="sum", ranks=10))
@example(Rules(score="sum", ranks=10, face_down=1))
def test_the_rules_paragraph_speaks_only_of_what_can_happen(rules):
    told = paragraph(rules).replace("so there are no wars", "")
    assert bool(re.search(r"\bwars?\b|face down", told)) == rules.has_wars
    assert ("on the table aside" in told) == rules.loses_cards
    assert ("the same cards" in told) != rules.weight_varies
    assert not re.search(r"\bace\b|\bK\b", told) or pack_of(rules).has_faces
    if rules.cards_up > 1 and "A last card" not in told:
        tables = (CardTable(deal_game(rules, 1, game), rules, 1, game) for game in (1, 2))
        assert not any(held % 2 for table in tables for turn in islice(table, 50) for held in turn.holds)


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({}, "card is worth (10 for J, Q or K, 11 for anything higher), then one"),
        ({"ranks": 20}, "card is worth (10 for 11 to 13, 11 for anything higher), then one"),
        ({"ranks": 6, "score": "sum"}, "answer (10 for 11 to 13), then two"),
        ({"ranks": 10, "score": "difference"}, "answer, then two"),
    ],
)
def test_face_down_by_rank_is_told_for_the_ties_that_the_pack_has(values, words):
    assert words in paragraph(Rules(face_down="rank", **values))


@pytest.mark.parametrize(
    ("values", "cards"),
    [
        ({}, "aces"),
        ({"ranks": 10, "score": "sum"}, "tens"),
        ({"ranks": 6, "score": "product", "jokers": 2}, "sixes"),
        ({"ranks": 14}, "14s"),
    ],
)
def test_the_top_cards_are_called_what_they_are(values, cards):
    assert pack_of(Rules(**values)).top_cards == cards


@pytest.mark.parametrize(
    ("rules", "values"),
    [
        (Rules(), {"pickup": "low-first", "war_order": "stacks", "war_among": "everyone"}),
        (Rules(), {"leftovers": "aside", "ending": "first-out"}),
        (Rules(shuffle="pile"), {"a_pickup": "low-first"}),
        (Rules(shuffle="never", pickup="high-first"), {"war_order": "top-down", "a_pickup": "high-first"}),
        (
            Rules(suits=1, players=3),
            {"face_down": 7, "short": "draw", "war_limit": 1, "war_among": "everyone"},
        ),
        (Rules(ending="one-pass"), {"turn_limit": 26}),
        (Rules(ties="aside"), {"face_down": 7, "short": "draw", "war_limit": 1}),
        (Rules(score="sum"), {"low_beats_high": True}),
    ],
)
def test_options_with_no_effect_leave_the_cache_key_alone(rules, values):
    assert {Run(rules, 1, 10), Run(replace(rules, **values), 1, 10)} == {Run(rules, 1, 10)}


def test_a_typed_deal_decides_its_own_pack_and_players():
    assert idle_options(Rules(players=3), pack_of(Rules())) - idle_options(Rules(players=3)) == {
        *("ranks", "suits", "jokers", "leftovers", "split")
    }
    assert seated(Rules(ranks=9, face_down=1), 4) == Rules(ranks=9, face_down=1, players=4)
    assert seated(Rules(ranks=2, suits=1, face_down=1), 6) == Rules(face_down=1, players=6)


@pytest.mark.parametrize(
    ("values", "sizes"),
    [
        ({"jokers": 1}, (27, 26)),
        ({"jokers": 1, "leftovers": "aside"}, (26, 26)),
        ({"players": 6}, (9, 9, 9, 9, 8, 8)),
        ({"players": 5, "leftovers": "aside"}, (10,) * 5),
    ],
)
def test_hand_sizes(values, sizes):
    assert hand_sizes(Rules(**values)) == sizes


@pytest.mark.parametrize(
    ("values", "possible"),
    [
        ({}, True),
        ({"war_limit": 3}, True),
        ({"players": 3, "ending": "first-out"}, True),
        ({"face_down": "random", "suits": 1}, True),
        ({"face_down": "random"}, False),
        ({"shuffle": "trick"}, False),
        ({"shuffle": "pile"}, False),
        ({"turn_limit": 1_000}, False),
        ({"ending": "one-pass"}, False),
    ],
)
def test_which_rules_can_have_an_endless_game(values, possible):
    assert can_be_endless(Rules(**{"shuffle": "never"} | values)) is possible


@pytest.mark.parametrize(
    ("values", "alike"),
    [
        ({}, True),
        ({"players": 4, "pickup": "a-first"}, True),
        ({"players": 3, "leftovers": "aside"}, True),
        ({"players": 3}, False),
        ({"jokers": 1}, False),
        ({"shuffle": "never", "pickup": "a-first"}, False),
        ({"a_pickup": "high-first"}, False),
    ],
)
def test_which_tables_favour_no_seat(values, alike):
    assert seats_are_alike(Rules(**values)) is alike


@pytest.mark.parametrize(
    ("values", "words"),
    [
        (
            {},
            "The pack has 52 cards, 2 to ace in four suits. In a war each player lays two cards face down, "
            "then one face up. Won cards go under the hand in random order. A player with too few cards for "
            "a war loses.",
        ),
        (
            {"players": 6, "war_among": "everyone", "shuffle": "pile", "ending": "first-out", "war_limit": 3},
            "There are six players. The pack has 52 cards, 2 to ace in four suits. A, B, C and D are dealt "
            "one card more. In a war each player lays two cards face down, then one face up. Everyone joins "
            "in a war. Won cards wait on a side pile, which is shuffled when the hand runs out. A player "
            "with too few cards for a war is out. Play goes on until someone is out, and then whoever holds "
            "the most cards wins. The first to win 3 wars wins the game.",
        ),
        (
            {"suits": 1, "leftovers": "aside", "ending": "one-pass", "war_limit": 3, "shuffle": "never"},
            "The pack has 13 cards, 2 to ace in one suit. One card is left over and set aside. No two cards "
            "tie, so there are no wars. Play goes once through the pack, and then whoever holds more cards "
            "wins.",
        ),
        (
            {"score": "product", "ranks": 10, "ties": "aside", "split": "equal"},
            "The pack has 40 cards, 1 to 10 in four suits. Everyone is dealt the same cards, and shuffles "
            "their own. Each player turns up two cards and multiplies them, and the higher answer wins. A "
            "tie for best puts every card on the table aside, out of the game. Won cards go under the hand "
            "in random order.",
        ),
    ],
)
def test_the_rules_in_words(values, words):
    assert paragraph(Rules(**values)) == words


def test_left_over_cards_go_unmentioned_when_the_hands_have_sizes_of_their_own():
    told = ["A is dealt one card more." in paragraph(Rules(jokers=1), sizes=s) for s in ((27, 26), (35, 18))]
    assert told == [True, False]


@settings(max_examples=40)
@given(strategies.rules)
def test_a_variant_reads_back(rules):
    assert rules_from(read_query(write_variant(rules))) == rules


@st.composite
def near_variants(draw):
    """Rules that differ from one another in an option or two, as a visitor's do."""
    base, names = draw(strategies.rules_with(suits=st.integers(3, 8))), st.sampled_from(list(OPTIONS))
    chosen = draw(st.lists(names, min_size=1, max_size=2, unique=True))
    changes = st.fixed_dictionaries({name: strategies.values(name) for name in chosen})
    return [base, *possible(base, draw(st.lists(changes, min_size=1, max_size=4)))]


@pytest.mark.slow
@settings(max_examples=100)
@given(near_variants())
def test_different_games_are_told_apart_in_words_and_never_by_a_number(variants):
    games = list({effective(rules): rules for rules in variants}.values())
    assert len(set(map(paragraph, games))) == len(games)
    assert not [label for label in variant_names(games) if re.search(r"\(\d\)$", label)]


@pytest.mark.parametrize(
    ("variants", "expected"),
    [
        ([Rules(face_down=1), Rules(face_down=3)], ["One face down", "Three face down"]),
        ([Rules(), Rules(ranks=9)], ["52 cards", "36 cards"]),
        ([Rules(), Rules(turn_limit=100)], ["No turn limit", "100-turn limit"]),
        ([Rules(), Rules(players=4)], ["Two players", "Four players"]),
        ([Rules(), Rules(ending="one-pass")], ["Until only one has cards", "Once through the pack"]),
        ([Rules(), Rules(war_limit=3)], ["No limit on wars", "First to 3 wars"]),
        ([Rules(), Rules(pickup="low-first")], ["The same rules (1)", "The same rules (2)"]),
    ],
)
def test_labels_name_what_differs(variants, expected):
    assert variant_names(variants) == expected


def test_each_preset_is_a_game_of_its_own():
    assert [preset_name(rules) for rules in PRESETS.values()] == list(PRESETS)


def test_one_joker_is_not_plural():
    with pytest.raises(InputError, match="50 ranks, 4 suits and 1 joker make 201 cards"):
        Rules(ranks=50, jokers=1)


def test_a_whole_number_is_shown_without_a_point():
    option = Option(label="Weight", default=0, span=(-1084.0, 84.5), whole=False)
    assert (option.valid, option.show(3.0)) == ("a number from -1,084 to 84.5", "3")
