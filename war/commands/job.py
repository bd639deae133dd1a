"""What a command has been asked to do, once its arguments are read and before any game is played."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

Played = TypeVar("Played")
Report = TypeVar("Report")


class Linked(NamedTuple):
    """What a function's first argument brings. Only a link brings more than `rules`."""

    rules: dict[str, Any]  # With any preset.
    values: Mapping[str, str] = {}  # For the function's keywords.
    opens: str = ""  # The section, or else the page.
    given: Mapping[str, str] = {}  # Every setting.


@dataclass(frozen=True)
class Job(Generic[Played, Report]):
    """`public` plays it and returns the `report`. `cli` plays it and prints the report or the `text`."""

    play: Callable[[Callable[[int], object] | None], Played]  # Given what to tell of each block's games.
    report: Callable[[Played], Report]
    text: Callable[[Played], str | Iterator[str]] = str  # Lines, if there may be too many to hold.
    games: int = 0  # For a progress bar.
    notices: Sequence[str] = ()
    idle: Collection[str] = ()  # The rules that can have no effect.
