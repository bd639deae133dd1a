"""One whole game on the readable engine: its measures, its proof if endless, and any stretch of its turns."""

from array import array
from collections.abc import Iterator
from itertools import islice
from typing import Self

from war.game.cards import Deal
from war.game.engine import Table, Turn
from war.game.rules import MAX_TURNS, Rules, leaves_no_chance

BOOKMARK_EVERY = 2048


class Recording:
    """A game's history in four bytes a turn. Bookmarks of the table let any turn be played again."""

    def __init__(self, deal: Deal, rules: Rules, seed: int, game: int) -> None:
        self.deal, self.rules, self.seed, self.game = deal, rules, seed, game
        self.outcome: str | None = None
        self.cycle_start: int | None = None
        self.cycle_period: int | None = None
        # Each of these has an entry for the deal and then one for each turn.
        self.a_holds = array("B", [len(deal.a)])
        self.a_aces = array("B", [deal.aces])
        self.depths = array("B", [0])
        self._laid = array("B", [0])
        self._bookmarks = [Table(deal, rules, seed, game)]
        self._work = self._record()

    def advance(self) -> bool:
        """Do a few milliseconds of the work, and say whether any is left."""
        return next(self._work, False)

    def finish(self) -> Self:
        while self.advance():
            pass
        return self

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

    @property
    def advantage(self) -> int:
        left, lead = min(len(self.deal.a), len(self.deal.b)), 0
        for turn in self.replay():
            left -= turn.cards_laid
            if left < 0 or turn.winner is None:
                break
            lead += 1 if turn.winner == "a" else -1
        return lead

    @property
    def nbytes(self) -> int:
        return 5 * self.turns + 6_000 * len(self._bookmarks)

    def table_after(self, turns: int) -> Table:
        table = self._bookmarks[min(turns // BOOKMARK_EVERY, len(self._bookmarks) - 1)].copy()
        while table.turns < turns:
            table.play_turn()
        return table

    def replay(self, after: int = 0, count: int = MAX_TURNS) -> Iterator[Turn]:
        """Up to `count` turns, from the one that follows turn `after`."""
        return islice(self.table_after(after), min(count, self.turns - after))

    def replay_window(self, window: range) -> Iterator[Turn]:
        """The turns with these numbers. Number 0, the deal, has none."""
        after = max(window.start - 1, 0)
        return self.replay(after, window.stop - 1 - after)

    def _record(self) -> Iterator[bool]:
        table, ace = self._bookmarks[0].copy(), self.deal.pack.highest
        provable = leaves_no_chance(table.rules)
        checkpoint = table.copy()
        for turn in islice(table, MAX_TURNS):
            self._note(turn, ace)
            # Brent's method: at each doubling of the turn count, note the hands and watch for their return.
            if provable and table.outcome is None:
                if table.hands == checkpoint.hands:
                    yield from self._find_loop(table.turns - checkpoint.turns)
                    return
                if turn.number.bit_count() == 1:
                    checkpoint = table.copy()
            if turn.number % BOOKMARK_EVERY == 0:
                self._bookmarks.append(table.copy())
                yield True
        self.outcome = table.outcome or "unfinished"

    def _note(self, turn: Turn, ace: int) -> None:
        aces = self.a_aces[-1] + (turn.pot.count(ace) if turn.winner == "a" else 0)
        for battle in turn.battles:
            aces -= battle.a_lays.count(ace)
        self.a_aces.append(aces)
        self.a_holds.append(turn.a_holds)
        self.depths.append(turn.depth)
        self._laid.append(turn.cards_laid)

    def _find_loop(self, period: int) -> Iterator[bool]:
        """Play two tables a period apart. They first agree where the loop begins."""
        trailer, leader = self.table_after(0), self.table_after(period)
        while trailer.hands != leader.hands:
            trailer.play_turn()
            leader.play_turn()
            if trailer.turns % BOOKMARK_EVERY == 0:
                yield True
        for history in (self.a_holds, self.a_aces, self.depths, self._laid):
            del history[leader.turns + 1 :]
        self.outcome, self.cycle_start, self.cycle_period = "endless", trailer.turns, period
