"""Moved to `war.analysis.explore.seat_sentences`."""

from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    return getattr(import_module("war.analysis.explore.seat_sentences"), name)
