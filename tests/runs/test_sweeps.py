import operator
from functools import reduce
from itertools import accumulate

import pytest

from war import Rules
from war.game.fast import batch
from war.game.fast.dealing import under_way
from war.runs import sweeps
from war.runs.blocks import complete
from war.runs.run import Run
from war.runs.sweeps import Sweep

VARIANTS = [Rules(ranks=5, shuffle="never"), Rules(ranks=3), Rules(ranks=4), Rules(ranks=3, pickup="a-first")]
SLOW = Rules(shuffle="never", face_down=0, a_pickup="loser-first")
"""Most of its games run to the cap of a million turns."""


def whole(run, summary):
    return summary


def sweep_of(variants, each, own=()):
    return Sweep.of([Run(rules, 4, 7) for rules in variants], each, whole, own)


def blocks(sweep, size):
    done = 0
    while done < sweep.games:
        block = sweep.play(done + 1, min(size, sweep.games - done))
        done += block.games
        yield block


def sizes(result):
    return tuple(sample.games if sample else 0 for sample in result.samples)


def history(sweep):
    """The variants' sample sizes, each time that they change."""
    return list(dict.fromkeys(map(sizes, accumulate(blocks(sweep, 100)))))


@pytest.mark.parametrize("size", [70, 1_000, 10_000])
def test_any_blocks_give_each_variants_own_run(size):
    sweep = sweep_of(VARIANTS, 1_000, own=[2])
    assert len(sweep.runs) == 3  # Two of the four are the same game.
    result = reduce(operator.add, blocks(sweep, size))
    assert result.samples == [(complete(Run(rules, 4, 1_000)), 1_000, False) for rules in VARIANTS]
    assert not result.under_way


def test_a_run_keeps_its_dealing():
    run = Run(Rules(ranks=4), 1, 50, under_way(Rules(ranks=4), 11))
    assert complete(Sweep.of([run], 50, whole)).samples[0].digest == complete(run)


def test_after_a_rough_pass_the_visitors_own_finish_first():
    assert history(sweep_of(VARIANTS[:3], 10_000, own=[2]))[3:] == [
        (100, 100, 100),
        (100, 100, 1_000),
        (100, 100, 10_000),
        (1_000, 100, 10_000),
        (1_000, 1_000, 10_000),
        (10_000, 1_000, 10_000),
        (10_000, 10_000, 10_000),
    ]


def test_it_has_begun_once_the_rough_pass_is_whole():
    results = list(accumulate(blocks(sweep_of(VARIANTS, 1_000), 50)))
    assert [result.begun for result in results] == [all(result.samples) for result in results]
    assert not results[0].begun


def test_a_slow_variant_holds_up_no_other_and_gets_a_small_sample_that_is_marked():
    results = list(accumulate(blocks(sweep_of([SLOW, Rules(ranks=2)], 100_000, own=[1]), 20_000)))
    first_with_slow = next(
        result for result in results if result.samples[0] or any(s.slow for s in result.under_way)
    )
    assert sizes(first_with_slow)[1] == 100_000
    assert [(sample.games, sample.slow) for sample in results[-1].samples] == [(100, True), (100_000, False)]


@pytest.fixture
def five_ranks_are_slow(monkeypatch):
    """Their games take about 27 cards, and those of three ranks about 8."""
    for name, cards in {"SLOW_GAME": 15, "TOO_MUCH": 100_000, "SMALL_SAMPLE": 50_000}.items():
        monkeypatch.setattr(sweeps, name, cards)


@pytest.mark.usefixtures("five_ranks_are_slow")
def test_a_slow_variant_is_cut_short_only_if_it_would_take_too_much():
    pair = VARIANTS[:2]
    assert history(sweep_of(pair, 1_000))[1:] == [(0, 100), (0, 1_000), (100, 1_000), (1_000, 1_000)]
    assert sizes(complete(sweep_of(pair, 10_000))) == (1_000, 10_000)


@pytest.mark.usefixtures("five_ranks_are_slow")
def test_slow_rules_of_the_visitors_own_finish_first_at_full_size():
    """Either slow variant would lay about 81,000 cards, so only the two together are too much."""
    variants = [*VARIANTS[:2], Rules(ranks=5, shuffle="never", pickup="a-first", face_down=2)]
    assert history(sweep_of(variants, 3_000, own=[0]))[1:] == [
        (300, 0, 0),
        (300, 300, 0),
        (3_000, 300, 0),
        (3_000, 3_000, 0),
        (3_000, 3_000, 100),
        (3_000, 3_000, 1_000),
    ]


@pytest.mark.usefixtures("five_ranks_are_slow")
def test_the_visitors_own_are_cut_short_if_they_alone_are_too_much():
    sweep = sweep_of(VARIANTS[:2], 10_000, own=[0])
    assert history(sweep)[1:] == [(100, 0), (100, 100), (1_000, 100), (1_000, 1_000), (1_000, 10_000)]
    assert [sample.slow for sample in complete(sweep).samples] == [True, False]


def test_speed_is_judged_alike_however_soon_the_kernel_stops(monkeypatch):
    sweep = sweep_of([SLOW], 100)
    usual = sweep._cost(0)
    monkeypatch.setattr(batch, "CARD_BUDGET", 1)
    sweeps._cards_a_game.cache_clear()
    assert sweep._cost(0) == usual > sweeps.SLOW_GAME


def test_only_one_summary_is_held_at_a_time():
    sweep = sweep_of([Rules(ranks=3, turn_limit=limit) for limit in range(1, 31)], 50)
    assert max(len(result.under_way) for result in accumulate(blocks(sweep, 120))) == 1


def test_a_block_of_many_short_steps_stays_short():
    sweep = sweep_of([Rules(ranks=3, turn_limit=limit) for limit in range(1, 201)], 1)
    assert sweep.play(201, 200).games == sweeps.STEPS_PER_BLOCK
