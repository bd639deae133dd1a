"""The games behind the chart across what is known, and what its title and table say."""

import numpy as np
import pytest

import war
from tests.analysis.odds.made_up import curve, played_curve, question
from war import Rules
from war.analysis.odds import curve_words, weight_line
from war.analysis.odds.cases import cases_for, every_weight
from war.analysis.odds.curves import Curve, among_won, shares_of
from war.analysis.odds.question import Question
from war.analysis.wins import FittedLine, fit_line
from war.game.fast import counting
from war.game.rules import pack_of
from war.runs import sweeps
from war.runs.blocks import complete
from war.runs.run import Run

PACK = pack_of(Rules())
RUN = Run(Rules(), 1, 10_000)


def wins(found):
    return [share.count for share in found.shares.values()]


def sizes(found):
    return [share.total for share in found.shares.values()]


@pytest.mark.parametrize(
    ("rules", "known", "varied", "values"),
    [
        ("ranks=3&short=draw", {"aces": 1}, "aces", [0, 1, 2, 3, 4]),
        ("ranks=3", {"cards": 5}, "cards", list(range(1, 12))),
        ("ranks=3", {"cards": 5, "aces": 2}, "cards", list(range(2, 11))),
        ("ranks=2&suits=1", {"cards": 1, "aces": 0}, "cards", [1]),
        pytest.param("ranks=2&players=4", {"aces": 1}, "aces", [0, 1, 2], marks=pytest.mark.slow),
    ],
)
def test_each_point_is_the_games_that_asking_about_it_plays(rules, known, varied, values):
    found = played_curve(question(rules, 3_333, **known))
    assert found.values.tolist() == values
    assert wins(found) == [
        war.odds(rules, games=games, **known | {varied: value})["outcomes"]["a"]
        for value, games in zip(values, sizes(found), strict=True)
    ]


def test_moving_the_own_case_plays_no_new_sweep():
    def tasks(**known):
        return cases_for(question(**known), 10**7).tasks

    for name, first, second in (("aces", 0, 3), ("cards", 5, 40), ("weight", -9, 30)):
        assert tasks(**{name: first}) == tasks(**{name: second})
    assert tasks(seen="A 2") == tasks(seen="A 2 K")[:2]


@pytest.mark.parametrize(
    ("mode", "steps"), [("seen", ["2", "2 A", "2 A K"]), ("holds", ["A", "A K", "A K 2"])]
)
def test_the_steps_add_one_card_at_a_time(mode, steps):
    found = played_curve(question(games=300, **{mode: "2 A K"}))
    assert [curve_words.label(found, value) for value in found.values] == ["Start", *steps[-1].split()]
    assert wins(found)[1:] == [war.odds(games=300, **{mode: s})["outcomes"]["a"] for s in steps]


def test_a_slow_case_gets_fewer_games_and_is_marked(monkeypatch):
    """With no aces or with all four, games are short enough to be played in full."""
    for name, cards in {"SLOW_GAME": 330, "TOO_MUCH": 0, "SMALL_SAMPLE": 50_000}.items():
        monkeypatch.setattr(sweeps, name, cards)
    found = played_curve(question(games=2_500, aces=3))
    assert (sizes(found), found.slow) == ([1_000, 100, 100, 2_500, 1_000], [1, 2])
    assert curve_words.games_behind(found) == (
        "2,500 games for your case, 1,000 for each other and as few as 100 where games are slow (at 1 and 2)"
    )


def test_the_own_case_is_on_its_curve_with_the_answers_figure():
    found = curve(question(aces=3), lambda aces: 0.1 + 0.2 * aces, a=650, b=350)
    assert (found.question.value, found.own.value) == (3, 0.65)
    table = curve_words.table(found)
    assert table.iloc[:, :4].to_dict("list") == {
        "Aces that A holds": [0, 1, 2, 3, 4],
        "Games": [10_000, 10_000, 10_000, 1_000, 10_000],
        "Games A won": [1_000, 3_000, 5_000, 650, 9_000],
        "A wins (% of all games)": [10, 30, 50, 65, 90],
    }
    assert table.iloc[2, 4:].tolist() == pytest.approx([49.02, 50.98], abs=0.01)
    assert curve_words.title(found) == "You win 10% with no aces, and 90% with all 4 aces"


def test_a_typed_hand_stands_beside_the_hands_with_its_aces():
    found = curve(question(hands=["A A 2"]), lambda aces: 0.1 * aces, a=330, b=670)
    assert (found.question.value, found.own.value) == (2, 0.33)
    assert [share.value for share in found.shares.values()] == pytest.approx([0, 0.1, 0.2, 0.3])
    assert (
        curve_words.title(found)
        == "A random hand of 3 cards wins under 1% with no aces, and 30% with 3 of the aces"
    )


