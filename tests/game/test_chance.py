from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from scipy import stats

from war import Rules
from war.game.chance import Chance
from war.game.fast import counting
from war.game.fast.dealing import Dealing
from war.game.rules import pack_of
from war.runs.run import Run

PACK = pack_of(Rules())
UNLIKELY = 1e-4


def test_the_generator_is_numpys_sfc64():
    theirs = np.random.SFC64()
    theirs.state = theirs.state | {"state": {"state": np.array([7, 4711, 1, 1], np.uint64)}}
    ours = Chance(7, 4711, 1)
    assert [ours.word() for _ in range(50)] == theirs.random_raw(18 + 50)[18:].tolist()


def test_every_order_of_five_cards_is_equally_likely():
    dealing = Dealing.of(Rules(ranks=5, suits=1))
    seen = Counter(map(bytes, dealing.deals(1, 1, 120_000)))
    assert seen.keys() == set(map(bytes, permutations(dealing.pack.cards)))
    assert stats.chisquare(list(seen.values())).pvalue > UNLIKELY


@pytest.mark.parametrize("rules", [Rules(ranks=52, suits=1), Rules(ranks=50)])
def test_every_card_is_equally_likely_in_every_place(rules):
    deals = Dealing.of(rules).deals(2, 1, 50_000)
    counts = [np.bincount(place)[1:] for place in deals.T]
    assert stats.chi2_contingency(counts).pvalue > UNLIKELY


def test_a_word_that_would_favour_some_picks_is_rejected():
    chance, words = Chance(1, 1, 0), [0, 2**64 - 1]
    chance.word = lambda: words.pop(0)
    chance.shuffle([1, 2, 3])
    assert not words


def test_tosses_and_random_face_downs_are_fair():
    chance = Chance(1, 1, 1)
    pairs = Counter((chance.toss(), chance.toss(), chance.one_to_three()) for _ in range(24_000))
    assert len(pairs) == 12
    assert stats.chisquare(list(pairs.values())).pvalue > UNLIKELY


def test_a_first_turn_tie_has_chance_3_in_51():
    rows = Run(Rules(turn_limit=1), 1, 0).rows(1, 400_000)
    assert stats.binomtest(int((rows["wars"] > 0).sum()), len(rows), 3 / 51).pvalue > UNLIKELY


def test_the_deck_weights_deviation_is_13_622():
    sums, hands = counting.hands_by_score(PACK, "sum", 26)
    weights = sums - 8 * 26
    assert np.sqrt(np.average(weights**2, weights=hands)) == pytest.approx(13.622, abs=0.0005)
    dealt = Run(Rules(turn_limit=1), 1, 0).rows(1, 400_000)["scaled_weight"] / 2
    assert dealt.std() == pytest.approx(13.622, abs=4 * 13.622 / np.sqrt(2 * len(dealt)))


@pytest.mark.parametrize("measure", ["scaled_weight", "turns"])
def test_neighbouring_seeds_and_games_are_independent(measure):
    one, two = (Run(Rules(), seed, 0).rows(1, 15_000)[measure] for seed in (1, 2))
    for x, y in [(one, two), (one[1:], two[:-1]), (one[:-1], two[1:]), (one[1:], one[:-1])]:
        assert stats.spearmanr(x, y).pvalue > UNLIKELY


def test_seeds_share_no_deal_and_variants_share_them_all():
    deals = np.concatenate([Dealing.of(Rules()).deals(seed, 1, 5_000) for seed in range(4)])
    assert len(set(map(bytes, deals))) == len(deals)
    plain, other = (
        Run(rules, 1, 0).rows(1, 500) for rules in (Rules(), Rules(face_down="random", shuffle="pile"))
    )
    assert plain["scaled_weight"].tolist() == other["scaled_weight"].tolist()
