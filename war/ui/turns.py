"""Drawings take turns. They share one interpreter, of which a light one among a hundred heavy ones would
otherwise get a hundredth. A drawing holds the turn throughout, and steps aside only to wait for games.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

Weight = tuple[int, ...]


class Turn:
    """A lock that goes, by turns, to the lightest request and to the longest waiting, so nobody starves.

    Of equally light ones the newest goes first, since the others are late already.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: dict[threading.Event, Weight] = {}  # In order of arrival.
        self._holder: tuple[int, Weight] | None = None  # Its thread and its weight.
        self._is_free, self._lightest_is_next = True, False

    @property
    def is_wanted(self) -> bool:
        return bool(self._waiting)

    @contextmanager
    def taken(self, weight: Weight) -> Iterator[None]:
        self._take(weight)
        try:
            yield
        finally:
            self._give_up()

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Let others draw meanwhile. It does nothing on a thread that does not hold the turn."""
        weight = self._give_up()
        try:
            yield
        finally:
            if weight is not None:
                self._take(weight)

    def _take(self, weight: Weight) -> None:
        ticket = threading.Event()
        with self._lock:
            self._waiting[ticket] = weight
            self._pass_on()
        ticket.wait()
        self._holder = threading.get_ident(), weight

    def _give_up(self) -> Weight | None:
        with self._lock:
            if not self._holder or self._holder[0] != threading.get_ident():
                return None
            weight, self._holder, self._is_free = self._holder[1], None, True
            self._pass_on()
            return weight

    def _pass_on(self) -> None:
        if self._waiting and self._is_free:
            self._is_free, self._lightest_is_next = False, not self._lightest_is_next
            lightest = min(reversed(self._waiting), key=self._waiting.__getitem__)
            ticket = lightest if self._lightest_is_next else next(iter(self._waiting))
            del self._waiting[ticket]
            ticket.set()


TURN = Turn()
