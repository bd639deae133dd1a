"""On random rules, each word that compares is checked against the counts that it was said of."""

import math
import re
from itertools import combinations

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests import strategies
from war import Rules
from war.analysis.explore import length_sentences, seat_sentences, win_sentences
from war.analysis.findings import Findings
from war.game.engine import deal_game
from war.game.recording import Recording
from war.runs.run import Run

CHANCE = re.compile(r"((?:[A-F](?:, | and ))*[A-F]) (?:each win|wins) (only )?(?:about )?(\d+\.?(\d*))%")
# With no ties to draw for, an unshuffled game of these rules loops unproved for a million turns.
QUICK_RULES = strategies.rules.filter(lambda rules: (rules.face_down, rules.shuffle) != ("random", "never"))


def played(rules, games):
    run = Run(rules, 1, games)
    return Findings(run, run.play(1, games))


def check_seats(found, text):
    wins = dict(zip("ABCDEF", found.summary.wins, strict=False))
    for names, only, percent, places in CHANCE.findall(text):
        counts, decided = [wins[seat] for seat in re.findall("[A-F]", names)], sum(wins.values())
        assert 100 * np.mean(counts) / decided == pytest.approx(float(percent), abs=0.51 * 10 ** -len(places))
        assert all(abs(one - other) <= 3 * math.sqrt(one + other) for one, other in combinations(counts, 2))
        assert ("of decided games" in text) == (decided < found.games)
        if only:
            assert sorted(counts) == sorted(wins.values())[: len(counts)]
            assert np.mean(counts) < decided / found.players


def check_lengths(found, standard):
    answer, follow_up = length_sentences.answer(found), length_sentences.follow_up(found) or ""
    assert not answer.startswith("Most") or found.ended < found.games / 2
    assert "only" not in follow_up or found.ended < 1_000
    assert "too few" not in follow_up or found.ended < 10
    title = length_sentences.length_title(found.turns)
    if title.startswith(("Most", "Half")):
        ends = [int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", title)]
        turns = np.repeat(found.summary.turns.values, found.summary.turns.counts)
        inside = np.mean((ends[0] <= turns) & (turns <= ends[-1]))
        assert inside > 0.6 if title.startswith("Most") else 0.5 <= inside <= 0.6
    if text := length_sentences.against_standard(found, standard):
        ours, theirs = found.minutes.median, standard.minutes.median
        apart = ours.high < theirs.low or ours.low > theirs.high
        assert not re.search("Too few|[Aa]bout as long", text) or not apart
        assert "Too few" not in text or ours.margin > theirs.value / 20
        assert "shorter" not in text or ours.high < theirs.value
        assert "longer" not in text or ours.low > theirs.value


def check_slope(curve):
    text = win_sentences.slope(curve)
    if "Too few" in text:
        won, decided = curve.breakdown.a_wins.sum(), curve.decided.sum()
        assert min(won, decided - won, decided - curve.decided.max()) < 15
    elif re.search("no clear link|adds|takes", text):
        slope = curve.line.slope_estimate
        assert ("adds" in text, "takes" in text) == (slope.low > 0, slope.high < 0)


@pytest.fixture(scope="module")
def standard():
    return played(Rules(), 5_000)


@pytest.mark.slow
@settings(max_examples=80)
@given(QUICK_RULES, st.sampled_from([3, 40, 400, 2_000]))
@example(Rules(players=3, jokers=1, shuffle="never"), 10_000)
@example(Rules(players=3, jokers=1, a_pickup="high-first"), 5_000)
def test_every_comparison_agrees_with_its_figures(standard, rules, games):
    found = played(rules, games)
    for say in (seat_sentences.worst_seat, seat_sentences.unfair_deal, seat_sentences.fair_deal):
        check_seats(found, say(found) or "")
    check_lengths(found, standard)
    for measure in found.measures:
        check_slope(found.wins(measure))


@pytest.mark.parametrize(
    "rules", [{"score": "sum"}, {"score": "difference"}, {"score": "product", "ties": "aside"}]
)
def test_the_sums_in_a_typical_game_are_those_counted_at_the_table(rules):
    rules = Rules(ranks=10, **rules)

    def counted(game):
        recording = Recording(deal_game(rules, 1, game), rules, 1, game).finish()
        battles = [battle for turn in recording.replay() for battle in turn.battles]
        return sum(len(battle.scored[0]) == 2 and not battle.forfeited for battle in battles)

    (said,) = re.findall(r"Each player does about (\d+) sums", length_sentences.sums(played(rules, 101)))
    assert int(said) == pytest.approx(np.median([counted(game) for game in range(1, 102)]), rel=0.06)