def test_cards_seen_are_steps_to_the_answer():
    found = curve(question(seen="K 4"), lambda seen: 0.5 + 0.1 * seen, a=550, b=450)
    assert curve_words.table(found).iloc[:, [0, 1, 4]].to_numpy().tolist() == [
        [0, "Start", 50],
        [1, "K", 60],
        [2, "4", pytest.approx(55)],
    ]
    assert curve_words.title(found) == "Those 2 cards took your chance from 50% to 55%"


def test_noise_is_not_called_a_move():
    found = curve(question(seen="8"), lambda seen: 0.5, a=520, b=480)
    assert curve_words.title(found) == "That card left your chance much as it was, at 52%"


def test_before_any_card_is_seen_the_curve_is_by_first_card():
    found = curve(Question("seen", RUN), lambda card: card / 20, a=1)
    assert found.own is None
    assert curve_words.title(found) == "You win 10% with the 2 first, and 70% with the ace first"
    assert curve_words.table(found)["A's first card"].tolist()[-2:] == ["K", "A"]


def test_before_any_card_is_held_the_curve_is_by_one_card():
    found = curve(Question("holds", RUN), lambda card: card / 20, a=1)
    assert (
        curve_words.title(found) == "You win 10% with the 2 in your hand, and 70% with the ace in your hand"
    )


def test_a_title_gives_no_figures_from_too_few_games():
    assert (
        curve_words.title(curve(question(aces=3), lambda _: 0.5, 10, a=5))
        == "Your chance of winning, by aces"
    )


def line_against(chance, games=10_000, error=0.0):
    rows = [(weight, round(games * chance(weight)), games) for weight in range(-84, 85)]
    line = FittedLine(0.5, 0.005, np.diag([0, error**2]), None)
    return weight_line.WeightLine(Curve(Question("aces", RUN), "weight", shares_of(rows)), line)


def bent(weight):
    """On the line up to ±34, and level from there: 3 points off at ±40."""
    return 0.5 + 0.005 * np.clip(weight, -34, 34)


@pytest.mark.parametrize(
    ("found", "sentence"),
    [
        (
            line_against(bent),
            "The straight line holds to within 3 percentage points for weights up to roughly ±40. ",
        ),
        (
            line_against(lambda w: 0.5 + 0.005 * w),
            "Nowhere do these games stray more than 3 percentage points",
        ),
        (line_against(lambda w: 0.5 + 0.005 * w, 10), "These games are too few to say how far"),
        (line_against(bent, error=0.001), "By a weight of ±56, the real chance has bent away"),
        (line_against(bent)._replace(line=None), "These games are too few, or too alike"),
    ],
)
def test_how_far_the_line_holds(found, sentence):
    assert weight_line.sentence(found).startswith(sentence)


def test_the_weight_table():
    last = weight_line.table(line_against(bent)).iloc[-1]
    assert last.iloc[[0, 1, 2, 5, 6]].tolist() == pytest.approx([84, 10_000, 67, 92, 6])
    assert last["One deal in"] == pytest.approx(82.65e12, rel=1e-3)
    assert weight_line.rarest(PACK) == "The greatest weight, 84, comes once in 82.7 trillion deals."


def test_the_table_gives_the_line_only_where_it_is_a_chance():
    steep = line_against(bent)._replace(line=FittedLine(0.5, 0.0065, None, None))
    line = weight_line.table(steep).set_index("Deck weight")["Straight line (%)"].dropna()
    assert line.index.tolist() == list(range(-76, 77))


def test_the_real_curve_covers_every_weight_and_leaves_the_line_beyond_40():
    run = Run(Rules(), 1, 60_000)
    played = among_won(Question("aces", run), "weight", complete(every_weight(run, 10**6)))
    found = weight_line.WeightLine(played, fit_line(complete(run).by("weight")))
    assert played.values.tolist() == list(range(-84, 85))
    assert (played.shares[-84].value, played.shares[84].value) == (0, 1)
    assert 40 < weight_line.reach(found, weight_line.gaps(found)) < 65


def test_the_largest_pack_queues_by_its_table_and_keeps_little():
    asked = question("ranks=64&suits=3", 10, weight=0)
    (sweep,) = cases_for(asked, 10**7).tasks
    table = counting.ways(asked.dealing.pack, "sum", 96)
    assert asked.run.working_bytes == sweep.working_bytes == table.counts.nbytes
    assert complete(sweep).nbytes < 10_000
