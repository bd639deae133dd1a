"""Say which games a download holds: in its file's name, and as the command that makes it again."""

from collections.abc import Mapping
from typing import Literal

from war.game.options import as_text
from war.game.rules import Rules, changes, values_of

LONGEST_STEM = 160
Games = int | Literal["all"]


def stem(rules: Rules, seed: int, games: Games | None = None) -> str:
    """The start of a file's name. It is made only of our own words."""
    changed = [f"{name.replace('_', '-')}-{value}" for name, value in changes(rules).items()]
    size = ["all-deals"] if games == "all" else [f"seed-{seed}", *([f"{games}-games"] if games else [])]
    name = "_".join(["war", *(changed or ["standard"]), *size])
    if len(name) > LONGEST_STEM:  # With most rules changed, the values alone must do.
        name = "_".join(["war", *map(as_text, values_of(rules).values()), *size])
    return name


def command(name: str, rules: Rules, seed: int, *more: str) -> str:
    """A `war` command with the rules and the seed as flags, followed by `more`."""
    return " ".join(["war", name, *flags(changes(rules)), f"--seed {seed}", *more])


def flags(options: Mapping[str, str]) -> list[str]:
    return [_flag(name.replace("_", "-"), value) for name, value in options.items()]


def _flag(name: str, value: str) -> str:
    return {"true": f"--{name}", "false": f"--no-{name}"}.get(value, f"--{name} {value}")
