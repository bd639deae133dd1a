"""What cards are called in English, French, German, Polish and Russian. Everything is in lower case."""

from war.game import cards

JACK = 11


def _counting(first: int, words: str) -> dict[str, int]:
    """Values for words in rising order. A slash parts the spellings of one."""
    return {word: value for value, ways in enumerate(words.split(), first) for word in ways.split("/")}


NUMBERS = _counting(0, " ".join(cards.NUMBERS) + " eleven twelve thirteen fourteen")
ENGLISH = NUMBERS | _counting(10, "t j/jack/knave q/queen k/king a/ace") | {"deuce": 2}

_FOREIGN_WORDS = (
    "deux trois quatre cinq six sept huit neuf dix valet dame roi as",
    "zwei drei vier fünf sechs sieben acht neun zehn bube/unter dame/ober könig/koenig/konig ass/daus",
    "dwójka trójka czwórka piątka szóstka siódemka ósemka dziewiątka dziesiątka walet dama król/krol as",
    "двойка тройка четвёрка/четверка пятёрка/пятерка шестёрка/шестерка семёрка/семерка восьмёрка/восьмерка "
    "девятка десятка валет дама король туз",
)
COURT_LETTERS = [
    ("French", _counting(JACK, "v d r a")),
    ("German", _counting(10, "z b d k a")),
    ("Polish", _counting(JACK, "w d k a")),
    # Latin B, K and A look like Cyrillic letters of the same value. Latin T does not: it is a ten.
    ("Russian", _counting(JACK, "в/b д к/k т")),
    ("Russian", _counting(JACK, "в/b д к/k а/a")),
]
"""The letters that may stand together in one deal, besides the English ones."""

RANKS = ENGLISH | {word: value for words in _FOREIGN_WORDS for word, value in _counting(2, words).items()}
RANKS |= {letter: value for _, letters in COURT_LETTERS for letter, value in letters.items()}
FOREIGN_RANKS = RANKS.keys() - ENGLISH

ENGLISH_SUITS = ("spades", "hearts", "diamonds", "clubs")
CARD_WORDS = [*(word for word in ENGLISH if word[2:] and ENGLISH[word] > 1), *ENGLISH_SUITS, "joker"]
SUIT_WORD = (
    "[♠-♧❤]|spades?|hearts?|diamonds?|clubs?|piques?|c(?:oe|œ)urs?|carreaux?|tr[eè]fles?|pik|herz|karo|kreuz|"
    "kier|trefl|пики?|черв(?:и|ы|ей)|буб(?:и|ны|ен|ей)|трефы?|крест(?:и|ей)|"
    "(?:пик|черв|бубн|треф|крест)ов(?:ая|ый)"
)
JOKER = "(?:(?:red|black)[ _-]?)?(?:joker|jkr|dżoker|джокер|🃏|🂿|🃟)"
JOINING_WORDS = ("and", "et", "und")

_LONG_WORDS = [*CARD_WORDS, *sorted(word for word in FOREIGN_RANKS if len(word) > 4)]
_NO_SLIPS = {"abe", "ben", "even", "jace", "jacek", "jacky", "jen", "ken", "kinga", "len", "mack", "mine"}
_NO_SLIPS |= {"ming", "nina", "nino", "pack", "right", "sid", "steven", "sven", "ted", "teo", "your", "zack"}


def meant(word: str) -> str:
    """The card or suit that is one letter from a word, or has its letters in another order, or else "".

    >>> [meant(word) for word in ("Kimg", "Qeeun", "Kween", "Könog", "Jake", "Nina")]
    ['king', 'queen', 'queen', 'könig', '', '']
    """
    word = word.lower().replace("kw", "qu")  # People spell a queen by ear.
    for name in (name for name in _LONG_WORDS if abs(len(name) - len(word)) < 2 and word not in _NO_SLIPS):
        at = next((at for at, (a, b) in enumerate(zip(word, name, strict=False)) if a != b), len(name))
        if sorted(word) == sorted(name) or {word[at:], word[at + 1 :]} & {name[at:], name[at + 1 :]}:
            return name
    return ""
