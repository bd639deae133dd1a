"""The readable engine. It defines the game and drives the replay; the kernels are held to it."""

import copy
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import compress, zip_longest
from typing import NamedTuple, Self

from war.game.cards import SEATS, Deal, Hand, share_out
from war.game.chance import DEALING, PLAY, Chance
from war.game.rules import SORTED_PICKUPS, Rules, effective, for_every_rule, hand_sizes, pack_of, seated
from war.game.scores import score_of

Seats = tuple[int, ...]


class Reason(Enum):
    """Why a game ended."""

    ALL_CARDS = auto()  # The last turn left only one player with cards.
    FORFEIT = auto()  # So did a war that could not be fought, or it drew the game.
    WAR_LIMIT = auto()
    FIRST_OUT = auto()
    ONE_PASS = auto()
    TURN_LIMIT = auto()
    NO_CARDS = auto()  # A tie took everyone's last cards out of the game.


class Battle(NamedTuple):
    """One step of a turn: its first cards, or what came of a tie. All but `best` and `dropped` go by seat."""

    lays: tuple[Hand, ...]  # The last `cards_up` are face up, unless the player dropped out.
    shows: tuple[int | None, ...]  # The card or the score. None for those who are not being compared.
    best: Seats  # One takes the table, and several tie. With none the game is drawn.
    dropped: Seats
    holds: tuple[int, ...]
    forfeited: bool  # Fewer than two could fight.
    scored: tuple[Hand, ...]  # The cards that made each of `shows`. Some may be from an earlier battle.


class Turn(NamedTuple):
    """One trick with all of its wars. `takes` and `holds` go by seat."""

    number: int
    battles: tuple[Battle, ...]
    winner: int | None  # Who won it, if anyone did. Only `takes` says where the cards went.
    takes: tuple[Hand, ...]  # In the order picked up. A card that nobody takes is left lying.
    cards_laid: int
    holds: tuple[int, ...]

    @property
    def depth(self) -> int:
        """The number of ties."""
        return len(self.battles) - (len(self.battles[-1].best) < 2)

    @property
    def aside(self) -> Hand:
        """The cards that a tie took out of the game, in the order of the seats."""
        return sum(self.battles[0].lays, ()) if len(self.battles[-1].best) > 1 else ()

    @property
    def forfeited(self) -> bool:
        return any(battle.forfeited for battle in self.battles)


def deal_game(rules: Rules, seed: int, game: int) -> Deal:
    """Shuffle the pack and deal it one card at a time, starting with A. Equal shares are shuffled in turn."""
    pack, chance = pack_of(rules), Chance(seed, game, DEALING)
    if rules.split == "equal":
        shares = [list(pack.cards[:: rules.players]) for _ in range(rules.players)]
        for share in shares:
            chance.shuffle(share)
        return Deal(tuple(map(tuple, shares)), pack.joker)
    cards = list(pack.cards)
    chance.shuffle(cards)
    hands, aside = share_out(cards, hand_sizes(rules))
    return Deal(hands, pack.joker, aside)


