import re
from collections import Counter
from contextlib import suppress

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, reject, settings
from hypothesis import strategies as st

from war.deals.dealfile import PlayersError, open_file
from war.deals.notation import MAX_BYTES
from war.game.cards import Deal
from war.game.errors import InputError
from war.game.rules import Rules

seeded = settings(derandomize=True, deadline=None, max_examples=60)

DEAL = Deal(((14, 13, 10), (2, 11, 7)))
COLUMNS = "A,2\nK,J\n10,7\n"
LIST = "A\n2\nK\nJ\n10\n7\n"
SLIPS = ["X9", "1O", "Y", "KX", "Kng", "Quene", "jokr", "sevn", "Ace of Spoons", "AKQX", "10 hrts", "K?"]
DEALT = "The {} cards are one list, and were dealt round the table from A."


def opened(text, players=2):
    return open_file(text.encode(), Rules(players=players))


def read_text(text):
    return opened(text).deal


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
        "Valet parking\n" + LIST,
        "Sept 12\n" + LIST,
        "Sept 2024\nA: A K 10\nB: 2 J 7",
        "Played 3 Sept\nA K 10\n2 J 7",
        "[1] 14 13 10\n[1] 2 11 7",
        "0\n14\n2\n13\n11\n10\n7\n",  # A pandas Series.
        "\u0410,\u0412\n" + COLUMNS,  # Cyrillic.
        "A: A K 10\nB: 2 J 7\nTurns: 12",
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
        "A B\nA 2\nK J\n10 7\nWe stopped for tea",
        "Our game;\n;\nPlayer A;Player B\nA;2\nK;J\n10;7\n;\n",
        "sep=;\nA;B\n14,0;2,0\n13,0;11,0\n10,0;7,0",
        "\tNorth\tSouth\n\tA\t2\n\n\tK\tJ\n\t10\t7",
        "#,A,B\n1,A,2\n2,K,J\n3,10,7",
        ",North,South\n0,14.0,2.0\n1,13.0,11.0\n2,10.0,7.0",
        "1,A,2\n2,K,J\n3,10,7",
        "| A | B |\n|---|---|\n| A | 2 |\n| K | J |\n| 10 | 7 |",
        "North,South\nA K 10,2 J 7",
        "A,B,Notes\nA,2,good start\nK,J,\n10,7,3",
        # As families write them
        "Roi: As Roi 10\nDame: 2 Valet 7",
        "As Roi Dix\n2 Valet 7",
        "As\n2\nRoi\nValet\n10\n7",
        "Joueur 2 : 2 V 7\nJoueur 1 : A R 10",
        "Мама;Папа\nТ;2\nК;В\n10;7",
        "A;B\nA;2\nK;B\n10;7",
        "Ass\n2\nK\nB\n10\n7",
        "Ben,Jen\n" + COLUMNS,
        "Al,Jo\n" + COLUMNS,
        "Jack,Emma\n" + COLUMNS,
        "Emma,A,K,10\nJack,2,J,7",
        "Mum A K 10\nAunt Jo 2 J 7",
        "Mum - A, K, 10\nTom - 2, J, 7",
        "Anna Maria A, K, 10\nMary Lou 2, J, 7",
        "Tom (9),A,K,10\nAnn (7),2,J,7",
        "A's hand A, K, 10\nB's hand 2, J, 7",
        "Tom (9) A K 10\nAnn (7) 2 J 7",
        'War, Sunday\n\nPlayer;Cards\nRoy;"A, K, 10"\nEva;"2, J, 7"',
        "War, Sunday\nLeft,Right\n" + COLUMNS,
        "Child 1,A,K,10\nChild 2,2,J,7",
        "War, Sunday\nA 2 K J 10 7",
        "War, Sunday, at home\nA K 10\n2 J 7",
        "Player,Cards\nPlayer 2,2 J 7\nPlayer 1,A K 10",
        "Hand 2 Hand 1\n2 A\nJ K\n7 10",
        "#|B|A\n1|2|A\n2|J|K\n3|7|10",
        "D: A K 10\nM: 2 J 7",
        "E: A K 10\nC: 2 J 7",
        "**Mum:** A K 10\n**Dad:** 2 J 7",
        "25/12/2026\nA K 10\n2 J 7\n\nWe stopped for tea",
        "3 Sept 2024\nA: A K 10\nB: 2 J 7\nWinner: A\nNotes: a very close game",
        "Game: 3\nPlayers: 2\nA: A K 10\nB: 2 J 7",
        "A,B,Card\nA,2,1\nK,J,2\n10,7,3",
        "Notes,A,B\ngood start,A,2\n,K,J\n,10,7",
        "A,Suit,B,Suit\nA,spades,2,clubs\nK,hearts,J,clubs\n10,clubs,7,hearts",
        # As programs write them
        "Player 0: A K 10\nPlayer 1: 2 J 7",
        "player_1,player_0\n2,A\nJ,K\n7,10",
        "0: A K 10\n1: 2 J 7",
        "A: [('Spade', 'A'), ('Club', 'K'), ('Heart', 10)]\nB: [('Club', 2), ('Club', 'J'), ('Club', 7)]",
        "A S\n2 D\nK D\nJ C\n10 H\n7 H",
        "rank,suit\nA,S\n2,D\nK,D\nJ,C\n10,H\n7,H",
        "suit,rank\nSpades,Ace\nClubs,2\nClubs,King\nHearts,Jack\nHearts,10\nClubs,7",
        "3 AD KC 10H\n3 2S JH 7D",
        "player,card\nNorth,A\nSouth,2\nNorth,K\nSouth,J\nNorth,10\nSouth,7",
        "Player,Position,Rank,Suit\n1,1,A,S\n1,2,K,D\n1,3,10,H\n2,1,2,D\n2,2,J,C\n2,3,7,H",
        "a:\n  - A\n  - K\n  - 10\nb:\n  - 2\n  - J\n  - 7",
        # NumPy, pandas and R
        "1.400e+01 1.300e+01 1.000e+01\n2.000e+00 1.100e+01 7.000e+00",
        "B,A,\n2,14,0.0\n11,13,1.0\n7,10,2.0",
        ",0,1\n0,14,2\n1,13,11\n2,10,7",
        "0,1\n14,2\n13,11\n10,7",
        ",0,1,2\n0,14,13,10\n1,2,11,7",
        "0,1,2\n14,13,10\n2,11,7",
        ",0,1,2\nA,14,13,10\nB,2,11,7",
        ",A,B\n17,14,2\n4,13,11\n9,10,7",
        ",Unnamed: 0,A,B\n0,0,14,2\n1,1,13,11\n2,2,10,7",
        ",0\n0,14\n1,2\n2,13\n3,11\n4,10\n5,7",
        "    A   B\n0  14   2\n1  13  11\n2  10   7",
        "    0   1\n0  14   2\n1  13  11\n2  10   7",
        '"","A","B"\n"1",14,2\n"2",13,11\n"3",10,7',
        '"","V1","V2"\n"1",14,2\n"2",13,11\n"3",10,7',
        '"B","A"\n"1",2,14\n"2",11,13\n"3",7,10',
        '"A" "B"\n"1" 14 2\n"2" 13 11\n"3" 10 7',
        '"V1" "V2"\n"1" 14 2\n"2" 13 11\n"3" 10 7',
        '"","x"\n"1",14\n"2",2\n"3",13\n"4",11\n"5",10\n"6",7',
        # JSON
        "[[14, 13, 10], [2, 11, 7]]",
        "[14, 2, 13, 11, 10, 7]",
        '```json\n// our game\n{"a": [14, 13, 10,], "b": [2, 11, 7],}\n```',
        '["A K 10", "2 J 7"]',
        '{"deck": ["AS", "2D", "KD", "JC", "10H", "7H"]}',
        '{"b": "2 J 7", "a": "A K 10", "winner": "a", "turns": 5}',
        "{'North': ['A', 'K', 10], 'South': [2, 'J', 7]}",
        '{"0": [14, 13, 10], "1": [2, 11, 7]}',
        '{"game": {"names": ["North", "South"], "hands": [[14, 13, 10], [2, 11, 7]]}}',
        '{"players": [{"name": "B", "hand": [2, 11, 7]}, {"name": "A", "hand": [14, 13, 10], "age": 9}]}',
        '{"a": ["A\\u2660", ["K", "clubs"], {"suit": "H", "rank": 10}], "b": [{"value": 2}, 11.0, 7]}',
        '{"A": {"0": 14, "1": 13, "2": 10}, "B": {"0": 2, "1": 11, "2": 7}}',
        '[{"A": 14, "B": 2}, {"A": 13, "B": 11}, {"A": 10, "B": 7}]',
        "Me\u0300re,A,K,10\nPe\u0300re,2,J,7",
    ],
)
def test_layouts(text):
    assert read_text(text) == DEAL


