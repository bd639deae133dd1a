"""What counting hands keeps in memory. `test_dealing.py` checks the counts themselves."""

import tracemalloc

import pytest

from war import Rules
from war.game.fast import counting
from war.game.rules import pack_of


@pytest.mark.slow
def test_the_tables_of_many_large_packs_stay_within_their_room():
    tracemalloc.start()
    for jokers in range(4):
        counting.ways(pack_of(Rules(ranks=63, suits=3, jokers=jokers)), "sum", 95)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < counting.TABLE_BYTES < peak < counting.TABLE_BYTES + 24 * 2**20


def test_checking_a_weight_builds_no_table():
    tracemalloc.start()
    counting.weights(pack_of(Rules(ranks=40, suits=3)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < counting.table_bytes(pack_of(Rules(ranks=40, suits=3)), "sum", 60) / 3


def test_one_table_of_aces_serves_every_size_of_hand():
    pack = pack_of(Rules(jokers=1))
    assert counting.ways(pack, "aces", 5) is counting.ways(pack, "aces", 40)
