"""Every combination of the values of one or two options, as typed or as a map usually has them."""

import itertools
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from war.game.errors import InputError, quoted
from war.game.options import as_text
from war.game.rules import OPTIONS, Rules, for_every_rule, values_of
from war.game.variants import rules_from

MOST_COMBINATIONS = 200


class AsAxis(NamedTuple):
    """How a map treats a rule."""

    numbers: Sequence[int] = ()  # The usual ones. Links leave them out, so they never change.
    follows_with: bool = False  # Its phrases can follow the word "with". Any other's are quoted.
    adds_a_rule: bool = False  # So its default goes without saying.
    label: str = ""  # If its own cannot follow the word "by".


AS_AXIS = for_every_rule(
    face_down=AsAxis(range(11), follows_with=True),
    shuffle=AsAxis(follows_with=True),
    pickup=AsAxis(),
    war_order=AsAxis(),
    a_pickup=AsAxis(adds_a_rule=True),
    short=AsAxis(label="The rule for too few cards"),
    ranks=AsAxis(range(2, 14), follows_with=True),
    suits=AsAxis(range(1, 9), follows_with=True),
    jokers=AsAxis(range(5), follows_with=True, adds_a_rule=True),
    low_beats_high=AsAxis(adds_a_rule=True, label="Whether the lowest card beats the highest"),
    turn_limit=AsAxis((25, 50, 100, 200, 400, 800), adds_a_rule=True),
    players=AsAxis(range(2, 7), follows_with=True),
    war_among=AsAxis(),
    leftovers=AsAxis(),
    ending=AsAxis(adds_a_rule=True),
    war_limit=AsAxis(range(1, 11), adds_a_rule=True, label="Wars needed to win"),
    score=AsAxis(follows_with=True, adds_a_rule=True),
    ties=AsAxis(follows_with=True, adds_a_rule=True),
    split=AsAxis(follows_with=True, adds_a_rule=True),
)
USUAL_VALUES = {name: (*AS_AXIS[name].numbers, *option.choices) for name, option in OPTIONS.items()}


class Axis(NamedTuple):
    """An option, and the values that it takes in turn."""

    name: str
    values: tuple[Any, ...]

    @property
    def numeric(self) -> bool:
        return all(type(value) is int for value in self.values)

    @property
    def example(self) -> str:
        """The numbers among the values, as a person would type them: "0 to 10"."""
        numbers = Axis(self.name, tuple(value for value in self.values if type(value) is int))
        return numbers.text.replace("..", " to ").replace(",", ", ")

    @property
    def text(self) -> str:
        """The values as `read_axis` reads them, with runs of three or more numbers as ranges."""
        runs: list[list[Any]] = []
        for value in self.values:
            if runs and type(value) is type(runs[-1][-1]) is int and value == runs[-1][-1] + 1:
                runs[-1].append(value)
            else:
                runs.append([value])
        return ",".join(
            f"{run[0]}..{run[-1]}" if len(run) > 2 else ",".join(map(as_text, run)) for run in runs
        )


def read_axis(name: str, values: str | Iterable[Any]) -> Axis:
    """An option's values, as a list or as text.

    >>> read_axis("face_down", "1..3, 10, rank").values
    (1, 2, 3, 10, 'rank')
    """
    if name not in OPTIONS:
        raise InputError(f"There is no rule called {quoted(name)}. The rules are {', '.join(OPTIONS)}.")
    given = _listed(name, values) if isinstance(values, str) else values
    read = [OPTIONS[name].read(name, value) for value in itertools.islice(given, MOST_COMBINATIONS + 1)]
    if not read:
        raise InputError(f"Give the values that {name} should take. Each must be {OPTIONS[name].valid}.")
    if twice := [value for place, value in enumerate(read) if value in read[:place]]:
        raise InputError(f"The values of {name} give {as_text(twice[0])} twice.")
    if len(read) > MOST_COMBINATIONS:
        raise InputError(
            f"{name} is given more than {MOST_COMBINATIONS} values, which is the most that can be varied."
        )
    return Axis(name, tuple(read))


