"""Variants side by side in words and tables. Every sentence goes by one measure, a typical game's minutes."""

from collections.abc import Sequence
from typing import Any

from war.analysis import claims, tables, words
from war.analysis.compare import variants as named
from war.analysis.compare.figures import Statistic, statistics_for, without_meaning
from war.analysis.compare.side_by_side import Side, SideBySide, same_game, typical_gap
from war.analysis.stats import Estimate
from war.game.describe import count_of, listed
from war.game.variants import write_variant

CLOSE = 0.05
"""Two variants are about equally quick if their difference is surely under this share of a game."""
MAIN_ROWS = ("median", "mean", "p90", "first_out", "wars", "win", "typical_gap")


def quickest(compared: SideBySide) -> str:
    """Which variant's games are over soonest. One whose games often do not end cannot be that one."""
    if not compared.ranked:
        return "Under each of these variants, some games do not end."
    (best, minutes), *rest = compared.ranked
    among = "" if len(rest) + 1 == len(compared.sides) else "Of the variants that can be relied on to end, "
    takes = f"a typical game takes {words.minutes(minutes.value)}"
    if not rest:
        return f"Only {best.quoted} can be relied on to end: {takes}."
    gaps = [(side, gap) for side, _ in rest if (gap := typical_gap(best.findings, side.findings))]
    looks = claims.pairs_among(len(compared.ranked))
    rivals = [(side, gap) for side, gap in gaps if not claims.of_gap(gap, looks).differs]
    if not rivals:
        return f"{among}{best.quoted} is quickest: {takes}."
    if doubtful := [side for side, gap in rivals if gap.high > CLOSE * minutes.value]:
        played, either = count_of(best.findings.games, "game"), f"{best.quoted} or {doubtful[0].quoted}"
        return f"With {played} each, it is too soon to say whether {either} is quicker."
    level = [best, *(side for side, _ in rivals)]
    equally = "equally" if all(same_game(best.findings, side.findings) for side in level) else "about equally"
    return f"{among}{listed([side.quoted for side in level])} are {equally} quick: {takes}."


def shared_rules(compared: SideBySide) -> str | None:
    """What the variants' names leave out."""
    shared = named.options_in_words(named.shared_options(compared.all_rules), compared.all_rules)
    return f"Shared rules: {shared}." if shared else None


def all_rules(compared: SideBySide) -> str:
    """What a picture must add to the variants' names in order to stand alone."""
    shared = named.shared_options(compared.all_rules)
    said = {"Shared rules": named.options_in_words(shared, compared.all_rules)}
    for side, variant in zip(compared.sides, compared.variants, strict=True):
        own = {
            name: value for name, value in named.shared_options([side.rules]).items() if name not in shared
        }
        said[side.name] = named.options_in_words(own, [side.rules]) if variant.preset else ""
    return " ".join(
        [*(f"{name}: {rules}." for name, rules in said.items() if rules), "Other rules are standard."]
    )


def rows(compared: SideBySide) -> dict[str, tuple[Statistic, list[Estimate | None]]]:
    """Every statistic that at least one variant has a figure for, with each variant's."""
    sides, statistics = compared.sides, statistics_for(compared.all_rules)
    found = {name: (each, [side.figures[name] for side in sides]) for name, each in statistics.items()}
    for field, heading, like in (
        ("typical", "Median minus the first (minutes)", "minutes"),
        ("turns", "Mean minus the first (turns)", "mean"),
        ("minutes", "Mean minus the first (minutes)", "mean_minutes"),
        ("winner_changes", "Winner differs from the first (%)", "win"),
    ):
        figures = [getattr(side.difference, field, None) for side in sides]
        found[f"{field}_gap"] = statistics[like]._replace(heading=heading), figures
    return {name: row for name, row in found.items() if any(row[1])}


def in_words(compared: SideBySide, main: bool | None = None) -> list[list[str]]:
    """`rows` for reading: a heading, then each variant's figure with its margin.

    `main` picks the half that a reader sees first, or the other. Unwon games come first if any were met.
    """
    meaningless = without_meaning(compared.all_rules)
    met = [name for name in ("endless", "draws") for side in compared.sides if _met(side.figures[name])]
    return [
        [statistic.heading, *map(statistic.with_margin, figures)]
        for name, (statistic, figures) in rows(compared).items()
        if name not in meaningless and main in (None, name in (*MAIN_ROWS, *met))
    ]


def _met(share: Estimate | None) -> bool:
    return share is not None and share.value > 0


def figures_table(compared: SideBySide) -> tables.Frame:
    """A row for each variant and figure."""
    found = rows(compared).values()
    return tables.frame(
        {
            "Variant": side.name,
            "Figure": statistic.heading,
            **tables.estimate_columns("Value", (figure := figures[place]) and statistic.plotted(figure)),
            "Games": side.findings.games,
            **_settings(side),
        }
        for place, side in enumerate(compared.sides)
        for statistic, figures in found
    )


def lengths_table(compared: SideBySide, unit: str) -> tables.Frame:
    return _stacked(compared, list(map(tables.lengths, compared.histograms(unit))))


def wins_table(compared: SideBySide, measure: str) -> tables.Frame:
    return _stacked(compared, [tables.wins(side.findings.wins(measure)) for side in compared.sides])


def _stacked(compared: SideBySide, frames: Sequence[tables.Frame]) -> tables.Frame:
    return tables.frame(
        {"Variant": side.name, **row, **_settings(side)}
        for side, frame in zip(compared.sides, frames, strict=True)
        for row in frame.to_dict("records")
    )


def _settings(side: Side) -> dict[str, Any]:
    """What a row needs in order to be played again."""
    run = side.findings.run
    return {"Rules": write_variant(run.rules), "Seed": run.seed, "Seconds per card": side.findings.pace}
