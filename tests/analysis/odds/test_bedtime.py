import math

import pytest

from tests.analysis.odds.made_up import timing
from war import Rules
from war.analysis.odds import bedtime
from war.analysis.odds.changes import AS_THEY_ARE, Change, single_changes, turn_limits
from war.analysis.stats import share
from war.game.rules import effective
from war.runs.blocks import complete
from war.runs.run import Run
from war.runs.sweeps import Sample, Sweep


def evening(now, changes, limits=None, sure=99):
    """Bedtime in 15 minutes. The changes are given one, two, three... jokers."""
    tried = [
        Change(AS_THEY_ARE, Rules()),
        *(Change(name, Rules(jokers=n), "jokers") for n, name in enumerate(changes, 1)),
        *(Change(f"Stop after {n} turns", Rules(turn_limit=n), "turn_limit") for n in limits or {}),
    ]
    timings = [now, *changes.values(), *(limits or {}).values()]
    return bedtime.Bedtime(15, sure, tried, [Sample(each, each.games) for each in timings])


SLOW = timing({10: 600, 40: 400})
CHANGES = {
    "Drastic": timing({2: 1_000}),
    "Nearly": timing({12: 989, 16: 11}),
    "Gentle": timing({8: 990, 30: 10}),
    "Worse": timing({5: 500}, endless=500),
}
LIMITS = {300: timing({16: 1_000}), 280: timing({14: 1_000}), 200: timing({10: 1_000})}


def test_the_gentlest_change_that_fits_is_recommended():
    found = evening(SLOW, CHANGES, LIMITS)
    assert found.standing() == "Under your rules now, 60% of games finish within 15 minutes."
    assert found.advice() == (
        "The gentlest change that gets it over in time is “Gentle”. "
        "The pack has 55 cards, 2 to ace in four suits, and three jokers. A is dealt one card more."
    )
    assert bedtime.limit_advice(found) == (
        "Or keep your rules and stop after 280 turns, when whoever holds the most cards wins. "
        "A typical game then takes 14 minutes, and all 1,000 games finished in time."
    )


def test_the_time_to_reach_a_turn_limit_is_told_from_the_typical_game():
    found = evening(SLOW, CHANGES, {280: timing({13: 600, 14: 400})})
    assert "takes 13 minutes (one that lasts until the limit, about 14 minutes)," in bedtime.limit_advice(
        found
    )


@pytest.mark.parametrize(
    ("count", "total", "text"),
    [(99_510, 100_000, "99.5%"), (9_951, 10_000, "99.5%"), (98_970, 100_000, "98.9%"), (197, 200, "98%")],
)
def test_shares_in_time_read_alike_and_are_not_rounded_up_into_fitting(count, total, text):
    assert evening(SLOW, {}).percent(share(count, total)) == text


def test_the_table_runs_from_gentle_to_drastic_and_then_from_near_to_far():
    table = bedtime.table(evening(SLOW, CHANGES, LIMITS), 7, 3)
    columns = [
        "Change",
        "Finish in time (%)",
        "Typical game (minutes)",
        "99 in 100 within (minutes)",
        "Do not end (%)",
    ]
    assert table[columns].fillna(-1).to_numpy().tolist() == [
        ["Your rules now", 60, 10, 40, 0],
        ["Gentle", 99, 8, 8, 0],
        ["Drastic", 100, 2, 2, 0],
        ["Stop after 280 turns", 100, 14, 14, 0],
        ["Nearly", pytest.approx(98.9), 12, 16, 0],
        ["Worse", 50, 5, -1, 50],
    ]
    assert table.iloc[1, -5:].tolist() == [1_000, 15, "jokers=3", 7, 3]


def test_the_files_typical_game_is_the_pages():
    found = evening(timing({5: 300, 9: 200}, endless=400), {"Loop": timing({}, endless=900)})
    assert bedtime.typical(found.now.timing) == "5 minutes, if it ends"
    assert bedtime.table(found, 1, 3).filter(like="Typical").fillna(-1).to_dict("list") == {
        "Typical game (minutes)": [5, -1]
    }


