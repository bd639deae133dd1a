"""Cards, packs and deals. A card is its value: suits never matter."""

from dataclasses import dataclass
from functools import cached_property

from war.game.errors import InputError

MAX_CARDS = 200
MAX_VALUE = 200
ACE = 14
COURT = {11: "J", 12: "Q", 13: "K", ACE: "A"}

Hand = tuple[int, ...]
"""Card values, top card first."""


@dataclass(frozen=True)
class Pack:
    """Every card in a game, lowest first. `joker` is the jokers' value, if there are any."""

    cards: Hand
    joker: int | None = None

    @cached_property
    def ranks(self) -> Hand:
        """The distinct values, lowest first. A joker is not a rank, unless there is nothing else."""
        return tuple(sorted(set(self.cards) - {self.joker})) or self.cards[:1]

    @property
    def lowest(self) -> int:
        return self.ranks[0]

    @property
    def highest(self) -> int:
        return self.ranks[-1]

    @property
    def a_size(self) -> int:
        """How many cards A is dealt: the odd card is A's."""
        return (len(self.cards) + 1) // 2

    @property
    def even_share(self) -> float:
        """Half of all the values. A hand's deck weight is its sum less this."""
        return sum(self.cards) / 2

    @property
    def has_ties(self) -> bool:
        return len(set(self.cards)) < len(self.cards)

    @property
    def has_faces(self) -> bool:
        """Whether the values fit ordinary playing cards, so that 11 to 14 read as J, Q, K and A."""
        return self.lowest >= 2 and self.highest <= ACE

    @property
    def top_cards(self) -> str:
        """What to call the cards of the highest rank."""
        return self.plural(self.highest)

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
    """Both starting hands, top card first. `joker` is the jokers' value, if there are any."""

    a: Hand
    b: Hand
    joker: int | None = None

    def __post_init__(self) -> None:
        for player, hand in (("A", self.a), ("B", self.b)):
            if not hand:
                raise InputError(f"{player}'s hand is empty. Each player needs at least one card.")
        cards = self.a + self.b
        if len(cards) > MAX_CARDS:
            raise InputError(f"The deal has {len(cards):,} cards. The most is {MAX_CARDS}.")
        for card in cards:
            if not 0 <= card <= MAX_VALUE:
                raise InputError(f"A card's value must be from 0 to {MAX_VALUE}, not {card}.")

    @cached_property
    def pack(self) -> Pack:
        """A deal is its own pack."""
        return Pack(tuple(sorted(self.a + self.b)), self.joker)

    @property
    def weight(self) -> float:
        """Deck weight: half of the sum of A's values minus the sum of B's."""
        return half(sum(self.a) - sum(self.b))

    @property
    def aces(self) -> int:
        """A's cards of the highest rank."""
        return self.a.count(self.pack.highest)


def half(number: int) -> float:
    """Half a whole number, kept whole where it can be, so that it prints as 3 and not 3.0."""
    return number / 2 if number % 2 else number // 2
