"""Games worth watching. Only their deals are stored: what happens in them is played afresh."""

from dataclasses import dataclass

from war.game.cards import ACE, Deal
from war.game.engine import deal_game
from war.game.presets import CATALOGUE
from war.game.recording import Recording
from war.game.rules import Rules

# Michael Spivey, "Cycles in War", Integers 10 (2010), as printed at mathoverflow.net/revisions/40777/3.
# There 1 is the strongest card, so each value is played as 53 minus itself.
_SPIVEY = (
    "26 46 1 7 8 27 9 28 29 47 2 10 11 30 12 31 32 48 3 13 14 33 15 34 35 49",
    "16 36 17 37 38 50 4 18 19 39 20 40 41 51 5 21 22 42 23 43 44 52 6 24 25 45",
)
_SPIVEY_A, _SPIVEY_B = (tuple(53 - int(card) for card in hand.split()) for hand in _SPIVEY)
_ORDINARY = deal_game(Rules(), 1, 17)
# Built by fixing the winners (A four times, then B four times, over and over), following the places that
# this permutes, and giving them ranks that agree with every comparison.
_NO_WARS = (
    (6, 7, 3, 4, 7, 11, 5, 13, 10, 14, 2, 5, 3, 11, 4, 9, 8, 14, 2, 5, 7, 12, 5, 10, 11, 14),
    (12, 14, 9, 12, 12, 13, 2, 3, 6, 11, 6, 8, 10, 13, 3, 8, 6, 9, 4, 10, 8, 13, 2, 7, 4, 9),
)


@dataclass(frozen=True)
class Example:
    title: str
    note: str
    rules: Rules
    deal: Deal

    def recording(self) -> Recording:
        return Recording(self.deal, self.rules, 1, 1)


EXAMPLES = {
    "family": Example(
        "A family game that never ends",
        "An ordinary 52-card deal, three face down, where whoever wins a trick always picks up A's card "
        "first. War Lab's engine found it as game 17 of seed 1.",
        Rules(face_down=3, shuffle="never", pickup="a-first"),
        _ORDINARY,
    ),
    "spivey": Example(
        "Spivey's cycling deal",
        "52 cards of different values, from Michael Spivey's “Cycles in War” (Integers 10, 2010). "
        "His strongest card is 1, so each value here is 53 minus his.",
        Rules(shuffle="never"),
        Deal((_SPIVEY_A, _SPIVEY_B)),
    ),
    "no-wars": Example(
        "Endless without a single war",
        "An ordinary 26–26 deal under the rules of kebmoore's article, where random deals do not seem to "
        "loop. It was built backwards from its winners: A four times, then B four times, for ever.",
        CATALOGUE["kebmoore"].rules,
        Deal(_NO_WARS),
    ),
    "aces": Example(
        "Four aces against the rest",
        "FiveThirtyEight's Riddler asked how often the aces win, with one card face down. This is one "
        "such game.",
        Rules(face_down=1),
        Deal(((ACE,) * 4, tuple(card for hand in _ORDINARY.hands for card in hand if card != ACE))),
    ),
}
