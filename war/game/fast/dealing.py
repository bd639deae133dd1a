"""Ways of dealing. Each draws uniformly from the deals that fit what is known."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from war.game.cards import SEATS, Deal, Hand, Pack, share_out
from war.game.describe import count_of, spelled
from war.game.errors import InputError, quoted
from war.game.every_deal import count_deals, nth_order
from war.game.fast import batch, counting, dealers
from war.game.fast.kernel import Cards, Integers
from war.game.options import as_text, read_number
from war.game.rules import Rules, hand_sizes, pack_of


@dataclass(frozen=True)
class Dealing:
    """The ordinary deal, with nothing known. Each seat gets its size, and any other cards stay aside."""

    pack: Pack
    sizes: tuple[int, ...]

    def __post_init__(self) -> None:
        # The kernels check no bounds, so they must never see such a deal.
        if (
            not 2 <= self.players <= len(SEATS)
            or min(self.sizes) < 1
            or sum(self.sizes) > len(self.pack.cards)
        ):
            sizes = ", ".join(map(str, self.sizes))
            raise InputError(f"A pack of {len(self.pack.cards)} cards cannot give hands of {sizes}.")

    @staticmethod
    def of(rules: Rules) -> "Dealing":
        return {"random": Dealing, "equal": EqualShares}[rules.split](pack_of(rules), hand_sizes(rules))

    @property
    def players(self) -> int:
        return len(self.sizes)

    @property
    def a_size(self) -> int:
        return self.sizes[0]

    def deals(self, seed: int, first: int, count: int) -> Cards:
        """The deals of games `first` onwards, a row each: A's cards, B's and so on, then any set aside."""
        cards = self.pack.cards
        return batch.shuffled_spans(cards, [(0, len(cards))], self._round_the_table, seed, first, count)

    def deal(self, seed: int, game: int) -> Deal:
        cards = tuple(self.deals(seed, game, 1)[0].tolist())
        hands = tuple(cards[start:stop] for start, stop in pairwise(accumulate(self.sizes, initial=0)))
        return Deal(hands, self.pack.joker, cards[sum(self.sizes) :])

    @cached_property
    def _round_the_table(self) -> Integers:
        """The place in a row of each card from the top of the pack."""
        hands, aside = share_out(range(len(self.pack.cards)), self.sizes)
        return np.argsort(sum(hands, ()) + aside).astype(np.int64)


@dataclass(frozen=True)
class EveryDeal(Dealing):
    """Game n is dealt the pack's nth order in the dictionary. The seed plays no part."""

    @cached_property
    def count(self) -> int:
        return count_deals(self.pack)

    def deals(self, seed: int, first: int, count: int) -> Cards:
        order = np.array(nth_order(self.pack, first), np.uint8)
        deals = np.empty((min(count, self.count - first + 1), len(order)), np.uint8)
        dealers.deal_in_order(order, self._round_the_table, deals)
        return deals


@dataclass(frozen=True)
class EqualShares(Dealing):
    """Every seat is dealt the same cards. A's first few may have been `seen`, in order."""

    seen: Hand = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        for card, count in (Counter(self.seen) - Counter(self.share)).items():
            raise InputError(
                f"With equal shares (split=equal) you hold {spelled(self.share.count(card), 'card')} of rank "
                f"{self.pack.name(card)}, not {self.share.count(card) + count}."
            )

    @property
    def share(self) -> Hand:
        return self.pack.cards[:: self.players]

    def deals(self, seed: int, first: int, count: int) -> Cards:
        unseen, size = rest_of(Pack(self.share), self.seen), self.a_size
        cards = self.seen + unseen + self.share * (self.players - 1)
        spans = [(len(self.seen), len(unseen)), *[(seat * size, size) for seat in range(1, self.players)]]
        return batch.shuffled_spans(cards, spans, np.arange(len(cards)), seed, first, count)


@dataclass(frozen=True)
class Seen(Dealing):
    """A's first cards are known, in order."""

    cards: Hand

    def deals(self, seed: int, first: int, count: int) -> Cards:
        rest, places = rest_of(self.pack, self.cards), np.arange(len(self.pack.cards))
        return batch.shuffled_spans(
            self.cards + rest, [(len(self.cards), len(rest))], places, seed, first, count
        )


@dataclass(frozen=True)
class Holding(Dealing):
    """A's hand includes these cards, anywhere in it. The rest of it comes at random."""

    cards: Hand

    def deals(self, seed: int, first: int, count: int) -> Cards:
        rest, places = rest_of(self.pack, self.cards), np.arange(len(self.pack.cards))
        spans = [(len(self.cards), len(rest)), (0, self.a_size)]
        return batch.shuffled_spans(self.cards + rest, spans, places, seed, first, count)


