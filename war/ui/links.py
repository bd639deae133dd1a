"""Links: which settings each page has, and how they are read from a query and written to one.

Links are kept for good. Defaults are left out of them, so a name, value or default here never changes.
"""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlencode

from war.analysis.compare.variants import MOST_VARIANTS
from war.analysis.compare.yardsticks import YARDSTICKS
from war.deals.notation import write_cards, write_hands
from war.game.cards import MAX_CARDS, SEATS, Deal
from war.game.errors import InputError, quoted
from war.game.every_deal import count_deals, why_not_every_deal
from war.game.examples import EXAMPLES
from war.game.options import GAME_NUMBER, GAMES, PACE, SEED, Option, as_text
from war.game.presets import preset_rules
from war.game.rules import MAX_TURNS, OPTIONS, PACK_OPTIONS, Rules, changes, pack_of, with_values
from war.game.variants import read_query, rules_from, write_variant

MOST_GAMES = 10_000_000
EVERY_DEAL = "all"
TRACKERS = ("utm_", "fbclid", "gclid", "igshid", "mc_", "embed")
VARIANT_NAMES = tuple(f"v{n}" for n in range(1, MOST_VARIANTS + 1))


class Typed(Option):
    """Text as it was typed. The page reads it, so that a mistake can be mended where it stands."""

    def read(self, name: str, value: object) -> str:
        return str(value)


class Variant(Option):
    def read(self, name: str, value: object) -> Rules:
        try:
            return rules_from(read_query(str(value)))
        except InputError as error:
            raise InputError(f"In {name}: {error}") from error


def _choice(label: str, choices: Mapping[Any, str]) -> Option:
    return Option(label=label, default=next(iter(choices)), choices=choices)


@dataclass(frozen=True)
class PageSettings:
    """A page's own settings. A `mode` is one way of using it, and lists the settings that it alone uses.

    The mode is not written in a link. The first is the default, and any other shows by its first setting,
    which is written even when it is empty. A setting that two modes list is a sign of the earlier one.
    `resets` names the settings that go back to their defaults when any of some others is edited.
    """

    options: Mapping[str, Option] = field(default_factory=dict)
    modes: Mapping[str, tuple[str, ...]] = field(default_factory=lambda: {"": ()})
    resets: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def owners(self) -> dict[str, str]:
        """The mode that each setting is a sign of."""
        return {name: mode for mode, names in reversed([*self.modes.items()]) for name in names}

    @property
    def markers(self) -> list[str]:
        return [names[0] for names in [*self.modes.values()][1:]]

    def active(self, mode: str) -> list[str]:
        owners = self.owners
        return [name for name in self.options if name not in owners or name in self.modes[mode]]


_UNIT = _choice("Measure in", {"turns": "Turns", "minutes": "Minutes"})
_RULE_LABELS = {name: option.label for name, option in OPTIONS.items()}
PAGE_SETTINGS = {
    "explore": PageSettings(
        {
            "unit": _UNIT,
            "view": _choice("View", {"bars": "Lengths", "log": "Log scale", "within": "Finished within"}),
        }
    ),
    "replay": PageSettings(
        {
            "game": GAME_NUMBER,
            "example": _choice("Example", {name: example.title for name, example in EXAMPLES.items()}),
            **{seat: Typed(label=f"{seat.upper()}'s cards, top card first", default="") for seat in SEATS},
            "aside": Typed(label="Cards set aside, out of the game", default=""),
            "turn": Option(label="Turn", default=0, span=(0, MAX_TURNS)),
            "speed": Option(
                label="Turns a second", default=2, choices={n: str(n) for n in (1, 2, 5, 15, 50)}
            ),
            "hands": _choice("Show every hand", {False: "No", True: "Yes"}),
            "reveal": _choice("Show the ending", {False: "No", True: "Yes"}),
        },
        {"run": (), "example": ("example",), "own": (*SEATS, "aside")},
        dict.fromkeys(("turn", "reveal"), (*OPTIONS, "seed", "game", "example", *SEATS, "aside")),
    ),
    "compare": PageSettings(
        {
            "section": _choice(
                "Question",
                {"variants": "Side by side", "map": "Map", "bedtime": "Bedtime", "strategy": "Strategy"},
            ),
            **{name: Variant(label=name, default=None) for name in VARIANT_NAMES},
            "unit": _UNIT,
            "figure": _choice("Figure to map", {name: figure.heading for name, figure in YARDSTICKS.items()}),
            "map_rules": Variant(label="The map's own rules", default=None),
            "across": Option(label="Rule across", default="shuffle", choices=_RULE_LABELS),
            "across_values": Typed(label="Its values", default=""),
            "down": Option(label="Second rule", default=None, choices={"none": "None", **_RULE_LABELS}),
            "down_values": Typed(label="The second rule's values", default=""),
            "scale": _choice("Axes", {"linear": "Linear", "log": "Log"}),
            "minutes": Option(label="Minutes until bedtime", default=15, span=(1, 600)),
        },
        resets={"across_values": ("across",), "down": ("across",), "down_values": ("across", "down")},
    ),
    "odds": PageSettings(
        {
            "section": _choice(
                "Question", {"chances": "My chances", "predictors": "What predicts the winner"}
            ),
            "cards": Option(
                label="Cards that I hold now, in mid-game", default=None, span=(1, MAX_CARDS - 1)
            ),
            "aces": Option(label="Cards of the highest rank", default=None, span=(0, MAX_CARDS)),
            "seen": Typed(label="My first cards, in the order I saw them", default=""),
            **{seat: Typed(label=f"{seat.upper()}'s cards", default="") for seat in SEATS},
            "a": Typed(label="My cards", default=""),
            "in_order": _choice("The cards are in this order, top card first", {False: "No", True: "Yes"}),
            "weight": Option(label="My deck weight", default=None, span=(-10_000, 10_000), whole=False),
        },
        {
            "aces": ("aces",),
            "cards": ("cards", "aces"),
            "seen": ("seen",),
            "hand": (*SEATS, "in_order"),
            "weight": ("weight",),
        },
    ),
    "published": PageSettings(
        {"size": _choice("Sample", {"quick": "Quick", "full": "Full size"})}, resets={"size": ("games",)}
    ),
}
SHARED = (*OPTIONS, "games", "seed", "pace")
"""The settings that follow a visitor from page to page."""
ON_EVERY_PAGE: dict[str, Option] = {
    "asked": Option(label="Games asked for, in a run that was stopped", default=None, span=(1, MOST_GAMES)),
    "open": Typed(label="What is unfolded", default=""),
}
QUIET = ("open", "turn", "speed", "hands", "reveal")
"""Editing one of these makes no figure stale, and adds nothing to the browser's history."""
KEEP_THE_RUN = (*QUIET, "asked", "unit", "view", "figure", "scale")
"""Editing one of these leaves the same games on the page."""


