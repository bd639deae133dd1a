"""The win chance over the whole range of deck weight, and by the number of aces."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from war.analysis import tables, words
from war.analysis.tables import HIGH, LOW, WIN, estimate_in
from war.analysis.wins import FittedLine, WinCurve
from war.game.cards import Pack
from war.game.fast import counting
from war.game.fast.dealing import Scored
from war.runs.run import Run
from war.runs.summary import Summary

CURVE_POINTS = 170
LINE_TOLERANCE = 0.03


def curve_run(run: Run, most_games: int) -> Run:
    """A run whose games take every possible deck weight in turn, or evenly spaced ones if there are many."""
    pack = run.dealing.pack
    sums = counting.hands_by_score(pack, "sum", pack.a_size)[0]
    chosen = sums[np.unique(np.linspace(0, len(sums) - 1, CURVE_POINTS).round().astype(int))]
    return replace(
        run,
        games=min(3 * run.games, most_games),
        known=Scored(pack, run.dealing.sizes, "sum", tuple(chosen.tolist())),
    )


def curve_table(pack: Pack, curve: Summary, line: FittedLine | None) -> pd.DataFrame:
    table = tables.wins(WinCurve("weight", curve.by("weight")))
    weights, hands = counting.weights(pack)
    at = table["Deck weight"].to_numpy()
    if line:
        table["Straight line (%)"] = 100 * (line.intercept + line.slope * at)
    table["Hands with this weight"] = hands[np.searchsorted(weights, at)]
    table["One deal in"] = hands.sum() / table["Hands with this weight"]
    return table


def line_reach(curve: pd.DataFrame) -> float | None:
    """How far from zero the straight line stays within `LINE_TOLERANCE` of the curve; None if all the way.

    The curve is smoothed over eleven neighbours first, so that noisy points do not decide it.
    """
    gaps = pd.DataFrame(
        {"miss": curve[WIN] - curve["Straight line (%)"], "noise": (curve[HIGH] - curve[LOW]) / 2}
    )
    nearby: Any = gaps.rolling(11, center=True, min_periods=1)
    noise = nearby["noise"].mean() / np.sqrt(nearby["miss"].count())
    apart = curve["Deck weight"][nearby["miss"].mean().abs() > np.maximum(100 * LINE_TOLERANCE, 1.5 * noise)]
    return float(apart.abs().min()) if len(apart) else None


def curve_sentence(pack: Pack, curve: pd.DataFrame) -> str:
    weights, hands = counting.weights(pack)
    top = words.signed(f"{weights[-1]:g}")
    rarest = f"The greatest weight, {top}, comes once in {words.one_in(hands[-1] / hands.sum())} deals."
    if "Straight line (%)" not in curve:
        return f"No straight line can be fitted to these games. {rarest}"
    tolerance = f"{100 * LINE_TOLERANCE:.0f} percentage points"
    if (reach := line_reach(curve)) is None:
        return f"Nowhere do these games clearly stray more than {tolerance} from the straight line. {rarest}"
    return (
        f"In these games the straight line holds to within {tolerance} for weights up to roughly "
        f"±{5 * round(reach / 5) if reach > 20 else reach:g}. "
        f"Beyond that, the real chance bends away from it. {rarest}"
    )


def aces_sentence(pack: Pack, table: pd.DataFrame) -> str:
    rows = table.dropna(subset=WIN).to_dict("records")
    if not rows:
        return "Nobody won a game, so there is no chance of winning to show."
    chances = [f"{words.rounded(estimate_in(r, WIN, 100))} with {r['Aces held']}" for r in rows]
    return f"By the number of {pack.top_cards} dealt, A wins {', '.join(chances)}."
