"""How rare a starting hand is, counted exactly."""

from war.analysis import words
from war.analysis.odds.question import Question
from war.game.describe import capital
from war.game.fast import counting

COMMON = 0.9
"""When this share of deals are at least as strong as a hand, it says more to count those as weak."""


def rarity(question: Question) -> str | None:
    """None if what is known is no starting hand, or all are alike."""
    if not question.run.rules.weight_varies:
        return None
    dealing, aces, top = question.dealing, question.aces, question.dealing.pack.top_cards

    def how_often(score: counting.Score, size: int, reached: int, no_less: str, no_more: str) -> str | None:
        """Of the lots of `size` cards, those that reach a score."""
        scores, hands = counting.hands_by_score(dealing.pack, score, size)
        if len(scores) == 1:
            return None
        share, what = hands[scores >= reached].sum() / hands.sum(), no_less
        if share >= COMMON:
            share, what = hands[scores <= reached].sum() / hands.sum(), no_more
        if share > 0.2:
            return f"{capital(words.percent(share, 0))} of deals give you {what}."
        return f"One deal in {words.one_in(share)} gives you {what}."

    if question.mode == "aces" and aces is not None:
        fewest = f"at most that many {top}" if aces else f"no {top}"
        return how_often("aces", dealing.a_size, aces, f"at least that many {top}", fewest)
    if question.weight is not None:
        total = round(question.weight + sum(dealing.pack.cards) / 2)
        return how_often("sum", dealing.a_size, total, "at least that weight", "at most that weight")
    if question.mode == "seen" and (cards := question.named):
        what = "a first card" if len(cards) == 1 else "first cards"
    elif question.hands and dealing.a_size == -(-sum(dealing.sizes) // dealing.players):
        cards, what = question.hands[0], "a hand"
    else:
        return None
    strong, weak = (f"{what} at least that {way}" for way in ("strong", "weak"))
    return how_often("sum", len(cards), sum(cards), strong, weak)
