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
from war.ui.settings import Settings

Tasks = Sequence[Task[Any]]

SCHEDULER = Scheduler()
SMALL_RUN = 300_000
FEW_GAMES = 1_000
GAMES_AT_A_GLANCE = 10_000
"""One who takes a single look, as a chat's preview does, gets no figures from fewer of a run's games."""
# Seconds to wait for a run before drawing it as it stands.
FIRST_LOOK, FIRST_LOOK_AT_SMALL_RUN, NEXT_LOOK = 0.04, 0.4, 0.5
AHEAD_LOOK = 0.6  # Seconds to wait for games that nobody has asked for yet.
HELD_UP = {
    "compiling": "The server is preparing to play by these rules. It does so once, in about ten seconds.",
    "queuing": "Waiting for room on the server, where others are playing large packs.",
}


def rest(settings: Settings) -> None:
    """For a page that has nothing to play: stop whatever this visitor was waiting for."""
    SCHEDULER.leave(settings.visitor.name)


def watch(settings: Settings, tasks: Tasks, patience: float, **how: bool) -> Progress:
    """Make `tasks` all that the visitor wants, and wait for them up to `patience` seconds."""
    visitor, extensions = settings.visitor, settings.request.extensions
    visitor.step_aside()
    return SCHEDULER.watch(visitor.name, tasks, patience, visitor.present, extensions, **how)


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
    """What `draw` makes of the tasks for the games `wanted`, or else the address's, once each has a result.

    The results of the tasks `beside` them come last. Those are small, and are left out of the progress.
    `played` words a finished run's size. A run that is out of time has its address changed to the number of
    games that it has reached, so that the link and the figures agree; `asked` then keeps the visitor's own.

    With `own_first`, the first task is finished before the others, and only it can change the address. A
    sweep never does: each of its variants is a fair sample, so it is drawn as it stands.
    """
    games = games_to_play(settings, wanted) if wanted else settings.run.games
    tasks = tasks_for(games)
    progress = _wait(settings, [*tasks, *beside], own_first)
    own, total = progress.results[: len(tasks)], sum(task.games for task in tasks)
    done = sum(result.games for result in own if result)
    bar = _bar(done, total, as_share=own_first)
    if progress.out_of_time:
        if not all(progress.results) or getattr(tasks[0], "exact", False):
            unfair = "They are not a fair sample of the rest, so there are no figures yet."
            return _stopped_short(f"with {done:,} of {total:,} games played. {unfair}", Answer())
        reached = own[0].games if own_first else _games_reached(tasks_for, games, own)
        if reached < games and not isinstance(tasks[0], Sweep):
            stopped = {"games": reached, "asked": settings["asked"] or settings["games"]}
            return Answer(status=bar, amend=stopped, out_of_time=True)
        drawn = draw(progress._replace(out_of_time=False))
        settings.files.clear()  # Its link would give other figures.
        return _stopped_short("so some of these figures are from fewer games than were asked for.", drawn)
    too_rough = settings.visitor.deadline and done < min(total, GAMES_AT_A_GLANCE)
    too_busy = progress.long and not settings.visitor.give_way()
    if too_rough or too_busy or not all(progress.results):
        why = progress.held_up and parts.note(HELD_UP[progress.held_up])
        return Answer(status=[bar, why], running=True)
    drawn = draw(progress)
    if progress.running:
        return replace(drawn, status=bar, running=True)
    return _finished(settings, drawn, played(progress) if played else None, games, wanted)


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
    settings.visitor.step_aside()
    return SCHEDULER.play_ahead(settings.visitor.name, tasks, settings.visitor.present, AHEAD_LOOK)


def _wait(settings: Settings, tasks: Tasks, own_first: bool) -> Progress:
    """A drawing takes time from playing. So a small run is drawn once, and a crowd's runs less often."""
    wanted, poll = sum(task.games for task in tasks), settings.request.poll
    look = partial(watch, settings, tasks, own_first=own_first)
    if deadline := settings.visitor.deadline:
        return look(max(deadline - time.monotonic(), 0))
    if poll:
        patience = NEXT_LOOK * min(max(1, SCHEDULER.crowd / 3, wanted / 10**7), 6)
    else:
        patience = FIRST_LOOK_AT_SMALL_RUN if wanted <= SMALL_RUN else FIRST_LOOK
    progress = look(0)
    if progress.running and (all(progress.results) or not poll):
        progress = look(patience)
    if progress.running and not all(progress.results):
        progress = look(2 * NEXT_LOOK, until_begun=True)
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
