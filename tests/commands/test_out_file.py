import gzip
import json
import os
import signal
import stat
import subprocess
import sys
import time
from functools import partial

import pandas as pd
import pyarrow.parquet
import pytest

import war
from benchmarks.harness import ROOT, WAR
from war import cli
from war.commands.out_file import replacing
from war.game.options import as_text
from war.runs import export

COLUMNS = "game,outcome,turns,cards_laid,wars,deepest_war,weight,advantage,aces"
posix = pytest.mark.skipif(os.name != "posix", reason="Needs POSIX modes and signals.")


@pytest.fixture
def old(tmp_path):
    (path := tmp_path / "games.csv").write_text("precious")
    return path


def contents(folder):
    return {file.name: file.read_text() for file in folder.iterdir()}


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def replace(path):
    with replacing(path) as file:
        file.write(b"new")


def test_every_format_holds_the_same_table(tmp_path, monkeypatch):
    monkeypatch.setattr(export, "ROW_GROUP", 700)
    for kind in export.FORMATS:
        report = war.simulate("jokers=1", games=3_000, seed=4, out=tmp_path / f"games.{kind}")
    text = (tmp_path / "games.csv").read_text()
    table = pd.read_parquet(tmp_path / "games.parquet")
    assert text.startswith(COLUMNS + "\n1,")
    assert gzip.decompress((tmp_path / "games.csv.gz").read_bytes()).decode() == text
    assert table.to_numpy().tolist() == pd.read_csv(tmp_path / "games.csv").to_numpy().tolist()
    assert table["game"].tolist() == list(range(1, 3_001))
    pd.testing.assert_frame_equal(war.game_table("jokers=1", games=3_000, seed=4), table)
    about = json.loads(pyarrow.parquet.read_schema(tmp_path / "games.parquet").metadata[b"war_lab"])
    assert about == {name: report[name] for name in ("version", "rules", "seed", "games")}


def test_every_deal_has_a_row(tmp_path):
    rules = "ranks=2&suits=2&shuffle=never"
    war.simulate(rules, games="all", out=(path := tmp_path / "deals.parquet"))
    table = war.game_table(rules, games="all")
    assert table["aces"].tolist() == [1, 0, 1, 1, 2, 1]  # A has cards 1 and 3 of KKAA, KAKA, KAAK, AKKA...
    pd.testing.assert_frame_equal(pd.read_parquet(path), table)
    assert json.loads(pyarrow.parquet.read_schema(path).metadata[b"war_lab"])["deals"] == 6


def test_a_table_too_large_for_memory_is_refused():
    with pytest.raises(war.InputError, match="10,000,000,000 games are too many"):
        war.game_table(games=10**10)


def test_the_workbook_holds_the_summary_at_the_pace_given(tmp_path, capsys):
    path = tmp_path / "summary.XLSX"
    assert cli.main(["simulate", "--games", "500", "--pace", "2", "--json", "--out", str(path)]) == 0
    report, sheets = json.loads(capsys.readouterr().out), pd.read_excel(path, None, engine="openpyxl")
    assert sheets["Outcomes"]["Games"].tolist() == list(report["outcomes"].values())
    assert dict(sheets["Rules"].to_numpy())["pace"] == "2"


