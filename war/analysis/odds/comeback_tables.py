"""The tables behind the charts of comebacks."""

from war.analysis import tables
from war.analysis.comebacks import Comebacks, Course
from war.runs.tally import Integers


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


def winner_held(found: Comebacks, course: Course) -> Integers:
    return course.held if course.winner == "a" else sum(found.task.run.dealing.sizes) - course.held


def courses(found: Comebacks, shown: list[Course]) -> tables.Frame:
    return tables.frame(
        {"Game": course.game, "After turn": turn, "Minutes": minutes, "Winner's cards": cards}
        for course in shown
        for turn, minutes, cards in zip(course.turns, course.minutes, winner_held(found, course), strict=True)
    )
