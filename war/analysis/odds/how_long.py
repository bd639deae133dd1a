"""How much longer: the time left and the likely winner, from the time played or from a count of the cards."""

import math
from dataclasses import dataclass

from war.analysis import claims, tables, time_left, words
from war.analysis.findings import Findings
from war.analysis.odds.chances import condition
from war.analysis.odds.question import Question
from war.analysis.stats import Share
from war.analysis.time_left import TimeLeft
from war.game.describe import listed
from war.game.fast import kernel
from war.game.fast.kernel import Records
from war.runs.run import Run

POINTS = 40
STEPS = [step * 10**power / 100 for power in range(7) for step in (1, 2, 5)]
"""The minutes that may lie between the points of a chart."""
RARELY = 0.01


@dataclass(frozen=True)
class LateRun(Run):
    """A run in which only a game that lays more than so many `cards` has a winner."""

    cards: int = 0

    def rows(self, first: int, count: int) -> Records:
        rows = super().rows(first, count)
        rows["outcome"][rows["cards_laid"] <= self.cards] = kernel.DRAW
        return rows


def headline(question: Question, left: TimeLeft) -> str:
    """With a count, or from a new deal, the games start now and no time has been `played` in them."""
    if left.played:
        return time_left.headline(left)
    counted, found = question.mode == "cards", left.findings
    start = f"With {condition(question)}," if counted else "From a new deal,"
    if not left.median:
        return f"{start} no game came to an end in the {found.played} played."
    game, time = "a game that ends" if found.not_ended.count else "a game", words.minutes(left.median.value)
    return f"{start} {game} typically {f'has {time} still to go' if counted else f'takes {time}'}."


def favourite(found: Findings) -> str:
    """Who is likely to win from a count. A is "you"."""
    mine, theirs = found.outcomes["a"], found.outcomes["b"]
    if not found.seats:
        return "None of these games had a winner."
    if found.run.is_even:
        return "Neither of you is ahead: your chances are exactly even."
    verdict = {
        claims.Claim.HIGHER: "You are more likely to win",
        claims.Claim.LOWER: "The other player is more likely to win",
    }.get(claims.of_gap(claims.gap_of_rivals(mine, theirs)), "Neither of you is clearly ahead")
    said = f"{verdict}: you win {_chance(mine)} of games"
    if mine.value + theirs.value < 1 - RARELY:
        return f"{said}, and they win {_chance(theirs)}. The rest have no winner."
    return f"{said}."


def _chance(share: Share) -> str:
    return words.whole_percent(share) if share.count in (0, share.total) else words.chance(share)


def late_winners(late: Findings | None) -> str | None:
    """Who is likely to win with no count, from a `LateRun`. None is needed where the seats are alike."""
    if not late:
        return "Going by the time alone, everyone has the same chance."
    seats = [f"{seat.upper()} wins {_chance(share)}" for seat, share in late.seats.items()]
    return f"Of such games that someone wins, {listed(seats)}." if seats else None


def by_time_played(own: TimeLeft) -> list[TimeLeft]:
    """At round times up to past the own one and most games' ends, while enough games last so long."""
    most = own.findings.minutes.percentile(99)
    end = max(1.25 * own.played, most.value if most else 0)
    step = next((step for step in STEPS if step * POINTS >= end), STEPS[-1])
    times = {round(step * place, 2) for place in range(min(math.ceil(end / step), POINTS) + 1)}
    points = (TimeLeft(own.findings, played) for played in sorted(times | {own.played}))
    return [left for left in points if not left.too_few]


def table(points: list[TimeLeft]) -> tables.Frame:
    return tables.frame(
        {
            "Minutes played": left.played,
            "Games still going": left.share.count,
            "Of those, do not end (%)": 100 * left.endless.value if left.endless else None,
            **tables.estimate_columns("Typical time left (minutes)", left.median),
            "9 in 10 end within (minutes more)": left.nine_in_ten and left.nine_in_ten.value,
        }
        for left in points
    )