@dataclass(frozen=True)
class KnownHands(Dealing):
    """Some seats' whole hands are known, and each is shuffled unless it is known `in_order` too.

    The seats whose hand is empty or left off share the rest of the pack.
    """

    hands: tuple[Hand, ...]
    in_order: tuple[bool, ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        if any(len(hand) not in (0, size) for hand, size in zip(self.hands, self.sizes, strict=False)):
            raise InputError("A known hand must have as many cards as its seat is dealt.")
        # Sorted unless its order counts, so that one hand gives one answer however it is listed.
        arranged = zip(self.hands, self.in_order, strict=True)
        hands = tuple(hand if fixed else tuple(sorted(hand, reverse=True)) for hand, fixed in arranged)
        object.__setattr__(self, "hands", hands)

    def deals(self, seed: int, first: int, count: int) -> Cards:
        cards: Hand = ()
        spans, places = [], list[int]()
        for hand, in_order, start in zip(
            self.hands, self.in_order, accumulate(self.sizes, initial=0), strict=False
        ):
            spans.append((len(cards), 0 if in_order else len(hand)))
            places += range(start, start + len(hand))
            cards += hand
        rest = rest_of(self.pack, cards)[::-1]
        spans.append((len(cards), len(rest)))
        places += sorted(set(range(len(self.pack.cards))) - set(places))
        return batch.shuffled_spans(cards + rest, spans, np.array(places, np.int64), seed, first, count)


@dataclass(frozen=True)
class Scored(Dealing):
    """A's hand has a known score. Games take the `targets` in turn; each must be possible."""

    score: counting.Score
    targets: tuple[int, ...]

    def deals(self, seed: int, first: int, count: int) -> Cards:
        deals = np.empty((count, len(self.pack.cards)), np.uint8)
        ways, targets = counting.ways(self.pack, self.score, self.a_size), np.array(self.targets, np.int64)
        dealers.deal_scored(ways, targets, self.a_size, seed, first, batch.workspace(), deals)
        return deals


def known_hands(deal: Deal, in_order: bool = False) -> KnownHands:
    """Every seat holds the cards that it has in `deal`."""
    return KnownHands(deal.pack, deal.sizes, deal.hands, (in_order,) * deal.players)


def under_way(rules: Rules, cards: object, aces: object = None) -> Dealing:
    """A game of two in progress, as a fresh deal of so many cards to A and the rest to B."""
    if rules.players != 2:
        raise InputError(f"The chance from a card count is worked out for 2 players, not {rules.players}.")
    if rules.loses_cards:
        raise InputError(
            "With ties put aside (ties=aside), a count of your cards does not say how many the other "
            "player holds, or which cards are left."
        )
    pack, count = pack_of(rules), read_number(as_text(cards))
    if count not in possible_cards(pack):
        raise InputError(
            f"Nobody holds {quoted(cards)} cards in a game that is still going: the pack has "
            f"{len(pack.cards)}, so cards must be {_one_of(possible_cards(pack))}."
        )
    dealing = Dealing(pack, (int(count or 0), len(pack.cards) - int(count or 0)))
    return dealing if aces is None else with_aces(dealing, aces)


def with_aces(dealing: Dealing, aces: object) -> Scored:
    """The deals of the same sizes in which A holds just so many cards of the highest rank."""
    pack, count = dealing.pack, read_number(as_text(aces))
    if isinstance(dealing, EqualShares):
        raise InputError(f"With equal shares (split=equal), everyone is dealt as many {pack.top_cards}.")
    if count not in (possible := possible_aces(pack, dealing.a_size)):
        raise InputError(
            f"No hand of {count_of(dealing.a_size, 'card')} can hold {quoted(aces)} {pack.top_cards}: the "
            f"pack has {pack.cards.count(pack.highest)} among its {len(pack.cards)} cards, "
            f"so aces must be {_one_of(possible)}."
        )
    return Scored(pack, dealing.sizes, "aces", (int(count or 0),))


def possible_aces(pack: Pack, size: int) -> range:
    """How many cards of the highest rank a hand of `size` cards can hold."""
    counts = counting.hands_by_score(pack, "aces", size)[0]
    return range(counts[0], counts[-1] + 1)


def possible_cards(pack: Pack, aces: int | None = None) -> range:
    """How many cards one of two can hold while the game is still going, with so many `aces` among them."""
    own, other = (0, 0) if aces is None else (aces, pack.cards.count(pack.highest) - aces)
    return range(max(own, 1), len(pack.cards) - max(other, 1) + 1)


def _one_of(counts: range) -> str:
    return str(counts[0]) if len(counts) == 1 else f"a whole number from {counts[0]} to {counts[-1]}"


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
