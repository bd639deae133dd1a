"""How each published figure is read from our games. Each gives None if the games cannot supply it."""

import math
import operator
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache, reduce

import numpy as np
from scipy.special import ndtr, ndtri

from war.analysis import stats
from war.analysis.findings import Findings
from war.analysis.published.verdict import Measured
from war.analysis.stats import Estimate
from war.analysis.wins import fit_line
from war.game.cards import Pack
from war.game.examples import EXAMPLES
from war.game.fast import counting
from war.game.rules import Rules, pack_of

Reading = Callable[..., Measured | None]
"""Takes the findings of each of a claim's experiments."""

EXTREME_RUN = 100_000


def _sampled(estimate: Estimate | None, games: int, scale: float = 1) -> Measured | None:
    return Measured(estimate.times(scale), games) if estimate else None


def as_shown(read: Callable[[Findings], Estimate | None], scale: float = 1) -> Reading:
    """A figure of the games that ended, just as our other pages give it."""
    return lambda findings: _sampled(read(findings), findings.ended, scale)


def gap_from_normal(measure: str, findings: Findings) -> Measured | None:
    """The widest gap between the share of games up to a value and the normal curve's, in points."""
    curve, games = findings.wins(measure), findings.games
    if not curve.deviation or not (sd := curve.deviation.value):
        return None
    gap = float(
        np.abs(curve.games.cumsum() / games - ndtr((curve.values + 0.5 - curve.mean.value) / sd)).max()
    )
    margin = math.sqrt(math.log(2 / 0.05) / (2 * games))  # Dvoretzky, Kiefer and Wolfowitz's bound.
    return _sampled(Estimate(gap, max(gap - margin, 0), gap + margin), games, 100)


def r2_of(measure: str, reach: float, findings: Findings) -> Measured | None:
    line = fit_line(findings.wins(measure).breakdown, reach)
    return _sampled(line.r2 if line else None, findings.games)


def chance_at(measure: str, deviations: int, findings: Findings) -> Measured | None:
    hands = findings.wins(measure).strong_hands
    return _sampled(hands[deviations - 1].chance if hands else None, findings.games, 100)


def advantage_for(chance: float, findings: Findings) -> Measured | None:
    """The initial advantage at which the fitted line reaches a win chance."""
    line = findings.advantage.line
    if not line or line.slope_estimate.margin > line.slope / 2:
        return None
    advantage = (chance - line.intercept) / line.slope
    return Measured(stats.around(advantage, line.at(advantage).error / line.slope), findings.games)


def widest_change_in_chance(standard: Findings, *variants: Findings) -> Measured | None:
    """How far any variant moves the win chance at one deviation of weight, in points."""
    if not all(findings.weight.strong_hands for findings in (standard, *variants)):
        return None
    base, *chances = (findings.weight.strong_hands[0].chance for findings in (standard, *variants))
    changes = [stats.difference(chance, base) for chance in chances]
    # The widest of several changes gets more than its share of the noise, so all must hold at once.
    margin = float(ndtri(1 - 0.025 / len(changes))) * max(change.error for change in changes)
    widest = max(abs(change.value) for change in changes)
    games = min(findings.games for findings in (standard, *variants))
    return _sampled(Estimate(widest, max(widest - margin, 0), widest + margin), games, 100)


def ratio_of_means(top: Findings, bottom: Findings) -> Measured | None:
    over, under = top.turns.mean, bottom.turns.mean
    if not over or not under:
        return None
    ratio = over.value / under.value
    error = ratio * math.hypot(over.error / over.value, under.error / under.value)
    return Measured(stats.around(ratio, error), min(top.ended, bottom.ended))


def mean_turns(*runs: Findings) -> Measured | None:
    turns = reduce(operator.add, (findings.turns.tally for findings in runs))
    return _sampled(stats.mean(turns), turns.total)


def mean_whole_turns(findings: Findings) -> Measured | None:
    """Leaves out a last turn that is cut short for want of cards."""
    if not (mean := findings.turns.mean):
        return None
    return Measured(mean.plus(-findings.summary.cut_short / findings.ended), findings.ended)


def extreme(longest: bool, *runs: Findings) -> Measured | None:
    """The mean over the runs of each one's longest or shortest game.

    Extremes grow with the size of a run, so only full runs count. Their spread is Gumbel's, with the
    scale read from the distance between the 10th and 100th most extreme of all the games.
    """
    if any(findings.games != EXTREME_RUN or findings.ended < 100 for findings in runs):
        return None
    pooled = reduce(operator.add, (findings.turns.tally for findings in runs))
    near, far = (pooled.nth(pooled.total + 1 - place if longest else place) for place in (10, 100))
    error = abs(near - far) / math.log(10) * math.pi / math.sqrt(6 * len(runs))
    value = np.mean([findings.turns.tally.values[-1 if longest else 0] for findings in runs])
    return Measured(stats.around(float(value), error), sum(findings.games for findings in runs))


def greatest_weight() -> Measured:
    return Measured(stats.exactly(float(counting.weights(pack_of(Rules()))[0][-1])))


@cache
def spivey_period() -> Measured:
    game = EXAMPLES["spivey"].recording().finish()
    return Measured(stats.exactly((game.cycle_period or 0) if game.cycle_start == 0 else 0))


def clean_sweep_chance(pack: Pack) -> Fraction:
    """The chance that A wins every turn of the first pass, with no tie, when two share an even pack.

    Going up through the ranks, each card either goes to B and waits, or goes to A and beats a lower card
    that is waiting. That counts the ways to pair off the pack, and the pairs may come in any order.
    """
    ways_by_waiting = Counter({0: 1})
    for copies in Counter(pack.cards).values():
        before, ways_by_waiting = ways_by_waiting, Counter()
        for waiting, ways in before.items():
            for to_a in range(min(copies, waiting) + 1):
                pairings = math.comb(copies, to_a) * math.perm(waiting, to_a)
                ways_by_waiting[waiting - to_a + copies - to_a] += ways * pairings
    size = len(pack.cards)
    return Fraction(ways_by_waiting[0] * math.factorial(size // 2), math.factorial(size))


def clean_sweep() -> Measured:
    return Measured(stats.exactly(float(clean_sweep_chance(pack_of(Rules())))))


def endless_up_to_mirror(findings: Findings) -> Measured | None:
    """Endless deals, counting a deal and the one with its hands swapped once.

    No endless deal is its own mirror image: two equal hands tie until they run out.
    """
    return Measured(stats.exactly(findings.outcomes["endless"].count / 2)) if findings.exact else None
