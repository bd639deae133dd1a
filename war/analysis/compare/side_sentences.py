"""What is said of variants side by side. Every sentence goes by one measure, a typical game's minutes."""

from war.analysis import words
from war.analysis.compare import variants as named
from war.analysis.compare import yardsticks
from war.analysis.compare.side_by_side import Difference, Side, SideBySide, typical_gap
from war.analysis.stats import Estimate
from war.game.describe import capital, count_of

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
        same_game = best.findings.run.played_rules == second.findings.run.played_rules
        equally = "equally" if same_game else "about equally"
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
            f"{shorter} {unit}{'s' * (shorter != '1')} shorter to {longer} longer."
        )
    size = words.amount(gap if gap.value > 0 else gap.times(-1), unit, 1 if abs(gap.value) >= 1 else 3)
    return (
        f"a typical game takes {size} {'longer' if gap.value > 0 else 'less'} with {name} than with {first}."
    )
