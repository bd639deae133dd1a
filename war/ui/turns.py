"""Drawings take turns. They share one interpreter, of which a light one among a hundred heavy ones would
otherwise get a hundredth.

A drawing holds the turn while it works out which games it needs, and gives it up to wait for them. A finished
run is then drawn at once. One that is far from its end must get the turn again, or show only its progress.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from war.ui.settings import Visitor

PATIENCE = 1.0
"""The seconds for which a long run waits to have its early figures drawn."""


class Turn:
    """A lock that goes, by turns, to the longest waiting and to the freshest request.

    The freshest is the one that has polled least and, of those, came last. So nobody starves, and a visitor
    who has just asked for something does not wait behind a crowd that is only watching its progress.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: dict[threading.Event, int] = {}  # With their polls, in order of arrival.
        self._holder: threading.Event | None = None
        self._freshest_is_next = False

    def take(self, ticket: threading.Event, polls: int, patience: float | None = None) -> bool:
        """Wait for the turn. The `ticket` must be given up afterwards, even if this returns False."""
        with self._lock:
            ticket.clear()
            self._waiting[ticket] = polls
            self._pass_on()
        return ticket.wait(patience)

    def give_up(self, ticket: threading.Event) -> None:
        with self._lock:
            self._waiting.pop(ticket, None)
            if self._holder is ticket:
                self._holder = None
                self._pass_on()

    def _pass_on(self) -> None:
        if self._waiting and not self._holder:
            self._freshest_is_next = not self._freshest_is_next
            freshest = min(reversed(self._waiting), key=self._waiting.__getitem__)
            self._holder = freshest if self._freshest_is_next else next(iter(self._waiting))
            del self._waiting[self._holder]
            self._holder.set()


TURN = Turn()


@contextmanager
def taking_turns(visitor: Visitor, polls: int) -> Iterator[Visitor]:
    """Wait for the turn. Gives the visitor whom to draw for, with the means to give it up and get it back."""
    ticket = threading.Event()

    def step_aside() -> None:
        TURN.give_up(ticket)

    def give_way() -> bool:
        step_aside()
        if visitor.give_way() and TURN.take(ticket, polls, PATIENCE):
            return True
        step_aside()
        return False

    TURN.take(ticket, polls)
    try:
        yield replace(visitor, step_aside=step_aside, give_way=give_way)
    finally:
        step_aside()
