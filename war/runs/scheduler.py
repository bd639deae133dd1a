"""Background runs for many visitors at once: shared, fair, cancellable, cached and bounded by bytes."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from cachetools import LRUCache

from war.runs.blocks import Ledger, play_block, shared_pool
from war.runs.cores import default_threads
from war.runs.run import Result, Task

TIME_LIMIT = 60.0
CACHE_BYTES = 40 * 2**20
KEPT_PER_SERIES = 6
HEAVY_BYTES = 2**19
"""A visitor whose tasks take more memory than this waits, if need be, for room among the `ROOM_BYTES`."""
ROOM_BYTES = 48 * 2**20
AHEAD_SECONDS = 4.0
"""The most computing that is spent on what a visitor has not yet asked for."""


class Progress(NamedTuple):
    """Where a visitor's tasks stand. Each result holds the first games of its task, or is None."""

    results: list[Any]
    played: int
    wanted: int
    out_of_time: bool

    @property
    def running(self) -> bool:
        return self.played < self.wanted and not self.out_of_time


class _Job:
    """A task in play. A task may also have `working_bytes`, the memory that playing it takes, and
    `conclude(result)`, which does any heavy work on its whole result away from the pages' threads.
    """

    def __init__(self, task: Task[Result], start: Result | None) -> None:
        self.task, self.result = task, start
        self.ledger: Ledger[Result] = Ledger(start.games if start else 0, task.games)
        self.error: Exception | None = None
        self.finished = self.ledger.done == task.games
        self.nbytes = start.nbytes if start else 0
        self.working_bytes: int = getattr(task, "working_bytes", 0)
        self.threads = 0

    @property
    def wants_a_thread(self) -> bool:
        """The first block may have a kernel to compile, and a second thread could only wait for that."""
        return (
            bool(self.ledger.unclaimed) and not self.error and (self.result is not None or not self.threads)
        )


@dataclass
class _Visit:
    tasks: tuple[Task[Result], ...]
    spell: int
    deadline: float
    present: Callable[[], bool]
    served: float  # Seconds of computing, counted on from where the others stood on arrival.
    changed: threading.Condition
    jobs: list[_Job] = field(default_factory=list)
    ahead: bool = False  # Nobody is waiting for these jobs yet.

    @property
    def finished(self) -> bool:
        return all(job.finished for job in self.jobs)

    @property
    def begun(self) -> bool:
        return all(job.result for job in self.jobs) or any(job.error for job in self.jobs)

    @property
    def nbytes(self) -> int:
        return sum(job.nbytes for job in self.jobs) + max(job.working_bytes for job in self.jobs)

    def next_job(self) -> _Job | None:
        """The one that has played fewest games, so that all of them can stop at the same number."""
        waiting = [job for job in self.jobs if job.wants_a_thread]
        if self.ahead:
            return next(iter(waiting), None)
        return min(waiting, key=lambda job: job.ledger.unclaimed[0][0], default=None)


def _series(task: Any) -> Any:
    """The cache key: a task with its number of games left out, since more games extend fewer."""
    return replace(task, games=0)


