"""Published's own settings."""

from war.ui.page_settings import PageSettings, choice

SETTINGS = PageSettings({"size": choice("Sample", {"quick": "Quick", "full": "Full size"})})
