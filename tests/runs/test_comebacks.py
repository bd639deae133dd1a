"""The kernel's notes on who was ahead, against the readable engine's turns."""

from itertools import islice, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import strategies
from war import InputError, Rules
from war.game.engine import CardTable
from war.game.fast.dealing import Dealing
from war.game.fast.leads import TURNS
from war.game.rules import pack_of
from war.runs.blocks import complete
from war.runs.comebacks import EXAMPLE_GAMES, ComebackRun
from war.runs.run import Run


def holdings(run, game):
    """The winner's seat, and both players' cards as each turn begins and at the end."""
    deal = run.dealing.deal(run.seed, game)
    table = CardTable(deal, run.rules, run.seed, game)
    held = [deal.sizes, *(turn.holds for turn in islice(table, 5_000))]
    return {"a": 0, "b": 1}.get(table.outcome), held


def by_the_definitions(run, game):
    winner, held = holdings(run, game)
    if winner is None:
        return {"lows": [], "leaders": {}, "changes": [], "greatest": None}
    began = held[:-1]
    lows = [min(cards[seat] for cards in began) for seat in (winner, 1 - winner)]
    leaders = {turn: int(b > a) for turn, (a, b) in enumerate(began) if a != b}
    return {
        "lows": [*lows, max(lows)],
        "leaders": {turn: leaders[turn] == winner for turn in TURNS if turn in leaders},
        "changes": [sum(last != now for last, now in pairwise(leaders.values()))],
        "greatest": (lows[0], game),
    }


def noted(leads):
    return {
        "lows": leads.lows.nonzero()[1].tolist(),
        "leaders": {turn: won for turn, games, won in zip(TURNS, *leads.leaders, strict=True) if games},
        "changes": leads.changes.values.tolist(),
        "greatest": leads.greatest,
    }


def assert_games_agree(run, games):
    task = ComebackRun.of(run)
    for game in games:
        leads = task.play(game, 1)
        assert leads.summary == run.play(game, 1)
        if not leads.summary.ended or leads.summary.turns.mean <= 5_000:
            assert noted(leads) == by_the_definitions(run, game), (run, game)
            if leads.greatest:
                assert task.holdings(game)[0].T.tolist() == list(map(list, holdings(run, game)[1]))


@settings(max_examples=120)
@given(strategies.rules_with(players=2, ranks=st.integers(2, 8)), strategies.seeds, strategies.game_numbers)
def test_both_engines_agree_under_any_rules(rules, seed, first):
    assert_games_agree(Run(rules, seed, 1), range(first, first + 3))


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(shuffle="pile", short="last-card"),
        Rules(shuffle="never"),
        Rules(ranks=25, suits=8),
        Rules(ties="aside"),
        Rules(ties="aside", ranks=3, suits=8, split="equal"),
        Rules(score="product", jokers=1, short="last-card"),
        Rules(score="difference", jokers=1, ties="aside"),
    ],
)
def test_both_engines_agree_over_long_games(rules):
    assert_games_agree(Run(rules, 3, 1), range(1, 13))


@pytest.mark.parametrize("sizes", [(35, 17), (1, 51), (27, 25)])
def test_both_engines_agree_from_a_game_under_way(sizes):
    assert_games_agree(Run(Rules(), 3, 1, Dealing(pack_of(Rules()), sizes)), range(1, 13))


def test_any_split_into_blocks_gives_the_same_result():
    task = ComebackRun.of(Run(Rules(short="draw"), 5, 300))
    whole, singles = task.play(1, 300), [task.play(game, 1) for game in range(1, 301)]
    for added in (sum(singles[1:], singles[0]), task.play(1, 20) + task.play(21, 280)):
        assert (added.lows.tolist(), added.leaders.tolist()) == (whole.lows.tolist(), whole.leaders.tolist())
        assert (added.summary, added.changes, added.examples) == (
            whole.summary,
            whole.changes,
            whole.examples,
        )
        assert added.greatest == whole.greatest == min(one.greatest for one in singles if one.greatest)
    assert whole.examples == tuple(one.greatest.game for one in singles if one.greatest)[:EXAMPLE_GAMES]


def test_a_result_hardly_grows_with_its_games():
    few, many = (complete(ComebackRun.of(Run(Rules(ranks=5), 1, games))).nbytes for games in (5_000, 100_000))
    assert many < 1.5 * few


def test_three_players_are_refused():
    with pytest.raises(InputError, match="two players, not 3"):
        ComebackRun.of(Run(Rules(players=3), 1, 10))
