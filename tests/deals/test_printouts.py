"""What other War programs print, and the slips that people make."""

import json

import numpy as np
import pandas as pd
import pytest

from war.deals.dealfile import open_file
from war.deals.notation import read_hand, read_hands, reading_notice
from war.game.errors import InputError

HANDS = ((12, 14, 5), (3, 8, 11))
SUITS = {12: "Clubs", 14: "Hearts", 5: "Spades", 3: "Clubs", 8: "Diamonds", 11: "Spades"}
NAMES = {11: "Jack", 12: "Queen", 14: "Ace"}
PACK = [2, 9, 14, 5, 11, 7, 3, 12, 8, 13, 4, 10, 6] * 4


def opened(text):
    return open_file(text.encode())


def written(form, card, value=None):
    name = NAMES.get(card, str(card))
    return form.format(name=name, rank=name[0], suit=SUITS[card], s=SUITS[card][0], value=value or card)


def hands_as(form, wrong=None):
    """Each hand's cards, with another value for the queen if that is `wrong`."""
    return [[written(form, card, wrong if card == 12 else None) for card in hand] for hand in HANDS]


def round_the_table(hands):
    return [card for lap in zip(*hands, strict=True) for card in lap]


# A card that also states its value

VALUED = [
    "{name} of {suit} ({value})",
    "{name} of {suit} [{value}]",
    "{name} of {suit} (value: {value})",
    "{name} of {suit}, value {value}",
    "{name} of {suit} - {value}",
    "{name} of {suit} = {value}",
    "{name}, {suit}, {value}",
    "{suit} {name} {value}",
    "{rank}{s}({value})",
    "{rank} ({value})",
    "{rank} [{value}]",
    "{value} ({name} of {suit})",
    "('{rank}', {value})",
    "('{name}', '{suit}', {value})",
    "Card(rank='{rank}', suit='{s}', value={value})",
    "{{'face': '{rank}', 'strength': {value}}}",
]
SPREAD = [
    "A: {0}\nB: {1}",
    "Mum: [{0}]\nTom: [{1}]",
    "[{0}]\n[{1}]",
    "[{2}]",
    "{3}",
    "Mum\n{4}\n\nTom\n{5}",
]


def spread(layout, hands):
    pack = round_the_table(hands)
    return layout.format(*map(", ".join, (*hands, pack)), *map("\n".join, (pack, *hands)))


@pytest.mark.parametrize("form", VALUED)
@pytest.mark.parametrize("layout", SPREAD)
def test_a_card_with_its_value_is_one_card(layout, form):
    assert opened(spread(layout, hands_as(form))).deal.hands == HANDS
    with pytest.raises(InputError, match=r"Q.*10.* is worth 12 here, but states 10"):
        opened(spread(layout, hands_as(form, wrong=10)))


@pytest.mark.parametrize("form", VALUED)
def test_a_typed_card_with_its_value_is_one_card(form):
    assert read_hands(*map(", ".join, hands_as(form))).hands == HANDS


@pytest.mark.parametrize(
    ("header", "form"),
    [
        ("Rank,Suit,Value", "{rank},{suit},{value}"),
        ("Value;Suit;Rank", "{value};{s};{name}"),
        ("Card,Strength", "{name} of {suit},{value}"),
        ("Name,Suit,Value", "{name},{suit},{value}"),
        ("Face Value", "{rank} {value}"),
        ("Face\tPoints", "{rank}\t{value}"),
        ("Rank Suit Value", "{rank} {suit} {value}"),
        ("Our pack", "{name} of {suit}: {value}"),
        ("Our pack", "Rank: {rank}, Suit: {suit}, Value: {value}"),
    ],
)
def test_a_table_of_cards_and_their_values(header, form):
    assert opened("\n".join([header, *round_the_table(hands_as(form))])).deal.hands == HANDS
    with pytest.raises(InputError, match=r"\(line 2.* is worth 12 here, but states 10"):
        opened("\n".join([header, *round_the_table(hands_as(form, wrong=10))]))


