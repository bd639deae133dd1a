"""Many visitors at once. Run with `python -m benchmarks.load [PART ...]`, on a server that it starts itself.

class    30 pupils change the rules together
crowd    a light visitor's wait on each page, while 100 heavy ones are on it
soak     memory over thousands of visits
peak     memory with every cache full, 100 visitors and six large downloads
"""

import argparse
import asyncio
import statistics
import subprocess
import time
from collections.abc import Awaitable
from contextlib import AsyncExitStack
from itertools import count, product
from urllib.parse import parse_qsl

import psutil

import war
from benchmarks import harness
from benchmarks.visitor import fetch, visit, visiting
from war.game.options import GAMES

CLASS_SIZE, CROWD = 30, 100
PARTS = ("class", "crowd", "soak", "peak")
MAP = "compare?section=map&across=ranks&across_values=2..50&down=suits&down_values=1..4&games=10M"
WORST_LINKS = (
    "odds?section=predictors&ranks=64&suits=3",
    "odds?weight=0&ranks=49&suits=4&games=10M",
    "odds?cards=90&aces=2&ranks=49&suits=4&games=10M",
    "odds?section=comebacks&ranks=64&suits=3&games=10M",
    "?ranks=64&suits=3&players=6&face_down=0&games=10M&open=lengths.weight",
    MAP,
    "odds?played=0&ranks=64&suits=3&minutes=600&games=10M",
    "compare?ranks=64&suits=3&games=10M",
    "replay?ranks=64&suits=3&shuffle=never&pickup=a-first&face_down=random&turn=1000000",
    "published?size=full",
)


