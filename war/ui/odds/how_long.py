"""How much longer: the time left, then who is likely to win, then what to change if it may run late."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import htpy as h

from war.analysis import time_left, words
from war.analysis.findings import Findings
from war.analysis.lengths import cards_within
from war.analysis.odds import how_long
from war.analysis.odds.cases import cases_for
from war.analysis.odds.curves import curve_for
from war.analysis.odds.question import Question, ask
from war.analysis.stats import as_arrays
from war.analysis.time_left import TimeLeft
from war.game.describe import paragraph
from war.game.fast.dealing import possible_cards
from war.game.options import as_text
from war.game.reproduce import reproduce
from war.game.rules import pack_of
from war.runs.scheduler import Progress
from war.ui import charts, controls, live, parts, provenance, rule_controls
from war.ui.charts import GREEN, GREY, axis, line
from war.ui.exhibits import Source
from war.ui.odds.deadline import Deadline, Part
from war.ui.odds.my_chances import MyChances
from war.ui.odds.traces import HEIGHT
from war.ui.screen import Answer
from war.ui.settings import Settings

TITLE = "How much longer?"


@dataclass(frozen=True)
class HowLong:
    settings: Settings

    @cached_property
    def told(self) -> dict[str, Any]:
        """The count, if there is one, as the keywords of `war.odds`. Aces alone go with half the pack."""
        cards, aces = self.settings["cards"], self.settings["aces"]
        half = len(pack_of(self.settings.rules).cards) // 2
        return {} if cards is None and aces is None else {"cards": cards or half, "aces": aces}

    @property
    def played(self) -> float:
        """A count says more than the time does, so it decides."""
        return 0 if self.told else self.settings["played"] or 0

    @property
    def can_count(self) -> bool:
        """Whether the other player must hold whatever the visitor does not."""
        return self.settings.rules.players == 2 and not self.settings.rules.loses_cards

    def controls(self) -> h.Node:
        options, rules, pack = self.settings.options, self.settings.rules, pack_of(self.settings.rules)
        boxes = {"played": options["played"], "minutes": options["minutes"]}
        if self.can_count or self.told:
            boxes["cards"] = replace(options["cards"], span=(1, possible_cards(pack)[-1]))
            boxes["aces"] = replace(options["aces"], label=f"My {pack.top_cards}", span=(0, rules.suits))
        # An address that names only the count would leave this question when that is emptied.
        stay = {"played": 0} if self.settings["played"] is None else None
        return h.div(class_="war-times", data_key="boxes")[
            [
                controls.number(name, option, also=stay, placeholder="optional" if name != "played" else "0")
                for name, option in boxes.items()
            ]
        ]

    def answer(self) -> Answer:
        settings, run, pace = self.settings, self.settings.run, self.settings["pace"]
        question = ask(run, **self.told) if self.told else Question("aces", run)
        cases = cases_for(question, settings.most_games) if self.told else None
        late = how_long.LateRun(run.rules, run.seed, run.games, cards=cards_within(self.played, pace))
        for_winner = cases.tasks if cases else [] if run.is_even else [late]
        deadline = Deadline(settings, question.run, self.told, self.played) if settings["minutes"] else None

        def draw(progress: Progress) -> Answer:
            (summary, *results), running = progress.results, progress.running
            left = TimeLeft(Findings(question.run, summary, pace), self.played)
            won, changed = results[: len(for_winner)], results[len(for_winner) :]
            in_time = deadline.figures(left, changed, running) if deadline and left.share.count else Part()
            if cases:
                curve = curve_for(question, left.findings.outcomes["a"], cases, won)
                known = _by_count(MyChances(settings, self.told, question, left.findings, curve, running))
            else:
                known = self._by_time(left, Findings(late, won[0]) if won else None, running)
            return self._figures(how_long.headline(question, left), left, known, in_time)

        tasks = [question.run, *for_winner, *(deadline.tasks if deadline else ())]
        return live.answer(settings, lambda _: tasks, draw, own_first=True)

    def _figures(self, headline: str, left: TimeLeft, known: Part, in_time: Part) -> Answer:
        """The headline stands alone, so that a phone can keep it in sight."""
        about_time = [time_left.spread(left), time_left.never_ends(left), self._assumed()]
        said = {"time": " ".join(filter(None, about_time)), "winner": known.says, "deadline": in_time.says}
        small, options = "war-small war-inline", self.settings.options
        how_sure = in_time.chart and controls.choice("sure", options["sure"], labelled=True, kind=small)
        return Answer(
            lead=[
                h.div(class_="war-pinned", data_key="answer")[parts.answer(headline)],
                [h.p(class_="war-follows", data_key=key)[text] for key, text in said.items() if text],
                rule_controls.yours(self.settings),
                in_time.chart or known.chart,
                parts.asks(parts.row(rule_controls.pace(small), how_sure)),
            ],
            rest=[in_time.rest, in_time.chart and known.chart, known.rest],
        )

    def _assumed(self) -> str | None:
        if self.told and self.settings["cards"] is None:
            return "With no count of your cards, the hands are taken to be level."
        return (
            "That goes by the count, not the time played." if self.told and self.settings["played"] else None
        )

    def _by_time(self, left: TimeLeft, late: Findings | None, running: bool) -> Part:
        settings, run, pace = self.settings, left.findings.run, left.findings.pace
        rules, games = f"{paragraph(run.rules)} {words.pace(pace)}", left.findings.games
        times = {"played": self.played or None, "minutes": settings["minutes"], "pace": pace}
        recipe = reproduce("simulate", run.rules, games=run.games, seed=run.seed, **times)
        stem, played = provenance.stem(run.rules, run.seed, games), f"{left.findings.played}, seed {run.seed}"
        source = Source(settings, rules, played, stem, running, recipe.command)
        winner = how_long.late_winners(late) if left.share.count and (late or self.played) else None
        if winner and self.played and self.can_count:
            winner += " Count your cards to see who is ahead."
        return Part(
            winner, _time_left(source, left), [parts.rules_now(rules), parts.reproduce(TITLE, recipe)]
        )


def _by_count(mine: MyChances) -> Part:
    rest = [mine.cards(), mine.outcomes(), mine.small_print(TITLE)]
    return Part(how_long.favourite(mine.findings), mine.chart(), rest)


def _time_left(source: Source, own: TimeLeft) -> h.Node:
    if not (points := how_long.by_time_played(own)):
        return None
    played = [left.played for left in points]
    typical, low, high = as_arrays(left.median for left in points).round(3)
    slow = as_arrays(left.nine_in_ten for left in points)[0].round(3)
    tooltip = "After %{x} minutes: %{y:.1f} more<extra></extra>"
    ending = " that ends" * bool(own.findings.not_ended.count)
    traces = [
        charts.band(played, low, high, GREEN),
        line(played, typical, f"A typical game{ending}", GREEN, showlegend=True, hovertemplate=tooltip),
        line(played, slow, "9 in 10 are over by", GREY, "dash", showlegend=True, hovertemplate=tooltip),
    ]
    x = axis("Minutes played", showgrid=False, rangemode="tozero")
    now = [charts.upright(own.played, "Now", dash="dot")] if own.played else []
    chart = charts.chart(traces, x, axis("Minutes still to go", rangemode="tozero"), HEIGHT, shapes=now)
    title, topic = "The time left, by the time played", f"time-left-at-{as_text(own.findings.pace)}s"
    return source.chart("time-left", title, chart, lambda: how_long.table(points), topic=topic)
