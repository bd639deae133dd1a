"""Every combination of the values of one or two options."""

import itertools
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from war.game.errors import InputError, quoted
from war.game.options import as_text
from war.game.rules import OPTIONS, Rules
from war.game.variants import rules_from

MOST_VARIANTS = 200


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
    read = [OPTIONS[name].read(name, value) for value in itertools.islice(given, MOST_VARIANTS + 1)]
    if not read:
        raise InputError(f"Give the values that {name} should take. Each must be {OPTIONS[name].valid}.")
    if twice := [value for place, value in enumerate(read) if value in read[:place]]:
        raise InputError(f"The values of {name} give {as_text(twice[0])} twice.")
    if len(read) > MOST_VARIANTS:
        raise InputError(
            f"{name} is given more than {MOST_VARIANTS} values, which is the most that can be varied."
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
        if (count := math.prod(len(axis.values) for axis in axes)) > MOST_VARIANTS:
            raise InputError(f"That makes {count:,} variants. At most {MOST_VARIANTS} can be played at once.")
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
