"""Each player's chance as a game goes: what Odds gives for the hands then held, in an unknown order."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np

from war.analysis import claims, stats, words
from war.analysis.claims import Claim
from war.analysis.stats import Estimate
from war.deals.log import tie_word
from war.game.cards import SEATS, seat_name
from war.game.engine import CardTable
from war.game.fast.batch import CARD_BUDGET
from war.game.fast.dealing import KnownHands
from war.game.recording import Game, Recording
from war.game.rules import seated
from war.runs.run import Run

MOST_GAMES, FEWEST_GAMES = 2_000, 100
"""Games from each position: as many as lay about `CARDS_EACH`, judging by the first few."""
CARDS_EACH = 1_000_000
UNSAMPLED, PER_DOUBLING = 256, 64

Curve = dict[int, Estimate]
"""By turn, a seat's share of the games that someone won from there. A turn from which nobody did has none."""


def thinned(stop: int) -> list[int]:
    """The first numbers below `stop`, and then ever fewer. A later stop only adds to them.

    >>> thinned(3), thinned(270)[254:]
    ([0, 1, 2], [254, 255, 256, 260, 264, 268])
    """
    numbers = [0]
    while (last := numbers[-1]) < stop:
        numbers.append(last + (1 if last < UNSAMPLED else 2 ** (last.bit_length() - 1) // PER_DOUBLING))
    return numbers[:-1]


def wins_from(table: CardTable, seed: int) -> tuple[tuple[int, ...], int]:
    """The games that each seat wins from here, and the work that they took. Those who are out leave."""
    if table.outcome:
        return tuple(int(table.outcome.upper() == seat_name(seat)) for seat in table.seats), 0
    held = {seat: (*table.hands[seat], *table.piles[seat]) for seat in table.seats if table.holds[seat]}
    rules, hands = table.rules_from_here, tuple(held.values())
    assert rules
    rules = seated(rules if 0 in held else replace(rules, a_pickup="same"), len(hands))
    run = Run(rules, seed, 0, KnownHands(table.pack, tuple(map(len, hands)), hands, (False,) * len(hands)))
    rows = run.rows(1, FEWEST_GAMES)
    if (games := min(CARDS_EACH * len(rows) // int(rows["cards_laid"].sum()), MOST_GAMES)) > FEWEST_GAMES:
        rows = run.rows(1, games)
    wins = dict(zip(held, np.bincount(rows["outcome"], minlength=len(hands)).tolist(), strict=False))
    return tuple(wins.get(seat, 0) for seat in table.seats), int(rows["cards_laid"].sum())


@dataclass(frozen=True)
class Chances:
    """For some turns, the games that each seat won from there. The game's own end counts as one game."""

    wins: dict[int, tuple[int, ...]]

    def __add__(self, other: Self) -> Self:
        return type(self)(self.wins | other.wins)

    @property
    def games(self) -> int:
        return len(self.wins)

    @property
    def nbytes(self) -> int:
        return 2_000 + 400 * self.games

    def curves(self, game: Recording) -> list[Curve]:
        """By seat. Between two players there is only A's, since B has the rest."""
        won, players = {turn: wins for turn, wins in self.wins.items() if any(wins)}, game.deal.players
        counts = np.array([*won.values()], int).reshape(-1, players)
        curves, totals = [], counts.sum(axis=1)
        for seat, own in enumerate(counts.T[: 1 if players == 2 else players]):
            settled = game.out_after(seat) or (game.turns if game.reason else math.inf)
            rows = zip(won, own / totals, *stats.share_intervals(own, totals), strict=True)
            curves.append(
                {t: Estimate(p, *ends) if t < settled else stats.exactly(p) for t, p, *ends in rows}
            )
        return curves


@dataclass(frozen=True)
class ChanceRun:
    """A task whose `games` are the first so many of a game's sampled `turns`, so that more extend fewer."""

    game: Game
    games: int
    turns: list[int] = field(compare=False)
    # A task stays on as a key of the cache, so it must not hold the recording itself.
    table_after: Callable[[int], CardTable] = field(compare=False)

    @classmethod
    def of(cls, game: Game, turns: list[int], table_after: Callable[[int], CardTable]) -> Self | None:
        """None under rules that count something, such as wars won, which Odds cannot be told."""
        return cls(game, len(turns), turns, table_after) if table_after(1).rules_from_here else None

    def play(self, first: int, count: int) -> Chances:
        wins, work, table = {}, 0, self.table_after(self.turns[first - 1])
        for turn in self.turns[first - 1 :][:count]:
            work += 1_000 * (turn - table.turns)  # A turn in plain Python costs as much as so many cards.
            if work > CARD_BUDGET / 2:
                break
            while table.turns < turn:
                table.play_turn()
            wins[turn], laid = wins_from(table, self.game.seed)
            work += laid
        return Chances(wins)


def sampled_turns(game: Recording, stop: int) -> list[int]:
    """The turns before `stop` to look at: a sample, both sides of a sample of the wars, and the last."""
    depths = game.depths[: stop + 1]
    stop, wars = min(stop, len(depths) - 1), np.flatnonzero(depths)
    turns = {*thinned(stop), *(int(wars[n]) - back for n in thinned(len(wars)) for back in (0, 1))}
    return sorted(turn for turn in turns if turn < stop) + [stop] * bool(game.reason and stop == game.turns)


class TurningPoint(NamedTuple):
    turn: int
    name: str
    said: str


def turning_point(curves: list[Curve], game: Recording) -> TurningPoint | None:
    """The war that raised the winner's chance most, if the game has a winner and any war clearly did."""
    if game.outcome not in tuple(SEATS):
        return None
    winner = SEATS.index(game.outcome)
    seat = min(winner, len(curves) - 1)  # Between two, B gains what A's curve loses.
    chance, way = curves[seat], 1 if seat == winner else -1
    wars = [turn for turn in chance if game.depths[turn] and turn - 1 in chance]
    gains = {turn: stats.difference(*[chance[turn], chance[turn - 1]][::way]) for turn in wars}
    wars.sort(key=lambda turn: -gains[turn].value)
    if not wars or claims.of_gap(gains[turn := wars[0]], looks=len(wars)) is not Claim.HIGHER:
        return None
    before, after = (words.percent(chance[when].value, 0) for when in (turn - 1, turn))
    if before == after:
        return None
    war, most = tie_word(game), f"did most for {seat_name(winner)}"
    among = ", of those sampled" if np.count_nonzero(game.depths) > UNSAMPLED else ""
    said = (
        f"The {war} at turn {turn:,} {most}{among}: {seat_name(seat)}'s chance "
        f"{'rose' if way > 0 else 'fell'} from {before} to {after}."
    )
    if wars[1:] and gains[wars[1]].value > 0 and not claims.compared(gains[turn], gains[wars[1]]).differs:
        said += f" The one at turn {wars[1]:,} did about as much."
    return TurningPoint(turn, f"The {war} that {most}", said)
