"""Starting the command, a server or a browser, for the benchmarks and the tests."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WAR = [sys.executable, "-m", "war"]
STREAMLIT = [sys.executable, "-m", "streamlit", "run", "app.py"]
QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
BARE_APP = "import streamlit as st\nst.text(f'The answer is {st.slider(\"Face-down\", 0, 10)}.')\n"


def chromium() -> str | None:
    """The headless shell comes first: it builds no window for each visitor, so it is much lighter."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def server(
    command: Sequence[str] = (*WAR, "app"),
    cwd: Path = ROOT,
    port: int | None = None,
    *,
    listening: Sequence[str] = ("--server.address", "127.0.0.1"),
    **environment: str,
) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    """A fresh dashboard on 127.0.0.1. Yields its address and its process."""
    port = port or free_port()
    flags = [*listening, "--server.port", str(port), "--server.headless", "true"]
    process = subprocess.Popen(
        [*command, *flags], cwd=cwd, env=os.environ | environment, stdout=subprocess.DEVNULL
    )
    address = f"http://127.0.0.1:{port}"
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        for _ in range(600):
            try:
                direct.open(f"{address}/_stcore/health", timeout=5).close()
                break
            except urllib.error.HTTPError:  # It is up, under a sub-path.
                break
            except OSError:
                if process.poll() is not None:
                    raise RuntimeError("The server stopped as it started.") from None
                time.sleep(0.1)
        yield address, process
    finally:
        process.kill()
        process.wait()


@contextmanager
def bare_server(script: Path | None = None) -> Iterator[str]:
    """The least that Streamlit can do: one slider and one line, unless another `script` is given."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "app.py").write_text(script.read_text() if script else BARE_APP)
        with server([*STREAMLIT, "--browser.gatherUsageStats", "false"], Path(folder)) as (address, _):
            yield address
