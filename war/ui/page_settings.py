"""How a page declares its settings. Each page does so in the `settings.py` of its folder."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from war.game.errors import InputError
from war.game.options import Option
from war.game.rules import Rules
from war.game.variants import read_query, rules_from


@dataclass(frozen=True, kw_only=True)
class Typed(Option):
    """Text as it was typed. The page reads it, so that a mistake can be mended where it stands."""

    default: str | None = ""

    def read(self, name: str, value: object) -> str:
        return str(value)


class Variant(Option):
    def read(self, name: str, value: object) -> Rules:
        try:
            return rules_from(read_query(str(value)))
        except InputError as error:
            raise InputError(f"In {name}: {error}") from error


def choice(label: str, choices: Mapping[Any, str]) -> Option:
    """The first choice is the default."""
    return Option(label=label, default=next(iter(choices)), choices=choices)


UNIT = choice("Measure in", {"turns": "Turns", "minutes": "Minutes"})


@dataclass(frozen=True)
class PageSettings:
    """A page's own settings. A `mode` is one way of using it, and lists the settings that it alone uses.

    The mode is not written in a link. The first is the default, and any other shows by its first setting,
    which is written even when it is empty. A setting that two modes list is a sign of the earlier one.
    """

    options: Mapping[str, Option] = field(default_factory=dict)
    modes: Mapping[str, tuple[str, ...]] = field(default_factory=lambda: {"": ()})
    resets: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Settings that go back to their defaults when any of some others is edited."""
    questions: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The settings that make up the question, by `section`. A link to the page replaces those of its own
    section, and leaves all others as the visitor had them. A page with no sections has the one key ""."""
    views: tuple[str, ...] = ()
    """Editing one of these leaves the same games on the page."""
    quiet: tuple[str, ...] = ()
    """Editing one of these makes no figure stale, and adds nothing to the browser's history."""

    @property
    def owners(self) -> dict[str, str]:
        """The mode that each setting is a sign of."""
        return {name: mode for mode, names in reversed([*self.modes.items()]) for name in names}

    @property
    def markers(self) -> list[str]:
        return [names[0] for names in [*self.modes.values()][1:]]

    def active(self, mode: str) -> list[str]:
        owners = self.owners
        return [name for name in self.options if name not in owners or name in self.modes[mode]]
