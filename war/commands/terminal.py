"""What the commands' printed answers have in common."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tqdm import tqdm

from war.game.describe import count_of, paragraph

if TYPE_CHECKING:  # A replay prints with these too, and loads no Numba.
    from war.runs.run import Run

WIDTH = 100


@contextmanager
def progress(games: int) -> Iterator[Callable[[int], object]]:
    """A bar on standard error, if that is a terminal. Call what is yielded with each block's games."""
    with tqdm(
        total=games, unit=" games", unit_scale=True, leave=False, disable=None if games else True
    ) as bar:
        yield bar.update


def wrapped(*paragraphs: str | None) -> str:
    return "\n".join(textwrap.fill(text, WIDTH, break_on_hyphens=False) for text in paragraphs if text)


def heading(run: "Run", games: int) -> str:
    sample = f"{count_of(games, 'game')}, seed {run.seed}. Margins are 95%."
    size = f"All {games:,} deals. Figures are exact." if run.exact else sample
    return wrapped(paragraph(run.rules, run.own_pack, run.dealing.sizes), size)


def games_of_each(run: "Run", games: int) -> str:
    """What a table of variants rests on."""
    sample = f"{count_of(games, 'game')} each, seed {run.seed}. Margins are 95%."
    size = "Every deal once. Figures are exact." if run.exact else sample
    return f"{size} Lengths cover the games that ended."


def columns(rows: Sequence[Sequence[str]]) -> str:
    """A table of text, with each column as wide as its widest cell."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
