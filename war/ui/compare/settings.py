"""Compare's own settings."""

from war.analysis.compare.variants import MOST_VARIANTS
from war.analysis.compare.yardsticks import YARDSTICKS
from war.game.options import Option
from war.game.rules import OPTIONS
from war.ui.page_settings import UNIT, PageSettings, Typed, Variant, choice

VARIANT_NAMES = tuple(f"v{n}" for n in range(1, MOST_VARIANTS + 1))
_RULE_LABELS = {name: option.label for name, option in OPTIONS.items()}
SETTINGS = PageSettings(
    {
        "section": choice(
            "Question",
            {"variants": "Side by side", "map": "Map", "bedtime": "Bedtime", "strategy": "Strategy"},
        ),
        **{name: Variant(label=name, default=None) for name in VARIANT_NAMES},
        "unit": UNIT,
        "figure": choice("Figure to map", {name: figure.heading for name, figure in YARDSTICKS.items()}),
        "map_rules": Variant(label="The map's own rules", default=None),
        "across": Option(label="Rule across", default="shuffle", choices=_RULE_LABELS),
        "across_values": Typed(label="Its values"),
        "down": Option(label="Second rule", default=None, choices={"none": "None", **_RULE_LABELS}),
        "down_values": Typed(label="The second rule's values"),
        "scale": choice("Axes", {"linear": "Linear", "log": "Log"}),
        "minutes": Option(label="Minutes until bedtime", default=15, span=(1, 600)),
    },
    resets={"across_values": ("across",), "down": ("across",), "down_values": ("across", "down")},
    questions={
        "variants": VARIANT_NAMES,
        "map": ("figure", "map_rules", "across", "across_values", "down", "down_values", "scale"),
        "bedtime": ("minutes",),
    },
    views=("unit", "figure", "scale"),
)