class CardTable:
    """A game in progress.

    >>> table = CardTable(Deal(((9, 2), (5, 3), (4,))), Rules(shuffle="never", ending="first-out"), 1, 1)
    >>> table.play_turn().holds, table.outcome, table.reason
    ((4, 1, 0), 'a', <Reason.FIRST_OUT: 4>)
    """

    def __init__(self, deal: Deal, rules: Rules, seed: int, game: int) -> None:
        self.rules = effective(seated(rules, deal.players), deal.pack)
        self.pack, self.seats, self.first_pass = deal.pack, range(deal.players), min(deal.sizes)
        self.cards_up, self.chance = rules.cards_up, Chance(seed, game, PLAY)
        self.hands = [deque(hand) for hand in deal.hands]
        self.piles: list[list[int]] = [[] for _ in self.seats]
        self.holds = deal.sizes  # How many cards each seat has, side pile included.
        self.wars_won = [0] * deal.players
        self.turns = self.cards_laid = 0
        self.outcome: str | None = None
        self.reason: Reason | None = None

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.chance, twin.wars_won = copy.copy(self.chance), self.wars_won.copy()
        twin.hands, twin.piles = [hand.copy() for hand in self.hands], [pile.copy() for pile in self.piles]
        return twin

    @property
    def position(self) -> Hashable:
        """All that the rest of the game depends on, apart from chance."""
        return (*map(tuple, self.hands), *[remembered(self) for remembered in _MEMORIES])

    @property
    def rules_from_here(self) -> Rules | None:
        """The rules that make the rest of this game a new one, dealt the cards now held.

        There are none while a rule is counting something that a new game cannot start with, such as wars won.
        """
        others = _REMEMBERED.keys() - {"shuffle", "turn_limit"}
        if any(remembered(self) for name in others if (remembered := _REMEMBERED[name])):
            return None
        return replace(self.rules, turn_limit=max(self.rules.turn_limit - self.turns, 0))

    def __iter__(self) -> Iterator[Turn]:
        """Play on, turn by turn, to an end that may never come."""
        while self.outcome is None:
            yield self.play_turn()

    def play_turn(self) -> Turn:
        began = tuple(compress(self.seats, self.holds))
        counts = {seat: min(self.cards_up, self.holds[seat]) for seat in began}
        battles, laid = [self._battle(counts, began, ())], max(counts.values())
        while len(battles[-1].best) > 1 and self.rules.ties == "war":
            battles.append(self._war(began, battles))
            laid += max(map(len, battles[-1].lays))
        winner = battles[-1].best[0] if len(battles[-1].best) == 1 else None
        takes = self._takes(battles, winner)
        self._keep(takes)
        if winner is not None:
            self.wars_won[winner] += len(battles) > 1
        self.turns += 1
        self.cards_laid += laid
        turn = Turn(self.turns, tuple(battles), winner, takes, laid, self.holds)
        self.outcome, self.reason = self._ending(turn)
        return turn

    def _takes(self, battles: list[Battle], winner: int | None) -> tuple[Hand, ...]:
        """Where the cards on the table go: all to the winner."""
        takes: list[Hand] = [()] * len(self.seats)
        if winner is not None:
            takes[winner] = tuple(self._pick_up(battles, winner))
        return tuple(takes)

    def _keep(self, takes: tuple[Hand, ...]) -> None:
        kept, holds = self.piles if self.rules.shuffle == "pile" else self.hands, list(self.holds)
        for seat in compress(self.seats, takes):
            kept[seat].extend(takes[seat])
            holds[seat] += len(takes[seat])
        self.holds = tuple(holds)

    def _ending(self, turn: Turn) -> tuple[str, Reason] | tuple[None, None]:
        rules, out = self.rules, turn.holds.count(0)
        if not turn.battles[-1].best:
            return "draw", Reason.FORFEIT
        if out == len(self.seats):
            return "draw", Reason.NO_CARDS
        if out == len(self.seats) - 1:
            return _ahead(turn.holds), Reason.FORFEIT if turn.battles[-1].forfeited else Reason.ALL_CARDS
        if rules.war_limit and rules.war_limit in self.wars_won:
            return SEATS[self.wars_won.index(rules.war_limit)], Reason.WAR_LIMIT
        if rules.ending == "first-out" and out:
            return _ahead(turn.holds), Reason.FIRST_OUT
        if rules.ending == "one-pass" and self.cards_laid >= self.first_pass:
            return _ahead(turn.holds), Reason.ONE_PASS
        if self.turns == rules.turn_limit:
            return _ahead(turn.holds), Reason.TURN_LIMIT
        return None, None

    def _draw(self, seat: int, count: int) -> Hand:
        hand, pile = self.hands[seat], self.piles[seat]
        if len(hand) < count:
            self.chance.shuffle(pile)
            hand.extend(pile)
            pile.clear()
        return (hand.popleft(),) if count == 1 else tuple([hand.popleft() for _ in range(count)])

    def _battle(self, counts: dict[int, int], compared: Seats, earlier: Sequence[Battle]) -> Battle:
        """Each seat in `counts` lays so many, and drops out unless it is among those `compared`."""
        lays: list[Hand] = [()] * len(self.seats)
        holds, dropped = list(self.holds), []
        for seat, count in counts.items():
            lays[seat] = self._draw(seat, count)
            holds[seat] -= count
            if seat not in compared:
                dropped.append(seat)
        self.holds = tuple(holds)
        shows: list[int | None] = [None] * len(lays)
        scored: list[Hand] = [()] * len(lays)
        top = -1
        for seat in compared:
            scored[seat] = (_stack(earlier, seat) + lays[seat] if earlier else lays[seat])[-self.cards_up :]
            shows[seat] = score = score_of(self.rules.score, scored[seat])
            if score > top:
                top = score
        if self.rules.low_beats_high and top == self.pack.highest and self.pack.lowest in shows:
            top = self.pack.lowest
        best = tuple([seat for seat in compared if shows[seat] == top])
        return Battle(tuple(lays), tuple(shows), best, tuple(dropped), self.holds, False, tuple(scored))

    def _war(self, began: Seats, battles: list[Battle]) -> Battle:
        """What comes of the tie that the last of the `battles` ended in."""
        rules, tied, holds = self.rules, battles[-1].best, battles[-1].holds
        needed = self._face_down(score_of(rules.score, battles[-1].scored[tied[0]])) + self.cards_up
        still_in = tuple([seat for seat in began if all(seat not in battle.dropped for battle in battles)])
        fighters = {"tied": tied, "everyone": still_in}[rules.war_among]
        fewest = {"lose": needed, "draw": needed, "fewer": 1, "both-fewer": 1, "last-card": 0}[rules.short]
        able = tuple([seat for seat in fighters if holds[seat] >= fewest])
        if rules.short == "last-card" and not any(holds[seat] for seat in tied):
            fighters, able = tied, ()
        if len(able) < 2:
            return self._forfeit(fighters, still_in, battles, draws=rules.short == "draw" and len(began) == 2)
        if rules.short == "both-fewer":
            needed = min(needed, *[holds[seat] for seat in able])
        counts = {seat: min(needed, holds[seat]) if seat in able else holds[seat] for seat in fighters}
        return self._battle(counts, able, battles)

    def _forfeit(self, fighters: Seats, still_in: Seats, battles: list[Battle], draws: bool) -> Battle:
        """The fighter with the most cards takes the table. Failing one, the others' showing cards decide."""
        holds = battles[-1].holds
        most = max(holds[seat] for seat in fighters)
        leaders = tuple([seat for seat in fighters if holds[seat] == most])
        if len(leaders) > 1:
            onlookers = tuple([seat for seat in still_in if seat not in fighters])
            battle = self._battle({seat: holds[seat] for seat in fighters}, onlookers, battles)
            return battle._replace(forfeited=True)
        battle = self._battle({seat: holds[seat] for seat in fighters if seat not in leaders}, (), battles)
        return battle._replace(best=() if draws else leaders, forfeited=True)

    def _face_down(self, tied: int) -> int:
        match self.rules.face_down:
            case "random":
                return self.chance.one_to_three()
            case "rank":
                return 11 if tied > 13 else min(tied, 10)
        return int(self.rules.face_down)

    def _pick_up(self, battles: list[Battle], winner: int) -> list[int]:
        """The pot, in the order that the winner takes it."""
        rules = self.rules
        order = rules.pickup if rules.shuffle == "never" else rules.shuffle
        if winner == 0 and rules.a_pickup != "same":
            order = rules.a_pickup
        first = winner if order == "winner-first" else winner + 1 if order == "loser-first" else 0
        plain = len(battles) == self.cards_up == 1
        if plain:
            lays = battles[0].lays
            pot = list(sum(lays[first:] + lays[:first], ()))
        else:
            stacks = [_stack(battles, seat) for seat in self.seats]
            war_order = "pairs" if order in ("trick", "pile") else rules.war_order
            pot = _gather(stacks[first:] + stacks[:first], war_order)

        # A plain trick of two cards uses up one toss under any rules, which spares the kernel a branch.
        if plain and len(pot) == 2:
            if self.chance.toss() and order == "trick":
                pot.reverse()
        elif order == "trick":
            self.chance.shuffle(pot)
        return sorted(pot, reverse=order == "high-first") if order in SORTED_PICKUPS else pot


