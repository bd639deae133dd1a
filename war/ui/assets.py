"""Serves our scripts and plotly.js. Each address holds a version, so a browser may keep them for good."""

import hashlib
import importlib.metadata
import importlib.util
from functools import cache
from pathlib import Path
from typing import Any

from streamlit.components.v1 import declare_component

STATIC = Path(__file__).with_name("static")


@cache
def _folders() -> dict[str, tuple[str, Path]]:
    spec = importlib.util.find_spec("plotly")
    if not spec or not spec.origin:
        raise ModuleNotFoundError("The charts need the plotly package.")
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(STATIC.iterdir()))).hexdigest()
    return {
        "scripts": (f"page-{digest[:10]}", STATIC),
        "plotly": (
            f"plotly-{importlib.metadata.version('plotly')}",
            Path(spec.origin).with_name("package_data"),
        ),
    }


def _address(key: str) -> str:
    """Where Streamlit serves a component of this module, below the app's address."""
    return f"component/{__name__}.{_folders()[key][0]}"


def plotly_address() -> str:
    return f"{_address('plotly')}/plotly.min.js"


@cache
def files() -> dict[str, Path]:
    """Every file, by its address."""
    ours = {f"{_address('scripts')}/{path.name}": path for path in STATIC.iterdir()}
    return ours | {plotly_address(): _folders()["plotly"][1] / "plotly.min.js"}


@cache
def served() -> dict[str, Any]:
    """Where `static/page.js` finds them. Call it first from a page's script.

    `serving.Front` answers for these addresses if it is there. If not, a first-version component is
    Streamlit's only public way to serve a folder outside the app's own.
    """
    for name, folder in _folders().values():
        declare_component(name, path=folder)
    return {
        "scripts": _address("scripts"),
        "plotly": plotly_address().removeprefix("component/"),
        "styles": sorted((path.name for path in STATIC.glob("*.css")), key=lambda name: name != "page.css"),
    }
