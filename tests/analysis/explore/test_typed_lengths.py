import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from war import InputError
from war.analysis.explore.typed_lengths import MOST_CHARACTERS, read_lengths


@pytest.mark.parametrize(
    "text",
    [
        "12.5 31 8",
        "12.5, 31, 8",
        "12.5,31,8,",
        "12,5 31 8",
        "12,5; 31; 8",
        "12,5, 31, 8",
        "12:30 31:00 8",
        "0:12:30\n00:31:00\n8:00",
        "Length\r\n12.5\r\n\r\n31\r\n8\r\n",
        '\ufeff"Time (min)"\n"12,5"\n"31"\n"8"',
        "Our games: 12.5 min, 31 minutes, 8m",
        "Class 7 on 3 May;;\n\nMinutes;;\n12,5;;\n31;;\n8;;",
        "Minutes: 12.5 31\n8",
        "12.5\t31\t8",
        "\xa012.5\xa031 8.0 ",
    ],
)
def test_minutes_as_people_type_and_paste_them(text):
    assert read_lengths(text, "minutes")[:2] == ((12.5, 31, 8), "minutes")


@pytest.mark.parametrize("text", ["1250 80 96", "1,250 80 96", "1250,80,96", "Turns\n1,250\n80.0\n96"])
def test_turns(text):
    assert read_lengths(text, "turns")[:2] == ((1250, 80, 96), "turns")


def test_a_text_may_name_its_own_unit():
    assert read_lengths("Turns\n120\n340", "minutes")[:3] == ((120, 340), "turns", "Turns")
    assert read_lengths("1:02:30", "turns")[:2] == ((62.5,), "minutes")


@pytest.mark.parametrize(
    ("text", "unit", "message"),
    [
        ("12 3l 8", "minutes", "Cannot read '3l' as a game's length in minutes. Write it like 12, 12.5"),
        ("12 -3 0 x y z", "minutes", "Cannot read '-3', '0', 'x' and 2 more as"),
        ("-3 12", "minutes", "Cannot read '-3'"),
        ("12:75", "minutes", "Cannot read '12:75'"),
        ("8:30:00", "minutes", "Cannot read '8:30:00'"),
        ("120 80.5", "turns", "Cannot read '80.5' as a game's length in turns"),
        ("nan inf", "minutes", "Cannot read 'nan inf'"),
        ("12 1e9", "minutes", "Cannot read '1e9'"),
        ("12 45 s", "minutes", "Cannot read 's'"),
        ("12,5", "minutes", "Is '12,5' one game or two? Write 12.5 or 12, 5."),
        ("12 min 30", "minutes", "Is '12 min 30' one game or two? Write 12:30 or 12, 30."),
        ("8\n12m5", "minutes", "Is '12m5' one game or two? Write 12:05 or 12, 5."),
        ("12,5 8,9,10", "minutes", "Is '12,5' one game or two?"),
        ("80,120", "turns", "Is '80,120' one game or two? Write 80120 or 80, 120."),
        ("Seconds\n750\n480", "minutes", "The heading is 'Seconds'"),
        ("Time (h:mm)\n0:12", "minutes", "The heading is 'Time (h:mm)'"),
        ("Class 7\n12\n31", "minutes", "Is 'Class 7' a heading, or a game?"),
        ("Anna\t12\t9\nBen\t31\t10", "minutes", "Which column holds the lengths?"),
        ("Name,Time\nAnna 12 min 30\nBen 31 min 5", "minutes", "Which column holds the lengths?"),
        ("Name;Age;Time\nAnna;9;long\nBen;10;short", "minutes", "Give the lengths alone"),
        ("Name\tTime\nAnna\t12\nBen\tabout 30\nCleo\t8", "minutes", "Cannot read 'about'"),
        ("Anna 12\nBen 3l", "minutes", "Cannot read '3l'"),
        ("Anna 12\nBen 45 s", "minutes", "Cannot read 's'"),
        ("Name\tSeconds\nAnna\t750\nBen\t480", "minutes", "The heading is 'Seconds'"),
        ("12 min, 300 turns", "minutes", "names both minutes and turns"),
        ("1\t12\n2\t31", "minutes", "Rows like '1 12' seem to be two columns"),
        ("1. 12\n2. 31", "minutes", "seem to be two columns"),
        ("7 " * 1_001, "minutes", "That is 1,001 games. The most is 1,000."),
        (" " * MOST_CHARACTERS + "7", "minutes", "That is over 50,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_unclear_is_quoted_back(text, unit, message):
    with pytest.raises(InputError) as refusal:
        read_lengths(text, unit)
    assert message in str(refusal.value)


def test_a_thousand_games():
    assert read_lengths("112:30\r\n" * 1_000, "minutes").lengths == (112.5,) * 1_000


@given(st.text('0123456789.,:; \n\t-minturs A²٣"', max_size=30), st.sampled_from(["minutes", "turns"]))
def test_any_text_gives_lengths_or_a_message(text, unit):
    with suppress(InputError):
        own = read_lengths(text, unit)
        assert min(own.lengths) > 0
        assert not re.search(r"[^\d.: ]", own.written)
        assert read_lengths(own.written, own.unit)[:2] == own[:2]


@pytest.mark.parametrize(
    "text",
    [
        "Anna\t12:30\nBen\t31\nCleo\t8",
        "12.5\tAnna\n31\tBen\n8\tCleo",
        "Anna M. 12,5\nBen H, Min 31\nCleo 8",
        "Anna: 12.5 min\nBen: 31 min\nCleo - 8",
        "Anna 12,5, Ben 31, Cleo 8",
        "Anna,12.5\nBen,31\nCleo,8",
        "1. Anna 12.5\n2. Ben 31\n3. Cleo 8",
        "Pair 1\t12.5\nPair 2\t31\nPair 3\t8",
        "Class 7\nAnna 12.5\nBen 31\nDev absent\nCleo 8\nAverage 17.2",
        '\ufeffName,Time\r\n"Lee, Anna","12,5"\r\nBen,31\r\n,\r\nCleo,8\r\n',
        "War, 3 May;;\n\nName;Age;Minuten\nAnna;9;12,5\nBen;10;31\nDev;9;\nCleo;9;8\nTotal;;51,5",
        "Date\tName\tTurns\tMinutes\n3/5/24\tAnna\t200\t12.5\n3/5/24\tBen\t510\t31\n4/5/24\tCleo\t130\t8",
        "Name\tStart time\tMinutes\nAnna\t10:05\t12.5\nBen\t10:05\t31\nCleo\t10:07\t8",
        "Game\tMinutes\n1\t12.5\n2\t31\n3\t8",
        "game,minutes\n1,12.5\n2,31\n3,8",
    ],
)
def test_a_class_sheet_gives_its_times_and_none_of_its_names(text):
    own = read_lengths(text, "minutes")
    assert own[:2] == ((12.5, 31, 8), "minutes")
    assert own.written in ("12.5 31 8", "12:30 31 8")


def test_a_sheet_may_be_in_turns_and_counts_the_rows_passed_over():
    own = read_lengths("Name\tTurns\nBen\t\nAnna\t1,250\nCleo\t80\nMean\t665", "minutes")
    assert (own.lengths, own.unit, own.passed_over) == ((1_250, 80), "turns", 2)