@pytest.mark.parametrize("players", [("North", "South"), ("A", "B"), ("1", "2")])
def test_a_sheet_with_suits_and_values_has_a_short_notice(players):
    hands = zip(players, hands_as("{rank},{suit},{value}"), strict=True)
    file = opened(
        "Player,Rank,Suit,Value\n" + "".join(f"{p},{card}\n" for p, hand in hands for card in hand * 9)
    )
    assert file.deal.hands == tuple(hand * 9 for hand in HANDS)
    assert file.notices[-1].startswith("Passed over: 'Player, Rank, Suit, Value', 'Clubs, Hearts, Spades, ")
    assert len(file.notices[-1]) < 200


@pytest.mark.parametrize(
    "form",
    [
        '{{"face": "{rank}", "strength": {value}}}',
        '{{"value": {value}, "suit": "{suit}", "rank": "{name}"}}',
        '{{"name": "{name} of {suit}", "value": {value}, "id": 40}}',
        '["{rank}", {value}]',
        '["{name}", "{suit}", {value}]',
    ],
)
@pytest.mark.parametrize("layout", ['{{"a": [{0}], "b": [{1}]}}', '{{"Mum": [{0}], "Tom": [{1}]}}', "[{2}]"])
def test_json_cards_with_their_values(layout, form):
    assert opened(spread(layout, hands_as(form))).deal.hands == HANDS
    with pytest.raises(InputError, match=r"is worth 12 here, but states 10"):
        opened(spread(layout, hands_as(form, wrong=10)))


def test_json_records_with_a_player_for_each_card():
    hands = zip("BA", reversed(hands_as("{rank}")), reversed(HANDS), strict=True)
    records = [{"player": p, "rank": r, "value": v} for p, *hand in hands for r, v in zip(*hand, strict=True)]
    assert opened(json.dumps(records)).deal.hands == HANDS


def test_values_on_another_scale_are_refused_and_not_played():
    lines = [written("{name} of {suit},", card) + str(card - 2) for card in round_the_table(HANDS)]
    with pytest.raises(InputError, match=r"'Queen of Clubs'.* could be its value or another card"):
        opened("\n".join(lines))


def test_a_card_beside_its_equal_by_chance_is_two_cards():
    assert read_hand("Q 12 5 7") == (12, 12, 5, 7)
    assert read_hand("6, Q, 12, 7, 7, 9") == (6, 12, 12, 7, 7, 9)
    assert read_hand("J 11 5 5 3") == (11, 11, 5, 5, 3)
    assert read_hand("Q 12 A 14 9") == (12, 12, 14, 14, 9)
    assert opened("5,5\n7,7\n9,9").deal.hands == ((5, 7, 9), (5, 7, 9))


def test_typed_cards_are_never_merged():
    assert read_hands("Q, 12, 10, 10", "2 3 4 5").hands == ((12, 12, 10, 10), (2, 3, 4, 5))
    assert read_hands("A 14", "K 13").hands == ((14, 14), (13, 13))
    assert read_hand("K 13 Q 12") == (13, 13, 12, 12)
    assert reading_notice("Q, 12, 10, 10") is None


@pytest.mark.parametrize("form", ["{rank} {value}", "{rank},{value}", "{value};{name}", "{rank}/{value}"])
@pytest.mark.parametrize("layout", ["A: {0}\nB: {1}", "{3}", "Mum\n{4}\n\nTom\n{5}"])
def test_a_value_with_no_brackets_heading_or_suit_is_refused_with_what_to_write(layout, form):
    with pytest.raises(InputError, match=r"beside 'Q.* Put values in brackets, as in Q \(12\)"):
        opened(spread(layout, hands_as(form)))
    with pytest.raises(InputError, match="Put values in brackets"):
        read_hands(*map(", ".join, hands_as(form)))


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        ("Mum,Tom\nQueen,12\nKing,13\nAce,3", ((12, 13, 14), (12, 13, 3))),
        ("A;B\nQ;12\nK;13\nA;14", ((12, 13, 14), (12, 13, 14))),
        ("Mum,Tom\n12,Queen\n13,King\n5,5", ((12, 13, 5), (12, 13, 5))),
        ("Mum,Tom\nQS,12\nKD,13\nAH,3\nJS,11", ((12, 13, 14, 11), (12, 13, 3, 11))),
    ],
)
def test_named_columns_are_hands_though_rows_look_like_a_card_and_its_value(text, hands):
    assert opened(text).deal.hands == hands


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("14 - 14 - A", (14, 14, 14)),
        ("K Q 12 12 3", (13, 12, 12, 12, 3)),
        ("7, 7, 14, AAQT", (7, 7, 14, 14, 14, 12, 10)),
    ],
)
def test_a_number_is_the_value_of_one_card_at_most_and_never_of_a_run(typed, cards):
    assert read_hand(typed) == cards


