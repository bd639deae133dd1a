"""Small made-up results, whose right answers are plain to see."""

import numpy as np

from war.analysis.findings import Findings
from war.analysis.odds.question import ask
from war.analysis.odds.ranges import range_of
from war.analysis.odds.sweeps import Counts, sweeps_for
from war.commands.reading import read_rules
from war.game.fast import kernel
from war.game.rules import OUTCOMES
from war.runs.run import Run


def question(rules="", games=10_000, **known):
    return ask(Run(read_rules(rules), 1, games), **known)


def findings(asked, **outcomes):
    """Games with these outcomes. Four in five take 100 turns and 10 minutes, and the rest 300 and 30."""
    rows = np.zeros(sum(outcomes.values()), kernel.ROW)
    rows["outcome"] = np.repeat([OUTCOMES.index(name) for name in outcomes], list(outcomes.values()))
    rows["turns"] = np.where(np.arange(len(rows)) % 5 == 4, 300, 100)
    rows["cards_laid"] = 2 * rows["turns"]
    return Findings(asked.run, asked.run.summary(rows, 1), 3)


def counts(sweep, chance, games=10_000):
    """`games` at each of a sweep's values, of which A wins the share `chance(value)` and none is drawn."""
    played = np.full(len(sweep.values), games)
    return Counts(played, played, np.array([round(games * chance(value)) for value in sweep.values]))


def curve(asked, chance, games=10_000, **outcomes):
    sweeps = sweeps_for(asked, 10**7)
    return range_of(asked, findings(asked, **outcomes), sweeps, [counts(s, chance, games) for s in sweeps])
