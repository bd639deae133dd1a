"""Stored odds and links keep their meaning."""

import pytest

import war
from tests.pages import Page
from tests.test_stored import assert_holds, opened, stored


@pytest.mark.slow
@pytest.mark.parametrize(
    "case", stored("odds_summaries"), ids=lambda case: f"{case['variant']} {case['with']}"
)
def test_the_same_question_gives_the_same_figures(case):
    assert_holds(war.odds(case["variant"], **case["with"]), case["gives"])


@pytest.mark.parametrize("case", stored("odds_links"), ids=lambda case: case["link"])
def test_a_link_opens_on_the_same_question(case):
    assert_holds(opened(case["link"]), case["gives"])


@pytest.mark.parametrize("case", stored("odds_charts"), ids=lambda case: case["link"])
def test_a_charts_file_keeps_its_name_columns_and_figures(case):
    name, table = Page(case["link"]).csv(case["chart"])
    assert (name, list(table.columns)) == (case["file"], case["columns"])
    assert table[list(case["figures"])].round(6).to_dict("list") == case["figures"]
