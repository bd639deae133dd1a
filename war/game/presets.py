"""Named rule sets. Each says what its source states and what had to be assumed."""

from dataclasses import dataclass

from war.game.errors import InputError, quoted
from war.game.rules import Rules, changes, effective


@dataclass(frozen=True)
class Preset:
    title: str
    rules: Rules
    stated: str
    assumed: str


_USUAL = "Each trick is mixed as it is picked up, and a player too short of cards for a war loses."


def _for_sums(name: str, score: str, done: str) -> Preset:
    return Preset(
        f"{name} War (cards 1 to 10)",
        Rules(score=score, ranks=10),
        f"Each player turns up two cards and {done}, and the higher answer wins.",
        f"40 cards, 1 to 10, and two face down in a war. {_USUAL}",
    )


CATALOGUE = {
    "haqq-misra": Preset(
        "Standard (Haqq-Misra's article)",
        Rules(),
        "52 cards, two face down in a war, and won cards go under the hand with an element of chance.",
        _USUAL,
    ),
    "kebmoore": Preset(
        "No shuffling (kebmoore's article)",
        Rules(face_down=1, shuffle="never", pickup="loser-first"),
        "52 cards, one face down in a war, no shuffling, and a player who runs out in a war loses.",
        "The loser's card goes under first, in pairs. The article gives no order, and this is the unsorted "
        "one that comes nearest to its mean length.",
    ),
    "american": Preset(
        "Common American rules",
        Rules(face_down=3, short="last-card"),
        "Three face down in a war, and a short player's last card stands.",
        "52 cards, and each trick is mixed as it is picked up.",
    ),
    "bataille": Preset(
        "Bataille (France)",
        Rules(face_down=1, ranks=8),
        "One face down in a war; 32 or 52 cards, sometimes with two jokers.",
        f"32 cards and no jokers. {_USUAL}",
    ),
    "pyanitsa": Preset(
        "Pyanitsa (Russia)",
        Rules(face_down=1, ranks=9, low_beats_high=True),
        "One face down in a war, 36 cards, and the six beats the ace.",
        _USUAL,
    ),
    "wojna": Preset(
        "Wojna (Poland)",
        Rules(face_down=1, ranks=6),
        "One face down in a war; 24 or 52 cards.",
        f"24 cards. {_USUAL}",
    ),
    "addition": _for_sums("Addition", "sum", "adds them"),
    "subtraction": _for_sums("Subtraction", "difference", "takes the smaller from the larger"),
    "multiplication": _for_sums("Multiplication", "product", "multiplies them"),
}


def preset_rules(name: str) -> Rules:
    key = name.strip().lower()
    if key == "default":
        return Rules()
    if key not in CATALOGUE:
        raise InputError(f"There is no preset called {quoted(name)}. The presets are {', '.join(CATALOGUE)}.")
    return CATALOGUE[key].rules


def preset_name(rules: Rules) -> str | None:
    """The preset that plays the same game as `rules`, if any does."""
    played = effective(rules)
    return next((name for name, preset in CATALOGUE.items() if preset.rules == played), None)


def preset_followed(rules: Rules) -> str | None:
    """The preset that `rules` follow, however many are at the table.

    >>> [preset_followed(Rules(players=players, leftovers="aside")) for players in (2, 3, 4)]
    ['haqq-misra', None, 'haqq-misra']
    """
    played = {name: value for name, value in changes(effective(rules)).items() if name != "players"}
    return next((name for name, preset in CATALOGUE.items() if changes(preset.rules) == played), None)
