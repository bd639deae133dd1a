"""Replay's figures, in the order of the screen. Whatever tells of the ending goes through `Viewing.told`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import BinaryIO, TextIO

import htpy as h

from war.analysis import words
from war.deals import log
from war.deals.saved import write_file
from war.game.cards import SEATS, Hand, seat_name
from war.game.describe import count_of, paragraph
from war.game.recording import Game, Recording
from war.ui import controls, downloads, parts, provenance
from war.ui.exhibits import Source
from war.ui.links import as_typed
from war.ui.replay.card_table import table_data
from war.ui.replay.choosing import Choice
from war.ui.replay.outline import Outline, lone_top_card
from war.ui.replay.recordings import RECORDINGS
from war.ui.replay.viewing import Viewing
from war.ui.settings import File, Settings

LONGEST_LOG_SHOWN = 5_000


def write_log(game: Game, write: Callable[[Recording, TextIO], None], file: BinaryIO) -> None:
    """Each write, even an empty one, lets the host stop the work."""
    recording = RECORDINGS.finished(game, lambda: file.write(b""))
    downloads.as_utf8(partial(write, recording))(file)


def _signed(value: float) -> str:
    return f"{'+' * (value > 0)}{words.plain(value, 2)}"


@dataclass(frozen=True)
class Sections:
    settings: Settings
    choice: Choice
    viewing: Viewing

    @property
    def game(self) -> Game:
        return self.viewing.game

    @cached_property
    def source(self) -> Source:
        game, dealt = self.game, self.choice.dealt
        which = f"game-{game.number}" if dealt else f"deal-{game.fingerprint}"
        return Source(
            self.settings,
            paragraph(game.rules, self.choice.own_pack),
            f"Game {game.number:,}{'' if dealt else ' of this deal'}, seed {game.seed}",
            f"{provenance.stem(game.rules, game.seed)}_{which}",
        )

    def status(self) -> h.Node:
        recorded = self.viewing.recorded
        doing = "Waiting for other long games" if recorded.queued else "Playing it through"
        return (
            self.viewing.running
            and h.span(class_="war-status war-running")[f"{doing}: {count_of(recorded.turns, 'turn')} so far"]
        )

    def answer(self) -> h.Node:
        name = f"Game {self.game.number:,}. " if self.choice.dealt else ""
        if told := self.viewing.told:
            said = told.ending
        elif self.viewing.ending_asked:
            said = "This is a long game. Playing it through…"
        else:
            said = "Watch what happens." if self.settings["mode"] == "example" else "Who will win?"
        return parts.answer(name + said, *[h.b[warning] for warning in self.choice.warnings])

    def card_table(self) -> h.Node:
        speeds = list(self.settings.options["speed"].choices)
        return parts.element("table", "table", table_data(self.viewing, speeds, self.settings["hands"]))

    def proof(self) -> h.Node:
        told = self.viewing.told
        if not told or told.cycle_start is None:
            return None
        turns = (told.cycle_start, told.turns)
        names = [f"After turn {turn:,}" if turn else "At the deal" for turn in turns]
        buttons = [
            controls.button(
                name, {"turn": turn, "hands": True, "reveal": True}, waits=True, data_to_table=True
            )
            for name, turn in zip(names, turns, strict=True)
        ]
        positions = [
            h.div[h.h3[name], self._hands(self.viewing.recorded.recording.table_after(turn).hands)]
            for name, turn in zip(names, turns, strict=True)
        ]
        no_wars = " No war is won between them." if self.game.rules.war_limit else ""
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
        pack = self.game.deal.pack
        return [parts.hand(seat_name(seat), SEATS[seat], pack, hand) for seat, hand in enumerate(held)]

    def chart(self) -> h.Node:
        if not (told := self.viewing.told):
            return None
        notes = [
            "Of so many turns, the chart and its table keep the highs and lows. " if told.is_thinned else "",
            "Press the chart to take the table there.",
        ]
        title = f"Who held the cards, over {count_of(told.turns, 'turn')}"
        return self.source.chart(
            "outline", title, told.chart(), told.table, topic="cards-held", below=parts.note(notes)
        )

    def note(self) -> h.Node:
        return self.choice.note and h.p(data_key="note")[self.choice.note]

    def rules_now(self) -> h.Node:
        return parts.rules_now(self.source.rules)

    def tiles(self) -> h.Node:
        deal, told = self.game.deal, self.viewing.told
        at_the_deal = [
            ("Deck weight", _signed(deal.weight), "A's cards, against an even share"),
            self._top_cards_tile(),
        ]
        return parts.tiles([*at_the_deal, *(self._played_tiles(told) if told else [])])

    def _top_cards_tile(self) -> tuple[str, str, str]:
        deal, pack = self.game.deal, self.game.deal.pack
        if card := lone_top_card(pack):
            holders = (seat_name(seat) for seat, hand in enumerate(deal.hands) if pack.highest in hand)
            return "Highest card", card, next((f"dealt to {holder}" for holder in holders), "set aside")
        return f"A's {pack.top_cards}", f"{deal.aces} of {pack.cards.count(pack.highest)}", "at the deal"

    def _played_tiles(self, told: Outline) -> list[tuple[str, str, str]]:
        recording = self.viewing.recorded.recording
        time = words.duration(told.cards_laid * self.settings["pace"])
        return [
            ("Initial advantage", _signed(recording.advantage), "A's lead on the first pass"),
            (
                "Wars",
                f"{told.wars:,}",
                f"the deepest had {count_of(told.deepest, 'tie')}" if told.wars else "",
            ),
            (
                "Time" if told.cycle_start is None else "Time to the first repeat",
                time,
                f"for {count_of(told.turns, 'turn')}{'' if recording.reason else ', and no end'}",
            ),
        ]

    def deal(self) -> h.Node:
        game, deal = self.game, self.game.deal
        typed = {"mode": "own", "open": "editor", **as_typed(deal)}
        href = self.settings.href("replay", rules=game.rules, game=game.number, **typed)
        return h.section(class_="war-deal", data_key="deal")[
            h.h2["The deal"],
            self._hands(deal.hands),
            deal.aside and parts.hand("Set aside", "aside", deal.pack, deal.aside),
            self.settings["mode"] != "own"
            and parts.row(parts.link("Edit this deal", href, kind="war-button")),
        ]

    def whole_log(self) -> h.Node:
        if not (told := self.viewing.told):
            return None
        return parts.fold(self.settings, "log", "The log, turn by turn", partial(self._log, told))

    def _log(self, told: Outline) -> h.Node:
        whole = told.turns <= LONGEST_LOG_SHOWN
        turns = range(told.turns + 1) if whole else self.viewing.window
        entries = log.lines(turn for turn, _ in self.viewing.played(turns) if turn)
        text = "\n".join(log.sentence(entry, self.game.deal.pack) for entry in entries)
        return [
            not whole
            and parts.note(f"Turns {max(turns[0], 1):,} to {turns[-1]:,}, around the one on the table."),
            h.p(class_="war-whole-log", tabindex=0)[text],
        ]

    @property
    def _log_rows(self) -> int | None:
        outline = self.viewing.recorded.outline
        return outline.turns + outline.wars if outline else None

    def data(self) -> h.Node:
        heading = [h.h2(class_="war-screen", data_key="take")["Take the game"], parts.row(self._files())]
        if self._log_rows is not None and self._log_rows <= downloads.MOST_ROWS:
            return heading
        if not self.viewing.told:
            return [heading, parts.note("The log follows once the ending is shown.")]
        game = self.game
        which = ["--game", str(game.number)] + ([] if self.choice.dealt else ["--file", self._deal_file])
        saved = "" if self.choice.dealt else " and the deal saved"
        return [
            heading,
            parts.note(f"This log is too long to build here. With War Lab installed{saved}, this writes it:"),
            parts.command(provenance.command("replay", game.rules, game.seed, *which, "> log.txt")),
        ]

    @property
    def _deal_file(self) -> str:
        return f"{self.source.stem}_deal.txt"

    def _files(self) -> list[h.Node]:
        settings, deal, rows = self.settings, write_file(*self.game).encode(), self._log_rows
        offered = [
            downloads.link(
                settings, "deal.txt", "The deal", File(self._deal_file, lambda file: file.write(deal))
            )
        ]
        if rows is None:
            return offered
        if rows > downloads.MOST_ROWS:
            why = f"This log has {rows:,} rows, and the most here is {downloads.MOST_ROWS:,}."
            downloads.refuse(settings, why, "log.txt", "log.csv")
            return offered
        for label, kind, write in (("text", "txt", log.write_text), ("CSV", "csv", log.write_csv)):
            name, large = f"{self.source.stem}_log.{kind}", rows > downloads.SMALL_ROWS
            file = File(name, partial(write_log, self.game, write), large)
            offered.append(downloads.link(settings, f"log.{kind}", f"The log ({label})", file))
        return offered
