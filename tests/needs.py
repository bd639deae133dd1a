"""The programs that some tests need besides Python."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest


def missing(what):
    """Skips the test and says why. `.ci/run` installs everything, so there it fails."""
    (pytest.fail if os.environ.get("WAR_REQUIRE_TOOLS") else pytest.skip)(f"Needs {what}.")


def program(*names):
    """The path of the first of these that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or missing(f"{names[0]} on the PATH")


def package(name):
    """The main file of a package that `package.json` names."""
    ask = [program("node"), "--print", f"require.resolve({name!r})"]
    found = subprocess.run(ask, cwd=Path(__file__).parent, capture_output=True, text=True).stdout.strip()
    return Path(found) if found else missing(f"{name}, which `npm install` fetches")
