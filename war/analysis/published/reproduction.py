"""Rerun the published claims, and set our figures beside them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from war.analysis import words
from war.analysis.published.claims import CLAIMS, Claim, Trial
from war.analysis.published.verdict import FEWEST_GAMES, Measured, Verdict, judge
from war.analysis.report import interval
from war.analysis.tables import estimate_columns
from war.game.text.variants import write_variant
from war.runs.blocks import OnProgress, complete
from war.runs.run import Run
from war.runs.summary import Summary

Results = Mapping[Run, Summary]

CLAIM_TRIALS = tuple(trial for claim in CLAIMS for trial in claim.trials)


class Finding(NamedTuple):
    claim: Claim
    ours: Measured | None
    verdict: Verdict

    @property
    def published_text(self) -> str:
        figure = self.claim.published
        return f"{'' if figure.kind == 'about' else figure.kind + ' '}{figure.value:,g}{self.claim.unit}"

    @property
    def our_text(self) -> str:
        if not self.ours or (self.ours.games or FEWEST_GAMES) < FEWEST_GAMES:
            return "–"
        return words.plus_minus(self.ours.estimate, self.claim.unit, 4)


def runs_for(trials: Sequence[Trial], seed: int, games: int) -> list[Run]:
    return list(dict.fromkeys(trial.run(seed, games) for trial in trials))


def claim_runs(seed: int, games: int) -> list[Run]:
    return runs_for(CLAIM_TRIALS, seed, games)


def examine(claim: Claim, results: Results, seed: int, games: int) -> Finding:
    summaries = [results[trial.run(seed, games)] for trial in claim.trials]
    ours = claim.measure(*summaries)
    return Finding(claim, ours, judge(claim.published, ours))


def examine_all(results: Results, seed: int, games: int) -> list[Finding]:
    return [examine(claim, results, seed, games) for claim in CLAIMS]


def rerun(seed: int, games: int, threads: int | None, on_progress: OnProgress | None = None) -> list[Finding]:
    return examine_all(
        {run: complete(run, threads, on_progress) for run in claim_runs(seed, games)}, seed, games
    )


def tally_of(findings: Sequence[Finding]) -> str:
    """How many claims have each verdict, as a sentence."""
    verdicts = [str(finding.verdict) for finding in findings]
    unsettled = sum(not finding.verdict.settled for finding in findings)
    text = (
        (
            f"Of {len(findings)} published figures, {verdicts.count('reproduced')} are reproduced, "
            f"{verdicts.count('close')} are close and {verdicts.count('differs')} differ."
        )
        .replace(" 1 are", " 1 is")
        .replace(" 1 differ.", " 1 differs.")
    )
    return f"{text} For {unsettled}, there are too few games to tell." if unsettled else text


def published_report(findings: Sequence[Finding]) -> dict[str, Any]:
    return {
        "claims": [
            {
                "source": claim.source.name,
                "claim": claim.text,
                "published": claim.published.value,
                "ours": ours.estimate.value if ours else None,
                "ours_ci": interval(ours.estimate if ours else None),
                "verdict": verdict.word,
                "settled": verdict.settled,
            }
            for claim, ours, verdict in findings
        ]
    }


def claims_table(findings: Sequence[Finding]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Source": claim.source.name,
            "Claim": claim.text + (" (%)" if claim.unit else ""),
            "Published as": claim.published.kind,
            "Published": claim.published.value,
            "Their games": claim.published.games,
            **estimate_columns("Ours", ours.estimate if ours else None),
            "Our games": ours.games if ours else None,
            "Verdict": str(verdict),
            "Rules": write_variant(claim.rules),
            "We assumed": claim.assumed,
            "Link": claim.source.link,
        }
        for claim, ours, verdict in findings
    ).astype({"Their games": "Int64", "Our games": "Int64"})
