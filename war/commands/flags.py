"""The flags that several commands share."""

import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from typing import Any

from war.game.options import GAMES, PACE, SEED, as_text
from war.game.presets import CATALOGUE
from war.game.rules import OPTIONS, Rules
from war.game.variants import rules_from


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", default=SEED.default, help=f"{SEED.valid} (default {SEED.default})")


def add_size(parser: ArgumentParser, also: str = "") -> None:
    """Add --seed, --games and --threads. `also` ends the help of --games."""
    add_seed(parser)
    about = f"such as 1e6, 1,000,000 or 1M (default {GAMES.default:,}){also}"
    parser.add_argument("--games", default=GAMES.default, help=about)
    parser.add_argument("--threads", help="default: WAR_THREADS, or one for each core")


def add_pace(parser: ArgumentParser) -> None:
    parser.add_argument("--pace", default=PACE.default, help="seconds per card (default %(default)s)")


def add_rules(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("rules, laid over the preset")
    group.add_argument("--preset", metavar="NAME", help=", ".join(CATALOGUE))
    for name, option in OPTIONS.items():
        if isinstance(option.default, bool):
            group.add_argument(flag_of(name), action=BooleanOptionalAction, help=option.help)
        else:
            about = f"{option.help} Takes {option.valid} (default {as_text(option.default)})."
            group.add_argument(flag_of(name), metavar="VALUE", help=about.replace("%", "%%"))


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def rule_values(arguments: Namespace) -> dict[str, Any]:
    """The preset and the options that were given as flags."""
    return {name: value for name in ("preset", *OPTIONS) if (value := getattr(arguments, name)) is not None}


def rules_of(arguments: Namespace) -> Rules:
    return rules_from(rule_values(arguments))


def mention_idle(arguments: Namespace, idle: set[str]) -> None:
    """Warn of flags that were given for options that can have no effect."""
    if given := ", ".join(flag_of(name) for name in rule_values(arguments) if name in idle):
        print(f"war: {given} can have no effect with these cards and the other rules.", file=sys.stderr)
