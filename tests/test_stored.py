"""What users have stored keeps its meaning. Add to `stored/`, but never change what is there."""

import json
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

import war
from war.analysis.compare.variants import with_alternatives
from war.game.rules import values_of
from war.game.variants import write_variant
from war.ui import links

STORED = Path(__file__).with_name("stored")


def stored(name):
    return [json.loads(line) for line in (STORED / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def assert_holds(found, kept):
    """Keys may be added. Fitted figures may differ in the last digits from one machine to another."""
    if isinstance(kept, dict):
        for key, value in kept.items():
            assert_holds(found[key], value)
    elif isinstance(kept, list):
        for one, other in zip(found, kept, strict=True):
            assert_holds(one, other)
    else:
        assert found == (pytest.approx(kept, rel=1e-9) if isinstance(kept, float) else kept)


@pytest.mark.parametrize("case", stored("games"), ids=lambda case: f"{case['variant']} {case['game']}")
def test_the_same_seed_and_number_give_the_same_game(case):
    game = war.replay(case["variant"], seed=case["seed"], game=case["game"])
    assert_holds(game | {"log": game["log"][-1:]}, case["gives"])


@pytest.mark.parametrize(
    "case",
    stored("summaries") + stored("midgame_summaries"),
    ids=lambda case: f"{case['job']} {case['variant']}",
)
def test_the_same_run_gives_the_same_figures(case):
    assert_holds(getattr(war, case["job"])(case["variant"], **case["with"]), case["gives"])


def opened(link):
    path, _, query = link.partition("?")
    values, notices = links.read_link(path.strip("/") or "explore", dict(parse_qsl(query)))
    assert not notices
    return {
        name: values_of(value) if isinstance(value, war.Rules) else value for name, value in values.items()
    }


@pytest.mark.parametrize("case", stored("links") + stored("table_links"), ids=lambda case: case["link"])
def test_a_link_opens_on_the_same_settings(case):
    assert_holds(opened(case["link"]), case["gives"])


def test_a_comparison_with_no_variants_in_its_link_opens_on_the_same_ones():
    variants = with_alternatives([war.Rules(face_down=1, jokers=2)], 3)
    assert list(map(write_variant, variants)) == ["face_down=1&jokers=2", "face_down=3&jokers=2", "jokers=2"]


def test_a_downloaded_table_is_written_again_the_same(tmp_path):
    war.simulate("jokers=1&shuffle=pile", games=20, seed=7, out=tmp_path / "games.csv")
    assert (tmp_path / "games.csv").read_text() == (STORED / "games.csv").read_text()


def test_a_downloaded_deal_opens_as_the_same_deal():
    game, again = war.replay("ranks=6&jokers=1", game=1), war.replay(file=STORED / "deal.txt")
    assert (again["a"], again["b"], again["log"]) == (game["a"], game["b"], game["log"])


def test_the_public_names_remain():
    assert {"PRESETS", "InputError", "Rules", "compare", "odds", "published", "replay", "simulate"} <= set(
        war.__all__
    )
