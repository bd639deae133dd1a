"""The tables behind the charts of comebacks."""

from war.analysis import tables
from war.analysis.comebacks import Comebacks, Course


def from_cards(found: Comebacks) -> tables.Frame:
    return tables.frame(
        {"Cards or fewer": cards, "Players": share.total, "Winners": share.count}
        | tables.estimate_columns("Still wins (%)", share, 100)
        for cards, share in found.from_cards.items()
    )


def leader(found: Comebacks) -> tables.Frame:
    return tables.frame(
        {"After turn": turn, "Minutes, roughly": found.minutes_at(turn), "Games": share.total}
        | tables.estimate_columns("Leader wins (%)", share, 100)
        for turn, share in found.leader.items()
    )


def courses(shown: list[Course]) -> tables.Frame:
    return tables.frame(
        {"Game": course.game, "After turn": turn, "Minutes": minutes, "Winner's cards": cards}
        for course in shown
        for turn, minutes, cards in zip(course.turns, course.minutes, course.held, strict=True)
    )
