"""Which change of rules, or which turn limit, gets a game over in time."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from war.analysis import stats, words
from war.analysis.compare.side_by_side import NEVER_END
from war.analysis.stats import Estimate
from war.analysis.tables import estimate_columns, estimate_in
from war.game.rules import MAX_TURNS, OPTIONS, PICKUPS, Rules, effective, pack_of
from war.game.text.describe import capital, count_of, phrase
from war.runs.run import Run
from war.runs.summary import Summary

IN_TIME = "Finish in time (%)"
NEARLY_ALWAYS = 0.99
AS_THEY_ARE = "Your rules now"


def single_changes(rules: Rules) -> dict[str, Rules]:
    """The rules as they are, and each different game that one change makes, by its name."""
    laid = rules.face_down if isinstance(rules.face_down, int) else 2 if rules.face_down == "random" else 10
    face_downs: list[Any] = [n for n in sorted({laid + 1, laid + 2, 5, 10}) if laid < n <= 10]
    changes: list[tuple[str, dict[str, Any]]] = [
        (phrase("face_down", count), {"face_down": count}) for count in [*face_downs, "rank"]
    ]
    for smaller in [{"ranks": n} for n in (13, 9, 8, 6) if n < rules.ranks] + [
        {"suits": rules.suits // 2 or 1}
    ]:
        pack = pack_of(replace(rules, **smaller))  # type: ignore[arg-type]
        how = f"{pack.name(pack.lowest)} to ace" if "ranks" in smaller else phrase("suits", smaller["suits"])
        changes.append((f"{len(pack.cards)} cards: {how}", dict(smaller)))
    changes.append((phrase("jokers", 0), {"jokers": 0}))
    changes += [(phrase("shuffle", way), {"shuffle": way}) for way in ("trick", "pile")]
    changes += [
        (f"unshuffled, {phrase('pickup', way)}", {"shuffle": "never", "pickup": way}) for way in PICKUPS
    ]
    changes += [(phrase("short", way), {"short": way}) for way in OPTIONS["short"].choices]
    changes.append((phrase("low_beats_high", True), {"low_beats_high": True}))
    found = {effective(rules): (AS_THEY_ARE, rules)}
    for name, values in changes:
        changed = replace(rules, **values)
        found.setdefault(effective(changed), (capital(name), changed))
    return dict(found.values())


def cards_in(minutes: float, pace: float) -> int:
    return int(minutes * 60 / pace + 1e-9)


def in_time(summary: Summary, cards: int) -> Estimate | None:
    """The share of all games, endless ones included, that are over within so many cards laid."""
    return stats.share(int(summary.cards_laid.within(cards)), summary.games)


def fits(summary: Summary, cards: int) -> bool:
    share = in_time(summary, cards)
    return share is not None and share.low >= NEARLY_ALWAYS


def bedtime_table(names: Sequence[str], summaries: Sequence[Summary], cards: int) -> pd.DataFrame:
    """Best first. Where the chances are level, the shorter mean game goes first."""
    played = list(zip(names, summaries, strict=True))
    played.sort(key=lambda pair: pair[1].cards_laid.mean if pair[1].ended else float("inf"))
    rows = [
        {
            "Change": name,
            **estimate_columns(IN_TIME, in_time(summary, cards), 100),
            NEVER_END: 100 * summary.share_not_ended,
            "Games": summary.games,
        }
        for name, summary in played
    ]
    return pd.DataFrame(rows).sort_values(IN_TIME, ascending=False, kind="stable", ignore_index=True)


def bedtime_advice(table: pd.DataFrame, minutes: int) -> tuple[str, str]:
    chances = {row["Change"]: estimate_in(row, IN_TIME, 100) for row in table.to_dict("records")}
    now = chances.pop(AS_THEY_ARE)
    change, best = next(iter(chances.items()))
    standing = (
        f"Under your rules now, {words.chance(now)} of games finish within {count_of(minutes, 'minute')}."
    )
    if now.low >= NEARLY_ALWAYS:
        return standing, "There is no need to change anything."
    if best.low <= now.high:
        return standing, "No single change does clearly better."
    return (
        f"The best single change is “{change}”: {words.chance(best)} of games then finish in time.",
        standing,
    )


def limit_runs(run: Run, cards: int) -> list[Run]:
    """Runs under a ladder of turn limits, about 5% apart, from one turn a card downwards."""
    limits = {int(float(f"{min(cards, MAX_TURNS) * 0.95**step:.2g}")) for step in range(30)} | {1}
    return [
        Run(replace(run.rules, turn_limit=limit), run.seed, min(run.games, 10_000))
        for limit in sorted(limits - {0}, reverse=True)
    ]


def fitting_limit(runs: list[Run], summaries: list[Summary], cards: int) -> tuple[Run, Estimate] | None:
    """The highest limit under which games nearly always finish in time, and how often they do."""
    for run, summary in zip(runs, summaries, strict=True):
        if (share := in_time(summary, cards)) and share.value >= NEARLY_ALWAYS:
            return run, share
    return None
