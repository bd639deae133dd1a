"""Background runs for many visitors at once: shared, fair, cancellable and cached."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from cachetools import LRUCache

from war.runs.blocks import Ledger, play_block, shared_pool
from war.runs.cores import default_threads
from war.runs.run import Result, Task

TIME_LIMIT = 60.0
CACHE_BYTES = 32 * 2**20
KEPT_PER_SERIES = 6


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
    def __init__(self, task: Task[Result], start: Result | None) -> None:
        self.task, self.result = task, start
        self.ledger: Ledger[Result] = Ledger(start.games if start else 0, task.games)
        self.error: Exception | None = None

    @property
    def finished(self) -> bool:
        return self.ledger.done == self.task.games or self.error is not None


@dataclass
class _Visit:
    tasks: tuple[Task[Result], ...]
    deadline: float
    present: Callable[[], bool]
    served: float  # Seconds of computing, counted on from where the others stood on arrival.
    jobs: list[_Job] = field(default_factory=list)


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
        self._pool, self._idle, self._clock = pool or shared_pool(), threads or default_threads(), clock
        self._changed = threading.Condition()
        self._visits: dict[str, _Visit] = {}
        self._served = 0.0
        self._jobs: dict[Task[Result], _Job] = {}
        self.cache: LRUCache[Any, list[Result]] = LRUCache(
            cache_bytes, lambda kept: sum(r.nbytes for r in kept)
        )

    def watch(
        self,
        visitor: str,
        tasks: Sequence[Task[Result]],
        patience: float = 0,
        present: Callable[[], bool] = lambda: True,
    ) -> Progress:
        """Make `tasks` all that the visitor wants, wait up to `patience` seconds, and report.

        The visitor's work stops as soon as `present` returns False.
        """
        with self._changed:
            visit = self._visits.get(visitor)
            if visit is None or visit.tasks != tuple(tasks):
                visit = _Visit(tuple(tasks), self._clock() + self.time_limit, present, self._served)
                self._visits[visitor] = visit
                self._drop_unwanted()
                visit.jobs = [self._job(task) for task in tasks]
            jobs = visit.jobs
            self._hand_out()
            self._changed.wait_for(lambda: all(job.finished for job in jobs), patience)
            for job in jobs:
                if job.error:
                    raise job.error
            played, wanted = sum(job.ledger.done for job in jobs), sum(task.games for task in tasks)
            late = played < wanted and self._clock() >= visit.deadline
            return Progress([job.result for job in jobs], played, wanted, late)

    @property
    def crowd(self) -> int:
        """How many visitors are sharing the threads."""
        with self._changed:
            now = self._clock()
            return sum(
                now < v.deadline and v.present() and not all(job.finished for job in v.jobs)
                for v in self._visits.values()
            )

    def go_on(self, visitor: str) -> None:
        """Allow the visitor's tasks another spell of time."""
        with self._changed:
            if visit := self._visits.get(visitor):
                visit.deadline = self._clock() + self.time_limit
                self._hand_out()

    def leave(self, visitor: str) -> None:
        with self._changed:
            self._visits.pop(visitor, None)
            self._drop_unwanted()

    def _job(self, task: Task[Result]) -> _Job:
        if task not in self._jobs:
            kept = [result for result in self.cache.get(_series(task), []) if result.games <= task.games]
            self._jobs[task] = _Job(task, max(kept, key=lambda result: result.games, default=None))
        return self._jobs[task]

    def _drop_unwanted(self) -> None:
        for visitor in [visitor for visitor, visit in self._visits.items() if not visit.present()]:
            del self._visits[visitor]
        wanted = {task for visit in self._visits.values() for task in visit.tasks}
        for task in [task for task in self._jobs if task not in wanted]:
            self._keep(self._jobs.pop(task))

    def _keep(self, job: _Job) -> None:
        if job.result and job.result.nbytes * KEPT_PER_SERIES <= self.cache.maxsize:
            others = [r for r in self.cache.get(_series(job.task), []) if r.games != job.result.games]
            self.cache[_series(job.task)] = [*others, job.result][-KEPT_PER_SERIES:]

    def _hand_out(self) -> None:
        """Give each idle thread a block of the least advanced job of the least served visitor."""
        now = self._clock()
        for visit in sorted(self._visits.values(), key=lambda visit: visit.served):
            while self._idle and now < visit.deadline and (job := self._next_job(visit)) and visit.present():
                visit.served = self._served = max(visit.served, self._served)
                self._idle -= 1
                self._pool.submit(self._work, visit, job, job.ledger.claim())

    def _next_job(self, visit: _Visit) -> _Job | None:
        waiting = [job for job in visit.jobs if job.ledger.unclaimed and not job.error]
        return min(waiting, key=lambda job: (job.ledger.unclaimed[0][0] - 1) / job.task.games, default=None)

    def _work(self, visit: _Visit, job: _Job, asked: range) -> None:
        try:
            block = play_block(job.task.play, asked)
            with self._changed:
                visit.served += block.seconds
                for result in job.ledger.settle(block):
                    job.result = job.result + result if job.result else result
                if job.finished:
                    self._keep(job)
        except Exception as error:  # Raised again in the threads of the visitors who wait for it.
            job.error = error
        with self._changed:
            self._idle += 1
            self._hand_out()
            if job.finished:
                self._changed.notify_all()
