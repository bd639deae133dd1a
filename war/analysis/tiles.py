"""A figure as labelled text."""

from importlib import import_module
from typing import Any, NamedTuple

from war.analysis import words
from war.analysis.stats import Estimate


class Tile(NamedTuple):
    label: str
    figure: str
    note: str = ""


def chance_tile(label: str, chance: Estimate) -> Tile:
    return Tile(label, words.rounded(chance), words.chance_uncertainty(chance).strip("()"))


def __getattr__(name: str) -> Any:
    return getattr(import_module("war.analysis.explore.tiles"), name)
