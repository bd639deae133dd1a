"""A class opens a link at once. Run with `python -m benchmarks.load`.

It starts its own server on 127.0.0.1, makes a fixed number of visits, and stops within half an hour.
"""

import argparse
import asyncio
import statistics
import subprocess
import time
from contextlib import AsyncExitStack
from itertools import product

import psutil

import war
from benchmarks import harness
from benchmarks.visitor import Visitor, visiting
from war.game.options import GAMES

CLASS_SIZE, CROWD = 30, 100
PARTS = ("class", "soak", "memory", "downloads")
WORST_LINKS = (
    "odds?section=predictors&ranks=64&suits=3",
    "odds?weight=0&ranks=49&suits=4&games=10M",
    "odds?cards=90&aces=2&ranks=49&suits=4&games=10M",
    "?ranks=64&suits=3&players=6&face_down=0&games=10M&open=lengths.weight",
    "compare?section=map&across=ranks&across_values=2..41&down=face_down&down_values=0..4&games=10M",
    "compare?section=bedtime&ranks=64&suits=3&minutes=600&games=10M",
    "compare?ranks=64&suits=3&games=10M",
    "replay?ranks=64&suits=3&shuffle=never&pickup=a-first&face_down=random&turn=1000000",
    "published?size=full",
)


class Load:
    def __init__(self, address: str, server: psutil.Process, visitors: list[Visitor]) -> None:
        self.address, self.server, self.visitors = address, server, visitors
        self.peak = 0.0

    async def watch_memory(self) -> None:
        while True:
            self.peak = max(self.peak, self.server.memory_info().rss / 2**20)
            await asyncio.sleep(0.02)

    def report(self, name: str, seconds: list[float]) -> None:
        errors = [error for visitor in self.visitors for error in visitor.errors]
        typical, slowest = statistics.median(seconds), max(seconds)
        print(
            f"{name:<44}median {typical:5.2f} s, slowest {slowest:5.1f} s, peak {self.peak:3.0f} MiB",
            *errors,
            flush=True,
        )
        self.peak = 0

    async def cores_busy(self) -> float:
        self.server.cpu_percent()
        await asyncio.sleep(1)
        return self.server.cpu_percent() / 100

    async def idle(self) -> None:
        """Wait until the server has finished playing ahead."""
        for _ in range(60):
            if await self.cores_busy() < 0.1:
                return

    async def a_class(self, seed: int) -> None:
        """Its waits are set beside the time that `war simulate` takes for as many games."""
        grid = product(range(5), ("never", "trick", "pile"), ("lose", "fewer"))
        rules = ["face_down={}&shuffle={}&short={}".format(*values) for values in grid]
        await self.idle()
        started = time.perf_counter()
        command = await asyncio.create_subprocess_exec(
            *harness.WAR, "simulate", "--games", str(CLASS_SIZE * GAMES.default), stdout=subprocess.DEVNULL
        )
        await command.wait()
        floor = time.perf_counter() - started
        async with visiting(self.address) as one, visiting(self.address) as two:
            long = [
                asyncio.create_task(v.open(f"?games=10M&seed={10 * seed + n}"))
                for n, v in enumerate((one, two))
            ]
            await asyncio.sleep(1)
            seconds = await asyncio.gather(
                *(v.open(f"?{r}&seed={seed}") for v, r in zip(self.visitors, rules, strict=True))
            )
            self.report("30 change rules, beside two long runs", seconds)
            charts = max(visitor.first_chart for visitor in self.visitors)
            print(
                f"{'  against war simulate':<44}{floor:.1f} s: the slowest answer {max(seconds) / floor:.2f} "
                f"times that, the slowest first chart {charts / floor:.2f} times"
            )
            for task in long:
                task.cancel()
        wrong = sum(
            f">{war.simulate(r, seed=seed)['turns']['median']} turns<" not in v.html
            for v, r in zip(self.visitors, rules, strict=True)
        )
        print(f"{'  shown an answer not their own':<44}{wrong}")

    async def worst_links(self, seconds: float) -> None:
        """A crowd on each link, all with different runs, for so many seconds or until they are answered."""
        for link in WORST_LINKS:
            async with AsyncExitStack() as stack:
                crowd = [await stack.enter_async_context(visiting(self.address)) for _ in range(CROWD)]
                waits = await asyncio.gather(
                    *(v.open(f"{link}&seed={n}&jokers={n % 5}", seconds) for n, v in enumerate(crowd))
                )
                self.visitors[0].errors += [error for visitor in crowd for error in visitor.errors]
                self.report(f"{CROWD} on /{link}\n{'':<44}", waits)

    async def leaving(self) -> None:
        for way in ("changes the rules", "leaves the page", "closes the tab"):
            async with visiting(self.address) as visitor:
                await self.idle()
                await visitor.open("?games=10M&ranks=64&suits=1&shuffle=never", watch_for=1)
                if way != "closes the tab":
                    await visitor.open("?games=10" if way == "changes the rules" else "replay?example=family")
                else:
                    await visitor.socket.close()
                await asyncio.sleep(0.3)
                print(f"{'cores busy once a visitor ' + way:<44}{await self.cores_busy():.2f}")

    async def downloads(self) -> None:
        async def fetch(visitor: Visitor) -> float:
            started = time.perf_counter()
            if await visitor.download("Every game (CSV)") < 20_000_000:
                visitor.errors.append("a download was cut short")
            return time.perf_counter() - started

        takers, others = self.visitors[:6], self.visitors[6:10]
        await asyncio.gather(*(v.open(f"?games=1M&seed={700 + n}") for n, v in enumerate(takers)))
        fetching = asyncio.gather(*map(fetch, takers))
        await asyncio.gather(*(visitor.open("?games=1000") for visitor in others))
        small = []
        while not fetching.done():
            await asyncio.sleep(0.3)
            small += await asyncio.gather(*(visitor.csv("lengths") for visitor in others))
        self.report("6 download a million rows each", await fetching)
        print(f"{'  a small CSV meanwhile':<44}slowest {max(small):.1f} s")

    async def soak(self, runs: int) -> None:
        async def wander(place: int) -> list[float]:
            seconds = []
            for batch in range(place * 20, runs, 4 * 20):  # A new visitor every 20 runs.
                async with visiting(self.address) as visitor:
                    for n in range(batch, batch + 20):
                        page = ("?", "?", "?", "odds?", "replay?", "compare?")[n % 6]
                        seconds.append(
                            await visitor.open(f"{page}games=20000&seed={10_000 + n}&face_down={n % 4}")
                        )
                    self.visitors[0].errors += visitor.errors
            return seconds

        self.report(
            f"{runs:,} different runs",
            [s for part in await asyncio.gather(*map(wander, range(4))) for s in part],
        )


