"""What Odds says when it cannot answer."""

import htpy as h

from war.analysis.odds.known import why_no_weight
from war.game.describe import capital
from war.game.errors import InputError
from war.ui import controls, live, parts, rule_controls
from war.ui.odds import tabs
from war.ui.screen import Answer
from war.ui.settings import Settings


def refusal(settings: Settings, error: InputError) -> Answer:
    """A question that has no meaning under the rules is no slip, so it gets an offer and no alert."""
    live.rest(settings)
    message, offer = capital(str(error).replace("A's hand", "your hand")), _offer(settings)
    return Answer([parts.answer(message), offer] if offer else parts.notice(message))


def _offer(settings: Settings) -> h.Node:
    """The change of rule that would give the question a meaning, if it has none."""
    rules, asked = settings.rules, tabs.asked(settings)
    question = settings["mode"] if asked == "chances" else asked
    if question == "how-long" and (rules.players != 2 or rules.loses_cards):
        uncounted = {"cards": None, "aces": None, "played": settings["played"] or 0}
        two = not rules.loses_cards and rule_controls.two_players(settings)
        return [two, parts.row(controls.button("Go by the time played", uncounted, primary=not two))]
    if question in ("aces", "holds", "weight", "head-start", "predictors") and not rules.weight_varies:
        return parts.row(controls.button("Shuffle and deal instead", {"split": None}, primary=True))
    if question == "comebacks" or (question in ("weight", "predictors") and why_no_weight(rules)):
        return rule_controls.two_players(settings)
    return None
