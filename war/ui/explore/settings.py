"""Explore's own settings."""

from war.ui.page_settings import UNIT, PageSettings, choice

SETTINGS = PageSettings(
    {
        "unit": UNIT,
        "view": choice("View", {"bars": "Lengths", "log": "Log scale", "within": "Finished within"}),
    },
    views=("unit", "view"),
)
