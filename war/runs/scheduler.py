"""Background runs for many visitors at once: shared, fair, cancellable, cached and bounded by bytes.

A page calls `watch` with its tasks. They become that visitor's `Visit`, and each task a `Play`, which all who
want the same games have in common. Whenever a thread is idle, `_hand_out` asks `_whose_turn` it is, and gives
the thread a block of that visitor's games. A play that nobody wants any more leaves its result in the cache.
"""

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
from war.runs.visits import FairPool, Play, Visit

REMEMBERED_SECONDS = 5.0
"""An absent visitor's games pause at once. On a slow line they are back within this, and go on as before."""
CACHE_BYTES = 24 * 2**20
KEPT_PER_SERIES = 6
HEAVY_BYTES, HEAVY_BYTES_IF_LONG = 2**20, 2**16
"""A visitor whose tasks take more memory than this waits, if need be, for room among the `ROOM_BYTES`.
A long run will only grow, so it waits sooner."""
ROOM_BYTES = 16 * 2**20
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
        time_limit: float = threading.TIMEOUT_MAX,
        clock: Callable[[], float] = time.monotonic,
        compiler: Executor | None = None,
    ) -> None:
        self.time_limit = time_limit
        self._pool, self._clock = pool or shared_pool(), clock
        self._compiler = compiler or ThreadPoolExecutor(1, thread_name_prefix="war-compiler")
        self._threads, self._busy = threads or default_threads(), 0
        self._lock = threading.RLock()
        self._visits: dict[str, Visit] = {}  # In order of arrival.
        self._pools: list[FairPool] = []  # Each once for every call that it has waiting.
        self._used, self._quick_turn = 0.0, False
        self._in_play: dict[Task[Result], Play] = {}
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
            visit.present, visit.extensions, visit.own_first = present, extensions, own_first
            self._hand_out()
            visit.changed.wait_for(
                lambda: visit.finished or (until_begun and visit.begun) or self._has_left(visitor, visit),
                min(patience, max(visit.deadline - self._clock(), 0)),
            )
            visit.watched_at = self._clock()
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
            visit.ahead, visit.used = True, 0
            self._hand_out()
            visit.changed.wait_for(lambda: visit.finished or self._has_left(visitor, visit), patience)
            return [play.result if play.finished and not play.error else None for play in visit.plays]

    def fair_pool(self) -> Executor:
        """A pool for `blocks.in_order` that counts as one more visitor. It takes a turn only when asked."""
        return FairPool(self._ask)

    def _ask(self, pool: FairPool) -> None:
        with self._lock:
            self._pools.append(pool)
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
        visit = self._visits[visitor] = Visit(tuple(tasks), deadline, present, self._used, changed)
        self._drop_unwanted()
        visit.plays = [self._play_of(task) for task in tasks]
        visit.recount()
        return visit

    def _end(self, visitor: str) -> None:
        if visit := self._visits.pop(visitor, None):
            visit.changed.notify_all()

    def _has_left(self, visitor: str, visit: Visit) -> bool:
        return self._visits.get(visitor) is not visit or not visit.present()

    def _report(self, visitor: str, visit: Visit) -> Progress:
        """A finished visit is let go, so that only the cache, which is bounded, holds its results."""
        finished = visit.finished
        if finished and self._visits.get(visitor) is visit:
            self.leave(visitor)
        for play in visit.plays:
            if play.error:
                raise play.error
        wanted = sum(task.games for task in visit.tasks)
        played = min(sum(play.played for play in visit.plays), wanted - (not finished))
        held_up: Any = "compiling" if visit.compiling else "queuing" if visit.queuing else None
        late = not finished and not held_up and self._clock() >= visit.deadline
        for play in visit.plays if late else ():
            self._keep(play)  # The page will ask for just these games, and blocks in play will add more.
        results = [play.result for play in visit.plays]
        return Progress(results, played, wanted, late, held_up, visit.seconds_left > QUICK_SECONDS)

    def _play_of(self, task: Task[Result]) -> Play:
        if task not in self._in_play:
            kept = [result for result in self.cache.get(_series(task), []) if result.games <= task.games]
            self._in_play[task] = Play(task, max(kept, key=lambda result: result.games, default=None))
        return self._in_play[task]

    def _drop_unwanted(self) -> None:
        for visitor, visit in list(self._visits.items()):
            forgotten = not visit.present() and self._clock() > visit.watched_at + REMEMBERED_SECONDS
            if forgotten or (visit.ahead and (visit.finished or visit.used >= AHEAD_SECONDS)):
                self._end(visitor)
        wanted = {id(play) for visit in self._visits.values() for play in visit.plays}
        coming = [task for visit in self._visits.values() if not visit.plays for task in visit.tasks]
        for task in [
            task for task, play in self._in_play.items() if id(play) not in wanted and task not in coming
        ]:
            self._keep(self._in_play.pop(task))

    def _keep(self, play: Play) -> None:
        if play.result and play.nbytes <= self.cache.maxsize / 2:
            others = [r for r in self.cache.get(_series(play.task), []) if r.games != play.result.games]
            kept = [*others, play.result][-KEPT_PER_SERIES:]
            self.cache[_series(play.task)] = kept if _size(kept) <= self.cache.maxsize / 2 else kept[-1:]

    def _active(self) -> Iterator[Visit]:
        now = self._clock()
        return (v for v in self._visits.values() if now < v.deadline and not v.finished and v.present())

    def _admitted(self) -> Iterator[Visit]:
        """Light visits, and heavy ones in order of arrival while there is room. Queuing uses up no time."""
        taken = 0
        for visit in self._active():
            size, light = (
                visit.nbytes,
                HEAVY_BYTES_IF_LONG if visit.seconds_left > QUICK_SECONDS else HEAVY_BYTES,
            )
            visit.queuing = size > light and (taken := taken + size) > max(ROOM_BYTES, size)
            if visit.queuing:
                visit.deadline = self._clock() + self.time_limit
            else:
                yield visit

    def _hand_out(self) -> None:
        """Give each idle thread a block, and free the threads of visitors who have left."""
        for visit in self._visits.values():
            if not visit.present():
                visit.changed.notify_all()
        while self._busy < self._threads and (chosen := self._whose_turn()):
            self._busy += 1
            if isinstance(chosen, FairPool):
                self._pools.remove(chosen)
                self._pool.submit(self._call, chosen, *chosen.calls.popleft())
            elif play := chosen.next_play():
                play.threads += 1
                self._pool.submit(self._work, chosen, play, play.ledger, play.ledger.claim())

    def _whose_turn(self) -> Visit | FairPool | None:
        """By turns the one who has had least time and the nearest to the end. Else, games played ahead."""
        visits = list(self._admitted())
        if not self._pools and all(visit.ahead for visit in visits):
            spare = self._busy < max(self._threads - 1, 1)  # A core is left for drawing, if there are two.
            ahead = (v for v in visits if spare and v.used < AHEAD_SECONDS and v.wants_a_thread)
            return min(ahead, key=_used, default=None)
        ready = [visit for visit in visits if not visit.ahead and visit.wants_a_thread]
        if not ready and not self._pools:
            return None
        self._quick_turn = not self._quick_turn
        if self._quick_turn and ready:
            quickest = min(ready, key=lambda visit: visit.seconds_left)
            if quickest.seconds_left <= QUICK_SECONDS:
                return quickest
        waiting: list[Visit | FairPool] = [*ready, *self._pools]
        chosen = min(waiting, key=_used)
        chosen.used = self._used = max(chosen.used, self._used)
        return chosen

    def _work(self, visit: Visit, play: Play, ledger: Ledger[Result], asked: range) -> None:
        had_begun, done = play.result is not None, False
        try:
            with without_compiling():
                done = self._add_block(visit, play, ledger, asked)
            if done and (conclude := getattr(play.task, "conclude", None)):
                conclude(play.result)
        except NotCompiled as missing:
            with play.adding, self._lock:  # Whatever has not been added yet is played again.
                play.ledger = Ledger(play.played, play.task.games)
                play.compiling += 1
            self._compiler.submit(self._compile, play, missing)
        except Exception as error:  # Raised again in the threads of the visitors who wait for it.
            play.error, done = error, True
        with self._lock:
            if done:
                play.finished = True
                self._keep(play)
            for waiting in self._waiting_for(play):
                waiting.recount()
                if done or not had_begun:
                    waiting.changed.notify_all()
            if done and visit.ahead:
                self._drop_unwanted()
            self._busy -= 1
            play.threads -= 1
            self._hand_out()

    def _add_block(self, visit: Visit, play: Play, ledger: Ledger[Result], asked: range) -> bool:
        """Play a block and add it to its play. Returns whether that made the result whole."""
        block = play_block(play.task.play, asked)
        with play.adding:
            with self._lock:
                visit.used += block.seconds
                play.seconds += block.seconds
                play.games_timed += block.result.games
                released = ledger.settle(block) if ledger is play.ledger else []
            if not released:
                return False
            total = reduce(operator.add, [play.result, *released] if play.result else released)
            with self._lock:
                play.result, play.nbytes = total, total.nbytes
            return total.games == play.task.games

    def _compile(self, play: Play, missing: NotCompiled) -> None:
        try:
            missing.compile()
        except Exception as error:
            play.error, play.finished = error, True
        with self._lock:
            play.compiling -= 1
            for visit in self._waiting_for(play):
                visit.deadline = self._clock() + self.time_limit
                visit.changed.notify_all()
            self._hand_out()

    def _call(self, pool: FairPool, call: Callable[[], Any], future: Future[Any]) -> None:
        def again(missing: NotCompiled) -> None:
            try:
                missing.compile()
                pool.enter(call, future)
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
            pool.used += time.thread_time() - started
            self._busy -= 1
            self._hand_out()

    def _waiting_for(self, play: Play) -> list[Visit]:
        return [visit for visit in self._visits.values() if play in visit.plays]


def _used(chosen: Visit | FairPool) -> float:
    return chosen.used


def _size(results: list[Result]) -> int:
    return sum(result.nbytes for result in results)
