"""Where a question's own case stands in the range of what could have been known, and what that shows."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from war.analysis import stats, tables, words
from war.analysis.findings import Findings
from war.analysis.odds.chances import aces_held
from war.analysis.odds.curves import Curve, Point, Threshold
from war.analysis.odds.question import Question
from war.analysis.odds.sweeps import Counts, Sweep, WeightSweep
from war.analysis.stats import Share
from war.game.describe import capital, count_of

if TYPE_CHECKING:
    from pandas import DataFrame

HEAD_START = 3 / 4
ROUGH = 0.1
"""A title gives no chance whose margin is wider than this."""


class Range(NamedTuple):
    """A's share of all games at each value. `own` is the question's case, once something is known."""

    question: Question
    curve: Curve
    own: Point | None
    three_in_four: Threshold | None  # Found without the own case, so that it stays put as that moves.


def range_of(
    question: Question,
    findings: Findings,
    sweeps: Sequence[Sweep | WeightSweep],
    results: Sequence[Counts | None],
) -> Range:
    curve, value = Curve.of(sweeps, results), _own_value(question)
    own = None if value is None else Point(value, findings.outcomes["a"])
    # A typed hand is one of many with its aces, so it stands beside their curve rather than on it.
    shown = curve.through(own) if own and not question.hands else curve
    return Range(question, shown, own, curve.reaching(HEAD_START))


def by_aces(findings: Findings) -> Range:
    """An ordinary run's games by A's aces. Unlike other ranges, it is over the games that someone won."""
    games = findings.aces.breakdown
    won = games.decided > 0
    curve = Curve("aces", games.values[won], games.a_wins[won], games.decided[won])
    return Range(Question("aces", findings.run), curve, None, None)


def games_behind(found: Range) -> str:
    """Such as "100,000 games for your case and 40,000 for each other"."""
    own, curve = found.own, found.curve
    others = curve.games[curve.values != own.value] if own and not found.question.hands else curve.games
    yours = f"{count_of(own.chance.total, 'game')} for your case" if own else ""
    if not len(others):
        return yours
    each = f"{'about ' * bool(others.min() < others.max())}{round(others.mean()):,}"
    return f"{yours} and {each} for each other" if own else f"{each} games for each case"


def _own_value(question: Question) -> float | None:
    return {
        "aces": question.aces,
        "hand": question.aces,
        "cards": question.dealing.a_size,
        "seen": len(question.seen) or None,
        "weight": question.weight,
    }[question.mode]


def axis_name(found: Range) -> str:
    pack = found.question.dealing.pack
    return {
        "aces": f"{pack.top_cards.capitalize()} that A holds",
        "cards": f"Cards that A holds, of {len(pack.cards)}",
        "first card": "A's first card",
        "cards seen": "Cards seen",
        "weight": "A's deck weight",
    }[found.curve.across]


def label(found: Range, value: float) -> str:
    """A value as its axis shows it: a card goes by its name."""
    pack, seen = found.question.dealing.pack, found.question.seen
    if found.curve.across == "cards seen":
        return pack.name(seen[int(value) - 1]) if value else "Start"
    return pack.name(int(value)) if found.curve.across == "first card" else words.plain(value)


def title(found: Range) -> str:
    """The chart's finding, or just its subject while the games are too few for one."""
    across, top = found.curve.across, found.question.dealing.pack.top_cards
    finding = {"cards": _cards_needed, "weight": _weight_needed}.get(across, _end_to_end)(found)
    subject = {"aces": top, "cards": "cards held", "weight": "deck weight"}.get(across, across)
    return finding or f"A's chance of winning, by {subject}"


def needed(found: Range) -> Threshold | None:
    """What it takes to win 3 games in 4, if the games pin that down to a tenth of the range."""
    threshold, values = found.three_in_four, found.curve.values
    if not threshold or threshold.most is None:
        return None
    return threshold if threshold.most - threshold.least <= max(ROUGH * np.ptp(values), 1) else None


