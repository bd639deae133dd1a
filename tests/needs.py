"""The programs that some tests need besides Python."""

import os
import shutil

import pytest


def missing(what):
    """Skips the test and says why. `.ci/run` installs everything, so there it fails."""
    (pytest.fail if os.environ.get("WAR_REQUIRE_TOOLS") else pytest.skip)(f"Needs {what}.")


def program(*names):
    """The path of the first of these that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or missing(f"{names[0]} on the PATH")
