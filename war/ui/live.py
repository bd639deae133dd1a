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


def watch(settings: Settings, tasks: Tasks, patience: float, until_begun: bool = False) -> Progress:
    """Make `tasks` all that the visitor wants, and wait for them up to `patience` seconds."""
    visitor, extensions = settings.visitor, settings.request.extensions
    return SCHEDULER.watch(visitor.name, tasks, patience, visitor.present, extensions, until_begun)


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
    stop_at: Callable[[Progress], int | None] | None = None,
) -> Answer:
    """What `draw` makes of the tasks for the games `wanted`, or else the address's, once each has a result.

    The results of the tasks `beside` them come last. Those are small, and are left out of the progress.
    `played` words a finished run's size. A run that is out of time has its address changed to the number of
    games that it has reached, or that `stop_at` gives, so that the link and the figures agree; `asked` then
    keeps the visitor's own number. If that is None, the part played is no fair sample, and shows no figures.
    """
    games = games_to_play(settings, wanted) if wanted else settings.run.games
    tasks = tasks_for(games)
    progress = _wait(settings, [*tasks, *beside])
    own, total = progress.results[: len(tasks)], sum(task.games for task in tasks)
    done = sum(result.games for result in own if result)
    bar = _bar(done, total)
    if progress.out_of_time:
        reached = stop_at(progress) if stop_at else _games_reached(tasks_for, games, own)
        if reached and reached < games:
            stopped = {"games": reached, "asked": settings["asked"] or settings["games"]}
            return Answer(status=bar, amend=stopped, out_of_time=True)
        return _stopped_short(done, total)
    too_rough = settings.visitor.deadline and done < min(total, GAMES_AT_A_GLANCE)
    if too_rough or not all(progress.results):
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
    return SCHEDULER.play_ahead(settings.visitor.name, tasks, settings.visitor.present, AHEAD_LOOK)


def _wait(settings: Settings, tasks: Tasks) -> Progress:
    """A drawing takes time from playing. So a small run is drawn once, and a crowd's runs less often."""
    wanted, poll, look = (
        sum(task.games for task in tasks),
        settings.request.poll,
        partial(watch, settings, tasks),
    )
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


def _games_reached(tasks_for: Callable[[int], Tasks], games: int, results: list[Any]) -> int | None:
    """The fewest games whose tasks take in all that has been played."""

    def takes_in(count: int) -> bool:
        pairs = zip(tasks_for(count), results, strict=True)
        return all(task.games >= result.games for task, result in pairs)

    return 1 + bisect_left(range(1, games + 1), True, key=takes_in) if all(results) else None


def _bar(played: int, wanted: int) -> h.Node:
    return h.span(class_="war-status war-running")[
        f"{played:,} of {wanted:,} games" if played else "Getting ready…",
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


def _stopped_short(played: int, wanted: int) -> Answer:
    go_on = h.button(marks(job="more"), type="button", class_="war-button war-primary")
    return Answer(
        h.div(class_="war-stopped", data_key="stopped")[
            h.p[
                f"Stopped after {_seconds()}, with {played:,} of {wanted:,} games played. "
                "They are not a fair sample of the rest, so there are no figures yet."
            ],
            go_on[f"Go on for another {_seconds()}"],
        ],
        out_of_time=True,
    )
