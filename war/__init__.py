"""War Lab: answers about the card game War. Only the names in `__all__` are public."""

import importlib
from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING

from war.game.errors import InputError
from war.game.presets import CATALOGUE as _CATALOGUE
from war.game.rules import Rules
from war.version import __version__ as __version__

if TYPE_CHECKING:
    from war.commands.comebacks import comebacks
    from war.commands.compare import compare
    from war.commands.game_table import game_table
    from war.commands.odds import odds
    from war.commands.published import published
    from war.commands.read_link import read_link
    from war.commands.replay import replay
    from war.commands.simulate import simulate
    from war.commands.vary import vary
    from war.ui.notebook import chart, table

PRESETS: Mapping[str, Rules] = MappingProxyType({name: preset.rules for name, preset in _CATALOGUE.items()})

__all__ = [
    "PRESETS",
    "InputError",
    "Rules",
    "chart",
    "comebacks",
    "compare",
    "game_table",
    "odds",
    "published",
    "read_link",
    "replay",
    "simulate",
    "table",
    "vary",
]


def __getattr__(name: str) -> object:
    """A function is imported when it is first wanted, since most load Numba and some Plotly and pandas."""
    if name not in __all__:
        raise AttributeError(f"module 'war' has no attribute {name!r}")
    module = "war.ui.notebook" if name in ("chart", "table") else f"war.commands.{name}"
    return getattr(importlib.import_module(module), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
