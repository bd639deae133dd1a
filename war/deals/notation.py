"""Hands as people type them. No card is dropped or guessed: doubt raises InputError."""

from collections.abc import Mapping, Sequence
from itertools import islice

from war.deals.languages import COURT_LETTERS, COURT_NAMES, FOREIGN_RANKS, NUMBERS, RANKS
from war.deals.spelling import Card, complaint, plain_lines, scan
from war.game.cards import ACE, MAX_CARDS, MAX_VALUE, SEATS, Deal, Hand, seat_name
from war.game.errors import InputError

MAX_BYTES = 100_000


def read_hands(*hands: str, aside: str = "") -> Deal:
    """The deal that two to six typed hands make, each top card first, with any cards set `aside`.

    >>> read_hands("A K 10", "two, jack, 7♠", "9 9").hands
    ((14, 13, 10), (2, 11, 7), (9, 9))
    """
    if not 2 <= len(hands) <= len(SEATS):
        raise InputError(f"A deal has 2 to {len(SEATS)} hands, not {len(hands)}.")
    check_size("".join(hands) + aside)
    typed = [_typed(hand, f"{seat_name(seat)}'s hand") for seat, hand in enumerate(hands)]
    return make_deal(typed, _typed(aside, "the cards set aside"))


def read_hand(text: str, *, name: str = "A's hand", joker: int | None = None) -> Hand:
    """One typed hand. Messages call it `name`. A joker takes the value `joker`, if that is given."""
    check_size(text)
    cards = _typed(text, name)
    if not cards:
        raise InputError(f"{name[:1].upper()}{name[1:]} is empty. Type at least one card, such as A K 10.")
    return _settle(cards, joker)[0]


def language_notice(*hands: str) -> str | None:
    """How typed hands' letters were read, if they are not English. Show it wherever the cards are used.

    >>> language_notice("R D", "V 7")
    'The letters were read as French: R for king, D for queen, V for jack.'
    """
    return letters_notice([card for hand in hands for card in _typed(hand, "the hand")])


def write_hands(deal: Deal) -> tuple[str, ...]:
    """Each seat's hand as text that reads back as the same deal."""
    return tuple(write_cards(deal, hand) for hand in deal.hands)


def write_cards(deal: Deal, cards: Hand) -> str:
    names = deal.pack.names(cards)
    if deal.joker == max([ACE, *set(deal.pack.cards) - {deal.joker}]) + 1:
        return names
    # A short pack's joker is worth less than a typed one would be, so it has to say its value.
    return names.replace("Joker", f"Joker={deal.joker}")


def check_size(typed: str | bytes) -> None:
    data = typed[: MAX_BYTES + 1].encode(errors="replace") if isinstance(typed, str) else typed
    if len(data) > MAX_BYTES:
        raise InputError(f"That is more than 100 kB, too much for a deal of at most {MAX_CARDS} cards.")


def make_deal(hands: Sequence[Sequence[Card]], aside: Sequence[Card] = ()) -> Deal:
    values, joker = _settle([card for hand in (*hands, aside) for card in hand], None)
    rest = iter(values)
    return Deal(tuple(tuple(islice(rest, len(hand))) for hand in hands), joker, tuple(rest))


def _typed(text: str, place: str) -> list[Card]:
    return scan(" ".join(plain_lines(text)), place)


# What a card means depends on the others in its deal.


def letters_notice(cards: Sequence[Card]) -> str | None:
    """The reading of any letters that are not English. They must all fit one language."""
    foreign = [card for card in cards if card.rank in FOREIGN_RANKS]
    if foreign and (ten := next((card for card in cards if card.token.lower() == "t"), None)):
        raise InputError(f"{ten} is a ten in English but an ace in Russian. Write 10 or A.")
    foreign = [card for card in foreign if len(card.rank) == 1]
    if not foreign:
        return None
    languages = COURT_LETTERS
    for card in (*foreign, *cards):
        languages = [(name, letters) for name, letters in languages if _fits(card, letters)]
        if not languages:
            raise InputError(
                f"{foreign[0]} and {card} do not fit one language, so one of them may be a slip. "
                "Write J, Q, K and A, or the cards' names in full."
            )
    names = " or ".join(dict.fromkeys(name for name, _ in languages))
    meanings = dict.fromkeys(f"{card.rank.upper()} for {COURT_NAMES[RANKS[card.rank]]}" for card in foreign)
    return f"The letters were read as {names}: {', '.join(meanings)}."


def _fits(card: Card, letters: Mapping[str, int]) -> bool:
    """Runs and the suits' initials are English alone. 'As' is an ace in any reading."""
    word = card.token.lower()
    if word == "as":
        return True
    initial = card.suited and word.replace(card.rank, "", 1).strip("-_") in tuple("shdc")
    return not (card.run or initial) and (card.rank in letters or len(card.rank) > 1 or card.rank.isdigit())


def _settle(cards: Sequence[Card], joker: int | None) -> tuple[Hand, int | None]:
    """The values of cards that are in one game, and the jokers' value if any was typed."""
    ranked = [card for card in cards if not card.joker]
    letters_notice(ranked)
    _check_one_kind(ranked)
    _check_doubtful(ranked)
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
    real = next((card for card in cards if card.suited or card.rank in RANKS.keys() - NUMBERS), None)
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


def _check_doubtful(cards: Sequence[Card]) -> None:
    """76543 is five cards only beside a run such as AKQT9, and D-K is one only among cards with suits."""
    runs = [card for card in cards if card.run]
    if runs and all(card.token.isdigit() for card in runs):
        raise InputError(f"{runs[0]} {complaint(runs[0].token)}")
    suited = [card for card in cards if card.suited]
    if 0 < len(suited) < len(cards) and all("d" in card.token.lower().split("-") for card in suited):
        raise InputError(f"{suited[0]} could be a diamond, or two cards with D for a queen. Write ♦ or Q.")
