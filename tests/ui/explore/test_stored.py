"""Links with a class's own games, or with samples dealt again, keep their figures for good."""

import json
from pathlib import Path

import pytest

from tests.pages import Page

STORED = (Path(__file__).parents[2] / "stored/explore_links.jsonl").read_text("utf-8").splitlines()


def marked(link):
    """Where the length chart's dots and triangles stand, a list for each kind."""
    return [trace["x"] for trace in Page(link).charts["lengths"]["figure"]["data"] if "yaxis" in trace]


@pytest.mark.parametrize("stored", [*map(json.loads, STORED)], ids=lambda stored: stored["link"])
def test_a_stored_link_marks_the_same_games(stored):
    assert marked(stored["link"]) == stored["marks"]
