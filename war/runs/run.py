"""A run is a value: the cache key, the link and a download's provenance."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol, Self, TypeVar

from war.game.cards import Pack
from war.game.errors import InputError
from war.game.every_deal import why_not_every_deal
from war.game.fast import batch
from war.game.fast.dealing import Dealing, EqualShares, EveryDeal, Holding, KnownHands, Scored, Seen
from war.game.fast.kernel import Cards, Records
from war.game.rules import (
    MAX_TURNS,
    PACK_OPTIONS,
    Features,
    Rules,
    effective,
    features,
    hand_sizes,
    leaves_no_chance,
    pack_of,
    seated,
    seats_are_alike,
)
from war.runs.summary import Summary


class Result(Protocol):
    """What is kept of consecutive games. Adding the next games' result gives the result of them all."""

    @property
    def games(self) -> int: ...

    @property
    def nbytes(self) -> int: ...

    def __add__(self, other: Self) -> Self: ...


R_co = TypeVar("R_co", bound=Result, covariant=True)


class Task(Protocol[R_co]):
    """Games to play. It must be a frozen dataclass with `games` among its fields."""

    @property
    def games(self) -> int: ...

    def play(self, first: int, count: int) -> R_co:
        """The result of `count` games from number `first`, or of fewer if they take long."""


@dataclass(frozen=True)
class Run:
    """Games 1 to `games`. Runs that differ only in options with no effect are equal."""

    rules: Rules = field(compare=False)
    seed: int
    games: int
    known: Dealing | None = None
    played_rules: Rules = field(init=False)

    def __post_init__(self) -> None:
        if self.known:
            object.__setattr__(self, "rules", seated(self.rules, self.known.players))
        if self.known and self.rules.split == "equal" and not isinstance(self.known, EqualShares):
            if isinstance(self.known, Seen | Holding) or getattr(self.known, "score", None) == "sum":
                raise InputError("With equal shares (split=equal), every hand holds the same cards.")
            # The hands are typed or the game is under way, so nothing should be said of sharing the pack.
            object.__setattr__(self, "rules", replace(self.rules, split="random"))
        played = effective(self.rules, self.own_pack)
        if self.known and not self.own_pack and self.known.sizes != hand_sizes(self.rules):
            # With hands of other sizes, what is idle is as for a typed deal. But the pack is the rules' own.
            pack = {name: getattr(self.rules, name) for name in PACK_OPTIONS}
            played = replace(effective(self.rules, self.known.pack), **pack)
        object.__setattr__(self, "played_rules", played)

    @classmethod
    def every_deal(cls, rules: Rules, seed: int = 1) -> Self:
        """Each distinct deal once. The `seed` is only carried along."""
        if reason := why_not_every_deal(rules):
            raise InputError(reason)
        dealing = EveryDeal(pack_of(rules), hand_sizes(rules))
        return cls(rules, seed, dealing.count, dealing)

    @property
    def exact(self) -> bool:
        """Whether these games are all the deals that there are."""
        return isinstance(self.known, EveryDeal) and self.games == self.known.count

    @property
    def is_one_game(self) -> bool:
        """Whether nothing is left to chance, so that every game of the run is the same."""
        fixed = isinstance(self.known, KnownHands) and sum(self.known.in_order) == self.players
        return fixed and leaves_no_chance(self.rules, self.dealing.pack)

    @property
    def is_even(self) -> bool:
        """Whether neither the rules nor what is known favour a seat, so that symmetry gives the chances."""
        dealing, pack = self.dealing, self.dealing.pack
        if len(set(dealing.sizes)) > 1 or not seats_are_alike(self.rules):
            return False
        if isinstance(dealing, EqualShares):
            return not dealing.seen
        if not isinstance(dealing, Scored):
            return not isinstance(dealing, KnownHands | Seen | Holding)
        b_has_the_rest = dealing.players == 2 and sum(dealing.sizes) == len(pack.cards)
        whole = sum(pack.cards) if dealing.score == "sum" else pack.cards.count(pack.highest)
        return b_has_the_rest and dealing.targets == (whole / 2,)

    @property
    def most_turns(self) -> int:
        """No game that ends is longer than this."""
        limit = self.rules.turn_limit or MAX_TURNS
        one_pass = math.ceil(min(self.dealing.sizes) / self.rules.cards_up)
        return min(limit, one_pass) if self.rules.ending == "one-pass" else limit

    @property
    def players(self) -> int:
        return self.rules.players

    @property
    def own_pack(self) -> Pack | None:
        """The pack, if it is not the one that the rules describe."""
        return self.known.pack if self.known and self.known.pack != pack_of(self.rules) else None

    @property
    def features(self) -> Features:
        return features(self.rules, self.own_pack)

    @cached_property
    def dealing(self) -> Dealing:
        return self.known or Dealing.of(self.rules)

    def rows_for(self, deals: Cards, first: int) -> Records:
        dealing = self.dealing
        return batch.play(self.played_rules, dealing.pack, deals, dealing.sizes, self.seed, first)

    def rows(self, first: int, count: int) -> Records:
        return self.rows_for(self.dealing.deals(self.seed, first, count), first)

    def summary(self, rows: Records, first: int) -> Summary:
        """What is kept of this run's `rows` for games `first` onwards."""
        all_deals = self.known.count if isinstance(self.known, EveryDeal) else None
        return Summary.of(rows, first, self.players, all_deals)

    def play(self, first: int, count: int) -> Summary:
        return self.summary(self.rows(first, count), first)
