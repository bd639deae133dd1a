"""A page's answer while its games are still being played."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import htpy as h
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from war.game.describe import count_of
from war.runs.run import Task
from war.runs.scheduler import Progress, Scheduler
from war.ui import controls
from war.ui.screen import Answer
from war.ui.settings import Settings

Tasks = Sequence[Task[Any]]

SCHEDULER = Scheduler()
SMALL_RUN = 300_000
FEW_GAMES = 1_000
# Seconds to wait for a run before drawing it as it stands.
FIRST_LOOK, FIRST_LOOK_AT_SMALL_RUN, NEXT_LOOK = 0.04, 0.4, 0.5
AHEAD_LOOK = 0.6  # Seconds to wait for games that nobody has asked for yet.


def visitor() -> str:
    context = get_script_run_ctx(suppress_warning=True)
    return context.session_id if context else ""


def is_present(session: str) -> bool:
    """False once the visitor's tab is closed."""
    return not session or not runtime.exists() or bool(runtime.get_instance().is_active_session(session))


def rest() -> None:
    """For a page that has nothing to play: stop whatever this visitor was waiting for."""
    SCHEDULER.leave(visitor())


def answer(
    settings: Settings,
    tasks_for: Callable[[int], Tasks],
    draw: Callable[[Progress], Answer],
    *,
    games: int | None = None,
    beside: Tasks = (),
    played: Callable[[Progress], str] | None = None,
    stop_at: Callable[[Progress], int | None] | None = None,
) -> Answer:
    """What `draw` makes of the tasks for so many `games`, by default the address's, once each has a result.

    The results of the tasks `beside` them come last. Those are small, and are left out of the progress.
    `played` words a finished run's size. A run that is out of time has its address changed to the number of
    games that it has reached, or that `stop_at` gives, so that the link and the figures agree. If that is
    None, the part played is no fair sample, and no figures are shown.
    """
    games = games or settings.run.games
    tasks = tasks_for(games)
    progress = _watch(settings, [*tasks, *beside])
    own, wanted = progress.results[: len(tasks)], sum(task.games for task in tasks)
    done = sum(result.games for result in own if result)
    bar = _bar(done, wanted)
    if progress.out_of_time:
        reached = stop_at(progress) if stop_at else _games_reached(tasks_for, games, own)
        if reached and reached < games:
            return Answer(
                status=bar, amend={"games": reached, "asked": settings["asked"] or games, "size": None}
            )
        return _stopped_short(done, wanted)
    if not all(progress.results):
        return Answer(status=bar, running=True)
    drawn = draw(progress)
    if progress.running:
        return replace(drawn, status=bar, running=True)
    return _finished(settings, drawn, played(progress) if played else None, games)


def so_far(settings: Settings, drawn: Answer, played: int) -> Answer:
    """The answer for a run of which so many games have been `played` ahead."""
    games = settings.run.games
    if played < games:
        return replace(drawn, status=_bar(played, games), running=True)
    return _finished(settings, drawn, None, games)


def _finished(settings: Settings, drawn: Answer, size: str | None, games: int) -> Answer:
    """An answer whose games are all played, with their number or their `size` in words."""
    status = h.span(class_="war-status war-done")[size or count_of(games, "game") + if_rough(games)]
    return replace(drawn, status=status, lead=[_stopped(settings), drawn.lead])


def if_rough(games: int) -> str:
    """A warning to follow a small number of games."""
    return ", so every figure is rough" if games < FEW_GAMES else ""


def is_idle() -> bool:
    return not SCHEDULER.crowd


def played_ahead(tasks: Tasks) -> list[Any]:
    """The results of what the visitor may want next, or None for each that there was no idle time for."""
    return SCHEDULER.play_ahead(visitor(), tasks, partial(is_present, visitor()), AHEAD_LOOK)


def _watch(settings: Settings, tasks: Tasks) -> Progress:
    """A drawing takes time from playing. So a small run is drawn once, and a crowd's runs less often."""
    wanted, request = sum(task.games for task in tasks), settings.request
    if request.poll:
        patience = NEXT_LOOK * min(max(1, SCHEDULER.crowd / 3, wanted / 10**7), 6)
    else:
        patience = FIRST_LOOK_AT_SMALL_RUN if wanted <= SMALL_RUN else FIRST_LOOK
    watch = partial(
        SCHEDULER.watch, visitor(), tasks, present=partial(is_present, visitor()), spell=request.spell
    )
    progress = watch(0)
    if progress.running and (all(progress.results) or not request.poll):
        progress = watch(patience)
    if progress.running and not all(progress.results):
        progress = watch(2 * NEXT_LOOK, until_begun=True)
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


def _stopped(settings: Settings) -> h.Node:
    games, asked = settings["games"], settings["asked"]
    if not asked or not isinstance(games, int) or asked <= games:
        return None
    return h.div(class_="war-stopped", data_key="stopped")[
        h.p[
            f"Stopped after {_seconds()}, at {games:,} of the {asked:,} games asked for. These are the first "
            "games, long and short alike, so the figures are fair but less sharp."
        ],
        controls.button(
            f"Go on for another {_seconds()}", {"games": min(asked, settings.most_games)}, primary=True
        ),
    ]


def _stopped_short(played: int, wanted: int) -> Answer:
    go_on = h.button(type="button", class_="war-button war-primary", data_job="more")
    return Answer(
        h.div(class_="war-stopped", data_key="stopped")[
            h.p[
                f"Stopped after {_seconds()}, with {played:,} of {wanted:,} games played. "
                "They are not a fair sample of the rest, so there are no figures yet."
            ],
            go_on[f"Go on for another {_seconds()}"],
        ]
    )
