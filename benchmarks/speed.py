"""The kernel's speed, beside the readable engine's. Run with `python -m benchmarks.speed`.

Rounds are interleaved and the median is given, because shared machines change speed by the second.
"""

import argparse
import json
import shlex
import statistics
import subprocess
import time
from collections import defaultdict

from war.game.engine import Table, deal_game
from war.game.rules import Rules
from war.runs.blocks import complete
from war.runs.run import Run

GAMES = 300_000


def kernel_round(rules: Rules, threads: int) -> tuple[float, float, float]:
    """Games per CPU second, games per second and CPU nanoseconds per turn, summary included."""
    cpu, wall = time.process_time(), time.perf_counter()
    summary = complete(Run(rules, 1, GAMES * threads), threads)
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    return summary.games / cpu, summary.games / wall, 1e9 * cpu / (summary.turns.mean * summary.ended)


def readable_round(games: int = 100) -> float:
    rules, started = Rules(), time.process_time()
    for game in range(1, games + 1):
        for _ in Table(deal_game(rules, 1, game), rules, 1, game):
            pass
    return games / (time.process_time() - started)


def other_round(command: str, copies: int) -> tuple[float, float]:
    """Another simulator's games per CPU second, and how many times a second its copies finish."""
    started = time.perf_counter()
    running = [subprocess.Popen(shlex.split(command), stdout=subprocess.PIPE) for _ in range(copies)]
    speeds = [json.loads(process.communicate()[0])["games_per_cpu_second"] for process in running]
    return speeds[0], copies / (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--beside", metavar="COMMAND", help="a simulator that prints {games_per_cpu_second}")
    arguments = parser.parse_args()
    complete(Run(Rules(), 1, 1))
    found: dict[str, list[float]] = defaultdict(list)
    for _ in range(arguments.rounds):
        other = other_round(arguments.beside, 1) if arguments.beside else None
        per_cpu, per_second, per_turn = kernel_round(Rules(), 1)
        found["default rules: games per CPU second"].append(per_cpu)
        found["default rules: ns per turn"].append(per_turn)
        for shuffle in ("pile", "never"):
            cost = kernel_round(Rules(shuffle=shuffle), 1)[2]
            found[f"shuffle={shuffle}: cost per turn, against the default"].append(cost / per_turn)
        found["two threads against one"].append(kernel_round(Rules(), 2)[1] / per_second)
        found["readable engine: games per CPU second"].append(readable_round())
        if other:
            found["the other simulator: games per CPU second"].append(other[0])
            found["the kernel against the other simulator"].append(per_cpu / other[0])
            found["the other simulator: two against one"].append(
                other_round(arguments.beside, 2)[1] / other[1]
            )
    for name, values in found.items():
        print(f"{name:<52}{statistics.median(values):>12,.2f}   ({min(values):,.2f} to {max(values):,.2f})")


if __name__ == "__main__":
    main()
