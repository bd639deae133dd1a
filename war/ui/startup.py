"""Prepare the process, and load the large libraries: those that Explore needs first."""

import gc
import importlib
import os
import pkgutil
import sys
import threading
from functools import cache

from war.ui import download_queue

_LOADING = threading.Lock()
_LOADED: set[str] = set()


@cache
def prepare() -> None:
    """Settings for the whole process, which only the dashboard may impose."""
    # A thread that has played a block must win the interpreter back many times to count it. At Python's
    # usual 5 ms a wait, a few pages being drawn would leave the cores idle.
    sys.setswitchinterval(0.0005)
    # Arrow's own allocator holds on to some 50 MiB after a large download.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # Our fits are small, and OpenBLAS would start a thread for every core, whatever the quota.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    download_queue.quieten_log()


def _share(page: str) -> str:
    return "explore" if page == "explore" else "all"


def is_loaded(page: str) -> bool:
    return _share(page) in _LOADED


def load(page: str) -> None:
    """Import what a page needs, in one thread: several doing so at once can see a library half made."""
    if is_loaded(page):
        return
    prepare()
    with _LOADING:
        if is_loaded(page):
            return
        gc.disable()  # These objects live for good, so no collection need look at them, now or later.
        try:
            _import_all("war.ui.explore" if page == "explore" else "war.ui")
            for name in ["war.ui.live"] if page == "explore" else ["pandas", "war.runs.export"]:
                importlib.import_module(name)
            gc.freeze()
        finally:
            gc.enable()
        _LOADED.update({"explore", _share(page)})


def _import_all(package: str) -> None:
    for module in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
        importlib.import_module(module.name)
