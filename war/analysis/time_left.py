"""How much longer a game goes on, when all that is known is how long it has been played."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from war.analysis import stats, words
from war.analysis.findings import Findings
from war.analysis.lengths import Lengths, cards_within
from war.analysis.report import interval
from war.analysis.stats import Estimate, Share
from war.game.describe import count_of
from war.runs.tally import Tally

FEWEST_GAMES = 30
"""With fewer games that last so long and then end, the time left is known to no better than about a half."""


@dataclass(frozen=True)
class TimeLeft:
    """The games of `findings` that are still going after so many minutes have been `played`.

    An endless or unfinished game is always still going.
    """

    findings: Findings
    played: float

    @cached_property
    def ending(self) -> Lengths:
        """The whole lengths, in minutes, of those of them that end."""
        whole, laid = self.findings.minutes, self.findings.summary.cards_laid
        later = laid.values > cards_within(self.played, self.findings.pace)
        tally = Tally(laid.values[later], laid.counts[later])
        return Lengths(tally, tally.total + self.findings.not_ended.count, "minutes", whole.step, whole.exact)

    @cached_property
    def share(self) -> Share:
        """Of all games, those still going."""
        return self.findings.share(self.ending.games)

    @cached_property
    def endless(self) -> Share | None:
        """Of the games still going, those that never end or are unfinished."""
        return self._of_those_going(self.findings.not_ended.count)

    @cached_property
    def median(self) -> Estimate | None:
        """The minutes left, in those that end."""
        return self.ending.median and self.ending.median.plus(-self.played)

    @cached_property
    def nine_in_ten(self) -> Estimate | None:
        return self.ending.nine_in_ten and self.ending.nine_in_ten.plus(-self.played)

    def within(self, minutes: float) -> Share | None:
        """Of the games still going, those that end in so many minutes more."""
        deadline = cards_within(self.played + minutes, self.findings.pace)
        return self._of_those_going(int(self.ending.tally.within(deadline)))

    @property
    def too_few(self) -> bool:
        """Whether too few of the games last so long, and then end, to give the time left in words."""
        return self.ending.tally.total < (1 if self.findings.exact else FEWEST_GAMES)

    def _of_those_going(self, count: int) -> Share | None:
        return stats.share(count, self.share.count, self.findings.exact)


def left_report(left: TimeLeft, minutes: float | None = None) -> dict[str, Any]:
    """What a report gains from the time played. With a deadline, `within` is of the games still going."""
    figures = {"share": left.share, "endless": left.endless, "median": left.median, "p90": left.nine_in_ten}
    values = {name: figure and figure.value for name, figure in figures.items()}
    report = {"left": {"played": left.played, **values, "median_ci": interval(left.median)}}
    if minutes is not None:
        share = left.within(minutes)
        report["within"] = {"minutes": minutes, "p": share and share.value, "ci": interval(share)}
    return report


def as_said(minutes: float) -> str:
    """A time that the visitor gave, unrounded: "25 minutes"."""
    return words.with_unit(words.plain(minutes), "minute")


def headline(left: TimeLeft) -> str:
    """The time left, or why there is none to give."""
    after, found, going = as_said(left.played), left.findings, left.share.count
    if left.median and not left.too_few:
        game = "a game that ends" if found.not_ended.count else "a game"
        return f"After {after}, {game} typically has {words.minutes(left.median.value)} still to go."
    if not going:
        return f"No game {'lasts' if found.exact else f'of the {found.games:,} played lasted'} over {after}."
    if not left.median and (found.exact or going >= FEWEST_GAMES):
        return f"After {after}, none of the {count_of(going, 'game')} still going came to an end."
    ending = f"{left.ending.tally.total:,} of {found.played}"
    return f"Too few games end after more than {after} to say how much longer: {ending}."


def spread(left: TimeLeft) -> str | None:
    """How far the headline can be trusted, and how long a slow game has left."""
    median, slow = left.median, left.nine_in_ten
    if left.too_few or not median or not slow:
        return None
    if not slow.has_interval or median.margin > 0.1 * median.value:
        ends = words.from_to(words.minutes(median.low), words.minutes(median.high))
        return f"That rests on {count_of(left.ending.tally.total, 'game')}, and could be {ends}."
    which = " of those" * bool(left.findings.not_ended.count)
    another = "another " * bool(left.played)
    return f"9 in 10{which} are over within {another}{words.minutes(slow.value, words.upwards)}."


def never_ends(left: TimeLeft) -> str | None:
    """How likely it now is that this game goes on for ever, if any did."""
    if not left.endless or not left.endless.count or left.endless.count == left.endless.total:
        return None
    fate = (
        "never ends, or not in a million turns"
        if left.findings.outcomes["unfinished"].count
        else "never ends"
    )
    return f"The chance that this one {fate} is {'now ' * bool(left.played)}{words.chance(left.endless)}."


def in_time(left: TimeLeft, minutes: float | None) -> str | None:
    """Whether the game ends in so many minutes more, if there is such a deadline and a game to go by."""
    if minutes is None or not (share := left.within(minutes)):
        return None
    within = f"within another {as_said(minutes)}"
    if share.count in (0, share.total) or share.total < FEWEST_GAMES:
        return f"Of the games still going, {words.counted(share)} ended {within}."
    return f"The chance that it ends {within} is {words.chance(share)}."


def sentences(left: TimeLeft, minutes: float | None = None) -> list[str]:
    """All that there is to say, the headline first."""
    return [*filter(None, [headline(left), spread(left), never_ends(left), in_time(left, minutes)])]
