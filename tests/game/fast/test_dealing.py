"""The counts and the samplers, against every deal of a tiny pack."""

from collections import Counter
from itertools import combinations, permutations
from math import comb

import pytest
from scipy import stats

from war import InputError, Rules
from war.game.cards import Deal
from war.game.fast import counting
from war.game.fast.dealing import (
    Dealing,
    EqualShares,
    Holding,
    KnownHands,
    Scored,
    Seen,
    known_hands,
    under_way,
    with_aces,
)
from war.game.rules import pack_of
from war.runs.run import Run

TINY = pack_of(Rules(ranks=3, suits=2, jokers=1))  # Q Q K K A A Joker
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
    sums, hands = counting.hands_by_score(pack_of(Rules()), "sum", 26)
    assert (sums[0] - 208, sums[-1] - 208, hands[-1], sum(map(int, hands))) == (-84, 84, 6, comb(52, 26))


@pytest.mark.parametrize(
    ("known", "fits"),
    [
        (Dealing(TINY, (5, 2)), lambda row: True),
        (Dealing(TINY, (2, 2, 2)), lambda row: True),
        (Scored(TINY, (4, 3), "aces", (0,)), lambda row: row[:4].count(14) == 0),
        (Scored(TINY, (3, 2, 2), "aces", (1,)), lambda row: row[:3].count(14) == 1),
        (Scored(TINY, (2, 2, 2), "aces", (2,)), lambda row: row[:2] == (14, 14)),
        (Scored(TINY, (4, 3), "sum", (53,)), lambda row: sum(row[:4]) == 53),
        (Scored(TINY, (4, 3), "sum", (54,)), lambda row: sum(row[:4]) == 54),
        (Seen(TINY, (3, 2, 2), (13, 15)), lambda row: row[:2] == (13, 15)),
        (KnownHands(TINY, (3, 4), ((12, 14, 13),), (False,)), lambda row: sorted(row[:3]) == [12, 13, 14]),
        (Holding(TINY, (3, 4), (14, 14)), lambda row: row[:3].count(14) == 2),
        (Holding(TINY, (3, 2, 2), (15,)), lambda row: 15 in row[:3]),
        (KnownHands(TINY, (3, 4), ((12, 14, 13),), (True,)), lambda row: row[:3] == (12, 14, 13)),
        (
            KnownHands(TINY, (2, 2, 2), ((12, 14), (), (15, 13)), (False, False, True)),
            lambda row: sorted(row[:2]) == [12, 14] and row[4:6] == (15, 13),
        ),
    ],
)
def test_each_deal_that_fits_is_equally_likely(known, fits):
    fitting = set(filter(fits, EVERY_DEAL))
    seen = Counter(map(tuple, known.deals(1, 1, 100 * len(fitting)).tolist()))
    assert seen.keys() == fitting
    assert stats.chisquare(list(seen.values())).pvalue > 1e-4


@pytest.mark.parametrize("seen", [(), (15,), (13, 14)])
def test_each_order_of_equal_shares_is_equally_likely(seen):
    orders = list(permutations((13, 14, 15)))
    fitting = {a + b for a in orders for b in orders if a[: len(seen)] == seen}
    dealing = EqualShares(pack_of(Rules(ranks=2, suits=2, jokers=2)), (3, 3), seen)
    dealt = Counter(map(tuple, dealing.deals(1, 1, 100 * len(fitting)).tolist()))
    assert dealt.keys() == fitting
    assert stats.chisquare(list(dealt.values())).pvalue > 1e-4


EQUAL, USUAL = Rules(split="equal"), (pack_of(Rules()), (26, 26))


@pytest.mark.parametrize(
    ("ask", "named"),
    [
        (lambda: with_aces(Dealing.of(EQUAL), 2), "split=equal.*as many aces"),
        (lambda: EqualShares(*USUAL, (14, 14, 14)), "split=equal.*two cards of rank A, not 3"),
        (lambda: Run(EQUAL, 1, 1, Holding(*USUAL, (14,))), "split=equal"),
        (lambda: Run(EQUAL, 1, 1, Scored(*USUAL, "sum", (210,))), "split=equal"),
        (lambda: under_way(Rules(ties="aside"), 30), "ties=aside"),
    ],
)
def test_a_question_with_no_meaning_under_a_rule_is_refused_by_that_rules_name(ask, named):
    with pytest.raises(InputError, match=named):
        ask()


def test_equal_shares_have_no_effect_once_the_hands_are_known():
    for known in (under_way(EQUAL, 30, 3), known_hands(Dealing.of(Rules()).deal(1, 1))):
        run = Run(EQUAL, 1, 1, known)
        assert run == Run(Rules(), 1, 1, known)
        assert run.features.weight_varies


def test_hands_in_order_are_left_alone():
    deal = Deal(((3, 9, 4), (7, 2), (5,)))
    assert known_hands(deal, in_order=True).deal(1, 5) == deal


def test_hands_in_an_unknown_order_are_one_dealing_however_they_are_listed():
    assert known_hands(Deal(((3, 9, 4), (2, 7)))) == known_hands(Deal(((9, 4, 3), (7, 2))))


def test_a_named_card_is_a_particular_one_so_more_of_its_rank_may_come_too():
    """Given the ace of spades, 2 of the 6 places left are A's. Given "an ace", 1 hand in 5 has both."""
    hands = Holding(TINY, (3, 4), (14,)).deals(1, 1, 30_000)[:, :3]
    assert ((hands == 14).sum(axis=1) == 2).mean() == pytest.approx(2 / 6, abs=0.01)
    assert (hands == 14).mean(axis=0) == pytest.approx([4 / 9] * 3, abs=0.01)


def test_a_known_hand_must_fill_its_seat():
    with pytest.raises(InputError, match="as many cards"):
        KnownHands(TINY, (5, 2), ((), (12, 13, 14)), (False, False))


def test_every_table_is_dealt_from_the_same_shuffled_pack():
    a, b = Dealing.of(Rules()).deal(7, 3).hands
    pack = tuple(card for pair in zip(a, b, strict=True) for card in pair)
    assert Dealing.of(Rules(players=3)).deal(7, 3) == Deal((pack[0::3], pack[1::3], pack[2::3]))
    five = Dealing.of(Rules(players=5, leftovers="aside")).deal(7, 3)
    assert five == Deal(tuple(pack[seat:50:5] for seat in range(5)), aside=pack[50:])


@pytest.mark.parametrize("sizes", [(7, 0), (4, 4), (7,), (1,) * 7])
def test_hands_that_the_pack_cannot_give_never_reach_the_kernels(sizes):
    with pytest.raises(InputError, match="cannot give hands of"):
        Dealing(TINY, sizes)


@pytest.mark.parametrize("rules", [Rules(), Rules(ranks=64, suits=3, jokers=4), Rules(ranks=25, suits=8)])
def test_even_the_rarest_weights_are_dealt(rules):
    pack, sizes = pack_of(rules), Dealing.of(rules).sizes
    sums = counting.hands_by_score(pack, "sum", sizes[0])[0]
    for total in sums[[0, 1, len(sums) // 2, -1]].tolist():
        known = Scored(pack, sizes, "sum", (total,))
        assert (sum(known.deal(1, 9).hands[0]), known.deal(1, 9).pack) == (total, pack)
        assert known.deals(1, 7, 5)[2].tolist() == known.deals(1, 9, 1)[0].tolist()