class Scheduler:
    """Visitors get equal shares of the threads' time, and equal tasks are played once for them all."""

    def __init__(
        self,
        pool: Executor | None = None,
        threads: int | None = None,
        cache_bytes: int = CACHE_BYTES,
        time_limit: float = TIME_LIMIT,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.time_limit = time_limit
        self._pool, self._clock = pool or shared_pool(), clock
        self._threads, self._busy = threads or default_threads(), 0
        self._lock = threading.RLock()
        self._visits: dict[str, _Visit] = {}  # In order of arrival.
        self._served = 0.0
        self._jobs: dict[Task[Result], _Job] = {}
        self.cache: LRUCache[Any, list[Result]] = LRUCache(cache_bytes, _size)

    def watch(
        self,
        visitor: str,
        tasks: Sequence[Task[Result]],
        patience: float = 0,
        present: Callable[[], bool] = lambda: True,
        spell: int = 0,
        until_begun: bool = False,
    ) -> Progress:
        """Make `tasks` all that the visitor wants, wait up to `patience` seconds for them, and report.

        The work stops as soon as `present` returns False. A new `spell` allows it the time limit afresh.
        """
        with self._lock:
            visit = self._visits.get(visitor)
            if visit is None or visit.ahead or visit.tasks != tuple(tasks):
                visit = self._begin(visitor, tasks, present, spell)
            elif visit.spell != spell:
                visit.spell, visit.deadline = spell, self._clock() + self.time_limit
            self._hand_out()
            visit.changed.wait_for(
                lambda: (
                    visit.finished or (until_begun and visit.begun) or self._visits.get(visitor) is not visit
                ),
                min(patience, max(visit.deadline - self._clock(), 0)),
            )
            return self._report(visitor, visit)

    def play_ahead(
        self,
        visitor: str,
        tasks: Sequence[Task[Result]],
        present: Callable[[], bool] = lambda: True,
        patience: float = 0,
    ) -> list[Any]:
        """Play `tasks` into the cache, in order, while no visitor is waiting for anything.

        Returns each one's result if it is whole within `patience` seconds, and otherwise None.
        """
        with self._lock:
            if not tasks or (visitor in self._visits and not self._visits[visitor].ahead):
                return [None] * len(tasks)
            visit = self._begin(visitor, tasks, present, 0)
            visit.ahead, visit.served = True, 0
            self._hand_out()
            visit.changed.wait_for(lambda: visit.finished or self._visits.get(visitor) is not visit, patience)
            return [job.result if job.finished and not job.error else None for job in visit.jobs]

    def remember(self, task: Task[Result], result: Result) -> None:
        """Put in the cache a result that was played as part of another task."""
        with self._lock:
            self._keep(_Job(task, result))

    @property
    def crowd(self) -> int:
        """How many visitors are sharing the threads."""
        with self._lock:
            return sum(not visit.ahead for visit in self._active())

    def leave(self, visitor: str) -> None:
        with self._lock:
            self._end(visitor)
            self._drop_unwanted()
            self._hand_out()

    def _begin(
        self, visitor: str, tasks: Sequence[Task[Result]], present: Callable[[], bool], spell: int
    ) -> _Visit:
        self._end(visitor)
        deadline, changed = self._clock() + self.time_limit, threading.Condition(self._lock)
        visit = self._visits[visitor] = _Visit(tuple(tasks), spell, deadline, present, self._served, changed)
        self._drop_unwanted()
        visit.jobs = [self._job(task) for task in tasks]
        return visit

    def _end(self, visitor: str) -> None:
        if visit := self._visits.pop(visitor, None):
            visit.changed.notify_all()

    def _report(self, visitor: str, visit: _Visit) -> Progress:
        """A finished visit is let go, so that only the cache, which is bounded, holds its results."""
        finished = visit.finished
        if finished and self._visits.get(visitor) is visit:
            self.leave(visitor)
        for job in visit.jobs:
            if job.error:
                raise job.error
        wanted = sum(task.games for task in visit.tasks)
        played = min(sum(job.ledger.done for job in visit.jobs), wanted - (not finished))
        late = not finished and self._clock() >= visit.deadline
        for job in visit.jobs if late else ():
            self._keep(
                job
            )  # The page will ask for just these games, and blocks in play are about to add more.
        return Progress([job.result for job in visit.jobs], played, wanted, late)

    def _job(self, task: Task[Result]) -> _Job:
        if task not in self._jobs:
            kept = [result for result in self.cache.get(_series(task), []) if result.games <= task.games]
            self._jobs[task] = _Job(task, max(kept, key=lambda result: result.games, default=None))
        return self._jobs[task]

    def _drop_unwanted(self) -> None:
        for visitor, visit in list(self._visits.items()):
            if not visit.present() or (visit.ahead and (visit.finished or visit.served >= AHEAD_SECONDS)):
                self._end(visitor)
        wanted = {id(job) for visit in self._visits.values() for job in visit.jobs}
        coming = [task for visit in self._visits.values() if not visit.jobs for task in visit.tasks]
        for task in [
            task for task, job in self._jobs.items() if id(job) not in wanted and task not in coming
        ]:
            self._keep(self._jobs.pop(task))

    def _keep(self, job: _Job) -> None:
        if job.result and job.nbytes <= self.cache.maxsize / 2:
            others = [r for r in self.cache.get(_series(job.task), []) if r.games != job.result.games]
            kept = [*others, job.result][-KEPT_PER_SERIES:]
            self.cache[_series(job.task)] = kept if _size(kept) <= self.cache.maxsize / 2 else kept[-1:]

    def _active(self) -> Iterator[_Visit]:
        now = self._clock()
        return (v for v in self._visits.values() if now < v.deadline and not v.finished and v.present())

    def _admitted(self) -> Iterator[_Visit]:
        """Light visits, and heavy ones in order of arrival while there is room. Queuing uses up no time."""
        taken = 0
        for visit in self._active():
            size = visit.nbytes
            if size > HEAVY_BYTES and (taken := taken + size) > max(ROOM_BYTES, size):
                visit.deadline = self._clock() + self.time_limit
            else:
                yield visit

    def _hand_out(self) -> None:
        """Give each idle thread a block, starting with the least served visitor."""
        if self._busy == self._threads:
            return
        visits = sorted(self._admitted(), key=lambda visit: visit.served)
        if asked := [visit for visit in visits if not visit.ahead]:
            visits, threads = asked, self._threads
        else:  # A core is left for drawing, where there is more than one.
            visits, threads = [v for v in visits if v.served < AHEAD_SECONDS], max(self._threads - 1, 1)
        for visit in visits:
            while self._busy < threads and (job := visit.next_job()):
                if not visit.ahead:
                    visit.served = self._served = max(visit.served, self._served)
                self._busy += 1
                job.threads += 1
                self._pool.submit(self._work, visit, job, job.ledger.claim())

    def _work(self, visit: _Visit, job: _Job, asked: range) -> None:
        had_begun, done = job.result is not None, False
        try:
            block = play_block(job.task.play, asked)
            with self._lock:
                visit.served += block.seconds
                for result in job.ledger.settle(block):
                    job.result = job.result + result if job.result else result
                    job.nbytes, done = job.result.nbytes, job.ledger.done == job.task.games
            if done and (conclude := getattr(job.task, "conclude", None)):
                conclude(job.result)
        except Exception as error:  # Raised again in the threads of the visitors who wait for it.
            job.error, done = error, True
        with self._lock:
            if done:
                job.finished = True
                self._keep(job)
            if done or not had_begun:
                for waiting in self._visits.values():
                    if job in waiting.jobs:
                        waiting.changed.notify_all()
            if done and visit.ahead:
                self._drop_unwanted()
            self._busy -= 1
            job.threads -= 1
            self._hand_out()


def _size(results: list[Result]) -> int:
    return sum(result.nbytes for result in results)
