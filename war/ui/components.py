"""The browser-side elements: live charts, the toolbar and the card table. Their code is in `static/`."""

import importlib.util
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from war.ui.router import PAGES, STATIC


def _plotly_path() -> str:
    """Serve plotly.js from the installed package, and return its path below the app's address.

    A first-version component is Streamlit's only public way to serve a folder outside the app's own.
    """
    spec = importlib.util.find_spec("plotly")
    if not spec or not spec.origin:
        raise ModuleNotFoundError("The charts need the plotly package.")
    folder = declare_component("plotly", path=Path(spec.origin).with_name("package_data"))
    return f"component/{folder.name}/plotly.min.js"


@cache
def _source(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def prepare() -> None:
    """Once in each full run of a page, before any element is mounted."""
    st.session_state["plotly"] = {"path": _plotly_path(), "pages": PAGES}


def mount(name: str, key: str, data: dict[str, Any], **callbacks: Any) -> Any:
    component = st.components.v2.component(
        f"war_{name}", js=_source("plotting.js") + _source(f"{name}.js"), isolate_styles=False
    )
    return component(key=key, data=data | {"plotly": st.session_state["plotly"]}, **callbacks)
