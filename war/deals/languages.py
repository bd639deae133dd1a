"""What cards are called in English, French, German, Polish and Russian. Everything is in lower case."""

from war.game.cards import ACE

JACK, QUEEN, KING = 11, 12, 13


def _counting(first: int, words: str) -> dict[str, int]:
    """Values for words in rising order. A slash parts the spellings of one."""
    return {
        word: value for value, spellings in enumerate(words.split(), first) for word in spellings.split("/")
    }


NUMBERS = _counting(
    0, "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
)
ENGLISH_LETTERS = _counting(10, "t j q k a")
ENGLISH = NUMBERS | ENGLISH_LETTERS | {"deuce": 2} | _counting(JACK, "jack/knave queen king ace")

_FOREIGN_WORDS = (
    "deux trois quatre cinq six sept huit neuf dix valet dame roi as",
    "zwei drei vier fünf sechs sieben acht neun zehn bube/unter dame/ober könig/koenig/konig ass/daus",
    "dwójka trójka czwórka piątka szóstka siódemka ósemka dziewiątka dziesiątka walet dama król/krol as",
    "двойка тройка четвёрка/четверка пятёрка/пятерка шестёрка/шестерка семёрка/семерка восьмёрка/восьмерка "
    "девятка десятка валет дама король туз",
)
COURT_LETTERS = [
    ("French", _counting(JACK, "v d r a")),
    ("German", _counting(JACK, "b d k a")),
    ("Polish", _counting(JACK, "w d k a")),
    # Latin B, K and A look like Cyrillic letters of the same value. Latin T does not: it is a ten.
    ("Russian", _counting(JACK, "в/b д к/k т")),
    ("Russian", _counting(JACK, "в/b д к/k а/a")),
]
"""The letters that may stand together in one deal, besides the English ones."""

RANKS = ENGLISH | {word: value for words in _FOREIGN_WORDS for word, value in _counting(2, words).items()}
RANKS |= {letter: value for _, letters in COURT_LETTERS for letter, value in letters.items()}
FOREIGN_RANKS = RANKS.keys() - ENGLISH
COURT_NAMES = {JACK: "jack", QUEEN: "queen", KING: "king", ACE: "ace"}

ENGLISH_SUITS = ("spades", "hearts", "diamonds", "clubs")
CARD_WORDS = [*(word for word in ENGLISH if word[2:] and ENGLISH[word] > 1), *ENGLISH_SUITS, "joker"]
SUIT_WORD = (
    "[♠-♧❤]|spades?|hearts?|diamonds?|clubs?|piques?|c(?:oe|œ)urs?|carreaux?|tr[eè]fles?|pik|herz|karo|kreuz|"
    "kier|trefl|пики?|черв(?:и|ы|ей)|буб(?:и|ны|ен|ей)|трефы?|крест(?:и|ей)|"
    "(?:пик|черв|бубн|треф|крест)ов(?:ая|ый)"
)
JOKER = "(?:(?:red|black)[ _-]?)?(?:joker|jkr|dżoker|джокер|🃏|🂿|🃟)"
JOINING_WORDS = ("and", "et", "und")
