"""What every section hands to the page, and how those that sweep many variants wait for them."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import htpy as h

from war.game.describe import count_of
from war.runs.sweep import Sweep, Swept
from war.ui import live
from war.ui.screen import Answer
from war.ui.settings import Settings


class Section(NamedTuple):
    title: str
    answer: Answer
    panel: h.Node
    ask: h.Node = None


def swept(
    settings: Settings,
    sweeps: Sequence[Sweep[Any]],
    draw: Callable[[list[Swept[Any]], bool], Answer],
    games_to_ask: Callable[[int], int] = int,
) -> Answer:
    """What `draw` makes of the sweeps, and of whether they are still running.

    If time runs out, the address is changed to `games_to_ask` for the first sweep's last whole pass.
    """

    return live.answer(
        settings,
        lambda _: sweeps,
        lambda progress: draw(progress.results, progress.running),
        played=lambda _: f"{count_of(sweeps[0].each, 'game')} each{live.if_rough(sweeps[0].each)}",
        own_first=True,
    )


def games_each(games: int, seed: int) -> str:
    """For a picture's source line."""
    return f"{count_of(games, 'game')} each, seed {seed}"
