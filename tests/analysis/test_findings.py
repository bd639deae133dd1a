import pytest

import war
from tests.made_up import games, made_up
from war.analysis.report import within_sentence


def test_a_deadline_counts_wins_and_draws_among_all_games():
    found = made_up(
        games(3, minutes=20), games(1, "draw", minutes=5), games(2, minutes=20.05), games(4, "endless", 1)
    )
    assert (found.within(20).count, found.within(20).total) == (4, 10)
    assert found.within(19.99).count == 1
    assert found.within(1_000_000).count == 6


@pytest.mark.parametrize(("pace", "minutes"), [(0.1, 1), (0.7, 7), (1.1, 11), (6, 60)])
def test_a_game_that_ends_on_the_stroke_is_in_time(pace, minutes):
    assert made_up(games(1, cards_laid=600), games(1, cards_laid=601), pace=pace).within(minutes).count == 1


def test_the_reported_share_is_that_of_the_table():
    report, table = war.odds(cards=35, minutes=20, pace=4, games=2_000), war.game_table(cards=35, games=2_000)
    low, high = report["within"]["ci"]
    assert low < report["within"]["p"] == (table["cards_laid"] <= 300).mean() < high
    assert report["within"]["minutes"] == 20
    assert "within" not in war.simulate(games=10)


def test_the_sentence_for_a_deadline():
    found = made_up(games(1, minutes=1), games(3, minutes=2), exact=True)
    assert within_sentence(found, 1) == "The chance that a game ends within 1 minute is 25.00% (1 of 4)."
