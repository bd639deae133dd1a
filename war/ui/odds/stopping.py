"""Where a run of Odds stands once it is out of time."""

from bisect import bisect_left
from collections.abc import Callable

from war.runs.scheduler import Progress
from war.ui.live import Tasks


def games_reached(tasks_for: Callable[[int], Tasks], games: int, progress: Progress) -> int | None:
    """The number of games that the task furthest behind has done its part for.

    A chart plays several games for each of the run's. Going by any other task would leave it more to play
    than the time allows.
    """
    if not all(progress.results):
        return None
    played = [result.games for result in progress.results]
    behind = [place for place, task in enumerate(tasks_for(games)) if played[place] < task.games]

    def takes_one_in(count: int) -> bool:
        tasks = tasks_for(count)
        return any(tasks[place].games >= played[place] for place in behind)

    return 1 + bisect_left(range(1, games), True, key=takes_one_in)
