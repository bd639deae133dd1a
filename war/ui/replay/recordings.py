"""Games on the readable engine: played in slices, shared between visitors, and bounded by bytes."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from cachetools import LRUCache, TTLCache

from war.deals import log
from war.game.engine import CardTable
from war.game.recording import Game, Recording

CACHE_BYTES = 48 * 2**20
LONG_BYTES = 2**18
"""A recording grows beyond this only in its turn. A million turns take 10 to 23 MB."""
LONG_AT_ONCE = 2
PLACE_KEPT = 10.0
"""Seconds for which a long game keeps its place in the queue with nobody asking for it."""


@dataclass(frozen=True)
class Recorded:
    """A recording as it stood. Another visitor may be playing it on, so ask this how far it has got."""

    recording: Recording
    turns: int
    ending: str | None  # Only a game that is done has one.
    queued: bool = False


class Recordings:
    """The engine is plain Python, so it works only while a visitor's request waits, and never for long.

    Long games queue. Played all at once, they would push each other out of the cache and never finish.
    """

    def __init__(self, cache_bytes: int = CACHE_BYTES, clock: Callable[[], float] = time.monotonic) -> None:
        self.cache: LRUCache[Game, Recording] = LRUCache(cache_bytes, lambda recording: recording.nbytes)
        self._arrivals: TTLCache[Game, float] = TTLCache(10_000, PLACE_KEPT, clock)
        self._lock, self._clock = threading.Lock(), clock

    def play(self, game: Game, turns: int, seconds: float) -> Recorded:
        """Play on towards so many `turns` for about so many `seconds`, and for one slice at least.

        Only a drawing calls this, and drawings take turns, so no two threads play one recording.
        """
        recording, deadline, queued = self._kept(game), self._clock() + seconds, False
        behind = recording.turns < turns
        while not recording.done and recording.turns < turns:
            if queued := recording.nbytes > LONG_BYTES and not self._has_its_turn(game):
                break
            recording.advance()
            if self._clock() >= deadline:
                break
        ending = log.ending(recording) if recording.done else None
        with self._lock:
            self.cache[game] = recording  # Again, so that the cache knows how large it has grown.
            if ending or (behind and recording.turns >= turns):
                self._arrivals.pop(game, None)
        return Recorded(recording, recording.turns, ending, queued)

    def table_after(self, game: Game, turns: int) -> CardTable:
        return self._kept(game).table_after(turns)

    def _kept(self, game: Game) -> Recording:
        with self._lock:
            recording = self.cache[game] = self.cache.get(game) or Recording(*game)
        return recording

    def _has_its_turn(self, game: Game) -> bool:
        with self._lock:
            self._arrivals[game] = self._arrivals.get(game, self._clock())
            return game in sorted(self._arrivals, key=self._arrivals.__getitem__)[:LONG_AT_ONCE]

    def finished(self, game: Game, between_slices: Callable[[], object]) -> Recording:
        """The whole game, for a download. One that has left the cache is played again, outside it."""
        recording = kept if (kept := self._kept(game)).done else Recording(*game)
        while not recording.done and recording.advance():
            between_slices()
        return recording


RECORDINGS = Recordings()
