"""Odds' questions. "How much longer?" is a mode of the first section, so that `played=25` alone opens it."""

import htpy as h

from war.ui.protocol import marks
from war.ui.settings import Settings

USUAL_PLAYED = "10"


def asked(settings: Settings) -> str:
    """The `section`, or "how-long"."""
    section: str = settings["section"]
    return "how-long" if (section, settings["mode"]) == ("chances", "cards") else section


def tabs(settings: Settings) -> h.Node:
    """Of the first two, one leads back to the present mode. The other switches mode, as it was last left."""
    sections = settings.options["section"].choices
    edits = {key: (marks(name="section"), key) for key in ("how-long", *sections)}
    if settings["mode"] == "cards":
        edits["how-long"] = edits["chances"]
        edits["chances"] = marks(name="mode", changes={"section": None}), "aces"
    else:
        edits["how-long"] = marks(name="mode", changes={"section": None}, start=USUAL_PLAYED), "cards"
    labels = {"how-long": "How much longer?", **sections}
    buttons = [
        h.button(edit, marks(key=f"tab {key}"), type="button", value=value)[labels[key]]
        for key, (edit, value) in edits.items()
    ]
    return h.div(
        class_="war-field war-choice war-sections", role="group", aria_label="Question", data_key="section"
    )[h.div[buttons]]
