"""A page's answer while its games are still being played."""

import time
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import htpy as h

from war.game.describe import count_of
from war.runs.run import Task
from war.runs.scheduler import Progress, Scheduler
from war.runs.sweeps import Sweep
from war.ui import controls, parts
from war.ui.protocol import marks
from war.ui.screen import Answer
from war.ui.settings import Settings, Visitor
from war.ui.turns import TURN

Tasks = Sequence[Task[Any]]

SCHEDULER = Scheduler()
FEW_GAMES = 1_000
FEWEST_IN_HTML = 10_000
"""Served HTML may be all that is ever seen, as in a chat's preview. It has no figures from fewer games."""
SMALL_RUN = 300_000
"""A run of no more games is worth waiting for, to draw it once."""
# Seconds to wait for games before drawing them as they stand.
WAIT_AFTER_EDIT, WAIT_FOR_SMALL_RUN, WAIT_AT_POLL, WAIT_FOR_NEIGHBOURS = 0.04, 0.4, 0.5, 0.6
HELD_UP = {
    "compiling": "The server is preparing to play by these rules. It does so once, in about ten seconds.",
    "queuing": "Waiting for room on the server, where others are playing large packs.",
}


class Gone(Exception):
    """Nobody is waiting for this drawing any longer."""


def check_present(visitor: Visitor) -> None:
    if not visitor.present():
        raise Gone


def rest(settings: Settings) -> None:
    """For a page that has nothing to play: stop whatever this visitor was waiting for."""
    check_present(settings.visitor)
    SCHEDULER.leave(settings.visitor.name)


def watch(settings: Settings, tasks: Tasks, patience: float, **how: bool) -> Progress:
    """Make `tasks` all that the visitor wants, and wait for them up to `patience` seconds."""
    visitor, extensions = settings.visitor, settings.request.extensions
    check_present(visitor)  # A request that has been replaced must not stop the games of its successor.
    progress = SCHEDULER.watch(visitor.name, tasks, patience, visitor.present, extensions, **how)
    check_present(visitor)
    return progress


def games_to_play(settings: Settings, wanted: int) -> int:
    """For a page that has its own number of games `wanted`: that, unless its run was stopped."""
    return min(settings.run.games, wanted) if settings["asked"] else wanted


def answer(
    settings: Settings,
    tasks_for: Callable[[int], Tasks],
    draw: Callable[[Progress], Answer],
    *,
    wanted: int | None = None,
    beside: Tasks = (),
    played: Callable[[Progress], str] | None = None,
    own_first: bool = False,
) -> Answer:
    """Play the page's games for a moment, and give what `draw` makes of them, or else only their progress.

    `tasks_for` gives the tasks for a number of games: the address's, unless the page has its own `wanted`.
    The small tasks `beside` them come last in the results, and are left out of the progress bar.
    With `own_first`, the first task is the visitor's own question, and is finished before the others.
    `played` words a finished run's size, where that is not simply its games.
    """
    games = games_to_play(settings, wanted) if wanted else settings.run.games
    tasks = tasks_for(games)
    wait = partial(watch, settings, [*tasks, *beside], own_first=own_first)
    progress = wait(0)  # In its turn, or a crowd that arrives together would jam the scheduler's lock.
    with TURN.aside():
        progress = _wait(settings, wait, progress) if progress.running else progress
        own, total = progress.results[: len(tasks)], sum(task.games for task in tasks)
        done = sum(result.games for result in own if result)
        settings.visitor.on_progress(done / max(total, 1))
    check_present(settings.visitor)
    bar = _bar(done, total, as_share=own_first)
    if progress.out_of_time:
        if not all(progress.results) or getattr(tasks[0], "exact", False):
            unfair = "They are not a fair sample of the rest, so there are no figures yet."
            return _stopped_short(f"with {done:,} of {total:,} games played. {unfair}", Answer())
        reached = own[0].games if own_first else _games_reached(tasks_for, games, own)
        return _time_is_up(settings, progress, draw, bar, reached if reached < games else None, tasks[0])
    if not _worth_drawing(settings, progress, done < min(total, FEWEST_IN_HTML)):
        why = progress.held_up and parts.note(HELD_UP[progress.held_up])
        return Answer(status=[bar, why], running=True)
    if progress.running:
        return replace(draw(progress), status=bar, running=True)
    return _finished(settings, draw(progress), played(progress) if played else None, games, wanted)


def _worth_drawing(settings: Settings, progress: Progress, rough: bool) -> bool:
    """Early figures are left out of served HTML while they are rough, and when others are waiting to draw."""
    in_html = settings.visitor.deadline is not None
    if not all(progress.results) or (in_html and rough):
        return False
    return not progress.long or (settings.visitor.sees_early_figures and not TURN.is_wanted)


