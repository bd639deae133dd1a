"""Games worth watching. Only their deals are stored: what happens in them is played afresh."""

from dataclasses import dataclass

from war.game.cards import ACE, Deal
from war.game.engine import deal_game
from war.game.recording import Recording
from war.game.rules import Rules, pack_of

# Michael Spivey, "Cycles in War", Integers 10 (2010), as printed at mathoverflow.net/revisions/40777/3.
# There 1 is the strongest card, so each value is played as 53 minus itself.
_SPIVEY = (
    "26 46 1 7 8 27 9 28 29 47 2 10 11 30 12 31 32 48 3 13 14 33 15 34 35 49",
    "16 36 17 37 38 50 4 18 19 39 20 40 41 51 5 21 22 42 23 43 44 52 6 24 25 45",
)
_SPIVEY_A, _SPIVEY_B = (tuple(53 - int(card) for card in hand.split()) for hand in _SPIVEY)
_ORDINARY = deal_game(pack_of(Rules()), 1, 17)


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
        Deal(_SPIVEY_A, _SPIVEY_B),
    ),
    "aces": Example(
        "Four aces against the rest",
        "FiveThirtyEight's Riddler asked how often the aces win, with one card face down. This is one "
        "such game.",
        Rules(face_down=1),
        Deal((ACE,) * 4, tuple(card for card in _ORDINARY.a + _ORDINARY.b if card != ACE)),
    ),
}
