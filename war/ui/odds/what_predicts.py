"""The figures of "What predicts the winner", in the order of the screen."""

from dataclasses import dataclass

import htpy as h

from war.analysis import tables
from war.analysis.findings import Findings
from war.analysis.odds import curve_words, league, weight_line
from war.analysis.odds.curves import Curve, among_won
from war.analysis.odds.predictors import Predictions
from war.analysis.odds.weight_line import WeightLine
from war.game.describe import count_of, paragraph
from war.ui import parts, provenance, rule_controls
from war.ui.exhibits import Source
from war.ui.odds import plots
from war.ui.odds.wording import worded
from war.ui.screen import Answer
from war.ui.settings import Settings

TITLE = "What predicts the winner?"
STILL_PLAYING = "Playing the games to fit on…"
WON = "Chances are shares of the games that someone won."


@dataclass(frozen=True)
class WhatPredicts:
    """`by_weight` is over the games that someone won. Until `fitted`, the predictors' games are in play."""

    settings: Settings
    findings: Findings
    by_weight: Curve
    predictions: Predictions | None
    fitted: bool
    running: bool

    def figures(self) -> Answer:
        run, found = self.findings.run, self.predictions
        if found:
            answer = parts.answer(league.leader(found), league.beside_the_leader(found))
        else:
            answer = parts.answer(league.too_few(run.dealing.pack) if self.fitted else STILL_PLAYING)
        return Answer(
            lead=[answer, rule_controls.yours(self.settings), found and self._league(found)],
            rest=[
                found and [_rule_of_thumb(found), self._card_values(found)],
                parts.fold(
                    self.settings,
                    "by-hand",
                    "By deck weight and by " + run.dealing.pack.top_cards,
                    self._by_hand,
                    holds=["weight-curve", "aces"],
                ),
                parts.rules_now(paragraph(run.rules)),
                parts.reproduce(TITLE, None),
            ],
        )

    def _source(self, games: str) -> Source:
        run = self.findings.run
        rules, stem = paragraph(run.rules), provenance.stem(run.rules, run.seed, self.findings.games)
        return Source(self.settings, f"{rules} {WON}", f"{games}, seed {run.seed}", stem, self.running)

    def _league(self, found: Predictions) -> h.Node:
        games = f"Fitted on {found.fitted_on:,} games and scored on {found.tested_on:,} others"
        method = (
            f"{games}. The initial advantage is your lead in turns after once through the hand. "
            "The Brier score is the mean squared miss of the chance given, so lower is better."
        )
        scores = parts.details(
            "Margins and Brier scores", parts.grid(league.HEADINGS, league.rows(found)), parts.note(method)
        )
        return self._source(games).chart(
            "predictors",
            "How often each predictor picks the winner",
            plots.league(found),
            lambda: league.table(found),
            below=scores,
        )

    def _card_values(self, found: Predictions) -> h.Node:
        method = (
            "A logistic fit of winning on the count of each rank. A hand's size is fixed, so each card "
            f"is valued against holding the {found.pack.name(found.reference)} instead, at even odds. The "
            "dashed line is deck weight's own scale, fitted the same way."
        )
        return self._source(f"Fitted on {found.fitted_on:,} games").chart(
            "card-values",
            league.card_title(found),
            plots.card_values(found),
            lambda: league.card_table(found),
            below=[h.p[league.best_card(found)], parts.note(method)],
        )

    def _by_hand(self) -> h.Node:
        return [self._weight(), self._aces()]

    def _weight(self) -> h.Node:
        if not self.by_weight.shares:
            return h.p(data_key="nobody")["Nobody won a game, so there is no chance of winning to show."]
        pack = self.findings.run.dealing.pack
        found = WeightLine(self.by_weight, self.findings.weight.line)
        method = (
            "Deck weight is how much stronger your hand is than an even share. Every weight gets the same "
            "number of games here, however rare it is. The straight line is fitted to ordinary deals, as in "
            f"Haqq-Misra's article, and the lower panel counts the deals of each weight exactly. {WON}"
        )
        weights = self.by_weight.values.tolist()
        address = self.settings.href("odds", mode="weight", weight=weights[2 * len(weights) // 3])
        own = parts.link("Try your own deck weight", address)
        games = sum(share.total for share in self.by_weight.shares.values())
        return self._source(count_of(games, "game")).chart(
            "weight-curve",
            "Deck weight, from end to end",
            plots.weight_curve(found),
            lambda: worded(self.settings, weight_line.table(found)),
            below=[
                h.p[weight_line.sentence(found), " ", weight_line.rarest(pack), " ", own],
                parts.note(method),
            ],
        )

    def _aces(self) -> h.Node:
        if not self.findings.seats:
            return None
        found = among_won(self.by_weight.question, "aces", self.findings.summary)
        return self._source(count_of(self.findings.games, "game")).chart(
            "aces",
            curve_words.title(found),
            plots.across(found),
            lambda: worded(self.settings, tables.wins(self.findings.aces)),
        )


def _rule_of_thumb(found: Predictions) -> h.Node:
    return h.p(data_key="rule of thumb")[h.b["A rule of thumb for the table. "], league.rule_of_thumb(found)]
