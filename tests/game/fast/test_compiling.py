"""The cache of compiled code never gives a traceback or a stale answer."""

import importlib.util
import os
import re
import subprocess
import sys
import tempfile

import numba
import pytest

from benchmarks.harness import ROOT
from tests.game.fast import every_path
from war.game.fast import compiling

SOURCE = "from war.game.fast.compiling import entry\n\n@entry\ndef double(n):\n    return 2 * n\n"


@pytest.fixture
def fresh_kernel(tmp_path, monkeypatch):
    """Import a small kernel as a new process would."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "small_kernel.py").write_text(SOURCE)

    def imported():
        spec = importlib.util.spec_from_file_location("small_kernel", tmp_path / "small_kernel.py")
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, "small_kernel", module)
        spec.loader.exec_module(module)
        return module.double

    return imported


@pytest.fixture
def restart(fresh_kernel):
    """Use the kernel afresh, and say whether it came from the cache."""

    def from_the_cache():
        double = fresh_kernel()
        assert double(21) == 42
        return bool(double.stats.cache_hits)

    assert (from_the_cache(), from_the_cache()) == (False, True)
    return from_the_cache


DAMAGE = {
    "empty": lambda kept: b"",
    "cut short": lambda kept: kept[: len(kept) // 2],
    "zeroed in the middle": lambda kept: kept[: len(kept) // 3] + bytes(200) + kept[len(kept) // 3 + 200 :],
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_file_is_compiled_again_and_mended(restart, tmp_path, suffix, damage):
    (file,) = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert (restart(), restart()) == (False, True)


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_file_that_can_be_neither_read_nor_replaced_costs_only_a_compilation(restart, tmp_path, suffix):
    (file,) = tmp_path.rglob(f"*.{suffix}")
    file.unlink()
    file.mkdir()  # Unlike permissions, this stops a superuser too.
    assert (restart(), restart()) == (False, False)


def test_a_warm_cache_is_used_though_it_is_read_only(restart, monkeypatch):
    def read_only(**_):  # Permissions would not stop a superuser. Numba tries a folder by this call.
        raise PermissionError

    monkeypatch.setattr(tempfile, "TemporaryFile", read_only)
    assert restart()


def test_a_thread_that_must_not_wait_hands_the_compiling_to_another(fresh_kernel):
    double = fresh_kernel()
    with compiling.without_compiling(), pytest.raises(compiling.NotCompiled) as missing:
        double(21)
    assert not double.signatures
    missing.value.compile()
    with compiling.without_compiling():
        assert double(21) == 42


def test_a_change_to_a_shared_source_is_compiled_again(restart, monkeypatch):
    monkeypatch.setattr(compiling, "_sources", lambda: b"edited")
    assert (restart(), restart()) == (False, True)


def test_compiled_code_draws_only_on_the_sources_that_seal_the_cache():
    texts = [path.read_text(encoding="utf-8") for path in (ROOT / "war").rglob("*.py")]
    compiled = "".join(text for text in texts if re.search(r"^@(entry|brief|inlined)$", text, re.MULTILINE))
    imports = re.findall(
        r"^from war\.game\.fast import (.+)|^from war\S*\.(\w+) import", compiled, re.MULTILINE
    )
    assert {f"{''.join(names)}.py" for names in imports} == set(compiling.SOURCES)


@pytest.mark.slow
def test_the_kernels_stay_in_bounds_and_play_the_same_on_the_plainest_processor(tmp_path):
    """Numba's bounds checks need a fresh compilation, which is quicker without optimising."""
    settings = {"BOUNDSCHECK": "1", "OPT": "0", "CPU_NAME": "generic", "CACHE_DIR": str(tmp_path)}
    environment = os.environ | {f"NUMBA_{name}": value for name, value in settings.items()}
    command = [sys.executable, "-m", every_path.__name__]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.stdout.strip() == every_path.fingerprint(), done.stderr
