"""Runs the browser's unit tests, in `tests/js`, with Node's own runner."""

import subprocess

import pytest

from benchmarks.harness import ROOT
from tests import needs


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/js/**/*.test.js")), ids=lambda path: path.name)
def test_script(path):
    done = subprocess.run([needs.program("node"), "--test", path], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
