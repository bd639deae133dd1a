"""Explore's own settings."""

from war.ui.page_settings import UNIT, PageSettings, Typed, choice

SETTINGS = PageSettings(
    {
        "unit": UNIT,
        "view": choice("View", {"bars": "Lengths", "log": "Log scale", "within": "Finished within"}),
        "ours": Typed(label="Played some? Type or paste their lengths"),
    },
    views=("unit", "view", "ours"),
)
