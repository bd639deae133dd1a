"""Two to six variants side by side: which is quickest, and how each differs from the first.

Every sentence here goes by one measure, the mean length in minutes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, NamedTuple

from war.analysis import stats, tables, words
from war.analysis.compare import variants as named
from war.analysis.compare import yardsticks
from war.analysis.compare.difference import mean_difference
from war.analysis.compare.variants import PickedRules, names_of
from war.analysis.compare.yardsticks import YARDSTICKS, Figures, Yardstick
from war.analysis.findings import Findings
from war.analysis.lengths import Histogram, bin_edges
from war.analysis.report import interval, run_report
from war.analysis.stats import Estimate, Share
from war.game.rules import Rules, hand_sizes, pack_of
from war.game.text.describe import capital, count_of
from war.game.text.variants import write_variant
from war.runs.paired import Paired, PairedRuns, Pairs

if TYPE_CHECKING:
    from pandas import DataFrame

CLOSE = 0.05
"""Two variants are about equally quick if their difference is surely under this share of a game."""


class Difference(NamedTuple):
    """A later variant less the first. The mean lengths cover the games that ended."""

    turns: Estimate | None
    minutes: Estimate | None
    winner_changes: Share | None = None  # Of the deals won under both, if they are the same deals.
    same_game: bool = False


class Side(NamedTuple):
    name: str
    findings: Findings
    figures: Figures
    difference: Difference | None  # None for the first.

    @property
    def rules(self) -> Rules:
        return self.findings.run.rules

    @property
    def minutes(self) -> Estimate | None:
        return self.figures["mean_minutes"]

    @property
    def quoted(self) -> str:
        return f"“{self.name}”"


def _difference(first: Findings, other: Findings, pairs: Pairs | None) -> Difference:
    if first.run.played_rules == other.run.played_rules:
        nothing = stats.exactly(0) if first.ended else None
        return Difference(nothing, nothing, same_game=True)
    if first.exact and other.exact:
        means = [(first.lengths(unit).mean, other.lengths(unit).mean) for unit in ("turns", "minutes")]
        turns, minutes = (stats.difference(b, a) if a and b else None for a, b in means)
        return Difference(turns, minutes)
    if pack_of(first.run.rules) != pack_of(other.run.rules):
        pairs = None
    turns = mean_difference(first.summary.turns, other.summary.turns, pairs.turns if pairs else None)
    laid = mean_difference(
        first.summary.cards_laid, other.summary.cards_laid, pairs.cards_laid if pairs else None
    )
    same_hands = hand_sizes(first.run.rules) == hand_sizes(other.run.rules)
    changes = stats.share(pairs.winner_changed, pairs.both_won) if pairs and same_hands else None
    return Difference(turns, laid.times(first.pace / 60) if laid else None, changes)


@dataclass(frozen=True)
class SideBySide:
    variants: Sequence[PickedRules]
    sides: tuple[Side, ...]

    @classmethod
    def of(
        cls, variants: Sequence[PickedRules], found: Sequence[Findings], pairs: Sequence[Pairs] = ()
    ) -> "SideBySide":
        """Without `pairs`, the variants' games are taken as independent."""
        later = [_difference(found[0], other, pair) for other, pair in zip_longest(found[1:], pairs)]
        figures = map(yardsticks.figures_of, found)
        return cls(variants, tuple(map(Side, names_of(variants), found, figures, [None, *later])))

    @classmethod
    def played(
        cls, variants: Sequence[PickedRules], task: PairedRuns, result: Paired, pace: float
    ) -> "SideBySide":
        found = [
            Findings(run, summary, pace) for run, summary in zip(task.runs, result.summaries, strict=True)
        ]
        return cls.of(variants, found, result.pairs)

    @property
    def first(self) -> Side:
        return self.sides[0]

    @cached_property
    def ranked(self) -> list[tuple[Side, Estimate]]:
        """Those that can be relied on to end, with their mean minutes, quickest first."""
        timed = [
            (side, side.minutes)
            for side in self.sides
            if side.minutes and not yardsticks.often_endless(side.figures)
        ]
        return sorted(timed, key=lambda pair: pair[1].value)

    def gap(self, one: Side, other: Side) -> Estimate | None:
        """How many minutes longer the other is. It is the paired figure wherever there is one."""
        if one is self.first and other.difference:
            return other.difference.minutes
        if other is self.first and one.difference:
            return one.difference.minutes.times(-1) if one.difference.minutes else None
        return _difference(one.findings, other.findings, None).minutes

    def histograms(self, unit: str) -> list[Histogram]:
        """Each variant's games by length, on the same bins."""
        lengths = [side.findings.lengths(unit) for side in self.sides]
        edges = bin_edges(lengths)
        return [each.histogram(edges) for each in lengths]


