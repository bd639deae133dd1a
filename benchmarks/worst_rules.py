"""Search the rules for the slowest games, then ask every page for the worst of them.

Run with `python -m benchmarks.worst_rules`. A run can be cancelled only between blocks, so the slowest
block is how long that can take.
"""

import asyncio
import random
import time
from typing import Any

import psutil

from benchmarks import harness
from benchmarks.visitor import visiting
from war.game.errors import InputError
from war.game.rules import OPTIONS, Rules, effective
from war.game.variants import write_variant
from war.runs.blocks import FIRST_BLOCK
from war.runs.run import Run

SWEEP = 1_500
PAGES = (
    "?",
    "compare?",
    "compare?section=map&",
    "compare?section=bedtime&minutes=600&pace=0.1&",
    "compare?section=strategy&",
    "odds?weight=0&",
    "odds?section=predictors&",
    "replay?",
)


def random_rules(chance: random.Random) -> Rules:
    """The ends of each span are favoured, since that is where the worst rules lie."""
    values: dict[str, Any] = {}
    for name, option in OPTIONS.items():
        low, high = map(int, option.span or (0, 0))
        values[name] = chance.choice(
            [*option.choices, *([low, high, chance.randint(low, high)] if option.span else [])]
        )
    try:
        return effective(Rules(**values))
    except InputError:
        return random_rules(chance)


def sweep() -> list[Rules]:
    chance, found = random.Random(1), []
    Run(Rules(), 1, 1).play(1, 1)
    for rules in dict.fromkeys(random_rules(chance) for _ in range(SWEEP)):
        started = time.thread_time()
        summary = Run(rules, 1, 0).play(1, FIRST_BLOCK)
        seconds = time.thread_time() - started
        found.append((seconds, seconds / summary.games, rules))
    block, game = max(found, key=lambda case: case[0]), max(found, key=lambda case: case[1])
    print(f"{len(found):,} sets of rules")
    print(f"slowest block: {1000 * block[0]:.0f} ms, {write_variant(block[2])}")
    print(f"slowest games: {1000 * game[1]:.0f} ms each, {write_variant(game[2])}")
    return [game[2], Rules(ranks=50, shuffle="never", pickup="a-first", face_down=0)]


async def visit_pages(address: str, server: psutil.Process, worst: list[Rules]) -> None:
    async with visiting(address) as visitor:
        for link in ("?games=1000", "odds?games=1000"):
            await visitor.open(link)
        for rules in worst:
            print(write_variant(rules))
            for page in PAGES:
                first = await visitor.open(f"{page}games=10M&{write_variant(rules)}", watch_for=0)
                leaving = await visitor.open("?games=1000")
                await asyncio.sleep(0.5)
                busy, memory = server.cpu_percent(0.3) / 100, server.memory_info().rss / 2**20
                print(
                    f"  /{page:<48}drawn in {first:4.1f} s, left in {leaving:.2f} s, then {busy:.1f} "
                    f"cores, {memory:.0f} MiB",
                    flush=True,
                )
        seconds = await visitor.open(f"?games=10M&{write_variant(worst[0])}")
        print(f"left alone, the slowest stops after {seconds:.0f} s: {visitor.answer}", *visitor.errors)


def main() -> None:
    worst = sweep()
    with harness.server() as (address, process):
        asyncio.run(visit_pages(address, psutil.Process(process.pid), worst))


if __name__ == "__main__":
    main()
