"""The readable engine. It defines the game and drives the replay; `kernel.py` is held to it."""

import copy
from collections import deque
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple, Self

from war.game.cards import Deal, Hand, Pack
from war.game.chance import DEALING, PLAY, Chance
from war.game.rules import SORTED_PICKUPS, Rules, effective


class Battle(NamedTuple):
    """What each player lays at one go, the last card face up, and how many cards each then holds."""

    a_lays: Hand
    b_lays: Hand
    a_shows: int
    b_shows: int
    a_holds: int
    b_holds: int


class Turn(NamedTuple):
    """One trick with all of its wars."""

    number: int
    battles: tuple[Battle, ...]
    winner: str | None  # None if the game ended in a war, for want of cards.
    pot: Hand  # In the order that it was picked up.
    cards_laid: int
    a_holds: int
    b_holds: int

    @property
    def depth(self) -> int:
        """The number of ties."""
        return len(self.battles) - (self.winner is not None)


def deal_game(pack: Pack, seed: int, game: int) -> Deal:
    """Shuffle the pack and deal it one card at a time, starting with A."""
    cards = list(pack.cards)
    Chance(seed, game, DEALING).shuffle(cards)
    return Deal(tuple(cards[0::2]), tuple(cards[1::2]), pack.joker)


class Table:
    """A game in progress."""

    def __init__(self, deal: Deal, rules: Rules, seed: int, game: int) -> None:
        self.rules = effective(rules, deal.pack)
        self.chance = Chance(seed, game, PLAY)
        self.upset = {deal.pack.lowest, deal.pack.highest} if rules.low_beats_high else None
        self.hands = {"a": deque(deal.a), "b": deque(deal.b)}
        self.piles: dict[str, list[int]] = {"a": [], "b": []}
        self.turns = 0
        self.outcome: str | None = None

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.chance = copy.copy(self.chance)
        twin.hands, twin.piles = copy.deepcopy((self.hands, self.piles))
        return twin

    def holds(self, player: str) -> int:
        return len(self.hands[player]) + len(self.piles[player])

    def __iter__(self) -> Iterator[Turn]:
        """Play on, turn by turn, to an end that may never come."""
        while self.outcome is None:
            yield self.play_turn()

    def play_turn(self) -> Turn:
        self.turns += 1
        battles, laid = [self._battle(1, 1, None)], 1
        winner, pot = None, []
        while (last := battles[-1]).a_shows == last.b_shows:
            lays = self._war_lays(last)
            if lays is None:
                laid += min(last.a_holds, last.b_holds)
                self.outcome = "draw" if self.rules.short == "draw" else self._ahead()
                break
            battles.append(self._battle(*lays, last))
            laid += max(lays)
        else:
            winner = self._winner(last.a_shows, last.b_shows)
            pot = self._pick_up(battles, winner)
            (self.piles if self.rules.shuffle == "pile" else self.hands)[winner].extend(pot)
        a_holds, b_holds = self.holds("a"), self.holds("b")
        if winner and (not a_holds or not b_holds or self.turns == self.rules.turn_limit):
            self.outcome = self._ahead()
        return Turn(self.turns, tuple(battles), winner, tuple(pot), laid, a_holds, b_holds)

    def _draw(self, player: str) -> int:
        hand, pile = self.hands[player], self.piles[player]
        if not hand:
            self.chance.shuffle(pile)
            hand.extend(pile)
            pile.clear()
        return hand.popleft()

    def _battle(self, a_count: int, b_count: int, tie: Battle | None) -> Battle:
        a_lays = tuple([self._draw("a") for _ in range(a_count)])
        b_lays = tuple([self._draw("b") for _ in range(b_count)])
        showing = (tie.a_shows,) if tie else ()  # A player who lays nothing fights on with the tied card.
        a_shows, b_shows = (a_lays or showing)[-1], (b_lays or showing)[-1]
        return Battle(a_lays, b_lays, a_shows, b_shows, self.holds("a"), self.holds("b"))

    def _war_lays(self, tie: Battle) -> tuple[int, int] | None:
        """How many cards each player lays after a tie, or None if the game ends for want of cards."""
        needed = self._face_down(tie.a_shows) + 1
        a, b = min(needed, tie.a_holds), min(needed, tie.b_holds)
        if a == b == needed:
            return a, b
        match self.rules.short:
            case "fewer" if a and b:
                return a, b
            case "both-fewer" if a and b:
                return min(a, b), min(a, b)
            case "last-card" if a or b:
                return a, b
        return None

    def _face_down(self, tied: int) -> int:
        match self.rules.face_down:
            case "random":
                return self.chance.one_to_three()
            case "rank":
                return 11 if tied > 13 else min(tied, 10)
        return int(self.rules.face_down)

    def _winner(self, a_card: int, b_card: int) -> str:
        if {a_card, b_card} == self.upset:
            return "a" if a_card < b_card else "b"
        return "a" if a_card > b_card else "b"

    def _ahead(self) -> str:
        a, b = self.holds("a"), self.holds("b")
        return "a" if a > b else "b" if b > a else "draw"

    def _pick_up(self, battles: list[Battle], winner: str) -> list[int]:
        """The pot, in the order that the winner takes it."""
        rules = self.rules
        order = rules.pickup if rules.shuffle == "never" else rules.shuffle
        if winner == "a" and rules.a_pickup != "same":
            order = rules.a_pickup
        first = [card for battle in battles for card in battle.a_lays]
        second = [card for battle in battles for card in battle.b_lays]
        if (order, winner) in (("winner-first", "b"), ("loser-first", "a")):
            first, second = second, first

        # A plain trick uses up one toss under any rules, which spares the kernel a branch.
        heads = len(battles) == 1 and self.chance.toss()
        if order in SORTED_PICKUPS:
            return sorted(first + second, reverse=order == "high-first")
        if len(battles) == 1:
            return second + first if order == "trick" and heads else first + second
        pot = _gather(first, second, "pairs" if order in ("trick", "pile") else rules.war_order)
        if order == "trick":
            self.chance.shuffle(pot)
        return pot


def _gather(first: list[int], second: list[int], war_order: str) -> list[int]:
    if war_order == "stacks":
        return first + second
    pairs = list(zip_longest(first, second))
    if war_order == "top-down":
        pairs.reverse()
    return [card for pair in pairs for card in pair if card is not None]