# What each rule makes the table remember from turn to turn, besides the hands. It is part of the position:
# left out, a game could be "proved" endless though it would end.
_REMEMBERED: dict[str, Callable[[CardTable], Hashable] | None] = for_every_rule(
    face_down=None,
    shuffle=lambda table: tuple(map(tuple, table.piles)),
    pickup=None,
    war_order=None,
    a_pickup=None,
    short=None,
    ranks=None,
    suits=None,
    jokers=None,
    low_beats_high=None,
    turn_limit=lambda table: table.rules.turn_limit and table.turns,
    players=None,
    war_among=None,
    leftovers=None,
    ending=lambda table: table.rules.ending == "one-pass" and table.cards_laid,
    war_limit=lambda table: table.rules.war_limit and tuple(table.wars_won),
    score=None,
    ties=None,
    split=None,
)
_MEMORIES = list(filter(None, _REMEMBERED.values()))


def _stack(battles: Sequence[Battle], seat: int) -> Hand:
    """All that a player has laid in these battles."""
    return sum([battle.lays[seat] for battle in battles], ())


def _gather(stacks: list[Hand], war_order: str) -> list[int]:
    layers = list(zip_longest(*stacks))
    groups = {"pairs": layers, "top-down": layers[::-1], "stacks": stacks}[war_order]
    return [card for group in groups for card in group if card is not None]


def _ahead(holds: tuple[int, ...]) -> str:
    return SEATS[holds.index(max(holds))] if holds.count(max(holds)) == 1 else "draw"
