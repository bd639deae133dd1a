"""Hands as people type them. No card is dropped or guessed: doubt raises InputError."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice, permutations

from war.deals.counts import without_marked, written_out
from war.deals.grammar import NO_NUMBER, Card, Cell, refuse_faults
from war.deals.languages import COURT_LETTERS, FOREIGN_RANKS, NUMBERS, RANKS
from war.deals.text import MAX_BYTES as MAX_BYTES
from war.deals.text import check_size, gathered, plain
from war.game.cards import ACE, MAX_CARDS, MAX_VALUE, SEATS, Deal, Hand, seat_name
from war.game.describe import count_of
from war.game.errors import InputError, quoted
from war.game.rules import Rules

MOST_SHOWN = 5
_SPELT = {word for word in RANKS if word[1:]}
_LETTER_NAMES = {RANKS[name]: name for name in ("ten", "jack", "queen", "king", "ace")}
_ACES = {word for word in RANKS if RANKS[word] == ACE and word not in NUMBERS}


def read_hands(*hands: str, aside: str = "", rules: Rules | None = None) -> Deal:
    """The deal that two to six typed hands make, each top card first, with any cards set `aside`.

    Under `rules` that score two cards, the pack is numbered from 1, and so an ace is 1.

    >>> read_hands("A K 10", "two, jack, 7♠", "9 9").hands
    ((14, 13, 10), (2, 11, 7), (9, 9))
    """
    if not 2 <= len(hands) <= len(SEATS):
        raise InputError(f"A deal has 2 to {len(SEATS)} hands, not {len(hands)}.")
    check_size("".join(hands) + aside)
    typed = [without_marked(_typed(hand, f"{seat_name(seat)}'s hand")) for seat, hand in enumerate(hands)]
    return make_deal(typed, without_marked(_typed(aside, "the cards set aside")), rules)


def read_hand(
    text: str,
    *,
    name: str = "A's hand",
    joker: int | None = None,
    counts: bool = False,
    rules: Rules | None = None,
) -> Hand:
    """One typed hand. Messages call it `name`. A joker takes the value `joker`, if that is given.

    With `counts`, it may say how many it has of a rank, as in "3 aces" or "4J".
    """
    check_size(text)
    if not (cards := without_marked(_typed(written_out(text) if counts else text, name))):
        raise InputError(f"{name[:1].upper()}{name[1:]} is empty. Type at least one card, such as 10 7 2.")
    return _settle(cards, joker, rules)[0]


def reading_notice(*hands: str, counts: bool = False) -> str | None:
    """How typed hands' foreign letters and counts were read. Show it wherever the cards are used.

    >>> reading_notice("R D", "V 7")
    'The letters were read as French: R for king, D for queen, V for jack.'
    """
    texts = tuple(map(written_out, hands)) if counts else hands
    cards = [card for text in texts for card in _typed(text, "the hand")]
    notices = (
        f"That was read as {count_of(len(cards), 'card')}: {quoted(texts[0], 120)}." * (texts != hands),
        letters_notice(cards),
        passed_over_notice([card.token for card in cards if card.is_count]),
    )
    return " ".join(filter(None, notices)) or None


def passed_over_notice(texts: list[str]) -> str | None:
    shown = ", ".join(quoted(text, 60) for text in texts[:MOST_SHOWN])
    more = f" and {len(texts) - MOST_SHOWN:,} more" if texts[MOST_SHOWN:] else ""
    return f"Passed over: {shown}{more}." if shown else None


def write_hands(deal: Deal) -> tuple[str, ...]:
    """Each seat's hand as text that reads back as the same deal."""
    return tuple(write_cards(deal, hand) for hand in deal.hands)


def write_cards(deal: Deal, cards: Hand) -> str:
    names = deal.pack.names(cards)
    if not deal.numbered and deal.joker == max([ACE, *set(deal.pack.cards) - {deal.joker}]) + 1:
        return names
    # A short pack's joker is worth less than a typed one would be, so it has to say its value.
    return names.replace("Joker", f"Joker={deal.joker}")


def make_deal(hands: Sequence[Sequence[Card]], aside: Sequence[Card], rules: Rules | None) -> Deal:
    values, joker = _settle([card for hand in (*hands, aside) for card in hand], None, rules)
    rest = iter(values)
    held = tuple(tuple(islice(rest, len(hand))) for hand in hands)
    return Deal(held, joker, tuple(rest), numbered=bool(rules and rules.cards_up > 1))


def _typed(text: str, place: str) -> list[Card]:
    refuse_faults(cards := Cell(" ".join(gathered(plain(text)).split()), place).cards)
    return cards


# What a card means depends on the others in its deal.


