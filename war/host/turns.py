"""All drawings share one interpreter, of which a light one among a hundred heavy ones would get a hundredth.

So would the thread that sends every reply. Drawings therefore queue: each page's to work out which games
they need, which for a large map is most of the work, and then runs that are far from their end to be drawn.
The heads of those queues take one turn between them. A finished run waits in no second queue.
"""

import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from war.ui.settings import Visitor

PATIENCE = 1.0
"""A long run that has queued for more seconds shows only its progress, which keeps the queue short."""
_STARTING: dict[str, threading.Lock] = defaultdict(threading.Lock)
_DRAWING_A_LONG_RUN = threading.Lock()
_TURN = threading.Lock()


@contextmanager
def taking_turns(page: str, visitor: "Visitor") -> Iterator["Visitor"]:
    """Wait for the page's turn. Gives the visitor whom to draw for, with the means to give that turn up."""

    def wait_in(queue: "threading.Lock") -> None:
        turn.close()
        turn.enter_context(queue)
        turn.enter_context(_TURN)

    def give_way() -> bool:
        latest = time.monotonic() + PATIENCE
        wait_in(_DRAWING_A_LONG_RUN)
        return time.monotonic() < latest

    with ExitStack() as turn:
        wait_in(_STARTING[page])
        yield replace(visitor, step_aside=turn.close, give_way=give_way)