def test_rules_that_fit_need_no_change():
    found = evening(timing({15: 1_000}), CHANGES, LIMITS)
    assert (found.standing(), found.advice()) == (
        "Under your rules now, all 1,000 games finished within 15 minutes.",
        "There is no need to change anything.",
    )
    assert (found.gentlest, bedtime.limit_advice(found)) == (None, None)


def test_when_nothing_fits():
    found = evening(SLOW, {name: CHANGES[name] for name in ("Worse", "Nearly")}, {300: LIMITS[300]})
    assert found.advice() == "No single change ends 99 games in 100 in time. “Nearly” comes nearest."
    assert bedtime.limit_advice(found) == "No turn limit fits reliably into so short a time."
    assert evening(SLOW, {"Worse": CHANGES["Worse"]}).advice().endswith("in time, or does clearly better.")


def test_ten_lucky_games_recommend_nothing():
    found = evening(timing({10: 6, 40: 4}), {"Lucky": timing({2: 10})})
    assert (found.standing(), found.advice()) == (
        "Under your rules now, 6 of 10 games finished within 15 minutes.",
        "That is too few games to say whether a change is needed.",
    )
    assert found.gentlest is None


def test_games_that_do_not_end_count_as_late_and_the_typical_game_is_one_that_ends():
    found = timing({5: 300, 9: 100}, endless=600)
    assert found.within == dict.fromkeys((99, 90, 50), math.inf)
    assert found.by_minute.tolist() == [0, 0, 0, 0, 300, 300, 300, 300, 400]
    assert bedtime.typical(found) == "5 minutes, if it ends"


@pytest.mark.parametrize(
    ("sure", "gentlest", "within"), [(99, "Gentle", 40), (90, "Nearly", 40), (50, None, 10)]
)
def test_a_visitor_who_is_content_to_be_less_sure_needs_less_of_a_change(sure, gentlest, within):
    found = evening(SLOW, CHANGES, LIMITS, sure)
    assert (found.gentlest and found.gentlest.name) == gentlest
    assert bedtime.table(found, 1, 3)[f"{sure} in 100 within (minutes)"][0] == within


def test_a_change_lengthens_the_game_unless_more_end_in_time_or_they_end_sooner():
    changes = {
        "Fewer": timing({2: 599, 20: 401}),
        "Later": timing({12: 600, 20: 400}),
        "Sooner": timing({9: 600, 50: 400}),
    }
    found = evening(SLOW, changes | {"More": timing({14: 700, 90: 300})})
    assert [plan.name for plan in found.plans if found.lengthens(plan)] == ["Fewer", "Later"]


def test_the_changes_are_different_games_and_include_the_endings():
    changes = {change.name: change.rules for change in single_changes(Rules(players=3))}
    assert len({effective(rules) for rules in changes.values()}) == len(changes)
    assert changes["36 cards: 6 to ace"] == Rules(players=3, ranks=9)
    assert changes["First to 3 wars"] == Rules(players=3, war_limit=3)
    assert {"Until someone is out", "Once through the pack", "Three face down"} <= changes.keys()


@pytest.mark.parametrize(
    "rules", [Rules(players=4), Rules(players=6, ranks=6, suits=1), Rules(players=6, ranks=3, suits=2)]
)
def test_nobody_is_sent_away_even_when_a_smaller_pack_would_not_go_round(rules):
    assert {change.rules.players for change in single_changes(rules)} == {rules.players}


def test_the_turn_limit_that_fits_does_and_the_next_one_up_does_not():
    tried = [single_changes(Rules())[0], *turn_limits(Rules(), 300)]
    ladder = [change.rules for change in tried]
    played = complete(Sweep.of([Run(rules, 1, 0) for rules in ladder], 900, bedtime.Timed(3)))
    found = bedtime.Bedtime(15, 99, tried, played.samples).limit.rules
    above = ladder[ladder.index(found) - 1]
    fitting, too_high = (
        (Run(rules, 1, 0).rows(1, 900)["cards_laid"] <= 300).mean() for rules in (found, above)
    )
    assert fitting >= 0.99 > too_high