class Load:
    def __init__(self, address: str, server: psutil.Process) -> None:
        self.address, self.server = address, server
        self.seeds, self.peak = count(100), 0.0

    @property
    def memory(self) -> float:
        return self.server.memory_info().rss / 2**20

    async def watch_memory(self) -> None:
        while True:
            self.peak = max(self.peak, self.memory)
            await asyncio.sleep(0.02)

    def report(self, name: str, seconds: list[float]) -> None:
        typical, slowest = statistics.median(seconds), max(seconds)
        print(f"{name:<44}median {typical:5.2f} s, slowest {slowest:5.2f} s, peak {self.peak:3.0f} MiB")
        self.peak = 0

    async def visit(self, link: str, watch_for: float = 180) -> float:
        seconds, errors = await visit(self.address, link, watch_for)
        for error in errors:
            print("ERROR", error)
        return seconds

    def crowd(self, links: tuple[str, ...], stay: float) -> Awaitable[list[float]]:
        """All with different runs, for so many seconds or until they are answered."""
        own = (f"{links[n % len(links)]}&seed={next(self.seeds)}&jokers={n // 3 % 5}" for n in range(CROWD))
        return asyncio.gather(*(self.visit(link, stay) for link in own))

    async def cores_busy(self) -> float:
        self.server.cpu_percent()
        await asyncio.sleep(1)
        return self.server.cpu_percent() / 100

    async def idle(self, seconds: int = 1) -> None:
        """Wait until the server has had nothing to do for so long."""
        quiet = 0
        while quiet < seconds:
            quiet = quiet + 1 if await self.cores_busy() < 0.1 else 0

    async def a_class(self) -> None:
        """Its waits are set beside the time that `war simulate` takes for as many games."""
        grid, seed = product(range(5), ("never", "trick", "pile"), ("lose", "fewer")), next(self.seeds)
        rules = ["face_down={}&shuffle={}&short={}".format(*values) for values in grid]
        await self.idle()
        started = time.perf_counter()
        command = await asyncio.create_subprocess_exec(
            *harness.WAR, "simulate", "--games", str(CLASS_SIZE * GAMES.default), stdout=subprocess.DEVNULL
        )
        await command.wait()
        floor = time.perf_counter() - started
        async with AsyncExitStack() as stack:
            pupils = [await stack.enter_async_context(visiting(self.address)) for _ in rules]
            self.report("30 open the same link", await asyncio.gather(*(v.open("?seed=50") for v in pupils)))
            long = [asyncio.create_task(self.visit(f"?games=10M&seed={next(self.seeds)}")) for _ in range(2)]
            await asyncio.sleep(1)
            pairs = list(zip(pupils, rules, strict=True))
            seconds = await asyncio.gather(*(pupil.open(f"?{own}&seed={seed}") for pupil, own in pairs))
            for task in long:
                task.cancel()
        self.report("30 change rules, beside two long runs", seconds)
        charts = max(pupil.first_chart for pupil in pupils)
        print(
            f"{'  against war simulate':<44}{floor:.1f} s: the slowest answer {max(seconds) / floor:.2f} "
            f"times that, the slowest first chart {charts / floor:.2f} times"
        )
        played = [dict(parse_qsl(pupil.reply["query"])).get("games", GAMES.default) for pupil in pupils]
        medians = (  # A run that met the time limit has fewer games.
            (pupil, war.simulate(own, games=int(games), seed=seed)["turns"]["median"])
            for (pupil, own), games in zip(pairs, played, strict=True)
        )
        wrong = sum(f"{median:,} turns" not in pupil.html for pupil, median in medians)
        print(f"{'  shown an answer not their own':<44}{wrong}")

    async def leaving(self) -> None:
        for way in ("changes the rules", "leaves the page", "closes the tab"):
            async with visiting(self.address) as visitor:
                await self.idle()
                await visitor.open("?games=10M&ranks=64&suits=1&shuffle=never", watch_for=1)
                if way != "closes the tab":
                    await visitor.open("?games=10" if way == "changes the rules" else "replay?example=family")
            await asyncio.sleep(1)
            print(f"{'cores busy a second after a visitor ' + way:<56}{await self.cores_busy():.2f}")
        crowd = [
            asyncio.create_task(fetch(f"{self.address}/{MAP}&seed={next(self.seeds)}")) for _ in range(CROWD)
        ]
        await asyncio.sleep(0.3)
        for request in crowd:
            request.cancel()
        await asyncio.sleep(1)
        print(f"{f'cores busy a second after {CROWD} hang up':<56}{await self.cores_busy():.2f}")

    async def light_among_heavy(self, stay: float) -> None:
        """A newcomer asks for 500 new games again and again, for as long as the crowd stays."""
        for heavy in (*WORST_LINKS, "?games=10M"):

            def light(page: str = heavy.partition("?")[0]) -> Awaitable[float]:
                return self.visit(f"{page}?games=500&seed={next(self.seeds)}")

            await self.idle()
            alone = statistics.median([await light() for _ in range(3)])
            crowd, seconds = asyncio.ensure_future(self.crowd((heavy,), stay)), []
            while not crowd.done():
                seconds.append(await light())
                await asyncio.sleep(0.5)
            self.report(f"/{heavy}\n{f'  idle {alone:.2f} s':<44}", seconds)

    async def soak(self, visits: int) -> None:
        """Four at a time, each to a run of their own. Memory is read after each tenth of the visits."""
        pages = ("?", "?players=3&", "?", "odds?", "replay?", "compare?", "odds?aces=3&")

        async def wander(left: int) -> None:
            for _ in range(left):
                n = next(self.seeds)
                await self.visit(f"{pages[n % len(pages)]}games=2000&seed={n}&face_down={n % 4}")

        for tenth in range(1, 11):
            await asyncio.gather(*(wander(visits // 40) for _ in range(4)))
            held = f"{self.memory:.0f} MiB, {self.server.num_fds()} open files"
            print(f"{f'after {visits // 40 * 4 * tenth:,} visits':<44}{held}")

    async def peak_memory(self, stay: float) -> None:
        """The crowds fill the caches, and the last of them stays through the downloads."""
        for link in WORST_LINKS:
            self.report(f"{CROWD} on /{link}\n{'':<44}", await self.crowd((link,), stay))

        async def download(name: str, query: str, least: int) -> float:
            started = time.perf_counter()
            if await fetch(f"{self.address}/data/{name}?{query}") < least:
                print("ERROR a download was cut short")
            return time.perf_counter() - started

        queries = [f"games=1M&seed={next(self.seeds)}" for _ in range(6)]
        await asyncio.gather(*(self.visit(f"?{query}") for query in queries))
        files = asyncio.gather(*map(download, ["games.csv", "games.parquet"] * 3, queries, [10**6] * 6))
        crowd, small = asyncio.ensure_future(self.crowd(WORST_LINKS, 2 * stay)), []
        while not files.done():
            small.append(await download("games.csv", "games=1000", 10**4))
            await asyncio.sleep(1)
        await crowd
        self.report(f"6 download a million rows, among {CROWD}", await files)
        print(f"{'  a small download meanwhile':<44}slowest {max(small):.1f} s")


async def run(load: Load, asked: argparse.Namespace) -> None:
    watching = asyncio.create_task(load.watch_memory())
    await load.idle(5)
    load.report("warming up", [await load.visit(link) for link in ("?", "odds?", "compare?", "?")])
    for part in asked.parts or PARTS:
        if part == "class":
            await load.a_class()
            await load.leaving()
        elif part == "crowd":
            await load.light_among_heavy(asked.seconds)
        elif part == "soak":
            await load.soak(asked.visits)
        else:
            await load.peak_memory(asked.seconds)
    watching.cancel()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", help="by default all of them, on one server")
    parser.add_argument("--visits", type=int, default=4_000, help="how many the soak makes")
    parser.add_argument("--seconds", type=float, default=8, help="how long a crowd stays")
    asked = parser.parse_args()
    if not set(asked.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    with harness.server() as (address, process):
        asyncio.run(run(Load(address, psutil.Process(process.pid)), asked))


if __name__ == "__main__":
    main()
