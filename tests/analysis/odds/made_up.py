"""Small made-up results, whose right answers are plain to see."""

from types import SimpleNamespace

import numpy as np

from war import Rules
from war.analysis.findings import Findings
from war.analysis.odds.bedtime import Timed
from war.analysis.odds.cases import cases_for
from war.analysis.odds.curves import curve_for
from war.analysis.odds.question import ask
from war.commands.reading import read_rules
from war.game.fast import kernel
from war.game.rules import OUTCOMES
from war.runs.blocks import complete
from war.runs.run import Run
from war.runs.sweeps import Sample


def question(rules="", games=10_000, **known):
    return ask(Run(read_rules(rules), 1, games), **known)


def findings(asked, **outcomes):
    """Games with these outcomes. Four in five take 100 turns and 10 minutes, and the rest 300 and 30."""
    rows = np.zeros(sum(outcomes.values()), kernel.ROW)
    rows["outcome"] = np.repeat([OUTCOMES.index(name) for name in outcomes], list(outcomes.values()))
    rows["turns"] = np.where(np.arange(len(rows)) % 5 == 4, 300, 100)
    rows["cards_laid"] = 2 * rows["turns"]
    return Findings(asked.run, asked.run.summary(rows, 1), 3)


def timing(minutes, endless=0, won=None):
    """From the number of games that take each number of minutes, at a turn and a card every 3 seconds.

    A wins all that end, or else so many as are `won`.
    """
    cards = np.repeat([20 * length for length in minutes] + [1], [*minutes.values(), endless])
    rows, ended = np.zeros(len(cards), kernel.ROW), sum(minutes.values())
    rows["turns"] = rows["cards_laid"] = cards
    rows["outcome"][ended if won is None else won : ended] = kernel.B
    rows["outcome"][ended:] = kernel.ENDLESS
    run = Run(Rules(), 1, 0)
    return Timed(3)(run, run.summary(rows, 1))


def curve(asked, chance, games=10_000, **outcomes):
    """`games` at each of the chart's values, of which A wins the share `chance(value)`."""
    cases = cases_for(asked, 10**7)
    if cases.across == "weight":
        cases = cases._replace(values=[range(-84, 85)])
    results = [
        SimpleNamespace(samples=[Sample(round(games * chance(value)), games) for value in values])
        for values in cases.values
    ]
    return curve_for(asked, findings(asked, **outcomes).outcomes["a"], cases, results)


def played_curve(asked):
    cases = cases_for(asked, 10**7)
    return curve_for(
        asked, Findings(asked.run, complete(asked.run)).outcomes["a"], cases, [*map(complete, cases.tasks)]
    )
