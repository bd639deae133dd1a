"""Odds' own settings."""

from war.analysis.odds.bedtime import HOW_SURE, MOST_MINUTES
from war.game.cards import MAX_CARDS, SEATS
from war.game.options import Option
from war.ui.page_settings import PageSettings, Typed, choice

_KNOWN = {
    "played": Option(label="Minutes played", default=None, span=(0, MOST_MINUTES), whole=False),
    "cards": Option(label="My cards now", default=None, span=(1, MAX_CARDS - 1)),
    "aces": Option(label="Cards of the highest rank", default=None, span=(0, MAX_CARDS)),
    "holds": Typed(label="Cards that are somewhere in my hand"),
    "seen": Typed(label="My first cards, in the order I saw them"),
    **{seat: Typed(label=f"{seat.upper()}'s whole hand") for seat in SEATS},
    "a": Typed(label="Every card that I have"),
    "in_order": choice("The cards are in this order, top card first", {False: "No", True: "Yes"}),
    "weight": Option(label="My deck weight", default=None, span=(-10_000, 10_000), whole=False),
}
SETTINGS = PageSettings(
    {
        "section": choice(
            "Question",
            {
                "chances": "My chances",
                "head-start": "Head start",
                "comebacks": "Comebacks",
                "predictors": "What predicts a win",
            },
        ),
        **_KNOWN,
        "minutes": Option(label="Minutes to bedtime", default=None, span=(1, MOST_MINUTES)),
        "sure": choice("How sure to be", HOW_SURE),
        "chance": Option(label="My child should win", default=67, span=(51, 99)),
    },
    modes={
        "aces": ("aces",),
        "cards": ("played", "cards", "aces"),  # How much longer?
        "holds": ("holds",),
        "seen": ("seen",),
        "hand": (*SEATS, "in_order"),
        "weight": ("weight",),
    },
    questions={"chances": tuple(_KNOWN), "head-start": ("chance",)},
    views=("minutes", "sure"),
)