def _time_is_up(
    settings: Settings,
    progress: Progress,
    draw: Callable[[Progress], Answer],
    bar: h.Node,
    reached: int | None,
    first: Task[Any],
) -> Answer:
    """The address changes to the games `reached`, so that the link and the figures agree.

    `asked` then keeps the visitor's own number. Each variant of a sweep is a fair sample as it stands.
    """
    if reached and not isinstance(first, Sweep):
        stopped = {"games": reached, "asked": settings["asked"] or settings["games"]}
        return Answer(status=bar, amend=stopped, out_of_time=True)
    drawn = draw(progress._replace(out_of_time=False))
    settings.files.clear()  # Its link would give other figures.
    return _stopped_short("so some of these figures are from fewer games than were asked for.", drawn)


def so_far(settings: Settings, drawn: Answer, played: int) -> Answer:
    """The answer for a run of which so many games have been `played` ahead."""
    games = settings.run.games
    if played < games:
        return replace(drawn, status=_bar(played, games), running=True)
    return _finished(settings, drawn, None, games, None)


def _finished(settings: Settings, drawn: Answer, size: str | None, games: int, wanted: int | None) -> Answer:
    """An answer whose games are all played, with their number or their `size` in words."""
    status = h.span(class_="war-status war-done")[size or count_of(games, "game") + if_rough(games)]
    return replace(drawn, status=status, lead=[_stopped(games, wanted or settings["asked"]), drawn.lead])


def if_rough(games: int) -> str:
    """A warning to follow a small number of games."""
    return ", so every figure is rough" if games < FEW_GAMES else ""


def is_idle() -> bool:
    return not SCHEDULER.crowd


def played_ahead(settings: Settings, tasks: Tasks) -> list[Any]:
    """The results of what the visitor may want next, or None for each that there was no idle time for."""
    visitor = settings.visitor
    with TURN.aside():
        return SCHEDULER.play_ahead(visitor.name, tasks, visitor.present, WAIT_FOR_NEIGHBOURS)


def _wait(settings: Settings, wait: Callable[..., Progress], progress: Progress) -> Progress:
    """A drawing takes time from playing. So a small run is drawn once, and a crowd's runs less often."""
    wanted, poll = progress.wanted, settings.request.poll
    if deadline := settings.visitor.deadline:
        return wait(max(deadline - time.monotonic(), 0))
    if poll:
        patience = WAIT_AT_POLL * min(max(1, SCHEDULER.crowd / 3, wanted / 10**7), 6)
    else:
        patience = WAIT_FOR_SMALL_RUN if wanted <= SMALL_RUN else WAIT_AFTER_EDIT
    if all(progress.results) or not poll:
        progress = wait(patience)
    if progress.running and not all(progress.results):
        progress = wait(2 * WAIT_AT_POLL, until_begun=True)
    return progress


def _games_reached(tasks_for: Callable[[int], Tasks], games: int, results: list[Any]) -> int:
    """The fewest games whose tasks take in all that has been played."""

    def takes_in(count: int) -> bool:
        pairs = zip(tasks_for(count), results, strict=True)
        return all(task.games >= result.games for task, result in pairs)

    return 1 + bisect_left(range(1, games + 1), True, key=takes_in)


def _bar(played: int, wanted: int, as_share: bool = False) -> h.Node:
    count = f"{100 * played // wanted}% played" if as_share else f"{played:,} of {wanted:,} games"
    return h.span(class_="war-status war-running")[
        count if played else "Getting ready…",
        h.progress(value=played, max=wanted, aria_label="Games played"),
    ]


def _seconds() -> str:
    return f"{SCHEDULER.time_limit:g} seconds"


def _stopped(games: int, asked: int | None) -> h.Node:
    if not asked or asked <= games:
        return None
    return h.div(class_="war-stopped", data_key="stopped")[
        h.p[
            f"Stopped after {_seconds()}, at {games:,} of the {asked:,} games asked for. These are the first "
            "games, long and short alike, so the figures are fair but less sharp."
        ],
        controls.button(f"Go on for another {_seconds()}", {"asked": None}, primary=True),
    ]


def _stopped_short(how: str, drawn: Answer) -> Answer:
    go_on = h.button(marks(job="more"), type="button", class_="war-button war-primary")
    notice = h.div(class_="war-stopped", data_key="stopped")[
        h.p[f"Stopped after {_seconds()}, {how}"], go_on[f"Go on for another {_seconds()}"]
    ]
    return replace(drawn, lead=[notice, drawn.lead], out_of_time=True)
