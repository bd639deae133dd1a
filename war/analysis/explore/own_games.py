"""Where the visitor's own games stand among the simulated ones."""

from dataclasses import dataclass
from functools import cached_property

from war.analysis import tables, words
from war.analysis.explore.averages import Averages, averages_of
from war.analysis.explore.typed_lengths import OwnGames
from war.analysis.findings import Findings
from war.analysis.lengths import Lengths
from war.game.describe import capital, count_of, spelled
from war.game.options import PACE

REFERENCE_GAMES = 20_000
"""The fewest games to simulate for the comparison, however few the visitor asks to see."""
MOST_ECHOED = 12


def as_read(own: OwnGames) -> str:
    """What was understood, so that a misreading can be seen."""
    shown = ", ".join(words.plain(length, 2).replace(",", "") for length in own.lengths[:MOST_ECHOED])
    more = f" and {len(own.lengths) - MOST_ECHOED:,} more" if len(own.lengths) > MOST_ECHOED else ""
    heading = f", under the heading “{own.heading[:40]}”" if own.heading else ""
    passed = f" Passed over: {count_of(own.passed_over, 'row')} with no game." if own.passed_over else ""
    return f"Read as {own.unit}{heading}: {shown}{more}.{passed}"


def can_place(own: OwnGames, simulated: Findings) -> bool:
    """With ten simulated games to each real one, the range's own noise costs it about one point of its 95."""
    return (simulated.exact and simulated.ended > 0) or simulated.ended >= max(1_000, 10 * len(own.lengths))


@dataclass(frozen=True)
class Placing:
    """Real games beside the `simulated` ones that ended, of which there must be enough: see `can_place`."""

    own: OwnGames
    simulated: Findings

    @property
    def size(self) -> int:
        return len(self.own.lengths)

    @property
    def lengths(self) -> Lengths:
        return self.simulated.lengths(self.own.unit)

    @cached_property
    def averages(self) -> Averages:
        return averages_of(self.size, self.lengths)

    @cached_property
    def stated(self) -> tuple[float, float, float]:
        """The range's low end, their average and the high end, rounded. The verdict goes by these."""
        low, high = self.averages.usual
        places = words.decimals(min((high - low) / 10, low / 2) or high / 100)
        return round(low, places), round(self.own.mean, places), round(high, places)

    @property
    def is_ordinary(self) -> bool:
        low, mean, high = self.stated
        return low <= mean <= high

    @property
    def verdict(self) -> str:
        _, mean, high = self.stated
        return "ordinary" if self.is_ordinary else f"unusually {'long' if mean > high else 'short'}"

    @property
    def _theirs(self) -> str:
        games = "game took" if self.size == 1 else f"{self.size:,} games average"
        return f"Your {games} {self._with_unit(words.plain(self.stated[1] or self.own.mean))}"

    def _with_unit(self, figure: str) -> str:
        return words.with_unit(figure, self.own.unit.removesuffix("s"))

    @property
    def title(self) -> str:
        return f"{self._theirs}, which is {self.verdict}"

    @property
    def sentence(self) -> str:
        that_end = " that end" if self.simulated.not_ended.count else ""
        if self.size == 1:
            tally = self.lengths.tally
            longer = tally.total - int(tally.within(round(self.own.mean / self.lengths.step, 6)))
            ends = {0: f"none of {tally.total:,} simulated", tally.total: f"all {tally.total:,} simulated"}
            many = ends.get(longer, f"{words.percent(longer / tally.total, 0)} of")
            usual = f"By these rules, {many} games{that_end} last longer"
        else:
            low, _, high = map(words.plain, self.stated)
            games = capital(spelled(self.size, "game"))
            between = f"between {low} and {high}, 95 times in 100" if low != high else f"{low} nearly always"
            usual = f"{games}{that_end} by these rules average {between}"
        return f"{self._theirs}. {usual}, so that is {self.verdict}."

    @property
    def causes(self) -> str | None:
        if self.is_ordinary:
            return None
        short, rules = self.stated[1] < self.stated[0], self.simulated.run.rules
        if self.own.unit == "turns":
            extra = (
                "wars were counted as extra turns" if rules.has_wars else "each card was counted as a turn"
            )
            cause = f"that your rules differ, or that {'these are minutes' if short else extra}"
        else:
            cause = f"that your pace is not {words.plain(self.simulated.pace)} s a card, or your rules differ"
        chance = f"Chance alone makes 1 {'game' if self.size == 1 else 'sample'} in 20 look unusual"
        return f"The likely causes are {cause}. {chance}."

    @property
    def fitting_pace(self) -> float | None:
        """The seconds a card at which unusual games would be average, if anyone could play at that pace."""
        if self.is_ordinary or self.own.unit == "turns" or not PACE.span:
            return None
        pace = float(f"{60 * self.own.mean / self.lengths.tally.mean:.{2 if self.size < 100 else 3}g}")
        return pace if PACE.span[0] <= pace <= PACE.span[1] else None

    @property
    def averages_title(self) -> str:
        low, _, high = map(words.plain, self.stated)
        samples = "games take" if self.size == 1 else f"samples of {count_of(self.size, 'game')} average"
        return f"95 in 100 {samples} {self._with_unit(low if low == high else f'{low} to {high}')}"

    def table(self) -> tables.Frame:
        edges, shares = self.averages.histogram()
        columns = f"Average over ({self.own.unit})", f"Up to ({self.own.unit})", "Share of samples (%)"
        return tables.frame(dict(zip(columns, (edges[:-1], edges[1:], 100 * shares), strict=True)))
