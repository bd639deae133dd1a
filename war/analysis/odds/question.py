"""A question about A's chances: a run, and which thing about its deals is known."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from war.analysis.odds import known
from war.deals.near_miss import near_miss
from war.deals.notation import reading_notice
from war.game.cards import Hand
from war.game.errors import InputError
from war.game.fast import counting
from war.game.fast.dealing import (
    Dealing,
    EqualShares,
    Holding,
    KnownHands,
    Scored,
    Seen,
    under_way,
    with_aces,
)
from war.runs.run import Run

Mode = Literal["aces", "cards", "holds", "seen", "hand", "weight"]


@dataclass(frozen=True)
class Question:
    """`notices` are sentences about typed cards, to be shown beside the answer."""

    mode: Mode
    run: Run
    notices: tuple[str, ...] = ()

    @property
    def dealing(self) -> Dealing:
        return self.run.dealing

    @property
    def hands(self) -> tuple[Hand, ...]:
        """The whole hands that are known, from A's on."""
        return self.dealing.hands if isinstance(self.dealing, KnownHands) else ()

    @property
    def named(self) -> Hand:
        """The part of A's hand that is known: its first cards, or some that are anywhere in it."""
        if isinstance(self.dealing, EqualShares):
            return self.dealing.seen
        return self.dealing.cards if isinstance(self.dealing, Seen | Holding) else ()

    @property
    def aces(self) -> int | None:
        """A's cards of the highest rank, if their number is known."""
        if isinstance(self.dealing, Scored) and self.dealing.score == "aces":
            return self.dealing.targets[0]
        return self.hands[0].count(self.dealing.pack.highest) if self.hands else None

    @property
    def weight(self) -> float | None:
        """A's deck weight, if that is what is known."""
        if isinstance(self.dealing, Scored) and self.dealing.score == "sum":
            return self.dealing.targets[0] - sum(self.dealing.pack.cards) / 2
        return None

    @property
    def value(self) -> float | None:
        """What is known as one number, to place it on a chart. None while nothing is known."""
        numbers = {"aces": self.aces, "hand": self.aces, "cards": self.dealing.a_size, "weight": self.weight}
        return numbers.get(self.mode, len(self.named) or None)

    @property
    def is_one_game(self) -> bool:
        return self.run.is_one_game


@dataclass(frozen=True)
class WeightRun(Run):
    """A run that deals by deck weight. A scheduler queues it by the table that its deals are drawn from."""

    @property
    def working_bytes(self) -> int:
        return counting.table_bytes(self.dealing.pack, "sum", self.dealing.a_size)


def ask(
    run: Run,
    *,
    hands: Sequence[str | None] = (),
    in_order: bool = False,
    holds: str | None = None,
    seen: str | None = None,
    aces: object = None,
    cards: object = None,
    weight: object = None,
) -> Question:
    """The question about an ordinary `run`, given one thing that is known. `cards` may come with `aces`."""
    rules, typed = run.rules, [text for text in hands if text is not None]
    if in_order and not typed:
        raise InputError("The cards can be in order only if they are typed: the order needs your hand too.")
    given = [
        bool(typed),
        *(fact is not None for fact in (holds, seen, cards if aces is None else aces, weight)),
    ]
    if sum(given) != 1:
        raise InputError(
            "Give exactly one of these: a, seen, aces, cards, weight, holds. Only cards and aces go together."
        )
    if typed:
        dealing = known.given_hands(rules, hands, in_order)
        slip = near_miss(dealing.deal(run.seed, 1), rules) if len(typed) == dealing.players else None
        return Question("hand", replace(run, known=dealing), _said(slip, reading_notice(*typed)))
    if (text := holds if seen is None else seen) is not None:
        part = replace(run, known=known.given_part(rules, text, first=seen is not None))
        return Question("holds" if seen is None else "seen", part, _said(reading_notice(text, counts=True)))
    if cards is not None:
        return Question("cards", replace(run, known=under_way(rules, cards, aces)))
    if aces is not None:
        return Question("aces", replace(run, known=with_aces(Dealing.of(rules), aces)))
    return Question("weight", WeightRun(rules, run.seed, run.games, known.given_weight(rules, weight)))


def _said(*sentences: str | None) -> tuple[str, ...]:
    return tuple(filter(None, sentences))