def shared_options() -> dict[str, Option]:
    """The settings, other than the rules, that every page has. The host may lower the number of games."""
    ceiling = replace(GAMES, span=(1, MOST_GAMES))
    most = ceiling.read("The host's WAR_MAX_GAMES", os.environ.get("WAR_MAX_GAMES") or MOST_GAMES)
    return {
        "games": replace(GAMES, span=(1, most), default=min(GAMES.default, most)),
        "seed": SEED,
        "pace": PACE,
    }


def options_of(page: str, mode: str) -> dict[str, Option]:
    """Every setting but the rules that a page has in this mode, in the order that links give them."""
    settings = PAGE_SETTINGS[page]
    return shared_options() | {name: settings.options[name] for name in settings.active(mode)} | ON_EVERY_PAGE


def defaults(page: str) -> dict[str, Any]:
    settings = PAGE_SETTINGS[page]
    return {"mode": next(iter(settings.modes))} | {
        name: option.default for name, option in settings.options.items()
    }


def read_link(page: str, query: Mapping[str, str]) -> tuple[dict[str, Any], list[str]]:
    """A link's rules, mode and active settings, and a notice for each part that could not be used."""
    settings = PAGE_SETTINGS[page]
    notices: list[str] = []
    used = {owner for name, owner in settings.owners.items() if name in query}
    mode = next((mode for mode in reversed([*settings.modes]) if mode in used), next(iter(settings.modes)))
    options = options_of(page, mode)
    values: dict[str, Any] = {"rules": _read_rules(query, notices), "mode": mode}
    values |= {name: option.default for name, option in options.items()}
    for name, text in query.items():
        if (page, name, text.strip().lower()) == ("explore", "games", EVERY_DEAL):
            if reason := why_not_here(values["rules"], options["games"]):
                notices.append(reason)
            else:
                values[name] = EVERY_DEAL
        elif name in options:
            try:
                values[name] = options[name].read(name, text)
            except InputError as error:
                notices.append(str(error))
        elif name in settings.options:
            notices.append(f"{quoted(name)} cannot be used together with {quoted(settings.modes[mode][0])}.")
        elif name not in OPTIONS and name != "preset" and not name.startswith(TRACKERS):
            notices.append(f"This page has no setting called {quoted(name)}.")
    return values, notices


def why_not_here(rules: Rules, games: Option) -> str | None:
    """Why the dashboard cannot play every deal of these rules, if it cannot."""
    if reason := why_not_every_deal(rules):
        return reason
    deals, most = count_deals(pack_of(rules)), int((games.span or (0, 0))[1])
    if deals > most:
        return f"This pack has {deals:,} deals. The most here is {most:,}, but `war simulate` plays more."
    return None


def _read_rules(query: Mapping[str, str], notices: list[str]) -> Rules:
    rules, values = Rules(), {}
    for name in [name for name in ("preset", *OPTIONS) if name in query]:
        try:
            if name == "preset":
                rules = preset_rules(query[name])
            else:
                values[name] = OPTIONS[name].read(name, query[name])
        except InputError as error:
            notices.append(str(error))
    try:
        return with_values(rules, values)
    except InputError as error:
        notices.append(str(error))  # The pack is too large, or too small for the players.
        return with_values(rules, {name: value for name, value in values.items() if name not in PACK_OPTIONS})


def write_link(page: str, values: Mapping[str, Any]) -> dict[str, str]:
    """The query for a page's `values`. Any that are missing are at their defaults."""
    settings, values = PAGE_SETTINGS[page], defaults(page) | dict(values)
    query = changes(values["rules"])
    marker = set(settings.modes[values["mode"]]).intersection(settings.markers)
    # A host's lower default is written out, so that the link gives the same figures anywhere.
    for name, option in (options_of(page, values["mode"]) | {"games": GAMES}).items():
        value = values.get(name, option.default)
        if value is not None and (value != option.default or name in marker):
            query[name] = write_variant(value) if isinstance(value, Rules) else as_text(value)
    return query


def as_typed(deal: Deal) -> dict[str, str | None]:
    """Replay's settings for a deal. Those that it has no use for are None."""
    hands = dict(zip(SEATS, write_hands(deal), strict=False))
    return {seat: hands.get(seat) for seat in SEATS} | {"aside": write_cards(deal, deal.aside) or None}


def href(page: str, query: Mapping[str, str]) -> str:
    """A relative address, which holds under any sub-path."""
    return f"./{'' if page == 'explore' else page}{'?' * bool(query)}{urlencode(query)}"
