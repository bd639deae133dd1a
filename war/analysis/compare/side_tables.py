"""The tables of variants side by side."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from war.analysis import tables
from war.analysis.compare import yardsticks
from war.analysis.compare.side_by_side import Side, SideBySide
from war.analysis.compare.yardsticks import YARDSTICKS, Yardstick
from war.analysis.stats import Estimate
from war.game.variants import write_variant

if TYPE_CHECKING:
    from pandas import DataFrame


class Row(NamedTuple):
    """One figure, for each variant."""

    yardstick: Yardstick
    figures: list[Estimate | None]


def rows(compared: SideBySide) -> list[Row]:
    """Every figure that at least one variant has."""
    sides = compared.sides
    found = [Row(yardstick, [side.figures[name] for side in sides]) for name, yardstick in YARDSTICKS.items()]
    for field, heading, like in (
        ("typical", "Median minus the first (minutes)", "minutes"),
        ("turns", "Mean minus the first (turns)", "mean"),
        ("minutes", "Mean minus the first (minutes)", "mean_minutes"),
        ("winner_changes", "Winner differs from the first (%)", "win"),
    ):
        figures = [getattr(side.difference, field, None) for side in sides]
        found.append(Row(YARDSTICKS[like]._replace(heading=heading), figures))
    return [row for row in found if any(row.figures)]


def in_words(compared: SideBySide) -> list[list[str]]:
    """`rows` for reading: a heading, then each variant's figure with its doubt."""
    return [[yardstick.heading, *map(yardstick.with_doubt, figures)] for yardstick, figures in rows(compared)]


def margin_note(compared: SideBySide) -> str | None:
    return yardsticks.margin_note(figure for row in rows(compared) for figure in row.figures)


def figures_table(compared: SideBySide) -> "DataFrame":
    """A row for each variant and figure."""
    found = rows(compared)
    return tables.frame(
        {
            "Variant": side.name,
            "Figure": yardstick.heading,
            **tables.estimate_columns("Value", (figure := figures[place]) and yardstick.plotted(figure)),
            "Games": side.findings.games,
            **_settings(side),
        }
        for place, side in enumerate(compared.sides)
        for yardstick, figures in found
    )


def lengths_table(compared: SideBySide, unit: str) -> "DataFrame":
    return _stacked(compared, list(map(tables.lengths, compared.histograms(unit))))


def wins_table(compared: SideBySide, measure: str) -> "DataFrame":
    return _stacked(compared, [tables.wins(side.findings.wins(measure)) for side in compared.sides])


def _stacked(compared: SideBySide, frames: Sequence["DataFrame"]) -> "DataFrame":
    return tables.frame(
        {"Variant": side.name, **row, **_settings(side)}
        for side, frame in zip(compared.sides, frames, strict=True)
        for row in frame.to_dict("records")
    )


def _settings(side: Side) -> dict[str, Any]:
    """What a row needs in order to be played again."""
    run = side.findings.run
    return {"Rules": write_variant(run.rules), "Seed": run.seed, "Seconds per card": side.findings.pace}
