"""Telling a name from a mistyped card, and blaming the right word."""

import pytest

from war.deals.dealfile import open_file
from war.game.errors import InputError
from war.game.rules import Rules

HANDS = ((12, 14, 5), (3, 8, 11))
SPELT = "Queen\nThree\nAce\nEight\nFive\nJack"
SLIPS = {"Kign": "King", "Aec": "Ace", "Qeuen": "Queen", "jakc": "Jack", "Tne": "Ten", "Kimg": "King"}
SLIPS |= {"Acr": "Ace", "Kween": "Queen", "Könog": "König"}


def opened(text, players=2):
    return open_file(text.encode(), Rules(players=players))


@pytest.mark.parametrize(
    "layout",
    [
        "{}\n7\n3\nAce\nQueen\n8",
        "{} of Hearts\n7\n3\nAce",
        "{} 7 3\nQueen 8 2",
        "{},7\n3,Ace\nQueen,8",
        "Mum\n{}\n7\n3\nAce\n\nTom\nQueen\n8\n2\nJack",
        "Mum\nQueen\n8\n2\nTom\n{}\n7\n3\nAce",
        "Mum,Tom\n{},7\n3,Ace",
        "Mum,{},7,3\nTom,Queen,8,2",
        "Mum Ace, 7, 3\nTom {}, 8, 2",
        "Mum {} 5 Ace 7\nTom 4 9 2 Queen",
        "Mum {} 5 7\nTom 4 9 2",
        "Mum 5 Ace 7 4\nTom {} 9 2 Queen",
        "{},Jack\n5,4\nAce,9\n7,2",
        "Jack {}\n5 4\nAce 9\n7 2",
        "{},5,4\nJack,9,2",
        "{},Hearts\n5,Clubs\nAce,Spades",
        "Hearts,{}\nClubs,5\nSpades,Ace\nHearts,7",
        "{},H\n5,C\nAce,S\n7,H",
        "Player,Card\nMum,{}\nTom,2\nMum,3",
        "A\n\n2\n\nK\n\n{}",
        "Mum: {} 7 3\nTom: Queen 8 2",
        '[["{}", 7], ["Ace", 3]]',
    ],
)
def test_a_slip_in_a_first_card_is_refused_with_what_was_meant(layout):
    for slip, meant in SLIPS.items():
        with pytest.raises(InputError, match=rf"^'{slip}' \(.*Did you mean {meant}\?"):
            opened(layout.format(slip))


@pytest.mark.parametrize(
    "text", ["Kign,7,3\nAec,8,2", "Kign,Aec\n7,8\n3,2\n4,5", "Mum Kign 7 3\nTom Ace 8 2"]
)
def test_a_muddled_card_is_no_name(text):
    with pytest.raises(InputError, match=r"^'Kign' .*Did you mean King\?"):
        opened(text)


@pytest.mark.parametrize("name", ["Ben", "Ted", "Jake", "Nina", "Kim", "Tom"])
def test_a_name_that_is_near_a_card_is_still_a_name(name):
    assert opened(f"{name}\nQueen\nAce\n5\nMum\n3\n8\nJack").deal.hands == HANDS
    assert opened(f"{name},Mum\nQueen,3\nAce,8\n5,Jack").deal.hands == HANDS


@pytest.mark.parametrize("title", ["Nina", "Jake", "Kiera"])
@pytest.mark.parametrize(
    "below",
    [
        "Queen, Ace, 5\n3, 8",
        "Queen,3\nAce,8\n5,",
        "Queen 3 Ace 8 5",
        "\nQueen\n3\nAce\n8\n5",
        "3\nQueen Clubs\nAH\n5S\n2\n3C\n8D",
        "3\nQueen\nAce\n5\n\n2\n3\n8",
    ],
)
def test_a_word_that_stands_where_no_card_could_is_a_title(title, below):
    found = opened(f"{title}\n{below}")
    assert found.deal.hands == ((12, 14, 5), (3, 8))
    assert found.notices[-1].startswith(f"Passed over: '{title}'")


