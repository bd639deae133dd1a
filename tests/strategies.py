"""Hypothesis strategies, derived from the rules' own declarations."""

from hypothesis import strategies as st

from war.game.cards import SEATS, Deal
from war.game.options import GAME_NUMBER, SEED
from war.game.rules import OPTIONS, Rules

# Games stay short enough for the readable engine, and limits low enough to be reached.
# Large packs have tests of their own.
NARROWED = {"ranks": (2, 15), "turn_limit": (1, 60), "war_limit": (1, 6)}
_SHARED = ("suits", "jokers")


def values(name):
    option = OPTIONS[name]
    numbers = [st.integers(*NARROWED.get(name, option.span))] if option.span else []
    return st.one_of(*numbers, st.sampled_from([option.default, *option.choices]))


def _possible(chosen):
    uneven = chosen["split"] == "equal" and any(chosen[name] % chosen["players"] for name in _SHARED)
    return not uneven and chosen["players"] <= chosen["ranks"] * chosen["suits"] + chosen["jokers"]


def _shared_out(chosen, fixed):
    """Few packs share out equally, so the nearest that does is taken."""
    if chosen["split"] != "equal":
        return chosen
    players = chosen["players"]
    even = {name: chosen[name] // players * players for name in _SHARED if name not in fixed}
    return chosen | even | ({"suits": players} if even.get("suits") == 0 else {})


def rules_with(**fixed):
    """Any rules that have these values, or values from these strategies."""
    given = {name: v if isinstance(v, st.SearchStrategy) else st.just(v) for name, v in fixed.items()}
    chosen = st.fixed_dictionaries({name: values(name) for name in OPTIONS} | given)
    chosen = chosen.map(lambda chosen: _shared_out(chosen, fixed))
    return chosen.filter(_possible).map(lambda chosen: Rules(**chosen))


rules = rules_with()
seeds = st.integers(*SEED.span)
game_numbers = st.integers(1, GAME_NUMBER.span[1] - 100)
hands = st.lists(st.sampled_from([0, 1, 2, 3, 11, 14, 200]), min_size=1, max_size=14).map(tuple)
deals = st.builds(Deal, st.lists(hands, min_size=2, max_size=len(SEATS)).map(tuple))
