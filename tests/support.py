"""Helpers for tests and benchmarks that need the command, a server or a browser."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WAR = [sys.executable, "-m", "war"]
QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def server(command=(*WAR, "app"), cwd=ROOT, port=None, **environment):
    """A fresh dashboard on 127.0.0.1. Yields its address and its process."""
    port = port or free_port()
    flags = ["--server.address", "127.0.0.1", "--server.port", str(port), "--server.headless", "true"]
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
            except OSError:
                assert process.poll() is None, "The server stopped as it started."
                time.sleep(0.1)
        yield address, process
    finally:
        process.kill()
        process.wait()
