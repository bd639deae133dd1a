"""Odds' own settings."""

from war.game.cards import MAX_CARDS, SEATS
from war.game.options import Option
from war.ui.page_settings import PageSettings, Typed, choice

_KNOWN = {
    "cards": Option(label="Cards that I hold now, in mid-game", default=None, span=(1, MAX_CARDS - 1)),
    "aces": Option(label="Cards of the highest rank", default=None, span=(0, MAX_CARDS)),
    "seen": Typed(label="My first cards, in the order I saw them"),
    **{seat: Typed(label=f"{seat.upper()}'s cards") for seat in SEATS},
    "a": Typed(label="My cards"),
    "in_order": choice("The cards are in this order, top card first", {False: "No", True: "Yes"}),
    "weight": Option(label="My deck weight", default=None, span=(-10_000, 10_000), whole=False),
}
SETTINGS = PageSettings(
    {
        "section": choice("Question", {"chances": "My chances", "predictors": "What predicts the winner"}),
        **_KNOWN,
    },
    modes={
        "aces": ("aces",),
        "cards": ("cards", "aces"),
        "seen": ("seen",),
        "hand": (*SEATS, "in_order"),
        "weight": ("weight",),
    },
    questions={"chances": tuple(_KNOWN)},
)
