"""What a run says about the seats at the table: who sits idle, and who is dealt more."""

from war.analysis import words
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


def worst_seat(findings: Findings) -> str | None:
    """The uneven deal in a line, for beside the answer."""
    sizes, seats = findings.run.dealing.sizes, findings.seats
    if max(sizes) == min(sizes):
        return None
    worst = min(seats, key=lambda seat: seats[seat].value, default=None)
    if not worst or seats[worst].high >= findings.fair_share:
        return "The deal is uneven."
    return f"The deal is uneven: {worst.upper()} wins only {words.rounded(seats[worst])}{_base(findings)}."


def _base(findings: Findings) -> str:
    return "" if findings.seats["a"].total == findings.games else " of decided games"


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
    if (chance := findings.seats.get("a")) and not chance.holds(findings.fair_share):
        text += (
            f" A wins {words.chance(chance)}{_base(findings)}, where a fair share is 1 in {findings.players}."
        )
    text += f" To even it, set the {cards} aside."
    if can_be_endless(findings.run.rules):
        text += " With no shuffling, that can also change how long games last and whether they end."
    return text
