"""A small run as one sample among others: its games one by one, and the samples dealt before it.

"Deal again" steps through a series of seeds, so the earlier samples follow from the link alone. A series lies
above `FIRST_SERIES`, clear of the seeds that people type. Its seeds end in 002, 003 and so on if it carries
on from the default seed, and otherwise in 501, 502 and so on.
"""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from war.analysis import words
from war.game.describe import count_of, listed
from war.game.fast import kernel
from war.game.options import SEED
from war.runs.run import Run

MOST_DOTS = 50
SMALL = 100
"""So few games show little of their rules, and are drawn over the outline of many."""
MOST_EARLIER = 19
LARGEST_SAMPLE = 10_000
"""Beyond so many games the averages fall on one spot, and earlier samples are not played."""
FIRST_SERIES = 4_000_000_000
SERIES = 290_000
"""So many thousands of seeds fit between that and the last seed."""


def next_seed(seed: int, dealer: str) -> int:
    """Each `dealer` begins a series of their own, so that pupils who open one link get different samples."""
    if _in_series(seed) and _in_series(seed + 1):
        return seed + 1
    series = FIRST_SERIES + 1_000 * (zlib.crc32(f"{dealer} {seed}".encode()) % SERIES)
    return series + (2 if seed == SEED.default else 501)


def _in_series(seed: int) -> bool:
    return 0 < seed - FIRST_SERIES < 1_000 * SERIES and seed % 1_000 not in (0, 1, 500)


def earlier(run: Run) -> list[Run]:
    """The latest of the samples before this one, oldest first and each of this one's size."""
    if run.known or run.games > LARGEST_SAMPLE or not _in_series(run.seed):
        return []
    seeds = range(run.seed - run.seed % 500 + 1, run.seed)[-MOST_EARLIER:]
    return [replace(run, seed=SEED.default if seed % 1_000 == 1 else seed) for seed in seeds]


@lru_cache(maxsize=256)
def each_game(run: Run, unit: str) -> dict[int, int]:
    """Of a sample small enough for dots, each game that ended: its turns, or for minutes its cards laid."""
    if run.known or run.games > MOST_DOTS:
        return {}
    rows = run.rows(1, run.games)
    if len(rows) < run.games:  # They take too long for one block.
        return {}
    column = "turns" if unit == "turns" else "cards_laid"
    return {game: int(row[column]) for game, row in enumerate(rows, 1) if row["outcome"] <= kernel.DRAW}


def so_far(means: Sequence[float], games: int, unit: str) -> str | None:
    """The averages of the samples dealt, this one's last."""
    if len(means) < 2:
        return None
    figures = listed([words.plain(mean, int(max(means) < 100)).replace(",", "") for mean in means])
    return f"The last {len(means)} samples of {count_of(games, 'game')} averaged {figures} {unit}."
