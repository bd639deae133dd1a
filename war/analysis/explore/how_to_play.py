"""The game in four steps, for someone who has never played it."""

from war.game.rules import OPTIONS, Rules, pack_of


def steps(rules: Rules) -> list[str]:
    deal = (
        "Shuffle the pack and deal it all out" if rules.weight_varies else "Everyone shuffles the same cards"
    )
    if rules.cards_up == 1:
        turned, best, up, pack = "their top card", "card", "one", pack_of(rules)
        order = "Aces are high" if pack.top_card == "ace" else "Cards count as their numbers"
    else:
        turned, best, up, order = (
            OPTIONS["score"].show(rules.score).lower(),
            "answer",
            "two",
            "Cards count from 1",
        )
    tie = (
        f"A tie for the highest means war: those players each lay some cards face down and {up} face up, and "
        f"the higher {best} takes everything. Another tie makes it a double war."
        if rules.has_wars
        else "After a tie for the highest, the cards on the table are put aside, out of the game."
    )
    return [
        f"{deal}. The players are A, B and so on. Nobody looks at their cards.",
        f"Everyone turns up {turned}. The highest {best} wins them all, and they go under the winner's hand. "
        f"{order}, and suits do not matter. That is one turn.",
        *[tie] * rules.has_ties,
        "Whoever runs out of cards is out, and the last player left wins.",
    ]
