"""Variants side by side. Those with one pack play the same deals, so their games are compared in pairs."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, Self

import numpy as np

from war.analysis import stats, words
from war.analysis.report import interval, run_report
from war.analysis.stats import Estimate
from war.game.errors import InputError
from war.game.fast import kernel
from war.game.fast.kernel import Records
from war.game.rules import pack_of
from war.game.text.describe import capital
from war.runs.run import Run
from war.runs.summary import Summary

MOST_VARIANTS = 6


class Pairs(NamedTuple):
    """Sums over the deals, as played under the first variant (x turns) and under another (y turns)."""

    both_ended: int
    x: int
    y: int
    xy: int
    both_won: int
    winner_changed: int

    @classmethod
    def of(cls, first: Records, other: Records) -> Self:
        worse = np.maximum(first["outcome"], other["outcome"])
        ended, won = worse <= kernel.DRAW, worse < kernel.DRAW
        x, y = (rows["turns"][ended].astype(np.int64) for rows in (first, other))
        changed = won & (first["outcome"] != other["outcome"])
        return cls(*map(int, (ended.sum(), x.sum(), y.sum(), x @ y, won.sum(), changed.sum())))

    def plus(self, other: Self) -> Self:
        return type(self)(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))


@dataclass(frozen=True)
class Compared:
    summaries: tuple[Summary, ...]
    pairs: tuple[Pairs, ...]  # For each variant after the first.

    def __add__(self, other: Self) -> Self:
        return type(self)(
            tuple(map(Summary.__add__, self.summaries, other.summaries)),
            tuple(map(Pairs.plus, self.pairs, other.pairs)),
        )

    @property
    def games(self) -> int:
        return self.summaries[0].games

    @property
    def nbytes(self) -> int:
        return sum(summary.nbytes for summary in self.summaries)


@dataclass(frozen=True)
class Comparison:
    """The same game numbers under each of `variants`, whose own `games` is not used."""

    variants: tuple[Run, ...]
    games: int

    @classmethod
    def of(cls, variants: Any, seed: int, games: int) -> Self:
        if not 2 <= len(variants) <= MOST_VARIANTS:
            raise InputError(f"A comparison takes 2 to {MOST_VARIANTS} variants, not {len(variants)}.")
        return cls(tuple(Run(rules, seed, 0) for rules in variants), games)

    def play(self, first: int, count: int) -> Compared:
        played = []
        for run in self.variants:
            played.append(run.rows(first, count))
            count = len(played[-1])
        base, *others = played = [rows[:count] for rows in played]
        return Compared(
            tuple(run.summary(rows, first) for run, rows in zip(self.variants, played, strict=True)),
            tuple(Pairs.of(base, rows) for rows in others),
        )


class Difference(NamedTuple):
    """A later variant against the first."""

    turns: float | None  # Its mean length minus the first's, over the games that ended.
    estimate: Estimate | None
    winner_changes: Estimate | None  # Of the deals that someone won under both. None for different packs.


def differences(comparison: Comparison, result: Compared) -> list[Difference]:
    base, *later = result.summaries
    found = []
    for run, summary, pairs in zip(comparison.variants[1:], later, result.pairs, strict=True):
        paired = pack_of(run.rules) == pack_of(comparison.variants[0].rules)
        gap = summary.turns.mean - base.turns.mean if base.ended and summary.ended else None
        samples = min(base.ended, summary.ended)
        estimate = None
        if gap is not None and samples > 1:
            estimate = stats.around(gap, _error(base, summary, pairs if paired else None), samples)
        found.append(Difference(gap, estimate, stats.share(pairs.winner_changed, pairs.both_won * paired)))
    return found


def _error(first: Summary, other: Summary, pairs: Pairs | None) -> float:
    """The standard error of a difference of two means, in exact fractions so that equal variants give 0.

    When every game ends, this is the standard error of the per-game differences. When some do not, only
    the deals that end under both add to the covariance (the delta method).
    """
    means, variance = [], Fraction(0)
    for tally in (first.turns, other.turns):
        values, counts, n = tally.values.astype(object), tally.counts.astype(object), tally.total
        means.append(Fraction(values @ counts, n))
        variance += ((values * values) @ counts - n * means[-1] ** 2) / n**2
    if pairs:
        x, y = means
        variance -= (
            2
            * (pairs.xy - y * pairs.x - x * pairs.y + pairs.both_ended * x * y)
            / (first.ended * other.ended)
        )
    samples = min(first.ended, other.ended)
    return math.sqrt(variance * samples / (samples - 1))


def differences_in_words(comparison: Comparison, result: Compared, labels: list[str]) -> list[str]:
    """For each later variant, how it differs from the first, in words."""
    base, first = result.summaries[0], f"“{labels[0]}”"
    sentences = []
    for label, summary, difference in zip(
        labels[1:], result.summaries[1:], differences(comparison, result), strict=True
    ):
        name = f"“{label}”"
        stuck = [
            f"under {whose}, {words.percent(games.share_not_ended)} of games do not end"
            for whose, games in ((name, summary), (first, base))
            if games.ended < games.games
        ]
        text = _lengths(name, first, difference.estimate)
        if stuck and difference.estimate:
            text = f"{capital(' and '.join(stuck))}. Counting only the games that do, {text}"
        elif stuck:
            text = f"{capital(' and '.join(stuck))}. {text}"
        if (changes := difference.winner_changes) and changes.margin < 0.1:
            deals = "Where both have a winner, the same deal" if stuck else "The same deal"
            text += f" {deals} gets a different winner {words.chance(changes)} of the time."
        sentences.append(text)
    return sentences


def _lengths(name: str, first: str, gap: Estimate | None) -> str:
    if gap is None:
        return f"Too few games ended to compare the lengths of {name} and {first}."
    if gap.value == gap.margin == 0:
        return f"{name} takes exactly as long as {first}."
    size, margin = words.number(gap.times(math.copysign(1, gap.value))), words.margin(gap)
    if gap.low <= 0 <= gap.high:
        return (
            f"{name} and {first} differ by {size} turns on average, give or take {margin}: within the noise."
        )
    way = "sooner" if gap.value < 0 else "later"
    return f"{name} ends {size} turns {way} than {first} on average, give or take {margin}."


def comparison_report(comparison: Comparison, result: Compared) -> dict[str, Any]:
    return {
        "variants": list(map(run_report, comparison.variants, result.summaries)),
        "differences": [
            {"turns_mean": difference.turns, "turns_mean_ci": interval(difference.estimate)}
            for difference in differences(comparison, result)
        ],
    }
