"""Controls. Each names the setting that it edits and holds no value: the browser shows the address's.

`more` becomes attributes. `data_variant="v2"` edits a rule inside that variant. `data_fallback` is shown
while the address is silent on a setting that has no default. `also=` gives other settings to change with it.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

import htpy as h

from war.game.cards import Hand, Pack
from war.game.options import Option, as_text
from war.ui.protocol import Cards, marks

Changes = Mapping[str, object]
"""New values by setting. None puts one back to its default."""


def as_texts(changes: Changes) -> dict[str, str | None]:
    return {name: None if value is None else as_text(value) for name, value in changes.items()}


def _edits(name: str, more: dict[str, Any]) -> dict[str, Any]:
    also = more.pop("also", None)
    return marks(name=name, also=as_texts(also) if also else None) | more


def _field(name: str, option: Option, control: h.Node, kind: str = "") -> h.Node:
    return h.label(class_=["war-field", kind], data_key=name, title=option.help or None)[
        h.span[option.label], control
    ]


def slider(name: str, option: Option, values: Sequence[Any], **more: Any) -> h.Node:
    steps = [(as_text(value), option.show(value)) for value in values]
    bar = h.input(
        marks(steps=steps),
        type="range",
        min=0,
        max=len(values) - 1,
        aria_label=option.label,
        **_edits(name, more),
    )
    return _field(name, option, [h.output(aria_hidden="true"), bar], "war-slider")


def menu(name: str, option: Option, refused: Collection[Any] = (), **more: Any) -> h.Node:
    """A list of the option's choices, of which the `refused` ones cannot be picked."""
    choices = [
        h.option(value=as_text(value), disabled=value in refused)[text]
        for value, text in option.choices.items()
    ]
    return _field(name, option, h.select(aria_label=option.label, **_edits(name, more))[choices])


def number(name: str, option: Option, why: str = "", **more: Any) -> h.Node:
    """A box that takes only the option's span, and otherwise gives that in words, and `why`."""
    low, high = option.span or (0, 0)
    box = h.input(
        marks(whole=option.whole, range=f"This must be {replace(option, choices={}).valid}{why}."),
        type="text",  # `static/numbers.js` says why.
        role="spinbutton",
        inputmode=low >= 0 and ("numeric" if option.whole else "decimal"),  # These keypads have no minus.
        autocomplete="off",
        aria_valuemin=as_text(low),
        aria_valuemax=as_text(high),
        aria_label=option.label,
        **_edits(name, more),
    )
    return _field(name, option, [box, h.span(class_="war-range", role="alert")], "war-number")


def switch(name: str, option: Option, **more: Any) -> h.Node:
    box = h.input(type="checkbox", role="switch", **_edits(name, more))
    return _field(name, option, box, "war-switch")


def typing(name: str, option: Option, example: str, *, private: bool = False, **more: Any) -> h.Node:
    """What is typed in a `private` box reaches the page as the request's `draft`, and not the address."""
    box = h.textarea(
        marks(private=private),
        rows=2,
        placeholder=f"For example: {example}",
        spellcheck="false",
        autocapitalize="off",
        aria_label=option.label,
        **_edits(name, more),
    )
    return _field(name, option, box)


def choice(
    name: str,
    option: Option,
    *,
    labelled: bool = False,
    refused: Collection[Any] = (),
    kind: str = "",
    **more: Any,
) -> h.Node:
    """A row of buttons, one for each of the option's choices. Under the name "mode" it switches the mode."""
    edits = _edits(name, more)
    buttons = [
        h.button(
            marks(key=f"{name} {value}"),
            type="button",
            value=as_text(value),
            disabled=value in refused,
            **edits,
        )[text]
        for value, text in option.choices.items()
    ]
    return h.div(class_=["war-field war-choice", kind], role="group", aria_label=option.label, data_key=name)[
        h.span[option.label] if labelled else None, h.div[buttons]
    ]


def button(
    label: str, changes: Changes, *, primary: bool = False, waits: bool = False, **more: Any
) -> h.Node:
    """Makes `changes`. One whose changes come from the figures `waits` for fresh ones, as a link does."""
    return h.button(
        marks(changes=as_texts(changes), waits=waits),
        type="button",
        class_=["war-button", {"war-primary": primary}],
        **{"data_key": label} | more,
    )[label]


def upload(label: str) -> h.Node:
    """Opens a file, which the page then finds in `Settings.upload`."""
    return h.label(class_="war-button war-upload")[label, h.input(type="file")]


def card_taps(name: str, pack: Pack, read: Hand | None, *buttons: h.Node) -> h.Node:
    """Holds the `tap` buttons for the cards typed in a setting. `read` is None if the text has a mistake."""
    cards: Cards = {
        "setting": name,
        "names": sorted(set(map(pack.name, pack.cards))),
        "read": None if read is None else [pack.name(card) for card in read],
    }
    return h.div(marks(cards=cards, key=f"taps {name}"), class_="war-taps")[buttons]


def tap(label: str, edit: Mapping[str, object]) -> h.Node:
    """`edit` is {"add": name, "copies": n, "most": n} or {"undo": True}."""
    return h.button(marks(tap=edit, key=json.dumps(edit)), type="button", class_="war-button")[label]