def _amount(found: Range) -> str | None:
    """What it takes to win 3 games in 4: one value if it is pinned down, or else both ends, or None."""
    threshold = found.three_in_four
    if not threshold or threshold.most is None:
        return None
    if not needed(found):
        return f"somewhere from {words.plain(threshold.least)} to {words.plain(threshold.most)}"
    return f"{'about ' * (threshold.least != threshold.most)}{words.plain(threshold.value)}"


def _cards_needed(found: Range) -> str | None:
    question, threshold, amount = found.question, found.three_in_four, _amount(found)
    if not threshold or not amount:
        return None
    takes = f"it takes {amount} of the {len(question.dealing.pack.cards)} cards to win 3 games in 4"
    if question.aces is None:
        return capital(takes)
    enough = "any number of cards wins 3 games in 4" if threshold.most == found.curve.values[0] else takes
    return f"With {aces_held(question, question.aces)}, {enough}"


def _weight_needed(found: Range) -> str | None:
    amount = _amount(found)
    return amount and f"It takes a deck weight of {amount} to win 3 games in 4"


def _end_to_end(found: Range) -> str | None:
    question, curve = found.question, found.curve
    if len(curve) < 2:
        return None
    first, last = curve.point(0), curve.point(-1)
    if max(first.chance.margin, last.chance.margin) > ROUGH:
        return None
    start, stop = whole_percent(first.chance), whole_percent(last.chance)
    if curve.across == "cards seen":
        cards = "That card" if len(question.seen) == 1 else f"Those {len(question.seen)} cards"
        if start == stop or stats.difference(last.chance, first.chance).holds(0):
            return f"{cards} left A's chance much as it was, at {stop}"
        return f"{cards} took A's chance from {start} to {stop}"
    who = f"A random hand of {count_of(question.dealing.a_size, 'card')}" if question.hands else "A"
    return f"{who} wins {start} with {_case(found, first.value)}, and {stop} with {_case(found, last.value)}"


def whole_percent(chance: Share) -> str:
    """A sample of all wins or of none shows no certainty, so it gives the end of its interval."""
    if not chance.count:
        return f"under {math.ceil(100 * chance.high)}%"
    if chance.count == chance.total:
        return f"over {math.floor(100 * chance.low)}%"
    return words.percent(chance.value, 0)


def _case(found: Range, value: float) -> str:
    if found.curve.across == "aces":
        return aces_held(found.question, int(value))
    return f"the {found.question.dealing.pack.plural(int(value)).removesuffix('s')} first"


def head_start(found: Range) -> str | None:
    """For a parent: the deal that gives a child a 3 in 4 chance, as closely as the games can say."""
    if found.curve.across != "cards":
        return None
    question, cards = found.question, found.three_in_four
    child = "a child" if question.aces is None else f"a child with {aces_held(question, question.aces)}"
    if not cards and found.curve.intervals[1].max() < HEAD_START:
        return f"Under these rules no head start gives {child} a 3 in 4 chance."
    if not cards or cards.most is None:
        return f"These games are too few to say what head start gives {child} a 3 in 4 chance."
    advice, size = f"To give {child} a 3 in 4 chance, deal them", len(question.dealing.pack.cards)
    if not needed(found):
        return (
            f"{advice} somewhere from {cards.least:.0f} to {cards.most:.0f} cards in all. "
            "More games would narrow that down."
        )
    dealt = int(cards.value)
    advice += f" {count_of(dealt, 'card')}{' in all' * bool(question.aces)} and keep {size - dealt}."
    if cards.least == cards.most:
        return advice
    return f"{advice} These games put the number between {cards.least:.0f} and {cards.most:.0f}."


def table(found: Range) -> "DataFrame":
    curve, name = found.curve, axis_name(found)
    low, high = curve.intervals
    labels = [label(found, value) for value in curve.values]
    values = curve.values if (curve.values % 1).any() else curve.values.astype(int)
    named: dict[str, dict[str, object]] = {
        "first card": {name: labels},
        "cards seen": {name: values, "Last card": labels},
    }
    cases = named.get(curve.across, {name: values})
    shares = {"A wins (% of all games)": 100 * curve.chances, tables.LOW: 100 * low, tables.HIGH: 100 * high}
    return tables.frame({**cases, "Games": curve.games, "Games A won": curve.a_wins, **shares})
