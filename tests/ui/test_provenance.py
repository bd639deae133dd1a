import shlex

from hypothesis import given, settings

from tests import strategies
from war import Rules, cli
from war.game.rules import OPTIONS
from war.ui import provenance


def test_file_names():
    assert provenance.stem(Rules(), 1, 500) == "war_standard_seed-1_500-games"
    assert provenance.stem(Rules(face_down=3), 7) == "war_face-down-3_seed-7"
    assert provenance.stem(Rules(ranks=3), 7, "all") == "war_ranks-3_all-deals"


@settings(max_examples=25)
@given(strategies.rules)
def test_an_offered_command_asks_for_the_same_games(rules):
    arguments = cli._parser().parse_args(shlex.split(provenance.simulate_command(rules, 7, 500))[1:])
    given = {name: value for name in OPTIONS if (value := getattr(arguments, name)) is not None}
    assert (Rules(**given), arguments.seed, arguments.games) == (rules, "7", "500")
