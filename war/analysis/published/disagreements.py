"""Whether variants and ways of picking up matter, where the articles need a closer look."""

from collections.abc import Mapping
from typing import Any

from war.analysis import tables, words
from war.analysis.findings import Findings
from war.analysis.published import claims, readings
from war.analysis.published.experiments import Experiment, Rerun
from war.analysis.stats import Estimate
from war.game.describe import capital, phrase, variant_names
from war.game.rules import OPTIONS, SORTED_PICKUPS, Rules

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


def _strong_hand(findings: Findings) -> Estimate | None:
    """A's chance at one standard deviation of weight."""
    hands = findings.weight.strong_hands
    return hands[0].possible if hands else None


def means_row(name: str, findings: Findings) -> tuple[str, str, str]:
    """One set of rules, under `MEANS_HEADINGS`."""
    turns, chance, stuck = findings.turns.mean, _strong_hand(findings), findings.not_ended
    return (
        f"{name} ({words.rounded(stuck)} do not end)" if stuck.count else name,
        words.plus_minus(turns, most=1) if turns and turns.has_interval else "–",
        words.chance_with_margin(chance) if chance and chance.has_interval else "–",
    )


def means_table(by_name: Mapping[str, Findings]) -> tables.Frame:
    return tables.frame(
        {
            "Rules": name,
            **tables.estimate_columns("Mean (turns)", findings.turns.mean),
            "A wins at 1 SD of weight (%)": 100 * chance.value if chance else None,
            "Its margin": 100 * chance.margin if chance and chance.has_interval else None,
            "Never end (%)": 100 * findings.not_ended.value,
            "Games": findings.games,
        }
        for name, findings in by_name.items()
        for chance in [_strong_hand(findings)]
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
