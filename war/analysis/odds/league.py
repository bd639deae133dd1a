"""The predictors' results as sentences and tables."""

from war.analysis import claims, tables, words
from war.analysis.odds.predictors import COIN, WEIGHT, CardWorth, Predictions, best_first, fewest_games
from war.game.cards import Pack

HEADINGS = ("Predictor", "Picks the winner", "Brier score")


def too_few(pack: Pack) -> str:
    needed = 2 * fewest_games(pack)
    return f"Too few games to fit a predictor: it takes at least {needed:,} that someone wins."


def leader(found: Predictions) -> str:
    """The headline: how well the best predictor does."""
    best = found.league[0]
    if best.right.low <= 0.5:
        return "In these games, no predictor clearly picks the winner more often than a coin."
    return f"The best predictor picks the winner {words.chance(best.right)} of the time."


def beside_the_leader(found: Predictions) -> str | None:
    best, second, *_ = found.league
    weight = next(predictor for predictor in found.league if predictor.name == WEIGHT)
    if best.right.low <= 0.5:
        return None
    gap = claims.compared(best.right, second.right)
    close = "" if gap.differs else f", but its score and that of “{second.name}” are {gap.value}"
    named = f"That is “{best.name}”{close}."
    return named if weight is best else f"{named} Deck weight manages {words.chance(weight.right)}."


def _clearly_best(found: Predictions) -> CardWorth | None:
    first, second = best_first(found.cards)[:2]
    return first if first.card != found.reference and first.worth.low > second.worth.high else None


def card_title(found: Predictions) -> str:
    best = _clearly_best(found)
    return f"The {found.pack.plural(best.card)} are worth most" if best else "What each card is worth"


def best_card(found: Predictions) -> str:
    if not (first := _clearly_best(found)):
        return "These games do not single out one rank as worth the most."
    points = words.amount(first.worth.times(100), "percentage point")
    return (
        f"Each of the {found.pack.plural(first.card)} adds {points} to your chance, "
        f"against holding the {found.pack.name(found.reference)} instead."
    )


def rule_of_thumb(found: Predictions) -> str:
    first, second = map(found.pack.plural, found.rule_of_thumb.cards)
    how_often = words.chance(found.rule_of_thumb.right)
    return (
        f"Count the {first}: back whoever holds more. If they are level, count the {second}, and if those "
        f"are level too, toss a coin. That picks the winner {how_often} of the time."
    )


def rows(found: Predictions) -> list[tuple[str, str, str]]:
    """The rows under `HEADINGS`."""
    return [
        (name, "50%" if name == COIN else words.chance_with_margin(right), words.plus_minus(brier, most=4))
        for name, right, brier in found.league
    ]


def table(found: Predictions) -> tables.Frame:
    return tables.frame(
        {
            "Predictor": name,
            **tables.estimate_columns("Right (%)", right, 100),
            "Brier score": brier.value,
            "Brier margin": brier.margin,
        }
        for name, right, brier in found.league
    )


def card_table(found: Predictions) -> tables.Frame:
    return tables.frame(
        {
            "Card": found.pack.name(card.card),
            **tables.estimate_columns("Worth (% points)", card.worth, 100),
            "Deck weight scale": card.weight,
            "That scale's worth (% points)": 100 * card.worth_by_weight,
        }
        for card in found.cards
    )
