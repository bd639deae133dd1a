"""Under any rules, each comparing word agrees with its figures, and nothing impossible is spoken of."""

import math
import re
from dataclasses import replace
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.pages import Page, Shown
from tests.strategies import rules_with
from war.analysis.compare import map_report, side_report, strategy
from war.analysis.compare.figures import STATISTICS, figures_of
from war.analysis.compare.grid import grid_for
from war.analysis.compare.rule_map import RuleMap
from war.analysis.compare.side_by_side import SideBySide
from war.analysis.compare.variants import PickedRules, with_alternatives
from war.analysis.findings import Findings
from war.runs.run import Run
from war.runs.sweeps import Sample

# A small pack keeps even the endless games quick. With no limit, there are some.
small = rules_with(
    ranks=st.integers(2, 5), suits=st.integers(1, 4), turn_limit=st.sampled_from([0, 0, 0, 12])
).filter(lambda rules: rules.face_down != "random" or rules.shuffle != "never")
counts = st.sampled_from([3, 40, 400])
AXES = ["shuffle", "short", "suits", "players", "score", "ties", "pickup", "ending"]


def played(rules, games):
    run = Run(rules, 1, games)
    return Findings(run, run.play(1, games))


def apart(low, high):
    """How far apart two figures lie, in margins of their difference. NaN if one has no interval."""
    low, high = sorted((low, high), key=lambda figure: figure.value)
    if not low.has_interval or not high.has_interval:
        return math.nan
    margin = math.hypot(low.high - low.value, high.value - high.low)
    return (high.value - low.value) / margin if margin else math.inf if high.value > low.value else 0


@settings(max_examples=120)
@given(small, st.sampled_from(AXES), st.sampled_from(list(STATISTICS)), counts)
def test_the_maps_sentences(rules, across, name, games):
    grid = grid_for(rules, {"across": across, "down": "none"})
    digests = {variant: figures_of(played(variant, games)) for variant in grid.variants}
    found = RuleMap(grid, [Sample(digest, games) for digest in digests.values()], name)
    (answer, where), notes = map_report.answer(found), " ".join(map_report.notes(found))
    figures = {variant: digest[name] for variant, digest in digests.items() if digest[name]}
    stuck = {variant for variant, digest in digests.items() if digest["endless"].value > 0.01}
    if "leaves out" in notes:
        assert f"leaves out {len(stuck)} variant" in notes
        figures = {variant: figure for variant, figure in figures.items() if variant not in stuck}
    elif figures and STATISTICS[name].of_ended:
        assert ("only the games that end" in notes) == bool(stuck)
    gaps = [apart(*pair) for pair in combinations(figures.values(), 2)]
    values = [figure.value for figure in figures.values()]
    if "runs from" in answer:
        assert any(gap > 1 or math.isnan(gap) for gap in gaps)
        for end, said in zip((min(values), max(values)), where.split(" It is "), strict=True):
            ends = [variant for variant, figure in figures.items() if figure.value == end]
            assert "others" in said or all(found.in_a_sentence(variant) in said for variant in ends)
    elif "within the noise" in answer:
        assert not any(gap > 1 for gap in gaps)
    elif "luck" in answer:
        assert 1 < max(gap for gap in gaps if not math.isnan(gap)) < 2
    elif "too few" in answer:
        assert any(map(math.isnan, gaps))
    elif "every variant" in answer:
        assert values == values[:1] * len(grid.variants)
    elif answer.startswith("No game"):
        assert not figures


@settings(max_examples=60)
@given(small, st.integers(2, 5), counts)
def test_which_is_quickest(rules, count, games):
    variants = with_alternatives([rules], count)
    compared = SideBySide.of(list(map(PickedRules, variants)), [played(each, games) for each in variants])
    answer = side_report.quickest(compared)
    ending = {side.name: side.minutes for side in compared.sides if side.findings.not_ended.value <= 0.01}
    named = re.findall("“(.*?)”", answer)
    if not named:
        assert not ending
        return
    best = ending.pop(named[0])
    assert all(best.value <= other.value for other in ending.values())
    assert answer.startswith("Only") == (not ending)
    if " is quickest" in answer:
        assert all(apart(best, other) > 1 for other in ending.values())
        assert answer.startswith("Of the variants") == (len(ending) + 1 < len(variants))
    elif "equally quick" in answer:
        assert all(ending[name].value <= 1.05 * best.value for name in named[1:])
        assert all(apart(best, other) > 1 for name, other in ending.items() if name not in named)
    elif "too soon" in answer:
        assert not apart(best, ending[named[1]]) > 1.5


@settings(max_examples=40)
@given(small, counts)
def test_which_habit_is_best(rules, games):
    own = [each for each in strategy.habit_variants(rules) if each.face_down == rules.face_down]
    habits = [strategy.keep_wins(found.run, found.summary) for found in (played(each, games) for each in own)]
    answer, more = strategy.advice(strategy.Strategy(own[0], habits))
    chances = {habit.name: habit.chance for habit in habits if habit.chance}
    none = chances.pop("No habit", None)
    if "best habit is" in answer:
        top = chances.pop(re.search("“(.*?)”", answer)[1])
        assert top.value > none.value
        assert apart(top, none) > 1
        assert all(top.value >= other.value for other in chances.values())
        level = re.findall("“(.*?)”", more.rpartition("within the noise")[0])
        assert set(level) == {name for name, other in chances.items() if apart(top, other) <= 1}
    elif "no habit does" in answer:
        assert all(other.value <= none.value or apart(other, none) < 1.3 for other in chances.values())
    elif "too few" in answer:
        assert not none or not chances


@settings(max_examples=15)
@given(small, st.sampled_from([{"ties": "aside"}, {"score": "sum"}, {"split": "equal"}, {"suits": 1}]))
def test_no_section_speaks_of_what_cannot_happen(rules, change):
    even = {"players": 2, "suits": 4, "jokers": 0, "split": "random"}
    rules = replace(rules, **even | change)
    never = [
        *[r"\bwars?\b|face.down"] * (not rules.has_wars),
        *[r"[Dd]eck weight|Weight slope"] * (not rules.weight_varies),
        *[r"\baces?\b"] * (rules.cards_up > 1),
    ]
    one_rule = "&down=none" * (not rules.has_ties)  # Released links hold that map's two rules.
    for section in ("variants", f"map{one_rule}", "strategy"):
        page = Page(f"/compare?section={section}&{rules.query}&games=300&open=more-figures.deal.variants")
        figures = Shown(page.data["parts"]["lead"] + page.data["parts"]["rest"])
        for command in figures.soup.select("pre, script"):
            command.decompose()
        said = figures.text.replace("so there are no wars", "")
        assert [word for pattern in never for word in re.findall(pattern, said)] == []
