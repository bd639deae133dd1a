"""The controls for what the visitor knows, and the question that they come to."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import htpy as h

from war.analysis import words
from war.analysis.odds import known
from war.analysis.odds.question import Mode, Question, ask
from war.deals.notation import read_hand
from war.game.cards import SEATS, Hand, Pack
from war.game.errors import InputError
from war.game.fast.dealing import joker_value, possible_aces
from war.game.options import Option
from war.game.rules import hand_sizes, pack_of
from war.ui import controls, parts
from war.ui.odds.settings import SETTINGS
from war.ui.settings import Settings

MOST_STEPS = 200


@dataclass(frozen=True)
class Asking:
    settings: Settings

    @cached_property
    def pack(self) -> Pack:
        return pack_of(self.settings.rules)

    @cached_property
    def a_size(self) -> int:
        return hand_sizes(self.settings.rules)[0]

    @cached_property
    def mode(self) -> Mode:
        """The address's mode, unless the number that it rests on could not be used.

        With equal shares everyone has the same aces, so the page opens on the first cards instead.
        """
        mode: Mode = self.settings["mode"]
        if mode == "aces" and self.settings["aces"] is None and not self.settings.rules.weight_varies:
            return "seen"
        return "aces" if mode == "weight" and self.settings[mode] is None else mode

    @cached_property
    def weights(self) -> list[float]:
        """Every weight that A can be dealt. A pack's values have no gaps, so neither have its hands' sums."""
        cards = self.pack.cards
        return [
            total - sum(cards) / 2
            for total in range(sum(cards[: self.a_size]), sum(cards[-self.a_size :]) + 1)
        ]

    @cached_property
    def told(self) -> dict[str, Any]:
        """What is known, as the keywords of `war.odds`. Empty until a card is given, in a mode of cards."""
        settings = self.settings
        if self.mode == "aces":
            aces = settings["aces"] if settings["mode"] != "weight" else None
            return {"aces": known.usual_aces(settings.rules) if aces is None else aces}
        values = {name: settings[name] for name in SETTINGS.modes[settings["mode"]]}
        given = {name: value for name, value in values.items() if value is not None and str(value).strip()}
        return given if given.keys() - {"in_order"} else {}

    def question(self) -> Question:
        """While nothing is known, it is a question about the ordinary deal."""
        if not self.told:
            return Question(self.mode, self.settings.run)
        facts = {name: value for name, value in self.told.items() if name not in SEATS}
        return ask(self.settings.run, hands=[self.told.get(seat) for seat in SEATS], **facts)

    def controls(self) -> h.Node:
        """Deck weight is for those who come looking for it, by a link or from the predictors."""
        modes = {
            "aces": f"My {self.pack.top_cards}",
            "holds": "Some of my cards",
            "seen": "My first cards",
            "hand": "My whole hand",
            "weight": "My deck weight",
        }
        offered = ("aces", "holds", "seen", "hand") if self.settings.rules.weight_varies else ("seen", "hand")
        choices = {mode: label for mode, label in modes.items() if mode in (*offered, self.mode)}
        option = Option(label="I know…", default="aces", choices=choices)
        meaningless = self.mode == "weight" and known.why_no_weight(self.settings.rules)
        body = {"aces": self._aces, "weight": self._weight, "hand": self._hand}
        return [
            controls.choice("mode", option, labelled=True, kind="war-modes"),
            h.div(class_="war-known", data_key=f"known {self.mode}")[
                None if meaningless else body.get(self.mode, self._part_of_a_hand)()
            ],
        ]

    def _aces(self) -> h.Node:
        rules = self.settings.rules
        counts = {count: str(count) for count in range(rules.suits + 1)}
        option = Option(
            label=f"How many of the {self.pack.top_cards} do I hold?", default=None, choices=counts
        )
        refused, usual = (
            set(counts).difference(possible_aces(self.pack, self.a_size)),
            known.usual_aces(rules),
        )
        return controls.choice(
            "aces", option, labelled=True, refused=refused, kind="war-counts", data_fallback=str(usual)
        )

    def _weight(self) -> h.Node:
        weights = self.weights
        option = replace(self.settings.options["weight"], span=(weights[0], weights[-1]))
        steps = {
            step: words.plain(step) for step in (*weights[: -1 : 1 + len(weights) // MOST_STEPS], weights[-1])
        }
        return [
            h.div(class_="war-weigh")[
                controls.slider("weight", replace(option, choices=steps), list(steps)),
                h.div[controls.number("weight", replace(option, label="Or type it"), why=", with this pack")],
            ],
            parts.note(self._how_to_weigh()),
        ]

    def _how_to_weigh(self) -> str:
        cards = self.pack.cards
        half, average = words.plain(sum(cards) / 2), words.plain(sum(cards) / len(cards), 2)
        if len(cards) % 2:
            return f"Add up your cards' values, and take away {half}, which is half of the whole pack's."
        return (
            f"Count how far each of your cards is above or below the pack's average of {average}, and add up."
        )

    def _part_of_a_hand(self) -> h.Node:
        box = controls.typing(self.mode, SETTINGS.options[self.mode], self._example())
        return [self._taps(self.mode, self.a_size), box]

    def _hand(self) -> h.Node:
        settings, options = self.settings, self.settings.options
        typed = [seat for seat in SEATS if settings[seat].strip()]
        seats = SEATS[1 : max(settings.rules.players, SEATS.index(typed[-1]) + 1 if typed else 0)]
        others = h.details(
            class_="war-details", data_key="other hands", open=typed[-1:] > ["a"] or settings["in_order"]
        )[
            h.summary["The other hands, and the order"],
            h.div[
                parts.columns(*(controls.typing(seat, options[seat], self._example()) for seat in seats)),
                parts.note("Any hands that are left empty share the rest of the pack."),
                controls.switch("in_order", options["in_order"]),
            ],
        ]
        most = len(self.pack.cards) - settings.rules.players + 1
        return [self._taps("a", most), controls.typing("a", options["a"], self._example()), others]

    def _example(self) -> str:
        cards = self.pack.cards
        return self.pack.names(
            tuple(cards[len(cards) * fifths // 5 - 1] for fifths in (5, 2, 4))[: self.a_size]
        )

    def _taps(self, name: str, most: int) -> h.Node:
        """None is ever disabled: a drawing may be older than the cards, so the browser keeps the limits."""
        pack = self.pack
        ranks = [
            controls.tap(
                pack.name(card), {"add": pack.name(card), "copies": pack.cards.count(card), "most": most}
            )
            for card in sorted(set(pack.cards))
        ]
        return controls.card_taps(name, pack, self._read(name), ranks, controls.tap("Undo", {"undo": True}))

    def _read(self, name: str) -> Hand | None:
        """The cards typed so far, or None while the text has a mistake that a tap would wipe out."""
        rules, text, joker = self.settings.rules, self.settings.given.get(name, ""), joker_value(self.pack)
        try:
            hand = read_hand(text, joker=joker, counts=name not in SEATS, rules=rules) if text.strip() else ()
        except InputError:
            return None
        return hand if set(hand) <= set(self.pack.cards) else None
