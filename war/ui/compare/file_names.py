"""The start of a download's name, for many variants. Different questions get different names."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

from war.analysis.compare.grid import Grid
from war.analysis.compare.variants import PickedRules, unvaried_options
from war.game.options import as_text
from war.game.rules import changes
from war.ui.provenance import LONGEST_STEM


def for_variants(variants: Sequence[PickedRules], seed: int, games: int, pace: float) -> str:
    shared = unvaried_options([variant.rules for variant in variants])

    def own(variant: PickedRules) -> str:
        changed = {name: value for name, value in changes(variant.rules).items() if name not in shared}
        return variant.preset or "_".join(_words(changed)) or "standard"

    return _stem([*_words(shared), "compare", "_vs_".join(map(own, variants))], seed, games, pace)


def for_grid(grid: Grid, seed: int, games: int, pace: float) -> str:
    varied = {axis.name: axis.text.replace("..", "to").replace(",", "-") for axis in grid.axes}
    shared = {name: value for name, value in unvaried_options(grid.variants).items() if name not in varied}
    return _stem([*_words(shared), "vary", *_words(varied)], seed, games, pace)


def _words(options: Mapping[str, Any]) -> list[str]:
    return [f"{name.replace('_', '-')}-{as_text(value)}" for name, value in options.items()]


def _stem(about: list[str], seed: int, games: int, pace: float) -> str:
    """A name that would be too long is cut short, and a fingerprint of the whole keeps it distinct."""
    start, end = "_".join(["war", *about]), f"_seed-{seed}_{games}-games_pace-{as_text(pace)}"
    if len(start + end) > LONGEST_STEM:
        fingerprint = hashlib.sha256(start.encode()).hexdigest()[:8]
        start = f"{start[: LONGEST_STEM - len(end) - 9]}_{fingerprint}"
    return start + end
