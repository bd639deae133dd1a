"""Start the dashboard, from a checkout or from an installed copy."""

import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from war.runs.cores import default_threads


def app_script() -> Path:
    """A wheel carries the app inside the package. Streamlit finds the theme beside the script."""
    package = Path(__file__).resolve().parent
    bundled = package / "dashboard" / "app.py"
    return bundled if bundled.exists() else package.parent / "app.py"


def launch(streamlit_flags: Sequence[str]) -> None:
    default_threads()  # Refuses a bad WAR_THREADS here, where the host will see it.
    for stop in (signal.SIGINT, signal.SIGTERM):  # The server shuts down, then passes the signal on.
        signal.signal(stop, lambda *_: sys.exit(0))
    from streamlit.web.cli import main

    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "127.0.0.1")  # A flag takes precedence over this.
    main(["run", str(app_script()), *streamlit_flags], prog_name="streamlit")