def refuse_bare_values(cards: Sequence[Card]) -> None:
    """If every other card is a number, and most could be their neighbours' values, there is no telling."""
    cards = [card for card in cards if card.stated is None and not card.run]
    for faces, numbers in permutations((cards[::2], cards[1::2])):
        pairs = [(face, n.value) for face, n in zip(faces, numbers, strict=False) if n.token.isdigit()]
        # A program may have a scale of its own. Then only the suits show which are the cards.
        valued = [face for face, value in pairs if face.value == value or (face.suited and pairs[3:])]
        named = [face for face in valued if not face.token.isdigit()]
        if named[1:] and pairs[2:] and len(cards) == 2 * len(pairs) < 4 * len(valued):
            raise InputError(
                f"The number beside {named[0]} could be its value or another card, and so could others. "
                "Put values in brackets, as in Q (12), or write the other cards as Q and not 12."
            )


def letters_notice(cards: Sequence[Card]) -> str | None:
    """The reading of any letters that are not English. They must all fit one language."""
    foreign = [card for card in cards if card.rank in FOREIGN_RANKS]
    if foreign and (ten := next((card for card in cards if card.token.lower() == "t"), None)):
        raise InputError(f"{ten} is a ten in English but an ace in Russian. Write 10 or A.")
    if not (foreign := [card for card in foreign if len(card.rank) == 1]):
        return None
    languages = COURT_LETTERS
    for card in (*foreign, *cards):
        languages = [(name, letters) for name, letters in languages if _fits(card, letters)]
        if not languages:
            raise InputError(f"{foreign[0]} and {card} do not fit one language. Write the cards' names out.")
    names = " or ".join(dict.fromkeys(name for name, _ in languages))
    meanings = dict.fromkeys(f"{card.rank.upper()} for {_LETTER_NAMES[RANKS[card.rank]]}" for card in foreign)
    return f"The letters were read as {names}: {', '.join(meanings)}."


def _fits(card: Card, letters: Mapping[str, int]) -> bool:
    """Runs and the suits' initials are English alone. 'As' is an ace in any reading."""
    suit = card.token.lower().replace(card.rank, "", 1).strip("-_").removeprefix(" of ")
    english = card.run or (suit in list("shdc") and card.token.lower() != "as")
    return not english and (card.rank in letters or len(card.rank) != 1 or card.rank.isdigit())


def _settle(cards: Sequence[Card], joker: int | None, rules: Rules | None) -> tuple[Hand, int | None]:
    """The values of cards that are in one game, and the jokers' value if any was typed."""
    if len(cards) > MAX_CARDS:
        raise InputError(f"The deal has {len(cards):,} cards. The most is {MAX_CARDS}.")
    lowest, top = (1, rules.ranks) if rules and rules.cards_up > 1 else (2, ACE)
    if lowest == 1:
        cards = [card._replace(value=1) if card.rank in _ACES else card for card in cards]
    jokers = [card for card in cards if card.rank == "joker"]
    values = [card.value for card in cards if card.value is not None]
    stated = (joker, *(card.stated for card in jokers), max([top, *values]) + 1)
    worth = next(value for value in stated if value is not None)
    joker = worth if jokers else None
    letters_notice(cards)
    refuse_bare_values(cards)
    for card in cards:
        if complaint := _complaint(card, cards, joker, lowest):
            raise InputError(f"{card} {complaint}")
    return tuple(worth if card.value is None else card.value for card in cards), joker


def _complaint(card: Card, cards: Sequence[Card], joker: int | None, lowest: int) -> str | None:
    """Why a card cannot stand in a deal with the others."""
    value = joker or 0 if card.value is None else card.value
    real = next((c for c in (card, *cards) if c.suited or (c.rank in RANKS and c.rank not in NUMBERS)), None)
    or_plain = "or write every card as a plain number."
    if card.stated not in (None, value):
        return f"is worth {value} here, but states {card.stated}. Mend its value, or leave it out."
    if card.value is None:
        return f"would be worth {value}. Keep other cards below {MAX_VALUE}." if value > MAX_VALUE else None
    if value == joker:
        return f"is worth {joker}, the same as a joker here. Change one of them."
    if real and value == 1 < lowest:
        return f"could be an ace or the lowest card. Write A for an ace, {or_plain}"
    if real and value not in range(lowest, ACE + 1):
        beside = "" if card.suited else f", but {real} is"
        return f"is not a playing card{beside}. Use 2 to 10 and the cards' letters, {or_plain}"
    if card.run and all(other.token.isdigit() for other in cards if other.run):
        return NO_NUMBER  # 76543 is five cards only beside a run such as AKQT9.
    if card.run and any(c.suited or c.rank in _SPELT for c in cards if c.cell == card.cell):
        return "may be a mistyped word or suit. If it is several cards, put spaces between them."
    dashed = [bool(re.search("(?i)^d-|(?:-| of )d$", other.token)) for other in cards if other.suited]
    if card.suited and all(dashed) and len(dashed) < sum(other.value is not None for other in cards):
        return "could be a diamond, or two cards with D for a queen. Write ♦ or Q."
    return None
