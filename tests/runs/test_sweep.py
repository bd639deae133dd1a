import operator
from functools import reduce

import pytest

from war import Rules
from war.analysis.compare.yardsticks import KeepFigures
from war.runs.blocks import complete
from war.runs.run import Run
from war.runs.sweep import Sweep

VARIANTS = [Rules(ranks=3), Rules(ranks=4), Rules(ranks=3, pickup="a-first"), Rules(ranks=5, shuffle="never")]


def whole(run, summary):
    return summary


def in_blocks(sweep, size, upto):
    blocks, done = [], 0
    while done < upto:
        blocks.append(sweep.play(done + 1, min(size, upto - done)))
        done += blocks[-1].games
    return reduce(operator.add, blocks)


@pytest.mark.parametrize("size", [70, 1_000, 10_000])
def test_any_blocks_give_each_variants_own_run(size):
    sweep = Sweep.of(VARIANTS, 4, 1_000, whole)
    assert sweep.games == 3 * (100 + 1_000)  # Two of the four are the same game.
    swept = in_blocks(sweep, size, sweep.games)
    assert swept.digests_of(VARIANTS) == [complete(Run(rules, 4, 1_000)) for rules in VARIANTS]
    assert (swept.each, len(swept.digests), swept.under_way) == (1_000, 3, {})


def test_the_first_pass_fills_in_and_a_later_one_shows_only_once_it_is_whole():
    sweep = Sweep.of(VARIANTS, 4, 1_000, whole)
    rough = [complete(Run(rules, 4, 100)) for rules in VARIANTS]
    assert in_blocks(sweep, 500, 250).digests_of(VARIANTS) == [*rough[:3], None]
    nearly = in_blocks(sweep, 500, sweep.games - 1)
    assert (nearly.each, nearly.digests_of(VARIANTS)) == (100, rough)


def test_only_one_summary_is_held_at_a_time():
    sweep = Sweep.of([Rules(ranks=3, turn_limit=limit) for limit in range(1, 31)], 1, 50, KeepFigures(3))
    assert len(in_blocks(sweep, 120, 1_420).under_way) == 1


def test_a_block_of_many_short_legs_stays_short():
    sweep = Sweep.of([Rules(ranks=3, turn_limit=limit) for limit in range(1, 201)], 1, 1, whole)
    assert sweep.play(1, 200).games == 16
