"""War Lab: answers about the card game War. Only the names in `__all__` are public."""

from collections.abc import Mapping
from types import MappingProxyType

from war.commands.comebacks import comebacks
from war.commands.compare import compare
from war.commands.game_table import game_table
from war.commands.odds import odds
from war.commands.published import published
from war.commands.replay import replay
from war.commands.simulate import simulate
from war.commands.vary import vary
from war.game.errors import InputError
from war.game.presets import CATALOGUE as _CATALOGUE
from war.game.rules import Rules
from war.ui.notebook import chart, table
from war.version import __version__ as __version__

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
    "replay",
    "simulate",
    "table",
    "vary",
]
