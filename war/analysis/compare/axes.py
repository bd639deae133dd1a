"""The map's axes on the page, where values need not be typed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from war.analysis.compare.grid import Axis, Grid, read_axis
from war.game.errors import InputError
from war.game.rules import OPTIONS, Rules, values_of

# Links leave these out, so they never change.
_USUAL_NUMBERS = {
    "face_down": range(11),
    "ranks": range(2, 14),
    "suits": range(1, 9),
    "jokers": range(5),
    "turn_limit": (25, 50, 100, 200, 400, 800),
    "players": range(2, 7),
    "war_limit": range(1, 11),
}
USUAL_VALUES = {
    name: (*(_USUAL_NUMBERS[name] if option.span else ()), *option.choices)
    for name, option in OPTIONS.items()
}
OPENING = (Axis("face_down", USUAL_VALUES["face_down"]), Axis("shuffle", USUAL_VALUES["shuffle"]))
EVERY_SMALL_PACK = (read_axis("ranks", "2..32"),)


class Part(NamedTuple):
    divisor: int
    words: str


PART_PLAYED = {OPENING: Part(2, "half"), EVERY_SMALL_PACK: Part(10, "a tenth")}
"""Maps that would be slow with all of a run's games for each variant. Links hold these for good."""


def grid_for(rules: Rules, across: str, across_values: str, down: str | None, down_values: str) -> Grid:
    """Typed values are all played or refused. Of the usual ones, any that are impossible drop out."""
    downs = []
    if down:
        beside = (
            [{across: value} for value in read_axis(across, across_values).values] if across_values else [{}]
        )
        downs.append(_axis(down, down_values, USUAL_VALUES[down], rules, beside))
    # Numbers alone go across, so that they can be drawn as lines.
    usual = _USUAL_NUMBERS.get(across, USUAL_VALUES[across])
    beside = [{axis.name: value} for axis in downs for value in axis.values] or [{}]
    return Grid.of(values_of(rules), [*downs, _axis(across, across_values, usual, rules, beside)])


def usual_down(across: str) -> str | None:
    """The second option of a link that names none. With none across either, that makes the opening map."""
    return OPENING[0].name if across == OPENING[1].name else None


def _axis(
    name: str, typed: str, usual: Sequence[Any], rules: Rules, beside: Sequence[Mapping[str, Any]]
) -> Axis:
    if typed:
        return read_axis(name, typed)
    possible = [value for value in usual if all(_possible(rules, {**other, name: value}) for other in beside)]
    return Axis(name, tuple(possible or usual))


def _possible(rules: Rules, values: Mapping[str, Any]) -> bool:
    try:
        replace(rules, **values)
    except InputError:
        return False
    return True


def games_each(grid: Grid, games: int) -> int:
    """What each variant plays of a run's `games`."""
    return -(-games // games_to_ask(grid, 1))


def games_to_ask(grid: Grid, each: int) -> int:
    """The inverse of `games_each`."""
    return each * PART_PLAYED[grid.axes].divisor if grid.axes in PART_PLAYED else each
