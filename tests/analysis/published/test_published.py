import operator
from dataclasses import replace
from fractions import Fraction
from itertools import compress, permutations

import pytest

import war
from tests.made_up import games, made_up, wins_by
from war import Rules
from war.analysis import stats
from war.analysis.findings import Findings
from war.analysis.published import claims, disagreements, early_lead, experiments, readings, reproduction
from war.analysis.published.verdict import UNSETTLED, Measured, Published, Verdict, judge
from war.game.fast import kernel
from war.game.rules import pack_of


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


def test_a_figure_with_no_interval_is_not_judged():
    assert str(judge(Published(100), Measured(stats.Estimate(200), 5_000))) == "too few games to tell"


def test_a_tiny_exact_figure_is_judged_at_its_own_scale():
    assert str(judge(Published(3e-9, rounding=1e-12), Measured(stats.exactly(3.5e-9)))) == "differs"


def verdict_of(claim):
    rerun = experiments.play(claim.experiments, 1, 50_000)
    return str(judge(claim.published, claim.reading(*(rerun[each] for each in claim.experiments))))


def test_a_claim_run_under_the_wrong_rules_differs():
    claim = next(claim for claim in claims.CLAIMS if claim.source == claims.NORVIG)
    assert verdict_of(claim) == "reproduced"
    assert verdict_of(replace(claim, experiments=(claims.Experiment(Rules(face_down=2)),))) == "differs"


@pytest.mark.slow
@pytest.mark.parametrize("games", [1, 2, 10, 300])
def test_too_few_games_settle_only_the_exact_claims(games):
    report = war.published(games=games)["claims"]
    settled = [claim["ours"] for claim in report if claim["settled"]]
    assert settled == pytest.approx([84, 31_920, 3.132436e-9, 360], rel=1e-6, abs=0)
    assert {claim["verdict"] for claim in report if not claim["settled"]} == {"close"}


@pytest.fixture(scope="module")
def rerun():
    return experiments.play([*claims.EXPERIMENTS, *disagreements.EXPERIMENTS], 1, 100_000)


@pytest.mark.slow
def test_only_the_advantage_and_the_variants_lengths_differ(rerun):
    checks = reproduction.check_all(rerun)
    assert (
        reproduction.answer(checks) == "Of 34 published claims, 26 are reproduced, 3 are close and 5 differ."
    )
    assert reproduction.follow_up(checks) == (
        "We disagree about what an early lead is worth (4 figures) and whether variants change the length "
        "(our reading: no figure is printed)."
    )


@pytest.mark.slow
def test_the_evidence_on_picking_up(rerun):
    means = [rerun[experiment].turns.mean.value for experiment in disagreements.PLAIN_ORDERS.values()]
    assert [min(means), max(means)] == pytest.approx([258, 295], abs=3)  # An independent simulator's.
    assert disagreements.three_runs(rerun)[2:4] == [
        ("Article, run 3", 100_000, 272.5, 19, 2_656),
        ("Ours, seed 1", 100_000, pytest.approx(277.5, abs=1.4), 16, 2_562),
    ]


@pytest.mark.slow
def test_deck_weight_gives_the_articles_figures_for_an_early_lead(rerun):
    points = early_lead.points(rerun[claims.STANDARD])
    # An independent simulator's, on ten million games.
    for point, chance in zip(points, [0.538, 0.576, 0.613, 0.69], strict=True):
        assert point.weight.value == pytest.approx(chance, abs=3 * point.weight.error)
    assert [p.advantage.value for p in points[:3]] == pytest.approx([0.61, 0.72, 0.83], abs=0.01)
    text = early_lead.likely_cause(points)
    assert text.startswith("The likely cause is")
    assert "It gives 54%, 58%, 61% and under 70%;" in text
    assert "our own inference" in text


@pytest.mark.parametrize(
    ("slope", "each", "said"),
    [
        (0.008, 20, "There are too few games to show the likely cause."),
        (0.016, 50_000, "These games do not show the likely cause."),
    ],
)
def test_no_cause_is_named_unless_the_games_show_it(slope, each, said):
    found = wins_by("weight", {value: 0.5 + slope * value for value in (-20, 0, 20)}, each)
    assert early_lead.likely_cause(early_lead.points(found)) == said


def test_no_table_gives_a_chance_below_0_or_above_100():
    curve = wins_by("advantage", {-80: 0, -10: 0, 0: 0.5, 10: 1, 80: 1}).advantage
    table = early_lead.article_table(curve)
    for column in ("Fitted line (%)", "The article's line (%)"):
        assert table[column].isna().tolist() == [True, False, False, False, True]


def checks_of(*verdicts):
    claim = replace(claims.CLAIMS[0], topic="the aces")
    return [reproduction.Check(claim, None, verdict) for verdict in verdicts]


