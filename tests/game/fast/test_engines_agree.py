"""The kernels against the readable engine, game for game."""

from collections import Counter
from dataclasses import replace
from itertools import islice, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import strategies
from war.game import recording
from war.game.cards import SEATS, Deal
from war.game.engine import CardTable, Reason, deal_game
from war.game.fast import batch, kernel
from war.game.fast.dealing import Dealing
from war.game.recording import Recording
from war.game.rules import OPTIONS, OUTCOMES, Rules, effective, pack_of, seated
from war.runs.run import Run

# Most combinations have two cards or no wars, so the usual game is given half of the examples.
any_rules = st.one_of(strategies.rules, strategies.rules_with(score="card", ties="war"))
looping_rules = strategies.rules_with(
    shuffle="never",
    face_down=st.sampled_from([0, 1, 2, "rank"]),
    ranks=st.integers(2, 9),
    suits=st.integers(1, 3),
    turn_limit=0,
    ending=st.sampled_from(["all-cards", "first-out"]),
)


def readable_row(deal, rules, seed, game):
    played = Recording(deal, rules, seed, game).finish()
    depths = Counter(min(depth, kernel.DEPTHS) for depth in played.depths)
    sums = dict(zip(SEATS, map(sum, deal.hands), strict=False))
    weights = {seat: deal.players * total - sum(sums.values()) for seat, total in sums.items()}
    assert deal.weight == weights["a"] / deal.players
    return {
        "outcome": OUTCOMES.index(played.outcome),
        "turns": played.turns,
        "cards_laid": played.cards_laid,
        "wars": played.wars,
        "deepest_war": max(played.depths),
        "scaled_weight": weights["a"],
        "winner_weight": weights.get(played.outcome, 0),
        "advantage": played.advantage,
        "aces": deal.aces,
        "first_out": played.first_out,
        "cut_short": played.reason == Reason.FORFEIT,
        "by_depth": [depths[depth] for depth in range(1, kernel.DEPTHS + 1)],
    }


def plain(row):
    return {name: row[name].tolist() for name in kernel.ROW.names}


def kernel_row(deal, rules, seed=1, game=1):
    cards, played = (
        np.array([sum(deal.hands, ())], np.uint8),
        effective(seated(rules, deal.players), deal.pack),
    )
    return plain(batch.play(played, deal.pack, cards, deal.sizes, seed, game)[0])


def assert_numbered_games_agree(rules, seed, first, count):
    rows = Run(rules, seed, count).rows(first, count)
    for game, row in zip(range(first, first + count), rows, strict=True):
        deal = deal_game(rules, seed, game)
        assert Dealing.of(rules).deal(seed, game) == deal
        assert plain(row) == readable_row(deal, rules, seed, game), (rules, game)
    return rows


@pytest.fixture(scope="module", autouse=True)
def early_give_up():
    """Both engines give up at 3,000 turns, so that unfinished games are cheap to compare too."""
    with pytest.MonkeyPatch.context() as patch:
        for module in (batch, recording):
            patch.setattr(module, "MAX_TURNS", 3_000)
        batch._prepare.cache_clear()
        yield
    batch._prepare.cache_clear()


@pytest.mark.parametrize("name", OPTIONS)
def test_each_value_of_each_rule_agrees(name):
    option = OPTIONS[name]
    values = [*option.choices, *([option.span[0], option.span[0] + 3] if option.span else [])]
    for value, players in product(values, (2, 3)):
        pack = {"suits": 6} if name == "split" else {"jokers": 1}
        base = Rules(ranks=4, face_down=1, shuffle="never", players=players, **pack)
        assert_numbered_games_agree(replace(base, **{name: value}), 1, 1, 3)


@pytest.mark.slow
@settings(max_examples=400)
@given(any_rules, strategies.seeds, strategies.game_numbers)
def test_numbered_games_agree(rules, seed, first):
    assert_numbered_games_agree(rules, seed, first, 3)


@pytest.mark.slow
@settings(max_examples=150)
@given(looping_rules, strategies.seeds)
def test_games_that_may_loop_agree(rules, seed):
    assert_numbered_games_agree(rules, seed, 1, 5)


@pytest.mark.slow
@pytest.mark.parametrize("pickup", OPTIONS["pickup"].choices)
def test_small_packs_agree_where_many_games_loop(pickup):
    for players, war_limit in product((2, 3), (0, 4)):
        rules = Rules(ranks=3, suits=3, face_down=0, shuffle="never", pickup=pickup)
        assert_numbered_games_agree(replace(rules, players=players, war_limit=war_limit), 1, 1, 150)


@pytest.mark.slow
@settings(max_examples=600)
@given(strategies.deals, any_rules, strategies.seeds)
def test_typed_deals_agree(deal, rules, seed):
    assert kernel_row(deal, rules, seed) == readable_row(deal, rules, seed, 1)


