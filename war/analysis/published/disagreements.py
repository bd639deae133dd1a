"""Three questions on which the two articles need a closer look: the evidence, and what to make of it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from war.analysis import tables, words
from war.analysis.findings import Findings
from war.analysis.published import claims, readings
from war.analysis.published.claims import Experiment
from war.analysis.published.reproduction import Rerun
from war.analysis.stats import Estimate, Share
from war.analysis.wins import WinCurve, as_chances
from war.game.describe import capital, phrase, variant_names
from war.game.rules import OPTIONS, SORTED_PICKUPS, Rules

TOO_FEW = "Too few games have been played to show the evidence."
MEANS_HEADINGS = ("Rules", "Mean turns", "A strong hand wins")
RUNS_HEADINGS = ("Run", "Games", "Mean", "Shortest", "Longest")


def _unshuffled(games: int, **rules: Any) -> Experiment:
    return Experiment(Rules(face_down=1, shuffle="never", **rules), games)


VARIANTS = dict(
    zip(variant_names([experiment.rules for experiment in claims.VARIANTS]), claims.VARIANTS, strict=True)
)
PLAIN_ORDERS = {
    capital(f"{phrase('pickup', pickup)}, {phrase('war_order', order)}"): _unshuffled(
        100_000, pickup=pickup, war_order=order
    )
    for pickup in ("winner-first", "loser-first")
    for order in OPTIONS["war_order"].choices
}
ORDERS = {
    **PLAIN_ORDERS,
    **{
        capital(phrase("pickup", way)): _unshuffled(10_000, pickup=way)
        for way in (*SORTED_PICKUPS, "a-first")
    },
    "Random order": claims.ONE_DOWN,
}
EXPERIMENTS = (*VARIANTS.values(), *ORDERS.values())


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


def on_advantage(standard: Findings) -> str:
    curve = standard.advantage
    ratio = _times_the_articles(curve)
    if not ratio or not curve.line or not curve.deviation or ratio.holds(1):
        return TOO_FEW
    return (
        "Haqq-Misra measures the initial advantage: the turns won minus the turns lost on the first pass "
        "through the hands. By the article's figures each turn of advantage adds "
        f"{100 * article_slope('advantage'):.1f} percentage points to the chance of winning. We find "
        f"{words.plus_minus(curve.line.slope_estimate.times(100))}, or {ratio.value:.1f} times as much. Yet "
        f"our standard deviation is {words.plus_minus(curve.deviation)}, against the article's "
        f"{claims.ARTICLE_DEVIATIONS['advantage']}, so we seem to be measuring the same thing."
    )


def on_variants(rerun: Rerun) -> str:
    change = readings.widest_change_in_chance(*(rerun[experiment] for experiment in claims.VARIANTS))
    one, three = rerun[claims.ONE_DOWN].turns.mean, rerun[claims.THREE_DOWN].turns.mean
    if not change or not one or not three or change.estimate.margin > 2.5:
        return TOO_FEW
    return (
        "The same article says that the face-down count and a shuffled side pile make no significant "
        "difference. For who wins, which is its subject, we agree: the widest change in a strong hand's "
        f"chance is {words.amount(change.estimate, 'percentage point')}. But the length changes a great "
        f"deal, from {words.number(one)} turns on average with one card face down to "
        f"{words.number(three)} with three. The article prints no lengths: it is our reading that its words "
        "cover them."
    )


def on_pickup(rerun: Rerun) -> str:
    plain = [mean.value for experiment in PLAIN_ORDERS.values() if (mean := rerun[experiment].turns.mean)]
    mixed = rerun[claims.ONE_DOWN].turns.mean
    if not plain or not mixed or mixed.margin > 30:
        return TOO_FEW
    return (
        "kebmoore's games are never shuffled, so the order in which won cards go under the hand decides "
        "their length, and the article does not give it. Putting the winner's or the loser's card first "
        f"gives means from {min(plain):,.0f} to {max(plain):,.0f} turns, and a random order gives "
        f"{mixed.value:,.0f}. So 272 is very likely right for the author's program, though not for War in "
        "general. Our preset puts the loser's card first, in pairs, as the nearest unsorted order."
    )


class Means(NamedTuple):
    """One set of rules in a table of evidence."""

    name: str
    turns: Estimate | None
    strong_hand: Estimate | None  # A's chance at one standard deviation of weight.
    not_ended: Share

    def cells(self) -> tuple[str, str, str]:
        """The row under `MEANS_HEADINGS`."""
        stuck = f" ({words.rounded(self.not_ended)} do not end)" if self.not_ended.count else ""
        turns, chance = self.turns, self.strong_hand
        return (
            self.name + stuck,
            words.plus_minus(turns, most=1) if turns and turns.has_interval else "–",
            words.chance_with_margin(chance) if chance and chance.has_interval else "–",
        )


def means(experiments: Mapping[str, Experiment], rerun: Rerun) -> list[Means]:
    rows = []
    for name, experiment in experiments.items():
        findings = rerun[experiment]
        hands = findings.weight.strong_hands
        rows.append(
            Means(name, findings.turns.mean, hands[0].possible if hands else None, findings.not_ended)
        )
    return rows


def means_table(rows: list[Means]) -> tables.Frame:
    return tables.frame(
        {
            "Rules": name,
            **tables.estimate_columns("Mean (turns)", turns),
            "A wins at 1 SD of weight (%)": 100 * chance.value if chance else None,
            "Its margin": 100 * chance.margin if chance and chance.has_interval else None,
            "Never end (%)": 100 * not_ended.value,
            "Games": not_ended.total,
        }
        for name, turns, chance, not_ended in rows
    )


def three_runs(rerun: Rerun) -> list[tuple[str, int, float, float, float]]:
    """The second article's three runs and ours, as rows under `RUNS_HEADINGS`."""
    published = enumerate(zip(*claims.ARTICLE_RUNS.values(), strict=True), 1)
    rows: list[tuple[Any, ...]] = [(f"Article, run {n}", readings.EXTREME_RUN, *row) for n, row in published]
    for findings in (rerun[experiment] for experiment in claims.THREE_RUNS):
        if mean := findings.turns.mean:
            extremes = findings.turns.shortest, findings.turns.longest
            rows.append((f"Ours, seed {findings.run.seed}", findings.games, round(mean.value, 1), *extremes))
    return rows
