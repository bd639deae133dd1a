"""What a command has been asked to do, once its arguments are read and before any game is played."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from war.runs.blocks import OnProgress

Played = TypeVar("Played")
Report = TypeVar("Report")


@dataclass(frozen=True)
class Job(Generic[Played, Report]):
    """`public` plays it and returns the `report`. `cli` plays it and prints the report or the `text`."""

    play: "Callable[[OnProgress | None], Played]"
    report: Callable[[Played], Report]
    text: Callable[[Played], str | Iterator[str]] = str  # Lines, if there may be too many to hold.
    games: int = 0  # For a progress bar.
    notices: Sequence[str] = ()
    idle: Collection[str] = ()  # The rules that can have no effect.