@pytest.mark.parametrize(
    ("text", "deal"),
    [
        ("A,B\nA,2\nK,\n10", Deal(((14, 13, 10), (2,)))),
        ("A;B\nA;2\n;J\n;7", Deal(((14,), (2, 11, 7)))),
        ("A,B\nA,2\nK,J", Deal(((14, 13), (2, 11)))),
        ("A,B\n1,5\n2,6\n3,7", Deal(((1, 2, 3), (5, 6, 7)))),
        ("A 2\nK", Deal(((14, 2), (13,)))),
        ("[14 2]\n[13 11]", Deal(((14, 2), (13, 11)))),
        ("AKQT9\n76543", Deal(((14, 13, 12, 10, 9), (7, 6, 5, 4, 3)))),
        ("[[13, 8], [6, 3]]", Deal(((13, 8), (6, 3)))),
        ('{"A": {"0": 14, "1": 13}, "B": {"0": 2.0, "1": null}}', Deal(((14, 13), (2,)))),
        ('"","A","B"\n"1",14,2\n"2",13,NA', Deal(((14, 13), (2,)))),
        ("Winner,3\nLoser,2", Deal(((3,), (2,)))),
        ("2 5 7\n2 9 4", Deal(((2, 5, 7), (2, 9, 4)))),
        ("2 3 4 5 6 7 8\n9 10\n\nA K Q J 10 9 8\n7", Deal((tuple(range(2, 11)), tuple(range(14, 6, -1))))),
        ("North:\nA\nSouth:\n2\nJ", Deal(((14,), (2, 11)))),
        ("туз пик, червовый король", Deal(((14,), (13,)))),
        ("Suit,Rank\nClubs,3\nHearts,K\nClubs,5\nSpades,9", Deal(((3, 5), (13, 9)))),
        ("A\n2", Deal(((14,), (2,)))),
        ("5 6 7", Deal(((5, 7), (6,)))),
        ("Joker,2\nK,J\n3,4", Deal(((15, 13, 3), (2, 11, 4)), 15)),
        ("26\n" + "5\n" * 26 + "26\n" + "6\n" * 26, Deal(((5,) * 26, (6,) * 26))),
    ],
)
def test_other_deals(text, deal):
    assert read_text(text) == deal


