from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from war.deals.notation import MAX_BYTES, read_hand, read_hands, reading_notice, write_hands
from war.game.cards import Deal
from war.game.errors import InputError
from war.game.rules import Rules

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
        " [1] 14 13\n [3] 10",
        '[1] "A" "K" [3] "10"',
        # Suit and rank in either order
        "S-A C-K H-10",
        "A-S, K-D, 10-H",
        "D-A D-K D-10",
        "spade-ace club_K 10_h",
        "A S, K D, 10 H",
        "S A\nD K\nH 10",
        "[('Spade', 'A'), ('Club', 'K'), ('Heart', 10)]",
        '[["A", "S"], ["K", "D"], ["10", "H"]]',
        "(14, '♠') (13, '♣') (10, '♥')",
        "[Card(rank='A', suit='spades'), Card(rank='K', suit='clubs'), Card(rank='10', suit='hearts')]",
        '[{"suit": "S", "rank": "A"}, {"suit": "C", "rank": "K"}, {"suit": "H", "rank": 10}]',
        # Other languages
        "As Roi 10",
        "as de pique, roi de cœur et dix de trèfle",
        "Ass König Zehn",
        "Pik-Ass, Herz Ko\u0308nig und Karo 10",
        "as pik, król kier, dziesiątka trefl",
        "Туз Король 10",
        "туз пик, червовый король, десятка бубен",
    ],
)
def test_ways_to_type_a_hand(text):
    assert read_hand(text) == (14, 13, 10)


@pytest.mark.parametrize(
    ("a", "b", "deal"),
    [
        ("1 13 0", "5 02 200", Deal(((1, 13, 0), (5, 2, 200)))),
        ("AKQJT98", "2", Deal(((14, 13, 12, 11, 10, 9, 8), (2,)))),
        ("Joker K", "2 red joker", Deal(((15, 13), (2, 15)), 15)),
        ("Joker 1", "40", Deal(((41, 1), (40,)), 41)),
        ("15 2", "3", Deal(((15, 2), (3,)))),
        ("Joker 2", "15", Deal(((16, 2), (15,)), 16)),
        ("Joker=7 2", "6 Joker", Deal(((7, 2), (6, 7)), 7)),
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
        ("4 aces", "2", "'4 aces'.* Write every card"),
        ("1) 5 2) 7", "2", "numbered list"),
        ("King off Hearts, 5", "2", "^'off'"),
        ("Hearts Kimg", "2", "^'Kimg'"),
        ("Z K", "Q J", "'Z'.* and 'Q'.* one language"),
        ("A S 10", "2", "'S'"),
        ("A♠ ♣ 10♥", "2", "'♣'"),
        ("AD 7A", "2", "'7A'.* suit"),
        ("JK", "2", "joker, or a jack and a king"),
        ("Kat", "2", "'Kat'"),
        ("Hack 5", "2", "Did you mean Jack?"),
        ("ace king jak 7", "2", "'jak'"),
        ("A K JAK 7", "2", "'JAK'"),
        ("ace at king", "2", "'at'.* mistyped word"),
        ("four Ks", "2", "'four Ks'.* number of cards"),
        ("A 3 Qs", "2", "'3 Qs'"),
        ("two 7s, KH", "2", "'two 7s'"),
        ("(4, 0) (5, 0)", "2", r"'\(4, 0\)'.* rank and a suit"),
        ("(4, 0)", "(6, 1)", "rank and a suit"),
        ("[2] 14 13", "2", "a card or its place"),
        ("Sept 12", "2", "could be a date"),
        ("[(4, 0)]", "2", "rank and a suit"),
        ("A K 345", "2", "'345'.* 0 to 200"),
        ("D-K", "7 8", "'D-K'.* diamond"),
        ("T K D V", "7", "'T'.* ten in English but an ace in Russian"),
        ("T К", "7", "ace in Russian"),
        ("король T", "7", "ace in Russian"),
        ("A K Т", "7", "one language"),
        ("A V B", "7", "'V'.* and 'B'.* one language"),
        ("A W 10", "Q J", "'W'.* and 'Q'.* one language"),
        ("10 D", "KH", "one language"),
        ("RD", "7", "'RD'"),
        ("R D 1", "7", "could be an ace"),
        ("Joker", "200", "201"),
        ("Joker=7", "7", "same as a joker"),
        ("Joker=7", "Joker=8", "worth 7 here, but states 8"),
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


@pytest.mark.parametrize(
    ("text", "hand", "notice"),
    [
        ("R D V As", (13, 12, 11, 14), "French: R for king, D for queen, V for jack"),
        ("R♥D♠ 7", (13, 12, 7), "French: R for king, D for queen"),
        ("B-D-K-A", (11, 12, 13, 14), "German: B for jack, D for queen"),
        ("Z♥ k z", (10, 13, 10), "German: Z for ten"),
        ("w d k a", (11, 12, 13, 14), "Polish: W for jack, D for queen"),
        ("Т К Д В", (14, 13, 12, 11), "Russian: Т for ace, К for king, Д for queen, В for jack"),
        ("A K д♠", (14, 13, 12), "Russian: Д for queen"),
        ("D 7", (12, 7), "French or German or Polish: D for queen"),
    ],
)
def test_other_languages_letters_are_read_and_explained(text, hand, notice):
    assert read_hand(text) == hand
    assert reading_notice(text) == f"The letters were read as {notice}."


@pytest.mark.parametrize("text", ["A K Q J T", "KD D7 D-K", "Roi Dame Valet", "Roi 2 As", "4 Ks 2h"])
def test_words_and_english_letters_need_no_explaining(text):
    assert reading_notice(text) is None


def test_up_to_six_hands_share_one_reading():
    assert read_hands("AKQT9", "76543", "Joker").hands == ((14, 13, 12, 10, 9), (7, 6, 5, 4, 3), (15,))
    with pytest.raises(InputError, match=r"'X' \(F's hand, card 1\)"):
        read_hands(*"23456X")
    with pytest.raises(InputError, match="2 to 6 hands, not 7"):
        read_hands(*"2345678")


def test_one_hand_takes_its_name_and_joker():
    assert read_hand("Joker 3") == (15, 3)
    assert read_hand("Joker 3", joker=9) == (9, 3)
    with pytest.raises(InputError, match="The list is empty"):
        read_hand("[]", name="the list")


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("4J 4Q 4K", "JJJJQQQQKKKK"),
        ("3 aces", "AAA"),
        ("Three Aces, two sixes and a king", "AAA66K"),
        ("an ace, 1 queen, a pair of 9s", "AQ99"),
        ("3 Qs 2Ks two 7's", "QQQKK77"),
        ("3 x K, 2×7, Ax2", "KKK77AA"),
        ("2 kings 5 J", "KK5J"),
    ],
)
def test_cards_held_may_be_counted(text, cards):
    assert read_hand(text, counts=True) == read_hand(" ".join(cards))
    assert reading_notice(text, counts=True).startswith(f"That was read as {len(cards)} cards: ")


