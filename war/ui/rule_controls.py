"""The controls for a set of rules, and the panel that holds the visitor's own."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import htpy as h
from markupsafe import Markup

from war.game.cards import Pack
from war.game.describe import MAIN_RULES, phrase
from war.game.errors import InputError
from war.game.options import PACE, SEED, Option
from war.game.presets import CATALOGUE, preset_followed
from war.game.rules import (
    OPTIONS,
    PACK_OPTIONS,
    Rules,
    changes,
    effective,
    for_every_rule,
    idle_options,
    pack_of,
    with_values,
)
from war.ui import controls, links, parts
from war.ui.settings import Settings

GAME_COUNTS = [step * 10**power for power in range(1, 8) for step in (1, 2, 5)]
PRESET = Option(
    label="Start from",
    default="",
    choices={
        name: "The standard rules" if it.rules == Rules() else it.title for name, it in CATALOGUE.items()
    }
    | {"": "Your own rules"},
)
LONGEST_MENU = 64
PACES = replace(PACE, label="Your pace", choices={1.5: "Brisk", 3: "Steady", 6: "A six-year-old's"})
IN_SIGHT, RARE = "In sight", "Rarely needed"
GROUPS = PACK, TURN, PICKING_UP, END = (
    "The pack and the deal",
    "A turn and its ties",
    "Picking up",
    "The end",
)
_PLACES = for_every_rule(
    **dict.fromkeys(MAIN_RULES, IN_SIGHT),
    **dict.fromkeys(("ranks", "suits", "jokers", "split", "leftovers"), PACK),
    **dict.fromkeys(("score", "ties", "short", "war_among", "low_beats_high"), TURN),
    **dict.fromkeys(("pickup", "war_order"), PICKING_UP),
    **dict.fromkeys(("ending", "turn_limit", "war_limit"), END),
    a_pickup=RARE,
)
"""Where each rule's control stands. Within a group the rarer come last."""
_EXPLAINED = ("split", "turn_limit", "war_limit", "a_pickup")  # The others' labels and choices say it all.
_SHAPE_THE_PACK = (*PACK_OPTIONS, "players", "split", "score")
_ECHO = h.p(class_="war-echo", aria_hidden="true")  # The browser repeats the answer here, in sight.


def every_value(option: Option) -> list[Any]:
    low, high = map(int, option.span or (1, 0))
    return [*range(low, high + 1), *option.choices]


def _each_suit(rules: Rules, ranks: int) -> str:
    """Such as "6 to A (9)", since a player knows their lowest card and has not counted the ranks."""
    pack = pack_of(replace(rules, ranks=ranks, suits=2, jokers=0, players=2))
    return f"{pack.name(pack.lowest)} to {pack.name(pack.highest)}" + f" ({ranks})" * pack.has_faces


def _is_possible(rules: Rules, name: str, value: Any) -> bool:
    try:
        with_values(rules, {name: value})
    except InputError:
        return False
    return True


@lru_cache(maxsize=1024)
def _control(name: str, table: Rules, variant: str | None) -> Markup:
    """A rule's control follows from its declaration. Values that the `table` has no room for are refused."""
    option = OPTIONS[name]
    low, high = option.span or (0, 0)
    if name in ("face_down", "shuffle"):
        return Markup(controls.slider(name, option, every_value(option), data_variant=variant))
    if isinstance(option.default, bool):
        control = controls.switch(name, option, data_variant=variant)
    elif high - low > LONGEST_MENU:
        control = controls.number(name, option, data_variant=variant)
    else:
        show = partial(_each_suit, table) if name == "ranks" else option.show
        listed = replace(option, choices={value: show(value) for value in every_value(option)})
        refused = [value for value in listed.choices if not _is_possible(table, name, value)]
        if name == "players":
            return Markup(controls.choice(name, listed, labelled=True, refused=refused, data_variant=variant))
        control = controls.menu(name, listed, refused, data_variant=variant)
    return Markup(h.div(data_key=name)[control, name in _EXPLAINED and parts.note(option.help)])


class RuleControls:
    """Controls for `rules`: the visitor's own, or those of the `variant` with this name in the address.

    A typed deal brings its `own_pack`. A rule that would have no effect has no control.
    """

    def __init__(self, rules: Rules, own_pack: Pack | None = None, variant: str | None = None) -> None:
        self.variant, self.idle = variant, idle_options(rules, own_pack)
        self.followed = preset_followed(rules)  # The browser cannot tell which rules are idle.
        # No other rule bears on a control, so a step of a slider finds them all in the cache.
        self.table = Rules(**{name: getattr(rules, name) for name in _SHAPE_THE_PACK})

    def one(self, name: str) -> h.Node:
        return None if name in self.idle else _control(name, self.table, self.variant)

    def preset(self) -> h.Node:
        return controls.menu("preset", PRESET, [""], data_variant=self.variant, data_fallback=self.followed)

    def others(self, without: Collection[str] = (), usual: h.Node = None, rare: h.Node = None) -> h.Node:
        """The rules beyond the main ones, in their groups. The page may add `usual` and `rare` settings."""
        held: dict[str, list[h.Node]] = {place: [] for place in _PLACES.values()}
        for name, place in _PLACES.items():
            if name not in (*self.idle, *without):
                held[place].append(self.one(name))
        if not set(PACK_OPTIONS) & {*self.idle, *without}:
            size = f"That makes {len(pack_of(self.table).cards)} cards. Two packs have 8 suits."
            held[PACK].insert(len(PACK_OPTIONS), parts.note(size))
        if not held[PICKING_UP] and "shuffle" not in {*self.idle, *without}:
            held[PICKING_UP].append(parts.note("If you pick up in a fixed order, slide to “Never shuffle”."))
        return [
            [h.fieldset(data_key=group)[h.legend[group], held[group]] for group in GROUPS if held[group]],
            usual,
            parts.details(RARE, held[RARE], rare) if held[RARE] or rare else None,
        ]


def changed(rules: Rules, start: str, without: Collection[str] = ()) -> h.Node:
    """Those of the effective `rules` that are not standard, with a way back."""
    names = [name for name in changes(rules) if name not in without]
    said = ", ".join(phrase(name, getattr(rules, name)) for name in names)
    return h.p[f"{start}: {said}. ", controls.button("Reset", dict.fromkeys(names))] if names else None


def yours(settings: Settings) -> h.Node:
    """For beside an answer that depends on the visitor's rules."""
    return parts.asides(changed(effective(settings.rules), "Your rules"))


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
            "pace": h.fieldset(data_key="time")[
                h.legend["The time it takes"], pace(), controls.number("pace", PACE), parts.note(PACE.help)
            ],
        }.items()
    )
    has_rules = not set(OPTIONS) <= set(without)
    more = [rules.preset(), rules.others(without, speed, seed)] if has_rules else [speed, seed]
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
