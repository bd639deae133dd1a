"""Build downloads in turn, within a bound on memory, and only for visitors who are still there.

Small and large files have a `Lane` each, so that a small one never waits for a large one.
"""

import io
import itertools
import logging
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any, BinaryIO, cast

from streamlit import runtime

Write = Callable[[BinaryIO], object]

HELD_SECONDS = 8
BROWSER_PATIENCE = 180
"""Seconds after which Streamlit's page no longer waits for a file."""
MOST_WAITING = 200
MOST_WAITING_EACH = 3
WAITING_THREADS = 2 * MOST_WAITING + 16
"""What asyncio's default pool must hold. Each click keeps one of its threads until the file is built."""

_THREAD_NAME = "war-download"


class NotBuilt(Exception):
    """The file's visitor has gone, or too many files are waiting. Streamlit tells them that it failed."""


@dataclass(frozen=True)
class Order:
    """One click on a download button."""

    name: str
    mime: str
    write: Write
    visitor: str
    present: Callable[[], bool]


class Shelf:
    """Keeps each built file for a few seconds, and counts the bytes kept.

    Left alone, Streamlit drops a built file as soon as any two reruns end, whoever's they are: on a busy
    server before the browser has asked for it, and on a quiet one never. Its media manager is not public,
    so if that refuses, the file is left to Streamlit.
    """

    def __init__(self, name: str, room: int) -> None:
        self._name, self._room = name, room
        self._changed = threading.Condition()
        self._held: dict[str, tuple[str, int]] = {}  # By place: the file's address and its bytes.

    def wait_for_room(self) -> None:
        with self._changed:  # Equal files share one address, and are stored once.
            self._changed.wait_for(lambda: sum(dict(self._held.values()).values()) < self._room)

    def hold(self, data: bytes, order: Order) -> None:
        with self._changed:
            place = next(place for n in itertools.count() if (place := f"{self._name}.{n}") not in self._held)
            try:
                address = _media().add(data, order.mime, place, order.name, is_for_static_download=True)
            except Exception:
                logging.getLogger(__name__).warning("Downloads cannot be held.", exc_info=True)
                address = place
            self._held[place] = (address, len(data))
        timer = threading.Timer(HELD_SECONDS, self._release, [place])
        timer.daemon, timer.name = True, _THREAD_NAME
        timer.start()

    def _release(self, place: str) -> None:
        with suppress(Exception):
            _media().add(b"", "text/plain", place)
            _media().remove_orphaned_files()  # The first sweep marks the file,
            _media().remove_orphaned_files()  # and the second drops it.
        with self._changed:
            del self._held[place]
            self._changed.notify_all()


def _media() -> Any:
    return runtime.get_instance().media_file_mgr


class _Watched(io.RawIOBase):
    """Passes bytes on to a file for as long as they are wanted."""

    def __init__(self, file: IO[bytes], check: Callable[[], None]) -> None:
        self._file, self._check = file, check

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._check()
        return self._file.write(data)


class Lane:
    """One thread builds the files in the order asked, so each reuses the memory that the last one freed."""

    def __init__(self, name: str, room: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._shelf, self._clock = Shelf(name, room), clock
        self._builder = ThreadPoolExecutor(1, thread_name_prefix=_THREAD_NAME)
        self._lock = threading.Lock()
        self._waiting: Counter[str] = Counter()

    def build(self, order: Order) -> bytes:
        """Wait for the file. Its writer is stopped at its next write once the visitor has gone."""
        with self._lock:
            if self._waiting.total() >= MOST_WAITING or self._waiting[order.visitor] >= MOST_WAITING_EACH:
                raise NotBuilt("Too many downloads are waiting.")
            self._waiting[order.visitor] += 1
        try:
            return self._builder.submit(self._write, order, self._clock() + BROWSER_PATIENCE).result()
        finally:
            with self._lock:
                self._waiting -= Counter([order.visitor])

    def _write(self, order: Order, deadline: float) -> bytes:
        def check() -> None:
            if not order.present() or self._clock() > deadline:
                raise NotBuilt("Nobody is waiting for this download any more.")

        check()
        self._shelf.wait_for_room()
        check()
        with tempfile.TemporaryFile() as file:  # A growing buffer would need twice the file's size.
            order.write(cast(BinaryIO, _Watched(file, check)))
            file.seek(0)
            data = file.read()
        self._shelf.hold(data, order)
        return data


SMALL = Lane("small", 16 * 2**20)
LARGE = Lane("large", 32 * 2**20)


def quieten_log() -> None:
    """Keep two things that are no faults out of Streamlit's log: a file not built, and our own threads."""
    logging.getLogger("streamlit.runtime.scriptrunner_utils.script_run_context").addFilter(
        lambda record: not (record.threadName or "").startswith("war")
    )
    logging.getLogger("streamlit.runtime.backend_operation_handler").addFilter(
        lambda record: not isinstance(getattr((record.exc_info or [0, 0])[1], "__cause__", None), NotBuilt)
    )
