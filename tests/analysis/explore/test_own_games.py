from itertools import product

import numpy as np
import pytest

from tests.made_up import games, made_up, one_to_a_hundred
from war import Rules, game_table
from war.analysis.explore import own_games
from war.analysis.explore.averages import averages_of
from war.analysis.explore.own_games import Placing
from war.analysis.explore.typed_lengths import OwnGames, read_lengths
from war.analysis.findings import Findings
from war.runs.run import Run

EVEN = one_to_a_hundred()


@pytest.fixture(scope="module")
def simulated():
    run = Run(Rules(), 1, own_games.REFERENCE_GAMES)
    return Findings(run, run.play(1, run.games))


@pytest.fixture(scope="module")
def fresh():
    return game_table(Rules(), games=200_000, seed=2)


@pytest.mark.parametrize("size", [1, 10, 100])
@pytest.mark.parametrize("unit", ["minutes", "turns"])
def test_the_stated_range_holds_95_in_100_fresh_samples(simulated, fresh, size, unit):
    lengths = fresh["turns"] if unit == "turns" else fresh["cards_laid"] / 20
    averages = lengths.to_numpy().reshape(-1, size).mean(axis=1)
    low, _, high = Placing(OwnGames((1,) * size, unit), simulated).stated
    # Three standard errors of 2,000 samples are 1.5 points; the range's own noise and rounding add a little.
    assert ((low <= averages) & (averages <= high)).mean() == pytest.approx(0.95, abs=0.015)


def test_the_averages_by_brute_force():
    turns = [2, 2, 3, 11]
    averages = averages_of(3, made_up(*(games(1, turns=n) for n in turns)).turns)
    every = np.array([sum(sample) / 3 for sample in product(turns, repeat=3)])
    assert averages.at_most[:40] == pytest.approx([(every <= v + 1e-9).mean() for v in averages.values[:40]])
    edges, shares = averages.histogram()
    assert shares == pytest.approx(np.histogram(every, edges)[0] / len(every))


def test_the_averages_of_a_thousand_long_games_are_normal():
    lengths = made_up(games(500, turns=1_000), games(500, turns=901_000)).turns
    margin = 1.96 * 450_000 / 1_000**0.5
    assert averages_of(1_000, lengths).usual == pytest.approx((451_000 - margin, 451_000 + margin), abs=900)


def placing(text, simulated=EVEN):
    return Placing(read_lengths(text, "minutes"), simulated)


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        (
            "40 60 " * 5,
            "Your 10 games average 50 minutes. Ten games by these rules average between 33 and 68, "
            "95 times in 100, so that is ordinary.",
        ),
        (
            "20 " * 10,
            "Your 10 games average 20 minutes. Ten games by these rules average between 33 and 68, "
            "95 times in 100, so that is unusually short.",
        ),
        ("80", "Your game took 80 minutes. By these rules, 20% of games last longer, so that is ordinary."),
        (
            "2000 turns",
            "Your game took 2,000 turns. By these rules, none of 10,000 simulated games last longer, "
            "so that is unusually long.",
        ),
    ],
)
def test_the_sentence(text, sentence):
    assert placing(text).sentence == sentence


def test_games_that_do_not_end_are_said_to_be_left_out():
    some_endless = made_up(games(600, minutes=5), games(600, minutes=15), games(800, "endless"))
    assert "50% of games that end last longer" in placing("10", some_endless).sentence


def test_the_pace_that_fits_makes_the_games_ordinary():
    slow = placing("101 " * 10)
    assert "your pace is not 3 s a card, or your rules differ" in slow.causes
    assert slow.fitting_pace == 6
    refitted = placing("101 " * 10, one_to_a_hundred(pace=6))
    assert (refitted.verdict, refitted.causes, refitted.fitting_pace) == ("ordinary", None, None)


def test_no_pace_is_offered_for_turns_or_beyond_what_can_be_set():
    in_turns = placing("turns: 5 6 7")
    assert (in_turns.fitting_pace, "pace" in in_turns.causes) == (None, False)
    assert placing("9000 9000").fitting_pace is None


def test_few_simulated_games_place_nothing():
    own = read_lengths("5 " * 200, "minutes")
    enough = [own_games.can_place(own, made_up(games(count))) for count in (1_999, 2_000)]
    assert (enough, own_games.can_place(own, made_up(games(6), exact=True))) == ([False, True], True)


def test_what_was_read_is_said():
    text = own_games.as_read(read_lengths("Time\n12:30\n" + "8\n" * 13, "minutes"))
    assert text == f"Read as minutes, under the heading “Time”: 12.5{', 8' * 11} and 2 more."
