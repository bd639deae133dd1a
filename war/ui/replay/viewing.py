"""What an address shows of a game: which of its turns, and whether its ending."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from war.analysis.replay.chances import ChanceRun, Chances, sampled_turns
from war.game.engine import CardTable, Turn
from war.game.recording import Game, Recording
from war.game.rules import MAX_TURNS, can_be_endless
from war.runs.scheduler import Progress
from war.runs.summary import Summary
from war.ui import live
from war.ui.replay.recordings import RECORDINGS, Recorded
from war.ui.settings import Settings
from war.ui.turns import TURN

STRETCH = 100
"""The browser holds the stretch of so many turns that the table is in, and one on either side."""
CHARTS = ("outline", "chance")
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
    def loop(self) -> range | None:
        """In an endless game, from the turn whose position comes back to the turn at which it does."""
        start = self.recorded.recording.cycle_start
        return range(start, self.recorded.turns) if self.recorded.ending and start is not None else None

    @property
    def last_turn(self) -> int:
        """As far as the table may go, for all that is known. An endless game goes on round its loop."""
        return self.recorded.turns if self.recorded.ending and not self.loop else MAX_TURNS

    @property
    def told(self) -> Recording | None:
        """The whole game, once its ending has been reached or asked for."""
        shown = self.ending_asked or self.turn >= self.recorded.turns
        return self.recorded.recording if self.recorded.ending and shown else None

    @property
    def running(self) -> bool:
        needed = _needed(self.game, self.turn, self.ending_asked)
        return not self.recorded.ending and self.recorded.turns < needed

    @property
    def begun(self) -> bool:
        """Whether there is anything to chart."""
        return self.turn > 0 or self.ending_asked

    @property
    def charted(self) -> int:
        """The turns that the charts are sent. Until the game is told, the browser cuts them off sooner."""
        return self.recorded.turns if self.told else min(_around(self.turn).stop, self.recorded.turns)

    @property
    def window(self) -> range:
        """The turns that the browser is to hold, where 0 is the deal. Empty while they are not yet played."""
        around = _around(min(self.turn, self.last_turn))
        known = self.last_turn if self.recorded.ending else self.recorded.turns
        return range(around.start, min(around.stop, known + 1))

    def played(self, turns: range) -> Iterator[tuple[Turn | None, CardTable]]:
        """Each of these turns, or None for the deal, with the table as that turn leaves it."""
        if not turns:
            return
        before, loop = max(turns.start - 1, 0), self.loop
        first_lap = loop[(before - loop.start) % len(loop)] if loop and before >= loop.stop else before
        table = self.recorded.recording.table_after(first_lap)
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
    turn, poll = settings["turn"], settings.request.poll
    # A file has no Play button, nor has a chart that stands alone, so each is of the whole game.
    named = settings.request.file not in (None, "deal.txt") or (settings["only"] in CHARTS and not turn)
    asked = settings["reveal"] or named
    seconds = NEXT_LOOK if poll and not TURN.is_wanted else FIRST_LOOK
    recorded = RECORDINGS.play(game, _needed(game, turn, asked), seconds)
    if recorded.queued and poll:
        with TURN.aside():
            time.sleep(WAIT_IN_QUEUE)  # Else the queue's redrawing would slow the games that it waits for.
    return Viewing(game, recorded, turn, asked)


class Behind(NamedTuple):
    """What is played behind the table: the run that a dealt game is from, and the chances along the game."""

    summary: Summary | None
    chances: Chances | None  # None under rules that allow none.
    whole: bool  # The chances reach as far as the chart.
    progress: Progress


def play_behind(settings: Settings, viewing: Viewing, dealt: bool) -> Behind:
    """It waits only a moment, since the visitor's next request may be for another stretch of turns."""
    game, file = viewing.game, settings.request.file
    turns = sampled_turns(viewing.recorded.recording, viewing.charted)
    chances = ChanceRun.of(game, turns, partial(RECORDINGS.table_after, game))
    run = settings.run if dealt and not file else None
    wanted = viewing.begun and file in (None, "chance.csv")
    tasks = [task for task in (run, chances if wanted else None) if task]
    patience = NEXT_LOOK if settings.request.poll and not viewing.running else 0
    with TURN.aside():
        progress = live.watch(settings, tasks, patience)
    results: dict[object, Any] = dict(zip(tasks, progress.results, strict=True))
    found = results.get(chances) or Chances({})
    return Behind(results.get(run), found if chances else None, found.games == len(turns), progress)
