"""Draw a section while its games are still being played."""

import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from war.analysis.compare.comparison import Compared
from war.game.text.describe import count_of
from war.runs.run import Task
from war.runs.scheduler import Progress, Scheduler
from war.ui.state import keep_settings

RUNNER = Scheduler()
REDRAW_SECONDS = 0.5
PATIENCE = 0.25
SMALL_RUN = 300_000
FEW_GAMES = 1_000

# A thread that has played a block must win the interpreter back many times to count it. At Python's
# usual 5 ms a wait, a few pages being drawn would leave the cores idle.
sys.setswitchinterval(0.0005)


def visitor() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def is_present(session: str) -> bool:
    """False once the visitor's tab is closed."""
    return not runtime.exists() or bool(runtime.get_instance().is_active_session(session))


def start(tasks: Sequence[Task[Any]]) -> None:
    """Set the games going, so that they are played while the controls are drawn."""
    _watcher(tasks)(0)


def _watcher(tasks: Sequence[Task[Any]]) -> Callable[[float], Progress]:
    return partial(RUNNER.watch, visitor(), tasks, present=partial(is_present, visitor()))


def rest() -> None:
    """For a page that has nothing to play: stop whatever this visitor was waiting for."""
    RUNNER.leave(visitor())


def show(
    tasks: Sequence[Task[Any]], draw: Callable[[Progress], None], seed: int, quiet: bool = False
) -> None:
    """Call `draw` once every task has a result, and again as the results grow.

    A `quiet` section says nothing of a run that is complete.
    """
    watch = _watcher(tasks)
    opening = [_worth_drawing(watch)]
    polling = opening[0].running
    # Drawing takes time from playing, so a crowd or a very long wait is drawn less often.
    interval = REDRAW_SECONDS * max(1, RUNNER.crowd / 3, min(opening[0].wanted / 10**7, 4))

    @st.fragment(run_every=interval if polling else None)
    def section() -> None:
        progress = opening.pop() if opening else watch(0)
        if polling and not (progress.running and all(progress.results)):
            keep_settings()
            st.rerun()  # Only a full rerun stops the timer, or can wait.
        with st.container():
            if not quiet or progress.played < progress.wanted:
                _status(progress, seed)
        if all(progress.results):
            draw(progress)

    section()


def _worth_drawing(watch: Callable[[float], Progress]) -> Progress:
    """Wait for a first result of every task. Until this returns, the old charts stay up.

    A drawing costs as much as 30,000 games. So a small run is waited for and drawn only once, with
    more patience the more visitors are sharing the threads.
    """
    started, waiting = time.monotonic(), st.empty()
    progress = watch(0.04)
    if small := progress.wanted <= SMALL_RUN:
        progress = watch(PATIENCE)
    while progress.running and (
        not all(progress.results) or (small and time.monotonic() - started < PATIENCE * RUNNER.crowd)
    ):
        # This is also where Streamlit stops the script, if the visitor has moved on.
        count = f"{progress.played:,} of {progress.wanted:,} games played."
        waiting.caption(
            count if progress.played else "Shuffling the cards. The first games can take a moment."
        )
        progress = watch(PATIENCE)
    waiting.empty()
    return progress


def _status(progress: Progress, seed: int) -> None:
    played, wanted, runs = progress.played, progress.wanted, len(progress.results)
    if progress.running:
        bar = f'<progress value="{played}" max="{wanted}" aria-label="Games played"></progress>'
        st.html(f'<div class="war-status war-running">{played:,} of {wanted:,} games {bar}</div>')
        return
    spread = f" in {runs} runs" if runs > 1 else ""
    each = " each" if isinstance(progress.results[0], Compared) else ""
    rough = ". With so few games, every figure is rough." if played < FEW_GAMES * runs / 2 else ""
    st.html(
        f'<div class="war-status war-done">{count_of(played, "game")}{each}{spread}, seed {seed}{rough}</div>'
    )
    if progress.out_of_time:
        seconds = f"{RUNNER.time_limit:g} seconds"
        st.warning(
            f"Stopped after {seconds}, with {played:,} of {wanted:,} games played. These are the first "
            "games, long and short alike, so the figures are fair but less sharp."
        )
        st.button(f"Go on for another {seconds}", on_click=_go_on, type="primary")


def _go_on() -> None:
    RUNNER.go_on(visitor())
    keep_settings()
    st.rerun(scope="app")
