"""Entering cards by touch. The typed text stays the one record, and taps rewrite it."""

from collections import Counter
from functools import partial

import streamlit as st

from war.game.cards import Hand, Pack
from war.game.errors import InputError
from war.game.fast.dealing import joker_value
from war.game.text.notation import read_hand
from war.ui import widgets
from war.ui.state import Settings


def _typed(settings: Settings, name: str, pack: Pack) -> Hand | None:
    """The cards typed so far, or None while the text has a mistake that a tap would wipe out."""
    try:
        hand = read_hand(settings[name], joker=joker_value(pack)) if settings[name].strip() else ()
    except InputError:
        return None
    return hand if set(hand) <= set(pack.cards) else None


def counts(settings: Settings, name: str, pack: Pack) -> None:
    """A row of buttons for each rank: how many of it the hand holds."""

    def set_count(card: int, count: int) -> None:
        hand = list(_typed(settings, name, pack) or ())
        while hand.count(card) > count:
            hand.remove(card)
        settings.change(**{name: pack.names((*hand, *[card] * (count - hand.count(card))))})

    hand = _typed(settings, name, pack)
    if hand is None:
        st.caption("Mend or clear what is typed to use the counters.")
        return
    with st.container(horizontal=True, gap="xsmall", key="counters"):
        for card, copies in sorted(Counter(pack.cards).items(), reverse=True):
            choices = {count: str(count) for count in sorted({*range(copies + 1), hand.count(card)})}
            binding = widgets.bound(f"count-{card}", hand.count(card), partial(set_count, card))
            widgets.buttons(pack.plural(card).capitalize(), choices, binding, show_label=True)


def sequence(settings: Settings, name: str, pack: Pack) -> None:
    """A button for each rank, which adds it to the cards seen."""

    def add(card: int) -> None:
        settings.change(**{name: pack.names((*(_typed(settings, name, pack) or ()), card))})

    hand = _typed(settings, name, pack)
    with st.container(horizontal=True, gap="xsmall"):
        for card, copies in Counter(pack.cards).items():
            spent = hand is None or hand.count(card) >= copies or len(hand) >= pack.a_size
            st.button(
                pack.name(card),
                f"seen-{card}",
                on_click=add,
                args=(card,),
                disabled=spent,
                width=64 if card == pack.joker else 46,
            )
        undo = partial(settings.change, **{name: pack.names((hand or ())[:-1])})
        st.button("Undo", on_click=undo, disabled=not hand, icon=":material/undo:")
