"""The links in `docs/lesson.md` show what it says that they do."""

import re
from pathlib import Path

import numpy as np
import pytest

from tests.pages import Page

LINKS = re.findall(r"`(/[^`]*)`", (Path(__file__).parents[3] / "docs/lesson.md").read_text("utf-8"))
SHOWN = [
    "Shuffle the pack",
    "24 cards",
    "Your 10 games average 3.9 minutes",
    "A game (tap to watch)",
    "The last 10 samples of 100 games averaged",
    "95 in 100 samples of 10 games average",
    "adds them",
    "sums in a typical game",
    "Each player does about 9 sums",
    "10 minutes",
    "halves every",
    "All 34,650 deals: exact",
    "our own inference",
]


@pytest.mark.slow
@pytest.mark.parametrize(("link", "words"), [*zip(LINKS, SHOWN, strict=True)])
def test_each_step_opens_on_its_subject(link, words):
    page = Page(f"{link}&games=500" if link.startswith("/odds") else link)  # It tries many changes of rule.
    assert not page.texts(".war-notice")
    assert words in page.text


def test_a_hundred_times_the_games_leaves_about_a_tenth_of_the_scatter():
    def scatter(games):
        *_, earlier, latest = Page(LINKS[4].replace("=100&", f"={games}&")).charts["lengths"]["figure"][
            "data"
        ]
        return np.std(earlier["x"] + latest["x"])

    assert 5 < scatter(10) / scatter(1_000) < 20