@pytest.mark.parametrize(
    "text", ["4 J", "A A K", "AKQ", "4JQ", "2 ace", "a king", "4 Ks 2h", "4s Js", "10 J"]
)
def test_cards_held_that_are_not_counted_keep_their_meaning(text):
    assert read_hand(text, counts=True) == read_hand(text)
    assert reading_notice(text, counts=True) is None


@pytest.mark.parametrize("text", ["no aces", "all the kings", "12 queens", "3 aces KH"])
def test_a_count_that_is_not_read_is_told_what_to_write(text):
    with pytest.raises(InputError, match="Write every card, as in 7 7 7"):
        read_hand(text, counts=True)


@pytest.mark.parametrize(
    ("text", "hand"),
    [
        ("A 1 10", (1, 1, 10)),
        ("ace of spades, 1H, K", (1, 1, 13)),
        ("🂡 A(1)", (1, 1)),
        ("As Roi", (1, 13)),
        ("AKQT9", (1, 13, 12, 10, 9)),
        ("14 fourteen", (14, 14)),
        ("Joker 3", (11, 3)),
        ("Joker K", (14, 13)),
    ],
)
def test_an_ace_is_one_where_two_cards_are_scored(text, hand):
    rules = Rules(score="product", ranks=10)
    assert read_hand(text, rules=rules) == hand
    deal = read_hands(text, "2", rules=rules)
    assert deal.hands == (hand, (2,))
    assert read_hands(*write_hands(deal), rules=rules) == deal


def test_printing():
    assert write_hands(Deal(((15, 14, 10), (11,)), 15)) == ("Joker A 10", "J")
    assert write_hands(Deal(((14, 1), (11,)))) == ("14 1", "11")
    assert write_hands(Deal(((7, 2), (6,)), 7)) == ("Joker=7 2", "6")


@pytest.mark.parametrize("piece", ["9", "A", "As", "2-", "-", " ", "(", "a of ", "1.", "♠ ", "and "])
def test_long_text_is_refused_in_a_short_message(piece):
    with pytest.raises(InputError) as refusal:
        read_hand(piece * (20_000 // len(piece.encode())))
    assert len(str(refusal.value)) < 200


@st.composite
def deals(draw):
    values = draw(st.sampled_from([st.integers(2, 14), st.integers(0, 16), st.integers(0, 200)]))
    hands = draw(st.lists(st.lists(values, min_size=1, max_size=8).map(tuple), min_size=2, max_size=6))
    return Deal(tuple(hands), draw(st.sampled_from([None, max(map(max, hands))])))


@seeded
@given(deals())
def test_printed_hands_read_back(deal):
    assert read_hands(*write_hands(deal)) == deal


@seeded
@given(st.text() | st.text("AKQJTRBДshdc0123456789 ,-.()=♠🂡ſKİ"))
def test_any_text_gives_a_deal_or_our_error(text):
    with suppress(InputError):
        assert read_hands(text, "2").hands[1] == (2,)