@pytest.mark.parametrize(
    "text",
    [
        "[A K 10]\n[2 J 7]\n[3 4 5]",
        "C: 3 4 5\nA: A K 10\nB: 2 J 7",
        "Player 0: A K 10\nPlayer 2: 3 4 5\nPlayer 1: 2 J 7",
        "North\nA\nK\n10\nEast\n2\nJ\n7\nWest\n3\n4\n5",
        "A\nA\nK\n10\nB\n2\nJ\n7\nC\n3\n4\n5",
        "North,A,K,10\nEast,2,J,7\nWest,3,4,5",
        "Card,A,B,C\n1,A,2,3\n2,K,J,4\n3,10,7,5",
        "A B C\nA 2 3\nK J 4\n10 7 5",
        "A 2 3 K J 4 10 7 5",
        "3\nAD\nKC\n10H\n3\n2S\nJH\n7D\n3\n3S\n4S\n5S",
        "[[14, 13, 10], [2, 11, 7], [3, 4, 5]]",
    ],
)
def test_three_hands_are_read_for_three_players_and_never_for_two(text):
    assert opened(text, 3).deal.hands == ((14, 13, 10), (2, 11, 7), (3, 4, 5))
    if text != "A 2 3 K J 4 10 7 5":  # One pack suits any number.
        with pytest.raises(PlayersError, match=r"holds 3 hands.* but players is 2\. Set players to 3") as no:
            opened(text, 2)
        assert no.value.hands == 3


