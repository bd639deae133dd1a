"""Ways of dealing. Each draws uniformly from the deals that fit what is known."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from war.game.cards import Deal, Hand, Pack
from war.game.errors import InputError
from war.game.fast import batch, counting, kernel
from war.game.fast.kernel import Cards
from war.game.text.describe import spelled


@dataclass(frozen=True)
class Dealing:
    """The ordinary deal, with nothing known."""

    pack: Pack

    @property
    def a_size(self) -> int:
        return self.pack.a_size

    def deals(self, seed: int, first: int, count: int) -> Cards:
        """The deals of games `first` onwards, a row each: A's cards, then B's."""
        return batch.shuffled_pack(self.pack, seed, first, count)

    def deal(self, seed: int, game: int) -> Deal:
        cards = tuple(self.deals(seed, game, 1)[0].tolist())
        return Deal(cards[: self.a_size], cards[self.a_size :], self.pack.joker)


@dataclass(frozen=True)
class Seen(Dealing):
    """A's first cards are known, in order."""

    cards: Hand

    def deals(self, seed: int, first: int, count: int) -> Cards:
        rest = rest_of(self.pack, self.cards)
        places = np.arange(len(self.pack.cards))
        return batch.shuffled_spans(
            self.cards + rest, [(len(self.cards), len(rest))], places, seed, first, count
        )


@dataclass(frozen=True)
class KnownHands(Dealing):
    """Both hands are known. Each is shuffled unless its order is known too."""

    a: Hand
    b: Hand
    a_in_order: bool = False
    b_in_order: bool = False

    @property
    def a_size(self) -> int:
        return len(self.a)

    def deals(self, seed: int, first: int, count: int) -> Cards:
        spans = [
            (0, 0 if self.a_in_order else len(self.a)),
            (len(self.a), 0 if self.b_in_order else len(self.b)),
        ]
        return batch.shuffled_spans(
            self.a + self.b, spans, np.arange(len(self.pack.cards)), seed, first, count
        )


@dataclass(frozen=True)
class Scored(Dealing):
    """A's hand has a known score. Games take the `targets` in turn; each must be possible."""

    score: counting.Score
    targets: tuple[int, ...]

    def deals(self, seed: int, first: int, count: int) -> Cards:
        deals = np.empty((count, len(self.pack.cards)), np.uint8)
        ways, targets = counting.ways(self.pack, self.score, self.a_size), np.array(self.targets, np.int64)
        kernel.deal_scored(ways, targets, self.a_size, seed, first, batch.workspace(), deals)
        return deals


def rest_of(pack: Pack, taken: Hand) -> Hand:
    """What is left of the pack, lowest first."""
    held = Counter(pack.cards)
    for card, count in Counter(taken).items():
        if not held[card]:
            name = "joker" if card == joker_value(pack) else pack.name(card)
            span = f"{pack.name(pack.lowest)} to {pack.name(pack.cards[-1])}"
            raise InputError(f"This pack has no {name}: its cards run from {span}.")
        if count > held[card]:
            raise InputError(
                f"The hand has {spelled(count, 'card')} of rank {pack.name(card)}, "
                f"but the pack has only {held[card]}."
            )
    return tuple((held - Counter(taken)).elements())


def joker_value(pack: Pack) -> int:
    """The value that a joker has, or would have, in this pack."""
    return pack.highest + 1
