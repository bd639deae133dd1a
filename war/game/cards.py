"""Cards, packs and deals. A card is its value: suits never matter."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from war.game.errors import InputError

SEATS = "abcdef"
"""The seats' names in outcomes, flags and JSON. In code a seat is its index here."""

MAX_CARDS = 200
MAX_VALUE = 200
ACE = 14
COURT = {11: "J", 12: "Q", 13: "K", ACE: "A"}
NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

Hand = tuple[int, ...]
"""Card values, top card first."""


@dataclass(frozen=True)
class Pack:
    """Every card in a game, lowest first. `joker` is the jokers' value, if there are any."""

    cards: Hand
    joker: int | None = None
    # Its cards are called by their values, though they would fit jacks to aces. This stays out of the repr,
    # since downloads are named by a fingerprint of that.
    numbered: bool = field(default=False, repr=False)

    @cached_property
    def ranks(self) -> Hand:
        """The distinct values, lowest first. A joker is not a rank, unless there is nothing else."""
        return tuple(sorted(set(self.cards) - {self.joker})) or self.cards[:1]

    @cached_property
    def lowest(self) -> int:
        return self.ranks[0]

    @cached_property
    def highest(self) -> int:
        return self.ranks[-1]

    @property
    def has_faces(self) -> bool:
        """Whether the values fit ordinary playing cards, so that 11 to 14 read as J, Q, K and A."""
        return self.lowest >= 2 and self.highest <= ACE and not self.numbered

    @property
    def top_card(self) -> str:
        """What to call a card of the highest rank: "ace", "ten" or "20"."""
        top = self.highest
        return NUMBERS[top] if top <= 10 and top != self.joker else self.plural(top).removesuffix("s")

    @property
    def top_cards(self) -> str:
        return "sixes" if self.top_card == "six" else f"{self.top_card}s"

    def plural(self, card: int) -> str:
        name = self.name(card)
        return {"J": "jacks", "Q": "queens", "K": "kings", "A": "aces"}.get(name, f"{name.lower()}s")

    def name(self, card: int) -> str:
        if card == self.joker:
            return "Joker"
        return COURT.get(card, str(card)) if self.has_faces else str(card)

    def names(self, hand: Hand) -> str:
        return " ".join(map(self.name, hand))


@dataclass(frozen=True)
class Deal:
    """Each seat's starting hand, top card first.

    `joker` is the jokers' value, if there are any. The cards `aside` are in the pack but out of the game.
    Where an ace is 1, the cards are `numbered`: they are called by their values, so that 14 is no ace.
    """

    hands: tuple[Hand, ...]
    joker: int | None = None
    aside: Hand = ()
    numbered: bool = field(default=False, compare=False)

    def __post_init__(self) -> None:
        if not 2 <= self.players <= len(SEATS):
            raise InputError(f"A deal has 2 to {len(SEATS)} hands, not {self.players}.")
        for seat, hand in enumerate(self.hands):
            if not hand:
                raise InputError(f"{seat_name(seat)}'s hand is empty. Each player needs at least one card.")
        cards = self.pack.cards
        if len(cards) > MAX_CARDS:
            raise InputError(f"The deal has {len(cards):,} cards. The most is {MAX_CARDS}.")
        for card in (cards[0], cards[-1]):
            if not 0 <= card <= MAX_VALUE:
                raise InputError(f"A card's value must be from 0 to {MAX_VALUE}, not {card}.")

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(map(len, self.hands))

    @cached_property
    def pack(self) -> Pack:
        """A deal is its own pack."""
        pack = Pack(tuple(sorted(sum(self.hands, self.aside))), self.joker)
        return replace(pack, numbered=True) if self.numbered and pack.has_faces else pack

    @property
    def weight(self) -> float:
        """Deck weight: A's values, less an equal share of all those dealt. A whole weight is an int."""
        scaled = self.players * sum(self.hands[0]) - sum(map(sum, self.hands))
        return scaled / self.players if scaled % self.players else scaled // self.players

    @property
    def aces(self) -> int:
        """A's cards of the highest rank."""
        return self.hands[0].count(self.pack.highest)


def seat_name(seat: int) -> str:
    return SEATS[seat].upper()


def share_out(cards: Sequence[int], sizes: Sequence[int]) -> tuple[tuple[Hand, ...], Hand]:
    """Deal one card at a time from A, until each hand has its size. Also gives the cards left over.

    >>> share_out([1, 2, 3, 4, 5, 6, 7], [2, 2, 2])
    (((1, 4), (2, 5), (3, 6)), (7,))
    """
    seats = [seat for lap in range(max(sizes)) for seat, size in enumerate(sizes) if lap < size]
    hands: list[list[int]] = [[] for _ in sizes]
    for seat, card in zip(seats, cards[: len(seats)], strict=True):
        hands[seat].append(card)
    return tuple(map(tuple, hands)), tuple(cards[len(seats) :])