def _listed(name: str, text: str) -> Iterator[Any]:
    if re.search(r"\d,0\d\d", text):
        raise InputError(f"Commas separate the values of {name}, so write a thousand as 1000.")
    single_spaced = " ".join(text.split())  # A pattern would try a long gap from each of its spaces.
    for part in re.sub(r" ?(\.\.+|…) ?| to ", "..", single_spaced).replace(",", " ").split():
        start, dots, stop = part.partition("..")
        if not dots:
            yield part
            continue
        first, last = (OPTIONS[name].read(name, end) for end in (start, stop))
        if not type(first) is type(last) is int or first > last:
            raise InputError(f"{name} cannot run {quoted(part)}. A range goes up from one number to another.")
        yield from range(first, last + 1)


class Grid(NamedTuple):
    """The variants that `axes` make, in order: the last axis varies fastest."""

    axes: tuple[Axis, ...]
    variants: tuple[Rules, ...]

    @classmethod
    def of(cls, base: Mapping[str, Any], axes: Sequence[Axis]) -> "Grid":
        """`base` holds the other options, and perhaps a preset. It need not be possible by itself."""
        names = [axis.name for axis in axes]
        if not 1 <= len(axes) <= 2:
            raise InputError(f"Vary one rule or two, not {len(axes)}.")
        if len(set(names)) < len(names):
            raise InputError(f"{names[0]} is varied twice. Give all its values together.")
        if (count := math.prod(len(axis.values) for axis in axes)) > MOST_COMBINATIONS:
            raise InputError(
                f"That makes {count:,} variants. At most {MOST_COMBINATIONS} can be played at once."
            )
        _check_base(base)
        combinations = itertools.product(*(axis.values for axis in axes))
        return cls(
            tuple(axes),
            tuple(_variant(base, dict(zip(names, values, strict=True))) for values in combinations),
        )

    def values_in(self, rules: Rules) -> dict[str, Any]:
        """The values that set one variant apart."""
        return {axis.name: getattr(rules, axis.name) for axis in self.axes}


def _check_base(base: Mapping[str, Any]) -> None:
    """A slip in the shared options is refused as itself, and not blamed on the first variant."""
    for name, value in base.items():
        if name in OPTIONS:
            OPTIONS[name].read(name, value)
        else:
            rules_from({name: value})


def _variant(base: Mapping[str, Any], values: Mapping[str, Any]) -> Rules:
    try:
        return rules_from({**base, **values})
    except InputError as error:
        raise impossible(values, error) from error


def impossible(values: Mapping[str, Any], error: InputError) -> InputError:
    """The refusal of the variant that has these values."""
    name = "&".join(f"{name}={as_text(value)}" for name, value in values.items())
    return InputError(f"The variant {name} cannot be played. {error}")


OPENING = (Axis("face_down", USUAL_VALUES["face_down"]), Axis("shuffle", USUAL_VALUES["shuffle"]))
EVERY_SMALL_PACK = (read_axis("ranks", "2..32"),)
PART_PLAYED: dict[object, tuple[int, str]] = {OPENING: (2, "half"), EVERY_SMALL_PACK: (10, "a tenth")}
"""Maps that would be slow with all of a run's games for each variant. Links hold these for good."""


def games_each(grid: Grid, games: int) -> int:
    """What each variant of a map plays of a run's `games`."""
    divisor, _ = PART_PLAYED.get(grid.axes, (1, ""))
    return -(-games // divisor)


def usual_down(across: str) -> str | None:
    """The second option of a link that names none. With none across either, that makes the opening map."""
    return OPENING[0].name if across == OPENING[1].name else None


def grid_for(rules: Rules, across: str, across_values: str, down: str | None, down_values: str) -> Grid:
    """Typed values are all played or refused. Of the usual ones, any that are impossible drop out."""
    typed = [read_axis(across, across_values)] if across_values else []
    downs = []
    if down:
        usual = Axis(down, USUAL_VALUES[down])
        downs = [read_axis(down, down_values) if down_values else possible(usual, rules, typed)]
    # Numbers alone go across, so that they can be drawn as lines.
    usual = Axis(across, tuple(AS_AXIS[across].numbers or USUAL_VALUES[across]))
    return Grid.of(values_of(rules), [*downs, *(typed or [possible(usual, rules, downs)])])


def possible(axis: Axis, rules: Rules, others: Sequence[Axis]) -> Axis:
    """The values that go with the rules and with every value of the other axis. If none does, all of them."""
    beside = [{other.name: value} for other in others for value in other.values] or [{}]

    def fits(value: Any) -> bool:
        try:
            return all(replace(rules, **{**other, axis.name: value}) for other in beside)
        except InputError:
            return False

    return Axis(axis.name, tuple(filter(fits, axis.values)) or axis.values)