async def run(address: str, server: psutil.Process, asked: argparse.Namespace) -> None:
    async with AsyncExitStack() as stack, asyncio.timeout(1800):
        load = Load(
            address, server, [await stack.enter_async_context(visiting(address)) for _ in range(CLASS_SIZE)]
        )
        watching = asyncio.create_task(load.watch_memory())
        load.report(
            "warming up", [await load.visitors[0].open(link) for link in ("?", "odds?", "compare?", "?")]
        )
        if "class" in asked.parts:
            same = await asyncio.gather(*(visitor.open("?seed=500") for visitor in load.visitors))
            load.report("30 open the same link", same)
            for seed in (91, 92):
                await load.a_class(seed)
            await load.leaving()
        if "soak" in asked.parts:
            await load.soak(asked.runs)
        if "memory" in asked.parts:
            await load.worst_links(asked.seconds)
        if "downloads" in asked.parts:
            await load.downloads()  # Last, when the caches are full.
        watching.cancel()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--runs", type=int, default=1_000, help="how many different runs the soak makes")
    parser.add_argument("--seconds", type=float, default=20, help="how long a crowd stays on each link")
    asked = parser.parse_args()
    with harness.server() as (address, process):
        asyncio.run(run(address, psutil.Process(process.pid), asked))


if __name__ == "__main__":
    main()
