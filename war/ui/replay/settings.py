"""Replay's own settings."""

from war.game.cards import SEATS
from war.game.examples import EXAMPLES
from war.game.options import GAME_NUMBER, Option
from war.game.rules import MAX_TURNS, OPTIONS
from war.ui.page_settings import PageSettings, Typed, choice

_WHICH_GAME = ("game", "example", *SEATS, "aside", "seats")
SETTINGS = PageSettings(
    {
        "game": GAME_NUMBER,
        "example": choice("Example", {name: example.title for name, example in EXAMPLES.items()}),
        **{seat: Typed(label=f"{seat.upper()}'s cards, top card first") for seat in SEATS},
        "aside": Typed(label="Cards set aside, out of the game"),
        "seats": Option(label="Hands in play", default=None, span=(2, len(SEATS))),
        "turn": Option(label="Turn", default=0, span=(0, MAX_TURNS)),
        "speed": Option(label="Turns a second", default=2, choices={n: str(n) for n in (1, 2, 5, 15, 50)}),
        "hands": choice("Show every hand", {False: "No", True: "Yes"}),
        "reveal": choice("Show the ending", {False: "No", True: "Yes"}),
    },
    modes={"run": (), "example": ("example",), "own": (*SEATS, "aside", "seats")},
    resets=dict.fromkeys(("turn", "reveal"), (*OPTIONS, "seed", *_WHICH_GAME)),
    questions={"": (*_WHICH_GAME, "turn", "reveal")},
    quiet=("turn", "speed", "hands", "reveal"),
)
