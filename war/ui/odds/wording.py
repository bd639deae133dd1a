"""On this page the visitor is "you", while files keep the headings that name seat A."""

from war.analysis import tables
from war.game.describe import capital
from war.ui.settings import Settings

_SWAPS = {"A holds": "you hold", "A wins": "you win", "A won": "you won", "A's": "your", ": a ": ": you "}


def for_you(heading: str) -> str:
    """
    >>> for_you("Aces that A holds"), for_you("A's first card"), for_you("A wins (%)")
    ('Aces that you hold', 'Your first card', 'You win (%)')
    """
    for seat, you in _SWAPS.items():
        heading = heading.replace(seat, you)
    return capital(heading)


def seated(rules: str, who: str = "You are") -> str:
    """Rules that single out a seat have to say whose it is."""
    return f"{rules} {who} A." if "A's" in rules or "A, " in rules else rules


def worded(settings: Settings, table: tables.Frame) -> tables.Frame:
    """A table as it is if its file is asked for, and otherwise for the screen."""
    if settings.request.file:
        return table
    return table.rename(columns=for_you).map(lambda cell: for_you(cell) if isinstance(cell, str) else cell)
