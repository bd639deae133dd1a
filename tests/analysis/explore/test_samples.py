import pytest

from war import Rules, game_table
from war.analysis.explore import samples
from war.game.options import SEED
from war.runs.run import Run


def seeds_before(seed, games=10):
    return [run.seed for run in samples.earlier(Run(Rules(), seed, games))]


def test_the_seed_alone_tells_the_samples_dealt_before_it():
    dealt = [SEED.default]
    for _ in range(30):
        assert seeds_before(dealt[-1]) == dealt[:-1][-samples.MOST_EARLIER :]
        dealt.append(samples.next_seed(dealt[-1], "a pupil"))
    assert len(set(dealt)) == 31


def test_a_typed_seed_has_no_samples_before_it_and_none_are_made_up_after_it():
    first = samples.next_seed(42, "")
    assert [seeds_before(seed) for seed in (42, 20_240_131, first)] == [[], [], []]
    assert seeds_before(samples.next_seed(first, "")) == [first]


def test_pupils_who_start_alike_deal_different_samples():
    assert len({samples.next_seed(SEED.default, f"pupil {n}") for n in range(30)}) == 30


@pytest.mark.parametrize("seed", [0, 999, 4_289_999_999, 2**32 - 1])
def test_the_next_seed_is_always_a_seed(seed):
    assert SEED.read("seed", samples.next_seed(seed, "")) != seed


def test_large_samples_have_no_earlier_ones_and_no_dots():
    assert seeds_before(4_000_000_004, samples.LARGEST_SAMPLE + 1) == []
    assert samples.each_game(Run(Rules(), 1, samples.MOST_DOTS + 1), "turns") == {}


def test_each_game_that_ended_is_a_dot():
    rules = Rules(ranks=5, suits=1, shuffle="never")
    table = game_table(rules, games=30).set_index("game")
    ended = table[table["outcome"] != "endless"]
    assert 0 < len(ended) < 30
    assert samples.each_game(Run(rules, 1, 30), "turns") == ended["turns"].to_dict()
