"""Hands as people type them. No card is dropped or guessed: doubt raises InputError."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from war.game.cards import ACE, MAX_CARDS, MAX_VALUE, Deal, Hand
from war.game.errors import InputError, quoted

MAX_BYTES = 100_000

NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
NUMBERS = {word: value for value, word in enumerate(NUMBER_WORDS.split())}
FACES = {"t": 10, "j": 11, "q": 12, "k": 13, "a": ACE}
FACES |= {"deuce": 2, "jack": 11, "knave": 11, "queen": 12, "king": 13, "ace": ACE}
SUITS = ("spades", "hearts", "diamonds", "clubs")

# Full-width letters and curly quotes become plain ones, and marks that cannot be seen go.
_PLAIN: dict[int, int | None] = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN |= dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b\u200e\u200f\u2060"))
_PLAIN |= dict.fromkeys(map(ord, "‐‑‒–—−"), ord("-")) | dict.fromkeys(map(ord, "‘’‚`´"), ord("'"))
_PLAIN |= dict.fromkeys(map(ord, "“”„«»"), ord('"'))

_FLAGS = re.ASCII | re.IGNORECASE
_LETTER = r"""[^ ,;|/&·•、'"()\[\]{}-]"""
_RANK = "(?:" + "|".join([*NUMBERS, *FACES]) + r"|\d{1,3})"
_SYMBOL = "[♠-♧❤]"
_SUIT = f"(?:[shdc]|{_SYMBOL})"
_SUIT_WORD = "(?:" + "|".join(f"{suit}?" for suit in SUITS) + f"|{_SYMBOL})"
_NAMED = f"({_RANK})[ _-]?(?:of[ _-]?)?{_SUIT_WORD}|{_SUIT_WORD}[ _-]?({_RANK})"
_JOKER = r"(?:(?:red|black)[ _-]?)?(?:joker|jkr|🃏|🂿|🃟)(?: ?= ?(\d{1,3}))?"
# A bracket that touches a card stays with it, so that A(4) is refused and not read as two cards.
_TOKEN = re.compile(rf"(?:{_NAMED}|{_JOKER})(?!{_LETTER})|{_LETTER}+(?:\({_LETTER}+\))?", _FLAGS)
_SUITED_RUNS = (rf"([akqjt]|\d\d?){_SUIT}", rf"{_SUIT}([akqjt]|\d\d?)")
_BARE_RUN = "[akqjt2-9]|10"


class Card(NamedTuple):
    """A card as it was typed. A joker has no value until the whole deal is known."""

    token: str
    place: str
    value: int | None
    face: bool = False
    suited: bool = False
    joker: bool = False

    def __str__(self) -> str:
        return f"{quoted(self.token)} ({self.place})"


def read_hands(a: str, b: str) -> Deal:
    """The deal that two typed hands make, top card first."""
    check_size(a + b)
    return make_deal(scan(a, "A's hand"), scan(b, "B's hand"))


def read_hand(text: str, *, name: str = "A's hand", joker: int | None = None) -> Hand:
    """One typed hand. Messages call it `name`. A joker takes the value `joker`, if that is given."""
    check_size(text)
    cards = scan(text, name)
    if not cards:
        raise InputError(f"{name[:1].upper()}{name[1:]} is empty. Type at least one card, such as A K 10.")
    return _settle(cards, joker)[0]


def write_hands(deal: Deal) -> tuple[str, str]:
    """Both hands as text that reads back as the same deal."""
    a, b = map(deal.pack.names, deal.hands)
    if deal.joker == max([ACE, *set(deal.pack.cards) - {deal.joker}]) + 1:
        return a, b
    # A short pack's joker is worth less than a typed one would be, so it has to say its value.
    return a.replace("Joker", f"Joker={deal.joker}"), b.replace("Joker", f"Joker={deal.joker}")


def check_size(typed: str | bytes) -> None:
    data = typed[: MAX_BYTES + 1].encode(errors="replace") if isinstance(typed, str) else typed
    if len(data) > MAX_BYTES:
        raise InputError(f"That is more than 100 kB, too much for a deal of at most {MAX_CARDS} cards.")


def plain(text: str) -> str:
    """Text as it looks, with single spaces and ordinary quotes and dashes."""
    return " ".join(text.translate(_PLAIN).split())


def has_tokens(text: str) -> bool:
    """Whether plain text holds more than separators."""
    return "-" in text or bool(re.search(_LETTER, text))


def make_deal(a: Sequence[Card], b: Sequence[Card]) -> Deal:
    values, joker = _settle([*a, *b], None)
    return Deal((values[: len(a)], values[len(a) :]), joker)


def scan(text: str, place: str, *, numbered: bool = True) -> list[Card]:
    """The cards in some text. Each one's place is `place`, and its number there if `numbered`."""
    text = plain(text).removesuffix(".")
    if text.count(")") > text.count("(") + 1:
        raise InputError(f"{quoted(text)} ({place}) looks like a numbered list. Type only the cards.")
    cards: list[Card] = []
    runs: list[Card] = []
    for token in _tokens(text):
        found = _cards(token, f"{place}, card {len(cards) + 1}" if numbered else place)
        cards += found
        runs += [card for card in found[1:] if not card.suited]
        if len(cards) > MAX_CARDS:
            raise InputError(f"There are too many cards in {place}. The most in a deal is {MAX_CARDS}.")
    if runs and any(card.suited for card in cards):
        raise InputError(f"{runs[0]} may have a mistyped suit. If it is several cards, put spaces between.")
    return cards


def _tokens(text: str) -> Iterator[str]:
    """The pieces between separators. A dash that could be a minus or a range stays in its piece."""
    chain: list[str] = []
    start = end = 0
    for match in _TOKEN.finditer(text):
        if match[0].lower() == "and":
            continue
        gap = text[end : match.start()]
        if not (chain and gap in ("-", " - ")):
            yield from [text[start:end]] if len(chain) == 2 else chain
            chain, start = [], match.start()
        chain.append("-" + match[0] if "-" in gap and not chain else match[0])
        end = match.end()
    yield from [text[start:end]] if len(chain) == 2 else chain
    if "-" in text[end:]:
        yield "-"


def _cards(token: str, place: str) -> list[Card]:
    """The card that a token names, or the cards that are run together in it."""
    word = token.lower()
    if joker := re.fullmatch(_JOKER, word, _FLAGS):
        return [Card(token, place, _value(joker[1], token, place) if joker[1] else None, joker=True)]
    ranks, suited = _ranks(word)
    # KAT is three cards, but Kat is somebody; and JK is a common way to write a joker.
    if not ranks or word == "jk" or (len(ranks) > 1 and not suited and token not in (word, token.upper())):
        raise InputError(f"{quoted(token)} ({place}) {_complaint(word)}")
    return [Card(token, place, _value(rank, token, place), rank in FACES, suited) for rank in ranks]


def _ranks(word: str) -> tuple[list[str], bool]:
    """The ranks in a lower-case token, if it is cards, and whether they have suits."""
    if word in NUMBERS or word in FACES:
        return [word], False
    if number := re.fullmatch(r"(0?\d|[1-9]\d\d?)(?:\.0+)?", word, _FLAGS):
        return [number[1]], False
    if named := re.fullmatch(_NAMED, word, _FLAGS):
        return [named[1] or named[2]], True
    if ranks := _pictures(word):
        return ranks, True
    for card in _SUITED_RUNS:
        if re.fullmatch(f"(?:{card})++", word, _FLAGS):
            return re.findall(card, word, _FLAGS), True
    if not word.isdigit() and re.fullmatch(f"(?:{_BARE_RUN})++", word):
        return re.findall(_BARE_RUN, word), False
    return [], False


def _pictures(word: str) -> list[str]:
    """The ranks of Unicode's playing cards. Each suit is a row of 16, with a knight that War lacks."""
    ranks = [" a23456789tj qk "[ord(sign) % 16] if "🂠" <= sign <= "🃟" else " " for sign in word]
    return [] if " " in ranks else ranks


def _value(rank: str, token: str, place: str) -> int:
    value = int(rank) if rank.isdigit() else NUMBERS[rank] if rank in NUMBERS else FACES[rank]
    if value > MAX_VALUE:
        raise InputError(f"{quoted(token)} ({place}) {_complaint(rank)}")
    return value


def _complaint(word: str) -> str:
    """What is wrong with a token, and how to put it right."""
    if word == "jk":
        return "could be a joker, or a jack and a king. Write Joker or J K."
    if re.fullmatch(r"-?\d[\d.]*", word, _FLAGS):
        return f"is not a card. Use whole numbers from 0 to {MAX_VALUE}, with spaces between them."
    if "-" in word and all(_ranks(end.strip())[0] for end in word.split("-", 1)):
        return "could be two cards or a range. Write out every card, with spaces between them."
    return "is not a card. Write cards like A K 10, QH 7♠ or 'two of clubs', or as plain numbers."


def _settle(cards: Sequence[Card], joker: int | None) -> tuple[Hand, int | None]:
    """The values of cards that are in one game, and the jokers' value if any was typed."""
    ranked = [card for card in cards if not card.joker]
    _check_one_kind(ranked)
    values = [card.value for card in ranked if card.value is not None]
    jokers = [card for card in cards if card.joker]
    if not jokers:
        return tuple(values), None
    stated = [value for value in (joker, *(card.value for card in jokers)) if value is not None]
    joker = stated[0] if stated else max([ACE, *values]) + 1
    if joker > MAX_VALUE:
        raise InputError(f"{jokers[0]} would be worth {joker}. Keep the other cards below {MAX_VALUE}.")
    for card in jokers:
        if card.value not in (None, joker):
            raise InputError(f"{card} differs from the jokers' value here, {joker}. Write just Joker.")
    for card in ranked:
        if card.value == joker:
            raise InputError(f"{card} is worth {joker}, the same as a joker here. Change one of them.")
    return tuple(joker if card.value is None else card.value for card in cards), joker


def _check_one_kind(cards: Sequence[Card]) -> None:
    """Beside real playing cards, a number that no playing card has is probably a slip."""
    real = next((card for card in cards if card.face or card.suited), None)
    for card in cards if real else ():
        if card.value == 1:
            raise InputError(
                f"{card} could be an ace or the lowest card. Write A for an ace, "
                "or write every card as a plain number."
            )
        if card.value not in range(2, ACE + 1):
            beside = "" if card.suited else f", but {real} is"
            raise InputError(
                f"{card} is not a playing card{beside}. Use 2 to 10, J, Q, K, A and Joker, "
                "or write every card as a plain number."
            )
