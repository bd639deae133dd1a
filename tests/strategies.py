"""Hypothesis strategies, derived from the rules' own declarations."""

from hypothesis import strategies as st

from war.game.cards import Deal
from war.game.options import GAME_NUMBER, SEED
from war.game.rules import OPTIONS, Rules

# Games stay short enough for the readable engine. Large packs have tests of their own.
NARROWED = {"ranks": (2, 15), "turn_limit": (1, 60)}


def values(name):
    option = OPTIONS[name]
    numbers = [st.integers(*NARROWED.get(name, option.span))] if option.span else []
    return st.one_of(*numbers, st.sampled_from([option.default, *option.choices]))


rules = st.builds(Rules, **{name: values(name) for name in OPTIONS})
seeds = st.integers(*SEED.span)
game_numbers = st.integers(1, GAME_NUMBER.span[1] - 100)
hands = st.lists(st.sampled_from([0, 1, 2, 3, 11, 14, 200]), min_size=1, max_size=14).map(tuple)
deals = st.builds(Deal, st.tuples(hands, hands))
