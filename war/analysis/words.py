"""Figures as sentences, rounded to what their intervals support. The pages and the command share them."""

import math

from war.analysis import stats
from war.analysis.stats import Estimate
from war.game.text.describe import count_of
from war.runs.summary import Summary
from war.runs.tally import Tally

NOTABLE = {
    "typical": "A typical game",
    "shortest": "The shortest",
    "longest": "The longest",
    "deepest": "The deepest war",
    "upset": "The biggest upset",
    "endless": "An endless one",
}


def decimals(margin: float, most: int = 3) -> int:
    """How many decimal places a figure deserves: those up to its margin's first digit."""
    return min(max(0, -math.floor(math.log10(margin * 1.05))), most) if margin > 1e-9 else 0


def number(estimate: Estimate, most: int = 3) -> str:
    places = decimals(estimate.margin, most) if estimate.margin > 1e-9 or estimate.value % 1 == 0 else 2
    return signed(f"{estimate.value:z,.{places}f}")


def margin(estimate: Estimate, most: int = 3) -> str:
    places = decimals(estimate.margin, most)
    return f"{max(estimate.margin, 10**-places if estimate.margin else 0):,.{places}f}"


def plus_minus(estimate: Estimate, unit: str = "", most: int = 3) -> str:
    return f"{number(estimate, most)}{unit}" + (
        f" ± {margin(estimate, most)}" if estimate.margin > 1e-9 else ""
    )


def signed(text: str) -> str:
    return text.replace("-", "−")


def percent(share: float, places: int = 1) -> str:
    """A share as a percentage that never rounds to a certainty."""
    step = 10**-places
    if 0 < 100 * share < step / 2:
        return f"under {step:g}%"
    if 100 - step / 2 <= 100 * share < 100:
        return f"over {100 - step:g}%"
    return f"{100 * share:.{0 if share in (0, 1) else places}f}%"


def rounded(share: Estimate) -> str:
    return percent(share.value, decimals(100 * share.margin, 2))


def chance(estimate: Estimate) -> str:
    """A chance in a sentence. One that is known only roughly says so."""
    text = rounded(estimate)
    return f"{text} (anywhere from {chance_range(estimate)})" if estimate.margin > 0.1 else text


def chance_range(estimate: Estimate) -> str:
    """The interval, rounded outwards."""
    places = decimals(100 * estimate.margin, 3)
    scale = 10 ** (places + 2)
    low, high = math.floor(estimate.low * scale) / scale, math.ceil(estimate.high * scale) / scale
    return f"{100 * max(low, 0):.{places}f}% to {100 * min(high, 1):.{places}f}%"


def one_in(share: float) -> str:
    """The N of "one in N", to three figures."""
    odds = 1 / share
    if odds >= 1e15:
        return f"10^{math.log10(odds):.0f}"
    for size, name in ((1e12, " trillion"), (1e9, " billion"), (1e6, " million")):
        if odds >= size:
            return f"{odds / size:.3g}{name}"
    return f"{float(f'{odds:.3g}'):,.0f}" if odds >= 10 else f"{odds:.2g}"


def duration(seconds: float) -> str:
    if seconds < 90:
        return count_of(max(round(seconds), 1), "second")
    if seconds < 150 * 60:
        return count_of(round(seconds / 60), "minute")
    return f"{seconds / 3600:,.1f} hours" if seconds < 72 * 3600 else f"{seconds / 86400:,.0f} days"


def typical_game(summary: Summary, pace: float) -> str:
    if not summary.ended:
        return f"None of the {count_of(summary.games, 'game')} played came to an end."
    turns, time = summary.turns.percentile(50), duration(summary.cards_laid.percentile(50) * pace)
    game = "A typical game" if summary.ended == summary.games else "A typical game, if it ends,"
    if summary.share_not_ended > 1 / 2:
        game = "Most games do not end. One that does typically"
    return f"{game} takes {count_of(turns, 'turn')}, about {time}."


