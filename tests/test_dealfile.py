import time
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from war.game.cards import Deal
from war.game.errors import InputError
from war.game.text.dealfile import read_file, read_text, write_file
from war.game.text.notation import MAX_BYTES

seeded = settings(derandomize=True, deadline=None)

DEAL = Deal((14, 13, 10), (2, 11, 7))
COLUMNS = "A,2\nK,J\n10,7\n"
LIST = "A\n2\nK\nJ\n10\n7\n"


@pytest.mark.parametrize(
    "text",
    [
        # A line each
        "A K 10\n2 J 7\n",
        "A,K,10,,\n,,,,\n2,J,7,,\n",
        "[14, 13, 10]\n[2, 11, 7]",
        "Our game, Sunday\nA,K,10\n2,J,7",
        "Game 3\nA K 10 # the good hand\n# a note\n2 J 7",
        "Our game:\n=====\n1. A K 10\n2. 2 J 7",
        # Labels
        "A: A K 10\nB: 2 J 7",
        "B: 2 J 7\nA: A K 10",
        "a = [14, 13, 10]\nb = [2, 11, 7]",
        '{\n"a": [14, 13, 10],\n"b": [2, 11, 7]\n}',
        "Date: 2024-05-03\nJack: A, K\n10\nNorth: 2, J, 7",
        "Player 1 A K 10\nPlayer 2 - 2 J 7",
        "A,A,K,10\nB,2,J,7",
        "Player,Card 1,Card 2,Card 3\nNorth,A,K,10\nSouth,2,J,7",
        "Player,1,2,3\nNorth,A,K,10\nSouth,2,J,7",
        'Player,Cards\nParent,"A, K, 10"\nChild,"2, J, 7"',
        # Headings
        "Player 1:\n14\n13\n10\n\nPlayer 2:\n2\n11\n7\n",
        "Player 2\n2\nJ\n7\nPlayer 1\nA\nK\n10",
        "Our game\nNorth\nA\nK\n10\nSouth\n2\nJ\n7",
        "North:\n- A\n- K\n- 10\nSouth:\n- 2\n- J\n- 7",
        "North (3 cards)\nA K 10\n\nSouth (3 cards)\n2 J 7",
        "A\nA\nK\n10\nB\n2\nJ\n7",
        # Counts
        "3\nAD\nKC\n10H\n3\n2S\nJH\n7D\n",
        "3\n14\n13\n10\n\n3\n2\n11\n7\n",
        "3\nA K 10\n3\n2 J 7",
        "3 3\nA K 10\n2 J 7",
        "3 cards\nA\nK\n10\n3 cards\n2\nJ\n7",
        "A:\n3\nAD\nKC\n10H\nB:\n3\n2S\nJH\n7D",
        "6\nAD\n2S\nKC\nJH\n10H\n7D",
        # One list
        "A 2 K J 10 7\n",
        "Deck: A, 2, K, J, 10, 7",
        LIST,
        "Cards\n" + LIST,
        LIST.replace("\n", "\r\r\n"),
        "Position,Card\n1,A\n2,2\n3,K\n4,J\n5,10\n6,7",
        # A column each
        COLUMNS,
        "A,B\n" + COLUMNS,
        "Player 1,Player 2\n" + COLUMNS,
        "P1,P2\n" + COLUMNS,
        "Left,Right\n" + COLUMNS,
        "Jack:,North:\n" + COLUMNS,
        "B,A\n2,A\nJ,K\n7,10",
        "A B\nA 2\nK J\n10 7",
        "Our game;\n;\nPlayer A;Player B\nA;2\nK;J\n10;7\n;\n",
        "sep=;\nA;B\n14,0;2,0\n13,0;11,0\n10,0;7,0",
        "\tNorth\tSouth\n\tA\t2\n\n\tK\tJ\n\t10\t7",
        "#,A,B\n1,A,2\n2,K,J\n3,10,7",
        ",North,South\n0,14.0,2.0\n1,13.0,11.0\n2,10.0,7.0",
        "1,A,2\n2,K,J\n3,10,7",
        "| A | B |\n|---|---|\n| A | 2 |\n| K | J |\n| 10 | 7 |",
        "North,South\nA K 10,2 J 7",
        "A,B,Notes\nA,2,good start\nK,J,\n10,7,3",
        "Me\u0300re,A,K,10\nPe\u0300re,2,J,7",
    ],
)
def test_layouts(text):
    assert read_text(text) == DEAL


@pytest.mark.parametrize(
    ("text", "deal"),
    [
        ("A,B\nA,2\nK,\n10", Deal((14, 13, 10), (2,))),
        ("A;B\nA;2\n;J\n;7", Deal((14,), (2, 11, 7))),
        ("A,B\nA,2\nK,J", Deal((14, 13), (2, 11))),
        ("A,B\n1,5\n2,6\n3,7", Deal((1, 2, 3), (5, 6, 7))),
        ("A 2\nK J", Deal((14, 2), (13, 11))),
        ("A\n2", Deal((14,), (2,))),
        ("5 6 7", Deal((5, 7), (6,))),
        ("Joker,2\nK,J\n3,4", Deal((15, 13, 3), (2, 11, 4), 15)),
        ("26\n" + "5\n" * 26 + "26\n" + "6\n" * 26, Deal((5,) * 26, (6,) * 26)),
    ],
)
def test_other_deals(text, deal):
    assert read_text(text) == deal


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends(encoding, end):
    text = "Café game – Sunday\nPère,Mère\n“A”,2\nK,J\n10,7\n"
    assert read_file(text.replace("\n", end).encode(encoding)) == DEAL


