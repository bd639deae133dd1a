"""Findings of games that were never played, so that the right answer is plain to see."""

import numpy as np

from war import Rules
from war.analysis.findings import Findings
from war.game.fast import kernel
from war.game.rules import OUTCOMES
from war.runs.run import Run
from war.runs.summary import Summary


def games(count, outcome="a", minutes=10, turns=100, weight=0, **columns):
    """So many games, all alike. Their `minutes` are at the usual pace of 20 cards a minute."""
    cards = {"cards_laid": round(20 * minutes), "scaled_weight": weight}
    return count, {"outcome": OUTCOMES.index(outcome), "turns": turns, **cards, **columns}


def made_up(*groups, pace=3, exact=False, all_deals=None, **rules):
    rules = Rules(**rules)
    rows = np.zeros(len(groups), kernel.ROW)
    for row, (_, columns) in zip(rows, groups, strict=True):
        for name, value in columns.items():
            row[name] = value * rules.players if name == "scaled_weight" else value
    rows = rows.repeat([count for count, _ in groups])
    all_deals = len(rows) if exact else all_deals
    summary = Summary.of(rows, 1, rules.players, all_deals)
    return Findings(Run(rules, 1, all_deals or len(rows)), summary, pace)


def one_to_a_hundred(each=100, **settings):
    """Games of 1, 2, ... 100 minutes, ten turns to the minute, with one war in each ten minutes begun."""
    lengths = (games(each, "ab"[n % 2], n, 10 * n, wars=-(-n // 10)) for n in range(1, 101))
    return made_up(*lengths, **settings)


def wins_by(measure, chances, each=1_000, **settings):
    """`each` games at each value of a measure, of which A wins the share given and B the rest."""
    groups = [
        games(round(each * share), winner, **{measure: value})
        for value, chance in chances.items()
        for winner, share in (("a", chance), ("b", 1 - chance))
    ]
    return made_up(*groups, **settings)
