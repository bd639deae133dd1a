"""All drawings share one interpreter, of which a light one among a hundred heavy ones would get a hundredth.

So drawings queue at two points, and only a few of them ever compete. Each page works out which games it
needs for one visitor at a time: for a large map, that is most of the drawing. Runs that are far from their
end are then drawn one at a time. A finished run waits in no second queue.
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


@contextmanager
def taking_turns(page: str, visitor: "Visitor") -> Iterator["Visitor"]:
    """Wait for the page's turn. Gives the visitor whom to draw for, with the means to give that turn up."""

    def give_way() -> bool:
        turn.close()
        latest = time.monotonic() + PATIENCE
        turn.enter_context(_DRAWING_A_LONG_RUN)
        return time.monotonic() < latest

    with ExitStack() as turn:
        turn.enter_context(_STARTING[page])
        yield replace(visitor, step_aside=turn.close, give_way=give_way)
