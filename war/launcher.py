"""Start the dashboard, from a checkout or from an installed copy."""

import argparse
import logging
import os
import runpy
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from war import lan
from war.runs.cores import default_threads
from war.ui.links import shared_options


def app_script() -> Path:
    """A wheel carries the app inside the package. Streamlit finds its settings beside the script."""
    package = Path(__file__).resolve().parent
    bundled = package / "dashboard" / "app.py"
    return bundled if bundled.exists() else package.parent / "app.py"


def _leave(stop: int, _: object) -> None:
    logging.disable()  # After a second Ctrl+C, the server would log each request that it cuts short.
    signal.signal(stop, signal.SIG_DFL)  # Python waits for a kernel that is compiling, unless told again.
    sys.exit(0)


def launch(words: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="war app",
        description="Open the dashboard. It also takes the flags that 'streamlit run --help' lists.",
        allow_abbrev=False,
    )
    parser.add_argument("--lan", action="store_true", help="let phones on this network in, by a QR code")
    parser.add_argument("--server.address", dest="address", help="listen there, and not on 127.0.0.1")
    asked, flags = parser.parse_known_args(words)
    default_threads()  # Refuses a bad WAR_THREADS here, where the host will see it.
    shared_options()  # And a bad WAR_MAX_GAMES.
    address = asked.address or os.environ.get("STREAMLIT_SERVER_ADDRESS", "127.0.0.1")
    if asked.lan:
        address = asked.address or lan.EVERYWHERE
        os.environ[lan.ADDRESSES] = " ".join(lan.addresses(address))
    for stop in (signal.SIGINT, signal.SIGTERM):  # The server shuts down, then passes the signal on.
        signal.signal(stop, _leave)
    sys.argv = ["streamlit", "run", str(app_script()), "--server.address", address, *flags]
    runpy.run_module("streamlit", run_name="__main__")  # As `python -m streamlit` does.
