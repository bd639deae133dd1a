"""The words for a run that several pages use."""

from war.analysis import words
from war.analysis.findings import Findings
from war.game.describe import count_of

NOTABLE = {
    "typical": "A typical game",
    "shortest": "The shortest",
    "longest": "The longest",
    "deepest": "The deepest war",
    "upset": "The biggest upset",
    "endless": "An endless one",
}


def played(findings: Findings) -> str:
    """What the figures rest on: "100,000 games" or "all 34,650 deals"."""
    return f"all {findings.games:,} deals" if findings.exact else count_of(findings.games, "game")


def pace(findings: Findings) -> str:
    return (
        f"Minutes allow {words.plain(findings.pace)} second{'s' * (findings.pace != 1)} for each card laid."
    )


def within(findings: Findings, minutes: float | None) -> str | None:
    if minutes is None:
        return None
    time = f"{words.plain(minutes)} minute{'s' * (minutes != 1)}"
    return (
        f"The chance that a game ends within {time} is {words.chance_with_margin(findings.within(minutes))}."
    )
