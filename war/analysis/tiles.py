"""A figure as labelled text."""

from typing import NamedTuple

from war.analysis import words
from war.analysis.stats import Estimate


class Tile(NamedTuple):
    label: str
    figure: str
    note: str = ""


def chance_tile(label: str, chance: Estimate) -> Tile:
    return Tile(label, words.rounded(chance), words.chance_uncertainty(chance).strip("()"))
