"""The kernels' speed, beside the readable engine's. Run with `python -m benchmarks.speed`.

Rounds are interleaved and the median is given, because shared machines change speed by the second.
"""

import argparse
import json
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import ROOT
from war.game.engine import CardTable, deal_game
from war.game.rules import Rules
from war.runs.blocks import complete
from war.runs.comebacks import ComebackRun
from war.runs.run import Run

GAMES = 300_000
OTHER_RULES = [Rules(shuffle="pile"), Rules(shuffle="never"), Rules(score="sum"), Rules(ties="aside")]
OTHER_RULES += [Rules(split="equal")]
SMALL_PACK = Rules(shuffle="never", ranks=4, suits=3, face_down=1)  # It has 369,600 deals.

# Only the public function is the same in every commit.
TIMER = f"""
import sys, time, war
for variant in sys.stdin:
    war.simulate(variant, games=1_000, threads=1)
    started = time.process_time()
    war.simulate(variant, games={GAMES}, threads=1)
    print(time.process_time() - started, flush=True)
"""
Timer = Callable[[str], float]
Figures = Iterator[tuple[str, float]]


class Speed(NamedTuple):
    """Dealing and the summary are included."""

    games_per_cpu_second: float
    games_per_second: float
    nanoseconds_per_turn: float  # Over the turns of the games that ended.


def speed(run: Run, threads: int = 1) -> Speed:
    run.play(1, 1)
    cpu, wall = time.process_time(), time.perf_counter()
    summary = complete(run, threads)
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    return Speed(run.games / cpu, run.games / wall, 1e9 * cpu / (summary.turns.mean * summary.ended))


def comebacks_cost(run: Run) -> float:
    """Processor time with the comebacks noted, against that without."""
    seconds = []
    for task in (ComebackRun.of(run), run):
        task.play(1, 1)
        started = time.process_time()
        complete(task, 1)
        seconds.append(time.process_time() - started)
    return seconds[0] / seconds[1]


def readable_speed(games: int = 100) -> float:
    rules, started = Rules(), time.process_time()
    for game in range(1, games + 1):
        for _ in CardTable(deal_game(rules, 1, game), rules, 1, game):
            pass
    return games / (time.process_time() - started)


def our_round(default: Speed) -> Figures:
    yield "default rules: games per CPU second", default.games_per_cpu_second
    yield "default rules: ns per turn", default.nanoseconds_per_turn
    for rules in OTHER_RULES:
        cost = speed(Run(rules, 1, GAMES)).nanoseconds_per_turn
        yield f"{rules.query}: cost per turn, against the default", cost / default.nanoseconds_per_turn
    for shuffle in ("trick", "pile", "never"):
        cost = comebacks_cost(Run(Rules(shuffle=shuffle), 1, GAMES))
        yield f"shuffle={shuffle}: cost with comebacks, against without", cost
    for players in (4, 6):
        games = speed(Run(Rules(players=players), 1, GAMES)).games_per_cpu_second
        yield f"players={players}: cost per game, against the default", default.games_per_cpu_second / games
    exact = Run.every_deal(SMALL_PACK)
    every, sampled = (speed(run).nanoseconds_per_turn for run in (exact, Run(SMALL_PACK, 1, exact.games)))
    yield "every deal of 12 cards: ns per turn", every
    yield "every deal of 12 cards: cost per turn, against sampling", every / sampled
    yield (
        "two threads against one",
        speed(Run(Rules(), 1, 2 * GAMES), 2).games_per_second / default.games_per_second,
    )
    yield "readable engine: games per CPU second", readable_speed()


def other_speed(command: str, copies: int) -> tuple[float, float]:
    """Another simulator's games per CPU second, and how many times a second its copies finish."""
    started = time.perf_counter()
    running = [subprocess.Popen(shlex.split(command), stdout=subprocess.PIPE) for _ in range(copies)]
    speeds = [json.loads(process.communicate()[0])["games_per_cpu_second"] for process in running]
    return speeds[0], copies / (time.perf_counter() - started)


def other_round(command: str, default: Speed) -> Figures:
    games, finishes = other_speed(command, 1)
    yield "the other simulator: games per CPU second", games
    yield "the kernel against the other simulator", default.games_per_cpu_second / games
    yield "the other simulator: two against one", other_speed(command, 2)[1] / finishes


@contextmanager
def timer(folder: Path) -> Iterator[Timer]:
    """CPU seconds for a variant's games, under the copy of the project in `folder`."""
    command, pipe = [sys.executable, "-c", TIMER], subprocess.PIPE
    with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True) as process:

        def seconds(variant: str) -> float:
            assert process.stdout is not None
            print(variant, file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield seconds


@contextmanager
def checked_out(commit: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE, check=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield Path(folder)


def commit_round(commit: str, ours: Timer, theirs: Timer) -> Figures:
    for variant in ("default", "shuffle=pile", "shuffle=never", "face_down=rank", "players=4"):
        yield f"{variant}: cost against {commit}", ours(variant) / theirs(variant)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--beside", metavar="COMMAND", help="a simulator that prints {games_per_cpu_second}")
    parser.add_argument("--against", metavar="COMMIT", help="an earlier commit, such as a release's")
    arguments = parser.parse_args()
    found: dict[str, list[float]] = defaultdict(list)
    with ExitStack() as stack:
        folders = [ROOT, stack.enter_context(checked_out(arguments.against))] if arguments.against else []
        timers = [stack.enter_context(timer(folder)) for folder in folders]
        for _ in range(arguments.rounds):
            default = speed(Run(Rules(), 1, GAMES))
            figures = [*other_round(arguments.beside, default)] if arguments.beside else []
            figures += our_round(default)
            figures += commit_round(arguments.against, *timers) if timers else []
            for name, value in figures:
                found[name].append(value)
    for name, values in found.items():
        print(f"{name:<58}{statistics.median(values):>12,.2f}   ({min(values):,.2f} to {max(values):,.2f})")


if __name__ == "__main__":
    main()
