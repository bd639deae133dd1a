"""Single figures as text, rounded to what their intervals support, for sentences and tiles."""

import math
import re
from collections.abc import Callable
from typing import NamedTuple

from war.analysis.stats import Estimate, Share
from war.game.describe import count_of

NO_MARGIN = "too few games for a margin"
_NOTHING = 1e-9  # A margin below this is rounding error.


def decimals(margin: float, most: int = 3) -> int:
    """How many decimal places a figure deserves: those up to its margin's first digit."""
    return min(max(0, -math.floor(math.log10(margin * 1.05))), most) if _NOTHING < margin < math.inf else 0


def signed(text: str) -> str:
    return text.replace("-", "−")


def plain(value: float, most: int = 3) -> str:
    """A number to at most so many decimal places, with no trailing zero."""
    text = f"{value:z,.{most}f}"
    return signed(text.rstrip("0").rstrip(".") if "." in text else text)


def with_unit(figure: str, unit: str) -> str:
    """`count_of`, for a figure that is already text: "1 turn", "2.5 turns"."""
    return f"{figure} {unit}{'' if figure in ('1', '−1') else 's'}"


def number(estimate: Estimate, most: int = 3) -> str:
    """The figure alone: "322"."""
    if estimate.margin <= _NOTHING:
        return plain(estimate.value, most)
    if not estimate.has_interval:
        return plain(estimate.value, min(most, decimals(abs(estimate.value) / 10, most)))
    return signed(f"{estimate.value:z,.{decimals(estimate.margin, most)}f}")


def margin(estimate: Estimate, most: int = 3) -> str:
    """What follows a ±. Prefer `uncertainty`, which knows when a ± would mislead."""
    places = decimals(estimate.margin, most)
    return f"{max(estimate.margin, 10**-places if estimate.margin else 0):,.{places}f}"


def span(estimate: Estimate, most: int = 3, unit: str = "") -> str:
    """The interval, rounded outwards: "250 to 480"."""
    places = decimals(estimate.margin, most)
    scale = 10**places
    ends = math.floor(estimate.low * scale + _NOTHING), math.ceil(estimate.high * scale - _NOTHING)
    return signed(" to ".join(f"{end / scale:z,.{places}f}{unit}" for end in ends))


def _is_lopsided(estimate: Estimate, most: int) -> bool:
    """Whether the interval's two sides differ by a fifth, and by enough to show."""
    shorter = min(estimate.high - estimate.value, estimate.value - estimate.low)
    return estimate.margin - shorter > max(estimate.margin / 5, 10 ** -decimals(estimate.margin, most) / 2)


def uncertainty(estimate: Estimate, most: int = 3) -> str:
    """What follows a figure: "± 2", "(250 to 480)", "(too few games for a margin)", or nothing."""
    if not estimate.has_interval:
        return f"({NO_MARGIN})"
    if estimate.margin <= _NOTHING:
        return ""
    return f"({span(estimate, most)})" if _is_lopsided(estimate, most) else f"± {margin(estimate, most)}"


def plus_minus(estimate: Estimate, unit: str = "", most: int = 3) -> str:
    """A figure with its margin: "322 ± 2". For a chance, use `chance_with_margin`."""
    return f"{number(estimate, most)}{unit} {uncertainty(estimate, most)}".rstrip()


def amount(estimate: Estimate, thing: str, most: int = 3) -> str:
    """So many of a thing, with the margin: "1 turn", "322 ± 2 turns", "322 turns (250 to 480)"."""
    figure, after = number(estimate, most), uncertainty(estimate, most)
    if figure == "0" and estimate.value > _NOTHING and not after:
        return f"under {10**-most:g} {thing}s"
    if after.startswith("±"):
        return f"{figure} {after} {thing}s"
    return f"{with_unit(figure, thing)} {after}".rstrip()


def percent(share: float, places: int = 1) -> str:
    """A share as a percentage that never rounds to a certainty."""
    step = 10**-places
    if 0 < 100 * share < step / 2:
        return f"under {step:g}%"
    if 100 - step / 2 <= 100 * share < 100:
        return f"over {100 - step:g}%"
    return signed(f"{100 * share:z.{0 if share in (0, 1) else places}f}%")


def rounded(share: Estimate) -> str:
    """A chance alone: "50.1%"."""
    return percent(share.value, 2 if share.exact else decimals(100 * share.margin, 2))


def whole_percent(chance: Share) -> str:
    """A sample of all wins or of none shows no certainty, so it gives the end of its interval."""
    if not chance.count:
        return f"under {math.ceil(100 * chance.high)}%"
    if chance.count == chance.total:
        return f"over {math.floor(100 * chance.low)}%"
    return percent(chance.value, 0)


