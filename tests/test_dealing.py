"""The counts and the samplers, against every deal of a tiny pack."""

from collections import Counter
from itertools import combinations, permutations
from math import comb

import pytest
from scipy import stats

from war import Rules
from war.analysis.odds import known as odds
from war.game.fast import counting
from war.game.rules import pack_of

TINY_RULES = Rules(ranks=3, suits=2, jokers=1)  # Q Q K K A A Joker: A is dealt four.
TINY = pack_of(TINY_RULES)
EVERY_DEAL = set(permutations(TINY.cards))


@pytest.mark.parametrize(
    "rules", [Rules(ranks=3, suits=2, jokers=1), Rules(ranks=4, suits=3), Rules(ranks=14, suits=1)]
)
def test_counts_equal_enumeration(rules):
    pack = pack_of(rules)
    for size in (1, 3, len(pack.cards) // 2):
        for name, score in (("sum", sum), ("aces", lambda hand: hand.count(pack.highest))):
            counted = dict(zip(*counting.hands_by_score(pack, name, size), strict=True))
            assert counted == Counter(map(score, combinations(pack.cards, size)))


def test_the_standard_pack_is_counted_exactly():
    weights, hands = counting.weights(pack_of(Rules()))
    assert (weights[0], weights[-1], hands[-1], sum(map(int, hands))) == (-84, 84, 6, comb(52, 26))


@pytest.mark.parametrize(
    ("known", "fits"),
    [
        (odds.given_aces(TINY_RULES, 0), lambda a, b: a.count(14) == 0),
        (odds.given_aces(TINY_RULES, 1), lambda a, b: a.count(14) == 1),
        (odds.given_weight(TINY_RULES, 6.5), lambda a, b: sum(a) - sum(b) == 13),
        (odds.given_weight(TINY_RULES, 7.5), lambda a, b: sum(a) - sum(b) == 15),
        (odds.given_seen(TINY_RULES, "K Joker"), lambda a, b: a[:2] == (13, 15)),
        (odds.given_hands(TINY_RULES, ["Q A K"], False), lambda a, b: sorted(a) == [12, 13, 14]),
        (odds.given_hands(TINY_RULES, ["Q A K"], True), lambda a, b: a == (12, 14, 13)),
    ],
)
def test_each_deal_that_fits_is_equally_likely(known, fits):
    fitting = {deal for deal in EVERY_DEAL if fits(deal[: known.a_size], deal[known.a_size :])}
    seen = Counter(map(tuple, known.deals(1, 1, 100 * len(fitting)).tolist()))
    assert seen.keys() == fitting
    assert stats.chisquare(list(seen.values())).pvalue > 1e-4


def test_two_hands_in_order_are_left_alone():
    deal = odds.given_hands(TINY_RULES, ["3 9 4", "7 2"], True).deal(1, 5)
    assert deal.hands == ((3, 9, 4), (7, 2))


@pytest.mark.parametrize("rules", [Rules(), Rules(ranks=64, suits=3, jokers=4), Rules(ranks=25, suits=8)])
def test_even_the_rarest_weights_are_dealt(rules):
    pack = pack_of(rules)
    weights = counting.weights(pack)[0]
    for weight in weights[[0, 1, len(weights) // 2, -1]].tolist():
        known = odds.given_weight(rules, weight)
        assert (known.deal(1, 9).weight, known.deal(1, 9).pack) == (weight, pack)
        assert known.deals(1, 7, 5)[2].tolist() == known.deals(1, 9, 1)[0].tolist()
