"""The `war` command: choose the subcommand, and turn failures into exit codes."""

import argparse
import importlib
import json
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from war.commands import console
from war.commands.flags import add_flags
from war.commands.job import Job
from war.commands.reading import RuleFlags
from war.commands.terminal import progress
from war.game.errors import InputError, quoted
from war.game.reproduce import flag_of
from war.game.rules import OPTIONS
from war.version import __version__

COMMANDS = {
    "simulate": "play many games and print a summary",
    "replay": "play one game and print its log",
    "odds": "give your chances as A, from what you know of the cards",
    "comebacks": "how often a player comes back, and what a lead is worth",
    "compare": "play two to six variants side by side",
    "vary": "play every value of one or two rules",
    "published": "rerun the published results",
}
"""Each has a module in `war.commands`."""


class _Parser(argparse.ArgumentParser):
    def __init__(self, **details: Any) -> None:
        super().__init__(allow_abbrev=False, **details)  # An abbreviation would break when a flag is added.

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See '{self.prog} --help'.\n")


def _parser(words: Sequence[str]) -> argparse.ArgumentParser:
    """Only the command that is named gets its flags, since most are slow to import."""
    parser = _Parser(
        prog="war", description="Answers about the card game War. Alone, it opens the dashboard."
    )
    parser.add_argument("--version", action="version", version=f"war {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    commands.add_parser("app", help="open the dashboard; with --lan, to phones too")
    named = next((word for word in words if word in COMMANDS), None)
    for name, about in COMMANDS.items():
        command = commands.add_parser(name, help=about, description=about)
        if name != named:
            continue
        module = importlib.import_module(f"war.commands.{name}")
        command.epilog = getattr(module, "EPILOGUE", None)
        make_job = getattr(module, "from_words", getattr(module, name).__wrapped__)
        command.set_defaults(make_job=make_job, refuse=command.error)
        command.add_argument("--json", action="store_true", help="print the result as JSON")
        add_flags(command, make_job, getattr(module, "HELP", {}))
    return parser


def _answer(words: Sequence[str]) -> None:
    arguments, unknown = _parser(words).parse_known_args(words)
    given = {name: value for name, value in vars(arguments).items() if value is not None}
    make_job, refuse, as_json = map(given.pop, ("make_job", "refuse", "json"))
    if unknown:
        refuse(f"there is no flag or argument {quoted(unknown[0])}")
    rules = RuleFlags((name, given.pop(name)) for name in ("preset", *OPTIONS) if name in given)
    job: Job[Any, Any] = make_job(rules, *given.pop("words", ()), **given)
    for notice in job.notices:
        print(f"war: {notice}", file=sys.stderr)
    if idle := ", ".join(flag_of(name) for name in rules if name in job.idle):
        print(f"war: {idle} can have no effect with these cards and the other rules.", file=sys.stderr)
    with progress(job.games) as on_progress:
        played = job.play(on_progress)
    text = json.dumps(job.report(played), allow_nan=False) if as_json else job.text(played)
    sys.stdout.writelines([text, "\n"] if isinstance(text, str) else text)


def main(words: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    with console.error_stream():
        try:
            if not words or words[0] == "app":
                from war.launcher import launch  # It loads Numba, which the help can do without.

                launch(words[1:])
            else:
                with console.orderly_stop(), console.output_stream():
                    _answer(words)
        except InputError as error:
            print(f"war: {error}", file=sys.stderr)
            return 2
        except KeyboardInterrupt:
            print("war: interrupted.", file=sys.stderr)
            return 130
        except console.ReaderLeft:
            return 141
    return 0
