"""Every use of something that Streamlit does not publish. `ui/static/private.js` has the browser's.

`tests/host/test_private.py` has a test for each, under its name. Read both files before raising the cap
on Streamlit in `requirements.txt`.
"""

import logging
import re
from functools import cache
from pathlib import Path

from streamlit import file_util, net_util, runtime
from streamlit.components.v1 import declare_component
from streamlit.runtime import runtime_util
from streamlit.runtime.scriptrunner import get_script_run_ctx


def session_name() -> str:
    """The scheduler gives each visitor one share, so it must tell them apart."""
    context = get_script_run_ctx(suppress_warning=True)
    return context.session_id if context else ""


def is_present(session: str) -> bool:
    """False once the visitor's tab is closed, of which Streamlit gives no notice. Their games then stop."""
    return not runtime.exists() or bool(runtime.get_instance().is_active_session(session))


@cache
def static_folder() -> Path:
    """Streamlit sends its own scripts uncompressed, which is 1.7 MB more, so we send them."""
    return Path(file_util.get_static_dir())


@cache
def entry_script() -> str:
    """The address of the script that starts Streamlit, for our own HTML to load."""
    html = (static_folder() / "index.html").read_text(encoding="utf-8")
    (address,) = re.findall(r'<script type="module" crossorigin src="\./([^"]+)"', html)
    return str(address)


def folder_address(name: str) -> str:
    """Where `serve_folder` puts a folder, below the app's address."""
    return f"component/{__name__}.{name}"


def serve_folder(name: str, folder: Path) -> None:
    """A first-version component is a plain script's only way to serve a folder outside the app's own."""
    declare_component(name, path=folder)


def quieten_log() -> None:
    """Streamlit warns of any thread that it did not start, and ours are no fault."""
    logging.getLogger("streamlit.runtime.scriptrunner_utils.script_run_context").addFilter(
        lambda record: not (record.threadName or "").startswith("war")
    )


def limit_only_incoming_messages() -> None:
    """One option limits both ways, and a reply with a file in it may pass the 1 MB that a browser is allowed.

    The socket's server has read the option by now. Replies go by this copy.
    """
    runtime_util._max_message_size_bytes = 200_000_000


def look_up_no_address() -> None:
    """At a request from another site's page, Streamlit would ask another host for our public address."""
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
