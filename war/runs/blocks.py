"""Split games into short blocks, play them on a thread pool, and hand them back in order."""

import heapq
import operator
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from functools import cache, reduce
from typing import Generic, NamedTuple, Protocol, TypeVar

from war.runs.cores import default_threads
from war.runs.run import Result, Task

BLOCK_SECONDS = 0.03
FIRST_BLOCK = 512
LARGEST_BLOCK = 32_768


class Counted(Protocol):
    @property
    def games(self) -> int: ...


C = TypeVar("C", bound=Counted)
R = TypeVar("R", bound=Result)
OnProgress = Callable[[int], object]
"""Told how many more games have been played."""


@cache
def shared_pool() -> Executor:
    return ThreadPoolExecutor(default_threads(), thread_name_prefix="war")


if hasattr(os, "register_at_fork"):  # A forked child has the pool, but none of its threads.
    os.register_at_fork(after_in_child=shared_pool.cache_clear)


class Block(NamedTuple, Generic[C]):
    asked: range
    result: C
    seconds: float


def play_block(play: Callable[[int, int], C], asked: range) -> Block[C]:
    started = time.thread_time()
    return Block(asked, play(asked.start, len(asked)), time.thread_time() - started)


class Ledger(Generic[C]):
    """Which games are still to be handed out, and which blocks came back ahead of their turn.

    Results are released in game order, so that a partial result is always the first n games.
    """

    def __init__(self, done: int, games: int) -> None:
        self.done = done
        self.unclaimed = [(done + 1, games + 1)] if done < games else []
        self._early: dict[int, C] = {}
        self._size = FIRST_BLOCK

    def claim(self) -> range:
        start, stop = heapq.heappop(self.unclaimed)
        if start + self._size < stop:
            heapq.heappush(self.unclaimed, (start + self._size, stop))
        return range(start, min(start + self._size, stop))

    def settle(self, block: Block[C]) -> list[C]:
        """Take a block back, and return the results whose turn has now come."""
        asked, played = block.asked, block.result.games
        if played < len(asked):
            heapq.heappush(self.unclaimed, (asked.start + played, asked.stop))
        if played < len(asked) or len(asked) >= self._size:  # A short remainder says little about speed.
            growth = min(BLOCK_SECONDS / max(block.seconds, 1e-6), 16 if played == len(asked) else 0.8)
            self._size = min(max(int(played * growth), 1), LARGEST_BLOCK)
        self._early[asked.start] = block.result
        released = []
        while self.done + 1 in self._early:
            released.append(self._early.pop(self.done + 1))
            self.done += released[-1].games
        return released


def in_order(
    play: Callable[[int, int], C], games: int, threads: int | None = None, pool: Executor | None = None
) -> Iterator[C]:
    """The results for games 1 to `games`, block by block, with at most `threads` blocks in play."""
    ledger: Ledger[C] = Ledger(0, games)
    threads = threads or default_threads()
    playing: set[Future[Block[C]]] = set()
    released: list[C] = []
    with ExitStack() as stack:
        if pool is None:
            fits = threads <= default_threads()
            pool = shared_pool() if fits else stack.enter_context(ThreadPoolExecutor(threads))
        while ledger.done < games:
            while ledger.unclaimed and len(playing) < threads:
                playing.add(pool.submit(play_block, play, ledger.claim()))
            yield from released
            finished, playing = wait(playing, return_when=FIRST_COMPLETED)
            released = [result for future in finished for result in ledger.settle(future.result())]
    yield from released


def reported(results: Iterator[C], on_progress: OnProgress | None) -> Iterator[C]:
    for result in results:
        if on_progress:
            on_progress(result.games)
        yield result


def complete(task: Task[R], threads: int | None = None, on_progress: OnProgress | None = None) -> R:
    """Play a whole task, and wait for it."""
    return reduce(operator.add, reported(in_order(task.play, task.games, threads), on_progress))
