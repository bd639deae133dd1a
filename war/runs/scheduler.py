"""Background runs for many visitors at once: shared, fair, cancellable, cached and bounded by bytes."""

import operator
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import replace
from functools import reduce
from typing import Any, Literal, NamedTuple

from cachetools import LRUCache

from war.game.fast.compiling import NotCompiled, without_compiling
from war.runs.blocks import Ledger, play_block, shared_pool
from war.runs.cores import default_threads
from war.runs.run import Result, Task
from war.runs.visits import TaskInPlay, ThreadShare, Visit

TIME_LIMIT = 60.0
CACHE_BYTES = 32 * 2**20
KEPT_PER_SERIES = 6
HEAVY_BYTES = 2**19
"""A visitor whose tasks take more memory than this waits, if need be, for room among the `ROOM_BYTES`."""
ROOM_BYTES = 48 * 2**20
AHEAD_SECONDS = 4.0
"""The most computing that is spent on what a visitor has not yet asked for."""
QUICK_SECONDS = 2.0
"""Of the visitors with less computing than this to go, the nearest to the end gets every other block."""


class Progress(NamedTuple):
    """Where a visitor's tasks stand. Each result holds the first games of its task, or is None."""

    results: list[Any]
    played: int
    wanted: int
    out_of_time: bool
    held_up: Literal["compiling", "queuing"] | None = None  # Neither counts against the time limit.
    long: bool = False  # More than `QUICK_SECONDS` of computing is still to do.

    @property
    def running(self) -> bool:
        return self.played < self.wanted and not self.out_of_time


def _series(task: Any) -> Any:
    """The cache key: a task with its number of games left out, since more games extend fewer."""
    return replace(task, games=0)


