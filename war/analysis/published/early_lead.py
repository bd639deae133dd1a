"""How far we disagree with Haqq-Misra on initial advantage, and likely why: the figures fit deck weight."""

from typing import Any, NamedTuple

from war.analysis import tables, words
from war.analysis.findings import Findings
from war.analysis.published import claims
from war.analysis.stats import Estimate
from war.analysis.wins import WinCurve, as_chances, fit_line
from war.game.describe import listed

REACH = 26
"""No initial advantage can be larger, so a chart of it would run this far each way."""
SHARP = 0.02
"""The curves are compared once their chances are known to within this."""
ROUNDING = 0.005  # The article gives whole percentages.


def article_slope(measure: str) -> float:
    """The slope of the line through an even chance at zero that best fits the article's three chances."""
    gains = [k * (chance - 50) / 100 for k, chance in enumerate(claims.ARTICLE_CHANCES[measure], 1)]
    return sum(gains) / (1 + 4 + 9) / claims.ARTICLE_DEVIATIONS[measure]


def article_chance(measure: str, value: Any) -> Any:
    """The height of that line."""
    return 1 / 2 + article_slope(measure) * value


def article_table(curve: WinCurve) -> tables.Frame:
    heights = 100 * as_chances(article_chance(curve.measure, curve.values))
    return tables.wins_and_fit(curve).assign(**{"The article's line (%)": heights})


def _times_the_articles(curve: WinCurve) -> Estimate | None:
    """Our slope over the article's, once it is known to within a quarter."""
    if not curve.line or curve.line.slope_estimate.margin > curve.line.slope / 4:
        return None
    return curve.line.slope_estimate.times(1 / article_slope(curve.measure))


def chart_title(curve: WinCurve) -> str:
    subject = {"weight": "A strong hand", "advantage": "An early lead"}[curve.measure]
    if not (ratio := _times_the_articles(curve)):
        return f"{subject}: too few games to tell"
    if ratio.low <= 1.15 and ratio.high >= 0.85:
        return f"{subject} has about the published effect"
    return f"{subject} has {words.plain(ratio.value, 1)} times the published effect"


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


def _is_sharp(found: list[Point]) -> bool:
    return all(point.weight and point.weight.margin <= SHARP for point in found)


def is_explained(found: list[Point]) -> bool:
    """Whether these games show that deck weight fits all the points, and that initial advantage does not."""
    by_weight = _is_sharp(found) and all(point.fits(point.weight) for point in found)
    return by_weight and any(point.advantage and not point.fits(point.advantage) for point in found)


def title(found: list[Point]) -> str:
    if is_explained(found):
        return "One article's figures for an early lead fit hand strength instead"
    return "An early lead, hand strength and one article's figures"


def likely_cause(found: list[Point]) -> str:
    if not _is_sharp(found):
        return "There are too few games to show the likely cause."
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