@pytest.mark.parametrize("text", ["A: A K 10\nB: 2 J 7", "A K 10 9\n2 J 7 8", "A,B\n" + COLUMNS])
def test_two_hands_are_not_read_for_more_players(text):
    with pytest.raises(InputError, match=r"holds 2 hands.* but players is 6"):
        opened(text, 6)


@pytest.mark.parametrize(
    ("text", "notices"),
    [
        ("A: A K 10\nB: 2 J 7", []),
        ("Player 2,Player 1\nace and king,2", []),
        ("Kween\n" + LIST, [DEALT.format(6), "Passed over: 'Kween'."]),
        (
            "Sept\n" + LIST,
            [DEALT.format(7), "'Sept' (line 1) was read as a card. If it is a title or a note, remove it."],
        ),
        ("Roi Dame\nValet sept 2", []),
        ("Jack,Emma\n" + COLUMNS, ["'Jack' plays as A, 'Emma' as B."]),
        ("Player 1: 2\nPlayer 0: 3", ["'Player 0' plays as A, 'Player 1' as B."]),
        ("Our game\nA K # a good hand\n# 5 6\n2 3 4", ["Passed over: 'Our game', 'a good hand', '5 6'."]),
        (",0,1\n0,14,2\n1,13,11\n2,10,7", ["Passed over: '0, 1', '0, 1, 2'."]),
        ("2\nAD\nKC\n1\n2S", ["Passed over: '2', '1'."]),
        ('{"a": [3], "b": [2], "turns": 1}', ["Passed over: 'turns: 1'."]),
        (
            "A,B\nD,7",
            [
                "'A' plays as A, 'B' as B.",
                "The letters were read as French or German or Polish: D for queen.",
            ],
        ),
        (
            "0,1\n2,3\n5,4",
            ["'0' (line 1, column 1) was read as a card. If it is a count or a header, remove it."],
        ),
    ],
)
def test_notices(text, notices):
    assert list(opened(text).notices) == notices


def test_what_a_label_has_in_brackets_is_shown():
    assert opened("A (K): A K 10\nB (5): 2 J 7").notices == ("'A (K)' plays as A, 'B (5)' as B.",)


@pytest.mark.parametrize("columns", [None, ["A", "B"], ["North", "South"], ["player_0", "player_1"]])
def test_whatever_pandas_writes(columns):
    table = pd.DataFrame(zip(*DEAL.hands, strict=True), columns=columns)
    texts = [table.to_csv(), table.to_csv(index=False), table.T.to_csv(), table.to_csv(sep="\t")]
    texts += [table.to_string(), table.to_json(), table.to_json(orient="records", indent=2)]
    assert [read_text(text) for text in texts] == [DEAL] * len(texts)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends(encoding, end):
    text = "Café game – Sunday\nPère,Mère\n“A”,2\nK,J\n10,7\n"
    assert open_file(text.replace("\n", end).encode(encoding)).deal == DEAL


