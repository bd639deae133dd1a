"""The scripts that a browser fetches. Each address holds a version, so it may keep them for good."""

import gzip
import hashlib
import importlib.metadata
import importlib.util
import threading
from functools import cache
from pathlib import Path

import brotli
from cachetools import cached

from war.host import private

STATIC = Path(__file__).parents[1] / "ui" / "static"


@cache
def folders() -> dict[str, Path]:
    """Ours and Plotly's, by a name that changes with their contents."""
    spec = importlib.util.find_spec("plotly")
    if not spec or not spec.origin:
        raise ModuleNotFoundError("The charts need the plotly package.")
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(STATIC.iterdir()))).hexdigest()
    return {
        f"page-{digest[:10]}": STATIC,
        f"plotly-{importlib.metadata.version('plotly')}": Path(spec.origin).with_name("package_data"),
    }


@cache
def scripts() -> dict[str, str]:
    """The addresses of the three scripts that a page starts with, below the app's own."""
    ours, plotly = map(private.folder_address, folders())
    return {
        "page": f"{ours}/page.js",
        "plotly": f"{plotly}/plotly.min.js",
        "streamlit": private.entry_script(),
    }


@cache
def files() -> dict[str, Path]:
    """Every script, by its address."""
    streamlit = Path(private.entry_script()).parent
    served = {private.folder_address(name): folder for name, folder in folders().items()}
    served[streamlit.as_posix()] = private.static_folder() / streamlit
    return {f"{place}/{path.name}": path for place, folder in served.items() for path in folder.glob("*.js")}


@cache
def hand_to_streamlit() -> None:
    """For a host that runs `app.py` as a plain script, with no `Front`. Call it from that script."""
    for name, folder in folders().items():
        private.serve_folder(name, folder)


@cached({}, condition=threading.Condition())  # A class that arrives together waits for one compression.
def compressed(file: Path, coding: str) -> bytes:
    """Brotli is an eighth smaller than gzip, but browsers take it only over HTTPS or from localhost."""
    content = file.read_bytes()
    return brotli.compress(content, quality=6) if coding == "br" else gzip.compress(content, 6, mtime=0)
