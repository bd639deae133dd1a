"""The `war` command: choose the subcommand, and turn failures into exit codes."""

import argparse
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from war.commands import compare, console, odds, published, replay, simulate, vary
from war.commands.reading import read_threads
from war.game.errors import InputError, quoted
from war.game.options import PACE
from war.launcher import launch
from war.version import __version__

COMMANDS = (simulate, replay, odds, compare, vary, published)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **details: Any) -> None:
        super().__init__(allow_abbrev=False, **details)  # An abbreviation would break when a flag is added.

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See '{self.prog} --help'.\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="war", description="Answers about the card game War. Alone, it opens the dashboard."
    )
    parser.add_argument("--version", action="version", version=f"war {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    commands.add_parser("app", help="open the dashboard; takes Streamlit's flags")
    for module in COMMANDS:
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=module.ABOUT, description=module.ABOUT)
        command.set_defaults(job=module.main, refuse=command.error)
        command.add_argument("--json", action="store_true", help="print the result as JSON")
        module.add_flags(command)
    return parser


def _answer(words: Sequence[str]) -> None:
    arguments, unknown = _parser().parse_known_args(words)
    if unknown:
        arguments.refuse(f"there is no flag or argument {quoted(unknown[0])}")
    arguments.threads = read_threads(getattr(arguments, "threads", None))
    arguments.pace = PACE.read("pace", getattr(arguments, "pace", PACE.default))
    arguments.job(arguments)


def main(words: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    with console.error_stream():
        try:
            if not words or words[0] == "app":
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
