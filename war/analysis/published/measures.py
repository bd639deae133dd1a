"""How each published figure is taken from our games. Each gives None if the games cannot supply it."""

import math
import operator
from collections.abc import Callable
from functools import cache, reduce

import numpy as np
from scipy.special import ndtr

from war.analysis import stats
from war.analysis.published.verdict import Measured
from war.analysis.stats import Estimate
from war.analysis.wins import WinCurve, fit_line
from war.game.examples import EXAMPLES
from war.game.fast import counting
from war.game.rules import Rules, pack_of
from war.runs.summary import Summary
from war.runs.tally import Tally

Measure = Callable[..., Measured | None]
"""Takes the summary of each of a claim's runs."""

EXTREME_RUN = 100_000


def _of(estimate: Estimate | None, games: int, scale: float = 1) -> Measured | None:
    return Measured(estimate.times(scale), games) if estimate else None


def _exactly(value: float) -> Measured:
    return Measured(stats.exactly(value))


def _tally(summary: Summary, measure: str) -> Tally:
    games = summary.by(measure)
    return Tally(games.values.astype(np.int64), games.games)


def mean_of(measure: str, summary: Summary) -> Measured | None:
    return _of(stats.mean(_tally(summary, measure)), summary.games)


def deviation_of(measure: str, summary: Summary) -> Measured | None:
    return _of(stats.deviation(_tally(summary, measure)), summary.games)


def greatest_weight() -> Measured:
    return _exactly(float(counting.weights(pack_of(Rules()))[0][-1]))


def gap_from_normal(measure: str, summary: Summary) -> Measured | None:
    """The widest gap between the share of games up to a value and the normal curve's, in points."""
    tally = _tally(summary, measure)
    if not (sd := tally.sd):
        return None
    gaps = tally.counts.cumsum() / tally.total - ndtr((tally.values + 0.5 - tally.mean) / sd)
    return _of(stats.around(float(np.abs(gaps).max()), 0.5 / math.sqrt(tally.total)), tally.total, 100)


def r2_of(measure: str, reach: float, summary: Summary) -> Measured | None:
    line = fit_line(summary.by(measure), reach)
    return _of(line.r2 if line else None, summary.games)


def chance_at(measure: str, deviations: int, summary: Summary) -> Measured | None:
    found = WinCurve(measure, summary.by(measure)).strong_hands
    return _of(found[deviations - 1][2] if found else None, summary.games, 100)


def win_chance(summary: Summary) -> Measured | None:
    return _of(stats.win_chance(summary), summary.games, 100)


def advantage_for(chance: float, summary: Summary) -> Measured | None:
    """The initial advantage at which the fitted line reaches a win chance."""
    line = fit_line(summary.by("advantage"))
    if not line or line.slope_estimate.low <= 0:
        return None
    advantage = (chance - line.intercept) / line.slope
    return Measured(stats.around(advantage, line.at(advantage).error / line.slope), summary.games)


def widest_change_in_chance(*summaries: Summary) -> Measured | None:
    """How far any later variant moves the first's win chance at one deviation of weight, in points."""
    chances = [found.estimate for summary in summaries if (found := chance_at("weight", 1, summary))]
    if len(chances) < len(summaries):
        return None
    widest = max(chances[1:], key=lambda chance: abs(chance.value - chances[0].value))
    change = stats.around(abs(widest.value - chances[0].value), math.hypot(widest.error, chances[0].error))
    return Measured(change, min(summary.games for summary in summaries))


def ratio_of_means(top: Summary, bottom: Summary) -> Measured | None:
    over, under = stats.mean(top.turns), stats.mean(bottom.turns)
    if not over or not under:
        return None
    ratio = over.value / under.value
    error = ratio * math.hypot(over.error / over.value, under.error / under.value)
    return Measured(stats.around(ratio, error), min(top.ended, bottom.ended))


def mean_turns(*summaries: Summary) -> Measured | None:
    turns = reduce(operator.add, (summary.turns for summary in summaries))
    return _of(stats.mean(turns), turns.total)


def mean_whole_turns(summary: Summary) -> Measured | None:
    """Leaves out a last turn that is cut short for want of cards."""
    if not (mean := stats.mean(summary.turns)):
        return None
    return Measured(mean.plus(-summary.cut_short / summary.ended), summary.ended)


def median_turns(summary: Summary) -> Measured | None:
    return _of(stats.percentile(summary.turns, 50), summary.ended)


def deviation_of_turns(summary: Summary) -> Measured | None:
    return _of(stats.deviation(summary.turns), summary.ended)


def even_lengths(summary: Summary) -> Measured | None:
    even = int(summary.turns.counts[summary.turns.values % 2 == 0].sum())
    return _of(stats.share(even, summary.ended), summary.ended, 100)


def mean_cards_laid(summary: Summary) -> Measured | None:
    return _of(stats.mean(summary.cards_laid), summary.ended)


def extreme(longest: bool, *summaries: Summary) -> Measured | None:
    """The mean over the runs of each one's longest or shortest game.

    Extremes grow with the size of a run, so only full runs count. Their spread is Gumbel's, with the
    scale read from the distance between the 10th and 100th most extreme of all the games.
    """
    if any(summary.games != EXTREME_RUN or summary.ended < 100 for summary in summaries):
        return None
    pooled = reduce(operator.add, (summary.turns for summary in summaries))
    near, far = (pooled.nth(pooled.total + 1 - place if longest else place) for place in (10, 100))
    error = abs(near - far) / math.log(10) * math.pi / math.sqrt(6 * len(summaries))
    value = np.mean([summary.turns.values[-1 if longest else 0] for summary in summaries])
    return Measured(stats.around(float(value), error), sum(summary.games for summary in summaries))


@cache
def spivey_period() -> Measured:
    game = EXAMPLES["spivey"].recording().finish()
    return _exactly((game.cycle_period or 0) if game.cycle_start == 0 else 0)