def test_a_russian_spreadsheets_own_encoding():
    file = open_file("Мама;Папа\r\nТ;2\r\nК;В\r\n10;7".encode("cp1251"))
    assert (file.deal, file.notices[0]) == (DEAL, "'Мама' plays as A, 'Папа' as B.")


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
def test_a_mistyped_card_is_never_a_title_or_a_name(layout):
    for slip in SLIPS:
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
        ("King,North\n" + COLUMNS, "'North'.*colon"),
        ("Mum,Tom\nKween,Jak\n3,4\n5,6", "'Kween'"),
        ("B\n2\n7\nA\n9\n5", "'B'.* a name or a card"),
        ("Our game\n\n2\n5\n7\n2\n9\n4", "card or a count"),
        ("Order,A,B\n3,A,2\n1,K,J\n2,10,7", "out of order"),
        ("Player,Position,Card\nA,2,5\nA,1,7\nB,1,3", r"'1' \(line 3, column 2\) is out of order"),
        ("Position,Card\n1,A\n2,2\n4,J\n5,10", r"'4' \(line 4, column 1\) is out of order"),
        ('"1",14,2\n"2",13,NA', "'NA'"),
        ("A: 2\nB: 3\nAside: X9", "'X9'"),
        ("Position,Card\n1,2\n2,13\n3,3\n4,2\n5,8\n6,8", "card or a count"),
        ("A,B\n14,NA\n13,2", "Line 2, column 2 is empty"),
        ('{"rules": {"preset": 1}, "a": [3], "b": [2]}', "no preset called '1'"),
        ("A 14 13 10\nB 2 11 7", "'A'.* a name or a card"),
        ("A: [(4, 0), (5, 0)]\nB: [(9, 1), (2, 3)]", "4, 0.*rank and a suit"),
        ("A: (4, 0)\nB: (6, 1)", "4, 0.*rank and a suit"),
        ("[1] 14 13 10\n[5] 2 11 7", r"'\[1\]'.* a card or its place"),
        ('{"a": {"2": 10, "1": 13, "0": 14}, "b": {"2": 7, "1": 11, "0": 2}}', "under 'a' are out of order"),
        ("(4, 0)\n(5, 1)\n(9, 1)\n(2, 3)", "4, 0.*rank and a suit"),
        ('{"a": [[4, 0], [5, 0]], "b": [[9, 1], [2, 3]]}', "4, 0.*rank and a suit"),
        ("[[[4, 0], [5, 0]], [[9, 1], [2, 3]]]", "4, 0.*rank and a suit"),
        ('{"a": [14, null, 10], "b": [2]}', "'null' \\(under 'a', card 2"),
        ('{"a": ["A", "Kween"], "b": [2]}', "'Kween'"),
        ('{"a": [14], "a": [3], "b": [2]}', "two entries called 'a'"),
        ('{"a": [14, 13 "b": [2]}', "JSON is broken at line 1, column 15"),
        ('[{"rank": "K", "count": 4}, {"rank": "2", "count": 4}]', "holds 1 hand"),
        ('{"title": "Our game"}', "no cards"),
        ("[" * 50 + "]" * 50, "too deep"),
        (",0,1\n0,14,2\n1,13,11", "a row each or a column each"),
        ("turn,a_card,b_card,result,takes,a_holds,b_holds\n1,9,6,a,2,27,25", "log saved as CSV"),
        ("A,B\nA,2\nK,J\nTotal,2,2", "'Total'"),
        ("A,B\nA,2,3\nK,J,4", "whose cards are in column 3"),
        ("A: 1 5\nB: K", "ace"),
        ("A,2\nK,J", "a row each or a column each"),
        ("A K 10\n2 J 7\n3 4 5", "3 hands, but players is 2"),
        ("A K 10 / 2 J 7", "one pack or several hands"),
        ("A,K,10;2,J,7", "one pack or several hands"),
        ("A,K,10,,2,J,7", "one pack or several hands"),
        ("A\nK\n\n2\nJ", "gap above line 4"),
        ("# North\nA\nK\n# South\n2\nJ", "gap above line 5"),
        ("2\n5\n7\n2\n9\n4", "card or a count"),
        ("4\nA 2 K J", "card or a count"),
        ("3\nAD\nKC\n3\n2S\nJH\n7D\n8D", "looks like a count"),
        ("A (3 cards): A K\nB: 2", "has 2"),
        ("1,5\n2,7\n3,9", "number the lines"),
        ("Value,Count\n2,4\n3,4\n4,4", "looks like a count"),
        ("North,South,East\n5,6,7\n8,9,10", "Set players to 3"),
        ("A,B\nA,2\n,J\n10,7", "Line 3, column 1 is empty"),
        ("A,B\nA,\nK,", "B's hand is empty"),
        ("A,B\n#N/A,2\nK,J", "'#N"),
        ("A,B\nA, #REF!\nK,J", "'#REF!'"),
        ("A,K,note\n2,J,7", "'note'"),
        ("red king\n" + LIST, "'red'"),
        ("the ace of spades\n" + LIST, "'the'"),
        ("A:\nB: 2", "A's hand is empty"),
        ("A: A K 10", "holds 1 hand"),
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
        (b"\x89PNG\r\n\x1a\n", "picture"),
        (b"{\\rtf1 A K}", "rich text"),
        (b"A: A K 10\x00\nB: 2 J 7", "not plain text"),
        (b"\x01\x02\x03", "not plain text"),
        (b" " * (MAX_BYTES + 1), "100 kB"),
    ],
    ids=range(7),
)
def test_files_that_are_not_deals(data, message):
    with pytest.raises(InputError, match=message):
        open_file(data)


