"""The figures of "My chances", in the order of the screen."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import htpy as h

from war.analysis import sentences
from war.analysis.findings import Findings
from war.analysis.odds import chances, curve_words
from war.analysis.odds.curves import Curve
from war.analysis.odds.question import Question
from war.game.cards import SEATS
from war.game.describe import count_of, paragraph
from war.game.options import as_text
from war.runs.run import Run
from war.ui import parts, provenance
from war.ui.exhibits import Source
from war.ui.links import as_typed
from war.ui.odds import plots
from war.ui.settings import Settings


@dataclass(frozen=True)
class MyChances:
    settings: Settings
    question: Question
    findings: Findings
    curve: Curve
    running: bool

    @cached_property
    def rules(self) -> str:
        run = self.question.run
        return paragraph(run.rules, run.own_pack, run.dealing.sizes)

    @cached_property
    def source(self) -> Source:
        """A picture stands alone, so it says what was known."""
        question, run, games = self.question, self.question.run, self.findings.games
        cards = question.named or (question.hands[0] if question.hands else ())
        which = f" ({question.dealing.pack.names(cards)})" if cards else ""
        you = f"You are A, with {chances.condition(question)}{which}. " if self.curve.own else ""
        return Source(
            self.settings,
            f"{you}{self.rules}",
            f"{curve_words.games_behind(self.curve)}, seed {run.seed}",
            f"{provenance.stem(run.rules, run.seed, games)}_{_slug(question)}",
            self.running,
        )

    def answer(self) -> h.Node:
        """The headline stands alone, so that a phone can keep it in sight."""
        question, found = self.question, self.findings
        waiting = not self.curve.own and "Tap or type your cards to see how that changes. Any number will do."
        return [
            h.div(class_="war-pinned", data_key="answer")[parts.answer(chances.answer(question, found))],
            parts.notice(*question.notices),
            h.p(class_="war-follows", data_key="follows")[
                waiting or " ".join(chances.follow_ups(question, found))
            ],
        ]

    def chart(self) -> h.Node:
        found = self.curve
        chart = plots.across(found, self._links())
        topic = found.across.replace(" ", "-")
        below = plots.is_dotted(found) and parts.note(plots.ABOUT_DOTS)
        return self.source.chart(
            "chances",
            curve_words.title(found),
            chart,
            lambda: curve_words.table(found),
            topic=f"by-{topic}",
            below=below,
        )

    def _links(self) -> list[str] | None:
        """Tapping a point asks about it."""
        question, curve = self.question, self.curve
        if question.mode == "hand" or question.named:
            return None
        cases = [
            question.dealing.pack.name(int(value)) if question.mode == "seen" else value
            for value in curve.values.tolist()
        ]
        return [
            self.settings.href("odds", **{"mode": question.mode, "aces": question.aces, question.mode: case})
            for case in cases
        ]

    def about_the_hand(self) -> h.Node:
        said = [curve_words.head_start(self.curve), chances.rarity(self.question)]
        return [h.p(data_key=f"about {place}")[sentence] for place, sentence in enumerate(said) if sentence]

    def outcomes(self) -> h.Node:
        found = self.findings
        if not (tiles := chances.tiles(self.question, found)):
            return None
        title = (
            f"How the {count_of(found.games, 'game')} came out"
            if found.games > 1
            else "How the game came out"
        )
        return self.source.figures("odds", title, parts.tiles(tiles), lambda: chances.table(found))

    def cards(self) -> h.Node:
        question, pack = self.question, self.question.dealing.pack
        known = [
            (f"{seat.upper()}'s hand", seat, hand) for seat, hand in zip(SEATS, question.hands, strict=False)
        ]
        known += [("A's first cards", "a", question.named)] if question.named else []
        link = sample_game(self.settings, question.run)
        return h.div(class_="war-cards", data_key="cards")[
            [parts.hand(name, seat, pack, cards) for name, seat, cards in known],
            parts.row(parts.link("Watch a sample game", link, kind="war-button")),
        ]

    def small_print(self) -> h.Node:
        method = [chances.method(self.question), sentences.pace(self.findings)]
        chart = f"The chart rests on {curve_words.games_behind(self.curve)}."
        return [
            parts.rules_now(self.rules),
            parts.note(" ".join(filter(None, [*method, chart]))),
        ]


def sample_game(settings: Settings, run: Run) -> str:
    """Replay's address for the run's first game. Typed cards take their shuffles from the seed's game 1."""
    return settings.href("replay", rules=run.rules, mode="own", **as_typed(run.dealing.deal(run.seed, 1)))


def _slug(question: Question) -> str:
    """What is known, for a file's name. Cards are too long for one, so they give a fingerprint."""
    if question.hands or question.named:
        return f"hand-{hashlib.sha256(repr(question.dealing).encode()).hexdigest()[:8]}"
    cards = question.dealing.a_size if question.mode == "cards" else None
    known = {"cards": cards, "aces": question.aces, "weight": question.weight}
    return (
        "_".join(f"{name}-{as_text(value)}" for name, value in known.items() if value is not None)
        or "any-hand"
    )
