"""The kernel against the readable engine, game for game."""

import os
import subprocess
import sys
from collections import Counter
from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings

from tests import strategies
from war.game import recording
from war.game.cards import Deal
from war.game.engine import Table, deal_game
from war.game.fast import batch, kernel
from war.game.recording import Recording
from war.game.rules import OUTCOMES, Rules, effective, pack_of


def readable_row(deal, rules, seed, game):
    played = Recording(deal, rules, seed, game).finish()
    depths = Counter(min(depth, kernel.DEPTHS) for depth in played.depths)
    return (
        *(OUTCOMES.index(played.outcome), played.turns, played.cards_laid, played.wars, max(played.depths)),
        *(2 * deal.weight, played.advantage, deal.aces),
        next(played.replay(played.turns - 1)).winner is None,
        [depths[depth] for depth in range(1, kernel.DEPTHS + 1)],
    )


def plain(row):
    *measures, by_depth = row.tolist()
    return (*measures, list(by_depth))


def kernel_row(deal, rules, seed=1, game=1):
    cards = np.array([deal.a + deal.b], np.uint8)
    return plain(batch.play(effective(rules, deal.pack), deal.pack, cards, len(deal.a), seed, game)[0])


def assert_numbered_games_agree(rules, seed, first, count):
    pack = pack_of(rules)
    deals = batch.shuffled_pack(pack, seed, first, count)
    rows = batch.play(effective(rules), pack, deals, pack.a_size, seed, first)
    for game, cards, row in zip(range(first, first + count), deals, rows, strict=True):
        deal = deal_game(pack, seed, game)
        assert tuple(cards) == deal.a + deal.b
        assert plain(row) == readable_row(deal, rules, seed, game)


@pytest.fixture(scope="module", autouse=True)
def early_give_up():
    """Both engines give up at 6,000 turns, so that unfinished games are cheap to compare too."""
    with pytest.MonkeyPatch.context() as patch:
        for module in (batch, recording):
            patch.setattr(module, "MAX_TURNS", 6_000)
        batch._prepare.cache_clear()
        yield
    batch._prepare.cache_clear()


@settings(max_examples=400)
@given(strategies.rules, strategies.seeds, strategies.game_numbers)
def test_numbered_games_agree(rules, seed, first):
    assert_numbered_games_agree(rules, seed, first, 3)


@settings(max_examples=600)
@given(strategies.deals, strategies.rules, strategies.seeds)
def test_typed_deals_agree(deal, rules, seed):
    assert kernel_row(deal, rules, seed) == readable_row(deal, rules, seed, 1)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(ranks=25, suits=8, face_down="rank", short="last-card", shuffle="pile"),
        Rules(ranks=49, jokers=4, face_down=10, short="fewer", a_pickup="low-first"),
        Rules(ranks=64, suits=3, shuffle="never", war_order="top-down"),
        Rules(ranks=52, suits=1, shuffle="never"),
        Rules(face_down=1, shuffle="never", pickup="a-first"),
    ],
)
def test_large_packs_and_long_games_agree(rules):
    assert_numbered_games_agree(rules, 5, 1, 8)


@pytest.mark.parametrize("shuffle", ["never", "trick", "pile"])
def test_a_lone_card_can_fight_a_whole_pack(shuffle):
    deal, rules = Deal((5,), (5,) * 198 + (2,)), Rules(short="last-card", face_down=0, shuffle=shuffle)
    assert kernel_row(deal, rules) == readable_row(deal, rules, 1, 1)
    assert kernel_row(deal, rules)[:4] == (kernel.A, 1, 199, 198)


@given(strategies.rules, strategies.seeds)
def test_cards_are_conserved(rules, seed):
    pack = pack_of(rules)
    table = Table(deal_game(pack, seed, 1), rules, seed, 1)
    for turn in islice(table, 200):
        held = [card for cards in (*table.hands.values(), *table.piles.values()) for card in cards]
        left_lying = [card for battle in turn.battles for card in battle.a_lays + battle.b_lays]
        assert tuple(sorted(held if turn.winner else held + left_lying)) == pack.cards


def test_the_kernel_stays_in_bounds(tmp_path):
    """Runs the comparisons again with Numba's bounds checks on, which needs a fresh compilation."""
    environment = {**os.environ, "NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    files = [__file__, os.path.join(os.path.dirname(__file__), "test_dealing.py")]
    command = [sys.executable, "-m", "pytest", "-q", *files, "-k", "not stays_in_bounds"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
