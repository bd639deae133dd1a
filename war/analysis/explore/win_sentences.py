"""What a run says about who wins, and how far the deal decides it."""

import math

from war.analysis import claims, stats, words
from war.analysis.findings import Findings
from war.analysis.wins import FittedLine, WinCurve
from war.game.describe import count_of

_PARTS = {2: "half", 3: "a third", 4: "a quarter", 5: "a fifth", 6: "a sixth"}


def title(findings: Findings, measure: str) -> str:
    """A win chart's finding: "The stronger hand wins 59% of games"."""
    if not findings.seats:
        return "Nobody won a game"
    games, two = findings.wins(measure).breakdown, findings.players == 2
    ahead, behind = games.values > 0, (games.values < 0) & two
    wins = int(games.a_wins[ahead].sum() + (games.decided - games.a_wins)[behind].sum())
    share = stats.share(wins, int(games.decided[ahead | behind].sum()), findings.exact)
    better = (
        "stronger" if findings.run.rules.cards_up == 1 else "higher"
    )  # High cards do not help to subtract.
    who, nobody = {
        ("weight", True): (f"The {better} hand", f"Neither hand was the {better}"),
        ("advantage", True): ("The early leader", "Nobody took an early lead"),
        ("weight", False): ("With an above-average hand, A", "A had no above-average hand"),
        ("advantage", False): ("With an early lead, A", "A took no early lead"),
    }[measure, two]
    all_won = findings.seats["a"].total == findings.games
    if not share:
        return nobody if all_won else f"{nobody} in a game that was won"
    if share.margin > 0.05:
        kind = "game" if all_won else "decided game"
        rest = " that had one" if two and share.total < findings.seats["a"].total else ""
        return f"{who} won {share.count:,} of {count_of(share.total, kind)}{rest}"
    of_games = "of games" if findings.seats["a"].total > 0.995 * findings.games else "of decided games"
    return f"{who} wins {words.percent(share.value, 0)} {of_games}"


def fair_share(findings: Findings) -> str:
    """The label of a win chart's level line."""
    return "An even chance" if findings.players == 2 else f"A fair share: 1 in {findings.players}"


def slope(curve: WinCurve) -> str:
    """What one more point of the measure is worth."""
    name = curve.name.lower()
    if not curve.decided.any():
        return "Nobody won a game, so there is no chance of winning to show."
    if not curve.line:
        return f"Every game that someone won had the same {name}, so no line can be fitted."
    points = curve.line.slope_estimate.times(100)
    if not points.has_interval:
        return f"Too few games differ, in {name} or in who won, to say what a point of it is worth."
    if not claims.compared(points, 0).differs:
        return f"These games show no clear link between {name} and winning."
    if words.number(points) == "0":
        return f"{curve.name} makes no difference to A's chance of winning."
    size = words.amount(points.times(math.copysign(1, points.value)), "percentage point")
    change = f"adds {size} to" if points.value > 0 else f"takes {size} from"
    return f"Each extra point of {name} {change} A's chance of winning."


def equation(line: FittedLine, measure: str) -> str:
    """The line as "chance = 0.500 + 0.0080 × weight, R² = 0.994"."""
    size = words.number(line.slope_estimate.times(math.copysign(1, line.slope)), 5)
    text = f"chance = {words.number(line.at(0), 4)} {'−' if line.slope < 0 else '+'} {size} × {measure}"
    return words.signed(f"{text}, R² = {line.r2.value:.3f}") if line.r2 else text


def fit(curve: WinCurve) -> str | None:
    """The caption for the reader who goes looking: the line, and the measure's mean and deviation."""
    if not curve.line or not curve.deviation:
        return None
    caution = "" if curve.line.slope_estimate.has_interval else " (too few games differ to trust it)"
    return (
        f"Fitted line{caution}: {equation(curve.line, curve.measure)}. {curve.name} has a mean of "
        f"{words.plus_minus(curve.mean, most=2)} and a standard deviation (SD) of "
        f"{words.plus_minus(curve.deviation, most=2)}."
    )


def definition(findings: Findings, measure: str) -> str:
    """What `weight` or `advantage` means with this pack and this table."""
    return {"weight": _weight, "advantage": _advantage}[measure](findings)


def _weight(findings: Findings) -> str:
    pack, players = findings.run.dealing.pack, findings.players
    named = [card for card in sorted(set(pack.cards)) if pack.name(card) != str(card)]
    worth = ", ".join(f"{pack.name(card)} is {card}" for card in named)
    text = f"Deck weight is the total of A's card values, less {_PARTS[players]} of all the values dealt"
    text += f" ({worth})." if worth else "."
    sizes = findings.run.dealing.sizes
    if surplus := sizes[0] - sum(sizes) / players:
        average = words.plain(surplus * sum(pack.cards) / len(pack.cards), 1)
        text += f" A is dealt an extra card, so the average weight is {average}, not 0."
    return text


def _advantage(findings: Findings) -> str:
    rival = "B" if findings.players == 2 else "the best of the others"
    return (
        f"Initial advantage is the turns won by A, less those won by {rival}, on the first pass: the turns "
        f"completed within the first {count_of(min(findings.run.dealing.sizes), 'card')} that a player lays."
    )
