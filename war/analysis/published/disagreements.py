"""The three places where we disagree with the two articles: the evidence, and what to make of it."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from war.analysis import stats, tables, words
from war.analysis.compare.side_by_side import NEVER_END
from war.analysis.published import claims, measures
from war.analysis.published.claims import Trial
from war.analysis.published.reproduction import Results, runs_for
from war.analysis.tables import estimate_columns, estimate_in
from war.game.rules import OPTIONS, SORTED_PICKUPS, Rules
from war.game.text.describe import capital, phrase, variant_names
from war.runs.summary import Summary

TOO_FEW = "Too few games have been played to show the evidence."
MEAN, CHANCE = "Mean (turns)", "A wins at 1 SD of weight (%)"


def _unshuffled(games: int, **rules: Any) -> Trial:
    return Trial(Rules(face_down=1, shuffle="never", **rules), games)


VARIANTS = dict(zip(variant_names([trial.rules for trial in claims.VARIANTS]), claims.VARIANTS, strict=True))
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
TRIALS = (*VARIANTS.values(), *ORDERS.values())


def article_slope(measure: str) -> float:
    """The slope, in points, of the line through 50% at zero that best fits the article's three chances."""
    gains = [k * (chance - 50) for k, chance in enumerate(claims.ARTICLE_CHANCES[measure], 1)]
    return sum(gains) / (1 + 4 + 9) / claims.ARTICLE_DEVIATIONS[measure]


def article_figure(summary: Summary, measure: str) -> pd.DataFrame:
    table = tables.wins_and_fit(summary, measure)
    table["The article's line (%)"] = 50 + article_slope(measure) * table[tables.MEASURES[measure]]
    return table


def on_advantage(summary: Summary) -> str:
    games = summary.by("advantage")
    line, sd = stats.fit_line(games), stats.spread(games)[1]
    if not line or not sd or line.slope_estimate.margin > line.slope / 4:
        return TOO_FEW
    ours, theirs = line.slope_estimate.times(100), article_slope("advantage")
    return (
        "Haqq-Misra measures the initial advantage: the turns won minus the turns lost on the first pass "
        f"through the hands. By the article's figures each turn of advantage adds {theirs:.1f} percentage "
        f"points to the chance of winning. We find {words.plus_minus(ours)}, or {ours.value / theirs:.1f} "
        f"times as much. Yet our standard deviation is {sd:.2f}, against the article's "
        f"{claims.ARTICLE_DEVIATIONS['advantage']}, "
        "so we seem to be measuring the same thing. We do not know the cause, and the article may have had a "
        "detail in mind that we have missed."
    )


def on_variants(results: Results, seed: int, games: int) -> str:
    change = measures.widest_change_in_chance(*(results[trial.run(seed, games)] for trial in claims.VARIANTS))
    one, three = (
        stats.mean(results[trial.run(seed, games)].turns) for trial in (claims.ONE_DOWN, claims.THREE_DOWN)
    )
    if not change or not one or not three or change.estimate.margin > 2:
        return TOO_FEW
    return (
        "The same article says that the face-down count and a shuffled side pile make no significant "
        "difference. For who wins, which is its subject, we agree: the widest change in a strong hand's "
        f"chance is {words.plus_minus(change.estimate)} percentage points. But the length changes a great "
        f"deal, from {words.number(one)} turns on average with one card face down to "
        f"{words.number(three)} with three."
    )


def on_pickup(results: Results, seed: int, games: int) -> str:
    plain = [
        mean for trial in PLAIN_ORDERS.values() if (mean := stats.mean(results[trial.run(seed, games)].turns))
    ]
    mixed = stats.mean(results[claims.ONE_DOWN.run(seed, games)].turns)
    if not plain or not mixed or mixed.margin > 30:
        return TOO_FEW
    return (
        "kebmoore's games are never shuffled, so the order in which won cards go under the hand decides "
        "their length, and the article does not give it. Putting the winner's or the loser's card first "
        f"gives means from {words.number(min(plain), 0)} to {words.number(max(plain), 0)} turns, and a "
        f"random order gives {words.number(mixed, 0)}. So 272 is very likely right for the author's program, "
        "though not for War in general. Our preset puts the loser's card first, in pairs, as the nearest "
        "unsorted order."
    )


def means_table(trials: Mapping[str, Trial], results: Results, seed: int, games: int) -> pd.DataFrame:
    rows = []
    for name, trial in trials.items():
        summary = results[trial.run(seed, games)]
        chance = measures.chance_at("weight", 1, summary)
        rows.append(
            {
                "Rules": name,
                **estimate_columns(MEAN, stats.mean(summary.turns)),
                CHANCE: chance.estimate.value if chance else None,
                "Its margin": chance.estimate.margin if chance else None,
                NEVER_END: 100 * summary.share_not_ended,
                "Games": summary.games,
            }
        )
    return pd.DataFrame(rows)


def means_in_words(table: pd.DataFrame) -> pd.DataFrame:
    cells = {}
    for row in table.to_dict("records"):
        stuck = f" ({words.percent(row[NEVER_END] / 100, 0)} never end)" if row[NEVER_END] else ""
        chance = None if pd.isna(row[CHANCE]) else stats.around(row[CHANCE], row["Its margin"] / stats.Z)
        cells[row["Rules"] + stuck] = {
            MEAN: "–" if pd.isna(row[MEAN]) else words.plus_minus(estimate_in(row, MEAN)),
            "A strong hand wins": words.plus_minus(chance, "%") if chance else "–",
        }
    return pd.DataFrame(cells).T


def three_runs_table(results: Results, seed: int, games: int) -> pd.DataFrame:
    published = zip(*claims.ARTICLE_RUNS.values(), strict=True)
    rows: list[tuple[Any, ...]] = [
        (f"Article, run {n}", measures.EXTREME_RUN, *row) for n, row in enumerate(published, 1)
    ]
    for run in runs_for(claims.THREE_RUNS, seed, games):
        if (summary := results[run]).ended:
            turns = summary.turns
            rows.append(
                (f"Ours, seed {run.seed}", summary.games, round(turns.mean, 1), *turns.values[[0, -1]])
            )
    return pd.DataFrame(rows, columns=["Run", "Games", "Mean", "Shortest", "Longest"])
