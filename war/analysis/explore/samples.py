"""A small run as one sample among others: its games one by one, and the samples dealt before it.

"Deal again" leads from seed 1 to a random seed that ends in 002, and from any other seed to the next. So a
seed's last three digits say which sample it is, and the earlier ones follow from the link alone.
"""

import secrets
from dataclasses import replace
from functools import lru_cache

from war.game.fast import kernel
from war.game.options import SEED
from war.runs.run import Run

MOST_DOTS = 50
MOST_EARLIER = 19
LARGEST_SAMPLE = 10_000
"""Beyond so many games the averages fall on one spot, and earlier samples are not played."""
SERIES = 1_000
LAST_SERIES = 2**32 // SERIES


def next_seed(seed: int) -> int:
    """The first is drawn by chance, so that pupils who open one link go on to different samples."""
    if 1 < seed % SERIES < SERIES - 1 and seed < LAST_SERIES * SERIES:
        return seed + 1
    return (1 + secrets.randbelow(LAST_SERIES - 1)) * SERIES + 2


def earlier(run: Run) -> list[Run]:
    """The latest of the samples before this one, oldest first and each of this one's size."""
    if run.known or run.games > LARGEST_SAMPLE:
        return []
    place = run.seed % SERIES
    seeds = [SEED.default, *range(run.seed - place + 2, run.seed)] if place > 1 else []
    return [replace(run, seed=seed) for seed in seeds[-MOST_EARLIER:]]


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
