"""A class opens a link at once. Run with `python -m benchmarks.load`.

It starts its own server on 127.0.0.1, makes a fixed number of visits, and stops within twenty minutes.
"""

import argparse
import asyncio
import statistics
import time
from contextlib import AsyncExitStack
from itertools import product

import psutil

import war
from benchmarks import harness
from benchmarks.visitor import Visitor, visiting

CLASS_SIZE = 30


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

    async def a_class(self) -> None:
        self.report(
            "30 open the same link", await asyncio.gather(*(v.open("?seed=500") for v in self.visitors))
        )
        async with visiting(self.address) as one, visiting(self.address) as two:
            long = [
                asyncio.create_task(v.open(f"?games=10M&seed={900 + n}")) for n, v in enumerate((one, two))
            ]
            await asyncio.sleep(1)
            grid = product(range(5), ("never", "trick", "pile"), ("lose", "fewer"))
            rules = ["face_down={}&shuffle={}&short={}".format(*values) for values in grid]
            seconds = await asyncio.gather(
                *(v.open(f"?{r}") for v, r in zip(self.visitors, rules, strict=True))
            )
            self.report("30 change rules, beside two long runs", seconds)
            self.report("the two runs of 10 million", await asyncio.gather(*long))
        wrong = sum(
            f" {war.simulate(r)['turns']['median']} turns" not in v.answer
            for v, r in zip(self.visitors, rules, strict=True)
        )
        print(f"{'visitors shown an answer not their own':<44}{wrong}")

    async def leaving(self) -> None:
        for way in ("changes the rules", "leaves the page", "closes the tab"):
            async with visiting(self.address) as visitor:
                await visitor.open("?games=10M&ranks=64&suits=1&shuffle=never", watch_for=1)
                if way != "closes the tab":
                    await visitor.open(
                        "?games=1000" if way == "changes the rules" else "replay?example=family"
                    )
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
        while not fetching.done():
            await asyncio.gather(asyncio.sleep(0.3), *(visitor.open("?games=1000") for visitor in others))
        self.report("6 download a million rows each", await fetching)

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


async def run(address: str, server: psutil.Process, soak: int) -> None:
    async with AsyncExitStack() as stack, asyncio.timeout(1200):
        load = Load(
            address, server, [await stack.enter_async_context(visiting(address)) for _ in range(CLASS_SIZE)]
        )
        watching = asyncio.create_task(load.watch_memory())
        load.report(
            "warming up", [await load.visitors[0].open(link) for link in ("?", "odds?", "compare?", "?")]
        )
        await load.a_class()
        await load.leaving()
        await load.soak(soak)
        await load.downloads()  # Last, when the caches are full.
        watching.cancel()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--soak", type=int, default=2_000, help="how many different runs")
    soak = parser.parse_args().soak
    with harness.server() as (address, process):
        asyncio.run(run(address, psutil.Process(process.pid), soak))


if __name__ == "__main__":
    main()
