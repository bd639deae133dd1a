"""Where a question's own case stands in the range of what could have been known, and what that shows."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from war.analysis import tables, words
from war.analysis.findings import Findings
from war.analysis.odds.chances import aces_held
from war.analysis.odds.curves import Curve, Point, Threshold
from war.analysis.odds.question import Question
from war.analysis.odds.sweeps import Counts, Sweep, WeightSweep
from war.game.text.describe import count_of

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
    question, curve = found.question, found.curve
    if curve.across == "cards" and (finding := head_start_title(found)):
        return finding
    ends = [curve.point(0), curve.point(-1)] if len(curve) > 1 else []
    if not ends or curve.across == "cards" or max(end.chance.margin for end in ends) > ROUGH:
        subjects = {"aces": question.dealing.pack.top_cards, "cards": "cards held", "weight": "deck weight"}
        return f"A's chance of winning, by {subjects.get(curve.across, curve.across)}"
    first, last = (words.percent(end.chance.value, 0) for end in ends)
    if curve.across == "cards seen":
        cards = "That card" if len(question.seen) == 1 else f"Those {len(question.seen)} cards"
        moved = (
            f"left A's chance at about {last}" if first == last else f"took A's chance from {first} to {last}"
        )
        return f"{cards} {moved}"
    start, stop = (_case(found, end.value) for end in ends)
    who = f"A random hand of {count_of(question.dealing.a_size, 'card')}" if question.hands else "A"
    return f"{who} wins {first} with {start}, and {last} with {stop}"


def _case(found: Range, value: float) -> str:
    if found.curve.across == "aces":
        return aces_held(found.question, int(value))
    if found.curve.across == "weight":
        return f"a weight of {label(found, value)}"
    return f"the {found.question.dealing.pack.plural(int(value)).removesuffix('s')} first"


def head_start_title(found: Range) -> str | None:
    """The cards that it takes to win 3 in 4, if the games pin that down."""
    question, needed = found.question, found.three_in_four
    if not needed or needed.most is None:
        return None
    size = len(question.dealing.pack.cards)
    if needed.most - needed.least > max(ROUGH * size, 1):
        return None
    cards = f"{'about ' * (needed.least < needed.most)}{needed.value:.0f} of the {size} cards"
    start = "It takes" if question.aces is None else f"With {aces_held(question, question.aces)}, it takes"
    if needed.value == found.curve.values[0] and question.aces is not None:
        return f"With {aces_held(question, question.aces)}, any number of cards wins 3 games in 4"
    return f"{start} {cards} to win 3 games in 4"


def head_start(found: Range) -> str | None:
    """For a parent: the deal that gives a child a 3 in 4 chance. None if the aces are fixed."""
    if found.curve.across != "cards" or found.question.aces is not None:
        return None
    needed, size = found.three_in_four, len(found.question.dealing.pack.cards)
    if not needed and found.curve.intervals[1][-1] < HEAD_START:
        return "Under these rules no head start gives a child a 3 in 4 chance."
    if not needed or needed.most is None or not head_start_title(found):
        return "These games are too few to say what head start gives a child a 3 in 4 chance."
    cards = int(needed.value)
    doubt = f" The true number lies between {needed.least:.0f} and {needed.most:.0f}." * (
        needed.least < needed.most
    )
    deal = f"deal them {count_of(cards, 'card')} and keep {size - cards}"
    return f"To give a child a 3 in 4 chance, {deal}.{doubt}"


def table(found: Range) -> "DataFrame":
    curve, name = found.curve, axis_name(found)
    low, high = curve.intervals
    labels = [label(found, value) for value in curve.values]
    values = curve.values if (curve.values % 1).any() else curve.values.astype(int)
    cases = {
        "first card": {name: labels},
        "cards seen": {name: values, "Last card": labels},
    }.get(curve.across, {name: values})
    shares = {"A wins (% of all games)": 100 * curve.chances, tables.LOW: 100 * low, tables.HIGH: 100 * high}
    return tables.frame({**cases, "Games": curve.games, "Games A won": curve.a_wins, **shares})