def test_a_failed_write_leaves_the_old_file_alone(old, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(export.pyarrow.csv, "write_csv", full_disk)
    with pytest.raises(war.InputError, match="No space left"):
        war.simulate(games=100, out=old)
    assert contents(old.parent) == {"games.csv": "precious"}


def test_a_read_only_file_is_not_replaced(old):
    old.chmod(0o444)
    with pytest.raises(war.InputError, match="it is read-only"):
        replace(old)
    assert contents(old.parent) == {"games.csv": "precious"}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        pytest.param("~games.csv", "no such home folder", marks=posix),
        ("nul\0.csv", "cannot have that name"),
        ("x" * 300 + ".csv", "Cannot write"),
        (".", "not a file"),
    ],
)
def test_an_impossible_name_is_refused(tmp_path, monkeypatch, name, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(war.InputError, match=message):
        replace(name)
    assert contents(tmp_path) == {}


@posix
def test_the_draft_is_private_and_the_file_has_the_old_mode_or_the_usual_one(tmp_path):
    (usual := tmp_path / "usual").touch()
    with replacing(path := tmp_path / "games.csv"):
        assert [mode(draft) for draft in tmp_path.glob(".war-*")] == [0o700]
    assert mode(path) == mode(usual)
    path.chmod(0o640)
    replace(path)
    assert mode(path) == 0o640


@pytest.mark.skipif(os.name != "posix" or os.geteuid(), reason="Only root can make another's file.")
def test_a_file_keeps_its_owner(old):
    os.chown(old, 1234, 5678)
    replace(old)
    assert (old.stat().st_uid, old.stat().st_gid, contents(old.parent)) == (1234, 5678, {"games.csv": "new"})


@posix
@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_a_link_still_leads_to_the_file(old, link):
    link(old, old.with_name("link.csv"))
    replace(old.with_name("link.csv"))
    assert contents(old.parent) == {"games.csv": "new", "link.csv": "new"}


@posix
@pytest.mark.slow
def test_a_process_that_is_told_to_stop_leaves_the_old_file_alone(old):
    stop = signal.SIGTERM
    process = subprocess.Popen(
        [*WAR, "simulate", "--games", "50M", "--threads", "1", "--out", old],
        cwd=ROOT,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),  # Background jobs inherit some ignored.
    )
    while process.poll() is None and not any(size_of(file) > 1000 for file in old.parent.glob("*/*")):
        time.sleep(0.05)
    process.send_signal(stop)
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 128 + stop
    assert contents(old.parent) == {"games.csv": "precious"}


@posix
@pytest.mark.parametrize(
    ("name", "usual"), [("SIGINT", signal.default_int_handler), ("SIGHUP", signal.SIG_DFL)]
)
def test_so_does_any_other_interruption(old, monkeypatch, request, name, usual):
    stop = getattr(signal, name)
    request.addfinalizer(partial(signal.signal, stop, signal.signal(stop, usual)))
    monkeypatch.setattr(export.pyarrow.csv, "write_csv", lambda *_: signal.getsignal(stop)(stop, None))
    with pytest.raises(SystemExit) as exited:
        sys.exit(cli.main(["simulate", "--games", "100", "--out", str(old)]))
    assert exited.value.code == 128 + stop
    assert contents(old.parent) == {"games.csv": "precious"}


def test_two_writers_of_one_file_do_not_share_a_draft(old):
    with replacing(old) as file:
        file.write(b"the last to finish")
        replace(old)
    assert contents(old.parent) == {"games.csv": "the last to finish"}


@pytest.mark.parametrize(
    "known",
    [{"aces": 4}, {"cards": 35, "aces": 0}, {"holds": "J Q"}, {"seen": "2"}, {"a": "A K", "in_order": True}],
)
def test_the_table_takes_what_odds_takes(tmp_path, known):
    report = war.odds(games=300, out=(path := tmp_path / "games.parquet"), **known)
    table = war.game_table(games=300, **known)
    pd.testing.assert_frame_equal(pd.read_parquet(path), table)
    assert (table["outcome"] == "a").sum() == report["outcomes"]["a"]
    assert table["turns"].mean() == pytest.approx(report["turns"]["mean"])
    assert "aces" not in known or set(table["aces"]) == {known["aces"]}
    about = json.loads(pyarrow.parquet.read_schema(path).metadata[b"war_lab"])
    assert about["known"] == {name: as_text(value) for name, value in known.items()}


def size_of(file):
    try:
        return file.stat().st_size
    except FileNotFoundError:
        return 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "rules", "games"),
    [
        ("games_of_four.csv", "players=4&jokers=1", 12),
        ("every_deal.csv", "ranks=2&suits=2&shuffle=never", "all"),
    ],
)
def test_a_stored_table_is_written_again_the_same(tmp_path, name, rules, games):
    war.simulate(rules, games=games, seed=7, out=tmp_path / name)
    assert (tmp_path / name).read_text() == (ROOT / "tests/stored" / name).read_text()


@pytest.mark.slow
def test_three_players_have_first_out_as_their_last_column(tmp_path):
    report = war.simulate("players=3", games=200, out=(path := tmp_path / "games.parquet"))
    table = war.game_table("players=3", games=200)
    assert ",".join(table.columns) == COLUMNS + ",first_out"
    assert table["first_out"].mean() == pytest.approx(report["first_out"]["mean"])
    assert table["outcome"].value_counts()["c"] == report["outcomes"]["c"]
    assert table["weight"][0] == pytest.approx(war.replay("players=3", game=1)["weight"])
    pd.testing.assert_frame_equal(pd.read_parquet(path), table)
