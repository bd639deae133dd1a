"""Games played on the readable engine, shared between visitors in a cache bounded by bytes."""

import threading

import streamlit as st
from cachetools import LRUCache

from war.game.cards import Deal
from war.game.recording import Recording
from war.game.rules import Rules, effective

_CACHE: LRUCache[object, Recording] = LRUCache(24 * 2**20, lambda game: game.nbytes + 6_000)
# The engine is plain Python. One slice of it at a time leaves the other visitors' pages their share.
_ENGINE = threading.Lock()


def recorded(deal: Deal, rules: Rules, seed: int, game: int) -> Recording:
    """The finished game. A long one shows its progress, and stops if the visitor moves on."""
    key = (deal, effective(rules, deal.pack), seed, game)
    status, slices = st.empty(), 0
    with _ENGINE:
        recording = _CACHE.get(key) or Recording(deal, rules, seed, game)
    while True:
        with _ENGINE:
            more = recording.advance()
            _CACHE[key] = recording  # Each time, so that the cache knows how large it has grown.
        if not more:
            break
        if (slices := slices + 1) % 8 == 0:
            status.info(f"This is a long game. Playing it through: {recording.turns:,} turns so far…")
    status.empty()
    return recording