# A count beside the cards


@pytest.mark.parametrize(
    "form",
    [
        "Player {n}: ({count}) [{cards}]",
        "Player {n}: ({count}) {cards}",
        "Player {n}: {count} [{cards}]",
        "Player {n}: {count} - [{cards}]",
        "Player {n}: {count} cards: {cards}",
        "Player {n}: {count} cards\n{cards}",
        "Player {n}: [{cards}] ({count})",
        "Player {n}: [{cards}] {count}",
        "Player {n}: {cards} ({count} cards)",
        "Player {n} ({count} cards): {cards}",
        "({count}) [{cards}]",
    ],
)
def test_a_count_is_passed_over_and_shown_if_it_is_right(form):
    def text(count):
        return "\n".join(form.format(n=n, count=count, cards=str(h)[1:-1]) for n, h in enumerate(HANDS, 1))

    assert opened(text(3)).deal.hands == HANDS
    assert "3" in opened(text(3)).notices[-1]
    with pytest.raises(InputError, match=r"4.* looks like a count, but the hand has 3"):
        opened(text(4))


@pytest.mark.parametrize("size", ["52\n", "52", "(52)", "52:", "52 cards", "Deck size: 52\n", "Deck (52):"])
@pytest.mark.parametrize("between", [" ", "\n"])
def test_a_packs_size_is_passed_over_and_shown(size, between):
    file = opened(between.join([size, *map(str, PACK)]))
    assert file.deal.hands == (tuple(PACK[::2]), tuple(PACK[1::2]))
    assert "52" in file.notices[-1]


@pytest.mark.parametrize("form", ["52\n{}\n{}", "52\nA: {}\nB: {}", "26 {}\n26 {}", "Mum,26,{}\nTom,26,{}"])
def test_a_count_that_no_card_could_be(form):
    file = opened(form.format(*(" ".join(map(str, hand)) for hand in (PACK[:26], PACK[26:]))))
    assert file.deal.hands == (tuple(PACK[:26]), tuple(PACK[26:]))


@pytest.mark.parametrize("text", ["A: Q A 5 (3)\nB: 3 8 J (3)", "12, 14, 5 (3)\n3, 8, 11 (3)"])
def test_a_count_after_the_last_card_is_not_its_value(text):
    assert opened(text).deal.hands == HANDS
    assert opened(text).notices == ("Passed over: '3 cards', '3 cards'.",)


def test_a_count_before_a_list_in_json():
    assert opened("[[3, [12, 14, 5]], [3, [3, 8, 11]]]").deal.hands == HANDS


def test_a_column_of_counts():
    assert opened('Player,Count,Cards\nMum,3,"Q A 5"\nTom,3,"3 8 J"').deal.hands == HANDS


def test_a_count_that_could_be_a_card_is_never_silent():
    file = opened("3 12 14 5\n3 3 8 11")
    assert file.deal.sizes == (4, 4)
    assert file.notices == (
        "'3' (line 1, card 1) was read as a card. If it is a count or a header, remove it.",
    )
    with pytest.raises(InputError, match=r"'6' \(line 1\) could be a card or a count"):
        opened("6\n12 3 14 8 5 11")


def test_a_typed_count_is_passed_over_and_shown():
    typed = "(3) [12, 14, 5]", "3 8 J (3 cards)"
    assert read_hands(*typed).hands == HANDS
    assert reading_notice(*typed) == "Passed over: '(3)', '3 cards'."


