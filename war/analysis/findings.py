"""What one run shows. Make it once, and hand it to the sentences, the tables and the charts."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from war.analysis import stats
from war.analysis.lengths import Lengths, cards_within
from war.analysis.stats import Estimate, Share
from war.analysis.wins import WinCurve
from war.game.cards import SEATS
from war.game.describe import count_of
from war.runs.run import Run
from war.runs.summary import Summary

NOTABLE = {
    "typical": "A typical game",
    "shortest": "The shortest",
    "longest": "The longest",
    "deepest": "The deepest war",
    "upset": "The biggest upset",
    "endless": "An endless one",
}
"""What to call each of a summary's `notable_games`."""


class WarDepth(NamedTuple):
    """Wars of so many ties in a row. The last depth stands for all deeper ones too."""

    ties: int
    games: Share  # Of all games, those with a war at least this deep.
    per_game: float | None  # Wars of just this depth, in a game that ended.


@dataclass(frozen=True)
class Findings:
    """The figures of the games of `run` that `summary` holds. Each is computed when it is first read."""

    run: Run
    summary: Summary
    pace: float = 3  # Seconds for each card laid.

    @property
    def games(self) -> int:
        return self.summary.games

    @property
    def ended(self) -> int:
        return self.summary.ended

    @property
    def exact(self) -> bool:
        """Whether every deal has been played, once."""
        return self.summary.exact

    @property
    def is_fair_sample(self) -> bool:
        """False part-way through every deal: they are played in order, so no figure may be shown yet."""
        return self.exact or not self.summary.every_deal

    @property
    def played(self) -> str:
        """What the figures rest on: "100,000 games" or "all 34,650 deals"."""
        return f"all {self.games:,} deals" if self.exact else count_of(self.games, "game")

    def share(self, count: int) -> Share:
        """So many games, as a share of them all."""
        return Share.of(count, self.games, self.exact)

    @cached_property
    def turns(self) -> Lengths:
        return Lengths(self.summary.turns, self.games, "turns", 1, self.exact)

    @cached_property
    def cards_laid(self) -> Lengths:
        return Lengths(self.summary.cards_laid, self.games, "cards", 1, self.exact)

    @cached_property
    def minutes(self) -> Lengths:
        return Lengths(self.summary.cards_laid, self.games, "minutes", self.pace / 60, self.exact)

    def within(self, minutes: float) -> Share:
        """Of all games, those that were won or drawn in at most so many minutes."""
        return self.share(int(self.summary.cards_laid.within(cards_within(minutes, self.pace))))

    @cached_property
    def first_out(self) -> Lengths:
        """Minutes until someone is out, or until the end if nobody is. Empty with two players."""
        return Lengths(self.summary.first_out, self.games, "minutes", self.pace / 60, self.exact)

    @property
    def idle_minutes(self) -> float | None:
        """The mean time from the first player's going out to the end."""
        whole, before = self.minutes.mean, self.first_out.mean
        return whole.value - before.value if whole and before else None

    @property
    def measures(self) -> tuple[str, ...]:
        """The measures of a deal that A's chance can be set against."""
        return ("weight", "advantage") if self.run.features.weight_varies else ("advantage",)

    def notable_games(self) -> dict[str, int]:
        """Game numbers by the keys of `NOTABLE`. A tie that is put aside has no depth."""
        games = self.summary.notable_games()
        return {name: game for name, game in games.items() if name != "deepest" or self.run.features.has_wars}

    def lengths(self, unit: str) -> Lengths:
        return {"turns": self.turns, "minutes": self.minutes}[unit]

    @cached_property
    def even_lengths(self) -> Share | None:
        """Of the games that ended, those that took an even number of turns."""
        turns = self.summary.turns
        return stats.share(int(turns.counts[turns.values % 2 == 0].sum()), self.ended, self.exact)

    @cached_property
    def outcomes(self) -> dict[str, Share]:
        """Each outcome's share of all games."""
        return {name: self.share(count) for name, count in self.summary.outcomes.items()}

    @cached_property
    def not_ended(self) -> Share:
        """Endless and unfinished games together."""
        return self.share(self.games - self.ended)

    @cached_property
    def seats(self) -> dict[str, Share]:
        """Each seat's share of the games that someone won. Empty if nobody won any."""
        chances = {seat: stats.win_chance(self.summary, seat) for seat in SEATS[: self.players]}
        return {seat: chance for seat, chance in chances.items() if chance}

    @property
    def players(self) -> int:
        return self.summary.players

    @property
    def fair_share(self) -> float:
        return 1 / self.players

    @cached_property
    def weight(self) -> WinCurve:
        return WinCurve("weight", self.summary.by("weight"), self.exact)

    @cached_property
    def advantage(self) -> WinCurve:
        return WinCurve("advantage", self.summary.by("advantage"), self.exact)

    @cached_property
    def aces(self) -> WinCurve:
        return WinCurve("aces", self.summary.by("aces"), self.exact)

    def wins(self, measure: str) -> WinCurve:
        """The curve by `weight`, `advantage` or `aces`."""
        curve: WinCurve = getattr(self, measure)
        return curve

    @property
    def tie_word(self) -> str:
        """What to call a tie for best, which the measure `wars` counts whether it is fought or put aside."""
        return "tie" if self.run.features.loses_cards else "war"

    @cached_property
    def wars_per_game(self) -> Estimate | None:
        """Ties for the best card, in a game that ended."""
        return stats.mean(self.summary.wars, self.exact or not self.run.features.has_ties)

    @cached_property
    def war_depths(self) -> list[WarDepth]:
        return [
            WarDepth(
                ties,
                self.share(self.games - int(self.summary.deepest_war.within(ties - 1))),
                wars / self.ended if self.ended else None,
            )
            for ties, wars in enumerate(self.summary.wars_by_depth, 1)
        ]