@pytest.mark.parametrize(
    ("verdicts", "answer", "follow_up"),
    [
        (
            [Verdict("reproduced"), UNSETTLED, UNSETTLED],
            "Of 3 published claims, 1 is reproduced.",
            "For the other 2, there are too few games to tell.",
        ),
        (
            [Verdict("close"), Verdict("differs")],
            "Of 2 published claims, 1 is close and 1 differs.",
            "We disagree about the aces (1 figure).",
        ),
        ([Verdict("reproduced")] * 2, "Of 2 published claims, 2 are reproduced.", None),
    ],
)
def test_disagreements_are_counted_from_the_verdicts(verdicts, answer, follow_up):
    checks = checks_of(*verdicts)
    assert (reproduction.answer(checks), reproduction.follow_up(checks)) == (answer, follow_up)


@pytest.mark.parametrize(
    ("published", "unit", "measured", "texts"),
    [
        (Published(60, 1_000), "%", ours(61.04, 0.2), ("60%", "1,000 games", "61.0% ± 0.4", "100,000 games")),
        (
            Published(24, kind="at least"),
            "",
            ours(9, 1, 999),
            ("at least 24", "not sampled", "–", "999 games"),
        ),
        (
            Published(3.1e-9),
            " in a billion",
            Measured(stats.exactly(3.25e-9)),
            ("3.1 in a billion", "not sampled", "3.25 in a billion", "exact"),
        ),
    ],
)
def test_a_claims_row(published, unit, measured, texts):
    row = reproduction.Check(replace(claims.CLAIMS[0], published=published, unit=unit), measured, UNSETTLED)
    assert (row.published_text, row.published_sample, row.our_text, row.our_sample) == texts


@pytest.mark.parametrize(
    ("ranks", "suits", "jokers"), [(2, 2, 0), (3, 2, 2), (2, 3, 0), (6, 1, 0), (2, 4, 0)]
)
def test_the_chance_of_a_clean_sweep_by_brute_force(ranks, suits, jokers):
    pack = pack_of(Rules(ranks=ranks, suits=suits, jokers=jokers))
    orders = set(permutations(pack.cards))
    sweeps = sum(all(map(operator.gt, order[::2], order[1::2])) for order in orders)
    assert readings.clean_sweep_chance(pack) == Fraction(sweeps, len(orders))


def test_either_player_sweeps_once_in_norvigs_number_of_deals():
    assert round(1 / (2 * readings.clean_sweep_chance(pack_of(Rules())))) == 159_620_172


def test_halving_counts_an_endless_deal_and_its_mirror_image_once():
    run = claims.CLAIMS[-1].experiments[0].run(1, 1)
    hands = [tuple(map(tuple, row.reshape(2, -1).tolist())) for row in run.dealing.deals(1, 1, run.games)]
    endless = compress(hands, run.rows(1, run.games)["outcome"] == kernel.ENDLESS)
    assert (len(set(map(frozenset, hands))), len(set(map(frozenset, endless)))) == (17_370, 360)
    assert readings.endless_up_to_mirror(Findings(run, run.play(1, 30_000))) is None


def test_the_articles_lines_pass_through_its_percentages():
    two_deviations = {"weight": (27, 0.7), "advantage": (9, 0.575)}
    for measure, (value, chance) in two_deviations.items():
        curve = wins_by(measure, {0: 0.5, value: 0.5}).wins(measure)
        assert early_lead.article_table(curve)["The article's line (%)"].tolist() == pytest.approx(
            [50, 100 * chance], abs=0.5
        )


def test_an_early_lead_against_the_article():
    steep = wins_by("advantage", {-5: 0.375, 5: 0.625}, 10_000)
    assert early_lead.chart_title(steep.advantage) == "An early lead has 3.1 times the published effect"
    alike = wins_by("weight", {-10: 0.425, 10: 0.575}, 10_000).weight
    assert early_lead.chart_title(alike) == "A strong hand has about the published effect"
    few = wins_by("advantage", {-5: 0.375, 5: 0.625}, 40)
    assert early_lead.chart_title(few.advantage) == "An early lead: too few games to tell"


def test_a_row_of_evidence():
    found = wins_by("weight", {-10: 0.4, 10: 0.6}, exact=True)
    assert disagreements.means_row("Mixed", found) == ("Mixed", "100", "60.00%")
    assert disagreements.means_table({"Mixed": found}).iloc[0].tolist()[1:] == pytest.approx(
        [100, 100, 100, 60, 0, 0, found.games]
    )
    few = made_up(games(3), games(2, "endless"))
    assert disagreements.means_row("Mixed", few) == ("Mixed (40% do not end)", "–", "–")
    assert disagreements.means_table({"Mixed": few})["Never end (%)"].tolist() == [40]


def test_a_row_of_evidence_gives_a_samples_margins(rerun):
    found = rerun[claims.ONE_DOWN]
    assert disagreements.means_row("Mixed", found) == ("Mixed", "441 ± 2", "61.0% ± 0.4")
    row, chance = disagreements.means_table({"Mixed": found}).iloc[0], found.weight.strong_hands[0].chance
    assert (row["95% low"], row["Its margin"]) == pytest.approx((found.turns.mean.low, 100 * chance.margin))
