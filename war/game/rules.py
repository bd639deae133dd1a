"""The house rules. `docs/rules.md` gives their exact meaning."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

from war.game.cards import ACE, MAX_CARDS, Pack
from war.game.errors import InputError, quoted
from war.game.options import Option, as_text

MAX_TURNS = 1_000_000
"""A game still going after this many turns, with no proof that it is endless, is `unfinished`."""

OUTCOMES = ("a", "b", "draw", "endless", "unfinished")
SORTED_PICKUPS = ("high-first", "low-first")
PICKUPS = {
    "winner-first": "Winner's card first",
    "loser-first": "Loser's card first",
    "a-first": "A's card first",
    "high-first": "High cards first",
    "low-first": "Low cards first",
}


def _rule(default: Any, label: str, **details: Any) -> Any:
    return field(default=default, metadata={"option": Option(default=default, label=label, **details)})


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One way to play War. Values are checked when it is built, and may be given as text."""

    face_down: int | str = _rule(
        2,
        "Face-down cards in a war",
        span=(0, 10),
        choices={"random": "1 to 3 at random", "rank": "The tied card's value"},
        help="How many cards each player lays face down after a tie, before turning up the next.",
    )
    shuffle: str = _rule(
        "trick",
        "Shuffling won cards",
        choices={"never": "Never shuffle", "trick": "Mix each trick", "pile": "Shuffle a side pile"},
        help="Won cards go under the hand in a fixed order, go under it mixed, or wait on a side pile "
        "that is shuffled when the hand runs out.",
    )
    pickup: str = _rule(
        "winner-first",
        "Order of picking up",
        choices=PICKUPS,
        help="Which cards go under the hand first, when won cards are never shuffled.",
    )
    war_order: str = _rule(
        "pairs",
        "Order of picking up a war",
        choices={
            "pairs": "In pairs, as laid",
            "stacks": "One player's stack, then the other's",
            "top-down": "In pairs, last laid first",
        },
        help="How a war's cards go under the hand, when they are neither mixed nor sorted.",
    )
    a_pickup: str = _rule(
        "same",
        "A's own pick-up habit",
        choices={"same": "Same as B", **PICKUPS},
        help="A puts won cards under in this order, unmixed, while B follows the table's rule.",
    )
    short: str = _rule(
        "lose",
        "Too few cards for a war",
        choices={
            "lose": "The short player loses",
            "draw": "The game is a draw",
            "fewer": "The short player lays fewer",
            "both-fewer": "Both lay fewer",
            "last-card": "The last card fights on",
        },
        help="What happens when a player cannot lay a whole war.",
    )
    ranks: int = _rule(
        13,
        "Ranks in the pack",
        span=(2, 64),
        help="Up to 13, the top ranks of an ordinary pack: 9 gives six to ace. Above 13, numbered cards.",
    )
    suits: int = _rule(4, "Suits", span=(1, 8), help="Copies of each rank. Two packs have 8.")
    jokers: int = _rule(0, "Jokers", span=(0, 4), help="Jokers beat every rank and tie with each other.")
    low_beats_high: bool = _rule(
        False,
        "Lowest card beats the highest",
        choices={True: "Yes", False: "No"},
        help="The lowest rank beats the highest rank, and no other. It does not beat a joker.",
    )
    turn_limit: int = _rule(
        0,
        "Turn limit",
        span=(0, MAX_TURNS),
        help="After this many turns, whoever holds more cards wins. 0 means no limit.",
    )

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            object.__setattr__(self, name, option.read(name, getattr(self, name)))
        if (size := self.ranks * self.suits + self.jokers) > MAX_CARDS:
            raise InputError(
                f"{self.ranks} ranks, {self.suits} suits and {self.jokers} jokers make {size} cards. "
                f"A pack holds at most {MAX_CARDS}."
            )

    @cached_property
    def _pack(self) -> Pack:
        values = range(ACE + 1 - self.ranks, ACE + 1) if self.ranks <= 13 else range(1, self.ranks + 1)
        cards = [value for value in values for _ in range(self.suits)] + [values.stop] * self.jokers
        return Pack(tuple(cards), values.stop if self.jokers else None)


OPTIONS: dict[str, Option] = {rule.name: rule.metadata["option"] for rule in fields(Rules)}
PACK_OPTIONS = ("ranks", "suits", "jokers")


def pack_of(rules: Rules) -> Pack:
    return rules._pack


def values_of(rules: Rules) -> dict[str, Any]:
    return {name: getattr(rules, name) for name in OPTIONS}


def changes(rules: Rules) -> dict[str, str]:
    """The options that are not at their defaults, as a link spells them."""
    return {
        name: as_text(value) for name, value in values_of(rules).items() if value != OPTIONS[name].default
    }


def with_values(rules: Rules, values: Mapping[str, Any]) -> Rules:
    for name in values:
        if name not in OPTIONS:
            raise InputError(f"There is no rule called {quoted(name)}. The rules are {', '.join(OPTIONS)}.")
    return replace(rules, **values)


def idle_options(rules: Rules, own_pack: Pack | None = None) -> set[str]:
    """The options that can have no effect under the others. A typed deal brings its `own_pack`."""
    idle = set(PACK_OPTIONS) if own_pack else set()
    fixed_orders = [rules.pickup] if rules.shuffle == "never" else []
    if not fixed_orders:
        idle.add("pickup")
    if rules.shuffle == "pile":
        idle.add("a_pickup")
    elif rules.a_pickup != "same":
        fixed_orders.append(rules.a_pickup)
    if all(order in SORTED_PICKUPS for order in fixed_orders):
        idle.add("war_order")
    if not (own_pack or pack_of(rules)).has_ties:
        idle |= {"face_down", "war_order", "short"}
    return idle


def effective(rules: Rules, own_pack: Pack | None = None) -> Rules:
    """The same game with every idle option at its default, so that equal games have equal rules."""
    idle = idle_options(rules, own_pack)
    if rules.shuffle == "never" and rules.a_pickup == rules.pickup:
        idle.add("a_pickup")
    return replace(rules, **{name: OPTIONS[name].default for name in idle})


def leaves_no_chance(rules: Rules) -> bool:
    """Whether the hands alone decide the rest of the game, so that a repeated position repeats for ever."""
    return rules.shuffle == "never" and rules.face_down != "random" and not rules.turn_limit