@pytest.mark.parametrize(
    ("text", "blamed"),
    [
        ("A: Ace of Spades, King of Haerts\nB: 2 J", r"'Haerts' \(line 1, column 2\).*Did you mean Hearts"),
        ("Ace of Spades\nKing of Dimonds\n2\n3", r"'Dimonds' \(line 2\).*Did you mean Diamonds"),
        ("A: King off Hearts, 5\nB: 2 J", r"'off' \(line 1"),
        ("Mum X9 5 7\nTom 4 9 2", r"'X9' \(line 1"),
        ("Kimg,Acr\n5,4\nAce,9\n7,2", r"'Kimg' \(line 1, column 1\)"),
        ("Mum A X9 3\nTom 2 3 4", r"'X9' \(line 1"),
        ("Mum,Tom\nA,2\nK,3\nQQ,9\n10,7", r"'QQ' \(line 4, column 1\)"),
        ("Mum,Tom\nA,2\n9,KK", r"'KK' \(line 3, column 2\)"),
        ("A,2\nK,3\nQQ,9\n10,7", r"'QQ' \(line 3, column 1\)"),
        ("A\n2\nJJ\n7", r"'JJ' \(line 3\)"),
        ("Mum:\nA\nQQ\n7\nTom:\n2\n3\n4", r"'QQ' \(line 3\)"),
        ("Mum,Tom\nA,2\nK,S\n10,7", r"'S' \(line 3, column 2\)"),
        ("A,B\nA,2\nS,K\n10,7", r"'S' \(line 3, column 1\)"),
        ("A 2\nK S\n10 7", r"'S' \(line 2"),
        ("A,S\n2,X\nK,H\n7,S", r"'X' \(line 2, column 2\)"),
    ],
)
def test_a_slip_elsewhere_is_quoted_with_its_place(text, blamed):
    with pytest.raises(InputError, match=f"^{blamed}"):
        opened(text)


@pytest.mark.parametrize("name", ["Nina", "Steven", "Jacky", "Sven", "Tex", "Kong", "Nile", "Jaco", "Quinn"])
def test_a_name_above_an_even_list_is_a_title(name):
    found = opened(f"{name}\n{SPELT}")
    assert (found.deal.hands, found.notices[-1]) == (HANDS, f"Passed over: '{name}'.")


@pytest.mark.parametrize(
    "text",
    [
        "Nina,Jack\nQ,3\nA,8\n5,J",
        "Tex,Mum\nQ,3\nA,8\n5,J",
        "Uncle Tex Q A 5\nMum 3 8 J",
        "Kong: Q A 5\nTex: 3 8 J",
    ],
)
def test_a_word_near_a_card_is_a_name_where_the_card_would_fit_worse(text):
    assert opened(text).deal.hands == HANDS


@pytest.mark.parametrize(
    "text",
    [
        "North,South\nA,\nK,\n9,\n4,",
        "South\tNorth\n\tA\n\tK",
        "North,South\nA\nK\n9\n4",
        ",North,South\n0,A,\n1,K,\n2,9,\n3,4,",
        "North,A,K\nSouth,,",
        "North: A K\nSouth:",
    ],
)
def test_a_name_with_no_cards_is_blamed_and_the_others_are_no_pack(text):
    with pytest.raises(InputError, match="hand is empty: 'South' has no cards"):
        opened(text)


@pytest.mark.parametrize("error", ["#REF!", "#N/A", "#DIV/0!", "#NAME?", "#WERT!", "#ЗНАЧ!"])
@pytest.mark.parametrize(
    "layout", ["Player,Card\nMum,{}\nTom,2\nMum,3", "Mum,{}\nTom,2\nMum,3", "Mum,Tom\n{0},{0}\n3,4"]
)
def test_a_spreadsheets_error_is_blamed_by_name(layout, error):
    with pytest.raises(InputError, match="is a spreadsheet's error") as refusal:
        opened(layout.format(error))
    assert str(refusal.value).startswith(f"'{error}' (line")


@pytest.mark.parametrize(
    ("text", "players"), [("A 2\nK J", 2), ("Mum Tom\nAS 2D\nKH JC", 2), ("A K 10\n2 J 7\n3 4 5", 3)]
)
def test_a_square_could_be_rows_or_columns(text, players):
    with pytest.raises(InputError, match="a row each or a column each"):
        opened(text, players)
