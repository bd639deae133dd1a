"""Replay's figures, in the order of the screen. Whatever tells of the ending goes through `Viewing.told`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import BinaryIO, TextIO

import htpy as h

from war.analysis import words
from war.analysis.replay.chances import MOST_GAMES, TurningPoint, turning_point
from war.deals import log
from war.deals.saved import write_file
from war.game.cards import SEATS, Hand, seat_name
from war.game.describe import count_of, paragraph
from war.game.recording import Game, Recording
from war.game.reproduce import Recipe, reproduce
from war.game.rules import effective, features
from war.ui import controls, downloads, parts, provenance, rule_controls
from war.ui.exhibits import Source
from war.ui.links import as_typed
from war.ui.replay import plots
from war.ui.replay.card_table import table_data
from war.ui.replay.choosing import Choice
from war.ui.replay.recordings import RECORDINGS
from war.ui.replay.viewing import Behind, Viewing
from war.ui.settings import File, Settings

LONGEST_LOG_SHOWN = 5_000
CHANCES = (
    f"Each point plays the hands then held, shuffled, up to {MOST_GAMES:,} times, and leaves out any game "
    "that nobody won. Shading is the 95% interval."
)
NO_CHANCES = (
    "The chance of winning is not drawn. Under these rules it depends on what has been counted so far, "
    "and not only on the cards held."
)


def write_log(game: Game, write: Callable[[Recording, TextIO], None], file: BinaryIO) -> None:
    """A download may wait in a queue, so it holds the game and not its recording.

    Each write, even an empty one, lets the host stop the work.
    """
    recording = RECORDINGS.finished(game, lambda: file.write(b""))
    downloads.as_utf8(partial(write, recording))(file)


def _signed(value: float) -> str:
    return f"{'+' * (value > 0)}{words.plain(value, 2)}"


@dataclass(frozen=True)
class Sections:
    settings: Settings
    choice: Choice
    viewing: Viewing
    behind: Behind

    @property
    def game(self) -> Game:
        return self.viewing.game

    @property
    def recording(self) -> Recording:
        return self.viewing.recorded.recording

    @property
    def _stem(self) -> str:
        game = self.game
        which = f"game-{game.number}" if self.choice.dealt else f"deal-{game.fingerprint}"
        return f"{provenance.stem(game.rules, game.seed)}_{which}"

    @cached_property
    def source(self) -> Source:
        game, rules = self.game, paragraph(self.game.rules, self.choice.own_pack)
        games = f"Game {game.number:,}{'' if self.choice.dealt else ' of this deal'}, seed {game.seed}"
        return Source(self.settings, rules, games, self._stem, command=self._recipe.command)

    def status(self) -> h.Node:
        recorded = self.viewing.recorded
        doing = "Waiting for other long games" if recorded.queued else "Playing it through"
        return (
            self.viewing.running
            and h.span(class_="war-status war-running")[f"{doing}: {count_of(recorded.turns, 'turn')} so far"]
        )

    def answer(self) -> h.Node:
        name = f"Game {self.game.number:,}. " if self.choice.dealt else ""
        if self.viewing.told:
            said = self.viewing.recorded.ending
        elif self.viewing.ending_asked:
            said = "This is a long game. Playing it through…"
        else:
            said = "Watch what happens." if self.settings["mode"] == "example" else "Who will win?"
        warnings = [h.b[warning] for warning in self.choice.warnings]
        return parts.answer(f"{name}{said}", self._upset(), *warnings)

    def _upset(self) -> str | None:
        told, summary, deal = self.viewing.told, self.behind.summary, self.recording.deal
        if not told or not summary or summary.notable_games().get("upset") != self.game.number:
            return None
        seat, short = SEATS.index(str(told.outcome)), -summary.records["upset"].score / deal.players
        return (
            f"The biggest upset of {count_of(summary.games, 'game')}: no winner was dealt a weaker hand. "
            f"{seat_name(seat)}'s cards added up to {words.plain(short, 2)} less than an even share, with "
            f"{deal.hands[seat].count(deal.pack.highest) or 'none'} of the {deal.pack.top_cards}."
        )

    def card_table(self) -> h.Node:
        speeds = list(self.settings.options["speed"].choices)
        return parts.element("table", "table", table_data(self.viewing, speeds, self.settings["hands"]))

    def proof(self) -> h.Node:
        if not self.viewing.told or not (loop := self.viewing.loop):
            return None
        turns = (loop.start, loop.stop)
        names = [f"After turn {turn:,}" if turn else "At the deal" for turn in turns]
        buttons = [
            controls.button(
                name, {"turn": turn, "hands": True, "reveal": True}, waits=True, data_to_table=True
            )
            for name, turn in zip(names, turns, strict=True)
        ]
        positions = [
            h.div[h.h3[name], self._hands(self.recording.table_after(turn).hands)]
            for name, turn in zip(names, turns, strict=True)
        ]
        no_wars = (
            " No war is won between them."
            if effective(self.game.rules, self.game.deal.pack).war_limit
            else ""
        )
        return h.section(class_="war-below war-proof", data_key="proof")[
            h.h2["Why it never ends"],
            parts.row(h.span["See it on the table:"], buttons),
            h.p[
                "These rules leave nothing to chance, so the same hands always lead to the same play. "
                "These two positions are identical, card for card, whatever trick led to each. So the "
                f"{count_of(turns[1] - turns[0], 'turn')} between them repeat for ever.{no_wars}"
            ],
            parts.columns(*positions),
        ]

    def _hands(self, hands: Iterable[Iterable[int]]) -> h.Node:
        held: list[Hand] = list(map(tuple, hands))
        pack = self.recording.deal.pack
        return [parts.hand(seat_name(seat), SEATS[seat], pack, hand) for seat, hand in enumerate(held)]

    def charts(self) -> h.Node:
        return self.viewing.begun and parts.columns(self._cards_held(), self._chance(), key="charts")

    def _cards_held(self) -> h.Node:
        told, held = self.viewing.told, plots.CardsHeld(self.viewing)
        title = "Who held the cards" if told else "Who holds the cards"
        thinned = held.is_thinned and "Of so many turns, the chart and its table keep the highs and lows. "
        hint = "Press a chart to take the table there." if told else "It grows as the game is played."
        below = parts.note(thinned, not self.settings["only"] and h.span(class_="war-screen")[hint])
        table = held.table if told else None
        return self.source.chart(
            "outline", title, held.chart(), table, script="timeline", topic="cards-held", below=below
        )

    def _chance(self) -> h.Node:
        told, behind, two = self.viewing.told, self.behind, self.game.deal.players == 2
        if not behind.chances:
            return parts.note(NO_CHANCES)
        curves = behind.chances.curves(self.recording)
        point = turning_point(curves, told) if told and behind.whole else None
        why = "There was no time for the rest. " if behind.progress.out_of_time else "Working it out… "
        return replace(self.source, running=not behind.whole, command=None).chart(
            "chance",
            "A's chance of winning" if two else "Each player's chance of winning",
            plots.chance_chart(self.viewing, curves, point),
            partial(plots.chance_table, curves) if told else None,
            script="timeline",
            below=[point and self._way_to(point), parts.note(not behind.whole and why, CHANCES)],
        )

    def _way_to(self, point: TurningPoint) -> h.Node:
        there = {"turn": point.turn, "reveal": True}
        go = controls.button(f"Go to turn {point.turn:,}", there, waits=True, data_to_table=True)
        return parts.row(h.b[point.said], not self.settings["only"] and go)

    def note(self) -> h.Node:
        return self.choice.note and h.p(data_key="note")[self.choice.note]

    def rules_now(self) -> h.Node:
        return parts.rules_now(self.source.rules)

    def tiles(self) -> h.Node:
        if not (told := self.viewing.told):
            return None
        time = (
            "Time to the first repeat" if self.viewing.loop else "Time",
            words.duration(told.cards_laid * self.settings["pace"]),
            "at your pace" if told.reason else "and no end",
        )
        deepest = f"the deepest had {count_of(max(told.depths), 'tie')}" if told.wars else ""
        ties = ("Wars", f"{told.wars:,}", deepest)
        if told.features.loses_cards:
            lost = sum(told.deal.sizes) - sum(held[-1] for held in told.holds)
            ties = ("Ties", f"{told.wars:,}", f"put {count_of(lost, 'card')} aside" if lost else "")
        return [parts.tiles([time, *[ties] * told.features.has_ties]), rule_controls.pace("war-small")]

    def _deal_tiles(self) -> Iterator[tuple[str, str, str]]:
        deal, pack, told = self.recording.deal, self.recording.deal.pack, self.viewing.told
        if features(self.game.rules, self.choice.own_pack).weight_varies:
            if card := plots.lone_top_card(pack):
                holders = (seat_name(seat) for seat, hand in enumerate(deal.hands) if pack.highest in hand)
                yield "Highest card", card, next((f"dealt to {holder}" for holder in holders), "set aside")
            else:
                yield (
                    f"A's {pack.top_cards}",
                    f"{deal.aces} of {pack.cards.count(pack.highest)}",
                    "at the deal",
                )
            yield "Deck weight", _signed(deal.weight), "A's cards, against an even share"
        if told:
            yield "Initial advantage", _signed(told.advantage), "A's lead on the first pass"

    def deal(self) -> h.Node:
        game, deal, tiles = self.game, self.recording.deal, list(self._deal_tiles())
        typed = {"mode": "own", "open": "editor", **as_typed(deal)}
        href = self.settings.href("replay", rules=game.rules, game=game.number, **typed)
        aside = deal.aside and parts.hand("Set aside", "aside", deal.pack, deal.aside)
        cards = parts.details("The deal", h.div[self._hands(deal.hands), aside], tiles and parts.tiles(tiles))
        edit = self.settings["mode"] != "own" and parts.link("Edit this deal", href, kind="war-button")
        return h.section(class_="war-deal", data_key="deal")[cards, edit]

    def whole_log(self) -> h.Node:
        if not (told := self.viewing.told):
            return None
        return parts.fold(self.settings, "log", "The log, turn by turn", partial(self._log, told))

    def _log(self, told: Recording) -> h.Node:
        whole = told.turns <= LONGEST_LOG_SHOWN
        turns = range(told.turns + 1) if whole else self.viewing.window
        entries = log.lines(turn for turn, _ in self.viewing.played(turns) if turn)
        text = "\n".join(log.sentence(entry, told) for entry in entries)
        return [
            not whole
            and parts.note(f"Turns {max(turns[0], 1):,} to {turns[-1]:,}, around the one on the table."),
            h.p(class_="war-whole-log", tabindex=0)[text],
        ]

    @property
    def _deal_file(self) -> str:
        return f"{self._stem}_deal.txt"

    @cached_property
    def _recipe(self) -> Recipe:
        """Typed hands cannot name the cards that are set aside, so such a deal is opened from its file."""
        deal, rules, seed, number = self.game
        own = {"file": self._deal_file} if deal.aside else as_typed(deal)
        return reproduce("replay", rules, game=number, seed=seed, **({} if self.choice.dealt else own))

    def data(self) -> h.Node:
        deal = write_file(*self.game).encode()
        file = File(self._deal_file, lambda file: file.write(deal))
        return h.section(class_="war-screen war-take", data_key="take")[
            h.h2["Take the game"],
            parts.row(downloads.link(self.settings, "deal.txt", "The deal", file), self._logs()),
            parts.reproduce(self.source.games, self._recipe),
        ]

    def _logs(self) -> h.Node:
        recorded, wars = self.viewing.recorded, self.recording.wars * self.recording.features.has_wars
        rows = recorded.turns + wars if recorded.ending else None
        if rows and rows > downloads.MOST_ROWS:
            why = f"This log has {rows:,} rows, and the most here is {downloads.MOST_ROWS:,}."
            downloads.refuse(self.settings, why, "log.txt", "log.csv")
            if self.viewing.told:
                return parts.note(f"{why} The command under “Reproduce this” writes it all.")
        if not rows or rows > downloads.MOST_ROWS:
            return parts.note("The log follows once the ending is shown.")
        links = []
        for label, kind, write in (("text", "txt", log.write_text), ("CSV", "csv", log.write_csv)):
            name, large = f"{self._stem}_log.{kind}", rows > downloads.SMALL_ROWS
            file = File(name, partial(write_log, self.game, write), large)
            links.append(downloads.link(self.settings, f"log.{kind}", f"The log ({label})", file))
        return links
