"""The controls for a set of rules, and the sidebar that holds the visitor's own."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from war.analysis.compare.side_by_side import FACE_DOWNS
from war.game.cards import Pack
from war.game.errors import InputError
from war.game.presets import CATALOGUE, preset_name
from war.game.rules import OPTIONS, Rules, idle_options, with_values
from war.ui import text, widgets
from war.ui.state import Settings, keep_settings

OWN_RULES = "Your own rules"
MAIN_RULES = ("face_down", "shuffle")
GAME_COUNTS = [step * 10**power for power in range(3, 8) for step in (1, 2, 5)]


class RuleControls:
    """Widgets for `rules`, under keys that start with `key`."""

    def __init__(
        self, key: str, rules: Rules, on_change: Callable[[Rules], None], own_pack: Pack | None = None
    ) -> None:
        self.key, self.rules, self.on_change = key, rules, on_change
        self.idle = idle_options(rules, own_pack)

    def preset(self) -> None:
        name = preset_name(self.rules)
        titles = {key: preset.title for key, preset in CATALOGUE.items()} | ({} if name else {"": OWN_RULES})
        about = name and f"**Stated:** {CATALOGUE[name].stated}\n\n**We assumed:** {CATALOGUE[name].assumed}"
        widgets.menu(
            "Preset", titles, widgets.bound(f"{self.key}-preset", name or "", self._choose), help=about
        )

    def main(self) -> None:
        for name, values in zip(MAIN_RULES, (FACE_DOWNS, list(OPTIONS["shuffle"].choices)), strict=True):
            widgets.slider(OPTIONS[name], values, self._bound(name), disabled=name in self.idle)

    def others(self) -> None:
        """The remaining rules, less those that would have no effect."""
        refused, reason = st.session_state.pop(f"{self.key}-refused", (None, ""))
        for name, option in OPTIONS.items():
            if name in MAIN_RULES or name in self.idle:
                continue
            with st.container():
                if isinstance(option.default, bool):
                    st.toggle(option.label, help=option.help, **self._bound(name))
                elif option.choices:
                    widgets.menu(option.label, option.choices, self._bound(name), help=option.help)
                elif option.span and option.span[1] <= 100:
                    low, high = map(int, option.span)
                    st.slider(option.label, low, high, help=option.help, **self._bound(name))
                else:
                    widgets.number(
                        option, getattr(self.rules, name), f"{self.key}-{name}", partial(self._set, name), 50
                    )
                if name == refused:
                    text.notice(reason)

    def _bound(self, name: str) -> dict[str, Any]:
        return widgets.bound(f"{self.key}-{name}", getattr(self.rules, name), partial(self._set, name))

    def _choose(self, preset: str) -> None:
        self.rules = CATALOGUE[preset].rules if preset in CATALOGUE else self.rules
        self.on_change(self.rules)

    def _set(self, name: str, value: Any) -> None:
        try:
            self.rules = with_values(self.rules, {name: value})  # Kept, in case two changes arrive together.
        except InputError as error:
            st.session_state[f"{self.key}-refused"] = (name, str(error))
            keep_settings()
        else:
            self.on_change(self.rules)


def sidebar(
    settings: Settings, rules_note: str | None = None, own_pack: Pack | None = None, paced: bool = True
) -> None:
    """With a `rules_note`, the page has rules of its own, and the note stands in for the controls."""
    controls = RuleControls("rules", settings.rules, lambda rules: settings.change(rules=rules), own_pack)
    games, most = settings.options["games"], settings.most_games
    with st.sidebar:
        with st.container():
            if rules_note:
                st.caption(rules_note)
            else:
                controls.preset()
        counts = sorted({count for count in GAME_COUNTS if count <= most} | {settings["games"], most})
        if len(counts) > 1:
            widgets.slider(
                games,
                counts,
                widgets.bound("games", settings["games"], lambda n: settings.change(games=n, size="quick")),
                disabled=own_pack is not None,  # One deal is one game.
            )
        if not rules_note:
            controls.main()
            with st.expander("More rules"):
                controls.others()
        with st.expander("Seed and pace" if paced else "Seed"):
            widgets.number_setting(settings, "seed")
            if paced:
                widgets.number_setting(settings, "pace", 0.5)
