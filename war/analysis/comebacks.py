"""Who comes back from a few cards, and how much a lead is worth. All is of the games that someone won."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from war.analysis import stats, words
from war.analysis.findings import Findings
from war.analysis.lengths import Floats
from war.analysis.report import game_name, run_names
from war.analysis.stats import Estimate, Share
from war.game.describe import count_of
from war.game.fast.leads import TURNS
from war.runs.comebacks import Comeback, ComebackRun, Leads
from war.runs.tally import Integers

FEW_CARDS, USUAL_TURN = 5, 50
"""What the sentences speak of, where the games allow it."""
ENOUGH_PLAYERS = 30
MOST_POINTS = 400


class Course(NamedTuple):
    """How one game went: the cards that its winner `held` after so many `turns` and `minutes`."""

    game: int
    turns: Integers
    minutes: Floats
    held: Integers


@dataclass(frozen=True)
class Comebacks:
    """The figures of the games of `task` that `leads` holds. Each is computed when it is first read."""

    task: ComebackRun
    leads: Leads
    pace: float = 3  # Seconds for each card laid.

    @cached_property
    def findings(self) -> Findings:
        """The usual figures of the same games."""
        return Findings(replace(self.task.run, games=self.task.games), self.leads.summary, self.pace)

    @cached_property
    def from_cards(self) -> dict[int, Share]:
        """By k: of the players who began some turn with k cards or fewer, those who won."""
        winners, losers, both = self.leads.lows.cumsum(axis=1).tolist()
        shares = {
            k: stats.share_of_rivals(winners[k], winners[k] + losers[k], both[k], self.findings.exact)
            for k in range(1, min(self.task.run.dealing.sizes))
        }
        return {k: share for k, share in shares.items() if share}

    @cached_property
    def leader(self) -> dict[int, Share]:
        """By turn: of the games that went on from it with unequal hands, those that the leader won."""
        counts = zip(TURNS, *self.leads.leaders.tolist(), strict=True)
        return {
            t: share for t, games, won in counts if (share := stats.share(won, games, self.findings.exact))
        }

    def minutes_at(self, turn: int) -> float:
        """Roughly how long so many turns take, going by the mean turn of the games that ended."""
        return turn * self.leads.summary.cards_laid.mean / self.leads.summary.turns.mean * self.pace / 60

    @cached_property
    def lead_changes(self) -> Estimate | None:
        """The mean for a game."""
        return stats.mean(self.leads.changes, self.findings.exact)

    @cached_property
    def never_changes(self) -> Share | None:
        """The games in which the lead never changed hands."""
        changes = self.leads.changes
        return stats.share(int(changes.within(0)), changes.total, self.findings.exact)

    @property
    def greatest(self) -> Comeback | None:
        return self.leads.greatest

    @cached_property
    def examples(self) -> list[Course]:
        """The first few dozen games that someone won."""
        return list(map(self.course, self.leads.examples))

    def course(self, game: int) -> Course:
        """A long game is thinned to about `MOST_POINTS`, which keep its ends and each player's low."""
        held, row = self.task.holdings(game)
        # Until the last turn, in which the loser may run short, a turn lays as many cards as a player loses.
        laid = np.array([0, *(-np.diff(held[:, :-1]).min(axis=0)).cumsum(), row["cards_laid"]])
        spaced = np.linspace(0, row["turns"], min(row["turns"] + 1, MOST_POINTS)).round().astype(np.int64)
        turns = np.union1d(spaced, held[:, :-1].argmin(axis=1))
        return Course(game, turns, laid[turns] * self.pace / 60, held[row["outcome"], turns])


def comebacks_report(found: Comebacks) -> dict[str, Any]:
    def counts(share: Share | None, cases: str) -> dict[str, int]:
        return {cases: share.total if share else 0, "won": share.count if share else 0}

    fewer, best = range(1, min(found.task.run.dealing.sizes)), found.greatest
    return {
        **run_names(found.findings),
        "from_cards": [{"cards": k, **counts(found.from_cards.get(k), "players")} for k in fewer],
        "leader": [{"turn": turn, **counts(found.leader.get(turn), "games")} for turn in TURNS],
        "lead_changes": {"mean": found.lead_changes.value if found.lead_changes else None},
        "greatest": best and {"game": game_name(found.leads.summary, best.game), "cards": best.cards},
    }


def answer(found: Comebacks) -> str:
    if not found.greatest:
        return "Nobody won any of these games, so nobody came back."
    if not found.from_cards:
        return "Nobody began a turn with fewer cards than the smaller hand was dealt, so nobody came back."
    enough = min(ENOUGH_PLAYERS, max(share.total for share in found.from_cards.values()))
    seen_often = [k for k, share in found.from_cards.items() if share.total >= enough]
    cards = min(seen_often, key=lambda k: abs(k - FEW_CARDS))
    few = count_of(cards, "card") + " or fewer" * (cards > 1)
    return f"A player who is down to {few} still wins {words.chance(found.from_cards[cards])} of the time."


def lead(found: Comebacks) -> str | None:
    """What a lead is worth after the `USUAL_TURN`, or sooner if most games are over by then."""
    if not found.leader:
        return None
    limit = min(USUAL_TURN, found.leads.summary.turns.percentile(50) - 1)
    turn = max((turn for turn in found.leader if turn <= limit), default=min(found.leader))
    return (
        f"Whoever is ahead after {count_of(turn, 'turn')}, about {words.minutes(found.minutes_at(turn))} in, "
        f"wins {words.chance(found.leader[turn])} of the time."
    )


def changes(found: Comebacks) -> str | None:
    if not found.lead_changes or not found.never_changes:
        return None
    if not found.lead_changes.value:
        return "The lead never changed hands."
    return (
        f"The lead changes hands {words.amount(found.lead_changes, 'time', 2)} in an average game, "
        f"and never in {words.chance(found.never_changes)} of games."
    )


def greatest(found: Comebacks) -> str | None:
    """Nothing, if no winner was ever down on the smaller hand dealt."""
    if not found.greatest or found.greatest.cards >= min(found.task.run.dealing.sizes):
        return None
    cards, game = found.greatest
    summary = found.leads.summary
    name = game_name(summary, game) if summary.every_deal else f"game {game:,}"
    return f"The greatest comeback is in {name}, whose winner was down to {count_of(cards, 'card')}."
