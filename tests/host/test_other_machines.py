"""Containers, Windows and Intel Macs cannot run here: these tests follow their documented behaviour."""

import errno
import io
import multiprocessing
import os
import signal
import subprocess
import sys
from functools import partial
from importlib.metadata import version

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

import war
from benchmarks.harness import ROOT, WAR
from war import cli
from war.commands import console
from war.runs import cores

REPLAY = ["replay", "--a", "2 3", "--b", "A K"]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks safely.")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_forked_child_plays_after_its_parent_has():
    table = partial(war.game_table, games=3_000)
    expected = table("wojna")
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(table, ["wojna"]).get(30).equals(expected)


def version_1(folder, quota):
    return {f"{folder}/cpu.cfs_quota_us": f"{quota}\n", f"{folder}/cpu.cfs_period_us": "100000\n"}


@pytest.mark.parametrize(
    ("groups", "files", "expected"),
    [
        ("0::/", {"cpu.max": "150000 100000\n"}, [1.5]),
        ("0::/", {"cpu.max": "max 100000\n"}, []),
        ("0::/a/b", {"a/cpu.max": "7800 100000\n", "a/b/cpu.max": "400000 100000\n"}, [0.078, 4]),
        ("4:cpu,cpuacct:/docker/abc\n0::/", version_1("cpu,cpuacct", 200_000), [2]),
        ("1:cpu:/job", version_1("cpu", -1) | version_1("cpu/job", 50_000), [0.5]),
        ("3:cpuset:/job\n1:cpu:/", version_1("cpu/job", 50_000), []),
        ("0::/", {"cpu.max": ""}, []),
        (None, {}, []),
    ],
)
def test_a_containers_quota_is_found(tmp_path, groups, files, expected):
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (files | ({"proc/self/cgroup": groups} if groups else {})).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert sorted(cores.quotas(tmp_path)) == expected


@pytest.mark.parametrize(
    ("quotas", "variable", "threads"),
    [([], "", 8), ([1.5], "", 2), ([4, 0.078], "", 1), ([64], "", 8), ([1], "12", 12)],
)
def test_threads_follow_the_variable_or_else_the_quota(monkeypatch, quotas, variable, threads):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    monkeypatch.setattr(cores, "quotas", lambda _: quotas)
    monkeypatch.setenv("WAR_THREADS", variable)
    assert cores.default_threads.__wrapped__() == threads


def test_a_bad_number_of_threads_is_named(monkeypatch):
    monkeypatch.setenv("WAR_THREADS", "all")
    with pytest.raises(war.InputError, match="WAR_THREADS cannot be 'all'"):
        cores.default_threads.__wrapped__()


def allowed(package, release, **machine):
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    requirements = [Requirement(line) for line in lines if line.startswith(package)]
    return all(release in r.specifier for r in requirements if not r.marker or r.marker.evaluate(machine))


def test_only_an_intel_mac_keeps_to_an_older_numba():
    intel_mac = {"sys_platform": "darwin", "platform_machine": "x86_64"}
    assert allowed("numba", "0.62.1", **intel_mac)
    assert not allowed("numba", "0.63.0", **intel_mac)
    assert allowed("numba", "0.63.0", sys_platform="darwin", platform_machine="arm64")


def test_numba_whose_private_parts_we_use_is_capped_at_the_release_under_test():
    tested, linux = Version(version("numba")), {"sys_platform": "linux", "platform_machine": "x86_64"}
    assert allowed("numba", str(tested), **linux)
    assert not allowed("numba", f"{tested.major}.{tested.minor + 1}.0", **linux)


@pytest.mark.parametrize(
    ("encoding", "expected"),
    [("cp1252", "-3 ± 1 “é” KS"), ("ascii", '-3 +/- 1 "e" KS'), ("utf-8", "−3 ± 1 “é” K♠")],
)
def test_signs_that_a_console_lacks_are_spelt_plainly(monkeypatch, encoding, expected):
    monkeypatch.setattr(sys, "stdout", stream := io.TextIOWrapper(io.BytesIO(), encoding))
    with console.output_stream():
        print("−3 ± 1 “é” K♠", end="")
    assert stream.buffer.getvalue().decode(encoding) == expected


@pytest.mark.parametrize(
    ("platform", "number", "code"),
    [("win32", errno.EINVAL, 141), ("linux", errno.EPIPE, 141), ("linux", errno.EINVAL, 2)],
)
def test_a_closed_pipe_ends_the_command_in_silence(capsys, monkeypatch, platform, number, code):
    class Pipe(io.StringIO):
        def write(self, _):
            monkeypatch.setattr(sys, "platform", platform)
            raise OSError(number, os.strerror(number))

    monkeypatch.setattr(sys, "stdout", Pipe())
    assert (cli.main(REPLAY), bool(capsys.readouterr().err)) == (code, code == 2)


@pytest.mark.skipif(sys.platform != "linux", reason="Needs /dev/full.")
@pytest.mark.parametrize(
    ("words", "redirection", "message"),
    [
        (REPLAY, ">/dev/full", "war: Cannot write to standard output: No space left on device.\n"),
        (["--help"], ">/dev/full", "war: Cannot write to standard output: No space left on device.\n"),
        (REPLAY, ">&-", "war: Cannot write to standard output: it is closed.\n"),
        (REPLAY[:3], "2>&-", ""),
    ],
)
def test_an_unwritable_stream_gives_no_traceback(words, redirection, message):
    command = ["sh", "-c", f'"$@" {redirection}', "sh", *WAR, *words]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (2, "", message)


@pytest.mark.skipif(os.name != "posix", reason="Needs POSIX signals.")
def test_nohup_is_respected():
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        with console.orderly_stop():
            assert signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    finally:
        signal.signal(signal.SIGHUP, before)
