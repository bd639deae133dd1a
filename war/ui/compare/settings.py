"""Compare's own settings."""

from war.analysis.compare.figures import STATISTICS
from war.analysis.compare.variants import MOST_SIDES
from war.game.cards import MAX_CARDS
from war.game.options import Option
from war.game.rules import OPTIONS
from war.ui.page_settings import UNIT, PageSettings, Typed, Variant, choice

VARIANT_NAMES = tuple(f"v{n}" for n in range(1, MOST_SIDES + 1))
MAP_GRID = ("map_rules", "across", "across_values", "across_cards", "down", "down_values")
_RULE_LABELS = {name: option.label for name, option in OPTIONS.items()}
BEDTIME = {
    "minutes": Option(label="Minutes until bedtime", default=15, span=(1, 600)),
    "cards": Option(label="Cards that you hold", default=None, span=(1, MAX_CARDS - 1)),
    "aces": Option(label="Your aces", default=None, span=(0, MAX_CARDS)),
    "sure": Option(label="How sure to be", default=99, choices=dict.fromkeys((99, 90, 50), "")),
}
"""Bedtime is on Odds (see `moved.py`), but a link to any section here may still carry its settings."""
SETTINGS = PageSettings(
    {
        "section": choice(
            "Question",
            {"variants": "Side by side", "map": "Vary a rule", "bedtime": "Bedtime", "strategy": "Strategy"},
        ),
        **{name: Variant(label=name, default=None) for name in VARIANT_NAMES},
        "unit": UNIT,
        "figure": choice("Figure to show", {name: figure.heading for name, figure in STATISTICS.items()}),
        "map_rules": Variant(label="The map's own rules", default=None),
        "across": Option(label="Rule across", default="shuffle", choices=_RULE_LABELS),
        "across_values": Typed(label="Its values"),
        # With no default, an emptied box stays empty, and does not go back to showing `across_values`.
        "across_cards": Typed(label="Cards in each pack", default=None),
        "down": Option(label="Second rule", default=None, choices={"none": "None", **_RULE_LABELS}),
        "down_values": Typed(label="The second rule's values"),
        "scale": choice("Axes", {"linear": "Linear", "log": "Log"}),
        **BEDTIME,
    },
    resets={
        "across_values": ("across",),
        "across_cards": ("across",),
        "down": ("across",),
        "down_values": ("across", "down"),
    },
    questions={
        "variants": VARIANT_NAMES,
        "map": ("figure", *MAP_GRID, "scale"),
        "bedtime": tuple(BEDTIME),
    },
    views=("unit", "figure", "scale"),
)
