"""Variants side by side in words and tables. Every sentence goes by one measure, a typical game's minutes."""

from collections.abc import Sequence
from typing import Any

from war.analysis import tables, words
from war.analysis.compare import variants as named
from war.analysis.compare.figures import STATISTICS, Statistic, limits_in_minutes
from war.analysis.compare.side_by_side import Difference, Side, SideBySide, same_game, typical_gap
from war.analysis.stats import Estimate
from war.game.describe import capital, count_of
from war.game.variants import write_variant

CLOSE = 0.05
"""Two variants are about equally quick if their difference is surely under this share of a game."""


def quickest(compared: SideBySide) -> str:
    """Which variant's games are over soonest. One whose games often do not end cannot be that one."""
    if not compared.ranked:
        return "Under each of these variants, some games do not end."
    (best, minutes), *rest = compared.ranked
    among = "" if len(rest) + 1 == len(compared.sides) else "Of the variants that can be relied on to end, "
    takes = f"a typical game takes {words.minutes(minutes.value)}"
    if not rest:
        return f"Only {best.quoted} can be relied on to end: {takes}."
    gaps = [(side, typical_gap(best.findings, side.findings)) for side, _ in rest]
    rivals = [(side, gap) for side, gap in gaps if not gap or gap.low <= 0]
    if not rivals:
        return f"{among}{best.quoted} is quickest: {takes}."
    second, gap = rivals[0]
    if gap and gap.high <= CLOSE * minutes.value:
        equally = "equally" if same_game(best.findings, second.findings) else "about equally"
        return f"{among}{best.quoted} and {second.quoted} are {equally} quick: {takes}."
    played = count_of(best.findings.games, "game")
    return f"With {played} each, it is too soon to say whether {best.quoted} or {second.quoted} is quicker."


def shared_rules(compared: SideBySide) -> str | None:
    """What the variants' names leave out, and how long any turn limit is."""
    variants = [side.rules for side in compared.sides]
    shared = named.options_in_words(named.shared_options(variants), variants)
    limits = limits_in_minutes((side.rules, side.figures) for side in compared.sides)
    return " ".join([f"Shared rules: {shared}."] * bool(shared) + limits) or None


def all_rules(compared: SideBySide) -> str:
    """What a picture must add to the variants' names in order to stand alone."""
    variants = [side.rules for side in compared.sides]
    shared = named.shared_options(variants)
    said = {"Shared rules": named.options_in_words(shared, variants)}
    for side, variant in zip(compared.sides, compared.variants, strict=True):
        own = {
            name: value for name, value in named.shared_options([side.rules]).items() if name not in shared
        }
        said[side.name] = named.options_in_words(own, [side.rules]) if variant.preset else ""
    return " ".join(
        [*(f"{name}: {rules}." for name, rules in said.items() if rules), "Other rules are standard."]
    )


def against_first(compared: SideBySide) -> list[str]:
    """For each later variant, how it differs from the first."""
    first = compared.first
    return [_against(first, side, side.difference) for side in compared.sides if side.difference]


def _against(first: Side, side: Side, difference: Difference) -> str:
    if difference.same_game:
        return f"{side.quoted} is the same game as {first.quoted}, so it takes exactly as long."
    stuck = " and ".join(
        f"under {each.quoted}, {words.rounded(each.findings.not_ended)} of games do not end"
        for each in (side, first)
        if each.findings.not_ended.count
    )
    text = _lengths(side.quoted, first.quoted, difference.typical)
    if stuck:
        counted = difference.typical and difference.typical.has_interval
        text = f"Counting only the games that do, {text}" if counted else capital(text)
        text = f"{capital(stuck)}. {text}"
    if (changes := difference.winner_changes) and changes.margin < 0.1:
        which = "" if changes.total == first.findings.games else " that have one under both"
        share = words.rounded(changes) if changes.count else "none"
        text += f" The winner differs in {share} of the {changes.total:,} deals{which}."
    return capital(text)


def _lengths(name: str, first: str, minutes: Estimate | None) -> str:
    if not minutes or not minutes.has_interval:
        return f"Too few games ended to compare the lengths of {name} and {first}."
    if not minutes.value and not minutes.margin:
        how = "the same time" if minutes.exact else "about as long"
        return f"a typical game takes {how} with {name} as with {first}."
    gap, unit = (
        (minutes.times(60), "second") if max(-minutes.low, minutes.high) < 1.5 else (minutes, "minute")
    )
    if gap.holds(0):
        shorter, longer = words.span(gap).removeprefix("−").split(" to ")
        return (
            f"a typical game with {name} is not clearly different from one with {first}: anywhere from "
            f"{words.with_unit(shorter, unit)} shorter to {longer} longer."
        )
    size = words.amount(gap if gap.value > 0 else gap.times(-1), unit, 1 if abs(gap.value) >= 1 else 3)
    return (
        f"a typical game takes {size} {'longer' if gap.value > 0 else 'less'} with {name} than with {first}."
    )


def rows(compared: SideBySide) -> list[tuple[Statistic, list[Estimate | None]]]:
    """Every statistic that at least one variant has a figure for, with each variant's."""
    sides = compared.sides
    found = [(statistic, [side.figures[name] for side in sides]) for name, statistic in STATISTICS.items()]
    for field, heading, like in (
        ("typical", "Median minus the first (minutes)", "minutes"),
        ("turns", "Mean minus the first (turns)", "mean"),
        ("minutes", "Mean minus the first (minutes)", "mean_minutes"),
        ("winner_changes", "Winner differs from the first (%)", "win"),
    ):
        figures = [getattr(side.difference, field, None) for side in sides]
        found.append((STATISTICS[like]._replace(heading=heading), figures))
    return [(statistic, figures) for statistic, figures in found if any(figures)]


def in_words(compared: SideBySide) -> list[list[str]]:
    """`rows` for reading: a heading, then each variant's figure with its margin."""
    return [
        [statistic.heading, *map(statistic.with_margin, figures)] for statistic, figures in rows(compared)
    ]


def figures_table(compared: SideBySide) -> tables.Frame:
    """A row for each variant and figure."""
    found = rows(compared)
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
