"""A command's flags: one for each keyword of its function, and one for each rule."""

import inspect
from argparse import ArgumentParser, BooleanOptionalAction
from collections.abc import Callable, Mapping

from war.game.cards import SEATS
from war.game.options import GAMES, PACE, SEED, as_text
from war.game.presets import CATALOGUE
from war.game.reproduce import flag_of
from war.game.rules import OPTIONS

SAMPLE = f"such as 1e6, 1,000,000 or 1M (default {GAMES.default:,})"
HELP = {
    "games": ("N", f"{SAMPLE}; or all, for every deal once"),
    "seed": ("N", f"{SEED.valid} (default {SEED.default})"),
    "minutes": ("M", "also give the share of games that end within so many minutes"),
    "pace": ("SECONDS", f"seconds per card (default {PACE.default})"),
    "threads": ("N", "default: WAR_THREADS, or one for each core"),
    **{seat: ("HAND", f"{seat.upper()}'s cards") for seat in SEATS},
}
"""By keyword: what its flag takes, or "" for a switch, and its help. A command's own `HELP` comes first."""


def add_flags(parser: ArgumentParser, job: Callable[..., object], own: Mapping[str, tuple[str, str]]) -> None:
    parameters = inspect.signature(job).parameters
    for name, parameter in parameters.items():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.KEYWORD_ONLY):
            takes, about = {**HELP, **own}[name]
            if parameter.kind is parameter.VAR_POSITIONAL:
                parser.add_argument("words", nargs="+", metavar=takes, help=about)
            elif takes:
                parser.add_argument(flag_of(name), metavar=takes, help=about)
            else:
                parser.add_argument(flag_of(name), action="store_true", help=about)
    if "rules" in parameters:
        _add_rules(parser)


def _add_rules(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("rules, laid over the preset")
    group.add_argument("--preset", metavar="NAME", help=", ".join(CATALOGUE))
    for name, option in OPTIONS.items():
        if isinstance(option.default, bool):
            group.add_argument(flag_of(name), action=BooleanOptionalAction, help=option.help)
        else:
            about = f"{option.help} Takes {option.valid} (default {as_text(option.default)})."
            group.add_argument(flag_of(name), metavar="VALUE", help=about.replace("%", "%%"))
