"""Odds: my chances with this hand, and what predicts the winner."""

from dataclasses import replace
from typing import Any

from war.analysis.findings import Findings
from war.analysis.odds.cases import cases_for, every_weight
from war.analysis.odds.curves import among_won, curve_for
from war.analysis.odds.known import why_no_weight
from war.analysis.odds.question import Question
from war.analysis.odds.study import Study
from war.game.errors import InputError
from war.game.rules import effective
from war.runs.scheduler import Progress
from war.ui import controls, live, parts, rule_controls, screen
from war.ui.odds.asking import Asking, two_players
from war.ui.odds.my_chances import MyChances
from war.ui.odds.what_predicts import WhatPredicts
from war.ui.settings import Settings


def refusal(settings: Settings, message: str, only_for_two: bool) -> screen.Answer:
    """A question that is only for two is no slip of the visitor's, so it gets an offer and no alert."""
    live.rest(settings)
    offer = [parts.answer(message), two_players(settings)]
    return screen.Answer(offer if only_for_two else parts.notice(message))


def my_chances(settings: Settings, question: Question) -> screen.Answer:
    most_games = settings.most_games

    def tasks(games: int) -> list[Any]:
        return [question.over(games).run, *cases_for(question.over(games), most_games).tasks]

    def draw(progress: Progress) -> screen.Answer:
        summary, *counts = progress.results
        found = Findings(question.run, summary, settings["pace"])
        across = curve_for(question, found, cases_for(question, most_games), counts)
        page = MyChances(settings, question, found, across, progress.running)
        return screen.Answer(
            lead=[page.answer(), rule_controls.yours(settings, question.run.own_pack), page.chart()],
            rest=[page.about_the_hand(), page.outcomes(), page.cards(), page.small_print()],
        )

    return live.answer(settings, tasks, draw, own_first=True)


def what_predicts(settings: Settings) -> screen.Answer:
    run, most_games = settings.run, settings.most_games

    def tasks(games: int) -> list[Any]:
        asked = replace(run, games=games)
        return [asked, every_weight(asked, most_games), Study.of(asked)]

    def draw(progress: Progress) -> screen.Answer:
        (summary, counts, sample), (*_, study) = progress.results, tasks(run.games)
        fitted = sample.games == study.games  # A fit is not additive, so it waits for all its games.
        by_weight, predictions = (
            among_won(Question("aces", run), "weight", counts),
            sample.predictions if fitted else None,
        )
        page = WhatPredicts(
            settings, Findings(run, summary), by_weight, predictions, fitted, progress.running
        )
        return screen.Answer(
            lead=[page.answer(), rule_controls.yours(settings), page.league()],
            rest=[page.rule_of_thumb(), page.card_values(), page.weight(), page.aces(), page.rules_now()],
        )

    if reason := why_no_weight(run.rules):
        return refusal(settings, f"What predicts the winner {reason}.", True)
    return live.answer(settings, tasks, draw, own_first=True)


def draw(settings: Settings) -> screen.Drawing:
    sections = controls.choice("section", settings.options["section"], kind="war-sections")
    if settings["section"] == "predictors":
        rules, answer = rule_controls.panel(settings, without=["pace"]), what_predicts(settings)
        return screen.laid_out(settings, "What predicts the winner?", answer, rules=rules, ask=sections)
    asking, own_pack = Asking(settings), None
    try:
        question = asking.question()
    except InputError as error:
        answer = refusal(settings, str(error), asking.is_only_for_two)
    else:
        answer, own_pack = my_chances(settings, question), question.run.own_pack
    return screen.laid_out(
        settings,
        "What are my chances?",
        answer,
        rules=rule_controls.panel(settings, own_pack=own_pack),
        ask=[sections, asking.controls()],
        played=effective(settings.rules, own_pack),
    )


if __name__ == "__main__":  # On a host that runs `app.py` as a plain script, a link may start Streamlit here.
    from war.host import line

    line.serve()