@pytest.mark.slow
@pytest.mark.parametrize("short", OPTIONS["short"].choices)
@pytest.mark.parametrize("among", OPTIONS["war_among"].choices)
def test_crowded_tables_agree_where_nearly_every_turn_is_a_war(short, among):
    for players, shuffle in product((3, 4, 6), OPTIONS["shuffle"].choices):
        rules = Rules(ranks=3, suits=5, face_down=1, players=players, shuffle=shuffle)
        assert_numbered_games_agree(replace(rules, short=short, war_among=among), 1, 1, 25)


@pytest.mark.slow
@pytest.mark.parametrize("score", ["sum", "product", "difference"])
@pytest.mark.parametrize("shuffle", OPTIONS["shuffle"].choices)
def test_two_cards_agree_where_players_often_tie_and_run_short(score, shuffle):
    ties = [{"ties": "aside"}, *[{"short": short} for short in OPTIONS["short"].choices]]
    for players, tie in product((2, 3, 5), ties):
        rules = Rules(ranks=3, suits=5, face_down=1, players=players, shuffle=shuffle, score=score, **tie)
        assert_numbered_games_agree(rules, 1, 1, 15)


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 5])
@pytest.mark.parametrize(
    "rules",
    [
        Rules(ranks=25, suits=8, face_down="rank", short="last-card", shuffle="pile"),
        Rules(ranks=49, jokers=4, face_down=10, short="fewer", a_pickup="low-first"),
        Rules(ranks=64, suits=3, shuffle="never", war_order="top-down"),
        Rules(ranks=52, suits=1, shuffle="never"),
        Rules(ranks=64, suits=3, score="product", shuffle="pile"),
        Rules(ranks=50, score="sum", ties="aside", shuffle="never"),
        Rules(face_down=1, shuffle="never", pickup="a-first"),
    ],
)
def test_large_packs_and_long_games_agree(rules, players):
    assert_numbered_games_agree(replace(rules, players=players), 5, 1, 4)


def test_a_loop_with_three_still_playing_agrees_and_is_none_if_its_wars_are_counted():
    rules = Rules(players=3, ranks=4, suits=3, face_down=0, shuffle="never", pickup="a-first")
    loop, counted = (assert_numbered_games_agree(replace(rules, war_limit=n), 1, 309, 1)[0] for n in (0, 20))
    assert (loop["outcome"], loop["first_out"]) == (kernel.ENDLESS, loop["cards_laid"])
    assert counted["outcome"] < kernel.DRAW


@pytest.mark.parametrize("shuffle", OPTIONS["shuffle"].choices)
@pytest.mark.parametrize("onlookers", [(), ((3,),), ((3,),) * 4])
def test_a_lone_card_can_fight_a_whole_pack(shuffle, onlookers):
    fives = 198 - len(onlookers)
    deal = Deal(((5,), (5,) * fives + (2,), *onlookers))
    rules = Rules(short="last-card", face_down=0, shuffle=shuffle)
    row = kernel_row(deal, rules)
    assert row == readable_row(deal, rules, 1, 1)
    assert (row["outcome"], row["turns"], row["cards_laid"], row["wars"]) == (kernel.A, 1, fives + 1, fives)


@settings(max_examples=40)
@given(strategies.rules, strategies.seeds)
def test_cards_are_conserved(rules, seed):
    deal = deal_game(rules, seed, 1)
    table, aside = CardTable(deal, rules, seed, 1), deal.aside
    for turn in islice(table, 200):
        aside += turn.aside
        cards = [card for cards in (*table.hands, *table.piles, aside) for card in cards]
        if turn.winner is None and not turn.aside:
            cards += [card for battle in turn.battles for laid in battle.lays for card in laid]
        assert tuple(sorted(cards)) == pack_of(rules).cards


@pytest.mark.slow
@settings(max_examples=120)
@given(looping_rules, strategies.seeds)
def test_a_game_called_endless_goes_round_its_loop_when_played_on(rules, seed):
    rows = Run(rules, seed, 50).rows(1, 50)
    for game in (np.flatnonzero(rows["outcome"] == kernel.ENDLESS)[:2] + 1).tolist():
        proof = Recording(deal_game(rules, seed, game), rules, seed, game).finish()
        table = CardTable(proof.deal, rules, seed, game)
        # Enough laps to reach any limit on wars, if the loop had a war in it.
        laps = 2 + rules.war_limit
        turns = [
            turn[1:] for turn in islice(table, proof.cycle_start, proof.turns + laps * proof.cycle_period)
        ]
        assert table.outcome is None
        assert turns == turns[: proof.cycle_period] * (laps + 1)
