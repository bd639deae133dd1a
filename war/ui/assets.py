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


@cache
def served() -> dict[str, Any]:
    """Where `static/page.js` finds them, below the app's address. Call it first from a page's script.

    A first-version component is Streamlit's only public way to serve a folder outside the app's own.
    """
    names = {key: declare_component(name, path=folder).name for key, (name, folder) in _folders().items()}
    return {
        "scripts": f"component/{names['scripts']}",
        "plotly": f"{names['plotly']}/plotly.min.js",
        "styles": sorted((path.name for path in STATIC.glob("*.css")), key=lambda name: name != "page.css"),
    }
