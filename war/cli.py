"""The `war` command. Each job imports only what it uses, so that a replay answers at once."""

import argparse
import io
import json
import os
import signal
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NoReturn

from war import questions
from war.game.errors import InputError, quoted
from war.game.options import GAMES, PACE, SEED, as_text
from war.game.presets import CATALOGUE
from war.game.rules import OPTIONS, Rules, idle_options
from war.game.text import log
from war.game.text.describe import paragraph
from war.game.text.variants import rules_from
from war.launcher import launch
from war.version import __version__

Arguments = argparse.Namespace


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

    def command(name: str, job: Callable[[Arguments], None], about: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=about, description=about)
        added.set_defaults(job=job, refuse=added.error)
        added.add_argument("--seed", help=f"{SEED.valid} (default {SEED.default})")
        added.add_argument("--json", action="store_true", help="print the result as JSON")
        if name != "replay":
            added.add_argument("--games", help=f"such as 1e6, 1,000,000 or 1M (default {GAMES.default:,})")
            added.add_argument("--threads", help="default: one for each core")
        if name not in ("replay", "published"):
            added.add_argument("--pace", default=PACE.default, help="seconds per card (default %(default)s)")
        if name != "published":
            _add_rules(added)
        return added

    simulate = command("simulate", _simulate, "play many games and print a summary")
    simulate.add_argument("--out", metavar="FILE", help="write a row per game to .csv, .csv.gz or .parquet")

    replay = command("replay", _replay, "play one game and print its log")
    which = replay.add_mutually_exclusive_group(required=True)
    which.add_argument("--game", metavar="N", help="a game of the seed, numbered from 1")
    which.add_argument("--file", help="a deal saved as text or CSV")
    which.add_argument("--a", metavar="HAND", help="A's cards, top card first, such as 'A K 10'")
    replay.add_argument("--b", metavar="HAND", help="B's cards")

    odds = command("odds", _odds, "A's chances, given what is known")
    known = odds.add_mutually_exclusive_group(required=True)
    known.add_argument("--seen", metavar="CARDS", help="A's first cards")
    known.add_argument("--aces", metavar="N", help="how many cards of the highest rank A holds")
    known.add_argument("--weight", metavar="W", help="A's deck weight")
    known.add_argument("--a", metavar="HAND", help="A's cards, such as 'A K 10'")
    odds.add_argument("--b", metavar="HAND", help="B's cards (default: the rest of the pack)")
    odds.add_argument("--in-order", action="store_true", help="keep the hands in the order typed")

    compare = command("compare", _compare, "play two to six variants side by side")
    compare.add_argument(
        "variants", nargs="+", metavar="VARIANT", help="a preset, or 'face_down=3&shuffle=pile'"
    )
    command("published", _published, "rerun the published results")
    return parser


def _add_rules(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("rules, laid over the preset")
    group.add_argument("--preset", metavar="NAME", help=", ".join(CATALOGUE))
    for name, option in OPTIONS.items():
        if isinstance(option.default, bool):
            group.add_argument(_flag(name), action=argparse.BooleanOptionalAction, help=option.help)
        else:
            about = f"{option.help} Takes {option.valid} (default {as_text(option.default)})."
            group.add_argument(_flag(name), metavar="VALUE", help=about)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _rule_values(arguments: Arguments) -> dict[str, Any]:
    return {name: value for name in ("preset", *OPTIONS) if (value := getattr(arguments, name)) is not None}


def _rules(arguments: Arguments) -> Rules:
    return rules_from(_rule_values(arguments))


def _size(arguments: Arguments) -> tuple[Any, Any]:
    seed, games = arguments.seed, getattr(arguments, "games", None)
    return SEED.default if seed is None else seed, GAMES.default if games is None else games


def _mention_idle(arguments: Arguments, idle: set[str]) -> None:
    if flags := [_flag(name) for name in _rule_values(arguments) if name in idle]:
        print(
            f"war: {', '.join(flags)} can have no effect with these cards and the other rules.",
            file=sys.stderr,
        )


@contextmanager
def _progress(games: int) -> Iterator[Callable[[int], object]]:
    from tqdm import tqdm

    with tqdm(total=games, unit=" games", unit_scale=True, leave=False, disable=None) as bar:
        yield bar.update


def _print_json(report: object) -> None:
    print(json.dumps(report, allow_nan=False))


def _simulate(arguments: Arguments) -> None:
    run = questions.simulation(_rules(arguments), *_size(arguments))
    from war.analysis.report import run_report

    _mention_idle(arguments, idle_options(run.rules))
    with _progress(run.games) as on_progress:
        summary = questions.play(run, arguments.out, arguments.threads, on_progress)
    if arguments.json:
        _print_json(run_report(run, summary))
    else:
        from war import printing

        print(printing.simulation(run, summary, arguments.pace))


def _replay(arguments: Arguments) -> None:
    a = arguments
    game = questions.game_to_replay(_rules(a), _size(a)[0], a.game, a.a, a.b, a.file).finish()
    own_pack = game.deal.pack if a.game is None else None
    _mention_idle(a, idle_options(game.rules, own_pack))
    if a.json:
        _print_json(log.replay_report(game))
    else:
        print(textwrap.fill(paragraph(game.rules, own_pack), 100), end="\n\n")
        log.write_text(game, sys.stdout)


def _odds(arguments: Arguments) -> None:
    a = arguments
    run = questions.simulation(_rules(a), *_size(a))
    run = questions.odds_run(run, a.a, a.b, a.in_order, a.seen, a.aces, a.weight)
    from war.analysis.odds.known import odds_report

    _mention_idle(a, idle_options(run.rules, run.own_pack))
    with _progress(run.games) as on_progress:
        summary = questions.play(run, None, a.threads, on_progress)
    if a.json:
        _print_json(odds_report(run, summary))
    else:
        from war import printing

        print(printing.chances(run, summary, a.pace))


def _compare(arguments: Arguments) -> None:
    asked = questions.comparison(arguments.variants, arguments.seed, arguments.games, _rule_values(arguments))
    from war.analysis.compare.comparison import comparison_report
    from war.runs.blocks import complete

    with _progress(asked.games) as on_progress:
        result = complete(asked, arguments.threads, on_progress)
    if arguments.json:
        _print_json(comparison_report(asked, result))
    else:
        from war import printing

        print(printing.comparison(asked, result, arguments.pace))


def _published(arguments: Arguments) -> None:
    size = questions.read_size(*_size(arguments))
    from war.analysis.published import reproduction

    with _progress(sum(run.games for run in reproduction.claim_runs(*size))) as on_progress:
        findings = reproduction.rerun(*size, arguments.threads, on_progress)
    if arguments.json:
        _print_json(reproduction.published_report(findings))
    else:
        from war import printing

        print(printing.published(findings))


def main(words: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    if not words or words[0] == "app":
        launch(words[1:])
        return 0
    arguments, unknown = _parser().parse_known_args(words)
    if unknown:
        arguments.refuse(f"there is no flag or argument {quoted(unknown[0])}")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Old consoles lack the minus sign.
    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # Lets --out clean up.
    try:
        arguments.threads = questions.read_threads(getattr(arguments, "threads", None))
        arguments.pace = PACE.read("pace", getattr(arguments, "pace", PACE.default))
        arguments.job(arguments)
        sys.stdout.flush()
    except InputError as error:
        print(f"war: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("war: interrupted.", file=sys.stderr)
        return 130
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    finally:
        signal.signal(signal.SIGTERM, previous)
    return 0
