"""A run's figures as labelled text, for tiles and small tables."""

from collections.abc import Callable
from functools import partial

from war.analysis import words
from war.analysis.findings import Findings
from war.analysis.stats import FEWEST_FOR_DEVIATION, Estimate
from war.analysis.wins import WinCurve
from war.analysis.words import Tile, chance_tile
from war.game.describe import capital

WAR_NAMES = ("Single", "Double", "Triple", "Deeper")
WAR_HEADINGS = ("War", "Games with one this deep or deeper", "Wars of this depth in a game")
WAR_CAPTION = "A double war is two ties in a row, and counts as two in the wars per game."


def first(findings: Findings) -> list[Tile]:
    """The few plain figures beside the answer, which it does not give itself."""
    extreme = findings.turns if findings.exact else findings.minutes  # An exact record is not rounded.
    mean, ties, longest = findings.minutes.mean, findings.wars_per_game, extreme.longest
    if not mean or not ties or longest is None:
        return []
    per_game = words.plain(ties.value, words.decimals(ties.value / 10))
    return [
        Tile("Average game", words.minutes(mean.value), words.length(findings.turns.tally.mean, "turns")),
        *[Tile(f"{capital(findings.tie_word)}s in a game", per_game, "on average")]
        * findings.run.rules.has_ties,
        Tile(_longest(findings), words.length(longest, extreme.unit)),
    ]


def _longest(findings: Findings) -> str:
    if not findings.exact:
        return "Longest seen"
    return "Longest that ends" if findings.not_ended.count else "Longest possible"


def lengths(findings: Findings) -> list[Tile]:
    """The main figures of the games that ended, with their margins."""
    turns, minutes, tile = findings.turns, findings.minutes, partial(_tile, findings.ended)
    if turns.shortest is None or turns.longest is None:
        return []
    tie = findings.tie_word
    wars = (
        tile(f"{capital(tie)}s per game", findings.wars_per_game, tie) if findings.run.rules.has_ties else []
    )
    if _all_alike(findings):
        return [Tile("Every game that ended", words.length(turns.longest, "turns")), *wars]
    extremes = "of all the deals that end" if findings.exact else "of the games played"
    return [
        *tile("Typical (median)", turns.median, note=_about(minutes.median)),
        *tile("Mean", turns.mean, note=_about(minutes.mean)),
        *tile("9 in 10 end within", turns.nine_in_ten, note=_about(minutes.nine_in_ten, words.upwards)),
        *wars,
        Tile("Shortest", words.length(turns.shortest, "turns"), extremes),
        Tile("Longest", words.length(turns.longest, "turns"), extremes),
    ]


def more(findings: Findings) -> list[Tile]:
    """The figures of length that few come for."""
    laid = _tile(findings.ended, "Mean cards laid", findings.cards_laid.mean, "card")
    if not findings.even_lengths or _all_alike(findings):
        return laid
    deviation = _tile(findings.ended, "Standard deviation", findings.turns.deviation)
    return [*deviation, *laid, chance_tile("Even number of turns", findings.even_lengths)]


def _all_alike(findings: Findings) -> bool:
    return findings.turns.shortest == findings.turns.longest and findings.ended > 1


def _about(minutes: Estimate | None, rounding: Callable[[float], int] = round) -> str:
    return f"about {words.minutes(minutes.value, rounding)}" if minutes else ""


def _tile(
    games: int, label: str, estimate: Estimate | None, thing: str = "turn", note: str = ""
) -> list[Tile]:
    """One tile, or none if there is no figure."""
    if not estimate:
        return []
    figure, uncertainty = words.number(estimate, 2), words.uncertainty(estimate, 2).strip("()")
    if not estimate.has_interval and games >= FEWEST_FOR_DEVIATION:
        uncertainty = "too few games differ for a margin"
    about = "; ".join(filter(None, (uncertainty, note)))
    return [Tile(label, words.with_unit(figure, thing), about)]


def seats(findings: Findings) -> list[Tile]:
    """Each seat's share of all games, and the rest. Empty if nobody won any."""
    wins = {seat: findings.outcomes[seat] for seat in findings.seats}
    unwon = findings.share(findings.games - sum(share.count for share in wins.values()))
    rest = [chance_tile("No winner", unwon)] if wins and unwon.count else []
    return [*(chance_tile(f"{seat.upper()} wins", share) for seat, share in wins.items()), *rest]


def strong_hands(curve: WinCurve) -> list[Tile]:
    """A's chance on the fitted line at 1, 2 and 3 standard deviations above the mean."""
    tiles = []
    for hand in curve.strong_hands:
        label, at = f"Mean + {hand.deviations} SD", f"at {curve.name.lower()} {words.plain(hand.value, 1)}"
        if hand.possible and hand.possible.has_interval:
            tile = chance_tile(label, hand.possible)
            tiles.append(tile._replace(note=f"{tile.note} {at}".lstrip()))
        else:
            why = "past where the line holds" if hand.chance.has_interval else "too few games differ"
            tiles.append(Tile(label, "–", why))
    return tiles


def wars(findings: Findings) -> list[tuple[str, str, str]]:
    """The rows under `WAR_HEADINGS`."""
    return [
        (name, words.how_often(depth.games), _per_game(depth.per_game))
        for name, depth in zip(WAR_NAMES, findings.war_depths, strict=True)
    ]


def _per_game(wars: float | None) -> str:
    return "–" if wars is None else words.plain(wars, words.decimals(wars / 10, 9))
