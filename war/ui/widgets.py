"""Widgets that show a setting and change it. Each is built from the setting's own declaration."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from war.game.options import Option
from war.ui.state import Settings, keep_settings

OnChange = Callable[[Any], None]


def bound(key: str, value: Any, on_change: OnChange) -> dict[str, Any]:
    """The arguments that make a widget show `value` and report what it is changed to.

    The value is forced only when it differs, since that wipes out any typing in progress.
    """
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "value": value, "on_change": lambda: on_change(st.session_state[key])}


def _setting(settings: Settings, name: str) -> dict[str, Any]:
    return bound(f"{settings.page}-{name}", settings[name], lambda value: settings.change(**{name: value}))


def slider(option: Option, values: Sequence[Any], binding: Mapping[str, Any], disabled: bool = False) -> None:
    st.select_slider(
        option.label, values, format_func=option.show, help=option.help, disabled=disabled, **binding
    )


def number(option: Option, value: float, key: str, on_change: OnChange, step: float = 1) -> None:
    kind = int if option.whole else float
    low, high = map(kind, option.span or (0, 0))
    st.number_input(
        option.label,
        low,
        high,
        step=kind(step),
        format=None if option.whole else "%g",
        help=option.help or None,
        **bound(key, kind(value), on_change),
    )


def number_setting(settings: Settings, name: str, step: float = 1, key: str | None = None) -> None:
    number(
        settings.options[name],
        settings[name],
        key or f"{settings.page}-{name}",
        lambda v: settings.change(**{name: v}),
        step,
    )


def buttons(
    label: str, choices: Mapping[Any, str], binding: dict[str, Any], show_label: bool = False
) -> None:
    st.segmented_control(
        label,
        list(choices),
        default=binding.pop("value"),
        format_func=choices.__getitem__,
        required=True,
        wrap=True,
        label_visibility="visible" if show_label else "collapsed",
        **binding,
    )


def menu(label: str, choices: Mapping[Any, str], binding: dict[str, Any], **details: Any) -> None:
    place = list(choices).index(binding.pop("value"))
    # With no filter, a tap opens the list and not a phone's keyboard.
    st.selectbox(label, list(choices), place, choices.__getitem__, filter_mode=None, **binding, **details)


def choice(settings: Settings, name: str) -> None:
    buttons(settings.options[name].label, settings.options[name].choices, _setting(settings, name))


def mode(settings: Settings, label: str, choices: Mapping[str, str], show_label: bool = True) -> None:
    buttons(label, choices, _setting(settings, "mode"), show_label)


def menu_setting(settings: Settings, name: str) -> None:
    menu(settings.options[name].label, settings.options[name].choices, _setting(settings, name), width=360)


def toggle(settings: Settings, name: str) -> None:
    st.toggle(settings.options[name].label, **_setting(settings, name))


def typing(settings: Settings, name: str, example: str) -> None:
    st.text_area(
        settings.options[name].label,
        placeholder=f"For example: {example}",
        height=68,
        **_setting(settings, name),
    )


def send(label: str) -> None:
    """A button for after typing. Leaving the box is what sends the text, so it has nothing else to do."""
    st.button(label, type="primary", on_click=keep_settings)
