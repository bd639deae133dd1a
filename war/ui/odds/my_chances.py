"""The figures of "My chances", in the order of the screen."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial

import htpy as h

from war.analysis import words
from war.analysis.findings import Findings
from war.analysis.odds import chances, curve_words
from war.analysis.odds.curves import Curve
from war.analysis.odds.question import Question
from war.analysis.odds.rarity import rarity
from war.game.cards import SEATS
from war.game.describe import count_of, paragraph
from war.game.reproduce import Recipe, reproduce
from war.game.rules import effective, hand_sizes
from war.runs.run import Run
from war.ui import controls, parts, provenance, rule_controls
from war.ui.exhibits import Source
from war.ui.links import as_typed
from war.ui.odds import plots, traces
from war.ui.odds.wording import seated, worded
from war.ui.screen import Answer
from war.ui.settings import Settings

TITLE = "What are my chances?"
WAITING = {
    "holds": "Tap or type the cards that you know you have. The rest of your hand is left to chance.",
    "seen": "Tap or type the cards that you turned up, in order. The rest of your hand is left to chance.",
    "hand": "Tap or type every card that you have. All the others are played against you.",
}


@dataclass(frozen=True)
class MyChances:
    """`told` is what is known, as the keywords of `war.odds`."""

    settings: Settings
    told: Mapping[str, object]
    question: Question
    findings: Findings
    curve: Curve
    running: bool

    def figures(self) -> Answer:
        return Answer(
            lead=[self._answer(), self.chart(), self._time()],
            rest=[self.cards(), self.outcomes(), self.small_print(TITLE)],
        )

    @cached_property
    def _rules(self) -> str:
        run = self.question.run
        return seated(paragraph(run.rules, run.own_pack, run.dealing.sizes))

    @cached_property
    def _recipe(self) -> Recipe:
        run, settings = self.question.run, self.settings
        name, times = "odds" if self.told else "simulate", {n: settings[n] for n in ("minutes", "pace")}
        return reproduce(name, run.rules, **self.told, games=run.games, seed=run.seed, **times)

    @cached_property
    def _source(self) -> Source:
        """A picture stands alone, so it says what was known."""
        question, run, games = self.question, self.question.run, self.findings.games
        cards = question.named or (question.hands[0] if question.hands else ())
        which = f" ({question.dealing.pack.names(cards)})" if cards else ""
        you = f"You play with {chances.condition(question)}{which}. " if self.told else ""
        return Source(
            self.settings,
            f"{you}{self._rules}",
            f"{curve_words.games_behind(self.curve)}, seed {run.seed}",
            f"{provenance.stem(run.rules, run.seed, games)}_{_slug(question)}",
            self.running,
            self._recipe.command,
        )

    @property
    def _rests_on(self) -> str:
        return f"The chart rests on {curve_words.games_behind(self.curve)}."

    def _answer(self) -> h.Node:
        """The headline stands alone, so that a phone can keep it in sight."""
        question, found = self.question, self.findings
        said = [chances.answer(question, found), chances.in_time(question, found, self.settings["minutes"])]
        follows = chances.about_wins(question, found) if self.told else WAITING[question.mode]
        yours = rule_controls.changed(effective(self.settings.rules, question.run.own_pack), "Your rules")
        return [
            h.div(class_="war-pinned", data_key="answer")[parts.answer(" ".join(filter(None, said)))],
            parts.notice(*question.notices),
            follows and h.p(class_="war-follows", data_key="follows")[follows],
            parts.asides(self._only_some(), yours),
        ]

    def _only_some(self) -> h.Node:
        """A short hand is often meant as the cards that stood out in a full one."""
        question, dealt = self.question, hand_sizes(self.settings.rules)[0]
        if self.told.keys() & set(SEATS) != {"a"} or question.dealing.a_size >= dealt:
            return None
        changes = {"a": None, "in_order": None, "holds": self.told["a"]}
        offer = controls.button(f"These are only some of my {dealt}", changes, waits=True)
        return h.p["That counts them as all the cards you have. ", offer]

    def _time(self) -> h.Node:
        """A deadline comes from "How much longer?" or from a link. It can be changed here."""
        settings, said = self.settings, chances.time_left(self.question, self.findings)
        deadline = settings["minutes"] and controls.number("minutes", settings.options["minutes"])
        return [
            h.p(class_="war-follows", data_key="time")[said],
            parts.asks(parts.row(deadline, rule_controls.pace("war-small war-inline"))),
        ]

    def chart(self) -> h.Node:
        curve = self.curve
        dotted = traces.is_rough(curve.shares) and not plots.has_bars(curve)
        notes = [dotted and traces.ABOUT_DOTS, curve.slow and self._rests_on]
        return self._source.chart(
            "chances",
            curve_words.title(curve),
            plots.across(curve, self._links()),
            lambda: worded(self.settings, curve_words.table(curve)),
            topic=f"by-{curve.across.replace(' ', '-')}",
            below=[parts.note(note) for note in notes if note],
        )

    def _links(self) -> list[str] | None:
        """Tapping a point asks about it."""
        question, curve = self.question, self.curve
        if question.mode == "hand" or question.named:
            return None
        cases = [
            question.dealing.pack.name(int(value)) if curve.across in curve_words.BY_CARD else value
            for value in curve.shares
        ]
        known = {"mode": question.mode, "aces": question.aces, "played": self.settings.given.get("played")}
        return [self.settings.href("odds", **known | {question.mode: case}) for case in cases]

    def outcomes(self) -> h.Node:
        """Folded away, since the answer has given the one that was asked about."""
        found = self.findings
        if not (tiles := chances.tiles(self.question, found)):
            return None
        title = f"How the {count_of(found.games, 'game') if found.games > 1 else 'game'} came out"
        exhibit = partial(
            self._source.figures,
            "odds",
            title,
            parts.tiles(tiles),
            lambda: worded(self.settings, chances.table(found)),
        )
        return parts.fold(self.settings, "outcomes", "Every outcome", exhibit, holds=["odds"])

    def cards(self) -> h.Node:
        question, pack = self.question, self.question.dealing.pack
        link, rare = sample_game(self.settings, question.run), rarity(question)
        return h.div(class_="war-cards", data_key="cards")[
            [parts.hand(name, seat, pack, cards) for name, seat, cards in chances.known_cards(question)],
            rare and h.p[rare],
            parts.row(parts.link("Watch a sample game", link, kind="war-button")),
        ]

    def small_print(self, title: str) -> h.Node:
        method = [chances.method(self.question), words.pace(self.findings.pace)]
        return [
            parts.rules_now(self._rules),
            parts.note(" ".join(filter(None, [*method, self._rests_on]))),
            parts.reproduce(title, self._recipe),
        ]


def sample_game(settings: Settings, run: Run) -> str:
    """Replay's address for the run's first game. Typed cards take their shuffles from the seed's game 1."""
    deal = replace(run.dealing.deal(run.seed, 1), numbered=run.dealing.pack.numbered)
    return settings.href("replay", rules=run.rules, mode="own", **as_typed(deal))


def _slug(question: Question) -> str:
    """What is known, for a file's name. Cards are too long for one, so they give a fingerprint."""
    if question.hands or question.named:
        return f"hand-{hashlib.sha256(repr(question.dealing).encode()).hexdigest()[:8]}"
    cards = question.dealing.a_size if question.mode == "cards" else None
    facts = {"cards": cards, "aces": question.aces, "weight": question.weight}
    known = {name: value for name, value in facts.items() if value is not None}
    return "_".join(provenance.file_words(known)) or "any-hand"
