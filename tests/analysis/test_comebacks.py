import math

import pytest

import war
from war import Rules
from war.analysis import comebacks
from war.analysis.comebacks import MOST_POINTS, Comebacks
from war.game.engine import CardTable, deal_game
from war.runs.blocks import complete
from war.runs.comebacks import ComebackRun
from war.runs.run import Run


def found_in(run, pace=3):
    task = ComebackRun.of(run)
    return Comebacks(task, complete(task), pace)


@pytest.mark.parametrize(
    ("rules", "from_cards", "leader", "changes"),
    [
        ("", {1: 0.01276, 5: 0.07222, 10: 0.16996}, {10: 0.58278, 50: 0.65960, 200: 0.69303}, 8.2534),
        (
            "face_down=3&shuffle=pile&short=fewer",
            {1: 0.02237, 5: 0.08750, 10: 0.17956},
            {10: 0.59071, 50: 0.66993, 200: 0.69664},
            7.1756,
        ),
        (
            "ties=aside",
            {1: 0.03273, 5: 0.14337, 10: 0.24886},
            {10: 0.60177, 50: 0.70122, 200: 0.76212},
            6.0778,
        ),
    ],
)
def test_the_figures_are_an_independent_simulators(rules, from_cards, leader, changes):
    report = war.comebacks(rules, games=50_000)
    counts = [(row["won"], row["players"], from_cards.get(row["cards"])) for row in report["from_cards"]]
    counts += [(row["won"], row["games"], leader.get(row["turn"])) for row in report["leader"]]
    checked = [(won, cases, theirs) for won, cases, theirs in counts if theirs]
    assert len(checked) == 6
    for won, cases, theirs in checked:
        assert won / cases == pytest.approx(theirs, abs=4 * math.sqrt(theirs * (1 - theirs) / cases))
    assert report["lead_changes"]["mean"] == pytest.approx(changes, abs=0.15)


def test_three_cards_worked_out_on_paper():
    # A holds two of Q, K, A. B's one card wins every turn only if it is the ace, which takes two turns and
    # one change of lead. B's king beats a queen on top, and is then beaten twice: two changes.
    report = war.comebacks("ranks=3&suits=1&shuffle=never", games="all")
    assert (report["exact"], report["games"], report["from_cards"]) == (True, 6, [])
    assert report["leader"][0] == {"turn": 1, "games": 3, "won": 2}
    assert report["lead_changes"]["mean"] == pytest.approx(4 / 6)
    assert report["greatest"]["cards"] == 1


def test_intervals_hold_the_truth_though_a_game_may_count_twice():
    task = ComebackRun.of(Run(Rules(ranks=6), 1, 60_000))
    samples = [task.play(first, 100) for first in range(1, task.games, 100)]
    truth = Comebacks(task, sum(samples[1:], samples[0]))
    found = [Comebacks(task, leads) for leads in samples]
    for cards in (3, 6, 9, 11):
        held = [one.from_cards[cards].holds(truth.from_cards[cards].value) for one in found]
        assert 0.93 < sum(held) / len(held) < 0.995, cards
    held = [one.leader[10].holds(truth.leader[10].value) for one in found]
    assert 0.93 < sum(held) / len(held) < 0.995


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(face_down=5, short="last-card"),
        Rules(turn_limit=30),
        Rules(ties="aside"),
        Rules(score="sum", ties="aside"),
        Rules(score="product", short="fewer"),
    ],
)
def test_a_drawn_course_is_the_game_itself(rules):
    for course in found_in(Run(rules, 2, 8), pace=6).examples:
        table = CardTable(deal_game(rules, 2, course.game), rules, 2, course.game)
        points = [((26, 26), 0), *((turn.holds, table.cards_laid / 10) for turn in table)]
        held, minutes = zip(*(points[turn] for turn in course.turns), strict=True)
        assert course.held.tolist() == [both["ab".index(table.outcome)] for both in held]
        assert course.minutes.tolist() == pytest.approx(minutes)
        assert (course.turns[0], course.turns[-1]) == (0, len(points) - 1)


def test_a_long_course_is_thinned_but_keeps_its_lows():
    found = found_in(Run(Rules(), 1, 2_000))
    game = found.leads.summary.notable_games()["longest"]
    (held, row), course = found.task.holdings(game), found.course(game)
    whole = held[row["outcome"], :-1]
    assert len(course.turns) <= MOST_POINTS + 2 < len(whole)
    assert (course.held[:-1].min(), course.held[:-1].max()) == (whole.min(), whole.max())


def test_the_sentences_give_the_figures():
    found = found_in(Run(Rules(), 1, 100_000))
    assert comebacks.answer(found) == "A player who is down to 5 cards or fewer still wins 7.1% of the time."
    assert comebacks.lead(found).endswith("after 50 turns, about 3 minutes in, wins 66.0% of the time.")
    assert comebacks.changes(found).startswith("The lead changes hands 8.27 ± 0.05 times")
    assert comebacks.greatest(found).endswith("game 18, whose winner was down to 1 card.")


def test_the_answer_is_not_about_a_count_that_hardly_anyone_fell_to():
    found = found_in(Run(Rules(ending="one-pass"), 1, 2_000))
    cards = int(comebacks.answer(found).split()[6])
    assert found.from_cards[cards - 1].total < comebacks.ENOUGH_PLAYERS <= found.from_cards[cards].total


def test_with_no_winner_nothing_is_claimed():
    rules = Rules(ranks=2, suits=1, turn_limit=1, jokers=2, short="draw")
    task = ComebackRun.of(Run(rules, 1, 100))
    drawn = next(leads for game in range(1, 101) if (leads := task.play(game, 1)).summary.outcomes["draw"])
    found = Comebacks(task, drawn)
    assert comebacks.answer(found).startswith("Nobody won")
    assert (comebacks.lead(found), comebacks.changes(found), comebacks.greatest(found)) == (None, None, None)
    report = comebacks.comebacks_report(found)
    assert (report["greatest"], report["lead_changes"]) == (None, {"mean": None})
    assert report["from_cards"] == [{"cards": 1, "players": 0, "won": 0}]
