"""Odds: how much longer, my chances, a head start, who comes back, and what predicts the winner."""

from dataclasses import replace
from typing import Any

from war.analysis.comebacks import Comebacks
from war.analysis.findings import Findings
from war.analysis.odds.cases import cases_for, every_weight
from war.analysis.odds.curves import among_won, curve_for
from war.analysis.odds.known import why_no_weight
from war.analysis.odds.question import Question
from war.analysis.odds.study import Study
from war.game.errors import InputError
from war.game.rules import effective
from war.runs.comebacks import ComebackRun
from war.runs.scheduler import Progress
from war.ui import live, rule_controls, screen
from war.ui.odds import comebacks, head_start, how_long, my_chances, tabs, what_predicts
from war.ui.odds.asking import Asking
from war.ui.odds.refusal import refusal
from war.ui.settings import Settings

TITLES = {
    "how-long": how_long.TITLE,
    "chances": my_chances.TITLE,
    "head-start": head_start.TITLE,
    "comebacks": comebacks.TITLE,
    "predictors": what_predicts.TITLE,
}


def draw(settings: Settings) -> screen.Drawing:
    asked, own_pack, ask = tabs.asked(settings), None, None
    try:
        match asked:
            case "how-long":
                longer = how_long.HowLong(settings)
                ask = longer.controls()
                answer = longer.answer()
            case "chances":
                asking = Asking(settings)
                ask = asking.controls()
                question = asking.question()
                answer, own_pack = _my_chances(asking, question), question.run.own_pack
            case "head-start":
                ask = head_start.ask(settings)
                answer = head_start.answer(settings)
            case "comebacks":
                answer = _comebacks(settings)
            case _:
                answer = _what_predicts(settings)
    except InputError as error:
        answer = refusal(settings, error)
    return screen.laid_out(
        settings,
        TITLES[asked],
        answer,
        rules=rule_controls.panel(settings, own_pack=own_pack, without=["pace"] * (asked == "predictors")),
        ask=[tabs.tabs(settings), ask],
        played=effective(settings.rules, own_pack),
    )


def _my_chances(asking: Asking, question: Question) -> screen.Answer:
    settings = asking.settings
    cases = cases_for(question, settings.most_games)

    def draw(progress: Progress) -> screen.Answer:
        summary, *results = progress.results
        found = Findings(question.run, summary, settings["pace"])
        curve = curve_for(question, found.outcomes["a"], cases, results)
        return my_chances.MyChances(settings, asking.told, question, found, curve, progress.running).figures()

    return live.answer(settings, lambda _: [question.run, *cases.tasks], draw, own_first=True)


def _comebacks(settings: Settings) -> screen.Answer:
    task = ComebackRun.of(settings.run)

    def draw(progress: Progress) -> screen.Answer:
        found = Comebacks(task, progress.results[0], settings["pace"])
        return comebacks.figures(settings, found, progress.running)

    return live.answer(settings, lambda games: [replace(task, games=games)], draw)


def _what_predicts(settings: Settings) -> screen.Answer:
    run = settings.run
    if reason := why_no_weight(run.rules):
        raise InputError(f"What predicts the winner {reason}.")
    study = Study.of(run)

    def draw(progress: Progress) -> screen.Answer:
        studied, summary, weights = progress.results
        fitted = studied.games == study.games  # A fit is not additive, so it waits for all its games.
        by_weight = among_won(Question("aces", run), "weight", weights)
        found, predictions = Findings(run, summary), studied.predictions if fitted else None
        return what_predicts.WhatPredicts(
            settings, found, by_weight, predictions, fitted, progress.running
        ).figures()

    tasks: list[Any] = [study, run, every_weight(run, settings.most_games)]
    return live.answer(settings, lambda _: tasks, draw, own_first=True)