def odd_outcomes(summary: Summary) -> list[str]:
    """A sentence each for draws, endless games and unfinished games, if there are any."""
    meanings = {
        "draw": "ended in a draw.",
        "endless": "can never end: the hands come back to an earlier position.",
        "unfinished": "had not ended after 1,000,000 turns, with no proof of a loop.",
    }
    sentences = []
    for outcome, meaning in meanings.items():
        if (count := summary.outcomes[outcome]) and (share := stats.share(count, summary.games)):
            sentences.append(f"{count_of(count, 'game')} of {summary.games:,}, or {chance(share)}, {meaning}")
    if 0 < summary.ended < summary.games:
        sentences.append(f"Figures of length cover only the {count_of(summary.ended, 'game')} that ended.")
    return sentences


def equation(line: stats.FittedLine, measure: str) -> str:
    slope, intercept = line.slope_estimate, line.at(0)
    size = f"{abs(slope.value):.{decimals(slope.margin, 6) if slope.margin > 1e-9 else 4}f}"
    text = f"chance = {number(intercept, 4)} {'−' if slope.value < 0 else '+'} {size} × {measure}"
    return signed(f"{text}, R² = {line.r2.value:.3f}") if line.r2 else text


def length_figures(summary: Summary, pace: float) -> list[tuple[str, str, str]]:
    """The headline figures of games that ended, each as a label, a figure and a note."""
    turns, laid = summary.turns, summary.cards_laid

    def percentile(label: str, percent: int) -> tuple[str, str, str]:
        estimate = stats.percentile(turns, percent)
        doubt = f" ± {margin(estimate, 0)}" if estimate and estimate.margin else ""
        return label, count_of(turns.percentile(percent), "turn") + doubt, about(laid.percentile(percent))

    def mean(tally: Tally, unit: str = "") -> str:
        return plus_minus(stats.mean(tally) or stats.around(tally.mean, 0), unit, 2)

    def about(cards: float) -> str:
        return f"about {duration(cards * pace)}"

    return [
        percentile("Typical (median)", 50),
        ("Mean", mean(turns, " turn" if turns.mean == 1 else " turns"), about(laid.mean)),
        percentile("9 in 10 end within", 90),
        ("Shortest", count_of(int(turns.values[0]), "turn"), "of the games played"),
        ("Longest", count_of(int(turns.values[-1]), "turn"), "of the games played"),
        ("Wars per game", mean(summary.wars), "on average"),
    ]


def slope_sentence(summary: Summary, measure: str) -> str:
    name = "deck weight" if measure == "weight" else "initial advantage"
    games = summary.by(measure)
    if not games.decided.any():
        return "Nobody won a game, so there is no chance of winning to show."
    if not (line := stats.fit_line(games)):
        return f"Every game that someone won had the same {name}, so no line can be fitted."
    slope = line.slope_estimate.times(100)
    if slope.low <= 0 <= slope.high or games.decided.sum() < 30:
        return f"These games show no clear link between {name} and winning."
    change = "adds {} percentage points to" if slope.value > 0 else "takes {} percentage points from"
    size = plus_minus(slope.times(math.copysign(1, slope.value)))
    return f"Each extra point of {name} {change.format(size)} A's chance of winning."


def fitted_chance(estimate: Estimate) -> tuple[str, str]:
    """A chance read off a straight line, which unlike a real chance can pass 100%, and a note on it."""
    if not 0 <= estimate.value <= 1:
        return "–", "past where the line holds"
    return plus_minus(estimate.times(100), "%", 2), "A wins"


def game_in(count: int, games: int) -> str:
    """How often something happens, as "one game in N", with the interval where the count is small."""
    if not count or not (share := stats.share(count, games)):
        return f"none of {count_of(games, 'game')}"
    if count == games:
        return "every game"
    if share.value > 1 / 2:
        return f"{rounded(share)} of games"
    doubt = f" ({one_in(share.high)} to {one_in(share.low)})" if count < 400 else ""
    return f"one game in {one_in(share.value)}{doubt}"