# A bracket that runs over lines


@pytest.mark.parametrize("printed", [str, repr])
@pytest.mark.parametrize("kind", [np.int64, np.int8, float, "U2"])
def test_whatever_numpy_prints(printed, kind):
    pack = np.array(PACK * 2).astype(kind)
    a, b = pack[:50], pack[50:]
    hands = (tuple(PACK[:50]), tuple(PACK[50:] + PACK))
    assert "\n" in printed(a)
    assert opened(f"{printed(a)}\n{printed(b)}").deal.hands == hands
    assert opened(f"Mum: {printed(a)}\nTom: {printed(b)}").deal.hands == hands
    assert read_hands(printed(a), printed(b)).hands == hands
    assert opened(printed(pack.reshape(2, -1))).deal.hands == (tuple(PACK), tuple(PACK))
    assert opened(printed(pack)).deal.hands == (tuple(PACK[::2] * 2), tuple(PACK[1::2] * 2))


@pytest.mark.parametrize("text", ["['QC',\n 'AH',\n '5S']\n['3C',\n '8D',\n 'JS']", "(Q, A,\n5)\n(3, 8,\nJ)"])
def test_other_lists_that_run_over_lines(text):
    assert opened(text).deal.hands == HANDS


def test_lines_below_a_long_list_keep_their_numbers():
    with pytest.raises(InputError, match=r"'X' \(line 4, card 2\)"):
        opened("[Q\nA\n5]\n[3 X J]")


@pytest.mark.parametrize(
    "text",
    [
        " [1] 12 14\n [3]  5\n [1]  3  8\n [3] 11",
        'Mum\n[1] "Q" "A"\n[3] "5"\nTom\n[1] "3" "8" "J"',
        "[1] 12  3 14  8\r\n[5]  5 11",
    ],
)
def test_vectors_as_r_prints_them(text):
    assert opened(text).deal.hands == HANDS


@pytest.mark.parametrize("columns", [["Mum", "Tom"], ["mum", "tom"], ["Aunt Jo", "Tom"], ["A", "B"]])
@pytest.mark.parametrize("index", [[0], [0, 1], [1, 2], [25, 24], [7, 0, 3]])
def test_the_index_of_a_printed_table_is_never_played(columns, index):
    hands = tuple(hand[: len(index)] for hand in HANDS)
    table = pd.DataFrame(zip(*hands, strict=True), index=index, columns=columns)
    assert opened(str(table)).deal.hands == hands


def test_a_title_is_no_header_for_hands_that_start_with_1_and_2():
    assert opened("Our game\n1 5 9\n2 7 3").deal.hands == ((1, 5, 9), (2, 7, 3))


# What the reader says


@pytest.mark.parametrize("text", ["Mum\nQ\n3\nA\n8\n5\nJ", "#,Mum\n1,Q\n2,3\n3,A\n4,8\n5,5\n6,J"])
def test_one_named_column_is_said_to_be_dealt(text):
    file = opened(text)
    assert file.deal.hands == HANDS
    assert file.notices[0] == "The 6 cards are one list, and were dealt round the table from A."
    assert "Mum" in file.notices[1]


def test_a_file_of_comments_says_that_they_are_passed_over():
    with pytest.raises(InputError, match=r"no cards.*Lines that start with # are passed over"):
        opened("# A: A K 10\n# B: 2 J 7")


def test_a_notice_is_a_few_lines_however_much_is_passed_over():
    (notice,) = opened("".join(f"# {'note' * 400}\n" for _ in range(45)) + "A K\n2 3 4").notices
    assert notice.endswith("…' and 40 more.")
    assert len(notice) < 400


@pytest.mark.parametrize("depth", [9, 987, 5000])
@pytest.mark.parametrize("ends", [("[", "]"), ('{"rules":', "}"), ("{'a':", "}"), ('["]",', "]")])
def test_deep_json_gets_a_message(ends, depth):
    with pytest.raises(InputError, match="too deep"):
        opened(ends[0] * depth + "5" + ends[1] * depth)
