"""Games on the readable engine: played in slices, shared between visitors, and bounded by bytes."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from cachetools import LRUCache, TTLCache

from war.game.recording import Game, Recording
from war.ui.replay.outline import Outline

CACHE_BYTES = 64 * 2**20
LONG_BYTES = 2**18
"""A recording grows beyond this only in its turn. A million turns take 10 to 23 MB."""
LONG_AT_ONCE = 2
PLACE_KEPT = 10.0
"""Seconds for which a long game keeps its place in the queue with nobody asking for it."""


class _Entry:
    def __init__(self, game: Game) -> None:
        self.recording, self.playing = Recording(*game), threading.Lock()

    @cached_property
    def outline(self) -> Outline:
        return Outline.of(self.recording)

    @property
    def nbytes(self) -> int:
        return self.recording.nbytes + Outline.most_bytes(self.recording)


@dataclass(frozen=True)
class Recorded:
    """A recording as it stood. Another visitor may be playing it on, so ask this how far it has got."""

    recording: Recording
    turns: int
    outline: Outline | None  # Only a game that is done has one.
    queued: bool = False


class Recordings:
    """The engine is plain Python, so it works only while a visitor's request waits, and never for long.

    Long games queue. Played all at once, they would push each other out of the cache and never finish.
    """

    def __init__(self, cache_bytes: int = CACHE_BYTES, clock: Callable[[], float] = time.monotonic) -> None:
        self.cache: LRUCache[Game, _Entry] = LRUCache(cache_bytes, lambda entry: entry.nbytes)
        self._arrivals: TTLCache[Game, float] = TTLCache(10_000, PLACE_KEPT, clock)
        self._lock, self._clock = threading.Lock(), clock

    def play(self, game: Game, turns: int, seconds: float) -> Recorded:
        """Play on towards so many `turns` for about so many `seconds`, and for one slice at least."""
        with self._lock:
            entry = self.cache[game] = self.cache.get(game) or _Entry(game)
        recording, deadline, queued = entry.recording, self._clock() + seconds, False
        behind = recording.turns < turns
        while not recording.done and recording.turns < turns:
            if queued := recording.nbytes > LONG_BYTES and not self._has_its_turn(game):
                break
            with entry.playing:
                recording.advance()
            if self._clock() >= deadline:
                break
        outline = entry.outline if recording.done else None
        with self._lock:
            self.cache[game] = entry  # Again, so that the cache knows how large it has grown.
            if outline or (behind and recording.turns >= turns):
                self._arrivals.pop(game, None)
        return Recorded(recording, recording.turns, outline, queued)

    def _has_its_turn(self, game: Game) -> bool:
        with self._lock:
            self._arrivals[game] = self._arrivals.get(game, self._clock())
            return game in sorted(self._arrivals, key=self._arrivals.__getitem__)[:LONG_AT_ONCE]

    def finished(self, game: Game, between_slices: Callable[[], object]) -> Recording:
        """The whole game, for a download. One that has left the cache is played again, outside it."""
        with self._lock:
            entry = self.cache.get(game)
        recording = entry.recording if entry and entry.recording.done else Recording(*game)
        while not recording.done and recording.advance():
            between_slices()
        return recording


RECORDINGS = Recordings()
