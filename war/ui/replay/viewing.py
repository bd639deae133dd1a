"""What an address shows of a game: which of its turns, and whether its ending."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from war.game.engine import CardTable, Turn
from war.game.recording import Game
from war.game.rules import MAX_TURNS, can_be_endless
from war.ui.replay.outline import Outline
from war.ui.replay.recordings import RECORDINGS, Recorded
from war.ui.settings import Settings

STRETCH = 100
"""The browser holds the stretch of so many turns that the table is in, and one on either side."""
WHOLE_GAME = MAX_TURNS + 1
LOOK_AHEAD = 4_000
FIRST_LOOK, NEXT_LOOK, WAIT_IN_QUEUE = 0.08, 0.4, 1.5  # Seconds.


@dataclass(frozen=True)
class Viewing:
    game: Game
    recorded: Recorded
    turn: int
    ending_asked: bool

    @property
    def last_turn(self) -> int:
        """As far as the table may go, for all that is known. An endless game goes on round its loop."""
        outline = self.recorded.outline
        return outline.turns if outline and outline.cycle_start is None else MAX_TURNS

    @property
    def told(self) -> Outline | None:
        """The whole game, once its ending has been reached or asked for."""
        outline = self.recorded.outline
        return outline if outline and (self.ending_asked or self.turn >= outline.turns) else None

    @property
    def running(self) -> bool:
        return not self.recorded.outline and self.recorded.turns < _needed(
            self.game, self.turn, self.ending_asked
        )

    @property
    def window(self) -> range:
        """The turns that the browser is to hold, where 0 is the deal. Empty while they are not yet played."""
        around = _around(min(self.turn, self.last_turn))
        known = self.last_turn if self.recorded.outline else self.recorded.turns
        return range(around.start, min(around.stop, known + 1))

    def first_lap(self, turn: int) -> int:
        """The earliest turn after which the hands are as they are after this one."""
        outline = self.recorded.outline
        if not outline or outline.cycle_start is None or turn < outline.turns:
            return turn
        return outline.cycle_start + (turn - outline.cycle_start) % (outline.turns - outline.cycle_start)

    def played(self, turns: range) -> Iterator[tuple[Turn | None, CardTable]]:
        """Each of these turns, or None for the deal, with the table as that turn leaves it."""
        if not turns:
            return
        before = max(turns.start - 1, 0)
        table = self.recorded.recording.table_after(self.first_lap(before))
        if turns.start == 0:
            yield None, table
        for number, turn in enumerate(islice(table, turns.stop - 1 - before), before + 1):
            yield turn._replace(number=number), table


def _around(turn: int) -> range:
    stretch = turn // STRETCH
    return range(max(stretch - 1, 0) * STRETCH, (stretch + 2) * STRETCH)


def _needed(game: Game, turn: int, ending_asked: bool) -> int:
    """The turns to record. A loop is noticed by three times the turn of its first repeat."""
    laps = 3 if can_be_endless(game.rules, game.deal.pack) else 1
    return WHOLE_GAME if ending_asked else laps * _around(turn).stop + LOOK_AHEAD


def view(settings: Settings, game: Game) -> Viewing:
    """Play on for a moment towards what the address shows. While it is `running`, the browser asks again."""
    turn, asked, poll = settings["turn"], settings["reveal"], settings.request.poll
    whole = asked or (settings.request.file or "").startswith("log.")
    settings.visitor.step_aside()
    recorded = RECORDINGS.play(game, _needed(game, turn, whole), NEXT_LOOK if poll else FIRST_LOOK)
    if recorded.queued and poll:
        time.sleep(WAIT_IN_QUEUE)  # Else the queue's redrawing would slow the games that it waits for.
    return Viewing(game, recorded, turn, asked)