@pytest.mark.slow
@pytest.mark.parametrize("piece", ["\n", ",", ",\n", "5,", " ", '"', "9", "a", "A:", "word " * 50 + "\n"])
def test_long_files_are_refused_in_a_short_message(piece):
    with pytest.raises(InputError) as refusal:
        read_text(piece * (20_000 // len(piece)))
    assert len(str(refusal.value)) < 300


pieces = st.sampled_from([*'AB123K,;:#"- \t\n\n\n', "North", "Player 2", "Deck:", "Card", "and", "."])


@seeded
@given(st.binary() | (st.text() | st.lists(pieces).map("".join)).map(str.encode))
def test_any_file_gives_a_deal_or_our_error(data):
    with suppress(InputError):
        assert isinstance(open_file(data).deal, Deal)


RANKS = {"A": 14, "K": 13, "7": 7, "3": 3, "2": 2, "10": 10, "queen": 12, "jack": 11, "Roi": 13, "9H": 9}
NAMES = [
    "North",
    "South",
    "Jack",
    "Kween",
    "Our",
    "Notes",
    "Card",
    "Player",
    "Deck",
    "Seed",
    "Suit",
    "1",
    "B",
]
card_words = st.sampled_from(list(RANKS))
any_words = card_words | st.sampled_from(NAMES)


@st.composite
def files(draw):
    """Lines of cards, of one width or of many, with other words strewn before, among and after them."""
    between = draw(st.sampled_from([" ", ",", ";", "\t"]))
    width, height = draw(st.integers(1, 4)), draw(st.integers(1, 4))
    lines = [[draw(card_words) for _ in range(width)] for _ in range(height)]
    marks = st.sampled_from(["", "", "", "{}: ", "{}" + between, "# {} "]), st.sampled_from(["", "", " # {}"])
    before, after = (draw(mark) for mark in marks)
    texts = [
        before.format(draw(any_words)) + between.join(line) + after.format(draw(any_words)) for line in lines
    ]
    for _ in range(draw(st.integers(0, 2))):
        stray = between.join(draw(st.lists(any_words, max_size=3)))
        texts.insert(draw(st.sampled_from([0, 0, 1, len(texts)])), stray)
    return "\n".join(texts)


def words_in(*texts):
    return Counter(re.findall(r"\w+", " ".join(texts)))


@settings(seeded, max_examples=80, suppress_health_check=list(HealthCheck))
@given(files(), st.sampled_from([2, 2, 2, 3]))
def test_every_word_is_a_card_or_a_label_or_is_shown_as_passed_over(text, players):
    try:
        file = opened(text, players)
    except InputError:
        reject()
    shown = [notice for notice in file.notices if notice.startswith("Passed over") or " plays as " in notice]
    unsaid = words_in(text) - words_in(*re.findall("'([^']*)'", " ".join(shown)))
    values = RANKS | {"Jack": 11, "B": 11, "1": 1}
    played = Counter(card for hand in file.deal.hands for card in hand)
    seats = Counter(["A", "B", "1", "2", "3", "Player", "Deck"])  # Labels that need no notice.
    assert not played - Counter(values.get(word) for word in unsaid.elements())
    assert not Counter(values.get(word) for word in (unsaid - seats).elements()) - played


@seeded
@given(st.lists(st.sampled_from([*RANKS, "Dame", "Bube", "walet", "туз"]), min_size=1, max_size=4))
def test_a_line_of_card_words_is_never_a_title(words):
    file = opened(" ".join(words) + "\n5 6 8 9 5")
    assert file.deal.sizes == (len(words), 5)


def test_a_row_of_pandas_fillers_is_no_note_below_a_table():
    printed = "     0  1    2    3\n0  9.0  8  7.0  8.0\n1  NaN  2  NaN  NaN"
    assert opened(printed, 4).deal.hands == ((9,), (8, 2), (7,), (8,))
