"""What the map shows, in words and as a table."""

from itertools import combinations

from war.analysis import claims, stats, tables, words
from war.analysis.claims import Claim
from war.analysis.compare.figures import RARELY, STATISTICS, without_meaning
from war.analysis.compare.grid import Grid
from war.analysis.compare.rule_map import RuleMap
from war.analysis.compare.variants import options_in_words, unvaried_options
from war.analysis.stats import Estimate
from war.game.describe import MAIN_RULES, count_of
from war.game.rules import OPTIONS, Rules, effective, idle_options, pack_of
from war.game.variants import write_variant

STEADY = 100
"""With this many games that end, a figure of them lacks an interval only because it hardly varies."""
MOST_NAMED = 3
"""More variants than this that are level at the lowest or the highest are counted instead."""


def answer(found: RuleMap) -> tuple[str, str]:
    """The lowest figure and the highest, if any two differ by more than luck, and then where they are."""
    if reason := without_meaning(found.grid.variants).get(found.figure):
        return reason, ""
    if len(found.cells) > 1 and len({effective(rules) for rules in found.grid.variants}) == 1:
        return "Under your other rules, these variants are all the same game.", ""
    if not found.ranked:
        return _no_figure(found), ""
    statistic, rules, figures = found.statistic, list(found.ranked), _with_margins(found)
    subject, low, high = statistic.subject, found.ranked[rules[0]], found.ranked[rules[-1]]
    if len(rules) == 1:
        return f"{subject} is {statistic.with_unit(low)} with {found.in_a_sentence(rules[0])}.", ""
    claim = _widest_claim(list(figures.values()))
    if low.value == high.value and claim is not Claim.TOO_FEW:
        which = "every variant" if len(rules) == len(found.cells) else f"{len(rules)} of the variants"
        return f"{subject} is {statistic.with_unit(high)} for {which}.", ""
    if not claim.differs:
        return f"{subject} shows no clear change: the figures are {claim.value}.", ""
    lowest, highest = (claims.level_with(figures, end) for end in (rules[0], rules[-1]))
    return (
        f"{subject} runs from {statistic.briefly(low)} to {statistic.with_unit(high)}.",
        f"It is lowest with {_one_of(found, lowest)}. It is highest with {_one_of(found, highest[::-1])}.",
    )


def _with_margins(found: RuleMap) -> dict[Rules, Estimate]:
    """The ranked figures. One that hardly varies is allowed what its few unusual games could do to it."""
    figures = dict(found.ranked)
    for rules, sample, figure, not_ended, _ in found.cells:
        if rules in figures and sample and figure and not_ended and not figure.has_interval:
            ended = sample.games * (1 - not_ended.value)
            if found.statistic.of_ended and ended >= STEADY:
                figures[rules] = stats.around(
                    figure.value, stats.FEWEST_UNUSUAL * max(figure.value, 1) / ended
                )
    return figures


def _widest_claim(figures: list[Estimate]) -> Claim:
    """The most that can be said of any two. The ends alone will not do, since they may be the roughest."""
    found, looks = set(), claims.pairs_among(len(figures))
    for higher, lower in combinations(reversed(figures), 2):
        if (claim := claims.compared(higher, lower, looks)).differs:
            return claim
        found.add(claim)
    return next((claim for claim in (Claim.TOO_FEW, Claim.MAY_BE_LUCK) if claim in found), Claim.WITHIN_NOISE)


def _one_of(found: RuleMap, level: list[Rules]) -> str:
    if len(level) > MOST_NAMED:
        return f"{found.in_a_sentence(level[0])}, or with one of {len(level) - 1} others that may match it"
    return ", or with ".join(map(found.in_a_sentence, level))


def _no_figure(found: RuleMap) -> str:
    if not any(found.samples):
        return "No variant has been played yet."
    if found.figure in ("weight", "advantage"):
        return (
            "This figure needs games that were won from unlike starts, and none of these variants had them."
        )
    ending = "ended" if found.statistic.of_ended else "had a winner"
    return (
        f"No game{' of three or more' * (found.figure == 'first_out')} {ending}, so there is nothing to show."
    )


def shared_rules(grid: Grid) -> str:
    """The rules that are not varied. The pack and the main ones are given even if they are standard."""
    unsaid = set.intersection(*map(idle_options, grid.variants)) | {axis.name for axis in grid.axes}
    named = {"ranks", "suits", *MAIN_RULES, *unvaried_options(grid.variants)} - unsaid
    values = {name: getattr(grid.variants[0], name) for name in OPTIONS if name in named}
    return f"Shared rules: {options_in_words(values, grid.variants)}. The rest are standard."


def notes(found: RuleMap) -> list[str]:
    """What the answer leaves out, and any varied rule that does nothing."""
    idle = set.intersection(*map(idle_options, found.grid.variants))
    said = [
        f"“{found.label(axis.name)}” has no effect here." for axis in found.grid.axes if axis.name in idle
    ]
    stuck = {cell.rules: cell.not_ended for cell in found.cells if cell.one_sided and cell.not_ended}
    if counted := [share.value for rules, share in stuck.items() if rules in found.ranked]:
        shares = " to ".join(dict.fromkeys(words.percent(pick(counted), 0) for pick in (min, max)))
        said.append(f"That covers only the games that end, and {shares} do not.")
    elif stuck and found.ranked:
        variants = count_of(len(stuck), "variant")
        said.append(f"That leaves out {variants} in which over {RARELY:.0%} of games do not end.")
    return said


def tidy_table(found: RuleMap, seed: int, pace: float) -> tables.Frame:
    """A row for each variant that has been played, with every figure and what is needed to play it again."""
    rows = []
    for rules, sample, *_ in found.cells:
        if sample:
            cards = {"cards": len(pack_of(rules).cards)} if found.grid.sizes_the_pack else {}
            row = cards | found.grid.values_in(rules) | {"games": sample.games}
            for name, statistic in STATISTICS.items():
                figure = sample.digest[name]
                cells = tables.estimate_columns("", figure and statistic.plotted(figure)).values()
                row |= zip((statistic.column + end for end in ("", "_low", "_high")), cells, strict=True)
            rows.append(row | {"seed": seed, "pace": pace, "rules": write_variant(rules)})
    return tables.frame(rows)
