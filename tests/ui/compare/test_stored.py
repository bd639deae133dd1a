"""Links to Compare keep their variants and figures, and `war vary` its table."""

import pandas as pd
import pytest

from tests.pages import Page
from tests.test_stored import STORED, stored
from war.analysis.compare.grid import USUAL_VALUES
from war.cli import main


@pytest.mark.parametrize("case", stored("maps"), ids=lambda case: case["link"])
def test_a_link_opens_on_the_same_map(case):
    assert Page(case["link"]).csv("map")[1][case["column"]].tolist() == pytest.approx(case["gives"])


@pytest.mark.parametrize("case", stored("compare_links"), ids=lambda case: case["link"])
def test_a_link_opens_on_the_same_table(case):
    table = Page(case["link"]).csv(case["table"])[1]
    if case["table"] == "bedtime":  # A new rule may add a change to try.
        table = table[table["Rules"].isin(case["gives"]["Rules"])]
    for column, kept in case["gives"].items():
        assert table[column].fillna(-1).tolist() == pytest.approx(kept)


def test_the_usual_numbers_stay_since_links_leave_them_out():
    kept = {
        "ranks": range(2, 14),
        "suits": range(1, 9),
        "jokers": range(5),
        "players": range(2, 7),
        "war_limit": range(1, 11),
    }
    assert {name: USUAL_VALUES[name] for name in kept} == {name: tuple(kept[name]) for name in kept}


def test_the_table_of_variants_keeps_its_columns_and_figures(tmp_path):
    main(["vary", "suits=1,4", "ranks=5..6", "--games", "200", "--out", str(tmp_path / "variants.csv")])
    kept, now = pd.read_csv(STORED / "variants.csv"), pd.read_csv(tmp_path / "variants.csv")
    assert set(kept) <= set(now)
    figures = [column for column in kept if not column.endswith(("_low", "_high"))]
    pd.testing.assert_frame_equal(now[figures], kept[figures])
