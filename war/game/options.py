"""A setting declared once: its values, default, label and help. Flags, links and widgets derive from it."""

import numbers
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from war.game.errors import InputError, quoted

_NUMBER = re.compile(r"([-+]?(?:\d{1,3}(?:[,_]\d{3})+|\d+(?:\.\d*)?|\.\d+)(?:e\+?\d{1,2})?)([km]?)")
_MULTIPLIERS = {"": 1, "k": 1_000, "m": 1_000_000}


def read_number(text: str) -> Decimal | None:
    """A number written as 1000000, 1e6, 1,000,000 or 1M, or None if the text is not one."""
    match = _NUMBER.fullmatch(text.strip().lower().replace("−", "-")) if len(text) < 40 else None
    return Decimal(re.sub("[,_]", "", match[1])) * _MULTIPLIERS[match[2]] if match else None


def as_text(value: object) -> str:
    """A value as links and flags spell it."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).lower() if isinstance(value, bool) else str(value)


def _with_commas(number: float) -> str:
    return f"{number:,}".removesuffix(".0")


@dataclass(frozen=True, kw_only=True)
class Option:
    """One setting. It takes a number within `span`, or one of `choices`, which maps values to labels."""

    label: str
    default: Any
    help: str = ""
    span: tuple[float, float] | None = None
    whole: bool = True
    choices: Mapping[Any, str] = field(default_factory=dict)

    @property
    def valid(self) -> str:
        """The valid values, in words."""
        parts = [as_text(choice) for choice in self.choices]
        if self.span:
            kind = "a whole number" if self.whole else "a number"
            parts.insert(0, f"{kind} from {_with_commas(self.span[0])} to {_with_commas(self.span[1])}")
        return " or ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))

    def read(self, name: str, value: object) -> Any:
        """The value that `value` stands for, whether it comes as text or as itself."""
        text = as_text(value).strip().lower()
        for choice in self.choices:
            if text == as_text(choice):
                return choice
        number = read_number(text) if isinstance(value, str | numbers.Real) else None
        if self.span and number is not None and self.span[0] <= float(number) <= self.span[1]:
            if number == int(number):
                return int(number)
            if not self.whole:
                return float(number)
        raise InputError(f"{name} cannot be {quoted(value)}. It must be {self.valid}.")

    def show(self, value: Any) -> str:
        """A value as a visitor reads it."""
        return self.choices.get(value) or _with_commas(value)


SEED = Option(
    label="Seed",
    default=1,
    span=(0, 2**32 - 1),
    help="Picks the shuffles. The same seed always gives the same games.",
)
GAMES = Option(
    label="Number of games",
    default=100_000,
    span=(1, 10**10),
    help="More games take longer and give sharper answers.",
)
GAME_NUMBER = Option(label="Game number", default=1, span=(1, 10**12), help="Games are numbered from 1.")
PACE = Option(
    label="Seconds per card",
    default=3,
    span=(0.1, 60),
    whole=False,
    help="How fast you play. Minutes are cards laid times this pace, leaving out time spent shuffling.",
)
MINUTES = Option(label="Minutes to play", default=None, span=(0.001, 1_000_000), whole=False)
