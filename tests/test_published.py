from dataclasses import replace

import pytest

import war
from war import Rules
from war.analysis import stats
from war.analysis.published import claims, disagreements, reproduction
from war.analysis.published.verdict import Measured, Published, judge
from war.runs.blocks import complete


def ours(value, error, games=100_000):
    return Measured(stats.around(value, error), games)


@pytest.mark.parametrize(
    ("published", "measured", "verdict"),
    [
        (Published(100), ours(100.2, 0.1), "reproduced"),
        (Published(100), ours(102, 0.1), "close"),
        (Published(100), ours(106, 0.1), "differs"),
        (Published(100), ours(94, 0.1), "differs"),
        (Published(100), ours(100.7, 0.1), "close"),
        (Published(100, rounding=0.5), ours(100.7, 0.1), "reproduced"),
        (Published(100, games=1_000), ours(102, 0.1), "reproduced"),
        (Published(100, kind="at most"), ours(50, 0.1), "reproduced"),
        (Published(100, kind="at least"), ours(50, 0.1), "differs"),
        (Published(0, size=10), ours(0.4, 0.1), "close"),
        (Published(84), Measured(stats.around(84, 0)), "reproduced"),
        (Published(100), ours(100, 4), "too few games to tell"),
        (Published(100), ours(110, 4), "too few games to tell"),
        (Published(100, games=100_000), ours(100, 4), "reproduced"),
        (Published(100), ours(200, 0.1, games=999), "too few games to tell"),
        (Published(100), None, "too few games to tell"),
    ],
)
def test_the_verdict_rule(published, measured, verdict):
    assert str(judge(published, measured)) == verdict


def verdict_of(claim, games=50_000):
    results = {run: complete(run) for run in reproduction.runs_for(claim.trials, 1, games)}
    return str(reproduction.examine(claim, results, 1, games).verdict)


def test_a_claim_run_under_the_wrong_rules_differs():
    claim = next(claim for claim in claims.CLAIMS if claim.source == claims.NORVIG)
    assert verdict_of(claim) == "reproduced"
    assert verdict_of(replace(claim, trials=(claims.Trial(Rules(face_down=2)),))) == "differs"


@pytest.mark.parametrize("games", [1, 2, 300])
def test_too_few_games_settle_only_the_exact_claims(games):
    report = war.published(games=games)["claims"]
    assert [claim["ours"] for claim in report if claim["settled"]] == [84, 31_920]
    assert {claim["verdict"] for claim in report if not claim["settled"]} == {"close"}


def test_only_the_advantage_and_the_variants_lengths_differ():
    report = war.published()["claims"]
    differing = [claim["claim"] for claim in report if claim["verdict"] == "differs"]
    assert all(claim["settled"] for claim in report)
    assert len(differing) == 5
    assert all("advantage" in text or "mean length with one face down" in text for text in differing)


def test_the_articles_lines_pass_through_its_percentages():
    assert 50 + disagreements.article_slope("weight") * 2 * 13.62 == pytest.approx(70)
    assert 50 + disagreements.article_slope("advantage") * 2 * 4.69 == pytest.approx(58, abs=0.5)
