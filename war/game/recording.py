"""One whole game on the readable engine: its measures, its proof if endless, and any stretch of its turns."""

import hashlib
from array import array
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple, Self

from war.game.cards import Deal
from war.game.engine import CardTable, Reason, Turn
from war.game.rules import MAX_TURNS, Rules, can_be_endless, features, seated

BOOKMARK_EVERY = 1024


class Game(NamedTuple):
    """All that decides a game."""

    deal: Deal
    rules: Rules
    seed: int
    number: int

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:8]


class Recording:
    """A game's history in a few bytes a turn. Bookmarks of the table let any turn be played again.

    It is played in slices, and until it is `done` it describes the turns so far. A loop is noticed some laps
    late, so `turns` falls back to the first repeat when a game proves endless.
    """

    def __init__(self, deal: Deal, rules: Rules, seed: int, game: int) -> None:
        self.deal = replace(deal, numbered=True) if rules.cards_up > 1 else deal
        self.rules, self.seed, self.game = seated(rules, deal.players), seed, game
        self.features = features(rules, deal.pack)
        self.outcome: str | None = None
        self.reason: Reason | None = None  # Only a game that ended has one.
        self.cycle_start: int | None = None
        self.cycle_period: int | None = None
        # Each array has an entry for the deal and then one for each turn. The first two go by seat.
        self.holds = [array("B", [len(hand)]) for hand in deal.hands]
        self.aces = [array("B", [hand.count(deal.pack.highest)]) for hand in deal.hands]
        self.depths = array("B", [0])
        self._laid = array("B", [0])
        self._bookmarks = [CardTable(self.deal, rules, seed, game)]
        self._work = self._record()

    def advance(self) -> bool:
        """Do some milliseconds of the work, and say whether any is left."""
        return next(self._work, False)

    def finish(self) -> Self:
        while self.advance():
            pass
        return self

    @property
    def done(self) -> bool:
        return self.outcome is not None

    @property
    def turns(self) -> int:
        """Turns begun. An endless game is counted up to its first repeat."""
        return len(self.depths) - 1

    @property
    def cards_laid(self) -> int:
        return sum(self._laid)

    @property
    def wars(self) -> int:
        return sum(self.depths)

    def out_after(self, seat: int) -> int | None:
        """The turn that left this player with no cards, if one has."""
        return None if self.holds[seat][-1] else self.holds[seat].index(0)

    @property
    def first_out(self) -> int:
        """Cards laid by the end of the first turn that left someone with none, or else in all."""
        turn = min(self.out_after(seat) or self.turns for seat in range(self.deal.players))
        return sum(self._laid[: turn + 1])

    @property
    def advantage(self) -> int:
        """A's turns won in the first pass, less those of the other player who won most."""
        left, won = min(self.deal.sizes), [0] * self.deal.players
        for turn in self.replay():
            left -= turn.cards_laid
            if left < 0:
                break
            if turn.winner is not None and not turn.forfeited:
                won[turn.winner] += 1
        return won[0] - max(won[1:])

    @property
    def nbytes(self) -> int:
        players = self.deal.players
        bookmark = 1_200 + 900 * players + 8 * len(self.deal.pack.cards)
        return (2 * players + 3) * self.turns + bookmark * (len(self._bookmarks) + 3)

    def table_after(self, turns: int) -> CardTable:
        """A table of one's own, with every hand as it was then. An endless game plays on past its repeat."""
        table = self._bookmarks[min(turns // BOOKMARK_EVERY, len(self._bookmarks) - 1)].copy()
        while table.turns < turns and table.outcome is None:
            table.play_turn()
        return table

    def replay(self, after: int = 0, count: int = MAX_TURNS) -> Iterator[Turn]:
        """Up to `count` recorded turns, from the one that follows turn `after`."""
        after = min(after, self.turns)
        return islice(self.table_after(after), min(count, self.turns - after))

    def _record(self) -> Iterator[bool]:
        table = self._bookmarks[0].copy()
        provable = can_be_endless(table.rules, self.deal.pack)
        watched, watched_turn, watched_holds = table.position, 0, table.holds
        for turn in islice(table, MAX_TURNS):
            self._note(turn)
            # Brent's method: at each doubling of the turn count, note the position and watch for its return.
            if provable and table.outcome is None:
                if turn.holds == watched_holds and table.position == watched:
                    yield from self._find_loop(turn.number - watched_turn)
                    return
                if turn.number.bit_count() == 1:
                    watched, watched_turn, watched_holds = table.position, turn.number, turn.holds
            if turn.number % BOOKMARK_EVERY == 0 and table.outcome is None:
                self._bookmarks.append(table.copy())
                yield True
        self.reason, self.outcome = table.reason, table.outcome or "unfinished"

    def _note(self, turn: Turn) -> None:
        ace = self.deal.pack.highest
        for seat, aces in enumerate(self.aces):
            held = aces[-1] + turn.takes[seat].count(ace)
            for battle in turn.battles:
                held -= battle.lays[seat].count(ace)
            aces.append(held)
            self.holds[seat].append(turn.holds[seat])
        self._laid.append(turn.cards_laid)
        self.depths.append(turn.depth)

    def _find_loop(self, period: int) -> Iterator[bool]:
        """Play two tables a period apart. They first agree where the loop begins."""
        # The bookmarks spare playing most of the way: start from the last that is not yet in the loop.
        before, inside = 0, len(self._bookmarks)
        while inside - before > 1:
            middle = (before + inside) // 2
            turn = middle * BOOKMARK_EVERY
            looping = turn + period > self.turns or self._repeats_after(turn, period)
            before, inside = (before, middle) if looping else (middle, inside)
            yield True
        trailer, leader = (self.table_after(before * BOOKMARK_EVERY + lead) for lead in (0, period))
        while trailer.position != leader.position:
            trailer.play_turn()
            leader.play_turn()
        for history in (self.depths, self._laid, *self.holds, *self.aces):
            del history[leader.turns + 1 :]
        self.cycle_start, self.cycle_period, self.outcome = trailer.turns, period, "endless"

    def _repeats_after(self, turn: int, period: int) -> bool:
        return self.table_after(turn).position == self.table_after(turn + period).position
