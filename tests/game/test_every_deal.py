"""Exact runs, against brute force on the readable engine and an independent simulator."""

from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import strategies
from war import InputError, Rules
from war.game.cards import Deal
from war.game.every_deal import count_deals
from war.game.fast import batch
from war.game.recording import Recording
from war.game.rules import pack_of, seats_are_alike
from war.runs.blocks import complete
from war.runs.run import Run

TWELVE_CARDS = Rules(shuffle="never", ranks=3, face_down=0, war_order="top-down")


@pytest.mark.parametrize(
    "rules",
    [
        Rules(shuffle="never", ranks=5, suits=1),
        Rules(shuffle="never", ranks=3, suits=2, jokers=1, face_down=0, players=3, leftovers="aside"),
        Rules(shuffle="never", ranks=2, suits=4, face_down=1, short="last-card", turn_limit=5),
    ],
)
def test_an_exact_run_is_every_order_in_the_dictionary_played_by_the_readable_engine(rules):
    pack, players, run = pack_of(rules), rules.players, Run.every_deal(rules)
    dealt = len(pack.cards) - len(pack.cards) % players * (rules.leftovers == "aside")
    deals = [
        Deal(tuple(order[seat:dealt:players] for seat in range(players)), pack.joker, order[dealt:])
        for order in sorted(set(permutations(pack.cards)))
    ]
    numbers = range(1, run.games + 1)
    assert [run.dealing.deal(1, n) for n in numbers] == deals
    games, summary = [Recording(deal, rules, 1, 1).finish() for deal in deals], complete(run)
    assert run.rows(1, run.games)["turns"].tolist() == [game.turns for game in games]
    assert Counter(summary.outcomes) == Counter(game.outcome for game in games)
    assert (run.exact, summary.exact) == (True, True)


@pytest.mark.parametrize(
    ("rules", "outcomes", "turns", "longest"),
    [
        (TWELVE_CARDS, (16_579, 16_579, 772, 720, 0), 9.145889, 37),
        (
            Rules(shuffle="never", ranks=3, face_down=1, pickup="loser-first", short="fewer"),
            (16_551, 16_551, 1_548, 0, 0),
            8.106089,
            46,
        ),
        (Rules(shuffle="never", ranks=9, suits=1), (89_862, 54_338, 0, 218_680, 0), 8.221789, 28),
        (
            Rules(shuffle="never", ranks=3, suits=3, players=3, face_down=0),
            (515, 515, 515, 18, 117, 0),
            4.510557,
            15,
        ),
    ],
)
def test_exact_figures_equal_an_independent_simulators(rules, outcomes, turns, longest):
    summary = complete(Run.every_deal(rules))
    assert tuple(summary.outcomes.values()) == outcomes
    assert (round(summary.turns.mean, 6), summary.turns.values[-1]) == (turns, longest)
    number = summary.notable_games()["longest"]
    assert (
        Recording(Run.every_deal(rules).dealing.deal(1, number), rules, 1, number).finish().turns == longest
    )


@pytest.mark.parametrize(("threads", "seed"), [(1, 1), (3, 99)])
def test_threads_blocks_and_the_seed_change_nothing(threads, seed, monkeypatch):
    whole = Run.every_deal(TWELVE_CARDS).play(1, 34_650)
    monkeypatch.setattr(batch, "CARD_BUDGET", 20_000)
    assert complete(Run.every_deal(TWELVE_CARDS, seed), threads) == whole


def test_the_last_of_very_many_deals_is_reached_at_once():
    rules = Rules(shuffle="never", ranks=5)
    run = Run.every_deal(rules)
    assert run.games == count_deals(pack_of(rules)) == 305_540_235_000
    assert len(run.rows(run.games - 2, 10)) == 3
    assert run.dealing.deal(1, run.games).hands == ((14, 14, 13, 13, 12, 12, 11, 11, 10, 10),) * 2
    with pytest.raises(InputError, match="no deal 305,540,235,001"):
        run.dealing.deal(1, run.games + 1)


def test_a_run_stopped_part_way_is_neither_exact_nor_a_sample():
    run = Run.every_deal(TWELVE_CARDS)
    part, sample = run.play(1, 34_649), Run(TWELVE_CARDS, 1, 34_650).play(1, 34_650)
    assert (part.every_deal, part.exact, replace(run, games=34_649).exact) == (True, False, False)
    assert (part + run.play(34_650, 1)).exact
    assert (sample.every_deal, sample.exact) == (False, False)
    assert run != Run(TWELVE_CARDS, 1, 34_650)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (Rules(ranks=3), "has 34,650. .* leave chance after the deal.*shuffle=never"),
        (Rules(ranks=3, shuffle="never", face_down="random"), "34,650. .* face down that is not random"),
        (Rules(ranks=15, suits=1, shuffle="never"), "1,307,674,368,000. The most is 1,000,000,000,000"),
        (Rules(), r"about 9.2 × 10\^49. The most is .* chance"),
        (Rules(ranks=64, suits=3, jokers=4, shuffle="never"), r"about \d.\d × 10\^314"),
    ],
)
def test_a_refusal_gives_the_reason_and_the_number(rules, message):
    with pytest.raises(InputError, match=message):
        Run.every_deal(rules)


@settings(max_examples=60)
@given(
    strategies.rules_with(
        shuffle="never",
        face_down=st.integers(0, 2),
        ranks=3,
        suits=st.integers(2, 3),
        jokers=0,
        a_pickup="same",
        split="random",
    )
)
def test_seats_that_are_called_alike_win_exactly_as_many_deals(rules):
    wins = complete(Run.every_deal(rules), 1).wins
    assert len(set(wins)) == 1 or not seats_are_alike(rules)
