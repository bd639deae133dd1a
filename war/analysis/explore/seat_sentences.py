"""What a run says about the seats at the table: who sits idle, and who is dealt more."""

from collections.abc import Sequence

from war.analysis import claims, words
from war.analysis.claims import Claim
from war.analysis.findings import Findings
from war.analysis.stats import Estimate, Share
from war.game.cards import SEATS
from war.game.describe import count_of, listed, spelled
from war.game.rules import can_be_endless, seats_are_alike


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
    return claims.level_with(findings.seats, seat, claims.gap_of_rivals)


def _chance_each(findings: Findings, seats: Sequence[str]) -> Estimate:
    shares = [findings.seats[seat] for seat in seats]
    together = Share.of(sum(share.count for share in shares), shares[0].total, findings.exact)
    return together.times(1 / len(seats))


def _win(findings: Findings, seats: Sequence[str], only: str = "") -> str:
    """The chance of seats that are level, as in "B and C each win about 32.6%"."""
    who = listed([seat.upper() for seat in seats]) + (" wins" if len(seats) == 1 else " each win")
    about = "about " if len(seats) > 1 and not findings.exact else ""
    return f"{who} {only}{about}{words.rounded(_chance_each(findings, seats))}"


def _of_which(findings: Findings) -> str:
    return "" if findings.seats["a"].total == findings.games else " of decided games"


def _losing_out(findings: Findings) -> str | None:
    """The worst seat and those level with it, if they win less than a fair share."""
    if not findings.seats or seats_are_alike(findings.run.played_rules):
        return None
    worst = _level_with(findings, min(findings.seats, key=lambda seat: findings.seats[seat].value))
    if len(worst) == findings.players:
        return None
    if claims.compared(_chance_each(findings, worst), findings.fair_share) is not Claim.LOWER:
        return None
    return _win(findings, worst, "only ") + _of_which(findings)


def worst_seat(findings: Findings) -> str | None:
    """The uneven deal in a line, for beside the answer. The worst seat need not be one with fewer cards."""
    if len(set(findings.run.dealing.sizes)) == 1:
        return None
    return f"The deal is uneven, and {worst}." if (worst := _losing_out(findings)) else "The deal is uneven."


def fair_deal(findings: Findings) -> str | None:
    """With three or more: that all are dealt alike, and whether the rules favour a seat even so."""
    sizes = findings.run.dealing.sizes
    if findings.players == 2 or max(sizes) != min(sizes):
        return None
    text, worst = f"The deal is fair: {count_of(sizes[0], 'card')} each", _losing_out(findings)
    return f"{text}. But by these rules {worst}." if worst else f"{text}."


def _chances(findings: Findings, seats: Sequence[str]) -> str | None:
    """What some seats win: together if they are level, and otherwise apart. None if it may be their share."""
    level = all(set(seats) <= set(_level_with(findings, seat)) for seat in seats)
    if level and not claims.compared(_chance_each(findings, seats), findings.fair_share).differs:
        return None
    each = [_win(findings, seats)] if level else [_win(findings, [seat]) for seat in seats]
    return listed(each) + _of_which(findings)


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
    if findings.seats and (win := _chances(findings, favoured)):
        text += f" {win}, where a fair share is 1 in {findings.players}."
    text += f" To even it, set the {cards} aside."
    if can_be_endless(findings.run.rules):
        text += " With no shuffling, that can also change how long games last and whether they end."
    return text
