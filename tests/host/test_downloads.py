"""`/data/`, with no browser and no session."""

import gzip
import io
import threading

import anyio
import pandas as pd
import pytest

import war
from tests.host.conftest import Exchange, served
from tests.pages import SECTIONS, Page
from war.host import downloads
from war.runs.scheduler import Scheduler
from war.ui import downloads as offered
from war.ui import live
from war.ui.settings import File


@pytest.mark.parametrize(("kind", "read"), [("csv", pd.read_csv), ("parquet", pd.read_parquet)])
def test_the_games_are_a_function_of_the_address(get, kind, read):
    sent = get(f"/war/data/games.{kind}?face_down=3&games=3000&seed=7&view=log", "war")
    name = f"war_face-down-3_seed-7_3000-games.{kind}"
    assert (sent.whole, sent.headers["content-disposition"]) == (True, f'attachment; filename="{name}"')
    expected = war.game_table("face_down=3", games=3000, seed=7)
    pd.testing.assert_frame_equal(read(io.BytesIO(sent.body)), expected, check_dtype=False)


def test_a_table_is_compressed_for_a_reader_that_takes_it_so(get):
    plain, small = (get("/data/games.csv?games=3000", accept_encoding=how) for how in ("identity", "gzip"))
    assert (small.headers["content-encoding"], gzip.decompress(small.body)) == ("gzip", plain.body)
    assert len(small.body) < len(plain.body) / 2


@pytest.mark.slow
@pytest.mark.parametrize("section", SECTIONS)
def test_every_download_on_a_page_opens_under_the_name_that_it_shows(get, section):
    links = Page(f"{section}&games=200").soup.select("a[download]")
    assert links
    for link in links:
        sent = get(link["href"].removeprefix("."))
        assert (sent.status, sent.whole) == (200, True), sent.body
        assert sent.headers["content-disposition"] == f'attachment; filename="{link["download"]}"'
        assert len(sent.body) > 10


def test_a_folded_charts_table_and_an_unfinished_games_log_need_no_more_in_the_link(get):
    assert pd.read_csv(io.BytesIO(get("/data/weight-counts.csv?games=200").body))["Games"].sum() == 200
    log = pd.read_csv(io.BytesIO(get("/data/replay/log.csv?game=284").body))
    assert log["turn"].max() == war.replay(game=284)["turns"]


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("games.csv?face_down=99", "face_down cannot be '99'"),
        ("games.csv?facedown=3", "no setting called 'facedown'"),
        ("games.csv?games=2M", "holds about 1,000,000 of these games, not 2,000,000"),
        ("games.csv?games=all", "only with a small pack"),
        ("games.pdf?games=10", "no file called 'games.pdf'. It has lengths.csv"),
        ("nowhere/games.csv", "no page called 'nowhere'"),
        ("odds/chances.csv?aces=9", "no file called 'chances.csv'"),
        ("games.csv?open=" + "x" * 8_000, "The most is 8,000"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_is_plain_and_names_the_cause(get, link, cause):
    sent = get(f"/data/{link}")
    assert (sent.status, sent.headers["content-type"]) == (400, "text/plain; charset=utf-8")
    assert cause in sent.body.decode()


def test_a_table_of_too_much_work_is_refused_and_its_first_rows_are_offered(get, monkeypatch):
    monkeypatch.setattr(offered, "MOST_WORK", 100_000)
    link = Page("/?games=1000").soup.select_one("[data-file='first-games.csv']")
    rows = len(pd.read_csv(io.BytesIO(get(link["href"].removeprefix(".")).body)))
    assert link.text == f"First {rows} games (CSV)"
    assert f"holds about {rows} of these games, not 1,000" in get("/data/games.csv?games=1000").body.decode()


def test_games_that_run_out_of_time_are_worth_another_try(get, monkeypatch):
    monkeypatch.setattr(live, "SCHEDULER", Scheduler(time_limit=0))
    sent = get("/data/summary.xlsx?games=500")
    assert (sent.status, "take over 0 seconds" in sent.body.decode()) == (503, True)


@pytest.mark.parametrize("kind", ["csv", "parquet"])
def test_a_table_stops_when_its_reader_leaves(get, monkeypatch, kind):
    endless = war.runs.run.Run(war.Rules(), 1, 10**10)
    file = File(f"games.{kind}", lambda out: offered._write_games(endless, kind, out))
    monkeypatch.setattr(downloads, "_find", lambda *_: file)
    assert not get("/data/any", leaves_after=2).whole


def test_a_small_file_passes_the_large_ones_and_a_long_wait_says_so(monkeypatch):
    go = threading.Event()
    files = {
        "large": File("a.csv", lambda _: go.wait(), True),
        "small": File("b.csv", lambda out: out.write(b"b")),
    }
    monkeypatch.setattr(downloads, "_find", lambda request, _: files[request.file])
    monkeypatch.setattr(downloads, "LONGEST_WAIT", 0)
    large = [Exchange("/data/large") for _ in range(downloads.AT_ONCE["large"] + 1)]
    small = Exchange("/data/small")

    async def together():
        async with anyio.create_task_group() as tasks:
            for exchange in large:
                tasks.start_soon(exchange.through, served())
            while not any(exchange.whole for exchange in large):
                await anyio.sleep(0.01)
            await small.through(served())
            go.set()

    anyio.run(together)
    assert small.body == b"b"
    assert sorted(exchange.status for exchange in large) == [200] * (len(large) - 1) + [503]
    assert b"kept this one waiting too long" in b"".join(exchange.body for exchange in large)