class Scheduler:
    """Visitors get equal shares of the threads' time, and equal tasks are played once for them all.

    Kernels are compiled on a thread of their own, so that a visitor who needs a new one holds up no other.
    """

    def __init__(
        self,
        pool: Executor | None = None,
        threads: int | None = None,
        cache_bytes: int = CACHE_BYTES,
        time_limit: float = TIME_LIMIT,
        clock: Callable[[], float] = time.monotonic,
        compiler: Executor | None = None,
    ) -> None:
        self.time_limit = time_limit
        self._pool, self._clock = pool or shared_pool(), clock
        self._compiler = compiler or ThreadPoolExecutor(1, thread_name_prefix="war-compiler")
        self._threads, self._busy = threads or default_threads(), 0
        self._lock = threading.RLock()
        self._visits: dict[str, Visit] = {}  # In order of arrival.
        self._shares: list[ThreadShare] = []  # Each once for every call that it has waiting.
        self._served, self._quick_turn = 0.0, False
        self._jobs: dict[Task[Result], TaskInPlay] = {}
        self.cache: LRUCache[Any, list[Result]] = LRUCache(cache_bytes, _size)

    def watch(
        self,
        visitor: str,
        tasks: Sequence[Task[Result]],
        patience: float = 0,
        present: Callable[[], bool] = lambda: True,
        extensions: int = 0,
        until_begun: bool = False,
        own_first: bool = False,
    ) -> Progress:
        """Make `tasks` all that the visitor wants, wait up to `patience` seconds for them, and report.

        The work stops as soon as `present` returns False. A new number of `extensions` allows it the time
        limit afresh.
        """
        with self._lock:
            visit = self._visits.get(visitor)
            if visit is None or visit.ahead or visit.tasks != tuple(tasks):
                visit = self._begin(visitor, tasks, present)
            elif visit.extensions != extensions or visit.compiling or visit.queuing:
                visit.deadline = self._clock() + self.time_limit
            visit.extensions, visit.own_first = extensions, own_first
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
            visit = self._begin(visitor, tasks, present)
            visit.ahead, visit.served = True, 0
            self._hand_out()
            visit.changed.wait_for(lambda: visit.finished or self._visits.get(visitor) is not visit, patience)
            return [job.result if job.finished and not job.error else None for job in visit.jobs]

    def share(self) -> Executor:
        """A pool for `blocks.in_order` that counts as one more visitor. It takes a turn only when asked."""
        return ThreadShare(self._ask)

    def _ask(self, share: ThreadShare) -> None:
        with self._lock:
            self._shares.append(share)
            self._hand_out()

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

    def _begin(self, visitor: str, tasks: Sequence[Task[Result]], present: Callable[[], bool]) -> Visit:
        self._end(visitor)
        deadline, changed = self._clock() + self.time_limit, threading.Condition(self._lock)
        visit = self._visits[visitor] = Visit(tuple(tasks), deadline, present, self._served, changed)
        self._drop_unwanted()
        visit.jobs = [self._job(task) for task in tasks]
        return visit

    def _end(self, visitor: str) -> None:
        if visit := self._visits.pop(visitor, None):
            visit.changed.notify_all()

    def _report(self, visitor: str, visit: Visit) -> Progress:
        """A finished visit is let go, so that only the cache, which is bounded, holds its results."""
        finished = visit.finished
        if finished and self._visits.get(visitor) is visit:
            self.leave(visitor)
        for job in visit.jobs:
            if job.error:
                raise job.error
        wanted = sum(task.games for task in visit.tasks)
        played = min(sum(job.played for job in visit.jobs), wanted - (not finished))
        held_up: Any = "compiling" if visit.compiling else "queuing" if visit.queuing else None
        late = not finished and not held_up and self._clock() >= visit.deadline
        for job in visit.jobs if late else ():
            self._keep(job)  # The page will ask for just these games, and blocks in play will add more.
        results = [job.result for job in visit.jobs]
        return Progress(results, played, wanted, late, held_up, visit.seconds_left > QUICK_SECONDS)

    def _job(self, task: Task[Result]) -> TaskInPlay:
        if task not in self._jobs:
            kept = [result for result in self.cache.get(_series(task), []) if result.games <= task.games]
            self._jobs[task] = TaskInPlay(task, max(kept, key=lambda result: result.games, default=None))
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

    def _keep(self, job: TaskInPlay) -> None:
        if job.result and job.nbytes <= self.cache.maxsize / 2:
            others = [r for r in self.cache.get(_series(job.task), []) if r.games != job.result.games]
            kept = [*others, job.result][-KEPT_PER_SERIES:]
            self.cache[_series(job.task)] = kept if _size(kept) <= self.cache.maxsize / 2 else kept[-1:]

    def _active(self) -> Iterator[Visit]:
        now = self._clock()
        return (v for v in self._visits.values() if now < v.deadline and not v.finished and v.present())

    def _admitted(self) -> Iterator[Visit]:
        """Light visits, and heavy ones in order of arrival while there is room. Queuing uses up no time."""
        taken = 0
        for visit in self._active():
            size = visit.nbytes
            visit.queuing = size > HEAVY_BYTES and (taken := taken + size) > max(ROOM_BYTES, size)
            if visit.queuing:
                visit.deadline = self._clock() + self.time_limit
            else:
                yield visit

    def _hand_out(self) -> None:
        """Give each idle thread a block."""
        while self._busy < self._threads and (taker := self._next_taker()):
            self._busy += 1
            if isinstance(taker, ThreadShare):
                self._shares.remove(taker)
                self._pool.submit(self._call, taker, *taker.calls.popleft())
            elif job := taker.next_job():
                job.threads += 1
                self._pool.submit(self._work, taker, job, job.ledger, job.ledger.claim())

    def _next_taker(self) -> Visit | ThreadShare | None:
        """By turns the least served and the nearest to the end. Failing those, what may be wanted next."""
        visits = list(self._admitted())
        if not self._shares and all(visit.ahead for visit in visits):
            spare = self._busy < max(self._threads - 1, 1)  # A core is left for drawing, if there are two.
            ahead = (v for v in visits if spare and v.served < AHEAD_SECONDS and v.next_job())
            return min(ahead, key=_served, default=None)
        ready = [visit for visit in visits if not visit.ahead and visit.next_job()]
        if not ready and not self._shares:
            return None
        self._quick_turn = not self._quick_turn
        quickest = (
            min(ready, key=lambda visit: visit.seconds_left, default=None) if self._quick_turn else None
        )
        if quickest and quickest.seconds_left <= QUICK_SECONDS:
            return quickest
        takers: list[Visit | ThreadShare] = [*ready, *self._shares]
        taker = min(takers, key=_served)
        taker.served = self._served = max(taker.served, self._served)
        return taker

    def _work(self, visit: Visit, job: TaskInPlay, ledger: Ledger[Result], asked: range) -> None:
        had_begun, done = job.result is not None, False
        try:
            with without_compiling():
                done = self._play(visit, job, ledger, asked)
            if done and (conclude := getattr(job.task, "conclude", None)):
                conclude(job.result)
        except NotCompiled as missing:
            with job.adding, self._lock:  # Whatever has not been added yet is played again.
                job.ledger = Ledger(job.played, job.task.games)
                job.compiling += 1
            self._compiler.submit(self._compile, job, missing)
        except Exception as error:  # Raised again in the threads of the visitors who wait for it.
            job.error, done = error, True
        with self._lock:
            if done:
                job.finished = True
                self._keep(job)
            if done or not had_begun:
                for waiting in self._waiting_for(job):
                    waiting.changed.notify_all()
            if done and visit.ahead:
                self._drop_unwanted()
            self._busy -= 1
            job.threads -= 1
            self._hand_out()

    def _play(self, visit: Visit, job: TaskInPlay, ledger: Ledger[Result], asked: range) -> bool:
        """Play a block and add it to its job. Returns whether that made the result whole."""
        block = play_block(job.task.play, asked)
        with job.adding:
            with self._lock:
                visit.served += block.seconds
                job.seconds += block.seconds
                job.games_timed += block.result.games
                released = ledger.settle(block) if ledger is job.ledger else []
            if not released:
                return False
            total = reduce(operator.add, [job.result, *released] if job.result else released)
            with self._lock:
                job.result, job.nbytes = total, total.nbytes
            return total.games == job.task.games

    def _compile(self, job: TaskInPlay, missing: NotCompiled) -> None:
        try:
            missing.compile()
        except Exception as error:
            job.error, job.finished = error, True
        with self._lock:
            job.compiling -= 1
            for visit in self._waiting_for(job):
                visit.deadline = self._clock() + self.time_limit
                visit.changed.notify_all()
            self._hand_out()

    def _call(self, share: ThreadShare, call: Callable[[], Any], future: Future[Any]) -> None:
        def again(missing: NotCompiled) -> None:
            try:
                missing.compile()
                share.enter(call, future)
            except Exception as error:
                future.set_exception(error)

        started = time.thread_time()
        try:
            with without_compiling():
                future.set_result(call())
        except NotCompiled as missing:
            self._compiler.submit(again, missing)
        except Exception as error:
            future.set_exception(error)
        with self._lock:
            share.served += time.thread_time() - started
            self._busy -= 1
            self._hand_out()

    def _waiting_for(self, job: TaskInPlay) -> list[Visit]:
        return [visit for visit in self._visits.values() if job in visit.jobs]


def _served(taker: Visit | ThreadShare) -> float:
    return taker.served


def _size(results: list[Result]) -> int:
    return sum(result.nbytes for result in results)
