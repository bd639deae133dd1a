"""A visitor's own deal: the boxes that it is typed in, and the file that fills them."""

from dataclasses import dataclass
from functools import cached_property
from itertools import cycle

import htpy as h

from war.deals import notation
from war.game.cards import SEATS, seat_name
from war.game.describe import listed, spelled
from war.game.errors import InputError
from war.game.options import GAME_NUMBER
from war.game.recording import Game
from war.game.rules import PACK_OPTIONS, Rules, leaves_no_chance, pack_of, seated, values_of
from war.ui import controls, parts
from war.ui.links import as_typed
from war.ui.settings import Settings, Upload

FILES = "Text, CSV or JSON of up to 100 kB, or a game or text log that was saved here."
TYPED_EXAMPLES = ("A K 10 7♠", "2, jack, 7, QH", "9 9 queen 3", "5♦ 6♣ A", "K 4 4 8", "ten, two, J")
NUMBERED_EXAMPLES = ("7 8 1 10", "2, 9, 5, 5")


@dataclass(frozen=True)
class OpenedFile:
    """What came of an upload: what to tell the visitor, and the edit that it asks for if it could be read.

    That edit is only `offered` if it would change the number of players.
    """

    messages: tuple[str, ...]
    edit: controls.Changes | None = None
    offered: int | None = None


def _shortened(name: str) -> str:
    """A file's name without its middle, if it is long. The end tells one copy from another."""
    return name if len(name) <= 80 else f"{name[:59]}…{name[-20:]}"


def opened_file(upload: Upload, rules: Rules) -> OpenedFile:
    from war.deals.dealfile import PlayersError, open_file

    name, offered = _shortened(upload.name), None
    try:
        try:
            opened, said = open_file(upload.data, rules), f"Opened {name}."
        except PlayersError as error:
            opened, offered = open_file(upload.data, rules, {"players": error.hands}), error.hands
            said = f"{name} has {spelled(offered, 'hand')}, but there are {spelled(rules.players, 'player')}."
    except InputError as error:
        return OpenedFile((f"{name} was not opened. {error}",))
    stated = {name: value for name in ("seed", "game") if (value := getattr(opened, name)) is not None}
    edit = (
        values_of(opened.rules) | stated | as_typed(opened.deal) | dict.fromkeys(("seats", "turn", "reveal"))
    )
    return OpenedFile((said, *opened.notices), edit, offered)


class OwnDeal:
    """There is a box for each player, and for any later hand that a link gives. All must hold cards.

    Hands beyond the link's `seats` stay in it, unplayed, for when the players come back.
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        typed = [place for place, seat in enumerate(SEATS[: settings["seats"]], 1) if settings[seat].strip()]
        self.rules = seated(settings.rules, max([settings.rules.players, *typed]))
        self.hands: list[str] = [settings[seat] for seat in SEATS[: self.rules.players]]
        self.file = opened_file(settings.upload, self.rules) if settings.upload else None
        self.game: Game | None = None
        self.mistake: str | None = None
        try:
            self.game = self._read()
        except InputError as error:
            self.mistake = str(error)

    @cached_property
    def empty(self) -> list[int]:
        return [seat for seat, hand in enumerate(self.hands) if not hand.strip()]

    def _read(self) -> Game | None:
        if not self.empty:
            deal = notation.read_hands(*self.hands, aside=self.settings["aside"], rules=self.rules)
            return Game(deal, self.rules, self.settings["seed"], self.settings["game"])
        for seat, hand in enumerate(self.hands):
            if seat not in self.empty:
                notation.read_hand(hand, name=f"{seat_name(seat)}'s hand", rules=self.rules)
        return None

    @property
    def amend(self) -> controls.Changes | None:
        upload = self.settings.upload
        return self.file.edit if self.file and not self.file.offered and upload and upload.new else None

    @property
    def invitation(self) -> str:
        """What stands in place of the table while there is no deal."""
        if self.mistake:
            return "Mend the hands, and the table will be laid."
        if len(self.empty) == len(self.hands):
            return "Type each hand, or open a file with a line or a column for each player."
        return f"Now type the cards of {listed(list(map(seat_name, self.empty)))}."

    def editor(self) -> h.Node:
        """A link's deal arrives folded, to leave the table in sight. Only the visitor folds it again."""
        options = self.settings.options
        names = [*SEATS[: len(self.hands)], *(["aside"] if self.settings["aside"] else [])]
        examples = cycle(TYPED_EXAMPLES if self.rules.cards_up == 1 else NUMBERED_EXAMPLES)
        boxes = [controls.typing(name, options[name], next(examples)) for name in names]
        body = h.div[
            h.div(class_="war-typed-hands")[boxes],
            h.div(data_key="messages", class_="war-messages")[self._messages()],
            parts.row(
                self._players(), controls.upload("Open a file"), parts.note(FILES), self._game_number()
            ),
        ]
        unfolded = bool(self.file or not self.game or self.settings.is_open("editor"))
        return h.details(class_="war-details war-own", data_key="own", open=unfolded)[
            h.summary["Edit the hands, or open a file"], body
        ]

    def _messages(self) -> h.Node:
        file, mistakes = self.file or OpenedFile(()), filter(None, [self.mistake])
        if not file.edit:
            return parts.notice(*file.messages, *mistakes)
        label = f"Open it with {spelled(file.offered or 0, 'player')}"
        offer = file.offered and parts.row(controls.button(label, file.edit, primary=True))
        return [
            parts.notice(*mistakes),
            h.p(class_="war-opened", role="status")[" ".join(file.messages)],
            offer,
        ]

    def _players(self) -> h.Node:
        def button(players: int) -> h.Node:
            too_small = PACK_OPTIONS if len(pack_of(self.rules).cards) < players else ()
            edit = {"players": players, "seats": players} | dict.fromkeys(too_small)
            offered = self.file.edit if self.file and self.file.offered == players else None
            pressed = str(players == len(self.hands)).lower()
            return controls.button(str(players), offered or edit, aria_pressed=pressed)

        return h.div(class_="war-field war-seating", role="group", aria_label="Players")[
            h.span["Players"], h.div[map(button, range(2, len(SEATS) + 1))]
        ]

    def _game_number(self) -> h.Node:
        if not self.game or leaves_no_chance(self.rules, self.game.deal.pack):
            return None
        why = "These rules use chance, so one deal can go many ways. Each game number is another of them."
        return [controls.number("game", GAME_NUMBER), parts.note(why)]
