"""Hypothesis strategies, derived from the rules' own declarations."""

from hypothesis import strategies as st

from war.game.cards import SEATS, Deal
from war.game.options import GAME_NUMBER, SEED
from war.game.rules import OPTIONS, Rules

# Games stay short enough for the readable engine, and limits low enough to be reached.
# Large packs have tests of their own.
NARROWED = {"ranks": (2, 15), "turn_limit": (1, 60), "war_limit": (1, 6)}


def values(name):
    option = OPTIONS[name]
    numbers = [st.integers(*NARROWED.get(name, option.span))] if option.span else []
    return st.one_of(*numbers, st.sampled_from([option.default, *option.choices]))


def _possible(chosen):
    return chosen["players"] <= chosen["ranks"] * chosen["suits"] + chosen["jokers"]


def rules_with(**fixed):
    """Any rules that have these values, or values from these strategies."""
    given = {name: v if isinstance(v, st.SearchStrategy) else st.just(v) for name, v in fixed.items()}
    chosen = st.fixed_dictionaries({name: values(name) for name in OPTIONS} | given)
    return chosen.filter(_possible).map(lambda chosen: Rules(**chosen))


rules = rules_with()
seeds = st.integers(*SEED.span)
game_numbers = st.integers(1, GAME_NUMBER.span[1] - 100)
hands = st.lists(st.sampled_from([0, 1, 2, 3, 11, 14, 200]), min_size=1, max_size=14).map(tuple)
deals = st.builds(Deal, st.lists(hands, min_size=2, max_size=len(SEATS)).map(tuple))
