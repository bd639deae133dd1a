import io
import shlex
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage

from tests import strategies
from war import Rules, cli
from war.game.rules import OPTIONS
from war.runs import table_files
from war.runs.run import Run
from war.ui import download_queue, downloads, provenance
from war.ui.download_queue import Lane, NotBuilt, Order


@pytest.fixture(autouse=True)
def media(monkeypatch):
    manager = MediaFileManager(MemoryMediaFileStorage("/media"))
    monkeypatch.setattr(download_queue, "_media", lambda: manager)
    return manager


@pytest.fixture(autouse=True)
def timers(monkeypatch):
    """The shelf's timers, which ring only when a test calls them."""
    started = []
    monkeypatch.setattr(threading.Timer, "start", lambda t: started.append(lambda: t.function(*t.args)))
    return started


def order(write=lambda file: file.write(b"cards"), visitor="one", present=lambda: True):
    return Order("file.csv", "text/csv", write, visitor, present)


def stored(media):
    return [file.content for file in media._storage._files_by_id.values() if file.content]


def test_a_file_outlasts_other_visitors_reruns_and_is_then_dropped(media, timers):
    assert Lane("lane", 100).build(order()) == b"cards"
    for _ in range(3):
        media.remove_orphaned_files()
    assert stored(media) == [b"cards"]
    timers[0]()
    assert stored(media) == []


def test_a_download_survives_a_changed_media_manager(monkeypatch, timers):
    monkeypatch.setattr(download_queue, "_media", object)
    lane = Lane("lane", 1)
    assert lane.build(order()) == b"cards"
    timers[0]()
    assert lane.build(order()) == b"cards"


def test_a_full_shelf_holds_up_the_next_file_but_equal_files_count_once(timers):
    lane = Lane("lane", 6)
    for content in (b"cards", b"cards", b"cards", b"hands"):
        lane.build(order(lambda file, content=content: file.write(content)))
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(lane.build, order())
        with pytest.raises(TimeoutError):
            waiting.result(0.05)
        timers[3]()
        assert waiting.result(10) == b"cards"


def test_a_small_file_is_built_while_a_hundred_large_ones_wait():
    go = threading.Event()
    with ThreadPoolExecutor(download_queue.WAITING_THREADS) as pool:
        slow = [order(lambda _: go.wait(), visitor=str(n // 2)) for n in range(200)]
        large = [pool.submit(download_queue.LARGE.build, each) for each in slow]
        try:
            assert pool.submit(download_queue.SMALL.build, order()).result(10) == b"cards"
            assert not any(future.done() for future in large)
        finally:
            go.set()


def test_one_visitor_cannot_fill_the_queue():
    lane, go = Lane("lane", 100), threading.Event()
    with ThreadPoolExecutor(4) as pool:
        clicks = [pool.submit(lane.build, order(lambda _: go.wait(10))) for _ in range(4)]
        refused = next(as_completed(clicks))
        go.set()
    assert [click for click in clicks if click.exception()] == [refused]
    assert lane.build(order()) == b"cards"


def test_nothing_is_built_for_a_visitor_who_has_left():
    with pytest.raises(NotBuilt):
        Lane("lane", 100).build(order(pytest.fail, present=lambda: False))


@pytest.mark.parametrize("why", ["tab closed", "browser gave up"])
def test_a_log_stops_when_nobody_waits_for_it(why):
    lines = []

    def write(file):
        for number in range(10**6):
            lines.append(file.write(f"Turn {number}\n"))

    lane = Lane("lane", 100, clock=lambda: len(lines) if why == "browser gave up" else 0)
    with pytest.raises(NotBuilt):
        lane.build(order(downloads.as_utf8(write), present=lambda: why != "tab closed" or len(lines) < 180))
    assert 180 <= len(lines) < 2_000


@pytest.mark.parametrize(("kind", "read"), [("csv", pd.read_csv), ("parquet", pd.read_parquet)])
def test_a_per_game_table_is_whole_or_stops_within_a_few_blocks(kind, read):
    def write(games):
        return lambda file: downloads._write_games(Run(Rules(), 1, games), kind, file)

    assert read(io.BytesIO(Lane("lane", 100).build(order(write(50)))))["game"].tolist() == [*range(1, 51)]
    answers = iter([True] * 4)
    with pytest.raises(NotBuilt):
        Lane("lane", 100).build(order(write(10**10), present=lambda: next(answers, False)))


def test_file_names():
    assert provenance.stem(Rules(), 1, 500) == "war_standard_seed-1_500-games"
    assert provenance.stem(Rules(face_down=3), 7) == "war_face-down-3_seed-7"
    assert provenance.stem(Rules(ranks=3), 7, "all") == "war_ranks-3_all-deals"


@settings(max_examples=25)
@given(strategies.rules)
def test_an_offered_command_asks_for_the_same_games(rules):
    arguments = cli._parser().parse_args(shlex.split(provenance.simulate_command(rules, 7, 500))[1:])
    given = {name: value for name in OPTIONS if (value := getattr(arguments, name)) is not None}
    assert (Rules(**given), arguments.seed, arguments.games) == (rules, "7", "500")


def test_a_csv_is_marked_for_excel_only_if_it_needs_to_be():
    assert table_files.csv_text(pd.DataFrame({"Turns": [0.1 + 0.2]})) == "Turns\n0.3\n"
    assert table_files.csv_text(pd.DataFrame({"±": [1]})).encode() == b"\xef\xbb\xbf\xc2\xb1\n1\n"


def test_text_stays_text_in_a_workbook():
    table_files.write_workbook({"Sheet": pd.DataFrame({"Name": ["=1+1"]})}, file := io.BytesIO())
    cell = openpyxl.load_workbook(file)["Sheet"]["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
