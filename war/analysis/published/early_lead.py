"""Why we likely disagree: Haqq-Misra's figures for initial advantage fit deck weight."""

from typing import NamedTuple

from war.analysis import tables, words
from war.analysis.findings import Findings
from war.analysis.published import claims
from war.analysis.stats import Estimate
from war.analysis.wins import WinCurve, fit_line
from war.game.describe import listed

REACH = 26
"""No initial advantage can be larger, so a chart of it would run this far each way."""
SHARP = 0.02
"""The curves are compared once their chances are known to within this."""
ROUNDING = 0.005  # The article gives whole percentages.


class Point(NamedTuple):
    """A chance that the article gives for an initial advantage, and ours at that value of each measure."""

    value: float
    published: float
    is_bound: bool  # The article says only that the chance is lower.
    weight: Estimate | None
    advantage: Estimate | None

    def fits(self, ours: Estimate | None) -> bool:
        if not ours:
            return False
        gap = ours.value - self.published
        return (gap if self.is_bound else abs(gap)) <= ROUNDING + 3 * ours.error

    @property
    def as_published(self) -> str:
        return "under " * self.is_bound + words.percent(self.published, 0)


def _on_the_line(curve: WinCurve, value: float) -> Estimate | None:
    line = fit_line(curve.breakdown, REACH)
    chance = line.at(value) if line else None
    return chance if chance and 0 <= chance.low <= chance.high <= 1 else None


def points(standard: Findings) -> list[Point]:
    deviation, chances = claims.ARTICLE_DEVIATIONS["advantage"], claims.ARTICLE_CHANCES["advantage"]
    given = [(k * deviation, chance / 100, False) for k, chance in enumerate(chances, 1)]
    return [
        Point(at, chance, is_bound, _on_the_line(standard.weight, at), _on_the_line(standard.advantage, at))
        for at, chance, is_bound in [*given, (*claims.ARTICLE_BOUND, True)]
    ]


def is_explained(found: list[Point]) -> bool:
    """Whether these games show that deck weight fits all the points, and that initial advantage does not."""
    by_weight = all(
        point.weight and point.weight.margin <= SHARP and point.fits(point.weight) for point in found
    )
    return by_weight and any(point.advantage and not point.fits(point.advantage) for point in found)


def title(found: list[Point]) -> str:
    if is_explained(found):
        return "One article's figures for an early lead fit hand strength instead"
    return "An early lead, hand strength and one article's figures"


def likely_cause(found: list[Point]) -> str:
    if not is_explained(found):
        return "These games do not show the likely cause."
    theirs = listed([point.as_published for point in found])
    ours = listed([words.chance_with_margin(point.weight) for point in found if point.weight])
    return (
        "The likely cause is that the article's chart of initial advantage plots deck weight, from "
        f"−{REACH} to {REACH}. It gives {theirs}; our deck weight gives {ours}. This is our own inference, "
        "which the author has not confirmed."
    )


def table(standard: Findings) -> tables.Frame:
    """Both curves and the article's points, one after another."""
    rows = [
        {"Series": curve.name, "Value": row.pop(curve.name), **row}
        for curve in (standard.advantage, standard.weight)
        for row in tables.wins(curve).to_dict("records")
        if abs(row[curve.name]) <= REACH
    ]
    for at, chance, is_bound, *_ in points(standard):
        rows.append({"Series": "The article" + ", at most" * is_bound, "Value": at, tables.WIN: 100 * chance})
    return tables.frame(rows).convert_dtypes()
