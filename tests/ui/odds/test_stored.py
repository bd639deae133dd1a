"""Stored odds and links keep their meaning."""

import pytest

import war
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
