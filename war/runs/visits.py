"""The scheduler's books: who is waiting for which games, and how much time each has had."""

import math
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from war.runs.blocks import Ledger
from war.runs.run import Result, Task

USUAL_GAME_SECONDS = 3e-6
"""The guess for a task of which no game has been timed."""
FIRST_PICTURE = 20_000
"""The games that each of a visitor's other tasks may play before their own is finished."""


class Play:
    """A task that is being played. It may also have `working_bytes`, the memory that playing it takes, and
    `conclude(result)`, which does any heavy work on its whole result away from the pages' threads.
    """

    def __init__(self, task: Task[Result], start: Result | None) -> None:
        self.task, self.result = task, start
        self.ledger: Ledger[Result] = Ledger(self.played, task.games)
        self.adding = threading.Lock()  # Adding results can be slow, so it holds up this play alone.
        self.error: Exception | None = None
        self.finished = self.played == task.games
        self.nbytes = start.nbytes if start else 0
        self.working_bytes: int = getattr(task, "working_bytes", 0)
        self.threads = 0
        self.compiling = 0  # Kernels that it is waiting for.
        self.seconds, self.games_timed = 0.0, 0

    @property
    def played(self) -> int:
        return self.result.games if self.result else 0

    @property
    def seconds_left(self) -> float:
        each = self.seconds / self.games_timed if self.games_timed else USUAL_GAME_SECONDS
        return each * (self.task.games - self.played)

    @property
    def wants_a_thread(self) -> bool:
        """The first block is played alone, since its speed decides the size of the rest."""
        held_up = self.error or self.compiling or (self.threads and self.result is None)
        return bool(self.ledger.unclaimed) and not held_up


@dataclass
class Visit:
    """All that one visitor wants for now."""

    tasks: tuple[Task[Result], ...]
    deadline: float
    present: Callable[[], bool]
    used: float  # Seconds of computing, counted on from where the others stood on arrival.
    changed: threading.Condition
    plays: list[Play] = field(default_factory=list)
    watched_at: float = -math.inf
    extensions: int = 0
    own_first: bool = False  # The first task is their own question, and the others are around it.
    ahead: bool = False  # Nobody is waiting for these plays yet.
    queuing: bool = False  # For memory.
    seconds_left: float = 0
    nbytes: int = 0

    @property
    def finished(self) -> bool:
        return all(play.finished for play in self.plays)

    @property
    def begun(self) -> bool:
        return all(play.result for play in self.plays) or any(play.error for play in self.plays)

    @property
    def compiling(self) -> bool:
        return any(play.compiling for play in self.plays)

    @property
    def wants_a_thread(self) -> bool:
        return any(play.wants_a_thread for play in self.plays)

    def recount(self) -> None:
        """Once for each block of its own. For every block of a crowd's, these sums would hold up the lock."""
        self.seconds_left = sum(play.seconds_left for play in self.plays)
        working = max((play.working_bytes for play in self.plays), default=0)
        self.nbytes = sum(play.nbytes for play in self.plays) + working

    def next_play(self) -> Play | None:
        """The one that has played fewest games, so that all of them can stop at the same number."""
        waiting = [play for play in self.plays if play.wants_a_thread]
        if self.ahead:
            return next(iter(waiting), None)
        play = min(waiting, key=lambda play: play.ledger.unclaimed[0][0], default=None)
        enough = self.own_first and play and play.ledger.unclaimed[0][0] > FIRST_PICTURE
        return waiting[0] if enough else play


class FairPool(Executor):
    """One visitor's share of the threads, for blocks whose results are not kept, such as a download's."""

    def __init__(self, ask: Callable[["FairPool"], None]) -> None:
        self._ask = ask
        self.used = 0.0
        self.calls: deque[tuple[Callable[[], Any], Future[Any]]] = deque()

    def submit(self, call: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Future[Any]:
        future: Future[Any] = Future()
        self.enter(partial(call, *arguments, **keywords), future)
        return future

    def enter(self, call: Callable[[], Any], future: Future[Any]) -> None:
        self.calls.append((call, future))
        self._ask(self)
