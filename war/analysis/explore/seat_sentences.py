"""What a run says about the seats at the table: who sits idle, and who is dealt more."""

import math
from collections.abc import Sequence

from war.analysis import stats, words
from war.analysis.findings import Findings
from war.game.cards import SEATS
from war.game.describe import count_of, listed, spelled
from war.game.rules import can_be_endless


def first_out(findings: Findings) -> str | None:
    """With three or more players: how soon the first is out, and how long they then wait."""
    out, idle, rules = findings.first_out, findings.idle_minutes, findings.run.played_rules
    if not out.median or not out.mean or idle is None or not (whole := findings.minutes.median):
        return None
    if rules.ending == "first-out":
        return "Nobody sits idle: the game ends when the first player is out."
    if not idle:
        return "Nobody sat idle: in these games no player was out before the end."
    if rules.turn_limit or rules.war_limit or rules.ending == "one-pass":
        # Such a game may end with everyone still in, so there may be no typical time of going out.
        return (
            f"On average everyone is in for the first {words.minutes(out.mean.value)}, "
            f"and someone sits idle for the last {words.minutes(idle)}."
        )
    if out.median.value == whole.value:
        return "In a typical game, everyone is in until about the end."
    return (
        f"The first player is typically out after {words.minutes(out.median.value)}, "
        f"and sits idle for about {words.minutes(whole.value - out.median.value)}."
    )


def _level_with(findings: Findings, seat: str) -> list[str]:
    """The seats that these games cannot tell from this one, by three standard errors."""
    wins, noise = findings.seats[seat].count, 0 if findings.exact else 3
    counts = {other: share.count for other, share in findings.seats.items()}
    return [other for other, count in counts.items() if abs(count - wins) <= noise * math.sqrt(count + wins)]


def _win(findings: Findings, seats: Sequence[str], only: str = "") -> str | None:
    """Some seats' chance, as in "B and C each win 32.6%". None if it may be a fair share."""
    shares = [findings.seats[seat] for seat in seats]
    together = stats.share(sum(share.count for share in shares), shares[0].total, findings.exact)
    if not together or together.holds(len(seats) / findings.players):
        return None
    who = listed([seat.upper() for seat in seats]) + (" wins" if len(seats) == 1 else " each win")
    base = "" if together.total == findings.games else " of decided games"
    return f"{who} {only}{words.rounded(together.times(1 / len(seats)))}{base}"


def _worst(findings: Findings, among: Sequence[str]) -> str | None:
    if not findings.seats:
        return None
    worst = min(among, key=lambda seat: findings.seats[seat].value)
    level = _level_with(findings, worst)
    if len(level) == findings.players:
        return None
    return _win(findings, [seat for seat in among if seat in level], "only ")


def worst_seat(findings: Findings) -> str | None:
    """The uneven deal in a line, for beside the answer."""
    sizes = findings.run.dealing.sizes
    if max(sizes) == min(sizes):
        return None
    worst = _worst(findings, [seat for seat, size in zip(SEATS, sizes, strict=False) if size < max(sizes)])
    return f"The deal is uneven: {worst}." if worst else "The deal is uneven."


def fair_deal(findings: Findings) -> str | None:
    """With three or more: that all are dealt alike, and whether the rules favour a seat even so."""
    sizes = findings.run.dealing.sizes
    if findings.players == 2 or max(sizes) != min(sizes):
        return None
    text = f"The deal is fair: {count_of(sizes[0], 'card')} each"
    # Of six seats, the furthest apart often differ by three standard errors, so each is set against 1 in n.
    chances = findings.seats.values()
    uneven = any(abs(chance.value - findings.fair_share) > 2 * chance.margin for chance in chances)
    worst = uneven and _worst(findings, SEATS[: findings.players])
    return f"{text}. But by these rules {worst}." if worst else f"{text}."


def unfair_deal(findings: Findings) -> str | None:
    """Who gets the left-over cards, what that is worth, and how to mend it."""
    sizes = findings.run.dealing.sizes
    favoured = [seat for seat, size in zip(SEATS, sizes, strict=False) if size > min(sizes)]
    if not favoured:
        return None
    names = listed([seat.upper() for seat in favoured])
    cards = "left-over card" if len(favoured) == 1 else spelled(len(favoured), "left-over card")
    rest = "the others" if len(sizes) - len(favoured) > 1 else SEATS[len(sizes) - 1].upper()
    text = (
        f"The deal is uneven: {names} {'gets' if len(favoured) == 1 else 'get'} "
        f"{count_of(max(sizes), 'card')} and {rest} {min(sizes)}."
    )
    if findings.seats and (win := _win(findings, favoured)):
        text += f" {win}, where a fair share is 1 in {findings.players}."
    text += f" To even it, set the {cards} aside."
    if can_be_endless(findings.run.rules):
        text += " With no shuffling, that can also change how long games last and whether they end."
    return text
