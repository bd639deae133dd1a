"""A variant as text: a preset's name, or a link's query such as `face_down=3&shuffle=pile`."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from war.game.errors import InputError, quoted
from war.game.presets import preset_rules
from war.game.rules import Rules, changes, with_values


def read_query(text: str) -> dict[str, str]:
    """The names and values in a variant, which may follow a link's `?`. A bare word names a preset."""
    query = text.rpartition("?")[2].strip()
    if query and "=" not in query:
        return {"preset": query}
    values: dict[str, str] = {}
    for name, value in parse_qsl(query, keep_blank_values=True):
        if values.setdefault(name, value) != value:
            raise InputError(f"The variant gives {quoted(name)} two different values.")
    return values


def rules_from(values: Mapping[str, Any], base: Rules | None = None) -> Rules:
    """Lay option values over their `preset`, if they name one, and otherwise over `base`."""
    options = dict(values)
    start = preset_rules(options.pop("preset")) if "preset" in options else base or Rules()
    return with_values(start, options)


def write_variant(rules: Rules) -> str:
    return urlencode(changes(rules)) or "default"
