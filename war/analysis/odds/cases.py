"""The games behind a question's chart: the same question, for each thing that could have been known."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from war.analysis.odds.known import with_part
from war.analysis.odds.question import Question, WeightRun
from war.game.fast import counting
from war.game.fast.dealing import Dealing, Scored, possible_aces, possible_cards, with_aces
from war.runs.run import Run
from war.runs.summary import Summary
from war.runs.sweeps import Sweep

Across = Literal["aces", "cards", "weight", "first card", "cards seen", "known card", "known cards"]

GAMES_PER_STEP = 20_000
"""For each step, when the cards that were named are added one by one."""
GAMES_PER_SWEEP = 2_000_000
WEIGHTS = 170


class Cases(NamedTuple):
    """Each sweep has a list of `values`, one for each variant. A run has none: its games state their own."""

    across: Across
    tasks: Sequence[Sweep[int] | Run]
    values: Sequence[Sequence[int]] = ()


def cases_for(question: Question, most_games: int) -> Cases:
    """Apart from the steps, they do not depend on the own case, so moving that plays none of them again.

    Each case of a sweep is the first of the very games that asking about it would play.
    """
    run, pack, sizes = question.run, question.dealing.pack, question.dealing.sizes
    first = question.mode == "seen"

    def sweep(dealings: Sequence[Dealing], each: int) -> Sweep[int]:
        return Sweep.of([replace(run, known=dealing) for dealing in dealings], each, _a_wins)

    def shared_out(across: Across, dealings: dict[int, Dealing]) -> Cases:
        share = min(max(min(2 * run.games, GAMES_PER_SWEEP, most_games) // len(dealings), 100), run.games)
        each = share // 500 * 500 or (100 if share >= 100 else 10)
        return Cases(across, [sweep([*dealings.values()], each)], [[*dealings]])

    match question.mode:
        case "weight":
            return Cases("weight", [every_weight(run, most_games)])
        case "seen" | "holds" if named := question.named:
            # Each step is a sweep of its own, so that one more card finds the earlier ones in the cache.
            steps, each = range(len(named)), min(run.games, GAMES_PER_STEP)
            sweeps = [sweep([with_part(run.rules, named[:step], first)], each) for step in steps]
            return Cases("cards seen" if first else "known cards", sweeps, [[step] for step in steps])
        case "seen" | "holds":
            cards = {card: with_part(run.rules, (card,), first) for card in pack.cards}
            return shared_out("first card" if first else "known card", cards)
        case "cards":
            counts, dealing = possible_cards(pack, question.aces), question.dealing
            return shared_out("cards", {n: replace(dealing, sizes=(n, len(pack.cards) - n)) for n in counts})
        case _:
            dealt = Dealing(pack, sizes)
            return shared_out("aces", {n: with_aces(dealt, n) for n in possible_aces(pack, sizes[0])})


def every_weight(run: Run, most_games: int) -> Run:
    """Games that take every possible deck weight in turn, or evenly spaced ones if there are many."""
    pack, sizes = run.dealing.pack, run.dealing.sizes
    sums = counting.hands_by_score(pack, "sum", sizes[0])[0]
    sums = sums[np.unique(np.linspace(0, len(sums) - 1, WEIGHTS).round().astype(int))]
    dealing = Scored(pack, sizes, "sum", tuple(sums.tolist()))
    return WeightRun(run.rules, run.seed, min(3 * run.games, most_games), dealing)


def _a_wins(_: Run, summary: Summary) -> int:
    return summary.wins[0]
