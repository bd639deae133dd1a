"""Results whose right answer is plain."""

import numpy as np

from war.analysis.compare import strategy
from war.analysis.compare.figures import STATISTICS
from war.analysis.compare.grid import Grid, read_axis
from war.analysis.compare.rule_map import RuleMap
from war.analysis.compare.side_by_side import SideBySide
from war.analysis.compare.variants import PickedRules
from war.analysis.findings import Findings
from war.analysis.stats import Estimate, share
from war.game.fast import kernel
from war.game.rules import OUTCOMES
from war.game.variants import read_query
from war.runs.paired import Pairs
from war.runs.run import Run
from war.runs.sweeps import Sample


def games(turns, cards=None, outcomes=None, times=1):
    """Rows for games of these lengths, won by A and B in turn unless `outcomes` says otherwise."""
    rows = np.zeros(len(turns), kernel.ROW)
    rows["turns"], rows["cards_laid"] = turns, turns if cards is None else cards
    rows["outcome"] = [OUTCOMES.index(name) for name in outcomes] if outcomes else np.arange(len(turns)) % 2
    return np.tile(rows, times)


def read_variant(text):
    return PickedRules.of(read_query(text))


def side_by_side(played, pace=3):
    """From each variant's text and its rows."""
    played = list(played.items()) if isinstance(played, dict) else played
    variants, rows = [read_variant(text) for text, _ in played], [rows for _, rows in played]
    runs = [Run(variant.rules, 7, 0) for variant in variants]
    found = [Findings(run, run.summary(each, 1), pace) for run, each in zip(runs, rows, strict=True)]
    return SideBySide.of(variants, found, [Pairs.of(rows[0], other) for other in rows[1:]])


def about(value, margin=1):
    return Estimate(value, value - margin, value + margin)


def rule_map(figures, figure="mean", endless=(), base=None, **axes):
    """A map of 1,000 games a cell. `endless` gives the games that do not end in the first cells."""
    grid = Grid.of(base or {}, [read_axis(name, values) for name, values in axes.items()])
    counts = [*endless, *[0] * len(figures)]
    cells = [
        Sample(dict.fromkeys(STATISTICS) | {"endless": share(count, 1_000)} | {figure: value}, 1_000)
        for value, count in zip(figures, counts, strict=False)
    ]
    return RuleMap(grid, cells, figure)


def habits(rules, wins, played=10_000, endless=0):
    """A's wins under each habit at the rules' own face-down count. At every other count A wins half.

    `played` games have a winner. `endless` more do not end, or it gives how many of `played` by habit.
    """

    def digest(variant):
        won = wins.get(variant.a_pickup, played // 2) if variant.face_down == rules.face_down else played // 2
        stuck = endless.get(variant.a_pickup, 0) if isinstance(endless, dict) else endless
        lost = played - won - stuck * isinstance(endless, dict)
        rows = np.repeat(games([9, 9, 9], outcomes=["a", "b", "endless"]), [won, lost, stuck])
        run = Run(variant, 1, 0)
        return Sample(strategy.keep_wins(run, run.summary(rows, 1)), len(rows))

    return strategy.Strategy.of(rules, list(map(digest, strategy.habit_variants(rules))))
