"""What a curve shows, as a title, sentences and a table."""

import numpy as np

from war.analysis import claims, tables, words
from war.analysis.odds.chances import aces_held
from war.analysis.odds.curves import Curve
from war.game.describe import count_of, listed

WIDEST_MARGIN = 0.1
"""A title gives no chance whose margin is wider than this."""
BY_CARD, BY_STEP = ("first card", "known card"), ("cards seen", "known cards")


def games_behind(curve: Curve) -> str:
    """Such as "100,000 games for your case and 40,000 for each other"."""
    own, slow = curve.own, curve.slow
    others = [share.total for value, share in curve.shares.items() if share is not own and value not in slow]
    found = [f"{count_of(own.total, 'game')} for your case"] if own else []
    if others:
        each = f"{'about ' * (min(others) < max(others))}{round(np.mean(others)):,}"
        found.append(f"{each} for each other" if own else f"{each} games for each case")
    if slow:
        cases = listed([label(curve, value) for value in slow]) if len(slow) <= 5 else f"{len(slow)} of them"
        found.append(
            f"as few as {min(curve.shares[at].total for at in slow):,} where games are slow (at {cases})"
        )
    return listed(found) or "no games yet"


def column_name(curve: Curve) -> str:
    """What a file calls the values."""
    pack = curve.question.dealing.pack
    return {
        "aces": f"{pack.top_cards.capitalize()} that A holds",
        "cards": f"Cards that A holds, of {len(pack.cards)}",
        "weight": "A's deck weight",
        "first card": "A's first card",
        "known card": "A card that A holds",
    }.get(curve.across, curve.across.capitalize())


def label(curve: Curve, value: float) -> str:
    """A value as its axis shows it: a card goes by its name."""
    pack, named = curve.question.dealing.pack, curve.question.named
    if curve.across in BY_STEP:
        return pack.name(named[int(value) - 1]) if value else "Start"
    return pack.name(int(value)) if curve.across in BY_CARD else words.plain(value)


def title(curve: Curve) -> str:
    """The chart's finding, or just its subject while the games are too few for one."""
    across, top = curve.across, curve.question.dealing.pack.top_cards
    finding = None if across in ("cards", "weight") else _end_to_end(curve)
    subject = {"aces": top, "cards": "cards held", "weight": "deck weight"}.get(across, across)
    return finding or f"Your chance of winning, by {subject}"


def _end_to_end(curve: Curve) -> str | None:
    question, shares = curve.question, curve.shares
    if len(shares) < 2:
        return None
    (lowest, first), *_, (highest, last) = shares.items()
    if max(first.margin, last.margin) > WIDEST_MARGIN:
        return None
    start, stop = words.whole_percent(first), words.whole_percent(last)
    if curve.across in BY_STEP:
        cards = "That card" if len(question.named) == 1 else f"Those {len(question.named)} cards"
        if start == stop or not claims.compared(last, first).differs:
            return f"{cards} left your chance much as it was, at {stop}"
        return f"{cards} took your chance from {start} to {stop}"
    who = (
        f"A random hand of {count_of(question.dealing.a_size, 'card')} wins" if question.hands else "You win"
    )
    return f"{who} {start} with {_case(curve, lowest)}, and {stop} with {_case(curve, highest)}"


def _case(curve: Curve, value: float) -> str:
    if curve.across == "aces":
        return aces_held(curve.question.dealing.pack, int(value))
    card = curve.question.dealing.pack.plural(int(value)).removesuffix("s")
    return f"the {card} {'first' if curve.across == 'first card' else 'in your hand'}"


def table(curve: Curve) -> tables.Frame:
    return tables.frame(
        {column_name(curve): label(curve, value) if curve.across in BY_CARD else as_cell(value)}
        | ({"Last card": label(curve, value)} if curve.across in BY_STEP else {})
        | {"Games": share.total, "Games A won": share.count}
        | tables.estimate_columns("A wins (% of all games)", share, 100)
        for value, share in curve.shares.items()
    )


def as_cell(value: float) -> float:
    return value if value % 1 else int(value)
