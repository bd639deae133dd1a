"""Two to six variants side by side: the figures of each, and how it differs from the first."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import zip_longest
from typing import Any, NamedTuple

from war.analysis import stats
from war.analysis.compare.figures import Figures, figures_of, often_endless
from war.analysis.compare.variants import PickedRules, names_of
from war.analysis.findings import Findings
from war.analysis.lengths import Histogram, bin_edges
from war.analysis.report import interval, run_report
from war.analysis.stats import Estimate, Share
from war.game.rules import Rules, effective, hand_sizes, pack_of
from war.runs.paired import Paired, PairedRuns, Pairs, Sums
from war.runs.tally import Tally

NEGLIGIBLE = 0.1
"""One more deal is ignored while it would move the difference by less than this much of the margin."""


class Difference(NamedTuple):
    """A later variant less the first. Lengths cover the games that ended."""

    typical: Estimate | None  # Of the medians, in minutes.
    turns: Estimate | None  # Of the means,
    minutes: Estimate | None  # in each unit.
    winner_changes: Share | None = None  # Of the deals won under both, if they are the same deals.


class Side(NamedTuple):
    name: str
    findings: Findings
    figures: Figures
    difference: Difference | None  # None for the first.

    @property
    def rules(self) -> Rules:
        return self.findings.run.rules

    @property
    def minutes(self) -> Estimate | None:
        """How long a typical game takes."""
        return self.figures["minutes"]

    @property
    def quoted(self) -> str:
        return f"“{self.name}”"


def typical_gap(first: Findings, other: Findings) -> Estimate | None:
    """The other's median minutes less the first's. The samples are taken as independent."""
    before, after = first.minutes.median, other.minutes.median
    if not before or not after:
        return None
    return stats.exactly(0) if same_game(first, other) else stats.difference(after, before)


def mean_difference(first: Tally, other: Tally, pairs: Sums | None) -> Estimate | None:
    """The other's mean less the first's. `pairs` is None for independent samples.

    Student's interval fails when a few deals make the difference, and shrinks to nothing when the sample
    missed them all. So each end allows for one deal more, in which one variant plays its longest game yet
    and the other ends at once. Where many deals make the difference, that changes nothing.
    """
    if not first.total or not other.total:
        return None
    value, samples = other.mean - first.mean, min(first.total, other.total)
    if samples < 2:
        return Estimate(value)
    error = _error(first, other, pairs)
    student = stats.around(0, 1, samples).high

    def reach(longer: Tally) -> float:
        shift = max(int(longer.values[-1]) / longer.total - NEGLIGIBLE * student * error, 0)
        return shift + student * math.hypot(error, shift)

    return Estimate(value, value - reach(first), value + reach(other))


def _error(first: Tally, other: Tally, pairs: Sums | None) -> float:
    """The standard error, in exact fractions since the variances and the covariance may nearly cancel.

    When every game ends, this is the standard error of the per-game differences. When some do not, only
    the deals that end under both add to the covariance (the delta method).
    """
    (x, first_variance), (y, other_variance) = _mean_and_its_variance(first), _mean_and_its_variance(other)
    variance = first_variance + other_variance
    if pairs:
        together = pairs.products - y * pairs.first - x * pairs.other + pairs.deals * x * y
        variance -= 2 * together / (first.total * other.total)
    samples = min(first.total, other.total)
    return math.sqrt(variance * samples / (samples - 1))


def _mean_and_its_variance(tally: Tally) -> tuple[Fraction, Fraction]:
    values, counts, total = tally.values.astype(object), tally.counts.astype(object), tally.total
    mean = Fraction(values @ counts, total)
    return mean, ((values * values) @ counts - total * mean**2) / total**2


def same_game(first: Findings, other: Findings) -> bool:
    return effective(first.run.rules) == effective(other.run.rules)


def _difference(first: Findings, other: Findings, pairs: Pairs | None) -> Difference:
    typical = typical_gap(first, other)
    if same_game(first, other):
        nothing = stats.exactly(0) if first.ended else None
        return Difference(typical, nothing, nothing)
    if first.exact and other.exact:
        means = [(first.lengths(unit).mean, other.lengths(unit).mean) for unit in ("turns", "minutes")]
        turns, minutes = (stats.difference(b, a) if a and b else None for a, b in means)
        return Difference(typical, turns, minutes)
    if pack_of(first.run.rules) != pack_of(other.run.rules):
        pairs = None
    turns = mean_difference(first.summary.turns, other.summary.turns, pairs.turns if pairs else None)
    laid = mean_difference(
        first.summary.cards_laid, other.summary.cards_laid, pairs.cards_laid if pairs else None
    )
    same_hands = hand_sizes(first.run.rules) == hand_sizes(other.run.rules)
    changes = stats.share(pairs.winner_changed, pairs.both_won) if pairs and same_hands else None
    return Difference(typical, turns, laid.times(first.pace / 60) if laid else None, changes)


@dataclass(frozen=True)
class SideBySide:
    variants: Sequence[PickedRules]
    sides: tuple[Side, ...]

    @classmethod
    def of(
        cls, variants: Sequence[PickedRules], found: Sequence[Findings], pairs: Sequence[Pairs] = ()
    ) -> "SideBySide":
        """Without `pairs`, the variants' games are taken as independent."""
        later = [_difference(found[0], other, pair) for other, pair in zip_longest(found[1:], pairs)]
        figures = map(figures_of, found)
        return cls(variants, tuple(map(Side, names_of(variants), found, figures, [None, *later])))

    @classmethod
    def played(
        cls, variants: Sequence[PickedRules], task: PairedRuns, result: Paired, pace: float
    ) -> "SideBySide":
        found = [
            Findings(run, summary, pace) for run, summary in zip(task.runs, result.summaries, strict=True)
        ]
        return cls.of(variants, found, result.pairs)

    @property
    def first(self) -> Side:
        return self.sides[0]

    @property
    def all_rules(self) -> list[Rules]:
        return [side.rules for side in self.sides]

    @cached_property
    def ranked(self) -> list[tuple[Side, Estimate]]:
        """Those that can be relied on to end, with their typical minutes, quickest first."""
        timed = [
            (side, side.minutes) for side in self.sides if side.minutes and not often_endless(side.figures)
        ]
        return sorted(timed, key=lambda pair: pair[1].value)

    def histograms(self, unit: str) -> list[Histogram]:
        """Each variant's games by length, on the same bins."""
        lengths = [side.findings.lengths(unit) for side in self.sides]
        edges = bin_edges(lengths)
        return [each.histogram(edges) for each in lengths]


def report(compared: SideBySide) -> dict[str, Any]:
    """What `war compare --json` prints."""
    turns = [side.difference.turns for side in compared.sides if side.difference]
    return {
        "variants": [run_report(side.findings.run, side.findings.summary) for side in compared.sides],
        **({"exact": True} if compared.first.findings.exact else {}),
        "differences": [
            {"turns_mean": gap.value if gap else None, "turns_mean_ci": interval(gap)} for gap in turns
        ],
    }
