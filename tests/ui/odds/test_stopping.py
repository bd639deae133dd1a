from types import SimpleNamespace

import pytest

from tests.analysis.odds.made_up import question
from war.analysis.odds.sweeps import sweeps_for
from war.runs.scheduler import Progress
from war.ui.odds.stopping import games_reached


@pytest.mark.parametrize(
    ("known", "played", "reached"),
    [
        ({"weight": 5}, [90_000, 90_000], 30_000),
        ({"aces": 2}, [90_000, 90_000], 45_000),
        ({"aces": 2}, [3_000_000, 2_000_000], 3_000_000),  # The chart's games are all played.
        ({"seen": "A"}, [90_000, 20_000], 90_000),
        ({"seen": "A"}, [90_000, None], None),
    ],
)
def test_a_stopped_run_goes_by_the_task_furthest_behind(known, played, reached):
    def tasks(games):
        asked = question(**known).over(games)
        return [asked.run, *sweeps_for(asked, 10**7)]

    results = [games and SimpleNamespace(games=games) for games in played]
    assert games_reached(tasks, 10**7, Progress(results, 0, 1, True)) == reached