def chance_range(share: Estimate) -> str:
    """A chance's interval, rounded outwards and kept within 0% and 100%."""
    text = span(Estimate(share.value, max(share.low, 0), min(share.high, 1)).times(100), 6, "%")
    return re.sub(r"\b(0|100)\.0+%", r"\1%", text)


def counted(share: Share) -> str:
    """A share as its counts: "720 of 34,650", or "none in 1,000" for a sample that met none."""
    if not share.count:
        return f"none {'of' if share.exact else 'in'} {share.total:,}"
    return f"{share.count:,} of {share.total:,}"


def chance(share: Estimate) -> str:
    """A chance in a sentence. One that is known only roughly says so."""
    text = rounded(share)
    if not share.has_interval:
        return f"{text} ({NO_MARGIN})"
    return f"{text} (anywhere from {chance_range(share)})" if share.margin > 0.1 else text


def chance_uncertainty(share: Estimate) -> str:
    """What follows a chance: "± 0.3", a range when it is rough or near an end, or counts when it is exact."""
    if share.exact:
        return f"({counted(share)})" if isinstance(share, Share) else ""
    if not share.has_interval:
        return f"({NO_MARGIN})"
    points = share.times(100)
    to_an_end = min(share.value, 1 - share.value)
    if share.margin > 0.1 or to_an_end < max(4 * share.margin, 0.0001) or _is_lopsided(points, 2):
        return f"({chance_range(share)})"
    return uncertainty(points, 2)


def chance_with_margin(share: Estimate) -> str:
    """A chance in a tile or a table: "50.1% ± 0.3", "80% (44% to 98%)" or "2.08% (720 of 34,650)"."""
    return f"{rounded(share)} {chance_uncertainty(share)}".rstrip()


def one_in(share: float) -> str:
    """The N of "one in N", to three figures."""
    odds = float(f"{1 / share:.3g}")
    if odds >= 1e15:
        return f"10^{math.log10(odds):.0f}"
    for size, name in ((1e12, " trillion"), (1e9, " billion"), (1e6, " million")):
        if odds >= size:
            return f"{odds / size:.3g}{name}"
    return f"{odds:,.0f}" if odds >= 10 else f"{1 / share:.2g}"


def how_often(share: Share) -> str:
    """A share of games as "one game in N" when it is small, with a range when few were seen."""
    if share.exact:
        return f"{counted(share)} deals" + (f" ({rounded(share)})" if 0 < share.count < share.total else "")
    if not share.count:
        return f"none in {count_of(share.total, 'game')}"
    if share.count == share.total:
        return f"all {share.total:,} games" if share.total > 1 else "the one game played"
    if share.total < 100:
        return f"{counted(share)} games"
    if share.value > 1 / 5:
        return f"{rounded(share)} of games"
    rough = f" ({one_in(share.high)} to {one_in(share.low)})" if share.count < 400 else ""
    return f"one game in {one_in(share.value)}{rough}"


def duration(seconds: float, rounding: Callable[[float], int] = round) -> str:
    """A time in the unit that a person would say it in: "14 minutes"."""
    if seconds < 90:
        return count_of(max(rounding(seconds), 1), "second")
    if seconds < 150 * 60:
        return count_of(rounding(seconds / 60), "minute")
    if seconds < 72 * 3600:
        return f"{plain(rounding(seconds / 360) / 10)} hours"
    return f"{rounding(seconds / 86400):,} days"


def upwards(time: float) -> int:
    """Round a time that games end within: up, unless rounding down costs under 1% of it."""
    return max(round(time), math.ceil(0.99 * time))


def minutes(count: float, rounding: Callable[[float], int] = round) -> str:
    """`duration`, for a time in minutes."""
    return duration(round(count * 60, 6), rounding)


def length(value: float, unit: str) -> str:
    """A length in `turns` or `minutes`."""
    return minutes(value) if unit == "minutes" else count_of(round(value), "turn")


def from_to(first: str, last: str) -> str:
    """Two amounts as a range that says a shared unit once: "8 to 25 minutes"."""
    if first == last:
        return first
    figure, unit = first.split(" ")
    return f"{figure if last.endswith(unit.removesuffix('s') + 's') else first} to {last}"


def pace(seconds: float) -> str:
    return f"Minutes allow {with_unit(plain(seconds), 'second')} for each card laid."


class Tile(NamedTuple):
    """A figure as labelled text."""

    label: str
    figure: str
    note: str = ""


def chance_tile(label: str, chance: Estimate) -> Tile:
    return Tile(label, rounded(chance), chance_uncertainty(chance).strip("()"))
