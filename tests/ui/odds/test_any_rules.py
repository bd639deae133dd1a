"""On random rules, what Odds says follows from its own figures, and is of things that can happen."""

import json
import re
from functools import partial

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests import strategies
from tests.pages import Page, Shown
from war.analysis.stats import Share
from war.game.rules import pack_of

unshrunk = partial(settings, phases=[Phase.generate])  # Shrinking would draw pages for minutes.
SMALL = {"ranks": st.integers(2, 6), "face_down": st.sampled_from([1, 2, "random", "rank"])}
rules_of_any = strategies.rules_with(**SMALL)
rules_of_two = strategies.rules_with(**SMALL, players=2)
OPEN = "changes.bedtime.time-left.odds.chances.head-start.by-hand.card-values.comebacks.leader"
QUESTIONS = [
    *("", "holds=", "seen=", "a=", "played=1", "played=0&minutes=1", "played=0.5&minutes=1"),
    *("cards=1&minutes=1", "section=head-start", "section=comebacks", "section=predictors"),
]


def page_of(rules, question, games):
    return Page(f"/odds?{rules.query}&{question}&games={games}&pace=6&open={OPEN}")


@unshrunk(max_examples=12)
@given(rules_of_any | rules_of_two, st.sampled_from([1, 2, 10, 100, 500]))
def test_no_section_speaks_of_what_cannot_happen(rules, games):
    for question in QUESTIONS:
        page = page_of(rules, question, games if question == "section=predictors" else min(games, 100))
        assert not page.texts(".war-notice"), question
        if not page.charts:  # A refusal names the very thing that cannot be.
            assert page.answer
            continue
        shown = Shown("".join(page.data["parts"][part] for part in ("ask", "lead", "rest")))
        for part in shown.soup.select(".war-rules-now, .war-asides, .war-details, script"):
            part.decompose()  # The rules' words have their own test, and a chart's name is no prose.
        drawn = json.dumps([chart["figure"] for chart in page.charts.values()])
        said = re.sub("Your aces", "" if rules.cards_up == 1 else "aces", shown.text) + drawn
        cannot = ["nan", "inf"]
        cannot += ["wars?", "face down"] * rules.loses_cards
        cannot += ["weight"] * (not rules.weight_varies)
        cannot += ["aces?"] * (not pack_of(rules).has_faces)
        assert not re.findall(rf"(?i)\b(?:{'|'.join(cannot)})\b(?!=| Lab)", said), question


@unshrunk(max_examples=15)
@given(rules_of_two, st.sampled_from([10, 300]), st.sampled_from([50, 90, 99]), st.integers(1, 3))
def test_the_advice_for_bedtime_follows_from_its_table(rules, games, sure, minutes):
    page = page_of(rules, f"played=0&minutes={minutes}&sure={sure}", games)
    table, advice = page.csv("bedtime")[1], page.texts(".war-follows b")[0]
    table["fits"] = (table["Finish in time (%)"] >= sure - 1e-9) & (table["95% low"] >= sure - 4)
    now, changes = table.iloc[0], table[1:][~table["Change"][1:].str.startswith("Stop after")]
    fitting, named = changes[changes["fits"]], re.search("“(.*?)”", advice)
    assert ("too few" in advice) == (100 * Share.of(games, games).low < sure - 4)
    assert ("no need" in advice) == now["fits"]
    assert ("gentlest" in advice) == (not now["fits"] and len(fitting) > 0)
    if named:
        among, column = (
            (fitting, "Typical game (minutes)") if len(fitting) else (changes, "Finish in time (%)")
        )
        assert among.set_index("Change")[column][named[1]] == among[column].max()


@unshrunk(max_examples=15)
@given(strategies.rules_with(**SMALL, players=2, ties="war"), st.sampled_from([10, 300]), st.floats(0, 1))
def test_the_favourite_is_ahead_beyond_the_noise(rules, games, held):
    page = page_of(rules, f"cards={1 + round(held * (len(pack_of(rules).cards) - 2))}", games)
    shares, said = page.csv("odds")[1].set_index("Figure")["Value"], page.texts("[data-key=winner]")[0]
    mine, theirs = (round(shares[f"Outcome: {seat} (% of all games)"] * games / 100) for seat in "ab")
    lead = (mine - theirs) / max(mine + theirs, 1) ** 0.5
    if "exactly even" not in said:
        assert (said.startswith("You are"), said.startswith("The other")) == (lead > 1.96, lead < -1.96)


@unshrunk(max_examples=10)
@given(strategies.rules_with(**SMALL, split="random", suits=st.integers(1, 4)), st.integers(51, 99))
def test_a_head_start_is_promised_only_if_a_deal_gets_there(rules, chance):
    page = page_of(rules, f"section=head-start&chance={chance}", 300)
    table = page.csv("head-start")[1][1:]
    misses = (table["A wins (% of all games)"] - chance).abs()
    marked = page.charts["head-start"]["figure"]["data"][-1]
    (low, high), first = marked["customdata"][0], abs(marked["y"][0] - chance)
    if page.answer.startswith("To let"):
        assert first <= 2.5 or low <= chance <= high
    else:
        assert page.answer.startswith("No deal")
        assert misses.min() > min(2.5, (100 - chance) / 2)
        assert abs(first - misses.min()) < 0.001
