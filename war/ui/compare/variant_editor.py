"""Which variants are side by side, and the controls that change them."""

import htpy as h

from war.analysis.compare.variants import MOST_SIDES, PickedRules, names_of, with_alternatives
from war.game.describe import MAIN_RULES
from war.game.presets import CATALOGUE
from war.game.variants import write_variant
from war.ui import controls, parts, rule_controls
from war.ui.charts import SERIES
from war.ui.compare.settings import VARIANT_NAMES
from war.ui.protocol import marks
from war.ui.ranking import css_colour
from war.ui.settings import Settings


def variants_in(settings: Settings) -> dict[str, PickedRules]:
    """The variants by their names in the address. With under two there, others make up the number."""
    chosen = {}
    for slot in VARIANT_NAMES:
        if settings[slot]:
            text = settings.given[slot].strip().lower()
            chosen[slot] = PickedRules(settings[slot], text if text in CATALOGUE else None)
    if not chosen:
        return dict(
            zip(VARIANT_NAMES, map(PickedRules, with_alternatives([settings.rules], 3)), strict=False)
        )
    return chosen if len(chosen) > 1 else chosen | _one_more(chosen)


def _one_more(slots: dict[str, PickedRules]) -> dict[str, PickedRules]:
    """Another variant, after the last if there is room there."""
    free = [slot for slot in VARIANT_NAMES if slot not in slots]
    slot = next((slot for slot in free if slot > max(slots)), free[-1])
    rules = with_alternatives([variant.rules for variant in slots.values()], len(slots) + 1)[-1]
    return {slot: PickedRules(rules)}


def _texts(slots: dict[str, PickedRules]) -> dict[str, str]:
    return {slot: variant.preset or write_variant(variant.rules) for slot, variant in slots.items()}


def editor(slots: dict[str, PickedRules]) -> h.Node:
    folds = []
    for (slot, variant), name, (colour, _) in zip(
        slots.items(), names_of([*slots.values()]), SERIES, strict=False
    ):
        rules = rule_controls.RuleControls(variant.rules, variant=slot)
        body = [
            rules.preset(),
            map(rules.one, MAIN_RULES),
            parts.details("More rules", rules.others()),
            len(slots) > 2
            and controls.button("Remove this variant", {slot: None}, waits=True, data_key=f"remove {slot}"),
        ]
        swatch = h.i(style=f"background: {css_colour(colour)}")
        folds.append(
            h.details(class_="war-details", name="variant", data_key=slot)[
                h.summary[swatch, name], h.div[body]
            ]
        )
    return h.div(marks(key="variants", variants={**_texts(slots)}), class_="war-variants")[
        h.h2["Change a variant"],
        folds,
        len(slots) < MOST_SIDES and controls.button("Add a variant", _texts(_one_more(slots)), waits=True),
    ]
