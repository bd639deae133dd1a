"""Say in a download's name which games it holds."""

from collections.abc import Mapping
from typing import Literal

from war.game.options import as_text
from war.game.rules import Rules, changes, values_of

LONGEST_STEM = 160
Games = int | Literal["all"]


def file_words(options: Mapping[str, object]) -> list[str]:
    return [f"{name.replace('_', '-')}-{as_text(value)}" for name, value in options.items()]


def stem(rules: Rules, seed: int, games: Games | None = None) -> str:
    """The start of a file's name. It is made only of our own words."""
    size = ["all-deals"] if games == "all" else [f"seed-{seed}", *([f"{games}-games"] if games else [])]
    name = "_".join(["war", *(file_words(changes(rules)) or ["standard"]), *size])
    if len(name) > LONGEST_STEM:  # With most rules changed, the values alone must do.
        name = "_".join(["war", *map(as_text, values_of(rules).values()), *size])
    return name
