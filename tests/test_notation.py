import time
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from war.game.cards import Deal
from war.game.errors import InputError
from war.game.text.notation import MAX_BYTES, read_hand, read_hands, write_hands

seeded = settings(derandomize=True, deadline=None)


@pytest.mark.parametrize(
    "text",
    [
        "A K 10",
        " a, k, t ",
        "AD KC 10H",
        "dA cK h10",
        "AsKhTd",
        "SAHKD10",
        "A♠ K♣ 10♥️",
        "♠A♣K♡10",
        "A ♠ K ♣ 10 ♥",
        "♠ A ♣ K ♥ 10",
        "🂡🂾 🃊",
        "AKT",
        "ak10",
        "Ace of Spades, king of clubs and ten of hearts.",
        "ace_of_spades KingOfClubs 10-of-hearts",
        "ace spades; king clubs; 10 hearts",
        "A-K-10",
        "A – K – 10",
        "A|K/10",
        "A\tK\r\n\u00a010",
        "“A”, ‘K’, '10'",
        '["A", "K", "10"]',
        "[14, 13, 10,]",
        "(14.0, 13.00, 10.0)",
        "14 K ten",
        "Ａ，Ｋ，１０",
    ],
)
def test_ways_to_type_a_hand(text):
    assert read_hand(text) == (14, 13, 10)


@pytest.mark.parametrize(
    ("a", "b", "deal"),
    [
        ("1 13 0", "5 02 200", Deal((1, 13, 0), (5, 2, 200))),
        ("AKQJT98", "2", Deal((14, 13, 12, 11, 10, 9, 8), (2,))),
        ("Joker K", "2 red joker", Deal((15, 13), (2, 15), 15)),
        ("Joker 1", "40", Deal((41, 1), (40,), 41)),
        ("15 2", "3", Deal((15, 2), (3,))),
        ("Joker 2", "15", Deal((16, 2), (15,), 16)),
        ("Joker=7 2", "6 Joker", Deal((7, 2), (6, 7), 7)),
    ],
)
def test_values(a, b, deal):
    assert read_hands(a, b) == deal


@pytest.mark.parametrize(
    ("a", "b", "message"),
    [
        ("A X9 10", "2", r"'X9' \(A's hand, card 2\) is not a card"),
        ("2", "AsKh Tx", r"'Tx' \(B's hand, card 3\)"),
        ("1 5", "K", r"'1' \(A's hand, card 1\) could be an ace"),
        ("1H", "5", "ace"),
        ("K 0", "5", "'0'.* not a playing card"),
        ("K", "15", "'15'.* not a playing card, but 'K'"),
        ("5 -3 -2", "2", "'-3'.* 0 to 200"),
        ("-3", "2", "'-3'"),
        ("5 -", "2", "'-'"),
        ("2.5", "2", "'2.5'.* whole numbers"),
        ("201", "2", "'201'.* 0 to 200"),
        ("1,000", "2", "'000'"),
        ("2-5", "2", "'2-5'.* range"),
        ("9 2 - A", "2", "'2 - A'.* range"),
        ("2..5", "2", "'2..5'"),
        ("A(4)", "2", r"'A\(4\)'"),
        ("4 aces", "2", "'aces'"),
        ("1) 5 2) 7", "2", "numbered list"),
        ("A S 10", "2", "'S'"),
        ("A♠ ♣ 10♥", "2", "'♣'"),
        ("AD 7A", "2", "'7A'.* suit"),
        ("JK", "2", "joker, or a jack and a king"),
        ("Kat", "2", "'Kat'"),
        ("Joker", "200", "201"),
        ("Joker=7", "7", "same as a joker"),
        ("Joker=7", "Joker=8", "differs"),
        ("A", " ", "B's hand is empty"),
        ("2 " * 101, "3 " * 100, "200"),
        ("2 " * 201, "3", "200"),
        (" " * MAX_BYTES, "3", "100 kB"),
        ("♠" * 40_000, "3", "100 kB"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(a, b, message):
    with pytest.raises(InputError, match=message):
        read_hands(a, b)


def test_one_hand_takes_its_name_and_joker():
    assert read_hand("Joker 3") == (15, 3)
    assert read_hand("Joker 3", joker=9) == (9, 3)
    with pytest.raises(InputError, match="The list is empty"):
        read_hand("[]", name="the list")


def test_printing():
    assert write_hands(Deal((15, 14, 10), (11,), 15)) == ("Joker A 10", "J")
    assert write_hands(Deal((14, 1), (11,))) == ("14 1", "11")
    assert write_hands(Deal((7, 2), (6,), 7)) == ("Joker=7 2", "6")


@pytest.mark.parametrize("piece", ["9", "A", "As", "2-", "-", " ", "(", "a of ", "1.", "♠ ", "and "])
def test_long_text_is_quick(piece):
    started = time.process_time()
    with pytest.raises(InputError):
        read_hand(piece * (99_000 // len(piece.encode())))
    assert time.process_time() - started < 1


@st.composite
def deals(draw):
    values = draw(st.sampled_from([st.integers(2, 14), st.integers(0, 16), st.integers(0, 200)]))
    a, b = (tuple(draw(st.lists(values, min_size=1, max_size=8))) for _ in "ab")
    return Deal(a, b, draw(st.sampled_from([None, max(a + b)])))


@seeded
@given(deals())
def test_printed_hands_read_back(deal):
    assert read_hands(*write_hands(deal)) == deal


@seeded
@given(st.text() | st.text("AKQJTshdc0123456789 ,-.()=♠🂡ſK"))
def test_any_text_gives_a_deal_or_our_error(text):
    with suppress(InputError):
        assert read_hands(text, "2").b == (2,)
