"""What the sections share: what each hands to the page, and how it says where its figures come from."""

import hashlib
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import htpy as h

from war.game.describe import count_of
from war.game.options import as_text
from war.runs.scheduler import Progress
from war.runs.sweeps import Sweep
from war.ui import live
from war.ui.provenance import LONGEST_STEM
from war.ui.screen import Answer
from war.ui.settings import Settings


class Section(NamedTuple):
    title: str
    answer: Answer
    panel: h.Node
    ask: h.Node = None


def sweep_answer(settings: Settings, sweep: Sweep[Any], draw: Callable[[Progress], Answer]) -> Answer:
    size = f"{count_of(sweep.each, 'game')} each{live.if_rough(sweep.each)}"
    return live.answer(settings, lambda _: [sweep], draw, played=lambda _: size, own_first=True)


def file_stem(settings: Settings, about: Iterable[str], games: int) -> str:
    """The start of a download's name. One that is too long is cut, and a fingerprint keeps it apart."""
    start = "_".join(["war", *about])
    end = f"_seed-{settings['seed']}_{games}-games_pace-{as_text(settings['pace'])}"
    if len(start + end) > LONGEST_STEM:
        fingerprint = hashlib.sha256(start.encode()).hexdigest()[:8]
        start = f"{start[: LONGEST_STEM - len(end) - 9]}_{fingerprint}"
    return start + end