def quickest(compared: SideBySide) -> str:
    """Which variant's games are over soonest. One whose games often do not end cannot be that one."""
    if not compared.ranked:
        return "Under each of these variants, some games do not end."
    (best, minutes), *rest = compared.ranked
    among = "" if len(rest) + 1 == len(compared.sides) else "Of the variants that can be relied on to end, "
    takes = f"{words.minutes(minutes.value)} a game, on average"
    if not rest:
        return f"Only {best.quoted} can be relied on to end: {takes}."
    gaps = [(side, compared.gap(best, side)) for side, _ in rest]
    rivals = [(side, gap) for side, gap in gaps if not gap or gap.low <= 0]
    if not rivals:
        return f"{among}{best.quoted} is quickest: {takes}."
    second, gap = rivals[0]
    if gap and gap.high <= CLOSE * minutes.value:
        equally = "equally" if gap.exact else "about equally"
        return f"{among}{best.quoted} and {second.quoted} are {equally} quick: {takes}."
    played = count_of(best.findings.games, "game")
    return f"With {played} each, it is too soon to say whether {best.quoted} or {second.quoted} is quicker."


def shared_rules(compared: SideBySide) -> str | None:
    """What the variants' names leave out, and how long any turn limit is."""
    variants = [side.rules for side in compared.sides]
    shared = named.options_in_words(named.shared_options(variants), variants)
    parts = [f"Shared rules: {shared}."] if shared else []
    times: dict[int, list[float]] = {}
    for side in compared.sides:
        if minutes := yardsticks.limit_minutes(side.rules.turn_limit, side.figures):
            times.setdefault(side.rules.turn_limit, []).append(minutes)
    for limit, found in times.items():
        about = words.from_to(words.minutes(min(found)), words.minutes(max(found)))
        parts.append(f"A limit of {count_of(limit, 'turn')} is about {about}.")
    return " ".join(parts) or None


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
    text = _lengths(side.quoted, first.quoted, difference.minutes)
    if stuck:
        counted = difference.minutes and difference.minutes.has_interval
        text = f"{capital(stuck)}. {'Counting only the games that do, ' if counted else ''}{text}"
    if (changes := difference.winner_changes) and changes.margin < 0.1:
        which = "" if changes.total == first.findings.games else " that have one under both"
        share = words.rounded(changes) if changes.count else "none"
        text += f" The winner differs in {share} of the {changes.total:,} deals{which}."
    return text


def _lengths(name: str, first: str, minutes: Estimate | None) -> str:
    if not minutes or not minutes.has_interval:
        return f"Too few games ended to compare the lengths of {name} and {first}."
    if minutes.exact and not minutes.value:
        return f"{name} takes exactly as long as {first}, on average."
    gap, unit = (
        (minutes.times(60), "second") if max(-minutes.low, minutes.high) < 1.5 else (minutes, "minute")
    )
    if gap.holds(0):
        shorter, longer = words.span(gap).removeprefix("−").split(" to ")
        return (
            f"{name} is not clearly different from {first}: on average, anywhere from "
            f"{shorter} {unit}{'s' * (shorter != '1')} shorter to {longer} longer."
        )
    size = words.amount(gap if gap.value > 0 else gap.times(-1), unit, 1 if abs(gap.value) >= 1 else 3)
    return f"{name} takes {size} {'longer' if gap.value > 0 else 'less'} than {first}, on average."


class Row(NamedTuple):
    """One figure, for each variant."""

    yardstick: Yardstick
    figures: list[Estimate | None]


def rows(compared: SideBySide) -> list[Row]:
    """Every figure that at least one variant has."""
    sides = compared.sides
    found = [Row(yardstick, [side.figures[name] for side in sides]) for name, yardstick in YARDSTICKS.items()]
    for field, heading, like in (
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


def report(compared: SideBySide) -> dict[str, Any]:
    """What `war compare --json` prints."""
    turns = [side.difference.turns for side in compared.sides if side.difference]
    return {
        "variants": [run_report(side.findings.run, side.findings.summary) for side in compared.sides],
        **({"exact": True} if compared.first.findings.exact else {}),
        "differences": [
            {"turns_mean": gap.value if gap else None, "turns_mean_ci": interval(gap)} for gap in turns
        ],
    }
