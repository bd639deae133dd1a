"""The command line and the Python call that give a page's figures."""

import json
import re
import shlex
from collections.abc import Sequence
from typing import NamedTuple

from war.game.options import GAMES, PACE, SEED, as_text
from war.game.rules import OPTIONS, Rules, changes
from war.game.variants import write_variant

DEAL = "deal-"
_DEFAULTS = {"games": GAMES.default, "seed": SEED.default, "pace": PACE.default}
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")  # Pasted into a terminal, these act even inside quotes.


class Recipe(NamedTuple):
    command: str  # Quoted for a POSIX shell.
    python: str  # An expression, to follow `import war`.


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def deal_name(number: int) -> str:
    """What `replay` takes as its `game` for a deal of an exact run."""
    return f"{DEAL}{number}"


def reproduce(name: str, rules: Rules | Sequence[Rules] | None = None, **keywords: object) -> Recipe:
    """How to ask the command of this `name`. A keyword that is None, False or at its default is left out.

    `compare` takes a list of rules, and the keywords of `vary` include the options to vary. Without
    `minutes` or `played`, a `pace` reaches only the command, since a function's answer then has no times.

    >>> print(*reproduce("odds", Rules(face_down=3), holds="J Q K", games=5000, seed=1), sep="\\n")
    war odds --face-down 3 --holds 'J Q K' --games 5000
    war.odds("face_down=3", holds="J Q K", games=5000)
    """
    given = {
        key: _CONTROLS.sub(" ", value) if isinstance(value, str) else value
        for key, value in keywords.items()
        if value is not None and value is not False and value != _DEFAULTS.get(key)
    }
    words, arguments = [], []
    if isinstance(rules, Sequence):
        words = [write_variant(variant) for variant in rules]
        arguments = [json.dumps(words)]
    elif rules and changes(rules):
        words = [word for key in changes(rules) for word in _flag(key, getattr(rules, key))]
        arguments = [json.dumps(write_variant(rules))]
    words += [f"{key}={value}" for key, value in given.items() if key in OPTIONS]
    words += [word for key, value in given.items() if key not in OPTIONS for word in _flag(key, value)]
    if given.keys().isdisjoint(("minutes", "played")):
        given.pop("pace", None)
    arguments += [f"{key}={_literal(value)}" for key, value in given.items()]
    return Recipe(shlex.join(["war", name, *words]), f"war.{name}({', '.join(arguments)})")


def _flag(name: str, value: object) -> list[str]:
    flag, text = flag_of(name), as_text(value)
    return [flag] if value is True else [f"{flag}={text}"] if text.startswith("-") else [flag, text]


def _literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else str(value)
