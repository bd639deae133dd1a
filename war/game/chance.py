"""The random streams. A seed and a game number give the same game for good, so these never change."""

DEALING, PLAY = range(2)
_WORD = 2**64 - 1
_FRACTION_BITS = 56
_PICKS_PER_WORD = 7


class Chance:
    """One game's stream for dealing or for play: Doty-Humphrey's SFC64, which NumPy also offers.

    The generator's counter keeps streams with different starts apart for 2**64 words.
    """

    def __init__(self, seed: int, game: int, stream: int) -> None:
        self.state = (seed, game, stream, 1)
        self.coins = 1  # Unused tosses lie below the highest set bit.
        for _ in range(18):  # Stirs neighbouring seeds and game numbers apart.
            self.word()

    def word(self) -> int:
        """The next 64 random bits."""
        a, b, c, count = self.state
        word = (a + b + count) & _WORD
        self.state = (b ^ b >> 11, (c + (c << 3)) & _WORD, ((c << 24 | c >> 40) + word) & _WORD, count + 1)
        return word

    def toss(self) -> bool:
        if self.coins == 1:
            self.coins = self.word() >> 2 | 1 << 62
        self.coins, heads = divmod(self.coins, 2)
        return heads == 1

    def one_to_three(self) -> int:
        while not (count := self.word() >> 62):
            pass
        return count

    def shuffle(self, cards: list[int]) -> None:
        """Fisher-Yates, with up to seven picks read from each word as the digits of a fraction.

        The rare word that would favour some picks starts the shuffle again, so that it is exactly uniform
        (Lemire's rejection test, applied to the seven picks together).
        """
        done = 1
        while done < len(cards):
            fraction, outcomes = self.word() >> (64 - _FRACTION_BITS), 1
            for last in range(done, min(done + _PICKS_PER_WORD, len(cards))):
                pick, fraction = divmod(fraction * (last + 1), 1 << _FRACTION_BITS)
                cards[last], cards[pick] = cards[pick], cards[last]
                outcomes *= last + 1
            done = 1 if fraction < (1 << _FRACTION_BITS) % outcomes else done + _PICKS_PER_WORD
