"""The controls for a set of rules, and the panel that holds the visitor's own."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from typing import Any

import htpy as h
from markupsafe import Markup

from war.game.cards import Pack
from war.game.describe import MAIN_RULES, phrase
from war.game.errors import InputError
from war.game.options import PACE, SEED, Option
from war.game.presets import CATALOGUE
from war.game.rules import OPTIONS, Rules, changes, effective, idle_options, with_values
from war.ui import controls, links, parts
from war.ui.settings import Settings

GAME_COUNTS = [step * 10**power for power in range(1, 8) for step in (1, 2, 5)]
PRESET = Option(
    label="Start from",
    default="",
    choices={name: preset.title for name, preset in CATALOGUE.items()} | {"": "Your own rules"},
)
LONGEST_MENU = 12
PACES = replace(PACE, label="Your pace", choices={1.5: "Brisk", 3: "Steady", 6: "A six-year-old's"})
OFTEN_NEEDED = ("short", "jokers", "ending", "war_limit", "war_among", "leftovers", "ranks", "suits")
"""These come first under More rules. Every other rule follows, in the order in which it is declared."""
_ECHO = h.p(class_="war-echo", aria_hidden="true")  # The browser repeats the answer here, in sight.


def every_value(option: Option) -> list[Any]:
    low, high = map(int, option.span or (1, 0))
    return [*range(low, high + 1), *option.choices]


def _impossible(rules: Rules, name: str) -> list[Any]:
    """The values of an option that the other rules leave no room for."""
    refused = []
    for value in every_value(OPTIONS[name]):
        try:
            with_values(rules, {name: value})
        except InputError:
            refused.append(value)
    return refused


@lru_cache(maxsize=256)
def _refusals(ranks: int, suits: int, jokers: int, players: int) -> dict[str, list[Any]]:
    table = Rules(ranks=ranks, suits=suits, jokers=jokers, players=players)
    return {name: _impossible(table, name) for name in ("ranks", "suits", "jokers", "players")}


@lru_cache(maxsize=512)
def _control(name: str, idle: bool, refused: tuple[Any, ...], variant: str | None) -> Markup:
    """A rule's control follows from its declaration."""
    option, more = OPTIONS[name], dict[str, Any](data_variant=variant, disabled=idle)
    low, high = option.span or (0, 0)
    if name in ("face_down", "shuffle"):
        return Markup(controls.slider(name, option, every_value(option), **more))
    if isinstance(option.default, bool):
        control = controls.switch(name, option, **more)
    elif high - low > LONGEST_MENU:
        allowed = [value for value in every_value(option) if value not in refused] if refused else (low, high)
        why = ", with the rest of this pack and these players" if refused else ""
        control = controls.number(name, replace(option, span=(allowed[0], allowed[-1])), why=why, **more)
    else:
        listed = replace(option, choices={value: option.show(value) for value in every_value(option)})
        if name == "players":
            return Markup(controls.choice(name, listed, labelled=True, refused=refused, data_variant=variant))
        control = controls.menu(name, listed, refused, **more)
    return Markup(h.div(data_key=name)[control, parts.note(option.help)])


class RuleControls:
    """Controls for `rules`: the visitor's own, or those of the `variant` with this name in the address.

    A typed deal brings its `own_pack`.
    """

    def __init__(self, rules: Rules, own_pack: Pack | None = None, variant: str | None = None) -> None:
        self.variant, self.idle = variant, idle_options(rules, own_pack)
        self.refused = _refusals(rules.ranks, rules.suits, rules.jokers, rules.players)

    def one(self, name: str) -> h.Node:
        return _control(name, name in self.idle, tuple(self.refused.get(name, ())), self.variant)

    def preset(self) -> h.Node:
        return controls.menu("preset", PRESET, [""], data_variant=self.variant)

    def others(self, without: Collection[str] = ()) -> h.Node:
        """The rules beyond the main ones, less those that would have no effect."""
        names = dict.fromkeys([*OFTEN_NEEDED, *OPTIONS])
        return [self.one(name) for name in names if name not in (*MAIN_RULES, *self.idle, *without)]


def changed(rules: Rules, start: str, without: Collection[str] = ()) -> h.Node:
    """Those of the effective `rules` that are not standard, with a way back."""
    names = [name for name in changes(rules) if name not in without]
    said = ", ".join(phrase(name, getattr(rules, name)) for name in names)
    return h.p[f"{start}: {said}. ", controls.button("Reset", dict.fromkeys(names))] if names else None


def yours(settings: Settings, own_pack: Pack | None = None) -> h.Node:
    """For beside an answer that depends on the visitor's rules."""
    return parts.asides(changed(effective(settings.rules, own_pack), "Your rules"))


def two_players(settings: Settings) -> h.Node:
    """The offer that goes with a question which is only for two players, holding the whole pack."""
    if settings.rules.players != 2:
        return parts.row(controls.button("Switch to 2 players", {"players": None}, primary=True))
    return parts.row(controls.button("Deal the whole pack", {"leftovers": None}, primary=True))


def games_slider(settings: Settings, deals: int | None = None) -> h.Node:
    """Where it is possible to play all the `deals`, that is its last step."""
    counts = sorted({count for count in GAME_COUNTS if count < settings.most_games} | {settings.most_games})
    every = {links.EVERY_DEAL: f"All {deals:,} deals"} if deals else {}
    option = replace(settings.options["games"], label="Simulated games", choices=every)
    return controls.slider("games", option, [*counts, *every])


def pace(kind: str = "") -> h.Node:
    """The pace in plain words, for wherever minutes are shown. The panel takes any number of seconds too."""
    return controls.choice("pace", PACES, labelled=True, kind=f"war-pace {kind}".strip())


def panel(
    settings: Settings,
    *,
    played: Rules | None = None,
    own_pack: Pack | None = None,
    variant: str | None = None,
    without: Collection[str] = (),
    note: h.Node = None,
    deals: int | None = None,
    beside_games: h.Node = None,
) -> h.Node:
    """The visitor's rules, games, seed and pace, `without` those named, which do nothing on this page.

    Typed hands bring their `own_pack`, and are `played` by rules that seat as many players. With a
    `variant`, the controls edit the rules in that setting whenever the address has it.
    """
    played = played or settings.rules
    rules = RuleControls(played, own_pack, variant)
    face_down, shuffle, players, games, seed, speed = (
        None if name in without else control
        for name, control in {
            **{name: rules.one(name) for name in MAIN_RULES},
            "games": h.div(class_="war-games", data_key="games")[games_slider(settings, deals), beside_games],
            "seed": [controls.number("seed", SEED), parts.note(SEED.help)],
            "pace": [pace(), controls.number("pace", PACE), parts.note(PACE.help)],
        }.items()
    )
    has_rules = not set(OPTIONS) <= set(without)
    more = [rules.preset() if has_rules else None, speed, rules.others(without), seed]
    hint = h.p(class_="war-note war-hint", data_key="hint")[
        "The same as turning a side pile over, as many families do."
        if shuffle and played.shuffle == "never"
        else None
    ]
    return [
        parts.note(note) if note else None,
        face_down,
        shuffle,
        hint,
        games,
        players,
        any(more) and parts.details("More rules" if has_rules else "More settings", _ECHO, more, key="more"),
    ]