@pytest.mark.parametrize(
    "slip", ["X9", "1O", "Z", "KX", "Kng", "Quene", "jokr", "sevn", "Ace of Spoons", "AKQX", "10 hrts", "K?"]
)
@pytest.mark.parametrize(
    "layout",
    [
        "{}\n" + LIST,
        "Our game\nA\n2\n{}\nK\nJ",
        LIST + "{}",
        "{},5\n" + COLUMNS,
        "A,B\n5,{}\n" + COLUMNS,
        "{} 5 6\n2 J 7",
        "{0},5,6\n{0},J,7",
        "North: {}\nSouth: 2",
    ],
)
def test_a_mistyped_card_is_never_a_title_or_a_name(layout, slip):
    with pytest.raises(InputError, match=r"\(line \d.*\) is not a card"):
        read_text(layout.format(slip))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no cards"),
        ("Our game", "no cards.*'Our game'"),
        ("A,B\nA,2\nK,X9", r"'X9' \(line 3, column 2\)"),
        ("A K 10\n2 X9 7", r"'X9' \(line 2, card 2\)"),
        ("North A K 10\n2 J 7", "'North'"),
        ("Jack,North\n" + COLUMNS, "'North'.*colon"),
        ("A: 1 5\nB: K", "ace"),
        ("A,2\nK,J", "a row each or a column each"),
        ("A K 10\n2 J 7\n3 4 5", "Lines 1 to 3"),
        ("A K 10 / 2 J 7", "one pack or two hands"),
        ("A,K,10;2,J,7", "one pack or two hands"),
        ("A,K,10,,2,J,7", "one pack or two hands"),
        ("[[1, 2], [3, 4]]", "one pack or two hands"),
        ("A\nK\n\n2\nJ", "gap above line 4"),
        ("# North\nA\nK\n# South\n2\nJ", "gap above line 5"),
        ("2\n5\n7\n2\n9\n4", "cards or counts"),
        ("4\nA 2 K J", "card or a count"),
        ("3\nAD\nKC\n3\n2S\nJH\n7D\n8D", "looks like a count"),
        ("A (3 cards): A K\nB: 2", "has 2"),
        ("1,5\n2,7\n3,9", "number the lines"),
        ("Player,Card\n1,5\n1,7\n2,3", "not two hands"),
        ("Value,Count\n2,4\n3,4\n4,4", "not two hands"),
        ("North,South,East\n5,6,7\n8,9,10", "not two hands"),
        ("A,B\nA,2\n,J\n10,7", "Line 3, column 1 is empty"),
        ("A,B\nA,\nK,", "no cards under 'B'"),
        ("Card,North\n1,A\n2,K\n3,5", "not two hands"),
        ("A,B\n#N/A,2\nK,J", "'#N"),
        ("A,B\nA, #REF!\nK,J", "'#REF!'"),
        ("A,K,note\n2,J,7", "'note'"),
        ("red king\n" + LIST, "'red'"),
        ("the ace of spades\n" + LIST, "'the'"),
        ("A:\nB: 2", "A's hand is empty"),
        ("A: A K 10", "Only one hand"),
        ("North:\nA\nK", "Only one hand"),
        ("A K\nB: 2", "whose cards are on line 1"),
        ("A: 2\nB: 3\nC: 4", "'C'"),
        ("A: 2\nPlayer 1: 3", "same player"),
        ("5\n" * 201, "200"),
        ("5\n" * 5000, "200"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        read_text(text)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"PK\x03\x04\x14\x00", "Excel.*CSV"),
        (b"%PDF-1.7", "PDF"),
        (b"\x89PNG\r\n", "picture"),
        (b"{\\rtf1 A K}", "rich text"),
        (b"A: A K 10\x00\nB: 2 J 7", "not plain text"),
        (b"\x01\x02\x03", "not plain text"),
        (b" " * (MAX_BYTES + 1), "100 kB"),
    ],
    ids=range(7),
)
def test_files_that_are_not_deals(data, message):
    with pytest.raises(InputError, match=message):
        read_file(data)


@pytest.mark.parametrize("piece", ["\n", ",", ",\n", "5,", " ", '"', "9", "a", "A:", "word " * 50 + "\n"])
def test_long_files_are_quick(piece):
    started = time.process_time()
    with pytest.raises(InputError):
        read_text(piece * (MAX_BYTES // len(piece)))
    assert time.process_time() - started < 2


hands = st.lists(st.integers(0, 15) | st.integers(0, 200), min_size=1, max_size=6).map(tuple)


@seeded
@given(hands, hands, st.booleans())
def test_files_read_back(a, b, jokers):
    deal = Deal(a, b, max(a + b) if jokers else None)
    assert read_file(write_file(deal).encode()) == deal


pieces = st.sampled_from([*'AB123K,;:#"- \t\n\n\n', "North", "Player 2", "Deck:", "Card", "and", "."])


@seeded
@given(st.binary() | (st.text() | st.lists(pieces).map("".join)).map(str.encode))
def test_any_file_gives_a_deal_or_our_error(data):
    with suppress(InputError):
        assert isinstance(read_file(data), Deal)
