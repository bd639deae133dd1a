"""The published claims with our figures beside them: as text, as a report and as a table."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from war.analysis import words
from war.analysis.published.claims import CLAIMS, Claim, Publication
from war.analysis.published.experiments import Rerun
from war.analysis.published.verdict import Measured, Verdict, judge
from war.analysis.report import interval
from war.analysis.tables import Frame, estimate_columns, frame
from war.game.describe import count_of, listed
from war.game.variants import write_variant


class Check(NamedTuple):
    """A claim beside our figure."""

    claim: Claim
    ours: Measured | None
    verdict: Verdict

    @property
    def published_label(self) -> str:
        return "Published" if self.claim.printed else "Our reading"

    @property
    def published_text(self) -> str:
        figure, unit = self.claim.published, self.claim.unit
        kind = "" if figure.kind == "about" else f"{figure.kind} "
        return f"{kind}{words.plain(figure.value * _scale(unit), 6)}{unit}"

    @property
    def published_sample(self) -> str:
        if not self.claim.printed:
            return "the source prints no figure"
        games = self.claim.published.games
        return count_of(games, "game") if games else "not sampled"

    @property
    def our_text(self) -> str:
        if not self.ours or not self.ours.can_be_judged:
            return "–"
        estimate, unit = self.ours.estimate, self.claim.unit
        if unit == "%":
            return words.chance_with_margin(estimate.times(1 / 100))
        return words.plus_minus(estimate.times(_scale(unit)), unit, 6 if estimate.exact else 4)

    @property
    def our_sample(self) -> str:
        if not self.ours:
            return "too few games"
        return "exact" if self.ours.games is None else count_of(self.ours.games, "game")


def _scale(unit: str) -> float:
    return 1e9 if unit == " in a billion" else 1


def check_all(rerun: Rerun) -> list[Check]:
    figures = [(claim, claim.reading(*(rerun[each] for each in claim.experiments))) for claim in CLAIMS]
    return [Check(claim, ours, judge(claim.published, ours)) for claim, ours in figures]


def by_source(checks: Sequence[Check]) -> dict[Publication, list[Check]]:
    sources = dict.fromkeys(check.claim.source for check in checks)
    return {source: [check for check in checks if check.claim.source == source] for source in sources}


def answer(checks: Sequence[Check], running: bool = False) -> str:
    """How many claims have each verdict, as a sentence. A chat's preview may keep one of a `running` page."""
    counts = Counter(str(check.verdict) for check in checks)
    forms = {
        "reproduced": ("is reproduced", "are reproduced"),
        "close": ("is close", "are close"),
        "differs": ("differs", "differ"),
    }
    parts = [f"{counts[word]} {forms[word][counts[word] != 1]}" for word in forms if counts[word]]
    if not parts:
        return f"There are too few games to judge any of the {len(checks)} published claims."
    return f"{'So far, of' if running else 'Of'} {len(checks)} published claims, {listed(parts)}."


def verdicts(checks: Sequence[Check]) -> str:
    """Their count in a few words: "2 reproduced, 1 close"."""
    counts = Counter(check.verdict.word if check.verdict.settled else "not judged" for check in checks)
    return ", ".join(f"{count} {word}" for word, count in counts.most_common())


def follow_up(checks: Sequence[Check]) -> str | None:
    """What the differing figures are about, and how many cannot be judged yet."""
    sentences = []
    differing = [check.claim for check in checks if str(check.verdict) == "differs"]
    if topics := Counter((claim.topic, claim.printed) for claim in differing):
        about = [
            f"{topic} ({count_of(count, 'figure') if printed else 'our reading: no figure is printed'})"
            for (topic, printed), count in topics.items()
        ]
        sentences.append(f"We disagree about {listed(about)}.")
    if unsettled := sum(not check.verdict.settled for check in checks):
        sentences.append(f"For the other {unsettled}, there are too few games to tell.")
    return " ".join(sentences) or None


def published_report(checks: Sequence[Check]) -> dict[str, Any]:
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
            for claim, ours, verdict in checks
        ]
    }


def claims_table(checks: Sequence[Check]) -> Frame:
    return frame(
        {
            "Source": claim.source.name,
            "Claim": claim.text + (" (%)" if claim.unit == "%" else ""),
            "Figure is": "the source's" if claim.printed else "our reading of its words",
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
        for claim, ours, verdict in checks
    ).astype({"Their games": "Int64", "Our games": "Int64"})
